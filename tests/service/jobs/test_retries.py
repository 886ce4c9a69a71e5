import json
import math
from functools import partial

import pytest

from bot.github.errors import Transient
from bot.github.retries import wait_after
from bot.service.db import store
from bot.service.jobs import failures
from bot.service.jobs.job import Job
from bot.service.jobs.queue import Backlog
from bot.service.jobs.runner import MAX_ERRORS
from fake_github import Fault
from fake_github.serving import wait_for
from tests.service.helpers import database_of, open_failure, outcomes


def failed_jobs(server, repo):
    jobs = map(json.loads, server.run("jobs", "list", "--json").stdout.splitlines())
    return [job for job in jobs if job["repo"] == repo.name]


def test_backoff_starts_at_a_second_and_outlasts_a_long_outage():
    backoff = partial(wait_after, Transient("502"))
    assert 1 <= backoff(0) <= 2 < backoff(5) < backoff(10) < backoff(MAX_ERRORS) <= 360
    assert sum(map(backoff, range(MAX_ERRORS))) > 6 * 3600


def test_errors_and_lost_replies_are_retried_without_repeating_a_write(github, server, repo):
    faults = [
        Fault(502, on=f"GET /repos/{repo.name}/issues/1$"),
        Fault("reset", on=f"POST /repos/{repo.name}/issues/2/comments"),
        Fault("reset", on=f"POST /repos/{repo.name}/issues/3/comments", after=True),
        Fault(504, on=f"POST /repos/{repo.name}/issues/4/comments", after=True),
        Fault(500, on=f"POST /repos/{repo.name}/issues/5/labels", after=True),
    ]
    github.faults += faults
    issues = [open_failure(repo) for _ in faults]
    server.settle(repo)
    assert outcomes(server, repo).count("retried") == len(faults)
    assert [len(issue.comments) for issue in issues] == [1] * len(faults)
    assert [len(github.writes(f"{repo.name}/issues/{it.number}/labels")) for it in issues] == [1] * len(
        faults
    )


@pytest.mark.parametrize(("status", "secondary"), [(403, False), (429, True)])
def test_a_rate_limit_delays_only_its_own_installation(github, server, repo, status, secondary):
    elsewhere = github.repo(f"other-{repo.name}")
    headers = (
        {"Retry-After": "3600"} if secondary else {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "4e9"}
    )
    github.faults.append(Fault(status, on=f"GET /repos/{repo.name}/issues/1$", headers=headers))
    first = open_failure(repo)
    server.send(repo)
    wait_for(lambda: "rate-limited" in outcomes(server, repo))

    second, other = open_failure(repo), open_failure(elsewhere)
    server.send(repo)
    server.send(elsewhere)
    wait_for(lambda: other.labels and "paused" in outcomes(server, repo))
    assert not github.calls_to(f"/repos/{repo.name}/issues/2")
    assert server.metric("issue_medic_queue_depth", queue="issues", state="delayed") == 2

    def let_the_hour_pass():  # repeatedly, since a job that has just read the pause is yet to be delayed
        with database_of(server) as database:
            database.execute("UPDATE pauses SET until = 0")
            database.execute("UPDATE workflow_status SET delay_until_epoch_ms = 0 WHERE status = 'DELAYED'")
        return not server.metric("issue_medic_queue_depth")

    wait_for(let_the_hour_pass)
    assert len(first.comments) == len(second.comments) == 1


@pytest.mark.heavy
def test_a_permanent_failure_is_kept_listed_and_retried(github, server, repo):
    refusal = "Resource not accessible by integration"
    github.faults.append(
        Fault(403, on=f"POST /repos/{repo.name}/issues/1/comments", times=math.inf, message=refusal)
    )
    issue = open_failure(repo)
    (opened,) = repo.take()
    opened.send(server.webhook, server.secret)
    server.wait_idle()
    assert outcomes(server, repo) == ["failed"]
    assert server.metric("issue_medic_failed_jobs") == 1
    (job,) = failed_jobs(server, repo)
    assert (job["number"], job["delivery"]) == (1, opened.guid)
    assert refusal in job["reason"]

    github.faults.clear()
    assert server.run("jobs", "retry", job["id"]).stdout == "Queued 1 job.\n"
    server.wait_idle()
    assert len(issue.comments) == 1
    assert server.metric("issue_medic_failed_jobs") == 0


def test_a_redelivery_runs_a_failed_job_again_and_clears_it(github, server, repo):
    github.faults.append(Fault(422, on=f"POST /repos/{repo.name}/issues/1/comments"))
    issue = open_failure(repo)
    (opened,) = repo.take()
    for kept in (1, 0):
        opened.send(server.webhook, server.secret)
        server.wait_idle()
        assert server.metric("issue_medic_failed_jobs") == kept
    assert len(issue.comments) == 1


def test_a_deleted_issue_is_not_a_failure(server, repo):
    open_failure(repo).deleted = True
    server.settle(repo)
    assert outcomes(server, repo) == ["gone"]


@pytest.mark.parametrize(
    ("history", "reason"),
    [
        ({"errors": MAX_ERRORS - 1}, f"502 Server Error, {MAX_ERRORS} times"),
        ({"errors": MAX_ERRORS - 1, "kind": "from-a-newer-release"}, "does not know the kind of job"),
    ],
)
def test_a_job_that_never_succeeds_is_given_up_and_kept(github, server, repo, history, reason):
    github.faults.append(Fault(502, on=repo.name, times=math.inf))
    job = Job(**{"kind": "triage", "repo": repo.name, "repo_id": str(repo.id), "number": 1} | history)
    with store.opened(f"sqlite:///{server.folder}/issue-medic.sqlite") as engine:
        with engine.begin() as connection:
            Backlog(engine).enqueue(connection, job)
        server.wait_idle()
        with engine.begin() as connection:
            (failure,) = failures.kept(connection)
            failures.clear(connection, job)
    assert failure.job == job
    assert reason in failure.reason


@pytest.mark.parametrize("call", ["GET {}$", "GET {}/comments", "POST {}/comments", "POST {}/labels"])
def test_an_issue_that_is_404_for_a_moment_is_answered(github, server, repo, call):
    github.faults.append(Fault(404, on=call.format(f"/repos/{repo.name}/issues/1")))
    issue = open_failure(repo)
    server.settle(repo)
    assert (len(issue.comments), len(issue.labels), outcomes(server, repo)[0]) == (1, 1, "retried")


def test_a_new_token_that_is_401_for_a_second_is_waited_for(github, server, repo, monkeypatch):
    monkeypatch.setattr(github, "token_lag", 1.5)
    issue = open_failure(repo)
    server.settle(repo)
    assert len(issue.comments) == 1


@pytest.mark.heavy
def test_a_late_comment_is_waited_for_or_else_its_double_is_deleted(github, server, repo):
    for number, seconds in ((1, 4), (2, 9)):
        github.faults.append(Fault(504, on=f"POST /repos/{repo.name}/issues/{number}/comments", late=seconds))
    issues = [open_failure(repo), open_failure(repo)]
    server.settle(repo)
    github.wait_landed()
    server.settle(repo)
    assert [len(issue.comments) for issue in issues] == [1, 1]
    assert len(github.writes(f"{repo.name}/issues/1/comments")) == 1
