"""A job: a pointer to something to look at. It holds no issue text, and running it twice is harmless."""

import time
from dataclasses import dataclass, field, replace
from typing import Any, Self
from uuid import uuid4


@dataclass(frozen=True)
class Queue:
    name: str
    threads: int
    polling_seconds: float


ISSUES = Queue("issues", threads=8, polling_seconds=0.1)
BACKGROUND = Queue("background", threads=2, polling_seconds=0.1)  # each job of a chain waits for a poll
SLOW = Queue("slow", threads=1, polling_seconds=1)
DIGESTS = Queue("digests", threads=1, polling_seconds=1)  # so that no screenshot waits for one
LLM = Queue("llm", threads=4, polling_seconds=0.5)
QUEUES = (ISSUES, BACKGROUND, SLOW, DIGESTS, LLM)

QUEUE_OF = {"triage": ISSUES, "sweep": BACKGROUND, "ocr": SLOW, "digest": DIGESTS, "llm": LLM}
EXTRA_SECONDS = {"llm": 300, "digest": 600}  # up to about 250 calls and 3,500 diagnoses


@dataclass(frozen=True)
class Job:
    """Stored as JSON and read by later releases: add a field with a default, and never rename one."""

    kind: str
    repo: str  # OWNER/NAME
    repo_id: str  # the same after a rename
    number: int = 0  # the issue; 0 for the whole repository
    installation: int | None = None
    delivery: str = ""
    detail: dict[str, Any] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid4().hex[:16])
    created_at: float = field(default_factory=time.time)
    run: int = 1
    errors: int = 0  # earlier runs that met a transient error
    interruptions: int = 0  # earlier runs that never finished
    refusals: int = 0  # earlier runs that met a 401 or 404
    turn: float = 0  # the time that its writes are booked for

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        # During an upgrade, a newer instance may have stored fields that this one does not know.
        return cls(**{name: value for name, value in stored.items() if name in cls.__dataclass_fields__})

    @property
    def queue(self) -> Queue:
        return QUEUE_OF.get(self.kind, BACKGROUND)

    @property
    def extra_seconds(self) -> int:
        """Beyond the time that every run has."""
        return EXTRA_SECONDS.get(self.kind, 0)

    @property
    def partition(self) -> str:
        """The jobs of one queue that share this run one at a time, on all instances together."""
        return f"{self.repo_id or self.installation}#{self.number}"

    @property
    def subject(self) -> str:
        return f"{self.kind} {self.partition}"

    @property
    def run_id(self) -> str:
        """The same whoever computes it, so that a run that two instances enqueue is stored once."""
        return f"{self.id}-{self.run}"

    @property
    def log_fields(self) -> dict[str, object]:
        return {
            "delivery": self.delivery,
            "job": self.run_id,
            "kind": self.kind,
            "repo": self.repo,
            "issue": self.number,
        }

    def next_run(
        self, *, errors: int = 0, interruptions: int = 0, refusals: int = 0, turn: float = 0
    ) -> Self:
        return replace(
            self,
            run=self.run + 1,
            errors=self.errors + errors,
            interruptions=self.interruptions + interruptions,
            refusals=self.refusals + refusals,
            turn=turn,
        )

    def afresh(self) -> Self:
        return type(self)(
            self.kind, self.repo, self.repo_id, self.number, self.installation, self.delivery, self.detail
        )
