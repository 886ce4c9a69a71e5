"""What visitors may take of a process that has other work: threads, and time in the interpreter."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address, ip_network

from flask import request
from werkzeug.exceptions import ServiceUnavailable

PASTES_OF_A_VISITOR = "12/minute;120/hour"
VIEWS_OF_A_VISITOR = "60/minute"
SEATS = 8  # requests under way, of the server's 32 threads; a slow upload holds one
SEATS_OF_A_VISITOR = 4
SHARE = 0.25  # of the time, at most, goes to reading pastes
BURST_SECONDS = 2  # of reading, before that share applies
PATIENCE_SECONDS = 5


def visitor() -> str:
    """The nearest public address. A private one is the operator's proxy, which names whom it speaks for."""
    peer = request.remote_addr or ""
    for hop in (peer, *reversed(request.access_route)):
        try:
            address = ip_address(hop.removeprefix("::ffff:"))
        except ValueError:
            break
        if address.is_global:  # one IPv6 customer has a whole /64
            return str(ip_network((int(address), 64), strict=False)) if address.version == 6 else str(address)
    return request.access_route[-1][:50] if request.access_route else peer


class Capacity:
    def __init__(self) -> None:
        self._seated: list[str] = []
        self._door = threading.Lock()
        self._reader = threading.Lock()
        self._rested_at = 0.0

    @contextmanager
    def seat(self, who: str) -> Iterator[None]:
        with self._door:
            if len(self._seated) >= SEATS or self._seated.count(who) >= SEATS_OF_A_VISITOR:
                raise ServiceUnavailable(retry_after=PATIENCE_SECONDS)
            self._seated.append(who)
        try:
            yield
        finally:
            with self._door:
                self._seated.remove(who)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One paste at a time, charged by what it cost: a count would let the costliest through as often."""
        if not self._reader.acquire(timeout=PATIENCE_SECONDS):
            raise ServiceUnavailable(retry_after=PATIENCE_SECONDS)
        time.sleep(max(0, self._rested_at - time.monotonic()))
        start, spent = time.monotonic(), time.thread_time()
        try:
            yield
        finally:
            cost = time.thread_time() - spent
            self._rested_at = max(self._rested_at, start - BURST_SECONDS / SHARE) + cost / SHARE
            self._reader.release()
