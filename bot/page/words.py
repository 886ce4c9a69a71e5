"""The page's templates, and its sentences in each language."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from bot.domain.evidence import Language

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")
_CODE = re.compile(r"`([^`\n]+)`")

TEMPLATES = Environment(
    loader=PackageLoader("bot.page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters["markdown"] = lambda sentence: Markup(_MARKDOWN.renderInline(sentence))
# Of other people's Markdown, only code spans take effect.
TEMPLATES.filters["with_code"] = lambda text: Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))
TEMPLATES.tests["address"] = lambda text: bool(re.match(r"https?://", text or ""))


@cache
def words(language: Language) -> Any:
    return TEMPLATES.get_template(f"{language}.html").module
