"""What the report shows. All text here is redacted."""

from dataclasses import dataclass
from typing import Literal

Language = Literal["zh", "en"]
Framework = Literal["paddle", "pytorch", "tensorflow"]
System = Literal["linux", "windows", "macos", "android", "ios"]
Signal = Literal["regression", "likely-bug", "self-solved"]

MIN_ZERO_STEPS = 3  # from this many in a row, a loss of zero is a symptom, for rules and excerpt alike


@dataclass(frozen=True)
class Frame:
    path: str
    line: int | None = None
    function: str | None = None
    code: str | None = None

    @property
    def place(self) -> str:
        """Such as `train.py:12`."""
        name = self.path.replace("\\", "/").rpartition("/")[2]
        return f"{name}:{self.line}" if self.line else name


@dataclass(frozen=True)
class Error:
    message: str  # one line, without logger and rank prefixes
    type: str | None = None  # the exception class or signal name
    detail: tuple[str, ...] = ()  # the lines that continue it: hints, the rest of a long message
    operator: str | None = None  # the failing operator or layer
    own_frame: Frame | None = None  # the deepest frame outside installed packages
    library: str | None = None  # the installed package that raised it
    in_project: bool = False  # the deepest frame is in the project's own files
    repeats: int = 1
    source: str | None = None  # the attachment that it came from
    from_image: bool = False


@dataclass(frozen=True)
class Environment:
    framework: Framework | None = None
    framework_version: str | None = None  # "2.6.1" or "develop"
    project_version: str | None = None  # a release, branch or commit
    python: str | None = None
    os: System | None = None
    cuda: str | None = None  # the toolkit or runtime
    cuda_driver: str | None = None  # the newest CUDA that the driver supports
    cudnn: str | None = None
    gpu: str | None = None
    command: str | None = None


@dataclass(frozen=True)
class Progress:
    """A training log, read as a series. Positions are the log's own words, such as "Epoch: 8, Step: 3"."""

    nan_at: str | None = None
    exploded_at: str | None = None
    zero_steps: int = 0  # the longest run of logged steps with a loss of zero
    stops: tuple[tuple[str, str], ...] = ()  # (worker, its last position), when there are several
    last_line: str | None = None  # the last line that the program printed
    finished: bool = False  # the work was done before the error


@dataclass(frozen=True)
class Account:
    """What the reporter's own sentences say of the failure."""

    tells_of_failure: bool = False
    tells_of_error: bool = False  # of a printed one
    denies_error: bool = False
    explains: bool = False  # traces the fault or proposes a change, so stock advice would be beside the point


@dataclass(frozen=True)
class Evidence:
    title: str
    prose: str  # the reporter's own sentences: no template, log or code
    log: str  # log and code lines, cleaned
    language: Language
    project: str = ""
    opening: str = ""  # the start of the body as written, template and all
    error: Error | None = None  # the root error
    other_errors: tuple[Error, ...] = ()  # distinct, likeliest root first
    excerpt: tuple[str, ...] = ()
    environment: Environment = Environment()
    progress: Progress = Progress()
    account: Account = Account()
    signals: tuple[Signal, ...] = ()
    worked_in: str | None = None  # the two versions of a regression
    fails_in: str | None = None
    has_reproduction: bool = False  # a command line, code or steps
    has_image: bool = False
    has_secret: bool = False
    no_more_logs: bool = False  # the reporter says that there is no more output to give

    @property
    def key_line(self) -> str | None:
        """The line that states the failure: the root error, or else the loss that became NaN."""
        if self.error:
            return self.error.message
        return self.excerpt[-1] if self.progress.nan_at and self.excerpt else None
