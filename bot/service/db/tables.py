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
)

pauses = sa.Table(
    "pauses",
    metadata,
    sa.Column("installation", sa.BigInteger, primary_key=True, autoincrement=False),  # 0 for a token
    sa.Column("until", sa.Double, nullable=False),
)

failures = sa.Table(
    "failures",
    metadata,
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("job", sa.JSON, nullable=False),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("failed_at", sa.Double, nullable=False),
)


def upsert(
    connection: sa.Connection, table: sa.Table, row: dict[str, Any], keep: tuple[str, ...] = ()
) -> None:
    """Insert the row or replace the one with its key, except for the columns to keep."""
    insert = sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
    changes = {name: value for name, value in row.items() if name not in keep}
    connection.execute(
        insert.values(row).on_conflict_do_update(index_elements=table.primary_key, set_=changes)
    )
