"""Reading a repository, and keeping its digest issue."""

import json
from datetime import timedelta

import pytest

from bot.domain.errors import InputError
from bot.github import recent
from bot.reply.digest_marker import DigestMarker
from fake_github.state import Reaction, now
from tests.digest.history import ROTARY, advice, run, traceback

OTHER = "ValueError: the palette has no colour named mauve"


def report(repo, error, *days):
    return [
        repo.open_issue("It fails", traceback(error), f"user{len(repo.issues)}", now() - timedelta(days=day))
        for day in days
    ]


@pytest.fixture
def digest(github, repo):
    def digest(*arguments, way="token"):
        return json.loads(run(repo.name, "--json", *arguments, variables=github.env(way)).stdout)

    return digest


def own_issues(repo):
    return [it for it in repo.issues.values() if it.title == "What broke this week"]


def test_it_reads_threads_roles_and_votes_and_writes_nothing(github, repo, digest):
    answered, waiting, asked = report(repo, ROTARY, 3, 2, 1)
    repo.open_issue("Fix it", traceback(ROTARY), pull_request=True)
    for issue in (answered, waiting):
        issue.label("bug", "maya")
    answered.comment("Looking into it.", "tom")
    waiting.comment(advice(0)["body"], "medic").reactions.append(Reaction("sam", "-1"))
    asked.comment("Which version?", "maya", now() - timedelta(hours=2))
    asked.comment("1.2.0", at=now() - timedelta(hours=1))
    found = digest("--until", (now() + timedelta(days=1)).date())
    assert found["groups"][0]["ids"] == [f"{repo.name}#{n}" for n in (1, 2, 3)]
    people = found["needs_a_person"]
    assert waiting.number in [it["number"] for it in people["unanswered"]]
    assert answered.number not in [it["number"] for it in people["unanswered"]]
    assert [it["number"] for it in people["replied"]] == [asked.number]
    assert (found["bot"]["comments"], found["bot"]["thumbs_down"]) == (1, 1)
    assert github.writes() == []


def test_the_read_is_bounded(github, repo, digest, monkeypatch):
    monkeypatch.setattr(recent, "MAX_OPENED", 100)
    monkeypatch.setattr(recent, "MAX_UPDATED", 100)
    for hours in reversed(range(1, 3000, 3)):
        repo.open_issue("A question", "How?", at=now() - timedelta(hours=hours))
    found = digest()
    assert found["opened"] == 56
    assert found["history_since"] == (now() - timedelta(hours=298)).date().isoformat()
    assert len(github.calls_to("/issues")) == 4
    with pytest.raises(InputError, match="give a file from `issue-medic export`"):
        digest("--until", (now() - timedelta(days=60)).date())


def test_a_thread_that_the_list_cut_is_fetched(repo, digest, monkeypatch):
    monkeypatch.setattr(recent, "MAX_COMMENTS", 1)
    (issue,) = report(repo, ROTARY, 3)
    issue.comment("Which version?", "maya", now() - timedelta(hours=2))
    issue.comment("1.2.0", at=now() - timedelta(hours=1))
    assert len(digest()["needs_a_person"]["replied"]) == 1


def test_an_unknown_repository(github):
    with pytest.raises(InputError, match=r"acme/none: .*404.*check the name"):
        run("acme/none", variables=github.env())


@pytest.mark.parametrize("way", ["token", "app", "actions"])
def test_one_issue_converges_and_comments_only_for_a_new_alert(github, repo, digest, way):
    report(repo, ROTARY, 3, 2, 1)
    digest("--publish", way=way)
    (issue,) = own_issues(repo)
    assert digest("--publish", way=way)["opened"] == 3
    assert len(github.writes("/issues")) == 1

    report(repo, ROTARY, 0.5)
    digest("--publish", way=way)
    assert "4 reports" in issue.body
    assert issue.comments == []

    report(repo, OTHER, 3, 2, 1)
    digest("--publish", way=way)
    (comment,) = issue.comments
    assert OTHER in comment.body
    assert ROTARY not in comment.body
    comment.delete("maya")
    digest("--publish", way=way)
    assert (own_issues(repo), issue.comments) == ([issue], [])


def test_a_run_that_ended_after_its_comment_does_not_repeat_it(repo, digest):
    digest("--publish")
    (issue,) = own_issues(repo)
    before = issue.body
    report(repo, ROTARY, 3, 2, 1)
    digest("--publish")
    issue.edit(body=before)
    digest("--publish")
    assert (len(issue.comments), ROTARY in issue.body) == (1, True)


def test_a_closed_digest_is_left_alone(github, repo, digest):
    digest("--publish")
    own_issues(repo)[0].close("maya")
    report(repo, ROTARY, 3, 2, 1)
    digest("--publish")
    assert len(github.writes("/issues")) == 1


def test_someone_elses_marker_is_not_the_digest(repo, digest):
    copy = repo.open_issue("Mine", DigestMarker().line())
    digest("--publish")
    assert (len(own_issues(repo)), copy.body) == (1, DigestMarker().line())


def test_a_newer_format_is_not_overwritten(repo, digest):
    repo.open_issue("Digest", DigestMarker(v=2).line(), "medic")
    with pytest.raises(InputError, match="newer issue-medic"):
        digest("--publish")


def test_a_busy_week_fits_into_an_issue(repo, digest):
    for kind in range(25):
        name = "".join(chr(97 + kind) * n + " " for n in range(2, 16))
        for issue in report(repo, f"ValueError: {name}", *[1] * 12):
            issue.title = name * 2
    repo.site.origin += "/" + "forge" * 40
    digest("--publish")
    (issue,) = own_issues(repo)  # the stand-in refuses a body that is too long
    assert "- and 17 more" in issue.body
