import contextlib
import math

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.domain.errors import InputError
from bot.domain.plan import Label, Plan
from bot.files.models import save_model, shipped_model
from bot.github import threads
from bot.github.errors import Gone, Refused, Transient
from bot.github.events import Target
from bot.github.forge import Forge
from bot.github.threads import read_thread, read_url
from bot.github.writes import Writer
from bot.triage import Models, Triage
from fake_github import FakeGitHub, Fault
from fake_github.accounts import Account
from tests.threads import (
    FAILURE,
    QUESTION,
    ROLES,
    STEPS,
    configure,
    days_ago,
    histories,
    reports,
    said,
    state,
)
from tests.ways import environment, forge_for

FIRST = Target("acme/lantern", 1)


def triage_for(variables, **hooks):
    with environment(variables):
        return Triage(Forge(), **hooks)


def test_roles_are_asked_only_until_the_first_answer(github, forge, repo):
    issue = repo.open_issue(*FAILURE)
    for author in ("rita", "sam", "ci[bot]", "sam", "tom", "uma", "maya"):
        issue.comment("Hello.", by=author)
    read_thread(forge.repository(repo.name), 1, "medic")
    assert [call.path.split("/")[-2] for call in github.calls_to("/permission")] == ["sam", "tom"]
    assert not github.calls_to("/reactions")


def test_settings_are_cached_for_a_short_while(github, forge, repo):
    repo.open_issue(*FAILURE)
    repository = forge.repository(repo.name)
    read_thread(repository, 1, "medic")
    configure(repo, "mode: dry-run")
    assert read_thread(repository, 1, "medic").settings.mode == "comment"
    cache = repository.caches.settings._values
    cache.expire(cache.timer() + 31)
    assert read_thread(repository, 1, "medic").settings.mode == "dry-run"


@pytest.mark.parametrize("size", [300_000, 2_000_000])
def test_huge_settings_are_broken_settings(forge, repo, size):
    repo.open_issue(*FAILURE)
    configure(repo, "#" * size)
    assert "too large" in read_thread(forge.repository(repo.name), 1, "medic").settings_error


def test_settings_that_may_not_be_read_are_not_taken_for_absent(github, forge, repo):
    repo.open_issue(*FAILURE)
    github.faults.append(Fault(403, on="/contents/"))
    assert "contents: read" in read_thread(forge.repository(repo.name), 1, "medic").settings_error


def test_a_thread_past_the_limit_is_refused_at_once(github, forge, repo, monkeypatch):
    monkeypatch.setattr(threads, "MAX_COMMENTS", 2)
    issue = repo.open_issue(*FAILURE)
    for _ in range(3):
        issue.comment("Same here.")
    with pytest.raises(Refused, match="over 2 comments"):
        read_thread(forge.repository(repo.name), 1, "medic")
    assert len(github.calls) == 1


def test_an_issue_is_read_by_its_address_without_credentials(github, repo):
    issue = repo.open_issue(*FAILURE)
    issue.comment("More.")
    forge = forge_for({"GITHUB_API_URL": github.url})
    _, thread = read_url(forge, issue.html_url + "#issuecomment-5")
    assert (thread.repo, thread.body, thread.comments[0].body) == (repo.name, issue.body, "More.")
    with pytest.raises(InputError, match="not an issue's address"):
        read_url(forge, f"{github.origin}/acme/lantern/pull/1")


def test_a_label_of_the_repositorys_own_is_never_created(forge, repo):
    issue = repo.open_issue(*FAILURE)
    repo.label("bug")
    repository = forge.repository(repo.name)
    thread = read_thread(repository, 1, "medic").thread
    Writer(repository, thread, lambda: None, print).apply(Plan(add_labels=(Label("bug"), Label("retired"))))
    assert issue.labels == list(repo.labels) == ["bug"]


