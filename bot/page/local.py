"""`issue-medic page`: one repository's page, from files, on loopback."""

import logging
import os
import re
import socket
from contextlib import suppress
from pathlib import Path

from werkzeug.serving import BaseWSGIServer, make_server

from bot.domain.errors import InputError
from bot.files.text import read_text
from bot.github.events import REPO_NAME
from bot.page import issue_form
from bot.page.app import create_app
from bot.page.site import Site

HOST = "127.0.0.1"
_ADDRESS = re.compile(r"(https?://[\w.:-]+(?:/[\w.-]+)*?)/([\w.-]+/[\w.-]+?)(?:\.git)?/?", re.ASCII)


def located(repo: str) -> tuple[str, str]:
    """OWNER/NAME and the address of its page, from either."""
    if REPO_NAME.fullmatch(repo):
        return repo, f"https://github.com/{repo}"
    if found := _ADDRESS.fullmatch(repo):
        return found[2], f"{found[1]}/{found[2]}"
    raise InputError("--repo: give OWNER/NAME, or the address of the repository's page")


def form_in(project: Path) -> issue_form.IssueForm | None:
    files = {}
    for path in (project / issue_form.FOLDER).glob("*.y*ml"):
        with suppress(InputError):  # reading the project has reported it
            if path.is_file() and path.stat().st_size <= issue_form.MAX_BYTES:
                files[path.name] = read_text(path)
    return issue_form.bug_form(files)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(f"port {port}: {os.strerror(error.errno or 0)}; give another with --port") from None


def server_for(site: Site, listener: socket.socket) -> BaseWSGIServer:
    app = create_app({"": site}.get, is_public=False)
    app.config["TRUSTED_HOSTS"] = [
        HOST,
        "localhost",
    ]  # or a site could point its name here, and read the page
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    return make_server(HOST, listener.getsockname()[1], app, threaded=True, fd=listener.fileno())
