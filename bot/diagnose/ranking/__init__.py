"""One calibrated chance for each candidate, and for the fault being the project's."""

from dataclasses import dataclass

from bot.diagnose.candidates import Candidate, candidates_of
from bot.diagnose.case import Case
from bot.diagnose.ranking.features import Description
from bot.diagnose.ranking.ranker import Features, Ranker


@dataclass(frozen=True)
class Ranked:
    candidate: Candidate
    chance: float
    features: Features


@dataclass(frozen=True)
class Ranking:
    candidates: list[Ranked]  # best first
    fault: float = 0  # the chance that it is the project's
    is_projects_fault: bool = False


def rank(case: Case, ranker: Ranker) -> Ranking:
    candidates = candidates_of(case)
    if not (candidates or case.needs_help):
        return Ranking([])
    description = Description(case, candidates, ranker.wording(case.sample.counts))
    fault = ranker.fault.chance(description.fault())
    described = ((it, description.candidate(it, fault)) for it in candidates)
    ranked = [Ranked(it, ranker.candidate.chance(features), features) for it, features in described]
    ranked.sort(key=lambda it: -it.chance)
    return Ranking(ranked, fault, case.needs_help and not case.own_match and fault >= ranker.fault_threshold)
