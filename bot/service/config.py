"""The server's environment variables. GitHub's credentials are read in bot.github."""

from io import StringIO
from pathlib import Path
from typing import TypeVar

from dotenv import load_dotenv
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.domain.errors import InputError
from bot.files.text import read_text
from bot.github.events import REPO_NAME

DOTENV = Path(".env")
CLOCK_SKEW_SECONDS = 2


class StoreConfig(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True)

    database_url: str = Field("sqlite:///issue-medic.sqlite", repr=False)


class ServerConfig(StoreConfig):
    github_webhook_secret: SecretStr
    host: str = "0.0.0.0"
    port: int = Field(8000, ge=0, le=65535)
    issue_medic_history: bool = True
    issue_medic_job_seconds: int = Field(30, ge=2)  # after which a run starts no more writes
    issue_medic_sweep_seconds: int = Field(300, ge=1)
    issue_medic_writes_per_minute: int = Field(80, ge=0)  # of each installation; 0 is no limit
    issue_medic_page: str = ""

    @field_validator("issue_medic_page")
    @classmethod
    def _names_repositories(cls, value: str) -> str:
        for name in value.replace(",", " ").split():
            if not REPO_NAME.fullmatch(name):
                raise PydanticCustomError("name", "write {name} as OWNER/NAME", {"name": name})
        return value

    @property
    def pages(self) -> list[str]:
        """The repositories that get a help page."""
        return self.issue_medic_page.replace(",", " ").split()

    @property
    def request_seconds(self) -> int:
        """The time-out of one API call."""
        return self.issue_medic_job_seconds // 2

    @property
    def stranded_seconds(self) -> int:
        """By this age even a run that is alive has no write in flight, so another can take its place."""
        return self.issue_medic_job_seconds + self.request_seconds + CLOCK_SKEW_SECONDS


Config = TypeVar("Config", bound=StoreConfig)


def read_config(kind: type[Config]) -> Config:
    """Read the environment, after adding what it lacks from the working directory's .env."""
    if DOTENV.is_file():
        load_dotenv(stream=StringIO(read_text(DOTENV)), interpolate=False)
    try:
        return kind()
    except ValidationError as error:
        problem = error.errors()[0]
        cause = " is not set" if problem["type"] == "missing" else f": {problem['msg']}"
        raise InputError(f"{str(problem['loc'][0]).upper()}{cause}") from None
