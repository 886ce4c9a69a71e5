"""The single changes that a changelog or a release's notes list."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from packaging.version import Version

from bot.project.pages.docs import address
from bot.project.pages.lines import Line
from bot.project.pages.markdown import markdown_lines
from bot.project.pages.sections import Anchors, lines_of
from bot.project.releases.release import VERSION, Release, version_in

MAX_ENTRY = 1000

_FIXES = re.compile(
    r"(?i)\b(?:(?:bug|hot)?fix|bugs?\b|resolve|correct|prevent|avoid|no longer|patch)|修复|解决|修正"
)
_CHORE = re.compile(
    r"(?i)\b(?:doc(?:s|strings?|umentation)?|readme|typos?|refactor\w*|ci|lint\w*|tests)\b|文档"
)
_UNFIXED = re.compile(r"(?i)known (?:issue|problem|bug|limit)|contributors|已知问题")
_UNRELEASED = re.compile(
    r"(?i)unreleased|upcoming|in development|under development|next release|未发布|\.dev"
)
_OPENS_RELEASE = re.compile(rf"(?i)\W{{0,3}}(?:[\w-]{{1,30}}:? )?(?:version |release |in )?\[?v?{VERSION}")
_NUMBER = re.compile(r"(?:(?<![\w/])#|\bGH-|/(?:issues|pull)/)(\d{1,7})\b")
_CREDIT = re.compile(r"(?: by|,)? ?@[\w-]{1,40}(?:\[bot\])?(?: in(?= http| #))?")
_PULL = re.compile(r"https?://[^\s/]{1,100}/[^\s/]{1,100}/[^\s/]{1,100}/(?:issues|pull)/(?=\d)")


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    is_fix: bool
    name: str  # the release's, or the file's for a change that is in none
    version: Version | None  # None until it is released
    source: str

    @property
    def numbers(self) -> set[int]:
        """The issues and pull requests that it names."""
        return set(map(int, _NUMBER.findall(self.text)))


def release_entries(release: Release) -> Iterator[Entry]:
    if version := version_in(release.tag):
        blank = Entry("", False, release.tag, version, release.url or release.tag)
        yield from _entries(markdown_lines(release.notes), blank)


def changelog_entries(path: str, text: str, link_prefix: str) -> Iterator[Entry]:
    anchors, level = Anchors(), 7
    named = version_in(path.rpartition("/")[2].replace("_", "."))  # some keep a file for each release
    blank = Entry("", False, str(named), named, address(link_prefix, path, "")) if named else None
    lines: list[Line] = []
    for line in lines_of(path, text):
        anchor = anchors.of(line.text) if line.kind == "heading" else None
        is_unreleased = anchor is not None and _UNRELEASED.search(line.text)
        opens = is_unreleased or (line.kind in ("heading", "label") and _OPENS_RELEASE.match(line.text))
        if opens and (line.level or 7) <= level + 1 and (anchor is not None or level == 7):
            yield from _entries(lines, blank) if blank else ()
            version = None if is_unreleased else version_in(line.text)
            source = address(link_prefix, path, anchor or "")
            blank, lines, level = Entry("", False, str(version or path), version, source), [], line.level or 7
        else:
            lines.append(line)
    yield from _entries(lines, blank) if blank else ()


def _entries(lines: Iterable[Line], blank: Entry) -> Iterator[Entry]:
    heading, text = "", ""
    for line in [*lines, Line("", "blank")]:
        if line.kind == "prose" and text:
            text = f"{text} {line.text}"[:MAX_ENTRY]
            continue
        if text and not _UNFIXED.search(heading):
            is_fix = bool(_FIXES.search(f"{heading} {text}")) and not _CHORE.search(text)
            yield replace(blank, text=_PULL.sub("#", _CREDIT.sub("", text)), is_fix=is_fix)
        is_title = line.kind == "heading" or (line.kind != "code" and _is_title(line))
        heading = line.text if is_title else heading
        text = "" if is_title or line.kind == "code" else line.text[:MAX_ENTRY]


def _is_title(line: Line) -> bool:
    return len(line.text) < 50 and (line.kind == "label" or line.text.endswith((":", "：")))
