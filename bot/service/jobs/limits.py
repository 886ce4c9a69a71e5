"""Keeping within an installation's rate limits, on all instances together."""

import time

import sqlalchemy as sa

from bot.github.errors import RateLimited
from bot.github.retries import wait_after
from bot.service.db.tables import insert_into, paces, pauses, upsert
from bot.service.jobs.context import Service
from bot.service.jobs.job import Job

# A minute's writes are 3/4 at an even pace, 1/8 ahead of it (so a lone issue never waits) and 1/8 behind.
EVEN_SHARE = 0.75
LEEWAY_SECONDS = 10
STRIKES_LAPSE_SECONDS = 600


class NotItsTurn(Exception):
    def __init__(self, turn: float) -> None:
        self.turn = turn


def take_turn(job: Job, service: Service, writes: int) -> None:
    """Book the writes, or raise NotItsTurn. A job waits in the store, so it holds no thread."""
    now, per_minute = time.time(), service.config.issue_medic_writes_per_minute
    if not per_minute or service.forge.is_gitea or now < job.turn + LEEWAY_SECONDS:
        return
    seconds = writes * 60 / (per_minute * EVEN_SHARE)
    booked = paces.c.booked_until
    with service.engine.begin() as connection:
        insert = insert_into(connection, paces).values(
            installation=service.budget_of(job), booked_until=now + seconds
        )
        later = {"booked_until": sa.case((booked > now, booked), else_=now) + seconds}
        booking = insert.on_conflict_do_update(index_elements=paces.primary_key, set_=later)
        until = connection.execute(booking.returning(booked)).scalar_one()
    if until > now + max(LEEWAY_SECONDS, seconds):
        raise NotItsTurn(until - max(LEEWAY_SECONDS, seconds))


def pause(job: Job, service: Service, limit: RateLimited) -> float:
    """Hold the installation's jobs, for longer after each limit in a row. Returns the seconds."""
    now, key = time.time(), {"installation": service.budget_of(job)}
    with service.engine.begin() as connection:
        last = connection.execute(pauses.select().filter_by(**key)).first()
        strikes, until = 0, now
        if last and now < last.until + STRIKES_LAPSE_SECONDS:  # jobs that ran side by side met the same one
            strikes, until = (last.strikes or 0) + (now >= last.until), last.until
        until = max(until, now + wait_after(limit, strikes))
        upsert(connection, pauses, key | {"until": until, "strikes": strikes})
    return until - now


def pause_left(job: Job, service: Service) -> float:
    query = sa.select(pauses.c.until).where(pauses.c.installation == service.budget_of(job))
    with service.engine.connect() as connection:
        return float(connection.scalar(query) or 0) - time.time()
