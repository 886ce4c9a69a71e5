"""GitHub's side of registering an App: the manifest, the page that takes it, and the code that comes back."""

from dataclasses import dataclass, field
from urllib.parse import quote, urlencode

from bot.domain.errors import InputError
from bot.github import gitea
from bot.github.client import Client, Connections, Json
from bot.github.events import ACTIONS, PROJECT_EVENTS
from bot.github.hooks import ROUTE

PERMISSIONS = {"issues": "write", "contents": "read", "metadata": "read", "members": "read"}
MAX_NAME = 34
CODE_SECONDS = 3600
TIMEOUT = 30


@dataclass(frozen=True)
class App:
    id: int
    name: str
    page: str
    key: str = field(repr=False)
    webhook_secret: str = field(repr=False)

    @property
    def install_page(self) -> str:
        return f"{self.page}/installations/new"


def manifest(server: str, organisation: str, redirect: str) -> Json:
    """A name must be new on all of GitHub, whose page lets the user change it."""
    return {
        "name": f"issue-medic-{organisation}"[:MAX_NAME].rstrip("-"),
        "description": "Diagnoses failure reports in machine-learning projects",
        "url": server,
        "hook_attributes": {"url": server + ROUTE},
        "redirect_url": redirect,
        "public": False,
        "default_permissions": PERMISSIONS,
        "default_events": [*ACTIONS, *PROJECT_EVENTS],
    }


class Registrar:
    def __init__(self, api_url: str) -> None:
        if api_url.endswith(gitea.API_PREFIX):
            raise InputError("GITHUB_API_URL names a Gitea, which has no Apps; use a token (docs/gitea.md)")
        self.api_url = api_url
        is_enterprise_server = api_url.endswith("/api/v3")
        self.site = (
            api_url.removesuffix("/api/v3") if is_enterprise_server else api_url.replace("//api.", "//")
        )

    def form_url(self, organisation: str, state: str) -> str:
        owner = f"/organizations/{quote(organisation, safe='')}" if organisation else ""
        return f"{self.site}{owner}/settings/apps/new?{urlencode({'state': state})}"

    def redeem(self, code: str) -> App:
        """It works once. The code is the only credential, so no token goes with it."""
        client = Client(Connections(self.api_url, TIMEOUT), lambda: None)
        app = client.send("POST", f"/app-manifests/{quote(code, safe='')}/conversions")
        return App(app["id"], app["name"], app["html_url"], app["pem"], app["webhook_secret"] or "")
