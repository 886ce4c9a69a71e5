"""Issues by repository, ranked against a new one."""

import math
import re
import threading
from array import array
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from bot.domain.diagnosis import Related
from bot.domain.evidence import Evidence
from bot.domain.thread import Thread
from bot.related.closeness import Gist, Match, Pair, Side
from bot.related.entry import Entry, Text
from bot.related.matrix import Matrix
from bot.related.terms import weighted_terms

RESULTS = 3
SHORTLIST = 40
JUDGED = 12
MAX_LESSONS = 5  # the latest issues with a lesson on the same error are judged too, however unlike otherwise
# The chance of being the same problem that the likeliest issue needs to be shown, and that further ones need.
FIRST_SHOWN, ALSO_SHOWN = 0.6, 0.75
# A fault is reported again while it lasts. An old issue counts for this share of a new one, and
# half of the difference is gone after this long.
OLD_WEIGHT, HALF_LIFE_SECONDS = 0.6, 60 * 86400
NUMBERED_ID = re.compile(r"(?:\S*#|\S*/issues/)?(\d{1,15})")


class Index:
    """Any number of repositories, kept apart. Threads may share one."""

    def __init__(self) -> None:
        self._shelves: dict[str, _Shelf] = {}
        self._lock = threading.Lock()

    def add(self, entry: Entry, text: Text) -> None:
        """Add an issue, or replace the one with the same id."""
        with self._lock:
            self._shelves.setdefault(entry.repo.lower(), _Shelf()).add(entry, text)

    def remove(self, repo: str, id: str) -> None:
        with self._lock:
            if shelf := self._shelves.get(repo.lower()):
                shelf.remove(id)

    def closest(self, thread: Thread, evidence: Evidence) -> tuple[Related, ...]:
        """The closest earlier issues of the thread's repository, best first."""
        return listed(self.matches(thread, evidence))

    def matches(self, thread: Thread, evidence: Evidence) -> list[Match]:
        """All that were judged, for `listed` and `answers_of`. Each has its fate as of the thread's date."""
        with self._lock:
            shelf = self._shelf_of(thread.repo)
            return [Match.of(*it) for it in shelf.pairs(thread, Text.of(evidence))] if shelf else []

    def number_of(self, repo: str, id: str) -> int | None:
        """The number of the issue that another file knows only by an id, such as `12` or `acme/x#12`."""
        with self._lock:
            shelf = self._shelf_of(repo)
            return shelf.number_of(id) if shelf else None

    def _shelf_of(self, repo: str) -> "_Shelf | None":
        if len(self._shelves) == 1 and (not repo or "" in self._shelves):
            return next(iter(self._shelves.values()))  # a file that names no repository means the only one
        return self._shelves.get(repo.lower())


