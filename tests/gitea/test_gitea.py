"""From a real forge's webhook to its rendered page. Set SCREENSHOT to a path to keep a picture."""

import base64
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.files.datasets import read_all
from bot.reply.marker import read_marker
from fake_github.serving import Server, wait_for
from tests.threads import days_ago
from tests.ways import forge_for

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("gitea")]

REPO = "/repos/maya/PaddleClas"
TITLE = "Training stops on my own data"
REPORT = """\
I have 5 kinds of flower, with paddlepaddle-gpu 2.6.1. Is my GPU too small?

```
$ python tools/train.py -c flowers.yaml
Error: Assertion `false` failed. The value of label expected >= 0 and < 5, but got 5.
Traceback (most recent call last):
  File "tools/train.py", line 32, in <module>
    engine.train()
OSError: (External) CUDA error(719), unspecified launch failure.
```
"""


@pytest.fixture(scope="module")
def variables(gitea):
    return {"GITHUB_API_URL": gitea.api, "GITHUB_TOKEN": gitea.tokens["issue-medic"]}


@pytest.fixture(scope="module")
def server(gitea, variables, tmp_path_factory):
    gitea.call("maya", "POST", "/user/repos", name="PaddleClas", auto_init=True)
    gitea.call("maya", "PUT", f"{REPO}/collaborators/issue-medic", permission="write")
    with Server(variables, tmp_path_factory.mktemp("server")) as server:
        assert "the admin role" in server.run("check", "maya/PaddleClas").stdout
        gitea.call("maya", "PUT", f"{REPO}/collaborators/issue-medic", permission="admin")
        assert "no active webhook" in server.run("check", "maya/PaddleClas").stdout
        config = {"url": server.webhook, "secret": server.secret, "content_type": "json"}
        events = ["issues", "issue_comment"]
        gitea.call("maya", "POST", f"{REPO}/hooks", type="gitea", active=True, config=config, events=events)
        yield server


@pytest.fixture
def page():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(viewport={"width": 1200, "height": 1400}, locale="en-US")


def test_an_issues_life_on_gitea(gitea, server, variables, page, tmp_path):
    issue = f"{REPO}/issues/1"

    def labels():
        return [label["name"] for label in gitea.call("maya", "GET", issue)["labels"]]

    def command(text):
        comment = gitea.call("maya", "POST", f"{issue}/comments", body=text)
        wait_for(lambda: gitea.call("maya", "GET", f"{REPO}/issues/comments/{comment['id']}/reactions"))
        server.wait_idle()
        comments = gitea.call("maya", "GET", f"{issue}/comments")
        (own,) = [it for it in comments if it["user"]["login"] == "issue-medic"]
        return read_marker(own["body"])

    address = gitea.call("rita", "POST", f"{REPO}/issues", title=TITLE, body=REPORT)["html_url"]
    assert wait_for(labels) == ["failure: index-range"]
    assert command("/diagnose").kind == "diagnosis"

    page.goto(address)
    comment = page.locator(".timeline-item.comment", has_text="Automated reply")
    expect(comment.locator("pre")).to_contain_text("but got 5")
    expect(comment.locator("li").first).to_be_visible()
    assert "<!--" not in comment.inner_text()
    if path := os.environ.get("SCREENSHOT"):
        top, bottom = page.locator("#issue-title-display").bounding_box(), comment.bounding_box()
        height = bottom["y"] + bottom["height"] - top["y"] + 64  # and the label below it
        width = bottom["x"] + bottom["width"] - top["x"] + 24
        page.screenshot(
            path=path, clip={"x": top["x"] - 12, "y": top["y"] - 10, "width": width, "height": height}
        )

    assert command("/diagnose off").kind == "off"
    assert labels() == []
    content = base64.b64encode(b"labels: {data: area/data}").decode()
    gitea.call("maya", "POST", f"{REPO}/contents/.github/issue-medic.yml", content=content)
    assert command("/diagnose as data").category == "data"
    assert "area/data" in labels()

    repository = forge_for(variables).repository("maya/PaddleClas")
    assert [it.number for it in repository.issues(days_ago(1))] == [1]
    assert [it.number for it in repository.comments(days_ago(1))] == [1] * 4
    assert wait_for(lambda: repository.search("flower"))[0].title == TITLE

    (own,) = [it for it in repository.comments() if read_marker(it.body)]
    gitea.call("rita", "POST", f"{REPO}/issues/comments/{own.id}/reactions", content="-1")
    gitea.call("maya", "POST", f"{issue}/comments", body="Check the labels of your flowers.")
    for _ in range(2):
        assert server.run("export", "maya/PaddleClas", "--out", str(tmp_path / "all.jsonl")).returncode == 0
        (record,) = read_all([tmp_path / "all.jsonl"])
        assert (record.by_maintainer, record.comments[-1].by_maintainer) == (False, True)
        assert record.comments[0].reactions["-1"] == 1 and record.label_events

    gitea.call("rita", "PATCH", issue, body=REPORT.replace("but got 5", "but got more"))
    wait_for(lambda: "but got 5" not in gitea.call("maya", "GET", f"{REPO}/issues/comments/{own.id}")["body"])

    gitea.call("maya", "PATCH", REPO, name="Flowers")
    assert repository.issue(1).title == TITLE and repository.name == "maya/Flowers"
    assert server.run("check", "maya/Flowers").returncode == 0
    assert server.run("jobs", "list", "--json").stdout == ""
