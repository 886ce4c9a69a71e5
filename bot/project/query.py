"""A report as something to look for: its error word for word, and its symptom by its rare terms."""

import math
import re
from collections.abc import Iterable
from itertools import pairwise

from bot.domain.evidence import Evidence
from bot.project.index import Index
from bot.project.terms import terms, worth
from bot.related.fingerprints import fingerprint
from bot.related.sameness import core, is_commonplace
from bot.related.terms import words_of

QUOTED = 0.7  # from this share on, a text quotes the error
SHORT = 6  # pairs of words
LONG_QUOTE = 8  # pairs of words: docs quote only the start of a long message

_ASKS_HOW = re.compile(
    r"(?i)\b(?:how (?:to|do|can)|where|is there|can i|is it possible)\b|如何|怎[么样]|哪里"
)
_NUMBERING = re.compile(r"^(?:FAQ|Q)? ?[\d.]{1,10}")
_WORD = re.compile(r"[a-z_]\w*|[\u4e00-\u9fff]", re.ASCII)
_PATH = re.compile(r"(?<![^\s'\"(\[`])[^\s'\"(\[`/\\]*+[/\\][^\s'\")\],`]*")
_TYPE = re.compile(r"^(?:[\w.]{0,80}(?:Error|Exception|Warning)|error|ERROR|fatal): ?")
_NAMED = re.compile(
    r"['\"`‘]([A-Za-z_][\w.-]{0,60})['\"`’]|named ([\w.]{1,60})"
    r"|\b([\w+.-]{1,60})\.(?:so|dll|h)\b|find -(l\w+)"
)
FAILS = re.compile(
    r"(?i)error|exception|fail|fatal|crash|fault|n[o']t\b|\bno\b|cannot|unable|invalid|missing|out of"
    r"|denied|warning|problem|issue|unsupported|undefined|killed|错|失败|异常|无法|问题|不"
)


def _words(text: str) -> list[str]:
    return _WORD.findall(_PATH.sub(lambda it: " " + _library(it[0]), text).lower())


def _library(path: str) -> str:
    name = path.replace("\\", "/").rpartition("/")[2]
    return name if ".so" in name or ".dll" in name else ""


def _ends(log: str) -> str:
    return f" {log[:4000]} {log[4000:][-4000:]}"


class Query:
    def __init__(self, evidence: Evidence, names: Iterable[str]) -> None:
        message = evidence.error.message[:400] if evidence.error else ""
        message = message if FAILS.search(message) else ""  # a line of the README, pasted, is no error
        said = _TYPE.sub("", message)
        words = _words(said)
        if len(words) < 3:  # `KeyError: 'x'` needs its type, and a type alone says nothing
            words = _words(message)[-3:] if words else []
        self._pairs = set(pairwise(words))
        self._named = {it for groups in _NAMED.findall(said) for it in _words("".join(groups))}
        # A short message, such as "No such file or directory", is only as telling as the file that it names.
        paths = _PATH.findall(said) if len(self._pairs) < SHORT else []
        self._file = paths[-1].replace("\\", "/").rpartition("/")[2].lower() if paths else ""
        self._own = terms(" ".join(names))
        self._longest = max(words, key=len, default="")
        self.error_terms = terms(" ".join(words))
        self.title = terms(evidence.title[:300]) - self._own
        self.told = self.title | terms(evidence.prose[:1500]) | self.error_terms
        detail = evidence.error.detail if evidence.error else ()
        self.printed = self.told | terms(" ".join([*detail, *evidence.excerpt])[:2000] + _ends(evidence.log))
        self._title_words = set(words_of(evidence.title[:300]))
        self.is_chinese = evidence.language == "zh"
        self.clues = {
            "asks_how": float(bool(_ASKS_HOW.search(evidence.title))),
            "has_error": float(bool(message)),
            "only_warning": float(bool(re.match(r"(?i)\w{0,30}warning", message))),
            "common_error": float(bool(message) and is_commonplace(core(fingerprint(message)))),
        }

    def error_in(self, line: str) -> float:
        """How much of the error the line quotes. Another module, key or library makes it another error."""
        if not self._pairs or not self.error_terms:
            return 0
        words = _words(line)
        shared = len(self._pairs.intersection(pairwise(words)))
        share = shared / len(self._pairs)
        if shared >= LONG_QUOTE:
            share = max(share, 0.75 + share / 4)
        elif len(self._pairs) < 3:
            share *= 0.85
        elif self._longest not in words:
            share *= 0.7
        return share if self._named.issubset(words) and self._file in line.lower() else share / 2

    def symptom_in(self, heading: str, index: Index) -> dict[str, float]:
        """A heading is the report's symptom when each says most of what the other does."""
        asked = terms(_NUMBERING.sub("", heading)) - self._own
        title_in_heading = index.share(self.title, asked)
        heading_in_title = index.share(asked, self.title)
        heading_in_report = index.share(asked, self.told)
        shared = min(1, math.fsum(map(worth, self.title & asked & self._title_words)) / 4)
        both = math.sqrt(title_in_heading * (heading_in_title + heading_in_report) / 2)
        other_error = self._named and _NAMED.search(heading) and not self._named.issubset(_words(heading))
        is_slight = len(asked & self.error_terms) < 3
        return {
            "title_in_heading": title_in_heading,
            "heading_in_report": heading_in_report,
            "heading_in_error": 0 if other_error or is_slight else index.share(asked, self.error_terms),
            "shared_terms": shared,
            "symptom": both * min(1, 0.2 + 1.1 * shared) * (0.2 if other_error else 1),
        }