class _Shelf:
    """One repository. Every array has a place for each row of the matrix; NaN stands for unknown."""

    def __init__(self) -> None:
        self._matrix = Matrix()
        self._rows: dict[str, int] = {}
        self._issues: dict[int, tuple[Entry, Gist]] = {}
        self._with_lessons: set[int] = set()  # rows stay: a failure to read the replies must not lose one
        self._times = array("d")
        self._numbers = array("d")
        self._hashes = array("q")

    def add(self, entry: Entry, text: Text) -> None:
        row = self._rows.get(entry.id)
        has_lesson = entry.fate.has_lesson or row in self._with_lessons
        if row is None or self._hashes[row] != hash(text):  # else only its fate has changed
            self.remove(entry.id)
            self._rows[entry.id] = row = len(self._times)
            self._matrix.append(weighted_terms(text))
            self._times.append(_seconds(entry.created_at))
            self._numbers.append(entry.number or math.nan)
            self._hashes.append(hash(text))
        if has_lesson:
            self._with_lessons.add(row)
            entry = replace(entry, fate=replace(entry.fate, has_lesson=True))
        self._issues[row] = entry, Gist.of(text)

    def remove(self, id: str) -> None:
        if (row := self._rows.pop(id, None)) is not None:
            self._matrix.clear(row)
            del self._issues[row]
            self._with_lessons.discard(row)
            self._numbers[row], self._hashes[row] = math.nan, 0

    def number_of(self, id: str) -> int | None:
        if id in self._rows:
            return self._issues[self._rows[id]][0].number
        match = NUMBERED_ID.fullmatch(id)
        return int(match[1]) if match and int(match[1]) in np.asarray(self._numbers) else None

    def pairs(self, thread: Thread, text: Text) -> list[tuple[Entry, Pair]]:
        """The earlier issues with the highest cosines, and those with a lesson on the same error."""
        own_row = self._row_of(thread, text)
        time = _seconds(thread.created_at) if own_row is None else self._times[own_row]
        number = (thread.number or math.nan) if own_row is None else self._numbers[own_row]
        earlier = self._earlier(time, number, own_row)
        terms, rarities = weighted_terms(text), self._matrix.rarities(own_row)
        cosines = self._matrix.cosines(terms, rarities, earlier, SHORTLIST)
        ours, rarity = Side(Gist.of(text), terms.__contains__), cache(partial(self._matrix.rarity, rarities))
        rows, pairs = sorted(cosines, key=lambda row: (-cosines[row], row))[:JUDGED], []
        if taught := [row for row in self._taught(ours.gist, earlier) if row not in rows]:
            among = np.isin(np.arange(len(earlier)), taught)
            cosines |= dict.fromkeys(taught, 0.0) | self._matrix.cosines(terms, rarities, among, len(taught))
        for row in rows + taught:
            entry, gist = self._issues[row]
            entry = replace(entry, fate=entry.fate.at(time))
            theirs = Side(gist, self._matrix.holds(row))
            lead = cosines[row] - max((cosines[other] for other in rows if other != row), default=0)
            pairs.append((entry, Pair(ours, theirs, cosines[row], lead, time - self._times[row], rarity)))
        return pairs

    def _taught(self, gist: Gist, earlier: NDArray[np.bool_]) -> list[int]:
        rows = (row for row in self._with_lessons if earlier[row] and gist.fails_like(self._issues[row][1]))
        return sorted(rows, key=lambda row: (self._issues[row][0].number or 0, row))[-MAX_LESSONS:]

    def _row_of(self, thread: Thread, text: Text) -> int | None:
        """Where the thread itself is: by its number, or where either side lacks one by its text and date."""
        numbers, times = np.asarray(self._numbers), np.asarray(self._times)
        same = numbers == (thread.number or math.nan)
        if not same.any():
            other_time = np.abs(times - _seconds(thread.created_at)) > 0  # not where either is unknown
            same = (np.asarray(self._hashes) == hash(text)) & ~other_time
            if thread.number:
                same &= np.isnan(numbers)
        return int(same.argmax()) if same.any() else None

    def _earlier(self, time: float, number: float, own_row: int | None) -> NDArray[np.bool_]:
        """By date; where that does not decide, by number; failing both, by the order of adding."""
        numbers = np.asarray(self._numbers)
        earlier = np.arange(len(numbers)) < (len(numbers) if own_row is None else own_row)
        for theirs, ours in ((numbers, number), (np.asarray(self._times), time)):
            earlier = (earlier | (theirs < ours)) & ~(theirs > ours)
        earlier[numbers == number] = False
        return earlier


def _seconds(moment: datetime | None) -> float:
    """Data sets give an undated issue the start of 1970."""
    return (moment.timestamp() if moment else 0) or math.nan


def listed(matches: Sequence[Match]) -> tuple[Related, ...]:
    """Those to list as earlier issues, best first."""
    highest = max((it.chance for it in matches), default=0)
    found = [
        _related(it, it.chance >= (FIRST_SHOWN if it.chance == highest else ALSO_SHOWN)) for it in matches
    ]
    return tuple(sorted(found, key=lambda it: (-it.score, it.number or 0, it.id))[:RESULTS])


def _related(match: Match, shown: bool) -> Related:
    """Of the score's thirds, the middle one is for shown issues and the top for those with an answer too."""
    entry, pair = match.entry, match.pair
    freshness = 0 if math.isnan(pair.seconds_apart) else 1 / (1 + pair.seconds_apart / HALF_LIFE_SECONDS)
    tier = shown + (shown and entry.fate.outcome == "answered")
    return Related(
        id=entry.id,
        number=entry.number,
        url=entry.url,
        title=pair.theirs.gist.title,
        score=round((tier + pair.cosine * (OLD_WEIGHT + (1 - OLD_WEIGHT) * freshness)) / 3, 5),
        shown=shown,
        same_error=match.same_error,
        outcome=entry.fate.outcome,
        answer_url=entry.fate.answer_url,
    )
