"""What a judge is shown. A sheet names no rule, score or author, and its key stays with whoever draws it."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bot.cli.terminal import printable
from bot.diagnose.candidates import Ask, Candidate, Cited, ProjectBug, RuleCause
from bot.diagnose.case import Case
from bot.domain.answer import Answer
from bot.files.records import Record
from bot.rules.values import fill
from judging.comments import Comment
from judging.issues import outcome
from judging.verdicts import Clues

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
    answers: Mapping[str, Clues] = field(default_factory=dict)


def comment_entry(record: Record, comment: Comment, issues: Mapping[str, Record]) -> Entry:
    shown = comment.text.partition("\n")[2] if comment.text.startswith("<!--") else comment.text
    sources = (_source(it, record, issues) for it in comment.answers)
    parts = (_report(record, WHOLE), _outcome(record, 12, 900), f"--- COMMENT\n{shown}", *sources)
    return Entry(record.id, "\n".join(filter(None, parts)), comment.parts, comment.chance)


def sorting_entry(record: Record) -> Entry:
    return Entry(record.id, "\n".join(filter(None, (_report(record, GLANCE), _outcome(record, 3, 220)))))


def causes_entry(
    record: Record, case: Case, candidates: Sequence[Candidate], issues: Mapping[str, Record]
) -> Entry:
    cited = {it.id: it.answer for it in candidates if isinstance(it, Cited)}
    report = _report(record, BRIEF, around=case.evidence.key_line)
    lines = (
        report,
        _outcome(record, 4, 300),
        "--- CANDIDATES",
        *_candidates(candidates),
        *(_source(it, record, issues) for it in cited.values()),
    )
    return Entry(
        record.id,
        "\n".join(filter(None, lines)),
        [it.id for it in candidates],
        answers={name: Clues.of(it) for name, it in cited.items()},
    )


def write_sheets(entries: Sequence[Entry], folder: Path, size: int) -> None:
    """A folder of pages for each judge, and one key for all."""
    folder.mkdir(parents=True)
    numbered = list(enumerate(entries, 1))
    for start in range(0, len(numbered), size):
        sheet = folder / f"sheet-{start // size + 1:02}"
        sheet.mkdir()
        texts = (f"======== {number}\n{entry.text}\n" for number, entry in numbered[start : start + size])
        for page, text in enumerate(_pages(texts), 1):
            (sheet / f"page-{page:02}.txt").write_text(printable(text))
    (folder / "key.json").write_text(
        json.dumps(
            {
                number: [
                    it.id,
                    it.parts,
                    it.chance,
                    {name: clues.model_dump() for name, clues in it.answers.items()},
                ]
                for number, it in numbered
            }
        )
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
    year = f", {record.created_at.year}" if record.created_at else ""
    return (
        f"--- REPORT ({record.repo}{year})\nTitle: {record.title}\n{_shortened(record.body, limit, around)}"
    )


def _shortened(text: str, limit: int, around: str | None = None) -> str:
    body = _NOISE.sub("", text).strip()
    if len(body) > limit:
        head, rest = body[: limit * 2 // 5], body[limit * 2 // 5 :]
        at = rest.find(around[:60]) if around else -1
        middle = rest[max(at - limit // 4, 0) : at + limit // 6] if at >= 0 else ""
        tail = rest[-(limit - len(head) - len(middle)) :]
        body = "\n[...]\n".join(filter(None, (head, middle, tail)))
    return body


def _outcome(record: Record, replies: int, length: int) -> str:
    text = outcome(record, replies, length)
    return text and f"--- WHAT FOLLOWED IN THE THREAD\n{text}"


def _source(answer: Answer, record: Record, issues: Mapping[str, Record]) -> str:
    """What a reader finds behind the link to an earlier issue."""
    if not (earlier := issues.get(record.repo + answer.name)):
        return ""
    replies = "" if answer.quote else f"\n{outcome(earlier, 2, 300)}"
    body = " ".join(_shortened(earlier.body, 500).split())
    return f"--- BEHIND THE LINK {answer.name}: {earlier.title}\n{body}{replies}"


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
            case Cited(answer=answer):
                version = f" in {answer.version}" if answer.version else ""
                quote = " ".join((answer.quote or "(only a link)").split())
                yield f"{letter}) SEE {answer.name} ({answer.standing}{version}): {quote}"
            case Ask(question=question):
                yield f"{letter}) ASK: {question.text}"
