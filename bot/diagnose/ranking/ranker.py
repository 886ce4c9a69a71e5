"""The ranker as plain values, and its chances. `python -m judging fit` makes it from judged reports."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import repeat
from operator import mul
from typing import Any, NamedTuple

from bot.classifier.features import Counts
from bot.classifier.model import Floats, Vocabulary

FORMAT = 1

Features = Mapping[str, float]


class Wording(NamedTuple):
    """What a report's words alone suggest, each as log odds."""

    project_at_fault: float
    known_cause_helps: float
    needs_asking: float


@dataclass(frozen=True)
class Odds:
    """A logistic regression over named features. A name that it has not seen weighs nothing."""

    weights: Mapping[str, float]

    def shares(self, features: Features) -> dict[str, float]:
        return {name: self.weights.get(name, 0) * value for name, value in features.items()}

    def chance(self, features: Features) -> float:
        weights = map(self.weights.get, features, repeat(0))
        return (1 + math.tanh(sum(map(mul, weights, features.values())) / 2)) / 2


@dataclass(frozen=True, eq=False)
class Ranker:
    vocabulary: Vocabulary
    term_weights: Floats  # terms x the fields of Wording
    fault: Odds  # that the project is at fault
    fault_threshold: float  # from which the bot says so
    candidate: Odds  # that a candidate is right, or that a question's answer is needed
    comment: Odds  # that the whole comment helps
    about: Mapping[str, Any] = field(default_factory=dict)

    def wording(self, counts: Counts) -> Wording:
        columns, values = self.vocabulary.vector(counts)
        return Wording(*(values @ self.term_weights[columns]).tolist())


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.01), 0.99)
    return math.log(chance / (1 - chance))
