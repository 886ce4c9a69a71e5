"""The REST endpoints."""

import re
import time
from datetime import UTC, datetime
from typing import TypeVar

from fake_github import shapes
from fake_github.accounts import APP_LOGIN, Account
from fake_github.calls import Call, Refusal, Reply
from fake_github.routing import found, route
from fake_github.state import Comment, Issue, Label, Reaction, Repo, Site

MAX_BODY = 65536
Dated = TypeVar("Dated", Issue, Comment)


def _require(call: Call, kind: str) -> None:
    if found(call.account).kind != kind:
        raise Refusal(403 if call.login else 401, "Resource not accessible by integration")


def _text(call: Call) -> str:
    if not 0 < len(call.body["body"]) <= MAX_BODY:
        raise Refusal(422, f"Body is empty or too long (maximum is {MAX_BODY} characters)")
    return str(call.body["body"])


def _listed(call: Call, items: list[Dated], direction: str) -> list[Dated]:
    if since := call.query.get("since"):
        items = [item for item in items if item.updated_at >= datetime.fromisoformat(since)]
    key = call.query.get("sort", "created") + "_at"
    descending = call.query.get("direction", direction) == "desc"
    return sorted(items, key=lambda item: (getattr(item, key), item.id), reverse=descending)


def _present(repo: Repo) -> list[Issue]:
    return [issue for issue in list(repo.issues.values()) if not (issue.deleted or issue.moved_to)]


@route("GET", "/user")
def get_user(call: Call, github: Site) -> Reply:
    _require(call, "user")
    return Reply(200, shapes.profile(github, call.login))


@route("GET", "/app")
def get_app(call: Call, github: Site) -> Reply:
    _require(call, "app")
    return Reply(200, shapes.app(github, github.app_permissions))


@route("GET", "{repo}/installation")
def get_installation(call: Call, repo: Repo) -> Reply:
    _require(call, "app")
    return Reply(200, shapes.installation(repo, repo.site.app_permissions))


@route("GET", "/app/installations")
def list_installations(call: Call, github: Site) -> Reply:
    _require(call, "app")
    one_each = {repo.installation: repo for repo in github.repos.values()}
    return call.page(
        github.url, [*one_each.values()], lambda it: shapes.installation(it, github.app_permissions)
    )


@route("GET", "/installation/repositories")
def list_installed_repositories(call: Call, github: Site) -> Reply:
    _require(call, "installation")
    installation = found(call.account).installation
    repos = [it for it in dict.fromkeys(github.repos.values()) if it.installation == installation]
    reply = call.page(github.url, repos, shapes.repository)
    reply.body = {"total_count": len(repos), "repositories": reply.body}
    return reply


@route("POST", r"/app/installations/(?P<name>\d+)/access_tokens")
def create_token(call: Call, github: Site, installation: str) -> Reply:
    _require(call, "app")
    found(next((it for it in github.repos.values() if it.installation == int(installation)), None))
    expires = time.time() + github.token_lifetime
    can_write = github.app_permissions.get("issues") == "write"
    starts = time.time() + github.token_lag
    token = github.accounts.issue_token(
        Account("installation", APP_LOGIN, int(installation), can_write, expires, starts)
    )
    expires_at = shapes.time(datetime.fromtimestamp(expires, UTC))
    return Reply(201, {"token": token, "expires_at": expires_at, "permissions": github.app_permissions})


@route("GET", "/search/issues")
def search(call: Call, github: Site) -> Reply:
    """Knows `repo:`, quoted phrases and OR; other qualifiers are ignored."""
    query = call.query["q"].lower()
    repo = found(github.repos.get(found(re.search(r"repo:(\S+)", query))[1]))
    terms = [phrase or word for phrase, word in re.findall(r'"([^"]*)"|(\S+)', query) if ":" not in word]
    needed = any if "or" in terms else all
    hits = [
        issue
        for issue in _present(repo)
        if not issue.is_pull_request
        and needed(term in _searched_text(issue) for term in terms if term != "or")
    ]
    items = call.page(github.url, hits, shapes.issue).body
    return Reply(200, {"total_count": len(hits), "incomplete_results": False, "items": items})


def _searched_text(issue: Issue) -> str:
    return " ".join((issue.title, issue.body or "", *(it.body for it in issue.comments))).lower()


@route("GET", "{repo}")
def get_repository(call: Call, repo: Repo) -> Reply:
    role = shapes.permission(repo, call.login)["permission"]
    permissions = {"admin": role == "admin", "push": role in ("write", "admin"), "pull": True}
    return Reply(200, shapes.repository(repo) | {"permissions": permissions})


@route("GET", "{repo}/collaborators/(?P<name>[^/]+)/permission")
def get_permission(call: Call, repo: Repo, login: str) -> Reply:
    if not call.login:
        raise Refusal(401, "Requires authentication")
    return Reply(200, shapes.permission(repo, login))


@route("GET", "{repo}/contents/(?P<name>.+)")
def get_file(call: Call, repo: Repo, path: str) -> Reply:
    found(repo.files.get(path))
    return Reply(200, shapes.file(repo, path))


