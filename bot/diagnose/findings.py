"""A matched rule in words: its texts in one language, filled with the report's values."""

import re
from collections.abc import Mapping

from bot.domain.diagnosis import Finding
from bot.domain.evidence import Language
from bot.markdown import inside_span, span
from bot.rules.matching import Match, Strength
from bot.rules.patterns import occurs
from bot.rules.subject import Subject

MAX_CAUSES = 4

_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")
_NUMBER = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20}){0,3}")


def finding_of(match: Match, subject: Subject, language: Language) -> Finding:
    rule, values = match.rule, match.values
    beside_the_error = match.strength not in (Strength.ROOT_ERROR, Strength.ROOT_ERROR_GENERAL)
    return Finding(
        rule=rule.id,
        category=rule.category,
        meaning=fill(rule.meaning.say(language), values) or rule.meaning.say(language),
        detail=fill(rule.detail.say(language), values) if rule.detail else None,
        causes=causes_of(match, subject, language),
        sources=rule.sources,
        line=match.line if beside_the_error and match.line and match.line in subject.evidence.log else None,
        first_checks=match.strength == Strength.CATEGORY,
    )


def causes_of(match: Match, subject: Subject, language: Language) -> tuple[str, ...]:
    """Those that fit the report and that the reporter has not ruled out."""
    causes: list[str] = []
    is_narrowed = False  # by a cause that something in this report points to
    for cause in match.rule.cause:
        if (
            not (cause.otherwise and is_narrowed)
            and subject.meets(cause.when, match.values)
            and not (cause.tried and occurs(cause.tried, subject.prose))
            and (text := fill(cause.say(language), match.values))
        ):
            causes.append(text)
            is_narrowed |= cause.when is not None and cause.when.is_pointed and not cause.otherwise
        if len(causes) == MAX_CAUSES:
            break
    return tuple(causes)


def fill(text: str, values: Mapping[str, str]) -> str | None:
    """The text with its `{{name}}`s replaced, or None when one has no value."""
    if not all(values.get(name, "").strip() for name in _PLACEHOLDER.findall(text)):
        return None

    def replace(placeholder: re.Match[str]) -> str:
        value = values[placeholder[1]]
        in_code = text.count("`", 0, placeholder.start()) % 2
        return inside_span(value) if in_code or _NUMBER.fullmatch(value) else span(value)

    return _PLACEHOLDER.sub(replace, text)
