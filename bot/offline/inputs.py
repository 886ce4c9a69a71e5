"""What `diagnose` takes: a report, a data set, a screenshot, an archive of logs or an issue's URL."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from bot.attachments.archives import GZIP, ZIP
from bot.attachments.condense import condense
from bot.attachments.limits import Limits
from bot.attachments.local import read_local
from bot.domain.errors import InputError
from bot.domain.thread import Thread
from bot.files.datasets import is_data_set, is_json, is_named_as_data_set, parse_records, read_records
from bot.files.records import UNDATED, Record
from bot.files.text import decode
from bot.settings import Settings

STANDARD_INPUT = "-"
MAX_REPORT_BYTES = Limits().file_bytes
MAX_REPORT_CHARACTERS = 2**21  # of a longer log: its head, its tail and the regions around its errors


@dataclass(frozen=True)
class Case:
    id: str
    thread: Thread  # as if it had just been opened
    settings: Settings


def cases_in(source: str, title: str | None, settings: Settings | None) -> Iterator[Case]:
    """`settings` replaces the defaults, and those of a live issue's repository."""
    if source.startswith(("http://", "https://")):
        from bot.offline.issue_url import live_issue  # GitHub's client is slow to import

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
    try:
        with nullcontext(sys.stdin.buffer) if source == STANDARD_INPUT else path.open("rb") as stream:
            data = stream.read(MAX_REPORT_BYTES + 1)
            is_cut = len(data) > MAX_REPORT_BYTES
            holds_issues = is_data_set(data) or (is_cut and not data.startswith(GZIP) and is_json(data))
            if is_cut and not (holds_issues or data.startswith((GZIP, ZIP))):
                raise InputError(
                    f"{name}: over {MAX_REPORT_BYTES // 2**20} MiB, the limit for one report; "
                    "give the part with the failure, such as the output of `tail -n 5000`"
                )
            data += stream.read()
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    if holds_issues:
        yield from parse_records(name, data)
    elif (attachments := read_local(name, data)) is not None:
        yield Thread("", "", UNDATED, attachments=attachments)
    else:
        yield Thread("", condense(decode(data, name), MAX_REPORT_CHARACTERS), UNDATED)
