"""Package lists and the output of `collect_env`. They say what is installed, not what ran or failed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bot.extract.text.lines import Kind, Text
from bot.patterns import PatternSet

MIN_LIST = 4  # lines
MAX_GAP = 60  # lines of an environment report between two that are known
MAX_PREAMBLE = 12  # lines of warnings that the script's own imports print

LISTED = PatternSet(
    [
        r"^[\s>|`-]*[A-Za-z_][\w.-]*(?:[ \t|]+v?|==?)\d+[.a-z][\w.+!-]*(?:=\S+|(?:[ \t|]+\S+){0,2})[ |`]*$",
        r"^[\w.-]+ @ (?:file|git|http)|^-e git\+|^Package +Version|^# Name +Version",
    ]
)
SYSTEM = PatternSet([r"(?i)^\W*(?:cuda|cudnn|python|ubuntu|centos|windows|macos|gcc)(?: |==?)v?[\d.]+$"])
TAGGED = PatternSet([r"^[\s>`]*(?:\[(?:pip3?|conda)\] |Requirement already (?:satisfied|up-to-date))"])
REPORT_START = PatternSet([r"^\W*(?:Collecting environment information|Is debug build|== check python =)"])
REPORT_LINE = PatternSet(
    [
        r"^\W*(?:(?:PyTorch|GCC|Clang|CMake|Libc|Python|CUDA runtime|Nvidia driver|cuDNN|ROCM|vLLM)"
        r" [Vv]ersion|Is (?:CUDA|XNNPACK) available|CPU|Flags|Vulnerability [\w ]+"
        r"|GPU Topology|vLLM Build Flags) *:",
        r"^\W*(?:(?:pip3?|conda)\] |Versions of relevant|NV# += |CUDA_MODULE_LOADING|TORCHINDUCTOR_\w+=)",
        r"^== [\w ]+ ={5}",
    ]
)


def with_packages_apart(text: Text) -> Text:
    places = {*TAGGED.places_in(text.lines), *_lists(text), *_reports(text)}
    if not places:
        return text
    kinds = [Kind.PACKAGES if at in places else kind for at, kind in enumerate(text.kinds)]
    return replace(text, kinds=kinds)


def _lists(text: Text) -> Iterator[int]:
    """A form's answers look the same, but are the reporter's own statement."""
    listed = (at for at in LISTED.places_in(text.lines) if text.kinds[at] is not Kind.FIELD)
    for _, pairs in groupby(enumerate(listed), key=lambda pair: pair[1] - pair[0]):
        if len(run := [at for _, at in pairs]) >= MIN_LIST:
            yield from (at for at in run if not SYSTEM.occur_in(text.lines[at]))


def _reports(text: Text) -> Iterator[int]:
    end = -1
    for start in REPORT_START.places_in(text.lines):
        if start > end:
            end = _end_of_report(text, start)
            above = range(start, max(start - MAX_PREAMBLE, -1), -1)
            fence = next((at for at in above if at in text.blocks), start)
            is_preamble = all(kind is Kind.LOG for kind in text.kinds[fence:start]) and not any(
                "Error" in line and "WARNING" not in line for line in text.lines[fence:start]
            )
            yield from range(fence if is_preamble else start, end + 1)


def _end_of_report(text: Text, start: int) -> int:
    end = start
    for at in range(start + 1, len(text.lines)):
        line = text.lines[at]
        if at - end > MAX_GAP or at in text.blocks or text.kinds[at] is Kind.TEMPLATE or "Traceback" in line:
            break
        if REPORT_LINE.occur_in(line):
            end = at
    return end
