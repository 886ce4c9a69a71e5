"""Finding what happened while no webhook got through: GitHub does not send one twice."""

import time
from dataclasses import replace
from datetime import UTC, datetime

from bot.github.errors import Gone, Refused
from bot.github.hooks import hooks_of
from bot.github.records import IssueRecord
from bot.github.repository import Repository
from bot.reply.conversation import TRACE
from bot.service.db.tables import repositories
from bot.service.history.threads import forget
from bot.service.jobs import following
from bot.service.jobs.context import Context, Service
from bot.service.jobs.job import Job
from bot.service.projects.refresh import check_if_due

OVERLAP_SECONDS = 60  # GitHub's clock is not ours, and its lists lag
GIVE_UP_SECONDS = 86400  # for a repository that stays out of reach


def start_round(service: Service, name: str, kind: str = "sweep") -> None:
    """Enqueue a job for each repository. A round of the same name is not enqueued twice."""
    with service.engine.connect() as connection:
        rows = connection.execute(repositories.select()).all()
    for row in rows:
        if service.forge.credentials.allows(row.name):
            job = Job(kind, row.name, row.id, installation=row.installation, delivery=kind)
            service.enqueue(replace(job, id=f"{kind}-{row.id}-{name}"))


def sweep(job: Job, context: Context) -> str:
    mine = repositories.c.id == job.repo_id
    with context.engine.connect() as connection:
        row = connection.execute(repositories.select().where(mine)).first()
    if row is None:
        raise Gone(f"{job.repo} is no longer followed")
    started = time.time()
    since = max(row.first_heard, row.swept_until - OVERLAP_SECONDS)
    try:
        repository = context.repository()
        numbers = _changed(repository, context.service.forge.login, _moment(since), _moment(row.first_heard))
    except (Gone, Refused) as error:
        if error.status in (404, 410) or isinstance(error, Gone):
            if not context.may_pass(error) and started - row.swept_until > GIVE_UP_SECONDS:
                return forget(job, context)  # its next delivery, if one comes, brings it back
            raise Refused(f"cannot be swept: {error}", error.status) from None
        raise
    if (numbers or row.has_hook is None) and _lost_its_hook(repository, row.has_hook, context):
        return "stopped"
    for number in sorted(numbers):
        context.enqueue(replace(job.afresh(), kind="triage", number=number))
    with context.engine.begin() as connection:
        connection.execute(repositories.update().where(mine).values(swept_until=started))
    check_if_due(context)
    return "swept"


def _lost_its_hook(repository: Repository, had_one: bool | None, context: Context) -> bool:
    """For a webhook whose deletion sends no event: on Gitea, or when `meta` was not among its events."""
    if context.service.forge.is_app:
        return False
    hooks = hooks_of(repository)
    with context.engine.begin() as connection:
        if had_one and hooks == []:
            for job in following.stop(connection, context.job):
                context.service.backlog.enqueue(connection, job)
            return True
        if not had_one:
            connection.execute(
                repositories.update().filter_by(id=context.job.repo_id).values(has_hook=bool(hooks))
            )
    return False


def _changed(repository: Repository, login: str, since: datetime, first_heard: datetime) -> set[int]:
    """The issues that may have sent an event. Looking again at one that was not missed writes nothing."""
    numbers: set[int] = set()
    others: dict[int, IssueRecord] = {}
    for issue in repository.issues(since):
        is_ours = issue.created_at >= first_heard and not issue.by_bot
        just_closed = issue.closed_at is not None and issue.closed_at >= since
        if is_ours or just_closed:
            numbers.add(issue.number)
        else:
            others[issue.number] = issue
    if others:  # a label or a milestone is no reason to speak on an issue from before the bot's time
        people = (comment for comment in repository.comments(since) if not comment.by_bot)
        numbers |= others.keys() & {comment.number for comment in people}
    rest = (issue for number, issue in others.items() if number not in numbers)
    return numbers | {issue.number for issue in rest if _has_own_comment(repository, login, issue)}


def _has_own_comment(repository: Repository, login: str, issue: IssueRecord) -> bool:
    """Then an edit may have removed text that the comment quotes."""
    may_have = issue.comments and (issue.reactions is None or TRACE in issue.reactions)
    return bool(may_have) and any(it.is_bots_own(login) for it in repository.issue_comments(issue.number))


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
