"""The formats of line that state an error, and how likely each is to be the root."""

import re
from dataclasses import dataclass
from enum import IntEnum

from bot.extract.patterns import regex
from bot.patterns import PatternSet


class Rank(IntEnum):
    """Of two errors in one report, the higher is the likelier cause of the other."""

    TROUBLE = 1  # speaks of failure, in no known format
    CONSEQUENCE = 2  # says only that something else has failed
    LOGGED = 3
    CRASH = 4
    EXCEPTION = 5
    CAUSE = 6  # printed before the exception or crash that it leads to


@dataclass(frozen=True)
class Format:
    rank: Rank
    source: str
    quotable: bool = False  # distinct enough to count inside a sentence

    @property
    def pattern(self) -> re.Pattern[str]:
        return regex(self.source)


CLASS = r"(?:[A-Z_][A-Za-z0-9]*(?:Error|Exception)|Exception|EnforceNotMet|BadZipFile|DistributionNotFound)"
MODULE = r"(?:[A-Za-z_]\w*\.){0,6}"
PADDLE_TYPE = (
    r"\((?:InvalidArgument|NotFound|OutOfRange|AlreadyExists|ResourceExhausted|PreconditionNotMet"
    r"|PermissionDenied|ExecutionTimeout|Unimplemented|Unavailable|Fatal|External)\)"
)
SIGNAL = r"SIG(?:SEGV|ABRT|FPE|ILL|BUS|KILL|TERM|TRAP)"

FRAME = Format(Rank.TROUBLE, r'File "[^"]*", line \d')  # no error, but the line after a traceback is one
SUMMARY = Format(Rank.EXCEPTION, r"Error Message Summary:|C\+\+ Callstacks:")  # the error follows it
EXCEPTION = Format(
    Rank.EXCEPTION,
    rf"(?:\[|\b){MODULE}{CLASS}(?: \(see above for traceback\))?[*`\]]* ?(?::(?:[^:]|$)|：|\([\"'])"
    r"|^(?:[a-z_]\w*\.)+(?:exc|errors?|exceptions)\.[A-Z]\w*[a-fh-z]: "
    rf"|\b(?:[a-z]\w*\.){{1,4}}(?:timeout|gaierror|RemoteDisconnected|IncompleteRead|OutOfResources"
    rf"|\w*Timeout"
    rf"|\w+NotFound): |\b(?:cv2\.|re\.|import|runtime|value|type|attribute|index|key|os"
    rf"|modulenotfound)error: ",
    quotable=True,
)
# The wording of common errors, which people quote without the class in front.
FAMILIAR = Format(
    Rank.LOGGED,
    r"has no attribute|[Nn]o module named|cannot import name|unexpected keyword argument"
    r"|required positional argument| is not defined|Expecting value: line|not recognized as an internal"
    r"|不是内部或外部命令|is not recognized as the name|项识别为 cmdlet|[Ee]xec format error"
    r"|Failed to initialize NVML|Unable to determine the device handle|Cannot connect to the Docker daemon"
    r"|object is not (?:callable|iterable|subscriptable)|index out of range|codec can't (?:de|en)code"
    r"|[Ii]nvalid literal for|cannot pickle"
    r"|No such file or directory|No space left on device|Permission denied|command not found|DLL load failed"
    r"|Symbol not found|cannot open shared object"
    r"|Connection (?:refused|reset by peer|timed out)|Max retries exceeded|ERR_CONNECTION"
    r"|INTERNAL ASSERT FAILED|CUDA error|(?:CUDNN|CUBLAS)_STATUS_[AEBINM]"
    r"|no kernel image is available|illegal memory access was|OOM when allocating|ran out of memory trying"
    r"|unsupported operand type|object does not support item|is not JSON serializable|values to unpack"
    r"|could not be broadcast|cannot reshape array|Cannot read propert|[Aa]ddress already in use"
    r"|CUDA out of memory|device-side assert|size mismatch for|shapes cannot be multiplied"
    r"|Expected all tensors to be|[Tt]oo many open files|Blocking queue is killed"
    r"|NaN or Inf found|error adding symbols|No rule to make target|symbol\(s\) not found",
    quotable=True,
)
TROUBLE = Format(
    Rank.TROUBLE,
    r"(?i)\b(?:failed|failure|fails|wrong|illegal|corrupt\w*|fail to|cannot|can't|can not|could not|couldn't"
    r"|unable to|not found|no such|not support(?:ed)?|unsupported"
    r"|denied|refused|timed out|out of (?:memory|range|bounds)|invalid|unexpected|unrecognized"
    r"|unknown \w+ type|inf or nan|not exist|mismatch|must be [a-z]|should not be|could not be"
    r"|undefined|not (?:available|initialized|implement(?:ed)?|authorized|match|enough|registered)"
    r"|only supports?|(?:does ?n[o']t|did not) (?:match|accept|exist|support|have)|no (?:\w+ ){1,3}found"
    r"|not (?:installed|compatible|consistent|compiled|find|allowed|valid|a valid)|incompatible"
    r"|already (?:registered|exists)|is missing|expected .* (?:got|received)"
    r"|has not been|exceeded|unhandled exception)\b"
    r"|^\W*error [a-z]|[:\]] +error [a-z]|\berrors?(?: was|!| during| while| in | occur)|\.\.\. error$",
)
WARNING = Format(Rank.TROUBLE, r"Warning\**: |\bWARN(?:ING)?\b|\bWRN\b|\bW\d{4} \d\d:|\d: W \w|^\W*warning: ")
# The reporter speaks of an error, and may go on to quote it.
SPOKEN = Format(
    Rank.TROUBLE, r"报错|错误|提示|报|出现|显示|警告|异常|(?i:\b(?:error|exception|says|saying|message)s?\b)"
)

