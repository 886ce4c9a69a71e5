"""The failure's category: the maintainers' word, or else the classifier's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from bot.classifier.features import Hit, Sample
from bot.classifier.model import Model
from bot.domain.categories import Category
from bot.domain.evidence import Evidence
from bot.rules.matching import Catalogue, Match
from bot.rules.subject import Subject
from bot.settings import Settings


@dataclass(frozen=True)
class Verdict:
    category: Category
    chances: Mapping[str, float]
    is_sure: bool  # enough to label
    is_decided: bool  # by the maintainers

    @property
    def confidence(self) -> float:
        return self.chances[self.category]

    @property
    def is_failure(self) -> bool:
        return self.category != "not-a-failure"


def sample_of(evidence: Evidence, catalogue: Catalogue) -> Sample:
    """What the classifier sees of a report, in training as in use."""
    return Sample(evidence, hits_of(catalogue.match(Subject(evidence))))


def hits_of(matches: Sequence[Match]) -> list[Hit]:
    return [Hit(it.rule.id, it.rule.category, int(it.strength)) for it in matches if it.rule.has_category]


def verdict_of(sample: Sample, model: Model, settings: Settings, decided: Category | None) -> Verdict:
    if decided:
        return Verdict(decided, {decided: 1.0}, is_sure=True, is_decided=True)
    chances = model.predict(sample)
    category = cast(Category, max(chances, key=chances.__getitem__))
    is_sure = chances[category] >= settings.thresholds.label and category in model.chosen(chances)
    return Verdict(category, chances, is_sure, is_decided=False)
