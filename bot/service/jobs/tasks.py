"""What each kind of job does. A task returns a word for its outcome, and lets the forge's errors pass."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import structlog

from bot.github.events import Target
from bot.service.history import threads
from bot.service.history.backfill import backfill
from bot.service.jobs.attachments import NeedsOcr, attached, read_screenshots
from bot.service.jobs.context import Context
from bot.service.jobs.job import Job
from bot.service.jobs.limits import take_turn
from bot.service.jobs.recovery import discover, recover
from bot.service.jobs.sweep import sweep
from bot.triage import Triage

log = structlog.get_logger()


def triage(job: Job, context: Context) -> str:
    target = Target(job.repo, job.number, job.installation)
    earlier = threads.Earlier(context) if context.service.config.issue_medic_history else None
    look = Triage(
        context.service.forge,
        attachments=partial(attached, context),
        earlier=earlier,
        pace=partial(take_turn, job, context.service),
    )
    try:
        result = look.run(target, before_write=context.checkpoint)
    except NeedsOcr:
        context.enqueue(replace(job.afresh(), kind="ocr"))
        return "waiting-for-ocr"
    if earlier:
        threads.remember(job, context, result.thread, result.settings, awaits_history=earlier.was_partial)
    log.info(
        "diagnosed",
        category=result.outcome.diagnosis.category,
        reason=result.outcome.reason,
        mode=result.settings.mode,
        settings=result.settings_origin,
    )
    return "dry-run" if result.dry_run else "written" if result.wrote else "unchanged"


TASKS: dict[str, Callable[[Job, Context], str]] = {
    "triage": triage,
    "sweep": sweep,
    "discover": discover,
    "recover": recover,
    "ocr": read_screenshots,
    "follow": threads.follow,
    "backfill": backfill,
    "forget": threads.forget,
    "forget-issue": threads.forget_issue,
}
