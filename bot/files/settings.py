"""A repository's settings file. Each error names the line, and the closest valid key or value."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.domain.errors import InputError
from bot.files.rules import shipped_catalogue
from bot.files.text import decode, read_bytes
from bot.files.yaml import LineError, load_yaml
from bot.settings import Settings

SETTINGS_PATH = ".github/issue-medic.yml"
MAX_BYTES = 256 * 1024

Place = Sequence[str | int]


class SettingsError(InputError):
    def __init__(self, message: str, salvaged: Settings) -> None:
        super().__init__(message)
        self.salvaged = salvaged


def read_settings(path: Path) -> Settings:
    return parse_settings(read_bytes(path), str(path))


def parse_settings(content: bytes, name: str = SETTINGS_PATH) -> Settings:
    if len(content) > MAX_BYTES:
        raise InputError(f"{name}: too large, at {len(content):,} bytes; the limit is {MAX_BYTES:,}")
    text, data = decode(content, name), None
    try:
        data = load_yaml(text)
        return _validate(data)
    except LineError as fault:
        line, cause = fault.args
        raise SettingsError(
            f"{name}, line {line + 1}: {' '.join(cause.split())}", _salvage(text, data)
        ) from None


def json_schema() -> dict[str, Any]:
    about = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": SETTINGS_PATH}
    return about | Settings.model_json_schema() | about


def _validate(data: Any) -> Settings:
    given = {} if data is None else data
    if isinstance(given, dict):
        # A section whose lines are all commented out reads as null, and this file's format is the default.
        given = {key: it for key, it in given.items() if it is not None and (key, it) != ("format", "1")}
    try:
        settings = Settings.model_validate(given)
    except ValidationError as error:
        # A mistyped key also shows as a missing one, and the typo is the better thing to be told.
        first = min(error.errors(), key=lambda it: it["type"] != "extra_forbidden")
        place, line = _locate(data, first["loc"])
        raise LineError(line, _explain(first, place)) from None
    for place, cause in _unknown_ids(settings):
        raise LineError(_locate(data, place)[1], cause)
    return settings


def _locate(data: Any, location: Place) -> tuple[Place, int]:
    """As much of pydantic's location as is in the file, and its line."""
    line = 0
    for depth, part in enumerate(location):
        if isinstance(data, dict) and part in data:
            with contextlib.suppress(KeyError, TypeError):  # a key that came by a merge has no line here
                line = data.lc.key(part)[0]  # type: ignore[attr-defined]
        elif isinstance(data, list) and isinstance(part, int):
            line = data.lc.item(part)[0]  # type: ignore[attr-defined]
        else:
            return location[:depth], line
        data = data[part]
    return location, line


def _explain(error: ErrorDetails, place: Place) -> str:
    where = ".".join(part for part in place if isinstance(part, str))[:100] or "the file"
    if error["type"] in ("extra_forbidden", "invalid_key") or "[key]" in error["loc"]:
        return f"unknown key {where}{_closest(where.rpartition('.')[2], _choices(place[:-1]))}"
    if error["type"] == "missing":
        return f"{where} lacks the key {error['loc'][-1]}"
    if place == ("format",):
        return f"format {str(error['input'])[:50]} is newer than this release reads, or no format at all"
    if error["type"] == "literal_error" and (choices := _choices(place)):
        return f"{where} cannot be {str(error['input'])[:50]}{_closest(error['input'], choices)}"
    shapes = {"tuple_type": "a list", "dict_type": "keys and values", "model_type": "keys and values"}
    if error["type"] in shapes:
        return f"{where} should be {shapes[error['type']]}"
    return f"{where}: {error['msg'].removeprefix('Value error, ')}"


def _choices(place: Place) -> list[str]:
    """The keys or values that the schema allows at a place."""
    schema = Settings.model_json_schema()

    def options(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
        node = schema["$defs"][node["$ref"].split("/")[-1]] if "$ref" in node else node
        yield node
        for option in (*node.get("anyOf", ()), *filter(None, [node.get("propertyNames")])):
            yield from options(option)

    nodes = [schema]
    for part in place:
        inner = (
            it.get("properties", {}).get(part) or it.get("items") or it.get("additionalProperties")
            for it in nodes
        )
        nodes = [option for node in inner if isinstance(node, dict) for option in options(node)]
    names = (
        name for it in nodes for name in (*it.get("properties", ()), *it.get("enum", ()), it.get("const"))
    )
    return [str(name) for name in names if name is not None]


def _closest(word: object, choices: Iterable[str]) -> str:
    closest = get_close_matches(str(word)[:100].lower(), list(choices), n=1, cutoff=0)
    return f"; the closest valid one is {closest[0]}" if closest else ""


def _unknown_ids(settings: Settings) -> Iterator[tuple[Place, str]]:
    own = settings.rules
    if not (settings.ask or own.add or own.disable):
        return
    shipped = shipped_catalogue()
    for index, rule in enumerate(own.disable):
        if rule not in shipped.rules and rule not in shipped.retired:
            yield ("rules", "disable", index), f"unknown rule {rule}{_closest(rule, shipped.rules)}"
    questions = {*shipped.questions, *(question.id for question in own.questions)}
    asks: dict[Place, Sequence[str]] = {("ask", category): ids for category, ids in settings.ask.items()}
    asks |= {("rules", "add", index, "ask"): rule.ask for index, rule in enumerate(own.add)}
    for place, ids in asks.items():
        for index, question in enumerate(ids):
            if question not in questions:
                yield (*place, index), f"unknown question {question}{_closest(question, questions)}"


def _salvage(text: str, data: Any) -> Settings:
    """What holds even in a broken file: a dry run writes nothing, and maintainers are told the error."""
    is_dry = re.search(r"""^[^#\n]*\bmode["']? *:\s*["']?dry-run""", text, re.MULTILINE)
    names = data.get("maintainers") if isinstance(data, dict) else None
    maintainers = tuple(map(str, names)) if isinstance(names, list) else ()
    return Settings(mode="dry-run" if is_dry else "comment", maintainers=maintainers)
