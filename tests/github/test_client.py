from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta, timezone

import pytest

from bot.github import repository, tokens
from bot.github.errors import Gone, RateLimited, Refused, Transient
from fake_github import FakeGitHub, Fault
from tests.threads import days_ago
from tests.ways import forge_for


@pytest.mark.parametrize(
    ("status", "error"),
    [
        (500, Transient),
        (503, Transient),
        ("reset", Transient),
        (307, Transient),
        (401, Refused),
        (422, Refused),
    ],
)
def test_a_failed_write_is_sent_once_and_says_what_to_do(github, forge, repo, status, error):
    repo.open_issue("Title")
    github.faults.append(Fault(status, times=10))
    with pytest.raises(error, match="POST /repos/acme/lantern/issues/1/comments"):
        forge.client.send("POST", "/repos/acme/lantern/issues/1/comments", {"body": "Hello"})
    assert len(github.calls) == 1


@pytest.mark.parametrize("status", [403, 429])
@pytest.mark.parametrize("secondary", [False, True])
def test_a_rate_limit_tells_its_wait(github, forge, repo, status, secondary):
    github.rate_limit(900, status=status, secondary=secondary)
    with pytest.raises(RateLimited) as caught:
        forge.repository(repo.name).details()
    assert 800 < caught.value.wait <= 902


@pytest.mark.parametrize(
    "fault", [Fault(429), Fault(403, message="You have exceeded a secondary rate limit.")], ids=["429", "403"]
)
def test_a_rate_limit_without_a_time_means_a_minute(github, forge, repo, fault):
    github.faults.append(fault)
    with pytest.raises(RateLimited) as caught:
        forge.repository(repo.name).details()
    assert caught.value.wait == 60


def test_a_redirect_is_followed_only_on_the_forge_itself(github, forge, repo):
    with FakeGitHub("/api/v3") as other:
        for location in ("/api/v3/repos/acme/lantern", f"{other.url}/repos/acme/lantern"):
            github.faults.append(Fault(301, headers={"Location": location}))
            assert forge.repository("acme/former").details()["full_name"] == repo.name
        assert not other.calls
    github.faults.append(Fault(301, times=10, headers={"Location": "/api/v3/user"}))
    with pytest.raises(Refused, match="GITHUB_API_URL"):
        forge.ask_login()


def test_a_slow_reply_is_transient(github, repo):
    github.faults.append(Fault(200, delay=3))
    with pytest.raises(Transient, match="ReadTimeout"):
        forge_for(github.env(), timeout=1).repository(repo.name).details()


@pytest.mark.parametrize("token", ["ghp_first\nsecond", "ghp_first令牌"])
def test_a_mangled_token_is_not_quoted(github, repo, token):
    with pytest.raises(Refused, match="GITHUB_TOKEN") as caught:
        forge_for(github.env() | {"GITHUB_TOKEN": token}).repository(repo.name).details()
    assert "ghp_first" not in str(caught.value)


def test_threads_can_share_a_forge(forge, repo):
    issues = [repo.open_issue("Title") for _ in range(8)]

    def write(issue):
        for count in range(10):
            body = {"body": f"{issue.number}.{count}"}
            forge.client.send("POST", f"/repos/{repo.name}/issues/{issue.number}/comments", body)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, issues))
    for issue in issues:
        assert [it.body for it in issue.comments] == [f"{issue.number}.{count}" for count in range(10)]


def test_lists_follow_links_and_cost_nothing_per_item(github, forge, repo):
    for number in range(230):
        repo.open_issue("Title", None, pull_request=number % 10 == 0)
    assert len(list(forge.repository(repo.name).issues())) == 207
    assert len(github.calls) == 3
    assert forge.budget() == {"token": 4997}


def test_since_keeps_its_time_zone(forge, repo):
    repo.open_issue("Old", at=days_ago(1.2))
    repo.open_issue("New", at=days_ago(0.8))
    since = days_ago(1).astimezone(timezone(timedelta(hours=8)))
    assert [issue.title for issue in forge.repository(repo.name).issues(since)] == ["New"]


def test_a_long_list_of_comments_is_asked_for_again_from_its_end(github, forge, repo, monkeypatch):
    monkeypatch.setattr(repository, "COMMENT_WINDOW", 3)
    issue = repo.open_issue("Title")
    written = [issue.comment("Text").id for _ in range(4)]
    assert [comment.id for comment in forge.repository(repo.name).comments()] == written
    assert ["since" in call.query for call in github.calls] == [False, True]


def test_search_finds_issues_and_fails_harmlessly(github, forge, repo):
    repo.open_issue("Loss is NaN")
    repo.open_issue("Install fails")
    assert [issue.number for issue in forge.repository(repo.name).search("nan")] == [1]
    github.rate_limit(60, on="/search")
    assert forge.repository(repo.name).search("nan") == []


def test_an_installation_token_is_cached_and_renewed(github, repo, monkeypatch):
    forge = forge_for(github.env("app"))

    def tokens_after_a_call():
        forge.repository(repo.name).details()
        return len(github.calls_to("/access_tokens"))

    assert [tokens_after_a_call(), tokens_after_a_call()] == [1, 1]
    monkeypatch.setattr(tokens, "LAG_SECONDS", 0)
    github.accounts.tokens.clear()  # revoked
    github.token_lifetime = 15  # as good as expired
    assert tokens_after_a_call() == 2
    github.token_lifetime = 3600
    assert [tokens_after_a_call(), tokens_after_a_call()] == [3, 3]


def test_a_new_token_that_is_refused_is_not_traded_for_a_newer_one(github, repo):
    github.token_lag = 60
    forge = forge_for(github.env("app"))
    for _ in range(2):
        with pytest.raises(Refused, match="401"):
            forge.repository(repo.name).details()
    assert len(github.calls_to("/access_tokens")) == 1


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (Fault(502), Transient),
        (Fault("reset"), Transient),
        (Fault(429), RateLimited),
        (Fault(403, message="This installation has been suspended"), Gone),
    ],
)
def test_a_token_that_cannot_be_had_says_what_to_do(github, repo, fault, error):
    github.faults.append(fault)
    with pytest.raises(error):
        forge_for(github.env("app")).repository(repo.name, repo.installation).details()
    assert len(github.calls) == 1


def test_each_owner_has_its_own_installation(github, repo):
    other = github.repo("globex/beacon")
    repo.private = other.private = True
    forge = forge_for(github.env("app"))
    for it in (repo, other):
        assert forge.repository(it.name, it.installation).details()["full_name"] == it.name
    assert set(forge.budget()) == {str(repo.installation), str(other.installation)}


@pytest.mark.parametrize("installation", [None, 7])
def test_an_app_that_is_not_installed_ends_the_job(github, installation):
    with pytest.raises(Gone):
        forge_for(github.env("app")).repository("acme/unknown", installation).details()


@pytest.mark.parametrize(
    ("way", "login"), [("token", "medic"), ("app", "issue-medic[bot]"), ("actions", "github-actions[bot]")]
)
def test_the_login_is_found_or_can_be_set(github, way, login):
    assert forge_for(github.env(way)).login == login
    assert forge_for(github.env(way) | {"ISSUE_MEDIC_LOGIN": "other[bot]"}).login == "other[bot]"
