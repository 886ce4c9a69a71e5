"""Patterns that others write. RE2 runs them, so none can backtrack."""

import re
import string
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import re2

FILTER_SIZE = 600  # patterns; twice as many fit, but leave no room for the automaton and run slower

_WORD = f"{string.ascii_letters}{string.digits}_-=.".encode()
_GROUP = re.compile(r"(?<!\\)\(\?P<(\w+)>")


def _options() -> Any:
    options = re2.Options()
    options.case_sensitive = False
    options.log_errors = False
    return options


@lru_cache(maxsize=8192)
def compiled(pattern: str) -> Any:
    # RE2 knows only the first group of a name, so each gets a suffix that `search` takes off again.
    numbered = _GROUP.sub(lambda group: f"(?P<{group[1]}_{group.start()}>", pattern)
    try:
        return re2.compile(f"(?m){numbered}".encode(), _options())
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
    line_start = max(text.rfind(b"\n", 0, start) + 1, start - 120)
    line = text[line_start : start + 240].partition(b"\n")[0]
    before, after = text[max(start - 30, 0) : start], text[end : end + 30]
    words = (
        before[len(before.rstrip(_WORD)) :] + text[start:end] + after[: len(after) - len(after.lstrip(_WORD))]
    )
    return Found(end - start, values, *(it.decode(errors="ignore").strip() for it in (line, words)))


class PatternSet:
    """Tells in a few passes over a text which of many patterns occur in it."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._filters = list(_filters(patterns, 0))

    def matching(self, text: bytes) -> list[int]:
        return sorted(start + index for start, part in self._filters for index in part.Match(text) or ())


def _filters(patterns: Sequence[str], start: int) -> Iterator[tuple[int, Any]]:
    """Each with the position of its first pattern. A filter's memory has a limit that cannot be raised."""
    if 0 < len(patterns) <= FILTER_SIZE:
        whole = re2.Filter()
        for pattern in patterns:
            whole.Add(f"(?m){pattern}".encode(), _options())
        with suppress(re2.error):
            whole.Compile()
            yield start, whole
            return
    if half := len(patterns) // 2:
        yield from _filters(patterns[:half], start)
        yield from _filters(patterns[half:], start + half)
