"""The stored jobs, seen from outside a worker: DBOS's queues in the bot's terms."""

import time
from collections import defaultdict
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

import sqlalchemy as sa
from dbos import DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions

from bot.service.jobs.job import Job, Queue

# Stored with every job. DBOS runs only jobs that carry its own values, so no release may change them.
APPLICATION = "issue-medic"
APPLICATION_VERSION = "1"
WORKFLOW = "job"

STATES = {"ENQUEUED": "ready", "PENDING": "running", "DELAYED": "delayed"}
PRUNE_BATCH = 500


@dataclass(frozen=True)
class Depth:
    queue: str
    state: str
    jobs: int
    oldest_seconds: float


class Backlog:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self._dbos = DBOSClient(
            system_database_engine=engine,
            application_name=APPLICATION,
            serializer=DBOSPortableJSONSerializer(),  # not pickle: readable, and safe to load
            retry_connection_errors=False,
            lazy=True,
        )

    def enqueue(self, connection: sa.Connection, job: Job, delay: float = 0) -> None:
        """Store a run as part of the caller's transaction."""
        options: EnqueueOptions = {
            "workflow_name": WORKFLOW,
            "app_version": APPLICATION_VERSION,
            "workflow_id": job.run_id,
            "queue_name": job.queue.name,
            "queue_partition_key": job.partition,
        }
        if delay > 0:
            options["delay_seconds"] = delay
        self._dbos.enqueue_in_transaction(connection, options, asdict(job))

    def started_at(self, job: Job) -> float:
        """When this run was claimed, by the store's clock; 0 if it has been cancelled since."""
        runs = self._dbos.list_workflows(workflow_ids=[job.run_id], load_input=False, load_output=False)
        return (runs[0].dequeued_at or 0) / 1000 if runs else 0

    def has_ready(self, queue: Queue) -> bool:
        return bool(
            self._dbos.list_workflows(
                status="ENQUEUED", queue_name=queue.name, limit=1, load_input=False, load_output=False
            )
        )

    def running(self) -> list[tuple[Job, float]]:
        """The claimed runs of all instances, each with the time of its claim."""
        runs = self._dbos.list_workflows(status="PENDING", load_output=False)
        return [(Job.from_json(it.input["args"][0]), (it.dequeued_at or 0) / 1000) for it in runs if it.input]

    def cancel(self, job: Job) -> None:
        self._dbos.cancel_workflow(job.run_id)

    def prune(self, before: float) -> None:
        """Delete one batch of finished runs: few enough that the receiver does not wait for it."""
        moment = datetime.fromtimestamp(before, UTC).isoformat()
        runs = self._dbos.list_workflows(
            completed_before=moment, limit=PRUNE_BATCH, load_input=False, load_output=False
        )
        if runs:
            self._dbos.delete_workflows([run.workflow_id for run in runs])

    def depths(self) -> list[Depth]:
        created = defaultdict(list)
        for run in self._dbos.list_workflows(status=list(STATES), load_input=False, load_output=False):
            created[run.queue_name or "", STATES[run.status]].append((run.created_at or 0) / 1000)
        return [Depth(*key, len(times), max(0, time.time() - min(times))) for key, times in created.items()]
