"""An installation's token. PyGithub fetches it, and renews it before it expires."""

import json
import threading
import time

import requests
from github import GithubException
from github.Auth import AppAuth, AppInstallationAuth

from bot.github.client import Connections, failure_of
from bot.github.errors import Gone, Transient

LAG_SECONDS = 10  # a younger token that is refused has yet to spread, and so would its replacement


class InstallationToken:
    def __init__(self, app: AppAuth, installation: int, connections: Connections) -> None:
        self._app = app
        self._installation = installation
        self._connections = connections
        self._lock = threading.Lock()
        self._auth: AppInstallationAuth | None = None
        self._token = ""
        self._fetched_at = 0.0

    def header(self) -> str:
        with self._lock:
            if (token := self._current()) != self._token:
                self._token, self._fetched_at = token, time.monotonic()
            return f"token {token}"

    def replace(self) -> bool:
        """After a 401, on which PyGithub would keep a revoked token for the rest of its hour."""
        with self._lock:
            if is_old := time.monotonic() - self._fetched_at > LAG_SECONDS:
                self._auth = None
            return is_old

    def _current(self) -> str:
        call = f"POST /app/installations/{self._installation}/access_tokens"
        if self._auth is None:
            self._auth = AppInstallationAuth(self._app, self._installation, None, self._connections.requester)
        try:
            return self._auth.token
        except GithubException as error:
            failure = failure_of(call, error.status, error.headers or {}, json.dumps(error.data))
            if error.status == 404 or "suspended" in str(failure):
                raise Gone(
                    f"installation {self._installation} was removed or suspended", error.status
                ) from None
            raise failure from None
        except (requests.RequestException, ValueError) as error:
            raise Transient(
                f"{call}: no reply from {self._connections.url} ({type(error).__name__})"
            ) from None
