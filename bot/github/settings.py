"""A repository's settings, from its default branch or else from its owner's .github repository."""

from bot.domain.errors import InputError
from bot.files.settings import SETTINGS_PATH, SettingsError, parse_settings
from bot.github.errors import Refused
from bot.github.repository import Repository
from bot.settings import Settings


def settings_of(repo: Repository, *, fresh: bool = False) -> tuple[Settings, str | None]:
    """The settings, and what is wrong with the file if it is broken."""
    return repo.caches.settings.get(repo.name.lower(), lambda: _read(repo), fresh=fresh)


def _read(repo: Repository) -> tuple[Settings, str | None]:
    try:
        if (content := repo.file(SETTINGS_PATH)) is not None:
            return parse_settings(content), None
        shared = repo.sibling(".github")
        return parse_settings(_shared_file(shared) or b"", f"{shared.name}/{SETTINGS_PATH}"), None
    except SettingsError as error:
        return error.salvaged, str(error)
    except InputError as error:
        return Settings(), str(error)
    except Refused as error:
        if error.status != 403:
            raise
        return Settings(), f"{SETTINGS_PATH}: cannot be read; grant the permission contents: read"


def _shared_file(shared: Repository) -> bytes | None:
    try:
        return shared.file(SETTINGS_PATH)
    except Refused:  # credentials for one repository need not reach another
        return None
