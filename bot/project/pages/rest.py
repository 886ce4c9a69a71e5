"""reStructuredText, a line at a time. No directive is run, so none can read a file."""

import re

from bot.project.pages.lines import MAX_LINE, Line, plain

_RULE = re.compile(r"([-=~^\"'`#*+.:_])\1{2,}+")
_DIRECTIVE = re.compile(r"\.\. ([\w:-]+)::\s*(.*)")
_CODE = {"code", "code-block", "sourcecode", "prompt", "parsed-literal"}
_PROSE = {"note", "warning", "tip", "hint", "important", "caution", "attention", "admonition", "dropdown"}
_BULLET = re.compile(r"(?:[-*+]|\d{1,3}[.)]|#\.)\s+")
_OPTION = re.compile(r":[\w-]+:(?: |$)")
_NUMBER = re.compile(r":(?:pr|issue|gh|pull):`#?(\d+)`")
_REFERENCE = re.compile(r"`([^`<]*)<[^`<>]*>`_{0,2}|(?<!`)`([^`]+)`__?")
_USER = re.compile(r"(?:by )?:user:`[^`]{1,80}`,?")
_ROLE = re.compile(r":[\w:-]{1,20}:(?=`)")


def rest_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    rules: list[str] = []  # a heading's level is the order in which its underline first appeared
    block, margin, inset = "", 0, 0
    for raw in text.splitlines():
        raw = raw[:MAX_LINE].expandtabs(4).rstrip()
        bare = raw.lstrip()
        indent = len(raw) - len(bare)
        if block and (not bare or indent > margin):
            if block == "code" and bare and not _OPTION.match(bare):
                inset = inset or indent
                lines.append(Line(raw[min(inset, indent) :], "code"))
            continue
        block, margin, inset = "", indent, 0
        if _RULE.fullmatch(raw):
            if lines and lines[-1].kind not in ("blank", "code", "heading"):
                rules += [raw[0]] * (raw[0] not in rules)
                lines[-1] = Line(lines[-1].text, "heading", rules.index(raw[0]) + 1)
        elif directive := _DIRECTIVE.fullmatch(bare):
            block = "code" if directive[1] in _CODE else "" if directive[1] in _PROSE else "hidden"
            if not block and directive[2]:
                lines.append(Line(_plain(directive[2]), "label" if directive[1] == "dropdown" else "prose"))
        elif bare.startswith(".. ") or bare == "..":
            block = "hidden"
        else:
            block = "code" if bare.endswith("::") else ""
            lines.append(_line(bare.removesuffix(":") if block else bare, indent))
    return lines


def _line(bare: str, indent: int) -> Line:
    bullet = _BULLET.match(bare)
    markup = bare[bullet.end() :] if bullet else bare
    if _OPTION.match(markup) or not (text := _plain(markup).lstrip(":")):
        return Line("", "blank")
    if markup.startswith("**") and markup.endswith("**") and markup.count("**") == 2:
        return Line(text, "label", indent)
    return Line(text, "bullet" if bullet else "prose", indent)


def _plain(markup: str) -> str:
    markup = _ROLE.sub("", _NUMBER.sub(r"#\1", _USER.sub("", markup)))
    return plain(_REFERENCE.sub(lambda it: (it[1] or it[2] or "").strip(), markup))
