"""Answers kept on disk by their request, so that a second offline run is free."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from bot.domain.errors import InputError
from bot.files.text import write_atomically
from bot.llm.client import Completion, complete
from bot.llm.endpoint import Endpoint


class _Saved(BaseModel):
    format: Literal[1]
    completion: Completion


@dataclass(frozen=True)
class SavedAnswers:
    """The model's raw text is kept, and validated on every use. A failed call is not kept."""

    folder: Path

    def __post_init__(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder}: cannot keep answers there: {error.strerror}") from None

    def find(self, endpoint: Endpoint, body: Mapping[str, Any]) -> Completion | None:
        try:
            return _Saved.model_validate_json(self._path(endpoint, body).read_bytes()).completion
        except (OSError, ValidationError):
            return None

    def complete(self, endpoint: Endpoint, body: Mapping[str, Any]) -> Completion:
        if (completion := self.find(endpoint, body)) is None:
            completion = complete(endpoint, body)
            saved = _Saved(format=1, completion=completion)
            write_atomically(self._path(endpoint, body), saved.model_dump_json().encode())
        return completion

    def _path(self, endpoint: Endpoint, body: Mapping[str, Any]) -> Path:
        digest = hashlib.sha256(json.dumps([endpoint.address, body], sort_keys=True).encode())
        return self.folder / f"{digest.hexdigest()[:32]}.json"
