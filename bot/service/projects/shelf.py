"""The projects in memory. Reading a large one takes many seconds, so it goes on behind the job that asks."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from cachetools import LRUCache

from bot.github.projects import Known, Listing
from bot.project import Problem, Project
from bot.project.files import MAX_TOTAL_BYTES
from bot.service.projects.tables import project_files, projects

LEAST_BYTES = 2**18  # what the smallest counts as, so that there are at most 256
PATIENCE_SECONDS = 3


@dataclass(frozen=True)
class _Held:
    started_at: float  # tells a project from a forgotten one
    version: str | None  # None for the few files that stand in until the first fetch ends
    known: Known
    size: int = 0


class Shelf:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._held: LRUCache[str, _Held] = LRUCache(
            MAX_TOTAL_BYTES, lambda it: min(max(it.size, LEAST_BYTES), MAX_TOTAL_BYTES)
        )
        self._loading: dict[str, Future[None]] = {}
        self._loaders = ThreadPoolExecutor(2, "project")
        self._lock = threading.RLock()
        self._turns = [threading.Lock() for _ in range(64)]

    def get(self, row: sa.Row[Any], stand_in: Callable[[], Known]) -> Known:
        """The stored project or, while that is fetched or read, the one before it or else `stand_in`."""
        if loading := self.load(row):
            for done in wait([loading], PATIENCE_SECONDS).done:
                done.result()
        with self._turns[hash(row.repo_id) % len(self._turns)]:  # a burst of issues fetches one stand-in
            if (held := self._find(row)) is None:
                held = _Held(row.started_at, None, stand_in())
                with self._lock:
                    self._held[row.repo_id] = held = self._find(row) or held
        is_behind = held.version is not None and held.version != row.version
        return Known(held.known.project, held.known.is_whole and not is_behind)

    def load(self, row: sa.Row[Any]) -> Future[None] | None:
        """Start reading the stored project, unless it is in memory."""
        with self._lock:
            held = self._find(row)
            if row.version is None or (held and held.version == row.version):
                return None
            if row.repo_id not in self._loading:
                self._loading[row.repo_id] = self._loaders.submit(self._read, row.repo_id)
            return self._loading[row.repo_id]

    def drop(self, repo_id: str) -> None:
        with self._lock:
            self._held.pop(repo_id, None)

    def _find(self, row: sa.Row[Any]) -> _Held | None:
        with self._lock:
            held = self._held.get(row.repo_id)
        return held if held and held.started_at == row.started_at else None

    def _read(self, repo_id: str) -> None:
        try:
            with self._engine.connect() as connection:
                row = connection.execute(projects.select().filter_by(repo_id=repo_id)).first()
                blobs = connection.execute(project_files.select().filter_by(repo_id=repo_id)).all()
            if row and row.in_use:
                project, size = _project(Listing.model_validate_json(row.in_use), blobs)
                with self._lock, self._engine.connect() as connection:
                    still = sa.select(projects.c.version).filter_by(repo_id=repo_id)
                    if connection.scalar(still) == row.version:  # neither replaced nor forgotten meanwhile
                        self._held[repo_id] = _Held(row.started_at, row.version, Known(project), size)
        finally:
            with self._lock:
                del self._loading[repo_id]


def _project(listing: Listing, rows: Any) -> tuple[Project, int]:
    by_blob = {row.blob: row for row in rows}
    found = {path: by_blob[blob] for path, blob in listing.blobs.items() if blob in by_blob}
    files = {path: row.text for path, row in found.items() if row.text is not None}
    problems = [Problem(path, row.problem) for path, row in found.items() if row.text is None]
    size = sum(map(len, files.values())) + sum(len(it.notes) for it in listing.releases)
    return listing.project(files, problems), size
