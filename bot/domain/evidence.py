"""What the report shows. All text here is redacted."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Language = Literal["zh", "en"]
Framework = Literal["paddle", "pytorch", "tensorflow"]
System = Literal["linux", "windows", "macos", "android", "ios"]
Owner = Literal["project", "reporter", "library", "unknown"]
Signal = Literal["regression", "likely-bug", "self-solved"]

MIN_ZERO_STEPS = 3  # from this many in a row, a loss of zero is a symptom, for rules and excerpt alike
RERAISES = ("raise", "raise e", "raise exc", "raise err", "raise error", "raise exception", "raise result")


@dataclass(frozen=True)
class Frame:
    path: str
    line: int | None = None
    function: str | None = None
    code: str | None = None
    owner: Owner = "unknown"  # a framework is a library even in its own repository
    package: str | None = None  # the installed package that it is in

    @property
    def file(self) -> str:
        return self.path.replace("\\", "/").rpartition("/")[2]

    @property
    def only_passes_on(self) -> bool:
        """A decorator's call, or the raising of what was caught elsewhere."""
        code = self.code or ""
        return code.partition(".with_traceback")[0] in RERAISES or (
            "(*args" in code and code.endswith("kwargs)")
        )

    @property
    def place(self) -> str:
        """Such as `train.py:12`."""
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True)
class Error:
    message: str  # one line, without logger and rank prefixes
    type: str | None = None  # the exception class or signal name
    detail: tuple[str, ...] = ()  # the lines that continue it: hints, the rest of a long message
    operator: str | None = None  # the failing operator or layer
    stack: tuple[Frame, ...] = ()  # the deepest last
    repeats: int = 1
    source: str | None = None  # the attachment that it came from
    from_image: bool = False

    @cached_property
    def own_frame(self) -> Frame | None:
        """The frame that matters: the deepest that is no library's and does something itself."""
        frames = [it for it in reversed(self.stack) if it.owner != "library"]
        return min(frames, key=lambda it: it.only_passes_on, default=None)

    @cached_property
    def library(self) -> str | None:
        """The installed package that raised it, which may be the project's."""
        return self.stack[-1].package if self.stack else None

    @cached_property
    def in_project(self) -> bool:
        """Whether the project's own code raised it."""
        files = [it for it in self.stack if not it.path.startswith("<frozen")]
        return bool(files) and files[-1].owner == "project"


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
    log: str  # log and code lines, cleaned, without `packages`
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
    packages: str = ""  # package lists and the output of `collect_env`
    ran_stock: bool = False  # the project's own script, example or documented command, and no word of changes
    changed_things: bool = False  # the reporter speaks of their own data, code or settings
    shadowed: str | None = None  # a local file, such as `torch.py`, that hides a library

    @property
    def key_line(self) -> str | None:
        """The line that states the failure: the root error, or else the loss that became NaN."""
        if self.error:
            return self.error.message
        return self.excerpt[-1] if self.progress.nan_at and self.excerpt else None
