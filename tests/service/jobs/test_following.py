"""Which repositories are swept: after a 404, a deleted webhook, and a start on an empty disk."""

import math
from datetime import timedelta

import pytest

from bot.github.retries import FEW_TRIES
from bot.service.db import store
from bot.service.jobs.job import Job
from bot.service.jobs.queue import Backlog
from fake_github import Fault
from fake_github.serving import Server, wait_for
from fake_github.state import now
from tests.service.helpers import NO_SWEEP, database_of, open_failure, open_unswept_failure
from tests.threads import FAILURE, days_ago
from tests.ways import look


def sweep(server, repo, **history):
    job = Job("sweep", repo.name, str(repo.id), installation=repo.installation, **history)
    with (
        store.opened(f"sqlite:///{server.folder}/issue-medic.sqlite") as engine,
        engine.begin() as connection,
    ):
        Backlog(engine).enqueue(connection, job)
    server.wait_idle()


def is_stored(server, repo):
    query = "SELECT id FROM repositories UNION SELECT repo_id FROM earlier_issues"
    with database_of(server) as database:
        return (str(repo.id),) in database.execute(query).fetchall()


@pytest.mark.heavy
def test_a_sweep_outlasts_a_404_and_a_lasting_one_is_listed(github, server, repo):
    open_unswept_failure(repo)
    server.settle(repo)
    missed = open_failure(repo)
    github.faults.append(Fault(404, on=f"GET /repos/{repo.name}/issues$", times=math.inf))
    sweep(server, repo, refusals=FEW_TRIES - 1)
    assert f"sweep {repo.name}  cannot be swept" in server.run("jobs").stdout
    github.faults[0].times = 1
    sweep(server, repo)
    assert len(missed.comments) == 1
    assert server.metric("issue_medic_failed_jobs") == 0


def test_a_sweep_takes_down_text_whose_edit_was_missed_on_an_older_issue(server, repo):
    issue = open_unswept_failure(repo)
    server.settle(repo)
    assert "1.171875" in issue.comments[0].body
    issue.edit(body="Never mind.")
    sweep(server, repo)
    assert "1.171875" not in issue.comments[0].body


@pytest.mark.parametrize("kind", ["Repository", "Organization"])
def test_a_deleted_webhook_stops_the_bot_until_the_next_delivery(server, repo, kind):
    open_failure(repo)
    server.settle(repo)
    assert is_stored(server, repo)
    if kind == "Repository":
        repo.delete_hook(repo.add_hook(server.webhook), by="maya")
        server.settle(repo)
    else:
        server.deliver(
            "meta", {"action": "deleted", "hook": {"type": kind}, "organization": {"login": repo.owner}}
        )
        server.wait_idle()
    unheard = open_failure(repo, at=now() - timedelta(seconds=1))
    repo.take()
    sweep(server, repo)
    assert not unheard.comments and not is_stored(server, repo)
    heard = open_failure(repo)
    server.settle(repo)
    assert heard.comments and not unheard.comments


def test_a_waiting_job_ends_with_the_webhook(github, server, repo):
    issue = open_failure(repo)
    with github.holding(f"/repos/{repo.name}/issues/1") as arrived:
        server.send(repo)
        wait_for(arrived.is_set)
        repo.delete_hook(repo.add_hook(server.webhook), by="maya")
        server.send(repo)
    server.wait_idle()
    assert not issue.comments and not is_stored(server, repo)


@pytest.mark.heavy
def test_an_admins_token_sees_that_a_webhook_went_without_an_event(github, repo, tmp_path):
    with Server(github.env(login=repo.owner) | NO_SWEEP, tmp_path) as server:
        hook = repo.add_hook(server.webhook, events=("issues", "issue_comment"))
        open_failure(repo)
        server.settle(repo)
        sweep(server, repo)
        repo.delete_hook(hook, by="maya")
        unheard = open_failure(repo)
        sweep(server, repo)
        assert not unheard.comments and not is_stored(server, repo)


@pytest.mark.heavy
@pytest.mark.parametrize("way", ["app", "token"])
def test_a_start_on_an_empty_disk_finds_what_was_missed(github, repo, tmp_path, way):
    before_its_time = repo.open_issue(*FAILURE, at=days_ago(3))
    answered = repo.open_issue(*FAILURE, at=days_ago(2))
    look(github.env(way), answered)
    answered.comments[0].created_at = days_ago(2)
    missed = repo.open_issue(*FAILURE, at=days_ago(1))
    elsewhere = github.repo("acme/unused").open_issue(*FAILURE)
    repo.take()
    with Server(github.env(way) | NO_SWEEP, tmp_path) as server:
        if way == "token":
            repo.announce("ping", "maya")
            server.send(repo)
        server.wait_idle()
    assert [len(it.comments) for it in (before_its_time, answered, missed, elsewhere)] == [0, 1, 1, 0]