# A line has the first format that fits it. The patterns are valid in both `re` and RE2.
FORMATS = (
    # A kernel's assertion comes first: Paddle prints it after "Error:"
    Format(Rank.CAUSE, r"[Aa]ssertion [`'].*failed|Memory access fault by GPU"),
    SUMMARY,
    EXCEPTION,
    FRAME,
    # Fatal checks, and glog's fatal level
    Format(
        Rank.CAUSE,
        r"Check failed: |Cuda check failed|Out of memory error on GPU",
        quotable=True,
    ),
    Format(
        Rank.CAUSE,
        r"\bF\d{4} \d\d:\d\d|\[F +\d+/ ?\d+ |(?:\d: |^)F [\w.]+/|internal compiler error|\[libprotobuf FATAL"
        r"|^\W*FTL\| ",
    ),
    # Exceptions without a Python class
    Format(
        Rank.EXCEPTION,
        rf"{PADDLE_TYPE} +\S|Enforce failed\.|\[ONNXRuntimeError\] :|CUDA out of memory\.",
        quotable=True,
    ),
    Format(
        Rank.EXCEPTION,
        r"what\(\):(?: |$)|Exception has occurred: |terminating with uncaught exception"
        r"|^\W*\(0\) [A-Z]\w+(?: \w+)?: |panicked at |^panic: "
        r"|\.py: error: |: error: (?:unrecognized|argument|the following)",
    ),
    # Compilers and linkers
    Format(
        Rank.CAUSE,
        r"[:(]\d+\)? ?: (?:fatal |致命)?(?:error|错误)|cc1plus: (?:error|错误)|error trying to exec"
        r"|\bld(?:\.\w+)?: (?:cannot find|error|library not)|: relocation R_",
    ),
    Format(
        Rank.CAUSE,
        r"(?:fatal )?[Ee]rror\s(?:[CD]|LNK)\d{4}|fatal error: |undefined reference to|未定义的引用"
        r"|undefined symbol|nvcc fatal"
        r"|error while loading shared libraries|version [`'][\w.]+' not found"
        r"|Microsoft Visual C\+\+ [\d.]+ (?:or greater )?is required",
        quotable=True,
    ),
    Format(Rank.CAUSE, r"CMake Error: The following variables are used"),
    # The last words of installers, loaders and converters
    Format(
        Rank.EXCEPTION,
        r"CMake Error|Could not find a version that satisfies|Error response from daemon"
        r"|Could not (?:load library|locate) \S+\.(?:dll|so)"
        r"|Unexpected BUS error|Intel MKL (?:FATAL ERROR|function load error)|OMP: Error #"
        r"|is not a supported wheel"
        r"|The third-party dynamic library \(|Could not load the Qt platform plugin"
        r"|there are some operators not supported|There's \d+ ops are not supported"
        r"|\d+ (?i:ops) (?:are )?not supported|Some of the operators in the model are not supported",
        quotable=True,
    ),
    # Signals and crashes, as handlers, shells and Windows report them
    Format(
        Rank.CRASH,
        rf"{SIGNAL} \((?:@|0x)|(?:received|Fatal) signal (?:\d|SIG)|Fatal Python error: "
        rf"|Windows fatal exception|\*\*\* Error in "
        r"|double free or corruption|(?:free|malloc|munmap_chunk)\(\): |stack smashing detected"
        r"|unrecognized selector sent",
        quotable=True,
    ),
    Format(
        Rank.CRASH,
        r"(?i:segmentation fault|illegal (?:hardware )?instruction|bus error|floating point exception)"
        r"|段错误|非法指令|浮点数例外|总线错误"
        r"|(?:Process finished with )?exit code:? (?:-107374\d+|13[2-9]\b|32212\d+)"
        r"|(?:进程已结束|异常代码|退出代码).*0x[cC]0000|0x[cC]0000[0-9a-fA-F]{3}\b"
        r"|Watchdog caught collective|watchdog got stuck"
        r"|Exception thrown at|kernel appears to have died|(?:引发的|未经处理的)异常",
        quotable=True,
    ),
    Format(Rank.CRASH, r"(?:^\W*|\d +|\] +|: )(?:[Kk]illed|已杀死)(?:\W*$|  |: 9| python)"),
    # A logger's error level
    Format(
        Rank.LOGGED,
        r"(?:^|[^\w/.=]|\d-)(?:ERROR|FATAL|CRITICAL)\b|(?:^|[^\w/.= ]|npm )ERR\b"
        r"|(?:^|[^\w/-])(?:[Ee]rror|[Ff]atal)\** *:(?:[^:]|$)|OP_REQUIRES failed|NCCL error|HTTP Error \d"
        r"|level=(?:error|fatal)"
        r"|\bE\d{4} \d\d:\d\d|\[TRT\] \[E\]|\d: E \w|^E \w+/|\[E[: \d]| E/\w+|\[(?:[Ee]rror|critical)\]"
        r"|\[Errno -?\d+\]|\[WinError \d+\]|Exception in main training loop"
        r"|\"err(?:or)?_?(?:msg|message)\": ?\"[^\"]|\"error\", ?\"message\"|: command not found"
        r"|sh: \d+: .*not found",
    ),
    FAMILIAR,
    # Classes that are not named as errors. One that ends in "g" is a warning.
    Format(Rank.EXCEPTION, r"^(?:StopIteration|(?:[a-z_]\w*\.)+[A-Z][a-z]+(?:[A-Z][a-z]*[a-fh-z])+): \S"),
    # An exception with no message
    Format(
        Rank.EXCEPTION, rf"(?:^\W*|[\]:] ){MODULE}(?:[A-Z][A-Za-z]+(?:Error|Exception)|StopIteration)\W*$"
    ),
    Format(
        Rank.CONSEQUENCE,
        r"(?i:aborted )?\(?core dumped|核心已转储|^Aborted$|Exception ignored in|terminate called"
        r"|make(?:\[\d+\])?: \*\*\* |recipe for target .* failed|ABORT!!!"
        r"|finished with exit code -?[1-9]|退出代码为? ?-?[1-9]"
        r"|exit(?:s|ed) with (?:return )?code:? (?:= )?-?[1-9]",
    ),
    TROUBLE,
    WARNING,
    SPOKEN,
)
ANY_FORMAT = PatternSet((form.source for form in FORMATS), intricate=True)


def format_of(line: str) -> Format | None:
    found = ANY_FORMAT.matching(line)
    return FORMATS[min(found)] if found else None
