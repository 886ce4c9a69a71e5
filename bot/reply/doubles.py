"""The bot's comments that should not be there: a write that seemed to fail can land after its repeat."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from bot.domain.thread import Comment
from bot.reply.marker import Marker

LATEST_LANDING = timedelta(minutes=10)  # a later copy is a person's, on a shared account


class Posted(NamedTuple):
    comment: Comment
    marker: Marker


def without_doubles(posted: Sequence[Posted]) -> list[Posted]:
    """The first of each stays, since people may have answered it."""
    kept: list[Posted] = []
    for it in posted:
        is_late = bool(kept) and it.comment.created_at - kept[-1].comment.created_at > LATEST_LANDING
        if not kept or is_late or _may_follow(kept[-1].marker, it.marker):
            kept.append(it)
    return kept


def _may_follow(first: Marker, second: Marker) -> bool:
    if first.kind == "superseded":
        return second.kind != "superseded"
    return first.kind in ("questions", "empty") and second.kind == "diagnosis"
