"""Whether the bot may write on an issue at all. That follows from the thread, before any diagnosis."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from bot.domain.thread import Thread
from bot.reply import labels
from bot.reply.conversation import TRACE, Conversation, is_among
from bot.rules.patterns import occurs
from bot.settings import Settings

MAX_AGE = timedelta(days=7)


@dataclass(frozen=True)
class Standing:
    thread: Thread
    conversation: Conversation
    settings: Settings
    now: datetime
    settings_error: str | None = None

    @cached_property
    def restraint(self) -> str | None:
        """Why the diagnosis may not be written now, if so."""
        thread, conversation = self.thread, self.conversation
        if thread.is_locked:
            return "the issue is locked"
        if self.settings_error:
            return f"the settings are broken: {self.settings_error}"
        if conversation.is_off:
            return "a maintainer switched the bot off on this issue"
        if self.is_ordered:
            return None
        reasons = {
            "the mode is on-command": self.settings.mode == "on-command",
            "the settings skip this issue": self._is_skipped,
            "a bot opened the issue": thread.by_bot,
            "the issue is closed": not thread.is_open,
            "a maintainer has answered": conversation.is_answered,
            "the issue is over 7 days old": self.now - thread.created_at >= MAX_AGE and not self._has_written,
            "an attachment could not be read again": self.knows_less,
        }
        return next((reason for reason, holds in reasons.items() if holds), None)

    @property
    def is_ordered(self) -> bool:
        """A maintainer's command is still to be carried out."""
        order, posted = self.conversation.last_order, self.conversation.posted
        if order is None or order.is_pending:
            return order is not None
        if not posted or self.settings_error or posted[-1].marker.kind in ("notice", "superseded"):
            return False
        # A command that was edited afterwards keeps its reaction, but the comment does not reflect it.
        marker, command = posted[-1].marker, order.command
        if command.kind == "off":
            return marker.kind != "off"
        return command.category not in (None, marker.category)

    @property
    def may_comment(self) -> bool:
        if self.restraint or self.is_ordered:
            return not self.restraint
        return self.settings.mode != "labels-only" and not self.was_deleted

    @property
    def has_spoken(self) -> bool:
        return any(it.marker.kind != "notice" for it in self.conversation.posted)

    @property
    def was_deleted(self) -> bool:
        if self.has_spoken:
            return self.conversation.posted[-1].marker.kind == "superseded"
        return TRACE in self.thread.own_reactions

    @property
    def _has_written(self) -> bool:
        return self.has_spoken or bool(labels.removable(self.thread, self.settings, self.conversation))

    @property
    def knows_less(self) -> bool:
        read = [attachment.text is not None for attachment in self.thread.attachments]
        posted = self.conversation.posted
        return not all(read) and bool(posted) and sum(read) < posted[-1].marker.read

    @property
    def _is_skipped(self) -> bool:
        thread, skip = self.thread, self.settings.skip
        by_maintainer = thread.by_maintainer or is_among(thread.author, self.settings.maintainers)
        return (
            (skip.maintainers and by_maintainer)
            or is_among(thread.author, skip.authors)
            or any(is_among(label, skip.labels) for label in thread.labels)
            or any(occurs(pattern, thread.title.encode(errors="ignore")) for pattern in skip.titles)
        )
