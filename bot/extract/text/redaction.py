"""Mask what must not be repeated: credentials, literals in source that could be some, and personal data."""

from bot.extract.text.credentials import mask_credentials
from bot.extract.text.literals import mask_literals
from bot.extract.text.personal import mask_personal


def redact_and_tell(text: str) -> tuple[str, bool]:
    """The masked text, and whether a credential in it looked live. Doubtful ones are only masked."""
    text, in_known_form = mask_credentials(text)
    text, in_source = mask_literals(mask_personal(text))
    return text, in_known_form or in_source


def redact(text: str) -> str:
    return redact_and_tell(text.encode(errors="replace").decode())[0]
