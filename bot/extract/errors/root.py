"""Choose the root among a report's errors, fold repeats, and say what is known of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.domain.evidence import Error
from bot.extract.environment.project import Project
from bot.extract.errors import noise
from bot.extract.errors.asides import is_beside_the_point, is_fallback, left_behind, was_handled
from bot.extract.errors.candidates import Candidate, candidates_in
from bot.extract.errors.description import describe, frames_of
from bot.extract.errors.fallback import put_forward
from bot.extract.errors.formats import Rank
from bot.extract.patterns import regex
from bot.extract.text.lines import Text
from bot.patterns import PatternSet

MAX_ERRORS = 6
MAX_COPIES = 4
ASIDE = 1.5  # ranks: below any other exception or crash
ECHO = 16  # letters in common that make two texts the same error

NUMBER = regex(r"0x[0-9a-f]+|\d+")
CLASS = regex(r"(?:\w+\.)*(\w{3,}Error)\b")
PUNCTUATION = regex(r"[^a-z0-9]+")
# Healthy runs log failures too, so a line in no known format counts only if the reporter complains of one.
SPEAKS_OF_ERROR = PatternSet(
    [
        r"error|exception|fail|warning|crash|can't|cannot|unable|not work|problem|issue|错|失败|异常|警告"
        r"|无法|不能|不了|提示|问题|崩"
    ]
)
ABOUT_GPU = regex(r"gpu|cuda|cudnn|cuinit|nvidia|dlerror|library")
VAGUE = PatternSet([r"^(?:\S+ )?Failed to \w+(?: \w+)?\W*$|failed call to cuInit|meta_optimizer\.cc"])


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
        past = {id(it) for text in texts for it in left_behind(seen[id(text)])}
        found.sort(key=lambda it: _weight(it, headline, id(it) in past), reverse=True)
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
            copies = [other for other, its in zip(ordered, keys, strict=True) if its == key][:MAX_COPIES]
            best = _with_stack(copies, seen)
            distinct[key] = (
                describe(best, seen[id(best.text)], repeats[id(best.text), key] or 1, project),
                best,
            )
    return list(distinct.values())


def _with_stack(copies: list[Candidate], seen: dict[int, list[Candidate]]) -> Candidate:
    """Reporters often give the error's line first, and the whole traceback further down."""
    if len(copies) == 1:
        return copies[0]
    return next((it for it in copies if frames_of(it, seen[id(it.text)])), copies[0])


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


def _weight(it: Candidate, headline: str, is_past: bool) -> float:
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
    elif is_past or is_beside_the_point(it):
        weight -= ASIDE if it.rank > Rank.LOGGED else 0.3
    elif (kind := CLASS.match(it.message)) and kind[1].lower() in headline:
        weight += 0.4
    says_little = (
        it.is_warning
        or " " not in it.message
        or (it.rank is Rank.CONSEQUENCE and len(it.message) < 30)
        or (it.rank is Rank.LOGGED and VAGUE.occur_in(it.message))
    )
    return (
        weight
        - 0.2 * says_little
        - 0.3 * was_handled(it)
        - is_fallback(it)
        + 0.1 * it.message.startswith("Caused by")
    )


def _is_echoed(message: str, headline: str) -> bool:
    return any(message[start : start + ECHO] in headline for start in range(0, len(message) - ECHO + 1, 6))
