"""The few lines of a reply that hold its answer."""

import re
from collections.abc import Sequence
from itertools import groupby

from bot.related.answers.model import ReplyModel
from bot.related.answers.pieces import Piece

MAX_LINES, MAX_LENGTH = 6, 500
MAX_TAUGHT_LINES, MAX_TAUGHT_LENGTH = 14, 1500
MAX_PIECES = 80  # every run of them is tried
# A sentence earns its place from this chance of answering by itself. The model judges no line of code.
WORTH_QUOTING, WORTH_OF_CODE = 0.42, 0.15
LATER = 0.93  # what a passage keeps of its worth for each sentence before it
CUT = "…"

_GREETING = re.compile(
    r"(?i)^[\s,.:;!，。：！-]*(?:(?:hi|hello|hey|dear)\b(?!-)(?: there| all| \w+(?=[,!]))?|[你您]好"
    r"|(?:thanks|thank you|sorry)(?: for [^,.!]{1,40})?(?=[,，])|(?:感谢|谢谢)[^，。]{0,10}(?=，))?"
    r"[\s,:;!，。：！-]*(?<!-)"
)
_COURTESY = re.compile(
    r"(?i)\W*(?:(?:many )?thanks|thank you|sorry for|apologies|good luck|cheers|best\W*$|感谢|谢谢"
    r"|(?:best |kind )?regards|(?:i )?hope (?:th|it)|(?:please )?(?:let (?:me|us) know|feel free|re-?open)"
    r"|(?:i'll |i will |i'm )?clos(?:e|ing) (?:this|it|for now|the issue))(?![^`]{0,200}(?:`|http|#\d))"
)


def passage_of(pieces: Sequence[Piece], model: ReplyModel) -> list[Piece]:
    """Neighbouring pieces, so that no step is left out of the middle. Empty if none answers."""
    pieces = without_courtesies(pieces)[:MAX_PIECES]
    worths = [
        WORTH_OF_CODE if it.is_code else model.chance([it], "maintainer") - WORTH_QUOTING for it in pieces
    ]
    best, highest = [], 0.0
    for start in range(len(pieces)):
        if start and pieces[start].is_code:
            continue  # code is quoted with the words that introduce it
        for end in range(start + 1, len(pieces) + 1):
            chosen = _closed(pieces, start, end)
            if (
                len({it.line for it in chosen}) > MAX_LINES
                or len(text_of(pieces[start:end])) > MAX_LENGTH - 2
            ):
                break
            worth = sum(worths[start:end]) * LATER**start
            if len(chosen) > end - start or _announces_code(pieces, end):
                worth /= 3  # half an instruction is worse than a shorter, whole one
            if worth > highest:
                best, highest = chosen, worth
    return best


def opening_of(pieces: Sequence[Piece]) -> str:
    """A reply that a maintainer chose: all of it after the greeting, as far as a comment has room."""
    if pieces and not pieces[0].is_code:
        pieces = [pieces[0]._replace(text=_GREETING.sub("", pieces[0].text, count=1)), *pieces[1:]]
    whole = text_of(pieces).strip("\n")
    kept = "\n".join(whole[:MAX_TAUGHT_LENGTH].split("\n")[:MAX_TAUGHT_LINES])
    return whole if kept == whole else f"{kept}\n{CUT}"


def text_of(pieces: Sequence[Piece]) -> str:
    lines = (list(line) for _, line in groupby(pieces, key=lambda it: it.line))
    return "\n".join(it[0].text if it[0].is_code else "".join(p.text for p in it).strip() for it in lines)


def _closed(pieces: Sequence[Piece], start: int, end: int) -> list[Piece]:
    """With a sign, if a block of code goes on."""
    is_cut = end < len(pieces) and pieces[end - 1].is_code and pieces[end].is_code
    return [*pieces[start:end], *([Piece(CUT, pieces[end].line, is_code=True)] if is_cut else [])]


def _announces_code(pieces: Sequence[Piece], end: int) -> bool:
    return pieces[end - 1].text.endswith((":", "：")) or (end < len(pieces) and pieces[end].is_code)


def without_courtesies(pieces: Sequence[Piece]) -> list[Piece]:
    kept: list[Piece] = []
    for piece in pieces:
        if not piece.is_code and not kept:
            piece = piece._replace(text=_GREETING.sub("", piece.text, count=1))
        if piece.is_code or (re.search(r"\w", piece.text) and not _COURTESY.match(piece.text)):
            kept.append(piece)
    return kept
