"""What the ranker sees of a report and of each candidate. `rules explain` prints these names."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from bot.diagnose.candidates import Ask, Candidate, Cited, ProjectBug, RuleCause
from bot.diagnose.case import Case
from bot.diagnose.ranking.ranker import Features, Wording, log_odds
from bot.domain.answer import Answer
from bot.rules.causes import Weighed

OWN_ESTIMATE = "answer: how well it matches"

_WORD = re.compile(r"[a-z_][a-z0-9_]{3,}")
_CODE = re.compile(r"`([^`{}]{4,40})`")
_GATES = ("error", "text", "prose", "title", "values", "equal", "facts", "os", "version", "python")


def _present(features: Mapping[str, object], prefix: str = "") -> dict[str, float]:
    return {
        prefix + name: value if isinstance(value, float) else 1.0 for name, value in features.items() if value
    }


def _size(text: str) -> str:
    return (
        "none" if len(text) < 20 else "short" if len(text) < 200 else "medium" if len(text) < 700 else "long"
    )


class Description:
    """One report, described once for all of its candidates."""

    def __init__(self, case: Case, candidates: Sequence[Candidate], wording: Wording) -> None:
        self.case = case
        self.wording = wording
        self.causes = [it for it in candidates if isinstance(it, RuleCause)]

    @cached_property
    def report(self) -> Features:
        evidence, verdict = self.case.evidence, self.case.verdict
        error, account = evidence.error, evidence.account
        return _present(
            {
                "always": True,
                f"category {verdict.category}": True,
                "category's confidence": verdict.confidence,
                "may be no failure": verdict.chances.get("not-a-failure", 0.0),
                "has an error": error,
                f"error is {error and error.type}": error,
                "error is in the title": error and error.message[-30:] in evidence.title,
                "has other errors": evidence.other_errors,
                "has a traceback": error and error.stack,
                f"raised by {error.stack[-1].owner}" if error and error.stack else "no frames": True,
                f"called by {error.own_frame.owner}" if error and error.own_frame else "no own frame": True,
                "opened by a maintainer": self.case.origin.by_maintainer,
                "ran stock code": evidence.ran_stock,
                "changed things": evidence.changed_things,
                "explains the fault": account.explains,
                "tells of an error": account.tells_of_error,
                "tells of a failure": account.tells_of_failure,
                "has a reproduction": evidence.has_reproduction,
                "has an image": evidence.has_image,
                f"prose is {_size(evidence.prose)}": True,
                f"log is {_size(evidence.log)}": True,
                f"written in {evidence.language}": True,
                **{f"reporter suggests {signal}": True for signal in evidence.signals},
            }
        )

    def fault(self) -> Features:
        first = self.causes[0] if self.causes else None
        blamed = first.weighed.cause.whose if first and first.weighed else "nobody known"
        return {
            **{name: it for name, it in self.report.items() if not name.startswith(("error is", "written"))},
            "wording blames the project": self.wording.project_at_fault,
            f"first cause blames {blamed}": 1.0,
        }

    def candidate(self, candidate: Candidate, fault: float) -> Features:
        match candidate:
            case RuleCause():
                return _present(self._cause(candidate, log_odds(fault)), "cause: ")
            case ProjectBug():
                return _present({**self.report, "project at fault": log_odds(fault)}, "bug: ")
            case Cited():
                return answer_features(candidate.answer)
            case Ask():
                return _present(self._question(candidate, log_odds(fault)), "question: ")

    def _cause(self, it: RuleCause, fault: float) -> dict[str, object]:
        match, rule, error = it.match, it.match.rule, self.case.evidence.error
        strength = match.strength.words
        kind = "pointed" if it.weighed and it.weighed.is_pointed else "stock"
        rivals = [other for other in self.causes if other is not it and other.weighed]
        return {
            **self.report,
            "wording suits known causes": self.wording.known_cause_helps,
            f"record of {rule.id}": True,
            f"record of {it.id}": True,
            f"matched on {strength}": True,
            f"{kind}, matched on {strength}": True,
            f"rule number {it.rule_rank + 1}": True,
            f"{kind}, cause number {it.rank + 1}": True,
            f"rule is of {rule.category}": True,
            "classifier agrees": self.case.verdict.chances.get(rule.category, 0.0),
            "rule gives a fix": rule.gives_fix,
            "rule has few causes": 1 / max(len(rule.cause), 1),
            "only cause": not any(other.match is match for other in rivals),
            f"{kind}, beside a pointed one": any(
                other.weighed and other.weighed.is_pointed for other in rivals
            ),
            "share of the error matched": min(match.length / len(error.message), 1.0) if error else 0.0,
            **(self._own_words(it.weighed, fault) if it.weighed else {"headline only": True}),
        }

    def _own_words(self, weighed: Weighed, fault: float) -> dict[str, object]:
        cause = weighed.cause
        text = cause.say("en").lower()
        words = set(_WORD.findall(text))
        return {
            f"blames {cause.whose}": True,
            f"blames {cause.whose}, project at fault": fault,
            f"blames {cause.whose}, ran stock code": self.case.evidence.ran_stock,
            f"blames {cause.whose}, changed things": self.case.evidence.changed_things,
            **{f"condition on {gate}": getattr(cause.when, gate, None) for gate in _GATES},
            "its prior": log_odds(cause.prior),
            "has a sign": weighed.signs,
            "has several signs": weighed.signs[1:],
            "its signs are absent": cause.signs and not weighed.signs,
            "a fallback": cause.otherwise,
            "names the report's values": "{{" in text,
            "names code": "`" in text,
            "reporter names the same code": any(it in self._prose for it in _CODE.findall(text)),
            "shares words with the report": len(words & self._words) / (len(words) + 3),
        }

    def _question(self, it: Ask, fault: float) -> dict[str, object]:
        name, evidence = it.question.id, self.case.evidence
        return {
            **self.report,
            "wording leaves things open": self.wording.needs_asking,
            "project at fault": fault,
            f"number {it.rank + 1}": True,
            "a rule's own": self.causes and name in self.causes[0].match.rule.ask,
            f"record of {name}": True,
            f"{name}, category {self.case.verdict.category}": True,
            f"{name}, has an error": evidence.error,
            f"{name}, tells of an error": evidence.account.tells_of_error,
            f"{name}, has an image": evidence.has_image,
            f"{name}, log is {_size(evidence.log)}": True,
        }

    @cached_property
    def _prose(self) -> str:
        return self.case.evidence.prose.lower()

    @cached_property
    def _words(self) -> set[str]:
        evidence = self.case.evidence
        parts = (evidence.title, evidence.prose[:1500], *evidence.excerpt, evidence.environment.command or "")
        return set(_WORD.findall(" ".join(parts).lower()))


def answer_features(answer: Answer) -> Features:
    """Of the answer alone, so that its verdicts can be fitted again without the project's files."""
    likeness = log_odds(answer.clues.get("likeness", 0.5))
    if answer.kind != "issue":  # pages and releases answer too few of the judged reports to fit their clues
        return {OWN_ESTIMATE: likeness}
    clues = {name: float(it) for name, it in answer.clues.items()}
    return _present({**clues, "always": True, answer.standing: True, "likeness": likeness}, "answer: ")


def comment_features(lead: Candidate, chance: float, second: float) -> Features:
    kind = {RuleCause: "cause", ProjectBug: "bug", Ask: "question", Cited: "answer"}[type(lead)]
    company = {f"second {kind}": second} if second else {f"a lone {kind}": 1.0}
    return {f"leads with a {kind}": 1.0, f"first {kind}": log_odds(chance), **company}
