"""Registering an App from a manifest: the two steps in the browser, and the call that redeems the code."""

import html
import json
import secrets
from urllib.parse import urlencode

from fake_github import shapes
from fake_github.accounts import app_key
from fake_github.calls import Call, Refusal, Reply
from fake_github.routing import found, route
from fake_github.state import Site

HTML = {"Content-Type": "text/html; charset=utf-8"}


@route("POST", "(?:/organizations/[^/]+)?/settings/apps/new")
def offer_app(call: Call, github: Site) -> Reply:
    manifest = json.loads(call.body["manifest"])
    if not (manifest.get("url") and manifest.get("hook_attributes", {}).get("url")):
        raise Refusal(422, "Invalid GitHub App configuration")
    fields = {"manifest": call.body["manifest"], "state": call.query.get("state", "")}
    inputs = "".join(f'<input type="hidden" name="{k}" value="{html.escape(v)}">' for k, v in fields.items())
    form = f'<form method="post" action="/settings/apps">{inputs}<button>Create GitHub App</button></form>'
    return Reply(200, f'<!doctype html><link rel="icon" href="data:,">{form}'.encode(), dict(HTML))


@route("POST", "/settings/apps")
def create_app(call: Call, github: Site) -> Reply:
    code = secrets.token_hex(20)
    manifest = github.manifests[code] = json.loads(call.body["manifest"])
    query = urlencode({"code": code, "state": call.body.get("state", "")})
    return Reply(302, headers={"Location": f"{manifest['redirect_url']}?{query}"})


@route("POST", "/app-manifests/(?P<name>[^/]+)/conversions")
def redeem_code(call: Call, github: Site, code: str) -> Reply:
    """The site's one App takes on the manifest's permissions."""
    github.app_permissions = found(github.manifests.pop(code, None))["default_permissions"]
    credentials = {
        "client_id": "Iv1.0123456789abcdef",
        "client_secret": secrets.token_hex(20),
        "webhook_secret": secrets.token_hex(20),
        "pem": app_key(),
    }
    return Reply(201, shapes.app(github, github.app_permissions) | credentials)
