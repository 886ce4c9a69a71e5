"""Where the forge is and who the bot is there, from the environment."""

import re
from pathlib import Path

import jwt
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.domain.errors import InputError
from bot.files.text import read_text


class Credentials(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, str_strip_whitespace=True, frozen=True)

    api_url: str = Field("https://api.github.com", alias="GITHUB_API_URL")
    token: SecretStr | None = Field(None, alias="GITHUB_TOKEN")
    app_id: str | None = Field(None, alias="GITHUB_APP_ID")
    app_key: SecretStr | None = Field(None, alias="GITHUB_APP_PRIVATE_KEY")  # the PEM text, or a path to it
    login: str | None = Field(None, alias="ISSUE_MEDIC_LOGIN")
    owners: str = Field("", alias="ISSUE_MEDIC_OWNERS")  # separated by commas; empty allows all

    def require(self) -> None:
        if not (self.token or self.app_id):
            raise InputError("no credentials: set GITHUB_TOKEN, or GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY")

    def allows(self, repo: str) -> bool:
        owners = self.owners.lower().replace(",", " ").split()
        return not owners or repo.split("/")[0].lower() in owners

    def base_url(self) -> str:
        if not re.fullmatch(r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?(/[\w./~-]*)?", self.api_url):
            raise InputError("GITHUB_API_URL must look like https://HOST/api/v3")
        return self.api_url.rstrip("/")

    def private_key(self) -> str | None:
        """The App's key, tried once so that a bad one is found at the start. None when there is no App."""
        if not (self.app_id or self.app_key):
            return None
        if not (self.app_id and self.app_key):
            raise InputError(f"{'GITHUB_APP_PRIVATE_KEY' if self.app_id else 'GITHUB_APP_ID'} is not set")
        value = self.app_key.get_secret_value()
        try:
            # Some hosts allow no line break in a variable, and there the key is written with \n.
            key = value.replace("\\n", "\n") if "-----BEGIN" in value else read_text(Path(value))
            jwt.encode({}, key, "RS256")
        except (InputError, jwt.PyJWTError, ValueError, TypeError, AttributeError):
            # The cause is left out because it would quote the value, which may be a mangled key.
            raise InputError(
                "GITHUB_APP_PRIVATE_KEY is neither an RSA private key in PEM form nor a file that holds one"
            ) from None
        return key
