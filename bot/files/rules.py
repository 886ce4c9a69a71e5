"""Rule files, and the catalogue that ships with the package."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from io import StringIO
from pathlib import Path

import rtoml  # four times as fast as tomllib, and every start reads the catalogue
from pydantic import ValidationError

import bot.rules
from bot.domain.errors import InputError
from bot.files.text import read_text
from bot.rules.entry import Entry
from bot.rules.matching import Catalogue
from bot.rules.schema import TESTED, QuestionSpec, Rule, RuleFile
from bot.rules.shared import Shared, Table

CATALOGUE = Path(bot.rules.__file__).parent / "catalogue"


def read_rule_file(path: Path) -> RuleFile:
    """It can use the shipped facts and causes, and its own."""
    table = read_table(path)
    shipped = [it for it in CATALOGUE.rglob("shared.toml") if not it.samefile(path)]
    shared = _shared({it: _shipped_table(it) for it in shipped} | {path: table})
    return _rule_file(path, table, shared)


def read_catalogue(paths: Iterable[Path]) -> Catalogue:
    """Of the project's own files, which are UTF-8. Everything in them is checked."""
    tables = {path: _shipped_table(path) for path in paths}
    shared = _shared(tables)
    files = [_rule_file(path, table, shared) for path, table in tables.items()]
    rules = [rule for file in files for rule in file.rule]
    questions = [question for file in files for question in file.question]
    for kind, items in (("rule", rules), ("question", questions)):
        if twice := [name for name, count in Counter(item.id for item in items).items() if count > 1]:
            raise InputError(f"the {kind} id {twice[0]} is defined twice")
    return Catalogue(rules, questions, (name for file in files for name in file.retired))


@cache
def shipped_catalogue() -> Catalogue:
    """The tests check it whole, so a start compiles no pattern and reads only the rules that match."""
    tables = {path: _shipped_table(path) for path in sorted(CATALOGUE.rglob("*.toml"))}
    shared = _shared(tables)
    rules = (_entry(rule, shared) for table in tables.values() for rule in table.get("rule", ()))
    questions = (
        QuestionSpec.model_validate(shared.filled(question), context=TESTED)
        for table in tables.values()
        for question in table.get("question", ())
    )
    return Catalogue(
        rules, questions, (name for table in tables.values() for name in table.get("retired", ()))
    )


def _entry(rule: Table, shared: Shared) -> Entry:
    def read() -> Rule:
        return Rule.model_validate(shared.filled(rule), context=TESTED)

    return Entry(
        rule["id"], rule.get("category", "unclear"), rule.get("on", "error"), rule.get("match", ()), read
    )


def read_table(path: Path) -> Table:
    return _parsed(path, StringIO(read_text(path), newline=None).read())  # any encoding and line end


def _shipped_table(path: Path) -> Table:
    return _parsed(path, path.read_text("utf-8"))


def _parsed(path: Path, text: str) -> Table:
    try:
        return rtoml.loads(text)
    except rtoml.TomlParsingError as error:
        raise InputError(f"{path}: {error}") from None


def _shared(tables: dict[Path, Table]) -> Shared:
    shared = Shared()
    for path, table in tables.items():
        try:
            shared = shared.extended([table])
        except (ValueError, AttributeError) as error:
            raise InputError(f"{path}: {error}") from None
    return shared


def _rule_file(path: Path, table: Table, shared: Shared) -> RuleFile:
    try:
        return RuleFile.model_validate(shared.filled(table))
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(f"#{part + 1}" if isinstance(part, int) else part for part in first["loc"])
        raise InputError(f"{path}: {where}: {first['msg'].removeprefix('Value error, ')}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
