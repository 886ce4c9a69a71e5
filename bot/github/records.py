"""Issues and comments as the API lists them. Optional fields may be absent or null."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from bot.domain.thread import LabelEvent
from bot.reply.marker import read_marker

Json = dict[str, Any]


def login_of(user: Json | None) -> str:
    return str((user or {}).get("login") or "ghost")


def is_bot(user: Json | None) -> bool:
    return (user or {}).get("type") == "Bot" or login_of(user).endswith("[bot]")


def label_event_of(item: Json) -> LabelEvent | None:
    """None for an event of another kind."""
    if item.get("event") not in ("labeled", "unlabeled"):
        return None
    at = datetime.fromisoformat(item["created_at"])
    return LabelEvent(item["label"]["name"], item["event"] == "labeled", login_of(item.get("actor")), at)


def _reactions(item: Json) -> dict[str, int] | None:
    rollup = item.get("reactions")
    if not isinstance(rollup, dict):
        return None
    return {name: count for name, count in rollup.items() if count and name not in ("url", "total_count")}


@dataclass(frozen=True)
class IssueRecord:
    number: int
    url: str  # of its page
    title: str
    body: str
    author: str
    by_bot: bool
    association: str  # GitHub's author_association, which hides private members
    is_open: bool
    state_reason: str | None
    locked: bool
    labels: tuple[str, ...]
    comments: int  # how many
    reactions: dict[str, int] | None  # counts by kind; None where the forge does not say
    created_at: datetime
    updated_at: datetime
    closed_at: datetime | None

    @classmethod
    def of(cls, item: Json) -> Self:
        return cls(
            number=item["number"],
            url=item.get("html_url") or "",
            title=item.get("title") or "",
            body=item.get("body") or "",
            author=login_of(item.get("user")),
            by_bot=is_bot(item.get("user")),
            association=item.get("author_association") or "NONE",
            is_open=item.get("state") != "closed",
            state_reason=item.get("state_reason"),
            locked=bool(item.get("locked") or item.get("is_locked")),
            labels=tuple(it if isinstance(it, str) else it["name"] for it in item.get("labels") or ()),
            comments=item.get("comments") or 0,
            reactions=_reactions(item),
            created_at=datetime.fromisoformat(item["created_at"]),
            updated_at=datetime.fromisoformat(item.get("updated_at") or item["created_at"]),
            closed_at=datetime.fromisoformat(item["closed_at"]) if item.get("closed_at") else None,
        )


@dataclass(frozen=True)
class PullRecord:
    """A merged pull request."""

    number: int
    title: str
    merged_at: datetime

    @classmethod
    def of(cls, item: Json, repo: str) -> Self | None:
        """None for one of another repository, which may be private."""
        merged_at = (item.get("pull_request") or {}).get("merged_at")
        if not merged_at or (item.get("repository") or {}).get("full_name", "").lower() != repo.lower():
            return None
        return cls(item["number"], item.get("title") or "", datetime.fromisoformat(merged_at))


@dataclass(frozen=True)
class CommentRecord:
    id: int
    number: int  # of its issue or pull request
    url: str
    body: str
    author: str
    by_bot: bool
    association: str
    reactions: dict[str, int] | None
    created_at: datetime
    updated_at: datetime

    @classmethod
    def of(cls, item: Json) -> Self:
        number = (item.get("issue_url") or "").rpartition("/")[2]
        return cls(
            id=item["id"],
            number=int(number) if number.isdigit() else 0,
            url=item.get("html_url") or "",
            body=item.get("body") or "",
            author=login_of(item.get("user")),
            by_bot=is_bot(item.get("user")),
            association=item.get("author_association") or "NONE",
            reactions=_reactions(item),
            created_at=datetime.fromisoformat(item["created_at"]),
            updated_at=datetime.fromisoformat(item.get("updated_at") or item["created_at"]),
        )

    def is_bots_own(self, login: str) -> bool:
        return self.author.lower() == login.lower() and read_marker(self.body) is not None
