"""Which labels are the bot's on a shared account, where it has no comment that could record them."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from bot.domain.plan import Plan
from bot.domain.thread import LabelEvent, Thread
from bot.reply.conversation import TRACE, is_among, read_conversation
from bot.reply.labels import own_labels
from bot.settings import Settings

PROMPTLY = timedelta(minutes=5)  # from an event to the bot's label, with a workflow's start-up


def with_own_labels(
    thread: Thread, settings: Settings, plan_at: Callable[[Thread, datetime], Plan]
) -> Thread:
    """One is the bot's if a replay of the thread up to then adds it. So it was due in any case."""
    if not thread.shares_account or read_conversation(thread, settings).posted:
        return thread
    present = {it.name.lower() for it in own_labels(settings).values()} & set(map(str.lower, thread.labels))
    events: list[LabelEvent] = []
    for event in thread.label_events:
        name = event.name.lower()
        is_first = event.added and all(it.name.lower() != name for it in events)
        if name in present and is_first and is_among(event.actor, [thread.bot_login]):
            then = _before(thread, event.at, events)
            latest = max((thread.created_at, *(it.created_at for it in then.comments)))
            if event.at - latest <= PROMPTLY:
                plan = plan_at(then, event.at)
                has_run = not plan.post or TRACE in thread.own_reactions
                event = replace(event, is_own=has_run and name in (it.name.lower() for it in plan.add_labels))
        events.append(event)
    return replace(thread, label_events=tuple(events))


def _before(thread: Thread, moment: datetime, events: list[LabelEvent]) -> Thread:
    is_on = {event.name: event.added for event in events}
    return replace(
        thread,
        is_open=True,
        labels=tuple(name for name in is_on if is_on[name]),
        label_events=tuple(events),
        comments=tuple(it for it in thread.comments if it.created_at <= moment),
        own_reactions=frozenset(),
    )
