"""The language model is called in a queue of its own. A triage finds the result stored, and alone writes."""

import time
from dataclasses import replace
from typing import NoReturn

import sqlalchemy as sa
import structlog
from pydantic import TypeAdapter

from bot.domain.opinion import Consultation
from bot.github.repository import Repository
from bot.llm.consulting import consult
from bot.llm.endpoint import Endpoint
from bot.llm.occasion import Occasion, spent
from bot.service import metrics
from bot.service.history.tables import consultations, enrol, next_revision
from bot.service.jobs.context import Context
from bot.service.jobs.job import Job

DAY = 86_400
KEEP_SECONDS = 8 * DAY  # longer than an issue is new

_STORED = TypeAdapter(Consultation)
_ENDED = Consultation(failure="timeout", detail="the call was interrupted, or its answer has been dropped")

log = structlog.get_logger()


class AwaitsModel(Exception):
    """The triage must wait: an edit notifies nobody, so the first comment has to be the model's."""


class Consulted(Exception):
    """The model's job ends here, before any write."""


def stored(context: Context, endpoint: Endpoint, repo: Repository, occasion: Occasion) -> Consultation:
    job = context.job
    with context.engine.begin() as connection:
        enrol(connection, job)
        if row := _row(connection, job, occasion):
            found = row.result and _STORED.validate_python(row.result)
        elif found := _spent(connection, endpoint, job, occasion):
            _report(found)
    if not (found or job.detail.get("without_model")):
        raise AwaitsModel
    return replace(found or _ENDED, is_stored=True)


def call(context: Context, endpoint: Endpoint, repo: Repository, occasion: Occasion) -> NoReturn:
    """A call is counted before it is made, and never repeated."""
    job, request = context.job, occasion.request()
    key = {"repo_id": job.repo_id, "number": job.number, "key": occasion.key}
    context.checkpoint()
    with context.engine.begin() as connection:
        is_enrolled = next_revision(connection, job)  # its lock keeps the day's count exact
        row = _row(connection, job, occasion)
        if not is_enrolled or (row.result if row else _spent(connection, endpoint, job, occasion)):
            raise Consulted
        if not row:
            drop_answers(connection, job)
            connection.execute(consultations.insert().values(key | {"asked_at": time.time()}))
    consultation = _ENDED if row else consult(endpoint, request)
    _report(consultation)
    with context.engine.begin() as connection:
        result = _STORED.dump_python(consultation, mode="json")
        connection.execute(consultations.update().filter_by(**key).values(result=result))
    raise Consulted


def stop(writes: int) -> NoReturn:
    """For a run in which no call is due any more: writing is left to the issue's own queue."""
    raise Consulted


def drop_answers(connection: sa.Connection, job: Job) -> None:
    """They may quote what the issue no longer holds. The rows stay, to be counted."""
    theirs = consultations.update().filter_by(repo_id=job.repo_id, number=job.number)
    connection.execute(theirs.values(result=_STORED.dump_python(_ENDED, mode="json")))


def prune(engine: sa.Engine) -> None:
    with engine.begin() as connection:
        connection.execute(
            consultations.delete().where(consultations.c.asked_at < time.time() - KEEP_SECONDS)
        )


def _row(connection: sa.Connection, job: Job, occasion: Occasion) -> sa.Row[tuple[object]] | None:
    query = sa.select(consultations.c.result)
    return connection.execute(
        query.filter_by(repo_id=job.repo_id, number=job.number, key=occasion.key)
    ).first()


def _spent(
    connection: sa.Connection, endpoint: Endpoint, job: Job, occasion: Occasion
) -> Consultation | None:
    count = sa.select(sa.func.count()).where(consultations.c.repo_id == job.repo_id)
    of_issue = connection.scalar(count.where(consultations.c.number == job.number)) or 0
    of_day = connection.scalar(count.where(consultations.c.asked_at >= time.time() // DAY * DAY)) or 0
    return spent(endpoint, of_issue=max(of_issue, occasion.calls), of_day=of_day)


def _report(it: Consultation) -> None:
    metrics.CONSULTATIONS.labels(it.outcome).inc()
    metrics.TOKENS.inc(it.tokens)
    if it.failure:
        log.warning("no opinion from the model", outcome=it.outcome, reason=it.detail, tokens=it.tokens)
    else:
        log.info("model consulted", outcome=it.outcome, tokens=it.tokens)
