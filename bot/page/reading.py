"""All that the page shows for one paste."""

from dataclasses import dataclass
from datetime import datetime

from bot.diagnose.questions import open_questions, possible_questions
from bot.domain.diagnosis import Diagnosis, Finding, Question, Related
from bot.domain.evidence import Language
from bot.domain.thread import Thread
from bot.page.draft import Draft, draft_of
from bot.page.marking import MarkedLog, mark
from bot.page.paste import Paste
from bot.page.site import Site
from bot.pipeline import case_of, pipeline

MAX_NEEDS = 4


@dataclass(frozen=True)
class Reading:
    paste: Paste  # redacted
    diagnosis: Diagnosis
    log: MarkedLog | None
    needs: tuple[Question, ...]
    draft: Draft

    @property
    def finding(self) -> Finding | None:
        """The visitor has asked, so a guess is shown too, unless the fault is plainly the project's."""
        return self.diagnosis.advice or (None if self.diagnosis.points_at_bug else self.diagnosis.guess)

    @property
    def earlier(self) -> list[Related]:
        cited = {it.name for it in self.diagnosis.answers}
        return [it for it in self.diagnosis.related if it.shown and f"#{it.number}" not in cited]


def read(paste: Paste, site: Site, language: Language, now: datetime) -> Reading:
    thread = Thread(paste.title, paste.text, now, site.repo)
    settings = site.settings.model_copy(update={"language": language})
    outcome = pipeline(thread, settings, site.knowledge, now, earlier=site.earlier, project=site.project)
    diagnosis, shown = outcome.diagnosis, paste.redacted()
    # A comment asks only what is worth a notification. Before filing, all that is missing is worth listing.
    case = case_of(thread, settings, site.knowledge, project=site.project)
    wanted = [*(it.id for it in diagnosis.questions), *possible_questions(case, None), "framework-version"]
    needs = open_questions(wanted, case)[:MAX_NEEDS] if case.needs_help else diagnosis.questions
    draft = draft_of(diagnosis.evidence, language, site)
    return Reading(shown, diagnosis, mark(shown.text, diagnosis.evidence), needs, draft)
