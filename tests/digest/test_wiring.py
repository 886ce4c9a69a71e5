"""The digest in the Action and on the server."""

import pytest

from fake_github import Delivery
from fake_github.serving import Server, wait_for
from tests.digest.history import ROTARY, traceback
from tests.digest.test_live import own_issues, report
from tests.service.helpers import NO_SWEEP, database_of
from tests.threads import configure
from tests.ways import run_action


@pytest.fixture
def scheduled(github, repo, tmp_path):
    report(repo, ROTARY, 3, 2, 1.5)
    variables = github.env() | {"GITHUB_REPOSITORY": repo.name}
    return lambda event="schedule": run_action(variables, tmp_path, Delivery(event, {}))


@pytest.mark.parametrize("settings", ["", "digest: true\nmode: dry-run", "digest: true\nmod: x"])
def test_the_action_only_reports_unless_the_settings_ask(github, repo, scheduled, settings):
    configure(repo, settings)
    run = scheduled("workflow_dispatch")
    assert (run.status, github.writes(repo.name)) == (0, [])
    assert "rotary" in run.summary.lower()


def test_the_action_keeps_one_issue_which_is_never_triaged_or_cited(github, repo, scheduled, tmp_path):
    configure(repo, "digest: true")
    assert scheduled().status == scheduled().status == 0
    (digest,) = own_issues(repo)
    assert "is the digest" in run_action(github.env(), tmp_path, repo.take()[-1]).summary
    assert len(github.writes(repo.name)) == 1
    repo.open_issue("It fails", traceback(ROTARY))
    run_action(github.env(), tmp_path, repo.take()[-1])
    assert not github.calls_to(f"{repo.name}/issues/{digest.number}/comments")


@pytest.mark.heavy
def test_the_server_publishes_after_a_start_and_does_not_index_it(github, repo, tmp_path):
    configure(repo, "digest: true")
    report(repo, ROTARY, 3, 2, 1.5)
    with Server(github.env() | NO_SWEEP, tmp_path) as server:
        server.settle(repo)
    with Server(github.env() | NO_SWEEP, tmp_path) as server:
        with database_of(server) as database:
            database.execute("UPDATE histories SET due_at = 0")
        (digest,) = wait_for(lambda: own_issues(repo))
        repo.issues[1].edit(title="It fails again")
        server.settle(repo)
        assert (digest.comments, digest.labels) == ([], [])
        with database_of(server) as database:
            assert database.execute("SELECT max(number) FROM earlier_issues").fetchone() == (3,)
