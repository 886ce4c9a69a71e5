"""The few lines that show a reader what went wrong."""

from collections.abc import Sequence

from bot.domain.evidence import MIN_ZERO_STEPS, Error, Frame, Progress
from bot.extract import training_log
from bot.extract.errors import context
from bot.extract.errors.candidates import Candidate
from bot.extract.errors.forerunners import forerunner
from bot.extract.errors.formats import Rank
from bot.extract.patterns import regex
from bot.extract.text.cleaning import MAX_LINE
from bot.extract.text.credentials import MASK
from bot.extract.text.lines import Kind
from bot.extract.text.prefixes import strip_prefixes
from bot.extract.training_log import Step
from bot.patterns import PatternSet

MAX_LINES = 8
MAX_WIDTH = 500
LONG_LINE = 240  # past this, paths lose their first folders
BULKY_LINE = 160  # past this, signatures and dumps are folded
MAX_WORD = 40
LONG_PATH = 80
MANY = 3  # times; an error that stands twice was mostly pasted twice

FOLDERS = regex(
    r"(?<![^\s('\"\[=])(?:[A-Za-z]:)?(?:[/\\]{1,2}[\w.+@-]{1,80}+){3,30}(?=(?:[/\\]{1,2}[\w.+@-]+){3})"
)
BEFORE_PACKAGE = regex(r".*(?:site|dist)-packages(?=[/\\])")
BEING_BUILT = regex(r"[/\\]pip-(?:install|req-build|build)-(?!env)")
# Python's own errors say what went wrong but not with what, so the line that raised them is needed.
NEEDS_ITS_LINE = regex(
    r"(?:Type|Attribute|Key|Index|Name|UnboundLocal|Import|ModuleNotFound|Assertion|ZeroDivision|Recursion)Error"
)
SAYS_NOTHING = regex(r"raise\b|return _bootstrap|.*(?:pywrap|_C_ops|_gcd_import)")
# What a traceback shows in place of code: the end of a long statement, or a generator's placeholder.
NO_CODE = regex(rf"\W*+(?:{MASK[1:-1]}\W*+(?:$|format\()|$)|\(\* user code")
MASKS = regex(rf"(?:[\"']\[{MASK[1:-1]}\][\"'](?:, ?)?){{3,}}+")
# The parts of a long line that nobody reads, and what stands for each.
BULK = (
    (regex(r"(?<=\w)\((?=[^()]{0,200}(?:const |::))[^()]{60,600}+\)"), "(…)"),  # C++ parameters
    (
        regex(r"(?:[\[(]*+-?\d{1,12}+(?:\.\d{0,20}+)?+(?:e[+-]\d\d)?[\])]*+,? ++){12,}+"),
        "… ",
    ),  # an array's values
    (regex(r'((?:"[^"\s]{1,120}+", ){3})(?:"[^"\s]{1,120}+", ){3,}+'), r"\1… "),  # a list of keys
    (regex(r"(?is)<(?:!doctype |html\b).*"), "<html>…"),
)
# The reporter's sentence about an error, and a message that a console broke inside a quoted name.
NO_MESSAGE = regex(r"(?:\w+ ){1,3}(?:fail|crash)\w+ with (?:an? |the )?error|[^']*+(?<= )'[^'\s]++$")
STOPS_SILENTLY = PatternSet(
    [r"\bhang|stuck|freez|\b(?:stop|exit|quit|die)s\b|卡[在住死]|退出|关闭|不动|停[在止住]|没有?反应"]
)


def make_excerpt(
    root: tuple[Error, Candidate] | None, progress: Progress, steps: Sequence[Step], said: str
) -> tuple[str, ...]:
    shown = _series_lines(steps)
    if root:
        lines = _error_lines(*root)
        lines = shown + lines if len(shown) + len(lines) <= MAX_LINES else lines
    elif progress.stops and not shown:
        lines = _stop_lines(progress.stops)
    else:
        lines = shown or _last_output(progress.last_line, said)
    return tuple(map(_shorten, lines[:MAX_LINES]))


def _last_output(line: str | None, said: str) -> list[str]:
    """Where a run stopped, unless the line is the reporter's word of that, or one that every run prints."""
    if not line or STOPS_SILENTLY.occur_in(line) or "cuDNN Version" in line:
        return []
    return [line] if STOPS_SILENTLY.occur_in(said) else []


