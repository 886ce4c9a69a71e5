"""A comment on an earlier issue, from a forge or a data set."""

from dataclasses import dataclass
from datetime import datetime

from bot.related.answers.model import Role


@dataclass(frozen=True)
class Reply:
    body: str
    url: str | None = None
    author: str = ""
    by_bot: bool = False
    by_maintainer: bool = False
    by_reporter: bool = False
    created_at: datetime | None = None  # a data set gives it, so that an issue sees no later answer
    serial: int = 0  # a forge's id for it, which orders replies of the same second

    @property
    def role(self) -> Role:
        return "maintainer" if self.by_maintainer else "reporter" if self.by_reporter else "other"
