"""The bot's own comments in an export."""

from bot.digest.replies import own_marker
from bot.files.records import Record, Reply
from bot.reply.marker import Marker


def own_comments(record: Record) -> list[tuple[Reply, Marker]]:
    return [(it, marker) for it in record.comments if (marker := own_marker(it, record))]
