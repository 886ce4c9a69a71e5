import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Data, Models, SettingsFile, settings_from
from bot.domain.errors import InputError

if TYPE_CHECKING:
    from bot.offline.evaluate.scores import Figures


def command(
    data: Data,
    models: Models = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as one JSON object.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page with charts.")] = None,
    minimums: Annotated[
        list[str] | None,
        typer.Option("--min", metavar="NAME=VALUE", help="Exit with 1 below this, such as accuracy=0.8."),
    ] = None,
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Another model to compare with.", readable=False)
    ] = None,
    settings: SettingsFile = None,
) -> None:
    """Score the bot on issues whose category or labels are known."""
    from bot.cli.terminal import tracked
    from bot.files.datasets import read_all
    from bot.files.models import load_knowledge, load_model
    from bot.files.outputs import PAGE, check_output
    from bot.offline.evaluate.figures import Evaluation
    from bot.offline.records import outcome_of
    from bot.pipeline import Knowledge

    floors = dict(map(_minimum, minimums or ()))
    if html:
        check_output(html, PAGE, data)
    chosen, knowledge = settings_from(settings), load_knowledge(models or ())
    rival = load_model(baseline) if baseline else None
    if rival and rival.kind == "labels" and not knowledge.label_model:
        raise InputError(f"{baseline}: a label model; give the one to compare it with as --model")
    files = {str(path): read_all([path]) for path in data}

    def evaluate(knowledge: Knowledge) -> Evaluation:
        results = {
            name: [(it, outcome_of(it, chosen, knowledge)) for it in tracked(records, "Diagnosing")]
            for name, records in files.items()
        }
        return Evaluation(knowledge, results)

    evaluation = evaluate(knowledge)
    figures = evaluation.figures
    if not (figures["with_category"] or figures.get("own_labels") or figures["rules"]):
        wanted = "a `category`, a label of a model given with --model, or a comment by the bot"
        raise InputError(f"{data[0]}: nothing to score; no issue has {wanted}")
    if rival:
        other = (
            replace(knowledge, label_model=rival)
            if rival.kind == "labels"
            else replace(knowledge, model=rival)
        )
        figures = figures | {"baseline": evaluation.against(evaluate(other))}
    _show(figures, as_json)
    if html:
        from bot.offline.evaluate.page import write_evaluation

        write_evaluation(html, evaluation, figures)
    _hold_to(floors, figures)


def _minimum(text: str) -> tuple[str, float]:
    from bot.offline.evaluate.figures import MEASURES

    name, _, value = text.partition("=")
    name = name.strip().replace("-", "_")
    if name not in MEASURES:
        raise InputError(f"--min {text}: the name is none of {', '.join(MEASURES)}")
    try:
        if 0 <= float(value) <= 1:
            return name, float(value)
    except ValueError:
        pass
    raise InputError(f"--min {text}: expected a number from 0 to 1, as in {name}=0.8")


def _show(figures: "Figures", as_json: bool) -> None:
    from bot.cli.terminal import say, show_table, warn
    from bot.offline.evaluate.tables import summary_of, tables_of, warnings_of

    if as_json:
        print(json.dumps(figures))
    else:
        for table in tables_of(figures):
            show_table(table.header, table.rows)
        for sentence in summary_of(figures):
            say(sentence, "bold")
    for warning in warnings_of(figures):
        warn(warning)


def _hold_to(floors: dict[str, float], figures: "Figures") -> None:
    missed = {name: floor for name, floor in floors.items() if figures[name] is None or figures[name] < floor}
    for name, floor in missed.items():
        found = "cannot be measured on these issues" if figures[name] is None else f"is {figures[name]:.4f}"
        typer.echo(f"issue-medic: {name} {found}; the minimum is {floor:g}", err=True)
    if missed:
        raise typer.Exit(1)
