"""A page cut at its headings and at the questions of its FAQ."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bot.project.files import TROUBLE
from bot.project.pages.lines import Line
from bot.project.pages.markdown import markdown_lines
from bot.project.pages.rest import rest_lines

MAX_SECTION = 3000  # characters; a longer one goes on under the same heading
MAX_TITLE = 300
CODE = "\t"  # starts each line of code in a section's text

_QUESTION = re.compile(r"(?:Q|Question|问题?) ?[\d.]{0,10} ?[:：、]|Q\d[\d.]{0,9} ")
_ANSWER = re.compile(r"(?i)(?:a|answer|solutions?|fix|cause|reason|note|答|回答|解决\w{0,2}|原因)\d{0,3}\W*$")
_ERROR = re.compile(r"[a-z](?:Error|Exception)\b|报错")
_NOT_IN_ANCHOR = re.compile(r"[^\w\u0300-\u036f\- ]")  # an accent may be a character of its own


@dataclass(frozen=True, slots=True)
class Section:
    path: str
    anchor: str
    title: str
    text: str
    is_faq: bool  # of a FAQ or a troubleshooting guide


class Anchors:
    """The names that GitHub gives to the headings of one page."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def of(self, heading: str) -> str:
        slug = _NOT_IN_ANCHOR.sub("", heading.lower()).replace(" ", "-")
        self._seen[slug] += 1
        return slug if self._seen[slug] == 1 else f"{slug}-{self._seen[slug] - 1}"


def lines_of(path: str, text: str) -> list[Line]:
    return rest_lines(text) if path.lower().endswith(".rst") else markdown_lines(text)


def sections_of(path: str, text: str) -> Iterator[Section]:
    anchors, anchor, title = Anchors(), "", ""
    faq_level = 0 if TROUBLE.search(path) else None  # the level of the heading that opened a FAQ
    body: list[Line] = []
    for line in [*lines_of(path, text), Line("", "heading")]:
        is_heading = line.kind == "heading"
        if (is_heading and not _ANSWER.match(line.text)) or _asks(line, faq_level is not None):
            for part in _parts(body):
                yield Section(
                    path, anchor, title, part, faq_level is not None or bool(_QUESTION.match(title))
                )
            title, body = line.text[:MAX_TITLE], []
            if is_heading:
                anchor = anchors.of(line.text)
                if faq_level is None or line.level <= faq_level:
                    faq_level = line.level if TROUBLE.search(line.text) else None
        elif is_heading:  # "Solution" belongs to the problem above it
            anchors.of(line.text)
            body.append(Line(f"{line.text.rstrip(':：')}:", "label"))
        else:
            body.append(line)


def _asks(line: Line, in_faq: bool) -> bool:
    if line.kind in ("code", "blank", "heading") or _ANSWER.match(line.text):
        return False
    if _QUESTION.match(line.text):
        return True
    is_problem = line.text.endswith(("?", "？")) or bool(_ERROR.search(line.text))
    if line.kind == "label":
        return is_problem or (in_faq and len(line.text.encode()) > 15)
    return in_faq and line.kind == "bullet" and line.level < 2 and is_problem and len(line.text) < 160


def _parts(body: list[Line]) -> Iterator[str]:
    """A paragraph becomes one line, so that a wrapped sentence is matched and quoted whole."""
    pieces: list[str] = []
    size, last = 0, "blank"
    for line in body:
        if line.kind != "blank":
            if size > MAX_SECTION:
                yield "".join(pieces)[1:]
                pieces, size = [], 0
            wraps = pieces and line.kind == "prose" and last in ("prose", "bullet") and line.text[0] != "|"
            start = {"code": f"\n{CODE}", "bullet": "\n- "}.get(line.kind, " " if wraps else "\n")
            pieces.append(start + line.text)
            size += len(line.text) + 1
        last = line.kind
    if pieces:
        yield "".join(pieces)[1:]
