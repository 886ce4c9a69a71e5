"""What a project's checkout says of the project, and which of the bot's files it already has."""

import re
from dataclasses import dataclass
from pathlib import Path

from bot.domain.errors import InputError
from bot.files.project import read_project
from bot.github.access import WORKFLOW_PATH
from bot.github.settings import SPELLINGS
from bot.project import Problem
from bot.project.files import kind_of
from bot.project.profile import Profile
from bot.setup.git import GITHUB, hosted_at, remotes, root_of

# A digest's workflow uses the action too, but not on these events.
_RUNS_THE_BOT = (re.compile(r"(?im)^[^#\n]*\buses:.*/issue-medic@"), re.compile(r"\bissue_comment\b"))


@dataclass(frozen=True)
class Checkout:
    root: Path
    host: str
    profile: Profile
    problems: list[Problem]  # with the files that the profile comes from
    workflow: Path | None
    settings: Path | None


def read_checkout(folder: Path) -> Checkout:
    try:
        root = root_of(folder)
    except InputError as error:
        raise InputError(f"run init in your project's git checkout: {error}") from None
    hosted = next(filter(None, map(hosted_at, remotes(root).values())), None)
    knowledge = read_project(root, hosted.repo.partition("/")[2] if hosted else "")
    return Checkout(
        root,
        hosted.host if hosted else GITHUB,
        knowledge.profile,
        [it for it in knowledge.problems if kind_of(it.path) in ("packaging", "form")],
        _workflow(root),
        next((root / it for it in SPELLINGS if _is_taken(root / it)), None),
    )


def _workflow(root: Path) -> Path | None:
    """Under any name: a second one would race it to answer each issue."""
    usual = root / WORKFLOW_PATH
    if _is_taken(usual):
        return usual
    others = (it for it in sorted(usual.parent.glob("*")) if it.suffix in (".yml", ".yaml") and it.is_file())
    return next(filter(_runs_the_bot, others), None)


def _runs_the_bot(workflow: Path) -> bool:
    text = workflow.read_text("utf-8", "replace")
    return all(sign.search(text) for sign in _RUNS_THE_BOT)


def _is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()
