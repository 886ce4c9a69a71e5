"""The JSON of GitHub's objects, with every field that its OpenAPI description requires."""

import base64
import zlib
from datetime import datetime
from typing import Any
from urllib.parse import quote

from fake_github.accounts import APP_ID, APP_SLUG
from fake_github.state import Comment, Hook, Issue, Label, LabelEvent, Reaction, Repo, Site

Json = dict[str, Any]

LONG_AGO = "2020-01-01T00:00:00Z"
REACTIONS = ("+1", "-1", "laugh", "confused", "heart", "hooray", "eyes", "rocket")
APP_EVENTS = ["issues", "issue_comment"]

_USER_LINKS = """avatar events followers following gists organizations received_events repos starred
    subscriptions"""
_REPOSITORY_LINKS = """archive assignees blobs branches clone collaborators comments commits compare contents
    contributors deployments downloads events forks git git_commits git_refs git_tags hooks issue_comment
    issue_events issues keys labels languages merges milestones notifications pulls releases ssh stargazers
    statuses subscribers subscription svn tags teams trees"""
_REPOSITORY_COUNTS = """forks forks_count network_count open_issues open_issues_count size stargazers_count
    subscribers_count watchers watchers_count"""
_REPOSITORY_FLAGS = "disabled fork has_discussions has_downloads has_pages has_projects has_wiki"


def time(at: datetime | None) -> str | None:
    return at.strftime("%Y-%m-%dT%H:%M:%SZ") if at else None


def _node(number: int, url: str) -> Json:
    return {"id": number, "node_id": f"N{number}", "url": url}


def _links(url: str, names: str) -> Json:
    return {f"{name}_url": f"{url}/{name}" for name in names.split()}


def _rollup(url: str, reactions: list[Reaction]) -> Json:
    counts = {content: sum(it.content == content for it in reactions) for content in REACTIONS}
    return {"url": f"{url}/reactions", "total_count": len(reactions), **counts}


def _association(repo: Repo, login: str) -> str:
    """Everyone with a role is a private member here, whom this field hides without `members: read`."""
    is_shown = login in repo.roles and "members" in repo.site.app_permissions
    return "OWNER" if login == repo.owner else "MEMBER" if is_shown else "NONE"


def user(site: Site, login: str) -> Json:
    url = f"{site.url}/users/{quote(login)}"
    return {
        **_node(zlib.crc32(login.encode()), url),
        **_links(url, _USER_LINKS),
        "login": login,
        "type": "Bot" if login.endswith("[bot]") else "User",
        "html_url": f"{site.origin}/{quote(login)}",
        "gravatar_id": "",
        "site_admin": False,
    }


def profile(site: Site, login: str) -> Json:
    return {
        **user(site, login),
        **dict.fromkeys(("bio", "blog", "company", "email", "hireable", "location", "name")),
        **dict.fromkeys(("followers", "following", "public_gists", "public_repos"), 0),
        **dict.fromkeys(("created_at", "updated_at"), LONG_AGO),
    }


def repository(repo: Repo) -> Json:
    url = f"{repo.site.url}/repos/{repo.name}"
    return {
        **_node(repo.id, url),
        **_links(url, _REPOSITORY_LINKS),
        **dict.fromkeys(_REPOSITORY_COUNTS.split(), 0),
        **dict.fromkeys(_REPOSITORY_FLAGS.split(), False),
        **dict.fromkeys(("description", "homepage", "language", "license", "mirror_url")),
        **dict.fromkeys(("created_at", "updated_at", "pushed_at"), LONG_AGO),
        "name": repo.name.split("/")[1],
        "full_name": repo.name,
        "owner": user(repo.site, repo.owner),
        "html_url": f"{repo.site.origin}/{repo.name}",
        "default_branch": "main",
        "has_issues": True,
        "private": repo.private,
        "archived": repo.archived,
    }


def label(repo: Repo, name: str) -> Json:
    it = repo.label(name)
    return {
        **_node(it.id, f"{repo.site.url}/repos/{repo.name}/labels/{quote(it.name, safe='')}"),
        "archived_at": LONG_AGO if it.archived else None,
        "archived_by": None,
        "name": it.name,
        "color": it.color,
        "description": it.description,
        "default": False,
    }


def issue(it: Issue) -> Json:
    repository_url = f"{it.repo.site.url}/repos/{it.repo.name}"
    url = f"{repository_url}/issues/{it.number}"
    pull_request = dict.fromkeys(("url", "html_url", "diff_url", "patch_url"), it.html_url)
    return {
        **_node(it.id, url),
        **_links(url, "comments events labels timeline"),
        **({"pull_request": pull_request} if it.is_pull_request else {}),
        "repository_url": repository_url,
        "html_url": it.html_url,
        "number": it.number,
        "title": it.title,
        "body": it.body,
        "user": user(it.repo.site, it.author),
        "author_association": _association(it.repo, it.author),
        "state": "closed" if it.closed_at else "open",
        "state_reason": it.state_reason,
        "locked": it.locked,
        "labels": [label(it.repo, name) for name in it.labels],
        "assignee": None,
        "milestone": None,
        "comments": len(it.comments),
        "reactions": _rollup(url, it.reactions),
        "created_at": time(it.created_at),
        "updated_at": time(it.updated_at),
        "closed_at": time(it.closed_at),
    }


