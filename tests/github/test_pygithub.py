"""What PyGithub gets wrong, and so why bot.github.client does it itself. One that fails frees some code."""

import gc
import math
import weakref

import pytest
import requests
from github import Auth, BadCredentialsException, Github

from fake_github import Fault
from fake_github.accounts import APP_ID, app_key


@pytest.fixture
def library(github):
    auth = Auth.Token(github.env()["GITHUB_TOKEN"])
    return Github(auth=auth, base_url=github.url, lazy=True, seconds_between_requests=None)


def test_it_repeats_a_post(github, repo, library):
    issue = repo.open_issue("Title")
    github.faults.append(Fault(502, on="POST", after=True, times=math.inf))
    with pytest.raises(requests.RequestException):
        library.get_repo(repo.name).get_issue(1).create_comment("Hello")
    assert len(issue.comments) > 1


def test_it_takes_a_redirected_write_for_done(repo, library):
    issue = repo.open_issue("Title")
    repo.rename("acme/beacon")
    library.get_repo("acme/lantern").get_issue(1).create_comment("Hello")
    assert not issue.comments


def test_it_cannot_page_a_forge_whose_links_name_its_public_address(github, repo, library, forge):
    """As Gitea's do, when the bot reaches it directly and people through a proxy."""
    for _ in range(101):
        repo.open_issue("Title")
    github.url = github.url.replace("127.0.0.1", "localhost")
    with pytest.raises(AssertionError, match="localhost"):
        list(library.get_repo(repo.name).get_issues())
    assert len(list(forge.repository(repo.name).issues())) == 101


def test_it_keeps_every_page_of_a_list_in_memory(repo, library):
    for _ in range(31):
        repo.open_issue("Title")
    issues = iter(library.get_repo(repo.name).get_issues())
    first = weakref.ref(next(issues))
    for _ in range(30):
        next(issues)
    gc.collect()
    assert first() is not None


def test_it_keeps_a_revoked_installation_token(github, repo):
    auth = Auth.AppAuth(APP_ID, app_key()).get_installation_auth(repo.installation)
    library = Github(auth=auth, base_url=github.url)
    assert library.get_repo(repo.name).full_name == repo.name
    github.accounts.tokens.clear()
    for _ in range(2):
        with pytest.raises(BadCredentialsException):
            library.get_repo(repo.name)
