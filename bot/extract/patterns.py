"""Patterns that capture. Those that only test are a `PatternSet`. Both are linear in time."""

import re
from functools import lru_cache

HAN = "\u4e00-\u9fff"


@lru_cache(maxsize=512)
def regex(pattern: str) -> re.Pattern[str]:
    """For capturing. Every repeat must be bounded or unable to restart, since this engine backtracks.

    Word boundaries are ASCII ones, so that a name is a word in the middle of a Chinese sentence.
    """
    return re.compile(pattern, re.ASCII)


def word(literal: str) -> str:
    r"""Like `\bliteral`, but with the literal first, which lets the engine skip ahead to it."""
    escaped = re.escape(literal)
    return f"{escaped}(?<![a-z0-9]{escaped})"
