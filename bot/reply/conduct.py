"""The writes that bring a thread to what it should show. See docs/conduct.md."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from bot.domain.diagnosis import Diagnosis
from bot.domain.opinion import Consultation
from bot.domain.plan import Label, Plan
from bot.domain.thread import Thread
from bot.reply import comment, labels, quotations
from bot.reply.comment import Draft
from bot.reply.consulting import Consulting
from bot.reply.conversation import TRACE, Conversation
from bot.reply.doubles import Posted
from bot.reply.standing import Standing
from bot.reply.wording import Wording
from bot.settings import Settings

Edits = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Conduct:
    thread: Thread
    conversation: Conversation
    diagnosis: Diagnosis
    settings: Settings
    now: datetime
    settings_error: str | None = None
    consultation: Consultation | None = None

    @cached_property
    def standing(self) -> Standing:
        return Standing(self.thread, self.conversation, self.settings, self.now, self.settings_error)

    @property
    def restraint(self) -> str | None:
        held = "the project's knowledge could not all be read again" if self._is_held else None
        return self.standing.restraint or held

    @cached_property
    def draft(self) -> Draft | None:
        """What the bot's latest comment should be."""
        if (draft := self._words) is None:
            return None
        marker = draft.marker.model_copy(update={"llm": self._consulting.record(self.consultation)})
        return self._with_memory(replace(draft, marker=marker))

    @cached_property
    def wanted_labels(self) -> list[Label]:
        if self.standing.restraint:
            return []
        # A held comment holds back only `needs-info`: no other label rests on the project's knowledge.
        waiting = self._is_waiting and not self._is_held
        return labels.wanted_labels(self.diagnosis, self.settings, waiting=waiting)

    def plan(self) -> Plan:
        thread, conversation = self.thread, self.conversation
        deletes = tuple(it.id for it in conversation.doubles)
        if thread.is_locked:
            return Plan(edits=self._upkeep(), deletes=deletes)
        post, edits = self._comment_writes()
        has_content = self.draft is not None and self.draft.marker.kind != "notice"
        is_writing = post or self.standing.may_comment or self.standing.is_ordered
        needs_trace = has_content and is_writing and TRACE not in thread.own_reactions
        instead = None if self.draft else self._consulting.reaction(self.consultation)
        return Plan(
            post=post,
            edits=edits,
            deletes=deletes,
            issue_reaction=TRACE if needs_trace else instead,
            remove_labels=self._unwanted_labels(),
            add_labels=self._new_labels,
            comment_reactions=tuple(
                (order.comment.id, order.command.reaction)
                for order in conversation.orders
                if order.lacks_reaction
            ),
        )

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self.standing, self.diagnosis, self.consultation)

    @cached_property
    def _consulting(self) -> Consulting:
        return Consulting(self.standing)

    @cached_property
    def _words(self) -> Draft | None:
        if self._is_held:
            return self._retracted(self.conversation.posted[-1])
        draft = self._wording.draft
        return quotations.without(draft, self.thread.withdrawn) if draft else None

    def _retracted(self, posted: Posted) -> Draft:
        return quotations.without(self._wording.retracted(posted), self.thread.withdrawn)

    @property
    def _is_asked(self) -> bool:
        return self.standing.is_ordered or any(order.is_pending for order in self.conversation.orders)

    @property
    def _is_held(self) -> bool:
        """A comment is not replaced by one that was written knowing less."""
        is_prompted = self._is_asked or self.consultation is not None
        return self.thread.lacks_knowledge and self.standing.has_spoken and not is_prompted

    @cached_property
    def _new_labels(self) -> tuple[Label, ...]:
        return tuple(labels.addable(self.wanted_labels, self.thread, self.settings, self.conversation))

    def _with_memory(self, draft: Draft) -> Draft:
        """On a shared account, only the marker can show later which labels and reactions were the bot's."""
        if not self.thread.shares_account or self.thread.is_locked:
            return draft
        if draft.marker.v == 1 and not self._new_labels:  # it implies its labels, and counts no commands
            return draft
        memory = {
            "labels": labels.claims(self.thread, self.settings, self.conversation, self._new_labels),
            "commands": len(self.conversation.understood),
        }
        return replace(draft, marker=draft.marker.model_copy(update=memory))

    def _comment_writes(self) -> tuple[str | None, Edits]:
        posted, draft = self.conversation.posted, self.draft
        if draft is None or self._is_held or not (self.standing.may_comment or self._is_asked):
            return None, self._upkeep()
        if not posted:
            return draft.body, ()
        # An edit notifies nobody, so the diagnosis that questions led to is a second, and last, comment.
        superseded = comment.superseded_draft(self.diagnosis.language).body
        first = posted[0].marker.kind
        only_asked = first == "questions" or (first == "empty" and not self.conversation.orders)
        if len(posted) == 1 and only_asked and draft.marker.kind == "diagnosis":
            return draft.body, ((posted[0].comment.id, superseded),)
        edits = [(it.comment.id, superseded) for it in posted[:-1] if it.marker.kind != "superseded"]
        if posted[-1].comment.body.replace("\r\n", "\n").strip() != draft.body:
            edits.append((posted[-1].comment.id, draft.body))
        return None, tuple(edits)

    def _upkeep(self) -> Edits:
        """Where the bot holds back it still takes down removed text, and keeps its marker true."""
        edits = []
        for posted in self.conversation.posted:
            before, after = Draft.of(posted.marker, posted.comment.body), self._retracted(posted)
            if posted is self.conversation.posted[-1]:
                after = self._with_memory(after)
            if after != before:
                text = posted.comment.body.replace("\r\n", "\n").partition("\n")[2]  # with its notice
                body = f"{after.marker.line()}\n{text.replace(before.content, after.content)}"
                edits.append((posted.comment.id, body))
        return tuple(edits)

    def _unwanted_labels(self) -> tuple[str, ...]:
        removable = labels.removable(self.thread, self.settings, self.conversation)
        if not self.restraint or (self.standing.is_ordered and self.conversation.is_off):
            wanted = {label.name.lower() for label in self.wanted_labels}
            return tuple(name for name in removable if name.lower() not in wanted)
        needs_info = labels.own_labels(self.settings).get("needs-info")
        if needs_info is None or self.settings_error or self._is_waiting:
            return ()
        return tuple(name for name in removable if name.lower() == needs_info.name.lower())

    @property
    def _is_waiting(self) -> bool:
        """A visible question is still open, and the reporter has not come back."""
        visible = set(self._words.marker.asks) if self._words else set()
        is_open = self.diagnosis.needs_info and any(it.id in visible for it in self.diagnosis.questions)
        return (
            self.thread.is_open and (is_open or self._is_held) and not self.conversation.reporter_has_replied
        )
