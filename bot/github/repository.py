"""One repository's issues, comments, roles, files and labels."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import islice
from typing import Any, ClassVar, Self
from urllib.parse import quote

from bot.domain.errors import InputError
from bot.domain.thread import LabelEvent
from bot.github.client import Client, Json, Query
from bot.github.errors import ForgeError, Gone, Refused
from bot.github.memo import Memo
from bot.github.records import CommentRecord, IssueRecord, PullRecord, label_event_of, login_of
from bot.settings import Settings

MAINTAINING_ROLES = {"triage", "write", "maintain", "admin", "owner"}
COMMENT_WINDOW = 20_000
RECENT = 300
_FIXES = r"(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(?:[\w./-]*#|\S+/issues/){}\b"


@dataclass(frozen=True)
class InForce:
    """A repository's settings, as they were found."""

    settings: Settings
    origin: str  # in words: which file, or why there is none
    error: str | None = None  # what is wrong with the file

    def __str__(self) -> str:
        return f"mode {self.settings.mode}, from {self.origin}"


@dataclass(frozen=True)
class Caches:
    roles: Memo[bool] = field(default_factory=lambda: Memo(60))
    private: Memo[bool] = field(default_factory=lambda: Memo(10))
    labels: Memo[dict[str, bool]] = field(default_factory=lambda: Memo(60))
    settings: Memo[InForce] = field(default_factory=lambda: Memo(30, size=512))


