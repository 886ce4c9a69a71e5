"""One HTML file with every group, each of which unfolds to its issues."""

from pathlib import Path

from bot.digest import layout
from bot.digest.summary import Json
from bot.offline.html.pages import write_page


def write_digest(path: Path, digest: Json) -> None:
    write_page(path, "digest.html", None, report=digest, **layout.sections(digest), **layout.HELPERS)
