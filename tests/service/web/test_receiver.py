import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests

from bot.service.web.webhook import MAX_PAYLOAD_BYTES, is_signed, signature
from fake_github import Delivery
from fake_github.serving import wait_for
from tests.service.helpers import database_of, open_failure, outcomes, stored_runs

FORM = "application/x-www-form-urlencoded"


def post(server, body, event="issues", content_type="application/json", **headers):
    signed = {"X-Hub-Signature-256": signature(server.secret, body), "X-GitHub-Event": event}
    return requests.post(
        server.webhook, body, headers={"Content-Type": content_type} | signed | headers, timeout=30
    )


def test_the_signature_is_the_one_in_githubs_documentation():
    digest = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
    assert is_signed("It's a Secret to Everybody", b"Hello, World!", digest)


@pytest.mark.parametrize("form", [False, True])
def test_a_signed_delivery_gets_a_comment_and_a_label(server, repo, form):
    issue = open_failure(repo)
    assert repo.take()[0].send(server.webhook, server.secret, form=form).status_code == 202
    server.wait_idle()
    assert len(issue.comments) == 1
    assert "failure: out-of-memory" in issue.labels


@pytest.mark.parametrize("claimed", [None, "", "sha256=", "sha256=" + "0" * 64, "sha1=abc", "sha256=é"])
def test_a_missing_or_wrong_signature_stores_nothing(server, repo, claimed):
    open_failure(repo)
    before = stored_runs(server)
    response = post(server, json.dumps(repo.take()[0].payload).encode(), **{"X-Hub-Signature-256": claimed})
    assert response.status_code == 401
    assert stored_runs(server) == before
    with database_of(server) as database:
        assert not database.execute("SELECT 1 FROM repositories WHERE name = ?", [repo.name]).fetchall()


@pytest.mark.parametrize(
    ("body", "options", "cause"),
    [
        (b"", {}, "not valid JSON"),
        (b'{"action": ', {}, "not valid JSON"),
        (b'{"a": "\xff"}', {}, "not valid JSON"),
        (b"[]", {}, "not a JSON object"),
        pytest.param(b"[" * 200_000, {}, "nested too deeply", id="deep"),
        (b'{"action": "opened"}', {}, "repository: field required"),
        (
            b'{"action": "opened", "issue": {"number": "x"}, "repository": {"full_name": "a/b"}}',
            {},
            "issue.number",
        ),
        (
            b'{"action": "opened", "issue": {"number": 1}, "repository": {"full_name": "../x"}}',
            {},
            "full_name",
        ),
        (b"other=1", {"content_type": FORM}, "no `payload` field"),
        (b"payload=%7B", {"content_type": FORM}, "not valid JSON"),
        (b"{}", {"event": None}, "X-GitHub-Event"),
    ],
)
def test_a_malformed_payload_is_refused_with_its_cause(server, body, options, cause):
    response = post(server, body, **options)
    assert response.status_code == 400
    assert cause in response.json()["message"]


def test_a_payload_over_the_limit_is_refused_whether_or_not_it_states_its_length(server):
    largest = b"{}".ljust(MAX_PAYLOAD_BYTES)
    assert post(server, largest, event="push").status_code == 200
    assert post(server, largest + b" ", event="push").status_code == 413
    chunked = requests.post(
        server.webhook, iter([largest, b"  "]), headers={"X-Hub-Signature-256": "x"}, timeout=30
    )
    assert chunked.status_code == 413
    assert str(MAX_PAYLOAD_BYTES) in chunked.json()["message"]


def test_other_events_cost_no_api_call(github, server, repo):
    open_failure(repo, pull_request=True).comment("/diagnose", by="maya")
    open_failure(repo, by="dependabot[bot]")
    deliveries = [*repo.take(), Delivery("ping", {"zen": "Hello"}), Delivery("push", {"repository": 7})]
    assert all(delivery.send(server.webhook, server.secret).ok for delivery in deliveries)
    server.wait_idle()
    assert not github.calls_to(f"{repo.name}/issues/1") + github.calls_to(f"{repo.name}/issues/2")
    assert not github.writes(repo.name)


def test_the_events_of_the_bots_own_writes_cost_no_api_call(github, server, repo):
    open_failure(repo)
    server.send(repo)
    server.wait_idle()
    before = len(github.calls)
    assert server.send(repo) >= 2
    server.wait_idle()
    assert len(github.calls) == before


@pytest.mark.parametrize("body", [None, "", "\x00\x1b[31m\x07 ValueError: x", "RuntimeError: \ud83d alone"])
def test_an_odd_body_is_a_report_like_any_other(server, repo, body):
    repo.open_issue("Training fails with an error", body)
    server.settle(repo)
    assert outcomes(server, repo) in (["written"], ["unchanged"])


def test_simultaneous_and_repeated_deliveries_add_one_comment(server, repo):
    issue = open_failure(repo)
    (opened,) = repo.take()
    deliveries = [opened] * 4 + [Delivery(opened.event, opened.payload) for _ in range(4)]
    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(lambda it: it.send(server.webhook, server.secret), deliveries))
    server.wait_idle()
    assert {response.status_code for response in responses} == {202}
    assert len(issue.comments) == 1


def test_a_locked_store_gets_503_for_all_and_no_pile_of_threads(server, repo):
    issue = open_failure(repo)
    (opened,) = repo.take()
    (worker,) = psutil.Process(server.process.pid).children()
    threads = worker.num_threads()
    with database_of(server) as database, ThreadPoolExecutor(100) as pool:
        database.execute("BEGIN EXCLUSIVE")
        # More than the server has threads: if each waited out the limit, the last would time out.
        responses = list(pool.map(lambda _: opened.send(server.webhook, server.secret), range(130)))
        assert {response.status_code for response in responses} == {503}
        assert worker.num_threads() <= threads + 32 + 4
        health = server.get("/healthz")
        assert (health.status_code, health.json()) == (503, {"store": "unavailable", "workers": "ok"})
        assert server.metric("issue_medic_store_up") == 0
    wait_for(lambda: server.get("/healthz").ok)
    assert opened.send(server.webhook, server.secret).status_code == 202
    server.wait_idle()
    assert len(issue.comments) == 1


def test_other_routes_answer_in_json(server):
    assert server.get("/webhook").status_code == 405
    assert "message" in server.get("/").json()
