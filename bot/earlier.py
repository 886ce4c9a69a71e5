"""A forge's issues as candidates for the ranker: finding some by search, and reading afresh those cited."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.domain.thread import Report, Thread
from bot.extract import extract, redact
from bot.files.records import MAINTAINERS
from bot.github.errors import ForgeError, Gone, RateLimited, Refused, Transient
from bot.github.records import CommentRecord, IssueRecord
from bot.github.repository import Repository
from bot.github.retries import may_be_lag
from bot.pipeline import report_of
from bot.related import (
    Entry,
    Fate,
    Fix,
    Index,
    Match,
    Reply,
    Text,
    fate_of,
    is_lesson,
    lesson_searches,
    listed,
    merit,
    searches,
    teaching,
)
from bot.related.answers.offers import FITTED_FROM, MIN_LIKENESS
from bot.related.confirmed import Confirmed
from bot.reply.citations import cited_issues
from bot.reply.conversation import is_among, read_conversation
from bot.reply.digest_marker import is_digest
from bot.rules.patterns import occurs
from bot.settings import Settings

ONE_PAGE = 100
MAX_READ = 8  # earlier issues, for one comment
MAX_ROLES = 8
MAY_BE_CITED = MIN_LIKENESS * FITTED_FROM  # the closeness below which `answers_of` offers nothing


def text_of(issue: IssueRecord | Thread, repo: str) -> Text:
    return Text.of(extract(Report(issue.title, issue.body, repo=repo)))


def reply_of(comment: CommentRecord, reporter: str, settings: Settings) -> Reply:
    by_maintainer = comment.association in MAINTAINERS
    reply = Reply(
        comment.body,
        comment.url,
        comment.author,
        comment.by_bot,
        by_maintainer,
        created_at=comment.created_at,
        serial=comment.id,
    )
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


def is_report(issue: IssueRecord) -> bool:
    """The digest quotes other issues' errors, and on a user's token has no bot for its author."""
    return not (issue.by_bot or is_digest(issue.body))


def searched(repo: Repository, thread: Thread, settings: Settings) -> Index | None:
    """The earlier issues for a caller that has no store."""
    index = search_results(repo, thread, settings) or Index()
    return afresh(index, repo, thread, settings, forget=lambda number: None)


def search_results(repo: Repository, thread: Thread, settings: Settings) -> Index | None:
    """None unless one is close enough to cite."""
    evidence = extract(report_of(thread, settings))
    index = Index()
    for terms in searches(Text.of(evidence)):
        for issue in filter(is_report, repo.search(terms)):
            _add(index, issue, repo, fate_of(issue.is_open, None if issue.comments else []))
        if any(it.shown for it in index.closest(thread, evidence)):
            break
    if any(it.is_same_failure for it in index.matches(thread, evidence)):
        _add_lessons(index, repo, Text.of(evidence))
    matches = index.matches(thread, evidence)
    return index if teaching(matches) or any(it.chance >= MAY_BE_CITED for it in matches) else None


def _add_lessons(index: Index, repo: Repository, text: Text) -> None:
    """An issue where an answer was taught may be one of hundreds with its error."""
    for terms in lesson_searches(text):
        found = list(filter(is_report, repo.search(terms)))
        if not found:
            return
        for issue in found:
            _add(index, issue, repo, replace(fate_of(issue.is_open, None), has_lesson=True))


def afresh(
    index: Index, repo: Repository, thread: Thread, settings: Settings, forget: Callable[[int], None]
) -> Index:
    """A store and a search both lag, and must not publish again what someone has removed.

    An issue's entry is rebuilt from the issue and its replies as they are now, and so is all that is shown
    from it: its title, its fate, the words of an answer. `forget` is told of those that are gone for good.
    """
    conversation = read_conversation(thread, settings)
    evidence, reader = extract(conversation.report), _Reader(repo, settings)
    # These come first, and whether or not a search finds them again.
    cited = cited_issues(conversation.posted[-1].comment.body) if conversation.posted else set()
    fates: dict[int, Fate | None] = {}
    unread = sorted(cited)
    while True:
        for number in unread[: MAX_READ - len(fates)]:
            fates[number] = reader.add(index, number, forget)
        matches = index.matches(thread, evidence)
        unread = [it for it in _worth_reading(matches) if it not in fates]
        if not unread or len(fates) >= MAX_READ:
            break
    confirmed = [
        # One that was not read keeps its place among the closest, with no chance of being shown.
        replace(
            it,
            entry=replace(it.entry, fate=_doubting(fate, it) if it.entry.number in reader.failed else fate),
        )
        if (fate := fates.get(it.entry.number or 0))
        else replace(it, chance=0)
        for it in matches
    ]
    return Confirmed(confirmed, lacks_cited=bool(cited & reader.failed))


def _doubting(fate: Fate, match: Match) -> Fate:
    """Replies that could not be read may still hold the last lesson."""
    return replace(fate, has_lesson=match.entry.fate.has_lesson)


def _worth_reading(matches: list[Match]) -> list[int]:
    """Lessons, those to be listed, then the likeliest. What an issue can answer is known once it is read."""
    shown = [it.entry.number for it in teaching(matches)] + [it.number for it in listed(matches) if it.shown]
    close = sorted((it for it in matches if it.chance >= MAY_BE_CITED), key=lambda it: -it.chance)
    return list(dict.fromkeys(filter(None, [*shown, *(it.entry.number for it in close)])))


def _add(index: Index, issue: IssueRecord, repo: Repository, fate: Fate) -> None:
    """Its entry names no repository, since a name can change."""
    index.add(
        Entry(str(issue.number), "", issue.number, issue.url, issue.created_at, fate),
        text_of(issue, repo.name),
    )


class _Reader:
    """Three calls an issue, and a few for roles."""

    def __init__(self, repo: Repository, settings: Settings) -> None:
        self._repo, self._settings = repo, settings
        self._roles: dict[str, bool] = {}
        self.failed: set[int] = set()  # wholly or in part, for a reason that may pass

    def add(self, index: Index, number: int, forget: Callable[[int], None]) -> Fate | None:
        try:
            issue = self._repo.issue(number)
        except ForgeError as error:
            self._note(number, error)
            if isinstance(error, Gone) and not may_be_lag(error):
                index.remove("", str(number))
                forget(number)
            return None
        if is_digest(issue.body):
            return None
        replies, fix = self._replies(issue), self._fix(issue)
        fate = fate_of(issue.is_open, replies, redact=redact, fix=fix, closed_at=issue.closed_at)
        _add(
            index, issue, self._repo, replace(fate, solutions=(), lessons=())
        )  # the index outlives this look
        return fate

    def _replies(self, issue: IssueRecord) -> list[Reply] | None:
        """None when they cannot be read: what became of the issue is then not known."""
        try:
            comments = islice(self._repo.issue_comments(issue.number), ONE_PAGE) if issue.comments else ()
            return [self._with_role(reply_of(it, issue.author, self._settings)) for it in comments]
        except ForgeError as error:
            self._note(issue.number, error)
            return None

    def _with_role(self, reply: Reply) -> Reply:
        """GitHub's `author_association` hides private members, and Gitea has none."""
        if is_lesson(reply):  # a command takes the role itself: a member may only be allowed to read
            reply = replace(reply, by_maintainer=is_among(reply.author, self._settings.maintainers))
        supposed = replace(reply, by_maintainer=True)
        if (
            reply.author not in self._roles
            and len(self._roles) < MAX_ROLES
            and merit(supposed) > merit(reply)
        ):
            self._roles[reply.author] = False
            with suppress(Refused):
                self._roles[reply.author] = self._repo.is_maintainer(reply.author)
        return supposed if self._roles.get(reply.author) else reply

    def _fix(self, issue: IssueRecord) -> Fix | None:
        """The last to be merged, since the ones before it were not enough."""
        try:
            pulls = [] if issue.is_open else self._repo.fixes(issue.number)
        except ForgeError as error:
            self._note(issue.number, error)
            return None
        pull = max(pulls, key=lambda it: it.merged_at, default=None)
        return Fix(pull.number, redact(pull.title), pull.merged_at) if pull else None

    def _note(self, number: int, error: ForgeError) -> None:
        if isinstance(error, Transient | RateLimited):
            self.failed.add(number)
