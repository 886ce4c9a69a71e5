"""A rule as the catalogue lists it. A report matches a handful, so the others need not be read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.domain.categories import Category
from bot.rules.schema import Rule, Scope


@dataclass(eq=False)
class Entry:
    id: str
    category: Category
    on: Scope
    match: Sequence[str]
    read: Callable[[], Rule]

    @classmethod
    def of(cls, rule: "Rule | Entry") -> "Entry":
        if isinstance(rule, Entry):
            return rule
        return cls(rule.id, rule.category, rule.on, rule.match, lambda: rule)

    @cached_property
    def rule(self) -> Rule:
        return self.read()
