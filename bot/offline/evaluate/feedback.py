"""How each rule fared in public, from an export that holds the bot's own comments."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from bot.files.records import Record, Reply
from bot.pipeline import Outcome
from bot.reply.commands import find_command
from bot.reply.marker import Marker, read_marker

COUNTS = ("comments", "thumbs_up", "thumbs_down", "labels_removed", "corrections")
NO_RULE = "(no rule)"


def own_comments(record: Record) -> list[tuple[Reply, Marker]]:
    """An export does not say which account was the bot's, but a marker that the reporter pasted is not."""
    trusted = (it for it in record.comments if it.by_bot or it.by_maintainer or it.author != record.author)
    return [(comment, marker) for comment in trusted if (marker := read_marker(comment.body))]


def feedback(results: Iterable[tuple[Record, Outcome]]) -> dict[str, dict[str, int]]:
    """By rule, the most disputed first. `Outcome` is the bot's view of the issue as it was opened."""
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for record, outcome in results:
        if not (posted := own_comments(record)):
            continue
        comment, marker = posted[-1]
        rules, category = marker.rules, marker.category
        commands = [
            it for reply in record.comments if reply.by_maintainer and (it := find_command(reply.body))
        ]
        corrected = [it.category for it in commands if it.category]
        if marker.kind == "off" or category in corrected:  # rewritten since, so the first rule is not in it
            advice, category = outcome.diagnosis.advice, outcome.diagnosis.category
            rules = (advice.rule,) if advice else ()
        for rule in rules or [NO_RULE]:
            table[rule].update(
                comments=1,
                thumbs_up=comment.reactions.get("+1", 0),
                thumbs_down=comment.reactions.get("-1", 0),
                labels_removed=int(_lost_a_label(record, comment.author)),
                corrections=int(marker.kind == "off" or any(it != category for it in corrected[-1:])),
            )
    disputed = sorted(table, key=lambda rule: (-sum(map(table[rule].__getitem__, COUNTS[2:])), rule))
    return {rule: {name: table[rule][name] for name in COUNTS} for rule in disputed}


def _lost_a_label(record: Record, login: str) -> bool:
    """Someone else removed a label that the bot had added. Removing `needs-info` disputes nothing."""
    added = {it.name for it in record.label_events if it.added and it.actor == login} - {"needs-info"}
    return any(not it.added and it.name in added and it.actor != login for it in record.label_events)
