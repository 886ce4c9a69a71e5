"""`/diagnose` commands, found with a Markdown parser so that quotes and code do not count."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise
from typing import Literal

from markdown_it import MarkdownIt

from bot.domain.categories import CATEGORIES, Category

NAME = "/diagnose"
MAX_LINES = 3000  # of a comment, in which a command is looked for
OTHER = "\N{OBJECT REPLACEMENT CHARACTER}"


@dataclass(frozen=True)
class Command:
    kind: Literal["run", "as", "off", "mistyped"]
    category: Category | None = None
    closest: str | None = None  # the command that a mistyped one resembles

    @property
    def reaction(self) -> str:
        """A command that is edited into another kind earns another reaction, and so another run."""
        return {"mistyped": "confused", "off": "eyes"}.get(self.kind, "+1")


_COMMANDS = {
    NAME: Command("run"),
    f"{NAME} off": Command("off"),
    **{f"{NAME} as {category}": Command("as", category) for category in CATEGORIES},
}
_COURTESY = re.compile(r"(?:,? (?:please|again))*[.!。！]*$")
# Links and emphasis cannot hide a command, and hostile text makes them slow.
_PARSER = MarkdownIt("commonmark").disable(["link", "image", "reference", "emphasis", "entity"])


def find_command(body: str) -> Command | None:
    """The last command in a comment."""
    head = body.splitlines(keepends=True)[:MAX_LINES]
    if not any(_is_meant(line.lower().split()) for line in head):
        return None
    lines = [words for line in _plain_lines("".join(head)) if _is_meant(words := line.lower().split())]
    if not lines:
        return None
    typed = _COURTESY.sub("", " ".join(lines[-1])[:80])
    return _COMMANDS.get(typed) or Command("mistyped", closest=_closest(typed))


def _is_meant(words: list[str]) -> bool:
    """Other bots have commands too, so only a near miss of ours counts as a typo."""
    first = words[0] if words else ""
    return first.startswith("/") and first.count("/") == 1 and bool(get_close_matches(first, [NAME], 1, 0.8))


def _closest(typed: str) -> str:
    arguments = typed.partition(" ")[2]
    by_arguments = {command.partition(" ")[2]: command for command in _COMMANDS}
    return by_arguments[next(iter(get_close_matches(arguments, by_arguments, 1, 0.5)), "")]


def _plain_lines(body: str) -> Iterator[str]:
    """The lines of unquoted paragraphs, with a line's opening code made unrecognisable."""
    quotes = 0
    for opening, inline in pairwise(_PARSER.parse(body)):
        quotes += opening.nesting if opening.tag == "blockquote" else 0
        if opening.type == "paragraph_open" and not quotes:
            text = OTHER if opening.level else ""  # a list's bullet
            for child in inline.children or ():
                if child.type.endswith("break"):
                    text += "\n"
                elif child.type == "text" or (child.type == "code_inline" and text[-1:] not in ("", "\n")):
                    text += child.content
                else:
                    text += OTHER
            yield from text.split("\n")
