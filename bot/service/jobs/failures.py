"""Jobs that failed for good, kept with their reason until they are retried or a later job does their work."""

import time
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from bot.service.db.tables import failures, upsert
from bot.service.jobs.job import Job


@dataclass(frozen=True)
class Failure:
    job: Job
    reason: str
    failed_at: float


def keep(connection: sa.Connection, job: Job, reason: str) -> None:
    row = {"subject": job.subject, "job": asdict(job), "reason": reason, "failed_at": time.time()}
    upsert(connection, failures, row)


def clear(connection: sa.Connection, job: Job) -> None:
    match = failures.c.subject == job.subject
    if connection.scalar(sa.select(failures.c.subject).where(match)):  # a read spares SQLite's write lock
        connection.execute(failures.delete().where(match))


def kept(connection: sa.Connection) -> list[Failure]:
    rows = connection.execute(failures.select().order_by(failures.c.failed_at))
    return [Failure(Job.from_json(row.job), row.reason, row.failed_at) for row in rows]


def count(connection: sa.Connection) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(failures)).scalar_one()
