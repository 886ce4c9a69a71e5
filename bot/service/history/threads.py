"""Keeping a repository's stored issues true: each triage stores the thread that it has just read."""

import time
from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.domain.thread import Thread
from bot.earlier import afresh, as_configured, search_results, text_of
from bot.github.records import IssueRecord
from bot.github.repository import Repository
from bot.related import Index, Reply, merit
from bot.service.db.tables import repositories, upsert
from bot.service.history.indexes import SEARCH_EVERY_SECONDS
from bot.service.history.tables import attachments, earlier_issues, enrol, histories, next_revision
from bot.service.jobs.context import Context
from bot.service.jobs.job import Job
from bot.service.jobs.opinions import drop_answers
from bot.service.projects.tables import projects
from bot.settings import Settings

BACKFILL_EVERY = 6 * 3600  # a later one lists only what changed, for the events that never arrived


@dataclass
class Earlier:
    """The earlier issues for one triage. Until the history is complete, the forge's search stands in."""

    context: Context
    was_partial: bool = False  # it had neither, so the issue needs a second look

    def __call__(self, repo: Repository, thread: Thread, settings: Settings) -> Index | None:
        job, indexes = self.context.job, self.context.service.indexes
        with self.context.engine.connect() as connection:
            history = connection.execute(histories.select().filter_by(repo_id=job.repo_id)).first()
        index, is_loaded = indexes.get(history.repo_id, history.started_at) if history else (None, False)
        if not (history and history.listed_until and is_loaded):
            if indexes.may_search(job.repo_id):
                index = search_results(repo, thread, settings) or index
            else:
                self.was_partial = True
        return afresh(index or Index(), repo, thread, settings, self._forget)

    def _forget(self, number: int) -> None:
        self.context.enqueue(replace(self.context.job.afresh(), kind="forget-issue", number=number))


def remember(job: Job, context: Context, thread: Thread, settings: Settings, *, awaits_history: bool) -> None:
    row = issue_row(thread, thread.repo, time.time()) | _answer(thread, settings)
    with context.engine.begin() as connection:
        enrol(connection, job)
        if not (revision := next_revision(connection, job)):
            return
        history = enrol(connection, job)  # read under the lock, so a backfill cannot end unseen
        row |= {"repo_id": job.repo_id, "revision": revision, "awaits_history": awaits_history}
        upsert(connection, earlier_issues, row)
        if awaits_history and history.listed_until:  # it has just ended, or the index is still loading
            context.service.backlog.enqueue(connection, job.afresh(), SEARCH_EVERY_SECONDS)
    if history.due_at < time.time():
        follow(job, context)


def issue_row(issue: IssueRecord | Thread, repo: str, read_at: float) -> dict[str, Any]:
    return {
        "number": issue.number,
        "read_at": read_at,
        "text": asdict(text_of(issue, repo)),
        "url": issue.url,
        "author": issue.author,
        "created_at": issue.created_at.timestamp(),
        "is_open": issue.is_open,
    }


def _answer(thread: Thread, settings: Settings) -> dict[str, Any]:
    best, url = 0, None
    for it in thread.comments:
        reply = Reply(it.body, None, it.author, it.by_bot, it.by_maintainer)
        if (found := merit(as_configured(reply, thread.author, settings))) > best:
            best, url = found, f"{thread.url}#issuecomment-{it.id}"
    return {"answer_merit": best, "answer_url": url}


def follow(job: Job, context: Context) -> str:
    """Start a backfill, unless another job has just done so."""
    if not context.service.config.issue_medic_history:
        return "unchanged"
    now = time.time()
    with context.engine.begin() as connection:
        since = enrol(connection, job).listed_until
        due = histories.update().filter_by(repo_id=job.repo_id).where(histories.c.due_at < now)
        if not connection.execute(due.values(due_at=now + BACKFILL_EVERY)).rowcount:
            return "unchanged"
        detail = {"list": "issues", "started": now, "from": since, "since": since, "page": None}
        first = Job("backfill", job.repo, job.repo_id, 0, job.installation, job.delivery, detail)
        context.service.backlog.enqueue(connection, first)
    return "followed"


def forget_issue(job: Job, context: Context) -> str:
    """An empty row stays, so that other instances drop the issue too and a late page cannot bring it back."""
    key = {"repo_id": job.repo_id, "number": job.number}
    with context.engine.begin() as connection:
        if revision := next_revision(connection, job):
            empty = dict.fromkeys(earlier_issues.c.keys())
            upsert(connection, earlier_issues, empty | key | {"revision": revision, "read_at": time.time()})
            connection.execute(attachments.delete().filter_by(**key))
            drop_answers(connection, job)
    return "forgotten"


def forget(job: Job, context: Context) -> str:
    """Delete all that is stored of a repository or, if the job names none, of a whole installation."""
    ids = (repositories, repositories.c.id), (histories, histories.c.repo_id), (projects, projects.c.repo_id)
    with context.engine.begin() as connection:
        for table, id in ids:
            theirs = id == job.repo_id if job.repo_id else table.c.installation == job.installation
            for repo_id in connection.scalars(table.delete().where(theirs).returning(id)):
                context.service.indexes.drop(repo_id)
                context.service.shelf.drop(repo_id)
    if context.engine.name == "sqlite":  # its log would keep the text until it is overwritten
        with context.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return "forgotten"
