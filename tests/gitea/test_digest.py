"""The digest of a real forge's repository, and its issue there."""

import pytest

from tests.digest.history import ROTARY, run, traceback

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("gitea")]

REPO = "/repos/maya/lantern"


def test_one_issue_one_comment_and_no_back_link(gitea):
    gitea.call("maya", "POST", "/user/repos", name="lantern", auto_init=True)
    gitea.call("maya", "PUT", f"{REPO}/collaborators/issue-medic", permission="write")
    variables = {"GITHUB_API_URL": gitea.api, "GITHUB_TOKEN": gitea.tokens["issue-medic"]}
    assert "was opened" in run("maya/lantern", "--publish", variables=variables).stderr

    for name in ("sam", "tess"):
        gitea.add_user(name)
    for name in ("rita", "sam", "tess"):
        gitea.call(name, "POST", f"{REPO}/issues", title="It fails, see #3", body=traceback(ROTARY))
    assert "has a new alert" in run("maya/lantern", "--publish", variables=variables).stderr
    assert "is up to date" in run("maya/lantern", "--publish", variables=variables).stderr

    assert len(gitea.call("maya", "GET", f"{REPO}/issues")) == 4
    (comment,) = gitea.call("maya", "GET", f"{REPO}/issues/1/comments")
    assert ROTARY in comment["body"]
    for number in (2, 3, 4):
        events = gitea.call("maya", "GET", f"{REPO}/issues/{number}/timeline") or []
        assert [it for it in events if it["user"]["login"] == "issue-medic"] == []
