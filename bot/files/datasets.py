"""The one reader of data sets. Every command that takes issues from a file goes through it."""

import io
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import IO

from pydantic import ValidationError

from bot.domain.errors import InputError
from bot.files.dates import day_comes_first
from bot.files.records import BODY, CREATED, EXPORT_FORMAT, TITLE, Record
from bot.files.rows import Row, read_rows
from bot.files.text import read_bytes

Needed = Collection[Sequence[str]]
TEXT: Needed = (TITLE, BODY)
SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv")


def is_named_as_data_set(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(SUFFIXES)


def is_data_set(data: bytes) -> bool:
    """Whether a file that could be one report starts with an issue's fields instead."""
    try:
        line, row = next(read_rows("", partial(io.BytesIO, data), TEXT))
    except (InputError, StopIteration):
        return data.strip() == b"[]"
    # Further down, or with a column that has no name, it is a Markdown table in a report.
    return line <= 3 and "" not in row and all(row.keys() & names for names in TEXT)


def read_records(path: Path, needed: Needed = TEXT) -> Iterator[Record]:
    """The file's issues in order, without pull requests. JSON Lines and tables are never held whole."""
    if not path.is_file():  # a pipe can be read only once
        return parse_records(str(path), read_bytes(path), needed)
    return _records(str(path), lambda: path.open("rb"), needed)


def parse_records(name: str, data: bytes, needed: Needed = TEXT) -> Iterator[Record]:
    return _records(name, partial(io.BytesIO, data), needed)


def read_all(paths: Iterable[Path]) -> list[Record]:
    """For commands that have nothing to say about no issues."""
    records: list[Record] = []
    for path in paths:
        found = list(read_records(path))
        if not found:
            raise InputError(f"{path}: holds no issues")
        records += found
    return records


def _records(name: str, opener: Callable[[], IO[bytes]], needed: Needed) -> Iterator[Record]:
    rows = partial(read_rows, name, opener, needed)

    @cache
    def day_first() -> bool | None:
        orders = {day_comes_first(row.get(key)) for _, row in rows() for key in CREATED} - {None}
        return orders.pop() if len(orders) == 1 else None

    @cache
    def is_anywhere(names: Sequence[str]) -> bool:
        return any(row.keys() & names for _, row in rows())

    issues = ((line, row) for line, row in rows() if not _is_pull_request(row))
    for ordinal, (line, row) in enumerate(issues, 1):
        where = f"{name}, line {line}"
        absent = [names for names in needed if not row.keys() & names]
        for names in absent:  # some writers leave out an empty field
            if len(absent) == len(needed) or not is_anywhere(names):
                raise InputError(f"{where}: no `{names[0]}` field")
        if str(row.get("exportformat") or EXPORT_FORMAT) != str(EXPORT_FORMAT):
            raise InputError(f"{where}: written by a newer issue-medic; upgrade to read it")
        try:
            record = Record.model_validate({**row, "row": row, "where": where}, context=day_first)
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"]))
            raise InputError(f"{where}: {field}: {first['msg'].removeprefix('Value error, ')}") from None
        yield record.completed(f"{Path(name).name}:{ordinal}")


def _is_pull_request(row: Row) -> bool:
    return isinstance(row.get("pullrequest"), dict) or row.get("pullrequest") is True
