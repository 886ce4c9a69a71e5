"""Read a file however it was saved, and write one whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import charset_normalizer

from bot.domain.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def best_reading(data: bytes, name: str) -> charset_normalizer.CharsetMatch:
    """Valid UTF-8 is UTF-8, even where its few accents would pass for Chinese in GBK."""
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0)
    best = next((it for it in readings if it.encoding == "utf_8"), readings.best())
    if best is None:
        raise InputError(f"{name}: not text in UTF-8, UTF-16, GBK or Windows-1252")
    return best


def decode(data: bytes, name: str) -> str:
    return str(best_reading(data, name))


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def write_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    """A failed or interrupted write leaves the old file whole. A link to it and its permissions stay."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
