"""Markdown, a line at a time: a full parser would take minutes over thousands of pages."""

import re

from bot.project.pages.lines import MAX_LINE, Line, plain, without_comments

_FENCE = re.compile(r"(`{3,}+|~{3,}+)([^`]*)")
_HEADING = re.compile(r"(#{1,6})\s(.*)|<h([1-6])(?:\s[^<>]*)?>(.*)")
_BULLET = re.compile(r"(?:[-*+]|\d{1,3}[.)])\s+")
_LABEL = re.compile(r"(?:\*\*(?:[^*]|\*(?!\*))++\*\*|__[^_]++__|<(?:b|strong)>.*</(?:b|strong)>)[:：?？]?")
_DIRECTIVE = re.compile(r"\{(?!code)[\w-]+\}")  # MyST fences a note as if it were code
_NOT_TEXT = re.compile(r"\[[^\[\]]+\]:\s.*|\([\w:-]+\)=|[-=*_|: ]{3,}|:::.*|import .* from .*")


def markdown_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    fence, margin = "", 0
    for raw in _without_front_matter(without_comments(text).splitlines()):
        raw = raw[:MAX_LINE].expandtabs(4).rstrip()
        bare = raw.lstrip(" >")
        indent = len(raw) - len(raw.lstrip())
        marks = _FENCE.fullmatch(bare)
        if fence:
            if marks and marks[1].startswith(fence) and not marks[2]:
                fence = ""
            elif bare:
                lines.append(Line(raw[min(margin, len(raw) - len(bare)) :], "code"))
        elif marks:
            is_note = _DIRECTIVE.match(marks[2]) or (lines and margin < 0 and not marks[2])
            fence, margin = ("", -1 if marks[2] else 0) if is_note else (marks[1], len(raw) - len(bare))
        elif len(bare) > 2 and set(bare) in ({"="}, {"-"}) and lines and lines[-1].kind in ("prose", "label"):
            lines[-1] = Line(lines[-1].text, "heading", 1 if bare[0] == "=" else 2)
        else:
            lines.append(_line(bare, indent))
    return lines


def _line(bare: str, indent: int) -> Line:
    if indent < 4 and (heading := _HEADING.match(bare)):
        level = len(heading[1]) if heading[1] else int(heading[3])
        return Line(plain((heading[2] or heading[4] or "").rstrip("#")), "heading", level)
    bullet = _BULLET.match(bare)
    markup = bare[bullet.end() :] if bullet else bare
    text = "" if _NOT_TEXT.fullmatch(bare) else plain(markup)
    if not text:
        return Line("", "blank")
    if "<summary" in markup or _LABEL.fullmatch(markup):
        return Line(text, "label", indent)
    return Line(text, "bullet" if bullet else "prose", indent)


def _without_front_matter(lines: list[str]) -> list[str]:
    if lines[:1] == ["---"] and "---" in lines[1:40]:
        return lines[lines.index("---", 1) + 1 :]
    return lines
