"""The Action installs a short list of its own, and runs the checkout with nothing else."""

import os
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from ruamel.yaml import YAML

from fake_github import FakeGitHub
from tests.threads import FAILURE, MEMORY_LABEL
from tests.ways import environment, workflow_environment

ROOT = Path(__file__).parents[2]
SET_UP, DIAGNOSE = YAML(typ="safe").load(ROOT / "action.yml")["runs"]["steps"]
MAX_MEGABYTES = 144


def pins(name):
    every = map(Requirement, (ROOT / name).read_text().splitlines())
    return {it.name: str(it.specifier) for it in every if not it.marker or it.marker.evaluate()}


def installed_files():
    return [file for name in pins("requirements-action.txt") for file in distribution(name).files]


def assert_diagnoses(command, workspace, variables):
    """In a workspace that has a package called `bot` of its own."""
    (workspace / "bot").mkdir()
    (workspace / "bot/__init__.py").write_text("raise SystemExit('the workspace was imported')")
    with FakeGitHub() as github:
        repo = github.repo("acme/trainer")
        repo.open_issue(*FAILURE)
        issue = repo.open_issue(*FAILURE)  # with an earlier one to rank
        event = workflow_environment(workspace, "issues", repo.take()[-1].payload)
        with environment(github.env("actions") | event | variables):
            done = subprocess.run(command, cwd=workspace, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert len(issue.comments) == 1 and MEMORY_LABEL in issue.labels


def test_everything_is_pinned_at_the_versions_that_are_tested():
    action, ocr, full = (pins(f"requirements{it}.txt") for it in ("-action", "-action-ocr", ""))
    assert action.items() <= full.items() and action.items() <= ocr.items()
    assert {"rapidocr", "onnxruntime"} <= ocr.keys() and all(it.startswith("==") for it in ocr.values())
    assert not ocr.keys() & {"scikit-learn", "scipy", "joblib", "flask", "dbos", "sqlalchemy", "matplotlib"}
    assert all(part.isdigit() for part in SET_UP["with"]["version"].split("."))


def test_the_install_is_light():
    assert sum(file.size or 0 for file in installed_files()) <= MAX_MEGABYTES * 10**6


def test_the_entry_runs_with_only_its_own_requirements(tmp_path):
    (site := tmp_path / "site").mkdir()
    (workspace := tmp_path / "workspace").mkdir()
    home = distribution("numpy").locate_file("")
    for name in {file.parts[0] for file in installed_files()} - {"..", "__pycache__"}:
        (site / name).symlink_to(home / name)
    command = [sys.executable, "-S", "-P", "-m", "bot", "action"]
    assert_diagnoses(command, workspace, {"PYTHONPATH": f"{ROOT}{os.pathsep}{site}"})


@pytest.mark.heavy
def test_the_step_as_a_runner_runs_it(tmp_path):
    (tmp_path / "uv.toml").write_text("not-a-setting = true")
    variables = {
        "GITHUB_ACTION_PATH": str(ROOT),
        "REQUIREMENTS": "requirements-action.txt",
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    assert_diagnoses(["bash", "-e", "-c", DIAGNOSE["run"]], tmp_path, variables)
