"""The tables that hold a repository's files. Deleting a row of `projects` deletes its text."""

import time
from typing import Any

import sqlalchemy as sa

from bot.github.errors import Gone
from bot.service.db.tables import metadata, upsert
from bot.service.jobs.following import is_stopped
from bot.service.jobs.job import Job

projects = sa.Table(
    "projects",
    metadata,
    sa.Column("repo_id", sa.Text, primary_key=True),
    sa.Column("installation", sa.BigInteger),
    sa.Column("started_at", sa.Double, nullable=False),
    sa.Column("due_at", sa.Double, nullable=False),  # of the next check
    sa.Column("checked_at", sa.Double),  # when the last check that ended began
    sa.Column("latest", sa.Text),  # the Listing whose files are being fetched, or were last
    sa.Column("in_use", sa.Text),  # the Listing whose files are all stored
    sa.Column("version", sa.Text),  # a hash of what `in_use` holds
)

project_files = sa.Table(
    "project_files",
    metadata,
    sa.Column("repo_id", sa.Text, sa.ForeignKey("projects.repo_id", ondelete="CASCADE"), primary_key=True),
    sa.Column(
        "blob", sa.Text, primary_key=True
    ),  # Git's hash, so a push costs only the files that it changed
    sa.Column("text", sa.Text),
    sa.Column("problem", sa.Text),  # why there is no text
)


def state_of(connection: sa.Connection, job: Job) -> sa.Row[Any] | None:
    """The repository's row, less its listings, which are large."""
    columns = (it for it in projects.c if it.name not in ("latest", "in_use"))
    return connection.execute(sa.select(*columns).filter_by(repo_id=job.repo_id)).first()


def enrol(connection: sa.Connection, job: Job) -> sa.Row[Any]:
    row = state_of(connection, job)
    if row is None or row.installation != job.installation:
        address = {"repo_id": job.repo_id, "installation": job.installation}
        start = {"started_at": time.time(), "due_at": 0}
        upsert(connection, projects, address | start, keep=tuple(start))
        row = state_of(connection, job)
    if row is None or is_stopped(connection, job):  # while this job ran
        raise Gone(f"the webhook of {job.repo} was deleted")
    return row
