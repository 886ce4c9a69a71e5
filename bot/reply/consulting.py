"""Whether the language model is to be asked. That follows from the thread alone. See docs/llm.md."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

from bot.domain.opinion import Consultation
from bot.reply import quotations
from bot.reply.comment import Draft
from bot.reply.conversation import TRACE
from bot.reply.marker import Asked
from bot.reply.standing import Standing

MAX_CALLS = 5  # for one issue
NO_COMMENT = "rocket"  # the reaction on the issue when the model has read it, and no comment came of that


@dataclass(frozen=True)
class Consulting:
    standing: Standing

    @property
    def asked(self) -> Asked | None:
        posted = self.standing.conversation.posted
        return posted[-1].marker.llm if posted else None

    @property
    def calls(self) -> int:
        return self.asked.calls if self.asked else int(NO_COMMENT in self.standing.thread.own_reactions)

    @cached_property
    def key(self) -> str:
        """Names this very question, for a private store."""
        order = self.standing.conversation.last_order
        return _digest(f"{order and order.comment.id} {self._choices} {self._text}")[:32]

    @cached_property
    def basis(self) -> str:
        """For the marker. It rests on the words' lengths alone, so that no removed word can be guessed."""
        return _digest(self._choices + re.sub(r"\w", "x", self._text))[:8]

    @property
    def stands(self) -> bool:
        """Whether the model has had its say, in words or by silence, so that the rules must not undo it."""
        standing, conversation = self.standing, self.standing.conversation
        if standing.settings.llm == "never":
            return False
        if self.asked is None:
            has_reacted = NO_COMMENT in standing.thread.own_reactions
            return has_reacted and not (conversation.replies or standing.is_ordered)
        marker = conversation.posted[-1].marker
        if marker.kind in ("off", "superseded") or not self.asked.answered:
            return False
        awaits_command = standing.settings.llm == "on-command" and not standing.is_ordered
        return self._is_unchanged or (awaits_command and marker.by_model and marker.kind == "diagnosis")

    @property
    def is_due(self) -> bool:
        """After a failed call, only a change or a command earns another."""
        standing = self.standing
        if standing.settings.llm == "never" or not standing.may_comment or self.stands:
            return False
        return standing.is_ordered or (standing.settings.llm == "always" and not self._is_unchanged)

    def record(self, consultation: Consultation | None) -> Asked | None:
        """What the marker should hold after it. An issue that has had its calls needs no further edits."""
        if consultation is None or consultation.failure == "issue-cap":
            return self.asked
        calls = self.calls + consultation.made_call
        return Asked(basis=self.basis, calls=calls, answered=consultation.opinion is not None)

    def reaction(self, consultation: Consultation | None) -> str | None:
        """All the memory there is with no comment and no store. It allows one more call, after a reply."""
        if consultation is None or consultation.is_stored or not consultation.may_be_billed:
            return None
        return TRACE if self.standing.conversation.replies else NO_COMMENT

    @cached_property
    def _is_unchanged(self) -> bool:
        """A word replaced by one of the same length leaves the basis as it was, but may be in the comment."""
        if self.asked is None or self.asked.basis != self.basis:
            return False
        posted, report = self.standing.conversation.posted[-1], self.standing.conversation.report
        draft = Draft.of(posted.marker, posted.comment.body)
        sources = quotations.sources_of(report, lacks_files=self.standing.knows_less)
        return (
            not posted.marker.by_model or quotations.retracted(draft, sources, str).content == draft.content
        )

    @property
    def _choices(self) -> str:
        return f"{self.standing.conversation.correction} {self.standing.settings.language}"

    @cached_property
    def _text(self) -> str:
        report = self.standing.conversation.report
        files = (it.text or "" for it in report.attachments)
        return " ".join(" ".join((report.title, report.body, *report.replies, *files)).split())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
