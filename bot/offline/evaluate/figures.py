"""Everything that `evaluate` reports, as the object that `--json` prints."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from math import comb

from bot.classifier.features import Sample
from bot.classifier.model import Model
from bot.digest.feedback import Feedback, by_rule, feedback_on
from bot.files.records import Record
from bot.offline.evaluate.scores import Figures, Marked, category_figures, mean_f1, per_label, share
from bot.offline.truth import category_of
from bot.pipeline import Knowledge, Outcome
from bot.reply.commands import find_command
from bot.settings import Settings

# The single figures, in the order and the words in which people see them.
MEASURES = {
    "accuracy": "accuracy",
    "macro_f1": "mean F1 of the categories",
    "label_precision": "precision of applied labels",
    "label_recall": "recall of applied labels",
    "key_line": "key line",
    "version": "version",
    "version_found": "version found where stated",
    "version_none": "no version where none is stated",
    "rule_coverage": "failures with a key line: a comment with the right rule",
    "needless_comments": "comments on what is not a failure",
    "needless_questions": "questions for what is already there",
    "calibration_error": "calibration error",
    "own_label_precision": "precision of the label model",
    "own_label_recall": "recall of the label model",
    "own_label_f1": "mean F1 of its most probable label",
}


@dataclass(frozen=True)
class Evaluation:
    knowledge: Knowledge
    results: Mapping[str, Sequence[tuple[Record, Outcome]]]  # by file

    @cached_property
    def pairs(self) -> list[tuple[Record, Outcome]]:
        return [pair for pairs in self.results.values() for pair in pairs]

    @cached_property
    def marked(self) -> list[Marked]:
        return _marked(self.pairs)

    @cached_property
    def figures(self) -> Figures:
        figures: Figures = {"issues": len(self.pairs), "with_category": len(self.marked)}
        figures |= dict.fromkeys(MEASURES)
        models = []
        if self.marked:
            models.append(self.knowledge.model)
            by_file = {name: marked for name, pairs in self.results.items() if (marked := _marked(pairs))}
            figures |= category_figures(self.marked)
            figures["files"] = {name: _brief(marked) for name, marked in by_file.items()}
        if (model := self.knowledge.label_model) and (own := _own_label_figures(model, self.pairs)):
            models.append(model)
            figures |= own
        samples = (Sample(outcome.diagnosis.evidence) for _, outcome in self.pairs)
        figures["in_training_set"] = sum(any(it.has_seen(sample) for it in models) for sample in samples)
        return figures | {"rules": by_rule(filter(None, (_feedback(*it) for it in self.pairs)))}

    def against(self, baseline: "Evaluation") -> Figures:
        """The baseline's figures on the same issues, and whether the accuracy differs by more than chance."""
        both = list(zip(self.marked, baseline.marked, strict=True))
        fixed = sum(new.is_right and not old.is_right for new, old in both)
        broken = sum(old.is_right and not new.is_right for new, old in both)
        figures = {name: value for name, value in baseline.figures.items() if name != "rules"}
        return figures | {"fixed": fixed, "broken": broken, "p_value": _sign_test(fixed, broken)}


def _marked(pairs: Sequence[tuple[Record, Outcome]]) -> list[Marked]:
    """An export has a category only where the bot was corrected. Those alone would measure nothing."""
    marked = [Marked(record, truth, outcome) for record, outcome in pairs if (truth := category_of(record))]
    return [] if all(_was_corrected(it.record) for it in marked) else marked


def _was_corrected(record: Record) -> bool:
    commands = (find_command(it.body) for it in record.comments if it.by_maintainer)
    return any(it and it.category for it in commands)


def _feedback(record: Record, outcome: Outcome) -> Feedback | None:
    diagnosis, ever = outcome.diagnosis, datetime.max.replace(tzinfo=UTC)
    return feedback_on(record, Settings(), ever, diagnosis.category, [it.rule for it in diagnosis.findings])


def _brief(marked: Sequence[Marked]) -> Figures:
    figures = category_figures(marked)
    return {"issues": len(marked)} | {name: value for name, value in figures.items() if name != "categories"}


def _own_label_figures(model: Model, results: Sequence[tuple[Record, Outcome]]) -> Figures:
    target, spelling = model.about.get("target", "labels"), {name.lower(): name for name in model.classes}
    truths = [
        {spelling[name.lower()] for name in record.names(target) if name.lower() in spelling}
        for record, _ in results
    ]
    if not any(truths):
        return {}
    views = [(truth, outcome.diagnosis) for truth, (_, outcome) in zip(truths, results, strict=True)]
    applied = [(truth, it.chosen_labels) for truth, it in views]
    likeliest = [(truth, [max(it.own_labels, key=it.own_labels.__getitem__)]) for truth, it in views if truth]
    return {
        "own_label_precision": share(name in truth for truth, chosen in applied for name in chosen),
        "own_label_recall": share(name in chosen for truth, chosen in applied for name in truth),
        "own_label_f1": mean_f1(per_label(model.classes, likeliest)),
        "own_labels": per_label(model.classes, applied),
    }


def _sign_test(wins: int, losses: int) -> float:
    """The chance of a split this uneven between two equally good models (McNemar's exact test)."""
    tail = sum(comb(wins + losses, count) for count in range(min(wins, losses) + 1))
    return min(1.0, 2 * tail / (1 << (wins + losses)))
