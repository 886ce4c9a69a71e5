"""Taking out of a posted comment what its authors have since removed.

Others' text enters a comment only as code or as a bare number, and so does some of the bot's own advice. To
tell them apart later, the marker holds a bit for each such fragment: whether a source had it at the time.
It holds no text and no hash, from which a removed password could be guessed. A language model can repeat
the reporter anywhere in a sentence, so in its comment every word is such a fragment.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import replace
from typing import NamedTuple

from bot.domain.thread import Passage, Report
from bot.extract.text.cleaning import clean
from bot.reply.citations import passages_in
from bot.reply.comment import Draft, stock_words

Sources = Mapping[str, str | None]  # text by its name in the marker; None when it cannot be read just now

REMOVED = "[removed]"
REMOVED_FROM_PROSE = r"\[removed\]"  # or a bracket after it would make a link

# Posted markers count fragments by these patterns, so a change to one needs a new marker version.
_QUOTABLE = re.compile(
    r"^ *(?P<ticks>`{3,})\w*\n(?P<block>(?s:.*?))\n *(?P=ticks)$"
    r"|`(?P<span>[^`\n]+)`"
    r"|\]\([^)\s]*\)|^ *\d+\. |[#@][\w/.-]+"  # a link's address, a list's number, a reference: left alone
    r"|(?<![A-Za-z\d_.])(?P<number>\d+(?:\.\d+)*)",
    re.MULTILINE,
)
_WORD = re.compile(r"[^\W_]+")
_BREAK = re.compile(rf"[\n…]|{re.escape(REMOVED)}|(?<=[.!?]) |(?<=[。！？])")
_HAN = re.compile(r"[\u4e00-\u9fff]+")
_QUOTABLE_BY_MODEL = re.compile(
    rf"{_QUOTABLE.pattern}|\\\[removed|(?P<word>{_HAN.pattern}|[^\W_\u4e00-\u9fff]{{3,}})", re.MULTILINE
)

_V1_TITLE = re.compile(r"^(- \[?`#\d+) [^`\n]*`", re.MULTILINE)
_V1_ADVICE = re.compile(r"^(?:-|\d+\.) .*|^<sub>.*|^\*\*.*?\*\*", re.MULTILINE)
_V1_OWN_WORDS = re.compile(r"\[REDACTED\]|\[removed\]|×\s?\d+|\b(?:File|line|in)\b")


class _Piece(NamedTuple):
    """A code span, a line of a code block, a number, or a model's word."""

    start: int
    text: str
    kind: str = "block"  # the pattern's group

    @property
    def fragments(self) -> list[str]:
        """The whole and its parts: a line may be abridged, and a command may hold one quoted value."""
        if self.kind == "word" and _HAN.match(self.text):  # a whole clause, since Chinese has no spaces
            return [self.text[at : at + 3] for at in range(max(len(self.text) - 2, 1))]
        return [_squeezed(it) for it in (self.text, *self.text.split(), *_WORD.findall(self.text))]


def sources_of(report: Report, *, lacks_files: bool = False) -> Sources:
    files = (text for it in report.attachments for text in (it.name, it.text or ""))
    return {
        "text": _squeezed(clean("\n".join((report.title, report.body, *report.replies)))),
        "files": None if lacks_files else _squeezed(clean("\n".join(files))),
    }


def noted(draft: Draft, sources: Sources) -> Draft:
    """A new comment, with a marker that says which of its fragments come from which source."""
    fragments = _fragments(draft)
    left, quoted = set(fragments), {}
    for name, text in sources.items():
        quoted[name] = {it for it in left if text and it in text}
        left -= quoted[name]
    return _marked(draft, fragments, quoted)


