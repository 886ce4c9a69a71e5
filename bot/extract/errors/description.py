"""What is known of one error: its type, the lines that continue it, and its stack."""

from bot.domain.evidence import Error, Frame
from bot.extract.environment.project import Project
from bot.extract.errors import formats, stacks
from bot.extract.errors.candidates import RULE, STACK_HEADER, Candidate
from bot.extract.errors.formats import Rank
from bot.extract.errors.owners import with_owners
from bot.extract.patterns import regex
from bot.extract.text.lines import Kind
from bot.extract.text.prefixes import strip_prefixes

MAX_DETAIL = 6
MAX_CHAIN = 4  # exceptions
MAX_MESSAGE = 1000
NEAR = 4  # lines between a stack and an error that is no exception

CLASS_NAME = regex(
    r"(?:\w+\.)*(\w*(?:Error|Exception|EnforceNotMet|Interrupt|Iteration|Exit))\b(?<!\bError)"
    r"|((?:\w+\.)+[A-Za-z]+): "
)
SIGNAL_NAME = regex(rf"\b{formats.SIGNAL}\b")
SIGNAL_WORDS = {
    "SIGSEGV": ("segmentation fault", "段错误"),
    "SIGILL": ("illegal instruction", "illegal hardware instruction", "非法指令"),
    "SIGFPE": ("floating point exception", "erroneous arithmetic operation", "浮点数例外"),
    "SIGBUS": ("bus error", "总线错误"),
    "SIGTERM": ("termination signal",),
    "SIGABRT": ("process abort signal", "aborted (core"),
}
# Lines that belong to the error above them, and lines that begin something else.
HINT = regex(r"\[(?:Hint|Advise|operator)\b|(?:Hint|HINT|Suggestions?|Reason|Referenced from):|\(at |\[\[")
NEW_RECORD = regex(
    r"During handling|The above exception|PaddlePaddle Call|Call Stack|Error Message Summary"
    r"|Process finished|@ |PC: |Aborted|Check failure"
    r"|\[(?:Time|Signal)Info|at [\w.$]+\(|[\w.-]{1,60}:\d+\] "
    r"|\S{0,40}(?: ?\[?[\w.-]{1,40}@[\w.-]{1,60}[: ]|[A-Z]:\\\S{0,200}>)|\$ |\[[^\[\]]{1,80}\]\(http|import "
    r"|from \S+ import"
)
LOG_RECORD = regex(r"\d\d:\d\d:\d\d")


def describe(it: Candidate, neighbours: list[Candidate], repeats: int, project: Project) -> Error:
    detail = () if it.quoted else _detail(it)
    return Error(
        message=it.message[:MAX_MESSAGE],
        type=_type(it.message),
        detail=detail,
        operator=stacks.operator_near(it.text.lines, it.at, (it.message, *detail)),
        stack=_stack(it, neighbours, project),
        repeats=repeats,
        source=it.text.source,
        from_image=it.text.from_image,
    )


def frames_of(it: Candidate, neighbours: list[Candidate]) -> list[Frame]:
    """Frames above an earlier exception are that exception's."""
    if it.quoted:
        return []
    if "Fatal Python error" in it.message or "Windows fatal exception" in it.message:
        return stacks.frames_below(it.text.lines, it.at)
    if it.message.startswith("Exception has occurred: "):
        return stacks.frames_of_debugger(it.text.lines, it.at)
    start = next(
        (other.at + 1 for other in reversed(neighbours) if other.at < it.at and _is_raised(other)), 0
    )
    reach = stacks.MAX_DEPTH if it.rank is Rank.EXCEPTION or CLASS_NAME.match(it.message) else NEAR
    return stacks.frames_above(it.text.lines, start, it.at, reach)


def _is_raised(it: Candidate) -> bool:
    return it.rank >= Rank.EXCEPTION and not it.quoted


def _stack(it: Candidate, neighbours: list[Candidate], project: Project) -> tuple[Frame, ...]:
    """The stack of an exception that was caught starts there. The next in the chain shows the callers."""
    stack = with_owners(frames_of(it, neighbours), project)
    for later in [other for other in neighbours if other.at > it.at and _is_raised(other)][:MAX_CHAIN]:
        if any(frame.owner != "library" for frame in stack) or not stacks.is_chained(it.text.lines, it.at):
            break
        it = later
        stack = with_owners([*frames_of(it, neighbours), *stack], project)
    return stack


def _type(message: str) -> str | None:
    if named := SIGNAL_NAME.search(message):
        return named[0]
    name = CLASS_NAME.match(message)
    if not name or name[1] == "FatalError":
        lower = message.lower()
        for signal, words in SIGNAL_WORDS.items():
            if any(them in lower for them in words):
                return signal
    return (name[1] or name[2]) if name else None


def _detail(it: Candidate) -> tuple[str, ...]:
    """The lines that continue the message. Past the first few, only hints count."""
    detail: list[str] = []
    lines = it.text.lines
    stamped = bool(LOG_RECORD.search(lines[it.at], 0, 60))
    for at in range(it.at + 1, min(it.at + 14, len(lines))):
        line = strip_prefixes(lines[at])
        if HINT.match(line):
            detail.append(line)
        elif RULE.match(line):
            continue
        elif it.rank < Rank.EXCEPTION or stamped or ends_message(it, at):
            break
        elif len(detail) < MAX_DETAIL - 2:
            detail.append(line)
    return tuple(dict.fromkeys(detail))[:MAX_DETAIL]


def ends_message(it: Candidate, at: int) -> bool:
    raw = it.text.lines[at]
    line = strip_prefixes(raw)
    if (
        it.text.kinds[at] is not Kind.LOG
        or at in it.text.blocks
        or STACK_HEADER.match(line)
        or NEW_RECORD.match(line)
        or LOG_RECORD.search(raw, 0, 60)
    ):
        return True
    form = formats.format_of(raw)
    return bool(form and form.rank > Rank.TROUBLE)
