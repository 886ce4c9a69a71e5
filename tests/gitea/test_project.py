"""A FAQ, a release, an answer and a merged fix on a real forge, each used for the next report."""

import base64

import pytest
import requests

from fake_github.serving import Server, wait_for
from tests.projects import ANSWER, ERROR, FAQ, REMEDY, TILES

pytestmark = [pytest.mark.heavy, pytest.mark.xdist_group("gitea")]


@pytest.fixture(scope="module")
def server(gitea, tmp_path_factory):
    variables = {"GITHUB_API_URL": gitea.api, "GITHUB_TOKEN": gitea.tokens["issue-medic"]}
    with Server(variables, tmp_path_factory.mktemp("server")) as server:
        yield server


class Lantern:
    def __init__(self, gitea, server, name):
        self.gitea, self.server, self.path = gitea, server, f"/repos/maya/{name}"
        gitea.call("maya", "POST", "/user/repos", name=name, auto_init=True)
        self.call("PUT", "collaborators/issue-medic", permission="admin")
        config = {"url": server.webhook, "secret": server.secret, "content_type": "json"}
        events = ["issues", "issue_comment", "push", "release"]
        self.call("POST", "hooks", type="gitea", active=True, config=config, events=events)
        self.followed(self.push, ".github/issue-medic.yml", "thresholds: {comment: 0.2}")

    def call(self, method, what, by="maya", **body):
        return self.gitea.call(by, method, f"{self.path}/{what}", **body)

    def push(self, path, text, **more):
        content = base64.b64encode(text.encode()).decode()
        return self.call("POST", f"contents/{path}", content=content, **more)

    def followed(self, action, *arguments, kind="project", **more):
        before = self.server.metric("issue_medic_job_outcomes_total", kind=kind)
        done = action(*arguments, **more)
        wait_for(lambda: self.server.metric("issue_medic_job_outcomes_total", kind=kind) > before)
        self.server.wait_idle()
        return done

    def report(self):
        title, body = TILES
        return self.followed(self.call, "POST", "issues", "rita", kind="triage", title=title, body=body)[
            "number"
        ]

    def wait_told(self, number, words):
        def comments():
            return [it["body"] for it in self.call("GET", f"issues/{number}/comments") if words in it["body"]]

        return wait_for(comments, 20)[0]

    def release(self, tag, notes):
        self.followed(self.call, "POST", "releases", tag_name=tag, name=tag, body=notes)


@pytest.fixture
def lantern(gitea, server, request):
    return Lantern(gitea, server, request.node.name.removeprefix("test_"))


def test_a_pushed_faq(gitea, lantern):
    commit = lantern.followed(lantern.push, "docs/faq.md", FAQ)["commit"]["sha"]
    text = lantern.wait_told(lantern.report(), REMEDY)
    page = f"{gitea.origin}{lantern.path.removeprefix('/repos')}/src/commit/{commit}/docs/faq.md"
    assert f"({page}#" in text
    assert text.partition(f"{page}#")[2].partition(")")[0] in requests.get(page, timeout=30).text


def test_a_published_release(lantern):
    lantern.release("v2.1.0", f"- Fix `{ERROR}`")
    lantern.wait_told(lantern.report(), "/releases/tag/v2.1.0")


def test_an_answer_and_its_removal(lantern):
    reply = lantern.followed(
        lantern.call, "POST", f"issues/{lantern.report()}/comments", kind="triage", body=ANSWER
    )
    second = lantern.report()
    lantern.wait_told(second, REMEDY)
    lantern.call("DELETE", f"issues/comments/{reply['id']}")
    lantern.call("PATCH", f"issues/{second}", state="closed")
    assert REMEDY not in lantern.wait_told(second, "[removed]")


def test_a_merged_fix(lantern):
    first = lantern.report()
    lantern.push("cache.py", "LOCK = True", new_branch="lock")
    pull = lantern.call("POST", "pulls", head="lock", base="main", title="Lock it", body=f"Fixes #{first}")
    wait_for(lambda: lantern.call("GET", f"pulls/{pull['number']}")["mergeable"])
    lantern.call("POST", f"pulls/{pull['number']}/merge", Do="merge")
    wait_for(lambda: lantern.call("GET", f"issues/{first}")["state"] == "closed")
    lantern.release("v2.2.0", "Faster tiles.")
    lantern.wait_told(lantern.report(), "2.2.0`")
