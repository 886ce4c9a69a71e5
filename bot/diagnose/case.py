"""All that is known of one report before anything is chosen to be said."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.classifier.features import Sample
from bot.classifier.model import Model
from bot.diagnose.category import Verdict, hits_of, verdict_of
from bot.domain.answer import Answer
from bot.domain.categories import Category
from bot.domain.evidence import Evidence, Language
from bot.project.profile import Profile
from bot.rules.matching import Catalogue, Match
from bot.rules.subject import Subject
from bot.settings import Settings


@dataclass(frozen=True)
class Origin:
    """Where a report was filed, and what that project holds on it."""

    issue: str = ""  # OWNER/NAME/issues/NUMBER
    by_maintainer: bool = False
    profile: Profile = field(default_factory=Profile)
    empty_fields: Sequence[str] = ()  # that its form requires
    answers: Sequence[Answer] = ()


NOWHERE = Origin()


@dataclass(frozen=True)
class Case:
    subject: Subject
    sample: Sample
    verdict: Verdict
    matches: Sequence[Match]  # best first, and last the first checks of a sure category
    own_match: Match | None  # of a rule of the repository's own, which needs no second opinion
    catalogue: Catalogue
    settings: Settings
    origin: Origin

    @classmethod
    def of(
        cls,
        evidence: Evidence,
        settings: Settings,
        catalogue: Catalogue,
        model: Model,
        correction: Category | None = None,
        origin: Origin = NOWHERE,
    ) -> "Case":
        subject = Subject(evidence)
        matches = catalogue.match(subject)
        sample = Sample(evidence, hits_of(matches))
        fitting = (it for it in matches if correction in (None, it.rule.category) or not it.rule.has_category)
        own = next((it for it in fitting if settings.rules.puts_first(it.rule)), None)
        decided = own.rule.category if own and own.rule.has_category else correction
        verdict = verdict_of(sample, model, settings, decided)
        if verdict.confidence >= settings.thresholds.advice:
            matches += catalogue.first_checks(subject, verdict.category)[:1]
        return cls(subject, sample, verdict, matches, own, catalogue, settings, origin)

    @property
    def evidence(self) -> Evidence:
        return self.subject.evidence

    @property
    def language(self) -> Language:
        return self.evidence.language if self.settings.language == "auto" else self.settings.language

    @property
    def has_saved_reply(self) -> bool:
        return bool(self.own_match and self.own_match.rule.reply)

    @property
    def needs_help(self) -> bool:
        return self.verdict.is_failure and "self-solved" not in self.evidence.signals
