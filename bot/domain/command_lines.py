"""The lines of a comment that address the bot, found by a Markdown parser: quotes and code do not count."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise

from markdown_it import MarkdownIt

NAME = "/diagnose"
REMEMBER, FORGET = f"{NAME} remember", f"{NAME} forget"
MAX_LINES = 3000  # of a comment, in which a command is looked for
OTHER = "\N{OBJECT REPLACEMENT CHARACTER}"

_COURTESY = re.compile(r"(?:,? (?:please|again))*[.!。！]*$")
# Links and emphasis cannot hide a command, and hostile text makes them slow.
_PARSER = MarkdownIt("commonmark").disable(["link", "image", "reference", "emphasis", "entity"])


def last_command(body: str) -> str | None:
    """As typed, but in lower case and without courtesies."""
    head = body.splitlines(keepends=True)[:MAX_LINES]
    if not any(map(_is_meant, head)):
        return None
    lines = list(filter(_is_meant, _plain_lines("".join(head))))
    return _COURTESY.sub("", " ".join(lines[-1].lower().split())[:80]) if lines else None


def without_command(body: str) -> str:
    """What else a comment with a command says."""
    lines = body.splitlines()
    last = max((at for at, line in enumerate(lines[:MAX_LINES]) if _is_meant(line)), default=None)
    return "\n".join(line for at, line in enumerate(lines) if at != last).strip()


def _is_meant(line: str) -> bool:
    """Other bots have commands too, so only a near miss of ours counts as a typo."""
    first = next(iter(line.lower().split(maxsplit=1)), "")
    return first.startswith("/") and first.count("/") == 1 and bool(get_close_matches(first, [NAME], 1, 0.8))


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
