"""What happened in an issue's thread, up to a moment."""

import re
from dataclasses import dataclass
from datetime import datetime

from bot.files.records import Record, Reply, as_list
from bot.related import answers
from bot.reply.commands import find_command
from bot.reply.conversation import is_among
from bot.reply.marker import Marker, read_marker
from bot.rules.patterns import occurs
from bot.settings import Settings

CLOSED = ("closed", "resolved", "done")
GOOD_ANSWER = 2  # of `merit`
MAX_LENGTH = 4000

_QUOTED = re.compile(r"^ {0,3}>.*|https?://\S+", re.MULTILINE)
_ASKS = re.compile(
    r"[?？]|(?:please|could you|can you) (?:\w+ )?(?:provide|share|post|paste|attach|send)"
    r"|(?:请|麻烦|方便|能否)[您你再]?(?:提供|贴|发)",
    re.IGNORECASE,
)
_FIXED = re.compile(
    r"(?<!not )(?<!n't )(?<!not be )(?<!not been )\b(?:fixed|resolved) (?:now |this |it )?"
    r"(?:in|by|with|via|on) "
    r"(?:the )?(?:#\d|pr\b|v?\d+\.\d|[0-9a-f]{7}|https?:|master|main|develop|latest|commit|version|release)"
    r"|(?:is|be|been) now fixed|(?:is|be) fixed now|fix (?:is|was|has been) (?:merged|released)"
    r"|已经?(?:在.{1,20})?修复",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Replies:
    are_known: bool  # a data set may lack them, which is not the same as nobody having replied
    is_open: bool
    closed_at: datetime | None
    by_maintainer: bool  # whether one has replied
    is_fixed: bool  # closed, by a change to the project
    has_answer: bool
    answer_url: str | None
    reporter_replied_at: datetime | None  # to a question, with no maintainer's word since


def comments_before(record: Record, until: datetime) -> list[Reply]:
    return [it for it in record.comments if it.created_at is None or it.created_at < until]


def own_marker(comment: Reply, record: Record) -> Marker | None:
    """An export does not say which account was the bot's, but a marker that the reporter pasted is not."""
    is_trusted = comment.by_bot or comment.by_maintainer or comment.author != record.author
    return read_marker(comment.body) if is_trusted else None


def is_maintainer(post: Record | Reply, settings: Settings) -> bool:
    return post.by_maintainer or is_among(post.author, settings.maintainers)


def read_replies(record: Record, settings: Settings, until: datetime) -> Replies:
    staff: list[Reply] = []
    is_asked, replied_at = False, None
    for comment in comments_before(record, until):
        if marker := own_marker(comment, record):
            is_asked = is_asked or bool(marker.asks) or marker.kind == "superseded"
        elif _is_ignored(comment, settings):
            continue
        elif comment.author and comment.author == record.author:
            replied_at = replied_at or (comment.created_at if is_asked else None)
        elif is_maintainer(comment, settings):
            staff.append(comment)
            is_asked, replied_at = bool(_ASKS.search(_QUOTED.sub("", comment.body[:MAX_LENGTH]))), None
    closed_at = record.closed_at if record.closed_at and record.closed_at < until else None
    is_closed = record.state in (*CLOSED, None) and bool(closed_at if record.closed_at else record.state)
    good = (it for it in staff if answers.merit(answers.Reply(it.body, by_maintainer=True)) >= GOOD_ANSWER)
    answer = next(good, None)
    return Replies(
        are_known=bool(record.comments) or record.text("comments") in ("[]", "0"),
        is_open=not is_closed,
        closed_at=closed_at if is_closed else None,
        by_maintainer=bool(staff),
        is_fixed=is_closed and _was_fixed(record, staff),
        has_answer=answer is not None,
        answer_url=answer.url if answer else None,
        reporter_replied_at=replied_at,
    )


def _is_ignored(comment: Reply, settings: Settings) -> bool:
    return (
        comment.by_bot
        or is_among(comment.author, settings.ignore.authors)
        or find_command(comment.body) is not None
        or any(occurs(pattern, comment.body.encode()) for pattern in settings.ignore.patterns)
    )


def _was_fixed(record: Record, staff: list[Reply]) -> bool:
    changes = (it for it in as_list(record.row.get("linkedprs")) if isinstance(it, dict))
    return (
        (record.text("closed_by_commit") or "false").lower() != "false"
        or any(it.get("says_fixes") and it.get("merged_at") for it in changes)
        or any(_FIXED.search(it.body[:MAX_LENGTH]) for it in staff)
    )
