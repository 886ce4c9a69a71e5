"""Evidence -> Diagnosis: weigh the rules and the classifier, and choose the questions."""

from collections.abc import Sequence

from bot.classifier.features import Sample
from bot.classifier.model import Model
from bot.diagnose.findings import finding_of
from bot.diagnose.questions import open_questions, wanted_questions
from bot.diagnose.verdict import hits_of, weigh
from bot.domain.categories import Category
from bot.domain.diagnosis import Diagnosis, Related
from bot.domain.evidence import Evidence
from bot.rules.matching import Catalogue
from bot.rules.subject import Subject, within
from bot.settings import Settings

MAX_FINDINGS = 5


def diagnose(
    evidence: Evidence,
    settings: Settings,
    catalogue: Catalogue,
    model: Model,
    label_model: Model | None = None,
    *,
    correction: Category | None = None,
    asked: Sequence[str] = (),
    related: tuple[Related, ...] = (),
) -> Diagnosis:
    subject = Subject(evidence)
    language = evidence.language if settings.language == "auto" else settings.language
    matches = catalogue.match(subject)
    verdict = weigh(subject, matches, model, catalogue, settings, correction)
    findings = tuple(finding_of(match, subject, language) for match in verdict.matches[:MAX_FINDINGS])
    advice = findings[0] if verdict.match else None
    wanted = wanted_questions(subject, verdict, settings, asked)
    questions = open_questions(wanted, subject, catalogue, settings, language)
    can_try_something = advice and (
        advice.category == "benign" or (advice.causes and not advice.first_checks)
    )
    oldest = settings.project.oldest_version
    is_unsolved = verdict.is_failure and "self-solved" not in evidence.signals
    own_labels = label_model.predict(Sample(evidence, hits_of(matches))) if label_model else {}
    return Diagnosis(
        evidence=evidence,
        language=language,
        category=verdict.category,
        confidence=verdict.confidence,
        confident=verdict.is_sure,
        findings=findings,
        advice=advice,
        questions=questions,
        needs_info=bool(questions) and not can_try_something,
        outdated=bool(oldest)
        and is_unsolved
        and not within(evidence.environment.project_version, f">={oldest}"),
        related=related,
        own_labels=own_labels,
        chosen_labels=label_model.chosen(own_labels) if label_model else (),
    )
