"""One repository's issues as a sparse matrix that grows a row at a time."""

import math
from array import array
from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import NDArray

# Rarity is judged as if there were this many more issues, or a young repository's every word would be common.
PRIOR_ISSUES = 50
BLOCK_ROWS = 512


class Matrix:
    def __init__(self) -> None:
        self._columns: dict[str, int] = {}
        self._counts = array("i")  # for each column, the rows that have it
        self._starts = array("i", [0])
        self._terms = array("i")
        self._weights = array("f")
        self._live = 0

    def append(self, terms: Mapping[str, float]) -> None:
        length = math.hypot(*terms.values())
        columns = [self._columns.setdefault(term, len(self._columns)) for term in terms]
        self._counts.extend([0] * (len(self._columns) - len(self._counts)))
        self._terms.extend(columns)
        self._weights.extend([weight / length for weight in terms.values()])
        self._starts.append(len(self._terms))
        for column in columns:
            self._counts[column] += 1
        self._live += 1

    def clear(self, row: int) -> None:
        for at in range(self._starts[row], self._starts[row + 1]):
            self._counts[self._terms[at]] -= 1
            self._weights[at] = 0
        self._live -= 1

    def rarities(self, own_row: int | None) -> NDArray[np.float32]:
        """For each column, from 0 to 1; the same whether or not the issue asked about is indexed yet."""
        counts = np.array(self._counts, dtype=np.float32)
        if own_row is not None:
            counts[self._terms[self._span(own_row)]] -= 1
        total = self._live - (own_row is not None) + PRIOR_ISSUES
        return np.asarray(1 - np.log1p(counts) / math.log(total), dtype=np.float32)

    def rarity(self, rarities: NDArray[np.float32], term: str) -> float:
        column = self._columns.get(term)
        return 1 if column is None else float(rarities[column])

    def holds(self, row: int) -> Callable[[str], bool]:
        columns = set(self._terms[self._span(row)])
        return lambda term: self._columns.get(term) in columns

    def cosines(
        self, terms: Mapping[str, float], rarities: NDArray[np.float32], among: NDArray[np.bool_], count: int
    ) -> dict[int, float]:
        """The TF-IDF cosines of about the `count` closest rows.

        A row's true length changes with every issue added. So one product over all rows, which needs only
        their unweighted lengths, makes a shortlist, and only that is measured exactly.
        """
        weighted = {term: weight * self.rarity(rarities, term) for term, weight in terms.items()}
        query, length = np.zeros_like(rarities), math.hypot(*weighted.values())
        for term in filter(self._columns.__contains__, weighted):
            query[self._columns[term]] = weighted[term] / length

        columns, weights = np.asarray(self._terms), np.asarray(self._weights)
        rough = self._times(query * np.sqrt(rarities)) * among
        cosines = {}
        for row in np.argpartition(-rough, min(count, len(rough) - 1))[:count].tolist():
            if rough[row] > 0:
                theirs = columns[self._span(row)]
                vector = weights[self._span(row)] * rarities[theirs]
                cosines[row] = float(vector @ query[theirs]) / math.sqrt(vector @ vector)
        return cosines

    def _times(self, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        """The matrix times a vector, a block of rows at a time, so that the work stays in the CPU's cache."""
        columns, weights, starts = map(np.asarray, (self._terms, self._weights, self._starts))
        product = np.zeros(len(starts) - 1, np.float32)
        filled = np.flatnonzero(np.diff(starts))  # `reduceat` cannot sum a row without terms
        for at in range(0, len(filled), BLOCK_ROWS):
            rows = filled[at : at + BLOCK_ROWS]
            first, end = starts[rows[0]], starts[rows[-1] + 1]
            parts = vector.take(columns[first:end], mode="wrap")  # quicker than the default mode
            parts *= weights[first:end]
            product[rows] = np.add.reduceat(parts, starts[rows] - first)
        return product

    def _span(self, row: int) -> slice:
        return slice(self._starts[row], self._starts[row + 1])
