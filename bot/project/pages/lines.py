"""A page as lines of plain text, whatever its markup was."""

import html
import re
from typing import Literal, NamedTuple

MAX_LINE = 2000

_SPAN = re.compile(r"(``[^`]{1,300}``|`[^`]{1,300}`)")
_IMAGE = re.compile(r"!\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\])")
_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*+)\](?:\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\])")
_TAG = re.compile(
    r"(?i)</?(?:a|b|br|big|center|code|del|details|div|em|font|h[1-6r]|i|iframe|img|kbd|li|ol|p|picture|pre|script"
    r"|small|source|span|strong|style|su[bp]|summary|table|tbody|t[dhr]|thead|u|ul|video)(?:\s[^<>]*)?/?>"
)
_EMPHASIS = re.compile(r"\*{2,3}|~~|(?<![\w*])\*(?=\w)|(?<=[\w.!?:])\*(?![\w*.])")
_ESCAPE = re.compile(r"\\([_*#\[\]<>|.()-])")
_MARK = "\0"


class Line(NamedTuple):
    text: str
    kind: Literal["heading", "label", "bullet", "prose", "code", "blank"]  # a label is bold or a summary
    level: int = 0  # of a heading; for other lines, the indent


def plain(markup: str) -> str:
    """Without images, HTML, emphasis or the addresses of links. Code spans stay as they are."""
    parts = _SPAN.split(markup[:MAX_LINE].replace(_MARK, ""))
    text = _LINK.sub(r"\1", _TAG.sub("", _IMAGE.sub("", _MARK.join(parts[::2]))))
    pieces = html.unescape(_ESCAPE.sub(r"\1", _EMPHASIS.sub("", text))).split(_MARK)
    spans = [f"`{it.strip('`')}`" for it in parts[1::2]][: len(pieces) - 1]
    return " ".join("".join(a + b for a, b in zip(pieces, [*spans, ""], strict=True)).split())


def without_comments(text: str) -> str:
    """An HTML comment that is never closed is ordinary text."""
    kept, at = [], 0
    while (start := text.find("<!--", at)) >= 0 and (end := text.find("-->", start)) >= 0:
        kept.append(text[at:start])
        at = end + 3
    return "".join(kept) + text[at:]
