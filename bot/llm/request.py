"""All that leaves for the model, within a budget."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from bot.diagnose.candidates import Cited, RuleCause
from bot.diagnose.case import Case
from bot.diagnose.findings import finding_of
from bot.diagnose.ranking import Ranking, rank
from bot.diagnose.ranking.ranker import Ranker
from bot.domain.answer import Answer
from bot.domain.thread import Thread
from bot.extract import redact
from bot.llm.abridging import abridged
from bot.llm.instructions import instructions
from bot.llm.source import Sources, source_around
from bot.llm.tokens import cut, tokens_in
from bot.pipeline import report_of
from bot.rules.causes import weigh_causes
from bot.rules.patterns import search

# In tokens. With the instructions they come to less than MAX_REQUEST.
REPORT_BUDGET = 4400
FACTS_BUDGET = 300
CAUSE_BUDGET = 130
ANSWER_BUDGET = 190
SOURCE_BUDGET = 600
MAX_REQUEST = 7200
MAX_REPLY = 4000  # with a model's reasoning

MAX_CAUSES = 3
MAX_ANSWERS = 3
MIN_CHANCE = 0.15  # a weaker candidate would only lead the model astray

_OWN_TAG = re.compile(r"(?i)<(?=\s*/?\s*(?:report|notes)\b)")
_STANDINGS = {
    "answered": "an answer",
    "known": "still open",
    "fixed": "fixed in {}",
    "merged": "a fix is merged but not released",
    "regression": "was fixed in {}, which the reporter has",
}


@dataclass(frozen=True)
class Request:
    instructions: str
    report: str
    notes: str = ""
    answers: tuple[Answer, ...] = field(default=(), hash=False)  # A1, A2 and so on
    addresses: tuple[str, ...] = ()  # the only ones that the reply may hold

    @property
    def question(self) -> str:
        parts = {"report": self.report, "notes": self.notes}
        return "\n\n".join(f"<{tag}>\n{_OWN_TAG.sub('‹', it)}\n</{tag}>" for tag, it in parts.items() if it)

    @property
    def tokens(self) -> int:
        return tokens_in(self.instructions) + tokens_in(self.question)

    def body(self, model: str) -> dict[str, Any]:
        """No JSON schema, `temperature` or `max_tokens`: some endpoint refuses each of them."""
        return {
            "model": model,
            "messages": [
                {"role": "system", "content": self.instructions},
                {"role": "user", "content": self.question},
            ],
            "response_format": {"type": "json_object"},
            "max_completion_tokens": MAX_REPLY,
        }


def request_for(thread: Thread, case: Case, ranker: Ranker, sources: Sources | None = None) -> Request:
    ranking = rank(case, ranker)
    causes = list(_causes(case, ranking))[:MAX_CAUSES]
    cited = [(it.chance, it.candidate.answer) for it in ranking.candidates if isinstance(it.candidate, Cited)]
    cited = cited[:MAX_ANSWERS]
    notes = {
        "": cut("\n".join(_facts(thread, case)), FACTS_BUDGET),
        "Known causes of similar reports, with the matcher's chance for each:\n": "\n".join(
            text for text, _ in causes
        ),
        "The project's answers that may be related:\n": "\n".join(
            _answer(number, *it) for number, it in enumerate(cited, 1)
        ),
        "The project's source, ": source_around(case.evidence, sources, SOURCE_BUDGET) if sources else "",
    }
    return Request(
        instructions(case.language),
        abridged(report_of(thread, case.settings), case.evidence, REPORT_BUDGET),
        "\n\n".join(heading + text for heading, text in notes.items() if text),
        tuple(answer for _, answer in cited),
        (*(it for _, its in causes for it in its), *(answer.source for _, answer in cited)),
    )


def _facts(thread: Thread, case: Case) -> Iterator[str]:
    evidence = case.evidence
    if project := redact(thread.repo) or evidence.project:
        yield f"Project: {project}"
    if thread.created_at.year > 1970:
        yield f"Opened: {thread.created_at:%Y-%m}"
    if evidence.key_line:
        yield f"Probable root error: {cut(evidence.key_line, 70)}"
    found = (f"{name} {it}" for name, it in asdict(evidence.environment).items() if it and name != "command")
    if environment := ", ".join(found):
        yield f"Environment as read: {environment}"
    if tried := dict.fromkeys(_tried(case)):
        yield f"Seems to have tried: {'; '.join(tried)}"
    if case.verdict.is_decided:
        yield f"The maintainers class this as: {case.verdict.category}"
    if evidence.has_image:
        yield "The report has images that you cannot see."


def _tried(case: Case) -> Iterator[str]:
    for match in case.matches[:MAX_CAUSES]:
        for it in weigh_causes(match, case.subject):
            if it.objection == "tried" and (found := search(it.cause.tried or "", case.subject.prose)):
                yield found.words


def _causes(case: Case, ranking: Ranking) -> Iterator[tuple[str, Sequence[str]]]:
    """Each in words, with the addresses that the words hold or rest on."""
    for it in ranking.candidates:
        if isinstance(cause := it.candidate, RuleCause) and (it.chance >= MIN_CHANCE or case.own_match):
            finding = finding_of(cause.match, filter(None, [cause.weighed]), case)
            text = finding.causes[0].text if finding.causes else finding.detail or ""
            weight = "the maintainers' own rule" if case.own_match else f"{it.chance:.0%}"
            written = cause.weighed.cause.say(case.language) if cause.weighed else ""  # no captured values
            addresses = (*finding.sources, *re.findall(r"https?://[^\s`)<>{}]+", written))
            yield cut(f"- ({weight}) {finding.meaning}. {text}", CAUSE_BUDGET), addresses


def _answer(number: int, chance: float, answer: Answer) -> str:
    standing = _STANDINGS[answer.standing].format(answer.version)
    quote = " ".join((answer.quote or "(no text to quote)").split())
    return cut(f"- A{number} ({chance:.0%}) {answer.kind} {answer.name}, {standing}: {quote}", ANSWER_BUDGET)
