"""Errors that recur and that no rule covers, each with a draft rule."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from bot.diagnose.category import sample_of
from bot.domain.categories import UNLABELLED
from bot.extract import redact
from bot.files.records import Record
from bot.offline.records import evidence_of
from bot.offline.words import issues
from bot.pipeline import Knowledge, catalogue_for
from bot.related import fingerprint
from bot.rules.matching import Strength
from bot.settings import Settings

MAX_MESSAGE = 300
MAX_LINKS = 5
# A path, a number or an address; a word; or any other single character.
_TOKEN = re.compile(
    r"(?P<varies>(?:[A-Za-z]:)?[\w.~-]*(?:[/\\]+[\w.-]+){2,}|\b(?:0x\w+|\d+(?:\.\d+)*)\b)|\w+|."
)


@dataclass(frozen=True)
class Occurrence:
    link: str
    message: str
    category: str  # the classifier's guess


def uncovered(records: Iterable[Record], settings: Settings, knowledge: Knowledge) -> list[list[Occurrence]]:
    """Groups of issues with one error, largest first."""
    catalogue, groups = catalogue_for(settings, knowledge.catalogue), defaultdict(list)
    for record in records:
        sample = sample_of(evidence_of(record, settings), catalogue)
        error = sample.evidence.error
        if error and not any(hit.strength <= Strength.ROOT_ERROR_GENERAL for hit in sample.hits):
            chances = knowledge.model.predict(sample)
            found = Occurrence(
                redact(record.url or record.id), error.message, max(chances, key=chances.__getitem__)
            )
            groups[fingerprint(error.message)].append(found)
    return sorted((group for key, group in groups.items() if key and len(group) > 1), key=len, reverse=True)


def drafts(groups: Iterable[list[Occurrence]], taken: Iterable[str]) -> str:
    """A rule file that loads as it stands; its sentences are left to write."""
    names, parts = set(taken), ["format = 1\n"]
    for group in groups:
        messages = list(dict.fromkeys(it.message[:MAX_MESSAGE] for it in group))
        pattern = shared_pattern(messages)
        name = _new_name(pattern, names)
        names.add(name)
        guesses = Counter(it.category for it in group if it.category not in UNLABELLED).most_common(1)
        links = "".join(f"#   {' '.join(it.link.split())}\n" for it in group[:MAX_LINKS])
        parts.append(
            f"# {issues(len(group))}:\n{links}"
            f'[[rule]]\nid = "{name}"\ncategory = "{guesses[0][0] if guesses else "other-failure"}"\n'
            f"match = [{_toml(pattern)}]\n"
            'meaning = { en = "TODO: what the error means", zh = "TODO：这个报错的含义" }\n'
            'cause = [{ en = "TODO: a known cause, with its fix", zh = "TODO：已知原因及解决办法" }]\n'
            f"examples = [{', '.join(map(_toml, messages[:2]))}]\n"
        )
    return "\n".join(parts)


def shared_pattern(messages: list[str]) -> str:
    """What the messages have in common, in order, less paths and numbers."""
    first, *others = ([None if it["varies"] else it[0] for it in _TOKEN.finditer(text)] for text in messages)
    pieces = list(first)
    for other in others:
        blocks = SequenceMatcher(None, pieces, other, autojunk=False).get_matching_blocks()
        pieces = [piece for block in blocks for piece in (*pieces[block.a : block.a + block.size], None)]
    texts = "".join(piece or "\n" for piece in pieces).split("\n")
    literals = [text.strip() for text in texts if any(map(str.isalpha, text))] or [messages[0]]
    return ".*".join(re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", text) for text in literals)


def _new_name(pattern: str, taken: set[str]) -> str:
    stem = "-".join(re.findall(r"[a-z][a-z0-9]{1,29}", pattern.lower())[:6])[:70].strip("-") or "error"
    candidates = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 3)))
    return next(name for name in candidates if name not in taken)


def _toml(text: str) -> str:
    """A literal string where possible, since it leaves backslashes alone."""
    return f"'{text}'" if "'" not in text and text.isprintable() else json.dumps(text, ensure_ascii=False)
