"""The endpoints for a repository's tree, its releases and an issue's timeline, and what people do to them."""

import base64
import re
from datetime import datetime
from hashlib import sha1

from fake_github import shapes
from fake_github.calls import Call, Refusal, Reply
from fake_github.routing import found, route
from fake_github.state import Issue, Json, Repo, now


def push(repo: Repo, files: dict[str, str | bytes], by: str, branch: str = "main") -> None:
    if branch == "main":
        repo.files.update(files)
    repo.announce("push", by, ref=f"refs/heads/{branch}", after=head_of(repo))


def publish(repo: Repo, tag: str, notes: str, by: str, at: datetime | None = None, **flags: bool) -> None:
    """`flags` are `draft` and `prerelease`."""
    page = f"{repo.site.origin}/{repo.name}/releases/tag/{tag}"
    release = {"tag_name": tag, "body": notes, "html_url": page, "published_at": shapes.time(at or now())}
    repo.releases.insert(0, release | {"draft": False, "prerelease": False} | flags)
    repo.announce("release", by, action="published", release=repo.releases[0])


def head_of(repo: Repo) -> str:
    return _hash(repr(sorted((path, _hash(it)) for path, it in repo.files.items())))


def _bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def _hash(content: str | bytes) -> str:
    return sha1(_bytes(content)).hexdigest()


@route("GET", "{repo}/branches/(?P<name>.+)")
def get_branch(call: Call, repo: Repo, name: str) -> Reply:
    if name != "main" or not repo.files:
        raise Refusal(404, "Branch not found")
    return Reply(200, {"name": name, "commit": {"sha": head_of(repo)}})


@route("GET", "{repo}/git/trees/(?P<name>[0-9a-f]+)")
def get_tree(call: Call, repo: Repo, commit: str) -> Reply:
    repo.blobs |= {_hash(it): _bytes(it) for it in repo.files.values()}
    tree = [
        {"path": path, "mode": "100644", "type": "blob", "sha": _hash(it), "size": len(_bytes(it))}
        for path, it in repo.files.items()
    ]
    return Reply(200, {"sha": commit, "tree": tree, "truncated": False})


@route("GET", "{repo}/git/blobs/(?P<name>[0-9a-f]+)")
def get_blob(call: Call, repo: Repo, blob: str) -> Reply:
    data = found(repo.blobs.get(blob))
    content = base64.encodebytes(data).decode()
    return Reply(200, {"sha": blob, "size": len(data), "encoding": "base64", "content": content})


@route("GET", "{repo}/releases")
def list_releases(call: Call, repo: Repo) -> Reply:
    return call.page(repo.site.url, repo.releases, dict)


@route("GET", "{repo}{issue}/timeline")
def get_timeline(call: Call, issue: Issue) -> Reply:
    """Only the pull requests that name it, from any repository. A closed one counts as merged."""

    def names_it(pull: Issue) -> bool:
        home = f"(?:{re.escape(issue.repo.name)}){'?' if pull.repo is issue.repo else ''}"
        return bool(re.search(rf"{home}#{issue.number}\b", pull.body or ""))

    def event(pull: Issue) -> Json:
        merged = {"pull_request": {"merged_at": pull.closed_at and shapes.time(pull.closed_at)}}
        source = shapes.issue(pull) | merged | {"repository": shapes.repository(pull.repo)}
        return {"event": "cross-referenced", "source": {"type": "issue", "issue": source}}

    everything = (it for repo in set(issue.repo.site.repos.values()) for it in repo.issues.values())
    return call.page(
        issue.repo.site.url, [it for it in everything if it.is_pull_request and names_it(it)], event
    )
