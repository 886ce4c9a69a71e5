"""One run of a job, and what follows from how it ends: nothing, another run, or a kept failure."""

import time
from traceback import extract_tb

import sqlalchemy as sa
import structlog

from bot.domain.errors import InputError
from bot.github.errors import Gone, RateLimited, Refused, Transient
from bot.github.retries import wait_after
from bot.service import metrics
from bot.service.db.store import explain
from bot.service.jobs import failures, limits
from bot.service.jobs.context import Context, Overdue, Service
from bot.service.jobs.job import Job
from bot.service.jobs.tasks import TASKS

MAX_ERRORS = 100  # about seven hours of retries
MAX_INTERRUPTIONS = 8  # a job that kills its process must not do so for ever

log = structlog.get_logger()


def run(job: Job, service: Service) -> None:
    """Returns only when the job is finished or its sequel is stored, however long the store is away."""
    with structlog.contextvars.bound_contextvars(**job.log_fields):
        while True:
            try:
                return _run(job, service)
            except sa.exc.SQLAlchemyError as error:
                log.warning("store unavailable", reason=explain(error))
                time.sleep(1)


def _run(job: Job, service: Service) -> None:
    if (pause := limits.pause_left(job, service)) > 0:
        return _run_again(job.next_run(), service, pause, "paused", "waiting for the rate limit")
    if job.kind not in TASKS:  # during an upgrade, a newer instance may have stored it
        return _retry(job, service, Transient("this release does not know the kind of job"))
    seconds = service.config.issue_medic_job_seconds + job.extra_seconds
    context = Context(service, job, service.backlog.started_at(job) + seconds)
    try:
        context.checkpoint()
        outcome = TASKS[job.kind](job, context)
    except limits.NotItsTurn as waiting:
        delay = waiting.turn - time.time()
        _run_again(job.next_run(turn=waiting.turn), service, delay, "paced", "waiting for its turn to write")
    except RateLimited as error:
        _run_again(job.next_run(), service, limits.pause(job, service, error), "rate-limited", str(error))
    except Transient as error:
        _retry(job, service, error)
    except (sa.exc.OperationalError, sa.exc.TimeoutError) as error:
        _retry(job, service, Transient(explain(error)))
    except (Gone, Refused) as error:
        if context.may_pass(error):
            _run_again(
                job.next_run(refusals=1), service, wait_after(error, job.refusals), "retried", str(error)
            )
        elif isinstance(error, Gone):
            _finish(job, service, "gone", str(error))
        else:
            _fail(job, service, str(error))
    except Overdue:
        replace_interrupted(job, service)
    except InputError as error:
        _fail(job, service, str(error))
    except Exception as error:
        log.error("unexpected error", exc_info=error)
        at = extract_tb(error.__traceback__)[-1]
        _fail(job, service, f"unexpected {type(error).__name__} at {at.filename}:{at.lineno}")
    else:
        _finish(job, service, outcome)


def replace_interrupted(job: Job, service: Service) -> None:
    reason = "it was interrupted or ran out of time"
    if job.interruptions + 1 >= MAX_INTERRUPTIONS:
        _fail(job, service, f"{reason}, {MAX_INTERRUPTIONS} times")
    else:
        _run_again(job.next_run(interruptions=1), service, 0, "interrupted", reason)


def _retry(job: Job, service: Service, error: Transient) -> None:
    if job.errors + 1 >= MAX_ERRORS:
        _fail(job, service, f"{error}, {MAX_ERRORS} times")
    else:
        _run_again(job.next_run(errors=1), service, wait_after(error, job.errors), "retried", str(error))


def _run_again(sequel: Job, service: Service, delay: float, outcome: str, reason: str) -> None:
    service.enqueue(sequel, delay)
    metrics.OUTCOMES.labels(sequel.kind, outcome).inc()
    log.warning("job postponed", outcome=outcome, reason=reason, seconds=round(delay, 1))


def _finish(job: Job, service: Service, outcome: str, reason: str | None = None) -> None:
    with service.engine.begin() as connection:
        failures.clear(connection, job)
    seconds = time.time() - job.created_at
    metrics.OUTCOMES.labels(job.kind, outcome).inc()
    metrics.JOB_SECONDS.labels(job.kind).observe(seconds)
    log.info("job finished", outcome=outcome, reason=reason, seconds=round(seconds, 3))


def _fail(job: Job, service: Service, reason: str) -> None:
    with service.engine.begin() as connection:
        failures.keep(connection, job, reason)
    metrics.OUTCOMES.labels(job.kind, "failed").inc()
    log.error("job failed", outcome="failed", reason=reason)
