import json
import math
import subprocess
import sys

import pytest

from bot import action
from bot.domain.errors import InputError
from fake_github import Delivery, Fault
from tests.threads import FAILURE, MEMORY_LABEL, OUT_OF_MEMORY, VAGUE, configure
from tests.ways import environment, invoke, run_action, workflow_environment


@pytest.fixture
def run(github, repo, tmp_path):
    return lambda delivery=None: run_action(github.env("actions"), tmp_path, delivery or repo.take()[-1])


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(action, "time", type("Clock", (), {"sleep": taken.append}))
    return taken


def test_the_real_command_writes_its_outputs_and_loads_no_server(github, repo, tmp_path):
    issue = repo.open_issue(*FAILURE)
    with environment(
        github.env("actions") | workflow_environment(tmp_path, "issues", repo.take()[0].payload)
    ):
        command = [sys.executable, "-X", "importtime", "-m", "bot", "action"]
        done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=tmp_path)
    outputs = (tmp_path / "GITHUB_OUTPUT").read_text()
    assert outputs == f"category=out-of-memory\nlabels={json.dumps([MEMORY_LABEL])}\n"
    assert issue.comments[0].body in (tmp_path / "GITHUB_STEP_SUMMARY").read_text()
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "bot.triage" in imported and not imported & {"flask", "dbos", "sqlalchemy"}


def test_a_dry_run_shows_the_comment_and_writes_nothing(github, repo, run):
    configure(repo, "mode: dry-run")
    repo.open_issue(*FAILURE)
    result = run()
    assert "dry run" in result.summary and "CUDA out of memory" in result.summary
    assert not github.writes()


def test_the_reporters_text_cannot_command_the_runner(repo, run):
    repo.open_issue(FAILURE[0], OUT_OF_MEMORY.replace("7.79 GiB", "7.79 GiB ##[error]x"))
    before, _, after = run().log.partition("##[error]")
    token = before.split("::stop-commands::")[1].split()[0]
    assert f"::{token}::" in after and f"::{token}::" not in before


def test_broken_settings_are_in_the_summary(repo, run):
    configure(repo, "mod: comment")
    repo.open_issue(*FAILURE)
    result = run()
    assert "line 1: unknown key mod" in result.summary and "::warning::" in result.log


def test_an_attached_log_is_read(github, repo, run):
    issue = repo.open_issue(VAGUE[0], f"[train.log]({github.attach('train.log', OUT_OF_MEMORY.encode())})")
    run()
    assert issue.labels == [MEMORY_LABEL]


def test_other_events_are_no_failure(github, run):
    result = run(Delivery("push", {"ref": "refs/heads/main"}))
    assert (result.status, result.outputs, github.calls) == (0, {"category": "", "labels": "[]"}, [])


def test_it_waits_out_errors_and_a_short_rate_limit(github, repo, run, pauses):
    issue = repo.open_issue(*FAILURE)
    github.faults += [Fault(502, times=2), Fault(429, headers={"Retry-After": "7"})]
    assert run().status == 0
    assert 1 <= pauses[0] < pauses[1] < 2
    assert (pauses[2:], len(issue.comments)) == ([7], 1)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (Fault(502, times=math.inf), "502"),
        (Fault(429, headers={"Retry-After": "3000"}), "rate limit"),
        (Fault(403, on="POST"), "issues: write"),
    ],
)
def test_a_lasting_failure_fails_the_step_with_its_reason(github, repo, run, pauses, fault, reason):
    repo.open_issue(*FAILURE)
    github.faults.append(fault)
    result = run()
    assert result.status == 1 and reason in result.summary


def test_missing_or_bad_input_is_named(github, repo, tmp_path):
    repo.open_issue(*FAILURE)
    variables = {"GITHUB_API_URL": github.url}
    with pytest.raises(InputError, match="GITHUB_EVENT_NAME"):
        invoke(variables, "action")
    variables |= workflow_environment(tmp_path, "issues", repo.take()[0].payload)
    with pytest.raises(InputError, match="GITHUB_TOKEN"):
        invoke(variables, "action")
    (tmp_path / "GITHUB_EVENT_PATH").write_text("{")
    with pytest.raises(InputError, match="not JSON"):
        invoke(variables, "action")


@pytest.mark.parametrize(
    "fault", [Fault(404, on="issues/1$", times=2), Fault(404, on="POST"), Fault(401, times=2)]
)
def test_it_waits_out_a_passing_refusal(github, repo, run, pauses, fault):
    issue = repo.open_issue(*FAILURE)
    github.faults.append(fault)
    assert (run().status, len(issue.comments)) == (0, 1)


def test_the_wait_grows_with_each_secondary_limit(github, repo, run, pauses):
    repo.open_issue(*FAILURE)
    github.faults.append(Fault(403, on="POST", times=3, message="You have exceeded a secondary rate limit."))
    assert (run().status, pauses) == (0, [60, 120, 240])


@pytest.mark.parametrize("lands_in_pause", [1, 2])
def test_a_comment_that_lands_late_is_not_left_doubled(github, repo, run, monkeypatch, lands_in_pause):
    issue, pauses = repo.open_issue(*FAILURE), []

    def sleep(seconds):
        pauses.append(seconds)
        if len(pauses) == lands_in_pause:
            issue.comment(github.writes("/comments")[0].body["body"], by="github-actions[bot]")

    monkeypatch.setattr(action, "time", type("Clock", (), {"sleep": sleep}))
    github.faults.append(Fault(504, on="POST .*/comments"))
    assert (run().status, len(issue.comments), len(pauses)) == (0, 1, lands_in_pause)
    assert pauses[0] > 4


def test_the_summary_says_which_settings_are_in_force(github, repo, tmp_path):
    owners = github.repo("acme/.github")
    configure(owners, "mode: dry-run")
    repo.open_issue(*FAILURE)
    variables, (opened,) = github.env("actions"), repo.take()
    assert "mode `dry-run`, from acme/.github/.github/" in run_action(variables, tmp_path, opened).summary
    owners.private, github.accounts.tokens[variables["GITHUB_TOKEN"]].only = True, repo.name
    summary = run_action(variables, tmp_path, opened).summary
    assert "mode `comment`, from the defaults" in summary and "acme/.github could not be read" in summary


def test_a_team_that_it_cannot_notify_is_a_warning(repo, run):
    configure(repo, "mention: {out-of-memory: [acme/gpu]}")
    repo.open_issue(*FAILURE)
    result = run()
    assert "acme/gpu notifies nobody" in result.summary and "::warning::" in result.log


def test_a_closed_issues_comment_keeps_a_files_lines_until_the_file_is_removed(github, repo, run):
    issue = repo.open_issue(VAGUE[0], f"[train.log]({github.attach('train.log', OUT_OF_MEMORY.encode())})")
    run()
    issue.close()
    run()
    assert "7.79" in issue.comments[0].body
    issue.edit(body="The log is gone.")
    run()
    assert "7.79" not in issue.comments[0].body and "train.log" not in issue.comments[0].body
