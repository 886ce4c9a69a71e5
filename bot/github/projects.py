"""A repository's own files and releases, from its default branch at one commit."""

import base64
from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import islice
from typing import NamedTuple
from urllib.parse import quote

import structlog
from pydantic import BaseModel

from bot.domain.errors import InputError
from bot.files.text import decode
from bot.github.errors import Refused
from bot.github.repository import Repository
from bot.project import Problem, Project, Release
from bot.project.files import kind_of, too_big, wanted

FEW_FILES, FEW_RELEASES = 12, 30  # for a caller that is waiting
MAX_NOTES = 2**16  # characters of one release's
MAX_PATHS = 2000  # of a tree's other files, which only show the packages
SYMLINK = "120000"

log = structlog.get_logger()


class Listing(BaseModel, frozen=True):
    """What there is to read. The server stores it: add a field with a default, and never rename one."""

    v: int = 1
    name: str
    commit: str = ""
    link_prefix: str = ""
    blobs: dict[str, str] = {}  # by path, best first
    is_whole: bool = True  # no file was left out for the limit on their number
    tree: tuple[str, ...] = ()
    releases: tuple[Release, ...] = ()
    problems: tuple[Problem, ...] = ()

    def project(self, files: Mapping[str, str], problems: Iterable[Problem] = ()) -> Project:
        project = Project(
            files,
            self.releases,
            self.link_prefix,
            name=self.name.partition("/")[2],
            tree=self.tree,
            problems=[*self.problems, *problems],
        )
        for path, reason in project.problems:
            log.warning("project file left out", repo=self.name, path=path, reason=reason)
        return project


class Known(NamedTuple):
    """What one look at an issue knows of its project."""

    project: Project | None
    is_whole: bool = True  # a later look would know no more


def read_project(repo: Repository) -> Project:
    """The few most useful files and the latest releases. Raises Transient and RateLimited."""
    return fetch_all(repo, list_project(repo, FEW_FILES, FEW_RELEASES))


def fetch_all(repo: Repository, listing: Listing) -> Project:
    files, problems = {}, []
    for path, blob in listing.blobs.items():
        try:
            files[path] = read_blob(repo, blob)
        except ValueError as error:
            problems.append(Problem(path, str(error)))
    return listing.project(files, problems)


def list_project(repo: Repository, files: int, releases: int, last: Listing | None = None) -> Listing:
    """Whatever the credentials may not read is left out. `last` spares reading the same tree again."""
    details = repo.details()
    listing = Listing(name=details["full_name"])
    try:
        commit = repo.head(quote(details.get("default_branch") or "", safe="/"))
        if last and (last.name, last.commit) == (listing.name, commit):
            listing = last
        elif commit:
            prefix = f"{details['html_url']}/{repo.AT_COMMIT}/{commit}"
            listing = _with_files(repo, Listing(name=listing.name, commit=commit, link_prefix=prefix), files)
        return listing.model_copy(update={"releases": _releases(repo, releases)})
    except Refused as error:
        if error.status == 401:
            raise
        return listing.model_copy(update={"problems": (Problem("/", str(error)),)})


def read_blob(repo: Repository, blob: str) -> str:
    """Raises ValueError, with the reason, for one that is missing or is not text."""
    try:
        data = base64.b64decode(repo.client.get(f"{repo.path}/git/blobs/{blob}").get("content") or "")
    except Refused as error:
        if error.status == 401:
            raise
        raise ValueError(f"could not be fetched ({error.status})") from None
    try:
        text = decode(data, blob)
    except InputError:
        raise ValueError("not text") from None
    if "\0" in text:
        raise ValueError("not text")
    return text


def _with_files(repo: Repository, listing: Listing, limit: int) -> Listing:
    items = {it["path"]: it for it in repo.tree(listing.commit) if it["type"] == "blob"}
    sizes = [(path, it.get("size") or 0) for path, it in items.items() if it["mode"] != SYMLINK]
    chosen = wanted(sizes, limit + 1)
    others = sorted((it for it in items if not kind_of(it)), key=lambda it: (it.count("/"), it))
    others.sort(key=lambda it: not it.endswith("/__init__.py"))
    found = {
        "blobs": {path: items[path]["sha"] for path in chosen[:limit]},
        "is_whole": len(chosen) <= limit,
        "tree": tuple(others[:MAX_PATHS]),
        "problems": tuple(Problem(path, reason) for path, size in sizes if (reason := too_big(path, size))),
    }
    return listing.model_copy(update=found)


def _releases(repo: Repository, limit: int) -> tuple[Release, ...]:
    """A draft is not public, and nobody should be told to update to a pre-release."""
    return tuple(
        Release(
            it["tag_name"],
            datetime.fromisoformat(it["published_at"]),
            (it.get("body") or "")[:MAX_NOTES],
            it.get("html_url") or "",
        )
        for it in islice(repo.releases(), limit)
        if it.get("published_at") and not (it.get("draft") or it.get("prerelease"))
    )
