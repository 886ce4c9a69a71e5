"""What a process holds for all jobs (Service), and what one run of a job gets (Context)."""

import time
from dataclasses import dataclass
from typing import Self

import sqlalchemy as sa

from bot.github.credentials import Credentials
from bot.github.errors import ForgeError, Gone
from bot.github.forge import Forge
from bot.github.repository import Repository
from bot.github.retries import FEW_TRIES, may_be_lag
from bot.llm.endpoint import Endpoint
from bot.service.config import ServerConfig
from bot.service.db.deadline import Guard
from bot.service.db.store import connect
from bot.service.history.indexes import Indexes
from bot.service.jobs.following import is_stopped
from bot.service.jobs.job import Job
from bot.service.jobs.queue import Backlog
from bot.service.projects.shelf import Shelf


class Overdue(Exception):
    """The run's time is over, and another may be about to replace it."""


@dataclass(frozen=True)
class Service:
    config: ServerConfig
    engine: sa.Engine
    backlog: Backlog
    forge: Forge
    indexes: Indexes
    shelf: Shelf
    guard: Guard
    endpoint: Endpoint | None = None

    @classmethod
    def open(cls, config: ServerConfig, credentials: Credentials) -> Self:
        engine = connect(config.database_url, for_jobs=True)
        forge = Forge(credentials, timeout=config.request_seconds)
        return cls(
            config,
            engine,
            Backlog(engine),
            forge,
            Indexes(engine),
            Shelf(engine),
            Guard(config.database_url),
            Endpoint.optional(),
        )

    def enqueue(self, job: Job, delay: float = 0) -> None:
        with self.engine.begin() as connection:
            self.backlog.enqueue(connection, job, delay)

    def budget_of(self, job: Job) -> int:
        """Whose rate limit the job spends. A token has one, whatever the payload says."""
        return (job.installation or 0) if self.forge.is_app else 0


@dataclass(frozen=True)
class Context:
    service: Service
    job: Job
    deadline: float

    @property
    def engine(self) -> sa.Engine:
        return self.service.engine

    def enqueue(self, job: Job, delay: float = 0) -> None:
        self.service.enqueue(job, delay)

    def repository(self) -> Repository:
        return self.service.forge.repository(self.job.repo, self.job.installation)

    def may_pass(self, error: ForgeError) -> bool:
        """Whether the job will run again after this refusal."""
        return may_be_lag(error) and self.job.refusals + 1 < FEW_TRIES

    def checkpoint(self) -> None:
        """Called at the start of a run and before each of its writes."""
        self.service.guard.give_way()
        if time.time() > self.deadline:
            raise Overdue
        with self.engine.connect() as connection:
            if self.job.kind != "forget" and is_stopped(connection, self.job):
                raise Gone(f"the webhook of {self.job.repo} was deleted")
