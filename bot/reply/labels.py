"""The bot's labels, and how far it may go to put them on an issue. People win."""

from collections.abc import Sequence
from datetime import timedelta

from bot.domain.categories import CATEGORIES, UNLABELLED
from bot.domain.diagnosis import Diagnosis
from bot.domain.plan import Label
from bot.domain.thread import LabelEvent, Thread
from bot.reply.conversation import Conversation, is_among
from bot.reply.doubles import Posted
from bot.settings import Settings

ONE_RUN = timedelta(seconds=15)  # from a comment to its labels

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
        "likely-bug": diagnosis.likely_bug,  # which has a label only where the settings name one
    }
    own = own_labels(settings)
    labels = {own[key].name.lower(): own[key] for key, applies in keys.items() if applies and key in own}
    for name in (*_labels_of_rules(diagnosis, settings), *diagnosis.chosen_labels):
        labels.setdefault(name.lower(), Label(name))
    return list(labels.values())


def _labels_of_rules(diagnosis: Diagnosis, settings: Settings) -> list[str]:
    """Of the repository's rules that match; of a general one, only when its advice is given."""
    found, advised = {it.rule for it in diagnosis.findings}, diagnosis.advice and diagnosis.advice.rule
    rules = (it for it in settings.rules.add if it.id == advised or (it.id in found and not it.general))
    return [it.label for it in rules if it.label]


def removable(thread: Thread, settings: Settings, conversation: Conversation) -> list[str]:
    """The issue's labels that are of the bot's own set, and that it can prove it was the last to add."""
    own = {label.name.lower() for label in own_labels(settings).values()}
    claimed = claims(thread, settings, conversation)

    def is_proven(name: str) -> bool:
        addings = _addings(thread, name)
        by_login = bool(addings) and is_among(addings[-1].actor, [thread.bot_login])
        return by_login and (not thread.shares_account or claimed.get(name) == len(addings))

    return [name for name in thread.labels if name.lower() in own and is_proven(name.lower())]


def claims(
    thread: Thread, settings: Settings, conversation: Conversation, adding: Sequence[Label] = ()
) -> dict[str, int]:
    """For each label that the bot has added or is `adding`, the place of that among the label's addings."""
    claimed = {event.name.lower(): 1 for event in thread.label_events if event.is_own}
    for posted in conversation.posted:
        claimed |= _implied(posted, thread, settings) if posted.marker.v == 1 else {}
        claimed |= posted.marker.labels
    made = {name: place for name, place in claimed.items() if place <= len(_addings(thread, name))}
    planned = {it.name.lower(): len(_addings(thread, it.name)) + 1 for it in adding if it.color}
    return dict(sorted((made | planned).items()))


def _implied(posted: Posted, thread: Thread, settings: Settings) -> dict[str, int]:
    """A marker of version 1 lists no labels. Its own are those that it calls for and that came with it."""
    own, marker = own_labels(settings), posted.marker
    keys = (marker.category, "needs-info" if marker.asks else None, "possible-regression")
    return {
        own[key].name.lower(): 1
        for key in keys
        if key in own
        for first in _addings(thread, own[key].name)[:1]
        if timedelta(0) <= first.at - posted.comment.created_at <= ONE_RUN
    }


def _addings(thread: Thread, name: str) -> list[LabelEvent]:
    return [it for it in thread.label_events if it.added and it.name.lower() == name.lower()]


def addable(
    wanted: Sequence[Label], thread: Thread, settings: Settings, conversation: Conversation
) -> list[Label]:
    """Not what is there, what was removed since the latest command, or a rival to a person's own category."""
    order = conversation.last_order
    barred = {name.lower() for name in thread.labels}
    for event in thread.label_events:
        # Times are whole seconds. In a tie, a command that is still to be carried out came last.
        forgiven = order and (
            event.at < order.comment.created_at or (event.at == order.comment.created_at and order.is_pending)
        )
        if not event.added and not forgiven:
            barred.add(event.name.lower())
    categories = {label.name.lower() for key, label in own_labels(settings).items() if key in CATEGORIES}
    by_people = {name.lower() for name in set(thread.labels) - set(removable(thread, settings, conversation))}
    if by_people & categories and not (order and order.command.kind == "as"):
        barred |= categories
    return [label for label in wanted if label.name.lower() not in barred]
