"""From ranked candidates to what the comment holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.diagnose.candidates import Ask, Cited, ProjectBug, RuleCause
from bot.diagnose.case import Case
from bot.diagnose.ranking import Ranked, Ranking
from bot.diagnose.ranking.features import comment_features
from bot.diagnose.ranking.ranker import Ranker
from bot.domain.answer import Answer

MAX_CAUSES = 2
MAX_ANSWERS = 2
MAX_QUESTIONS = 3
# A maintainer expects not to have to answer a repeat again, so its answer needs less of a chance.
REPEAT_ALLOWANCE = 0.15
RARE = 0.6
MIN_FOR_SECOND_CAUSE = 0.15
MIN_TO_ASK_UNDER_ADVICE = 0.7
MIN_FOR_FURTHER_QUESTION = 0.5


@dataclass(frozen=True)
class Option:
    """A comment that could be written."""

    parts: Sequence[Ranked]  # what it leads with comes first
    chance: float  # that it helps

    @classmethod
    def of(cls, parts: Sequence[Ranked], ranker: Ranker) -> "Option":
        features = comment_features(parts[0].candidate, parts[0].chance, parts[1].chance if parts[1:] else 0)
        lead = parts[0].candidate
        is_taught = isinstance(lead, Cited) and lead.answer.remembered  # which needs no second opinion
        return cls(parts, 1.0 if is_taught else ranker.comment.chance(features))

    @property
    def causes(self) -> list[RuleCause]:
        return [it.candidate for it in self.parts if isinstance(it.candidate, RuleCause)]

    @property
    def names_a_cause(self) -> bool:
        return any(it.weighed for it in self.causes)


@dataclass(frozen=True)
class Choice:
    reading: Option | None  # the best causes, or the project's bug, however unlikely
    is_advised: bool  # the reading is likely enough to be given unasked
    answers: Sequence[Answer]  # the project's own that are
    questions: Sequence[Ask]
    lead: Option | None  # what the comment begins with; None for silence
    chance: float  # that the best comment would help

    @property
    def shows_reading(self) -> bool:
        """A headline with no cause claims only what the log shows, so it may also introduce questions."""
        is_headline = self.reading is not None and self.reading.causes and not self.reading.names_a_cause
        return self.is_advised or bool(self.questions and is_headline)


def choose(case: Case, ranking: Ranking, ranker: Ranker) -> Choice:
    threshold = case.settings.thresholds.comment
    reading = _reading(case, ranking, ranker)
    advised = [reading] if reading and (case.own_match or reading.chance >= threshold) else []
    citing = [Option.of([it], ranker) for it in ranking.candidates if isinstance(it.candidate, Cited)]
    likely = (it for it in citing if it.chance >= threshold - (REPEAT_ALLOWANCE if _is_repeat(it) else 0))
    cited = sorted(likely, key=lambda it: -it.chance)[:MAX_ANSWERS]
    answers = [
        part.candidate.answer for it in cited for part in it.parts if isinstance(part.candidate, Cited)
    ]
    asks = [it for it in ranking.candidates if isinstance(it.candidate, Ask)]
    if advised or cited:
        lead = advised[0] if case.own_match and advised else max(cited + advised, key=lambda it: it.chance)
        further = [] if cited or ranking.is_projects_fault else _under_advice(lead, asks)
        chance = 1.0 if case.own_match else lead.chance
        return Choice(reading, bool(advised), answers, _questions(further), lead, chance)
    asking = Option.of([asks[0], *_likely(asks[1:], MIN_FOR_FURTHER_QUESTION)], ranker) if asks else None
    if asking and asking.chance >= threshold:
        return Choice(reading, False, (), _questions(asking.parts), asking, asking.chance)
    best = max((it.chance for it in (reading, asking, *citing) if it), default=0)
    return Choice(reading, False, (), (), None, best)


def _is_repeat(option: Option) -> bool:
    """A maintainer answered this very error, which few others have."""
    lead = option.parts[0].candidate
    clues = lead.answer.clues if isinstance(lead, Cited) and lead.answer.quote else {}
    is_same = clues.get("same_error") and not clues.get("different_frames")
    return bool(is_same) and clues.get("rare_error", 0) >= RARE


def _under_advice(advice: Option, asks: Sequence[Ranked]) -> list[Ranked]:
    if any(it.match.rule.gives_fix for it in advice.causes):
        return []
    return _likely(asks, MIN_TO_ASK_UNDER_ADVICE if advice.names_a_cause else MIN_FOR_FURTHER_QUESTION)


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
    by_rule: dict[str, list[Ranked]] = {}
    for it, cause in causes:
        by_rule.setdefault(cause.match.rule.id, []).append(it)
    options = [
        Option.of([first, *_likely(others, MIN_FOR_SECOND_CAUSE)][:MAX_CAUSES], ranker)
        for first, *others in by_rule.values()
    ]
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
