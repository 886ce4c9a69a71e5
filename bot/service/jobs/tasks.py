"""What each kind of job does. A task returns a word for its outcome, and lets the forge's errors pass."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

import structlog
from sqlalchemy.exc import SQLAlchemyError

from bot.digest.period import Period
from bot.digest.publishing import publish
from bot.digest.sources import digest_of_repository
from bot.github.errors import ForgeError
from bot.github.events import Target
from bot.github.settings import settings_of
from bot.service.history import threads
from bot.service.history.backfill import backfill
from bot.service.jobs import opinions
from bot.service.jobs.attachments import NeedsOcr, attached, read_screenshots
from bot.service.jobs.context import Context, Overdue
from bot.service.jobs.job import Job
from bot.service.jobs.limits import take_turn
from bot.service.jobs.recovery import discover, recover
from bot.service.jobs.sweep import sweep
from bot.service.projects.refresh import known, refresh
from bot.triage import Models, Triage

LOOK_AGAIN_SECONDS = (5, 20, 80, 320, 1280, 5120)  # while the project's knowledge is not whole

log = structlog.get_logger()


def triage(job: Job, context: Context) -> str:
    target = Target(job.repo, job.number, job.installation)
    earlier = threads.Earlier(context) if context.service.config.issue_medic_history else None
    look = Triage(
        context.service.forge,
        attachments=partial(attached, context),
        earlier=earlier,
        project=partial(known, context),
        ask=partial(opinions.stored, context, endpoint) if (endpoint := context.service.endpoint) else None,
        pace=partial(take_turn, job, context.service),
    )
    try:
        result = look.run(target, before_write=context.checkpoint)
    except NeedsOcr:
        context.enqueue(replace(job.afresh(), kind="ocr"))
        return "waiting-for-ocr"
    except opinions.AwaitsModel:
        context.enqueue(replace(job.afresh(), kind="llm"))
        return "waiting-for-llm"
    if earlier:
        threads.remember(job, context, result.thread, result.settings, awaits_history=earlier.was_partial)
    if result.thread.lacks_knowledge and (looks := job.detail.get("looks", 0)) < len(LOOK_AGAIN_SECONDS):
        context.enqueue(replace(job.afresh(), detail={"looks": looks + 1}), LOOK_AGAIN_SECONDS[looks])
    log.info(
        "diagnosed",
        category=result.outcome.diagnosis.category,
        reason=result.outcome.reason,
        mode=result.settings.mode,
        settings=result.settings_origin,
    )
    return "dry-run" if result.dry_run else "written" if result.wrote else "unchanged"


def consult_model(job: Job, context: Context) -> str:
    """A job holds no issue text, so it reads the thread again. Whatever happens, a triage follows."""
    service, detail = context.service, job.detail
    look = Triage(
        service.forge,
        attachments=partial(attached, context),
        earlier=threads.Earlier(context) if service.config.issue_medic_history else None,
        project=partial(known, context),
        ask=partial(opinions.call, context, service.endpoint) if service.endpoint else None,
        pace=opinions.stop,
    )
    try:
        look.run(Target(job.repo, job.number, job.installation))
    except (opinions.Consulted, NeedsOcr):
        pass
    except (ForgeError, SQLAlchemyError, Overdue):  # the runner's to repeat
        raise
    except Exception as error:
        log.error("unexpected error", exc_info=error)
        detail = detail | {"without_model": True}
    context.enqueue(replace(job.afresh(), kind="triage", detail=detail))
    return "consulted"


def digest(job: Job, context: Context) -> str:
    repo = context.repository()
    settings, error = settings_of(repo)
    if not settings.digest or error or settings.mode == "dry-run":
        return "unchanged"
    period = Period.week_before(datetime.now(UTC))
    found = digest_of_repository(repo, period, settings, Models().knowledge(repo.name))
    return publish(found, repo, context.service.forge.login, context.checkpoint).outcome


TASKS: dict[str, Callable[[Job, Context], str]] = {
    "triage": triage,
    "sweep": sweep,
    "discover": discover,
    "recover": recover,
    "ocr": read_screenshots,
    "llm": consult_model,
    "follow": threads.follow,
    "project": refresh,
    "digest": digest,
    "backfill": backfill,
    "forget": threads.forget,
    "forget-issue": threads.forget_issue,
}
