"""The hidden first line of the bot's comment: all that it remembers about an issue."""

import re
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

_MARKER = re.compile(r"<!-- issue-medic (\{.*\}) -->")

Kind = Literal[
    "diagnosis",
    "questions",  # and nothing else, so a diagnosis may still follow as a second comment
    "empty",  # says that there is nothing to add
    "notice",  # only a usage line or a settings error
    "off",
    "superseded",  # by the second comment
]


class Asked(BaseModel, frozen=True):
    """The latest time that the language model was to be asked."""

    basis: str  # see consulting.py
    calls: int  # for this issue in all
    answered: bool  # if only by silence


class Marker(BaseModel, frozen=True):
    v: int = 2
    kind: Kind
    category: str | None = None
    rules: tuple[str, ...] = ()
    asks: tuple[str, ...] = ()
    read: int = 0  # how many attachments the comment rests on
    quotes: dict[str, Annotated[str, Field(pattern=r"^[0-9a-f]+$")]] = {}  # see quotations.py
    llm: Asked | None = None
    by_model: bool = False
    # Only on a shared account, where a label or a reaction does not show who made it:
    labels: dict[str, int] = {}  # the bot's adding of each was the nth on this issue
    commands: int = 0  # how many it has carried out

    def line(self) -> str:
        optional = ("quotes", "llm", "by_model", "labels", "commands")
        unused = {name for name in optional if not getattr(self, name)}
        fields = self.model_dump_json(exclude=unused).replace(">", r"\u003e")  # a label may be named "-->"
        return f"<!-- issue-medic {fields} -->"


def read_marker(body: str) -> Marker | None:
    """Only at the very start, so that a quoted comment does not carry one."""
    found = _MARKER.match(body)
    try:
        return Marker.model_validate_json(found[1]) if found else None
    except ValidationError:
        return None
