"""`issue-medic serve`: check the configuration, then run one threaded gunicorn worker."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import sqlalchemy as sa
import structlog
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger

from bot import __version__
from bot.domain.errors import InputError
from bot.github.credentials import Credentials
from bot.service.config import ServerConfig, read_config
from bot.service.db import store
from bot.service.logs import configure_logging
from bot.service.web import visitors

if TYPE_CHECKING:
    from wsgiref.types import WSGIApplication

    from bot.service.jobs.context import Service
    from bot.service.jobs.workers import Workers

Pages = Callable[["Service"], "WSGIApplication"]

log = structlog.get_logger()


def serve(pages: Pages) -> None:
    """`pages` makes what is served under /help. It belongs to a layer above this one."""
    config = read_config(ServerConfig)
    credentials = Credentials()
    credentials.require()
    credentials.base_url()
    credentials.private_key()
    with store.opened(config.database_url) as engine:
        store.migrate(engine)
    configure_logging(_secrets(config, credentials, engine.url))
    _Gunicorn(config, credentials, pages).run()


def _secrets(config: ServerConfig, credentials: Credentials, database: sa.URL) -> list[str]:
    given = (config.github_webhook_secret, credentials.token, credentials.app_key)
    return [secret.get_secret_value() for secret in given if secret] + [database.password or ""]


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: object) -> None:
        """Leave gunicorn's lines to the root logger, which writes JSON."""
        self.error_log.propagate = True
        self.error_log.setLevel("INFO")


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, config: ServerConfig, credentials: Credentials, pages: Pages) -> None:
        self._config = config
        self._pages = pages
        self._credentials = credentials
        self._workers: Workers | None = None
        super().__init__()

    def load_config(self) -> None:
        host = f"[{self._config.host}]" if ":" in self._config.host else self._config.host
        options = {
            "bind": f"{host}:{self._config.port}",
            "worker_class": "gthread",
            "workers": 1,
            "threads": 32,
            "timeout": 120,  # covers loading the models on a slow machine
            "keepalive": 95,  # past the 90 s for which routers reuse a connection
            "graceful_timeout": 30,
            "control_socket_disable": True,
            "pre_request": visitors.never_keep_alive,
            "worker_exit": self._drain,
            "logger_class": _Logger,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> "WSGIApplication":
        """Runs in the worker: threads and connections do not survive a fork, and the master stays small."""
        from bot.service.jobs.context import Service
        from bot.service.jobs.workers import Workers
        from bot.service.web.receiver import create_app
        from bot.triage import Models

        try:
            Models().knowledge()  # so that the first issue does not wait for it
        except InputError as error:
            log.error("cannot start", reason=str(error))
            sys.exit(Arbiter.WORKER_BOOT_ERROR)
        service = Service.open(self._config, self._credentials)
        sys.setswitchinterval(0.001)  # so that a thread inside a transaction soon gets the interpreter back
        self._workers = Workers(service)
        self._workers.start()
        log.info("ready", version=__version__, port=self._config.port, store=service.engine.name)
        receiver = create_app(service, self._workers)
        return visitors.beside(receiver, self._pages(service)) if self._config.pages else receiver

    def _drain(self, _arbiter: object, _worker: object) -> None:
        if self._workers:
            self._workers.drain()
            log.info("drained")
