"""Who a visitor is, and how much of the page one may take."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address, ip_network

from flask import request
from werkzeug.exceptions import ServiceUnavailable

PASTES_OF_A_VISITOR = "12/minute;120/hour"
VIEWS_OF_A_VISITOR = "60/minute"
SEATS_OF_A_VISITOR = 3  # requests under way; a slow upload holds one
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
        """One paste at a time, so that a webhook shares the interpreter with one at most."""
        if not self._reader.acquire(timeout=PATIENCE_SECONDS):
            raise ServiceUnavailable(retry_after=PATIENCE_SECONDS)
        try:
            yield
        finally:
            self._reader.release()
