import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.github.access import WORKFLOW_PATH
from bot.setup.action.origin import recorded_origin
from bot.setup.git import git
from tests.setup.checkouts import commit, make_checkout

HOME, SHA = "https://github.com/acme/issue-medic", "1a" * 20


@pytest.mark.parametrize(
    ("url", "asked", "ref"),
    [
        (f"{HOME}.git", "", SHA),
        (HOME, "main", SHA),
        (HOME, SHA[:7], SHA),
        (HOME, "v0", "v0"),
        ("ssh://git@github.com/acme/issue-medic.git", "v0.1.0", "v0.1.0"),
    ],
)
def test_a_git_url(url, asked, ref):
    record = {"url": url, "vcs_info": {"vcs": "git", "commit_id": SHA, "requested_revision": asked}}
    assert str(recorded_origin(record)) == f"acme/issue-medic@{ref}"


@pytest.mark.parametrize(
    "file",
    ["releases/download/v0.1.0/issue_medic.whl", "archive/refs/tags/v0.1.0.zip", "archive/v0.1.0.tar.gz"],
)
def test_a_download(file):
    assert str(recorded_origin({"url": f"{HOME}/{file}", "archive_info": {}})) == "acme/issue-medic@v0.1.0"


def test_a_checkout_is_pinned_at_a_commit_that_was_pushed(tmp_path):
    folder = make_checkout(tmp_path / "my checkout", HOME, {"bot/action.py": "", "dist/a.whl": ""})
    first, pushed = commit(folder), commit(folder)
    assert str(recorded_origin({"url": folder.as_uri()})) == "acme/issue-medic@v0"
    git(folder, "update-ref", "refs/remotes/origin/main", pushed)
    commit(folder)
    for source in (folder, folder / "dist/a.whl"):
        assert recorded_origin({"url": source.as_uri()}).ref == pushed
    assert recorded_origin({"url": folder.as_uri(), "vcs_info": {"commit_id": first}}).ref == first


def test_a_wheel_from_elsewhere_tells_nothing(tmp_path):
    commit(make_checkout(tmp_path, "https://github.com/acme/lantern", {"a.whl": ""}))
    places = [
        (tmp_path / "a.whl").as_uri(),
        (tmp_path / "gone/a.whl").as_uri(),
        "https://example.com/a/b/c.whl",
    ]
    assert [recorded_origin({"url": it}) for it in places] == [None] * 3


@pytest.mark.heavy
def test_an_install_from_a_git_url_knows_its_origin(tmp_path):
    git(tmp_path, "clone", str(Path(__file__).parents[3]), "source")
    source, site, project = tmp_path / "source", tmp_path / "site", make_checkout(tmp_path / "project")
    git(source, "remote", "set-url", "origin", HOME)
    git(source, "update-ref", "refs/remotes/origin/main", "HEAD")
    install = ["uv", "pip", "install", "--no-deps", "--target", site, f"git+{source.as_uri()}"]
    subprocess.run([sys.executable, "-m", *install], check=True)
    subprocess.run(
        [sys.executable, "-m", "bot", "init"],
        cwd=project,
        env=os.environ | {"PYTHONPATH": str(site)},
        check=True,
    )
    uses = f"uses: acme/issue-medic@{git(source, 'rev-parse', 'HEAD')}"
    assert uses in (project / WORKFLOW_PATH).read_text()
