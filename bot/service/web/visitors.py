"""The help pages share gunicorn with the webhooks, so visitors get few threads and little time."""

import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from urllib.parse import unquote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.dispatcher import DispatcherMiddleware

PREFIX = "/help"
UPLOAD_SECONDS = 30
SILENT_SECONDS = 10
SEATS = 6  # of the server's threads
SHARE = 0.15  # of its time
BURST_SECONDS = 1.5  # of work, before that share applies

_BUSY = "The page is busy. Reload it in a few seconds.\n当前比较繁忙，请过几秒刷新重试。\n".encode()


class Allowance:
    """Charged by what a visit cost: a count would let the costliest through as often as any."""

    def __init__(self) -> None:
        self._rested_at = float("-inf")
        self._lock = threading.Lock()

    @contextmanager
    def spend(self) -> Iterator[None]:
        time.sleep(max(0, self._rested_at - time.monotonic()))
        start, before = time.monotonic(), time.thread_time()
        try:
            yield
        finally:
            with self._lock:
                owed = (time.thread_time() - before) / SHARE
                self._rested_at = max(self._rested_at, start - BURST_SECONDS / SHARE) + owed


def beside(receiver: WSGIApplication, pages: WSGIApplication) -> WSGIApplication:
    seats, allowance = threading.BoundedSemaphore(SEATS), Allowance()

    def visit(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        connection = environ["gunicorn.socket"]
        with ExitStack() as leaving:
            # Or gunicorn's one accepting thread would wait for the visitor to hang up.
            leaving.callback(_stop_reading, connection)
            if not seats.acquire(blocking=False):  # most of a flood ends here, so this must cost little
                headers = [("Content-Type", "text/plain; charset=utf-8"), ("Retry-After", "5")]
                start_response("503 Service Unavailable", headers)
                return [_BUSY]
            leaving.callback(seats.release)
            leaving.enter_context(allowance.spend())
            connection.settimeout(SILENT_SECONDS)
            deadline = threading.Timer(UPLOAD_SECONDS, _stop_reading, [connection])
            deadline.start()
            leaving.callback(deadline.cancel)
            return pages(environ, start_response)

    return DispatcherMiddleware(receiver, {PREFIX: visit})


def never_keep_alive(_worker: object, request: Any) -> None:
    """gunicorn's hook. To reuse a connection, a thread would wait for the rest of a refused upload."""
    if unquote(request.path).startswith(PREFIX):
        request.force_close()


def _stop_reading(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RD)
