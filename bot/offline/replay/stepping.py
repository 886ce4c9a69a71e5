"""Play a thread again, event by event, with the bot taking part."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from bot.digest.replies import own_marker
from bot.domain.plan import Plan
from bot.domain.thread import Comment, LabelEvent, Thread
from bot.files.records import LabelChange, Record, Reply
from bot.pipeline import Outcome

Event = Reply | LabelChange | None  # None: the issue is closed


@dataclass(frozen=True)
class Step:
    at: datetime
    event: Event
    plan: Plan  # what the bot does about it


def steps_of(record: Record, opening: Plan, run: Callable[[Thread, datetime], Outcome]) -> Iterator[Step]:
    """What follows the opening. Nothing, unless the data set says who wrote each comment and when."""
    if not (
        record.created_at and record.author and all(it.author and it.created_at for it in record.comments)
    ):
        return
    thread = _after_plan(record.thread(), opening, record.created_at)
    for at, event in sorted(_events(record), key=lambda pair: pair[0]):
        thread = _after_event(thread, event, at)
        plan = run(thread, at).plan
        thread = _after_plan(thread, plan, at)
        yield Step(at, event, plan)


def _events(record: Record) -> Iterator[tuple[datetime, Event]]:
    """Less what the bot really did, if it was already running: the replay takes its place."""
    posted = [it for it in record.comments if own_marker(it, record)]
    for comment in record.comments:
        if comment.created_at and comment not in posted:
            yield comment.created_at, comment
    for change in record.label_events:
        if change.created_at and change.actor not in (comment.author for comment in posted):
            yield change.created_at, change
    if record.closed_at and record.state != "open":
        yield record.closed_at, None


def _after_event(thread: Thread, event: Event, at: datetime) -> Thread:
    if event is None:
        return replace(thread, is_open=False)
    if isinstance(event, LabelChange):
        return _relabelled(thread, LabelEvent(event.name, event.added, event.actor, at))
    comment = Comment(
        len(thread.comments) + 1, event.author, event.body, at, event.by_bot, event.by_maintainer
    )
    return replace(thread, comments=(*thread.comments, comment))


def _after_plan(thread: Thread, plan: Plan, at: datetime) -> Thread:
    edits = dict(plan.edits)
    comments = [
        replace(
            it,
            body=edits.get(it.id, it.body),
            own_reactions=it.own_reactions | {name for on, name in plan.comment_reactions if on == it.id},
        )
        for it in thread.comments
    ]
    if plan.post:
        comments.append(Comment(len(comments) + 1, thread.bot_login, plan.post, at, by_bot=True))
    reactions = thread.own_reactions.union(filter(None, [plan.issue_reaction]))
    thread = replace(thread, comments=tuple(comments), own_reactions=reactions)
    for name in plan.remove_labels:
        thread = _relabelled(thread, LabelEvent(name, False, thread.bot_login, at))
    for label in plan.add_labels:
        thread = _relabelled(thread, LabelEvent(label.name, True, thread.bot_login, at))
    return thread


def _relabelled(thread: Thread, event: LabelEvent) -> Thread:
    others = tuple(name for name in thread.labels if name != event.name)
    labels = (*others, event.name) if event.added else others
    return replace(thread, labels=labels, label_events=(*thread.label_events, event))
