"""Which of many RE2 patterns occur in a text. Nothing is compiled before it is needed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import re2

BLOCK = 12  # lines
FILTER_SIZE = 200  # patterns; more fit, but their automaton outgrows its cache and is built over and over
MAX_FILTERS = 4  # each reads the whole text, which costs more than that
LARGE = 100  # patterns; compiling more takes longer than a whole diagnosis
FIRST_TEXTS = 20  # that a large set reads without being compiled

_GAP = "\0"  # stands for a part of a pattern that is no fixed text
_ABSENT = "\1"  # stands for a group that cannot match a text
_ESCAPE_OR_CLASS = re.compile(
    r"\\(?:[pPx]\{[^}]*\}|[pP].|x..|\d+|.)|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*+\]", re.DOTALL
)
_INNER_GROUP = re.compile(r"\([^()]*\)")
_GROUP_OPENING = re.compile(r"\((?:\?(?:P?<\w+>|[a-zA-Z-]*:?))?")
_NOT_FIXED = re.compile(r".?(?:[?*]|\{[\d,]*\})|[.+^$\0]", re.DOTALL)


def options(ignore_case: bool) -> Any:
    chosen = re2.Options()
    chosen.case_sensitive = not ignore_case
    chosen.log_errors = False
    return chosen


def needed_words(pattern: str) -> list[str]:
    """Every match holds one of these, whatever its case. An empty word rules nothing out."""
    if r"\Q" in pattern:
        return [""]
    rest, groups = _ESCAPE_OR_CLASS.sub(_GAP, pattern), 1
    while groups:
        rest, groups = _INNER_GROUP.subn(_GAP, rest)
    return [max(_NOT_FIXED.split(branch), key=len).casefold() for branch in rest.split("|")]


def may_match(pattern: str, folded_text: str) -> bool:
    """Slower than a test of `needed_words`, but it looks into groups, and is far quicker than compiling."""

    def has_words(part: str) -> bool:
        branches = (_NOT_FIXED.split(branch) for branch in part.split("|"))
        return any(all(word.casefold() in folded_text for word in words) for words in branches)

    def judged(group: re.Match[str]) -> str:
        return _GAP if has_words(_GROUP_OPENING.sub("", group[0][:-1])) else _ABSENT

    rest, groups = _ESCAPE_OR_CLASS.sub(_GAP, pattern), 1
    while groups:
        rest, groups = _INNER_GROUP.subn(judged, rest)
    return r"\Q" in pattern or has_words(rest)


class PatternSet:
    """All patterns are tried in one pass. Long counted repeats would make that pass slow.

    One automaton for `intricate` patterns outgrows its cache, so filters run only those whose words occur.
    """

    def __init__(
        self, patterns: Iterable[str], *, intricate: bool = False, ignore_case: bool = False
    ) -> None:
        self._patterns = list(patterns)
        self._intricate, self._ignore_case = intricate, ignore_case
        self._texts_to_wait = FIRST_TEXTS if len(self._patterns) > LARGE else 0

    def matching(self, text: str | bytes) -> list[int]:
        """The positions of the patterns that occur in the text, in order."""
        data = text.encode() if isinstance(text, str) else text
        if self._texts_to_wait > 0:
            self._texts_to_wait -= 1
            return self._one_by_one(data)
        found: list[int] = []
        for start, part in self._parts:
            if places := part.Match(data):
                found += sorted(start + at for at in places)
        return found

    def occur_in(self, text: str) -> bool:
        if self._intricate or self._texts_to_wait > 0:
            return bool(self.matching(text))
        return self._parts[0][1].Match(text.encode()) is not None

    def places_in(self, lines: Sequence[str]) -> Iterator[int]:
        """The positions of the lines that match. Few do, so all are tried at once, then blocks, then each."""
        if len(lines) > BLOCK and not self.occur_in("\n".join(lines)):
            return
        for start in range(0, len(lines), BLOCK):
            block = lines[start : start + BLOCK]
            if self.occur_in("\n".join(block)):
                yield from (at for at, line in enumerate(block, start) if self.occur_in(line))

    def lines_in(self, lines: Sequence[str]) -> Iterator[str]:
        return (lines[at] for at in self.places_in(lines))

    def _one_by_one(self, data: bytes) -> list[int]:
        text, chosen = data.decode(errors="replace").casefold(), options(self._ignore_case)
        possible = sorted({at for word, at in self._words if word in text})
        likely = (at for at in possible if may_match(self._patterns[at], text))
        return [at for at in likely if re2.search(self._source(at), data, chosen)]

    def _source(self, at: int) -> bytes:
        return f"(?m){self._patterns[at]}".encode()

    @cached_property
    def _words(self) -> list[tuple[str, int]]:
        return [(word, at) for at, pattern in enumerate(self._patterns) for word in needed_words(pattern)]

    @cached_property
    def _parts(self) -> list[tuple[int, Any]]:
        """Each with the position of its first pattern."""
        places = range(len(self._patterns))
        if self._intricate:
            return list(self._filters(places))
        whole = re2.Set.SearchSet(options(self._ignore_case))
        for at in places:
            whole.Add(self._source(at))
        whole.Compile()
        return [(0, whole)]

    def _filters(self, places: range) -> Iterator[tuple[int, Any]]:
        """A filter's memory has a limit that cannot be raised."""
        if 0 < len(places) <= max(FILTER_SIZE, len(self._patterns) // MAX_FILTERS + 1):
            whole, chosen = re2.Filter(), options(self._ignore_case)
            for at in places:
                whole.Add(self._source(at), chosen)
            with suppress(re2.error):
                whole.Compile()
                yield places.start, whole
                return
        if half := len(places) // 2:
            yield from self._filters(places[:half])
            yield from self._filters(places[half:])
