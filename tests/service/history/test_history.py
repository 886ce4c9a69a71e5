"""The server's store of earlier issues."""

import math
from datetime import timedelta

import pytest

from fake_github import Fault
from fake_github.serving import Server, wait_for
from fake_github.state import now
from tests.related.samples import ANSWER, EARLIER, LATER, OWN_RULE, STALE, UNRELATED
from tests.service.helpers import NO_SWEEP, database_of
from tests.threads import configure

FIRST = "/issues/1)"  # the end of a link to that issue


@pytest.fixture
def repo(repo):
    configure(repo, OWN_RULE)
    return repo


def old(repo, issue, days=30):
    return repo.open_issue(*issue, by="ana", at=now() - timedelta(days=days))


def start_history(server, repo):
    """The issues so far sent no event, so only the backfill can find them."""
    repo.take()
    repo.open_issue(*UNRELATED)
    server.settle(repo)


def comment_on_later(server, repo):
    issue = repo.open_issue(*LATER)
    server.settle(repo)
    return issue.comments[0].body


def stored(server, repo, table="earlier_issues"):
    with database_of(server) as database:
        return database.execute(f"SELECT * FROM {table} WHERE repo_id = ?", [str(repo.id)]).fetchall()


def test_the_backfill_reads_every_page_and_a_new_issue_lists_nothing(github, server, repo):
    for number in range(120):
        old(repo, (f"Idea {number}", ""), 400 - number).comment(
            STALE, at=now() - timedelta(days=200 - number)
        )
    repo.open_issue(*EARLIER, pull_request=True)
    answer = old(repo, EARLIER).comment(ANSWER, by="maya")
    start_history(server, repo)
    assert len(stored(server, repo)) == 122
    before = len(github.calls)
    assert f"/issues/122#issuecomment-{answer.id})" in comment_on_later(server, repo)
    calls = [call.path for call in github.calls[before:]]
    assert not [path for path in calls if path.endswith(("/issues", "/issues/comments"))]


def test_it_follows_answers_edits_and_renames(server, repo):
    earlier = old(repo, UNRELATED)
    start_history(server, repo)
    repo.rename(f"{repo.owner}/renamed")
    earlier.edit(title=EARLIER[0], body=EARLIER[1])
    answer = earlier.comment(ANSWER, by="maya")
    server.settle(repo)
    assert f"issuecomment-{answer.id}" in comment_on_later(server, repo)
    answer.delete(by="maya")
    server.settle(repo)
    comment = comment_on_later(server, repo)
    assert FIRST in comment and "issuecomment" not in comment


def test_the_answer_may_be_a_maintainers_second_comment(server, repo):
    repo.roles["maya"] = "write"
    earlier = old(repo, EARLIER)
    start_history(server, repo)
    earlier.comment("Which version is this?", by="maya")
    answer = earlier.comment(f"{ANSWER} Does that help?", by="maya")
    server.settle(repo)
    assert f"issuecomment-{answer.id}" in comment_on_later(server, repo)


def test_an_issue_whose_text_was_removed_without_an_event_is_not_shown(server, repo):
    earlier = old(repo, EARLIER)
    start_history(server, repo)
    earlier.lock("maya")
    earlier.edit(title="Removed", body="")
    repo.take()
    assert FIRST not in comment_on_later(server, repo)


def test_a_burst_just_after_installing_gets_its_earlier_issue(github, server, repo):
    old(repo, EARLIER)
    repo.take()
    with github.holding(f"/repos/{repo.name}/issues"):
        burst = [repo.open_issue(*it) for it in (UNRELATED, UNRELATED, LATER)]
        for issue, delivery in zip(burst, repo.take(), strict=True):
            delivery.send(server.webhook, server.secret)
            wait_for(lambda issue=issue: len(stored(server, repo)) == issue.number - 1)
    server.wait_idle()
    assert FIRST in burst[-1].comments[-1].body


