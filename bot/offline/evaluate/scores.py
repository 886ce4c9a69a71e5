"""How well the bot's results agree with a labelled data set. docs/offline.md defines each figure."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from bot.domain.categories import CATEGORIES, UNLABELLED, Category
from bot.files.records import Record, as_list
from bot.pipeline import Outcome

Figures = dict[str, Any]
Z_95 = 1.959964
CONFIDENCE_BINS = 10


@dataclass(frozen=True)
class Marked:
    """An issue, its right category, and what the bot made of it."""

    record: Record
    truth: Category
    outcome: Outcome

    @property
    def guess(self) -> Category:
        return self.outcome.diagnosis.category

    @property
    def confidence(self) -> float:
        return self.outcome.diagnosis.confidence

    @property
    def is_right(self) -> bool:
        return self.guess == self.truth

    @property
    def is_labelled(self) -> bool:
        return bool(self.outcome.labels) and self.outcome.diagnosis.confident and self.guess not in UNLABELLED

    @property
    def key_lines(self) -> list[str]:
        return [str(line) for line in as_list(self.record.row.get("keylines")) if line]

    @property
    def version(self) -> str | None:
        return self.record.text("framework_version")


def share(flags: Iterable[object]) -> float | None:
    """None when there is nothing to count."""
    values = [bool(flag) for flag in flags]
    return fmean(values) if values else None


def category_figures(marked: Sequence[Marked]) -> Figures:
    with_line = [it for it in marked if it.key_lines]
    with_version = [it for it in marked if it.record.has("framework_version")]
    failures = [it for it in marked if it.truth not in UNLABELLED]
    pairs = [({it.truth}, {it.guess}) for it in marked]
    categories = per_label(CATEGORIES, pairs)
    return {
        "accuracy": share(it.is_right for it in marked),
        "accuracy_interval": wilson_interval(sum(it.is_right for it in marked), len(marked)),
        "macro_f1": mean_f1(categories),
        "label_precision": share(it.is_right for it in marked if it.is_labelled),
        "label_recall": share(it.is_right and it.is_labelled for it in failures),
        "key_line": share(map(_has_key_line, with_line)),
        "version": share(map(_has_version, with_version)),
        "version_found": share(_has_version(it) for it in with_version if it.version),
        "version_none": share(_has_version(it) for it in with_version if not it.version),
        "rule_coverage": share(_has_right_rule(it) for it in with_line if it.truth != "not-a-failure"),
        "needless_comments": share(it.outcome.comment for it in marked if it.truth == "not-a-failure"),
        "needless_questions": share(needless for it in marked for needless in _needless_questions(it)),
        "calibration_error": sum(size * abs(said - right) for said, right, size in calibration(marked))
        / len(marked),
        "categories": categories,
    }


def per_label(names: Iterable[str], pairs: Sequence[tuple[Any, Any]]) -> dict[str, Figures]:
    """From each issue's (right labels, chosen labels), for the labels that occur in either."""
    table = {}
    for name in names:
        issues = sum(name in truth for truth, _ in pairs)
        chosen = sum(name in guess for _, guess in pairs)
        right = sum(name in truth and name in guess for truth, guess in pairs)
        if issues or chosen:
            table[name] = {
                "issues": issues,
                "precision": right / chosen if chosen else None,
                "recall": right / issues if issues else None,
                "f1": 2 * right / (issues + chosen),
            }
    return table


def mean_f1(table: dict[str, Figures]) -> float | None:
    return fmean(row["f1"] for row in table.values()) if table else None


def wilson_interval(right: int, total: int) -> list[float]:
    middle = right + Z_95**2 / 2
    reach = Z_95 * math.sqrt(right * (total - right) / total + Z_95**2 / 4)
    return [max(0.0, (middle - reach) / (total + Z_95**2)), min(1.0, (middle + reach) / (total + Z_95**2))]


def calibration(marked: Sequence[Marked]) -> list[tuple[float, float, int]]:
    """For each tenth of confidence that occurs: the mean confidence, the share right, and the issues."""
    bins: dict[int, list[Marked]] = {}
    for it in marked:
        bins.setdefault(min(int(it.confidence * CONFIDENCE_BINS), CONFIDENCE_BINS - 1), []).append(it)
    return [
        (fmean(it.confidence for it in group), fmean(it.is_right for it in group), len(group))
        for _, group in sorted(bins.items())
    ]


def same_line(error: str, key_line: str) -> bool:
    ours, theirs = _letters(error[:500]), _letters(key_line)
    run = min(20, len(ours), len(theirs))
    return run >= 6 and any(ours[at : at + run] in theirs for at in range(len(ours) - run + 1))


def same_version(ours: str | None, theirs: str | None) -> bool:
    def short(version: str | None) -> str | None:
        numbers = re.search(r"(?<!\d)\d+\.\d+", version or "")
        return numbers[0] if numbers else version and version.lower()

    return short(ours) == short(theirs)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _has_key_line(marked: Marked) -> bool:
    error = marked.outcome.diagnosis.evidence.key_line
    return error is not None and any(same_line(error, line) for line in marked.key_lines)


def _has_version(marked: Marked) -> bool:
    return same_version(marked.outcome.diagnosis.evidence.environment.framework_version, marked.version)


def _has_right_rule(marked: Marked) -> bool:
    findings = marked.outcome.diagnosis.findings
    return bool(marked.outcome.comment and findings) and findings[0].category == marked.truth


def _needless_questions(marked: Marked) -> list[object]:
    """For each question that the data set can judge: was the answer already there?"""
    answers = {
        "framework-version": ("framework_version", marked.version),
        "error-text": ("key_lines", marked.key_lines),
    }
    asked = (answers[it.id] for it in marked.outcome.diagnosis.questions if it.id in answers)
    return [answer for field, answer in asked if marked.record.has(field)]
