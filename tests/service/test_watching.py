"""What an operator sees: logs, metrics and health."""

import json
import subprocess
import sys

from bot.service.jobs.workers import Workers
from fake_github.demo import BODY
from tests.service.helpers import database_of, open_failure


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
