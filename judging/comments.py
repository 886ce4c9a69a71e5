"""The bot's comment on an issue, with the candidates that it was made of."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.diagnose.choice import choose
from bot.diagnose.ranking import rank
from bot.files.records import Record
from bot.offline.records import outcome_of
from bot.pipeline import Knowledge, case_of
from bot.settings import Settings


class Comment(NamedTuple):
    text: str
    parts: Sequence[str] = ()
    chance: float | None = None


def comment_on(record: Record, settings: Settings, knowledge: Knowledge) -> Comment | None:
    """A `comment` field in the data takes the bot's place, which is how a judge is checked."""
    if given := record.text("comment"):
        return Comment(given)
    if not (text := outcome_of(record, settings, knowledge).comment):
        return None
    case = case_of(record.thread(), settings, knowledge)
    lead = choose(case, rank(case, knowledge.ranker), knowledge.ranker).lead
    return (
        Comment(text, [it.candidate.id for it in lead.parts], round(lead.chance, 4))
        if lead
        else Comment(text)
    )
