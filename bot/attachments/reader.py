"""A thread's attachments: its files, and its screenshots when nothing else shows an error."""

import time
from collections.abc import Callable
from dataclasses import replace

import structlog

from bot.attachments import ocr
from bot.attachments.archives import logs_in
from bot.attachments.download import download
from bot.attachments.hosts import Hosts
from bot.attachments.limits import Limits, Unreadable
from bot.attachments.links import Link, find_links
from bot.domain.thread import Attachment, Thread
from bot.extract import extract
from bot.pipeline import report_of
from bot.settings import Settings

log = structlog.get_logger()


class Reader:
    def __init__(self, api_url: str, token: Callable[[], str | None], limits: Limits | None = None) -> None:
        """`token` is called only for a download, since it may cost a call to the API."""
        self._hosts = Hosts(api_url)
        self._token = token
        self._limits = limits or Limits()

    def gather(self, thread: Thread, settings: Settings) -> tuple[Attachment, ...]:
        """One that cannot be read has no text. Of too many, the last count: they are the newest."""
        report = report_of(thread, settings)
        links = find_links((report.body, *report.replies), self._hosts)
        files = self._read_together([link for link in links if not link.is_image][-self._limits.files :])
        images = [link for link in links if link.is_image][-self._limits.images :]
        if not images or extract(replace(report, attachments=files)).error:
            return files
        if not ocr.is_installed():
            return (*files, *(unread(link, "the ocr extra is not installed") for link in images))
        return (*files, *(found for link in images for found in self._read_together([link])))

    def _read_together(self, links: list[Link]) -> tuple[Attachment, ...]:
        """They share one allowance of time."""
        deadline = time.monotonic() + self._limits.download_seconds
        attachments: list[Attachment] = []
        for link in links:
            try:
                attachments += self.read(link, deadline)
            except Unreadable as error:
                attachments.append(unread(link, error))
        return tuple(attachments)

    def read(self, link: Link, deadline: float) -> tuple[Attachment, ...]:
        limits = self._limits
        size = limits.image_bytes if link.is_image else limits.file_bytes
        data = download(
            link.url, self._hosts, self._token(), size=size, redirects=limits.redirects, deadline=deadline
        )
        if link.is_image:
            return (Attachment(link.name, ocr.read_image(data, limits), from_image=True),)
        return logs_in(link.name, data, limits)


def unread(link: Link, reason: object) -> Attachment:
    log.info("attachment not read", reason=str(reason))
    return Attachment(link.name, None, link.is_image)
