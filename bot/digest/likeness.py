"""Finding the issue that another repeats. Each search looks at a bounded number, so the cost is linear."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence

from bot.digest.issues import Issue
from bot.related.sameness import LONG_MESSAGE, is_commonplace, shared_error

TITLE_WEIGHT = 2.5
SAME_DESCRIPTION = 0.45  # cosines
SAME_IN_CATEGORY = 0.3
MIN_SHARED_TERMS = 2
MIN_WORDS_TO_DIFFER = 5  # a shorter error must be repeated exactly
PROBES = 8  # the rarest terms of an issue, under which others are looked for
INDEXED = 24
DEPTH = 30  # the latest issues that are kept under a term
COMPARED = 10
PRIOR_ISSUES = 50  # in a young repository every word looks common

Vector = dict[str, float]


class _Postings:
    def __init__(self) -> None:
        self._under: dict[str, deque[Issue]] = defaultdict(lambda: deque(maxlen=DEPTH))

    def add(self, issue: Issue, terms: Iterable[str]) -> None:
        for term in terms:
            self._under[term].append(issue)

    def candidates(self, rarest_first: Iterable[str]) -> list[Issue]:
        lists = [self._under[term] for term in rarest_first if term in self._under][:PROBES]
        return [it for it, _ in Counter(it for found in lists for it in found).most_common(COMPARED)]


class Errors:
    """Errors, however much of each its reporter pasted."""

    def __init__(self, issues: Sequence[Issue]) -> None:
        self._counts = Counter(word for it in {it.print for it in issues} for word in it.split())
        self._exact: dict[str, Issue] = {}
        self._postings = _Postings()

    def add(self, issue: Issue) -> None:
        self._exact[issue.print] = issue
        self._postings.add(issue, self._words(issue))

    def find(self, issue: Issue) -> Issue | None:
        if exact := self._exact.get(issue.print):
            return exact
        others = self._postings.candidates(self._words(issue))
        return next((it for it in others if _is_same_error(issue, it)), None)

    def _words(self, issue: Issue) -> list[str]:
        return sorted(dict.fromkeys(issue.print.split()), key=self._counts.__getitem__)


def _is_same_error(ours: Issue, theirs: Issue) -> bool:
    shared = shared_error(ours.print, theirs.print)
    return len(shared.split()) >= (LONG_MESSAGE if is_commonplace(shared) else MIN_WORDS_TO_DIFFER)


class Descriptions:
    """Titles and the reporters' own sentences, by TF-IDF."""

    def __init__(self, issues: Sequence[Issue]) -> None:
        counts = Counter(term for it in issues for term in {*it.title_terms, *it.prose_terms})
        self._rarity = {term: math.log((len(issues) + PRIOR_ISSUES) / n) for term, n in counts.items()}
        self._vectors: dict[Issue, Vector] = {}
        self._postings = _Postings()

    def add(self, issue: Issue) -> None:
        vector = self._vectors[issue] = self._vector(issue)
        self._postings.add(issue, dict.fromkeys([*vector][:INDEXED] + [*_latin(vector)][:PROBES]))

    def find(self, issue: Issue) -> Issue | None:
        ours = self._vector(issue)
        margins = {
            other: self._margin(issue, ours, other)
            for other in self._postings.candidates(ours)
            if not (issue.print and other.print)  # two errors have been compared as errors
        }
        best = max(margins, key=margins.__getitem__, default=None)
        return best if best and margins[best] >= 0 else None

    def _margin(self, issue: Issue, ours: Vector, other: Issue) -> float:
        """By how much the two are more alike than they need to be."""
        theirs, is_same_kind = self._vectors[other], issue.category == other.category
        if issue.language != other.language and is_same_kind:  # only names can be shared
            return _cosine(_latin(ours), _latin(theirs)) - SAME_DESCRIPTION
        return _cosine(ours, theirs) - (SAME_IN_CATEGORY if is_same_kind else SAME_DESCRIPTION)

    def _vector(self, issue: Issue) -> Vector:
        """With the heaviest term first."""
        weights = {term: self._rarity[term] for term in issue.prose_terms}
        weights |= {term: self._rarity[term] * TITLE_WEIGHT for term in issue.title_terms}
        return dict(sorted(weights.items(), key=lambda item: -item[1]))


def _latin(vector: Vector) -> Vector:
    return {term: weight for term, weight in vector.items() if term.isascii()}


def _cosine(ours: Vector, theirs: Vector) -> float:
    shared = ours.keys() & theirs.keys()
    if len(shared) < MIN_SHARED_TERMS:
        return 0
    lengths = math.hypot(*ours.values()) * math.hypot(*theirs.values())
    return math.fsum(ours[term] * theirs[term] for term in shared) / lengths
