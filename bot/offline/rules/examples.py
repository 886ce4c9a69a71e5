"""Run a rule's own examples, and those of its causes, through the real extractor and matcher."""

from collections.abc import Iterator

from bot.domain.thread import Report
from bot.project.profile import Profile
from bot.project.reading import read_report
from bot.rules.causes import weigh_causes
from bot.rules.matching import Catalogue, Match
from bot.rules.schema import Cause, Rule
from bot.rules.subject import Subject
from bot.settings import Settings

RULE_EXAMPLE = "..."  # at the start of a cause's example
DEFAULTS = Settings()


def problems(rule: Rule, catalogue: Catalogue, settings: Settings = DEFAULTS) -> Iterator[str]:
    """As in a repository with these settings: they describe its project, and put its own rules first."""

    def matched(example: str) -> list[str]:
        return [it.rule.id for it in _matched(_subject(example, settings), rule, catalogue, settings)]

    for question in rule.ask:
        if question not in catalogue.questions:
            yield f"asks the unknown question {question}"
    for number, example in enumerate(rule.examples, 1):
        found = matched(example)
        if rule.id not in found:
            yield f"does not match example {number}"
        elif found[0] != rule.id:
            yield f"loses example {number} to {found[0]}"
    for number, example in enumerate(rule.counterexamples, 1):
        if rule.id in matched(example):
            yield f"matches counterexample {number}"
    for number, cause in enumerate(rule.cause, 1):
        if cause.example and (problem := _cause_problem(cause, rule, catalogue, settings)):
            yield f"the example of the cause {cause.id or number}: {problem}"


def _cause_problem(cause: Cause, rule: Rule, catalogue: Catalogue, settings: Settings) -> str | None:
    example = cause.example or ""
    if example.startswith(RULE_EXAMPLE) and rule.examples:
        example = f"{rule.examples[0]}\n\n{example.removeprefix(RULE_EXAMPLE).strip()}"
    subject = _subject(example, settings)
    matches = _matched(subject, rule, catalogue, settings)
    if not matches or matches[0].rule.id != rule.id:
        return f"it goes to {matches[0].rule.id}" if matches else "the rule does not match it"
    weighed = list(weigh_causes(matches[0], subject))
    if objection := next(it.objection for it in weighed if it.cause == cause):
        return objection
    best = sorted((it for it in weighed if not it.objection), key=lambda it: not it.is_pointed)[:2]
    return None if cause in (it.cause for it in best) else "two other causes come first"


def _subject(example: str, settings: Settings) -> Subject:
    """First lines such as `@ OWNER/NAME` and `# Title` give the repository and the title."""
    repo, _, example = example.partition("\n") if example.startswith("@ ") else ("", "", example)
    title, _, body = example.partition("\n") if example.startswith("# ") else ("", "", example)
    report = Report(
        title.removeprefix("# "), body, repo=repo.removeprefix("@ "), project=settings.project.name or ""
    )
    return Subject(read_report(report, settings.project.over(Profile())))


def _matched(subject: Subject, rule: Rule, catalogue: Catalogue, settings: Settings) -> list[Match]:
    matches = sorted(catalogue.match(subject), key=lambda it: not settings.rules.puts_first(it.rule))
    return matches + catalogue.first_checks(subject, rule.category) if rule.on == "category" else matches
