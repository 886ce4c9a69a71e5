"""Which rules fit a report, best first."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from bot.domain.categories import Category
from bot.rules.entry import Entry
from bot.rules.patterns import PatternSet, search
from bot.rules.schema import QuestionSpec, Rule, Scope
from bot.rules.subject import Subject, error_text
from bot.rules.values import has_values

MAX_OTHER_ERRORS = 4


class Strength(IntEnum):
    """How much a match says, strongest first."""

    ROOT_ERROR = 0
    LOG = 1
    ROOT_ERROR_GENERAL = 2
    OTHER_ERROR = 3
    SYMPTOM = 4
    WEAK = 5
    CATEGORY = 6

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Match:
    rule: Rule
    strength: Strength
    values: Mapping[str, str]
    length: int = 0
    line: str = ""

    @property
    def order(self) -> tuple[int, int, int]:
        """Of two equally strong matches, the one that rests on more evidence goes first."""
        when = self.rule.when
        return self.strength, -when.clues if when else 0, -self.length


class Catalogue:
    def __init__(
        self, rules: Iterable[Rule | Entry], questions: Iterable[QuestionSpec], retired: Iterable[str] = ()
    ) -> None:
        self.retired = frozenset(retired)
        self._entries = {rule.id: Entry.of(rule) for rule in rules}
        self.questions = {question.id: question for question in questions}
        self._on: dict[Scope, list[Entry]] = {}
        for entry in self._entries.values():
            self._on.setdefault(entry.on, []).append(entry)
        self._patterns = {
            scope: [(entry, pattern) for entry in entries for pattern in entry.match]
            for scope, entries in self._on.items()
        }
        self._sets = {scope: PatternSet([it for _, it in pairs]) for scope, pairs in self._patterns.items()}

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        """Reads them all, which matching never does."""
        return {entry.id: entry.rule for entry in self._entries.values()}

    def changed(
        self, add: Collection[Rule], questions: Collection[QuestionSpec], disable: Collection[str]
    ) -> "Catalogue":
        """A repository's own catalogue. A rule with a shipped rule's id replaces it."""
        left_out = {*disable, *(rule.id for rule in add)}
        kept = [entry for entry in self._entries.values() if entry.id not in left_out]
        return Catalogue([*add, *kept], [*self.questions.values(), *questions])

    def match(self, subject: Subject) -> list[Match]:
        best: dict[str, Match] = {}
        for match in sorted(self._matches(subject), key=lambda match: match.order):
            reply = match.rule.reply
            if not reply or has_values(reply.en + reply.zh, match.values):
                best.setdefault(match.rule.id, match)
        return list(best.values())

    def first_checks(self, subject: Subject, category: Category) -> list[Match]:
        """The rules for a report of which only the category is known."""
        matches = [
            Match(entry.rule, Strength.CATEGORY, subject.values)
            for entry in self._on.get("category", ())
            if entry.category == category and subject.meets(entry.rule.when, subject.values)
        ]
        return sorted(matches, key=lambda match: match.order)

    def _matches(self, subject: Subject) -> Iterator[Match]:
        evidence = subject.evidence
        if evidence.error:
            root = subject.error
            yield from self._search(subject, "error", root, Strength.ROOT_ERROR, Strength.ROOT_ERROR_GENERAL)
        for error in evidence.other_errors[:MAX_OTHER_ERRORS]:
            # No general rule: a family's causes for a side error would pass for those of the root.
            yield from self._search(subject, "error", error_text(error), Strength.OTHER_ERROR, None)
        yield from self._search(subject, "log", subject.text, Strength.LOG, Strength.WEAK)
        yield from self._search(subject, "prose", subject.complaint, Strength.SYMPTOM, Strength.WEAK)
        for rule in (entry.rule for entry in self._on.get("facts", ())):
            if subject.meets(rule.when, subject.values):
                yield Match(rule, Strength.WEAK if rule.general else Strength.SYMPTOM, subject.values)

    def _search(
        self, subject: Subject, scope: Scope, text: bytes, specific: Strength, general: Strength | None
    ) -> Iterator[Match]:
        for index in self._sets[scope].matching(text) if scope in self._sets else ():
            entry, pattern = self._patterns[scope][index]
            rule = entry.rule
            strength = general if rule.general else specific
            if strength is None or not (found := search(pattern, text)):
                continue
            values = dict(subject.values)
            for extra in rule.capture:
                if captured := search(extra, text) or search(extra, subject.text):
                    values |= captured.values
            values |= found.values
            if subject.meets(rule.when, values):
                yield Match(rule, strength, values, found.length, found.line)
