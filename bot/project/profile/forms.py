"""The fields of an issue form or of a Markdown template."""

import re
from dataclasses import dataclass

from bot.project.profile.labels import labelled

MAX_FIELDS = 60
_REQUIRED = re.compile(r"(?i)(?<!not )\b(?:required|mandatory)\b|(?<!非)必填")


@dataclass(frozen=True)
class Field:
    label: str
    required: bool = False
    default: str = ""  # what stands in it until the reporter types
    hint: str = ""


Form = tuple[Field, ...]


def form_in(path: str, text: str) -> Form:
    """Raises ValueError for a file that is malformed."""
    if path.lower().endswith(".md"):
        found = list(labelled(text))[:MAX_FIELDS]
        return tuple(Field(it.label, bool(_REQUIRED.search(it.label)), it.value, it.value) for it in found)
    from ruamel.yaml import YAML  # slow to import, and a plain diagnosis reads no form
    from ruamel.yaml.error import YAMLError

    try:  # every value stays text, and an alias is never expanded
        items = YAML(typ="base", pure=True).load(text)["body"][:MAX_FIELDS]
        return tuple(
            Field(
                _text(it["attributes"]["label"]),
                _text(it.get("validations", {}).get("required")).lower() == "true",
                _text(it["attributes"].get("value")),
                _text(it["attributes"].get("description")),
            )
            for it in items
            if it["type"] in ("input", "textarea", "dropdown")
        )
    except YAMLError as error:
        raise ValueError(f"not valid YAML: {getattr(error, 'problem', None) or error}") from None
    except (LookupError, TypeError, AttributeError, AssertionError):
        raise ValueError(
            "not an issue form: it needs a body of fields, each with a type and a label"
        ) from None


def _text(value: object) -> str:
    return value.strip()[:2000] if isinstance(value, str) else ""
