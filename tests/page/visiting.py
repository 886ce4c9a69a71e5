"""A site to visit, and a way to read its pages."""

import html
import re
from functools import cache
from io import BytesIO
from urllib.parse import parse_qs, urlsplit

from bot.files.models import load_knowledge
from bot.files.settings import parse_settings
from bot.page.app import create_app
from bot.page.site import Site

ERROR = "RuntimeError: the tile cache was written by another worker"
LOG = f"""$ python render.py --tiles 4
Python 3.11.4, torch 2.1.0
Traceback (most recent call last):
  File "render.py", line 9, in draw
    cache.read()
{ERROR}
"""
FAQ = f"# FAQ\n\n## {ERROR}\n\nDelete `~/.cache/tiles` and run it again.\n"
OWN_RULE = """
rules:
  add:
    - id: stale-tiles
      category: data
      match: ["tile cache was written by (?P<who>.+)"]
      meaning: {en: The tile cache is stale, zh: 瓦片缓存已过期}
      cause:
        - en: "Stop `{{who}}` first."
          zh: "先停止 `{{who}}`。"
"""
FORM = """
name: Bug report
title: "[Bug]: "
body:
  - {type: markdown, attributes: {value: Thank you}}
  - {type: textarea, id: what, attributes: {label: What happened?}}
  - {type: textarea, id: logs, attributes: {label: Relevant log output, render: shell}}
  - {type: textarea, id: env, attributes: {label: Environment}}
"""

knowledge = cache(lambda: load_knowledge(()))


def site(settings=OWN_RULE, **more):
    chosen = parse_settings(settings.encode(), "settings")
    return Site(chosen, knowledge(), "acme/lantern", "https://forge.example/acme/lantern", **more)


def client(settings=OWN_RULE, is_public=False, **more):
    return create_app({"": site(settings, **more)}.get, is_public=is_public).test_client()


def upload(data):
    return {"file": (BytesIO(data), "run.log")}


def section(page, id):
    """Its text, or None."""
    found = re.search(rf'(?s)<section id="{id}".*?</section>', page)
    return found and html.unescape(re.sub(r"<[^>]+>", "", found[0]))


def marked(page):
    return [html.unescape(it) for it in re.findall(r"<mark>(.*?)</mark>", page)]


def new_issue(page):
    return html.unescape(re.search(r'href="([^"]+/issues/new[^"]*)"', page)[1])


def filled_in(page):
    return {name: value for name, (value,) in parse_qs(urlsplit(new_issue(page)).query).items()}
