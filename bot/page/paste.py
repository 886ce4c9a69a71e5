"""What a visitor sent, as one bounded text."""

from dataclasses import dataclass, replace
from io import BytesIO
from typing import IO, Literal

from flask import Request

from bot.attachments import ocr
from bot.attachments.archives import logs_in
from bot.attachments.condense import condense
from bot.attachments.limits import Limits, Unreadable
from bot.extract import redact
from bot.extract.text.cleaning import clean

MAX_BYTES = 2 * 2**20  # of a request
MAX_CHARACTERS = 40_000  # of a longer log: its head, its tail and the regions around its errors
MAX_TITLE = 200
_OF_A_FILE = replace(Limits(), unpacked_bytes=2 * MAX_BYTES, members=20, characters=MAX_CHARACTERS)


class Unusable(Exception):
    def __init__(self, why: Literal["empty", "image", "unreadable"]) -> None:
        self.why = why


class InMemory(Request):
    """Werkzeug would spool a large upload to a temporary file."""

    def _get_file_stream(self, *_: object, **__: object) -> IO[bytes]:
        return BytesIO()


@dataclass(frozen=True)
class Paste:
    title: str = ""
    text: str = ""

    @classmethod
    def typed(cls, request: Request) -> "Paste":
        title, text = request.form.get("title", ""), request.form.get("text", "")
        return cls(" ".join(title[: MAX_TITLE * 5].split()), condense(text, MAX_CHARACTERS))

    def with_file(self, request: Request) -> "Paste":
        upload = request.files.get("file")
        parts = [self.text, *(_logs(upload.read()) if upload else ())]
        text = condense("\n\n".join(it for it in parts if it.strip()), MAX_CHARACTERS)
        if not (clean(text).strip() or self.title):
            raise Unusable("empty")
        return replace(self, text=text)

    def redacted(self) -> "Paste":
        """The only form in which it is sent back."""
        return Paste(redact(clean(self.title))[:MAX_TITLE], redact(clean(self.text)).strip("\n"))


def _logs(data: bytes) -> list[str]:
    if ocr.is_image(data):
        raise Unusable("image")
    try:
        logs = logs_in("", data, _OF_A_FILE)
    except Unreadable:
        logs = ()
    if not logs:
        raise Unusable("unreadable")
    return [it.text or "" for it in logs]
