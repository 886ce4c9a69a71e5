"""What an operator sees: logs, metrics and health."""

import json
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest

from bot.service.jobs.job import SLOW
from bot.service.jobs.upkeep import Upkeep
from bot.service.jobs.workers import STUCK_SECONDS, Workers
from fake_github.demo import BODY
from fake_github.serving import Server
from tests.service.helpers import NO_SWEEP, database_of, open_failure


def test_logs_follow_a_delivery_and_hold_no_secret_or_issue_text(github, server, repo):
    repo.open_issue("Out of memory", f"Our codename is quokka.\n\n{BODY}")
    (opened,) = repo.take()
    opened.send(server.webhook, server.secret)
    server.wait_idle()
    events = {line["event"] for line in server.logs() if line.get("delivery") == opened.guid}
    assert events >= {"delivery", "diagnosed", "job finished"}
    text = server.log.read_text()
    assert not [it for it in ("quokka", "PRIVATE KEY", server.secret, *github.accounts.tokens) if it in text]
    with database_of(server) as database:
        assert not [row for row in database.execute("SELECT * FROM workflow_input") if "quokka" in str(row)]


def test_logs_drop_secrets_and_exception_messages_whoever_writes_them():
    program = """
import logging, structlog
from bot.service.logs import configure_logging
configure_logging(["correct horse"])
logging.getLogger("library").warning("as correct horse at postgresql://me:hunter2222@db/x")
try:
    int("the issue's " + "text")
except ValueError as error:
    structlog.get_logger().error("failed", exc_info=error)
"""
    log = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stderr
    warning, error = map(json.loads, log.splitlines())
    assert warning["logger"] == "library"
    assert error["exception"] == "ValueError"
    assert error["stack"]
    assert not [it for it in ("correct horse", "hunter2222", "issue's") if it in log]


def test_metrics_count_deliveries_outcomes_latency_and_budget(server, repo):
    def counts():
        return [
            server.metric("issue_medic_deliveries_total", status="202"),
            server.metric("issue_medic_delivery_seconds_count"),
            server.metric("issue_medic_job_outcomes_total", kind="triage", outcome="written"),
            server.metric("issue_medic_job_latency_seconds_count", kind="triage"),
        ]

    before = counts()
    open_failure(repo)
    server.send(repo)
    server.wait_idle()
    assert counts() == [count + 1 for count in before]
    assert (
        4900
        < server.metric("issue_medic_api_rate_limit_remaining", installation=str(repo.installation))
        < 5000
    )


def test_health_reports_the_store_and_the_workers(server):
    response = server.get("/healthz")
    assert (response.status_code, response.json()) == (200, {"store": "ok", "workers": "ok"})


def test_workers_that_are_not_running_are_trouble():
    assert Workers(service=None).trouble() == "the upkeep thread has stopped"


def test_a_queue_whose_ready_jobs_never_start_is_trouble(monkeypatch):
    workers = Workers(service=None)
    monkeypatch.setattr(Upkeep, "is_alive", lambda self: True)
    assert workers.trouble() is None
    workers._upkeep.waiting_since[SLOW] = time.monotonic() - STUCK_SECONDS - 1
    assert workers.trouble() == "nothing polls the slow queue"


def test_the_log_says_which_settings_are_in_force(server, repo):
    open_failure(repo)
    server.settle(repo)
    (line,) = [it for it in server.logs() if it["event"] == "diagnosed" and it["repo"] == repo.name]
    assert line["mode"] == "comment" and f"{repo.owner}/.github could not be read" in line["settings"]


@pytest.mark.heavy
@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
@pytest.mark.parametrize("room", [0, 20_000])
def test_a_full_disk_is_not_healthy(github, repo, tmp_path, room):
    with Server(github.env() | NO_SWEEP, tmp_path) as server:
        (worker,) = psutil.Process(server.process.pid).children()
        size = (tmp_path / "issue-medic.sqlite-wal").stat().st_size
        worker.rlimit(psutil.RLIMIT_FSIZE, (size + room, psutil.RLIM_INFINITY))
        open_failure(repo)
        (opened,) = repo.take()
        assert opened.send(server.webhook, server.secret).status_code == 503
        assert server.get("/healthz").json()["store"] == "unavailable"
        worker.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
        assert server.get("/healthz").ok
        assert opened.send(server.webhook, server.secret).status_code == 202


@pytest.mark.heavy
def test_an_idle_connection_stays_open_as_a_router_expects(server):
    with closing(HTTPConnection(server.url.removeprefix("http://"))) as connection:
        for pause in (3.5, 0):
            connection.request("GET", "/healthz")
            assert connection.getresponse().read()
            time.sleep(pause)
