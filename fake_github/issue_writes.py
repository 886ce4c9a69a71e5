"""The endpoints that open and edit an issue."""

from fake_github import shapes
from fake_github.calls import Call, Refusal, Reply
from fake_github.routes import MAX_BODY
from fake_github.routing import route
from fake_github.state import Issue, Repo


def _body(call: Call) -> str | None:
    body: str | None = call.body.get("body")
    if len(body or "") > MAX_BODY:
        raise Refusal(422, f"Body is too long (maximum is {MAX_BODY} characters)")
    return body


@route("POST", "{repo}/issues")
def create_issue(call: Call, repo: Repo) -> Reply:
    if not call.body.get("title"):
        raise Refusal(422, "Validation Failed")
    return Reply(201, shapes.issue(repo.open_issue(call.body["title"], _body(call), by=call.login)))


@route("PATCH", "{repo}{issue}")
def edit_issue(call: Call, issue: Issue) -> Reply:
    issue.edit(title=call.body.get("title"), body=_body(call))
    return Reply(200, shapes.issue(issue))
