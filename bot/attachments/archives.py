"""The logs in a file, which may be an archive. Nothing is written to disk."""

import gzip
import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import IO

from bot.attachments.condense import condense, shows_error
from bot.attachments.limits import Limits, Unreadable
from bot.domain.errors import InputError
from bot.domain.thread import Attachment
from bot.files.text import decode

GZIP, ZIP = b"\x1f\x8b", b"PK\x03\x04"
_LOG_NAME = re.compile(r"(?:\.(?:txt|out|err)|(?:log|stderr|stdout)(?:\.\d+)?)$", re.IGNORECASE)
_NOT_A_LOG = re.compile(r"(?:^|/)(?:__MACOSX/|\.git/|CMakeLists\.txt$|change_?log)", re.IGNORECASE)
_DAMAGED = (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


def logs_in(name: str, data: bytes, limits: Limits) -> tuple[Attachment, ...]:
    """An archive's logs are named ARCHIVE/MEMBER, and those that show an error come first."""
    try:
        if data.startswith(GZIP):
            data = _read(gzip.GzipFile(fileobj=io.BytesIO(data)), limits.unpacked_bytes)
        if data.startswith(ZIP):
            members = _zip_members(data)
        elif data[257:262] == b"ustar":
            members = _tar_members(data)
        elif (text := _text(data, limits)) is not None:
            return (Attachment(name, text),)
        else:
            raise Unreadable("not text")
        logs = list(_member_logs(members, limits))
    except _DAMAGED:
        raise Unreadable("a damaged or encrypted archive") from None
    logs.sort(key=lambda log: not shows_error(log[1]))
    return tuple(Attachment(f"{name}/{member[-200:]}", text) for member, text in logs[: limits.logs])


def _member_logs(members: Iterator[tuple[str, IO[bytes]]], limits: Limits) -> Iterator[tuple[str, str]]:
    allowance = limits.unpacked_bytes
    for name, file in islice(members, limits.members):
        data = _read(file, allowance)
        allowance -= len(data)
        if text := _text(data, limits):
            yield name, text


def _zip_members(data: bytes) -> Iterator[tuple[str, IO[bytes]]]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    for member in archive.infolist():
        if _is_log(member.filename):
            # zipfile bounds what one read unpacks for deflate only, not for bzip2 or LZMA.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable("an unusual kind of compression")
            yield member.filename, archive.open(member)


def _tar_members(data: bytes) -> Iterator[tuple[str, IO[bytes]]]:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        for member in archive:
            if member.isfile() and _is_log(member.name) and (file := archive.extractfile(member)):
                yield member.name, file


def _is_log(name: str) -> bool:
    return bool(_LOG_NAME.search(name[-20:])) and not _NOT_A_LOG.search(name)


def _read(file: IO[bytes] | gzip.GzipFile, allowance: int) -> bytes:
    """Sizes are counted, since those that an archive declares can be false."""
    data = file.read(allowance + 1)
    if len(data) > allowance:
        raise Unreadable("too large when unpacked")
    return data


def _text(data: bytes, limits: Limits) -> str | None:
    try:
        text = decode(data, "attachment").replace("\0", "")  # a crash can leave NULs in a log
    except InputError:
        return None
    return condense(text, limits.characters)
