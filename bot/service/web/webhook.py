"""A delivery as it arrives: its signature and its two encodings."""

import hmac
import json
from typing import Any
from urllib.parse import parse_qs

from bot.domain.errors import InputError

MAX_PAYLOAD_BYTES = 25 * 1024 * 1024  # GitHub sends nothing larger


def signature(secret: str, body: bytes) -> str:
    return "sha256=" + hmac.new(secret.encode(), body, "sha256").hexdigest()


def is_signed(secret: str, body: bytes, claimed: str) -> bool:
    return hmac.compare_digest(signature(secret, body).encode(), claimed.encode())


def read_payload(body: bytes, mimetype: str) -> dict[str, Any]:
    try:
        payload = json.loads(_form_field(body) if mimetype == "application/x-www-form-urlencoded" else body)
    except ValueError as error:
        raise InputError(f"the payload is not valid JSON: {error}") from None
    except RecursionError:
        raise InputError("the payload's JSON is nested too deeply") from None
    if not isinstance(payload, dict):
        raise InputError("the payload is not a JSON object")
    return payload


def _form_field(body: bytes) -> str:
    fields = parse_qs(body.decode())
    if "payload" not in fields:
        raise InputError("the form has no `payload` field")
    return fields["payload"][0]
