"""Whose code each frame of a stack is, as far as the paths tell."""

from collections.abc import Sequence
from dataclasses import replace

from bot.domain.evidence import Frame, Owner
from bot.extract.environment.project import Project
from bot.extract.patterns import regex

# Paths are read in lower case, with forward slashes.
INSTALLED = regex(
    r"(?:site|dist)-packages|/lib(?:64)?/python[\d.]*/|/(?:python[\d.-]*|\w*conda\d?|envs/[^/]+)/lib/"
    r"|\.egg/|^<(?:frozen|decorator|string|__array|template|eval_with)|\.p(?:yx|xi|xd)$|/bin/[\w-]+$"
    r"|(?:^|/)tensorflow(?:_core)?/python/|\.exe/__main__\.py$|/scripts/[\w-]+-script\.py$|/_?pydev|/debugpy/"
    r"|/versions/[\d.]+/lib/|^(?:imp|runpy|threading)\.py$|^(?:importlib|multiprocessing)/"
    r"|/__autograph_generated|/torchinductor_|/transformers_modules/|/paddle/(?:fluid|base|nn)/"
    r"|/pip-(?:install|build)-"
)
PACKAGE = regex(r"(?:site|dist)-packages[/\\]+(?:[^/\\]{1,100}\.egg[/\\]+)?(\w{1,60})")
TYPED_IN = regex(r"<(?:stdin|ipython|input|console|pyshell|command|timed)|^in ?\[|/ipykernel_\d|\.ipynb$")
ABSOLUTE = regex(r"[/~$]|[a-z]:/")
PERSONAL_FILE = regex(r"my|untitled|te?mp|test_?\d*\.|tt?\d*\.|\d|repro|bug|try|.*[^ -~]")
# What projects call the scripts and folders that they ship. Other names are as likely the reporter's.
STOCK_SCRIPT = regex(
    r"(?:\w{1,40}_)?(?:train|val|eval|detect|predict|infer|export|setup|hubconf|finetune|demo_|run_|preprocess"
    r"|synthesize|convert|webui|launch)\w*\.py"
)
STOCK_FOLDERS = frozenset(
    {"tools", "examples", "example", "demos", "deploy", "applications", "benchmarks", "model_zoo", "recipes"}
)


def with_owners(frames: Sequence[Frame], project: Project) -> tuple[Frame, ...]:
    """A path that says nothing alone is read in the light of the others."""
    paths = [it.path.replace("\\", "/").replace("//", "/").lower() for it in frames]
    packages = [match[1] if (match := PACKAGE.search(it.path)) else None for it in frames]
    alone = [_owner(path, package, project) for path, package in zip(paths, packages, strict=True)]
    installed = {bool(package) for package, it in zip(packages, alone, strict=True) if it == "project"}
    scripts = (path for path, it in zip(paths, alone, strict=True) if it != "library")
    rest = _owner_of_rest(next(scripts, ""), project, installed)
    return tuple(
        replace(frame, owner=owner or rest, package=package)
        for frame, owner, package in zip(frames, alone, packages, strict=True)
    )


def is_stock(path: str, project: Project) -> bool:
    """Whether a script that the reporter names is one that the project ships."""
    return with_owners([Frame(path)], project)[0].owner == "project"


def _owner(path: str, package: str | None, project: Project) -> Owner | None:
    if package or INSTALLED.search(path):
        # A framework raises errors for its callers' mistakes, so its frames count as a library's.
        return "project" if package and not project.is_framework and project.ships(package) else "library"
    if project.is_framework or TYPED_IN.search(path):
        return "reporter"
    *folders, file = (part for part in path.split("/") if part not in (".", "..") or part == path)
    at = next((at for at, folder in enumerate(folders) if project.is_folder(folder)), None)
    if at is not None and (at < len(folders) - 1 or project.is_package(folders[at])):
        return "project"
    if project.name and folders[:1] and folders[0] in STOCK_FOLDERS and not ABSOLUTE.match(path):
        return "project"
    if PERSONAL_FILE.match(file):
        return "reporter"
    if at is None:
        return None
    return "project" if STOCK_SCRIPT.fullmatch(file) or project.ships(file[:-3]) else "unknown"


def _owner_of_rest(script: str, project: Project, installed: set[bool]) -> Owner:
    """`installed` says of the project's frames whether they are in an installed package."""
    *folders, file = script.split("/")
    if STOCK_SCRIPT.fullmatch(file):
        in_checkout = project.is_cloned or False in installed
        if in_checkout and (not ABSOLUTE.match(script) or STOCK_FOLDERS.intersection(folders[-1:])):
            return "project"
        return "unknown"
    return "reporter" if True in installed and STOCK_FOLDERS.isdisjoint(folders) else "unknown"
