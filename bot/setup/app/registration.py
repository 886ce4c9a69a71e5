"""Serve the pages on loopback until an App is registered."""

import os
import socket
import threading
from collections.abc import Callable
from pathlib import Path

from werkzeug.serving import WSGIRequestHandler, make_server

from bot.domain.errors import InputError
from bot.github.manifests import CODE_SECONDS, App, Registrar
from bot.setup.app.files import check_room
from bot.setup.app.pages import Pages

LOOPBACK = "127.0.0.1"


class _Quiet(WSGIRequestHandler):
    def log(self, *_: object) -> None:
        """A request's line holds the code, which is worth the App's key."""


def register(api_url: str, folder: Path, port: int, show: Callable[[str], None]) -> App:
    """`show` gets the address of the first page. Port 0 is any free one."""
    registrar = Registrar(api_url)
    check_room(folder)
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"--port {port}: {os.strerror(error.errno or 0)}") from None
    with listener:
        pages = Pages(registrar, folder, f"http://{LOOPBACK}:{listener.getsockname()[1]}")
        server = make_server(LOOPBACK, port, pages.wsgi, True, request_handler=_Quiet, fd=listener.fileno())
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            show(pages.url)
            pages.finished.wait(CODE_SECONDS)
        finally:
            server.shutdown()
            pages.close()
    if not pages.app:
        raise InputError("no App was registered within an hour; run this again")
    return pages.app
