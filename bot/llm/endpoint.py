"""The operator's endpoint. A repository's settings can never name one."""

from typing import Self

from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.domain.errors import InputError

PREFIX = "ISSUE_MEDIC_LLM_"
MAX_SECONDS = 300


class Endpoint(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, str_strip_whitespace=True)

    url: HttpUrl | None = None
    model: str = ""
    key: SecretStr = SecretStr("")
    seconds: float = Field(60, gt=0, le=MAX_SECONDS)
    calls_per_day: int = Field(100, ge=0)  # of each repository

    @field_validator("url")
    @classmethod
    def _holds_no_secret(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.username or url.password or url.query or url.fragment):
            raise ValueError(f"give only the base address, such as http://HOST/v1; a key goes in {PREFIX}KEY")
        return url

    @field_validator("key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr) -> SecretStr:
        text = key.get_secret_value().strip()
        if not (text.isascii() and text.isprintable()):
            raise ValueError("it holds a character that no key has")
        return SecretStr(text)

    @classmethod
    def read(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            problem = error.errors()[0]
            name, cause = str(problem["loc"][0]).upper(), problem["msg"].removeprefix("Value error, ")
            raise InputError(f"{PREFIX}{name}: {cause}") from None

    @classmethod
    def optional(cls) -> Self | None:
        return cls.required() if cls.read().url else None

    @classmethod
    def required(cls) -> Self:
        endpoint = cls.read()
        if not endpoint.url:
            raise InputError(f"{PREFIX}URL is not set; for Ollama it is http://localhost:11434/v1")
        if not endpoint.model:
            raise InputError(f"{PREFIX}MODEL is not set; name a model that {endpoint.url} serves")
        return endpoint

    @property
    def address(self) -> str:
        return str(self.url).rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
