"""The redacted report within a budget: the root error first, then the reporter's words, then the rest."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bot.domain.evidence import Evidence
from bot.domain.thread import Report
from bot.extract.evidence import Redactor
from bot.extract.text.cleaning import IMAGE, without_comments, without_markup
from bot.extract.text.lines import FAILURE_WORD, Kind, Text, read_log, read_markdown
from bot.extract.text.packages import with_packages_apart
from bot.llm.tokens import cut, tokens_in

GAP = "[...]"
MAX_LOG_LINE = 250  # tokens
MAX_ALIKE = 8  # lines that differ only in their numbers, such as a training log's
MAX_WORDS_FIRST = 1200  # tokens of the reporter's sentences that go before the log
FAR = 10_000

_PADDING = re.compile(r"(?<=\S {2}) +|(?<=[-=*#_~^━─█]{5})[-=*#_~^━─█]+")
_NUMBER = re.compile(r"\d+")
_NAME = re.compile(r"[a-z][a-z\d]{2,}")


class _Line(NamedTuple):
    text: str
    rank: float  # the lowest are kept


def abridged(report: Report, evidence: Evidence, budget: int) -> str:
    lines = [_Line(f"Title: {cut(evidence.title, 150)}", -1)]
    for heading, text in _texts(Redactor().report(report)):
        if heading and text.lines:
            lines.append(_Line(f"\n{cut(heading, 50)}", 0))
        lines += _ranked(text, evidence)
    kept = _within(lines, budget)
    shown = (
        line.text if at in kept else GAP for at, line in enumerate(lines) if at in kept or at - 1 in kept
    )
    return "\n".join(shown)


def _within(lines: list[_Line], budget: int) -> set[int]:
    kept: set[int] = set()
    for at in sorted(range(len(lines)), key=lambda it: lines[it].rank):
        new_gaps = 1 - (at - 1 in kept) - (at + 1 in kept)
        budget -= tokens_in(lines[at].text) + 1 + new_gaps * (tokens_in(GAP) + 1)
        if budget < 0:
            break
        kept.add(at)
    return kept


def _texts(report: Report) -> Iterator[tuple[str, Text]]:
    def read(markdown: str) -> Text:
        return with_packages_apart(
            read_markdown(without_markup(IMAGE.sub("(image)", without_comments(markdown))))
        )

    yield "", read(report.body)
    for it in report.attachments:
        heading = f"Text recognised in the image {it.name}:" if it.from_image else f"Attached, {it.name}:"
        yield heading, with_packages_apart(read_log(it.text or "", it.name, it.from_image))
    for reply in report.replies:
        yield "The reporter added later:", read(reply)


def _ranked(text: Text, evidence: Evidence) -> Iterator[_Line]:
    """A rank is about the distance in lines from something that matters."""
    root = _place_of_root(text, evidence)
    involved = set(_NAME.findall(" ".join((*evidence.excerpt, evidence.title, evidence.project)).lower()))
    involved.add((evidence.environment.framework or "python").removeprefix("py"))
    alike: Counter[str] = Counter()
    said = since_words = 0
    for at, (written, kind) in enumerate(zip(text.lines, text.kinds, strict=True)):
        line = _PADDING.sub("", written)
        since_words = since_words + 1 if kind is Kind.LOG else 0
        if kind is Kind.LOG:
            line = cut(line, MAX_LOG_LINE)
            alike[shape := _NUMBER.sub("0", line)] += 1
            near = [10 + since_words, 20 + len(text.lines) - at, 30 if FAILURE_WORD.search(line) else FAR]
            rank = min(near) + (FAR if alike[shape] > MAX_ALIKE else 8 * (alike[shape] - 1))
        elif kind is Kind.PACKAGES:
            rank = 18 if involved.intersection(_NAME.findall(line.lower())[:2]) else 90
        elif kind is Kind.TEMPLATE:
            rank = 15 if len(line) < 60 else FAR
        else:
            said += tokens_in(line)
            rank = 3 if said <= MAX_WORDS_FIRST else 25
        from_root = FAR if root is None else (root - at) / 2 if at <= root else at - root
        yield _Line(line, min(rank, from_root) if kind is Kind.LOG or at == root else rank)


def _place_of_root(text: Text, evidence: Evidence) -> int | None:
    start = (evidence.key_line or "")[:50].strip()
    places = [at for at, line in enumerate(text.lines) if start and start in line]
    return min(places, key=lambda at: text.kinds[at] is not Kind.LOG, default=None)
