"""A model's text as Markdown that can do nothing. It is taken apart into words and code, and built anew."""

import re
import unicodedata
from collections.abc import Collection, Iterator

from bot import markdown
from bot.llm.hazards import ADDRESS, trimmed, without_addresses

_IMAGE = re.compile(r"!\[[^\[\]\n]*\]\([^()\s]*\)")
_LINK = re.compile(r"\[([^\[\]\n]*)\]\((https?://[^()\s]*)\)")
_CODE = re.compile(r"(?s)```+(?:[\w+-]* *\n)?(?P<block>.+?)```+|``(?P<wide>.+?)``|`(?P<span>[^`]+)`")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\w)([^*]*\S)\*\*")
# A forge acts on these in prose: mentions, references to issues, and other bots' commands.
_ACTIVE = re.compile(r"(?ai)[\w./-]{0,140}(?:@[\w./-]*\w|[#!]\d+|\bGH-\d+)|(?<![^ ])/\w[\w./-]*\w")
_SPECIAL = re.compile(r"[\\*\[\]~|$]|(?<![^\W_])_|_(?![^\W_])")
_OPENS_A_BLOCK = re.compile(r"^(\d*)([-+=#.)/:])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "`": "'", "@": "＠"})
_SENTENCE = re.compile(r"(?<=[.;!?] )|(?<=[。；！？])")


def visible(text: str) -> str:
    """Without control characters and those of no width, which could hide an address from its pattern."""
    text = "\n".join(text.splitlines()).replace("\t", "    ")
    return "".join(it for it in text if it == "\n" or unicodedata.category(it)[0] != "C")


def safe_markdown(text: str, addresses: Collection[str], *, characters: int, lines: int) -> str:
    """Text past the limits goes by whole sentences and pieces of code: half a command may be another one."""
    text = without_addresses(_LINK.sub(r"\1 (\2)", _IMAGE.sub(" ", visible(text))), addresses)
    made = ""
    for piece in _pieces(text, addresses, has_blocks=lines > 1):
        if not made or made.endswith("\n"):
            piece = _OPENS_A_BLOCK.sub(r"\1\\\2", piece.lstrip(" "))
        longer = f"{made} {piece}" if made[-1:] in ("`", "!") and piece[:1] in ("`", "[") else made + piece
        if len(longer) > characters or longer.strip().count("\n") >= lines:
            return f"{made.rstrip(' ')}…".lstrip() if made.strip() else ""
        made = longer
    return made.strip()


def _pieces(text: str, addresses: Collection[str], *, has_blocks: bool) -> Iterator[str]:
    end = 0
    for found in _CODE.finditer(text):
        yield from _prose(text[end : found.start()], addresses)
        code, end = (found["block"] or found["wide"] or found["span"]).strip("\n"), found.end()
        if has_blocks and "\n" in code.strip():
            yield f"\n{markdown.fence(code.splitlines())}\n"
        else:
            yield f" {_span(code)} " if found["block"] else _span(code)
    yield from _prose(text[end:], addresses)


def _prose(text: str, addresses: Collection[str]) -> Iterator[str]:
    text, end = _BOLD.sub(r"\1", re.sub(r"\s+", " ", text)), 0
    for found in ADDRESS.finditer(text):
        yield from _words(text[end : found.start()])
        address = trimmed(found[0])
        yield markdown.link(_span(address), address if address in addresses else None)
        end = found.start() + len(address)
    yield from _words(text[end:])


def _words(text: str) -> Iterator[str]:
    end = 0
    for found in _ACTIVE.finditer(text):
        yield from _escaped(text[end : found.start()])
        yield _span(found[0])
        end = found.end()
    yield from _escaped(text[end:])


def _escaped(text: str) -> Iterator[str]:
    for sentence in filter(None, _SENTENCE.split(text)):
        yield _SPECIAL.sub(r"\\\g<0>", sentence).translate(_ENTITIES)


def _span(code: str) -> str:
    return markdown.span(code, limit=2 * len(code) + 1)
