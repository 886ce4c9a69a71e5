"""The issue that holds a repository's digest."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bot.github.client import Json, Query
from bot.github.errors import Refused
from bot.github.records import IssueRecord
from bot.github.repository import Repository
from bot.reply.digest_marker import is_digest, read_digest_marker

MAX_SEARCHED = 1000  # of the account's own issues
MAX_COMMENTS = 2500


@dataclass(frozen=True)
class DigestIssues:
    repo: Repository
    login: str  # only this account's markers count
    before_write: Callable[[], None]  # may raise, to stop a job whose time is over

    def find(self) -> IssueRecord | None:
        """The oldest open one, else a closed one. By the list, because search lags behind."""
        by_author: Query = {"creator": self.login, "created_by": self.login}  # GitHub's name, and Gitea's
        query = {**self.repo.ISSUE_FILTER, **by_author, "state": "all", "direction": "desc"}
        items = islice(self.repo.client.pages(f"{self.repo.path}/issues", query), MAX_SEARCHED)
        issues = (IssueRecord.of(it) for it in items if it.get("pull_request") is None)
        own = (it for it in issues if self._is_own(it.author, it.body))
        return min(own, key=lambda it: (not it.is_open, it.number), default=None)

    def announced(self, issue: IssueRecord) -> set[int]:
        comments = islice(self.repo.issue_comments(issue.number), MAX_COMMENTS) if issue.comments else ()
        bodies = [issue.body, *(it.body for it in comments if self._is_own(it.author, it.body))]
        return {number for body in bodies for number in read_digest_marker(body).alerted}

    def open(self, title: str, body: str) -> IssueRecord:
        fields = {"title": title, "body": body}
        issue = IssueRecord.of(self._send("POST", "issues", fields))
        if not self._is_own(issue.author, issue.body):  # the next run would open another
            raise Refused(
                f"the digest was opened by another account; set ISSUE_MEDIC_LOGIN to {issue.author}"
            )
        return issue

    def edit(self, issue: IssueRecord, body: str) -> None:
        self._send("PATCH", f"issues/{issue.number}", {"body": body})

    def comment(self, issue: IssueRecord, body: str) -> None:
        self._send("POST", f"issues/{issue.number}/comments", {"body": body})

    def _send(self, verb: str, path: str, fields: Json) -> Any:
        self.before_write()
        return self.repo.client.send(verb, f"{self.repo.path}/{path}", fields)

    def _is_own(self, author: str, body: str) -> bool:
        return author.lower() == self.login.lower() and is_digest(body)
