"""What the bot's latest comment should say: a new diagnosis, the one that stands, or a notice."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.domain.diagnosis import Diagnosis
from bot.domain.opinion import Consultation
from bot.reply import comment, quotations
from bot.reply.comment import Draft
from bot.reply.consulting import Consulting
from bot.reply.doubles import Posted
from bot.reply.marker import Marker
from bot.reply.standing import Standing


@dataclass(frozen=True)
class Wording:
    standing: Standing
    diagnosis: Diagnosis
    consultation: Consultation | None = None

    @cached_property
    def draft(self) -> Draft | None:
        draft, standing, language = self._content(), self.standing, self.diagnosis.language
        orders, posted = standing.conversation.orders, standing.conversation.posted
        # A notice leaves no trace, so one that was deleted would return if the reaction did not count.
        is_asked = any(order.is_pending if posted else order.lacks_reaction for order in orders)
        if standing.settings_error and is_asked:
            notice = comment.settings_notice(standing.settings_error, language)
        elif orders and (closest := orders[-1].command.closest) and (draft or orders[-1].is_pending):
            notice = comment.usage_notice(closest, language)
        else:
            return draft if draft and draft.content else None
        return replace(draft or Draft(Marker(kind="notice")), notice=notice)

    def retracted(self, posted: Posted) -> Draft:
        """A posted comment without its notice, and without the text that the report no longer holds."""
        draft = Draft.of(posted.marker, posted.comment.body)
        return quotations.retracted(draft, self._sources, lambda: self._fresh.draft.content)

    def _content(self) -> Draft | None:
        standing, posted = self.standing, self.standing.conversation.posted
        current = self.retracted(posted[-1]) if posted else None
        if standing.is_ordered and standing.conversation.is_off:  # with no comment there is none to withdraw
            return comment.off_draft(self.diagnosis.language) if current else None
        if not standing.may_comment or (self.consultation is None and Consulting(standing).stands):
            return current
        if (
            self._fresh.marker.kind == "empty"
            and not standing.is_ordered
            and not self._has_gone_stale(current)
        ):
            return current
        draft = quotations.noted(self._fresh.draft, self._sources)
        if current and current.content == draft.content and current.marker.quotes:
            # A reply that happens to use one of the comment's words is no reason for an edit.
            return replace(draft, marker=draft.marker.model_copy(update={"quotes": current.marker.quotes}))
        return draft

    @cached_property
    def _fresh(self) -> comment.Outline:
        conversation = self.standing.conversation
        return comment.outline(
            self.diagnosis,
            conversation.report,
            self.standing.settings,
            asked=conversation.last_order is not None,
            corrected=conversation.correction is not None,
            opinion=self.consultation.opinion if self.consultation else None,
        )

    @cached_property
    def _sources(self) -> quotations.Sources:
        return quotations.sources_of(self.standing.conversation.report, lacks_files=self.standing.knows_less)

    def _has_gone_stale(self, current: Draft | None) -> bool:
        """Now that there is nothing to say. Advice stays when it has helped, or when only a search failed."""
        if current is None or current.marker.kind != "diagnosis":
            return self.standing.has_spoken
        is_solved = "self-solved" in self.diagnosis.evidence.signals
        return not is_solved and current.marker.category != self.diagnosis.category
