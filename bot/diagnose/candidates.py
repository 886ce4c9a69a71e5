"""Everything that could be said of a report. The ranker gives each its chance."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.diagnose.case import Case
from bot.diagnose.questions import open_questions, possible_questions
from bot.domain.answer import Answer
from bot.domain.diagnosis import Question
from bot.domain.evidence import Frame
from bot.rules.causes import Weighed, weigh_causes
from bot.rules.matching import Match

CAUSES_BY_RANK = (4, 2, 2)  # how many causes the best rules put forward
MAX_QUESTIONS = 4


@dataclass(frozen=True)
class RuleCause:
    match: Match
    weighed: Weighed | None  # None for a rule whose headline says all
    rule_rank: int
    rank: int  # among its rule's causes: first those that the report points to

    @property
    def id(self) -> str:
        cause = self.weighed and (self.weighed.cause.id or self.weighed.position + 1)
        return f"{self.match.rule.id}/{cause}" if cause else self.match.rule.id

    @property
    def blames_reporter(self) -> bool:
        return self.weighed is not None and self.weighed.cause.whose == "reporter"


@dataclass(frozen=True)
class ProjectBug:
    frame: Frame
    id: str = "!project-bug"


@dataclass(frozen=True)
class Ask:
    question: Question
    rank: int

    @property
    def id(self) -> str:
        return f"?{self.question.id}"


@dataclass(frozen=True)
class Cited:
    answer: Answer

    @property
    def id(self) -> str:
        return f"@{self.answer.kind}:{self.answer.name}"


Candidate = RuleCause | ProjectBug | Ask | Cited


def candidates_of(case: Case) -> list[Candidate]:
    if "self-solved" in case.evidence.signals:
        return []
    cited = [Cited(it) for it in case.origin.answers]
    if not case.needs_help:  # a question may have been answered before, too
        replies = _causes(case) if case.has_saved_reply else ()
        return [*replies, *(it for it in cited if it.answer.standing == "answered")]
    causes = list(_causes(case))
    questions = open_questions(possible_questions(case, causes[0].match.rule if causes else None), case)
    error = case.evidence.error
    return [
        *cited,
        *causes,
        *([ProjectBug(error.own_frame)] if error and error.own_frame and error.in_project else []),
        *(Ask(question, rank) for rank, question in enumerate(questions[:MAX_QUESTIONS])),
    ]


def allowed_causes(match: Match, case: Case) -> list[Weighed]:
    allowed = (it for it in weigh_causes(match, case.subject) if not it.objection)
    return sorted(allowed, key=lambda it: not it.is_pointed)


def _causes(case: Case) -> Iterator[RuleCause]:
    verdict = case.verdict
    fitting = (it for it in case.matches if not verdict.is_decided or it.rule.category == verdict.category)
    offers = ((it, allowed_causes(it, case)) for it in ([case.own_match] if case.own_match else fitting))
    speaking = ((match, causes) for match, causes in offers if causes or not match.rule.cause)
    for rule_rank, (match, causes) in enumerate(islice(speaking, len(CAUSES_BY_RANK))):
        for rank, weighed in enumerate([*causes[: CAUSES_BY_RANK[rule_rank]]] or [None]):
            yield RuleCause(match, weighed, rule_rank, rank)
