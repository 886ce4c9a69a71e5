"""Reading an issue as it is now, asking only for what the bot's conduct depends on."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar
from urllib.parse import urlsplit

from bot.domain.errors import InputError
from bot.domain.thread import Comment, Thread
from bot.files.records import MAINTAINERS
from bot.github.errors import Gone, Refused
from bot.github.forge import Forge
from bot.github.records import CommentRecord, IssueRecord
from bot.github.repository import Repository
from bot.github.settings import in_force
from bot.reply.commands import find_command
from bot.reply.conversation import read_conversation
from bot.reply.digest_marker import is_digest
from bot.settings import Settings

MAX_COMMENTS = 2500  # where GitHub itself closes an issue to comments
MAX_LABEL_EVENTS = 2500

Item = TypeVar("Item")


@dataclass(frozen=True)
class Reading:
    thread: Thread
    settings: Settings
    settings_error: str | None
    settings_origin: str


def read_thread(repo: Repository, number: int, login: str) -> Reading:
    issue = repo.issue(number)
    if is_digest(issue.body) and issue.author.lower() == login.lower():
        raise Gone(f"{repo.name}#{number} is the digest")
    records = _comments(repo, issue) if issue.comments or not issue.locked else []
    if issue.locked and not any(record.is_bots_own(login) for record in records):
        raise Gone(f"{repo.name}#{number} is locked")  # with a comment, there may be text to take down
    commands = {
        record.id: (command, _own_reactions(repo, login, f"comments/{record.id}", record))
        for record in records
        if not record.by_bot and (command := find_command(record.body))
    }
    # Someone who gives a command may just have mended the settings, or have been given a role.
    waiting = {it for it, (command, reactions) in commands.items() if command.reaction not in reactions}
    found = in_force(repo, fresh=bool(waiting))
    settings = found.settings
    thread = replace(
        _thread(repo, issue, ()),
        bot_login=login,
        by_maintainer=settings.skip.maintainers and not issue.by_bot and repo.is_maintainer(issue.author),
        label_events=tuple(_at_most(MAX_LABEL_EVENTS, "label events", repo.label_events(number))),
        own_reactions=_own_reactions(repo, login, str(number), issue),
    )
    askers = {record.author for record in records if record.id in waiting}
    roles = {author: repo.is_maintainer(author, fresh=True) for author in askers}
    comments, answerer = [], None
    for record in records:
        comment = _comment(record)
        if record.id in commands:
            by_maintainer = (
                roles[record.author] if record.author in roles else repo.is_maintainer(record.author)
            )
            comment = replace(comment, by_maintainer=by_maintainer, own_reactions=commands[record.id][1])
        elif answerer:
            # A role costs a call, and after the first answer it only decides which reply later issues link.
            by_maintainer = record.author == answerer or record.association in MAINTAINERS
            comment = replace(comment, by_maintainer=by_maintainer)
        elif _would_answer(comment, thread, settings) and repo.is_maintainer(record.author):
            comment, answerer = replace(comment, by_maintainer=True), record.author
        comments.append(comment)
    return Reading(replace(thread, comments=tuple(comments)), settings, found.error, found.origin)


def read_url(forge: Forge, url: str) -> tuple[Repository, Thread]:
    """An issue and its comments by the address of its page. Without roles, it needs no credentials."""
    address, host = urlsplit(url), urlsplit(forge.url).hostname or ""
    found = re.search(r"/([^/]+/[^/]+)/issues/(\d+)/?$", address.path)
    if not found:
        raise InputError(f"{url}: not an issue's address, such as https://github.com/OWNER/REPO/issues/1")
    if (address.hostname or "").removeprefix("www.") not in (host, host.removeprefix("api."), "github.com"):
        raise InputError(f"{url}: not on {host}; set GITHUB_API_URL to that server's API")
    repo = forge.repository(found[1])
    issue = repo.issue(int(found[2]))
    return repo, _thread(repo, issue, map(_comment, _comments(repo, issue)))


def _thread(repo: Repository, issue: IssueRecord, comments: Iterable[Comment]) -> Thread:
    return Thread(
        title=issue.title,
        body=issue.body,
        created_at=issue.created_at,
        repo=repo.name,
        number=issue.number,
        url=issue.url,
        author=issue.author,
        by_bot=issue.by_bot,
        is_open=issue.is_open,
        is_locked=issue.locked,
        labels=issue.labels,
        comments=tuple(comments),
    )


def _comment(record: CommentRecord) -> Comment:
    return Comment(record.id, record.author, record.body, record.created_at, record.by_bot)


def _comments(repo: Repository, issue: IssueRecord) -> list[CommentRecord]:
    if issue.comments > MAX_COMMENTS:
        raise Refused(f"the issue has over {MAX_COMMENTS:,} comments")
    return _at_most(MAX_COMMENTS, "comments", repo.issue_comments(issue.number))


def _at_most(limit: int, what: str, items: Iterator[Item]) -> list[Item]:
    taken = list(islice(items, limit + 1))
    if len(taken) > limit:
        raise Refused(f"the issue has over {limit:,} {what}")
    return taken


def _own_reactions(
    repo: Repository, login: str, subject: str, record: IssueRecord | CommentRecord
) -> frozenset[str]:
    return frozenset() if record.reactions == {} else repo.reactions_by(login, subject)


def _would_answer(comment: Comment, thread: Thread, settings: Settings) -> bool:
    """Whether this comment is an answer if its author is a maintainer."""
    supposed = replace(thread, comments=(replace(comment, by_maintainer=True),))
    return read_conversation(supposed, settings).is_answered
