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
from bot.rules.matching import Catalogue
from bot.rules.schema import RuleFile
from bot.rules.shared import Shared, Table

CATALOGUE = Path(bot.rules.__file__).parent / "catalogue"


def read_rule_file(path: Path) -> RuleFile:
    """It can use the shipped facts and causes, and its own."""
    table = read_table(path)
    shipped = [it for it in CATALOGUE.rglob("shared.toml") if not it.samefile(path)]
    shared = _shared({it: _shipped_table(it) for it in shipped} | {path: table})
    return _rule_file(path, table, shared, tested=False)


def read_catalogue(paths: Iterable[Path], *, tested: bool = False) -> Catalogue:
    """Of the project's own files, which are UTF-8."""
    tables = {path: _shipped_table(path) for path in paths}
    shared = _shared(tables)
    files = [_rule_file(path, table, shared, tested=tested) for path, table in tables.items()]
    rules = [rule for file in files for rule in file.rule]
    questions = [question for file in files for question in file.question]
    for kind, items in (("rule", rules), ("question", questions)):
        if twice := [name for name, count in Counter(item.id for item in items).items() if count > 1]:
            raise InputError(f"the {kind} id {twice[0]} is defined twice")
    return Catalogue(rules, questions, (name for file in files for name in file.retired))


@cache
def shipped_catalogue() -> Catalogue:
    """Its patterns are checked by the tests, which spares every start the compiling of thousands."""
    return read_catalogue(sorted(CATALOGUE.rglob("*.toml")), tested=True)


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


def _rule_file(path: Path, table: Table, shared: Shared, *, tested: bool) -> RuleFile:
    try:
        return RuleFile.model_validate(shared.filled(table), context={"tested": tested})
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(f"#{part + 1}" if isinstance(part, int) else part for part in first["loc"])
        raise InputError(f"{path}: {where}: {first['msg'].removeprefix('Value error, ')}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
