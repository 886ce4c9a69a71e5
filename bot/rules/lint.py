"""What a catalogue says twice, and so would have to be mended twice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bot.rules.shared import TAKES_PATTERNS, Table

MAX_COPIES = 3  # of a pattern
MIN_LENGTH = 40  # a shorter pattern is as easy to read as a name for it


def duplicates(files: Iterable[Table]) -> Iterator[str]:
    """`files` are as they are written, with their named facts and shared causes not filled in."""
    triggers, causes, patterns = defaultdict(list), defaultdict(list), defaultdict(list)
    for rule in (rule for file in files for rule in file.get("rule", ())):
        for pattern in rule.get("match", ()):
            triggers[pattern, rule.get("on"), repr(rule.get("when"))].append(rule["id"])
        ids = [cause.get("id") or cause.get("use") for cause in rule.get("cause", ())]
        if twice := {it for it in ids if it and ids.count(it) > 1}:
            yield f"{rule['id']} has the cause {min(twice)} twice"
        for cause in rule.get("cause", ()):
            if text := cause.get("en"):
                causes[text].append(rule["id"])
        for pattern in set(_patterns(rule)):
            patterns[pattern].append(rule["id"])
    for rules in triggers.values():
        if rules[1:]:
            yield f"{' and '.join(rules)} match the same pattern under the same condition"
    for text, rules in causes.items():
        if rules[1:]:
            yield f"{' and '.join(rules)} repeat a cause; share it: {text[:60]}"
    for pattern, rules in patterns.items():
        if len(rules) > MAX_COPIES and len(pattern) >= MIN_LENGTH:
            yield f"{len(rules)} rules, such as {rules[0]}, repeat a pattern; name it: {pattern[:60]}"


def _patterns(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _patterns(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _patterns(inner, key)
    elif isinstance(value, str) and key in TAKES_PATTERNS:
        yield value
