"""Who has said what in a thread: the bot, the reporter, and the maintainers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from bot.domain.categories import Category
from bot.domain.thread import Comment, Report, Thread
from bot.related import is_answer, says_more
from bot.reply.commands import Command, find_command
from bot.reply.doubles import Posted, without_doubles
from bot.reply.marker import read_marker
from bot.rules.patterns import occurs
from bot.settings import Settings

TRACE = "eyes"  # the reaction on the issue that outlives a deleted comment
MAX_QUOTED_ERRORS = 20  # in one reply; each costs a search of the whole thread

_QUOTATION = re.compile(r"(?:^ {0,3}>.*\n?)+", re.MULTILINE)
# Some mail programs quote what they answer without ">", below a line such as "---- Original ----".
_MAIL_QUOTATION = re.compile(
    r"---(?:&nbsp;| )?(?:原始邮件|回复的原邮件|Original(?: Message)?|Replied Message)(?:&nbsp;| )?---"
)
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)", re.MULTILINE)
_ERROR_LINE = re.compile(r"(?:Error|Exception): \S.{0,60}|Check failed: .{0,60}")


class Order(NamedTuple):
    comment: Comment
    command: Command
    is_unrecorded: bool = False  # by the marker, so a reaction on it is a person's

    @property
    def lacks_reaction(self) -> bool:
        return self.command.reaction not in self.comment.own_reactions

    @property
    def is_pending(self) -> bool:
        return self.lacks_reaction or self.is_unrecorded


@dataclass(frozen=True)
class Conversation:
    report: Report
    posted: tuple[Posted, ...]  # the bot's own comments
    orders: tuple[Order, ...]  # the maintainers' commands
    replies: tuple[Comment, ...]  # the reporter's
    is_answered: bool  # by a maintainer
    doubles: tuple[Comment, ...] = ()  # the bot's too, and not among `posted`

    @property
    def understood(self) -> list[Order]:
        """The commands that tell the bot what to do on this issue."""
        return [it for it in self.orders if it.command.kind != "mistyped" and not it.command.teaches]

    @property
    def has_forgotten(self) -> bool:
        """What was taught for this issue's error was taken back here."""
        lessons = [it.command.kind for it in self.orders if it.command.kind in ("remember", "forget")]
        return lessons[-1:] == ["forget"]

    @property
    def last_order(self) -> Order | None:
        """The latest command that was understood."""
        return next(reversed(self.understood), None)

    @property
    def is_off(self) -> bool:
        """Until the next command, even if the one that said so has been deleted."""
        order = self.last_order
        if order and (order.is_pending or order.command.kind == "off"):
            return order.command.kind == "off"
        return bool(self.posted) and self.posted[-1].marker.kind == "off"

    @property
    def correction(self) -> Category | None:
        return next((it.command.category for it in reversed(self.orders) if it.command.category), None)

    @property
    def reporter_has_replied(self) -> bool:
        """Since the bot first spoke, or was last told to."""
        asked = [it.comment for it in (*self.posted[:1], self.last_order) if it]
        return bool(asked and self.replies) and self.replies[-1].id > max(comment.id for comment in asked)


def is_among(login: str, logins: Iterable[str]) -> bool:
    return login.lower() in (it.lower().removeprefix("@") for it in logins)


def read_conversation(thread: Thread, settings: Settings) -> Conversation:
    posted, orders, replies, said = [], [], [], []
    earlier, is_answered = [thread.body], False
    for comment in thread.comments:
        by_maintainer = comment.by_maintainer or is_among(comment.author, settings.maintainers)
        if is_among(comment.author, [thread.bot_login]) and (marker := read_marker(comment.body)):
            posted.append(Posted(comment, marker))
        elif comment.by_bot:
            pass
        elif command := find_command(comment.body):
            if by_maintainer:
                orders.append(
                    Order(comment, Command("void") if _is_void(command, comment, thread) else command)
                )
                is_reply = command.teaches and comment.author != thread.author and says_more(comment.body)
                is_answered |= is_reply and not _is_ignored(comment, settings)
            if comment.author == thread.author and len(comment.body.strip().splitlines()) > 1:
                replies.append(comment)
                said.append(_without_quotations(comment.body, earlier))
        elif _is_ignored(comment, settings):
            pass
        elif comment.author == thread.author:
            replies.append(comment)
            said.append(_without_quotations(comment.body, earlier))
        elif by_maintainer:
            is_answered = True
        earlier.append(comment.body)
    project = settings.project.name or thread.repo.rpartition("/")[2]
    report = Report(thread.title, thread.body, tuple(said), thread.attachments, thread.repo, project)
    kept = without_doubles(posted)
    doubles = tuple(it.comment for it in posted if it not in kept)
    conversation = Conversation(report, tuple(kept), tuple(orders), tuple(replies), is_answered, doubles)
    if (last := conversation.last_order) and thread.shares_account and not _is_recorded(conversation, thread):
        marked = (it._replace(is_unrecorded=it is last) for it in orders)
        return replace(conversation, orders=tuple(marked))
    return conversation


def _is_void(command: Command, comment: Comment, thread: Thread) -> bool:
    """`remember` needs an answer by its author, in the same comment or an earlier one."""
    own = (it.body for it in thread.comments if it.author == comment.author and it.id <= comment.id)
    return command.kind == "remember" and not any(map(is_answer, own))


def _is_recorded(conversation: Conversation, thread: Thread) -> bool:
    """Whether the bot's comment has taken in the latest command. With none that could tell, assume so."""
    understood = conversation.understood
    if not conversation.posted:
        return TRACE in thread.own_reactions or understood[-1].command.kind == "off"
    marker = conversation.posted[-1].marker
    return marker.v == 1 or marker.kind == "superseded" or marker.commands >= len(understood)


def _is_ignored(comment: Comment, settings: Settings) -> bool:
    return is_among(comment.author, settings.ignore.authors) or any(
        occurs(pattern, comment.body.encode(errors="ignore")) for pattern in settings.ignore.patterns
    )


def _without_quotations(body: str, earlier: list[str]) -> str:
    """Some people paste a log as a quotation, so one with an error that nobody has shown yet is kept.

    Comparing every quoted line would not do: the bot's comment may have been edited since it was quoted.
    """

    searches = count()

    def keep_if_new(quotation: re.Match[str]) -> str:
        error = _ERROR_LINE.search(quotation[0])
        is_new = (
            error
            and next(searches) < MAX_QUOTED_ERRORS
            and not any(error[0].strip() in text for text in earlier)
        )
        return quotation[0] if is_new and "<!-- issue-medic" not in quotation[0] else ""

    if mail := _MAIL_QUOTATION.search(body):
        body = body[: mail.start()].rstrip("-")
    # Inside a fence, a line that starts with ">" is a prompt.
    parts = _FENCE.split(body)
    parts[::2] = [_QUOTATION.sub(keep_if_new, part) for part in parts[::2]]
    return "```".join(parts)
