"""Repositories and issues, and what people do to them. Each action queues the webhook that it causes."""

from __future__ import annotations

import itertools
import threading
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

import requests

from fake_github.accounts import Accounts
from fake_github.webhooks import Delivery

Json = dict[str, Any]

REPORTER = "rita"
_ids = itertools.count(1000)


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


@dataclass(frozen=True)
class Reaction:
    author: str
    content: str
    id: int = field(default_factory=_ids.__next__, compare=False, repr=False)


@dataclass(frozen=True)
class LabelEvent:
    event: str  # "labeled" or "unlabeled"
    name: str
    actor: str
    at: datetime
    id: int = field(default_factory=_ids.__next__)


@dataclass
class Label:
    name: str
    color: str = "ededed"
    description: str | None = None
    archived: bool = False
    id: int = field(default_factory=_ids.__next__)


@dataclass
class Hook:
    url: str
    events: tuple[str, ...] = ("issues", "issue_comment", "meta")
    active: bool = True
    id: int = field(default_factory=_ids.__next__)


@dataclass(eq=False)
class Comment:
    issue: Issue = field(repr=False)
    author: str
    body: str
    created_at: datetime
    updated_at: datetime
    reactions: list[Reaction] = field(default_factory=list)
    id: int = field(default_factory=_ids.__next__)

    def edit(self, body: str) -> None:
        before, self.body, self.updated_at = self.body, body, self.issue.tick()
        self.announce("edited", self.author, changes={"body": {"from": before}})

    def react(self, content: str, by: str) -> None:
        self.reactions.append(Reaction(by, content))

    def delete(self, by: str) -> None:
        self.issue.comments.remove(self)
        del self.issue.repo.comments[self.id]
        self.announce("deleted", by)

    def announce(self, action: str, by: str, **more: Any) -> None:
        self.issue.announce(action, by, event="issue_comment", comment=self, **more)


@dataclass(eq=False)
class Issue:
    repo: Repo = field(repr=False)
    number: int
    title: str
    body: str | None
    author: str
    created_at: datetime
    updated_at: datetime
    is_pull_request: bool = False
    closed_at: datetime | None = None
    state_reason: str | None = None
    locked: bool = False
    deleted: bool = False
    moved_to: Issue | None = None
    labels: list[str] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    events: list[LabelEvent] = field(default_factory=list)
    reactions: list[Reaction] = field(default_factory=list)
    id: int = field(default_factory=_ids.__next__)

    @property
    def html_url(self) -> str:
        return f"{self.repo.site.origin}/{self.repo.name}/issues/{self.number}"

    def tick(self, at: datetime | None = None) -> datetime:
        """GitHub's times are whole seconds. Tests act faster than people do, so each action gets its own."""
        self.updated_at = at or max(now(), self.updated_at + timedelta(seconds=1))
        return self.updated_at

    def announce(self, action: str, by: str, event: str = "issues", **more: Any) -> None:
        self.repo.announce(event, by, action=action, issue=self, **more)

    def comment(self, body: str, by: str | None = None, at: datetime | None = None) -> Comment:
        at = self.tick(at)
        comment = Comment(self, by or self.author, body, at, at)
        self.comments.append(comment)
        self.repo.comments[comment.id] = comment
        comment.announce("created", comment.author)
        return comment

    def edit(self, *, title: str | None = None, body: str | None = None) -> None:
        changes = {}
        for name, value in (("title", title), ("body", body)):
            if value is not None:
                changes[name] = {"from": getattr(self, name)}
                setattr(self, name, value)
        self.tick()
        self.announce("edited", self.author, changes=changes)

    def label(self, name: str, by: str) -> None:
        name = self.repo.label(name).name
        if name not in self.labels:
            self.labels.append(name)
            self._label_event("labeled", name, by)

    def unlabel(self, name: str, by: str) -> None:
        self.labels.remove(name)
        self._label_event("unlabeled", name, by)

    def _label_event(self, event: str, name: str, by: str) -> None:
        self.events.append(LabelEvent(event, name, by, self.tick()))
        self.announce(event, by, label=self.repo.label(name))

    def close(self, by: str | None = None, reason: str = "completed") -> None:
        self.closed_at, self.state_reason = self.tick(), reason
        self.announce("closed", by or self.author)

    def reopen(self, by: str | None = None) -> None:
        self.tick()
        self.closed_at, self.state_reason = None, "reopened"
        self.announce("reopened", by or self.author)

    def lock(self, by: str) -> None:
        self.locked = True
        self.announce("locked", by)

    def delete(self, by: str) -> None:
        self.deleted = True
        self.announce("deleted", by)

    def transfer(self, to: Repo, by: str) -> Issue:
        self.moved_to = to.open_issue(self.title, self.body, by=self.author, at=self.created_at)
        self.announce("transferred", by, changes={"new_issue": self.moved_to, "new_repository": to})
        return self.moved_to


