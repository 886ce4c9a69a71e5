"""Finding what happened while no webhook got through: GitHub does not send one twice."""

import time
from dataclasses import replace
from datetime import UTC, datetime

import sqlalchemy as sa

from bot.github.errors import Gone, Refused
from bot.github.repository import Repository
from bot.service.db.tables import repositories, upsert
from bot.service.history.tables import histories
from bot.service.jobs.context import Context, Service
from bot.service.jobs.job import Job

OVERLAP_SECONDS = 60  # GitHub's clock is not ours, and its lists lag


def note_heard(connection: sa.Connection, sweep: Job) -> None:
    """Have this repository swept from now on, under its present name and installation."""
    address = {"id": sweep.repo_id, "name": sweep.repo, "installation": sweep.installation}
    if connection.scalar(sa.select(repositories.c.id).filter_by(**address)) is None:
        now = int(time.time())
        times = {"first_heard": now, "swept_until": now}
        upsert(connection, repositories, address | times, keep=tuple(times))


def start_round(service: Service, name: str) -> None:
    """Enqueue a sweep of each repository. A round of the same name is not enqueued twice."""
    with service.engine.connect() as connection:
        rows = connection.execute(repositories.select()).all()
    for row in rows:
        if service.forge.credentials.allows(row.name):
            job = Job("sweep", row.name, row.id, installation=row.installation, delivery="sweep")
            service.enqueue(replace(job, id=f"sweep-{row.id}-{name}"))


def sweep(job: Job, context: Context) -> str:
    mine = repositories.c.id == job.repo_id
    with context.engine.connect() as connection:
        row = connection.execute(repositories.select().where(mine)).first()
    if row is None:
        raise Gone(f"{job.repo} is no longer followed")
    started = time.time()
    since = max(row.first_heard, row.swept_until - OVERLAP_SECONDS)
    try:
        numbers = _changed(context.repository(), _moment(since), _moment(row.first_heard))
    except (Gone, Refused) as error:
        if isinstance(error, Refused) and error.status not in (404, 410):
            raise
        with context.engine.begin() as connection:  # its next delivery, if one comes, brings it back
            connection.execute(repositories.delete().where(mine))
            connection.execute(histories.delete().filter_by(repo_id=job.repo_id))
        raise Gone(str(error)) from None
    for number in sorted(numbers):
        context.enqueue(replace(job.afresh(), kind="triage", number=number))
    with context.engine.begin() as connection:
        connection.execute(repositories.update().where(mine).values(swept_until=started))
    return "swept"


def _changed(repository: Repository, since: datetime, first_heard: datetime) -> set[int]:
    """The issues that may have sent an event. Looking again at one that was not missed writes nothing."""
    numbers: set[int] = set()
    others: set[int] = set()
    for issue in repository.issues(since):
        is_ours = issue.created_at >= first_heard and not issue.by_bot
        just_closed = issue.closed_at is not None and issue.closed_at >= since
        (numbers if is_ours or just_closed else others).add(issue.number)
    if others:  # a label or a milestone is no reason to speak on an issue from before the bot's time
        people = (comment for comment in repository.comments(since) if not comment.by_bot)
        numbers |= others & {comment.number for comment in people}
    return numbers


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
