"""The scenarios share the stand-in and a real server for each kind of credentials, but no repository."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pytest

from fake_github import FakeGitHub
from fake_github.serving import Server, running
from tests.service.helpers import NO_SWEEP
from tests.threads import ROLES, said
from tests.ways import run_action

_numbers = itertools.count()


@dataclass
class Bot:
    login: str
    settle: Callable

    def open(self, repo, report, **options):
        issue = repo.open_issue(*report, **options)
        self.settle(repo)
        return issue

    def hear(self, issue, text, by=None):
        comment = issue.comment(text, by)
        self.settle(issue.repo)
        return comment

    def said(self, issue):
        return said(issue, self.login)

    def text(self, issue):
        """Of its only comment."""
        (comment,) = self.said(issue)
        return comment.body


def _settle(server, repo):
    failures = partial(server.metric, "issue_medic_job_outcomes_total", kind="triage", outcome="failed")
    before = failures()
    server.settle(repo)
    assert failures() == before, server.logs()[-5:]


@pytest.fixture(scope="session")
def lasting_github():
    with FakeGitHub() as github:
        yield github


@pytest.fixture(scope="session")
def servers(lasting_github, tmp_path_factory):
    """Started before the first repository exists, since an App's server reads all that it finds."""
    by_way = {
        way: Server(lasting_github.env(way) | NO_SWEEP, tmp_path_factory.mktemp(way))
        for way in ("token", "app")
    }
    with running([*by_way.values()]):
        yield by_way


@pytest.fixture(scope="session")
def server(servers):
    return servers["token"]


@pytest.fixture(scope="session")
def new_repo(lasting_github):
    return lambda: lasting_github.repo(f"owner{next(_numbers)}/lantern", ROLES)


@pytest.fixture
def bot(request, lasting_github, servers, tmp_path):
    """The server on a token, unless the test is marked `every_way`."""
    way = getattr(request, "param", "token")
    if way == "token":
        return Bot("medic", partial(_settle, servers[way]))
    if way == "app":
        return Bot("issue-medic[bot]", partial(_settle, servers[way]))
    variables = lasting_github.env("actions")

    def run_workflows(repo):
        for delivery in repo.take():
            if delivery.payload["sender"]["login"] != "github-actions[bot]":  # its writes start no workflow
                assert run_action(variables, tmp_path, delivery).status == 0

    return Bot("github-actions[bot]", run_workflows)
