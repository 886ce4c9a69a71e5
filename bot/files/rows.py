"""The rows of a JSON Lines, JSON, CSV or TSV file, gzipped or not, read as they are needed."""

import csv
import gzip
import io
import json
import re
import unicodedata
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import IO, Any

from bot.domain.errors import InputError
from bot.files.text import encoding_of

Row = dict[str, Any]  # by `column_key`
Lines = Iterator[tuple[int, str]]

MAX_LINES_ABOVE_HEADER = 50
DELIMITERS = ",;\t|"
JSON_START = re.compile(r"\s*(\{|\[\s*([{\[\]]|$))")
BLANK = re.compile(r"\s*")

csv.field_size_limit(2**31 - 1)


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """One spelling for `created_at`, `createdAt` and `Created At`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def read_rows(
    name: str, opener: Callable[[], IO[bytes]], needed: Collection[Sequence[str]]
) -> Iterator[tuple[int, Row]]:
    """Each row with its line. A table's header is the first line with one of each `needed` set of names."""
    try:
        with opener() as stream, _text(name, stream) as text:
            lines: Lines = enumerate(text, 1)
            for number, line in lines:
                first = line.lstrip("\ufeff")
                if first.strip():
                    lines = chain([(number, first)], lines)
                    is_json = JSON_START.match(first)
                    yield from _json_rows(name, lines) if is_json else _table_rows(name, lines, needed)
                    return
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{name}: the gzip data is damaged or cut short") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None


def _text(name: str, stream: IO[bytes]) -> IO[str]:
    magic = stream.read(4)
    stream.seek(0)
    if magic == b"PK\3\4":
        raise InputError(f"{name}: a workbook or zip archive; save the issues as CSV or JSON")
    data: Any = gzip.GzipFile(fileobj=stream) if magic.startswith(b"\x1f\x8b") else stream
    encoding = encoding_of(data)
    data.seek(0)
    return io.TextIOWrapper(data, encoding, errors="replace", newline="")


def _json_rows(name: str, lines: Lines) -> Iterator[tuple[int, Row]]:
    for number, line in lines:
        try:
            values = list(_json_values(line, number))
        except (ValueError, RecursionError):  # the value goes on below
            values = _json_document(name, line + "".join(rest for _, rest in lines), number)
        for start, value in values:
            for item in _unwrapped(value):
                if not isinstance(item, dict):
                    raise InputError(f"{name}, line {start}: expected an issue as a JSON object")
                yield start, {column_key(key): cell for key, cell in item.items()}


def _json_document(name: str, text: str, number: int) -> list[tuple[int, Any]]:
    try:
        return list(_json_values(text, number))
    except json.JSONDecodeError as error:
        line = number + text.count("\n", 0, len(text[: error.pos].rstrip()) if _cut_off(error) else error.pos)
        raise InputError(f"{name}, line {line}: not valid JSON: {error.msg.removesuffix(' at')}") from None
    except (ValueError, RecursionError):
        raise InputError(f"{name}, line {number}: JSON that is too deep or has too long a number") from None


def _cut_off(error: json.JSONDecodeError) -> bool:
    """The parser notices an unfinished line of JSON Lines only at the start of the next."""
    return error.colno == 1 and error.doc[error.pos : error.pos + 1] in ("{", "")


def _json_values(text: str, line: int) -> Iterator[tuple[int, Any]]:
    """Values one after another, as `gh api --paginate` and `jq` print them. An array gives its items."""
    decoder, position, counted = json.JSONDecoder(), 0, 0
    while (position := _skip_blank(text, position)) < len(text):
        value, end = decoder.raw_decode(text, position)
        starts = [(position, value)]
        if isinstance(value, list):
            starts = []
            for item in value:
                position = _skip_blank(text, position + 1)
                starts.append((position, item))
                position = _skip_blank(text, decoder.raw_decode(text, position)[1])
        for start, item in starts:
            line, counted = line + text.count("\n", counted, start), start
            yield line, item
        position = end


def _skip_blank(text: str, position: int) -> int:
    match = BLANK.match(text, position)
    return match.end() if match else position


def _unwrapped(value: Any) -> list[Any]:
    """A page of results stands for its issues."""
    if isinstance(value, dict) and "title" not in value:
        value = value.get("items", value.get("issues", value))
    return value if isinstance(value, list) else [value]


def _table_rows(name: str, lines: Lines, needed: Collection[Sequence[str]]) -> Iterator[tuple[int, Row]]:
    above, header, delimiter, padded = _header(name, lines, needed)
    reader = csv.reader(
        (line for _, line in lines), delimiter=delimiter, skipinitialspace=padded, strict=True
    )
    start = above + 1
    try:
        for cells in reader:
            if "".join(cells[len(header) :]).strip():
                raise csv.Error(f"{len(cells)} cells under {len(header)} column names")
            row: Row = dict.fromkeys(header)  # None for the cells that a short row lacks
            for key, cell in zip(header, cells, strict=False):
                # Jira repeats a column for each label.
                row[key] = f"{row[key]}\n{cell}" if row[key] and cell else row[key] or cell
            if any((row.get(key) or "").strip() for names in needed for key in names):  # not a gap or a total
                yield start, row
            start = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {start}: {error}; check the row's quotation marks") from None


def _header(name: str, lines: Lines, needed: Collection[Sequence[str]]) -> tuple[int, list[str], str, bool]:
    """The header's line, its columns, the delimiter, and whether a space follows each delimiter."""
    for number, line in lines:
        for delimiter in DELIMITERS:
            keys = [column_key(cell) for cell in next(csv.reader([line], delimiter=delimiter), [])]
            if all(set(keys) & set(names) for names in needed):
                return number, keys, delimiter, f"{delimiter} " in line
        if number > MAX_LINES_ABOVE_HEADER:
            break
    wanted = " and ".join(f"`{names[0]}`" for names in needed)
    raise InputError(f"{name}, line 1: neither JSON nor a table whose header names {wanted}")
