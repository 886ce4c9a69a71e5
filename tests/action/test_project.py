"""What one run reads of the project, and what it does when it cannot."""

import pytest

from bot.github.projects import FEW_FILES
from fake_github import Fault
from tests.projects import FAQ, REMEDY, TILES, answered
from tests.threads import OUT_OF_MEMORY, configure
from tests.ways import run_action


@pytest.fixture
def look(github, repo, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.action.PROJECT_WAIT", 0)
    configure(repo, "thresholds: {comment: 0.2}")

    def look(issue):
        issue.edit(title=issue.title)
        run = run_action(github.env("actions"), tmp_path, repo.take()[-1])
        assert run.status == 0
        return run

    return look


def test_it_fetches_a_few_files_and_names_those_left_out(github, repo, look):
    repo.files |= {f"docs/{at}.md": f"# Page {at}" for at in range(50)}
    repo.files |= {"FAQ.md": FAQ, "README.md": "a" * 2**21}
    summary = look(repo.open_issue(*TILES)).summary
    assert REMEDY in summary
    assert "Left out: `README.md`" in summary
    assert len(github.calls_to(f"{repo.name}/git/blobs")) == FEW_FILES


@pytest.mark.parametrize("failing", ["git/trees", "git/blobs", "releases", "issues/1", "search"])
def test_a_failed_fetch_leaves_the_comment_as_it_is(github, repo, look, failing):
    if failing in ("issues/1", "search"):
        answered(repo)
    else:
        repo.files["FAQ.md"] = FAQ
    issue = repo.open_issue(*TILES)
    look(issue)
    before = issue.comments[0].body, list(issue.labels)
    assert REMEDY in before[0]
    github.faults.append(fault := Fault(on=f"/{failing}", status=502, times=1000))
    look(issue)
    github.faults.remove(fault)
    assert [(it.body, issue.labels) for it in issue.comments] == [before]


def test_without_the_project_a_new_issue_still_gets_its_diagnosis(github, repo, look):
    github.faults.append(Fault(on=f"{repo.name}/branches", status=502, times=1000))
    issue = repo.open_issue("Training stops", OUT_OF_MEMORY)
    look(issue)
    assert len(issue.comments) == 1
