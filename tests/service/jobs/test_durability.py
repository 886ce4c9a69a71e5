"""Servers that die, freeze, stop and come back."""

import signal

import pytest

from benchmarks.faults import fault_run
from fake_github import Fault
from fake_github.serving import Server, running, wait_for
from tests.service.helpers import (
    HASTY,
    NO_SWEEP,
    database_of,
    open_failure,
    open_unswept_failure,
    outcomes,
)


def hang(github, call, **more):
    """Wait with `wait_for(lambda: not fault.times)` until the server is inside that call."""
    github.faults.append(fault := Fault(504, on=call, **{"delay": 3} | more))
    return fault


@pytest.mark.heavy
def test_accepted_and_missed_events_outlive_kill_9(github, repo, tmp_path):
    untouched, labelled, commanded = (open_unswept_failure(repo) for _ in range(3))
    stranger = github.repo(f"unheard-{repo.name}")
    repo.take()
    with Server(github.env() | HASTY | NO_SWEEP, tmp_path) as server:
        posting, reading = open_unswept_failure(repo), open_unswept_failure(repo)
        faults = [
            hang(github, f"POST /repos/{repo.name}/issues/{posting.number}/comments", after=True),
            hang(github, f"GET /repos/{repo.name}/issues/{reading.number}$", times=1000),
        ]
        server.send(repo)
        wait_for(lambda: not faults[0].times and faults[1].times < 1000)
        server.kill()
        github.faults.clear()

        missed = open_failure(repo)
        commanded.comment("/diagnose", by="maya")
        labelled.label("question", by="maya")
        open_failure(stranger)
        server.start()
        server.wait_idle()

    assert [len(issue.comments) for issue in (posting, reading, missed)] == [1, 1, 1]
    assert all(issue.labels for issue in (posting, reading, missed))
    assert [comment.author for comment in commanded.comments] == ["maya", "medic"]
    assert untouched.comments == labelled.comments == []
    assert not github.calls_to(stranger.name)


@pytest.mark.heavy
def test_upkeep_sweeps_and_prunes_and_sigterm_drains(github, repo, tmp_path):
    with Server(github.env() | {"ISSUE_MEDIC_SWEEP_SECONDS": "1"}, tmp_path) as server:
        open_unswept_failure(repo)
        server.send(repo)
        missed = open_failure(repo)
        wait_for(lambda: missed.labels)

        with database_of(server) as database:
            aged = database.execute(
                "UPDATE workflow_status SET completed_at = 1 WHERE status = 'SUCCESS'"
            ).rowcount
            assert aged > 0
            wait_for(
                lambda: (
                    not database.execute("SELECT 1 FROM workflow_status WHERE completed_at = 1").fetchall()
                )
            )

        repo.take()
        slow = open_unswept_failure(repo)
        fault = hang(github, f"POST /repos/{repo.name}/issues/{slow.number}/comments", after=True, delay=1.5)
        server.send(repo)
        wait_for(lambda: not fault.times)
        assert server.stop() == 0

    events = [line["event"] for line in server.logs() if line.get("issue") in (slow.number, None)]
    assert events.index("job postponed") < events.index("drained")  # the run ended, and stored its retry
    assert len(missed.comments) == 1


@pytest.mark.heavy
def test_a_frozen_machines_job_moves_on_and_it_writes_nothing_when_it_wakes(github, repo, postgres, tmp_path):
    env = github.env() | HASTY | NO_SWEEP | {"DATABASE_URL": postgres.new_database()}
    with Server(env, tmp_path) as frozen:
        issue = open_unswept_failure(repo)
        # Not the "running" metric: a run that is claimed but has not begun is dropped on waking.
        with github.holding(f"/repos/{repo.name}/issues/{issue.number}") as arrived:
            frozen.send(repo)
            wait_for(arrived.is_set)
            frozen.signal(signal.SIGSTOP)
        with Server(env, tmp_path) as other:
            wait_for(lambda: issue.labels)
            other.wait_idle()
        issue.comments.clear()  # whatever the woken run reads, it will want to post
        issue.reactions.clear()
        issue.labels.clear()
        issue.events.clear()
        frozen.signal(signal.SIGCONT)
        wait_for(lambda: outcomes(frozen, repo))
        frozen.wait_idle()
    assert outcomes(other, repo)[0] == "interrupted"
    assert len(github.writes(f"{repo.name}/issues/1/comments")) == 1


@pytest.mark.heavy
def test_two_instances_start_together_and_take_one_job_at_a_time_per_issue(github, repo, postgres, tmp_path):
    env = github.env() | NO_SWEEP | {"DATABASE_URL": postgres.new_database()}
    with running([Server(env, tmp_path), Server(env, tmp_path)]) as servers:
        issues = [open_failure(repo) for _ in range(20)]
        for delivery in repo.take():
            assert [delivery.send(it.webhook, it.secret).status_code for it in servers] == [202, 202]
        servers[0].wait_idle()
    assert [len(issue.comments) for issue in issues] == [1] * 20
    assert all(outcomes(server, repo) for server in servers)


@pytest.mark.heavy
def test_a_database_that_crashes_gets_503_and_loses_nothing(github, repo, postgres, tmp_path):
    with Server(github.env() | NO_SWEEP | {"DATABASE_URL": postgres.new_database()}, tmp_path) as server:
        issue = open_unswept_failure(repo)
        (opened,) = repo.take()
        with github.holding(f"/repos/{repo.name}/issues/{issue.number}") as arrived:
            assert opened.send(server.webhook, server.secret).status_code == 202
            wait_for(arrived.is_set)
            postgres.crash()
        try:
            assert opened.send(server.webhook, server.secret).status_code == 503
            assert server.get("/healthz").status_code == 503
        finally:
            postgres.start()
        server.wait_idle()
        assert server.get("/healthz").ok
    assert len(issue.comments) == 1


@pytest.mark.heavy
def test_a_small_fault_run_loses_and_doubles_nothing(postgres, tmp_path):
    result = fault_run(postgres.new_database(), tmp_path, issues=40, kills=2, seed=1, env=HASTY)
    assert (result.lost, result.doubled, result.failed) == (0, 0, 0)
    assert result.faults > 20
