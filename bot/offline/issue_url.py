"""An issue by its URL, for `diagnose`. Nothing is written."""

import sys
from dataclasses import replace

import structlog

from bot.attachments.reader import Reader
from bot.domain.errors import InputError
from bot.domain.thread import Thread
from bot.github.errors import ForgeError
from bot.github.forge import Forge
from bot.github.settings import settings_of
from bot.github.threads import read_url
from bot.reply.marker import read_marker
from bot.settings import Settings


def live_issue(url: str, settings: Settings | None) -> tuple[Thread, Settings]:
    """As if it had just been opened with all that its reporter has said and attached, however old it is."""
    structlog.configure(logger_factory=lambda *_: structlog.PrintLogger(sys.stderr))  # stdout is for results
    forge = Forge()
    try:
        repo, thread = read_url(forge, url)
        if settings is None:
            settings, error = settings_of(repo)
            if error:
                structlog.get_logger().warning("using the default settings", reason=error)
                settings = Settings()
    except ForgeError as failure:
        raise InputError(f"{url}: {failure}") from None
    # On the reporter's own token, the bot's comment has their name too.
    replies = tuple(it for it in thread.comments if it.author == thread.author and not read_marker(it.body))
    thread = replace(thread, is_open=True, labels=(), comments=replies)
    reader = Reader(forge.url, repo.upload_token)
    return replace(thread, attachments=reader.gather(thread, settings)), settings
