import shutil
import subprocess
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from bot.github.access import app_problems
from bot.github.events import ACTIONS
from bot.github.manifests import manifest

ROOT = Path(__file__).parents[2]
ACTION = YAML(typ="safe").load(ROOT / "action.yml")
WORKFLOW = ROOT / "examples" / "workflow.yml"


def test_no_expression_reaches_a_shell_line():
    scripts = [step["run"] for step in ACTION["runs"]["steps"] if "run" in step]
    assert scripts and not any("${{" in script for script in scripts)


def test_the_workflow_and_the_manifest_ask_for_what_the_bot_needs():
    workflow = YAML(typ="safe").load(WORKFLOW)
    assert {
        event: set(it["types"]) <= ACTIONS[event] for event, it in workflow["on"].items()
    } == dict.fromkeys(ACTIONS, True)
    asked = manifest("https://medic.example.com", "acme", "")
    grant = {"permissions": asked["default_permissions"], "events": asked["default_events"]}
    assert list(app_problems(grant, private=True)) == []
    assert grant["permissions"] == workflow["permissions"] | {"metadata": "read", "members": "read"}


@pytest.mark.heavy
def test_actionlint_accepts_the_workflow_and_the_action(tmp_path):
    if not shutil.which("actionlint"):
        pytest.skip("needs actionlint on PATH (conda-forge has it)")
    # It checks an action's metadata when a workflow uses it locally, and its steps only as a workflow's.
    workflows = tmp_path / ".github" / "workflows"
    workflows.mkdir(parents=True)
    (tmp_path / ".git").mkdir()
    shutil.copy(ROOT / "action.yml", tmp_path)
    shutil.copy(WORKFLOW, workflows)
    (workflows / "local.yml").write_text(WORKFLOW.read_text().replace("OWNER/issue-medic@v0", "./"))
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    YAML().dump(
        {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}}, workflows / "steps.yml"
    )
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
