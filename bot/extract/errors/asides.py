"""Errors that are real but not the failure: handled, only warned of, or since put right."""

from collections.abc import Sequence

from bot.extract.errors.candidates import Candidate
from bot.extract.errors.formats import Rank
from bot.extract.patterns import regex
from bot.extract.text.lines import Kind, Text
from bot.patterns import PatternSet

# Exceptions that code catches as a matter of course.
PROBES = ("KeyError", "AttributeError", "StopIteration", "NotImplementedError", "FileNotFoundError")
LOW_LEVEL = regex(r"\b(?:WARN(?:ING)?|DEBUG)\b|Warning: ")
# Between two errors, these say that the first is gone.
MOVED_ON = PatternSet(
    [
        r"(?i)\b(?:i|we) (?:have |then |finally )?(?:fixed|solved|resolved|got (?:past|around)) (?:it|th)"
        r"|after (?:fixing|solving|resolving)|(?:that|this|which) (?:fixed|solved|resolved) (?:it|th)"
        r"|\b(?:2nd|second|next) (?:exception|error) (?:is |was )?(?:raised|thrown|appear|occur)"
        r"|error (?:is |was |has |also )*(?:gone|went away|disappeared|fixed|solved|resolved)",
        r"解决了?[之以]?后|(?:问题|错误|报错)(?:已经?|就)?(?:解决了|消失|没有?了)|已经?解决|解决了(?:这个|上[述面]|该)",
        r"再运行.{0,20}报|(?:出现|报)了?新的(?:错|报错)",
        r"(?i)\b(?:now|then) (?:i |we )?(?:get|got|have|see) an? (?:new|different) error",
    ]
)
NOT_YET = PatternSet([r"(?i)\b(?:how|if|not|never|same)\b|n't|\?|？|如何|怎么|[没未]有?解决|还是|仍"])


def was_handled(it: Candidate) -> bool:
    """Code that catches an error and fails afterwards has often only tried one way before another."""
    below = it.text.lines[it.at + 1 : it.at + 3]
    return it.message.startswith(PROBES) and any("During handling of" in line for line in below)


def is_fallback(it: Candidate) -> bool:
    """An import that is tried because another has failed says nothing of why that one did."""
    if "No module named" not in it.message:
        return False
    above = "\n".join(it.above(30)).rpartition("During handling of")[0]
    first = above.rstrip().rpartition("\n")[2]
    return "ImportError" in first and "No module named" not in first


def is_beside_the_point(it: Candidate) -> bool:
    """An exception that a program logged as a warning, or that the script which lists versions raised."""
    line = it.text.lines[it.at]
    lead = line[: max(line.find(it.message[:20]), 0)] + it.message.partition("Error")[0][:200]
    if it.rank is Rank.EXCEPTION and LOW_LEVEL.search(lead):
        return True
    stack = "\n".join(it.above(40)).rpartition("Traceback (")[2]
    return 'collect_env.py", line' in stack and "Error: " not in stack


def _is_said(text: Text, at: int) -> bool:
    """A numbered step between two fences may have been taken for a part of the log."""
    return text.kinds[at] is Kind.PROSE or text.lines[at].startswith(". ", 1)


def left_behind(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Those of one text that the reporter got past before they met a later one."""
    grave = [it for it in candidates if it.rank >= Rank.LOGGED]
    if len(grave) < 2:
        return []
    text = grave[0].text
    between = [at for at in range(grave[0].at + 1, grave[-1].at) if _is_said(text, at)]
    turns = [
        at for at in between if MOVED_ON.occur_in(text.lines[at]) and not NOT_YET.occur_in(text.lines[at])
    ]
    return [it for it in grave if turns and it.at < turns[-1]]
