"""Each issue of a history with what the bot would have done, as the page's script takes it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from bot.domain.opinion import Consultation
from bot.domain.plan import Plan
from bot.domain.thread import Thread
from bot.extract import redact
from bot.extract.text.cleaning import clean
from bot.files.records import UNDATED, LabelChange, Record
from bot.llm.request import Request
from bot.offline.bench import Bench
from bot.offline.html.pages import comment_html, issue_view
from bot.offline.records import entry_of
from bot.offline.replay.stepping import Step, steps_of
from bot.pipeline import Outcome
from bot.related import Index, Text, fingerprint
from bot.reply.commands import find_command
from bot.reply.conversation import is_among
from bot.reply.marker import read_marker
from bot.rules.patterns import occurs
from bot.settings import Settings

View = dict[str, Any]

MAX_REPLY = 280
MAX_ANSWER = 2000


def in_date_order(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda record: (record.created_at or UNDATED, record.number or 0))


def replay(
    records: Iterable[Record], settings: Settings, bench: Bench, *, with_requests: bool = False
) -> Iterator[tuple[View, Request | None]]:
    """The index grows issue by issue, as the server's does."""
    bench = replace(bench, earlier=(earlier := Index()))

    def run(thread: Thread, now: datetime) -> Outcome:
        return bench.outcome(thread, settings, now)

    for record in records:
        thread = record.thread()
        outcome = run(thread, thread.created_at)
        view = _view(record, outcome, list(steps_of(record, outcome.plan, run)))
        view["answer"] = _first_answer(record, settings)
        yield view, bench.request(thread, settings) if with_requests else None
        earlier.add(entry_of(record, settings), Text.of(outcome.diagnosis.evidence))


def opinion_view(outcome: Outcome, consultation: Consultation) -> View:
    return {
        "comment": comment_html(outcome.comment) if outcome.comment and outcome.opinion else None,
        "failure": consultation.failure and consultation.reason,
        "tokens": consultation.tokens,
    }


def _view(record: Record, outcome: Outcome, steps: Sequence[Step]) -> View:
    diagnosis, error = outcome.diagnosis, outcome.diagnosis.evidence.error
    actions = {
        "comment": outcome.comment,
        "label": outcome.labels,
        "ask": outcome.comment and diagnosis.questions,
        "silent": not (outcome.comment or outcome.labels),
        "change": any(_changes(step.plan) for step in steps),
    }
    return issue_view(record) | {
        "theirLabels": [redact(label) for label in record.labels],
        "category": diagnosis.category,
        "confidence": round(diagnosis.confidence, 2),
        "rule": diagnosis.advice and diagnosis.advice.rule,
        "error": error and error.message[:300],
        "fingerprint": error and fingerprint(error.message),
        "actions": [name for name, holds in actions.items() if holds],
        "labels": outcome.labels,
        "comment": outcome.comment and comment_html(outcome.comment),
        "reason": outcome.reason,
        "steps": [_step_view(record, step) for step in steps],
    }


def _first_answer(record: Record, settings: Settings) -> View | None:
    for it in record.comments:
        by_maintainer = it.by_maintainer or is_among(it.author, settings.maintainers)
        if not by_maintainer or it.by_bot or (it.author and it.author == record.author):
            continue
        is_ignored = is_among(it.author, settings.ignore.authors) or any(
            occurs(pattern, it.body.encode()) for pattern in settings.ignore.patterns
        )
        if it.body.strip() and not (is_ignored or read_marker(it.body) or find_command(it.body)):
            text = redact(clean(it.body)).strip()
            return {
                "author": redact(it.author),
                "date": it.created_at and it.created_at.date().isoformat(),
                "text": text if len(text) <= MAX_ANSWER else f"{text[:MAX_ANSWER]}…",
            }
    return None


def _step_view(record: Record, step: Step) -> View:
    event, text = step.event, ""
    if event is None:
        what = "The issue is closed"
    elif isinstance(event, LabelChange):
        what = f"{event.actor} {'adds' if event.added else 'removes'} the label {event.name}"
    else:
        role = " (reporter)" if event.author == record.author else " (maintainer)" * event.by_maintainer
        what, text = f"{event.author}{role} comments", " ".join(redact(event.body).split())
    return {
        "at": f"{step.at:%Y-%m-%d %H:%M}",
        "what": redact(what),
        "text": text if len(text) <= MAX_REPLY else f"{text[:MAX_REPLY]}…",
        "changes": _changes(step.plan),
    }


def _changes(plan: Plan) -> list[tuple[str, str | None]]:
    """Each write in words, with the comment that it leaves."""
    changes: list[tuple[str, str | None]] = []
    changes += [("edits its comment", comment_html(body)) for _, body in plan.edits]
    changes += [("posts a comment", comment_html(plan.post))] if plan.post else []
    changes += [(f"removes the label {name}", None) for name in plan.remove_labels]
    changes += [(f"adds the label {label.name}", None) for label in plan.add_labels]
    return changes + [(f"reacts with {name}", None) for _, name in plan.comment_reactions]
