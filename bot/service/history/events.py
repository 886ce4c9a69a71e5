"""The events that start a repository's history, or end a part of it."""

from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.domain.errors import InputError
from bot.github.events import REPO_NAME, Id, issue_of
from bot.service.jobs.job import Job


class _Repository(BaseModel):
    id: Id
    full_name: str


class _Installation(BaseModel):
    id: Id


class _InstallationEvent(BaseModel):
    action: str
    installation: _Installation
    repositories: list[_Repository] | None = None
    repositories_added: list[_Repository] = []
    repositories_removed: list[_Repository] = []


def history_jobs(event: str, payload: dict[str, Any], origin: Job | None, delivery: str) -> list[Job]:
    action = payload.get("action")
    if event in ("installation", "installation_repositories"):
        return _installation_jobs(payload, delivery)
    if origin and event == "repository" and action == "deleted":
        return [replace(origin.afresh(), kind="forget")]
    if origin and event == "issues" and action in ("deleted", "transferred"):
        target = issue_of(event, payload)
        return [replace(origin.afresh(), kind="forget-issue", number=target.number)] if target else []
    return []


def _installation_jobs(payload: dict[str, Any], delivery: str) -> list[Job]:
    try:
        event = _InstallationEvent.model_validate(payload)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"the payload's {'.'.join(map(str, first['loc']))}: {first['msg'].lower()}"
        ) from None

    def jobs(kind: str, repositories: list[_Repository]) -> list[Job]:
        named = (it for it in repositories if REPO_NAME.fullmatch(it.full_name))
        return [Job(kind, it.full_name, str(it.id), 0, event.installation.id, delivery) for it in named]

    listed = event.repositories or []
    if event.action == "deleted":  # the payload need not list every repository
        return [Job("forget", "", "", 0, event.installation.id, delivery), *jobs("forget", listed)]
    added = listed if event.action == "created" else event.repositories_added
    return jobs("follow", added) + jobs("project", added) + jobs("forget", event.repositories_removed)
