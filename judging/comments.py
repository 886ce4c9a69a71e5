"""The bot's comment on an issue, with the candidates that it was made of."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.diagnose.case import Case
from bot.diagnose.choice import choose
from bot.diagnose.ranking import rank
from bot.domain.answer import Answer
from bot.pipeline import Knowledge, case_of, pipeline
from bot.settings import Settings
from judging.projects import Situated


class Comment(NamedTuple):
    text: str
    parts: Sequence[str] = ()
    chance: float | None = None
    answers: Sequence[Answer] = ()


def case_in(it: Situated, settings: Settings, knowledge: Knowledge) -> Case:
    return case_of(it.record.thread(), settings, knowledge, earlier=it.earlier, project=it.project)


def comment_on(it: Situated, settings: Settings, knowledge: Knowledge) -> Comment | None:
    """A `comment` field in the data takes the bot's place, which is how a judge is checked."""
    if given := it.record.text("comment"):
        return Comment(given)
    thread = it.record.thread()
    outcome = pipeline(thread, settings, knowledge, thread.created_at, earlier=it.earlier, project=it.project)
    if not outcome.comment:
        return None
    case = case_in(it, settings, knowledge)
    if not (lead := choose(case, rank(case, knowledge.ranker), knowledge.ranker).lead):
        return Comment(outcome.comment)
    parts = [part.candidate.id for part in lead.parts]
    return Comment(outcome.comment, parts, round(lead.chance, 4), outcome.diagnosis.answers)
