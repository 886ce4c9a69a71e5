"""Reading each attachment once, and screenshots in a queue of their own."""

from dataclasses import asdict, replace
from hashlib import sha256

import sqlalchemy as sa

from bot.attachments.limits import Unavailable, Unreadable
from bot.attachments.links import Link
from bot.attachments.reader import Reader, unread
from bot.domain.thread import Attachment, Thread
from bot.extract import redact
from bot.extract.text.redaction import redact_and_tell
from bot.github.repository import Repository
from bot.github.threads import read_thread
from bot.service.db.tables import upsert
from bot.service.history.tables import attachments, enrol, next_revision
from bot.service.jobs.context import Context
from bot.service.jobs.job import Job
from bot.settings import Settings


class NeedsOcr(Exception):
    """The triage must wait: it would ask for text that is about to be read."""


def attached(
    context: Context, repo: Repository, thread: Thread, settings: Settings
) -> tuple[Attachment, ...]:
    return _StoringReader(context, repo).gather(thread, settings)


def read_screenshots(job: Job, context: Context) -> str:
    """A job holds no issue text, so it finds the links in the thread."""
    repo = context.repository()
    reading = read_thread(repo, job.number, context.service.forge.login)
    attached(context, repo, reading.thread, reading.settings)
    context.enqueue(replace(job.afresh(), kind="triage", detail={"after_ocr": True}))
    return "read"


class _StoringReader(Reader):
    def __init__(self, context: Context, repo: Repository) -> None:
        super().__init__(repo.client.url, repo.upload_token)
        self._engine = context.engine
        self._job = context.job

    def read(self, link: Link, deadline: float) -> tuple[Attachment, ...]:
        job = self._job
        key = {
            "repo_id": job.repo_id,
            "number": job.number,
            "url_hash": sha256(link.url.encode()).hexdigest(),
        }
        with self._engine.begin() as connection:
            if job.kind == "triage":  # an OCR job must not bring back a repository that was forgotten
                enrol(connection, job)
            stored = connection.scalar(sa.select(attachments.c.contents).filter_by(**key))
        if stored is not None:
            return tuple(Attachment(**fields) for fields in stored)
        if link.is_image and job.kind != "ocr":
            raise Unavailable("it did not arrive for OCR") if job.detail.get("after_ocr") else NeedsOcr
        try:
            found = super().read(link, deadline)
        except Unavailable:  # the next event tries again
            raise
        except Unreadable as error:
            found = (unread(link, error),)
        found = tuple(map(_redacted, found))
        with self._engine.begin() as connection:
            if next_revision(connection, job):
                upsert(connection, attachments, key | {"contents": [asdict(it) for it in found]})
        return found


def _redacted(attachment: Attachment) -> Attachment:
    if attachment.text is None:
        return replace(attachment, name=redact(attachment.name))
    text, had_secret = redact_and_tell(attachment.text)
    return replace(attachment, name=redact(attachment.name), text=text, had_secret=had_secret)
