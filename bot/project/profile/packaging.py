"""A project's name and requirements, from its packaging files. They are parsed and never run."""

import ast
import configparser
import re
import tomllib
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,80}", re.ASCII)
_LISTED = re.compile(r"(?m)^[ \t]{0,20}(?:- ++)?[\"']?(?:[\w-]{1,30}::)?([A-Za-z][\w.-]{0,80})")


@dataclass(frozen=True)
class Package:
    name: str = ""  # on the package index
    requires: frozenset[str] = frozenset()
    optional: frozenset[str] = frozenset()


def package_in(path: str, text: str) -> Package:
    """Raises ValueError for a file that is malformed."""
    name = path.lower().rpartition("/")[2]
    try:
        if name == "pyproject.toml":
            return _pyproject(tomllib.loads(text))
        if name == "setup.py":
            return _setup_py(text)
        if name == "setup.cfg":
            return _setup_cfg(text)
    except (SyntaxError, configparser.Error, AttributeError, TypeError, MemoryError) as error:
        raise ValueError(f"not a valid {name}: {error}") from None
    listed = _names(_LISTED.findall(text))
    return Package(optional=listed) if re.search("dev|test|doc|extra|opt", name) else Package(requires=listed)


def _pyproject(data: dict[str, Any]) -> Package:
    project, poetry = data.get("project", {}), data.get("tool", {}).get("poetry", {})
    return Package(
        _valid(project.get("name") or poetry.get("name")),
        _names([*project.get("dependencies", ()), *poetry.get("dependencies", ())]),
        _names(it for extra in project.get("optional-dependencies", {}).values() for it in extra),
    )


def _setup_cfg(text: str) -> Package:
    config = configparser.ConfigParser(interpolation=None, strict=False)
    config.read_string("\n".join(line[:200] for line in text.splitlines()))
    requires = config.get("options", "install_requires", fallback="")
    return Package(_valid(config.get("metadata", "name", fallback="")), _names(requires.splitlines()))


def _setup_py(text: str) -> Package:
    with warnings.catch_warnings(action="ignore"):  # about its escapes
        nodes = list(ast.walk(ast.parse(text)))
    constants = {
        target.id: node.value
        for node in nodes
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    given = {
        it.arg: constants.get(it.value.id, it.value) if isinstance(it.value, ast.Name) else it.value
        for node in nodes
        if isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", "")) == "setup"
        for it in node.keywords
    }

    def listed(key: str) -> frozenset[str]:
        inside = ast.walk(given[key]) if key in given else ()
        return _names(it.value for it in inside if isinstance(it, ast.Constant))

    name = given.get("name")
    written = name.value if isinstance(name, ast.Constant) else ""
    return Package(_valid(written), listed("install_requires"), listed("extras_require"))


def _valid(name: object) -> str:
    """It goes into a command that the bot suggests."""
    return name if isinstance(name, str) and _NAME.fullmatch(name) else ""


def _names(requirements: Iterable[object]) -> frozenset[str]:
    found = (_NAME.match(it.strip()) for it in requirements if isinstance(it, str))
    return frozenset(it[0].lower().replace("_", "-") for it in found if it)
