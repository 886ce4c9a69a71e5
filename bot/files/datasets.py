"""The one reader of data sets. Every command that takes issues from a file goes through it."""

import gzip
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import IO

from pydantic import ValidationError

from bot.domain.errors import InputError
from bot.files.dates import Order, shared_orders
from bot.files.records import BODY, CREATED, EXPORT_FORMAT, TITLE, Record
from bot.files.rows import JSON_START, Row, read_rows
from bot.files.text import read_bytes

Needed = Collection[Sequence[str]]
TEXT: Needed = (TITLE, BODY)
SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv")
ROWS_TO_TELL = 10
MARKDOWN_RULE = re.compile(r"\s*:?[-=]+:?\s*")


def is_named_as_data_set(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(SUFFIXES)


def is_data_set(data: bytes) -> bool:
    """Whether a file that could be one report starts with issues instead."""
    found: list[tuple[int, Row]] = []
    with suppress(InputError):  # a fault below good rows is a data set's, and is reported when it is read
        found.extend(islice(read_rows("", partial(io.BytesIO, data), TEXT), ROWS_TO_TELL))
    if not found:
        return data.strip() == b"[]"
    line, first = found[0]
    if line > 3 or "" in first or not all(first.keys() & names for names in TEXT):
        return False
    if all(isinstance(cell, str) and MARKDOWN_RULE.fullmatch(cell) for cell in first.values()):
        return False
    # A report goes on below its table, in lines that do not fill the columns.
    return is_json(data) or not any(None in row.values() for _, row in found)


def is_json(data: bytes) -> bool:
    """By its first characters, in any of the encodings."""
    start = gzip.GzipFile(fileobj=io.BytesIO(data)).read(100) if data.startswith(b"\x1f\x8b") else data[:100]
    return bool(JSON_START.match(start.decode("ascii", "ignore").replace("\0", "")))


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
    def date_orders() -> set[Order]:
        return shared_orders(row.get(key) for _, row in rows() for key in CREATED)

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
            record = Record.model_validate({**row, "row": row, "where": where}, context=date_orders)
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"]))
            raise InputError(f"{where}: {field}: {first['msg'].removeprefix('Value error, ')}") from None
        yield record.completed(f"{Path(name).name}:{ordinal}")


def _is_pull_request(row: Row) -> bool:
    return isinstance(row.get("pullrequest"), dict) or row.get("pullrequest") is True
