"""The closest earlier issues as answers, each with the chance that it helps."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.domain.answer import Answer
from bot.related.answers.clues import clues_of
from bot.related.answers.lessons import last_taught, teaching
from bot.related.answers.weights import HELPS
from bot.related.closeness import Match
from bot.related.entry import Solution

MAX_ANSWERS = 3
MIN_LIKENESS = 0.15
# The weights were fitted on quotations from issues about this close or closer. Below it, the chance fades.
FITTED_FROM = 0.4
# Estimates, not fitted: what a link keeps of a quotation's chance, and how often it helps someone with the
# same problem to hear of a merged fix, or only that the problem is known.
ONLY_LINKED, MERGED_FIX, ONLY_KNOWN = 0.8, 0.6, 0.4


def answers_of(matches: Sequence[Match], *, forgotten: bool = False) -> tuple[Answer, ...]:
    """What was taught, then the likeliest, and no words twice. `forgotten`: by a command on the new issue."""
    taught = None if forgotten else last_taught(matches)
    # An answer that was replaced or taken back must not return as an ordinary one.
    spent = {
        it.entry.id for it in teaching(matches) if any(last.solution for last in it.entry.fate.lessons[-1:])
    }
    offered = (answer_of(it) for it in matches if it.entry.id not in spent)
    found = [it for it in offered if it and it.clues["likeness"] >= MIN_LIKENESS]
    found.sort(key=lambda it: -it.clues["likeness"])
    distinct: dict[str, Answer] = {}
    for answer in (*([_remembered(taught)] if taught else ()), *found):
        distinct.setdefault(answer.quote or answer.source, answer)
    return tuple(distinct.values())[:MAX_ANSWERS]


def answer_of(match: Match) -> Answer | None:
    """There is one if a reply that was read answers the issue, if it was fixed, or if it is open."""
    fate = match.entry.fate
    if not match.chance or not (fate.solutions or fate.fix or fate.is_open):
        return None
    return _answer(match, fate.solutions[0] if fate.solutions else Solution(None, 0))


def _remembered(match: Match) -> Answer:
    answer = _answer(match, match.entry.fate.lessons[-1].solution or Solution(None, 0))
    return replace(answer, standing="answered", remembered=True, clues={**answer.clues, "likeness": 1.0})


def _answer(match: Match, solution: Solution) -> Answer:
    entry, fate, clues = match.entry, match.entry.fate, clues_of(match, solution)
    return Answer(
        kind="issue",
        source=solution.url or entry.url or entry.id,
        name=f"#{entry.number}" if entry.number else entry.id,
        quote=solution.passage,
        standing="known" if fate.is_open else "answered",
        clues={"likeness": _likeness(clues), **clues},
    )


def signs_of(clues: Mapping[str, float]) -> dict[str, float]:
    """The few clues that are weighed. Chances count as odds, since those that matter are all near 1."""
    odds = {it: math.log((clues[it] + 0.005) / (1.005 - clues[it])) for it in ("closeness", "answer_chance")}
    plain = ("speaks_of_error", "speaks_of_report", "has_code", "confirmed", "late_reply", "age")
    return {"base": 1, **odds, **{it: clues[it] for it in plain}}


def _likeness(clues: Mapping[str, float]) -> float:
    unanswered = clues["closeness"] * max(MERGED_FIX * clues["has_fix"], ONLY_KNOWN * clues["still_open"])
    if not clues["answer_chance"]:
        return unanswered
    odds = sum(HELPS[name] * value for name, value in signs_of(clues).items())
    share = min(clues["closeness"] / FITTED_FROM, 1) * (1 if clues["quoted"] else ONLY_LINKED)
    return max(share / (1 + math.exp(-odds)), unanswered)
