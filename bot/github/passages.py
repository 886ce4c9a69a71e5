"""Checking what the bot's comments quote from other issues against those replies as they are now."""

from itertools import islice

from bot.domain.thread import Passage, Thread
from bot.extract import redact
from bot.github.repository import Repository
from bot.related.answers.pieces import pieces_of
from bot.reply.citations import passages_in
from bot.reply.conversation import read_conversation
from bot.reply.quotations import REMOVED, is_still_in
from bot.settings import Settings

MAX_PASSAGES = 8  # a comment has two at most, unless someone has edited it


def withdrawn(repo: Repository, thread: Thread, settings: Settings) -> frozenset[Passage]:
    """The passages in the bot's comments that their authors have since removed or edited."""

    def is_gone(passage: Passage) -> bool:
        comment = repo.comment(passage.comment_id)
        body = redact(comment.body) if comment else ""
        return not is_still_in(passage, body + "".join(it.text for it in pieces_of(body)))

    posted = read_conversation(thread, settings).posted
    bodies = (it.comment.body.replace("\r\n", "\n") for it in posted)
    passages = {it for body in bodies for it, _ in passages_in(body) if it.text != REMOVED}
    return frozenset(filter(is_gone, islice(passages, MAX_PASSAGES)))