@dataclass(eq=False)
class Repo:
    site: Site = field(repr=False)
    name: str  # OWNER/NAME
    roles: dict[str, str] = field(default_factory=dict)  # login: read, triage, write, maintain or admin
    files: dict[str, str | bytes] = field(default_factory=dict)
    blobs: dict[str, bytes] = field(default_factory=dict, repr=False)  # of every tree that was listed
    releases: list[Json] = field(default_factory=list)  # the latest first
    private: bool = False
    archived: bool = False
    labels: dict[str, Label] = field(default_factory=dict)  # by the name in lower case
    issues: dict[int, Issue] = field(default_factory=dict)
    comments: dict[int, Comment] = field(default_factory=dict)
    hooks: list[Hook] = field(default_factory=list)  # as listed; `deliver` needs none
    outbox: list[Delivery] = field(default_factory=list, repr=False)
    id: int = field(default_factory=_ids.__next__)

    @property
    def owner(self) -> str:
        return self.name.split("/")[0]

    @property
    def installation(self) -> int:
        """The App is installed on every owner."""
        return zlib.crc32(self.owner.lower().encode())

    def label(self, name: str) -> Label:
        """The label of that name, created if it is new."""
        return self.labels.setdefault(name.lower(), Label(name))

    def open_issue(
        self,
        title: str,
        body: str | None = "",
        by: str = REPORTER,
        at: datetime | None = None,
        pull_request: bool = False,
    ) -> Issue:
        at = at or now()
        with self.site.lock:
            issue = Issue(self, len(self.issues) + 1, title, body, by, at, at, pull_request)
            self.issues[issue.number] = issue
        issue.announce("opened", by)
        return issue

    def rename(self, name: str) -> None:
        """The old name goes on redirecting."""
        self.name = name
        self.site.repos[name.lower()] = self

    def add_hook(self, url: str, **options: Any) -> Hook:
        self.hooks.append(hook := Hook(url, **options))
        return hook

    def delete_hook(self, hook: Hook, by: str) -> None:
        self.hooks.remove(hook)
        if "meta" in hook.events:
            self.announce("meta", by, action="deleted", hook_id=hook.id, hook=hook)

    def announce(self, event: str, by: str, **fields: Any) -> None:
        self.outbox.append(Delivery(event, self.site.payload(self, by, fields)))

    def take(self) -> list[Delivery]:
        """The deliveries that have queued up, oldest first."""
        with self.site.lock:
            taken, self.outbox = self.outbox, []
        return taken

    def deliver(self, url: str, secret: str) -> list[requests.Response]:
        return [delivery.send(url, secret) for delivery in self.take()]


class Site:
    def __init__(self, origin: str, prefix: str, payload: Callable[[Repo, str, Json], Json]) -> None:
        self.origin = origin
        self.payload = payload  # gives a webhook's body
        self.accounts = Accounts()
        self.token_lifetime = 3600.0
        self.token_lag = 0.0  # seconds for which a new installation token is refused
        self.url = origin + prefix  # of the API
        self.lock = threading.RLock()
        self.repos: dict[str, Repo] = {}  # by every name that it has had, in lower case
        self.app_permissions = {"issues": "write", "contents": "read", "metadata": "read"}
        self.manifests: dict[str, Json] = {}  # of new Apps, by the code that is yet to be redeemed

    def repo(
        self, name: str, roles: dict[str, str] | None = None, files: dict[str, str | bytes] | None = None
    ) -> Repo:
        """A new repository."""
        with self.lock:
            repo = self.repos[name.lower()] = Repo(self, name, dict(roles or {}), dict(files or {}))
        return repo
