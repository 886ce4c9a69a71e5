"""All that the page shows for one paste."""

from dataclasses import dataclass
from datetime import datetime

from bot.diagnose.case import Case
from bot.diagnose.questions import open_questions, possible_questions
from bot.domain.answer import Answer
from bot.domain.diagnosis import Diagnosis, Finding, Question, Related
from bot.domain.evidence import Language
from bot.domain.thread import Thread
from bot.page.draft import Draft, draft_of
from bot.page.marking import MarkedLog, mark
from bot.page.paste import Paste
from bot.page.site import Site
from bot.pipeline import case_of, pipeline

MAX_ANSWERS = 2
MAX_NEEDS = 4


@dataclass(frozen=True)
class Reading:
    """A comment holds only what is worth a notification. A visitor has asked, and is shown the doubtful too."""

    paste: Paste  # redacted
    diagnosis: Diagnosis
    log: MarkedLog | None
    answers: tuple[Answer, ...]  # those of the diagnosis, or else the likeliest
    needs: tuple[Question, ...]
    draft: Draft

    @property
    def finding(self) -> Finding | None:
        return self.diagnosis.advice or (None if self.diagnosis.points_at_bug else self.diagnosis.guess)

    @property
    def earlier(self) -> list[Related]:
        cited = {it.name for it in self.answers}
        close = (it for it in self.diagnosis.related if it.shown or it.same_error)
        return [it for it in close if f"#{it.number}" not in cited]

    @property
    def is_blank(self) -> bool:
        return not (self.log or self.finding or self.answers or self.earlier)


def read(paste: Paste, site: Site, language: Language, now: datetime) -> Reading:
    thread = Thread(paste.title, paste.text, now, site.repo)
    settings = site.settings.model_copy(update={"language": language})
    outcome = pipeline(thread, settings, site.knowledge, now, earlier=site.earlier, project=site.project)
    case = case_of(thread, settings, site.knowledge, project=site.project)
    diagnosis, shown = outcome.diagnosis, paste.redacted()
    return Reading(
        shown,
        diagnosis,
        mark(shown.text, diagnosis.evidence),
        diagnosis.answers or tuple(case.origin.answers[:MAX_ANSWERS]),
        _needs(diagnosis, case),
        draft_of(diagnosis.evidence, language, site),
    )


def _needs(diagnosis: Diagnosis, case: Case) -> tuple[Question, ...]:
    """Whoever comes here has a failure, even if the text does not read like one."""
    wanted = [*(it.id for it in diagnosis.questions), *possible_questions(case, None), "framework-version"]
    return open_questions(wanted, case)[:MAX_NEEDS]
