"""A first pass over the files of a digest: how many issues they hold, and when they end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

from bot.domain.errors import InputError
from bot.files.datasets import read_records
from bot.files.records import Record


@dataclass(frozen=True)
class Survey:
    paths: Sequence[Path]
    total: int
    undated: int
    latest: datetime  # when the last issue was opened

    @classmethod
    def of(cls, paths: Sequence[Path]) -> Self:
        dates: list[datetime | None] = []
        for path in paths:
            if path.exists() and not (path.is_file() or path.is_dir()):
                raise InputError(f"{path}: a digest reads its data twice; save it as a file first")
            found = [it.created_at for it in read_records(path)]
            if not any(found):
                lack = "no issue has a `created_at`, which a digest needs" if found else "holds no issues"
                raise InputError(f"{path}: {lack}")
            dates += found
        return cls(paths, len(dates), dates.count(None), max(filter(None, dates)))

    def records(self) -> Iterator[Record]:
        return (record for path in self.paths for record in read_records(path))
