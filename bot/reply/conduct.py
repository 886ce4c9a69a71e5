"""The writes that bring a thread to what it should show. See docs/conduct.md."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from bot.domain.diagnosis import Diagnosis
from bot.domain.plan import Label, Plan
from bot.domain.thread import Thread
from bot.reply import comment, labels
from bot.reply.comment import Draft
from bot.reply.conversation import Conversation
from bot.reply.marker import Marker
from bot.reply.standing import TRACE, Standing
from bot.settings import Settings


@dataclass(frozen=True)
class Conduct:
    thread: Thread
    conversation: Conversation
    diagnosis: Diagnosis
    settings: Settings
    now: datetime
    settings_error: str | None = None

    @cached_property
    def standing(self) -> Standing:
        return Standing(self.thread, self.conversation, self.settings, self.now, self.settings_error)

    @property
    def restraint(self) -> str | None:
        return self.standing.restraint

    @cached_property
    def draft(self) -> Draft | None:
        """What the bot's latest comment should be."""
        conversation, language = self.conversation, self.diagnosis.language
        orders, current = conversation.orders, self._current
        if self.standing.is_ordered and conversation.is_off:
            draft = comment.off_draft(language) if current else None  # else there is nothing to withdraw
        elif self.standing.may_comment:
            draft = comment.write_draft(
                self.diagnosis,
                conversation.report,
                self.settings,
                asked=conversation.last_order is not None,
                corrected=conversation.correction is not None,
            )
            if draft.marker.kind == "empty" and not self.standing.is_ordered and not self._has_gone_stale:
                draft = current
        else:
            draft = current
        if self.settings_error and any(order.is_pending for order in orders):
            notice = comment.settings_notice(self.settings_error, language)
        elif orders and (closest := orders[-1].command.closest) and (draft or orders[-1].is_pending):
            notice = comment.usage_notice(closest, language)
        else:
            return draft if draft and draft.content else None
        return replace(draft or Draft(Marker(kind="notice")), notice=notice)

    @cached_property
    def wanted_labels(self) -> list[Label]:
        if self.restraint:
            return []
        return labels.wanted_labels(self.diagnosis, self.settings, waiting=self._is_waiting)

    def plan(self) -> Plan:
        thread, conversation = self.thread, self.conversation
        post, edits = self._comment_writes()
        has_content = self.draft is not None and self.draft.marker.kind != "notice"
        is_writing = post or self.standing.may_comment or self.standing.is_ordered
        needs_trace = has_content and is_writing and TRACE not in thread.own_reactions
        return Plan(
            post=post,
            edits=edits,
            issue_reaction=TRACE if needs_trace else None,
            remove_labels=self._unwanted_labels(),
            add_labels=tuple(
                labels.addable(self.wanted_labels, thread, self.settings, conversation.last_order)
            ),
            comment_reactions=tuple(
                (order.comment.id, order.command.reaction)
                for order in conversation.orders
                if order.is_pending
            ),
        )

    def _comment_writes(self) -> tuple[str | None, tuple[tuple[int, str], ...]]:
        posted, draft = self.conversation.posted, self.draft
        is_asked = self.standing.is_ordered or any(order.is_pending for order in self.conversation.orders)
        if draft is None or not (self.standing.may_comment or is_asked):
            return None, ()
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

    def _unwanted_labels(self) -> tuple[str, ...]:
        removable = labels.removable(self.thread, self.settings)
        if not self.restraint or (self.standing.is_ordered and self.conversation.is_off):
            wanted = {label.name.lower() for label in self.wanted_labels}
            return tuple(name for name in removable if name.lower() not in wanted)
        needs_info = labels.own_labels(self.settings).get("needs-info")
        if needs_info is None or self.settings_error or self._is_waiting:
            return ()
        return tuple(it for it in removable if it.lower() == needs_info.name.lower() and self._wait_ended(it))

    def _wait_ended(self, label: str) -> bool:
        """On a shared account someone else may have added it, so there it goes only for a reason."""
        asked = set(self._current.marker.asks) if self._current else set()
        added = labels.added_at(self.thread, label)
        return (
            not self.thread.is_open
            or self._has_own_account
            or self.standing.was_deleted
            or any(reply.created_at >= added for reply in self.conversation.replies)
            or not asked <= {question.id for question in self.diagnosis.questions}
        )

    @property
    def _has_gone_stale(self) -> bool:
        """Now that there is nothing to say. Advice stays when it has helped, or when only a search failed."""
        current = self._current
        if current is None or current.marker.kind != "diagnosis":
            return self.standing.has_spoken
        is_solved = "self-solved" in self.diagnosis.evidence.signals
        return not is_solved and current.marker.category != self.diagnosis.category

    @property
    def _has_own_account(self) -> bool:
        """An App's. A token's account may be a maintainer's, and every workflow uses github-actions[bot]."""
        return self.thread.bot_login.endswith("[bot]") and self.thread.bot_login != "github-actions[bot]"

    @property
    def _current(self) -> Draft | None:
        posted = self.conversation.posted
        return Draft.of(posted[-1].marker, posted[-1].comment.body) if posted else None

    @property
    def _is_waiting(self) -> bool:
        """A visible question is still open, and the reporter has not come back."""
        visible = set(self.draft.marker.asks) if self.draft else set()
        return (
            self.thread.is_open
            and self.diagnosis.needs_info
            and any(question.id in visible for question in self.diagnosis.questions)
            and not self.conversation.reporter_has_replied
        )
