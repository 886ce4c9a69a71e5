"""Where Gitea's API differs from GitHub's."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any, ClassVar

from bot.domain.thread import LabelEvent
from bot.github.client import Json, Query
from bot.github.records import CommentRecord, login_of
from bot.github.repository import RECENT, Repository

API_PREFIX = "/api/v1"
TREE_PAGES = 20  # of 1,000 entries


class GiteaRepository(Repository):
    ISSUE_FILTER: ClassVar[Query] = {"type": "issues", "limit": 50}
    FULL_PAGE: ClassVar[Query] = {"limit": 50}
    AT_COMMIT: ClassVar[str] = "src/commit"

    def tree(self, commit: str) -> Iterator[Json]:
        for page in range(1, TREE_PAGES + 1):
            found = self.client.get(f"{self.path}/git/trees/{commit}", {"recursive": "true", "page": page})
            yield from found["tree"] or ()
            if not (found["truncated"] and found["tree"]):
                return

    def _fixing(self, event: Json, number: int) -> Json | None:
        return event.get("ref_issue") if event.get("ref_action") == "closes" else None

    def label_events(self, number: int) -> Iterator[LabelEvent]:
        for item in self.client.pages(f"{self.path}/issues/{number}/timeline"):
            if item["type"] == "label" and item["label"]:
                at = datetime.fromisoformat(item["created_at"])
                yield LabelEvent(item["label"]["name"], item["body"] == "1", login_of(item["user"]), at)

    def recent_comments(self) -> Iterator[CommentRecord]:
        """Its list cannot be turned round, so these are the first of the last month."""
        return islice(self.comments(datetime.now(UTC) - timedelta(days=30)), RECENT)

    def label_key(self, name: str) -> str:
        return next((str(it["id"]) for it in self._labels() if it["name"] == name), "0")

    def _search(self, terms: str, limit: int) -> Any:
        return self.client.get(
            f"{self.path}/issues", {"q": terms, "state": "all", "type": "issues", "limit": limit}
        )
