"""What a language model made of a report, once it has been validated."""

from dataclasses import dataclass
from typing import Literal

from bot.domain.answer import Answer

Whose = Literal["reporter", "project", "dependency", "nobody", "unknown"]
Failure = Literal[
    "issue-cap",
    "day-cap",
    "unreachable",
    "rate-limited",
    "server-error",
    "context-overflow",
    "rejected",  # any other status
    "timeout",
    "refusal",
    "bad-json",
    "ungrounded",
    "unsafe",
]


@dataclass(frozen=True)
class Opinion:
    """Causes and questions are Markdown that is safe in a comment. With neither, the model chose silence."""

    whose: Whose = "unknown"
    evidence: tuple[str, ...] = ()  # passages of the redacted report
    causes: tuple[str, ...] = ()  # likeliest first
    questions: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = ()  # those of the project's own that it found to fit

    @property
    def is_silent(self) -> bool:
        return not (self.causes or self.questions)


@dataclass(frozen=True)
class Consultation:
    """How one call ended. Without an opinion the rules speak."""

    opinion: Opinion | None = None
    failure: Failure | None = None
    detail: str = ""  # for the log; it holds no key and none of the report
    tokens: int = 0  # as the endpoint counted them
    is_stored: bool = False  # by whoever asked, so the thread need not remember it

    @property
    def made_call(self) -> bool:
        return self.failure not in ("issue-cap", "day-cap")

    @property
    def may_be_billed(self) -> bool:
        return self.failure in (None, "timeout", "refusal", "bad-json", "ungrounded", "unsafe")

    @property
    def outcome(self) -> str:
        return self.failure or ("silent" if self.opinion and self.opinion.is_silent else "answered")

    @property
    def reason(self) -> str:
        return f"{self.outcome}: {self.detail}" if self.detail else self.outcome
