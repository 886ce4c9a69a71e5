"""What the bot makes of a report. Sentences are Markdown, with captured values made safe."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from bot.domain.answer import Answer
from bot.domain.categories import Category
from bot.domain.evidence import Evidence, Language, Signal


@dataclass(frozen=True)
class Cause:
    text: str
    sign: str | None = None  # the report's own words that speak for it


@dataclass(frozen=True)
class Finding:
    rule: str
    category: Category
    meaning: str
    detail: str | None = None
    causes: tuple[Cause, ...] = ()
    sources: tuple[str, ...] = ()
    line: str | None = None  # the log line that it rests on, when that is not the root error
    first_checks: bool = False  # it rests on the category alone
    reply: str | None = None  # a repository's saved reply; also its `meaning`, unless it has a headline


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    command: str | None = None


@dataclass(frozen=True)
class Related:
    """An earlier issue of the same repository."""

    id: str
    number: int | None
    url: str | None
    title: str
    score: float
    shown: bool  # close enough for the comment
    same_error: bool  # otherwise a similar description
    outcome: Literal[
        "answered", "open", "closed-unanswered", "closed", "unknown"
    ]  # "closed": replies unknown
    answer_url: str | None = None


@dataclass(frozen=True)
class Diagnosis:
    evidence: Evidence
    language: Language
    category: Category
    confidence: float
    confident: bool  # sure enough to label
    findings: tuple[Finding, ...] = ()  # best first
    advice: Finding | None = None  # the finding that is worth telling the reporter
    guess: Finding | None = None  # the best one when none is; shown only to someone who asks
    likely_bug: bool = False  # the fault is probably the project's
    points_at_bug: bool = False  # and saying so is worth a comment
    answers: tuple[Answer, ...] = ()  # the project's own, best first
    leads_with_answer: bool = False
    chance: float = 0  # that a comment helps
    questions: tuple[Question, ...] = ()
    needs_info: bool = False  # nothing can go on until the questions are answered
    outdated: bool = False  # the reporter's version is older than the project supports
    related: tuple[Related, ...] = ()
    own_labels: Mapping[str, float] = field(default_factory=dict)  # a label model's probabilities
    chosen_labels: tuple[str, ...] = ()  # those of them that pass their thresholds

    @property
    def signals(self) -> tuple[Signal, ...]:
        """The reporter's own word that it is a bug is only one of the things that decide `likely-bug`."""
        said = tuple(it for it in self.evidence.signals if it != "likely-bug")
        return (*said, "likely-bug") if self.likely_bug else said
