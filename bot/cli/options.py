"""Arguments that several commands share, and what they load."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from bot.offline.bench import Bench
    from bot.offline.opinions import Opinions
    from bot.settings import Settings

Data = Annotated[
    list[Path],
    typer.Argument(metavar="DATA...", help="Data sets: JSON Lines, JSON, CSV or TSV.", readable=False),
]
Models = Annotated[
    list[Path] | None,
    typer.Option("--model", metavar="FILE", help="A model from `train`; one of each kind.", readable=False),
]
SettingsFile = Annotated[
    Path | None,
    typer.Option("--settings", metavar="FILE", help="An issue-medic.yml to apply.", readable=False),
]
Inputs = Annotated[
    list[str],
    typer.Argument(
        metavar="INPUT...",
        help="A report in a text file, - for standard input, an issue's URL, a data set or a screenshot.",
    ),
]
Title = Annotated[str | None, typer.Option(help="The title of a report that has none.")]
History = Annotated[
    Path | None,
    typer.Option(
        "--history", metavar="FILE", help="A data set in which to find earlier issues.", readable=False
    ),
]
ProjectFolder = Annotated[
    Path | None,
    typer.Option(
        "--project",
        metavar="DIR",
        help="A folder with the repository's files: docs, changelog, issue forms, requirements.",
        readable=False,
    ),
]
Llm = Annotated[bool, typer.Option("--llm", help="Send the reports to the model at ISSUE_MEDIC_LLM_URL.")]


def settings_from(path: Path | None) -> "Settings":
    from bot.files.settings import read_settings
    from bot.settings import Settings

    return read_settings(path) if path else Settings()


def bench_from(
    models: list[Path] | None, settings: "Settings | None", history: Path | None, folder: Path | None
) -> "Bench":
    from bot.cli.terminal import tracked, warn
    from bot.files.datasets import read_records
    from bot.files.models import load_knowledge
    from bot.files.project import read_project
    from bot.llm.source import Folder
    from bot.offline.bench import Bench
    from bot.settings import Settings

    knowledge, project, earlier = load_knowledge(models or ()), None, None
    if folder:
        project = read_project(folder)
        for path, reason in project.problems:
            warn(f"{folder / path}: left out: {reason}")
    if history:
        from bot.offline.records import index_of  # it brings in GitHub's client

        earlier = index_of(tracked(read_records(history), "Indexing"), settings or Settings())
    return Bench(knowledge, earlier, project, Folder(folder) if folder else None)


def opinions_if(wanted: bool) -> "Opinions | None":
    if not wanted:
        return None
    from bot.offline.opinions import Opinions  # `requests` is slow to import

    return Opinions.from_environment()
