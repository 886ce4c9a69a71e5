"""The calls to the language model, and how each ended."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "consultations",
        sa.Column(
            "repo_id", sa.Text, sa.ForeignKey("histories.repo_id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("asked_at", sa.Double, nullable=False),
        sa.Column("result", sa.JSON(none_as_null=True)),
    )
