"""The little that a digest keeps of each issue. All its text is redacted."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from bot.digest.feedback import Feedback, feedback_on
from bot.digest.replies import Replies, is_maintainer, read_replies
from bot.domain.evidence import Error
from bot.extract import redact
from bot.files.records import Record
from bot.pipeline import Knowledge, catalogue_for, pipeline
from bot.related import fingerprint
from bot.related.sameness import core, only_introduces
from bot.related.terms import terms_of
from bot.reply.digest_marker import is_digest
from bot.settings import Settings

MAX_TEXT = 300
MAX_PROSE = 1500
MAX_TERMS = 60

_BUG_LABEL = re.compile(r"(?<!not a )(?<!not-a-)(?<!not )\bbug\b", re.IGNORECASE)
_REGRESSION_LABEL = re.compile(r"^(?:\w+[:/] ?|possible-)?regression$", re.IGNORECASE)


@dataclass(frozen=True, slots=True, eq=False)
class Issue:
    id: str
    repo: str
    number: int | None
    url: str | None
    title: str
    created_at: datetime
    reporter: str  # the issue's own id where the author is unknown
    by_maintainer: bool
    is_failure: bool
    is_bug: bool
    is_regression: bool
    version: str | None  # of the project
    error: str  # as it was printed
    print: str  # the error's fingerprint
    place: str  # the function that raised it
    symptom: str  # the rule that recognised the description, in whichever language
    category: str
    language: str
    title_terms: tuple[str, ...]
    prose_terms: tuple[str, ...]
    replies: Replies
    feedback: Feedback | None


def read_issues(
    records: Iterable[Record], settings: Settings, knowledge: Knowledge, until: datetime
) -> Iterator[Issue]:
    """People's dated issues, as they stood at `until`."""
    silent = settings.model_copy(update={"mode": "on-command"})  # spares the writing of comments
    for record in records:
        if record.created_at and record.created_at < until and not (record.by_bot or is_digest(record.body)):
            yield _issue(record, silent, knowledge, until)


def _issue(record: Record, settings: Settings, knowledge: Knowledge, until: datetime) -> Issue:
    thread = record.thread()
    outcome = pipeline(thread, settings, knowledge, thread.created_at)
    found, evidence = outcome.as_json(record.id), outcome.diagnosis.evidence
    rules = [it["rule"] for it in found["findings"]]
    known = catalogue_for(settings, knowledge.catalogue).rules
    symptoms = (it for it in rules[:1] if it in known and known[it].on != "category")
    is_solved = "self-solved" in found["signals"]
    error, name = evidence.error, redact(record.id)
    return Issue(
        id=name,
        repo=redact(record.repo),
        number=record.number,
        url=redact(record.url) if record.url and re.match("https?://", record.url) else None,
        title=evidence.title[:MAX_TEXT],
        created_at=thread.created_at,
        reporter=name if record.author in ("", "ghost") else record.author.lower(),
        by_maintainer=is_maintainer(record, settings),
        is_failure=bool(error) or found["category"] != "not-a-failure",
        is_bug=not is_solved
        and ("likely-bug" in found["signals"] or any(map(_BUG_LABEL.search, record.labels))),
        is_regression=not is_solved
        and ("regression" in found["signals"] or any(map(_REGRESSION_LABEL.search, record.labels))),
        version=found["environment"]["project_version"],
        error=error.message[:MAX_TEXT] if error else "",
        print=_print(error) if error else "",
        place=_place(error) if error else "",
        symptom="" if error else next(symptoms, ""),
        category=found["category"],
        language=evidence.language,
        title_terms=_terms(evidence.title),
        prose_terms=_terms(evidence.prose[:MAX_PROSE]),
        replies=read_replies(record, settings, until),
        feedback=feedback_on(record, settings, until, found["category"], rules),
    )


def _print(error: Error) -> str:
    """With what a bare `AssertionError`, or the heading of a list, leaves to its surroundings."""
    words = core(fingerprint(error.message))
    if only_introduces(words):
        return f"{words} {fingerprint(' '.join(error.detail))}".strip()
    return words if " " in words else f"{words} {_place(error)}".strip()


def _place(error: Error) -> str:
    frame = error.own_frame or (error.stack[-1] if error.stack else None)
    return f"{frame.file}:{frame.function or ''}" if frame else ""


def _terms(text: str) -> tuple[str, ...]:
    return tuple(map(sys.intern, dict.fromkeys(terms_of(text))))[:MAX_TERMS]
