import json
import math
import time
from datetime import UTC, datetime, timedelta

import pytest

from bot.files.datasets import read_all
from bot.github import retries
from bot.github.client import Client
from bot.reply.marker import Marker
from fake_github import Fault
from tests.cli.running import TOKEN, run, write_lines

START = datetime(2024, 1, 1, tzinfo=UTC)


@pytest.fixture(autouse=True)
def credentials(github, monkeypatch):
    monkeypatch.setattr(retries, "FEW_TRIES", 2)
    for name, value in github.env("token").items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "issues.jsonl"


def fill(repo, count):
    for day in range(count):
        at = START + timedelta(day)
        repo.open_issue(f"Issue {day + 1}", "text", at=at).comment("reply", by="maya", at=at)


def export(out, *arguments):
    ran = run("export", *(arguments or ["acme/lantern"]), "--out", out)
    assert ran.status == 0, ran.err
    return read_all([out])


def test_issues_with_labels_and_comments_but_no_pull_requests_or_secrets(repo, tmp_path):
    issue = repo.open_issue("显存不足", f"token: {TOKEN}", at=START)
    issue.comment(f"Revoke {TOKEN}", by="maya", at=START + timedelta(1))
    issue.label("bug", by="maya")
    issue.close()
    repo.open_issue("A fix", pull_request=True).comment("Thanks")
    (record,) = export(tmp_path / "issues.jsonl.gz")
    assert (record.id, record.title, record.author, record.created_at) == (
        "acme/lantern#1",
        "显存不足",
        "rita",
        START,
    )
    assert (record.state, record.labels, record.url) == ("closed", ("bug",), issue.html_url)
    assert [(it.author, it.created_at) for it in record.comments] == [("maya", START + timedelta(1))]
    assert TOKEN not in str(record.row)


def test_requests_go_by_the_page_and_a_second_run_fetches_only_what_changed(github, repo, out):
    fill(repo, 230)
    assert [len(it.comments) for it in export(out)] == [1] * 230
    assert len(github.calls) == 6

    rows = [json.loads(line) for line in out.read_text().splitlines()]
    write_lines(out, [rows[0] | {"category": "hang"}, *rows[1:]])
    repo.issues[1].edit(title="Edited")
    repo.issues[2].comment("Again")
    repo.issues[3].comments[0].edit("Edited")
    repo.issues[4].comments[0].delete(by="maya")
    repo.issues[4].tick()
    repo.open_issue("New")
    records = export(out)
    assert len(github.calls) == 6 + 3  # a page of each list, and the comments of the issue that lost one
    assert (len(records), records[0].title, records[0].text("category")) == (231, "Edited", "hang")
    assert [[reply.body for reply in it.comments] for it in records[1:4]] == [
        ["reply", "Again"],
        ["Edited"],
        [],
    ]


def test_comments_older_than_the_last_run_come_with_a_transferred_issue(repo, out):
    fill(repo, 3)
    export(out)
    moved = repo.open_issue("From another repository", at=START)
    moved.comment("An old reply", at=START)
    moved.tick()
    assert [it.body for it in export(out)[-1].comments] == ["An old reply"]


def test_an_interrupted_run_keeps_the_old_file_and_resumes(github, repo, out):
    fill(repo, 1)
    export(out)
    before = out.read_bytes()
    fill(repo, 330)
    original = Client._call

    def interrupted(client, *arguments, **more):
        if len(github.calls_to("/issues/comments")) == 4:
            raise KeyboardInterrupt
        return original(client, *arguments, **more)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Client, "_call", interrupted)
        assert run("export", "acme/lantern", "--out", out).status != 0
    assert out.read_bytes() == before
    with out.with_name("issues.jsonl.part").open("a") as journal:
        journal.write('{"cut sho')
    assert [len(it.comments) for it in export(out)] == [1] * 331
    assert len(github.calls_to("/issues/comments")) == 5
    assert list(out.parent.iterdir()) == [out]


def test_it_waits_out_a_rate_limit_and_retries_a_failure(github, repo, out, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    fill(repo, 2)
    github.faults += [Fault(429, on="comments", headers={"Retry-After": "90"}), Fault(502, on="issues$")]
    assert len(export(out)) == 2
    assert 90 in waits


def test_a_lasting_failure_is_reported(github, repo, out):
    github.faults.append(Fault(503, times=math.inf))
    ran = run("export", "acme/lantern", "--out", out)
    assert (ran.status, out.exists()) == (2, False)
    assert "503" in ran.err
    assert "resumes" in ran.err


def test_only_a_maintainers_correction_becomes_the_category(repo, out):
    corrected = repo.open_issue("Stops")
    corrected.comment("/diagnose as data", by="maya")
    corrected.comment("/diagnose as hang", by="maya")
    repo.open_issue("Slow").comment("/diagnose as hang", by="stranger")
    repo.open_issue("Quoted").comment("> /diagnose as hang", by="maya")
    assert [it.text("category") for it in export(out)] == ["hang", None, None]


def test_a_label_that_a_person_removed_reaches_evaluate(repo, out):
    issue = repo.open_issue("Stops")
    issue.comment(Marker(kind="diagnosis", rules=("some-rule",)).line(), by="medic[bot]")
    issue.label("failure: hang", by="medic[bot]")
    issue.unlabel("failure: hang", by="maya")
    export(out)
    assert len(export(out)[0].label_events) == 2
    assert run("evaluate", out, "--json").objects[0]["rules"]["some-rule"]["labels_removed"] == 1


def test_another_file_is_never_overwritten(github, repo, out):
    fill(repo, 1)
    export(out)
    assert "holds another export" in run("export", "acme/other", "--out", out).refusal
    out.write_text("my notes")
    assert "is not an export" in run("export", "acme/lantern", "--out", out).refusal
    assert out.read_text() == "my notes"


def test_an_unknown_repository(github, out):
    assert "404 Not Found; check the name" in run("export", "acme/none", "--out", out).refusal
    assert "OWNER/NAME" in run("export", "acme", "--out", out).refusal


def test_a_manifest_gets_its_text(github, repo, out, tmp_path):
    fill(repo, 30)
    fill(github.repo("acme/y"), 1)
    issues = [f"lantern/issues/{number}" for number in range(30, 10, -1)] + ["y/issues/1", "gone/issues/1"]
    entries = [{"url": f"https://github.com/acme/{it}", "category": "hang"} for it in issues]
    manifest = write_lines(tmp_path / "manifest.jsonl", entries)
    records = export(out, "--manifest", manifest)
    assert [it.title for it in records] == [f"Issue {number}" for number in [*range(30, 10, -1), 1]]
    assert {it.text("category") for it in records} == {"hang"}
    assert len(github.calls) == 3
    assert "left out 1 " in run("export", "--manifest", manifest, "--out", out).err
    assert len(github.calls) == 4
