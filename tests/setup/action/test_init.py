from pathlib import Path

import pytest

from bot.files.settings import SETTINGS_PATH, read_settings
from bot.github.access import WORKFLOW_PATH
from bot.setup.action import origin
from bot.setup.git import git
from tests.cli.running import run
from tests.setup.checkouts import make_checkout

EXAMPLES = Path(__file__).parents[3] / "examples"
INIT = ("init", "--action", "acme/issue-medic")
FILES = {"pyproject.toml": '[project]\nname = "lantern-ml"\ndependencies = ["torch"]', "docs/a.md": "# A"}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(make_checkout(tmp_path / "work", "git@github.com:acme/Lantern.git", FILES))
    return Path.cwd()


def test_it_writes_the_example_workflow_and_what_it_found(project, monkeypatch):
    monkeypatch.chdir("docs")
    ran = run(*INIT)
    assert (ran.status, ran.err, ran.out.count("Next:")) == (0, "", 1)
    assert f"wrote  ../{WORKFLOW_PATH}" in ran.out
    example = (EXAMPLES / "workflow.yml").read_text().partition("\n")[2]
    assert (project / WORKFLOW_PATH).read_text() == example.replace("OWNER", "acme")
    settings = read_settings(project / SETTINGS_PATH)
    assert (settings.mode, settings.project.framework) == ("dry-run", "pytorch")
    assert (settings.project.name, settings.project.version_command) == ("Lantern", "pip show lantern-ml")
    assert "OWNER" not in (project / SETTINGS_PATH).read_text() + ran.out


def test_a_second_run_changes_nothing(project):
    run(*INIT)
    for path in (WORKFLOW_PATH, SETTINGS_PATH):
        (project / path).write_text("mine")
    assert "Nothing to do" in run(*INIT).out
    assert [it.read_text() for it in project.glob(".github/**/*.yml")] == ["mine", "mine"]


def test_a_bot_that_runs_under_another_name_is_neither_doubled_nor_silenced(project):
    make_checkout(project, files={".github/workflows/triage.yaml": (EXAMPLES / "workflow.yml").read_text()})
    assert "kept   .github/workflows/triage.yaml" in run(*INIT).out
    assert not (project / WORKFLOW_PATH).exists()
    assert read_settings(project / SETTINGS_PATH).mode == "comment"


def test_a_digest_is_not_the_bot_and_settings_may_end_in_yaml(project):
    digest = (EXAMPLES / "digest-workflow.yml").read_text()
    make_checkout(project, files={".github/workflows/digest.yml": digest, ".github/issue-medic.yaml": ""})
    assert "dry run" not in run(*INIT).out
    assert (project / WORKFLOW_PATH).exists() and not (project / SETTINGS_PATH).exists()


@pytest.mark.parametrize("name", ["1.10", "null", "true"])
def test_a_name_stays_text(project, name):
    git(project, "remote", "set-url", "origin", f"https://github.com/acme/{name}")
    run(*INIT)
    assert read_settings(project / SETTINGS_PATH).project.name == name


def test_a_framework_is_not_asked_for_its_version_twice(project):
    git(project, "remote", "set-url", "origin", "https://github.com/acme/PyTorch")
    run(*INIT)
    assert read_settings(project / SETTINGS_PATH).project.version_command is None


def test_an_empty_checkout_gets_valid_files(tmp_path, monkeypatch):
    monkeypatch.chdir(make_checkout(tmp_path))
    assert run(*INIT).status == 0
    assert read_settings(tmp_path / SETTINGS_PATH).project.name is None


@pytest.mark.parametrize("found", [None, origin.Origin("gitee.com", "acme/issue-medic", "v0")])
def test_without_an_origin_that_a_runner_can_use_the_next_step_says_so(project, monkeypatch, found):
    monkeypatch.setattr(origin, "installed_origin", lambda: found)
    assert "Next: replace OWNER in the workflow" in run("init").out
    assert "OWNER" not in (project / SETTINGS_PATH).read_text()


def test_it_warns_of_a_broken_file_and_of_another_host(project):
    (project / "pyproject.toml").write_text("[project")
    git(project, "remote", "set-url", "origin", "https://git.example.com/acme/lantern")
    ran = run(*INIT)
    assert ran.status == 0 and "pyproject.toml was not read" in ran.err and "git.example.com" in ran.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--action", "acme"], "OWNER/NAME@REF"),
        (["--action", "acme/bot@${{ x }}"], "OWNER/NAME@REF"),
        (["--action", "acme/bot", "--app"], "either"),
        (["--port", "8000"], "goes with --app"),
    ],
)
def test_bad_options_write_nothing(project, arguments, cause):
    assert cause in run("init", *arguments).refusal
    assert not (project / ".github").exists()


def test_it_needs_a_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "git checkout" in run(*INIT).refusal
    assert not list(tmp_path.iterdir())


def test_it_follows_no_link_out_of_the_checkout(project, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (project / ".github").symlink_to(outside)
    assert "outside the checkout" in run(*INIT).refusal
    assert not list(outside.iterdir())
