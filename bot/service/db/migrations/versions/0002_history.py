"""Each repository's earlier issues, and the attachments that were read."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _repository() -> sa.Column[str]:
    return sa.Column(
        "repo_id", sa.Text, sa.ForeignKey("histories.repo_id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.create_table(
        "histories",
        sa.Column("repo_id", sa.Text, primary_key=True),
        sa.Column("installation", sa.BigInteger),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("listed_until", sa.Double),
        sa.Column("due_at", sa.Double, nullable=False),
    )
    op.create_table(
        "earlier_issues",
        _repository(),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("read_at", sa.Double, nullable=False),
        sa.Column("text", sa.JSON(none_as_null=True)),
        sa.Column("url", sa.Text),
        sa.Column("author", sa.Text),
        sa.Column("created_at", sa.Double),
        sa.Column("is_open", sa.Boolean),
        sa.Column("answer_merit", sa.Integer),
        sa.Column("answer_url", sa.Text),
    )
    op.create_index("earlier_issues_by_revision", "earlier_issues", ["repo_id", "revision"])
    op.create_table(
        "attachments",
        _repository(),
        sa.Column("number", sa.BigInteger, primary_key=True),
        sa.Column("url_hash", sa.Text, primary_key=True),
        sa.Column("contents", sa.JSON, nullable=False),
    )
