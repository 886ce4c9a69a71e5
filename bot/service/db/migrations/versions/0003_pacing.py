"""The pace of writes, repositories whose webhook is gone, second looks, and the health check's row."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("repositories", sa.Column("has_hook", sa.Boolean))
    op.add_column("pauses", sa.Column("strikes", sa.Integer))
    op.add_column("earlier_issues", sa.Column("awaits_history", sa.Boolean))
    op.create_table(
        "paces",
        sa.Column("installation", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("booked_until", sa.Double, nullable=False),
    )
    op.create_table("stopped", sa.Column("repo_id", sa.Text, primary_key=True))
    op.create_table(
        "probes",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("filler", sa.LargeBinary, nullable=False),
    )
