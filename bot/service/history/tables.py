"""The tables that hold issue text, all of it redacted. Deleting a row of `histories` deletes its text."""

import time
from typing import Any

import sqlalchemy as sa

from bot.github.errors import Gone
from bot.service.db.tables import metadata, upsert
from bot.service.jobs.following import is_stopped
from bot.service.jobs.job import Job

histories = sa.Table(
    "histories",
    metadata,
    sa.Column("repo_id", sa.Text, primary_key=True),
    sa.Column("installation", sa.BigInteger),
    sa.Column("started_at", sa.Double, nullable=False),
    sa.Column("revision", sa.BigInteger, nullable=False),  # grows with each change to its issues
    sa.Column("listed_until", sa.Double),  # null until the first backfill ends
    sa.Column("due_at", sa.Double, nullable=False),  # of the next backfill
)


def _repository() -> sa.Column[str]:
    return sa.Column(
        "repo_id", sa.Text, sa.ForeignKey("histories.repo_id", ondelete="CASCADE"), primary_key=True
    )


earlier_issues = sa.Table(
    "earlier_issues",
    metadata,
    _repository(),
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("read_at", sa.Double, nullable=False),
    sa.Column("text", sa.JSON(none_as_null=True)),  # null, like the rest, once deleted or transferred
    sa.Column("url", sa.Text),
    sa.Column("author", sa.Text),
    sa.Column("created_at", sa.Double),
    sa.Column("is_open", sa.Boolean),
    sa.Column("answer_merit", sa.Integer),  # null until its replies have been read
    sa.Column("answer_url", sa.Text),
    sa.Column("awaits_history", sa.Boolean),  # it was answered before the first backfill ended
    sa.Index("earlier_issues_by_revision", "repo_id", "revision"),
)

attachments = sa.Table(
    "attachments",
    metadata,
    _repository(),
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("url_hash", sa.Text, primary_key=True),  # a signed URL is a secret
    sa.Column("contents", sa.JSON, nullable=False),
)

consultations = sa.Table(
    "consultations",
    metadata,
    _repository(),
    sa.Column("number", sa.BigInteger, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("asked_at", sa.Double, nullable=False),
    sa.Column("result", sa.JSON(none_as_null=True)),  # null while the call runs
)


def enrol(connection: sa.Connection, job: Job) -> sa.Row[Any]:
    """The repository's row of `histories`, made if it has none."""
    address = {"repo_id": job.repo_id, "installation": job.installation}
    query = histories.select().filter_by(**address)
    if row := connection.execute(query).first():
        return row
    if is_stopped(connection, job):  # while this job ran
        raise Gone(f"the webhook of {job.repo} was deleted")
    start = {"started_at": time.time(), "revision": 0, "due_at": 0}
    upsert(connection, histories, address | start, keep=tuple(start))
    return connection.execute(query).one()


def next_revision(connection: sa.Connection, job: Job) -> int | None:
    """Call this before a write. None means that the repository was forgotten while the job ran.

    Its lock on the row makes revisions commit in order, so a reader that has seen one has seen all before it.
    """
    update = histories.update().filter_by(repo_id=job.repo_id).values(revision=histories.c.revision + 1)
    revision: int | None = connection.scalar(update.returning(histories.c.revision))
    return revision
