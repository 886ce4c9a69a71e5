"""Read a file however it was saved, and write one whole or not at all."""

import os
import re
import shutil
from collections.abc import Iterable
from functools import partial
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import IO

import chardet

from bot.domain.errors import InputError

# Without Windows-1252: any bytes are valid in it, so it would claim one GBK report in six.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030")
SAMPLE_BYTES = 2**18
_TERMINAL_CODES = bytes.maketrans(b"\b\x1b", b"  ")  # chardet takes colours and progress bars for binary
_CONTROL = re.compile("[\x01-\x06\x0e-\x1a]")


def encoding_of(stream: IO[bytes] | BufferedIOBase) -> str:
    """Judged where the text stops being plain ASCII, which is the same in UTF-8 and GBK."""
    blocks = iter(partial(stream.read, SAMPLE_BYTES), b"")
    sample = next((it for it in blocks if not it.isascii() or b"\0" in it), b"") + next(blocks, b"")
    found = chardet.detect(
        sample[: max(len(sample) - 2, 4)].translate(_TERMINAL_CODES),  # a cut character can pass for GBK
        max_bytes=2 * SAMPLE_BYTES,
        include_encodings=ENCODINGS,
        no_match_encoding="utf-8",
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes, name: str) -> str:
    """A damaged byte costs one character, not the file."""
    text = data.decode(encoding_of(BytesIO(data)), errors="replace")
    if len(_CONTROL.findall(text, 0, 2000)) > 50:
        raise InputError(f"{name}: not text in UTF-8, UTF-16 or GBK")
    return text


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_text(path: Path) -> str:
    """A file that a person saved. The project's own files are UTF-8, and need none of this."""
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
