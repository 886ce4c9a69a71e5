"""The `issue-medic` command: a module a command. Each imports its work late, so --help is quick."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from bot import __version__
from bot.domain.errors import InputError

COMMANDS = (
    "init",
    "diagnose",
    "prompt",
    "page",
    "serve",
    "action",
    "check",
    "jobs",
    "export",
    "train",
    "evaluate",
    "replay",
    "digest",
    "rules",
)

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

for name in COMMANDS:
    command = import_module(f"bot.cli.{name}").command
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name)
    else:
        app.command(name)(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"issue-medic {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Diagnose failure reports in machine-learning projects."""


def main() -> None:
    try:
        app()
    except (InputError, OSError) as error:  # the second from standard output, on a full disk
        print(f"issue-medic: {error}", file=sys.stderr)
        sys.exit(2)
    except MemoryError:
        print("issue-medic: out of memory; give a smaller input", file=sys.stderr)
        sys.exit(2)
