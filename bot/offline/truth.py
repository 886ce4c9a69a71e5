"""What a data set says that an issue is."""

from difflib import get_close_matches

from bot.domain.categories import CATEGORIES, Category
from bot.domain.errors import InputError
from bot.extract import redact
from bot.files.records import Record


def category_of(record: Record) -> Category | None:
    text = record.text("category")
    if text is None:
        return None
    name = "-".join(text.lower().removeprefix("failure:").replace("_", " ").split())
    if name not in CATEGORIES:
        close = get_close_matches(name, CATEGORIES, 1)
        hint = (
            f"did you mean {close[0]}?" if close else "for your own labels, rename the field and use --target"
        )
        raise InputError(f"{record.where}: {redact(text)[:50]!r} is not a failure category; {hint}")
    return name
