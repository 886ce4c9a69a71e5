"""Every line that states an error, with its message cut out of what surrounds it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.extract.errors import formats, noise
from bot.extract.errors.formats import Format, Rank
from bot.extract.errors.quoted import NOT_A_MESSAGE, quotation, quoted_error
from bot.extract.patterns import HAN, regex
from bot.extract.text.lines import ENGLISH_WORD, HAN_RUN, PERSONAL, Kind, Text
from bot.extract.text.prefixes import strip_prefixes
from bot.patterns import PatternSet

MAX_MARKED = 400  # of one text, the first so many lines are read, and as many of the gravest after them
MAX_OP_STACK = 100  # lines

RULE = regex(r"[-=*_~^ ]*+$")
# What ends a traceback, whatever the class is called.
TRACEBACK_END = regex(r"(?:(?:[a-z_]\w*+\.)++[A-Za-z_]\w*+|[A-Z][a-z]++(?:[A-Z][a-z]*+)++)(?:: \S|$)")
STACK_HEADER = regex(
    r"C\+\+ (?:Call|Trace)|Python Call|Traceback|In user code|Error Message Summary|Compile Traceback|File \""
    r"|\d+ +(?:void )?\w+::|(?:Windows n|N)ot support stack"
)
# What runs on after a message, on its line: a C++ stack, or the reporter's question.
ASCII_TRAILER = regex(
    r"(?<=:) {1,9}0 +(?:std|void|paddle)\b|; stack trace| Originally defined at:$|(?<=[^*\s(])\*\*[.,]?$"
    r"| ?PaddlePaddle Call Stacks:|(?<![\d ]) {0,3}\d{1,3}%\|"
)
TRAILER = regex(
    rf"{ASCII_TRAILER.pattern}"
    rf"|(?<![{HAN}])[{HAN}，。]{{0,12}}(?:请问|如何|怎么|是什么|的错误)|(?<=[ -~])[！，。]{{1,2}}[{HAN}]"
    rf"|(?<=[a-z\d][.!])(?: ?【|(?![{HAN}]*+[\w./\\'])) ?[{HAN}]"
    rf"|(?<=。)[{HAN}，]{{1,40}}？$"
)
CLOSING_TICK = regex(r"[^`]*+(?<![ (\[=:])(?=`(?:[ .,]|$))")  # of code that began before the message
TOOL_SENTENCE = regex(
    r"[\s>*`]*+(?:Failed to|Unable to|Could not|Cannot|[Ee]rror (?:in|when|while|[a-z]+ing)) "
    r"(?!.* (?:when|after|but) )"
)
BOLD_CLASS = regex(r"(?<=[a-z])\*{1,3}(?= ?:)|(?<=Error)`(?=:)|(?<=[a-z]:)\*{2,3}|(?<=[a-z]: )\*\*(?=[A-Z'])")
ITALIC_REQUIREMENT = regex(r"(?<=requirement )([_*]{1,2})([A-Za-z][^*()]{0,80}?)\1(?= |$)")
# A heading with the message on the line below it.
HEADING = regex(
    rf"(?:what\(\):|[Ee]rror (?:description|recorded from .{{1,80}}):|{formats.PADDLE_TYPE}"
    rf"|\.(?:cc|cpp|h):\d+\])$"
    r"|^Error:$|^Exception has occurred: [\w.]+$"
)
# Source that names an exception: a docstring, or a `raise` whose message is still a template.
SOURCE = regex(r" {4,}+(?:\d+ +)?\w+Error: [Ii]f |\W*+Raise \w+\(")
WARNING = PatternSet([formats.WARNING.source])


@dataclass(frozen=True, slots=True)
class Candidate:
    text: Text
    at: int  # the line that the message ends on
    message: str
    rank: Rank
    quoted: bool = False  # in a sentence, not in a log
    is_warning: bool = False

    def above(self, count: int) -> list[str]:
        """The log lines among so many lines above."""
        places = range(max(self.at - count, 0), self.at)
        return [self.text.lines[at] for at in places if self.text.kinds[at] is Kind.LOG]


def candidates_in(text: Text) -> list[Candidate]:
    marked = list(_marked_lines(text))
    gravest = sorted(marked[MAX_MARKED:], key=lambda it: (it[1].rank, it[0]))[-MAX_MARKED:]
    found: dict[int, Candidate] = {}
    in_destructor = False  # Python prints such an exception and carries on
    for at, form in marked[:MAX_MARKED] + sorted(gravest, key=lambda it: it[0]):
        candidate = _read(text, at, form)
        if candidate and not noise.NOT_AN_ERROR.occur_in(candidate.message):
            if in_destructor and form is formats.EXCEPTION:
                candidate = replace(candidate, rank=Rank.CONSEQUENCE)
            in_destructor = candidate.message.startswith("Exception ignored in")
            if BOLD_CLASS.search(candidate.message, 0, 120):
                candidate = replace(candidate, message=BOLD_CLASS.sub("", candidate.message))
            if "requirement " in candidate.message:
                candidate = replace(candidate, message=ITALIC_REQUIREMENT.sub(r"\2", candidate.message))
            found.setdefault(candidate.at, candidate)
    return list(found.values())


def _marked_lines(text: Text) -> Iterator[tuple[int, Format]]:
    below_frame: tuple[int, ...] = ()  # where the exception stands, if the latest frame is the last
    forms = {line: formats.format_of(line) for line in set(text.lines)}  # logs repeat themselves
    for at, line in enumerate(text.lines):
        form = forms[line]
        if form is formats.FRAME:
            below_frame = (at + 2, at + 3)
            continue
        if (
            below_frame[:1] == (at + 1,)
            and "ERROR" in text.lines[at - 1]
            and form
            and form.rank is Rank.LOGGED
        ):
            continue  # a line of source, in a traceback that was logged
        is_known = form and form.rank >= Rank.EXCEPTION
        if (
            not is_known
            and at in below_frame
            and line[0] != " "
            and TRACEBACK_END.match(strip_prefixes(line))
        ):
            form = formats.EXCEPTION
        if form:
            below_frame = () if form.rank >= Rank.EXCEPTION else below_frame
            yield at, form


def _read(text: Text, at: int, form: Format) -> Candidate | None:
    line, kind = text.lines[at], text.kinds[at]
    if kind in (Kind.TEMPLATE, Kind.PACKAGES) or (
        form is formats.SPOKEN and kind is Kind.LOG and line.isascii()
    ):
        return None
    if form is formats.SUMMARY:
        return _under_summary(text, at)
    if form is not formats.SPOKEN and (
        kind is Kind.LOG or (kind is not Kind.TITLE and _is_output(line, form))
    ):
        return _in_log(text, at, form)
    message = quoted_error(line, form)
    return Candidate(text, at, message, _demoted(form.rank, message), quoted=True) if message else None


def _is_output(line: str, form: Format) -> bool:
    """Unfenced, a tool's message can be as good an English sentence as any."""
    if HAN_RUN.search(line) or PERSONAL.search(line):
        return False
    if form.quotable:
        return form.rank is not Rank.CRASH and bool(form.pattern.match(strip_prefixes(line)))
    return form.rank > Rank.TROUBLE or bool(TOOL_SENTENCE.match(line))


