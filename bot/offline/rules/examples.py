"""Run a rule's own examples, and those of its causes, through the real extractor and matcher."""

from collections.abc import Iterator

from bot.domain.thread import Report
from bot.extract import extract
from bot.rules.causes import weigh_causes
from bot.rules.matching import Catalogue, Match
from bot.rules.schema import Rule
from bot.rules.subject import Subject

RULE_EXAMPLE = "..."  # at the start of a cause's example


def problems(rule: Rule, catalogue: Catalogue) -> Iterator[str]:
    for question in rule.ask:
        if question not in catalogue.questions:
            yield f"asks the unknown question {question}"
    for number, example in enumerate(rule.examples, 1):
        found = [match.rule.id for match in _matched(_subject(example), rule, catalogue)]
        if rule.id not in found:
            yield f"does not match example {number}"
        elif found[0] != rule.id:
            yield f"loses example {number} to {found[0]}"
    for number, example in enumerate(rule.counterexamples, 1):
        if rule.id in (match.rule.id for match in _matched(_subject(example), rule, catalogue)):
            yield f"matches counterexample {number}"
    for cause in rule.cause:
        if cause.example and (problem := _cause_problem(cause.id, cause.example, rule, catalogue)):
            yield f"the example of the cause {cause.id}: {problem}"


def _cause_problem(name: str | None, example: str, rule: Rule, catalogue: Catalogue) -> str | None:
    if example.startswith(RULE_EXAMPLE) and rule.examples:
        example = f"{rule.examples[0]}\n\n{example.removeprefix(RULE_EXAMPLE).strip()}"
    subject = _subject(example)
    matches = _matched(subject, rule, catalogue)
    if not matches or matches[0].rule.id != rule.id:
        return f"it goes to {matches[0].rule.id}" if matches else "the rule does not match it"
    weighed = list(weigh_causes(matches[0], subject))
    if objection := next(it.objection for it in weighed if it.cause.id == name):
        return objection
    best = sorted((it for it in weighed if not it.objection), key=lambda it: not it.is_pointed)[:2]
    return None if name in (it.cause.id for it in best) else "two other causes come first"


def _subject(example: str) -> Subject:
    """First lines such as `@ OWNER/NAME` and `# Title` give the repository and the title."""
    repo, _, example = example.partition("\n") if example.startswith("@ ") else ("", "", example)
    title, _, body = example.partition("\n") if example.startswith("# ") else ("", "", example)
    return Subject(extract(Report(title=title.removeprefix("# "), body=body, repo=repo.removeprefix("@ "))))


def _matched(subject: Subject, rule: Rule, catalogue: Catalogue) -> list[Match]:
    matches = catalogue.match(subject)
    return matches + catalogue.first_checks(subject, rule.category) if rule.on == "category" else matches
