"""This instance's share of the work: DBOS's queue threads and the upkeep thread."""

import math
import time
from typing import Any
from uuid import uuid4

from dbos import DBOS, DBOSPortableJSONSerializer

from bot.service.jobs import runner
from bot.service.jobs.context import Service
from bot.service.jobs.job import QUEUES, Job, Queue
from bot.service.jobs.queue import APPLICATION, APPLICATION_VERSION, WORKFLOW
from bot.service.jobs.upkeep import Upkeep

DRAIN_SECONDS = 25
STUCK_SECONDS = 300


class Workers:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._upkeep = Upkeep(service)
        self._running: dict[str, tuple[Job, float]] = {}
        self._last_start: dict[Queue, float] = {}

    def start(self) -> None:
        # One step, repeated whole: a job looks before it writes, and no upgrade can change this shape.
        @DBOS.step(name="run")
        def step(stored: dict[str, Any]) -> None:
            self._run(Job.from_json(stored))

        @DBOS.workflow(name=WORKFLOW)
        def workflow(stored: dict[str, Any]) -> None:
            step(stored)

        DBOS(
            config={
                "name": APPLICATION,
                "application_version": APPLICATION_VERSION,
                # Never reused, so that no process takes over at start-up the jobs of one that is still alive.
                "executor_id": uuid4().hex,
                "system_database_engine": self._service.engine,
                "serializer": DBOSPortableJSONSerializer(),
                "use_listen_notify": False,
                "enable_otlp": False,
                "log_level": "WARNING",
            }
        )
        DBOS.launch()
        for queue in QUEUES:
            DBOS.register_queue(
                queue.name,
                worker_concurrency=queue.threads,
                partition_concurrency=1,
                polling_interval_sec=queue.polling_seconds,
            )
        self._upkeep.start()

    def drain(self) -> None:
        """Take no more jobs and let the running ones finish. The rest stay in the store."""
        self._upkeep.stop()
        DBOS.destroy(workflow_completion_timeout_sec=DRAIN_SECONDS)

    def trouble(self) -> str | None:
        """Why this instance cannot work off its queues, if it cannot."""
        if not self._upkeep.is_alive():
            return "the upkeep thread has stopped"
        long_ago = time.monotonic() - STUCK_SECONDS
        running = list(self._running.values())
        for queue in QUEUES:
            starts = [start + job.extra_seconds for job, start in running if job.queue == queue]
            if sum(start < long_ago for start in starts) >= queue.threads:
                return f"every thread of the {queue.name} queue is stuck"
            waiting_since = self._upkeep.waiting_since.get(queue, math.inf)
            if max(waiting_since, self._last_start.get(queue, -math.inf), *starts) < long_ago:
                return f"nothing polls the {queue.name} queue"
        return None

    def _run(self, job: Job) -> None:
        self._last_start[job.queue] = now = time.monotonic()
        self._running[job.run_id] = (job, now)
        try:
            runner.run(job, self._service)
        finally:
            del self._running[job.run_id]