def comment(it: Comment) -> Json:
    repo = it.issue.repo
    issues_url = f"{repo.site.url}/repos/{repo.name}/issues"
    url = f"{issues_url}/comments/{it.id}"
    return {
        **_node(it.id, url),
        "html_url": f"{it.issue.html_url}#issuecomment-{it.id}",
        "issue_url": f"{issues_url}/{it.issue.number}",
        "body": it.body,
        "user": user(repo.site, it.author),
        "author_association": _association(repo, it.author),
        "reactions": _rollup(url, it.reactions),
        "created_at": time(it.created_at),
        "updated_at": time(it.updated_at),
    }


def event(repo: Repo, it: LabelEvent) -> Json:
    return {
        **_node(it.id, f"{repo.site.url}/repos/{repo.name}/issues/events/{it.id}"),
        **dict.fromkeys(("commit_id", "commit_url", "performed_via_github_app")),
        "event": it.event,
        "actor": user(repo.site, it.actor),
        "label": {"name": it.name, "color": repo.label(it.name).color},
        "created_at": time(it.at),
    }


def reaction(site: Site, it: Reaction) -> Json:
    author = user(site, it.author)
    return {
        "id": it.id,
        "node_id": f"N{it.id}",
        "user": author,
        "content": it.content,
        "created_at": LONG_AGO,
    }


def permission(repo: Repo, login: str) -> Json:
    role = "admin" if login == repo.owner else repo.roles.get(login, "read")
    return {
        "permission": {"triage": "read", "maintain": "write"}.get(role, role),
        "role_name": role,
        "user": {**user(repo.site, login), "role_name": role},
    }


def file(repo: Repo, path: str) -> Json:
    content = repo.files[path]
    data = content.encode() if isinstance(content, str) else content
    url = f"{repo.site.url}/repos/{repo.name}/contents/{path}"
    inline = len(data) <= 1 << 20
    return {
        **dict.fromkeys(("url", "git_url", "html_url", "download_url"), url),
        "_links": dict.fromkeys(("git", "html", "self"), url),
        "type": "file",
        "name": path.split("/")[-1],
        "path": path,
        "sha": f"{zlib.crc32(data):040x}",
        "size": len(data),
        "encoding": "base64" if inline else "none",
        "content": base64.encodebytes(data).decode() if inline else "",
    }


def app(site: Site, permissions: dict[str, str]) -> Json:
    return {
        **dict.fromkeys(("external_url", "html_url"), f"{site.origin}/apps/{APP_SLUG}"),
        **dict.fromkeys(("created_at", "updated_at"), LONG_AGO),
        "id": APP_ID,
        "node_id": "A",
        "slug": APP_SLUG,
        "name": APP_SLUG,
        "description": None,
        "owner": user(site, "acme"),
        "permissions": permissions,
        "events": APP_EVENTS,
    }


def installation(repo: Repo, permissions: dict[str, str]) -> Json:
    return {
        **_links(f"{repo.site.url}/app/installations/{repo.installation}", "access_tokens html repositories"),
        **dict.fromkeys(("single_file_name", "suspended_at", "suspended_by")),
        **dict.fromkeys(("created_at", "updated_at"), LONG_AGO),
        "id": repo.installation,
        "app_id": APP_ID,
        "app_slug": APP_SLUG,
        "account": user(repo.site, repo.owner),
        "target_id": repo.installation,
        "target_type": "Organization",
        "repository_selection": "all",
        "permissions": permissions,
        "events": APP_EVENTS,
    }


def hook(repo: Repo, it: Hook) -> Json:
    url = f"{repo.site.url}/repos/{repo.name}/hooks/{it.id}"
    return {
        **_links(url, "ping test"),
        **dict.fromkeys(("created_at", "updated_at"), LONG_AGO),
        "id": it.id,
        "url": url,
        "type": "Repository",
        "name": "web",
        "active": it.active,
        "events": list(it.events),
        "config": {"url": it.url},
        "last_response": {"code": None, "status": "unused", "message": None},
    }


def payload(repo: Repo, by: str, fields: Json) -> Json:
    """A webhook's body, with each object as it is at this moment."""

    def shape(it: object) -> object:
        match it:
            case Repo():
                return repository(it)
            case Issue():
                return issue(it)
            case Comment():
                return comment(it)
            case Label():
                return label(repo, it.name)
            case Hook():
                return hook(repo, it)
            case dict():
                return {name: shape(value) for name, value in it.items()}
        return it

    origin = {"sender": user(repo.site, by), "installation": {"id": repo.installation, "node_id": "I"}}
    return {name: shape(it) for name, it in (fields | {"repository": repo}).items()} | origin
