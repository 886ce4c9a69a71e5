"""What speaks for and against an earlier issue's answer, by name, each from 0 to 1."""

import math
import re

from bot.related.closeness import Match
from bot.related.entry import Solution
from bot.related.terms import terms_of

OLD_DAYS = 3 * 365

_ADDRESS = re.compile(r"https?://\S+|#\d+")
# Long after, a reporter has that fix already.
_FIXED = re.compile(r"(?i)\b(?:fixed|git pull|latest|pushed|updated?|upgrade)\b|修复|最新|升级|更新")


def clues_of(match: Match, solution: Solution) -> dict[str, float]:
    clues = (
        _of_the_pair(match) | _of_the_thread(match, solution) | _of_the_words(match, solution.passage or "")
    )
    return {name: float(value) for name, value in clues.items()}


def _of_the_pair(match: Match) -> dict[str, float]:
    pair, signs = match.pair, match.signs
    ours, theirs = pair.ours.gist, pair.theirs.gist
    return {
        "closeness": match.chance,
        "cosine": min(pair.cosine, 1),
        "lead": min(max(0.5 + pair.lead, 0), 1),
        "has_error": bool(ours.error),
        "same_error": match.same_error,
        "rare_error": signs.get("error's rarity", 0) / 3,
        "error_names_subject": signs.get("error names its subject", 0),
        "crash": signs.get("crash", 0),
        "same_frames": bool(ours.frames) and ours.frames[-1:] == theirs.frames[-1:],
        "different_frames": signs.get("different frames", 0),
        "age": _age(match),
    }


def _of_the_thread(match: Match, solution: Solution) -> dict[str, float]:
    return {
        "answer_chance": solution.chance,
        "passage_chance": solution.passage_chance,
        "by_maintainer": solution.by_maintainer,
        "by_its_reporter": solution.by_reporter,
        "confirmed": solution.worked > 0,
        "tried_in_vain": solution.worked < 0,
        "late_reply": min(solution.replies_before / 10, 1),
        "to_bystander": solution.to_bystander,
        "has_fix": bool(match.entry.fate.fix),
        "still_open": bool(match.entry.fate.is_open),
    }


def _of_the_words(match: Match, passage: str) -> dict[str, float]:
    ours, rarity = match.pair.ours, match.pair.rarity
    terms = set(terms_of(_ADDRESS.sub(" ", passage)))
    in_headline = terms.intersection(terms_of(f"{ours.gist.title} {ours.gist.error}"))
    return {
        "quoted": bool(passage),
        "substance": min(len(terms) / 30, 1),
        "has_address": bool(_ADDRESS.search(passage)),
        "has_code": "`" in passage,
        "old_fix": _age(match) * bool(_FIXED.search(passage)),
        "speaks_of_error": min(math.fsum(map(rarity, in_headline)) / 2, 1),
        "speaks_of_report": min(math.fsum(rarity(it) ** 2 for it in terms if ours.holds(it)) / 2, 1),
    }


def _age(match: Match) -> float:
    return min(math.log1p(max(match.pair.days_apart, 0)) / math.log1p(OLD_DAYS), 1)
