"""The repositories that were heard from, rate-limit pauses and failed jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "repositories",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("installation", sa.BigInteger),
        sa.Column("first_heard", sa.Double, nullable=False),
        sa.Column("swept_until", sa.Double, nullable=False),
    )
    op.create_table(
        "pauses",
        sa.Column("installation", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_table(
        "failures",
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("job", sa.JSON, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("failed_at", sa.Double, nullable=False),
    )
