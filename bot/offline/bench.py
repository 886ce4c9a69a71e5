"""What the offline commands hold a report against: the models, a history and a project's folder."""

from dataclasses import dataclass, replace
from datetime import datetime

from bot.diagnose.case import Case
from bot.domain.opinion import Consultation
from bot.domain.thread import Thread
from bot.llm.request import Request, request_for
from bot.llm.source import Sources
from bot.pipeline import Knowledge, Outcome, case_of, pipeline
from bot.project import Project
from bot.related import Index
from bot.reply.conversation import read_conversation
from bot.reply.standing import Standing
from bot.settings import Settings


@dataclass(frozen=True)
class Bench:
    knowledge: Knowledge
    earlier: Index | None = None
    project: Project | None = None
    sources: Sources | None = None

    def numbered(self, name: str, thread: Thread) -> Thread:
        """An issue that stands in the history is compared only with those before it."""
        if self.earlier and not thread.number:
            return replace(thread, number=self.earlier.number_of(thread.repo, name) or 0)
        return thread

    def case(self, thread: Thread, settings: Settings) -> Case:
        return case_of(thread, settings, self.knowledge, earlier=self.earlier, project=self.project)

    def outcome(
        self,
        thread: Thread,
        settings: Settings,
        now: datetime | None = None,
        consultation: Consultation | None = None,
    ) -> Outcome:
        return pipeline(
            thread,
            settings,
            self.knowledge,
            now or thread.created_at,
            earlier=self.earlier,
            project=self.project,
            consultation=consultation,
        )

    def request(self, thread: Thread, settings: Settings) -> Request | None:
        """None where the bot would not comment, whatever the model said."""
        if not Standing(thread, read_conversation(thread, settings), settings, thread.created_at).may_comment:
            return None
        return request_for(thread, self.case(thread, settings), self.knowledge.ranker, self.sources)
