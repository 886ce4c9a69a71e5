"""The labels in a report or a template, each with what stands after it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.project.pages.lines import without_comments

MAX_TEXT = 70_000

_HEADING = re.compile(r"#{1,6} (.*)|\*\*([^*]+)\*\*[:：]?")
_PAIR = re.compile(r"\|([^|]{1,80})\|++([^|]*)|(?:[-*+] |\d\d?[.)] )?([^:：|]{1,100}+)[:：](.*)")
_WORD = re.compile(r"[^\W_]+")


class Labelled(NamedTuple):
    label: str
    value: str
    is_heading: bool


def key(label: str) -> str:
    """The same for a label however it is decorated."""
    return " ".join(_WORD.findall(label.lower()))


def labelled(text: str) -> Iterator[Labelled]:
    """Headings and bold lines with the lines under them, `label: value` lines and the rows of tables."""
    heading, under = "", list[str]()
    for line in without_comments(text[:MAX_TEXT]).splitlines():
        line = line[:500].strip()
        if opens := _HEADING.fullmatch(line):
            if heading:
                yield Labelled(heading, "\n".join(under).strip(), True)
            heading, under = (opens[1] or opens[2]).strip("*:： "), []
        else:
            under.append(line)
        if pair := _PAIR.match(heading if opens else line):
            yield Labelled((pair[1] or pair[3]).strip("*` "), (pair[2] or pair[4] or "").strip("*` "), False)
    if heading:
        yield Labelled(heading, "\n".join(under).strip(), True)
