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
MIN_WITH_SAME_ERROR = 0.3  # the chance of being the same problem; a comment needs twice that


@dataclass(frozen=True)
class Reading:
    """A comment must be worth a notification. A visitor has asked, and is shown the doubtful too."""

    paste: Paste  # redacted
    diagnosis: Diagnosis
    log: MarkedLog | None
    answers: tuple[Answer, ...]  # those of the diagnosis, or else the likeliest
    earlier: tuple[Related, ...]
    needs: tuple[Question, ...]
    draft: Draft

    @property
    def finding(self) -> Finding | None:
        return self.diagnosis.advice or (None if self.diagnosis.points_at_bug else self.diagnosis.guess)

    @property
    def is_blank(self) -> bool:
        return not (self.log or self.finding or self.answers or self.earlier)


def read(paste: Paste, site: Site, language: Language, now: datetime) -> Reading:
    thread = Thread(paste.title, paste.text, now, site.repo)
    settings = site.settings.model_copy(update={"language": language})
    earlier = site.earlier(thread)
    outcome = pipeline(thread, settings, site.knowledge, now, earlier=earlier, project=site.project)
    case = case_of(thread, settings, site.knowledge, earlier=earlier, project=site.project)
    diagnosis, shown = outcome.diagnosis, paste.redacted()
    answers = diagnosis.answers or tuple(case.origin.answers[:MAX_ANSWERS])
    matches = earlier.matches(thread, diagnosis.evidence) if earlier else []
    alike = {it.entry.id for it in matches if it.same_error and it.chance >= MIN_WITH_SAME_ERROR}
    close = (it for it in diagnosis.related if it.shown or it.id in alike)
    return Reading(
        shown,
        diagnosis,
        mark(shown.text, diagnosis.evidence),
        answers,
        tuple(it for it in close if all(answer.name != f"#{it.number}" for answer in answers)),
        _needs(diagnosis, case),
        draft_of(diagnosis.evidence, language, site),
    )


def _needs(diagnosis: Diagnosis, case: Case) -> tuple[Question, ...]:
    """Whoever comes here has a failure, even if the text does not read like one."""
    wanted = [*(it.id for it in diagnosis.questions), *possible_questions(case, None), "framework-version"]
    return open_questions(wanted, case)[:MAX_NEEDS]
