"""Run a rule's own examples through the real extractor and matcher."""

from collections.abc import Iterator

from bot.domain.thread import Report
from bot.extract import extract
from bot.rules.matching import Catalogue
from bot.rules.schema import Rule
from bot.rules.subject import Subject


def problems(rule: Rule, catalogue: Catalogue) -> Iterator[str]:
    for question in rule.ask:
        if question not in catalogue.questions:
            yield f"asks the unknown question {question}"
    for number, example in enumerate(rule.examples, 1):
        found = _matched(example, rule, catalogue)
        if rule.id not in found:
            yield f"does not match example {number}"
        elif found[0] != rule.id:
            yield f"loses example {number} to {found[0]}"
    for number, example in enumerate(rule.counterexamples, 1):
        if rule.id in _matched(example, rule, catalogue):
            yield f"matches counterexample {number}"


def _matched(body: str, rule: Rule, catalogue: Catalogue) -> list[str]:
    subject = Subject(extract(Report(title="", body=body)))
    matches = catalogue.match(subject)
    if rule.on == "category":
        matches += catalogue.first_checks(subject, rule.category)
    return [match.rule.id for match in matches]
