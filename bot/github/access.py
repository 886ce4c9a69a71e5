"""Whether the credentials let the bot do its work, found out without writing anything."""

from collections.abc import Iterator

from bot.domain.errors import InputError
from bot.domain.thread import WORKFLOW_LOGIN
from bot.github.client import Json
from bot.github.errors import Refused
from bot.github.events import ACTIONS
from bot.github.forge import Forge
from bot.github.hooks import ROUTE, hooks_of
from bot.github.repository import Repository
from bot.settings import Settings

WORKFLOW_PATH = ".github/workflows/issue-medic.yml"


def app_problems(grant: Json, *, private: bool = False) -> Iterator[str]:
    """`grant` is the App, or its installation."""
    permissions = grant.get("permissions") or {}
    where = "in the App's settings, and have the installation's owner accept it"
    if permissions.get("issues") != "write":
        yield f"the App may not write issues: grant Issues (read and write) {where}"
    if private and "contents" not in permissions:
        yield f"the App may not read a private repository's settings: grant Contents (read) {where}"
    if missing := sorted(set(ACTIONS) - set(grant.get("events") or ())):
        yield f"the App does not get the events {' and '.join(missing)}: subscribe to them in its settings"


def repository_problems(forge: Forge, repo: Repository) -> Iterator[str]:
    if not forge.credentials.allows(repo.name):
        yield "its owner is not allowed: add it to ISSUE_MEDIC_OWNERS"
    try:
        details = repo.details()
    except Refused as error:
        yield f"{error}: check the name, and give the credentials access to this repository"
        return
    if details.get("archived"):
        yield "the repository is archived: unarchive it"
    if details.get("has_issues") is False:
        yield "the repository has issues switched off: switch them on in its settings"
    if forge.is_app:
        installation = forge.client.get(f"{repo.path}/installation")
        yield from app_problems(installation, private=bool(details.get("private")))
    elif not forge.login.endswith("[bot]") and (details.get("permissions") or {}).get("push") is False:
        yield f"{forge.login} may not create labels: give that account the write role"
    try:
        repo.is_maintainer(repo.name.split("/")[0])
    except Refused as error:
        yield f"roles cannot be read ({error}): give the account the write role, or on Gitea the admin role"


def delivery(forge: Forge, repo: Repository) -> str:
    """How the repository's events reach the bot. Raises InputError where it can be seen that they do not."""
    if forge.is_app:
        return "not needed: an App has its own"
    hooks = hooks_of(repo)
    if hooks is None:
        return "not tested: only an admin may list the repository's webhooks"
    if not hooks and repo.file(WORKFLOW_PATH) is not None:
        return f"not needed: {WORKFLOW_PATH} runs the Action"
    if not hooks:
        raise InputError(
            f"no active webhook leads to https://YOUR-SERVER{ROUTE}: add one in the repository's settings"
        )
    events = {event for hook in hooks for event in hook.get("events") or ()}
    if "*" not in events and (missing := sorted(set(ACTIONS) - events)):
        raise InputError(
            f"the webhook does not send the events {' and '.join(missing)}: select them in its settings"
        )
    return "it is active, and sends issues and their comments"


def mention_problems(forge: Forge, repo: Repository, settings: Settings) -> Iterator[str]:
    """GitHub shows a team's mention either way, but notifies nobody unless its author may see the team."""
    teams = sorted({name for names in settings.mention.values() for name in names if "/" in name})
    if not teams:
        return
    problem = f"a mention of {' or '.join(teams)} notifies nobody"
    if forge.is_app:
        if "members" not in (forge.client.get(f"{repo.path}/installation").get("permissions") or {}):
            yield f"{problem}: grant Members (read) in the App's settings, and have the owner accept it"
    elif forge.login == WORKFLOW_LOGIN:
        yield f"{problem} on a workflow's token: name the people, or use an App's with Members (read)"