def test_only_allowed_owners_are_served(github, repo):
    issue = repo.open_issue(*FAILURE)
    with pytest.raises(Gone, match="ISSUE_MEDIC_OWNERS"):
        triage_for(github.env("app") | {"ISSUE_MEDIC_OWNERS": "globex"}).run(FIRST)
    assert not github.calls
    triage_for(github.env("app") | {"ISSUE_MEDIC_OWNERS": "globex, Acme"}).run(FIRST)
    assert issue.comments


def test_a_missing_permission_is_named(github, repo):
    repo.open_issue(*FAILURE)
    github.app_permissions["issues"] = "read"
    with pytest.raises(Refused, match="issues: write"):
        triage_for(github.env("app")).run(FIRST)


@pytest.mark.parametrize("fate", ["lock", "delete"])
def test_an_issue_that_goes_between_reading_and_writing_ends_cleanly(github, repo, fate):
    issue = repo.open_issue(*FAILURE)
    with pytest.raises(Gone):
        triage_for(github.env()).run(FIRST, before_write=lambda: getattr(issue, fate)("maya"))


def test_an_unknown_login_leaves_no_second_comment(github, repo):
    issue = repo.open_issue(*FAILURE)
    variables = github.env() | {
        "GITHUB_TOKEN": github.accounts.issue_token(Account("installation", "x[bot]"))
    }
    triage_for(variables).run(FIRST)
    before, again = list(issue.comments), triage_for(variables)
    with pytest.raises(Transient, match=r"ISSUE_MEDIC_LOGIN to x\[bot\]"):
        again.run(FIRST)
    assert not again.run(FIRST).outcome.plan.post
    assert issue.comments == before


def test_nothing_is_fetched_where_the_bot_holds_back(github, repo):
    asked = []
    triage = triage_for(
        github.env(),
        attachments=lambda _, thread, settings: asked.append(("attachments", thread.number)) or (),
        earlier=lambda _, thread, settings: asked.append(("earlier", thread.number)),
    )
    for issue in (repo.open_issue(*FAILURE, at=days_ago(9)), repo.open_issue(*FAILURE)):
        triage.run(Target(repo.name, issue.number))
    assert asked == [("attachments", 2), ("earlier", 2)]


def test_a_repository_gets_its_own_model_from_the_operators_folder(tmp_path):
    (tmp_path / "Acme" / "Lantern").mkdir(parents=True)
    path = tmp_path / "Acme" / "Lantern" / "category.joblib"
    save_model(shipped_model(), path)
    models = Models(ISSUE_MEDIC_MODELS=tmp_path)
    assert models.knowledge("acme/lantern").model is not shipped_model()
    assert models.knowledge("acme/other").model is shipped_model()
    path.write_bytes(b"cut short")
    with pytest.raises(InputError, match=r"category\.joblib"):
        models.knowledge("acme/lantern")


@settings(max_examples=15)
@example(QUESTION, ["off"], 2, "token")
@given(reports, histories, st.integers(0, 999), st.sampled_from(["token", "app"]))
def test_failing_writes_change_nothing_about_the_end(report, history, seed, way):
    """One history twice, with a look after each step. In one, writes fail before or after their effect."""
    with FakeGitHub(seed=seed) as github:
        triage = triage_for(github.env(way))
        issues = [github.repo(f"acme/{name}", ROLES).open_issue(*report) for name in ("calm", "rough")]
        for after in (False, True):
            github.faults.append(Fault(on="^(?!GET).*/rough/", after=after, times=math.inf, chance=0.2))
        for step in (lambda issue: None, *map(STEPS.get, history)):
            for issue in issues:
                step(issue)
                _run_to_the_end(triage, Target(issue.repo.name, 1))
            assert not triage.run(Target("acme/calm", 1)).wrote
            assert str(state(issues[1])).replace("rough", "calm") == str(state(issues[0]))
            assert len(said(issues[0], triage.forge.login)) <= 2


def _run_to_the_end(triage, target):
    while True:
        with contextlib.suppress(Transient):
            return triage.run(target)
