"""A matched rule in words: its texts in one language, filled with the report's values."""

from collections.abc import Iterable

from bot.diagnose.case import Case
from bot.domain.diagnosis import Cause, Finding
from bot.rules.causes import Weighed
from bot.rules.matching import Match, Strength
from bot.rules.values import fill

MAX_SIGN = 60  # characters; a longer match is a passage, not a sign


def finding_of(match: Match, causes: Iterable[Weighed], case: Case) -> Finding:
    rule, values, language = match.rule, match.values, case.language
    beside_the_error = rule.on == "log" or match.strength == Strength.OTHER_ERROR
    return Finding(
        rule=rule.id,
        category=rule.category,
        meaning=fill(rule.meaning.say(language), values) or rule.meaning.say(language),
        detail=fill(rule.detail.say(language), values) if rule.detail else None,
        causes=tuple(
            Cause(text, _sign(it, text, case))
            for it in causes
            if (text := fill(it.cause.say(language), values))
        ),
        sources=tuple(it for it in rule.sources if _is_fit_source(it, case)),
        line=match.line if beside_the_error and match.line and match.line in case.evidence.log else None,
        first_checks=match.strength == Strength.CATEGORY,
        reply=fill(rule.reply.say(language), values) if rule.reply else None,
    )


def _sign(weighed: Weighed, text: str, case: Case) -> str | None:
    """Words that the cause or the quoted error shows anyway are not repeated."""
    shown = "\n".join((text, *case.evidence.excerpt)).lower()
    return next((it for it in weighed.signs if len(it) <= MAX_SIGN and it.lower() not in shown), None)


def _is_fit_source(url: str, case: Case) -> bool:
    """A thread is a source only in its own project, or in the framework that the report is about."""
    repo, is_thread, _ = url.partition("/issues/")
    if not is_thread:
        return True
    name = repo.rpartition("/")[2].lower()
    is_itself = url.partition("#")[0].lower().endswith(f"/{case.origin.issue.lower()}")
    return not is_itself and name in (case.evidence.project.lower(), case.evidence.environment.framework)
