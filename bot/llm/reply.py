"""From the model's text to an Opinion. The reporter wrote most of the prompt, so none of it is trusted."""

import json
import re
import unicodedata
from itertools import islice
from typing import Annotated, Any, get_args

from pydantic import BaseModel, BeforeValidator, ValidationError

from bot.domain.opinion import Opinion, Whose
from bot.llm.errors import NoOpinion
from bot.llm.hazards import hazard_in, without_addresses
from bot.llm.markup import safe_markdown, visible
from bot.llm.request import Request

MAX_CAUSES = 2
MAX_QUESTIONS = 3
MAX_PASSAGES = 3
MAX_TEXT = 4000  # characters of one item that are looked at
MAX_CAUSE, MAX_CAUSE_LINES = 1200, 12
MAX_QUESTION = 500
MAX_PASSAGE = 200
MIN_EVIDENCE = 6  # bytes; a short word stands in any report
MAX_OBJECTS = 20

_REASONING = re.compile(r"(?s)\A.*</(?:think|thinking|reasoning)>(?=\s*(?:```|\{))")
_OBJECT = re.compile(r'\{\s*"')
_OMISSION = re.compile(r"\n|\[?(?:\.{3}|…)\]?")
_NUMBERING = re.compile(r"\A\s*(?:[-*•]|\d[.)])\s+")


def _texts(value: object) -> object:
    items = [] if value is None else [value] if isinstance(value, str) else value
    if not isinstance(items, list):
        return items
    return [visible(it[:MAX_TEXT]) if isinstance(it, str) else it for it in items[:10] if it != ""]


def _whose(value: object) -> str:
    name = str(value).strip().lower()
    return name if name in get_args(Whose) else "unknown"


Texts = Annotated[list[str], BeforeValidator(_texts)]


class _Reply(BaseModel):
    whose: Annotated[Whose, BeforeValidator(_whose)] = "unknown"
    evidence: Texts = []
    causes: Texts
    questions: Texts = []
    answers: Any = None


def opinion_of(text: str, request: Request) -> Opinion:
    reply = _parsed(text)
    if not (reply.causes or reply.questions):
        return Opinion(reply.whose)
    if hazard := hazard_in("\n".join((*reply.causes, *reply.questions))):
        raise NoOpinion("unsafe", hazard)
    evidence = _grounds(reply.evidence, request)

    def safe(texts: list[str], characters: int, lines: int) -> tuple[str, ...]:
        plain = (_NUMBERING.sub("", it) for it in texts)
        made = (safe_markdown(it, request.addresses, characters=characters, lines=lines) for it in plain)
        return tuple(dict.fromkeys(made))

    causes = safe(reply.causes[:MAX_CAUSES], MAX_CAUSE, MAX_CAUSE_LINES)
    questions = safe(reply.questions[:MAX_QUESTIONS], MAX_QUESTION, 1)
    if not (causes or questions)[0]:
        raise NoOpinion("bad-json", "what it leads with is blank or too long")
    named = re.findall(r"A(\d)\b", str(reply.answers))
    answers = tuple(it for number, it in enumerate(request.answers, 1) if str(number) in named)
    return Opinion(
        reply.whose, evidence, tuple(filter(None, causes)), tuple(filter(None, questions)), answers
    )


def _parsed(text: str) -> _Reply:
    """Models wrap the object in a fence, a sentence or their reasoning."""
    text = _REASONING.sub("", text)
    is_still_reasoning = text.lstrip().startswith("<think") and "</think" not in text
    for start in islice(_OBJECT.finditer(text), 0 if is_still_reasoning else MAX_OBJECTS):
        try:
            return _Reply.model_validate(json.JSONDecoder(strict=False).raw_decode(text, start.start())[0])
        except (ValueError, ValidationError, RecursionError):
            continue
    raise NoOpinion("bad-json", "the reply is not the JSON object that was asked for")


def _grounds(passages: list[str], request: Request) -> tuple[str, ...]:
    """The passages to quote. One from the notes is no lie, but proves nothing about the report."""
    report, notes = _letters(request.report), _letters(request.notes)
    parts = [part.strip() for it in passages for part in _OMISSION.split(it) if _letters(part)]
    found = [it for it in parts if _letters(it) in report]
    if any(it not in found and _letters(it) not in notes for it in parts):
        raise NoOpinion("ungrounded", "a passage of its evidence is not in the report")
    if len(_letters("".join(found)).encode()) < MIN_EVIDENCE:
        raise NoOpinion("ungrounded", "it quotes nothing from the report")
    quotable = (without_addresses(it) for it in dict.fromkeys(found) if not hazard_in(it))
    return tuple(it if len(it) <= MAX_PASSAGE else f"{it[:MAX_PASSAGE]}…" for it in quotable)[:MAX_PASSAGES]


def _letters(text: str) -> str:
    """Models change spacing, quotation marks and case when they copy."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
