"""Which of a matched rule's causes this report allows, and what in it speaks for each."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bot.rules.matching import Match
from bot.rules.patterns import occurs, search
from bot.rules.schema import Cause
from bot.rules.subject import Subject
from bot.rules.values import has_values

Objection = Literal["its condition fails", "a value is missing", "contradicted", "tried", "a stock cause"]


@dataclass(frozen=True)
class Weighed:
    cause: Cause
    position: int  # in its rule
    signs: tuple[str, ...]  # the report's own words that speak for it
    objection: Objection | None

    @property
    def is_pointed(self) -> bool:
        """Whether something in this report, and not just the error's kind, leads to it."""
        return bool(self.signs) or (self.cause.when is not None and self.cause.when.is_pointed)


def weigh_causes(match: Match, subject: Subject) -> Iterator[Weighed]:
    is_narrowed = False
    for position, cause in enumerate(match.rule.cause):
        objection = _objection(cause, match, subject, is_narrowed)
        found = () if objection else (search(sign, subject.text) for sign in cause.signs)
        weighed = Weighed(cause, position, tuple(it.words for it in found if it), objection)
        is_narrowed |= not objection and weighed.is_pointed and not cause.otherwise
        yield weighed


def _objection(cause: Cause, match: Match, subject: Subject, is_narrowed: bool) -> Objection | None:
    if not subject.meets(cause.when, match.values):
        return "its condition fails"
    if not has_values(cause.say("en"), match.values):
        return "a value is missing"
    if any(occurs(it, subject.text) for it in cause.against):
        return "contradicted"
    if cause.tried and occurs(cause.tried, subject.prose):
        return "tried"
    return "a stock cause" if cause.otherwise and is_narrowed else None
