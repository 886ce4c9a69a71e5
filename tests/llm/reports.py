"""A report on its way to the model and back, and what a harmless comment is."""

import re
from datetime import UTC, datetime
from functools import cache

from markdown_it import MarkdownIt

from bot.domain.thread import Thread
from bot.files.models import load_knowledge
from bot.offline.bench import Bench
from bot.reply.commands import find_command
from bot.reply.comment import MAX_VISIBLE_LINES
from bot.settings import Settings, Thresholds
from tests.threads import FAILURE

SETTINGS = Settings(thresholds=Thresholds(comment=0.2), llm="always")
OUR_HTML = re.compile(r"</?sub>|</details>|<details><summary>[^<>]*</summary>")


@cache
def bench():
    return Bench(load_knowledge())


def thread(title=FAILURE[0], body=FAILURE[1], **more):
    return Thread(title, body, datetime(2025, 3, 1, tzinfo=UTC), "acme/lantern", 7, author="rita", **more)


def assert_harmless(comment, addresses=()):
    text = comment.partition("\n")[2]
    assert "<!--" not in text
    assert find_command(comment) is None
    assert text.partition("\n<details>")[0].count("\n") + 2 <= MAX_VISIBLE_LINES
    assert text.endswith("</sub>")
    blocks = MarkdownIt("commonmark").enable("table").parse(text)
    assert blocks[-2].content.startswith("<sub>")  # nothing has swallowed the footer
    for token in (it for block in blocks for it in block.children or [block]):
        assert token.type not in ("image", "heading_open", "blockquote_open", "table_open", "hr")
        if token.type.startswith("html"):
            assert OUR_HTML.fullmatch(token.content.strip())
        elif token.type == "link_open":
            assert token.attrs["href"] in addresses
        elif token.type == "text":
            assert not re.search(r"(?a)@\w|#\d|www\.|\w://", token.content)
