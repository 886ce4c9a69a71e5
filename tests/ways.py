"""Running the bot inside the test's process, against the stand-in."""

import json
import os
from dataclasses import dataclass
from unittest.mock import patch

from typer.testing import CliRunner

from bot.cli import app
from bot.github.events import Target
from bot.github.forge import Forge
from bot.triage import Triage


def environment(variables):
    """Only these of the bot's variables: never the developer's own credentials."""
    ours = ("GITHUB_", "ISSUE_MEDIC_", "DATABASE_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return patch.dict(os.environ, kept | variables, clear=True)


def forge_for(variables, **options):
    with environment(variables):
        return Forge(**options)


def look(variables, issue, **hooks):
    """One look at the issue, with nothing cached."""
    with environment(variables):
        return Triage(Forge(), **hooks).run(Target(issue.repo.name, issue.number))


def invoke(variables, *arguments):
    with environment(variables):
        return CliRunner().invoke(app, arguments, catch_exceptions=False)


@dataclass
class Run:
    status: int
    log: str
    summary: str
    outputs: dict


def workflow_environment(folder, event, payload):
    files = {name: folder / name for name in ("GITHUB_EVENT_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    for name, path in files.items():
        path.write_text(json.dumps(payload) if name == "GITHUB_EVENT_PATH" else "")
    return {"GITHUB_EVENT_NAME": event, **{name: str(path) for name, path in files.items()}}


def run_action(variables, folder, delivery):
    result = invoke(variables | workflow_environment(folder, delivery.event, delivery.payload), "action")
    outputs = dict(line.split("=", 1) for line in (folder / "GITHUB_OUTPUT").read_text().splitlines())
    return Run(result.exit_code, result.output, (folder / "GITHUB_STEP_SUMMARY").read_text(), outputs)
