"""Releases, fixes, and the order of versions."""

import re
from dataclasses import dataclass
from datetime import datetime

from packaging.version import InvalidVersion, Version

VERSION = r"\d{1,4}(?:\.\d{1,6}){1,3}(?:[-._]?(?:alpha|beta|rc|a|b|dev|post)[-.]?\d{0,8}(?![a-z]))?"
_VERSION = re.compile(rf"(?<![\d.]){VERSION}", re.IGNORECASE)


@dataclass(frozen=True)
class Release:
    tag: str
    date: datetime | None = None  # with its time zone
    notes: str = ""  # Markdown
    url: str = ""


@dataclass(frozen=True)
class Fix:
    """An earlier issue that matches the report, and the pull request that closed it, where that is known."""

    issue: int
    likeness: float = 1.0  # the chance that the earlier issue is the same fault
    pull: int | None = None
    title: str = ""  # the pull request's, as are the next two
    merged_at: datetime | None = None
    url: str = ""


def version_in(text: str) -> Version | None:
    """Of a tag, a heading or a reporter's words. A branch or a commit has none."""
    found = _VERSION.search(text[:200])
    try:
        return Version(found[0].rstrip("-.")) if found else None
    except InvalidVersion:
        return None
