"""A forge's issues as candidates for the ranker: finding some by search, and reading afresh those shown."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.domain.evidence import Evidence
from bot.domain.thread import Report, Thread
from bot.extract import extract
from bot.files.records import MAINTAINERS
from bot.github.errors import ForgeError, Gone, Refused
from bot.github.records import CommentRecord, IssueRecord
from bot.github.repository import Repository
from bot.github.retries import may_be_lag
from bot.pipeline import report_of
from bot.related import Entry, Index, Match, Reply, Text, fate_of, listed, merit, searches
from bot.reply.conversation import is_among
from bot.rules.patterns import occurs
from bot.settings import Settings

ONE_PAGE = 100
MAX_READ = 6  # earlier issues, for one comment


def text_of(issue: IssueRecord | Thread, repo: str) -> Text:
    return Text.of(extract(Report(issue.title, issue.body, repo=repo)))


def reply_of(comment: CommentRecord, reporter: str, settings: Settings) -> Reply:
    by_maintainer = comment.association in MAINTAINERS
    reply = Reply(comment.body, comment.url, comment.author, comment.by_bot, by_maintainer)
    return as_configured(reply, reporter, settings)


def as_configured(reply: Reply, reporter: str, settings: Settings) -> Reply:
    """A comment that the settings ignore counts as a bot's."""
    ignored = is_among(reply.author, settings.ignore.authors) or any(
        occurs(pattern, reply.body.encode(errors="ignore")) for pattern in settings.ignore.patterns
    )
    return replace(
        reply,
        by_bot=reply.by_bot or ignored,
        by_maintainer=reply.by_maintainer or is_among(reply.author, settings.maintainers),
        by_reporter=reply.author == reporter,
    )


def searched(repo: Repository, thread: Thread, settings: Settings) -> Index | None:
    """The earlier issues for a caller that has no store."""
    index = search_results(repo, thread, settings)
    return None if index is None else afresh(index, repo, thread, settings, forget=lambda number: None)


def search_results(repo: Repository, thread: Thread, settings: Settings) -> Index | None:
    """None unless one is close enough to show."""
    evidence = extract(report_of(thread, settings))
    index = Index()
    for terms in searches(Text.of(evidence)):
        for issue in repo.search(terms):
            if not issue.by_bot:
                _add(index, issue, repo, None if issue.comments else [])
        if any(it.shown for it in index.closest(thread, evidence)):
            return index
    return None


class Confirmed(Index):
    """One thread's closest issues, of which those to be shown have just been read."""

    def __init__(self, matches: Iterable[Match]) -> None:
        super().__init__()
        self._matches = list(matches)

    def matches(self, thread: Thread, evidence: Evidence) -> list[Match]:
        return self._matches


def afresh(
    index: Index, repo: Repository, thread: Thread, settings: Settings, forget: Callable[[int], None]
) -> Index:
    """A store and a search both lag, and must not publish again what someone has removed.

    An issue's entry is rebuilt from the issue and its replies as they are now, and so is all that is shown
    from it: its title, its fate, the words of an answer. `forget` is told of those that are gone for good.
    """
    evidence = extract(report_of(thread, settings))
    was_read: dict[int, bool] = {}
    while True:
        matches = index.matches(thread, evidence)
        shown = [it.number for it in listed(matches) if it.shown]
        unread = [number for number in shown if number and number not in was_read]
        if not unread or len(was_read) >= MAX_READ:
            return Confirmed(it for it in matches if was_read.get(it.entry.number or 0))
        for number in unread:
            try:
                issue = repo.issue(number)
            except ForgeError as error:
                was_read[number] = False
                if isinstance(error, Gone) and not may_be_lag(error):
                    index.remove("", str(number))
                    forget(number)
            else:
                was_read[number] = True
                _add(index, issue, repo, _replies(repo, issue, settings))


def _add(index: Index, issue: IssueRecord, repo: Repository, replies: list[Reply] | None) -> None:
    """Its entry names no repository, since a name can change."""
    fate = fate_of(issue.is_open, replies)
    index.add(
        Entry(str(issue.number), "", issue.number, issue.url, issue.created_at, fate),
        text_of(issue, repo.name),
    )


def _replies(repo: Repository, issue: IssueRecord, settings: Settings) -> list[Reply] | None:
    """None when they cannot be read: what became of the issue is then not known."""

    def with_role(reply: Reply) -> Reply:
        """GitHub's `author_association` hides private members, and Gitea has none."""
        supposed = replace(reply, by_maintainer=True)
        with suppress(Refused):
            if merit(supposed) > merit(reply) and repo.is_maintainer(reply.author):
                return supposed
        return reply

    try:
        comments = islice(repo.issue_comments(issue.number), ONE_PAGE) if issue.comments else ()
        return [with_role(reply_of(it, issue.author, settings)) for it in comments]
    except ForgeError:
        return None
