"""What the index needs to know about an issue."""

from dataclasses import dataclass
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
class Fate:
    """What became of an issue."""

    outcome: Literal["answered", "open", "closed-unanswered", "closed", "unknown"] = "unknown"
    answer_url: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    repo: str
    number: int | None = None
    url: str | None = None
    created_at: datetime | None = None
    fate: Fate = Fate()
