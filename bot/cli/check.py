from typing import Annotated

import typer


def command(
    repository: Annotated[
        str | None, typer.Argument(metavar="[OWNER/REPO]", help="Also check this repository.")
    ] = None,
) -> None:
    """Test the credentials, permissions, settings, rules, models, endpoint and database. Writes nothing."""
    from bot.cli.checks import run_checks

    if not run_checks(repository):
        raise typer.Exit(1)
