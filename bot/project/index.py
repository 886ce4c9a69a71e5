"""Which of many texts share rare terms with a report. A term in a text takes eight bytes."""

import math
from array import array
from collections.abc import Iterable, Set
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from bot.project.terms import terms, worth

NEAREST = 12  # for each of the error and the title
PRIOR = 50  # texts that are imagined to lack every term, since a small FAQ cannot tell what is rare


class Index:
    def __init__(self, titled_texts: Iterable[tuple[str, str]]) -> None:
        postings = array("Q")  # a term's hash, then the text's position
        sizes = []
        for at, (title, text) in enumerate(titled_texts):
            heading = terms(title)
            postings.extend(_key(it) | at for it in heading | terms(text))
            postings.extend(_key(f"#{it}") | at for it in heading)
            sizes.append(len(heading))
        self._postings = np.frombuffer(postings, dtype=np.uint64)
        self._postings.sort()
        self._title_sizes = np.array(sizes, dtype=np.float32)

    def nearest(self, error: Set[str], title: Set[str]) -> list[int]:
        """The texts that hold most of the error, then those whose titles are most like the report's."""
        by_title = self._scores(title, "#") / np.sqrt(self._title_sizes + 3)
        by_error = self._scores(error, "") + 0.1 * self._scores(error, "#")
        return list(dict.fromkeys([*_best(by_error), *_best(by_title)]))

    def weight(self, term: str) -> float:
        count = len(self._with(term))
        if not count and not term.isascii():  # more often the seam between two words than a rare word
            return 1
        return worth(term) * math.log(1 + (len(self._title_sizes) + PRIOR) / (count + 1))

    def share(self, wanted: Set[str], found: Set[str]) -> float:
        """How much of `wanted` is in `found`, rare terms counting most."""
        weights = {it: self.weight(it) for it in wanted}
        return math.fsum(weights[it] for it in wanted & found) / (math.fsum(weights.values()) or 1)

    def _with(self, term: str) -> NDArray[np.uint64]:
        key = _key(term)
        start, end = self._postings.searchsorted(np.array([key, key | 0xFFFFFFFF], dtype=np.uint64))
        return self._postings[start:end]

    def _scores(self, wanted: Set[str], field: str) -> NDArray[np.float64]:
        scores = np.zeros(len(self._title_sizes))
        for term in sorted(wanted):
            scores[self._with(field + term).astype(np.uint32)] += self.weight(term)
        return scores


def _key(term: str) -> int:
    return crc32(term.encode()) << 32


def _best(scores: NDArray[np.float64]) -> list[int]:
    found = np.flatnonzero(scores)
    return [int(at) for at in found[np.argsort(-scores[found], kind="stable")[:NEAREST]]]
