"""A repository's issues, or those of a manifest, as a data set."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from pathlib import Path

from bot.domain.errors import InputError
from bot.extract import redact
from bot.files.datasets import read_records
from bot.files.exports import Journal, Json, read_export, write_export
from bot.files.records import MAINTAINERS, Record
from bot.github.errors import ForgeError, Gone, Refused
from bot.github.forge import Forge
from bot.github.records import CommentRecord, IssueRecord, login_of
from bot.github.repository import Repository
from bot.github.retries import retrying
from bot.github.settings import settings_of
from bot.reply.commands import find_command
from bot.reply.conversation import is_among
from bot.reply.marker import read_marker

PAGE = 100


@dataclass(frozen=True)
class Exporter:
    forge: Forge
    out: Path
    track: Callable[[Iterable[Json], str], Iterable[Json]]
    wait: Callable[[float, ForgeError], None]

    def repository(self, name: str) -> tuple[int, int]:
        """Brings the export up to date. Returns how many issues it holds, and how many are new or changed."""
        repo, journal = self._open(name), Journal(self.out)
        old = {row["number"]: row for row in read_export(self.out)}
        if any(row["repo"].lower() != name.lower() or "comments" not in row for row in old.values()):
            raise InputError(f"{self.out}: holds another export than that of {name}; choose another --out")
        issues_since = _latest(old.values())
        comments_since = _latest(comment for row in old.values() for comment in row["comments"])

        # Comments first: the issue of each is then sure to be in the list that follows.
        comments = self._fetch(
            journal, f"Comments of {name}", comments_since, lambda it: map(_comment, repo.comments(it))
        )
        issues = self._fetch(
            journal, f"Issues of {name}", issues_since, lambda it: (_issue(name, i) for i in repo.issues(it))
        )
        rows = _merged(repo, old, issues, comments)
        if self.forge.is_gitea:
            for number in dict.fromkeys(issue["number"] for issue in issues):
                _add_what_gitea_lists_apart(repo, rows[number])
        else:
            _add_label_events(repo, rows, issues_since)
        changed = [row for number, row in rows.items() if row != old.get(number)]
        for row in changed:
            _add_correction(repo, row)
        write_export(self.out, (rows[number] for number in sorted(rows)))
        journal.discard()
        return len(rows), len(changed)

    def manifest(self, path: Path) -> tuple[int, list[str]]:
        """Fills in the text. Returns how many issues have it, and the URLs of those that are gone."""
        entries = list(read_records(path, needed=[("url",)]))
        journal, earlier = Journal(self.out), read_export(self.out)
        if any("comments" in row for row in earlier):
            raise InputError(f"{self.out}: holds a repository's export; choose another --out")
        found = {row["id"].lower(): row for row in (*earlier, *journal.entries("Manifest"))}
        lacking = defaultdict(set)
        for entry in entries:
            if not entry.repo or entry.number is None:
                raise InputError(f"{entry.where}: `url` is not an issue's address")
            if _key(entry) not in found:
                lacking[entry.repo].add(entry.number)
        fetched = (row for name, numbers in lacking.items() for row in self._some_issues(name, numbers))
        for row in self.track(fetched, "Issues"):
            journal.add("Manifest", row)
            found[row["id"].lower()] = row
        rows = [found[_key(it)] | {"category": it.text("category")} for it in entries if _key(it) in found]
        write_export(self.out, rows)
        journal.discard()
        return len(rows), [it.url or it.id for it in entries if _key(it) not in found]

    def _open(self, name: str) -> Repository:
        repo = self.forge.repository(name)
        return replace(repo, client=repo.client.patient(lambda: retrying(self.wait)))

    def _fetch(
        self,
        journal: Journal,
        stream: str,
        since: datetime | None,
        fetch: Callable[[datetime | None], Iterable[Json]],
    ) -> list[Json]:
        earlier = journal.entries(stream)
        times = [item["updated_at"] for item in earlier]
        # Only a list that came stalest first holds everything up to its last item.
        since = _latest(earlier) if earlier and times == sorted(times) else since
        for item in self.track(fetch(since), stream):
            journal.add(stream, item)
        return journal.entries(stream)

    def _some_issues(self, name: str, numbers: set[int]) -> Iterator[Json]:
        """By the list or one by one, whichever takes fewer requests."""
        repo = self._open(name)
        if len(numbers) > 1 + max(numbers) / PAGE:
            try:
                yield from (_issue(name, it) for it in repo.issues() if it.number in numbers)
            except Refused as error:
                if error.status not in (404, 410, 451):
                    raise
            return
        for number in sorted(numbers):
            with suppress(Gone):
                yield _issue(name, repo.issue(number))


def _key(entry: Record) -> str:
    return f"{entry.repo}#{entry.number}".lower()


def _time(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None


def _latest(items: Iterable[Json]) -> datetime | None:
    return max((datetime.fromisoformat(item["updated_at"]) for item in items), default=None)


def _post(post: IssueRecord | CommentRecord) -> Json:
    return {
        "url": post.url,
        "author": post.author,
        "author_association": post.association,
        "created_at": _time(post.created_at),
        "updated_at": _time(post.updated_at),
        "body": redact(post.body),
    }


def _issue(repo: str, issue: IssueRecord) -> Json:
    return {
        "id": f"{repo}#{issue.number}",
        "repo": repo,
        "number": issue.number,
        "state": "open" if issue.is_open else "closed",
        "closed_at": _time(issue.closed_at),
        "labels": list(issue.labels),
        "title": redact(issue.title),
        **_post(issue),
        "comment_count": issue.comments,
    }


def _comment(comment: CommentRecord) -> Json:
    reactions = {} if comment.reactions is None else {"reactions": comment.reactions}
    return {"id": comment.id, "issue": comment.number, **_post(comment), **reactions}


def _merged(
    repo: Repository, old: dict[int, Json], issues: Sequence[Json], comments: Sequence[Json]
) -> dict[int, Json]:
    """Fields that someone has added to the export by hand stay."""
    threads = defaultdict(dict, {at: {it["id"]: it for it in row["comments"]} for at, row in old.items()})
    for comment in comments:
        thread = threads[comment["issue"]]
        thread[comment["id"]] = thread.get(comment["id"], {}) | comment
    fresh = {issue["number"]: issue for issue in issues}
    for number, issue in fresh.items():
        # No list shows a deletion. One can also miss a comment: when its pages shift while they are read,
        # and when a transfer brings in comments that are older than the last run.
        surplus = len(threads[number]) - issue["comment_count"]
        if surplus < 0 or (surplus and number in old):
            threads[number] = {it.id: _comment(it) for it in repo.issue_comments(number)}
    return {
        number: old.get(number, {})
        | fresh.get(number, {})
        | {"comments": [comment for _, comment in sorted(threads[number].items())]}
        for number in old.keys() | fresh.keys()
    }


def _add_label_events(repo: Repository, rows: dict[int, Json], since: datetime | None) -> None:
    """Only from the bot's first comment on: they show which of its labels people removed."""
    spoken = [it["created_at"] for row in rows.values() for it in row["comments"] if read_marker(it["body"])]
    if not spoken:
        return
    first = datetime.fromisoformat(min(spoken))
    start = max(first, since or first) - timedelta(minutes=1)
    newest_first = repo.client.pages(f"{repo.path}/issues/events")
    items = list(takewhile(lambda it: datetime.fromisoformat(it["created_at"]) >= start, newest_first))
    for item in sorted(items, key=lambda it: it["id"]):
        row = rows.get((item.get("issue") or {}).get("number", 0))
        if row and item["event"] in ("labeled", "unlabeled"):
            event = {
                "name": item["label"]["name"],
                "added": item["event"] == "labeled",
                "actor": login_of(item.get("actor")),
                "created_at": item["created_at"],
            }
            if event not in row.get("label_events", ()):
                row["label_events"] = [*row.get("label_events", ()), event]


def _add_what_gitea_lists_apart(repo: Repository, row: Json) -> None:
    """Its issues and comments carry neither their author's standing nor their reactions."""
    for post in (row, *row["comments"]):
        post["maintainer"] = _is_maintainer(repo, post)
    for comment in row["comments"]:
        reactions = repo.client.pages(f"{repo.path}/issues/comments/{comment['id']}/reactions")
        comment["reactions"] = dict(Counter(it["content"] for it in reactions))
    if any(read_marker(comment["body"]) for comment in row["comments"]):
        row["label_events"] = [
            {"name": it.name, "added": it.added, "actor": it.actor, "created_at": _time(it.at)}
            for it in repo.label_events(row["number"])
        ]


def _add_correction(repo: Repository, row: Json) -> None:
    for comment in row["comments"]:
        if command := find_command(comment["body"]):
            comment["maintainer"] = _is_maintainer(repo, comment)
            if comment["maintainer"] and command.category:
                row["category"] = command.category


def _is_maintainer(repo: Repository, comment: Json) -> bool:
    author = comment["author"]
    try:
        return repo.is_maintainer(author) or is_among(author, settings_of(repo)[0].maintainers)
    except Refused:  # only those who can push may ask for a role
        return comment["author_association"] in MAINTAINERS
