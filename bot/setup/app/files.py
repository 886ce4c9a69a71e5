"""The App's credentials on disk: readable only by the user, and out of git's sight."""

import os
from collections.abc import Callable
from pathlib import Path

from bot.domain.errors import InputError
from bot.github.manifests import App
from bot.setup.creating import created
from bot.setup.git import git

DOTENV, KEY = NAMES = (".env", "issue-medic.pem")


def check_room(folder: Path) -> None:
    """Before an App exists whose key would have nowhere to go."""
    for name in NAMES:
        if os.path.lexists(folder / name):
            raise InputError(f"{name} exists, and init overwrites nothing: move it, or use another folder")
    if not os.access(folder, os.W_OK):
        raise InputError(f"{folder}: cannot be written to; use another folder")


def save(folder: Path, api_url: str, redeem: Callable[[], App]) -> App:
    """GitHub gives the key out once, so it is asked for only when the files are open."""
    with created([folder / name for name in NAMES], 0o600) as (dotenv, key):
        _hide_from_git(folder)
        app = redeem()
        key.write(app.key)
        dotenv.write(_variables(app, api_url))
    return app


def _variables(app: App, api_url: str) -> str:
    """Without quotes, which `docker run --env-file` would keep."""
    key = r"\n".join(app.key.splitlines())
    return f"""\
# The GitHub App at {app.page}
GITHUB_API_URL={api_url}
GITHUB_APP_ID={app.id}
GITHUB_WEBHOOK_SECRET={app.webhook_secret}
# The text of {KEY}. Its path works too, but not in a container, whose user may not read that file.
GITHUB_APP_PRIVATE_KEY={key}
"""


def _hide_from_git(folder: Path) -> None:
    """In the checkout's private list, so that no tracked file changes."""
    try:
        excludes = folder / git(folder, "rev-parse", "--git-path", "info/exclude")
        exposed = git(folder, "ls-files", "--others", "--exclude-standard", "--", *NAMES)
    except InputError:
        return  # not in a checkout
    if exposed:
        excludes.parent.mkdir(exist_ok=True)
        with excludes.open("a", encoding="utf-8") as file:
            file.write(f"\n{exposed}\n")
