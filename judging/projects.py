"""A repository's issues, each with the threads, docs and releases that existed on its day."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from bot.files.records import UNDATED, Record
from bot.offline.records import index_of
from bot.project import Project
from bot.related import Index
from bot.settings import Settings
from judging.history import History


@dataclass(frozen=True)
class Situated:
    record: Record
    earlier: Index | None = None
    project: Project | None = None


def situated(names: Sequence[str], issues: Mapping[str, Record], clones: Path | None) -> Iterator[Situated]:
    """`clones` holds git directories named OWNER+NAME. Without it, an issue is read on its own."""
    drawn = sorted((issues[it] for it in names), key=lambda it: (it.repo, it.created_at or UNDATED))
    if clones is None:
        yield from (Situated(issues[it]) for it in names)
        return
    for repo, records in groupby(drawn, key=lambda it: it.repo):
        earlier = index_of((it for it in issues.values() if it.repo == repo), Settings())
        clone = clones / repo.replace("/", "+")
        history = History(clone, repo) if clone.exists() else None
        for record in records:
            # The start of its month, which spares building the index anew for every issue.
            day = record.created_at and record.created_at.replace(day=1, hour=0, minute=0, second=0)
            yield Situated(record, earlier, history.knowledge(day) if history and day else None)