def _demoted(rank: Rank, message: str) -> Rank:
    return Rank.CONSEQUENCE if rank > Rank.CONSEQUENCE and noise.WRAPPER.occur_in(message) else rank


def _next_line(text: Text, at: int) -> tuple[int, str]:
    """The next line that says anything, unless it is the reporter's."""
    for later in range(at + 1, min(at + 4, len(text.lines))):
        line = strip_prefixes(text.lines[later])
        if not RULE.match(line):
            is_output = text.kinds[later] is Kind.LOG or (line.isascii() and not PERSONAL.search(line))
            return later, line if is_output else ""
    return at, ""


def _under_summary(text: Text, at: int) -> Candidate | None:
    header = text.lines[at]
    rest = strip_prefixes(formats.SUMMARY.pattern.split(header)[-1]).strip(" -")
    end, message = (at, rest) if rest else _next_line(text, at)
    if not message or STACK_HEADER.match(message) or (end > at and message.endswith("Error:")):
        return None
    rank = _demoted(Rank.EXCEPTION, message)
    if "Callstacks" in header:  # Fluid names the operator, prints a stack, and only then says what was wrong
        named = [line for line in text.lines[max(at - MAX_OP_STACK, 0) : at] if "Invoke operator" in line]
        message = " ".join((*map(strip_prefixes, named[-1:]), message))
    return Candidate(text, end, message, rank)


