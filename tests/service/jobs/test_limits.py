"""The pace of writes, and the wait after a rate limit."""

import time
from dataclasses import replace

import pytest

from bot.github.credentials import Credentials
from bot.github.errors import RateLimited
from bot.service.config import ServerConfig
from bot.service.db import store
from bot.service.db.tables import pauses
from bot.service.jobs.context import Service
from bot.service.jobs.job import Job
from bot.service.jobs.limits import LEEWAY_SECONDS, NotItsTurn, pause, take_turn
from fake_github.serving import Server, wait_for
from tests.service.helpers import NO_SWEEP, database_of, open_failure
from tests.ways import environment

JOB = Job("triage", "acme/lantern", "1", 1, installation=7)


@pytest.fixture
def service(github, database_url):
    github.writes_per_minute = 80
    with environment(github.env("app") | {"DATABASE_URL": database_url, "GITHUB_WEBHOOK_SECRET": "s"}):
        service = Service.open(ServerConfig(), Credentials())
    store.migrate(service.engine)
    return service


def turn_of(job, service, writes):
    try:
        take_turn(job, service, writes)
    except NotItsTurn as waiting:
        return waiting.turn
    return time.time()


def test_no_minute_holds_over_80_writes_even_when_turns_are_taken_late(service):
    turns = [turn_of(JOB, service, 3) for _ in range(60)]
    assert max(sum(3 for it in turns if 0 <= it - start < 60 + LEEWAY_SECONDS) for start in turns) in range(
        70, 81
    )
    assert turn_of(replace(JOB, installation=8), service, 6) <= time.time()
    assert turn_of(replace(JOB, turn=time.time()), service, 3) <= time.time()
    assert turn_of(replace(JOB, turn=time.time() - 60), service, 3) > turns[-1]


def test_the_pause_doubles_with_each_secondary_limit_in_a_row(service):
    def after(seconds):
        with service.engine.begin() as connection:
            connection.execute(pauses.update().values(until=time.time() - seconds))
        return round(pause(JOB, service, RateLimited(60)))

    assert [after(0), after(-5), after(1), after(1), after(3600)] == [60, 60, 120, 240, 60]


def test_a_burst_is_spread_out_and_its_first_issue_does_not_wait(github, repo, tmp_path):
    one_a_minute = {"ISSUE_MEDIC_WRITES_PER_MINUTE": "1"}  # so no second turn comes until the test brings it

    def first_outcomes():
        ends = (it for it in reversed(server.logs()) if it.get("kind") == "triage" and "outcome" in it)
        return {it["issue"]: it["outcome"] for it in ends}

    def all_are_labelled_when_their_turn_comes():
        with database_of(server) as database:
            database.execute("UPDATE workflow_status SET delay_until_epoch_ms = 1 WHERE status = 'DELAYED'")
        return all(issue.labels for issue in issues)

    with Server(github.env("app") | NO_SWEEP | one_a_minute, tmp_path) as server:
        issues = [open_failure(repo) for _ in range(5)]
        server.send(repo)
        wait_for(lambda: len(first_outcomes()) == len(issues))
        assert sorted(first_outcomes().values()) == ["paced"] * 4 + ["written"]
        assert sum(len(issue.comments) for issue in issues) == 1
        wait_for(all_are_labelled_when_their_turn_comes)
        wait_for(lambda: all(issue.comments for issue in issues))
    assert [len(issue.comments) for issue in issues] == [1] * 5
