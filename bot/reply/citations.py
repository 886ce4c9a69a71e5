"""The earlier issues that a posted comment cites, and the passages that it quotes from their replies."""

import re
from collections.abc import Iterator

from bot.domain.thread import Passage

_CITED = re.compile(r"^\*\*.*?\[`#(\d{1,15})`\]\(", re.MULTILINE)
_QUOTED = re.compile(
    r"#issuecomment-(?P<id>\d{1,18})\)[^\n]*\n+(?P<ticks>`{3,})text\n(?P<text>(?s:.*?))\n(?P=ticks)$",
    re.MULTILINE,
)


def cited_issues(content: str) -> set[int]:
    return set(map(int, _CITED.findall(content)))


def passages_in(content: str) -> Iterator[tuple[Passage, int]]:
    """Each with the position of its text."""
    for found in _QUOTED.finditer(content):
        yield Passage(int(found["id"]), found["text"]), found.start("text")
