"""A reply as the sentences and lines of code that are its author's own, in plain text."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_LENGTH = 4000

# What a mail program appends: the message that is being answered, or its own advertisement.
_MAIL = re.compile(
    r"^\W{0,40}(?:&nbsp;)?(?:Original|原始邮件|回复的原邮件|发自我的|Sent from my|Get Outlook|发件人"
    r"|From: .{0,80}<)(?! [a-z])|^(?:On .{0,200}\n?.{0,200}wrote:|.{0,200}写道：)",
    re.MULTILINE,
)
_HIDDEN = re.compile(r"(?s)<!--.*?(?:-->|\Z)|<details.*?(?:</details>|\Z)|~~[^~\n]{1,500}~~")
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})[^`]*$")
_SPAN = re.compile(r"(`+[^`]+`+)")
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|https://\S{0,40}(?:user-images|user-attachments/assets)\S*")
_LINK = re.compile(r"\[([^\[\]]*)\]\(\s*([^()\s]*)[^()]*\)")
_TAG = re.compile(
    r"</?(?:a|img|br|hr|p|div|span|b|i|em|strong|code|pre|su[bp]|h\d|[uo]l|li|t[rdh]|table|video|script)\b[^<>]*>",
    re.IGNORECASE,
)
_MENTION = re.compile(r"(?:\bcc:? )?(?<![A-Za-z\d_/.])@[A-Za-z\d][A-Za-z\d_/-]*[,，:：]?")
_DECORATION = re.compile(r"^#{1,6} |\*\*|(?<!\S):[a-z_+]{2,30}:|[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]")
_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!^\d\.)(?= +[^ ])|(?<=[。！？])")


class Piece(NamedTuple):
    text: str  # a sentence keeps the space that parts it from the one before
    line: int
    is_code: bool = False


def pieces_of(body: str) -> list[Piece]:
    body = _INVISIBLE.sub("", body)
    if len(body) > MAX_LENGTH:
        body = body[:MAX_LENGTH].rpartition("\n")[0] or body[:MAX_LENGTH]
    body = _MAIL.split(_HIDDEN.sub("", body), maxsplit=1)[0]
    return [it for it in _pieces(body) if it.text.strip()]


def _pieces(body: str) -> Iterator[Piece]:
    in_code = False
    for number, line in enumerate(body.splitlines()):
        if _FENCE.match(line):
            in_code = not in_code
        elif in_code:
            yield Piece(line.rstrip().removesuffix("```"), number, is_code=True)
            in_code = not line.rstrip().endswith("```")
        elif not line.lstrip().startswith((">", "|")):
            yield from (Piece(it, number) for it in _sentences(_plain(line)) if re.search(r"\w", it))


def _plain(line: str) -> str:
    """Code spans stay as they are: `@wraps` there is no mention."""
    line = _LINK.sub(_link_as_text, _IMAGE.sub("", line))
    parts = _SPAN.split(line)
    for at in range(0, len(parts), 2):
        text = _INVISIBLE.sub("", html.unescape(parts[at]))
        parts[at] = _MENTION.sub("", _TAG.sub("", _DECORATION.sub("", text)))
    return " ".join("".join(parts).split())


def _link_as_text(link: re.Match[str]) -> str:
    label, address = link.groups()
    if not address.startswith("http"):  # a relative address leads nowhere from another page
        return label
    return address if label in ("", address) else f"{label} ({address})"


def _sentences(line: str) -> list[str]:
    """None ends inside a code span."""
    sentences: list[str] = []
    for part in _SENTENCE_END.split(line):
        if sentences and sentences[-1].count("`") % 2:
            sentences[-1] += part
        else:
            sentences.append(part)
    return sentences
