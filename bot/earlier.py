"""A forge's issues as candidates for the ranker, and finding some by search where there is no store."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from bot.domain.thread import Report, Thread
from bot.extract import extract
from bot.files.records import MAINTAINERS
from bot.github.errors import ForgeError
from bot.github.records import CommentRecord, IssueRecord
from bot.github.repository import Repository
from bot.pipeline import report_of
from bot.related import Entry, Index, Reply, Text, fate_of, searches
from bot.reply.conversation import is_among
from bot.rules.patterns import occurs
from bot.settings import Settings

ONE_PAGE = 100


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
    """The search results, if one is close enough to show. Only those cost a call for their replies."""
    evidence = extract(report_of(thread, settings))
    index, found = Index(), {}

    def add(issue: IssueRecord, replies: list[Reply] | None) -> None:
        fate = fate_of(issue.is_open, replies)
        entry = Entry(str(issue.number), thread.repo, issue.number, issue.url, issue.created_at, fate)
        index.add(entry, text_of(issue, thread.repo))

    for terms in searches(Text.of(evidence)):
        for issue in repo.search(terms):
            if not issue.by_bot:
                found[issue.number] = issue
                add(issue, None if issue.comments else [])
        shown = [found[it.number] for it in index.closest(thread, evidence) if it.shown and it.number]
        if shown:
            with suppress(ForgeError):  # what became of them is then not known
                for issue in (it for it in shown if it.comments):
                    comments = islice(repo.issue_comments(issue.number), ONE_PAGE)
                    add(issue, [reply_of(it, issue.author, settings) for it in comments])
            return index
    return None
