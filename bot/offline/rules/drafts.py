"""Draft rules as text: a rule file, or the same for a repository's settings."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from bot.offline.words import issues

MAX_LINKS = 5
MAX_NOTE = 300


@dataclass(frozen=True)
class Draft:
    rule: dict[str, Any]  # its fields, in the order in which they are printed
    links: list[str]  # of the issues with its error
    answers: list[tuple[str, str]]  # the maintainers', each with its link; the first is the rule's reply


def as_toml(drafts: Iterable[Draft]) -> str:
    parts = ["format = 2\n"]
    for draft in drafts:
        fields = "".join(f"{key} = {_toml(value)}\n" for key, value in draft.rule.items())
        parts.append(f"{_notes(draft)}[[rule]]\n{fields}")
    return "\n".join(parts)


def as_yaml(drafts: Iterable[Draft]) -> str:
    parts = []
    for draft in drafts:
        fields = "\n  ".join(line for key, value in draft.rule.items() for line in _yaml(key, value))
        parts.append(textwrap.indent(f"{_notes(draft)}- {fields}\n", "    "))
    return "rules:\n  add:" + ("\n" + "\n".join(parts) if parts else " []\n")


def _notes(draft: Draft) -> str:
    lines = [f"{issues(len(draft.links))}:", *(f"  {it}" for it in map(_line, draft.links[:MAX_LINKS]))]
    lines += (f"The reply is from {_line(link)}" for link, _ in draft.answers[:1])
    lines += (f"Another answer, from {_line(link)}: {_line(text)}" for link, text in draft.answers[1:])
    return "".join(f"# {line}\n" for line in lines)


def _line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))[:MAX_NOTE]


def _toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return _quoted(str(value))


def _yaml(key: str, value: object) -> Iterator[str]:
    if isinstance(value, list):
        yield f"{key}:"
        yield from (f"  - {_quoted(it)}" for it in value)
    else:
        yield f"{key}: {_quoted(str(value))}"


def _quoted(text: str) -> str:
    """TOML and YAML agree on both forms. Single quotes leave a pattern's backslashes alone."""
    if "'" not in text and text.isprintable():
        return f"'{text}'"
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(it if it.isprintable() else f"\\U{ord(it):08x}" for it in escaped)
