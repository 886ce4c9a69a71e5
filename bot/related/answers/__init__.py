"""What an earlier issue's replies answer: which reply, which of its words, and how far to trust them."""

from bot.related.answers.offers import answers_of
from bot.related.answers.replies import Reply, fate_of, merit

__all__ = ["Reply", "answers_of", "fate_of", "merit"]
