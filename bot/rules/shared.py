"""What rule files say once and use often: named facts and shared causes. Both are filled in on reading."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

Table = Mapping[str, Any]

_NAMED_FACT = re.compile(r"\{\{([a-z0-9-]+)\}\}")
TAKES_PATTERNS = frozenset(
    ("text", "not_text", "error", "not_error", "prose", "not_prose", "title", "tried", "signs", "against")
)
_ALL_MUST_HOLD = TAKES_PATTERNS | {"facts", "not_facts"}


@dataclass(frozen=True)
class Shared:
    facts: Mapping[str, str] = field(default_factory=dict)
    causes: Mapping[str, Table] = field(default_factory=dict)

    def extended(self, files: Iterable[Table]) -> "Shared":
        facts, causes = dict(self.facts), dict(self.causes)
        for file in files:
            for known, new in ((facts, file.get("facts", {})), (causes, file.get("causes", {}))):
                if twice := known.keys() & new.keys():
                    raise ValueError(f"{min(twice)} is defined twice")
                known.update(new)
        return Shared(facts, causes)

    def filled(self, file: Table) -> dict[str, Any]:
        """The file without its definitions, and with each name replaced by what it stands for."""
        return {key: self._filled(key, it) for key, it in file.items() if key not in ("facts", "causes")}

    def _filled(self, key: str, value: Any) -> Any:
        if isinstance(value, str):
            named = key in TAKES_PATTERNS and _NAMED_FACT.fullmatch(value)
            return _look_up(self.facts, named[1], "fact") if named else value
        if isinstance(value, list):
            return [self._filled(key, it) for it in value]
        if not isinstance(value, dict):
            return value
        if key == "values":  # its keys are the names of values, and each holds a pattern
            return {name: self._filled("text", it) for name, it in value.items()}
        if key == "cause" and "use" in value:
            shared = _look_up(self.causes, value["use"], "shared cause")
            both = (
                {"when": _merged(shared["when"], value["when"])}
                if "when" in shared and "when" in value
                else {}
            )
            value = {"id": value["use"], **shared, **value, **both}
            del value["use"]
        return {name: self._filled(name, it) for name, it in value.items()}


def _merged(shared: Any, own: Any) -> Any:
    """Both conditions must hold. An empty key lifts the shared one, and one of alternatives replaces it."""
    if not (isinstance(shared, dict) and isinstance(own, dict)):
        return own
    merged = shared | own
    for key in shared.keys() & own.keys():
        if own[key] and key == "values":
            merged[key] = _merged(shared[key], own[key])
        elif own[key] and key in _ALL_MUST_HOLD and isinstance(own[key], list):
            merged[key] = [*shared[key], *(it for it in own[key] if it not in shared[key])]
    return merged


def _look_up(known: Mapping[str, Any], name: str, kind: str) -> Any:
    if name not in known:
        raise ValueError(f"there is no {kind} named {name}")
    return known[name]
