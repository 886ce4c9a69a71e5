"""Bringing a stored project up to date, a batch of files a job. The one before it serves until the last."""

import time
from dataclasses import replace
from hashlib import sha256
from typing import Any

import sqlalchemy as sa

from bot.github.errors import Gone, RateLimited, Refused, Transient
from bot.github.projects import FEW_FILES, FEW_RELEASES, Known, Listing, fetch_all, list_project, read_blob
from bot.github.repository import Repository
from bot.github.retries import FEW_TRIES
from bot.service.db.tables import upsert
from bot.service.jobs.context import Context
from bot.service.jobs.job import Job
from bot.service.projects.tables import enrol, project_files, projects, state_of

MAX_FILES, MAX_RELEASES = 5000, 200
BATCH = 100
CHECK_EVERY = 3600  # for the events that never arrive
RESERVE = 2000  # calls of each hour that are left for triage and the history
RESERVE_WAIT = 900


def known(context: Context, repo: Repository) -> Known:
    """For one triage."""

    def stand_in() -> Known:
        listing = list_project(repo, FEW_FILES, FEW_RELEASES)
        return Known(fetch_all(repo, listing), listing.is_whole)

    with context.engine.begin() as connection:
        row = enrol(connection, context.job)
    check_if_due(context)
    return context.service.shelf.get(row, stand_in)


def check_if_due(context: Context) -> None:
    job, now = context.job, time.time()
    with context.engine.begin() as connection:
        if (row := state_of(connection, job)) and row.due_at < now:
            due = projects.update().filter_by(repo_id=job.repo_id, due_at=row.due_at)
            if connection.execute(due.values(due_at=now + CHECK_EVERY)).rowcount:
                check = Job("project", job.repo, job.repo_id, 0, job.installation, job.delivery)
                context.service.backlog.enqueue(connection, check)


def refresh(job: Job, context: Context) -> str:
    started, mine = time.time(), projects.c.repo_id == job.repo_id
    with context.engine.begin() as connection:
        if job.detail and state_of(connection, job) is None:
            return "gone"
        row = enrol(connection, job)
    if (row.checked_at or 0) > job.created_at:  # one check serves a burst of pushes
        return "unchanged"
    with context.engine.connect() as connection:
        latest = connection.scalar(sa.select(projects.c.latest).where(mine))
    try:
        repo = context.repository()
        last = Listing.model_validate_json(latest) if latest else None
        listing = list_project(repo, MAX_FILES, MAX_RELEASES, last)
    except (Gone, Refused) as error:
        if (isinstance(error, Gone) or error.status in (404, 410)) and not context.may_pass(error):
            with context.engine.begin() as connection:  # uninstalled while a triage was enrolling it
                connection.execute(projects.delete().where(mine))
            context.service.shelf.drop(job.repo_id)
            return "gone"
        raise
    with context.engine.connect() as connection:
        query = sa.select(project_files.c.blob, project_files.c.problem).filter_by(repo_id=job.repo_id)
        stored = {it.blob: it.problem for it in connection.execute(query)}
    # A new check tries again the files that failed in an earlier one.
    missing = [it for it in dict.fromkeys(listing.blobs.values()) if it not in stored]
    failed = [] if job.detail else [it for it in set(listing.blobs.values()) if stored.get(it)]
    rows = _fetch(repo, [*missing, *failed][:BATCH], context)
    stored |= {it["blob"]: it["problem"] for it in rows}

    with context.engine.begin() as connection:
        progress = {"latest": listing.model_dump_json(), "due_at": started + CHECK_EVERY}
        if not connection.execute(projects.update().where(mine).values(progress)).rowcount:
            return "gone"
        for it in rows:
            upsert(connection, project_files, it | {"repo_id": job.repo_id})
        if len(rows) < len(missing):
            step = job.detail.get("step", 0) + 1  # in the id, so that a batch that runs twice does not fork
            sequel = replace(job.afresh(), id=f"{job.id.partition('.')[0]}.{step}", detail={"step": step})
            context.service.backlog.enqueue(connection, sequel, RESERVE_WAIT if _is_short(repo) else 0)
            return "listed"
        outcome = _put_in_use(connection, job, listing, stored, row.version)
        connection.execute(projects.update().where(mine).values(checked_at=started))
        row = enrol(connection, job)
    if outcome == "updated":
        context.service.shelf.load(row)
    return outcome


def _fetch(repo: Repository, blobs: list[str], context: Context) -> list[dict[str, Any]]:
    """As many as fit in the job's time. A failure loses none of those before it."""
    rows: list[dict[str, Any]] = []
    until = context.deadline - context.service.config.request_seconds
    for blob in blobs:
        if rows and (time.time() > until or (len(rows) >= FEW_FILES and _is_short(repo))):
            break
        try:
            rows.append({"blob": blob, "text": read_blob(repo, blob), "problem": None})
        except ValueError as error:
            rows.append({"blob": blob, "text": None, "problem": str(error)})
        except (Transient, RateLimited) as error:
            if rows:
                break
            if isinstance(error, RateLimited) or context.job.errors < FEW_TRIES:
                raise
            rows.append({"blob": blob, "text": None, "problem": "could not be fetched"})
    return rows


def _is_short(repo: Repository) -> bool:
    return repo.client.remaining is not None and repo.client.remaining < RESERVE


def _put_in_use(
    connection: sa.Connection, job: Job, listing: Listing, stored: dict[str, str | None], before: str | None
) -> str:
    """After a push that changed nothing that is read, links keep their commit, and so comments their text."""
    blobs = set(listing.blobs.values())
    content = listing.model_dump_json(exclude={"commit", "link_prefix", "tree"})
    packages = [it for it in listing.tree if it.endswith("/__init__.py")]
    version = sha256(f"{content}{packages}{sorted(it for it in blobs if stored[it])}".encode()).hexdigest()
    if unused := [{"unused": it} for it in stored.keys() - blobs]:
        theirs = project_files.delete().filter_by(repo_id=job.repo_id, blob=sa.bindparam("unused"))
        connection.execute(theirs, unused)
    if version == before:
        return "unchanged"
    in_use = {"in_use": listing.model_dump_json(), "version": version}
    connection.execute(projects.update().filter_by(repo_id=job.repo_id).values(in_use))
    return "updated"
