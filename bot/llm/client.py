"""One call to an OpenAI-compatible endpoint, using only what all of them share."""

import re
import time
from collections.abc import Mapping
from typing import Any

import requests
import urllib3
from pydantic import BaseModel, Field, ValidationError

from bot.llm.endpoint import Endpoint
from bot.llm.errors import NoOpinion

MAX_BYTES = 2**20

_OVERFLOW = re.compile(rb"(?i)context.{0,20}(?:length|size|window)|too (?:long|many tokens)")


class Completion(BaseModel, frozen=True):
    text: str
    tokens: int = 0


class _Part(BaseModel):
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0)
    completion_tokens: int | None = Field(None, ge=0)


class _Response(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def complete(endpoint: Endpoint, body: Mapping[str, Any]) -> Completion:
    """No error repeats the endpoint's words: some quote the key, and some the report."""
    status, data = _post(endpoint, body)
    if status != 200:
        raise _error_of(status, data)
    try:
        response = _Response.model_validate_json(data)
    except ValidationError:
        raise NoOpinion("bad-json", "the response is not a chat completion") from None
    choice, usage = response.choices[0], response.usage or _Usage()
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise NoOpinion("refusal")
    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content)
    if len(key := endpoint.key.get_secret_value()) >= 8:  # a shorter one is a placeholder, such as "ollama"
        text = text.replace(key, "[REDACTED]")
    return Completion(text=text, tokens=(usage.prompt_tokens or 0) + (usage.completion_tokens or 0))


def _post(endpoint: Endpoint, body: Mapping[str, Any]) -> tuple[int, bytes]:
    def authorise(request: requests.PreparedRequest) -> requests.PreparedRequest:
        """As `auth`, because a plain header gives way to ~/.netrc."""
        if key := endpoint.key.get_secret_value():
            request.headers["Authorization"] = f"Bearer {key}"
        return request

    deadline, data = time.monotonic() + endpoint.seconds, b""
    late = NoOpinion("timeout", f"no answer in {endpoint.seconds:g} s")
    try:
        with requests.post(
            endpoint.address,
            json=body,
            auth=authorise,
            timeout=endpoint.seconds,
            allow_redirects=False,
            stream=True,
        ) as response:
            # A busy endpoint may send blank lines for minutes, and each of them restarts the time-out.
            while chunk := response.raw.read1(2**16, decode_content=True):
                data += chunk
                if time.monotonic() > deadline:
                    raise late
                if len(data) > MAX_BYTES:
                    raise NoOpinion("bad-json", "the response is over 1 MiB")
            return response.status_code, data
    except (requests.Timeout, urllib3.exceptions.TimeoutError):
        raise late from None
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise NoOpinion("unreachable", f"{type(error).__name__} at {endpoint.address}") from None


def _error_of(status: int, data: bytes) -> NoOpinion:
    if status == 429:
        return NoOpinion("rate-limited", "HTTP 429")
    if status == 413 or _OVERFLOW.search(data):
        return NoOpinion("context-overflow", f"HTTP {status}; the model needs a context of 12,000 tokens")
    if status >= 500:
        return NoOpinion("server-error", f"HTTP {status}")
    hint = "the key" if status in (401, 403) else "the address and the model's name"
    return NoOpinion("rejected", f"HTTP {status}; check {hint}")