@dataclass
class Repository:
    name: str  # OWNER/NAME. Reading an issue brings it up to date after a rename.
    client: Client
    caches: Caches

    ISSUE_FILTER: ClassVar[Query] = {"sort": "updated", "direction": "asc"}
    FULL_PAGE: ClassVar[Query] = {"per_page": 100}
    AT_COMMIT: ClassVar[str] = "blob"  # in the address of a file's page

    @property
    def path(self) -> str:
        return f"/repos/{self.name}"

    def sibling(self, name: str) -> Self:
        """Another repository of the same owner."""
        return replace(self, name=f"{self.name.split('/')[0]}/{name}")

    def details(self) -> Json:
        details: Json = self.client.get(self.path)
        return details

    def upload_token(self) -> str | None:
        """The token reaches other repositories' uploads too, so a link in a public issue never gets it."""
        with suppress(ForgeError):
            if self.caches.private.get(self.name.lower(), lambda: bool(self.details().get("private"))):
                return (self.client.authorization() or "").removeprefix("token ")
        return None

    def issue(self, number: int) -> IssueRecord:
        try:
            item = self.client.get(f"{self.path}/issues/{number}")
        except Refused as error:
            if error.status in (404, 410):
                raise Gone(
                    f"{self.name}#{number} was deleted, or the credentials do not reach it", error.status
                ) from None
            raise
        if item.get("pull_request") is not None:
            raise Gone(f"{self.name}#{number} is a pull request")
        # A rename and a transfer both redirect. After a rename, the repository has moved to the same place.
        home = re.search(r"/repos/([^/]+/[^/]+)/issues/\d+$", item.get("url") or "")
        name = home[1] if home else self.name
        moved = name.lower() != self.name.lower() and name != self.details()["full_name"]
        if moved or item["number"] != number:
            raise Gone(f"{self.name}#{number} was transferred to {name}")
        self.name = name
        return IssueRecord.of(item)

    def issue_comments(self, number: int) -> Iterator[CommentRecord]:
        return map(CommentRecord.of, self.client.pages(f"{self.path}/issues/{number}/comments"))

    def comment(self, id: int) -> CommentRecord | None:
        found = self._optional(f"{self.path}/issues/comments/{id}")
        return CommentRecord.of(found) if found else None

    def fixes(self, number: int) -> list[PullRecord]:
        """The merged pull requests that say that they fix an issue, from the first page of its timeline."""
        events, _ = self.client.page(f"{self.path}/issues/{number}/timeline", self.FULL_PAGE)
        pulls = (self._fixing(it, number) for it in events)
        return [pull for it in pulls if it and (pull := PullRecord.of(it, self.name))]

    def _fixing(self, event: Json, number: int) -> Json | None:
        source: Json = (event.get("source") or {}).get("issue") or {}
        said = f"{source.get('title')}\n{source.get('body')}"
        return source if re.search(_FIXES.format(number), said) else None

    def issues(self, since: datetime | None = None) -> Iterator[IssueRecord]:
        """Issues in any state changed since a time, without pull requests; on GitHub, the stalest first."""
        items = self.client.pages(
            f"{self.path}/issues", {"state": "all", **self.ISSUE_FILTER, **_since(since)}
        )
        return (IssueRecord.of(item) for item in items if item.get("pull_request") is None)

    def comments(self, since: datetime | None = None) -> Iterator[CommentRecord]:
        """All comments changed since a time, those on pull requests too; on GitHub, the stalest first."""
        # GitHub ends this list at 30,000, so a list that long is asked for again from where it ended.
        seen: set[int] = set()
        while True:
            query = {"sort": "updated", "direction": "asc", **_since(since)}
            before = len(seen)
            for comment in map(CommentRecord.of, self.client.pages(f"{self.path}/issues/comments", query)):
                if comment.id not in seen:
                    seen.add(comment.id)
                    since = comment.updated_at
                    yield comment
            if len(seen) - before < COMMENT_WINDOW:
                return

    def recent_comments(self) -> Iterator[CommentRecord]:
        """A few pages of the latest."""
        items = self.client.pages(f"{self.path}/issues/comments", {"sort": "created", "direction": "desc"})
        return map(CommentRecord.of, islice(items, RECENT))

    def search(self, terms: str, limit: int = 30) -> list[IssueRecord]:
        """The issues that match, best first. Search has a small budget, so a failure just finds nothing."""
        try:
            items = self._search(terms, limit)
        except ForgeError:
            return []
        return [IssueRecord.of(item) for item in items if item.get("pull_request") is None]

    def _search(self, terms: str, limit: int) -> Any:
        query: Query = {"q": f"repo:{self.name} is:issue {terms}", "per_page": limit}
        items = self.client.get("/search/issues", query)["items"]
        home = f"{self.path}/issues/".lower()  # a qualifier among the terms must not widen the search
        return [item for item in items if home in item["url"].lower()]

    def label_events(self, number: int) -> Iterator[LabelEvent]:
        items = self.client.pages(f"{self.path}/issues/{number}/events")
        return filter(None, map(label_event_of, items))

    def recent_label_events(self) -> Iterator[tuple[int, LabelEvent]]:
        """Of all issues, each with its issue's number."""
        for item in islice(self.client.pages(f"{self.path}/issues/events"), RECENT):
            if item.get("issue") and (event := label_event_of(item)):
                yield item["issue"]["number"], event

    def reactions_by(self, login: str, subject: str) -> frozenset[str]:
        """`subject` is an issue's number, or "comments/ID"."""
        items = self.client.pages(f"{self.path}/issues/{subject}/reactions")
        return frozenset(it["content"] for it in items if login_of(it.get("user")).lower() == login.lower())

    def is_maintainer(self, login: str, *, fresh: bool = False) -> bool:
        """Whether someone has the triage role or higher."""
        return self.caches.roles.get((self.name.lower(), login), lambda: self._has_role(login), fresh=fresh)

    def _has_role(self, login: str) -> bool:
        found = self._optional(f"{self.path}/collaborators/{quote(login, safe='')}/permission") or {}
        # A custom role has a name of its own, and shows the role that it extends in the other two fields.
        granted = (found.get("user") or {}).get("permissions") or {}
        return bool(
            {found.get("role_name"), found.get("permission")} & MAINTAINING_ROLES or granted.get("triage")
        )

    def file(self, path: str, ref: str | None = None) -> bytes | None:
        """Of the default branch, unless `ref` names another or a tag."""
        found = self._optional(f"{self.path}/contents/{path}", {"ref": ref} if ref else None)
        if not isinstance(found, dict):
            return None
        if found.get("size") and not found.get("content"):  # GitHub leaves out the content over 1 MB
            raise InputError(f"{path}: too large, at {found['size']:,} bytes")
        return base64.b64decode(found.get("content") or "")

    def head(self, branch: str) -> str | None:
        """Its latest commit. An empty repository has none."""
        commit = (self._optional(f"{self.path}/branches/{branch}") or {}).get("commit") or {}
        return commit.get("sha") or commit.get("id")  # GitHub's name, and Gitea's

    def tree(self, commit: str) -> Iterator[Json]:
        """GitHub ends it at 100,000 entries."""
        yield from self.client.get(f"{self.path}/git/trees/{commit}", {"recursive": 1})["tree"]

    def releases(self) -> Iterator[Json]:
        """The latest first."""
        return self.client.pages(f"{self.path}/releases", self.FULL_PAGE)

    def labels(self) -> dict[str, bool]:
        """By name in lower case, whether it can be added. This is the cached one: add what you create."""
        usable = (
            (it["name"].lower(), not (it.get("archived_at") or it.get("is_archived")))
            for it in self._labels()
        )
        return self.caches.labels.get(self.name.lower(), lambda: dict(usable))

    def _labels(self) -> Iterator[Json]:
        return self.client.pages(f"{self.path}/labels")

    def label_key(self, name: str) -> str:
        """How a path names a label."""
        return quote(name, safe="")

    def _optional(self, path: str, query: Query | None = None) -> Any:
        try:
            return self.client.get(path, query)
        except Refused as error:
            if error.status not in (404, 410):
                raise
        return None


def _since(time: datetime | None) -> Query:
    return {"since": time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")} if time else {}
