"""The one way through, for the server, the Action, the command line and evaluation alike. It is pure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from bot.classifier.model import Model
from bot.diagnose import diagnose
from bot.diagnose.case import Case, Origin
from bot.diagnose.ranking.ranker import Ranker
from bot.domain.diagnosis import Diagnosis, Related
from bot.domain.opinion import Consultation, Opinion
from bot.domain.plan import Plan
from bot.domain.thread import Report, Thread
from bot.project import Fix, Profile, Project, empty_fields
from bot.project.reading import read_report
from bot.related import Index, Match, answers_of, listed
from bot.reply.conduct import Conduct
from bot.reply.conversation import Conversation, read_conversation
from bot.rules.matching import Catalogue
from bot.settings import OwnRules, Settings


@dataclass(frozen=True)
class Knowledge:
    catalogue: Catalogue
    model: Model
    ranker: Ranker
    label_model: Model | None = None


@dataclass(frozen=True)
class Outcome:
    diagnosis: Diagnosis
    comment: str | None  # what the issue should show
    labels: tuple[str, ...]
    plan: Plan  # the writes that get it there; in a dry run the caller does not make them
    reason: str | None  # why the bot holds back
    consultation: Consultation | None = None

    @property
    def opinion(self) -> Opinion | None:
        """The language model's, which then speaks in place of the diagnosis."""
        return self.consultation.opinion if self.consultation else None

    def as_json(self, id: object) -> dict[str, Any]:
        diagnosis, evidence = self.diagnosis, self.diagnosis.evidence
        versions = {"worked_in": evidence.worked_in, "fails_in": evidence.fails_in}
        asked, answers = self.consultation, (self.opinion or diagnosis).answers
        return {
            "id": id,
            "category": diagnosis.category,
            "confidence": round(diagnosis.confidence, 4),
            "language": diagnosis.language,
            "error": evidence.key_line,
            "excerpt": list(evidence.excerpt),
            "findings": [
                {
                    "rule": it.rule,
                    "category": it.category,
                    "meaning": it.meaning,
                    "causes": [cause.text for cause in it.causes],
                }
                for it in diagnosis.findings
            ],
            "environment": dict(vars(evidence.environment)),
            "signals": list(diagnosis.signals),
            "regression": versions if "regression" in evidence.signals else None,
            "missing": [question.id for question in diagnosis.questions],
            "related": [
                {"id": it.id, "score": round(it.score, 4), "shown": it.shown} for it in diagnosis.related
            ],
            "own_labels": {name: round(chance, 4) for name, chance in diagnosis.own_labels.items()},
            "labels": list(self.labels),
            "comment": self.comment,
            "chance": round(diagnosis.chance, 4) if self.comment and not self.opinion else None,
            "answers": [
                {"kind": it.kind, "source": it.source, "quote": it.quote}
                for it in (answers if self.comment else ())
            ],
            **({"llm": _as_json(asked)} if asked else {}),
        }


def _as_json(it: Consultation) -> dict[str, Any]:
    return {"outcome": it.outcome, "whose": it.opinion and it.opinion.whose, "tokens": it.tokens}


def pipeline(
    thread: Thread,
    settings: Settings,
    knowledge: Knowledge,
    now: datetime,
    *,
    earlier: Index | None = None,
    project: Project | None = None,
    settings_error: str | None = None,
    consultation: Consultation | None = None,
) -> Outcome:
    conversation = read_conversation(thread, settings)
    case, related = _case(thread, conversation, settings, knowledge, earlier, project)
    diagnosis = diagnose(
        case,
        knowledge.ranker,
        knowledge.label_model,
        asked=conversation.posted[-1].marker.asks if conversation.posted else (),
        related=related,
    )
    conduct = Conduct(thread, conversation, diagnosis, settings, now, settings_error, consultation)
    comment = conduct.draft.body if conduct.draft else None
    labels = tuple(label.name for label in conduct.wanted_labels)
    return Outcome(diagnosis, comment, labels, conduct.plan(), conduct.restraint, consultation)


def case_of(
    thread: Thread,
    settings: Settings,
    knowledge: Knowledge,
    *,
    earlier: Index | None = None,
    project: Project | None = None,
) -> Case:
    return _case(thread, read_conversation(thread, settings), settings, knowledge, earlier, project)[0]


def _case(
    thread: Thread,
    conversation: Conversation,
    settings: Settings,
    knowledge: Knowledge,
    earlier: Index | None,
    project: Project | None,
) -> tuple[Case, tuple[Related, ...]]:
    profile = settings.project.over(project.profile if project else Profile())
    evidence = read_report(conversation.report, profile)
    matches = earlier.matches(thread, evidence) if earlier is not None else []
    origin = Origin(
        f"{thread.repo}/issues/{thread.number}",
        thread.by_maintainer,
        profile,
        empty_fields(conversation.report.body, profile) if profile.forms else (),
        (
            *answers_of(matches, forgotten=conversation.has_forgotten),
            *(project.answers(evidence, _fixes(matches)) if project else ()),
        ),
    )
    catalogue = catalogue_for(settings, knowledge.catalogue)
    return Case.of(evidence, settings, catalogue, knowledge.model, conversation.correction, origin), listed(
        matches
    )


def _fixes(matches: Sequence[Match]) -> Iterator[Fix]:
    """The earlier issues that a changelog or a release may name, with the pull requests that closed them."""
    for it in matches:
        if it.entry.number and (pull := it.entry.fate.fix):
            url = (it.entry.url or "").replace(f"/issues/{it.entry.number}", f"/pull/{pull.number}")
            yield Fix(it.entry.number, it.chance, pull.number, pull.title, pull.merged_at, url)
        elif it.entry.number:
            yield Fix(it.entry.number, it.chance)


def report_of(thread: Thread, settings: Settings) -> Report:
    return read_conversation(thread, settings).report


def catalogue_for(settings: Settings, shipped: Catalogue) -> Catalogue:
    """The shipped rules with a repository's own changes."""
    own = settings.rules
    return _changed(shipped, own.model_dump_json()) if own.add or own.questions or own.disable else shipped


@lru_cache(maxsize=8)
def _changed(shipped: Catalogue, own_json: str) -> Catalogue:
    """Compiling a catalogue takes far longer than using it."""
    own = OwnRules.model_validate_json(own_json)
    return shipped.changed(own.add, own.questions, own.disable)
