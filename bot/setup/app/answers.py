"""The two things that the user types, in the forms that people paste them."""

import ipaddress
import re

from bot.domain.errors import InputError
from bot.github.hooks import ROUTE

_SERVER = re.compile(
    r"(https?://)?([a-z\d][\w.-]*|\[[\da-f:]+\])(:\d{1,5})?(/[\w./~%-]*)?", re.ASCII | re.IGNORECASE
)
_LOGIN = re.compile(r"[A-Za-z\d][\w-]{0,38}", re.ASCII)


def server_address(text: str) -> str:
    """Without the webhook's own path."""
    if not (found := _SERVER.fullmatch(text.strip())):
        raise InputError("The server's address should look like https://medic.example.com.")
    scheme, host, port, path = found.groups("")
    if _is_local(host.lower()):
        raise InputError(f"GitHub cannot reach {host}. Give the address of the server, or of a tunnel to it.")
    return f"{scheme or 'https://'}{host}{port}".lower() + path.rstrip("/").removesuffix(ROUTE)


def organisation_login(text: str, site: str) -> str:
    """Empty for the user's own account."""
    login = text.strip().removeprefix(f"{site}/").removeprefix("@").rstrip("/")
    if login and not _LOGIN.fullmatch(login):
        raise InputError("Give the organisation as it stands in its repositories' addresses, such as acme.")
    return login


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
