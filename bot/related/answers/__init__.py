"""What an earlier issue's replies answer: which reply, which of its words, and how far to trust them."""

from bot.related.answers.lessons import is_answer, is_lesson, says_more, teaching
from bot.related.answers.offers import answers_of
from bot.related.answers.replies import TEACHES, fate_of, merit
from bot.related.answers.reply import Reply

__all__ = [
    "TEACHES",
    "Reply",
    "answers_of",
    "fate_of",
    "is_answer",
    "is_lesson",
    "merit",
    "says_more",
    "teaching",
]
