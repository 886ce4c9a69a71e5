"""The lines of the reporter's own source that stand where a comment may quote them."""

from collections.abc import Sequence

from bot.extract.patterns import regex

FRAME = r'File "(?P<path>[^"]{1,400}+)", line \d'
ERROR = r"(?:Error|Exception|Warning|NotMet):|\b(?:error|ERROR|fatal|FATAL)[:\]]"
LINES_BACK = 8  # blank ones too, since pasting can double the line breaks
NEAR_ERROR = 4  # lines below an error that an excerpt may take for the rest of its message

A_FRAME = regex(FRAME)
AN_ERROR = regex(ERROR)
# Published code, whose literals rules read.
INSTALLED = regex(r"(?:site|dist)-packages|[/\\]lib(?:64)?[/\\]python\d|\.egg[/\\]|/bin/[\w-]+$")
# How notebooks, rich, pytest and compilers point at a line of source.
POINTED_AT = regex(r"[\s>`]{0,20}?-{1,9}> *\[?\d|[\s│]*+❱|> {3,}+\S|\s*+\d+ \| ")
STATEMENT = regex(r"[\s>`]*+(?:[\w.\[\]]{1,100}+(?:: [\w\[\]]{1,40})? ?=[^=]|(?:await )?[\w.]{1,100}+\()")
UNDERLINE = regex(r"[\s|]*+[~^]++\s*$")


def goes_on(line: str) -> bool:
    return line.rstrip().endswith(("(", ",", "[", "{", "\\"))


def is_quotable(lines: Sequence[str], at: int) -> bool:
    """A line that holds frames is not: what follows each of them in it is judged by that frame."""
    if 'File "' in lines[at] and A_FRAME.search(lines[at]):
        return False
    above = [line for line in lines[max(0, at - LINES_BACK) : at] if line.strip()]
    first = lines[at]
    while above and goes_on(above[-1]) and 'File "' not in above[-1]:
        first = above.pop()
    if above and 'File "' in above[-1] and (paths := A_FRAME.findall(above[-1])):
        return not INSTALLED.search(paths[-1])
    if POINTED_AT.match(first):
        return True
    is_source = STATEMENT.match(first) or (at + 1 < len(lines) and UNDERLINE.match(lines[at + 1]))
    return bool(is_source) and any(AN_ERROR.search(line) for line in above[-NEAR_ERROR:] if ":" in line)