@route("GET", "{repo}/hooks")
def list_hooks(call: Call, repo: Repo) -> Reply:
    if shapes.permission(repo, call.login)["permission"] != "admin":
        raise Refusal(404, "Not Found")
    return call.page(repo.site.url, repo.hooks, lambda it: shapes.hook(repo, it))


@route("GET", "{repo}/labels")
def list_labels(call: Call, repo: Repo) -> Reply:
    return call.page(repo.site.url, list(repo.labels), lambda name: shapes.label(repo, name))


@route("POST", "{repo}/labels")
def create_label(call: Call, repo: Repo) -> Reply:
    name, description = call.body.get("name", ""), call.body.get("description")
    if not 0 < len(name) <= 50 or len(description or "") > 100 or name.lower() in repo.labels:
        raise Refusal(422, "Validation Failed")
    repo.labels[name.lower()] = Label(name, call.body.get("color", "ededed"), description)
    return Reply(201, shapes.label(repo, name))


@route("GET", "{repo}/issues")
def list_issues(call: Call, repo: Repo) -> Reply:
    state = call.query.get("state", "open")
    issues = [it for it in _present(repo) if state in ("all", "closed" if it.closed_at else "open")]
    return call.page(repo.site.url, _listed(call, issues, "desc"), shapes.issue)


@route("GET", "{repo}/issues/comments")
def list_all_comments(call: Call, repo: Repo) -> Reply:
    comments = [comment for issue in _present(repo) for comment in issue.comments]
    return call.page(repo.site.url, _listed(call, comments, "asc"), shapes.comment)


@route("GET", "{repo}/issues/events")
def list_all_events(call: Call, repo: Repo) -> Reply:
    issue_of = {event: issue for issue in _present(repo) for event in issue.events}
    newest_first = sorted(issue_of, key=lambda event: -event.id)
    return call.page(
        repo.site.url, newest_first, lambda it: shapes.event(repo, it) | {"issue": shapes.issue(issue_of[it])}
    )


@route("GET", "{repo}{issue}")
def get_issue(call: Call, issue: Issue) -> Reply:
    return Reply(200, shapes.issue(issue))


@route("GET", "{repo}{issue}/comments")
def list_comments(call: Call, issue: Issue) -> Reply:
    return call.page(issue.repo.site.url, _listed(call, issue.comments, "asc"), shapes.comment)


@route("POST", "{repo}{issue}/comments")
def create_comment(call: Call, issue: Issue) -> Reply:
    if issue.locked:
        raise Refusal(403, "Unable to create comment because issue is locked.")
    return Reply(201, shapes.comment(issue.comment(_text(call), call.login)))


@route("GET", "{repo}{comment}")
def get_comment(call: Call, comment: Comment) -> Reply:
    found(None if comment.issue.deleted else comment)
    return Reply(200, shapes.comment(comment))


@route("PATCH", "{repo}{comment}")
def edit_comment(call: Call, comment: Comment) -> Reply:
    comment.edit(_text(call))
    return Reply(200, shapes.comment(comment))


@route("DELETE", "{repo}{comment}")
def delete_comment(call: Call, comment: Comment) -> Reply:
    comment.delete(call.login)
    return Reply(204)


@route("GET", "{repo}{issue}/events")
def list_events(call: Call, issue: Issue) -> Reply:
    return call.page(issue.repo.site.url, issue.events, lambda event: shapes.event(issue.repo, event))


@route("POST", "{repo}{issue}/labels")
def add_labels(call: Call, issue: Issue) -> Reply:
    if any(issue.repo.label(name).archived for name in call.body["labels"]):
        raise Refusal(422, "Validation Failed")
    for name in call.body["labels"]:
        issue.label(name, call.login)
    return Reply(200, [shapes.label(issue.repo, name) for name in issue.labels])


@route("DELETE", "{repo}{issue}/labels/(?P<name>[^/]+)")
def remove_label(call: Call, issue: Issue, name: str) -> Reply:
    issue.unlabel(found(next((it for it in issue.labels if it.lower() == name.lower()), None)), call.login)
    return Reply(200, [shapes.label(issue.repo, name) for name in issue.labels])


@route("GET", "{repo}{issue}/reactions")
@route("GET", "{repo}{comment}/reactions")
def list_reactions(call: Call, subject: Issue | Comment) -> Reply:
    site = (subject if isinstance(subject, Issue) else subject.issue).repo.site
    return call.page(site.url, subject.reactions, lambda reaction: shapes.reaction(site, reaction))


@route("POST", "{repo}{issue}/reactions")
@route("POST", "{repo}{comment}/reactions")
def react(call: Call, subject: Issue | Comment) -> Reply:
    site = (subject if isinstance(subject, Issue) else subject.issue).repo.site
    reaction = Reaction(call.login, call.body["content"])
    if reaction.content not in shapes.REACTIONS:
        raise Refusal(422, "Validation Failed")
    if is_new := reaction not in subject.reactions:
        subject.reactions.append(reaction)
    return Reply(201 if is_new else 200, shapes.reaction(site, reaction))
