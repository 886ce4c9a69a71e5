"""What the page knows of one repository."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.domain.thread import Thread
from bot.page.issue_form import IssueForm
from bot.pipeline import Knowledge
from bot.project import Project
from bot.related import Index
from bot.settings import Settings


@dataclass(frozen=True)
class Site:
    settings: Settings
    knowledge: Knowledge
    repo: str = ""  # OWNER/NAME
    url: str = ""  # of the repository's page; without it there is nowhere to file an issue
    project: Project | None = None
    earlier: Callable[[Thread], Index | None] = lambda thread: None
    form: IssueForm | None = None

    @property
    def name(self) -> str:
        return self.settings.project.name or self.repo or (self.project.profile.name if self.project else "")
