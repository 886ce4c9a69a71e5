"""The pasted log, opened at its root error."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.domain.evidence import Evidence, Frame

BEFORE, AFTER = 6, 3  # lines in view around the error
NOT_WORTH_FOLDING = 3
ENDS = 40  # characters by which a message is known again where it was joined, wrapped or shortened


@dataclass(frozen=True)
class Line:
    text: str
    role: Literal["error", "frame", "plain"] = "plain"


@dataclass(frozen=True)
class MarkedLog:
    above: Sequence[Line]
    in_view: Sequence[Line]
    below: Sequence[Line]


def mark(text: str, evidence: Evidence) -> MarkedLog | None:
    """`text` is redacted, as the evidence is."""
    if not evidence.key_line:
        return None
    texts = [it.rstrip() for it in text.split("\n") if it.strip() and it.strip("` ") not in ("", "text")]
    at = _place_of(evidence.key_line, texts)
    if at is None:  # it stands in the title
        return MarkedLog((), [Line(evidence.key_line, "error")], ())
    lines = [Line(it) for it in texts]
    for index in _frame_lines(evidence.error.own_frame if evidence.error else None, texts[:at]):
        lines[index] = Line(texts[index], "frame")
    lines[at] = Line(texts[at], "error")
    start, end = at - BEFORE, at + 1 + AFTER
    start = start if start > NOT_WORTH_FOLDING else 0
    end = end if len(lines) - end > NOT_WORTH_FOLDING else len(lines)
    return MarkedLog(lines[:start], lines[start:end], lines[end:])


def _place_of(message: str, texts: Sequence[str]) -> int | None:
    whole, lines = "".join(message.split()), ["".join(it.split()) for it in texts]
    for part in (whole, whole[:ENDS], whole[-ENDS:], whole[: ENDS // 2]):
        found = [index for index, line in enumerate(lines) if part in line]
        if found:  # the log's own line, rather than a sentence that quotes it
            return min(found, key=lambda index: len(lines[index]))
    return None


def _frame_lines(frame: Frame | None, texts: Sequence[str]) -> list[int]:
    if not frame:
        return []
    for index in reversed(range(len(texts))):
        if frame.file in texts[index] and str(frame.line) in texts[index]:
            has_code = frame.code and any(frame.code in it for it in texts[index + 1 : index + 2])
            return [index, index + 1] if has_code else [index]
    return []