def _shorten(line: str) -> str:
    """The end of a long message is as telling as its start: it has the shapes, or the reason."""
    if len(line) > LONG_LINE:
        line = FOLDERS.sub("…", line)
    if len(line) > BULKY_LINE:
        for bulk, mark in BULK:
            line = bulk.sub(mark, line)
        line = line.replace("… …", "…")
    if len(line) <= MAX_WIDTH:
        return line
    half = MAX_WIDTH // 2 - 2
    start, end = line[:half], line[-half:]
    # A word at the cut goes whole, unless it is too long to be one.
    start = start[: max(start.rfind(" ", -MAX_WORD), 0) or None]
    return f"{start} … {end[end.find(' ', 0, MAX_WORD) + 1 :]}"


def _error_lines(error: Error, it: Candidate) -> list[str]:
    if (it.quoted or it.message.endswith(":")) and it.text.kinds[it.at] is not Kind.LOG:
        return []  # it would only give the reporter's sentence back
    if NO_MESSAGE.match(error.message):
        return []
    after = list(dict.fromkeys(context.lines_after(it)))
    hints = [line for line in after if line.startswith("[")][:2]
    rest = [line for line in after if not line.startswith("[")][: 3 - len(hints)]
    after = [line for line in after if line in hints or line in rest]
    if it.rank is Rank.CRASH or (error.type or "").startswith("SIG"):
        after += context.native_frames(it)
    is_named = any(error.operator in line for line in (error.message, *after)) if error.operator else False
    reason, message = forerunner(it), error.message
    if len(it.text.lines[it.at]) == MAX_LINE and " " in message[-LONG_PATH:]:  # its end was cut off
        message = message.rpartition(" ")[0] + " …"
    lines = [
        *([] if reason else context.lines_before(it, None if is_named else error.operator)),
        message + (f"  [×{error.repeats}]" if error.repeats >= MANY else ""),
        *(f"  {line}" for line in after),
    ]
    frames = [line for frame in _frames(error) for line in _frame_lines(frame)]
    return [*reason, *frames, *lines]


def _frames(error: Error) -> list[Frame]:
    """The frame that matters, with the library's line that failed or else the reporter's call."""
    own = error.own_frame
    if own and own.code and NO_CODE.match(own.code) and own.package:
        own = None
    shown = [own] if own and (own.code or not own.path.startswith("<")) else []
    deepest = next((it for it in reversed(error.stack) if it.code and not it.only_passes_on), None)
    if deepest and NEEDS_ITS_LINE.fullmatch(error.type or "") and _is_telling(deepest):
        return [*shown, deepest]
    if not own and deepest and BEING_BUILT.search(deepest.path):
        return [deepest]
    if own and own.owner == "project":
        calls = [it for it in error.stack[: error.stack.index(own)] if it.owner == "reporter" and it.code]
        return [*calls[-1:], own]
    return shown


def _is_telling(frame: Frame) -> bool:
    """A library's line, unless it only raises the error. Of a long `raise`, only the end may show."""
    code = frame.code or ""
    return (
        frame.owner == "library"
        and bool(frame.package)
        and not SAYS_NOTHING.match(code)
        and not NO_CODE.match(code)
        and code.count(")") <= code.count("(")
    )


def _frame_lines(frame: Frame) -> list[str]:
    path = BEFORE_PACKAGE.sub("…", frame.path) if frame.package else frame.path
    if len(path) > LONG_PATH:
        path = FOLDERS.sub("…", path)
    place = f'File "{path}", line {frame.line}' + (f", in {frame.function}" if frame.function else "")
    code = MASKS.sub("…", frame.code or "")
    return [place] if NO_CODE.match(code) else [place, f"    {code}"]


def _series_lines(steps: Sequence[Step]) -> list[str]:
    turns = [
        at for at in (training_log.first_explosion(steps), training_log.first_nan(steps)) if at is not None
    ]
    if turns:
        return [strip_prefixes(steps[at].line) for at in sorted({max(min(turns) - 1, 0), *turns})]
    zeros = training_log.longest_zero_run(steps)
    if len(zeros) < MIN_ZERO_STEPS:
        return []
    return [strip_prefixes(zeros[0].line), f"… [×{len(zeros)}]", strip_prefixes(zeros[-1].line)]


def _stop_lines(stops: Sequence[tuple[str, str]]) -> list[str]:
    width = max(len(worker) for worker, _ in stops)
    lines = [f"{worker:<{width}}  {position}" for worker, position in stops]
    return (
        lines if len(lines) <= MAX_LINES else [*lines[: MAX_LINES - 1], f"… [+{len(lines) - MAX_LINES + 1}]"]
    )
