"""The changes that may have fixed what a report describes, each placed against the reporter's version."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from packaging.version import Version

from bot.domain.answer import Answer, Standing
from bot.project.index import Index
from bot.project.pages.quotes import quote_from
from bot.project.query import QUOTED, Query
from bot.project.releases.entries import Entry
from bot.project.releases.release import Fix, Release, version_in


class History:
    def __init__(self, entries: Iterable[Entry], releases: Sequence[Release]) -> None:
        self._releases = {version: it for it in releases if (version := version_in(it.tag))}
        newest = max(self._releases, default=None)
        self._entries = [  # a changelog often names a version before it is out
            replace(it, version=None) if newest and it.version and it.version > newest else it
            for it in entries
        ]
        self._versions = sorted({*self._releases, *(it.version for it in self._entries if it.version)})
        self._index = Index((it.text if it.is_fix else "", "") for it in self._entries)
        self._naming: dict[int, list[Entry]] = {}
        for entry in self._entries:
            for number in entry.numbers:
                self._naming.setdefault(number, []).append(entry)

    def answers(self, query: Query, fixes: Iterable[Fix], installed: str | None) -> Iterator[Answer]:
        matches = [*self._by_words(query), *(it for fix in fixes for it in self._by_number(fix))]
        for entry, clues in matches:
            if answer := self._answer(entry, {**query.clues, **clues}, installed):
                yield answer

    def _by_words(self, query: Query) -> Iterator[tuple[Entry, dict[str, float]]]:
        for at in self._index.nearest(query.error_terms, query.title):
            entry = self._entries[at]
            error, symptom = query.error_in(entry.text), query.symptom_in(entry.text, self._index)
            by_error = error * (0.5 if query.clues["common_error"] else 0.9) if error >= QUOTED else 0
            yield (
                entry,
                {"error_in_text": error, **symptom, "likeness": max(by_error, 0.9 * symptom["symptom"])},
            )

    def _by_number(self, fix: Fix) -> Iterator[tuple[Entry, dict[str, float]]]:
        likeness = min(max(fix.likeness, 0), 1)
        naming = self._naming.get(fix.pull or 0) or self._naming.get(fix.issue)
        if naming:
            first = min(naming, key=lambda it: (it.version is None, it.version or 0))
            trust = 0.95 if first.is_fix else 0.75
            yield first, {"names_issue": 1, "same_issue": likeness, "likeness": trust * likeness}
        elif fix.pull and fix.merged_at:
            version = self._first_after(fix.merged_at)
            release = self._releases[version] if version else Release(f"#{fix.pull}")
            if version or self._releases or not self._versions:  # a changelog alone cannot place a date
                text = f"{fix.title} (#{fix.pull})".strip()
                entry = Entry(text, True, release.tag, version, release.url or fix.url or release.tag)
                yield entry, {"by_date": 1, "same_issue": likeness, "likeness": 0.85 * likeness}

    def _first_after(self, moment: datetime) -> Version | None:
        """A later release of an older series is a backport, which need not have the change."""
        dated = [(it.date, version) for version, it in self._releases.items() if it.date]
        newest = max((version for date, version in dated if date < moment), default=None)
        later = [it for it in dated if it[0] >= moment and (not newest or it[1] > newest)]
        return min(later)[1] if later else None

    def _answer(self, entry: Entry, clues: dict[str, float], installed: str | None) -> Answer | None:
        has, fixed = version_in(installed or ""), entry.version
        if installed and not has and fixed:  # a branch or a commit may be on either side of the release
            return None
        standing: Standing = "merged" if not fixed else "regression" if has and has >= fixed else "fixed"
        # Releases since the fix: up to the reporter's for a regression, else up to the newest.
        last = has if standing == "regression" else None
        since = sum(it > fixed and not (last and it > last) for it in self._versions) if fixed else 0
        recent = 1 / (1 + since / 3)
        behind = 1 if has else 0.3 + 0.55 * recent  # with no version, an old fix is one that they have
        if not fixed and not (has and self._versions):  # they may well run the default branch
            behind = 0.55
        trust = 0.3 + 0.35 * recent if standing == "regression" else behind
        clues |= {"version_known": float(bool(has)), "recent": recent, "likeness": clues["likeness"] * trust}
        source = entry.source
        if fixed and standing == "fixed" and fixed.is_prerelease:  # pip passes over a release candidate
            fixed = min((it for it in self._releases if it > fixed and not it.is_prerelease), default=fixed)
            source = self._releases[fixed].url or source if "by_date" in clues else source
        name = self._releases[fixed].tag if fixed in self._releases else entry.name
        quote = quote_from([entry.text])
        return Answer("release", source, name, quote, standing, str(fixed) if fixed else None, clues=clues)
