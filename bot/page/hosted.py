"""The server's pages: one for each repository in ISSUE_MEDIC_PAGE, for as long as it is public."""

import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf

import sqlalchemy as sa
import structlog
from flask import Flask
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from werkzeug.exceptions import ServiceUnavailable

from bot.domain.errors import InputError
from bot.domain.thread import Thread
from bot.earlier import afresh
from bot.github.client import Json
from bot.github.errors import ForgeError, Gone, Refused
from bot.github.memo import Memo
from bot.github.projects import list_project, read_blob
from bot.github.repository import Repository
from bot.github.settings import in_force
from bot.page.app import create_app
from bot.page.issue_form import FOLDER, IssueForm, bug_form
from bot.page.site import Site
from bot.related import Index
from bot.service.history.tables import histories
from bot.service.history.threads import follow
from bot.service.jobs.context import Context, Service
from bot.service.jobs.job import Job
from bot.service.projects.refresh import MAX_FILES, known
from bot.settings import OwnRules, Settings
from bot.triage import Models

TRUSTED_SECONDS = 10  # for which a repository that was public is taken to be
LOOKS_AT_ISSUES = parse("20/minute")  # by all visitors together; each costs a few calls
RESERVE = 3000  # calls of each hour that no visitor can spend

log = structlog.get_logger()


def pages_of(service: Service) -> Flask:
    return create_app(_Sites(service).find, is_public=True)


class _Sites:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._turns = {name.lower(): threading.Lock() for name in service.config.pages}
        self._sites: Memo[Site | int] = Memo(TRUSTED_SECONDS)
        self._forms: Memo[list[IssueForm | None]] = Memo(3600)
        self._looks = MovingWindowRateLimiter(MemoryStorage())

    def find(self, name: str) -> Site | None:
        name = name.lower()
        if name not in self._turns:
            return None
        with self._turns[name]:  # a crowd asks the forge once
            found = self._sites.get(name, partial(self._site_or_status, name))
        if found == 503:
            raise ServiceUnavailable(retry_after=TRUSTED_SECONDS)
        return found if isinstance(found, Site) else None

    def _site_or_status(self, name: str) -> Site | int:
        """A refusal is remembered too, or each request would cost a call."""
        try:
            return self._site(name)
        except (ForgeError, InputError, sa.exc.SQLAlchemyError) as error:
            reason = "the store is unavailable" if isinstance(error, sa.exc.SQLAlchemyError) else str(error)
            log.warning("no page", repo=name, reason=reason)
            return 404 if isinstance(error, Gone | Refused) else 503

    def _site(self, name: str) -> Site:
        forge = self._service.forge
        repo = forge.repository(name)
        details = repo.details()
        repo.name = details["full_name"]
        if not _is_public(details):
            raise Gone("the repository is not public")
        if not forge.credentials.allows(repo.name):
            raise Gone("its owner is not in ISSUE_MEDIC_OWNERS")
        installation = forge.client.get(f"{repo.path}/installation")["id"] if forge.is_app else None
        job = Job("page", repo.name, str(details["id"]), 0, installation)
        context, settings = Context(self._service, job, inf), _public_settings(repo)
        site = Site(
            settings,
            Models().knowledge(repo.name, name),
            repo.name,
            details["html_url"],
            known(context, repo).project,
            form=self._forms.get(job.repo_id, lambda: [_form_of(repo)])[0],
        )
        if not self._service.config.issue_medic_history:
            return site
        follow(job, context)  # a repository may get a visitor before it sends a webhook
        return replace(site, earlier=partial(self._earlier, context, repo, settings))

    def _earlier(
        self, context: Context, repo: Repository, settings: Settings, thread: Thread
    ) -> Index | None:
        """Never by the forge's search, which would be sent the paste's words."""
        is_short = repo.client.remaining is not None and repo.client.remaining < RESERVE
        if is_short or not self._looks.hit(LOOKS_AT_ISSUES):
            return None
        with context.engine.connect() as connection:
            history = connection.execute(histories.select().filter_by(repo_id=context.job.repo_id)).first()
        if not history:
            return None
        index, _ = self._service.indexes.get(history.repo_id, history.started_at)

        def forget(number: int) -> None:
            context.enqueue(replace(context.job.afresh(), kind="forget-issue", number=number))

        return afresh(index, repo, thread, settings, forget)


def _is_public(details: Json) -> bool:
    """On Gitea, an owner that is not public hides repositories that are not marked private."""
    visibilities = {it.get("visibility") or "public" for it in (details, details.get("owner") or {})}
    return details.get("private") is False and not details.get("internal") and visibilities == {"public"}


def _public_settings(repo: Repository) -> Settings:
    """The owner's shared settings may come from a private repository, whose rules are its text."""
    found, shared = in_force(repo), repo.sibling(".github")
    if found.origin.startswith(f"{shared.name}/") and not _is_public(shared.details()):
        return found.settings.model_copy(update={"rules": OwnRules(disable=found.settings.rules.disable)})
    return found.settings


def _form_of(repo: Repository) -> IssueForm | None:
    files = {}
    for path, blob in list_project(repo, MAX_FILES, releases=0).blobs.items():
        folder, _, name = path.rpartition("/")
        if folder == FOLDER and name.endswith((".yml", ".yaml")):
            with suppress(ValueError):
                files[name] = read_blob(repo, blob)
    return bug_form(files)
