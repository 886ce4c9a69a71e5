"""The bot's requests and the stand-in's replies, held to GitHub's own OpenAPI description."""

import contextlib
import json
import re

import pytest
from jsonschema import Draft4Validator

from bot.github.errors import ForgeError
from bot.github.events import Target
from bot.github.forge import Forge
from bot.github.manifests import Registrar, manifest
from bot.triage import Triage
from fake_github.routing import ROUTES
from tests.threads import FAILURE, STEPS, VAGUE, configure, days_ago
from tests.ways import environment, forge_for


def _plain(node):
    """OpenAPI 3.0 as JSON Schema. An installation's account is a user or an enterprise, not both."""
    if isinstance(node, list):
        return [_plain(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _plain(value) for key, value in node.items()}
    if "#/components/schemas/enterprise" in str(node.get("allOf")):
        node["anyOf"] = node.pop("allOf")
    return {"anyOf": [node, {"type": "null"}]} if node.get("nullable") is True else node


class Description:
    def __init__(self, path):
        self.document = _plain(json.loads(path.read_text()))

    def resolve(self, node):
        if "$ref" not in node:
            return node
        _, _, kind, name = node["$ref"].split("/")
        return self.document["components"][kind][name]

    def operation(self, call):
        for template in sorted(self.document["paths"], key=lambda it: it.count("{")):
            if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template.replace("{path}", ".+")), call.path):
                return self.document["paths"][template][call.method.lower()]
        raise AssertionError(f"{call} is not described")

    def validate(self, value, described):
        schema = self.resolve(described)["content"]["application/json"]["schema"]
        Draft4Validator(schema | {"components": self.document["components"]}).validate(value)

    def check(self, call):
        operation = self.operation(call)
        parameters = {it["name"]: it for it in map(self.resolve, operation.get("parameters", ()))}
        for name, value in call.query.items():
            assert value in parameters[name]["schema"].get("enum", [value]), (str(call), name)
        if call.body is not None:
            self.validate(call.body, operation["requestBody"])
        if call.reply is not None:
            self.validate(call.reply, operation["responses"][str(call.status)])


@pytest.fixture(scope="module")
def description(shared):
    return Description(shared / "github" / "rest-openapi.json")


def test_every_route_of_the_stand_in_follows_the_description(github, repo, description):
    github.keep_replies = True
    for way, report in (("token", VAGUE), ("app", FAILURE)):
        with environment(github.env(way)):
            triage = Triage(Forge())
        issue = repo.open_issue(*report)
        for step in ("me too", "add a log", "correct", "mistype", "off", "run", "close"):
            STEPS[step](issue)
            triage.run(Target(repo.name, issue.number))
        configure(repo, "language: en")
    repository = triage.forge.repository(repo.name)
    assert (
        repository.details()
        and list(repository.issues(days_ago(1)))
        and list(repository.comments(days_ago(1)))
    )
    assert repository.client.get(f"{repository.path}/issues/events")
    assert repository.comment(issue.comments[0].id) and repository.fixes(issue.number) == []
    opened = repository.client.send("POST", f"{repository.path}/issues", {"title": "A digest"})
    repository.client.send("PATCH", f"{repository.path}/issues/{opened['number']}", {"body": "News"})
    repository.client.send("DELETE", f"{repository.path}/issues/comments/{issue.comments[0].id}")
    assert triage.forge.client.get("/app/installations") and repository.client.get(
        "/installation/repositories"
    )
    repo.add_hook("https://medic.example.com/webhook")
    assert forge_for(github.env(login=repo.owner)).client.get(f"{repository.path}/hooks")
    github.manifests["code"] = manifest("https://medic.example.com", "acme", "")
    assert Registrar(github.url).redeem("code").key
    issue.delete("maya")
    with contextlib.suppress(ForgeError):
        repository.issue(issue.number)

    for call in github.calls:
        description.check(call)
    unused = [
        path.pattern
        for method, path, _ in ROUTES
        if not any(call.method == method and path.fullmatch(call.path) for call in github.calls)
    ]
    unused = [it for it in unused if "/settings/" not in it]  # pages for a browser
    lacking = "/search/|/branches/|/git/|/releases"  # in this copy of the description
    assert [it for it in unused if not re.search(lacking, it)] == []


def test_a_reply_that_lacks_a_field_would_be_noticed(github, forge, repo, description):
    github.keep_replies = True
    forge.repository(repo.name).issue(repo.open_issue("Title").number)
    del github.calls[0].reply["locked"]
    with pytest.raises(Exception, match="'locked' is a required property"):
        description.check(github.calls[0])
