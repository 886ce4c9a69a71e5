"""Which framework a report is about, and its version. All text here is in lower case."""

from bot.domain.evidence import Framework
from bot.extract.environment.project import Project
from bot.extract.environment.versions import NAMES, NUMBER, stated_version, version_before_name, version_in
from bot.extract.patterns import regex, word

MENTIONS: dict[Framework, tuple[str, ...]] = {
    "paddle": ("paddle", "飞桨", "fluid", "ppocr", "ppdet", "gradientmachine", "pydataprovider"),
    "pytorch": ("torch", "vllm", "sglang", "ultralytics", "deepspeed", "/peft/", "/accelerate/"),
    "tensorflow": ("tensorflow", "keras", " tf.", "tflite"),
}
# What shows that the framework was running, and not only spoken of.
OUTPUT: dict[Framework, tuple[str, ...]] = {
    "paddle": (
        "-packages/paddle",
        "-packages\\paddle",
        "enforcenotmet",
        "[hint: ",
        "error: (invalidargument) ",
        "[operator <",
        "warding __",
    ),
    "pytorch": ("-packages/torch", "-packages\\torch", "cuda out of memory. tried", "/aten/src/"),
    "tensorflow": ("-packages/tensorflow", "-packages\\tensorflow", ".errors_impl."),
}
TF = regex(word("tf") + r"\b")
# Paddle's Windows builds are made in a folder named after the version, which errors then print.
BUILD_FOLDER = regex(rf":[\\/]v?{NUMBER}[-\w]{{0,12}}[\\/](?:\w{{1,30}}[\\/])?paddle[\\/]")


def _version(text: str, framework: Framework) -> str | None:
    if version := stated_version(text, NAMES[framework]):
        return version
    folder = BUILD_FOLDER.search(text) if framework == "paddle" else None
    return version_in(folder) if folder else version_before_name(text, NAMES[framework])


def find_framework(text: str, project: Project) -> tuple[Framework | None, str | None]:
    """A comparison with another framework does not outweigh the repository's own; its traceback does."""
    candidates: list[tuple[float, Framework, str | None]] = []
    usual = project.built_on
    for framework, words in MENTIONS.items():
        mentions = sum(map(text.count, words)) or (framework == "tensorflow" and bool(TF.search(text)))
        output = sum(map(text.count, OUTPUT[framework]))
        if mentions or output or framework == usual:
            version = _version(text, framework)
            at_home = (framework == usual) * (6.5 if mentions else 3.5)
            score = min(mentions, 6) + 4 * min(output, 2) + 3 * bool(version) + at_home
            candidates.append((score, framework, version))
    return max(candidates, key=lambda it: it[0])[1:] if candidates else (None, None)
