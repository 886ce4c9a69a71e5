"""What `issue-medic check` tests. Each check returns what it found, or raises the problem and its remedy."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

import typer

from bot.domain.errors import InputError
from bot.files.models import load_knowledge
from bot.files.rules import shipped_catalogue
from bot.files.settings import SETTINGS_PATH
from bot.files.text import read_bytes
from bot.github.access import app_problems, delivery, mention_problems, repository_problems
from bot.github.errors import ForgeError, Gone, RateLimited, Refused, Transient
from bot.github.forge import Forge
from bot.github.settings import SPELLINGS, in_force, parse_files
from bot.llm.consulting import consult
from bot.llm.endpoint import Endpoint
from bot.llm.instructions import instructions
from bot.llm.request import Request
from bot.offline.rules.examples import problems
from bot.pipeline import catalogue_for
from bot.service.config import StoreConfig, read_config
from bot.service.db.store import check_store
from bot.settings import Settings
from bot.triage import Models

SAMPLE = "Title: The demo does not start\nModuleNotFoundError: No module named 'cv2'"
REMEDIES: dict[type[Exception], str] = {
    Gone: "Install the App on the repository.",
    RateLimited: "Wait, and run this again.",
    Transient: "Check GITHUB_API_URL and the network.",
    Refused: "Check GITHUB_API_URL, and renew GITHUB_TOKEN (or GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY).",
}


def run_checks(repository: str | None) -> bool:
    checks = Checks(repository, read_config(StoreConfig).database_url)
    passed = [_run("credentials", checks.credentials)]
    if passed[0]:
        passed.append(_run("permissions", checks.permissions))
    if all(passed) or not repository:
        passed.append(_run("settings", checks.settings, "Mend the file; docs/settings.md lists the keys."))
        if repository:
            passed += [_run("webhook", checks.webhook), _run("mentions", checks.mentions, is_vital=False)]
    passed += [
        _run("rules", checks.rules, "Mend the rule or its examples; see docs/rules.md."),
        _run("models", checks.models, "Check ISSUE_MEDIC_MODELS, or train the model again."),
        _run("llm", checks.llm, "docs/llm.md lists the variables and what each failure means."),
        _run("database", checks.database, "Check DATABASE_URL. The Action needs no database."),
    ]
    return all(passed)


def _run(name: str, check: Callable[[], str], remedy: str = "", *, is_vital: bool = True) -> bool:
    try:
        verdict, text = typer.style("ok  ", fg="green"), check()
    except (InputError, ForgeError) as error:
        lines = [*str(error).splitlines(), REMEDIES.get(type(error), remedy)]
        verdict = typer.style("FAIL", fg="red") if is_vital else typer.style("warn", fg="yellow")
        typer.echo(f"{verdict} {name:12}" + f"\n{'':17}".join(filter(None, lines)))
        return not is_vital
    typer.echo(f"{verdict} {name:12}{text}")
    return True


def _refuse(found: Iterable[str]) -> None:
    if text := "\n".join(found):
        raise InputError(text)


class Checks:
    def __init__(self, repository: str | None, database_url: str) -> None:
        self._repository = repository
        self._database_url = database_url
        self._settings = Settings()

    @cached_property
    def _forge(self) -> Forge:
        return Forge()

    def credentials(self) -> str:
        forge = self._forge
        forge.credentials.require()
        found = forge.ask_login()
        if not found.endswith("[bot]") and found.lower() != forge.login.lower():
            raise InputError(f"the token belongs to {found}: unset ISSUE_MEDIC_LOGIN, or set it to that")
        return f"{forge.login} at {forge.url}"

    def permissions(self) -> str:
        forge = self._forge
        if self._repository:
            _refuse(repository_problems(forge, forge.repository(self._repository)))
        elif forge.is_app:
            _refuse(app_problems(forge.client.get("/app")))
        else:
            return "not tested: name a repository"
        if forge.is_app:
            return "the App may write issues, and gets their events"
        return (
            "the role is enough (a token's own scopes show only on a write: it needs Issues, read and write)"
        )

    def settings(self) -> str:
        if self._repository:
            found = in_force(self._forge.repository(self._repository))
        elif files := {f"./{path}": read_bytes(Path(path)) for path in SPELLINGS if Path(path).exists()}:
            found = parse_files(files)
        else:
            return f"not tested: name a repository, or run this beside {SETTINGS_PATH}"
        self._settings = found.settings
        _refuse([found.error or ""])
        return str(found)

    def webhook(self) -> str:
        return delivery(self._forge, self._forge.repository(self._repository or ""))

    def mentions(self) -> str:
        _refuse(mention_problems(self._forge, self._forge.repository(self._repository or ""), self._settings))
        return "nothing known keeps them from notifying" if self._settings.mention else "none are set"

    def rules(self) -> str:
        catalogue, own = catalogue_for(self._settings, shipped_catalogue()), self._settings.rules.add
        _refuse(
            f"{rule.id} {problem}" for rule in own for problem in problems(rule, catalogue, self._settings)
        )
        return f"{len(catalogue.rules)} in use, {len(own)} of them the repository's own"

    def models(self) -> str:
        files = Models().files()
        for paths in ([], *files.values()):
            load_knowledge(paths)
        return "the shipped model" + "".join(f"; {len(paths)} for {repo}" for repo, paths in files.items())

    def llm(self) -> str:
        """A made-up report goes the whole way, so that an endpoint which only lists models does not pass."""
        wanted = self._settings.llm
        if not (endpoint := Endpoint.optional()):
            return "no endpoint is set" + f", so `llm: {wanted}` needs one where the bot runs" * (
                wanted != "never"
            )
        consultation = consult(endpoint, Request(instructions("en", with_notes=False), SAMPLE))
        if consultation.failure not in (None, "ungrounded", "unsafe"):
            raise InputError(consultation.reason)
        remark = f", but its reply was dropped ({consultation.reason})" if consultation.failure else ""
        return f"{endpoint.model} answers at {endpoint.address}{remark}; the setting is `llm: {wanted}`"

    def database(self) -> str:
        check_store(self._database_url)
        return self._database_url.partition(":")[0]
