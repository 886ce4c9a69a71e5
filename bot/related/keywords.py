"""What to ask a forge's search for, when there is no index to ask."""

import re

from bot.domain.command_lines import FORGET, REMEMBER
from bot.related.entry import Text
from bot.related.fingerprints import fingerprint
from bot.related.terms import terms_of, without_filler

MAX_WORDS = 6  # GitHub takes five operators
_WORD = re.compile(r"[a-z]\w{2,35}|[\u4e00-\u9fff]{2,4}", re.ASCII)


def searches(text: Text) -> list[str]:
    """All of the error's main words, then any of the title's. Only words: no qualifier can come from them."""
    queries = " ".join(_main_words(fingerprint(text.error))), " OR ".join(_main_words(text.title))
    return [query for query in queries if query]


def lesson_searches(text: Text) -> list[str]:
    """For the issues with this error where an answer was taught, and then those where one was taken back."""
    words = " ".join(_main_words(fingerprint(text.error)))
    return [f'{words} "{command.removeprefix("/")}"' for command in (REMEMBER, FORGET) if words]


def _main_words(text: str) -> list[str]:
    words = dict.fromkeys(filter(terms_of, _WORD.findall(without_filler(text).lower())))
    words.pop("not", None)
    return sorted(words, key=lambda word: -len(word.encode()))[:MAX_WORDS]
