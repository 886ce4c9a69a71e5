"""The bot's own tables as they are now; migrations/ gets a database there. Times are Unix seconds."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

metadata = sa.MetaData()

repositories = sa.Table(
    "repositories",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("installation", sa.BigInteger),
    sa.Column("first_heard", sa.Double, nullable=False),
    sa.Column("swept_until", sa.Double, nullable=False),
    sa.Column("has_hook", sa.Boolean),  # whether a sweep has seen our webhook listed; null until one looks
)

# Repositories whose webhook was deleted, until their next delivery.
stopped = sa.Table("stopped", metadata, sa.Column("repo_id", sa.Text, primary_key=True))

pauses = sa.Table(
    "pauses",
    metadata,
    sa.Column("installation", sa.BigInteger, primary_key=True, autoincrement=False),  # 0 for a token
    sa.Column("until", sa.Double, nullable=False),
    sa.Column("strikes", sa.Integer),  # the limits in a row before this one
)

paces = sa.Table(
    "paces",
    metadata,
    sa.Column("installation", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("booked_until", sa.Double, nullable=False),  # when its writes would end at an even pace
)

# One row, which the health check writes.
probes = sa.Table(
    "probes",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("filler", sa.LargeBinary, nullable=False),
)

failures = sa.Table(
    "failures",
    metadata,
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("job", sa.JSON, nullable=False),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("failed_at", sa.Double, nullable=False),
)


def insert_into(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def upsert(
    connection: sa.Connection, table: sa.Table, row: dict[str, Any], keep: tuple[str, ...] = ()
) -> None:
    """Insert the row or replace the one with its key, except for the columns to keep."""
    insert = insert_into(connection, table)
    changes = {name: value for name, value in row.items() if name not in keep}
    connection.execute(
        insert.values(row).on_conflict_do_update(index_elements=table.primary_key, set_=changes)
    )
