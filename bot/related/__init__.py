"""Earlier issues that resemble a new one. There is one ranker; callers supply only the candidates."""

from bot.related.answers import (
    TEACHES,
    Reply,
    answers_of,
    fate_of,
    is_answer,
    is_lesson,
    merit,
    says_more,
    teaching,
)
from bot.related.closeness import Match
from bot.related.entry import Entry, Fate, Fix, Text
from bot.related.fingerprints import fingerprint
from bot.related.index import Index, listed
from bot.related.keywords import lesson_searches, searches

__all__ = [
    "TEACHES",
    "Entry",
    "Fate",
    "Fix",
    "Index",
    "Match",
    "Reply",
    "Text",
    "answers_of",
    "fate_of",
    "fingerprint",
    "is_answer",
    "is_lesson",
    "lesson_searches",
    "listed",
    "merit",
    "says_more",
    "searches",
    "teaching",
]
