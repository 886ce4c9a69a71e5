"""The project that the issue was filed against: its names, its files and its usual framework."""

from dataclasses import dataclass

from bot.domain.evidence import Framework
from bot.domain.thread import Report
from bot.extract.errors.stacks import is_installed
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
    "serving": ("paddle_serving_server", "paddle_serving_client", "paddle_serving_app"),
}
# Beside these, a script at the top of a checkout is more likely the reporter's.
ENTRY_SCRIPT = regex(r"(?:train|val|eval|detect|predict|infer|export|setup|hubconf)\.py")
PACKAGE_FOLDER = regex(r"(?:site|dist)-packages/(?:[^/]+\.egg/)?([^/]+)")
SEPARATORS = regex(r"[-_ ]")


def _plain(name: str) -> str:
    return SEPARATORS.sub("", name.lower())


@dataclass(frozen=True)
class Project:
    name: str  # in lower case; empty if unknown
    repo: str

    @classmethod
    def of(cls, report: Report) -> "Project":
        return cls((report.project or report.repo.rpartition("/")[2]).strip().lower(), report.repo.lower())

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *PACKAGES.get(self.name, ())) if self.name else ()

    @property
    def is_framework(self) -> Framework | None:
        return FRAMEWORKS.get(self.name)

    @property
    def built_on(self) -> Framework | None:
        names = f"{self.repo} {self.name}"
        return next((it for it, words in BUILT_ON.items() if any(word in names for word in words)), None)

    def owns(self, path: str) -> bool:
        """A framework raises errors for its callers' mistakes, so its own frames say nothing of a bug."""
        if self.is_framework or not self.name:
            return False
        path = path.replace("\\", "/").lower()
        names = {_plain(name) for name in self.names}
        if is_installed(path):
            package = PACKAGE_FOLDER.search(path)
            return bool(package and _plain(package[1]) in names)
        *folders, file = path.removeprefix("./").split("/")
        if folders[:1] == ["tools"]:
            return True
        for depth, folder in enumerate(folders):
            if _plain(folder) in names or folder.startswith(f"{self.name}-"):
                return (
                    depth < len(folders) - 1 or folder in self.names[1:] or bool(ENTRY_SCRIPT.fullmatch(file))
                )
        return False
