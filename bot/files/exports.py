"""The file that `export` writes, and the journal beside it from which an interrupted run resumes."""

import contextlib
import gzip
import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bot.domain.errors import InputError
from bot.files.records import EXPORT_FORMAT
from bot.files.text import read_bytes, write_atomically

Json = dict[str, Any]

JOURNAL_START = b'\n{"export_format": '


def read_export(path: Path) -> list[Json]:
    """An earlier export, field for field. Any other file is refused, since it would be overwritten."""
    data = read_bytes(path) if path.exists() else b""
    try:
        text = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode("utf-8-sig")
        rows = [json.loads(line) for line in text.split("\n") if line.strip()]
        is_newer = any(row["export_format"] > EXPORT_FORMAT for row in rows)
    except (ValueError, LookupError, TypeError, OSError, EOFError, zlib.error):
        raise InputError(f"{path}: exists and is not an export; remove it or choose another --out") from None
    if is_newer:
        raise InputError(f"{path}: written by a newer issue-medic; upgrade to update it")
    return rows


def write_export(path: Path, rows: Iterable[Json]) -> None:
    lines = (_line({**row, "export_format": EXPORT_FORMAT}) for row in rows)
    write_atomically(path, gzip.compress(b"".join(lines), mtime=0) if path.suffix == ".gz" else lines)


class Journal:
    """What has been fetched and is not yet in the export, in the order of arrival."""

    def __init__(self, export: Path) -> None:
        self._path = export.with_name(f"{export.name}.part")
        self._lines: list[Json] = []
        data = read_bytes(self._path) if self._path.exists() else b""
        if not JOURNAL_START.startswith(data[: len(JOURNAL_START)]):
            raise InputError(f"{self._path}: exists and is not an export's journal; choose another --out")
        for line in data.split(b"\n"):
            with contextlib.suppress(ValueError):  # the line that was being written
                self._lines.append(json.loads(line))

    def entries(self, stream: str) -> list[Json]:
        key = {"export_format": EXPORT_FORMAT, "stream": stream}
        return [line["item"] for line in self._lines if key.items() <= line.items()]

    def add(self, stream: str, item: Json) -> None:
        line = {"export_format": EXPORT_FORMAT, "stream": stream, "item": item}
        self._lines.append(line)
        try:
            with self._path.open("ab") as file:
                file.write(b"\n" + _line(line))  # the last run may have left its line unfinished
        except OSError as error:
            raise InputError(f"{self._path}: {error.strerror}") from None

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)


def _line(row: Json) -> bytes:
    text = json.dumps(row, ensure_ascii=False)
    for separator in "\x85\u2028\u2029":  # some readers end a line at these
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return f"{text}\n".encode(errors="replace")
