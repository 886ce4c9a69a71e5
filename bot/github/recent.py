"""A repository's latest issues with their threads, in a bounded number of calls however large it is."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import islice, takewhile

from bot.files.records import MAINTAINERS, Record
from bot.github.client import Json, Query
from bot.github.errors import Refused
from bot.github.records import is_bot, login_of
from bot.github.repository import Repository

# In items of a list, a hundred to a call. GitHub's lists hold pull requests too.
MAX_OPENED = 3000
MAX_UPDATED = 500
MAX_COMMENTS = 4000
MAX_EVENTS = 1000
MAX_THREAD = 100
# In calls.
MAX_THREADS = 100
MAX_ROLES = 60

Track = Callable[[Iterable[Json], str], Iterable[Json]]


@dataclass(frozen=True)
class Window:
    records: list[Record]
    complete_since: datetime  # every issue opened since then is among them


@dataclass
class Recent:
    repo: Repository
    track: Track
    _roles: dict[str, bool] = field(default_factory=dict)
    _may_ask_roles: bool = True

    def read(self, opened_since: datetime, active_since: datetime) -> Window:
        """The issues opened since the first time, and older ones that have changed since the second."""
        listed = self._issues("created", {}, MAX_OPENED)
        opened = list(self.track(takewhile(lambda it: _created(it) >= opened_since, listed), "Issues"))
        active = self._issues("updated", _since(active_since), MAX_UPDATED)
        issues = {it["number"]: it for it in (*opened, *active) if it.get("pull_request") is None}
        newest_first = sorted(issues.values(), key=_created, reverse=True)
        threads = self._threads(newest_first, opened_since, active_since)
        events = self._label_events(opened_since)
        records = [self._record(it, threads.get(it["number"]), events[it["number"]]) for it in newest_first]
        return Window(records, _created(opened[-1]) if len(opened) == MAX_OPENED else opened_since)

    def _issues(self, order: str, query: Query, limit: int) -> Iterator[Json]:
        query = {**self.repo.ISSUE_FILTER, "state": "all", "sort": order, "direction": "desc", **query}
        return self._list("issues", query, limit)

    def _threads(self, issues: list[Json], since: datetime, active_since: datetime) -> dict[int, list[Json]]:
        """Only whole threads: a part of one could hide a maintainer's answer."""
        query = {"sort": "updated", "direction": "desc", **_since(since)}
        found: dict[str, dict[int, Json]] = defaultdict(dict)
        for comment in self.track(self._list("issues/comments", query, MAX_COMMENTS), "Comments"):
            found[(comment.get("issue_url") or "").rpartition("/")[2]][comment["id"]] = comment
        threads, lacking = {}, []
        for issue in issues:
            number = issue["number"]
            if len(found[str(number)]) >= (issue.get("comments") or 0):
                threads[number] = [comment for _, comment in sorted(found[str(number)].items())]
            elif _updated(issue) >= active_since and issue["comments"] <= MAX_THREAD:
                lacking.append(issue)
        for issue in self.track(lacking[:MAX_THREADS], "Threads"):
            try:
                threads[issue["number"]] = list(
                    self._list(f"issues/{issue['number']}/comments", {}, MAX_THREAD)
                )
            except Refused as error:
                if error.status not in (404, 410):  # deleted since it was listed
                    raise
        return threads

    def _label_events(self, since: datetime) -> dict[int, list[Json]]:
        events = defaultdict(list)
        try:
            items = list(
                takewhile(lambda it: _created(it) >= since, self._list("issues/events", {}, MAX_EVENTS))
            )
        except Refused:  # Gitea has no such list
            items = []
        for item in items:
            if item["event"] in ("labeled", "unlabeled") and item.get("issue"):
                change = {"name": item["label"]["name"], "added": item["event"] == "labeled"}
                who = {"actor": login_of(item.get("actor")), "created_at": item["created_at"]}
                events[item["issue"]["number"]].append(change | who)
        return events

    def _record(self, issue: Json, thread: list[Json] | None, events: list[Json]) -> Record:
        row = {
            **_post(issue),
            **{name: issue.get(name) for name in ("title", "number", "state", "closed_at", "labels")},
            "repo": self.repo.name,
            "label_events": events,
        }
        if thread is not None:
            row["comments"] = [_post(it) | {"maintainer": self._role(it, issue)} for it in thread]
        known = {"comments": len(thread)} if thread is not None else {}
        return Record.model_validate({**row, "row": known}).completed("")

    def _role(self, comment: Json, issue: Json) -> bool | None:
        """`author_association` hides private members, and Gitea has none. None leaves it to that field."""
        login = login_of(comment.get("user"))
        is_plain = (
            comment.get("author_association") in MAINTAINERS
            or login == login_of(issue.get("user"))
            or is_bot(comment.get("user"))
        )
        if self._may_ask_roles and not is_plain and login not in self._roles and len(self._roles) < MAX_ROLES:
            try:
                self._roles[login] = self.repo.is_maintainer(login)
            except Refused:  # only those who can push may ask
                self._may_ask_roles = False
        return self._roles.get(login)

    def _list(self, path: str, query: Query, limit: int) -> Iterator[Json]:
        return islice(self.repo.client.pages(f"{self.repo.path}/{path}", query), limit)


def _post(item: Json) -> Json:
    fields = {
        name: item.get(name) for name in ("body", "html_url", "created_at", "author_association", "reactions")
    }
    return fields | {"author": login_of(item.get("user"))}


def _created(item: Json) -> datetime:
    return datetime.fromisoformat(item["created_at"])


def _updated(item: Json) -> datetime:
    return datetime.fromisoformat(item.get("updated_at") or item["created_at"])


def _since(moment: datetime) -> Query:
    return {"since": moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")}
