"""A dry run over a repository's history, as one page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from bot.domain.plan import Plan
from bot.domain.thread import Thread
from bot.extract import redact
from bot.files.records import UNDATED, LabelChange, Record
from bot.offline.html import charts
from bot.offline.html.pages import comment_html, issue_view, write_page
from bot.offline.records import entry_of
from bot.offline.replay.stepping import Step, steps_of
from bot.pipeline import Knowledge, Outcome, pipeline
from bot.related import Index, Text, fingerprint
from bot.settings import Settings

View = dict[str, Any]  # an issue as the page's script takes it

ACTIONS = {
    "comment": "would get a comment",
    "label": "would get a label",
    "ask": "would be asked for more",
    "silent": "would be left alone",
    "change": "would see a later change",
}
MAX_ERRORS = 25
MAX_REPLY = 280


def in_date_order(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda record: (record.created_at or UNDATED, record.number or 0))


def replay(records: Iterable[Record], settings: Settings, knowledge: Knowledge) -> Iterator[View]:
    """The index grows issue by issue, as the server's does."""
    earlier = Index()

    def run(thread: Thread, now: datetime) -> Outcome:
        return pipeline(thread, settings, knowledge, now, earlier=earlier)

    for record in records:
        thread = record.thread()
        outcome = run(thread, thread.created_at)
        yield _view(record, outcome, list(steps_of(record, outcome.plan, run)))
        earlier.add(entry_of(record, settings), Text.of(outcome.diagnosis.evidence))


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


def action_counts(views: Sequence[View]) -> dict[str, int]:
    counts = Counter(action for view in views for action in view["actions"])
    has_steps = any(view["steps"] for view in views)
    return {action: counts[action] for action in ACTIONS if action != "change" or has_steps}


def write_replay(path: Path, views: Sequence[View], source: str, settings_name: str | None) -> None:
    dated = [(datetime.fromisoformat(view["date"]), view["category"]) for view in views if view["date"]]
    write_page(
        path,
        "replay.html",
        "replay.js",
        source=source,
        settings_name=settings_name,
        issues=views,
        dates=[at.date() for at, _ in dated],
        actions=[(name, ACTIONS[name], count) for name, count in action_counts(views).items()],
        chart=charts.categories_over_time(dated) if dated else None,
        categories=Counter(view["category"] for view in views).most_common(),
        rules=Counter(view["rule"] for view in views if view["rule"]).most_common(),
        errors=_commonest_errors(views),
    )


def _commonest_errors(views: Sequence[View]) -> list[View]:
    groups = defaultdict(list)
    for view in views:
        if view["fingerprint"]:
            groups[view["fingerprint"]].append(view)
    return [
        group[0] | {"count": len(group), "rule": Counter(it["rule"] for it in group).most_common(1)[0][0]}
        for group in sorted(groups.values(), key=len, reverse=True)[:MAX_ERRORS]
    ]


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
