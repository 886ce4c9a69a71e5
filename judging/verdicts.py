"""Verdicts as they are committed: ids and grades, and none of the issues' text or the judges' words."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel

from bot.domain.answer import Answer, Standing

FOLDER = Path(__file__).with_name("verdicts")

Grade = Literal["pinpoints", "fits", "asks", "empty", "misleads"]
HELPFUL = ("pinpoints", "fits", "asks")
LETTERS: dict[str, Grade] = {"P": "pinpoints", "F": "fits", "A": "asks", "E": "empty", "M": "misleads"}


class Verdict(BaseModel):
    format: Literal[1] = 1
    id: str


class OnComment(Verdict):
    verdict: Grade
    bad_excerpt: bool
    needless_question: bool
    parts: tuple[str, ...] = ()  # the candidates that it was made of, the leading one first
    chance: float | None = None  # the ranker's; None for a comment that is made whatever the threshold

    def is_made(self, threshold: float) -> bool:
        return self.chance is None or self.chance >= threshold


class Clues(BaseModel):
    """What the ranker saw of a project's answer; working it out again would take the whole history."""

    kind: Literal["issue", "docs", "release"]
    standing: Standing
    quoted: bool
    clues: dict[str, float]

    @classmethod
    def of(cls, answer: Answer) -> "Clues":
        clues = {name: round(it, 3) for name, it in answer.clues.items() if it}
        return cls(kind=answer.kind, standing=answer.standing, quoted=bool(answer.quote), clues=clues)

    def answer(self) -> Answer:
        return Answer(self.kind, "", "", "…" if self.quoted else None, self.standing, clues=self.clues)


class OnCauses(Verdict):
    whose: Literal["reporter", "project", "dependency", "nobody", "unknown"]
    shown: bool  # the thread shows the cause
    grades: dict[str, Grade]
    answers: dict[str, Clues] = {}


class OnIssue(Verdict):
    failure: bool
    solved: bool
    whose: Literal["reporter", "project", "dependency", "nobody", "unknown"]


Kind = TypeVar("Kind", bound=Verdict)


def read_verdicts(path: Path, kind: type[Kind]) -> list[Kind]:
    return [kind.model_validate_json(line) for line in path.read_text().splitlines()]


def collected(folder: Path) -> Iterator[Verdict]:
    """The judges' answers in a folder of sheets, joined with its key."""
    key = json.loads((folder / "key.json").read_text())
    lines = (
        line for path in sorted(folder.glob("*/verdicts*.jsonl")) for line in path.read_text().splitlines()
    )
    answers = {str(it["id"]): it for it in map(json.loads, filter(str.strip, lines))}
    for number, answer in answers.items():
        name, parts, chance, cited = key[number]
        if "grades" in answer:
            grades = {parts[ord(it[0]) - ord("a")]: LETTERS[it[1]] for it in answer["grades"].split()}
            yield OnCauses.model_validate(answer | {"id": name, "grades": grades, "answers": cited})
        elif "verdict" in answer:
            yield OnComment.model_validate(answer | {"id": name, "parts": parts, "chance": chance})
        else:
            yield OnIssue.model_validate(answer | {"id": name})
