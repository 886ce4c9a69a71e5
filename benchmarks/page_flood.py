"""Webhooks at a steady rate, alone and while the help page is flooded: are they answered as soon?"""

import os
import socket
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import Annotated
from urllib.parse import urlsplit

import requests
import typer

from benchmarks.receiver import trial
from benchmarks.traffic import LOG_LINE, open_issue, serving
from fake_github.demo import BODY

REPO = "acme/trainer"
SENDERS = 64  # twice the server's threads
RATE = 200  # requests a second, at most
LONG_LOG = "".join(LOG_LINE.format(step, 1) for step in range(25_000)) + BODY  # 1.8 MB
ALLOWED_DELAY = 0.25  # seconds, added to the 99th percentile

_visitors = count()


def _visitor() -> str:
    """Each request is a new visitor's, as a proxy would report it, so that no limit by address helps."""
    return f"10.{'.'.join(map(str, next(_visitors).to_bytes(3)))}"


def _post(url: str, text: str) -> int:
    files = {"file": ("run.log", text)}
    return requests.post(url, files=files, headers={"X-Forwarded-For": _visitor()}, timeout=30).status_code


def typical(url: str) -> int:
    return _post(url, BODY)


def largest(url: str) -> int:
    return _post(url, LONG_LOG)


def stalled(url: str) -> int:
    """An upload that never arrives."""
    parts = urlsplit(url)
    head = (
        f"POST {parts.path} HTTP/1.1\r\nHost: {parts.netloc}\r\nX-Forwarded-For: {_visitor()}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 1000\r\n\r\ntext="
    )
    with socket.create_connection((parts.hostname, parts.port), timeout=4) as connection:
        connection.sendall(head.encode())
        answer = connection.recv(12)
        time.sleep(4)
    return int(answer[-3:] or 0)


def flood(send: Callable[[str], int], url: str, seconds: float) -> Counter[int]:
    """The statuses that it got; 0 for none."""
    end = time.monotonic() + seconds

    def statuses() -> Iterator[int]:
        while (start := time.monotonic()) < end:
            status = 0
            with suppress(OSError):
                status = send(url)
            yield status
            time.sleep(max(0, start + SENDERS / RATE - time.monotonic()))

    with ThreadPoolExecutor(SENDERS) as pool:
        return sum(pool.map(Counter, [statuses() for _ in range(SENDERS)]), Counter())


def main(
    seconds: Annotated[int, typer.Option(help="Of each trial.")] = 15,
    rate: Annotated[int, typer.Option(help="Deliveries a second.")] = 2,
) -> None:
    env = {"ISSUE_MEDIC_PAGE": REPO, "ISSUE_MEDIC_WRITES_PER_MINUTE": "0"}
    with ProcessPoolExecutor(1) as flooder:
        flooder.submit(os.nice, 10).result()  # a real flood does not run on the server's cores
        with serving(env) as (github, server):
            repo, url = github.repo(REPO), f"{server.url}/help/{REPO}"
            open_issue(repo)
            server.settle(repo)
            holds = typical(url) == 200
            for send in (typical, largest, stalled):
                print(f"no flood: {(quiet := trial(repo, server, rate, seconds))}", flush=True)
                flooding = flooder.submit(flood, send, url, seconds + 2)
                time.sleep(1)
                flooded = trial(repo, server, rate, seconds)
                print(f"{send.__name__} {dict(flooding.result())}: {flooded}", flush=True)
                holds &= not flooded.lost and flooded.p99 <= quiet.p99 + ALLOWED_DELAY
    raise typer.Exit(not holds)


if __name__ == "__main__":
    typer.run(main)
