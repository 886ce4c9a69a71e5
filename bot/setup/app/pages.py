"""The pages that send the browser to GitHub with a manifest, and take the code that it comes back with."""

import json
import secrets
import threading
from functools import partial
from pathlib import Path

from flask import Flask, Response, make_response, render_template, request

from bot.domain.errors import InputError
from bot.github.errors import ForgeError
from bot.github.manifests import App, Registrar, manifest
from bot.setup.app import files
from bot.setup.app.answers import organisation_login, server_address

HEADERS = {
    # No form-action: browsers hold redirects to it, and GitHub may redirect to a company's sign-in.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "strict-origin",
    "Cache-Control": "no-store",
}


class Pages:
    def __init__(self, registrar: Registrar, folder: Path, address: str) -> None:
        """`address` is where they are served."""
        self.app: App | None = None
        self.finished = threading.Event()
        self._registrar = registrar
        self._folder = folder
        self._address = address
        self._state = secrets.token_urlsafe(24)
        self._saving = threading.Lock()
        self.url = f"{address}/?state={self._state}"
        self.wsgi = Flask(__name__, static_folder=None)
        self.wsgi.before_request(self._check_state)
        self.wsgi.add_url_rule("/", view_func=self._ask)
        self.wsgi.add_url_rule("/confirm", view_func=self._confirm)
        self.wsgi.add_url_rule("/registered", view_func=self._registered)

    def close(self) -> None:
        """Lets a key that is on its way be saved, and no other after it."""
        self._saving.acquire()

    def _check_state(self) -> Response | None:
        """On every page: whoever learnt the state could have their own App's key saved here."""
        if secrets.compare_digest(request.args.get("state", "").encode(), self._state.encode()):
            return None
        problem = "This address is not from the running issue-medic init. Open the one that it printed."
        return self._page("base.html", 403, problem=problem)

    def _ask(self, problem: str = "") -> Response:
        return self._page("ask.html", 400 if problem else 200, problem=problem, state=self._state)

    def _confirm(self) -> Response:
        try:
            server = server_address(request.args.get("server", ""))
            organisation = organisation_login(request.args.get("organisation", ""), self._registrar.site)
        except InputError as error:
            return self._ask(str(error))
        wanted = manifest(server, organisation, f"{self._address}/registered")
        return self._page(
            "confirm.html",
            target=self._registrar.form_url(organisation, self._state),
            organisation=organisation,
            manifest=wanted,
            manifest_text=json.dumps(wanted),
        )

    def _registered(self) -> Response:
        if not (code := request.args.get("code")):
            return self._ask("GitHub sent no code, so no App was registered.")
        redeem = partial(self._registrar.redeem, code)
        try:
            with self._saving:
                self.app = self.app or files.save(self._folder, self._registrar.api_url, redeem)
        except InputError as error:
            return self._page("base.html", 409, problem=f"{error}. Mend that, and reload this page.")
        except ForgeError as error:
            if error.status == 404:
                return self._ask("GitHub's code is used or has expired. Delete that App, and start again.")
            return self._page("base.html", 502, problem=f"{error}. Reload this page to try again.")
        response = self._page("done.html", app=self.app, folder=self._folder, names=files.NAMES)
        response.call_on_close(self.finished.set)
        return response

    def _page(self, template: str, status: int = 200, **values: object) -> Response:
        return make_response(render_template(template, site=self._registrar.site, **values), status, HEADERS)
