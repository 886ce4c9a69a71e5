"""The project's own source around the frame that failed."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bot.domain.errors import InputError
from bot.domain.evidence import Evidence, Frame
from bot.extract import redact
from bot.extract.text.cleaning import clean
from bot.files.text import read_text
from bot.llm.tokens import cut, tokens_in

BEFORE, AFTER = 30, 8  # lines
MAX_BYTES = 2**20
MAX_DEPTH = 6
MAX_FRAMES = 2

# The reporter wrote the path, so it can name only source: no settings, hidden file or parent folder.
_PART = re.compile(r"\w[\w.+-]*", re.ASCII)
_SOURCE = re.compile(r".+\.(?:py|pyx|c|cc|cpp|cu|h|hpp)")


class SourceFile(NamedTuple):
    path: str
    text: str
    ref: str | None = None  # the tag or branch, where it is the reporter's


# From the paths that a file may have in the repository, likeliest first, and the reporter's version.
Sources = Callable[[list[str], str | None], SourceFile | None]


@dataclass(frozen=True)
class Folder:
    """`--project DIR` as `Sources`. Its version is whatever the folder holds."""

    root: Path

    def __call__(self, paths: list[str], version: str | None) -> SourceFile | None:
        for path in paths:
            real = Path(os.path.realpath(self.root / path))
            try:
                if real.is_relative_to(self.root.resolve()) and real.is_file():
                    return SourceFile(path, read_text(real)) if real.stat().st_size <= MAX_BYTES else None
            except (OSError, InputError):
                return None
        return None


def source_around(evidence: Evidence, sources: Sources, budget: int) -> str:
    """Empty unless the file still holds the line that the traceback shows."""
    stack = reversed(evidence.error.stack if evidence.error else ())
    frames = [it for it in stack if _may_be_own(it, evidence) and not it.only_passes_on]
    for frame in frames[:MAX_FRAMES]:
        paths = list(_paths(frame))
        file = sources(paths, evidence.environment.project_version) if paths else None
        lines = redact(clean(file.text)).split("\n") if file else []
        if file and (at := _place_of(frame, lines, is_same_version=bool(file.ref))) is not None:
            version = (
                f"at {file.ref}" if file.ref else "as it is now, which may not be the reporter's version"
            )
            return f"{file.path}, {version}:\n{_window(lines, at, budget)}"
    return ""


def _may_be_own(frame: Frame, evidence: Evidence) -> bool:
    """A framework's frames count as a library's even in its own repository."""
    is_framework = frame.package and frame.package in evidence.project.lower()
    return frame.owner in ("project", "unknown") or bool(is_framework)


def _paths(frame: Frame) -> Iterator[str]:
    parts = re.split(r"[\\/]+", frame.path)[-MAX_DEPTH:]
    if "site-packages" in parts:
        parts = parts[parts.index("site-packages") + 1 :]
    for start in range(len(parts)):
        if all(map(_PART.fullmatch, parts[start:])) and _SOURCE.fullmatch(path := "/".join(parts[start:])):
            yield path
            if parts[start] == frame.package:
                yield from (f"src/{path}", f"python/{path}")


def _place_of(frame: Frame, lines: list[str], *, is_same_version: bool) -> int | None:
    stated = (frame.line or 1) - 1
    if not frame.code:
        return stated if is_same_version and frame.line and stated < len(lines) else None
    code = "".join(frame.code.split())
    places = (at for at, line in enumerate(lines) if code in "".join(line.split()))
    return min(places, key=lambda at: abs(at - stated), default=None)


def _window(lines: list[str], failed: int, budget: int) -> str:
    near = range(max(failed - BEFORE, 0), min(failed + AFTER + 1, len(lines)))
    shown = {}
    for at in sorted(near, key=lambda it: (failed - it) / BEFORE if it < failed else (it - failed) / AFTER):
        line = f"{'>' if at == failed else ' '}{at + 1} {cut(lines[at].rstrip(), 80)}"
        if (budget := budget - tokens_in(line) - 1) < 0:
            break
        shown[at] = line
    return "\n".join(shown[at] for at in sorted(shown))
