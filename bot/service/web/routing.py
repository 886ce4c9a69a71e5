"""From a delivery to its jobs."""

from dataclasses import dataclass, replace
from typing import Any

from bot.github.credentials import Credentials
from bot.github.events import changes_project, repository_of, target_of
from bot.service.history.events import history_jobs
from bot.service.jobs.job import Job


@dataclass(frozen=True)
class Delivery:
    jobs: list[Job]
    source: Job | None = None  # stands for the repository that it came from
    unhooked: Job | None = None  # stands for the repository, or the owner, whose webhook was deleted


def route(event: str, payload: dict[str, Any], delivery: str, credentials: Credentials) -> Delivery:
    """Raises InputError for a malformed payload."""
    origin = _origin(payload, delivery)
    if event == "meta" and payload.get("action") == "deleted":
        return Delivery([], unhooked=_unhooked(payload, origin, delivery))
    jobs = history_jobs(event, payload, origin, delivery)
    if (target := target_of(event, payload)) and origin:
        jobs.append(replace(origin.afresh(), kind="triage", number=target.number))
    if origin and changes_project(event, payload):
        jobs.append(replace(origin.afresh(), kind="project"))
    allowed = origin if origin and credentials.allows(origin.repo) else None
    return Delivery([job for job in jobs if job.kind == "forget" or credentials.allows(job.repo)], allowed)


def _origin(payload: dict[str, Any], delivery: str) -> Job | None:
    if (source := repository_of(payload)) is None:
        return None
    repo_id = str(source.repo_id or source.repo.lower())
    return Job("sweep", source.repo, repo_id, installation=source.installation, delivery=delivery)


def _unhooked(payload: dict[str, Any], origin: Job | None, delivery: str) -> Job | None:
    match payload:
        case {"hook": {"type": "Organization"}, "organization": {"login": str(owner)}}:
            return Job("sweep", owner, "", delivery=delivery)
    return origin
