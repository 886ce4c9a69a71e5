"""`--llm`: the model's opinion on reports that are not live. Its answers stay on disk."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.domain.opinion import Consultation
from bot.llm.consulting import consult
from bot.llm.endpoint import Endpoint
from bot.llm.request import Request
from bot.llm.saved import SavedAnswers


class _Cache(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True)

    xdg_cache_home: Path = Field(default_factory=lambda: Path.home() / ".cache")


@dataclass(frozen=True)
class Opinions:
    endpoint: Endpoint
    saved: SavedAnswers

    @classmethod
    def from_environment(cls) -> "Opinions":
        return cls(Endpoint.required(), SavedAnswers(_Cache().xdg_cache_home / "issue-medic" / "answers"))

    def needs_call(self, request: Request) -> bool:
        return self.saved.find(self.endpoint, request.body(self.endpoint.model)) is None

    def on(self, request: Request) -> Consultation:
        return consult(self.endpoint, request, self.saved.complete)
