"""Real reports and real payloads through the real server."""

import json

import pytest

from bot.reply.marker import read_marker
from tests.threads import FAILURE, shared_server

pytestmark = shared_server

REFERENCES = {
    "distributed-hang": ("hang", ["Epoch: 8", "Epoch: 6", "Epoch: 10", "Epoch: 7"]),
    "silent-after-init": ("hang", ["Init parameters done", "pool_size"]),
    "sigfpe-after-zero-cost": ("numerical", ["SIGFPE", "__fc_layer_1__", "22", "clipping"]),
    "embedding-index": ("index-range", ["39052", "3162", "feeding"]),
    "sigterm-at-exit": ("benign", ["SIGTERM"]),
}


@pytest.mark.parametrize("name", REFERENCES)
def test_a_reference_report(bot, github, repo, shared, name):
    category, shown = REFERENCES[name]
    repo.rename(f"{repo.owner}/Paddle")
    issue = bot.open(repo, ("", (shared / "reports" / f"{name}.txt").read_text()))
    comment = bot.text(issue)
    assert f"failure: {category}" in issue.labels
    assert [text for text in shown if text not in comment] == []
    assert len(comment.partition("<details>")[0].splitlines()) <= 26  # and the marker is not visible
    if name == "distributed-hang":
        assert {"framework-version", "stack-dump"} <= set(read_marker(comment).asks)
    if name == "sigterm-at-exit":
        assert comment.count("received by PID") == 1
        assert "needs-info" not in issue.labels


@pytest.mark.heavy
def test_githubs_own_payloads_are_accepted(github, server, shared):
    repo = github.repo("Codertocat/Hello-World")
    issue = repo.open_issue(*FAILURE)
    for path in sorted((shared / "github" / "webhooks").glob("*.json")):
        reply = server.deliver(path.name.split(".")[0], json.loads(path.read_text()))
        assert reply.ok, (path.name, reply.text)
    server.wait_idle()
    assert len(issue.comments) == 1
