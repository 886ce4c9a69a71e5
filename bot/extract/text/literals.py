"""Mask the literals in source code, but for those that are plainly harmless or that an error names.

No list of the calls that take a secret is ever complete, so this goes the other way round.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property

from bot.extract.patterns import regex
from bot.extract.text.credentials import MASK
from bot.extract.text.harmless import Literal, has_gibberish
from bot.extract.text.prefixes import PREFIX
from bot.extract.text.source_lines import AN_ERROR, ERROR, FRAME, INSTALLED, goes_on, is_quotable
from bot.patterns import PatternSet

MAX_BEFORE = 120  # characters that tell what a literal is for
MAX_ECHOES = 20  # credentials that are also masked wherever else they stand

# A line from left to right. Pasting loses line breaks, so one line can hold frames, source and an error.
PART = regex(
    rf"{FRAME}|(?P<error>{ERROR})|<(?:img|a) [^<>]{{0,1500}}+>"
    r"|(?<![\w\"'])[rRbBuUfF]{0,2}(?P<quote>\"{3}|'{3}|\\?[\"']|[“‘])"
    r"(?P<value>(?:(?!(?P=quote)|[”’])(?:\\.|.))*+)(?P<end>(?P=quote)|[”’])?"
    r"|(?<=\s)#(?P<comment> ?[^\d\s](?:(?!File \"|Error:).)*+)"
    r"|(?<![\w./\\+-])(?=[A-Za-z_+-]{0,20}+\d)(?P<bare>[\w+-]{6,}+)(?![./\\(:])"
)
CODE_MARKS = (
    *"([{,=:+%，（",
    " in",
    " is",
    " or",
    " and",
    " if",
    " else",
    "return",
    "print",
    "assert",
    "yield",
)
AS_KEY = regex(r" ?:|\s+(?:not )?in ")
COMMAND = PatternSet(
    [r"\b(?:python[\d.]*|torchrun|deepspeed|bash|sh|docker run|java|vllm serve) +[-\w./]|^\W*\$ |^\./"]
)
NAMED = regex(r"[\w./\\:@-]++|(?<=[\"'])[^\"']{1,200}+(?=[\"'])")
ONLY_A_FRAME = regex(rf"[^\"']*+{FRAME}\d*(?:, in \S+)?\s*")
HAS_QUOTE = regex("[\"'“‘]")
MAY_HOLD_ONE = PatternSet([r"[\"'“‘].{4}|\s#.{4}|[(,=] ?\d{6}|[A-Za-z]\d+[A-Za-z]+\d\w{4}"])


@dataclass
class _Masker:
    lines: list[str]
    credentials: dict[str, None] = field(default_factory=dict)

    @cached_property
    def named_by_errors(self) -> set[str]:
        names: set[str] = set()
        for at, line in enumerate(self.lines):
            parts = PART.finditer(line) if (":" in line or "]" in line) and AN_ERROR.search(line) else ()
            error = next((part for part in parts if part["error"]), None)
            if error and _starts_message(error, is_quotable(self.lines, at)):
                message = line[error.end() :].partition('File "')[0]
                names.update(name.rstrip(".:") for name in NAMED.findall(message))
        return names

    def masked(self, at: int) -> str:
        line = self.lines[at]
        if ONLY_A_FRAME.fullmatch(line):
            return line
        is_quoted, is_command = is_quotable(self.lines, at), COMMAND.occur_in(line)
        if not (is_quoted or is_command or HAS_QUOTE.search(line)):
            return line
        start = prefix.end() if is_quoted and (prefix := PREFIX.match(line)) else 0
        above, in_error, done = self._continued(at), False, 0
        kept: list[str] = []
        for part in PART.finditer(line, start):
            if part["path"]:
                in_error, is_quoted = False, not INSTALLED.search(part["path"])
            elif part["error"]:
                in_error |= _starts_message(part, is_quoted)
            elif part.lastgroup and not in_error:
                group = "value" if part["quote"] else part.lastgroup
                before = line[max(start, part.start() - MAX_BEFORE) : part.start()]
                literal = Literal(part[group], (above + before)[-MAX_BEFORE:], is_quoted)
                if _is_hidden(part, literal, is_command) and self._must_go(literal):
                    kept += line[done : part.start(group)], f" {MASK}" if part["comment"] else MASK
                    done = part.end(group)
        return "".join(kept) + line[done:]

    def _continued(self, at: int) -> str:
        """The lines above that this one continues."""
        first = at
        while first > max(0, at - 4) and goes_on(self.lines[first - 1]):
            first -= 1
        return "".join(line.strip() for line in self.lines[first:at])[-MAX_BEFORE:]

    def _must_go(self, literal: Literal) -> bool:
        if literal.looks_like_a_credential():
            self.credentials[literal.value] = None
            return True
        return literal.value not in self.named_by_errors


def _starts_message(error: re.Match[str], is_quoted: bool) -> bool:
    """A line of source can have a variable called `error`, or a logger's ERROR in front."""
    return not is_quoted or error[0] in ("Error:", "Exception:", "NotMet:")


def _is_hidden(part: re.Match[str], literal: Literal, is_command: bool) -> bool:
    value, before = literal.value, literal.before.rstrip()
    if part["comment"]:
        return literal.is_quoted and literal.is_telling_comment()
    if part["bare"] and value.isdigit():  # a PIN or an account, unless it is a round size
        is_round = int(value[-12:]) % 1000 == 0 or int(value[-12:]) % 1024 == 0
        return literal.is_quoted and not is_round and before.endswith(("(", ",", "="))
    if part["bare"]:
        return (literal.is_quoted or is_command) and has_gibberish(value, 16)
    if is_command and not literal.is_quoted:
        return has_gibberish(value, 16) and "/" not in value
    is_code = before.endswith(CODE_MARKS) or not before.strip(" \t>`")
    if not is_code or not (part["end"] or literal.is_quoted):
        return False
    is_key = bool(AS_KEY.match(part.string, part.end())) and not before.endswith(("=", " in", " is"))
    return not literal.is_harmless(is_key=is_key)


def mask_literals(text: str) -> tuple[str, bool]:
    """The masked text, and whether a literal looked like a live credential."""
    lines = text.split("\n")
    masker = _Masker(list(lines))
    for at in MAY_HOLD_ONE.places_in(masker.lines):
        lines[at] = masker.masked(at)
    text = "\n".join(lines)
    for credential in list(masker.credentials)[:MAX_ECHOES]:
        text = text.replace(credential, MASK)
    return text, bool(masker.credentials)
