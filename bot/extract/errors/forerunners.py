"""The earlier line that gives the reason for an error which does not give its own."""

from bot.extract.errors.candidates import Candidate
from bot.extract.patterns import regex
from bot.extract.text.prefixes import strip_prefixes
from bot.patterns import PatternSet

MAX_ABOVE = 150  # lines

# An error, and the line that explains it.
PAIRS = (
    (
        r"(?i)cudnn|cublas|convolution algorithm|ConvolveAlgorithms|Blas \w+ launch|DNN library",
        r"(?i)(?:not|failed to) create cu(?:dnn|blas) handle|Loaded runtime CuDNN"
        r"|not load (?:dynamic )?library '?(?:lib)?cu(?:dnn|blas)",
    ),
    (r"undefined reference|未定义的引用", r"needed by .*not found|skipping incompatible"),
    (
        r"collect2|ld returned|linker command failed|Linking of rule|symbol\(s\) not found",
        r"relocation (?:truncated|overflow)|multiple definition of|, referenced from:|duplicate symbol"
        r"|needed by .*not found|\bld(?:\.\w+)?: (?:[^w]|w[^a])",
    ),
    (r"^/usr/(?:include|lib)/\S+ error", r"^(?:[^/\s]|/[^u]|/usr/local)\S*:\d+: (?:fatal )?error"),
    (r"no kernel image|invalid device function", r"CUDA capability sm_\d+ is not compatible"),
    (
        r"Could not find a version|No matching distribution",
        r"not a trusted or secure host|Could not fetch URL|ssl module in Python is not|Retrying \(Retry",
    ),
    (r"cannot import name", r"Warning: .*(?:DLL load failed|cannot open shared object|undefined symbol)"),
    (r"'NoneType' object", r"^ERROR \d+: |can't open/read file"),
    (r"Failed to get the worker|Blocking queue is killed|DataLoader worker", r"insufficient shared memory"),
    (r"PyBfloat16_Type", r"Error: .*numpy"),
    (r"NCCL|nccl\w+Error", r"NCCL WARN "),
)
ERRORS = PatternSet(error for error, _ in PAIRS)
REASONS = tuple(PatternSet([reason]) for _, reason in PAIRS)
WARNED_AT = regex(r"\S+\.py:\d+: (?=\w+Warning: )")


def forerunner(it: Candidate) -> list[str]:
    """The first such line above the error, since the later ones follow from it."""
    for index in sorted(ERRORS.matching(it.message)):
        above = [strip_prefixes(line) for line in it.above(MAX_ABOVE)]
        at = min(REASONS[index].places_in(above), default=None)
        if at is not None and not REASONS[index].occur_in(it.message):
            place = WARNED_AT.match(above[at])
            return [above[at][place.end() if place else 0 :]]
    return []
