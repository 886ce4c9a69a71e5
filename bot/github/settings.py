"""A repository's settings, from its default branch or else from its owner's .github repository."""

from collections.abc import Mapping

from bot.domain.errors import InputError
from bot.files.settings import SETTINGS_PATH, SettingsError, parse_settings
from bot.github.errors import Refused
from bot.github.repository import InForce, Repository
from bot.settings import Settings

SPELLINGS = (SETTINGS_PATH, SETTINGS_PATH.removesuffix(".yml") + ".yaml")


def in_force(repo: Repository, *, fresh: bool = False) -> InForce:
    return repo.caches.settings.get(repo.name.lower(), lambda: _read(repo), fresh=fresh)


def settings_of(repo: Repository) -> tuple[Settings, str | None]:
    """The settings, and what is wrong with the file if it is broken."""
    found = in_force(repo)
    return found.settings, found.error


def parse_files(files: Mapping[str, bytes]) -> InForce:
    """The one file that there should be, by its name."""
    found = [_parse(name, content) for name, content in files.items()]
    if len(found) == 1:
        return found[0]
    # As in any broken settings, a dry run holds, and maintainers are told the error.
    settings = Settings(
        mode="dry-run" if any(it.settings.mode == "dry-run" for it in found) else "comment",
        maintainers=tuple(name for it in found for name in it.settings.maintainers),
    )
    names = " and ".join(files)
    return InForce(settings, names, f"{names} both exist; keep one of them")


def _parse(name: str, content: bytes) -> InForce:
    try:
        return InForce(parse_settings(content, name), name)
    except SettingsError as error:
        return InForce(error.salvaged, name, str(error))
    except InputError as error:
        return InForce(Settings(), name, str(error))


def _read(repo: Repository) -> InForce:
    try:
        files = _files(repo)
        return parse_files(files) if files else _read_shared(repo.sibling(".github"))
    except InputError as error:
        return InForce(Settings(), "the defaults", str(error))
    except Refused as error:
        if error.status != 403:
            raise
        problem = f"{SETTINGS_PATH}: cannot be read; grant the permission contents: read"
        return InForce(Settings(), "the defaults", problem)


def _read_shared(shared: Repository) -> InForce:
    try:
        shared.details()  # a repository out of reach answers for a file just as one without it does
        files = _files(shared, f"{shared.name}/")
    except Refused as error:
        if error.status == 401:  # says nothing about that repository
            raise
        why = f"{shared.name} could not be read: it does not exist, or the credentials do not reach it"
        return InForce(Settings(), f"the defaults (the repository has no settings file, and {why})")
    if files:
        return parse_files(files)
    return InForce(Settings(), f"the defaults (neither the repository nor {shared.name} has a settings file)")


def _files(repo: Repository, prefix: str = "") -> dict[str, bytes]:
    return {prefix + path: content for path in SPELLINGS if (content := repo.file(path)) is not None}
