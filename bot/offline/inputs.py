"""What `diagnose` takes: a report, a data set, a screenshot, an archive of logs or an issue's URL."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from bot.domain.errors import InputError
from bot.domain.thread import Thread
from bot.files.datasets import is_data_set, is_named_as_data_set, parse_records, read_records
from bot.files.records import UNDATED, Record
from bot.files.text import decode, read_bytes
from bot.settings import Settings

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class Case:
    id: str
    thread: Thread  # as if it had just been opened
    settings: Settings


def cases_in(source: str, title: str | None, settings: Settings | None) -> Iterator[Case]:
    """`settings` replaces the defaults, and those of a live issue's repository."""
    if source.startswith(("http://", "https://")):
        from bot.offline.issue_url import (
            live_issue,
        )  # only this input needs GitHub's client, which is slow to import

        thread, settings = live_issue(source, settings)
        yield Case(f"{thread.repo}#{thread.number}", thread, settings)
        return
    for found in _read(source):
        if isinstance(found, Record):
            yield Case(found.id, found.thread(), settings or Settings())
        else:
            yield Case(Path(source).name, replace(found, title=title or ""), settings or Settings())


def count_cases(source: str) -> int:
    """For a progress bar. A fault in the file is left for `cases_in` to report in its turn."""
    path = Path(source)
    try:
        return sum(1 for _ in read_records(path)) if is_named_as_data_set(path) and path.is_file() else 1
    except InputError:
        return 1


def _read(source: str) -> Iterator[Record | Thread]:
    path = Path(source)
    if is_named_as_data_set(path):
        yield from read_records(path)
        return
    name = "standard input" if source == STANDARD_INPUT else source
    data = sys.stdin.buffer.read() if source == STANDARD_INPUT else read_bytes(path)
    if is_data_set(data):
        yield from parse_records(name, data)
        return
    from bot.attachments.local import read_local

    attachments = read_local(path) if source != STANDARD_INPUT and path.is_file() else None
    body = "" if attachments is not None else decode(data, name)
    yield Thread("", body, UNDATED, attachments=attachments or ())
