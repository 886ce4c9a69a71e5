"""The stored issues in memory, as one index a repository, brought up to date before each use."""

import threading
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from cachetools import LRUCache, TTLCache

from bot.related import TEACHES, Entry, Fate, Index, Text, fate_of
from bot.service.history.tables import earlier_issues

MAX_REPOSITORIES = 64
BATCH = 500
SEARCH_EVERY_SECONDS = 2  # GitHub allows 30 searches a minute
PATIENCE_SECONDS = 3  # after a start, a large history goes on loading behind the job that asked for it


class Indexes:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._mirrors: LRUCache[str, _Mirror] = LRUCache(MAX_REPOSITORIES)
        self._searched: TTLCache[str, bool] = TTLCache(MAX_REPOSITORIES, SEARCH_EVERY_SECONDS)
        self._lock = threading.Lock()

    def get(self, repo_id: str, started_at: float) -> tuple[Index, bool]:
        """The index, and whether it loaded in time. `started_at` tells a history from a forgotten one."""
        with self._lock:
            mirror = self._mirrors.get(repo_id)
            if mirror is None or mirror.started_at != started_at:
                mirror = self._mirrors[repo_id] = _Mirror(self._engine, repo_id, started_at)
        loader = threading.Thread(target=mirror.catch_up, daemon=True)
        loader.start()
        loader.join(PATIENCE_SECONDS)
        return mirror.index, not loader.is_alive()

    def may_search(self, repo_id: str) -> bool:
        """In a burst of issues, searching for each would starve the backfill that makes it needless."""
        with self._lock:
            is_due = repo_id not in self._searched
            self._searched.setdefault(repo_id, True)
            return is_due

    def drop(self, repo_id: str) -> None:
        with self._lock:
            self._mirrors.pop(repo_id, None)


class _Mirror:
    def __init__(self, engine: sa.Engine, repo_id: str, started_at: float) -> None:
        self.index = Index()  # its entries name no repository, since a name can change
        self.started_at = started_at
        self._engine = engine
        self._issues = earlier_issues.select().filter_by(repo_id=repo_id)
        self._seen = (0, 0)
        self._lock = threading.Lock()

    def catch_up(self) -> None:
        order = earlier_issues.c.revision, earlier_issues.c.number
        with self._lock:
            while True:
                query = self._issues.where(sa.tuple_(*order) > self._seen).order_by(*order).limit(BATCH)
                with self._engine.connect() as connection:
                    rows = connection.execute(query).all()
                for row in rows:
                    self._apply(row)
                    self._seen = row.revision, row.number
                if len(rows) < BATCH:
                    return

    def _apply(self, row: sa.Row[Any]) -> None:
        if row.text is None:
            return self.index.remove("", str(row.number))
        if row.answer_merit:
            fate = Fate("answered", row.answer_url, has_lesson=row.answer_merit == TEACHES)
        else:
            fate = fate_of(row.is_open, None if row.answer_merit is None else ())
        created_at = datetime.fromtimestamp(row.created_at, UTC)
        return self.index.add(
            Entry(str(row.number), "", row.number, row.url, created_at, fate), Text(**row.text)
        )
