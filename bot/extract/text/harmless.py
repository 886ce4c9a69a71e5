"""Which literals are plainly no secret, by their shape or by their place in the line."""

from dataclasses import dataclass
from functools import lru_cache

from bot.extract.patterns import regex
from bot.extract.text.credentials import MASK
from bot.extract.text.ordinary import (
    BEFORE_A_NAME,
    BEFORE_AN_ASSERTIONS_MESSAGE,
    PLACE,
    PLACEHOLDER,
    REPOSITORY,
    SETTING,
    VERSION,
)
from bot.patterns import PatternSet

MAX_NAME = 40  # characters before a literal that can name the call or the keyword

RUN = regex(r"[A-Za-z0-9]{8,}")
SYLLABLE = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
CONSONANTS = regex(r"(?i)[b-df-hj-np-tv-xz]{7}")
UUID = regex(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
SIZES = regex(r"[a-z]{0,9}\d{1,4}(?:x\d{1,4})+[a-z]?")
# What stands for a value and is none: a mask, a format's field, an escape.
BLANK = regex(rf"\[{MASK[1:-1]}\]|\{{[\w.\[\]():!<>=, ]{{0,60}}\}}|%[-.\d]{{0,5}}[sdfr]|\\[nt](?![a-z])")

BASE_64 = regex(r"[A-Za-z0-9+/]{24,128}={0,2}")
PASSWORD = regex(r"(?=.*[A-Za-z])(?=.*\d)(?=.*[!@#$%^&*])(?!.*[._].*@|.*@.*[._])[\w!@#$%^&*.+=?~-]{6,40}")
QUOTATION = regex(r"(?<!\w)[\"']")
NOT_LIVE = regex(rf"(?i)xxx|your| |{MASK[1:-1]}")
# A statement that speaks of signing in makes any word a possible password.
SIGNING_IN = PatternSet(
    [
        r"(?i)log_?[io]n|sign_?in|auth(?:\b|[^o]|oriz)|passw|pwd|secret|credential|connect\b|bearer|smtp|ftp"
        r"|(?:api|access|app|private|account|subscription|licen[cs]e)[_-]?(?:key|id)|\b[as]k\b|密码|密钥|口令"
        r"|(?:\b|(?:hf|api|access|user|bot|hub)_)token\b|[\"'](?:admin|root)[\"'],",
        r"Client\b|\bAip[A-Z]|\bMinio|\bRedis|\bOpenAI",
    ]
)


def _is_gibberish(run: str) -> bool:
    pieces = SYLLABLE.findall(run)
    is_choppy = len(pieces) >= 5 and len(run) < 3.2 * len(pieces) and not SIZES.fullmatch(run)
    return is_choppy or (len(run) >= 16 and any(map(CONSONANTS.search, pieces)))


@lru_cache(maxsize=4096)
def has_gibberish(value: str, length: int = 8) -> bool:
    """Whether a part of at least this length was made by a machine, as keys and hashes are."""
    return bool(UUID.search(value)) or any(
        len(it) >= length and _is_gibberish(it) for it in RUN.findall(value)
    )


@dataclass(frozen=True, slots=True)
class Literal:
    value: str
    before: str  # the statement up to it
    is_quoted: bool  # it stands in a line that a comment may quote

    def signs_in(self) -> bool:
        return SIGNING_IN.occur_in(self.before)

    def is_harmless(self, *, is_key: bool) -> bool:
        """In a line that may be quoted, a word needs a reason to be shown; elsewhere, one to be hidden."""
        value = BLANK.sub("", self.value).strip()
        if sum(map(str.isalnum, value)) <= 3:
            return True
        if has_gibberish(value):
            return bool(VERSION.fullmatch(value) or PLACEHOLDER.fullmatch(value))
        if PASSWORD.fullmatch(value):
            return False
        if not (self.is_quoted or self.signs_in()):
            return True
        if any(shape.fullmatch(value) for shape in (PLACE, SETTING, VERSION, PLACEHOLDER)):
            return True
        if "://" in value:  # with a query or a password
            return False
        if (
            is_key
            or BEFORE_AN_ASSERTIONS_MESSAGE.search(self.before)
            or BEFORE_A_NAME.search(self.before[-MAX_NAME:])
        ):
            return True
        return bool(REPOSITORY.fullmatch(value)) and not self.signs_in()

    def is_telling_comment(self) -> bool:
        if self.value.startswith("include"):  # no comment, in C
            return False
        is_about_one = self.signs_in() or SIGNING_IN.occur_in(self.value)
        return is_about_one or has_gibberish(self.value) or bool(QUOTATION.search(self.value))

    def looks_like_a_credential(self) -> bool:
        """Hashes and ids are as random as keys, so the line must say what it is, or it must mix cases."""
        value = self.value
        if NOT_LIVE.search(value) or len(value) > 200 or PLACE.fullmatch(value):
            return False
        if self.signs_in():
            return has_gibberish(value, 12) or (len(value) >= 8 and bool(PASSWORD.fullmatch(value)))
        joined = value.replace("/", "").replace("+", "") if BASE_64.fullmatch(value) else value
        return self.is_quoted and value not in (value.lower(), value.upper()) and has_gibberish(joined, 24)
