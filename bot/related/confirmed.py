"""The earlier issues of one look at a live issue."""

from collections.abc import Iterable

from bot.domain.evidence import Evidence
from bot.domain.thread import Thread
from bot.related.closeness import Match
from bot.related.index import Index


class Confirmed(Index):
    """One thread's closest issues, of which those that can be shown or cited have just been read."""

    def __init__(self, matches: Iterable[Match], *, lacks_cited: bool) -> None:
        super().__init__()
        self._matches = list(matches)
        self.lacks_cited = lacks_cited  # an issue that the bot's comment cites could not be read

    def matches(self, thread: Thread, evidence: Evidence) -> list[Match]:
        return self._matches
