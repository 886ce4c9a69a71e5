"""The receiver's way to the store, with a time limit: a locked or lost database blocks for minutes."""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

import sqlalchemy as sa

from bot.service.db.store import connect, explain
from bot.service.db.tables import probes, upsert

LIMIT_SECONDS = 3
SHORT_LINE_SECONDS = 0.05
DELIVERY_BYTES = 128 * 1024  # more than storing a delivery writes, with its indexes

Work = Callable[[sa.Connection], object]


class StoreUnavailable(Exception):
    pass


class Guard:
    def __init__(self, database_url: str) -> None:
        self._engine = connect(database_url)
        # SQLite has one writer at a time, and those that wait for it do not wait in order.
        self._pool = ThreadPoolExecutor(1 if self._engine.name == "sqlite" else 4, "store")
        self._overdue: set[Future[Any]] = set()
        self._has_failed = False

    def probe(self) -> None:
        """A real write: a full disk still answers reads, and takes a statement that changes nothing."""
        # A nearly full one takes a few bytes too, so after a failure only room for a delivery is health.
        size = DELIVERY_BYTES if self._has_failed else 16
        self.commit(lambda connection: upsert(connection, probes, {"id": 1, "filler": os.urandom(size)}))
        if size == DELIVERY_BYTES:
            self._has_failed = False

    def commit(self, work: Work) -> None:
        # While an earlier call hangs, refuse at once: requests must not queue up only to time out in turn.
        if self._overdue:
            raise StoreUnavailable("the store is not answering")
        future = self._pool.submit(self._transact, work)
        try:
            future.result(LIMIT_SECONDS)
        except TimeoutError:
            if not future.cancel():
                self._overdue.add(future)
                future.add_done_callback(self._overdue.discard)
            raise StoreUnavailable("the store is not answering") from None
        except sa.exc.SQLAlchemyError as error:
            self._has_failed = True
            raise StoreUnavailable(explain(error)) from None

    def give_way(self) -> None:
        """Wait while deliveries are in line. Jobs share their CPU, and only jobs can afford to be late."""
        deadline = time.monotonic() + LIMIT_SECONDS
        while (joined := time.monotonic()) < deadline:
            wait([self._pool.submit(lambda: None)], deadline - joined)
            if time.monotonic() - joined < SHORT_LINE_SECONDS:
                return

    def _transact(self, work: Work) -> None:
        with self._engine.begin() as connection:
            work(connection)
