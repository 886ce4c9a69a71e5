"""Patterns that capture. Those that only test are a `PatternSet`. Both are linear in time."""

import re
from functools import lru_cache
from typing import Any, cast

HAN = "\u4e00-\u9fff"


class _Late:
    """Compiled on first use: one report needs few patterns, and all of them take a tenth of a start."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, re.ASCII), name)
        setattr(self, name, found)
        return found


@lru_cache(maxsize=512)
def regex(pattern: str) -> re.Pattern[str]:
    """For capturing. Every repeat must be bounded or unable to restart, since this engine backtracks.

    Word boundaries are ASCII ones, so that a name is a word in the middle of a Chinese sentence.
    """
    return cast(re.Pattern[str], _Late(pattern))


def word(literal: str) -> str:
    r"""Like `\bliteral`, but with the literal first, which lets the engine skip ahead to it."""
    escaped = re.escape(literal)
    return f"{escaped}(?<![a-z0-9]{escaped})"
