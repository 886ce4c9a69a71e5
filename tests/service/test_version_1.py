"""What release 0.1 stored. The files in version-1/ were made with it, and are never regenerated."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.reply.marker import read_marker
from fake_github.serving import Server
from tests.service.helpers import NO_SWEEP, database_of
from tests.threads import NO_MODULE, days_ago
from tests.ways import look

STORED = Path(__file__).with_name("version-1")
REPORT = ("No module named quokka_internal", NO_MODULE.replace("cv2", "quokka_internal"))


@pytest.fixture
def answered(repo):
    """An issue as that release left it, on which a maintainer has since replied."""
    issue = repo.open_issue(*REPORT)
    issue.comment((STORED / "comment.md").read_text(encoding="utf-8").strip(), by="medic")
    issue.label("failure: install", by="medic")
    issue.comment("Which Python is this?", by="maya")
    return issue


def test_its_database_opens_with_its_history_and_its_waiting_job_runs(github, repo, tmp_path):
    with closing(sqlite3.connect(tmp_path / "issue-medic.sqlite")) as database:
        database.executescript((STORED / "database.sql").read_text(encoding="utf-8"))
    issues = [repo.open_issue(*REPORT, at=days_ago(1)) for _ in range(3)]
    with Server(github.env() | NO_SWEEP, tmp_path) as server:
        server.wait_idle()
        with database_of(server) as database:
            assert "Wombat" in str(database.execute("SELECT * FROM earlier_issues").fetchall())
    assert len(issues[2].comments) == 1 and "Wombat" not in issues[2].comments[0].body


def test_its_settings_are_read(github, repo):
    repo.files[".github/issue-medic.yml"] = (STORED / "settings.yml").read_bytes()
    result = look(github.env(), repo.open_issue(*REPORT))
    assert (result.settings_error, result.dry_run, len(result.settings.rules.add)) == (None, True, 1)


def test_its_comment_loses_other_issues_titles_and_nothing_else(github, answered):
    before = answered.comments[0].body
    assert read_marker(before).rules == ("module-missing",)
    look(github.env(), answered)
    assert answered.comments[0].body == before.replace(" Project Wombat: no module named quokka_internal", "")
    assert not look(github.env(), answered).wrote


def test_its_comment_loses_what_the_reporter_removes(github, answered):
    answered.edit(title="No module", body=NO_MODULE)
    look(github.env(), answered)
    assert "quokka" not in answered.comments[0].body
    assert "`python -m pip list`" in answered.comments[0].body
    assert not look(github.env(), answered).wrote


def test_the_label_that_came_with_its_comment_is_still_the_bots(github, answered):
    answered.label("failure: hang", by="medic")
    answered.comment("/diagnose off", by="maya")
    look(github.env(), answered)
    assert answered.labels == ["failure: hang"]
