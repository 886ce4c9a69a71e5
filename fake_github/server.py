"""The HTTP server on loopback: credentials, faults and the record of calls."""

import contextlib
import json
import math
import random
import socket
import struct
import threading
import time
import uuid
from collections import defaultdict, deque
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, quote, urlsplit

import fake_github.issue_writes
import fake_github.manifests
import fake_github.projects
import fake_github.routes  # noqa: F401  (all register their handlers)
from fake_github.accounts import APP_ID, Account, app_key
from fake_github.calls import Call, Refusal, Reply
from fake_github.faults import Fault
from fake_github.routing import answer
from fake_github.shapes import payload
from fake_github.state import Site

HOURLY_CALLS = 5000


class FakeGitHub(Site):
    def __init__(self, prefix: str = "", seed: int = 0) -> None:
        """`prefix` is "/api/v3" for an Enterprise Server. `seed` decides which calls a `chance` hits."""
        self._server = _Server(self)
        super().__init__(f"http://127.0.0.1:{self._server.server_port}", prefix, payload)
        self.prefix = prefix
        self.writes_per_minute = 0  # GitHub allows an account 80; 0 is no limit
        self.calls: list[Call] = []
        self.keep_replies = False
        self.faults: list[Fault] = []
        self.downloads: dict[str, bytes] = {}
        self._limits: list[tuple[str, float, int, bool]] = []
        self._holds: list[tuple[str, threading.Event, threading.Event]] = []
        self._written: defaultdict[tuple[str, int | None], deque[float]] = defaultdict(deque)
        self._late: list[threading.Timer] = []
        self._dice = random.Random(seed)

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def env(self, way: Literal["token", "app", "actions"] = "token", login: str = "medic") -> dict[str, str]:
        """The bot's environment. It writes as `login`, issue-medic[bot] or github-actions[bot]."""
        if way == "app":
            credentials = {"GITHUB_APP_ID": str(APP_ID), "GITHUB_APP_PRIVATE_KEY": app_key()}
        else:
            account = (
                Account("user", login) if way == "token" else Account("installation", "github-actions[bot]")
            )
            credentials = {"GITHUB_TOKEN": self.accounts.issue_token(account)}
        pace = {} if self.writes_per_minute else {"ISSUE_MEDIC_WRITES_PER_MINUTE": "0"}
        return {"GITHUB_API_URL": self.url, **credentials, **pace}

    def attach(self, name: str, data: bytes) -> str:
        """Upload a file, and return the address that an issue would link."""
        is_image = name.endswith((".png", ".jpg", ".jpeg"))
        place = f"assets/{uuid.uuid4()}" if is_image else f"files/{len(self.downloads) + 1}/{quote(name)}"
        path = f"/user-attachments/{place}"
        self.downloads[path] = data
        return self.origin + path

    def rate_limit(self, seconds: float, on: str = "", status: int = 403, secondary: bool = False) -> None:
        """Refuse the calls whose path holds `on`, from now until the time is over."""
        self._limits.append((on, time.time() + seconds, status, secondary))

    @contextlib.contextmanager
    def holding(self, path: str) -> Iterator[threading.Event]:
        """Keep the calls to this path waiting until the block ends. The event says that one has arrived."""
        arrived, released = threading.Event(), threading.Event()
        self._holds.append((path, arrived, released))
        try:
            yield arrived
        finally:
            released.set()

    def wait_landed(self) -> None:
        """Until every late write has taken effect."""
        for timer in list(self._late):
            timer.join()

    def calls_to(self, text: str = "") -> list[Call]:
        return [call for call in list(self.calls) if text in str(call)]

    def writes(self, text: str = "") -> list[Call]:
        return [call for call in self.calls_to(text) if call.method != "GET" and call.path[:5] != "/app/"]

    def handle(self, call: Call) -> Reply | None:
        """None resets the connection."""
        for path, arrived, released in self._holds:
            if call.path == path:
                arrived.set()
                released.wait()
        with self.lock:
            self.calls.append(call)
            fault = next((it for it in self.faults if it.strikes(str(call), self._dice)), None)
            reply = self._answer(call) if fault is None or fault.after else None
            if fault and fault.late:
                self._late.append(threading.Timer(fault.late, self._land, [call]))
                self._late[-1].start()
        if fault:
            time.sleep(fault.delay)
            reply = (
                None
                if fault.status == "reset"
                else Refusal(fault.status, fault.message, **fault.headers).reply
            )
        if reply:
            call.status, call.reply = reply.status, reply.body if self.keep_replies else None
        return reply

    def _land(self, call: Call) -> None:
        with self.lock:
            self._answer(call)

    def _answer(self, call: Call) -> Reply:
        if call.path in self.downloads:
            return Reply(200, self.downloads[call.path])
        try:
            if call.account is None:
                raise Refusal(401, "Bad credentials")
            self._check_limits(call)
            self._check_pace(call, call.account)
            reply = answer(self, call)
        except Refusal as refusal:
            return refusal.reply
        call.account.calls += 1
        reply.headers |= _budget(max(HOURLY_CALLS - call.account.calls, 1), time.time() + 3600)
        return reply

    def _check_limits(self, call: Call) -> None:
        for on, until, status, secondary in self._limits:
            if on in call.path and (left := math.ceil(until - time.time())) > 0:
                if secondary:
                    raise Refusal(
                        status, "You have exceeded a secondary rate limit.", **{"Retry-After": str(left)}
                    )
                raise Refusal(status, "API rate limit exceeded", **_budget(0, until))

    def _check_pace(self, call: Call, account: Account) -> None:
        if not self.writes_per_minute or call.method == "GET" or account.kind == "app":
            return
        written = self._written[account.login, account.installation]
        while written and written[0] < time.time() - 60:
            written.popleft()
        if len(written) >= self.writes_per_minute:
            raise Refusal(403, "You have exceeded a secondary rate limit.")
        written.append(time.time())


def _budget(remaining: int, reset: float) -> dict[str, str]:
    values = {"Limit": HOURLY_CALLS, "Remaining": remaining, "Reset": math.ceil(reset)}
    return {f"X-RateLimit-{name}": str(value) for name, value in values.items()}


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, github: FakeGitHub) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.github = github


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # tests kill their clients
            super().handle()

    def do_GET(self) -> None:
        github, url = self.server.github, urlsplit(self.path)
        length = int(self.headers.get("Content-Length", 0))
        if len(data := self.rfile.read(length)) < length:
            raise ConnectionResetError
        account = github.accounts.identify(self.headers.get("Authorization", ""))
        path, query = url.path.removeprefix(github.prefix), dict(parse_qsl(url.query))
        is_form = self.headers.get_content_type() == "application/x-www-form-urlencoded"
        body = dict(parse_qsl(data.decode())) if is_form else json.loads(data or "null")
        if reply := github.handle(Call(self.command, path, query, body, account)):
            self._send(reply)
        else:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.close_connection = True

    do_POST = do_PATCH = do_PUT = do_DELETE = do_GET

    def _send(self, reply: Reply) -> None:
        is_file = isinstance(reply.body, bytes)
        data = reply.body if is_file else b"" if reply.body is None else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        kind = "application/octet-stream" if is_file else "application/json"
        for name, value in {"Content-Type": kind, "Content-Length": str(len(data)), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_: Any) -> None:
        pass
