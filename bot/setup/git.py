"""What git knows of a folder: its checkout, and where that is hosted."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from bot.domain.errors import InputError
from bot.github.events import REPO_NAME

GITHUB = "github.com"
_ADDRESS = re.compile(
    r"(?:(?:https?|ssh|git)://(?:[^/]*@)?(?P<host>[\w.-]+)(?::\d+)?/|(?:[^/]*@)?(?P<ssh>[\w.-]{2,}):(?!//)/?)"
    r"(?P<repo>[^/]+/[^/]+?)(?:\.git)?(?P<rest>/.*)?"
)
_GITHUB_ALIAS = re.compile(r"(?:www\.|ssh\.)?github(?:\.com)?(?:[-_][\w-]+)?")  # as people name it for ssh


class Hosted(NamedTuple):
    host: str
    repo: str  # OWNER/NAME
    rest: str = ""  # of the address of a file in it


def hosted_at(address: str) -> Hosted | None:
    """None for a local path. A password or token in the address is dropped."""
    found = _ADDRESS.fullmatch(address)
    if not found or not REPO_NAME.fullmatch(found["repo"]):
        return None
    host = (found["host"] or found["ssh"]).lower()
    return Hosted(GITHUB if _GITHUB_ALIAS.fullmatch(host) else host, found["repo"], found["rest"] or "")


def git(folder: Path, *arguments: str) -> str:
    """Raises InputError with git's own reason."""
    try:
        done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=False)
    except FileNotFoundError:
        raise InputError("git is not installed") from None
    if done.returncode:
        raise InputError(os.fsdecode(done.stderr).partition("\n")[0].removeprefix("fatal: "))
    return os.fsdecode(done.stdout).removesuffix("\n")


def root_of(folder: Path) -> Path:
    return Path(git(folder, "rev-parse", "--show-toplevel"))


def remotes(folder: Path) -> dict[str, str]:
    """Each one's address by its name: those on GitHub first, and then `origin` before the others."""
    found = {name: git(folder, "remote", "get-url", "--", name) for name in git(folder, "remote").split()}

    def rank(name: str) -> tuple[bool, bool]:
        hosted = hosted_at(found[name])
        return not (hosted and hosted.host == GITHUB), name != "origin"

    return {name: found[name] for name in sorted(found, key=rank)}