@pytest.mark.parametrize("is_announced", [True, False])
@pytest.mark.parametrize("way", ["deleted", "transferred"])
def test_an_issue_that_is_gone_is_forgotten(github, server, repo, way, is_announced):
    earlier = old(repo, EARLIER)
    start_history(server, repo)
    assert EARLIER[0] in str(stored(server, repo))
    earlier.delete("maya") if way == "deleted" else earlier.transfer(github.repo(f"{repo.owner}/b"), "maya")
    server.settle(repo) if is_announced else repo.take()
    assert FIRST not in comment_on_later(server, repo)
    assert EARLIER[0] not in str(stored(server, repo))


def test_nothing_crosses_between_repositories(github, server, repo):
    other = github.repo(f"{repo.owner}/other")
    old(other, EARLIER)
    start_history(server, other)
    start_history(server, repo)
    assert FIRST not in comment_on_later(server, repo)


def test_only_redacted_text_is_stored(server, repo):
    token = "ghp_" + "aB3dE6gH9jK2" * 3
    old(repo, (f"Login fails with {token}", f"I used {token}\n```\nValueError: bad token {token}\n```"))
    start_history(server, repo)
    assert "Login fails" in str(stored(server, repo)) and token not in str(stored(server, repo))


def test_search_stands_in_while_the_listing_fails(github, server, repo):
    old(repo, EARLIER)
    repo.take()
    github.faults.append(Fault(502, on=f"GET /repos/{repo.name}/issues$", times=math.inf))
    issue = repo.open_issue(*LATER)
    server.send(repo)
    assert FIRST in wait_for(lambda: issue.comments)[0].body
    github.faults.clear()
    server.wait_idle()
    assert len(stored(server, repo)) == 2


@pytest.mark.parametrize(
    ("event", "action", "key"),
    [
        ("installation", "deleted", "unlisted"),
        ("installation_repositories", "removed", "repositories_removed"),
        ("repository", "deleted", "repository"),
    ],
)
def test_installing_builds_the_history_and_uninstalling_deletes_it(github, server, repo, event, action, key):
    private_words = f"words of {repo.name}"
    other = github.repo(f"other-{repo.name}")
    old(other, EARLIER)
    start_history(server, other)
    old(repo, (private_words, ""))
    repo.take()
    named, installation = {"id": repo.id, "full_name": repo.name}, {"id": repo.installation}
    server.deliver(
        "installation", {"action": "created", "installation": installation, "repositories": [named]}
    )
    server.wait_idle()
    assert private_words in str(stored(server, repo))
    repo.open_issue("It fails", github.attach("a.log", private_words.encode()))
    server.settle(repo)
    assert private_words in str(stored(server, repo, "attachments"))

    payload = {"action": action, "installation": installation, key: named if key == "repository" else [named]}
    assert server.deliver(event, payload).status_code == 202
    server.wait_idle()
    assert not any(private_words.encode() in file.read_bytes() for file in server.folder.iterdir())
    assert stored(server, other)


def test_a_malformed_installation_event_is_refused(server):
    response = server.deliver("installation", {"action": "deleted", "installation": {}})
    assert response.status_code == 400 and "installation.id" in response.text


@pytest.mark.heavy
def test_instances_on_postgresql_share_one_history(github, repo, postgres, tmp_path):
    env = github.env("app") | NO_SWEEP | {"DATABASE_URL": postgres.new_database()}
    earlier = old(repo, EARLIER)
    answer = earlier.comment(ANSWER, by="maya")
    with Server(env, tmp_path) as first:
        start_history(first, repo)
    github.faults.append(Fault(422, on=r"/issues$", times=math.inf))  # neither listing nor search
    with Server(env, tmp_path) as second:
        assert f"issuecomment-{answer.id}" in comment_on_later(second, repo)
        earlier.delete("maya")
        second.settle(repo)
        assert FIRST not in comment_on_later(second, repo)
        second.deliver("installation", {"action": "deleted", "installation": {"id": repo.installation}})
        second.wait_idle()
        assert "/./issues/" not in comment_on_later(second, repo)


def test_the_history_can_be_switched_off(github, repo, tmp_path):
    old(repo, EARLIER)
    with Server(github.env() | NO_SWEEP | {"ISSUE_MEDIC_HISTORY": "false"}, tmp_path) as server:
        assert FIRST not in comment_on_later(server, repo)
        assert not stored(server, repo)
