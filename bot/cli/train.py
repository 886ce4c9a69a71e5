from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Data

if TYPE_CHECKING:
    from bot.offline.training import Trained

PATTERNS = "Repeat it or separate names with commas; * is a wildcard."


def command(
    data: Data,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model.")],
    target: Annotated[
        str,
        typer.Option(metavar="FIELD", help="`category`, or a field with your own labels, such as `labels`."),
    ] = "category",
    precision: Annotated[
        float, typer.Option(min=0, max=1, help="The precision that a label must reach to be applied.")
    ] = 0.9,
    include: Annotated[
        list[str] | None, typer.Option(metavar="LABELS", help=f"Learn only these. {PATTERNS}")
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="LABELS", help=f"Leave these out. {PATTERNS}")
    ] = None,
) -> None:
    """Train a category model, or a model of the repository's own labels."""
    from bot.cli.terminal import progress_bar, say, tracked
    from bot.files.datasets import read_all
    from bot.files.models import save_model
    from bot.files.outputs import MODEL, check_output
    from bot.offline.training import lesson_of, sample_from, train

    check_output(out, MODEL, data)
    lesson = lesson_of(read_all(data), target, _names(include), _names(exclude))
    samples = [sample_from(record) for record in tracked(lesson.records, "Reading")]
    with progress_bar() as progress:
        progress.add_task("Fitting", total=None)
        trained = train(lesson, samples, precision)
    save_model(trained.model, out)
    kind = "category" if trained.model.kind == "category" else "label"
    say(f"Wrote a {kind} model to {out}: {len(samples):,} issues, validated {trained.method}.\n")
    _show(trained, lesson.counts, precision)


def _names(values: list[str] | None) -> list[str]:
    return [name.strip() for value in values or () for name in value.split(",") if name.strip()]


def _show(trained: "Trained", counts: dict[str, int], precision: float) -> None:
    from bot.classifier.thresholds import MIN_RIGHT
    from bot.cli.terminal import say, show_table

    results = sorted(trained.validations.items(), key=lambda pair: -counts[pair[0]])
    show_table(
        ("label", "issues", "held out", "threshold", "precision", "recall"),
        ((name, counts[name], it.examples, it.threshold, it.precision, it.recall) for name, it in results),
    )
    if trained.accuracy is not None:
        say(f"Accuracy: {trained.accuracy:.3f}")
    held_out = {name: it.examples for name, it in results}
    rare = sorted(name for name in counts if held_out.get(name, 0) < MIN_RIGHT)
    weak = [name for name, it in results if it.threshold is None and name not in rare]
    if rare:
        say(f"Never applied, too few examples (under {MIN_RIGHT} held out): {', '.join(rare)}")
    if weak:
        say(f"Never applied, cannot reach a precision of {precision:g} (see --precision): {', '.join(weak)}")
