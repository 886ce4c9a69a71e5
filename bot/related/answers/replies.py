"""Whether an issue got a real answer. Closed does not mean solved."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from bot.related.answers.lessons import is_lesson, lessons_of
from bot.related.answers.model import shipped_model
from bot.related.answers.passage import passage_of, text_of
from bot.related.answers.pieces import pieces_of
from bot.related.answers.reply import Reply
from bot.related.entry import Fate, Fix, Solution

LIKELY, CLEAR = 0.55, 0.7  # chances of answering
FROM_OTHERS = 0.6
TEACHES = 4  # the merit of a lesson; stores keep it
# What an answer keeps of its rank in its thread. A long thread drifts to other problems.
FOR_EACH_EARLIER_REPLY, TO_A_BYSTANDER, NOT_A_MAINTAINERS = 0.95, 0.75, 0.75
IF_IT_WORKED = {1: 1.4, 0: 1, -1: 0.65}

_TO_A_BOT = re.compile(r"\A\s{0,9}(?:<!--|/\w+(?:\s|$))|<!-- issue-medic")
_WORKED = re.compile(
    r"(?i)\b(?:(?:it|that|this|now|everything) (?:\w+ )?work(?:s|ed)|solved|resolved|did the trick"
    r"|work(?:s|ed|ing) (?:now|fine|well|great|perfectly|like a)|fixed (?:it|the|my))\b"
    r"|解决了|已经?解决|可以了|成功了|没有?问题了|好了"
)
_FAILED = re.compile(
    r"(?i)(?:n.t|\bnot|\bnever) (?:\w+ )?(?:work|help|solve|resolve|fix)|\bstill\b"
    r"|same (?:error|problem|issue)|还是|仍然|依然|不行|[没未]有?解决|解决了[吗么]"
)


def merit(reply: Reply) -> int:
    """0 if it is no answer, 1 for anyone's answer, 2 for a maintainer's, 3 for a clear one, or TEACHES."""
    return TEACHES if reply.by_maintainer and is_lesson(reply) else _merit(reply, _chance(reply))


def fate_of(
    is_open: bool | None,
    replies: Sequence[Reply] | None,
    *,
    redact: Callable[[str], str] | None = None,
    fix: Fix | None = None,
    closed_at: datetime | None = None,
) -> Fate:
    """`None` stands for a state, or replies, that are not known.

    Only with `redact` does it carry a maintainer's words: give it where the replies have just been read.
    """
    thread = [it for it in replies or () if not it.by_bot]
    placed = dict(lessons_of(thread, redact))
    lessons = tuple(placed.values())
    start = max((at + 1 for at, it in placed.items() if not it.solution), default=0)  # the rest is forgotten
    found = (_solution(thread[at], thread[:at], thread[at + 1 :], redact) for at in range(start, len(thread)))
    taught = (it.solution for it in lessons[-1:] if it.solution)
    solutions = (*taught, *sorted(filter(None, found), key=_rank, reverse=True))
    fate = Fate(
        solutions=solutions,
        is_open=is_open,
        closed_at=closed_at,
        fix=fix,
        lessons=lessons,
        has_lesson=bool(lessons),
    )
    if solutions:
        return replace(fate, outcome="answered", answer_url=solutions[0].url)
    if is_open is None:
        return fate
    return replace(fate, outcome="open" if is_open else "closed" if replies is None else "closed-unanswered")


def _chance(reply: Reply) -> float:
    if reply.by_bot or _TO_A_BOT.search(reply.body):
        return 0
    return shipped_model().chance(pieces_of(reply.body), reply.role)


def _merit(reply: Reply, chance: float) -> int:
    if reply.by_maintainer:
        return 3 if chance >= CLEAR else 2 if chance >= LIKELY else 0
    return int(chance >= FROM_OTHERS)


def _rank(solution: Solution) -> float:
    drift = FOR_EACH_EARLIER_REPLY**solution.replies_before * (TO_A_BYSTANDER if solution.to_bystander else 1)
    standing = 1 if solution.by_maintainer else NOT_A_MAINTAINERS
    return solution.chance * drift * standing * IF_IT_WORKED[solution.worked]


def _solution(
    reply: Reply, before: Sequence[Reply], later: Sequence[Reply], redact: Callable[[str], str] | None
) -> Solution | None:
    if not _merit(reply, chance := _chance(reply)):
        return None
    asker = next((it.role for it in reversed(before) if not it.by_maintainer), "reporter")
    solution = Solution(
        reply.url,
        chance,
        reply.by_maintainer,
        reply.by_reporter,
        reply.created_at,
        replies_before=len(before),
        to_bystander=reply.by_maintainer and asker == "other",
    )
    if response := _response(later):
        said = " ".join(it.text for it in pieces_of(response.body)[:3])
        worked = -1 if _FAILED.search(said) else int(bool(_WORKED.search(said)))
        solution = replace(solution, worked=worked, tried_at=response.created_at)
    if redact and reply.by_maintainer:
        model = shipped_model()
        passage = passage_of(pieces_of(redact(reply.body)), model)
        solution = replace(
            solution, passage=text_of(passage) or None, passage_chance=model.chance(passage, reply.role)
        )
    return solution


def _response(later: Sequence[Reply]) -> Reply | None:
    """What the reporter said next, if it came soon enough to be about this reply."""
    return next((it for it in later[:2] if it.by_reporter), None)
