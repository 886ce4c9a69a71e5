"""Arguments that several commands share, and what they load."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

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
