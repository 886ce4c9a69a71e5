"""Keeping one issue up to date with the digest. Safe to repeat: nothing changed, nothing written."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from bot.digest.markdown import alert_comment, as_markdown
from bot.digest.summary import Json
from bot.github.digests import DigestIssues
from bot.github.errors import Refused
from bot.github.repository import Repository
from bot.reply.digest_marker import FORMAT, DigestMarker, read_digest_marker

TITLE = "What broke this week"
MAX_REMEMBERED = 500
SAME_OUTBREAK = timedelta(days=14)

Outcome = Literal["opened", "alerted", "updated", "unchanged", "closed"]
SENTENCES: dict[Outcome, str] = {
    "opened": "was opened",
    "alerted": "has a new alert",
    "updated": "was updated",
    "unchanged": "is up to date",
    "closed": "is closed, and so was left alone",
}


class Published(NamedTuple):
    outcome: Outcome
    url: str

    def __str__(self) -> str:
        return f"The digest issue {SENTENCES[self.outcome]}: {self.url}"


def publish(
    digest: Json, repo: Repository, login: str, before_write: Callable[[], None] = lambda: None
) -> Published:
    """An issue that someone has closed is left alone."""
    issues = DigestIssues(repo, login, before_write)
    alerts = [it for it in digest["groups"] if it["alert"]]
    body = f"{_marker(alerts).line()}\n{as_markdown(digest, as_issue=True)}"
    issue = issues.find()
    if issue is None:
        return Published("opened", issues.open(TITLE, body).url)  # which notifies people by itself
    if not issue.is_open:
        return Published("closed", issue.url)
    if read_digest_marker(issue.body).v > FORMAT:
        raise Refused(f"{issue.url} was written by a newer issue-medic; upgrade to update it")
    announced = issues.announced(issue)
    new = [] if issue.locked else [it for it in alerts if announced.isdisjoint(_outbreak(it, digest))]
    if new:  # first, because the body's marker says that people have been told
        issues.comment(issue, f"{_marker(new).line()}\n{alert_comment(new, digest)}")
    is_stale = issue.body.replace("\r\n", "\n").strip() != body
    if is_stale:
        issues.edit(issue, body)
    return Published("alerted" if new else "updated" if is_stale else "unchanged", issue.url)


def _marker(alerts: list[Json]) -> DigestMarker:
    numbers = {issue["number"] for it in alerts for issue in it["issues"]}
    return DigestMarker(alerted=tuple(sorted(numbers)[-MAX_REMEMBERED:]))


def _outbreak(alert: Json, digest: Json) -> set[int]:
    """Its issues and those just before: an alert that goes on is not new, but one that returns is."""
    start = (datetime.fromisoformat(digest["since"]) - SAME_OUTBREAK).date().isoformat()
    return {it["number"] for it in (*alert["issues"], *alert["earlier"]) if it["opened"] >= start}
