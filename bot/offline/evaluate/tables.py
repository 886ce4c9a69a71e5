"""An evaluation's figures as tables and sentences, the same in the terminal and on the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.offline.evaluate.figures import MEASURES
from bot.offline.evaluate.scores import Figures
from bot.offline.words import issues

PER_LABEL = ("issues", "precision", "recall", "f1")


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


def tables_of(figures: Figures) -> Iterator[Table]:
    columns = [figures, *filter(None, [figures.get("baseline")])]
    rows = [
        [words, *(it[name] for it in columns)]
        for name, words in MEASURES.items()
        if any(it[name] is not None for it in columns)
    ]
    if rows:
        yield Table("Figures", ["measure", "model", "baseline"][: 1 + len(columns)], rows)
    if len(figures.get("files", ())) > 1:
        yield _table("By file", "file", figures["files"], ("issues", "accuracy", "key_line", "version"))
    for title, kind, key in (("By category", "category", "categories"), ("By label", "label", "own_labels")):
        if figures.get(key):
            yield _table(title, kind, figures[key], PER_LABEL)


def summary_of(figures: Figures) -> Iterator[str]:
    if figures["accuracy"] is not None:
        low, high = figures["accuracy_interval"]
        yield (
            f"Accuracy {figures['accuracy']:.3f} (95% interval {low:.3f} to {high:.3f}) "
            f"on {issues(figures['with_category'])}."
        )
    if (baseline := figures.get("baseline")) and baseline["fixed"] + baseline["broken"]:
        verdict = "more than chance explains" if baseline["p_value"] < 0.05 else "within chance"
        yield (
            f"Against the baseline it gets {baseline['fixed']:,} more right and {baseline['broken']:,} more "
            f"wrong, which is {verdict} (p = {baseline['p_value']:.2g})."
        )
    if figures["rules"]:
        yield "`issue-medic digest` shows how the bot's comments fared."


def warnings_of(figures: Figures) -> Iterator[str]:
    for whose, its in (("model's", figures), ("baseline's", figures.get("baseline"))):
        if its and its["in_training_set"]:
            yield (
                f"{its['in_training_set']:,} of the {its['issues']:,} issues were in the {whose} "
                "training set, so its figures are too high"
            )
    if 0 < figures["with_category"] < figures["issues"]:
        yield f"not scored, for lack of a category: {issues(figures['issues'] - figures['with_category'])}"


def _table(title: str, first: str, rows: dict[str, Figures], keys: Sequence[str]) -> Table:
    header = [first, *(key.replace("_", " ").replace("f1", "F1") for key in keys)]
    return Table(title, header, [[name, *(row[key] for key in keys)] for name, row in rows.items()])
