"""Where a draft's parts go in a repository's bug form. A form ignores `body`: its fields are filled by id."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

Part = Literal["description", "log", "environment"]

FOLDER = ".github/ISSUE_TEMPLATE"
MAX_BYTES = 2**16
_FOR_BUGS = re.compile(r"(?i)bug|error|crash|problem|报错|错误|缺陷")
_ASKS_FOR: dict[Part, re.Pattern[str]] = {
    "log": re.compile(r"(?i)\blogs?\b|traceback|stack ?trace|error|output|日志|报错|错误"),
    "environment": re.compile(r"(?i)\benv|system|versions|platform|环境"),
    "description": re.compile(r"(?i)descri|happen|\bbug\b|problem|summary|actual|描述|问题"),
}


@dataclass(frozen=True)
class Box:
    id: str
    label: str
    is_code: bool  # the forge puts a fence around it


@dataclass(frozen=True)
class IssueForm:
    file: str
    title: str  # what its titles begin with
    boxes: Mapping[Part, Box]


def bug_form(files: Mapping[str, str]) -> IssueForm | None:
    """From the texts of a repository's issue forms, by file name."""
    forms = (_form_in(name, files[name]) for name in sorted(files, key=lambda it: ("bug" not in it, it)))
    return next(filter(None, forms), None)


def _form_in(name: str, text: str) -> IssueForm | None:
    try:
        form = YAML(typ="base", pure=True).load(text)
        if not (_FOR_BUGS.search(name) or _FOR_BUGS.search(form["name"])):
            return None
        boxes = [
            Box(it["id"].strip(), it["attributes"]["label"].strip(), "render" in it["attributes"])
            for it in form["body"]
            if it["type"] == "textarea" and "id" in it
        ]
        title = form.get("title", "").lstrip()[:40]
    except (YAMLError, LookupError, TypeError, AttributeError, AssertionError, RecursionError):
        return None  # the forge does not offer a broken form either
    return IssueForm(name, title, _placed(boxes)) if boxes else None


def _placed(boxes: list[Box]) -> dict[Part, Box]:
    found = {
        part: next((it for it in boxes if asks.search(f"{it.label} {it.id}")), None)
        for part, asks in _ASKS_FOR.items()
    }
    return {part: box or found["description"] or boxes[0] for part, box in found.items()}
