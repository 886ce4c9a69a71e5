"""What a project is called, and which labels ask for its version."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.project.profile.labels import key

_ASKS = re.compile(r"versions?|release|版本号?|版本信息")
_PLAIN = re.compile(
    r"\b(?:what|which|is|of|our|the|your|are|you|do|using|use|running|used|installed|software|package|library|app"
    r"|project|name|and|or|number|commit|id|hash|branch|information|info|required|optional)\b|的|使用|您|你|软件|项目|必填"
)


def initials(name: str) -> str:
    """`dlc` for DeepLabCut. Two letters would stand for too much."""
    letters = "".join(re.findall(r"[A-Z](?=[a-z])", name)).lower()
    return letters if len(letters) > 2 else ""


@lru_cache(maxsize=256)
def naming(*names: str) -> str:
    """A pattern for any of the names, in lower-case text."""
    spellings = sorted({"[-_ ]?".join(map(re.escape, key(it).split())) for it in names} - {""})
    return f"(?<![a-z0-9])(?:{'|'.join(spellings) or '(?!)'})(?![a-z])"


def asks_version(label: str, names: Iterable[str]) -> int:
    """2 for a label's key that asks for the project's version by name, 1 for one that names nothing else."""
    if not _ASKS.search(label):
        return 0
    name = naming(*names)
    if re.search(
        rf"{name} ?(?:的|package |library )?(?:{_ASKS.pattern})|(?:version|release) of {name}", label
    ):
        return 2
    return int(not _PLAIN.sub("", _ASKS.sub("", re.sub(name, "", label))).strip())
