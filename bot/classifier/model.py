"""A trained model as plain arrays, and prediction with NumPy alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from bot.classifier.features import Counts, Hit, Sample, count, digest, term_hashes, terms
from bot.classifier.label_terms import label_terms

# Covers the fields below and the way in which `features` and `label_terms` make and hash terms.
FORMAT = 1
STRENGTHS = 7

Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    hashes: NDArray[np.uint32]  # sorted
    idf: Floats
    field_weights: Floats  # in the order of the fields of the terms

    def vector(self, counts: Counts) -> tuple[NDArray[np.intp], Floats]:
        """The columns and TF-IDF values of the known terms. Each field has its own length."""
        columns = self.hashes.searchsorted(counts.hashes)
        is_found = self.hashes.take(columns, mode="clip") == counts.hashes
        # A field that is newer than the vocabulary could only match by a collision of hashes.
        (known,) = (is_found & (counts.fields < len(self.field_weights))).nonzero()
        columns, fields = columns[known], counts.fields[known]
        values = (1 + np.log(counts.counts[known])) * self.idf[columns]
        lengths = np.sqrt(np.bincount(fields, values * values, len(self.field_weights)))
        return columns, values * self.field_weights[fields] / lengths[fields]


@dataclass(frozen=True, eq=False)
class Model:
    """Calibration is folded into the weights, so a softmax or a sigmoid of the scores is a probability."""

    kind: Literal["category", "labels"]  # one class an issue, or any number of labels
    classes: tuple[str, ...]
    vocabulary: Vocabulary
    weights: NDArray[np.int8]  # terms x classes, in steps of `scale`
    scale: Floats  # per class
    bias: Floats
    rule_trust: Floats  # what a rule's vote adds to its category's score, by strength
    thresholds: Floats  # per class; above 1 for one that is never applied
    trained_on: NDArray[np.uint64]  # sorted digests
    about: Mapping[str, Any] = field(default_factory=dict)

    def predict(self, sample: Sample) -> dict[str, float]:
        columns, values = self.vocabulary.vector(self._counts(sample))
        scores = values @ self.weights.take(columns, axis=0) * self.scale + self.bias
        if self.kind == "labels":
            probabilities = (1 + np.tanh(scores / 2)) / 2
        else:
            probabilities = softmax(scores + self.rule_trust @ votes(sample.hits, self.classes))
        return dict(zip(self.classes, probabilities.tolist(), strict=True))

    def chosen(self, probabilities: Mapping[str, float]) -> tuple[str, ...]:
        pairs = zip(self.classes, self.thresholds, strict=True)
        return tuple(name for name, threshold in pairs if probabilities[name] >= threshold)

    def explain(self, sample: Sample, name: str) -> list[tuple[str, str, float]]:
        """(field, term, its share of the score of class `name`), largest first."""
        columns, values = self.vocabulary.vector(self._counts(sample))
        index = self.classes.index(name)
        shares = values * self.weights[columns, index] * self.scale[index]
        by_hash = dict(zip(self.vocabulary.hashes[columns].tolist(), shares.tolist(), strict=True))
        found = {
            (field, word, by_hash[hashed])
            for field, words in self._terms(sample).items()
            for word, hashed in zip(words, term_hashes(field, words), strict=True)
            if hashed in by_hash
        }
        return sorted(found, key=lambda row: (-row[2], row[1]))

    def has_seen(self, sample: Sample) -> bool:
        return np.uint64(digest(sample.evidence)) in self.trained_on

    def _counts(self, sample: Sample) -> Counts:
        return count(label_terms(sample)) if self.kind == "labels" else sample.counts

    def _terms(self, sample: Sample) -> Mapping[str, list[str]]:
        return label_terms(sample) if self.kind == "labels" else terms(sample)


def votes(hits: Sequence[Hit], classes: Sequence[str]) -> Floats:
    """Strengths x classes: the best hit of each strength votes for its category."""
    table = np.zeros((STRENGTHS, len(classes)))
    for strength, category in {hit.strength: hit.category for hit in reversed(hits)}.items():
        if category in classes:
            table[strength, classes.index(category)] = 1
    return table


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities
