"""A live issue on which a call is due, as the server and the Action are handed it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.domain.opinion import Consultation
from bot.llm.endpoint import Endpoint
from bot.llm.request import Request
from bot.reply.consulting import MAX_CALLS


@dataclass(frozen=True)
class Occasion:
    key: str  # the same while the question is
    calls: int  # so far, as the thread shows them
    is_dry_run: bool
    request: Callable[[], Request]  # reads source from the forge


def spent(endpoint: Endpoint, *, of_issue: int, of_day: int) -> Consultation | None:
    if of_issue >= MAX_CALLS:
        return Consultation(failure="issue-cap", detail=f"{MAX_CALLS} calls for this issue")
    if of_day >= endpoint.calls_per_day:
        return Consultation(
            failure="day-cap", detail=f"{endpoint.calls_per_day} calls for this repository today"
        )
    return None
