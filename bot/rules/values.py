"""A rule's sentences, filled with the report's values."""

import re
from collections.abc import Mapping

from bot.markdown import inside_span, span

_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")
_NUMBER = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20}){0,3}")


def has_values(text: str, values: Mapping[str, str]) -> bool:
    return all(values.get(name, "").strip() for name in _PLACEHOLDER.findall(text))


def fill(text: str, values: Mapping[str, str]) -> str | None:
    """The text with its `{{name}}`s replaced, or None when one has no value."""
    if not has_values(text, values):
        return None

    def replace(placeholder: re.Match[str]) -> str:
        value = values[placeholder[1]]
        in_code = text.count("`", 0, placeholder.start()) % 2
        return inside_span(value) if in_code or _NUMBER.fullmatch(value) else span(value)

    return _PLACEHOLDER.sub(replace, text)
