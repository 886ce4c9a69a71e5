"""The project that the issue was filed against: its names, its files and its usual framework."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from bot.domain.evidence import Framework
from bot.domain.thread import Report
from bot.extract.patterns import regex

FRAMEWORKS: dict[str, Framework] = {
    "paddle": "paddle",
    "paddlepaddle": "paddle",
    "pytorch": "pytorch",
    "torch": "pytorch",
    "tensorflow": "tensorflow",
}
# Words in a repository's name that give away what it is built on.
BUILT_ON: dict[Framework, tuple[str, ...]] = {
    "paddle": ("paddle", "pfcclab/"),
    "pytorch": (
        "torch",
        "vllm",
        "sglang",
        "ultralytics",
        "huggingface/",
        "open-mmlab/",
        "deepspeed",
        "lightning",
        "unsloth",
    ),
    "tensorflow": ("tensorflow", "keras"),
}
# Packages that are not named after their repository.
PACKAGES = {
    "paddleocr": ("ppocr", "ppstructure"),
    "paddledetection": ("ppdet", "paddledet"),
    "paddleyolo": ("ppdet", "paddledet"),
    "paddleclas": ("ppcls",),
    "paddlegan": ("ppgan",),
    "paddlescience": ("ppsci",),
    "paddlemix": ("ppdiffusers",),
    "paddleformers": ("paddlehub",),
    "paddlespeech": ("deepspeech", "paddleaudio"),
    "scikit-learn": ("sklearn",),
    "scikit-image": ("skimage",),
    "mmdetection": ("mmdet",),
    "mmdetection3d": ("mmdet3d",),
    "mmsegmentation": ("mmseg",),
    "serving": ("paddle_serving_server", "paddle_serving_client", "paddle_serving_app"),
}
# Packages with versions of their own, which do a project's work and are kept by its people.
ENGINES = {"paddleocr": ("paddlex",), "unsloth": ("unsloth_zoo",), "sglang": ("sgl_kernel",)}
SEPARATORS = regex(r"[-_ .]")
# What a repository's name has, and its package's has not, or the other way round.
AFFIX = regex(r"^(?:python|pytorch|keras|tf)[-_]|[-_.](?:py|python|pytorch|torch|keras|tf|gpu|cpu|core|sdk)$")
# What a download or a copy adds to the name of a folder.
COPY = regex(r"[-_ ](?:master|main|dev|release|dygraph|static|new|old|latest|copy|v?\d|\(\d).*|[\d.]{1,9}$")


def _plain(name: str) -> str:
    return SEPARATORS.sub("", AFFIX.sub("", name.lower()))


def _shows_checkout(text: str, name: str) -> bool:
    """In a prompt, a `cd` or a `git clone`."""
    if not name or name not in text:
        return False
    name = re.escape(name)
    patterns = (  # apart, each begins with fixed text, to which the engine skips
        rf"{name}(?:\.git\b|[\w./\\-]{{0,80}}+\]?[$#>](?: |python))",
        rf"c(?:d|lone) \S{{0,100}}?{name}",
    )
    return any(regex(it).search(text) for it in patterns)


@dataclass(frozen=True)
class Project:
    """All names are in lower case."""

    name: str  # empty if unknown
    repo: str
    packages: tuple[str, ...] = ()  # that it installs under other names
    aliases: tuple[str, ...] = ()  # what else people and folders call it
    is_cloned: bool = False  # the reporter works in a checkout

    @classmethod
    def of(cls, report: Report, packages: Iterable[str] = (), aliases: Iterable[str] = ()) -> "Project":
        name = (report.project or report.repo.rpartition("/")[2]).strip().lower()
        return cls(
            name,
            report.repo.lower(),
            (*PACKAGES.get(name, ()), *(it.lower() for it in packages if it)),
            tuple(it.lower() for it in aliases if it),
            _shows_checkout(report.body.lower(), name),
        )

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.packages, *self.aliases) if self.name else ()

    @property
    def is_framework(self) -> Framework | None:
        return FRAMEWORKS.get(self.name)

    @property
    def built_on(self) -> Framework | None:
        names = f"{self.repo} {self.name}"
        return next((it for it, words in BUILT_ON.items() if any(word in names for word in words)), None)

    @cached_property
    def _spellings(self) -> set[str]:
        names = (*self.names, *ENGINES.get(self.name, ()), self.repo.rpartition("/")[2])
        return set(map(_plain, names)) - {""}

    def ships(self, package: str) -> bool:
        return _plain(package) in self._spellings

    def is_folder(self, folder: str) -> bool:
        """Of a checkout or of a package, such as `paddleocr-release-2.7`."""
        return self.ships(folder) or self.ships(COPY.sub("", folder))

    def is_package(self, folder: str) -> bool:
        """Named as only a package is, so that every file in it is the project's."""
        return folder in self.packages and folder != self.name
