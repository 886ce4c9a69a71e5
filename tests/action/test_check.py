from pathlib import Path

import pytest

from tests.threads import configure
from tests.ways import invoke

EXAMPLE = (Path(__file__).parents[2] / "examples" / "issue-medic.yml").read_text()


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def failures(variables, *arguments):
    result = invoke(variables, "check", *arguments)
    assert result.exit_code == ("FAIL" in result.output)
    return result.output.partition("FAIL")[2]


@pytest.mark.parametrize("way", ["token", "app", "actions"])
@pytest.mark.parametrize("arguments", [(), ("acme/lantern",)])
def test_a_sound_installation_passes_without_a_write(github, repo, way, arguments):
    configure(repo, EXAMPLE)
    assert failures(github.env(way), *arguments) == ""
    assert not github.writes()


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"GITHUB_TOKEN": ""}, "set GITHUB_TOKEN"),
        ({"GITHUB_TOKEN": "expired"}, "renew GITHUB_TOKEN"),
        ({"ISSUE_MEDIC_LOGIN": "maya"}, "the token belongs to medic"),
        ({"ISSUE_MEDIC_OWNERS": "globex"}, "add it to ISSUE_MEDIC_OWNERS"),
        ({"ISSUE_MEDIC_MODELS": "absent"}, "absent is not a folder"),
        ({"DATABASE_URL": "sqlite:///absent/store.sqlite"}, "Check DATABASE_URL"),
    ],
)
def test_a_wrong_variable(github, repo, change, advice):
    assert advice in failures(github.env() | change, repo.name)


def test_too_few_permissions(github, repo):
    assert "give that account the write role" in failures(github.env(login="reed"), repo.name)
    assert "check the name" in failures(github.env(), "acme/unknown")
    assert "Install the App" in failures(github.env("app"), "acme/unknown")
    github.app_permissions = {"issues": "read"}
    repo.private = True
    found = failures(github.env("app"), repo.name)
    assert "grant Issues (read and write)" in found and "grant Contents (read)" in found


def test_broken_settings_and_rules(github, repo, tmp_path):
    configure(repo, EXAMPLE.replace("shard 12", "shard twelve"))
    assert "lantern-stale-cache does not match example 1" in failures(github.env(), repo.name)
    configure(repo, "mod: comment")
    assert "line 1: unknown key mod" in failures(github.env(), repo.name)
    (tmp_path / ".github").mkdir()
    (tmp_path / ".github" / "issue-medic.yml").write_text("\nmode: loud")
    assert "line 2" in failures(github.env())


def test_the_settings_in_force_are_named(github, repo, tmp_path):
    assert "acme/.github could not be read" in invoke(github.env(), "check", repo.name).output
    github.repo("acme/.github")
    assert "neither the repository nor acme/.github has" in invoke(github.env(), "check", repo.name).output
    (tmp_path / ".github").mkdir()
    (tmp_path / ".github" / "issue-medic.yaml").write_text("mode: dry-run")
    assert "mode dry-run, from ./.github/issue-medic.yaml" in invoke(github.env(), "check").output
    (tmp_path / ".github" / "issue-medic.yml").write_text("")
    assert "both exist" in failures(github.env())


def test_an_admin_learns_of_a_missing_webhook(github, repo):
    admin = github.env(login=repo.owner)
    repo.add_hook("https://ci.example.com/build")
    assert "no active webhook" in failures(admin, repo.name)
    hook = repo.add_hook("https://medic.example.com/webhook", events=("issues",))
    assert "does not send the events issue_comment" in failures(admin, repo.name)
    hook.events = ("*",)
    assert failures(admin, repo.name) == ""
    hook.active = False
    assert "no active webhook" in failures(admin, repo.name)
    repo.files[".github/workflows/issue-medic.yml"] = "on: issues"
    assert failures(admin, repo.name) == ""


def test_an_app_that_cannot_notify_a_team_gets_a_warning(github, repo):
    configure(repo, "mention: {hang: [acme/gpu]}")
    assert "grant Members (read)" in invoke(github.env("app"), "check", repo.name).output
    github.app_permissions["members"] = "read"
    assert "warn" not in invoke(github.env("app"), "check", repo.name).output
