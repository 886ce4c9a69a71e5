"""A repository's webhooks, which only its admins may list."""

from contextlib import suppress
from urllib.parse import urlsplit

from bot.github.client import Json
from bot.github.errors import Refused
from bot.github.repository import Repository

ROUTE = "/webhook"


def hooks_of(repo: Repository) -> list[Json] | None:
    """The active ones that could lead to a server of ours, its owner's too. None where we may not look."""
    try:
        hooks = list(repo.client.pages(f"{repo.path}/hooks"))
    except Refused as error:
        if error.status == 401:
            raise
        return None
    if not any(map(_is_ours, hooks)):
        with suppress(Refused):
            hooks += repo.client.pages(f"/orgs/{repo.name.split('/')[0]}/hooks")
    return list(filter(_is_ours, hooks))


def _is_ours(hook: Json) -> bool:
    url = (hook.get("config") or {}).get("url") or ""
    return bool(hook.get("active")) and urlsplit(url).path.rstrip("/").endswith(ROUTE)
