"""Who is calling: personal tokens, a workflow's token, the App's JWT and its installation tokens."""

import secrets
import time
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

APP_ID = 4242
APP_SLUG = "issue-medic"
APP_LOGIN = f"{APP_SLUG}[bot]"


@dataclass
class Account:
    kind: Literal["anonymous", "user", "installation", "app"]
    login: str = ""
    installation: int | None = None  # None reaches every owner
    can_write: bool = True
    expires: float = float("inf")
    starts: float = 0  # a new token takes a moment to reach all of GitHub
    only: str | None = None  # the one repository that a workflow's token reaches
    calls: int = field(default=0, compare=False)


@cache
def _key() -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def app_key() -> str:
    form = serialization.PrivateFormat.TraditionalOpenSSL
    return _key().private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption()).decode()


class Accounts:
    def __init__(self) -> None:
        self.tokens: dict[str, Account] = {}

    def issue_token(self, account: Account) -> str:
        token = ("ghp_" if account.kind == "user" else "ghs_") + secrets.token_hex(18)
        self.tokens[token] = account
        return token

    def identify(self, authorization: str) -> Account | None:
        """None for bad credentials."""
        if not authorization:
            return Account("anonymous", can_write=False)
        token = authorization.split()[-1]
        if account := self.tokens.get(token):
            return account if account.starts <= time.time() < account.expires else None
        try:
            claims = jwt.decode(
                token, _key().public_key(), ["RS256"], issuer=str(APP_ID), options={"require": ["exp", "iat"]}
            )
        except jwt.InvalidTokenError:
            return None
        return Account("app", APP_LOGIN) if claims["exp"] <= time.time() + 600 else None
