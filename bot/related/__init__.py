"""Earlier issues that resemble a new one. There is one ranker; callers supply only the candidates."""

from bot.related.answers import Reply, answers_of, fate_of, merit
from bot.related.closeness import Match
from bot.related.entry import Entry, Fate, Fix, Text
from bot.related.fingerprints import fingerprint
from bot.related.index import Index, listed
from bot.related.keywords import searches

__all__ = [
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
    "listed",
    "merit",
    "searches",
]
