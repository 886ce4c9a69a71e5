"""Errors that recur and that no rule covers, each with a draft rule that passes its own examples."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from bot import markdown
from bot.classifier.features import Sample
from bot.diagnose.category import hits_of
from bot.domain.categories import UNLABELLED
from bot.extract import redact
from bot.files.records import Record
from bot.offline.records import entry_of, evidence_of
from bot.offline.rules.drafts import Draft
from bot.offline.rules.examples import problems
from bot.pipeline import Knowledge, catalogue_for
from bot.related import fingerprint
from bot.rules.matching import Catalogue, Strength
from bot.rules.schema import Rule
from bot.rules.subject import Subject
from bot.settings import Settings

MAX_MESSAGE = 300
MAX_EXAMPLES = 2
MAX_ANSWERS = 3
MIN_LETTERS = 3  # of a pattern, beside an exception's class

_CLASS = re.compile(r"[\w.\\]*(?:Error|Exception|Warning|Interrupt|Exit)\b|\berr(?:or|no)\b", re.IGNORECASE)
_SPAN = re.compile(r"`[^`\n]*`")
_MARKUP = re.compile(r"[@<*`]|__|!\[|#\d|^[#\s]", re.MULTILINE)
# A path, a number or an address; a word; or any other single character.
_TOKEN = re.compile(
    r"(?P<varies>(?:[A-Za-z]:)?[\w.~-]*(?:[/\\]+[\w.-]+){2,}|\b(?:0x\w+|\d+(?:\.\d+)*)\b)|\w+|."
)


@dataclass(frozen=True)
class Occurrence:
    record: Record
    message: str
    excerpt: str
    category: str  # the classifier's guess

    @property
    def link(self) -> str:
        return redact(self.record.url or self.record.id)


def uncovered(records: Iterable[Record], settings: Settings, knowledge: Knowledge) -> list[Draft]:
    """The most frequent first. An error that gives no sound rule is left out."""
    catalogue = catalogue_for(settings, knowledge.catalogue)
    taken, found = {*knowledge.catalogue.rules, *catalogue.rules}, []
    for group in _groups(records, settings, catalogue, knowledge):
        if draft := _draft(group, taken, settings):
            taken.add(draft.rule["id"])
            found.append((draft, Rule.model_validate(draft.rule)))
    together = catalogue.changed([rule for _, rule in found], (), ())
    return [draft for draft, rule in found if not any(problems(rule, together, settings))]


def _groups(
    records: Iterable[Record], settings: Settings, catalogue: Catalogue, knowledge: Knowledge
) -> list[list[Occurrence]]:
    groups = defaultdict(list)
    for record in records:
        evidence = evidence_of(record, settings)
        matches = catalogue.match(Subject(evidence))
        is_covered = any(
            it.strength <= Strength.ROOT_ERROR_GENERAL or settings.rules.puts_first(it.rule) for it in matches
        )
        if evidence.error and not is_covered:
            chances = knowledge.model.predict(Sample(evidence, hits_of(matches)))
            message, excerpt = evidence.error.message, markdown.fence(evidence.excerpt)
            found = Occurrence(record, message[:MAX_MESSAGE], excerpt, max(chances, key=chances.__getitem__))
            groups[fingerprint(message)].append(found)
    return sorted((group for key, group in groups.items() if key and len(group) > 1), key=len, reverse=True)


def _draft(group: list[Occurrence], taken: set[str], settings: Settings) -> Draft | None:
    pattern = shared_pattern(list(dict.fromkeys(it.message for it in group)))
    if sum(map(str.isalpha, _CLASS.sub("", pattern))) < MIN_LETTERS:
        return None
    answers = _answers(group, settings)
    guesses = Counter(it.category for it in group if it.category not in UNLABELLED).most_common(1)
    fields: dict[str, Any] = {
        "id": _new_name(pattern, taken),
        "category": guesses[0][0] if guesses else "other-failure",
        "match": [pattern],
    }
    if answers:
        fields["reply"] = _inert(answers[0][1])
    else:
        fields |= {"meaning": "TODO: what the error means", "cause": ["TODO: a known cause, with its fix"]}
    examples = _examples(Rule.model_validate(fields), group, settings)
    return Draft(fields | {"examples": examples}, [it.link for it in group], answers) if examples else None


def _answers(group: list[Occurrence], settings: Settings) -> list[tuple[str, str]]:
    """The best of each issue: first one that was taught or that worked, then the clearest."""
    quoted = [
        (solution.worked, solution.chance, solution.url or it.link, solution.passage)
        for it in group
        for solution in [one for one in entry_of(it.record, settings).fate.solutions if one.passage][:1]
        if solution.passage and solution.worked >= 0
    ]
    best: dict[str, str] = {}
    for _, _, link, passage in sorted(quoted, key=lambda it: (it[1] == 1, *it[:2]), reverse=True):
        best.setdefault(passage, link)
    return [(link, passage) for passage, link in best.items()][:MAX_ANSWERS]


def _inert(passage: str) -> str:
    """A passage is plain text, and a reply is Markdown."""
    return markdown.fence(passage.splitlines()) if _MARKUP.search(_SPAN.sub("x", passage)) else passage


def _examples(rule: Rule, group: list[Occurrence], settings: Settings) -> list[str]:
    """Some messages are read as an error only with the lines around them."""
    alone = Catalogue([rule], ())

    def passes(example: str) -> bool:
        return not any(problems(rule.model_copy(update={"examples": (example,)}), alone, settings))

    distinct = list({it.message: it for it in group}.values())[:MAX_EXAMPLES]
    found = (next(filter(passes, (it.message, it.excerpt)), None) for it in distinct)
    return list(filter(None, found))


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
