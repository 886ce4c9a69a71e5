"""A matched rule in words: its texts in one language, filled with the report's values."""

from bot.domain.diagnosis import Finding
from bot.domain.evidence import Language
from bot.rules.causes import weigh_causes
from bot.rules.matching import Match, Strength
from bot.rules.subject import Subject
from bot.rules.values import fill

MAX_CAUSES = 4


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
    allowed = (it.cause for it in weigh_causes(match, subject) if not it.objection)
    return tuple(filter(None, (fill(it.say(language), match.values) for it in allowed)))[:MAX_CAUSES]
