"""Text to Evidence: redaction, kinds of line, errors, stacks, metric series and the environment."""

from bot.extract.evidence import extract
from bot.extract.text.redaction import redact

__all__ = ["extract", "redact"]