def _in_log(text: Text, at: int, form: Format) -> Candidate | None:
    line, rank = text.lines[at], form.rank
    message = strip_prefixes(line)
    if noise.NOT_AN_ERROR.occur_in(message) or SOURCE.match(line):
        return None
    is_warning = form is formats.WARNING
    if rank is Rank.TROUBLE or form is formats.FAMILIAR:
        warns, is_routine = WARNING.occur_in(line), noise.ROUTINE.occur_in(line)
        if (is_routine and not warns) or PERSONAL.search(line):
            return None
        rank, is_warning = Rank.TROUBLE if warns else rank, is_warning or is_routine
    message = _trimmed(message, form)
    is_heading = bool(HEADING.search(message[-120:])) and text.kinds[at] is Kind.LOG
    if (is_heading or message.endswith((":", "："))) and rank > Rank.CONSEQUENCE:
        later, rest = _next_line(text, at)
        goes_on = rest and not STACK_HEADER.match(rest) and not formats.EXCEPTION.pattern.match(rest)
        if form is formats.EXCEPTION or message.startswith("CMake Error"):
            at, message, rank = (
                (later, f"{message} {rest}", rank) if goes_on else (at, message, Rank.CONSEQUENCE)
            )
        elif message.startswith("Exception has occurred: ") and is_heading and goes_on:
            at, message = later, f"{message}: {rest}"
        elif is_heading and goes_on and reads_like_message(rest) and not formats.FRAME.pattern.search(rest):
            at, message = later, f"{message} {rest}"
        elif len(message) < 30 or text.kinds[at] is not Kind.LOG or "following error" in message:
            return None  # the reporter's caption for a log or a screenshot
    return (
        Candidate(text, at, message, _demoted(rank, message), is_warning=is_warning)
        if len(message) > 2
        else None
    )


def _trimmed(message: str, form: Format) -> str:
    """Without the progress bar, unknown prefix or remark that shares the error's line."""
    match = form.pattern.search(message) if form.quotable and form is not formats.FAMILIAR else None
    if match and (lead := message[: match.start()]):
        if HAN_RUN.match(lead):
            return quotation(message, match.start())
        is_prefix = len(ENGLISH_WORD.findall(lead)) < 3 or "File " in lead or "^^" in lead
        if len(lead) > 240 or "%|" in lead or "█" in lead or (form is formats.EXCEPTION and is_prefix):
            message = message[match.start() :]
    message = message.lstrip("-") if message.startswith("-----") else message
    if closed := CLOSING_TICK.match(message):
        message = closed[0]
    trailer = (ASCII_TRAILER if message.isascii() else TRAILER).search(message, 8)
    return message[: trailer.start()].rstrip() if trailer else message


def reads_like_message(line: str) -> bool:
    if HAN_RUN.search(line) or PERSONAL.search(line) or NOT_A_MESSAGE.search(line):
        return False
    is_other = noise.NOT_OUTPUT.occur_in(line) or noise.NOT_AN_ERROR.occur_in(line)
    return len(ENGLISH_WORD.findall(line)) >= 3 and not is_other
