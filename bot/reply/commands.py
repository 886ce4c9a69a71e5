"""The `/diagnose` commands."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from bot.domain.categories import CATEGORIES, Category
from bot.domain.command_lines import FORGET, NAME, REMEMBER, last_command

_REACTIONS = {
    "mistyped": "confused",
    "void": "confused",
    "off": "eyes",
    "remember": "heart",
    "forget": "rocket",
}


@dataclass(frozen=True)
class Command:
    kind: Literal["run", "as", "off", "remember", "forget", "void", "mistyped"]  # void: nothing to remember
    category: Category | None = None
    closest: str | None = None  # the command that a mistyped one resembles

    @property
    def reaction(self) -> str:
        """A command that is edited into another kind earns another reaction, and so another run."""
        return _REACTIONS.get(self.kind, "+1")

    @property
    def teaches(self) -> bool:
        """It is about later issues, and tells the bot to do nothing on this one."""
        return self.kind in ("remember", "forget", "void")


_COMMANDS = {
    NAME: Command("run"),
    f"{NAME} off": Command("off"),
    REMEMBER: Command("remember"),
    FORGET: Command("forget"),
    **{f"{NAME} as {category}": Command("as", category) for category in CATEGORIES},
}


def find_command(body: str) -> Command | None:
    """The last command in a comment."""
    typed = last_command(body)
    return None if typed is None else _COMMANDS.get(typed) or Command("mistyped", closest=_closest(typed))


def _closest(typed: str) -> str:
    arguments = typed.partition(" ")[2]
    by_arguments = {command.partition(" ")[2]: command for command in _COMMANDS}
    return by_arguments[next(iter(get_close_matches(arguments, by_arguments, 1, 0.5)), "")]
