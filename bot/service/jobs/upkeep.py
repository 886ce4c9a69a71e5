"""What every instance does by the clock: rescue stranded jobs, start sweeps and digests, prune finished jobs.

A plain thread, because a scheduled job could itself be stranded. Instances may repeat each other's chores.
"""

import threading
import time
from datetime import UTC, datetime

import structlog

from bot.service.db.store import explain
from bot.service.jobs import opinions, recovery, runner, sweep
from bot.service.jobs.context import Service
from bot.service.jobs.job import QUEUES, Queue

TICK_SECONDS = 1
WATCH_SECONDS = 20
KEEP_FINISHED_SECONDS = 3600

log = structlog.get_logger()


class Upkeep(threading.Thread):
    def __init__(self, service: Service) -> None:
        super().__init__(name="upkeep", daemon=True)
        self._service = service
        self._stopping = threading.Event()
        self._next_sweep = 0.0
        self._next_watch = 0.0
        self._week = ""
        self.waiting_since: dict[Queue, float] = {}  # for the queues that have had a ready job at each look

    def start(self) -> None:
        self._start_sweeps()  # before the first delivery, for the time that this instance was down
        recovery.start(self._service)
        super().start()

    def stop(self) -> None:
        self._stopping.set()

    def run(self) -> None:
        while not self._stopping.wait(TICK_SECONDS):
            for chore in (self._rescue, self._start_sweeps, self._start_digests, self._prune, self._watch):
                try:
                    chore()
                except Exception as error:
                    log.warning("upkeep failed", chore=chore.__name__.lstrip("_"), reason=explain(error))

    def _rescue(self) -> None:
        # Replaced, not resumed: of two rescuers, the second would resume it while it is running again.
        for job, claimed_at in self._service.backlog.running():
            if time.time() > claimed_at + self._service.config.stranded_seconds + job.extra_seconds:
                with structlog.contextvars.bound_contextvars(**job.log_fields):
                    runner.replace_interrupted(job, self._service)
                self._service.backlog.cancel(job)

    def _start_sweeps(self) -> None:
        now, period = time.time(), self._service.config.issue_medic_sweep_seconds
        if now >= self._next_sweep:
            # Instances name a period's round alike and so share it; one that has just started has its own.
            sweep.start_round(self._service, name=str(now // period if self._next_sweep else now))
            self._next_sweep = now + period
            opinions.prune(self._service.engine)

    def _start_digests(self) -> None:
        """Also once after a start, which makes up for a missed Monday. A repeat writes nothing."""
        if (week := f"{datetime.now(UTC):%G-%V}") != self._week:
            sweep.start_round(self._service, name=week, kind="digest")
            self._week = week

    def _prune(self) -> None:
        self._service.backlog.prune(before=time.time() - KEEP_FINISHED_SECONDS)

    def _watch(self) -> None:
        if (now := time.monotonic()) >= self._next_watch:
            self._next_watch = now + WATCH_SECONDS
            before, self.waiting_since = self.waiting_since, {}  # a store that is away is not their fault
            self.waiting_since = {
                it: before.get(it, now) for it in QUEUES if self._service.backlog.has_ready(it)
            }
