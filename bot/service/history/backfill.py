"""Listing a repository's issues and then its comments, one page a job. The job holds the position."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from bot.earlier import is_report, reply_of
from bot.github.client import Json
from bot.github.errors import Gone, Refused
from bot.github.records import CommentRecord, IssueRecord
from bot.github.repository import Repository
from bot.github.settings import settings_of
from bot.related import merit
from bot.service.db.tables import upsert
from bot.service.history.tables import earlier_issues, histories, next_revision
from bot.service.history.threads import BACKFILL_EVERY, forget, issue_row
from bot.service.jobs.context import Context
from bot.service.jobs.job import Job
from bot.service.jobs.sweep import OVERLAP_SECONDS

RESERVE = 500  # calls of each hour that are left for triage
RESERVE_WAIT = 900


def backfill(job: Job, context: Context) -> str:
    repo, read_at = context.repository(), time.time()
    listing_issues = job.detail["list"] == "issues"
    try:
        items, page = _read_page(repo, job.detail)
    except Gone as error:  # uninstalled while a triage was storing its issue
        if context.may_pass(error):
            raise
        return forget(job, context)
    except Refused as error:
        raise Gone(str(error), error.status) if error.status in (404, 410) else error from None
    if listing_issues:
        issues = (IssueRecord.of(it) for it in items if it.get("pull_request") is None)
        rows = [_row(issue, repo, read_at) for issue in issues if is_report(issue)]
    else:
        rows = _answers(items, repo, job, context)
    sequel = _sequel(job, repo, items, page)

    with context.engine.begin() as connection:
        if (revision := next_revision(connection, job)) is None:
            return "gone"
        (_store_issues if listing_issues else _store_answers)(connection, job, rows, revision)
        progress = {"due_at": read_at + BACKFILL_EVERY}
        if sequel:
            is_short = repo.client.remaining is not None and repo.client.remaining < RESERVE
            context.service.backlog.enqueue(connection, sequel, RESERVE_WAIT if is_short else 0)
        else:
            progress["listed_until"] = job.detail["started"] - OVERLAP_SECONDS
            unanswered = earlier_issues.update().filter_by(repo_id=job.repo_id, answer_merit=None)
            connection.execute(unanswered.values(answer_merit=0, revision=revision))
            _look_again(connection, job, context)
        connection.execute(histories.update().filter_by(repo_id=job.repo_id).values(progress))
    return "listed"


def _look_again(connection: sa.Connection, job: Job, context: Context) -> None:
    """At the issues that were answered without their earlier ones."""
    waiting = earlier_issues.update().filter_by(repo_id=job.repo_id, awaits_history=True)
    for number in connection.scalars(
        waiting.values(awaits_history=False).returning(earlier_issues.c.number)
    ).all():
        context.service.backlog.enqueue(
            connection, replace(job.afresh(), kind="triage", number=number, detail={})
        )


def _read_page(repo: Repository, position: dict[str, Any]) -> tuple[list[Json], str | None]:
    if position["page"]:
        return repo.client.page(position["page"])
    query = {"per_page": 100, **repo.ISSUE_FILTER}
    if position["since"]:
        query["since"] = datetime.fromtimestamp(position["since"], UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    if position["list"] == "issues":
        return repo.client.page(f"{repo.path}/issues", {"state": "all", **query})
    return repo.client.page(f"{repo.path}/issues/comments", query)


def _sequel(job: Job, repo: Repository, items: list[Json], page: str | None) -> Job | None:
    """A list in order of change goes on from a time: pages shift, and GitHub serves only so many."""
    position: dict[str, Any] = job.detail | {"page": page}
    if page is None:
        if job.detail["list"] == "comments":
            return None
        position |= {"list": "comments", "since": job.detail["from"]}
    else:
        times = [datetime.fromisoformat(item["updated_at"]).timestamp() for item in items]
        in_order = "direction" in repo.ISSUE_FILTER and times and times == sorted(times)
        if in_order and times[-1] - 1 > max(times[0], position["since"] or 0):
            position |= {"since": times[-1] - 1, "page": None}
    # The id follows from this job's, so a page that is run twice does not fork the backfill.
    step = job.detail.get("step", 0) + 1
    id = f"{job.id.partition('.')[0]}.{step}"
    return replace(job.afresh(), id=id, detail=position | {"step": step})


def _row(issue: IssueRecord, repo: Repository, read_at: float) -> dict[str, Any]:
    no_replies = {} if issue.comments else {"answer_merit": 0, "answer_url": None}
    return issue_row(issue, repo.name, read_at) | no_replies


def _store_issues(connection: sa.Connection, job: Job, rows: list[dict[str, Any]], revision: int) -> None:
    for row in rows:
        query = sa.select(earlier_issues.c.read_at).filter_by(repo_id=job.repo_id, number=row["number"])
        if (connection.scalar(query) or 0) < row["read_at"]:  # or a triage has seen it since
            upsert(connection, earlier_issues, row | {"repo_id": job.repo_id, "revision": revision})


def _answers(items: list[Json], repo: Repository, job: Job, context: Context) -> list[dict[str, Any]]:
    comments = [CommentRecord.of(item) for item in items]
    query = sa.select(earlier_issues.c.number, earlier_issues.c.author).filter_by(repo_id=job.repo_id)
    with context.engine.connect() as connection:
        rows = connection.execute(query.where(earlier_issues.c.number.in_(it.number for it in comments)))
        reporters = {number: author for number, author in rows if author}
    return [
        {"number": it.number, "answer_merit": found, "answer_url": it.url}
        for it in comments
        if it.number in reporters
        and (found := merit(reply_of(it, reporters[it.number], settings_of(repo)[0])))
    ]


def _store_answers(connection: sa.Connection, job: Job, rows: list[dict[str, Any]], revision: int) -> None:
    for row in rows:
        issue = earlier_issues.update().filter_by(repo_id=job.repo_id, number=row["number"])
        is_better = sa.func.coalesce(earlier_issues.c.answer_merit, 0) < row["answer_merit"]
        connection.execute(issue.where(is_better).values(row | {"revision": revision}))
