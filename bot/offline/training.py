"""From records to a model of either kind, with how each of its labels did on issues held out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

import numpy as np

from bot.classifier.features import Sample
from bot.classifier.fit import fit_categories
from bot.classifier.fit_labels import MANY_ISSUES, fit_labels
from bot.classifier.model import Model
from bot.classifier.thresholds import MIN_RIGHT, Validation, thresholds_of, validate
from bot.diagnose.category import sample_of
from bot.domain.errors import InputError
from bot.files.records import UNDATED, Record
from bot.files.rules import shipped_catalogue
from bot.offline.records import evidence_of
from bot.offline.truth import category_of
from bot.settings import Settings

BOT_LABELS = ("failure:*", "needs-info", "possible-regression")
MIN_EXAMPLES = 3
MIN_DATED = 500  # with fewer, the newest fifth is too small to set thresholds on
NEWEST_SHARE = 0.2


@dataclass(frozen=True)
class Lesson:
    """The issues to learn from, and the right answer for each."""

    target: str
    records: Sequence[Record]
    answers: Sequence[tuple[str, ...]]

    @property
    def counts(self) -> Counter[str]:
        return Counter(name for names in self.answers for name in names)

    def newest(self) -> list[bool] | None:
        """Which issues to hold out. None, for cross-validation, when there are few dates."""
        dates = [record.created_at for record in self.records if record.created_at]
        if len(dates) < max(MIN_DATED, 0.9 * len(self.records)) or len(set(dates)) < len(dates) / 20:
            return None
        cut = sorted(dates)[round(len(dates) * (1 - NEWEST_SHARE))]
        held_out = [(record.created_at or UNDATED) >= cut for record in self.records]
        return held_out if sum(held_out) < len(held_out) / 2 else None


@dataclass(frozen=True)
class Trained:
    model: Model
    validations: dict[str, Validation]
    method: str
    accuracy: float | None = None  # of a category model


def lesson_of(
    records: Iterable[Record], target: str, include: Sequence[str] = (), exclude: Sequence[str] = ()
) -> Lesson:
    """An issue that several files hold counts once, as the last has it."""
    distinct = list({(record.id, record.title): record for record in records}.values())
    answers: list[tuple[str, ...]]
    if target == "category":
        answers = [tuple(filter(None, [category_of(record)])) for record in distinct]
    else:
        answers = _one_spelling([record.names(target) for record in distinct])
    found = {name for names in answers for name in names}
    if not found:
        hint = "; to learn the repository's own labels, add --target labels" if target == "category" else ""
        raise InputError(f"no issue has a value in the field `{target}`{hint}")
    for pattern in include:
        if not any(_matches(name, [pattern]) for name in found):
            raise InputError(f"--include {pattern}: no issue has such a label")
    kept = {
        it for it in found if _matches(it, include or ["*"]) and not _matches(it, [*exclude, *BOT_LABELS])
    }
    pairs = [
        (record, tuple(name for name in names if name in kept))
        for record, names in zip(distinct, answers, strict=True)
        # An issue without a label shows when not to apply one. An issue without a category shows nothing.
        if target != "category" or kept.intersection(names)
    ]
    return Lesson(target, [record for record, _ in pairs], [names for _, names in pairs])


def sample_from(record: Record) -> Sample:
    return sample_of(evidence_of(record, Settings()), shipped_catalogue())


def train(lesson: Lesson, samples: Sequence[Sample], precision: float) -> Trained:
    held_out = lesson.newest()
    method = f"on the newest {sum(held_out):,} issues" if held_out else "by cross-validation"
    fit = _train_categories if lesson.target == "category" else _train_labels
    model, validations, accuracy = fit(lesson, samples, precision, held_out)
    about = {**model.about, "target": lesson.target, "precision": precision, "validated": method}
    by_name = dict(zip(model.classes, validations, strict=True))
    return Trained(replace(model, about=about), by_name, method, accuracy)


def _train_labels(
    lesson: Lesson, samples: Sequence[Sample], precision: float, held_out: list[bool] | None
) -> tuple[Model, list[Validation], float | None]:
    # A large set has a long tail of labels that would take most of the time and could never be applied.
    fewest = MIN_EXAMPLES if len(samples) < MANY_ISSUES else MIN_RIGHT
    classes = sorted(name for name, count in lesson.counts.items() if count >= fewest)
    if not classes or len(samples) < 2 * MIN_EXAMPLES:
        raise InputError(
            f"too few examples: training needs {2 * MIN_EXAMPLES} issues, and a label other than the bot's "
            f"own on {fewest} of them; the field `{lesson.target}` has "
            f"{max(lesson.counts.values(), default=0)} of {len(samples)} at best"
        )
    return *fit_labels(samples, lesson.answers, classes, precision, held_out), None


def _train_categories(
    lesson: Lesson, samples: Sequence[Sample], precision: float, held_out: list[bool] | None
) -> tuple[Model, list[Validation], float | None]:
    truth = np.array([names[0] for names in lesson.answers])
    model, probabilities = fit_categories(samples, truth.tolist())
    if held_out:
        newest, indices = np.array(held_out), np.arange(len(samples))
        older, _ = fit_categories([samples[at] for at in indices[~newest]], truth[~newest].tolist())
        guesses = [older.predict(samples[at]) for at in indices[newest]]
        probabilities = np.array([[guess.get(name, 0) for name in model.classes] for guess in guesses])
        truth = truth[newest]
    validations = [
        validate(column, truth == name, precision)
        for name, column in zip(model.classes, probabilities.T, strict=True)
    ]
    accuracy = float(np.mean(np.array(model.classes)[probabilities.argmax(axis=1)] == truth))
    return replace(model, thresholds=thresholds_of(validations)), validations, accuracy


def _one_spelling(answers: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """GitHub ignores a label's case."""
    counts = Counter(name for names in answers for name in names)
    usual = {name.lower(): name for name, _ in reversed(counts.most_common())}
    return [tuple(dict.fromkeys(usual[name.lower()] for name in names)) for names in answers]


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name.lower(), it.lower().replace("[", "[[]")) for it in patterns)
