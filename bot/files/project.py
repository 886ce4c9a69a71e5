"""Read `--project DIR`: a folder with a repository's files, which need not be a checkout."""

import os
from pathlib import Path

from bot.domain.errors import InputError
from bot.files.text import read_text
from bot.project import Problem, Project
from bot.project.files import kind_of, too_big, wanted

MAX_FILES = 5000
SKIPPED = {"node_modules", "site-packages", "__pycache__"}


def read_project(folder: Path, name: str = "") -> Project:
    """`name` is the repository's. A file that cannot be read is left out, and listed in `problems`."""
    if not folder.is_dir():
        raise InputError(f"{folder}: {'not a folder' if folder.exists() else 'no such folder'}")
    root = folder.resolve()
    problems: list[Problem] = []
    tree = _tree(root, problems)
    sizes = {}
    for path in filter(kind_of, tree):
        real = Path(os.path.realpath(root / path))
        if not real.is_relative_to(root):  # a link must not get a private file quoted
            problems.append(Problem(path, "a link to outside the folder"))
        elif not os.path.isfile(real):  # noqa: PTH113 - Path.is_file raises where it may not look
            problems.append(Problem(path, "not a readable file"))
        elif reason := too_big(path, size := real.stat().st_size):
            problems.append(Problem(path, reason))
        elif size:
            sizes[path] = size
    files = {}
    chosen = wanted(sizes.items(), MAX_FILES)
    for path in chosen:
        try:
            files[path] = read_text(root / path)
        except InputError as error:
            problems.append(Problem(path, str(error).removeprefix(f"{root / path}: ")))
    if len(chosen) < len(sizes):
        problems.append(Problem(".", f"only {len(chosen):,} of {len(sizes):,} files fit the limits"))
    return Project(files, name=name, tree=tree, problems=problems)


def _tree(root: Path, problems: list[Problem]) -> list[str]:
    def refused(error: OSError) -> None:
        problems.append(Problem(os.path.relpath(error.filename, root), str(error.strerror)))

    paths = []
    for parent, folders, names in os.walk(root, onerror=refused):
        folders[:] = [
            it for it in folders if it in (".github", ".gitea") or not (it.startswith(".") or it in SKIPPED)
        ]
        paths += [Path(parent, it).relative_to(root).as_posix() for it in names]
    return sorted(os.fsencode(it).decode(errors="replace") for it in paths)
