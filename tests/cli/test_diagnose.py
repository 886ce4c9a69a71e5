import gzip
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime

import pytest

from bot.api import diagnose
from bot.reply.marker import Marker
from fake_github import FakeGitHub
from tests.cli.running import MISSING_MODULE, OUT_OF_MEMORY, QUESTION, TOKEN, run, write_lines

COMMAND = [sys.executable, "-c", "from bot.cli import main; main()", "diagnose", "--json"]


@pytest.fixture
def report(tmp_path):
    path = tmp_path / "report.md"
    path.write_text(OUT_OF_MEMORY)
    return path


def test_json_is_what_the_python_function_returns(report):
    (result,) = run("diagnose", "--json", "--title", "Out of memory", report).objects
    assert result == {"id": "report.md", **asdict(diagnose("Out of memory", OUT_OF_MEMORY))}
    assert result["category"] == "out-of-memory"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_report_reads_the_same_however_it_was_saved(report, encoding):
    report.write_text(MISSING_MODULE, "utf-8")
    clean = run("diagnose", "--json", report).objects
    report.write_text(MISSING_MODULE, encoding, newline="\r\n")
    assert run("diagnose", "--json", report).objects == clean


def test_results_keep_the_order_of_the_inputs(report, tmp_path):
    data = tmp_path / "issues.csv.gz"
    data.write_bytes(gzip.compress(b"id,title,body\nb,One,\na,Two,\n"))
    results = run("diagnose", "--json", data, "-", report, stdin=MISSING_MODULE.encode()).objects
    assert [it["id"] for it in results] == ["b", "a", "-", "report.md"]
    assert results[2]["error"] == "ModuleNotFoundError: No module named 'paddle'"


def test_a_data_set_on_standard_input():
    issues = json.dumps([{"number": 4, "title": "Weights", "body": QUESTION}], indent=2)
    (result,) = run("diagnose", "--json", "-", stdin=issues.encode()).objects
    assert (result["id"], result["comment"]) == ("#4", None)


def test_a_gzipped_log(tmp_path):
    path = tmp_path / "train.log.gz"
    path.write_bytes(gzip.compress(OUT_OF_MEMORY.encode()))
    assert run("diagnose", "--json", path).objects[0]["error"].startswith("RuntimeError: CUDA out of memory")


def test_a_closed_issue_is_diagnosed_as_just_opened(tmp_path):
    issue = {"title": "OOM", "body": OUT_OF_MEMORY, "state": "closed", "created_at": "2019-01-01"}
    issue["comments"] = [{"body": "Lower the batch size", "author_association": "OWNER"}]
    assert run("diagnose", "--json", write_lines(tmp_path / "a.jsonl", [issue])).objects[0]["comment"]


@pytest.mark.parametrize("name", ["absent.txt", "absent.jsonl", "."])
def test_an_unreadable_file_is_one_line(tmp_path, name):
    assert str(tmp_path / name) in run("diagnose", tmp_path / name).refusal


def test_an_empty_data_set_is_pointed_out(tmp_path):
    ran = run("diagnose", write_lines(tmp_path / "none.jsonl", []))
    assert (ran.status, ran.out) == (0, "")
    assert "none.jsonl holds no issues" in ran.err


def test_readable_output(report):
    out = run("diagnose", report).out
    assert "out-of-memory (" in out
    assert "failure: out-of-memory" in out
    assert "framework version: 2.1.0" in out
    assert "<!--" not in out


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_reporter_text_is_neither_markup_nor_an_escape_code_and_secrets_are_masked(tmp_path, flags):
    text = f"[/bold] :smile: \x1b]0;owned\x07 \x9b2J \u2028 {TOKEN}"
    issue = {"id": text, "title": text, "body": f"Traceback (most recent call last):\nValueError: {text}"}
    ran = run("diagnose", *flags, write_lines(tmp_path / "a.jsonl", [issue]))
    assert ran.status == 0
    assert "[/bold] :smile:" in ran.out
    assert not any(it in ran.out for it in ("\x1b", "\x07", "\x9b", "\u2028", TOKEN))


def test_settings_apply(report, tmp_path):
    settings = tmp_path / "issue-medic.yml"
    settings.write_text("mode: labels-only\nlabels:\n  out-of-memory: oom\n")
    (result,) = run("diagnose", "--json", "--settings", settings, report).objects
    assert (result["labels"], result["comment"]) == (["oom"], None)


@pytest.mark.parametrize("order", ["created_at", "number", None])
def test_history_gives_only_earlier_issues_of_the_same_repository(tmp_path, order):
    issues = [
        {"id": name, "repo": repo, "title": f"CUDA out of memory, {name}", "body": OUT_OF_MEMORY}
        | {"created_at": {"created_at": f"2024-01-0{day}"}, "number": {"number": day}, None: {}}[order]
        for day, (name, repo) in enumerate([("x", "a/other"), ("first", "a/b"), ("second", "a/b")], 1)
    ]
    data = write_lines(tmp_path / "issues.jsonl", issues)
    results = run("diagnose", "--json", "--history", data, data).objects
    assert [[it["id"] for it in result["related"]] for result in results] == [[], [], ["first"]]


