import os
import shlex
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.domain.errors import InputError
from bot.github.credentials import Credentials
from bot.service.config import ServerConfig, read_config
from fake_github import demo
from fake_github.serving import Server, free_port
from tests.service.helpers import open_failure

ROOT = Path(__file__).parents[2]
WORKING = {"GITHUB_WEBHOOK_SECRET": "s", "GITHUB_TOKEN": "t", "GITHUB_API_URL": "http://127.0.0.1:9"}


@pytest.fixture
def environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"HOST": "127.0.0.1"})
    return os.environ


def refusal(*arguments):
    error = CliRunner().invoke(app, arguments).exception
    assert isinstance(error, InputError)
    return str(error)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"GITHUB_WEBHOOK_SECRET": ""}, "GITHUB_WEBHOOK_SECRET is not set"),
        ({"GITHUB_TOKEN": ""}, "GITHUB_TOKEN"),
        ({"GITHUB_APP_ID": "1"}, "GITHUB_APP_PRIVATE_KEY"),
        ({"PORT": "http"}, "PORT"),
        ({"DATABASE_URL": "sqlite:///no/such/folder/jobs.sqlite"}, "DATABASE_URL"),
    ],
)
def test_serve_refuses_to_start_and_names_the_variable(environment, change, named):
    environment |= WORKING | change
    assert named in refusal("serve")


def test_an_unreachable_database_is_named_without_its_password(environment):
    environment |= WORKING | {"DATABASE_URL": f"postgres://me:hunter2@127.0.0.1:{free_port()}/jobs"}
    message = refusal("serve")
    assert "DATABASE_URL: cannot use" in message
    assert "hunter2" not in message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_example_env_file_works_once_filled_in_and_the_environment_wins(environment, encoding):
    text = (ROOT / ".env.example").read_text().replace("SECRET=", "SECRET=a${b}").replace("TOKEN=", "TOKEN=t")
    Path(".env").write_text(text + "HOST=localhost\n", encoding=encoding, newline="\r\n")
    config = read_config(ServerConfig)
    assert (config.github_webhook_secret.get_secret_value(), config.host) == ("a${b}", "127.0.0.1")
    assert Credentials().token.get_secret_value() == "t"


def test_jobs_does_not_take_a_wrong_folder_for_an_empty_store(environment, tmp_path):
    assert "no server has used" in refusal("jobs")
    assert not list(tmp_path.iterdir())


def test_jobs_retry_needs_known_ids(environment, server):
    environment["DATABASE_URL"] = f"sqlite:///{server.folder}/issue-medic.sqlite"
    assert "no failed job has the id nonesuch" in refusal("jobs", "retry", "nonesuch")
    assert "--all" in refusal("jobs", "retry")
    assert CliRunner().invoke(app, ["jobs", "retry", "--all"]).stdout == "Queued 0 jobs.\n"
    assert CliRunner().invoke(app, ["jobs"]).stdout == "No job has failed.\n"


@pytest.mark.heavy
def test_the_procfile_serves_from_a_checkout_that_is_not_installed(github, repo, tmp_path):
    python, *arguments = shlex.split((ROOT / "Procfile").read_text().removeprefix("web:"))
    assert python == "python"
    # -S skips the hook of the editable install; the dependencies come back through PYTHONPATH.
    libraries = os.pathsep.join([str(ROOT), *(it for it in sys.path if it.endswith("site-packages"))])
    with Server(
        github.env() | {"PYTHONPATH": libraries}, tmp_path, [sys.executable, "-S", *arguments]
    ) as server:
        issue = open_failure(repo)
        server.settle(repo)
    assert len(issue.comments) == 1


@pytest.mark.heavy
def test_the_demo_prints_the_comment_and_the_labels(capsys):
    demo.main()
    printed = capsys.readouterr().out
    assert "issue-medic[bot] commented" in printed
    assert "Labels: failure: out-of-memory" in printed


def test_serve_stops_when_its_worker_cannot_load_the_models(github, tmp_path):
    result = Server(github.env() | {"ISSUE_MEDIC_MODELS": "nowhere"}, tmp_path).run("serve")
    assert result.returncode != 0
    assert "ISSUE_MEDIC_MODELS: nowhere is not a folder" in result.stderr
    assert "Traceback" not in result.stderr
