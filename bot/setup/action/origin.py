"""Where this install came from, which is where a workflow finds the same code as an action."""

import json
import re
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import bot
from bot.domain.errors import InputError
from bot.github.events import REPO_NAME
from bot.setup.git import GITHUB, git, hosted_at, remotes

MOVING_TAG = f"v{bot.__version__.partition('.')[0]}"
_RELEASE = re.compile(r"v\d+(?:\.\d+)*")
_REF = re.compile(r"\w[\w./-]*", re.ASCII)
_DOWNLOAD = re.compile(
    r"/releases/download/([^/]+)/[^/]+|/archive/(?:refs/(?:tags|heads)/)?(.+)\.(?:zip|tar\.gz)"
)


class Origin(NamedTuple):
    host: str
    repo: str
    ref: str

    def __str__(self) -> str:
        return f"{self.repo}@{self.ref}"


def named_origin(text: str) -> Origin:
    repo, _, ref = text.partition("@")
    if not (REPO_NAME.fullmatch(repo) and _REF.fullmatch(ref or MOVING_TAG)):
        raise InputError(f"--action {text}: write it as OWNER/NAME or OWNER/NAME@REF")
    return Origin(GITHUB, repo, ref or MOVING_TAG)


def installed_origin() -> Origin | None:
    """None after an install from a package index, or from a wheel that was passed around."""
    code = Path(bot.__file__).parent
    if (code.parent / "action.yml").is_file():  # it runs from its checkout
        return _of_checkout(code.parent)
    records = (it.read_text("direct_url.json") for it in distributions(name="issue-medic"))
    return next((recorded_origin(json.loads(it)) for it in records if it), None)


def recorded_origin(record: dict[str, Any]) -> Origin | None:
    """`record` is an installer's `direct_url.json`."""
    url, cloned = record["url"], record.get("vcs_info", {})
    commit, asked = cloned.get("commit_id"), cloned.get("requested_revision", "")
    if url.startswith("file:"):
        path = Path(unquote(urlsplit(url).path))
        return _of_checkout(path if path.is_dir() else path.parent, commit or "HEAD")
    if not (hosted := hosted_at(unquote(url))):
        return None
    if commit:  # a branch would move the workflow on to code that the user has not tried
        return Origin(hosted.host, hosted.repo, asked if _RELEASE.fullmatch(asked) else commit)
    download = _DOWNLOAD.fullmatch(hosted.rest)
    ref = download[1] or download[2] if download else ""
    return Origin(hosted.host, hosted.repo, ref) if _REF.fullmatch(ref) else None


def _of_checkout(folder: Path, commit: str = "HEAD") -> Origin | None:
    """At the newest of its commits that the remote has, for a runner can fetch no other."""
    try:
        git(folder, "cat-file", "-e", f"{commit}:bot/action.py")  # a wheel may lie in any project's checkout
        for name, address in remotes(folder).items():
            if hosted := hosted_at(address):
                pushed = git(folder, "rev-parse", f"--remotes={name}").split()
                ref = git(folder, "merge-base", commit, *pushed) if pushed else MOVING_TAG
                return Origin(hosted.host, hosted.repo, ref)
    except InputError:
        pass  # the folder is gone, or no checkout of ours
    return None
