"""The page of `evaluate --html`."""

from pathlib import Path

from bot.offline.evaluate.figures import Evaluation
from bot.offline.evaluate.scores import Figures
from bot.offline.evaluate.tables import summary_of, tables_of, warnings_of
from bot.offline.html import charts
from bot.offline.html.pages import issue_view, write_page

MAX_MISTAKES = 100


def write_evaluation(path: Path, evaluation: Evaluation, figures: Figures) -> None:
    marked = evaluation.marked
    mistakes = [it for it in marked if it.outcome.diagnosis.confident and not it.is_right]
    mistakes.sort(key=lambda it: -it.confidence)
    drawings = (charts.confusion, charts.precision_against_coverage, charts.reliability)
    write_page(
        path,
        "evaluation.html",
        sources=[Path(name).name for name in evaluation.results],
        figures=figures,
        summary=summary_of(figures),
        warnings=warnings_of(figures),
        tables=list(tables_of(figures)),
        charts={draw.__name__: draw(marked) for draw in drawings if marked},
        mistake_count=len(mistakes),
        mistakes=[(it, issue_view(it.record)) for it in mistakes[:MAX_MISTAKES]],
    )
