"""Earlier issues and attachments in the Action, which has no store."""

import math
from datetime import timedelta

import pytest

from fake_github import Fault
from fake_github.state import now
from tests.attachments.samples import ERROR, LOG, zipped
from tests.related.samples import ANSWER, EARLIER, LATER, OWN_RULE, QUESTION, SAME_QUESTION, STALE
from tests.threads import configure
from tests.ways import run_action

MEMORY_RULE = "rules: {add: [{id: memory, match: [CUDA out of memory], reply: Halve the batch.}]}"


@pytest.fixture
def comment_on(github, repo, tmp_path):
    def run(title, body):
        issue = repo.open_issue(title, body)
        run_action(github.env("actions"), tmp_path, repo.take()[-1])
        return "".join(comment.body for comment in issue.comments)

    return run


def old(repo, issue):
    return repo.open_issue(*issue, by="ana", at=now() - timedelta(days=30))


def test_search_finds_an_earlier_issue_and_its_answer(repo, comment_on):
    answer = old(repo, EARLIER).comment(ANSWER, by="maya")
    assert f"/issues/1#issuecomment-{answer.id})" in comment_on(*LATER)


def test_a_comment_that_the_settings_ignore_is_no_answer(repo, comment_on):
    configure(repo, OWN_RULE + "ignore: {authors: [maya]}")
    old(repo, EARLIER).comment(ANSWER, by="maya")
    comment = comment_on(*LATER)
    assert "/issues/1)" in comment and "issuecomment" not in comment


@pytest.mark.parametrize("reply", [ANSWER, STALE])
def test_a_question_gets_a_comment_only_when_an_earlier_issue_answers_it(repo, comment_on, reply):
    configure(repo, "thresholds: {comment: 0.2}")
    old(repo, QUESTION).comment(reply, by="maya").issue.close()
    assert bool(comment_on(*SAME_QUESTION)) == (reply == ANSWER)


@pytest.mark.parametrize(("call", "is_linked"), [("/search/", False), ("/issues/1/comments", True)])
def test_a_failing_call_does_not_fail_the_diagnosis(github, repo, comment_on, call, is_linked):
    configure(repo, OWN_RULE)
    old(repo, EARLIER).comment(ANSWER, by="maya")
    github.faults.append(Fault(503, on=call, times=math.inf))
    comment = comment_on(*LATER)
    assert "gradient_clip_rule" in comment and ("/issues/1)" in comment) == is_linked


def test_an_excerpt_names_its_file(github, repo, comment_on):
    configure(repo, MEMORY_RULE)
    url = github.attach("logs.zip", zipped({"worker1.log": LOG}))
    comment = comment_on("Training stops", f"[logs.zip]({url})")
    assert ERROR in comment and "`logs.zip/worker1.log`" in comment


@pytest.mark.parametrize("private", [True, False])
def test_only_a_private_repositorys_links_get_the_token(github, repo, comment_on, private):
    configure(repo, MEMORY_RULE)
    repo.private = private
    assert ERROR in comment_on("Training stops", github.attach("train.log", LOG.encode()))
    assert [bool(call.login) for call in github.calls_to("/user-attachments/")] == [private]
