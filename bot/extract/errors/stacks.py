"""Python's frames, and the operator or layer that was running."""

from collections.abc import Sequence

from bot.domain.evidence import Frame
from bot.extract.patterns import regex
from bot.extract.text.prefixes import strip_prefixes

MAX_DEPTH = 300  # lines searched above an error

FRAME = regex(
    r'File "(?P<path>[^"]{1,400}+)", line (?P<line>\d{1,7})'
    r"(?:,? in (?P<function>[^\s]{1,100})(?P<code> .*)?)?"
)
NOTEBOOK_FRAME = regex(
    r"(?:Cell |Input )(?P<cell>In ?\[\d{1,6}\])"
    r"|(?:File )?(?P<path><ipython-input-[\w-]{1,40}>|[^\s\"]{1,400}?\.(?:py|ipynb))(?::\d{1,7},?)? in "
    r"(?P<function>[\w<>.]{1,100})"
)
NOTEBOOK_ARROW = regex(r"[\s>]{0,9}?-{1,9}> {0,3}\[?(?P<line>\d{1,7})(?:\]\([^()]{0,400}\))? +(?P<code>\S.*)")
NOT_CODE = regex(r"File \"|[\w.]{0,80}(?:Error|Exception|EnforceNotMet)\b(?::|$)|[-^~]")
OPERATOR = regex(
    r"\[operator <? ?([\w.]{1,60}) ?>? error\]|Invoke operator (\w{1,60}) error"
    r"|Operator \(?(\w{1,60})\)? raises"
    r"|(?:Forwarding|Backwarding) ([\w@.-]{1,80}),|\[\[\{*[Nn]ode:? ([\w/.-]{1,120})"
    r"|while running (\w{1,60}) node"
)
OPERATOR_CUE = regex(r"perator |warding |\[\[|while running")


def frames_above(lines: Sequence[str], start: int, end: int) -> list[Frame]:
    """The frames of the traceback that leads to line `end`, the deepest last."""
    frames: list[Frame] = []
    arrow = None
    for at in range(end - 1, max(start, end - MAX_DEPTH) - 1, -1):
        line = lines[at]
        if match := FRAME.search(line):
            frames.append(_frame(match.groupdict(), lines[at + 1]))
        elif "->" in line and (pointed := NOTEBOOK_ARROW.match(line)):
            arrow = pointed
        elif arrow and (match := NOTEBOOK_FRAME.match(line.lstrip("> "))):
            frames.append(
                Frame(match["cell"] or match["path"], int(arrow["line"]), match["function"], arrow["code"])
            )
            arrow = None
        elif "In user code:" in line:  # the paths of whoever exported the model
            frames.clear()
        elif "Python Call" in line or "(most recent call first)" in line:
            # Where the operator was built. Some releases list it from the deepest frame down.
            if frames and (frames[0].function == "<module>" or frames[-1].function == "append_op"):
                return frames
            break
        elif "Traceback (" in line and "C++" not in line:
            break
    return frames[::-1]


def _frame(parts: dict[str, str], below: str) -> Frame:
    code = (parts["code"] or "").strip() or strip_prefixes(below)
    return Frame(
        parts["path"], int(parts["line"]), parts["function"], None if NOT_CODE.match(code) else code or None
    )


def operator_near(lines: Sequence[str], at: int, message: Sequence[str]) -> str | None:
    """Old releases name it a little above the error, or at the head of the op's Python stack."""
    above = lines[max(at - 6, 0) : at]
    if above and "C++ Callstacks" in above[-1]:
        above = lines[max(at - 100, 0) : at]
    for line in (*message, *reversed(above)):
        if OPERATOR_CUE.search(line) and (match := OPERATOR.search(line)):
            return next(name for name in match.groups() if name)
    return None
