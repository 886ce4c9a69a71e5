"""The category, and the one rule that may speak for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from bot.classifier.features import Hit, Sample
from bot.classifier.model import Model
from bot.diagnose.findings import causes_of
from bot.domain.categories import Category
from bot.domain.evidence import Evidence
from bot.rules.matching import Catalogue, Match, Strength
from bot.rules.subject import Subject
from bot.settings import Settings

MAX_DOUBT = 0.25  # the chance that it is no failure at all, above which only a specific rule may speak
MIN_FOR_FAMILY = 0.3  # the probability that a general rule on the root error needs for its category
MIN_FOR_SYMPTOM = 0.5  # and any weaker rule


@dataclass(frozen=True)
class Verdict:
    category: Category
    confidence: float
    is_sure: bool  # enough to label
    is_decided: bool  # by the maintainers
    is_failure: bool  # beyond reasonable doubt
    is_explained: bool  # by the reporter
    matches: Sequence[Match]
    match: Match | None = None  # the one that speaks


def sample_of(evidence: Evidence, catalogue: Catalogue) -> Sample:
    """What the classifier sees of a report, in training as in use."""
    return Sample(evidence, hits_of(catalogue.match(Subject(evidence))))


def hits_of(matches: Sequence[Match]) -> list[Hit]:
    return [Hit(match.rule.id, match.rule.category, int(match.strength)) for match in matches]


def weigh(
    subject: Subject,
    matches: Sequence[Match],
    model: Model,
    catalogue: Catalogue,
    settings: Settings,
    correction: Category | None,
) -> Verdict:
    # The maintainers' word, in a command or in a rule of their own, needs no second opinion.
    own = {rule.id for rule in settings.rules.add if not rule.general}
    decided = correction or next((match.rule.category for match in matches if match.rule.id in own), None)
    chances: dict[str, float] = (
        {decided: 1.0} if decided else model.predict(Sample(subject.evidence, hits_of(matches)))
    )
    category = cast(Category, max(chances, key=chances.__getitem__))
    confidence = chances[category]
    verdict = Verdict(
        category,
        confidence,
        is_sure=bool(decided)
        or (confidence >= settings.thresholds.label and category in model.chosen(chances)),
        is_decided=bool(decided),
        is_failure=category != "not-a-failure" and chances.get("not-a-failure", 0) <= MAX_DOUBT,
        is_explained=not decided and subject.evidence.account.explains,
        matches=matches,
    )
    if "self-solved" in subject.evidence.signals:
        return verdict
    speakers = [match for match in matches if _may_speak(match, verdict, chances) and _fits(match, subject)]
    if (
        not speakers
        and verdict.is_failure
        and not verdict.is_explained
        and confidence >= settings.thresholds.advice
    ):
        speakers = [it for it in catalogue.first_checks(subject, category) if _fits(it, subject)][:1]
    speakers.sort(
        key=lambda it: (it.rule.id not in own, max(it.strength, Strength.LOG), it.rule.category != category)
    )
    # Once every known cause has been tried, the best rule has nothing left that the reporter lacks.
    if not speakers or (speakers[0].rule.cause and not causes_of(speakers[0], subject, "en")):
        return verdict
    best = speakers[0]
    return replace(
        verdict, is_failure=True, match=best, matches=[best, *(it for it in matches if it is not best)]
    )


def _fits(match: Match, subject: Subject) -> bool:
    """A rule whose causes are all for other circumstances leaves the word to the next."""
    causes = match.rule.cause
    return not causes or any(subject.meets(cause.when, match.values) for cause in causes)


def _may_speak(match: Match, verdict: Verdict, chances: Mapping[str, float]) -> bool:
    category = match.rule.category
    if verdict.is_decided:
        return category == verdict.category
    if verdict.category == "not-a-failure" or (category == "benign" and verdict.category != "benign"):
        return False  # to call something harmless takes both opinions
    if match.strength <= Strength.LOG:
        return True  # a specific rule reads the error rightly even where the stage names the category
    needed = MIN_FOR_FAMILY if match.strength == Strength.ROOT_ERROR_GENERAL else MIN_FOR_SYMPTOM
    return verdict.is_failure and not verdict.is_explained and chances.get(category, 0) >= needed
