"""What the index needs to know about an issue."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, Self

from bot.domain.evidence import Evidence

MAX_PROSE = 4000
MAX_LOG = 3000
MAX_ERROR = 600
MAX_OTHER_ERRORS = 2


@dataclass(frozen=True, slots=True)
class Text:
    """The redacted parts of a report that are compared, bounded in size."""

    title: str
    prose: str = ""
    log: str = ""
    error: str = ""
    other_errors: str = ""  # one a line

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        error = evidence.error.message[:MAX_ERROR] if evidence.error else ""
        others = "\n".join(it.message[:MAX_ERROR] for it in evidence.other_errors[:MAX_OTHER_ERRORS])
        return cls(evidence.title, evidence.prose[:MAX_PROSE], evidence.log[-MAX_LOG:], error, others)


@dataclass(frozen=True, slots=True)
class Solution:
    """A reply that answers its issue."""

    url: str | None
    chance: float
    by_maintainer: bool = False
    by_reporter: bool = False
    created_at: datetime | None = None
    replies_before: int = 0
    to_bystander: bool = False  # it follows someone else's report, so it may be about their problem
    worked: int = 0  # what the reporter said next: 1 that it did, -1 that it did not
    tried_at: datetime | None = None  # when they said so
    passage: str | None = None  # a maintainer's words, redacted, in plain text
    passage_chance: float = 0


@dataclass(frozen=True, slots=True)
class Lesson:
    """A maintainer's word on what later reports of an issue's error are to be told."""

    solution: Solution | None  # None takes back what was taught before
    created_at: datetime | None = None
    serial: int = 0

    @property
    def order(self) -> tuple[float, int]:
        return self.created_at.timestamp() if self.created_at else 0, self.serial


@dataclass(frozen=True, slots=True)
class Fix:
    """The merged pull request that says that it fixes an issue."""

    number: int
    title: str  # redacted
    merged_at: datetime


@dataclass(frozen=True, slots=True)
class Fate:
    """What became of an issue."""

    outcome: Literal["answered", "open", "closed-unanswered", "closed", "unknown"] = "unknown"
    answer_url: str | None = None
    solutions: tuple[Solution, ...] = ()  # best first; only where the replies have been read
    is_open: bool | None = None
    closed_at: datetime | None = None
    fix: Fix | None = None
    lessons: tuple[Lesson, ...] = ()  # oldest first; only where the replies have been read
    has_lesson: bool = False  # a store or a search can tell this much without them

    def at(self, seconds: float) -> Self:
        """As it stood at a moment. What has no date has always been so."""

        def is_later(moment: datetime | None) -> bool:
            return moment is not None and moment.timestamp() > seconds

        solutions = tuple(
            replace(it, worked=0) if is_later(it.tried_at) else it
            for it in self.solutions
            if not is_later(it.created_at)
        )
        is_open = is_later(self.closed_at) or self.is_open
        fix = None if self.fix and is_later(self.fix.merged_at) else self.fix
        lessons = tuple(it for it in self.lessons if not is_later(it.created_at))
        then = replace(self, solutions=solutions, is_open=is_open, fix=fix)
        then = replace(then, lessons=lessons, has_lesson=bool(lessons)) if self.lessons else then
        if solutions:
            return replace(then, answer_url=solutions[0].url)
        if is_open and (self.solutions or self.outcome != "answered"):
            return replace(then, outcome="open", answer_url=None)
        if self.solutions:
            return replace(
                then, outcome="unknown" if is_open is None else "closed-unanswered", answer_url=None
            )
        return then


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    repo: str
    number: int | None = None
    url: str | None = None
    created_at: datetime | None = None
    fate: Fate = Fate()
