"""The public Python interface: `diagnose` and its `Result`. Nothing else in the package is public."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from bot.domain.thread import Thread
from bot.files.models import load_knowledge
from bot.pipeline import pipeline
from bot.settings import Settings

__all__ = ["Result", "diagnose"]


@dataclass(frozen=True)
class Result:
    """The keys of `issue-medic diagnose --json`, as attributes with the same values."""

    category: str
    confidence: float
    language: str
    error: str | None
    excerpt: list[str]
    findings: list[dict[str, Any]]
    environment: dict[str, str | None]
    signals: list[str]
    regression: dict[str, str | None] | None
    missing: list[str]
    related: list[dict[str, Any]]
    own_labels: dict[str, float]
    labels: list[str]
    comment: str | None
    chance: float | None
    answers: list[dict[str, str | None]]


def diagnose(title: str | None, body: str | None, *, repo: str = "") -> Result:
    """Diagnose a report as if it had just been opened, in `repo` (OWNER/NAME) if given. Nothing is posted."""
    now = datetime.now(UTC)
    thread = Thread(title or "", body or "", created_at=now, repo=repo)
    fields = pipeline(thread, Settings(), load_knowledge(), now).as_json(None)
    del fields["id"]
    return Result(**fields)
