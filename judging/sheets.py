"""What a judge is shown. A sheet names no rule, score or author, and its key stays with whoever draws it."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.diagnose.candidates import Ask, Candidate, ProjectBug, RuleCause
from bot.diagnose.case import Case
from bot.files.records import Record
from bot.rules.values import fill
from judging.comments import Comment
from judging.issues import outcome

WHOLE = 16_000  # characters of a report under a comment; past this, the middle of its log is left out
BRIEF = 2_600  # of a report under its candidates
GLANCE = 700  # of a report that is only sorted
PAGE = 85_000  # characters in one file of a sheet

_NOISE = re.compile(r"(?s)<!--.*?-->|(?<=\n)\s*\n|(?<= {4}) +|(?<=[-=*#_]{6})[-=*#_]+")


@dataclass(frozen=True)
class Entry:
    id: str
    text: str
    parts: Sequence[str] = ()  # the candidates' ids, in the order of their letters
    chance: float | None = None


def comment_entry(record: Record, comment: Comment) -> Entry:
    shown = comment.text.partition("\n")[2] if comment.text.startswith("<!--") else comment.text
    parts = (_report(record, WHOLE), _outcome(record, 12, 900), f"--- COMMENT\n{shown}")
    return Entry(record.id, "\n".join(filter(None, parts)), comment.parts, comment.chance)


def sorting_entry(record: Record) -> Entry:
    return Entry(record.id, "\n".join(filter(None, (_report(record, GLANCE), _outcome(record, 3, 220)))))


def causes_entry(record: Record, case: Case, candidates: Sequence[Candidate]) -> Entry:
    report = _report(record, BRIEF, around=case.evidence.key_line)
    lines = (report, _outcome(record, 4, 300), "--- CANDIDATES", *_candidates(candidates))
    return Entry(record.id, "\n".join(filter(None, lines)), [it.id for it in candidates])


def write_sheets(entries: Sequence[Entry], folder: Path, size: int) -> None:
    """A folder of pages for each judge, and one key for all."""
    folder.mkdir(parents=True)
    numbered = list(enumerate(entries, 1))
    for start in range(0, len(numbered), size):
        sheet = folder / f"sheet-{start // size + 1:02}"
        sheet.mkdir()
        texts = (f"======== {number}\n{entry.text}\n" for number, entry in numbered[start : start + size])
        for page, text in enumerate(_pages(texts), 1):
            (sheet / f"page-{page:02}.txt").write_text(text)
    (folder / "key.json").write_text(
        json.dumps({number: [it.id, it.parts, it.chance] for number, it in numbered})
    )


def _pages(texts: Iterable[str]) -> Iterator[str]:
    page = ""
    for text in texts:
        if page and len(page) + len(text) > PAGE:
            yield page
            page = ""
        page += text
    yield page


def _report(record: Record, limit: int, around: str | None = None) -> str:
    body = _NOISE.sub("", record.body).strip()
    if len(body) > limit:
        head, rest = body[: limit * 2 // 5], body[limit * 2 // 5 :]
        at = rest.find(around[:60]) if around else -1
        middle = rest[max(at - limit // 4, 0) : at + limit // 6] if at >= 0 else ""
        tail = rest[-(limit - len(head) - len(middle)) :]
        body = "\n[...]\n".join(filter(None, (head, middle, tail)))
    year = f", {record.created_at.year}" if record.created_at else ""
    return f"--- REPORT ({record.repo}{year})\nTitle: {record.title}\n{body}"


def _outcome(record: Record, replies: int, length: int) -> str:
    text = outcome(record, replies, length)
    return text and f"--- WHAT FOLLOWED IN THE THREAD\n{text}"


def _candidates(candidates: Sequence[Candidate]) -> Iterator[str]:
    headline = None
    for letter, it in zip("abcdefghijklmnop", candidates, strict=False):
        match it:
            case RuleCause(match=match, weighed=weighed):
                if headline is not match:
                    headline = match
                    detail = match.rule.detail and fill(match.rule.detail.say("en"), match.values)
                    yield f"Headline: {match.rule.meaning.say('en')}{f': {detail}' if detail else '.'}"
                cause = weighed and fill(weighed.cause.say("en"), match.values)
                yield f"  {letter}) {cause or '(the headline alone)'}"
            case ProjectBug(frame=frame):
                yield f"{letter}) BUG: the project's own code fails at {frame.place}; it needs a fix there."
            case Ask(question=question):
                yield f"{letter}) ASK: {question.text}"
