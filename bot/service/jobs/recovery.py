"""Learning from the forge what to sweep, for a server that starts on an empty disk."""

import time
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from bot.github.errors import Gone
from bot.github.repository import Repository
from bot.reply.standing import MAX_AGE
from bot.service.db.tables import repositories, upsert
from bot.service.jobs.context import Context, Service
from bot.service.jobs.job import Job

PROMPTLY = timedelta(minutes=10)  # a comment this soon after its issue shows that the bot heard of it
LOST_QUEUE_SECONDS = 3600  # before its last write, in which jobs may have been waiting


def start(service: Service) -> None:
    """An App knows its repositories. A token reaches others too, so there each waits for a delivery."""
    with service.engine.connect() as connection:
        is_empty = connection.execute(repositories.select().limit(1)).first() is None
    if is_empty and service.forge.is_app:
        service.enqueue(Job("discover", "", "", delivery="recovery"))


def discover(job: Job, context: Context) -> str:
    """List the App's installations or, for one of them, its repositories."""
    forge = context.service.forge
    if job.installation is None:
        for it in forge.client.pages("/app/installations"):
            if not it.get("suspended_at") and forge.credentials.allows(
                (it.get("account") or {}).get("login", "")
            ):
                context.enqueue(replace(job.afresh(), installation=it["id"]))
        return "listed"
    for it in forge.installation(job.installation).pages("/installation/repositories"):
        if it.get("has_issues") and not it.get("archived"):
            context.enqueue(
                replace(job.afresh(), kind="recover", repo=it["full_name"], repo_id=str(it["id"]))
            )
    return "listed"


def recover(job: Job, context: Context) -> str:
    """Where the bot wrote before this store began, sweep from then. Elsewhere it has missed nothing."""
    mine = repositories.select().filter_by(id=job.repo_id)
    with context.engine.connect() as connection:
        row = connection.execute(mine).first()
    began = row.first_heard if row else job.created_at
    times = _times_at_work(context.repository(), context.service.forge.login, began)
    if not times:
        return "unchanged"
    oldest = time.time() - MAX_AGE.total_seconds()  # the bot would not speak on an older issue
    span = {"first_heard": max(times[0], oldest), "swept_until": max(times[-1] - LOST_QUEUE_SECONDS, oldest)}
    context.checkpoint()
    with context.engine.begin() as connection:
        address = {"id": job.repo_id, "name": job.repo, "installation": job.installation}
        upsert(connection, repositories, address | span)
        context.service.backlog.enqueue(connection, replace(job.afresh(), kind="sweep"))
    return "recovered"


def _times_at_work(repo: Repository, login: str, before: float) -> list[float]:
    """Of the bot's recent comments, or else of an App's recent labels. Anyone's token adds labels too."""
    writes = [(it.created_at, it.number) for it in repo.recent_comments() if it.is_bots_own(login)]
    if not writes and login.endswith("[bot]"):
        writes = [(it.at, number) for number, it in repo.recent_label_events() if it.actor == login]
    writes = sorted(it for it in writes if it[0].timestamp() < before)
    if not writes:
        return []
    first, number = writes[0]
    with suppress(Gone):
        if first - (opened := repo.issue(number).created_at) < PROMPTLY:
            first = opened
    return [first.timestamp(), writes[-1][0].timestamp()]
