"""Which groups are worth interrupting a maintainer for. docs/digest.md states each test."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

from packaging.version import InvalidVersion, Version

from bot.digest.groups import Group, reporters
from bot.digest.issues import Issue
from bot.digest.period import BASELINE, WEEK, Period

SEVERAL = 3  # reporters
UNLIKELY = 0.005  # the chance of so many at the usual rate
TIMES_USUAL = 3
FRESH_RELEASE = timedelta(days=45)
RELEASE_SHARE = 0.75
UPGRADE_TIME = 2 * WEEK  # after a fix, reports from people who do not have it yet


@dataclass(frozen=True)
class Reason:
    kind: Literal["new", "surge", "release", "back"]
    text: str
    issue: Issue | None = None  # the one that was fixed


def release_of(issue: Issue) -> Version | None:
    """None for a branch or a commit."""
    try:
        return (
            Version(Version(issue.version).base_version) if issue.version and "." in issue.version else None
        )
    except InvalidVersion:
        return None


@dataclass(frozen=True)
class Watch:
    """One repository's history, against which its groups are judged."""

    issues: Sequence[Issue]  # oldest first
    period: Period
    known_since: datetime | None = None  # where a bounded read ended: older issues are a sample

    def reasons(self, group: Group) -> list[Reason]:
        # Maintainers know what they have filed themselves.
        users = [it for it in group.issues if not it.by_maintainer]
        tests = (self._new, self._surge, self._in_newest_release, self._back)
        return [reason for test in tests if (reason := test(group, users))]

    def usual(self, group: Group) -> float | None:
        """Reporters in a time as long as the period. None without the history to tell."""
        return self._before(group) * (self.period.length / self._baseline) if self._baseline >= WEEK else None

    def _before(self, group: Group) -> int:
        return reporters(it for it in group.earlier if it.created_at >= self._baseline_start)

    def _new(self, group: Group, users: list[Issue]) -> Reason | None:
        """An outbreak may have begun just before the period."""
        if group.everyone[0].created_at < self.period.since - WEEK:
            return None
        count = reporters([*users, *(it for it in group.earlier if not it.by_maintainer)])
        if reporters(users) < 2 or count < self._enough(group):
            return None
        return Reason("new", f"new, and reported by {count} people")

    def _surge(self, group: Group, users: list[Issue]) -> Reason | None:
        count, usual = reporters(users), self.usual(group)
        if usual is None or count < self._enough(group) or not group.earlier or self._new(group, users):
            return None
        expected = usual * self._busyness
        if count < TIMES_USUAL * expected or _chance_of_at_least(count, expected) > UNLIKELY:
            return None
        before = self._before(group) or "none"
        return Reason(
            "surge", f"{count} reporters, against {before} in the {self._baseline.days} days before"
        )

    def _in_newest_release(self, group: Group, users: list[Issue]) -> Reason | None:
        newest = self._newest_release
        on_newest = [it for it in users if newest and release_of(it) == newest]
        is_telling = group.is_specific and any(it.is_regression for it in on_newest)
        if reporters(on_newest) < (2 if is_telling else SEVERAL):
            return None
        stated = [it for it in group.everyone if it.created_at >= self._baseline_start and release_of(it)]
        count = sum(release_of(it) == newest for it in stated)
        if count < RELEASE_SHARE * len(stated):
            return None
        return Reason("release", f"{count} of {len(stated)} that state a version are on {newest}, the newest")

    def _back(self, group: Group, users: list[Issue]) -> Reason | None:
        fixes = [(it.replies.closed_at, it) for it in group.earlier if it.replies.is_fixed]
        dated = [(at, it) for at, it in fixes if at and it.print]
        if not dated or not group.is_specific:
            return None
        fixed_at, fixed = max(dated, key=lambda pair: pair[0])
        settled = fixed_at + UPGRADE_TIME
        if any(settled < it.created_at < self.period.since - WEEK for it in group.earlier):
            return None  # it never went away
        broken = release_of(fixed)
        later = [(it, release_of(it)) for it in users if it.created_at > settled]
        upgraded = [it for it, release in later if broken and release and release > broken]
        perhaps = [it for it, release in later if not (broken and release)]
        # One report is enough only where it is surely the same fault, in a release that should lack it.
        same = [it for it in upgraded if (it.print, it.place) == (fixed.print, fixed.place)]
        is_sure = any(it.is_regression or (it.is_bug and it.created_at < fixed_at + BASELINE) for it in same)
        if not is_sure and reporters(upgraded + perhaps) < 2:
            return None
        return Reason("back", f"back after its fix of {fixed_at.date()}", fixed)

    @staticmethod
    def _enough(group: Group) -> int:
        return SEVERAL if group.is_specific else SEVERAL + 1

    @cached_property
    def _baseline_start(self) -> datetime:
        first = self.issues[0].created_at
        return max(self.period.since - BASELINE, first, self.known_since or first)

    @property
    def _baseline(self) -> timedelta:
        return self.period.since - self._baseline_start

    @cached_property
    def _busyness(self) -> float:
        """When the whole tracker is busier than usual, so is each group."""
        before = sum(self._baseline_start <= it.created_at < self.period.since for it in self.issues)
        usual = before * (self.period.length / self._baseline)
        # The addend keeps an outbreak in a quiet repository from explaining itself away.
        return max(1, sum(it.created_at in self.period for it in self.issues) / (usual + 10))

    @cached_property
    def _newest_release(self) -> Version | None:
        """The highest that two people name, if it has only just appeared after an older one."""
        stated = [(it, release) for it in self.issues if (release := release_of(it))]
        fresh_since = self.period.since - FRESH_RELEASE
        people = Counter(r for _, r in {(it.reporter, r) for it, r in stated if it.created_at >= fresh_since})
        newest = max((release for release, count in people.items() if count >= 2), default=None)
        if newest is None or not any(release < newest for _, release in stated):
            return None
        return None if any(r == newest and it.created_at < fresh_since for it, r in stated) else newest


def _chance_of_at_least(count: int, mean: float) -> float:
    """Of a Poisson variable."""
    if not mean:
        return 0
    return 1 - math.fsum(math.exp(n * math.log(mean) - mean - math.lgamma(n + 1)) for n in range(count))
