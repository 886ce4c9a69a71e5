"""Who a visitor is, and how much of the page one may take."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address, ip_network

from flask import request
from werkzeug.exceptions import ServiceUnavailable

PASTES_OF_A_VISITOR = "12/minute;120/hour"
VIEWS_OF_A_VISITOR = "60/minute"
SEATS_OF_A_VISITOR = 3  # requests under way; a slow upload holds one
PATIENCE_SECONDS = 5
REST = 6  # times as long as the last paste took, before the next is read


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
    def __init__(self, rest: float = 0) -> None:
        self._rest, self._rested_at = rest, 0.0
        self._seated: list[str] = []
        self._door = threading.Lock()
        self._reader = threading.Lock()

    @contextmanager
    def seat(self, who: str) -> Iterator[None]:
        with self._door:
            if self._seated.count(who) >= SEATS_OF_A_VISITOR:
                raise ServiceUnavailable(retry_after=PATIENCE_SECONDS)
            self._seated.append(who)
        try:
            yield
        finally:
            with self._door:
                self._seated.remove(who)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Reading slows the other threads for as long as it lasts, which on a busy machine is long."""
        if not self._reader.acquire(timeout=PATIENCE_SECONDS):
            raise ServiceUnavailable(retry_after=PATIENCE_SECONDS)
        time.sleep(max(0, self._rested_at - time.monotonic()))
        start = time.monotonic()
        try:
            yield
        finally:
            end = time.monotonic()
            self._rested_at = end + min((end - start) * self._rest, PATIENCE_SECONDS)
            self._reader.release()
