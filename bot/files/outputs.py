"""Where a command may write: never over a file of another kind, nor under another kind's name."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from bot.domain.errors import InputError
from bot.files.arrays import load_arrays
from bot.files.exports import read_export

# Endings that tell people and programs what a file holds. Any other ending promises nothing.
TELLING_SUFFIXES = {
    *(".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet", ".xml"),
    *(".html", ".htm", ".pdf", ".docx", ".md", ".txt", ".log", ".png", ".jpg", ".svg"),
    *(".joblib", ".yml", ".yaml", ".toml", ".py", ".db", ".sqlite", ".gz", ".zip", ".tar", ".xz", ".bz2"),
}


@dataclass(frozen=True)
class Kind:
    name: str
    suffixes: tuple[str, ...]  # the usual one first
    holds: Callable[[Path], bool]  # whether an existing file is of this kind
    may_be_gzipped: bool = False


def _is_page(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(200).lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith((b"<!doctype html", b"<html"))


def _is_model(path: Path) -> bool:
    try:
        load_arrays(path, newest_format=sys.maxsize)
    except InputError:
        return False
    return True


def _is_export(path: Path) -> bool:
    read_export(path)  # refuses any other file in its own words
    return True


PAGE = Kind("an HTML page", (".html", ".htm"), _is_page)
MODEL = Kind("a model", (".joblib",), _is_model)
EXPORT = Kind("JSON Lines", (".jsonl", ".ndjson", ".json"), _is_export, may_be_gzipped=True)


def check_output(path: Path, kind: Kind, inputs: Iterable[Path]) -> None:
    """Before the work, not after it."""
    if path.exists() and not path.is_file():  # a device or a pipe would be replaced, not written to
        raise InputError(f"{path}: {'Is a directory' if path.is_dir() else 'not a regular file'}")
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist")
    if path.resolve() in (it.resolve() for it in inputs):
        raise InputError(f"{path}: is also an input; write to another file")
    suffix = Path(path.name.removesuffix(".gz") if kind.may_be_gzipped else path.name).suffix.lower()
    if suffix in TELLING_SUFFIXES and suffix not in kind.suffixes:
        raise InputError(
            f"{path}: the output is {kind.name}, not {suffix}; end its name in {kind.suffixes[0]}"
        )
    if path.exists() and path.stat().st_size and not kind.holds(path):
        raise InputError(f"{path}: exists and is not {kind.name}; remove it or write to another file")
