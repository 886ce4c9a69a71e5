"""Single calls through PyGithub. Its tests here show why it is not left to retry, redirect or page."""

import copy
import json
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self
from urllib.parse import urlsplit

import requests
from github import Github
from github.Requester import HTTPRequestsConnectionClass, HTTPSRequestsConnectionClass
from tenacity import Retrying

from bot import __version__
from bot.github.errors import ForgeError, RateLimited, Refused, Transient

Json = dict[str, Any]
Query = Mapping[str, str | int]

MAX_REDIRECTS = 3
UNSTATED_WAIT = 60  # what GitHub asks for when a rate limit names no time


class Connections(threading.local):
    """PyGithub stages a request on a shared object, so each thread needs its own."""

    def __init__(self, url: str, timeout: int) -> None:
        self.url = url
        self.requester = Github(
            base_url=url,
            user_agent=f"issue-medic/{__version__}",
            timeout=timeout,
            retry=None,
            seconds_between_requests=None,
            seconds_between_writes=None,
        ).requester
        address = urlsplit(url)
        kind = HTTPSRequestsConnectionClass if address.scheme == "https" else HTTPRequestsConnectionClass
        self._connection = kind(address.hostname or "", address.port, timeout=timeout, retry=None)
        self._connection.session.hooks["response"].append(_keep_redirect)

    def request(
        self, verb: str, path: str, query: Json, headers: Json, body: Json | None
    ) -> tuple[int, Json, str]:
        return self.requester.requestJson(verb, path, query, headers, body, self._connection)


def _keep_redirect(response: requests.Response, **_: object) -> None:
    """PyGithub follows a 301 itself, even for a write, and fails on a relative one. It hands back a 308."""
    if response.status_code == 301:
        response.status_code = 308


class Client:
    """The API as one account sees it. Safe to share between threads."""

    def __init__(
        self,
        connections: Connections,
        authorization: Callable[[], str | None],
        renew: Callable[[], bool] | None = None,
    ) -> None:
        self.url = connections.url
        self.remaining: int | None = None  # of this hour's calls
        self._connections = connections
        self.authorization = authorization  # gives the value of the header
        self._renew = renew  # says whether there is another token to try
        self._retrying: Callable[[], Retrying] | None = None

    def patient(self, retrying: Callable[[], Retrying]) -> Self:
        """For long reads: it repeats the one call that failed, so a list goes on from the same page."""
        client = copy.copy(self)
        client._retrying = retrying
        return client

    def get(self, path: str, query: Query | None = None) -> Any:
        return self._read(path, query)[1]

    def send(self, verb: str, path: str, body: Json | None = None) -> Any:
        return self._call(verb, path, body=body)[1]

    def page(self, path: str, query: Query | None = None) -> tuple[list[Json], str | None]:
        """One page of a list, and the path of the next. It follows `Link`: GitHub refuses high numbers."""
        headers, items = self._read(path, query)
        links = requests.utils.parse_header_links(headers.get("link", ""))
        if isinstance(items, dict):  # an installation's repositories come with their count
            items = items.get("repositories")
        return items or [], next((self._path_of(it["url"]) for it in links if it.get("rel") == "next"), None)

    def pages(self, path: str, query: Query | None = None) -> Iterator[Json]:
        items, following = self.page(path, {"per_page": 100, **(query or {})})
        yield from items
        while following:
            items, following = self.page(following)
            yield from items

    def _path_of(self, url: str) -> str:
        """Only the path of an address from the server is used, so the token goes to no other host."""
        parts = urlsplit(url)
        return f"/{parts.path.removeprefix(urlsplit(self.url).path).lstrip('/')}?{parts.query}"

    def _read(self, path: str, query: Query | None) -> tuple[Json, Any]:
        return (
            self._retrying()(self._call, "GET", path, query)
            if self._retrying
            else self._call("GET", path, query)
        )

    def _call(
        self, verb: str, path: str, query: Query | None = None, body: Json | None = None
    ) -> tuple[Json, Any]:
        call = f"{verb} {path.partition('?')[0]}"
        status, headers, text = self._request(call, verb, path, query, body)
        if status == 401 and self._renew and self._renew():  # revoked before its time; the call had no effect
            status, headers, text = self._request(call, verb, path, query, body)
        redirects = 0
        while verb == "GET" and status in (302, 307, 308):
            if (redirects := redirects + 1) > MAX_REDIRECTS or "location" not in headers:
                raise Refused(f"{call}: redirected without end; check GITHUB_API_URL")
            status, headers, text = self._request(call, verb, self._path_of(headers["location"]), query, None)
        if "x-ratelimit-remaining" in headers and not path.startswith("/search/"):
            self.remaining = int(float(headers["x-ratelimit-remaining"]))
        if status >= 300:
            raise failure_of(call, status, headers, text)
        try:
            return headers, json.loads(text or "null")
        except ValueError:
            raise Transient(f"{call}: the reply is not JSON") from None

    def _request(
        self, call: str, verb: str, path: str, query: Query | None, body: Json | None
    ) -> tuple[int, Json, str]:
        headers = {"Accept": "application/vnd.github+json"}
        if authorization := self.authorization():
            headers["Authorization"] = authorization
        try:
            return self._connections.request(verb, path, dict(query or {}), headers, body)
        except (requests.exceptions.InvalidHeader, UnicodeEncodeError):  # their messages quote the token
            raise Refused("GITHUB_TOKEN holds a character that no token has") from None
        except requests.RequestException as error:
            raise Transient(f"{call}: no reply from {self.url} ({type(error).__name__})") from None


def failure_of(call: str, status: int, headers: Json, text: str) -> ForgeError:
    message = _message(text)
    if status in (403, 429):
        if headers.get("retry-after", "").isdigit():
            return RateLimited(max(int(headers["retry-after"]), 1))
        if headers.get("x-ratelimit-remaining") == "0" and "x-ratelimit-reset" in headers:
            return RateLimited(
                max(float(headers["x-ratelimit-reset"]) - time.time(), 0) + 1, is_secondary=False
            )
        if status == 429 or "rate limit" in message.lower():
            return RateLimited(UNSTATED_WAIT)
    if status == 422 and "too quickly" in text:  # the limit on creating content
        return RateLimited(UNSTATED_WAIT)
    summary = f"{call}: {status} {message}".strip()
    # A redirected write means that the issue moved after it was read. Reading it again tells where to.
    return Transient(summary) if status >= 500 or status in (307, 308, 408) else Refused(summary, status)


def _message(text: str) -> str:
    try:
        return " ".join(json.loads(text)["message"].split())[:200]
    except (ValueError, LookupError, TypeError, AttributeError):
        return ""
