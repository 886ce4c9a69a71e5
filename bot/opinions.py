"""The language model on a live issue: the source that it is shown, and its caps where there is no store."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bot.domain.errors import InputError
from bot.domain.opinion import Consultation
from bot.github.errors import ForgeError
from bot.github.repository import Repository
from bot.llm.consulting import consult
from bot.llm.endpoint import Endpoint
from bot.llm.occasion import Occasion, spent
from bot.llm.source import SourceFile
from bot.reply.consulting import NO_COMMENT
from bot.reply.marker import read_marker


def source_in(repo: Repository, paths: list[str], version: str | None) -> SourceFile | None:
    """At the tag of the reporter's version, else on the default branch. A request can do without."""
    with suppress(ForgeError, InputError):
        for path in paths:
            if latest := repo.file(path):
                # Only a release: a commit's hash may name a fork's code.
                for tag in (f"v{version}", version) if version and "." in version else ():
                    if theirs := repo.file(path, tag):
                        return SourceFile(path, theirs.decode(errors="replace"), tag)
                return SourceFile(path, latest.decode(errors="replace"))
    return None


@dataclass(frozen=True)
class Direct:
    """Calls at once, and counts the day's calls from what they left on the forge."""

    endpoint: Endpoint
    login: str
    _made: dict[str, Consultation] = field(default_factory=dict)  # a failed write repeats the look

    def __call__(self, repo: Repository, occasion: Occasion) -> Consultation | None:
        if occasion.is_dry_run:  # it leaves nothing to count
            return None
        if occasion.key not in self._made:
            refusal = spent(self.endpoint, of_issue=occasion.calls, of_day=self._calls_today(repo))
            self._made[occasion.key] = refusal or consult(self.endpoint, occasion.request())
        return self._made[occasion.key]

    def _calls_today(self, repo: Repository) -> int:
        """All the calls of each issue that was touched today, which errs on the side of too many."""
        midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        calls = {
            it.number: 1 + bool(it.comments)
            for it in repo.issues(midnight)
            if (it.reactions or {}).get(NO_COMMENT)
        }
        for comment in repo.comments(midnight):
            if comment.author.lower() == self.login.lower() and (it := read_marker(comment.body)) and it.llm:
                calls[comment.number] = it.llm.calls
        return sum(calls.values())
