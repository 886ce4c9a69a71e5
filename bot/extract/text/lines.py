"""Tell the kinds of line apart: the reporter's sentences, logs and code, and the template."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.extract.patterns import HAN, regex
from bot.extract.text import template
from bot.extract.text.cleaning import split_lines
from bot.patterns import PatternSet

MAX_LINES = 6000  # of one text; past it, the middle keeps only the lines that speak of failure
FAILURE_WORD = regex(r"rror|ERROR|xception|ailed|FATAL|SIG[A-Z]|Killed|fault")


class Kind(Enum):
    PROSE = auto()
    LOG = auto()  # and code
    FIELD = auto()  # an answer on a form, about the machine
    PACKAGES = auto()  # a list of them, or an environment report
    TEMPLATE = auto()
    TITLE = auto()


@dataclass(frozen=True, slots=True)
class Text:
    """One thing that the reporter gave: the body, a reply or an attachment. It has no blank lines."""

    lines: list[str]
    kinds: list[Kind]
    blocks: frozenset[int] = frozenset()  # the lines that follow a fence
    source: str | None = None
    from_image: bool = False

    def of_kind(self, kind: Kind) -> list[str]:
        return [line for line, its in zip(self.lines, self.kinds, strict=True) if its is kind]


FENCE = regex(r"[ \t>]*+(?:`{3,}+|~{3,}+|·{3,}+|'{3}$)(?:[\w+-]{1,12}$)?")
# How lines of logs and code begin, or what they alone hold.
MACHINE_MADE = PatternSet(
    [
        r'File "[^"]*", line \d|Traceback \(most recent|\d\d:\d\d:\d\d|0x[0-9a-f]{6}|\d+%\||\(at [^ ]+:\d+\)'
        r"|^\W*\[Hint|\.o\)?:\(\.\w+\+0x",
        r"[:(]\d+\)? ?: (?:fatal )?(?:error|warning|note|错误|警告)|error (?:C|LNK)\d{4}"
        r"|^\S+: undefined reference|^\S+: \S+: (?:command )?not found"
        r"|^'\S+' (?:is not recognized as|不是内部)|^[!-~]+[:：] ?(?:对.*未定义的引用|在函数)",
        r"^[\s>`*]*(?:[\w.]*(?:Error|Exception|Warning|EnforceNotMet)(?::|$)"
        r"|(?i:error|warning|fatal|info|debug|note)\s?:[ -~]*$)",
        r"^[\s>`]*(?:\[\s*(?:INFO|WARN|ERROR|DEBUG|FATAL|rank|pip3|conda|Paddle2ONNX|operator|\d)"
        r"|(?:INFO|WARNING|ERROR|DEBUG)\b)",
        r"^[\s>`]*(?:import [\w.]+(?:$|,| as )|from [\w.]+ import |(?:def|class) \w+[(:]|#include|#define"
        r"|@\w+[.(]|\$ |>>> |--?-?\w+[ =]|-- )",
        r"^[\s>`]*(?:(?:for|if|elif|while|with|except) [ -~]*:$|(?:try|else|finally|except):|return\b[ -~]*$"
        r"|raise \w|assert )",
        r"^[\s>`]*[\w.\[\]'\", ]*[\w\]] ?[-+*/]?= ?[^ ]+[(\[]|^[\s>`]*[\w.\[\]]+ ?= ?[^ ]+$"
        r"|^[\s>`]*[\w.]+\([ -~]*$",
        r"^[\s>`]*(?:!?python[\d.]* +(?:-|\S+\.py)|!?pip3? install|conda (?:install|create)|export \w+="
        r"|cmake [-.]|docker run|sudo )[ -~]*$",
        r"^[\s>`]*(?:Requirement already|Collecting |Downloading |Building wheel|Successfully |CMake "
        r"|make(?:\[\d+\])?: |Process finished)",
        r"^[\s>`]*(?:During handling of the above|The above exception was|terminate called|what\(\)"
        r"|Segmentation fault(?:$|:| \()|Aborted|Killed$)",
        r"^[\s>`]*(?:(?:C\+\+|Python|PaddlePaddle) (?:Call ?[Ss]tacks|Traceback)|Error Message Summary"
        r"|\*+ (?:Aborted|SIG|Check))",
        r"^[\s>`]*(?:\([\w.-]+\) )?(?:\[?[\w.-]+@[\w.-]+[: ][^ ]*[$#]|(?:PS )?[A-Z]:\\[^>]*>)",
        r"^[\s>`]*(?:(?:\.{0,2}|~)/[\w.-]+/\S*:|[A-Z]:\\\S*:|[IWEF] \w+/|==+[ >]|\[[\w .:/-]+\] \w+\W*[=:]"
        r"|[a-z][\w.+-]*: (?:warning|error|fatal|note)\b)",
        r"(?i)^\W*(?:epoch|pass|step|iter|batch)\W+\d+\W[ -~]*\d",
    ]
)
HAN_RUN = regex(f"[{HAN}]+")
CODE_WITH_HAN = regex(rf"#|//|[\"'][^\"'{HAN}]{{0,80}}+[{HAN}]|[/\\][{HAN}]|\w: [{HAN}]| = ")
ENGLISH_WORD = regex(r"(?<![^ ])[A-Za-z][a-z']{0,20}+[,.?!:]?(?![^ ])")
PERSONAL = regex(
    r"(?:^|[.,] )(?:I|I'm|I've|My|Hi|Hello|Thanks|Any idea|How (?:can|do|to))\b(?! \w+/)"
    r"| {1,2}I(?:'m|'ve)? {1,2}[a-z]{2,12} |\b(?:[Ww]hen|[Bb]ut|[Ii]f|seems) (?:i|we) [a-z]{3}"
    r"|\bi (?:am|have|get|got|tried|use[d ]|can)"
)
FAILED = regex(r"错|失败|卡[住死]|(?i:error|fail)")
ADDRESS = regex(r"https?://[!-~]++")


def _is_chinese_sentence(line: str) -> bool:
    """For a line that stands among logs: a fence that was never closed, or a remark inside one."""
    han = sum(map(len, HAN_RUN.findall(line)))
    return (
        han >= 4
        and han * 5 > len(line)
        and not CODE_WITH_HAN.search(line)
        and not MACHINE_MADE.occur_in(line)
    )


def _is_sentence(line: str, after_log: bool) -> bool:
    if not line.isascii() and (han := HAN_RUN.search(line)):
        if han.start() < 6 and line.lstrip()[0] not in "#\"'{[/" and ":\\" not in line[:4]:
            return True
        return not MACHINE_MADE.occur_in(line) and not (after_log and CODE_WITH_HAN.search(line))
    if MACHINE_MADE.occur_in(line) or (after_log and line.startswith(("  ", "\t"))):
        return False
    words = len(ENGLISH_WORD.findall(line))
    if after_log and words < 4:
        return bool(PERSONAL.search(line))
    return words >= 12 or words * 2 > len(line.split()) or (words >= 2 and line.endswith((".", "?", "!")))


def _bounded(lines: list[str]) -> list[str]:
    if len(lines) <= MAX_LINES:
        return lines
    third = MAX_LINES // 3
    middle = [line for line in lines[third:-third] if FAILURE_WORD.search(line)]
    return lines[:third] + middle[:third] + lines[-third:]


def read_log(text: str, source: str, from_image: bool) -> Text:
    lines = _bounded(split_lines(text))
    return Text(lines, [Kind.LOG] * len(lines), source=source, from_image=from_image)


def read_markdown(text: str) -> Text:
    lines: list[str] = []
    kinds: list[Kind] = []
    has_samples = template.HAS_SAMPLE.occur_in(text)
    blocks: set[int] = set()
    fenced, heading, kind = False, "", Kind.PROSE
    for line in _bounded(split_lines(text)):
        closes = False
        if fence := FENCE.match(line):
            fenced, line = not fenced, line[fence.end() :]
            blocks.add(len(lines))
        if line.endswith("```"):
            closes, line = True, line.rstrip("`")
        if (
            has_samples
            and not fenced
            and (
                kind is not Kind.LOG
                or line.lstrip().startswith(("-", "*"))
                or not line.isascii()
                or "=>" in line
            )
        ):
            line = template.SAMPLE.sub("", line)
        if line.strip():
            if (not fenced or line.startswith("### ")) and (title := _heading(line, kind)):
                heading, kind, fenced = title, Kind.TEMPLATE, False
            elif fenced and not (heading and template.PROSE_HEADING.match(heading)):
                kind = Kind.LOG if line.isascii() or not _is_chinese_sentence(line) else Kind.PROSE
            else:
                kind = _kind_outside_fence(line, heading, kind)
            lines.append(line)
            kinds.append(kind)
        fenced ^= closes
    return Text(lines, kinds, frozenset(blocks))


def _is_terse_english(line: str) -> bool:
    return line.isascii() and line.count(" ") < 30 and not PERSONAL.search(line)


def with_english_as_log(text: Text) -> Text:
    """Where the reporter writes Chinese, an English sentence on a line of its own is a program's."""
    if all(line.isascii() for line in text.of_kind(Kind.PROSE)):
        return text
    pairs = zip(text.lines, text.kinds, strict=True)
    kinds = [Kind.LOG if kind is Kind.PROSE and _is_terse_english(line) else kind for line, kind in pairs]
    return replace(text, kinds=kinds)


def _heading(line: str, previous: Kind) -> str | None:
    match = template.HEADING.match(line)
    if not match or (previous is Kind.LOG and line.lstrip().startswith("# ")):  # a comment in code
        return None
    title = (match["hashes"] or match["bold"] or "").strip("* ")
    return title if template.is_usual_heading(title) and not MACHINE_MADE.occur_in(title) else None


def _kind_outside_fence(line: str, heading: str, previous: Kind) -> Kind:
    if template.BOILERPLATE.occur_in(line):
        return Kind.TEMPLATE
    if previous is Kind.TEMPLATE and len(line) < 80 and template.FORM_HEADING.match(heading):
        return Kind.FIELD
    sentence = _is_sentence(line, previous is Kind.LOG)
    if (sentence or previous is not Kind.LOG) and (field := template.FIELD.match(line)):
        answer = line[field.end() :]
        if len(answer) + 2 * sum(map(len, HAN_RUN.findall(answer))) < 90 and not (
            sentence and FAILED.search(answer)
        ):
            return Kind.FIELD
    return Kind.PROSE if sentence else Kind.LOG
