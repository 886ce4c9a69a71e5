"""A screenshot or an archive given on the command line."""

from pathlib import Path

from bot.attachments import ocr
from bot.attachments.archives import GZIP, ZIP, logs_in
from bot.attachments.limits import Limits, Unreadable
from bot.domain.errors import InputError
from bot.domain.thread import Attachment


def read_local(source: str, data: bytes) -> tuple[Attachment, ...] | None:
    """The file's text, or None if it is neither an image nor an archive."""
    path = Path(source)
    try:
        if ocr.is_image(data):
            if not ocr.is_installed():
                raise Unreadable(
                    "reading an image needs the ocr extra: run pip install '.[ocr]' in the checkout"
                )
            return (Attachment(path.name, ocr.read_image(data, Limits()), from_image=True),)
        if not data.startswith((GZIP, ZIP)):
            return None
        if logs := logs_in(path.name, data, Limits()):
            return logs
        raise Unreadable("no .log or .txt file in the archive")
    except Unreadable as error:
        raise InputError(f"{path}: {error}") from None