def test_an_issue_by_its_url_with_replies_attachments_and_settings(monkeypatch):
    with FakeGitHub() as github:
        for name, value in github.env("token").items():
            monkeypatch.setenv(name, value)
        files = {".github/issue-medic.yml": "labels: {out-of-memory: oom}"}
        repo = github.repo("acme/x", roles={"maya": "write"}, files=files)
        issue = repo.open_issue("Training stops", "It fails.", at=datetime(2020, 1, 1, tzinfo=UTC))
        issue.comment("Which error?", by="maya")
        log = github.attach("train.log", OUT_OF_MEMORY.encode())
        issue.comment(f"[train.log]({log}) [gone.log]({log.replace('train', 'gone')})")
        issue.comment(Marker(kind="diagnosis").line() + "\nThe version: paddlepaddle 2.6.1")
        issue.close()
        (result,) = run("diagnose", "--json", issue.html_url).objects
        assert (result["id"], result["labels"]) == ("acme/x#1", ["oom"])
        assert "train.log" in result["comment"] and "2.6.1" not in str(result)
        assert not github.writes()
        assert f"{issue.html_url}9: " in run("diagnose", f"{issue.html_url}9").refusal


@pytest.fixture
def many(tmp_path):
    return write_lines(tmp_path / "many.jsonl", [{"title": "OOM", "body": OUT_OF_MEMORY}] * 100)


def test_a_closed_pipe_is_quiet(many):
    with subprocess.Popen([*COMMAND, many], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["id"] == "many.jsonl:1"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_output_that_cannot_be_written_gives_no_traceback(many):
    with many.open() as read_only:
        done = subprocess.run([*COMMAND, many], stdout=read_only, stderr=subprocess.PIPE, text=True)
    assert done.returncode and done.stderr.startswith("issue-medic: ") and "Traceback" not in done.stderr


def test_the_progress_bar_goes_to_the_terminal_and_the_results_to_their_file(many, tmp_path):
    screen, terminal = pty.openpty()
    results, shown = tmp_path / "results", b""
    with results.open("wb") as file:
        process = subprocess.Popen(
            [*COMMAND, many], stdout=file, stderr=terminal, env=os.environ | {"TERM": "xterm"}
        )
    os.close(terminal)
    with (
        suppress(OSError),
        os.fdopen(screen, "rb", buffering=0) as reader,
    ):  # Linux ends a terminal with an error
        while chunk := reader.read(4096):
            shown += chunk
    assert process.wait() == 0
    assert b"Diagnosing" in shown
    assert b"/100" in shown
    assert len([json.loads(line) for line in results.read_bytes().splitlines()]) == 100


@pytest.mark.parametrize(
    ("known_as", "asked_as", "body"),
    [
        ({"number": 2}, {"id": "T-7"}, OUT_OF_MEMORY),
        ({"number": 2}, {"id": "2"}, f"{OUT_OF_MEMORY} Edited."),
        ({"number": 2}, {"id": "acme/x#2"}, f"{OUT_OF_MEMORY} Edited."),
        ({"number": 2, "id": "T-7"}, {"id": "T-7"}, f"{OUT_OF_MEMORY} Edited."),
        ({"id": "T-7"}, {"number": 2}, OUT_OF_MEMORY),
    ],
    ids=["by text", "id is the number", "id holds the number", "same id", "the other way round"],
)
def test_an_issue_is_not_its_own_earlier_issue(known_as, asked_as, body, tmp_path):
    first = {"id": "first", "number": 1, "title": "CUDA runs out", "body": OUT_OF_MEMORY}
    issue = {"title": "Out of memory", "body": OUT_OF_MEMORY}
    history = write_lines(tmp_path / "history.jsonl", [first, issue | known_as])
    asked = write_lines(tmp_path / "new.jsonl", [issue | asked_as | {"body": body}])
    (result,) = run("diagnose", "--json", "--history", history, asked).objects
    assert [it["id"] for it in result["related"]] == ["first"]


def test_a_report_past_the_limit_is_refused_unread(tmp_path):
    with (log := tmp_path / "huge.log").open("wb") as file:
        file.write(OUT_OF_MEMORY.encode() * 100)
        file.truncate(100 * 2**20)
    assert "huge.log: over 25 MiB, the limit for one report" in run("diagnose", log).refusal


def test_the_limit_on_a_report_is_none_on_a_data_set(monkeypatch):
    monkeypatch.setattr("bot.offline.inputs.MAX_REPORT_BYTES", 200)
    issues = [{"title": "t", "body": QUESTION}] * 9
    for text in (json.dumps(issues, indent=1), "\n".join(map(json.dumps, issues))):
        assert len(run("diagnose", "--json", "-", stdin=text.encode()).objects) == 9


def test_a_diagnosis_imports_nothing_heavy(tmp_path):
    history = write_lines(tmp_path / "history.jsonl", [{"title": "Earlier", "body": OUT_OF_MEMORY}])
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "--history", history, "-"]
    done = subprocess.run(command, input=OUT_OF_MEMORY, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert json.loads(done.stdout)["related"] and "numpy" in imported
    assert not imported & {"joblib", "scipy", "sklearn", "matplotlib", "requests", "dateutil", "structlog"}