def retracted(posted: Draft, sources: Sources, fresh: Callable[[], str]) -> Draft:
    """Less each piece that quotes something which is gone. `fresh` gives what the bot would write today."""
    if posted.marker.v == 1:
        posted = replace(posted, content=_V1_TITLE.sub(r"\1`", posted.content))
    known = _quoted(posted)
    quoted = _suspected(posted) if known is None else known
    checked = {it for name, fragments in quoted.items() if sources.get(name) is not None for it in fragments}
    gone = {it for it in checked if not any(text and it in text for text in sources.values())}
    if gone:  # the bot's own words may have been in the report by chance
        own = _squeezed(f"{posted.marker.category} {stock_words() if posted.marker.by_model else fresh()}")
        gone = {it for it in gone if it not in own}
    content = posted.content
    for piece in reversed(list(_pieces(content, by_model=posted.marker.by_model))):
        if gone.intersection(piece.fragments):
            in_prose = posted.marker.by_model and piece.kind in ("word", "number")
            removed = REMOVED_FROM_PROSE if in_prose else REMOVED
            content = content[: piece.start] + removed + content[piece.start + len(piece.text) :]
    draft = replace(posted, content=content)
    return (
        draft
        if known is None or not gone
        else _marked(draft, _fragments(draft), {it: known[it] - gone for it in known})
    )


def without(posted: Draft, withdrawn: Set[Passage]) -> Draft:
    """Less the passages from other issues that are no longer there."""
    content = posted.content
    for passage, start in reversed(list(passages_in(content))):
        if passage in withdrawn:
            content = content[:start] + REMOVED + content[start + len(passage.text) :]
    if content == posted.content:
        return posted
    draft, known = replace(posted, content=content), _quoted(posted)
    return draft if known is None else _marked(draft, _fragments(draft), known)


def is_still_in(passage: Passage, text: str) -> bool:
    """Sentence by sentence, since a passage leaves out courtesies and may be cut short."""
    whole = _squeezed(text)
    return all(_squeezed(it) in whole for it in _BREAK.split(passage.text))


def _squeezed(text: str) -> str:
    """Extraction joins and splits lines, and a code span cannot hold a backtick."""
    return "".join(text.lower().replace("`", "'").split())


def _pieces(content: str, *, by_model: bool = False) -> Iterator[_Piece]:
    for found in (_QUOTABLE_BY_MODEL if by_model else _QUOTABLE).finditer(content):
        if found["block"]:
            for line in re.finditer(r"\S.*", found["block"]):
                yield _Piece(found.start("block") + line.start(), line[0])
        elif (kind := found.lastgroup) and not re.fullmatch(r"#\d+", found[kind]):
            yield _Piece(found.start(kind), found[kind], kind)


def _fragments(draft: Draft) -> list[str]:
    pieces = (
        piece for piece in _pieces(draft.content, by_model=draft.marker.by_model) if piece.text != REMOVED
    )
    return list(dict.fromkeys(it for piece in pieces for it in piece.fragments if it))


def _marked(draft: Draft, fragments: list[str], quoted: Mapping[str, set[str]]) -> Draft:
    """A leading 1 keeps the number of bits."""
    bits = {name: "".join(str(int(it in its)) for it in fragments) for name, its in quoted.items()}
    quotes = {name: f"{int('1' + its, 2):x}" for name, its in bits.items() if "1" in its}
    return replace(draft, marker=draft.marker.model_copy(update={"quotes": quotes}))


def _quoted(posted: Draft) -> dict[str, set[str]] | None:
    """None where the marker does not say: it is of version 1, or someone has edited the comment."""
    fragments = _fragments(posted)
    bits = {name: f"{int(its, 16):b}"[1:] for name, its in posted.marker.quotes.items()}
    if posted.marker.v == 1 or any(len(its) != len(fragments) for its in bits.values()):
        return None
    return {
        name: {it for it, bit in zip(fragments, its, strict=True) if bit == "1"} for name, its in bits.items()
    }


def _suspected(posted: Draft) -> dict[str, set[str]]:
    """Every word of code outside the advice. A value that the advice repeats is among them."""
    pieces = _pieces(_V1_ADVICE.sub("", posted.content))
    code = " ".join(_V1_OWN_WORDS.sub(" ", piece.text) for piece in pieces if piece.kind != "number")
    return {"files" if posted.marker.read else "text": set(_WORD.findall(code.lower()))}
