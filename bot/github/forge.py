"""The way in: from the credentials to a repository. One Forge serves a whole process."""

from github.Auth import AppAuth

from bot.domain.errors import InputError
from bot.domain.thread import WORKFLOW_LOGIN
from bot.github import gitea
from bot.github.client import Client, Connections
from bot.github.credentials import Credentials
from bot.github.errors import Gone, Refused
from bot.github.events import REPO_NAME
from bot.github.memo import Memo
from bot.github.repository import Caches, Repository
from bot.github.tokens import InstallationToken


class Forge:
    def __init__(self, credentials: Credentials | None = None, timeout: int = 15) -> None:
        """Reads the environment by default. Without credentials it can still read public repositories."""
        self.credentials = credentials or Credentials()
        self.url = self.credentials.base_url()
        self._connections = Connections(self.url, timeout)
        self._caches = Caches()
        self._installation_ids: Memo[int] = Memo(600)
        self._installations: dict[int, Client] = {}
        self._login = self.credentials.login
        key, token = self.credentials.private_key(), self.credentials.token
        self.is_app = key is not None
        self.is_gitea = self.url.endswith(gitea.API_PREFIX)
        if key:
            self._app = AppAuth(self.credentials.app_id or "", key)
            self.client = Client(self._connections, lambda: f"Bearer {self._app.token}")
        else:
            header = f"token {token.get_secret_value()}" if token else None
            self.client = Client(self._connections, lambda: header)

    def repository(self, name: str, installation: int | None = None) -> Repository:
        if not REPO_NAME.fullmatch(name):
            raise InputError(f"{name}: a repository is written as OWNER/NAME")
        kind = gitea.GiteaRepository if self.is_gitea else Repository
        if not self.is_app:
            return kind(name, self.client, self._caches)
        number = installation or self._installation_ids.get(name.lower(), lambda: self._installation_of(name))
        return kind(name, self.installation(number), self._caches)

    def installation(self, number: int) -> Client:
        token = InstallationToken(self._app, number, self._connections)
        return self._installations.setdefault(number, Client(self._connections, token.header, token.replace))

    @property
    def login(self) -> str:
        """The account that the bot writes as."""
        if self._login is None:
            self._login = self.ask_login()
        return self._login

    def learn_login(self, login: str) -> None:
        self._login = login

    def budget(self) -> dict[str, int]:
        """The calls left this hour, as of the latest reply: by installation id, or under "token"."""
        clients = {str(number): client for number, client in self._installations.copy().items()}
        accounts = clients if self.is_app else {"token": self.client}
        return {name: client.remaining for name, client in accounts.items() if client.remaining is not None}

    def ask_login(self) -> str:
        if self.is_app:
            return f"{self.client.get('/app')['slug']}[bot]"
        try:
            return str(self.client.get("/user")["login"])
        except Refused as error:
            if error.status != 403:
                raise
        return WORKFLOW_LOGIN  # an installation token may not ask who it is, and this is the usual one

    def _installation_of(self, name: str) -> int:
        try:
            return int(self.client.get(f"/repos/{name}/installation")["id"])
        except Refused as error:
            raise Gone(f"the App is not installed on {name}", 404) if error.status == 404 else error from None
