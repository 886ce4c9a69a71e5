"""Patterns that others write. RE2 runs them, so none can backtrack."""

import re
import string
from functools import lru_cache, partial
from typing import Any, NamedTuple

import re2

from bot import patterns

MAX_LINE = 500  # bytes
MAX_LEAD = 300  # of them, before the match

# Rules are intricate, and written without regard to case.
PatternSet = partial(patterns.PatternSet, intricate=True, ignore_case=True)

_WORD = f"{string.ascii_letters}{string.digits}_-=.".encode()
_GROUP = re.compile(r"(?<!\\)\(\?P<(\w+)>")


@lru_cache(maxsize=8192)
def compiled(pattern: str) -> Any:
    # RE2 knows only the first group of a name, so each gets a suffix that `search` takes off again.
    numbered = _GROUP.sub(lambda group: f"(?P<{group[1]}_{group.start()}>", pattern)
    try:
        return re2.compile(f"(?m){numbered}".encode(), patterns.options(ignore_case=True))
    except re2.error as error:
        raise ValueError(f"not an RE2 pattern: {error.args[0].decode(errors='replace')}") from None


@lru_cache(maxsize=128)  # many rules and causes test one report for the same thing
def occurs(pattern: str, text: bytes) -> bool:
    return compiled(pattern).search(text) is not None


class Found(NamedTuple):
    length: int
    values: dict[str, str]  # the named groups
    line: str  # in which the match starts
    words: str  # the match, widened to whole words


def search(pattern: str, text: bytes) -> Found | None:
    regex = compiled(pattern)
    match = regex.search(text)
    if match is None:
        return None
    start, end = match.span()
    values = {
        name.decode().rpartition("_")[0]: value.decode(errors="ignore")
        for name, index in regex.groupindex.items()
        if (value := match.group(index))
    }
    line = _line_at(text, start)
    before, after = text[max(start - 30, 0) : start], text[end : end + 30]
    words = (
        before[len(before.rstrip(_WORD)) :] + text[start:end] + after[: len(after) - len(after.lstrip(_WORD))]
    )
    return Found(
        end - start, values, *(it.decode(errors="ignore").strip() for it in (line, words.strip(b".")))
    )


def _line_at(text: bytes, start: int) -> bytes:
    """Whole where it can be, and else cut between words."""
    line_start = text.rfind(b"\n", 0, start) + 1
    if start - line_start > MAX_LEAD:
        line_start = text.find(b" ", start - MAX_LEAD, start) + 1 or start
    return text[line_start : line_start + MAX_LINE].partition(b"\n")[0]
