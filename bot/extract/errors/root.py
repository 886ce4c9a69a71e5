"""Choose the root among a report's errors, fold repeats, and say what is known of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.domain.evidence import Error
from bot.extract.environment.project import Project
from bot.extract.errors import formats, noise, stacks
from bot.extract.errors.candidates import RULE, STACK_HEADER, Candidate, candidates_in
from bot.extract.errors.fallback import put_forward
from bot.extract.errors.formats import Rank
from bot.extract.errors.owners import with_owners
from bot.extract.patterns import AnyOf, regex
from bot.extract.text.lines import Kind, Text
from bot.extract.text.prefixes import strip_prefixes

MAX_ERRORS = 6
MAX_DETAIL = 6
MAX_MESSAGE = 1000
ECHO = 16  # letters in common that make two texts the same error

# Exceptions that code catches as a matter of course.
PROBES = (
    "KeyError",
    "AttributeError",
    "StopIteration",
    "NotImplementedError",
    "FileNotFoundError",
)
NUMBER = regex(r"0x[0-9a-f]+|\d+")
PUNCTUATION = regex(r"[^a-z0-9]+")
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
# Healthy runs log failures too, so a line in no known format counts only if the reporter complains of one.
SPEAKS_OF_ERROR = AnyOf(
    [
        r"error|exception|fail|warning|crash|can't|cannot|unable|not work|problem|issue|错|失败|异常|警告"
        r"|无法|不能|不了|提示|问题|崩"
    ]
)
ABOUT_GPU = regex(r"gpu|cuda|cudnn|cuinit|nvidia|dlerror|library")
VAGUE = AnyOf([r"^(?:\S+ )?Failed to \w+(?: \w+)?\W*$|failed call to cuInit|meta_optimizer\.cc"])
LOG_RECORD = regex(r"\d\d:\d\d:\d\d")


def find_errors(
    title: Text, first: Sequence[Text], replies: Sequence[Text], said: str, project: Project
) -> list[tuple[Error, Candidate]]:
    """Distinct errors, the root first. An error in a later reply supersedes all that came before it."""
    headline = _letters(" ".join(title.lines))
    seen = {id(text): candidates_in(text) for text in (*first, *replies, title)}
    rounds = [[reply] for reply in reversed(replies)] + [[*first, title]]
    ordered: list[Candidate] = []
    about_warning = "warning" in said or "警告" in said or "告警" in said
    for texts in rounds:
        found = [it for text in texts for it in seen[id(text)] if _matters(it, headline, about_warning)]
        found.sort(key=lambda it: _weight(it, headline), reverse=True)
        ordered += _cause_first(found)
    if replies:
        ordered.sort(key=lambda it: it.rank <= Rank.CONSEQUENCE)
    if ordered and (ordered[0].rank > Rank.TROUBLE or not SPEAKS_OF_ERROR.occur_in(said)):
        ordered = [it for it in ordered if it.rank > Rank.TROUBLE or it.quoted]

    if not ordered:
        ordered = put_forward(title, [*reversed(replies), *first], said)

    keys = [_same(it.message) for it in ordered]
    repeats = Counter((id(it.text), key) for it, key in zip(ordered, keys, strict=True) if not it.quoted)
    distinct: dict[str, tuple[Error, Candidate]] = {}
    for it, key in zip(ordered, keys, strict=True):
        if len(distinct) == MAX_ERRORS:
            break
        if not any(
            key in known or (it.quoted and _is_echoed(_letters(key), _letters(known))) for known in distinct
        ):
            error = _describe(it, seen[id(it.text)], repeats[id(it.text), key] or 1, project)
            distinct[key] = error, it
    return list(distinct.values())


def _matters(it: Candidate, headline: str, about_warning: bool) -> bool:
    """What healthy runs print too counts only if the report is about it."""
    if noise.NO_GPU.occur_in(it.message):
        return it.quoted or about_warning or bool(ABOUT_GPU.search(headline))
    return not it.is_warning or about_warning or _is_echoed(_letters(it.message[:300]), headline)


def _cause_first(found: list[Candidate]) -> list[Candidate]:
    """What a program logs just before it gives up says more than how it gave up."""
    if (
        not found
        or found[0].quoted
        or found[0].rank not in (Rank.CONSEQUENCE, Rank.CRASH)
        or "(@" in found[0].message
    ):
        return found
    last = found[0]
    least = Rank.LOGGED if last.rank is Rank.CRASH else Rank.TROUBLE
    near = (
        it
        for it in found
        if it.text is last.text and 0 < last.at - it.at <= 5 and not it.is_warning and not it.quoted
    )
    cause = next((it for it in near if it.rank in (least, Rank.LOGGED)), None)
    return [replace(cause, rank=Rank.LOGGED), *(it for it in found if it is not cause)] if cause else found


def _letters(text: str) -> str:
    return PUNCTUATION.sub("", text.lower())


def _same(message: str) -> str:
    """Equal for one error as printed by several processes or steps."""
    return NUMBER.sub("0", message[:200])


def _weight(it: Candidate, headline: str) -> float:
    """Equal weights keep their order, and the first error is most often the cause of the rest."""
    weight = float(it.rank)
    if it.quoted:  # below any crash or exception in a log, which shows more
        return min(weight, Rank.CRASH) - (0.6 if it.rank > Rank.TROUBLE else 0.1)
    # The error that the title repeats is the one asked about. A crash then outweighs an exception.
    if (
        it.rank is not Rank.CONSEQUENCE
        and len(headline) >= ECHO
        and _is_echoed(_letters(it.message[:200]), headline)
    ):
        weight += 1.2 if it.rank is Rank.CRASH else 0.7
    says_little = (
        it.is_warning
        or " " not in it.message
        or (it.rank is Rank.CONSEQUENCE and len(it.message) < 30)
        or (it.rank is Rank.LOGGED and VAGUE.occur_in(it.message))
    )
    return weight - 0.2 * says_little - 0.3 * _was_handled(it)


def _is_echoed(message: str, headline: str) -> bool:
    return any(message[start : start + ECHO] in headline for start in range(0, len(message) - ECHO + 1, 6))


def _was_handled(it: Candidate) -> bool:
    """Code that catches an error and fails afterwards has often only tried one way before another."""
    below = it.text.lines[it.at + 1 : it.at + 3]
    return it.message.startswith(PROBES) and any("During handling of" in line for line in below)


def _describe(it: Candidate, neighbours: list[Candidate], repeats: int, project: Project) -> Error:
    detail = () if it.quoted else _detail(it)
    frames = [] if it.quoted else stacks.frames_above(it.text.lines, _start_of(it, neighbours), it.at)
    return Error(
        message=it.message[:MAX_MESSAGE],
        type=_type(it.message),
        detail=detail,
        operator=stacks.operator_near(it.text.lines, it.at, (it.message, *detail)),
        stack=with_owners(frames, project),
        repeats=repeats,
        source=it.text.source,
        from_image=it.text.from_image,
    )


def _start_of(it: Candidate, neighbours: list[Candidate]) -> int:
    """Frames above an earlier exception are that exception's."""
    earlier = (other for other in reversed(neighbours) if other.at < it.at and other.rank >= Rank.EXCEPTION)
    return next((other.at + 1 for other in earlier if not other.quoted), 0)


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
    lines, kinds = it.text.lines, it.text.kinds
    stamped = bool(LOG_RECORD.search(lines[it.at], 0, 60))
    for at in range(it.at + 1, min(it.at + 14, len(lines))):
        line = strip_prefixes(lines[at])
        if HINT.match(line):
            detail.append(line)
        elif RULE.match(line):
            continue
        elif (
            it.rank < Rank.EXCEPTION
            or stamped
            or _ends_message(line, lines[at], kinds[at], at in it.text.blocks)
        ):
            break
        elif len(detail) < MAX_DETAIL - 2:
            detail.append(line)
    return tuple(dict.fromkeys(detail))[:MAX_DETAIL]


def _ends_message(line: str, raw: str, kind: Kind, new_block: bool) -> bool:
    if (
        kind is not Kind.LOG
        or new_block
        or STACK_HEADER.match(line)
        or NEW_RECORD.match(line)
        or LOG_RECORD.search(raw, 0, 60)
    ):
        return True
    form = formats.format_of(raw)
    return bool(form and form.rank > Rank.TROUBLE)
