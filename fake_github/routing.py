"""From a call to its handler and the object that it names, with GitHub's redirects and refusals."""

import re
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import unquote

from fake_github.calls import Call, Refusal, Reply
from fake_github.state import Comment, Issue, Repo, Site

Handler = TypeVar("Handler", bound=Callable[..., Reply])
Found = TypeVar("Found")
ROUTES: list[tuple[str, re.Pattern[str], Callable[..., Reply]]] = []
_PARTS = {
    "repo": r"(?P<repo>/repos/[^/]+/[^/]+|/repositories/\d+)",
    "issue": r"/issues/(?P<issue>\d+)",
    "comment": r"/issues/comments/(?P<comment>\d+)",
}


def route(method: str, path: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ROUTES.append((method, re.compile(path.format(**_PARTS)), handler))
        return handler

    return register


def answer(github: Site, call: Call) -> Reply:
    """Run the route's handler on the innermost object of the path, and on its `name` if it has one."""
    for method, pattern, handler in ROUTES:
        if method == call.method and (match := pattern.fullmatch(call.path)):
            parts = match.groupdict()
            names = [unquote(parts["name"])] if "name" in parts else []
            return handler(call, _subject(github, call, parts), *names)
    raise Refusal(404, "Not Found")


def _subject(github: Site, call: Call, parts: dict[str, str]) -> Site | Repo | Issue | Comment:
    if "repo" not in parts:
        return github
    repo = _repo(github, call, parts["repo"])
    if "comment" in parts:
        return found(repo.comments.get(int(parts["comment"])))
    if "issue" not in parts:
        return repo
    issue = found(repo.issues.get(int(parts["issue"])))
    if issue.deleted:
        raise Refusal(410, "This issue was deleted")
    if moved := issue.moved_to:
        rest = call.path.removeprefix(f"{parts['repo']}/issues/{issue.number}")
        raise _redirect(call, f"{github.url}/repositories/{moved.repo.id}/issues/{moved.number}{rest}")
    return issue


def _repo(github: Site, call: Call, path: str) -> Repo:
    kind, name = path.lower().split("/", 2)[1:]
    by_id = (it for it in github.repos.values() if str(it.id) == name)
    repo = found(github.repos.get(name) if kind == "repos" else next(by_id, None))
    account = found(call.account)
    is_foreign = account.installation not in (None, repo.installation) or account.only not in (
        None,
        repo.name,
    )
    if repo.private and (account.kind == "anonymous" or is_foreign):
        raise Refusal(404, "Not Found")
    if kind == "repos" and name != repo.name.lower():
        raise _redirect(call, f"{github.url}/repositories/{repo.id}{call.path.removeprefix(path)}")
    if account.kind == "app" and not call.path.endswith("/installation"):
        raise Refusal(401, "Bad credentials")
    if call.method != "GET":
        if not account.can_write or is_foreign:
            raise Refusal(403, "Resource not accessible by integration")
        if repo.archived:
            raise Refusal(403, "Repository was archived so is read-only.")
    return repo


def found(item: Found | None) -> Found:
    if item is None:
        raise Refusal(404, "Not Found")
    return item


def _redirect(call: Call, url: str) -> Refusal:
    return Refusal(301 if call.method == "GET" else 307, "Moved Permanently", Location=url)
