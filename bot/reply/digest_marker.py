"""The hidden first line by which the issue that holds a digest is known."""

import re

from pydantic import BaseModel, ValidationError

FORMAT = 1

_START = "<!-- issue-medic-digest "
_MARKER = re.compile(re.escape(_START) + r"(\{.*\}) -->")


class DigestMarker(BaseModel, frozen=True):
    v: int = FORMAT
    alerted: tuple[int, ...] = ()  # the issues of the alerts that people have been told of

    def line(self) -> str:
        return f"{_START}{self.model_dump_json()} -->"


def is_digest(body: str) -> bool:
    """Only at the very start, so that a quoted digest is none."""
    return body.startswith(_START)


def read_digest_marker(body: str) -> DigestMarker:
    """A damaged one remembers nothing."""
    found = _MARKER.match(body)
    try:
        return DigestMarker.model_validate_json(found[1]) if found else DigestMarker()
    except ValidationError:
        return DigestMarker()
