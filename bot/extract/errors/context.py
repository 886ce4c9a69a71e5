"""The lines around an error that belong in its excerpt. What is not known to belong is left out."""

from collections.abc import Iterator
from itertools import islice, takewhile

from bot.extract.errors.candidates import MAX_OP_STACK, RULE, Candidate
from bot.extract.errors.description import HINT, ends_message
from bot.extract.errors.formats import Rank
from bot.extract.patterns import regex
from bot.extract.text.cleaning import MAX_LINE
from bot.extract.text.lines import HAN_RUN, PERSONAL, Kind
from bot.extract.text.prefixes import strip_prefixes
from bot.patterns import PatternSet

MAX_BELOW = 14  # lines
MAX_LISTED = 60
MAX_NATIVE_STACK = 40  # lines
WRAPPED = 70  # characters; a shorter line was not broken for its length

# A message that promises more, and a line that can only be the rest of one.
OPEN_END = regex(
    r"(?:[:,\[(]|as (?:below|follows)\W?|supported yet[ =]*"
    r"|\b(?:the|of|to|be|is|and|but|in))$"
)
# A failed check, whose reason is on the next line.
BARE_CHECK = regex(r"(?:Enforce failed\.|PaddleCheckError:) Expected")
SEQUEL = PatternSet(
    [
        r"^(?:size mismatch|Missing key|Unexpected key|While copying|Did you mean|Expected|Received|But "
        r"|Original error|Caused by|Invoked with|Node number|Call arguments|Registered devices|\(\d\) [A-Z])",
        r"^(?:Please (?:install|use|check|set|make sure|upgrade)|Make sure|You (?:can|may|need|should) )",
        r"^(?:nccl\w+Error|Last error):",
    ]
)
JUNK = PatternSet(
    [
        r"\d%\||it/s|^#|^//|^\d+\W*$|^\W*$|^\d+ +0x|0x[0-9a-f]{8,}p? |^\[\[.*_\d+\]\]$|\[\[\{*[Nn]ode.* = ",
        r"Warning: |\bWARN|\bINFO\b|warnings\.warn|(?i:\bthank|\bkindly|please help)|\?$|^https?://",
        r"Please search for the error code|Please check whether there is any other process|^\(at \S+\)$",
        r"might be asynchronously reported|CUDA_LAUNCH_BLOCKING|TORCH_USE_CUDA_DSA|Hint: If you want to see",
        r"^In file included|^Call Stack|^Traceback|^File |^at |issue link|^\[(?:Time|Signal)Info",
    ]
)
COMMAND = regex(r"[\w./-]+ --?[a-z]|.* \\$")
COMPILER = regex(r":\d+(?::\d+)?: (?:fatal )?(?:error|错误)")
SOURCE_LINE = regex(r" *\d+ \| ")
CARET = regex(r"[ |~]*+\^")
NATIVE_FRAME = regex(
    r"(?:@ +0x[0-9a-f]++|#\d+ +0x[0-9a-f]+ in|#\d+ +pc [0-9a-f]++|^\d{1,2} {2,}(?!0x))"
    r"\s*+(?P<name>[A-Za-z_/].{3,})"
)
PLUMBING = PatternSet(
    [
        r"(?i)signal|sigaction|abort|raise|terminate|backtrace|TraceBack|google::|std::|__|unknown|EnforceNotMet"
        r"|ThrowException|libc\.so|^_?Py|^_ZNK?St"
    ]
)
# Converters list the operators that they lack, one to a line.
LISTED_OPERATOR = regex(r"={3,} (\w+) ={3,}$")
BUILD_PROGRESS = regex(r"g?make|\[ *\d+[%/]|--|Scanning|\S*(?:Makefile|\.make)\S*:|collect2|compilation term")


def lines_after(it: Candidate) -> Iterator[str]:
    """The rest of the message, and its hints."""
    lines, previous, is_open = it.text.lines, it.message, True
    below = (LISTED_OPERATOR.match(strip_prefixes(line)) for line in lines[it.at + 1 : it.at + MAX_LISTED])
    if operators := [match[1] for match in takewhile(bool, below) if match]:
        yield ", ".join(operators)
        return
    for at in range(it.at + 1, min(it.at + MAX_BELOW, len(lines))):
        line = strip_prefixes(lines[at])
        if RULE.match(line) or (_is_piece(lines, at) and not SEQUEL.occur_in(line)):
            continue
        if HINT.match(line) or "DSO missing" in line:
            is_open = False
        elif ends_message(it, at) and not (it.text.kinds[at] is Kind.LOG and SEQUEL.occur_in(line)):
            return
        elif not (is_open := is_open and _continues(it, at, previous, line)):
            continue
        if not JUNK.occur_in(line):
            yield line.rpartition(" ")[0] + " …" if len(lines[at]) == MAX_LINE else line
        previous = line


def _is_piece(lines: list[str], at: int) -> bool:
    """Of a long line that was cut up. Every piece is full, but for the last but one."""
    return len(lines[at - 1]) == MAX_LINE or len(lines[at]) == len(lines[max(at - 2, 0)]) == MAX_LINE


def _continues(it: Candidate, at: int, previous: str, line: str) -> bool:
    lines = it.text.lines
    if COMPILER.search(it.message):
        return at == it.at + 1 and any(
            (SOURCE_LINE.match(lines[at]), *map(CARET.match, lines[at + 1 : at + 2]))
        )
    if JUNK.occur_in(line) or PERSONAL.search(line) or HAN_RUN.search(line):
        return False
    if COMMAND.match(line):
        return False
    if at == it.at + 1 and BARE_CHECK.search(it.message):
        return True
    if OPEN_END.search(previous[-30:]) or SEQUEL.occur_in(line):
        return True
    is_broken = len(previous) >= WRAPPED and previous[-1].isalpha() and line[0].islower() and "=" not in line
    is_indented = lines[at].startswith(("  ", "\t")) and not lines[it.at].startswith((" ", "\t"))
    return it.rank >= Rank.EXCEPTION and (is_broken or is_indented)


def lines_before(it: Candidate, operator: str | None) -> list[str]:
    """The line that names the operator, or the output of the step that `make` gave up on."""
    if operator:
        named = (line for line in it.above(MAX_OP_STACK) if "warding " in line or "perator " in line)
        return [strip_prefixes(line) for line in named if operator in line][-1:]
    if it.rank is not Rank.CONSEQUENCE or not BUILD_PROGRESS.match(it.message):
        return []
    above = map(strip_prefixes, it.above(4))
    return [line for line in above if not BUILD_PROGRESS.match(line) and not JUNK.occur_in(line)][-1:]


def native_frames(it: Candidate) -> list[str]:
    """Where a crash happened. Paddle lists the frames above it, the deepest last; others do the reverse."""
    is_above = it.message.startswith("FatalError")
    lines = (
        it.above(MAX_NATIVE_STACK)[::-1] if is_above else it.text.lines[it.at + 1 : it.at + MAX_NATIVE_STACK]
    )
    matches = filter(None, (NATIVE_FRAME.search(strip_prefixes(line)) for line in lines))
    names = (
        match["name"] if match["name"][0] == "/" else match["name"].partition("(")[0] for match in matches
    )
    return [
        f"at {name.strip()[:160]}" for name in islice((it for it in names if not PLUMBING.occur_in(it)), 2)
    ]
