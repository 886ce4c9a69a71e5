"""Each repository's own files and releases."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "projects",
        sa.Column("repo_id", sa.Text, primary_key=True),
        sa.Column("installation", sa.BigInteger),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("checked_at", sa.Double),
        sa.Column("latest", sa.Text),
        sa.Column("in_use", sa.Text),
        sa.Column("version", sa.Text),
    )
    op.create_table(
        "project_files",
        sa.Column(
            "repo_id", sa.Text, sa.ForeignKey("projects.repo_id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("blob", sa.Text, primary_key=True),
        sa.Column("text", sa.Text),
        sa.Column("problem", sa.Text),
    )
