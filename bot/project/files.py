"""Which of a repository's files are worth reading, judged by path and size alone."""

import re
from collections.abc import Iterable
from typing import Literal

Kind = Literal["form", "packaging", "changelog", "page"]

MAX_BYTES: dict[Kind, int] = {"form": 2**16, "packaging": 2**17, "changelog": 2**21, "page": 2**20}
MAX_TOTAL_BYTES = 2**26
MAX_PATH = 400

_TEXT = r"\.(?:mdx?|markdown|rst)"
_FORM = re.compile(r"(?:\.github/|\.gitea/|docs/)?issue_template(?:/(?!config\.)[^/]+)?\.(?:md|ya?ml)")
_PACKAGING = re.compile(
    r"(?:python/)?(?:pyproject\.toml|setup\.py|setup\.cfg|requirements[^/]*\.txt)|requirements/[^/]+\.txt"
    r"|(?:environment|conda)[^/]*\.ya?ml|conda[^/]*/[^/]+\.ya?ml"
)
_NEWS = r"(?:\d\d?[-_])?(?:change[-_]?logs?|changes|history|news|release[-_]?notes?|releases|whats[-_]?new)"
_CHANGELOG = re.compile(
    rf"(?:docs?/(?:source/)?)?(?:{_NEWS}(?:[-_.](?:en|zh|cn|ch))?(?:{_TEXT}|\.txt)?|{_NEWS}/.+{_TEXT})"
)
_PAGE = re.compile(rf"{_TEXT}$|^readme$")
_NOT_FOR_USERS = re.compile(
    r"(?:^|/)(?:\.[^/]+|third[-_]?party|3rd[-_]?party|vendor|external|node_modules|site-packages|tests?"
    r"|_build|_?templates|versioned_docs)/"
    r"|(?:^|/)(?:licen[sc]e|notice|code[-_]of[-_]conduct|contribut|authors|security|governance|citation"
    rf"|pull_request|issue_|agents\.|claude\.|{_NEWS}[./])"
)
TROUBLE = re.compile(
    r"(?i)(?<![a-z])(?:faqs?|q ?& ?a)(?![a-z])|trouble.?shoot|frequently.asked"
    r"|常见问题|常见错误|问题汇总|故障|疑难"
    r"|(?:known|common).(?:\w{1,15}.)?(?:issue|problem|error)|tech.?help"
)


def kind_of(path: str) -> Kind | None:
    path = path.lower()
    if len(path) > MAX_PATH:
        return None
    if _FORM.fullmatch(path):
        return "form"
    if _PACKAGING.fullmatch(path):
        return "packaging"
    if _CHANGELOG.fullmatch(path):
        return "changelog"
    return "page" if _PAGE.search(path) and not _NOT_FOR_USERS.search(path) else None


def too_big(path: str, size: int) -> str | None:
    """The reason for which a file of a kind that is read is left out."""
    kind = kind_of(path)
    return f"over {MAX_BYTES[kind] // 1024:,} KB" if kind and size > MAX_BYTES[kind] else None


def wanted(paths_with_sizes: Iterable[tuple[str, int]], limit: int) -> list[str]:
    """At most `limit` paths, best first, and at most `MAX_TOTAL_BYTES` in all."""
    usable = [it for it in paths_with_sizes if it[1] and kind_of(it[0]) and not too_big(*it)]
    usable.sort(key=lambda it: (_rank(it[0].lower()), it[0].count("/"), -it[1], it[0]))
    seen: dict[int, int] = {}
    turns = []
    for path, size in usable:  # a folder of sixty FAQs must not crowd out the one changelog
        rank = _rank(path.lower())
        seen[rank] = seen.get(rank, -1) + 1
        turns.append((rank + 2.5 * min(seen[rank], 4), path, size))
    chosen: list[str] = []
    room = MAX_TOTAL_BYTES
    for _, path, size in sorted(turns, key=lambda it: it[0]):
        if len(chosen) < limit and size <= room:
            chosen.append(path)
            room -= size
    return chosen


def _rank(path: str) -> int:
    kind, name = kind_of(path), path.rpartition("/")[2]
    if kind == "form":
        return 0 if "bug" in name or name.startswith("issue_template") else 11
    if kind == "packaging":
        return 1 if name.startswith(("pyproject", "setup")) else 5 if name == "requirements.txt" else 12
    if kind == "changelog":
        return 4
    if TROUBLE.search(path):
        return 2
    if path.startswith("readme"):
        return 3
    if re.search("install|setup|start|usage|安装", name):
        return 6
    return 20 if path.startswith("doc") else 40
