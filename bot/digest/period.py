"""The time that a digest covers."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self

WEEK = timedelta(days=7)
BASELINE = 26 * WEEK  # before the period: it gives a group's usual rate
WAITING = timedelta(days=30)  # how long an issue stays on the list of those that need a person


@dataclass(frozen=True)
class Period:
    since: datetime
    until: datetime  # the first moment that it does not cover

    @classmethod
    def week_before(cls, moment: datetime) -> Self:
        return cls(moment - WEEK, moment)

    def __contains__(self, moment: datetime | None) -> bool:
        return moment is not None and self.since <= moment < self.until

    @property
    def length(self) -> timedelta:
        return self.until - self.since

    @property
    def last_day(self) -> date:
        return (self.until - timedelta(microseconds=1)).date()

    @property
    def waiting_since(self) -> datetime:
        return min(self.since, self.until - WAITING)
