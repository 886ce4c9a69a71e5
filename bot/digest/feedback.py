"""How the bot's own comments fared in public."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.digest.replies import comments_before, is_maintainer, own_marker
from bot.files.records import Record
from bot.reply.commands import find_command
from bot.settings import Settings

COUNTS = ("comments", "thumbs_up", "thumbs_down", "labels_removed", "corrections")
NO_RULE = "(no rule)"
MIN_OBJECTIONS = 2


@dataclass(frozen=True, slots=True)
class Feedback:
    """On one issue. The bot's second comment replaces its first, so the two count as one."""

    posted_at: datetime | None
    kind: str
    rules: tuple[str, ...]
    thumbs_up: int
    thumbs_down: int
    labels_removed: int
    corrections: int
    comments: int = 1


def feedback_on(
    record: Record, settings: Settings, until: datetime, category: str, rules: Sequence[str]
) -> Feedback | None:
    """`category` and `rules` are the bot's view of the issue as it was opened."""
    comments = comments_before(record, until)
    posted = [(it, marker) for it in comments if (marker := own_marker(it, record))]
    if not posted:
        return None
    comment, marker = posted[-1]
    commands = (find_command(it.body) for it in comments if is_maintainer(it, settings))
    corrected = [it.category for it in commands if it and it.category]
    is_rewritten = marker.kind == "off" or marker.category in corrected  # so its first rule is not in it
    first_category = category if is_rewritten else marker.category
    return Feedback(
        posted_at=comment.created_at or record.created_at,
        kind=marker.kind,
        rules=tuple(rules[:1]) if is_rewritten else marker.rules,
        thumbs_up=comment.reactions.get("+1", 0),
        thumbs_down=comment.reactions.get("-1", 0),
        labels_removed=int(_lost_a_label(record, comment.author, until)),
        corrections=int(marker.kind == "off" or any(it != first_category for it in corrected[-1:])),
    )


def totals(feedback: Sequence[Feedback]) -> dict[str, int]:
    return {name: sum(getattr(it, name) for it in feedback) for name in COUNTS}


def kinds(feedback: Iterable[Feedback]) -> dict[str, int]:
    return dict(Counter(it.kind for it in feedback).most_common())


def by_rule(feedback: Iterable[Feedback]) -> dict[str, dict[str, int]]:
    """The most disputed first."""
    lists = defaultdict(list)
    for one in feedback:
        for rule in one.rules or [NO_RULE]:
            lists[rule].append(one)
    table = {rule: totals(found) for rule, found in lists.items()}
    return dict(sorted(table.items(), key=lambda item: (-_objections(item[1]), item[0])))


def is_voted_down(counts: dict[str, int]) -> bool:
    return _objections(counts) >= MIN_OBJECTIONS and _objections(counts) > counts["thumbs_up"]


def _objections(counts: dict[str, int]) -> int:
    return counts["thumbs_down"] + counts["labels_removed"] + counts["corrections"]


def _lost_a_label(record: Record, login: str, until: datetime) -> bool:
    """Someone else removed a label that the bot had added. Removing `needs-info` disputes nothing."""
    events = [it for it in record.label_events if it.created_at is None or it.created_at < until]
    added = {it.name for it in events if it.added and it.actor == login} - {"needs-info"}
    return any(not it.added and it.name in added and it.actor != login for it in events)
