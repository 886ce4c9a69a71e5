"""The server reads each attachment once, and screenshots in a queue of their own."""

import math

import pytest

from fake_github import Fault
from fake_github.serving import wait_for
from tests.attachments.samples import ERROR, LOG, needs_ocr, screenshot
from tests.service.helpers import database_of, open_failure


def downloads(github, url):
    return github.calls_to(url.removeprefix(github.origin))


def look_again(server, issue):
    issue.comment("/diagnose", by="maya")
    server.settle(issue.repo)


def test_a_file_is_read_once_and_stored_redacted(github, server, repo):
    token = "ghp_" + "aB3dE6gH9jK2" * 3
    url = github.attach("train.log", f"using {token}\n{LOG}".encode())
    issue = repo.open_issue("Training stops", f"[train.log]({url})")
    server.settle(repo)
    first = issue.comments[0].body
    assert ERROR in first and "`train.log`" in first and "revoke" in first.lower()
    look_again(server, issue)
    assert issue.comments[0].body == first and len(downloads(github, url)) == 1
    with database_of(server) as database:
        assert token not in "".join(database.iterdump())


def test_a_file_that_did_not_arrive_is_tried_at_the_next_event(github, server, repo):
    url = github.attach("train.log", LOG.encode())
    github.faults.append(Fault(503, on="/user-attachments/"))
    issue = repo.open_issue("Training fails with an error", f"[train.log]({url})")
    server.settle(repo)
    assert ERROR not in issue.comments[0].body
    look_again(server, issue)
    assert any(ERROR in comment.body for comment in issue.comments)


def test_a_damaged_file_is_read_once_and_leaves_the_comment_as_it_was(github, server, repo):
    issue = open_failure(repo)
    server.settle(repo)
    first = issue.comments[0].body
    issue.comment(url := github.attach("logs.zip", b"PK\x03\x04 cut short"))
    server.settle(repo)
    look_again(server, issue)
    assert first.splitlines()[1] in issue.comments[0].body and len(downloads(github, url)) == 1


@pytest.mark.parametrize("private", [True, False])
def test_only_a_private_repositorys_links_get_the_token(github, server, repo, private):
    repo.private = private
    repo.open_issue("Training stops", url := github.attach("train.log", LOG.encode()))
    server.settle(repo)
    assert [bool(call.login) for call in downloads(github, url)] == [private]


@pytest.mark.heavy
@needs_ocr
def test_a_screenshot_is_read_before_the_first_comment(github, server, repo):
    url = github.attach("shot.png", screenshot())
    issue = repo.open_issue("Training fails with an error", f"![Image]({url})")
    server.settle(repo)
    look_again(server, issue)
    (comment,) = (it for it in issue.comments if it.author != "maya")
    assert ERROR in comment.body and len(downloads(github, url)) == 1


@pytest.mark.heavy
@needs_ocr
def test_slow_screenshots_hold_up_no_other_issue_and_then_their_text_is_asked_for(github, server, repo):
    stall = Fault(503, on="/user-attachments/assets/", times=math.inf, delay=9)
    github.faults.append(stall)
    slow = [
        repo.open_issue("Training fails with an error", f"![Image]({github.attach('shot.png', b'')})")
        for _ in range(10)  # more than there are threads for issues
    ]
    other = open_failure(repo)
    server.send(repo)
    wait_for(lambda: other.comments)
    assert sum(bool(issue.comments) for issue in slow) < 8
    stall.delay = 0
    server.wait_idle()
    assert all("error-text" in issue.comments[0].body for issue in slow)
