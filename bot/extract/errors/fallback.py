"""Where no line has an error's format: the words that the reporter puts forward as the error."""

from collections.abc import Sequence
from itertools import takewhile

from bot.extract.claims.signals import WAITS
from bot.extract.errors.candidates import Candidate, reads_like_message
from bot.extract.errors.formats import FRAME, Rank
from bot.extract.patterns import regex
from bot.extract.text.lines import HAN_RUN, Kind, Text
from bot.extract.text.prefixes import strip_prefixes
from bot.patterns import PatternSet

ANNOUNCEMENT = PatternSet(
    [
        r"(?:报错|错误|异常|出错)(?:信息|内容|日志|提示)?(?:如下|为|是)?(?:所示)?[:： *]*$",
        r"(?i)\b(?:error|exception)(?: (?:message|log|is|below|occurs|was))* ?:[ *]*$",
    ]
)
PHRASE = regex(r"[A-Za-z]{1,20}+(?:[,:]? [\w'`]{1,30}+){3,12}")
RAISE = PatternSet([r"^\s*raise [\w.]+\(f?[\"']\w"])
PROGRAMS_WORDS = PatternSet(
    [
        r"(?i)not found|(?:is|are) (?:not supported|invalid)|only supports? "
        r"|^(?:\S+ )?(?:cannot|can't|fail(?:ed)? to) "
    ]
)


def put_forward(title: Text, texts: Sequence[Text], said: str) -> list[Candidate]:
    found = [_announced_in(text) for text in texts]
    found += [_raised_in(text) for text in texts]
    if not WAITS.occur_in(said):  # the last line before a hang is no error
        found += [_titled_in(text, title.lines[0]) for text in texts]
    if HAN_RUN.search(said):
        found.append(_english_title(title))
    return [it for it in found if it]


def _announced_in(text: Text) -> Candidate | None:
    """Output that has no error's format, but that the reporter puts forward as the error."""
    for at in ANNOUNCEMENT.places_in(text.lines):
        below = range(at + 1, min(at + 5, len(text.lines)))
        block = list(takewhile(lambda later: text.kinds[later] is Kind.LOG, below))
        if len(block) > 3:  # of a longer log, any one line would be a guess
            continue
        for later in block or below[:1]:
            message = strip_prefixes(text.lines[later])
            if text.kinds[later] in (Kind.LOG, Kind.PROSE) and reads_like_message(message):
                return Candidate(text, later, message, Rank.TROUBLE, quoted=True)
    return None


def _raised_in(text: Text) -> Candidate | None:
    """The end of a traceback that was copied without its last line."""
    for at in RAISE.places_in(text.lines):
        if at and FRAME.pattern.search(text.lines[at - 1]):
            return Candidate(text, at, strip_prefixes(text.lines[at]), Rank.TROUBLE, quoted=True)
    return None


def _titled_in(text: Text, title: str) -> Candidate | None:
    """A line of the log that the title begins with."""
    if not (phrase := PHRASE.match(title)):
        return None
    for at, line in enumerate(text.lines):
        if phrase[0][:40] in line and text.kinds[at] is Kind.LOG:
            message = strip_prefixes(line)
            if reads_like_message(message):
                return Candidate(text, at, message, Rank.TROUBLE, quoted=True)
    return None


def _english_title(title: Text) -> Candidate | None:
    """Over a report in Chinese, such a title is a quotation."""
    message = title.lines[0]
    if PROGRAMS_WORDS.occur_in(message) and reads_like_message(message):
        return Candidate(title, 0, message, Rank.TROUBLE, quoted=True)
    return None
