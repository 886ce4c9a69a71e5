"""The bot's labels, and how far it may go to put them on an issue. People win."""

from collections.abc import Sequence
from datetime import datetime

from bot.domain.categories import CATEGORIES, UNLABELLED
from bot.domain.diagnosis import Diagnosis
from bot.domain.plan import Label
from bot.domain.thread import Thread
from bot.reply.conversation import Order, is_among
from bot.settings import Settings

_DEFAULTS: dict[str, Label] = {
    **{
        category: Label(f"failure: {category}", "d93f0b", f"Triaged as a failure of the kind {category}")
        for category in CATEGORIES
        if category not in UNLABELLED
    },
    "benign": Label("failure: benign", "c2e0c6", "The message looks harmless"),
    "needs-info": Label("needs-info", "fbca04", "The diagnosis waits for the reporter"),
    "possible-regression": Label("possible-regression", "b60205", "Said to have worked in another version"),
}


def own_labels(settings: Settings) -> dict[str, Label]:
    """By category or purpose, under the names that the repository gave them."""
    labels = dict(_DEFAULTS)
    for key, name in settings.labels.items():
        default = labels.pop(key, Label("", "ededed", f"Triaged as {key}"))
        if name:
            labels[key] = Label(name, default.color, default.description)
    return labels


def wanted_labels(diagnosis: Diagnosis, settings: Settings, *, waiting: bool) -> list[Label]:
    is_regression = "regression" in diagnosis.evidence.signals and diagnosis.category != "not-a-failure"
    keys = {
        diagnosis.category: diagnosis.confident,
        "needs-info": waiting,
        "possible-regression": is_regression,
    }
    own = own_labels(settings)
    labels = [own[key] for key, applies in keys.items() if applies and key in own]
    return labels + [
        Label(name) for name in diagnosis.chosen_labels if name not in {it.name for it in labels}
    ]


def removable(thread: Thread, settings: Settings) -> list[str]:
    """The issue's labels that are of the bot's own set and that its login added last."""
    own = {label.name.lower() for label in own_labels(settings).values()}
    adder = {event.name.lower(): event.actor for event in thread.label_events if event.added}
    return [
        name
        for name in thread.labels
        if name.lower() in own and is_among(adder.get(name.lower(), ""), [thread.bot_login])
    ]


def added_at(thread: Thread, name: str) -> datetime:
    """When one of the removable labels was last added."""
    return max(it.at for it in thread.label_events if it.added and it.name.lower() == name.lower())


def addable(wanted: Sequence[Label], thread: Thread, settings: Settings, order: Order | None) -> list[Label]:
    """Not what is there, what was removed since the latest command, or a rival to a person's own category."""
    barred = {name.lower() for name in thread.labels}
    for event in thread.label_events:
        # Times are whole seconds. In a tie, a command that is still to be carried out came last.
        forgiven = order and (
            event.at < order.comment.created_at or (event.at == order.comment.created_at and order.is_pending)
        )
        if not event.added and not forgiven:
            barred.add(event.name.lower())
    categories = {label.name.lower() for key, label in own_labels(settings).items() if key in CATEGORIES}
    by_people = {name.lower() for name in set(thread.labels) - set(removable(thread, settings))}
    if by_people & categories and not (order and order.command.kind == "as"):
        barred |= categories
    return [label for label in wanted if label.name.lower() not in barred]
