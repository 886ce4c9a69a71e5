"""One live issue: read the thread, run the pipeline, write the difference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path

import structlog
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.domain.errors import InputError
from bot.domain.opinion import Consultation
from bot.domain.thread import Attachment, Thread
from bot.files.models import load_knowledge
from bot.github.errors import Gone, RateLimited, Transient
from bot.github.events import Target
from bot.github.forge import Forge
from bot.github.passages import withdrawn
from bot.github.projects import Known
from bot.github.repository import Repository
from bot.github.threads import Reading, read_thread
from bot.github.writes import Writer
from bot.llm.occasion import Occasion
from bot.llm.request import Request, request_for
from bot.opinions import source_in
from bot.pipeline import Knowledge, Outcome, case_of, pipeline
from bot.project import Problem, Project
from bot.related import Index
from bot.related.confirmed import Confirmed
from bot.reply.authorship import with_own_labels
from bot.reply.consulting import Consulting
from bot.reply.conversation import read_conversation
from bot.reply.labels import removable
from bot.reply.standing import Standing
from bot.settings import Settings

log = structlog.get_logger()

Attachments = Callable[[Repository, Thread, Settings], tuple[Attachment, ...]]
Earlier = Callable[[Repository, Thread, Settings], Index | None]
Ask = Callable[[Repository, Occasion], Consultation | None]


class Models(BaseSettings):
    """The operator's folder of OWNER/REPO/*.joblib. A repository's settings can never name a model."""

    model_config = SettingsConfigDict(env_ignore_empty=True)

    folder: Path | None = Field(None, alias="ISSUE_MEDIC_MODELS")

    def files(self) -> dict[str, list[Path]]:
        """By repository, in lower case."""
        if self.folder and not self.folder.is_dir():
            raise InputError(f"ISSUE_MEDIC_MODELS: {self.folder} is not a folder")
        found: dict[str, list[Path]] = {}
        for path in sorted(self.folder.glob("*/*/*.joblib")) if self.folder else ():
            found.setdefault("/".join(path.parts[-3:-1]).lower(), []).append(path)
        return found

    def knowledge(self, *names: str) -> Knowledge:
        """For the first of a repository's names that has models."""
        files = self.files()
        paths = next((files[name.lower()] for name in names if name.lower() in files), [])
        return _load(tuple((path, path.stat().st_mtime_ns) for path in paths))


@lru_cache(maxsize=16)
def _load(versions: tuple[tuple[Path, int], ...]) -> Knowledge:
    return load_knowledge(path for path, _ in versions)


@dataclass(frozen=True)
class Result:
    thread: Thread  # as it was before the writes
    outcome: Outcome
    settings: Settings
    settings_error: str | None
    settings_origin: str
    left_out: Sequence[Problem] = ()  # of the project's files

    @property
    def dry_run(self) -> bool:
        return self.settings.mode == "dry-run"

    @property
    def wrote(self) -> bool:
        return not (self.dry_run or self.outcome.plan.is_empty)


class Triage:
    def __init__(
        self,
        forge: Forge,
        *,
        attachments: Attachments | None = None,
        earlier: Earlier | None = None,
        project: Callable[[Repository], Known] = lambda repo: Known(None),
        ask: Ask | None = None,
        pace: Callable[[int], None] = lambda writes: None,
    ) -> None:
        """`pace` may raise, to put off that many writes, and so may `ask`, to wait for the model."""
        self.forge = forge
        self._attachments = attachments
        self._earlier = earlier
        self._project = project
        self._ask = ask
        self._pace = pace
        self._models = Models()
        self._models.files()  # a wrong folder is better found at the start

    def run(self, target: Target, before_write: Callable[[], None] = lambda: None) -> Result:
        """Safe to repeat. Raises the errors of bot.github.errors, and InputError for a broken model file."""
        if not self.forge.credentials.allows(target.repo):
            raise Gone(f"the owner of {target.repo} is not in ISSUE_MEDIC_OWNERS")
        repo = self.forge.repository(target.repo, target.installation)
        reading = read_thread(repo, target.number, self.forge.login)
        now, settings, error = datetime.now(UTC), reading.settings, reading.settings_error
        thread, earlier, project = self._gather(repo, reading, now)
        knowledge = self._models.knowledge(repo.name, target.repo)
        thread = with_own_labels(
            thread, settings, lambda then, at: pipeline(then, settings, knowledge, at, project=project).plan
        )

        def request() -> Request:
            case = case_of(thread, settings, knowledge, earlier=earlier, project=project)
            return request_for(thread, case, knowledge.ranker, partial(source_in, repo))

        consultation = self._consult(
            repo, Standing(thread, read_conversation(thread, settings), settings, now, error), request
        )
        outcome = pipeline(
            thread,
            settings,
            knowledge,
            now,
            earlier=earlier,
            project=project,
            settings_error=error,
            consultation=consultation,
        )
        writer = Writer(repo, thread, before_write, self.forge.learn_login)
        outcome = replace(outcome, plan=writer.feasible(outcome.plan))
        result = Result(
            thread, outcome, settings, error, reading.settings_origin, project.problems if project else ()
        )
        if error:
            log.warning("broken settings", repo=repo.name, error=error)
        if result.dry_run:
            log.info(
                "dry run", repo=repo.name, issue=thread.number, comment=outcome.comment, labels=outcome.labels
            )
        elif result.wrote:
            self._pace(writer.count(outcome.plan))
            writer.apply(outcome.plan)
        return result

    def _consult(
        self, repo: Repository, standing: Standing, request: Callable[[], Request]
    ) -> Consultation | None:
        it = Consulting(standing)
        if not (self._ask and it.is_due):
            return None
        return self._ask(repo, Occasion(it.key, it.calls, standing.settings.mode == "dry-run", request))

    def _gather(
        self, repo: Repository, reading: Reading, now: datetime
    ) -> tuple[Thread, Index | None, Project | None]:
        """Downloads and searches are made only where they can change what the bot writes."""
        thread, settings = reading.thread, reading.settings
        conversation = read_conversation(thread, settings)
        may_write = not Standing(thread, conversation, settings, now, reading.settings_error).restraint
        may_unlabel = bool(removable(thread, settings, conversation))
        # A log may end needs-info, and what the comment quotes from one must be checked against it.
        rests_on_files = any(it.marker.read for it in conversation.posted)
        if self._attachments and (may_write or rests_on_files or may_unlabel):
            thread = replace(thread, attachments=self._attachments(repo, thread, settings))
        earlier = self._earlier(repo, thread, settings) if self._earlier and may_write else None
        project, is_whole = self._known(repo) if may_write or may_unlabel else Known(None)
        lacks_knowledge = not is_whole or (isinstance(earlier, Confirmed) and earlier.lacks_cited)
        thread = replace(thread, withdrawn=withdrawn(repo, thread, settings), lacks_knowledge=lacks_knowledge)
        return thread, earlier, project

    def _known(self, repo: Repository) -> Known:
        try:
            return self._project(repo)
        except (Transient, RateLimited) as error:
            log.warning("project not read", repo=repo.name, reason=str(error))
            return Known(None, is_whole=False)
