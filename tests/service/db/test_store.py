import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest
import sqlalchemy as sa

from bot.domain.errors import InputError
from bot.service.db import store
from bot.service.db.tables import metadata
from bot.service.jobs.job import Job
from fake_github import FakeGitHub
from fake_github.serving import Server
from tests.service.helpers import NO_SWEEP, open_unswept_failure

VERSION_1 = Path(__file__).with_name("version-1.sql")


def test_the_migrations_make_the_tables_that_the_code_declares(database_url):
    with store.opened(database_url) as engine:
        store.migrate(engine)
        store.migrate(engine)
        found = sa.MetaData()
        found.reflect(engine)

    def shape(table):
        return [(it.name, it.type.python_type, it.nullable, it.primary_key) for it in table.columns]

    assert {name: shape(found.tables[name]) for name in metadata.tables} == {
        name: shape(table) for name, table in metadata.tables.items()
    }


def test_checking_a_store_creates_no_table(database_url):
    store.check_store(database_url)
    with store.opened(database_url) as engine:
        assert sa.inspect(engine).get_table_names() == []


def test_a_database_from_a_newer_release_is_refused(database_url):
    with store.opened(database_url) as engine:
        store.migrate(engine)
        with engine.begin() as connection:
            connection.exec_driver_sql("UPDATE issue_medic_version SET version_num = '9999'")
        with pytest.raises(InputError, match="a newer issue-medic"):
            store.migrate(engine)


@pytest.mark.parametrize(
    "url", ["jobs.db", "mysql://me:hunter2@db/x", "sqlite://", "postgres://me:hunter2@db:x/y"]
)
def test_an_unusable_url_is_named_but_not_quoted(url):
    with pytest.raises(InputError, match="DATABASE_URL must be") as error:
        store.connect(url)
    assert "hunter2" not in str(error.value)


def test_a_file_that_is_not_a_database_is_left_as_it_is(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("These are somebody's notes.\n" * 50)
    with pytest.raises(InputError, match="not a database"), store.opened(f"sqlite:///{notes}") as engine:
        store.migrate(engine)
    assert notes.read_text() == "These are somebody's notes.\n" * 50


def test_a_job_from_a_newer_release_is_read():
    job = Job("triage", "acme/trainer", "1", 7)
    assert Job.from_json(asdict(job) | {"added_later": True}) == job


def test_a_version_1_database_opens_and_its_jobs_run(tmp_path):
    """The dump holds jobs for issues 1 to 3, ready, running and delayed, and a failure on issue 4."""
    with closing(sqlite3.connect(tmp_path / "issue-medic.sqlite")) as database:
        database.executescript(VERSION_1.read_text())
    with FakeGitHub() as github:
        repo = github.repo("acme/trainer")
        issues = [open_unswept_failure(repo) for _ in range(4)]
        with Server(github.env() | NO_SWEEP, tmp_path) as server:
            server.wait_idle()
            assert [len(issue.comments) for issue in issues] == [1, 1, 1, 0]
            assert "triage acme/trainer#4  POST" in server.run("jobs").stdout


@pytest.mark.heavy
def test_a_role_that_may_make_tables_but_no_schema_is_refused(postgres):
    url = sa.make_url(postgres.new_database())
    with store.opened(url.render_as_string(False)) as engine, engine.begin() as connection:
        connection.exec_driver_sql("CREATE ROLE limited LOGIN; GRANT ALL ON SCHEMA public TO limited")
    with pytest.raises(InputError, match="permission denied for database"):
        store.check_store(url.set(username="limited").render_as_string(False))
