"""The words of the comment: a marker, perhaps a notice, and the content."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot import markdown
from bot.domain.categories import CATEGORIES
from bot.domain.diagnosis import Diagnosis, Finding, Related
from bot.domain.evidence import Evidence, Language
from bot.domain.opinion import Opinion
from bot.domain.thread import Report
from bot.extract import redact
from bot.reply.marker import Kind, Marker
from bot.settings import Settings

MAX_VISIBLE_LINES = 25
_FOLDED_IN_TURN = ("related", "further answers", "excerpt", "quote")
_NOTICE = "> "  # no content begins so

_LOADER = PackageLoader("bot.reply")
_TEMPLATES = Environment(
    loader=_LOADER,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(span=markdown.span, fence=markdown.fence, link=markdown.link)


@dataclass(frozen=True)
class Draft:
    marker: Marker
    content: str = ""
    notice: str = ""

    @property
    def body(self) -> str:
        parts = (self.notice and _NOTICE + self.notice, self.content)
        return self.marker.line() + "\n" + "\n\n".join(filter(None, parts))

    @classmethod
    def of(cls, marker: Marker, body: str) -> "Draft":
        """A posted comment, without its notice."""
        text = body.replace("\r\n", "\n").partition("\n")[2]
        return cls(marker, (text.partition("\n")[2] if text.startswith(_NOTICE) else text).strip())


@cache
def _phrases(language: Language) -> Any:
    return _TEMPLATES.get_template(f"{language}.md.j2").module


def usage_notice(closest: str, language: Language) -> str:
    return str(_phrases(language).usage(closest, CATEGORIES))


def settings_notice(error: str, language: Language) -> str:
    return str(_phrases(language).broken_settings(error))


def off_draft(language: Language) -> Draft:
    return Draft(Marker(kind="off"), _phrases(language).off)


def superseded_draft(language: Language) -> Draft:
    return Draft(Marker(kind="superseded"), _phrases(language).superseded)


@cache
def stock_words() -> str:
    """All that the templates can put around a model's text."""
    names = _TEMPLATES.list_templates()
    return " ".join(("&amp;", *(_LOADER.get_source(_TEMPLATES, name)[0] for name in names)))


@dataclass(frozen=True)
class Outline:
    """A comment that is decided but not yet put into words, which silence never needs."""

    marker: Marker
    language: Language
    context: dict[str, Any]

    @cached_property
    def draft(self) -> Draft:
        template = _TEMPLATES.get_template("opinion.md.j2" if self.marker.by_model else "comment.md.j2")
        for folded in (_FOLDED_IN_TURN[:count] for count in range(len(_FOLDED_IN_TURN) + 1)):
            content = template.render(self.context, say=_phrases(self.language), folded=folded).strip()
            if content.partition("\n<details>")[0].count("\n") + 3 <= MAX_VISIBLE_LINES:
                break
        return Draft(self.marker, content)


def outline(
    diagnosis: Diagnosis,
    report: Report,
    settings: Settings,
    *,
    asked: bool,
    corrected: bool,
    opinion: Opinion | None = None,
) -> Outline:
    """The comment for a diagnosis; of the kind "empty" when the reporter would learn nothing from it."""
    evidence, by_model = diagnosis.evidence, opinion is not None and not opinion.is_silent
    if opinion:  # the model has weighed all this, and its silence rejects it too
        diagnosis = replace(
            diagnosis,
            advice=None,
            guess=None,
            likely_bug=False,
            points_at_bug=False,
            answers=(),
            questions=(),
            related=(),
        )
    advice = diagnosis.advice or (diagnosis.guess if asked and not diagnosis.points_at_bug else None)
    is_bug = diagnosis.points_at_bug or (diagnosis.likely_bug and asked)
    related = _worth_showing(diagnosis)
    # A link alone seldom helps, unless it tells that the same error is known.
    is_known = any(asked or (it.same_error and it.outcome == "open") for it in related)
    mentions = settings.mention.get(diagnosis.category, ()) if diagnosis.confident else ()
    kind: Kind = "empty"
    if advice or is_bug or diagnosis.answers or is_known or (opinion and opinion.causes):
        kind = "diagnosis"
    elif by_model or diagnosis.questions or diagnosis.outdated or evidence.has_secret or mentions:
        kind = "questions"
    marker = Marker(
        kind=kind,
        category=diagnosis.category,
        rules=(advice.rule,) if advice else (),
        asks=tuple(question.id for question in diagnosis.questions),
        read=sum(attachment.text is not None for attachment in report.attachments),
        by_model=by_model,
    )
    context = {
        "opinion": opinion,
        "diagnosis": diagnosis,
        "evidence": evidence,
        "advice": advice,
        "is_guess": advice is not None and advice is diagnosis.guess,
        "is_bug": is_bug,
        "frame": evidence.error.own_frame if evidence.error and evidence.error.in_project else None,
        "kind": kind,
        "asked": asked,
        "corrected": corrected,
        "excerpt": _excerpt(evidence, advice, is_bug),
        "related": related,
        "mentions": [f"@{name.removeprefix('@')}" for name in mentions],
        "oldest_version": settings.project.oldest_version,
        "unread": [redact(it.name) for it in report.attachments if it.text is None and not it.from_image],
    }
    return Outline(marker, diagnosis.language, context)


def _worth_showing(diagnosis: Diagnosis) -> list[Related]:
    """A question gets only an earlier issue that answers it, and a solved report gets none."""
    if "self-solved" in diagnosis.evidence.signals:
        return []
    needs_answer = diagnosis.category == "not-a-failure"
    cited = {it.name for it in diagnosis.answers}
    shown = (it for it in diagnosis.related if it.shown and f"#{it.number}" not in cited)
    return [it for it in shown if it.outcome == "answered" or not needs_answer]


def _excerpt(evidence: Evidence, advice: Finding | None, is_bug: bool) -> list[str]:
    """The log is quoted beside a reading of it, or when it is not in the issue's own text."""
    if not advice or advice.reply:
        return list(evidence.excerpt) if is_bug or (evidence.error and evidence.error.source) else []
    if advice.line and not any(
        advice.line[-40:] in line or advice.line[:40] in line for line in evidence.excerpt
    ):
        is_another_failure = any(it.message[-40:] in advice.line for it in evidence.other_errors)
        return [advice.line, *(() if is_another_failure else evidence.excerpt)]
    return list(evidence.excerpt)
