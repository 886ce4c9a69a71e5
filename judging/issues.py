"""The issues that verdicts refer to, with what their threads say of the outcome."""

import re
from collections.abc import Iterable
from pathlib import Path

from bot.files.datasets import read_records
from bot.files.records import Record, Reply, as_list

SETS = Path(__file__).with_name("sets")

_QUOTATION = re.compile(r"(?m)^>.*")
_CANNED = re.compile(r"(?i)thank you for your interest in|automatically (marked|closed)|\bstale\b")
_SETTLES = re.compile(
    r"(?i)solved|fixed|works|worked|resolv|turn(s|ed) out|(problem|issue) was|解决|可以了|好了|原因"
)


def read_issues(paths: Iterable[Path]) -> dict[str, Record]:
    """By id. Of an issue that stands in several files, the first is kept."""
    issues: dict[str, Record] = {}
    for path in paths:
        for record in read_records(path):
            issues.setdefault(record.id, record)
    return issues


def read_ids(path: Path) -> list[str]:
    return path.read_text().split()


def is_set_aside(record: Record, final: set[str]) -> bool:
    return record.id in final or record.repo in final


def final_set() -> set[str]:
    """Ids of issues and names of repositories that nothing may be fitted on."""
    return {*read_ids(SETS / "final-issues.txt"), *read_ids(SETS / "final-repositories.txt")}


def fixes(record: Record) -> list[str]:
    """The titles of the pull requests that say they fix it."""
    pulls = as_list(record.row.get("linkedprs")) + as_list(record.row.get("fix"))
    return [it["title"] for it in pulls if it.get("says_fixes", True) and it.get("title")]


def outcome(record: Record, replies: int, length: int) -> str:
    """The replies likeliest to tell the cause, in order, each cut to `length`."""
    if cause := record.text("cause"):  # a report of our own making
        return f"[the real cause] {cause}"
    said = [it for it in record.comments if not it.by_bot and not _CANNED.search(it.body)]

    def worth(at: int) -> int:
        reply = said[at]
        return (
            2 * bool(_SETTLES.search(reply.body))
            + (_role(reply, record) != "other")
            + (at in (0, len(said) - 1))
        )

    kept = sorted(sorted(range(len(said)), key=worth, reverse=True)[:replies])
    lines = [f"[{_role(said[at], record)}] {_line(said[at].body)[:length]}" for at in kept]
    return "\n".join([*lines, *(f"[fixed by a pull request] {title}" for title in fixes(record)[:2])])


def _role(reply: Reply, record: Record) -> str:
    if reply.author and reply.author == record.author:
        return "reporter"
    return "maintainer" if reply.by_maintainer else "other"


def _line(text: str) -> str:
    return " ".join(_QUOTATION.sub("", text).split())
