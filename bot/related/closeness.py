"""The chance that two issues are the same problem.

A high cosine is not enough: a series of tasks shares all but one word, and so do two missing modules.
The weights are those of two logistic regressions on model-labelled pairs, in `training_data/pairs`.
"""

import math
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Self

from bot.related.entry import Entry, Text
from bot.related.fingerprints import fingerprint
from bot.related.sameness import core, is_crash, is_vague, only_introduces, quotes, shared_error, subject
from bot.related.terms import terms_of, without_filler, words_of
from bot.related.weights import SAME_ERROR, SIMILAR_DESCRIPTION

MIN_COSINE_OF_DESCRIPTIONS = 0.25
SERIES_DAYS = 4
SAME_DESCRIPTION = 0.75  # the chance from which two issues without an error count as one failure
USUAL_DAYS_APART = 30  # for issues without a date

_FRAME = re.compile(r'(?<=[/\\"])([\w-]{1,60}\.py)", line \d+, in (\w+)')
_SERIAL_NUMBER = re.compile(r"\d+|第.[期届章]")
_HEADING = re.compile(r"\W{0,9}[\[【「]")  # "[Docs sprint] ...": campaigns file many issues under one


@dataclass(frozen=True, slots=True)
class Gist:
    """What stays in memory of an issue, beside its terms."""

    title: str
    error: str
    other_errors: tuple[str, ...]
    frames: tuple[int, ...]  # hashes of the last two

    @classmethod
    def of(cls, text: Text) -> Self:
        error, *others = (core(fingerprint(it)) for it in (text.error, *text.other_errors.splitlines()))
        return cls(text.title, error, tuple(others), tuple(map(hash, _FRAME.findall(text.log)[-2:])))

    def fails_like(self, other: "Gist") -> bool:
        """The same root error. One that says little, such as an index out of range, only in the same code."""
        error = shared_error(self.error, other.error)
        if not error or only_introduces(error):
            return False
        return not is_vague(error) or bool(set(self.frames) & set(other.frames))


@dataclass(frozen=True)
class Side:
    gist: Gist
    holds: Callable[[str], bool]  # whether a term occurs anywhere in the issue


@dataclass(frozen=True)
class Pair:
    ours: Side
    theirs: Side
    cosine: float
    lead: float  # over the cosine of the best other candidate
    seconds_apart: float
    rarity: Callable[[str], float]  # of a term in the repository, from 0 to 1

    @property
    def days_apart(self) -> float:
        return USUAL_DAYS_APART if math.isnan(self.seconds_apart) else self.seconds_apart / 86400

    def features(self) -> tuple[dict[str, float], bool]:
        """The signs, none if the pair is ruled out, and whether they state the same error."""
        ours, theirs = self.ours.gist, self.theirs.gist
        root = shared_error(ours.error, theirs.error)
        error = root or _mentioned(ours.error, theirs) or _mentioned(theirs.error, ours)
        if error and not only_introduces(error):
            return self._error_features(error), True
        if self.cosine < MIN_COSINE_OF_DESCRIPTIONS or self._in_series():
            return {}, False
        return self._description_features(), False

    def _error_features(self, error: str) -> dict[str, float]:
        setting = {term for a, b in self._both_ways() for term in terms_of(a.gist.title) if b.holds(term)}
        return self._common_features() | {
            "log of cosine": math.log(self.cosine + 0.02),
            "crash": is_crash(error),
            "error names its subject": bool(subject(error)),
            "error's rarity": min(self._weight(set(terms_of(error))), 3),
            "same setting": max(map(self.rarity, setting - set(terms_of(error))), default=0),
            "worst title found": min(self._share_found(a.gist.title, b) for a, b in self._both_ways()),
            "each has a name of its own": min(self._own_names()),
        }

    def _description_features(self) -> dict[str, float]:
        ours, theirs = self.ours.gist, self.theirs.gist
        found = {word for a, b in self._both_ways() for word in words_of(a.gist.title) if b.holds(word)}
        return self._common_features() | {
            "cosine": self.cosine,
            "lead": self.lead,
            "log of title words found": math.log1p(len(found)),
            "one has a name of its own": max(self._own_names()),
            "different errors": bool(ours.error and theirs.error),
            "both have a heading": all(_HEADING.match(without_filler(it.title)) for it in (ours, theirs)),
            "log of days apart": math.log1p(self.days_apart),
        }

    def _common_features(self) -> dict[str, float]:
        ours, theirs = self.ours.gist.frames, self.theirs.gist.frames
        found = [self._share_found(a.gist.error, b) for a, b in self._both_ways() if a.gist.error]
        return {
            "base": 1,
            "worst error found": min(found, default=0),
            "different frames": bool(ours and theirs) and set(ours).isdisjoint(theirs),
        }

    def _in_series(self) -> bool:
        """Numbered differently, or filed together and alike but for a rare word in each title."""
        ours, theirs = (set(_SERIAL_NUMBER.findall(it.gist.title)) for it in (self.ours, self.theirs))
        if ours - theirs and theirs - ours:
            return True
        own = min(self._rarest_missing(terms_of(a.gist.title), b) for a, b in self._both_ways())
        return self.days_apart < SERIES_DAYS and self.cosine > 0.45 and own > 0.6

    def _own_names(self) -> list[float]:
        """For each title, how rare a model, script or other name it has that the other issue lacks."""
        return [
            self._rarest_missing(filter(str.isascii, words_of(a.gist.title)), b) for a, b in self._both_ways()
        ]

    def _rarest_missing(self, terms: Iterable[str], other: Side) -> float:
        return max((self.rarity(term) for term in terms if not other.holds(term)), default=0)

    def _both_ways(self) -> tuple[tuple[Side, Side], ...]:
        return (self.ours, self.theirs), (self.theirs, self.ours)

    def _share_found(self, text: str, other: Side) -> float:
        terms = set(terms_of(text))
        return self._weight(set(filter(other.holds, terms))) / (self._weight(terms) or 1)

    def _weight(self, terms: Collection[str]) -> float:
        return math.fsum(self.rarity(term) ** 2 for term in terms)


@dataclass(frozen=True)
class Match:
    """An earlier issue, judged against the new one."""

    entry: Entry
    pair: Pair
    signs: dict[str, float]
    same_error: bool
    chance: float  # of being the same problem

    @classmethod
    def of(cls, entry: Entry, pair: Pair) -> Self:
        signs, same_error = pair.features()
        if not signs:
            return cls(entry, pair, signs, same_error, 0)
        weights = SAME_ERROR if same_error else SIMILAR_DESCRIPTION
        odds = sum(weight * signs[name] for name, weight in weights.items())
        return cls(entry, pair, signs, same_error, 1 / (1 + math.exp(-odds)))

    @property
    def is_same_failure(self) -> bool:
        """Surely enough to be given what a maintainer taught there."""
        ours, theirs = self.pair.ours.gist, self.pair.theirs.gist
        return ours.fails_like(theirs) if ours.error and theirs.error else self.chance >= SAME_DESCRIPTION


def _mentioned(error: str, other: Gist) -> str:
    """The error, if the other issue has it in its title or beside its own root error."""
    if error and quotes(fingerprint(other.title), error):
        return error
    return next(filter(None, (shared_error(error, it) for it in other.other_errors)), "")
