"""From ranked candidates to what the comment holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.diagnose.candidates import Ask, ProjectBug, RuleCause
from bot.diagnose.case import Case
from bot.diagnose.ranking import Ranked, Ranking
from bot.diagnose.ranking.features import comment_features
from bot.diagnose.ranking.ranker import Features, Ranker

MAX_CAUSES = 2
MAX_QUESTIONS = 3
MIN_FOR_SECOND_CAUSE = 0.25
MIN_TO_ASK_UNDER_ADVICE = 0.7
MIN_FOR_FURTHER_QUESTION = 0.5


@dataclass(frozen=True)
class Option:
    """A comment that could be written."""

    parts: Sequence[Ranked]  # what it leads with comes first
    features: Features
    chance: float  # that it helps

    @classmethod
    def of(cls, parts: Sequence[Ranked], ranker: Ranker) -> "Option":
        features = comment_features(parts[0].candidate, parts[0].chance, parts[1].chance if parts[1:] else 0)
        return cls(parts, features, ranker.comment.chance(features))

    @property
    def causes(self) -> list[RuleCause]:
        return [it.candidate for it in self.parts if isinstance(it.candidate, RuleCause)]


@dataclass(frozen=True)
class Choice:
    reading: Option | None  # the best causes, or the project's bug, however unlikely
    lead: Option | None  # what is likely enough to be said unasked: the reading, or else questions
    questions: Sequence[Ask]
    chance: float  # that the best comment would help

    @property
    def is_advised(self) -> bool:
        return self.reading is not None and self.lead is self.reading

    @property
    def shows_reading(self) -> bool:
        """A headline with no cause claims only what the log shows, so it may also introduce questions."""
        causes = self.reading.causes if self.reading else []
        return self.is_advised or (self.lead is not None and bool(causes) and causes[0].weighed is None)


def choose(case: Case, ranking: Ranking, ranker: Ranker) -> Choice:
    threshold = case.settings.thresholds.comment
    reading = _reading(case, ranking, ranker)
    asks = [it for it in ranking.candidates if isinstance(it.candidate, Ask)]
    asking = Option.of([asks[0], *_likely(asks[1:], MIN_FOR_FURTHER_QUESTION)], ranker) if asks else None
    if reading and (case.own_match or reading.chance >= threshold):
        is_settled = ranking.is_projects_fault or any(it.match.rule.gives_fix for it in reading.causes)
        further = [] if is_settled else _likely(asks, MIN_TO_ASK_UNDER_ADVICE)
        return Choice(reading, reading, _questions(further), 1.0 if case.own_match else reading.chance)
    if asking and asking.chance >= threshold:
        return Choice(reading, asking, _questions(asking.parts), asking.chance)
    return Choice(reading, None, (), max((it.chance for it in (reading, asking) if it), default=0))


def _reading(case: Case, ranking: Ranking, ranker: Ranker) -> Option | None:
    causes = [
        (it, it.candidate)
        for it in ranking.candidates
        if isinstance(it.candidate, RuleCause)
        and not (ranking.is_projects_fault and it.candidate.blames_reporter)
    ]
    if case.own_match:  # in the order in which the maintainers wrote them
        in_order = [it for it, cause in sorted(causes, key=lambda pair: pair[1].rank)]
        return Option.of(in_order[:MAX_CAUSES], ranker) if causes else None
    options = []
    if causes:
        (first, lead), rest = causes[0], causes[1:]
        others = [it for it, cause in rest if cause.match is lead.match]
        options.append(Option.of([first, *_likely(others, MIN_FOR_SECOND_CAUSE)][:MAX_CAUSES], ranker))
    if ranking.is_projects_fault:
        options += [
            Option.of([it], ranker) for it in ranking.candidates if isinstance(it.candidate, ProjectBug)
        ]
    return max(options, key=lambda it: it.chance, default=None)


def _likely(ranked: Sequence[Ranked], least: float) -> list[Ranked]:
    return [it for it in ranked if it.chance >= least]


def _questions(ranked: Sequence[Ranked]) -> list[Ask]:
    asks = [it.candidate for it in ranked[:MAX_QUESTIONS] if isinstance(it.candidate, Ask)]
    return sorted(asks, key=lambda it: it.rank)
