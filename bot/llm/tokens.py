"""Sizes in tokens, estimated without a tokenizer, since every model has its own."""

import re

# A short word, up to three digits, a pair of signs, an indent or one other character.
_TOKEN = re.compile(r" ?[A-Za-z]{1,6}|\d{1,3}| ?[!-/:-@\[-`{-~]{1,2}|\s{1,8}|.", re.ASCII)


def tokens_in(text: str) -> int:
    return len(_TOKEN.findall(text))


def cut(text: str, budget: int) -> str:
    """Both ends stay, because a message often closes with its point."""
    tokens = _TOKEN.findall(text)
    if len(tokens) <= budget:
        return text
    return "".join((*tokens[: budget * 2 // 3], " [...] ", *tokens[-(budget // 3) :]))
