"""Python's frames, and the operator or layer that was running."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.domain.evidence import Frame
from bot.extract.patterns import regex
from bot.extract.text.prefixes import strip_prefixes

MAX_DEPTH = 300  # lines searched above an error

FRAME = regex(
    r'File ?["“](?P<path>[^"”]{1,400}+)["”], ?line (?P<line>\d{1,7})'
    r"(?:,? ?in (?P<function><cell line: \d{1,6}>|[^\s`]{1,100})(?P<code> .*)?)?"
)
# As pytest, rich and AutoGraph print one.
BARE_FRAME = regex(
    r"(?P<path>[^\s\"]{1,400}?\.py|<ipython-input-[\w-]{1,40}>):(?P<line>\d{1,7})(?::? in)? "
    r"(?P<function>[\w<>]{1,100})(?: +\*{1,2})?(?: ->)?$"
)
NOTEBOOK_FRAME = regex(
    r"(?:Cell |Input )(?P<cell>In ?\[\d{1,6}\])|File (?P<command><command-\d{1,30}>)"
    r"|(?:File )?(?P<path><ipython-input-[\w-]{1,40}>"
    r"|[^\s\"][^\"]{0,400}?\.(?:pyc?|ipynb))(?::\d{1,7},?)? in "
    r"(?P<function><cell line: \d{1,6}>|[\w<>.]{1,100})"
)
ARROW = regex(
    r"[\s>│]{0,9}?(?:-{1,9}>|❱) {0,3}\[?(?P<line>\d{1,7})(?:\]\([^()]{0,400}\))?[ │]+(?P<code>[^\s│][^│]*)"
)
NOT_CODE = regex(
    r"File ?[\"“]|[\w.]{0,80}(?:Error|Exception|EnforceNotMet)\b(?::|$)|[-^~]|Traceback|\[|\S{1,400}\.py:\d"
)
CHAINED = regex(r"During handling of the above|The above exception was the direct cause")
OPERATOR = regex(
    r"\[operator <? ?([\w.]{1,60}) ?>? error\]|Invoke operator (\w{1,60}) error"
    r"|Operator \(?(\w{1,60})\)? raises"
    r"|(?:Forwarding|Backwarding) ([\w@.-]{1,80}),|\[\[\{*[Nn]ode:? ([\w/.-]{1,120})"
    r"|while running (\w{1,60}) node"
)
OPERATOR_CUE = regex(r"perator |warding |\[\[|while running")


def frames_above(lines: Sequence[str], start: int, end: int, reach: int = MAX_DEPTH) -> list[Frame]:
    """The frames of the traceback that ends within `reach` lines above line `end`, the deepest last."""
    frames: list[Frame] = []
    arrow = None
    for at in range(end - 1, max(start, end - MAX_DEPTH) - 1, -1):
        line = lines[at]
        if not frames and end - at > reach:
            break
        if frame := _frame(line, lines[at + 1]):
            frames.append(replace(frame, code=arrow["code"].strip()) if arrow and "│" in line else frame)
            arrow = None
        elif ("->" in line or "❱" in line) and (pointed := ARROW.match(line)):
            arrow = pointed
        elif arrow and (match := NOTEBOOK_FRAME.match(line.lstrip("> "))):
            path = match["cell"] or match["command"] or match["path"]
            frames.append(Frame(path, int(arrow["line"]), match["function"], arrow["code"]))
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


def frames_below(lines: Sequence[str], at: int) -> list[Frame]:
    """The crashed thread's frames, which `faulthandler` prints after the crash, from the deepest down."""
    below = lines[at + 1 : at + MAX_DEPTH]
    headers = [n for n, line in enumerate(below) if "(most recent call first)" in line]
    frames = []
    for line in below[next((n + 1 for n in headers if "Current thread" in below[n]), len(below)) :]:
        if not (frame := _frame(line, "")):
            break
        frames.append(frame)
    return frames[::-1]


def frames_of_debugger(lines: Sequence[str], at: int) -> list[Frame]:
    """VS Code lists the frames under the message, each with its code, from the deepest down."""
    frames = []
    for line, below in pairwise([*lines[at + 1 : at + MAX_DEPTH], ""]):
        if frame := _frame(line, below):
            frames.append(frame)
        elif not line.startswith(" "):
            break
    return frames[::-1]


def is_chained(lines: Sequence[str], at: int) -> bool:
    """Whether another exception was raised while this one was being handled."""
    return any(map(CHAINED.search, lines[at + 1 : at + 4]))


def _frame(line: str, below: str) -> Frame | None:
    match = FRAME.search(line) or (
        BARE_FRAME.match(strip_prefixes(line)) if ".py:" in line or ">:" in line else None
    )
    if not match:
        return None
    code = (match.groupdict().get("code") or "").strip().lstrip("* ") or strip_prefixes(below)
    is_code = code and not NOT_CODE.match(code) and "│" not in below
    return Frame(match["path"], int(match["line"]), match["function"], code if is_code else None)


def operator_near(lines: Sequence[str], at: int, message: Sequence[str]) -> str | None:
    """Old releases name it a little above the error, or at the head of the op's Python stack."""
    above = lines[max(at - 6, 0) : at]
    if above and "C++ Callstacks" in above[-1]:
        above = lines[max(at - 100, 0) : at]
    for line in (*message, *reversed(above)):
        if OPERATOR_CUE.search(line) and (match := OPERATOR.search(line)):
            return next(name for name in match.groups() if name)
    return None
