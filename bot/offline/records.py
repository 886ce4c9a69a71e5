"""A data set's issues on their way through the live bot's code."""

from collections.abc import Iterable

from bot.domain.evidence import Evidence
from bot.extract import extract, redact
from bot.files.records import Record
from bot.pipeline import Knowledge, Outcome, pipeline, report_of
from bot.related import Entry, Fix, Index, Reply, Text, fate_of
from bot.reply.conversation import is_among
from bot.reply.digest_marker import is_digest
from bot.rules.patterns import occurs
from bot.settings import Settings

IS_OPEN = {"open": True, "reopened": True, "in progress": True, "closed": False, "resolved": False}


def evidence_of(record: Record, settings: Settings) -> Evidence:
    return extract(report_of(record.thread(), settings))


def outcome_of(record: Record, settings: Settings, knowledge: Knowledge) -> Outcome:
    """What the bot does at the moment when the issue is opened."""
    thread = record.thread()
    return pipeline(thread, settings, knowledge, thread.created_at)


def index_of(records: Iterable[Record], settings: Settings) -> Index:
    """The whole history goes in; the index itself keeps each query to the issues before it."""
    index = Index()
    for record in records:
        if not is_digest(record.body):
            index.add(entry_of(record, settings), Text.of(evidence_of(record, settings)))
    return index


def entry_of(record: Record, settings: Settings) -> Entry:
    fate = fate_of(
        IS_OPEN.get(record.state or ""),
        _replies(record, settings),
        redact=redact,
        fix=_fix(record),
        closed_at=record.closed_at,
    )
    url = record.url and redact(record.url)
    return Entry(redact(record.id), record.repo, record.number, url, record.created_at, fate)


def _fix(record: Record) -> Fix | None:
    """The last to be merged, since the ones before it were not enough."""
    fixes = [
        Fix(it.number, redact(it.title), it.merged_at)
        for it in record.linked_prs
        if it.says_fixes and it.number and it.merged_at
    ]
    return max(fixes, key=lambda it: it.merged_at, default=None)


def _replies(record: Record, settings: Settings) -> list[Reply] | None:
    """None when the data set does not hold them, which is not the same as nobody having replied."""
    if not record.comments and record.text("comments") not in ("[]", "0"):
        return None
    return [
        Reply(
            it.body,
            it.url and redact(it.url),
            it.author,
            by_bot=it.by_bot,
            by_maintainer=it.by_maintainer or is_among(it.author, settings.maintainers),
            by_reporter=bool(it.author) and it.author == record.author,
            created_at=it.created_at,
        )
        for it in record.comments
        if not is_among(it.author, settings.ignore.authors)
        and not any(occurs(pattern, it.body.encode()) for pattern in settings.ignore.patterns)
    ]
