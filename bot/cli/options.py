"""Arguments that several commands share, and what they load."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.domain.errors import InputError

if TYPE_CHECKING:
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


def settings_from(path: Path | None) -> "Settings":
    from bot.files.settings import read_settings
    from bot.settings import Settings

    return read_settings(path) if path else Settings()


def check_output(path: Path, inputs: list[Path]) -> None:
    """Before the work, not after it."""
    if path.exists() and not path.is_file():  # a device or a pipe would be replaced, not written to
        raise InputError(f"{path}: {'Is a directory' if path.is_dir() else 'not a regular file'}")
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist")
    if path.resolve() in (it.resolve() for it in inputs):
        raise InputError(f"{path}: is also an input; write to another file")
