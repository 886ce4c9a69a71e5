"""Whether two fingerprints state the same error, however much of it each reporter pasted."""

import re

MIN_WORDS = 3
LONG_MESSAGE = 9  # words: one this long is still the same when a few of them differ
AGREEMENT = 0.8

# Exception classes and Paddle's kinds of error, which one reporter pastes and the next does not.
_KIND = "invalidargument|notfound|external|fatal|unavailable|unimplemented|preconditionnotmet"
_HEADING = re.compile(
    rf"(?:(?:[a-z_]+ ){{0,3}}?(?:\w*(?:error|exception)|enforcenotmet|what) )?"
    rf"(?:(?:\w+error|{_KIND}) ){{0,2}}"
)
# What an error is about. Two that differ here are different, however alike the rest is.
_SUBJECT = re.compile(
    r"\w+\.\w+"
    r"|(?:module named|requirement|found for|including|attribute|keyword argument|import name) .{1,40}"
)
# Errors that unrelated faults share, because they name nothing or only say that something else failed.
_CRASH = re.compile(
    r"segmentation|sig(?:segv|abrt|term|kill|fpe|ill|bus)|core dumped|abort|killed|terminate called|段错误"
    r"|failure signal|illegal memory|out of memory|alloc(?:ate)? (?:\w+ )?(?:memory|in gpu)|allocating"
)
_VAGUE = re.compile(
    r"index out of range|out of bounds|no such file or directory$|errno 2$|not found$|permission denied"
    r"|(?:cannot|fail to) open file|does not exist$|nonetype object (?:is|does)|has no len|by zero"
    r"|values to unpack|exit (?:status|code)|exited with|returned|^make|^ninja|error \d+$|blocking queue"
    r"|broken pipe|connection re|max retries|expecting value|invalid syntax|broadcast|reshapeop"
    r"|failed to (?:load all|start|run command|inference|initialize|predict)|invoke operator|^\w*$"
    r"|^downloading from|type of data we are|internal server error|should not be null"
)
_INTRODUCTION = re.compile(
    r"not supported yet(?: including)?$|list as below$|unsupported operators the conversion"
)


def core(fingerprint: str) -> str:
    """Without its heading, if enough is left."""
    rest = _HEADING.sub("", fingerprint, count=1)
    return rest if len(rest.split()) >= MIN_WORDS else fingerprint


def shared_error(ours: str, theirs: str) -> str:
    """Of two cores, the part that both state; empty if they are different errors."""
    shorter, longer = sorted((ours, theirs), key=len)
    if shorter == longer or quotes(longer, shorter):
        return shorter
    words = shorter.split()[: 2 * LONG_MESSAGE]
    known = set(longer.split())
    agrees = len(words) >= LONG_MESSAGE and sum(it in known for it in words) >= AGREEMENT * len(words)
    return shorter if agrees and subject(shorter) == subject(longer) else ""


def subject(error: str) -> str:
    """The module, attribute, library or operator that it is about, if it names one."""
    return found[0] if (found := _SUBJECT.search(error)) else ""


def quotes(text: str, error: str) -> bool:
    # "No module named a" is not "No module named a.b".
    is_cut_short = "module named" in error and re.search(rf"{re.escape(error)} [a-z_]", text)
    return len(error.split()) >= MIN_WORDS and f" {error} " in f" {text} " and not is_cut_short


def is_commonplace(error: str) -> bool:
    return is_crash(error) or is_vague(error)


def is_vague(error: str) -> bool:
    return _VAGUE.search(error) is not None


def is_crash(error: str) -> bool:
    return _CRASH.search(error) is not None


def only_introduces(error: str) -> bool:
    """Whether it only announces a list, such as that of the unsupported operators."""
    return _INTRODUCTION.search(error) is not None
