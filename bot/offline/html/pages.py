"""Self-contained HTML pages. Issue text in them stays text, and they can load nothing from the network."""

import base64
import hashlib
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.token import Token

from bot import __version__
from bot.extract import redact
from bot.extract.text.cleaning import clean
from bot.files.records import Record
from bot.files.text import write_atomically
from bot.offline.words import issues

HEAD, TAIL = 2000, 2000  # of a long issue, the characters that a page shows
_OWN_TAG = re.compile(r"&lt;(/?(?:details|summary|sub))&gt;")


def _own_tags_only(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    return _OWN_TAG.sub(r"<\1>", escape(tokens[index].content))


_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).disable("image")
_MARKDOWN.add_render_rule("html_block", _own_tags_only)
_MARKDOWN.add_render_rule("html_inline", _own_tags_only)


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "–" if value is None else f"{value:,}" if isinstance(value, int) else value


_TEMPLATES = Environment(
    loader=PackageLoader("bot.offline.html"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["cell"] = _cell
_TEMPLATES.filters["as_issues"] = issues
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def comment_html(comment: str) -> str:
    """As GitHub shows it: without the marker on its first line."""
    return str(_MARKDOWN.render(comment.partition("\n")[2]))


def issue_view(record: Record) -> dict[str, Any]:
    body = redact(clean(record.body)).strip()  # before the cut, which could split a secret
    if (omitted := len(body) - HEAD - TAIL) > 0:
        body = f"{body[:HEAD]}\n\n[… {omitted:,} characters left out …]\n\n{body[-TAIL:]}"
    return {
        "id": redact(record.id),
        "url": redact(record.url) if record.url and re.match("https?://", record.url) else None,
        "date": record.created_at and record.created_at.date().isoformat(),
        "title": redact(clean(record.title)),
        "body": body,
    }


def write_page(path: Path, template: str, script_name: str | None = None, **context: object) -> None:
    """The page's policy lets only its own script run, by that script's hash."""
    script = _TEMPLATES.get_template(script_name).render() if script_name else ""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = _TEMPLATES.get_template(template).render(
        context, script=script, digest=digest, version=__version__
    )
    write_atomically(path, page.encode(errors="replace"))
