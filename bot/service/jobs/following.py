"""Which repositories the server follows: from their first delivery until their webhook is deleted."""

import time

import sqlalchemy as sa

from bot.service.db.tables import insert_into, repositories, stopped, upsert
from bot.service.jobs.job import Job


def note_heard(connection: sa.Connection, source: Job) -> bool:
    """Have it swept from now on, under its present name and installation. True if the store never knew it."""
    address = {"id": source.repo_id, "name": source.repo, "installation": source.installation}
    row = connection.execute(repositories.select().filter_by(id=source.repo_id)).first()
    if row and (row.name, row.installation) == (source.repo, source.installation):
        return False
    now = int(time.time())
    times = {"first_heard": now, "swept_until": now}
    upsert(connection, repositories, address | times, keep=tuple(times))
    was_stopped = connection.execute(stopped.delete().filter_by(repo_id=source.repo_id)).rowcount
    return row is None and not was_stopped


def stop(connection: sa.Connection, source: Job) -> list[Job]:
    """Of a repository, or of a whole owner's if it has no id. Returns the jobs that forget their text."""
    sources = [source]
    if not source.repo_id:
        theirs = repositories.c.name.istartswith(f"{source.repo}/", autoescape=True)
        rows = connection.execute(repositories.select().where(theirs))
        sources = [Job("sweep", it.name, it.id, delivery=source.delivery) for it in rows]
    for it in sources:
        connection.execute(repositories.delete().filter_by(id=it.repo_id))
        connection.execute(
            insert_into(connection, stopped).values(repo_id=it.repo_id).on_conflict_do_nothing()
        )
    return [Job("forget", it.repo, it.repo_id, delivery=it.delivery) for it in sources]


def is_stopped(connection: sa.Connection, job: Job) -> bool:
    return connection.scalar(stopped.select().filter_by(repo_id=job.repo_id)) is not None
