"""An error that the reporter quotes inside a sentence or a title."""

from bot.extract.errors import formats
from bot.extract.errors.formats import Format, Rank
from bot.extract.patterns import HAN, regex
from bot.extract.text.lines import HAN_RUN, PERSONAL
from bot.extract.text.prefixes import strip_prefixes

# Words that introduce an error, up to the English that follows them.
INTRODUCTION = regex(
    r"(?:报错|错误|提示|[会就总是直]报|出现|显示|警告|异常)"
    r"(?:信息|内容|如下|[是为了说]){0,4}[\s:：,，`\"“'‘*]{0,6}(?=[A-Za-z\[(])"
    r"|(?i:\b(?:error|exception|says|saying|message))(?: (?:is|was|like|saying|says|message|of)){0,3}"
    r" ?(?::[\s`\"“'‘*]{0,6}|[`\"“]{1,3})(?=[A-Za-z\[(])"
)
SPAN = regex(r"`([^`]{8,}+)`|[\"“]([^\"“”]{8,}+)[\"”]|[A-Za-z'][ !#-_a-~]{7,}+")
CLOSING = {"`": "`", '"': '"', "“": "”", "‘": "’"}
# Where the reporter's sentence takes up again. Chinese inside a path or a string is the message's own.
SENTENCE_RESUMES = regex(
    rf"[，。；！？”]|```|\]\(http|(?<![\w/\\'\"{HAN}.-]) ?[{HAN}]|[{HAN}]{{1,12}}(?:[，。？！：]|$)"
)
AFTER_CRASH = regex(
    rf" (?:error|when|as|after|on|in|while|will|if|with|during|and|but)\b|[,，。]|(?<![(（{HAN}])[{HAN}]"
)
CLAUSE_START = regex(r"[,;:.] +|\b(?:get|got|getting|see) (?!an? |the |this )")
NOT_A_MESSAGE = regex(r"^\[[^\]]{0,200}+\]\(|^(?:I|we|but|and|https?)\b|^[A-Z]++ [A-Z]++ |\?$|<\|| = ")


def quoted_error(line: str, form: Format) -> str | None:
    match = form.pattern.search(line) if form.quotable else None
    introduction = None if form is formats.EXCEPTION else INTRODUCTION.search(line)
    starts = [introduction.end()] if introduction else []
    if form is formats.FAMILIAR or form is formats.TROUBLE:
        starts += _span_with(form, line)
    elif match:
        starts.append(match.start())
    if not starts:
        return quotation(line, 0) if form.rank >= Rank.EXCEPTION else None
    # The words that introduce one thing may be followed by the quotation of another.
    starts = [start for start in starts if form.pattern.search(quotation(line, start))] or starts
    message = quotation(line, min(starts))
    if (
        match
        and form.rank is Rank.CRASH
        and (end := AFTER_CRASH.search(message, max(match.end() - min(starts), 0)))
    ):
        message = message[: end.start()]
    fewest_words = 4 if form is formats.SPOKEN else 3
    if not match and (len(message.split()) < fewest_words or NOT_A_MESSAGE.search(message)):
        return None
    is_known = form is formats.FAMILIAR or (form is formats.EXCEPTION and ": " in message)
    is_caption = message.endswith((":", "：")) and not is_known
    return message if len(message) >= 3 and not is_caption else None


def _span_with(form: Format, line: str) -> list[int]:
    """Words of failure count inside quotation marks, or as the English part of a Chinese sentence."""
    for span in SPAN.finditer(line):
        is_set_apart = span.lastindex or form is formats.FAMILIAR or HAN_RUN.search(line)
        if is_set_apart and (words := form.pattern.search(span[0])):
            return [span.start(span.lastindex or 0) + _own_words(span[0][: words.start()])]
    return []


def _own_words(lead: str) -> int:
    """How much of what stands before the words of failure is the reporter's own sentence."""
    if not PERSONAL.search(lead):
        return 0
    return max((it.end() for it in CLAUSE_START.finditer(lead)), default=0)


def quotation(line: str, start: int) -> str:
    """From `start` to the closing quotation mark, or to where the sentence goes on."""
    message = line[start:]
    if closing := CLOSING.get(line[max(start - 1, 0) : start]):
        message = message.partition(closing)[0]
    if resumes := SENTENCE_RESUMES.search(message, 8):
        message = message[: resumes.start()]
    return strip_prefixes(message).strip(" ,")
