"""python -m judging: draw issues, write sheets for judges, score their verdicts, fit the ranker."""

import random
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import say, show_table, tracked
from bot.diagnose.candidates import Cited, candidates_of
from bot.files.models import load_knowledge
from bot.files.ranker import save_ranker
from bot.pipeline import case_of
from bot.settings import Settings, Thresholds
from judging import sheets
from judging.comments import case_in, comment_on
from judging.fit import Judged, fit_ranker
from judging.issues import final_set, is_set_aside, read_ids, read_issues
from judging.projects import situated
from judging.score import agreement, figures
from judging.verdicts import FOLDER, OnCauses, OnComment, OnIssue, collected, read_verdicts

app = typer.Typer(no_args_is_help=True, add_completion=False)
Data = Annotated[list[Path], typer.Argument(help="Data sets that hold the issues.")]
Ids = Annotated[Path, typer.Option(help="A file of issue ids, as `draw` prints them.")]
Out = Annotated[Path, typer.Option(help="A new folder for the sheets and their key.")]
Clones = Annotated[
    Path | None, typer.Option(help="Use earlier issues, and the git directories OWNER+NAME here.")
]
Size = Annotated[int, typer.Option(help="Entries for each judge.")]


@app.command()
def draw(
    data: Data, count: int = 1000, within: Path | None = None, closed: bool = False, seed: int = 0
) -> None:
    """Print random ids: of the issues or repositories listed --within a file; of --closed threads only."""
    allowed = set(read_ids(within)) if within else None
    names = sorted(
        it.id
        for it in read_issues(data).values()
        if (allowed is None or it.id in allowed or it.repo in allowed)
        and (not closed or (it.state == "closed" and it.comments))
    )
    print("\n".join(random.Random(seed).sample(names, min(count, len(names)))))


@app.command()
def sort(data: Data, ids: Ids, out: Out, size: Size = 900) -> None:
    """Write sheets on which a judge says which issues are failures, and which were solved."""
    issues = read_issues(data)
    sheets.write_sheets([sheets.sorting_entry(issues[it]) for it in read_ids(ids)], out, size)


@app.command()
def causes(data: Data, ids: Ids, out: Out, size: Size = 220, clones: Clones = None) -> None:
    """Write sheets on which a judge grades each report's candidates; with --clones, the project's answers."""
    issues, knowledge = read_issues(data), load_knowledge()
    entries = []
    for it in tracked(situated(read_ids(ids), issues, clones), "Reading"):
        case = case_in(it, Settings(), knowledge)
        if candidates := [each for each in candidates_of(case) if not clones or isinstance(each, Cited)]:
            entries.append(sheets.causes_entry(it.record, case, candidates, issues))
    sheets.write_sheets(entries, out, size)
    say(f"{len(entries)} reports")


@app.command()
def comments(
    data: Data, ids: Ids, out: Out, size: Size = 110, down_to: float | None = None, clones: Clones = None
) -> None:
    """Write sheets with the bot's comments; where it is silent, those with a chance --down-to this."""
    issues, knowledge = read_issues(data), load_knowledge()
    bolder = [Settings(thresholds=Thresholds(comment=down_to))] if down_to else []
    entries = []
    for it in tracked(situated(read_ids(ids), issues, clones), "Diagnosing"):
        said = (comment_on(it, settings, knowledge) for settings in (Settings(), *bolder))
        if comment := next(filter(None, said), None):
            entries.append(sheets.comment_entry(it.record, comment, issues))
    sheets.write_sheets(entries, out, size)
    say(f"{len(entries)} comments")


@app.command()
def collect(folder: Path) -> None:
    """Print the verdicts in a folder of sheets, in the form that is committed."""
    for verdict in collected(folder):
        print(verdict.model_dump_json(exclude={"answers"} if not getattr(verdict, "answers", None) else None))


@app.command()
def check(verdicts: Path, standard: Path) -> None:
    """Compare a judge's verdicts with a data set of judged comments."""
    known = {name: it.text("verdict") or "" for name, it in read_issues([standard]).items()}
    show_table(("measure", "count"), agreement(read_verdicts(verdicts, OnComment), known).items())


@app.command()
def score(
    verdicts: Path, sorted_issues: Path, solved: bool = False, threshold: float = Thresholds().comment
) -> None:
    """The figures of judged comments, given the verdicts of `sort` on all the issues drawn."""
    drawn = {
        it.id: it for it in read_verdicts(sorted_issues, OnIssue) if not solved or (it.solved and it.failure)
    }
    made = [it for it in read_verdicts(verdicts, OnComment) if it.id in drawn and it.is_made(threshold)]
    failures = {name for name, it in drawn.items() if it.failure}
    show_table(("measure", "figure"), figures(made, failures).items())


@app.command()
def fit(data: Data, out: Path = Path("models/ranker.joblib")) -> None:
    """Fit the ranker on the committed verdicts, and print how it does on repositories held out."""
    issues, knowledge, final = read_issues(data), load_knowledge(), final_set()
    usable = {name: it for name, it in issues.items() if not is_set_aside(it, final)}
    on_causes = [it for it in read_verdicts(FOLDER / "causes.jsonl", OnCauses) if it.id in usable]
    on_comments = [it for it in read_verdicts(FOLDER / "calibration.jsonl", OnComment) if it.id in usable]
    ranker = fit_ranker(
        [
            Judged(usable[it.id].repo or it.id, case_of(usable[it.id].thread(), Settings(), knowledge), it)
            for it in tracked(on_causes, "Reading")
        ],
        [(case_of(usable[it.id].thread(), Settings(), knowledge), it) for it in on_comments],
        read_verdicts(FOLDER / "answers.jsonl", OnCauses),
    )
    save_ranker(ranker, out)
    show_table(("measure", "figure"), ranker.about.items())


app()
