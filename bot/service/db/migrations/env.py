"""Alembic's entry point. bot.service.db.store supplies the connection, locked and inside a transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="issue_medic_version")
context.run_migrations()
