"""The few lines of a text that are worth showing."""

import re
from collections.abc import Sequence

from bot.extract import redact
from bot.project.pages.sections import CODE

MAX_LINES, MAX_CHARACTERS = 6, 500

REMEDY = re.compile(
    r"(?i)\b(?:install|upgrad|downgrad|updat|reinstall|set\b|use\b|try\b|run\b|add\b|chang|remov|delet"
    r"|reduc|lower|increas|check|make sure|ensure|need|must|should|fix|solution|solv|workaround|because"
    r"|caused|means|pass\b)"
    r"|安装|升级|设置|使用|尝试|修改|改|删除|检查|确[保认]|需要|建议|可以|解决"
    r"|原因|由于|因为|请|调[小大整]|减[小少]"
)
_SENTENCE_END = re.compile(r"[.!?](?= )|[。！？；]")
_ANSWER_MARK = re.compile(r"^(?:- )?(?:A|Answer|答|回答)\d{0,3} ?[:：] ?")
_TRACE = re.compile(r"\s*(?:Traceback|File \"|at \S+\(|\w[\w.]{0,80}(?:Error|Exception)\b)")


def quote_from(lines: Sequence[str]) -> str | None:
    """From the first line on. A command is never cut, and no line promises one that is left out."""
    kept: list[str] = []
    room = MAX_CHARACTERS
    for line in redact("\n".join(lines)).split("\n"):
        is_code = line.startswith(CODE)
        line = line.removeprefix(CODE) if is_code else _ANSWER_MARK.sub("", line)
        if not line.strip() or (line[0] == "|" and not is_code) or (is_code and _TRACE.match(line)):
            continue
        if len(kept) == MAX_LINES or len(line) > room:
            if not is_code and len(kept) < MAX_LINES:
                ends = [it.end() for it in _SENTENCE_END.finditer(line, 0, max(room, 0))]
                kept += [line[: ends[-1]]] if ends else [] if kept else [f"{line[: room - 1]}…"]
            break
        kept.append(line)
        room -= len(line) + 1
    while len(kept) > 1 and kept[-1].endswith((":", "：")):
        kept.pop()
    return "\n".join(kept) or None
