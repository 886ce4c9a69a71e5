"""The GitHub Action: one look at an event's issue, or the weekly digest. It needs no server and no store."""

import json
import logging
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import structlog
from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot import markdown
from bot.attachments.reader import Reader
from bot.digest.markdown import as_markdown
from bot.digest.period import Period
from bot.digest.publishing import publish
from bot.digest.sources import digest_of_repository
from bot.domain.errors import InputError
from bot.domain.thread import Attachment, Thread
from bot.earlier import searched
from bot.files.text import read_text
from bot.github.access import mention_problems
from bot.github.errors import ForgeError, Gone, Unconfirmed
from bot.github.events import Target, issue_of
from bot.github.forge import Forge
from bot.github.projects import Known, read_project
from bot.github.repository import Repository
from bot.github.retries import retrying
from bot.github.settings import settings_of
from bot.llm.endpoint import Endpoint
from bot.opinions import Direct
from bot.settings import Settings
from bot.triage import Models, Result, Triage

LAST_LOOK = 15  # seconds
PROJECT_WAIT = 1.6  # about two more tries
LONGEST_WAIT = 300  # for a rate limit: a runner's time is paid for


class Runner(BaseSettings):
    """What GitHub's runner provides."""

    model_config = SettingsConfigDict(env_prefix="GITHUB_", env_ignore_empty=True)

    event_name: str
    event_path: Path
    repository: str = ""
    output: Path | None = None
    step_summary: Path | None = None

    def payload(self) -> object:
        try:
            return json.loads(read_text(self.event_path))
        except ValueError as error:
            raise InputError(f"{self.event_path}: not JSON: {error}") from None

    def report(self, summary: str, category: str = "", labels: tuple[str, ...] = ()) -> None:
        with _commands_off():
            print(summary)
        _append(self.step_summary, summary)
        _append(self.output, f"category={category}\nlabels={json.dumps(labels, ensure_ascii=False)}")


def run_action() -> bool:
    """Whether it succeeded."""
    structlog.configure(
        wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR)
    )  # the summary tells
    runner = _runner()
    if runner.event_name in ("schedule", "workflow_dispatch"):
        return _digest(runner)
    # Whatever happened, look at the issue: this run may have replaced a queued one that mattered more.
    target = issue_of(runner.event_name, runner.payload())
    if target is None:
        runner.report("Nothing to do: this event is not about an issue.")
        return True
    forge = Forge()
    forge.credentials.require()
    endpoint = Endpoint.optional()
    try:
        ask = Direct(endpoint, forge.login) if endpoint else None
        result = _look(
            Triage(forge, attachments=_attached, earlier=searched, project=_project, ask=ask), target
        )
    except Gone as gone:
        runner.report(f"Nothing to do: {gone}.")
        return True
    except ForgeError as error:
        runner.report(f"Failed: {markdown.span(str(error), 400)}")
        return False
    warnings = (
        [] if forge.is_app else list(mention_problems(forge, forge.repository(target.repo), result.settings))
    )
    runner.report(_summary(result, warnings), result.outcome.diagnosis.category, result.outcome.labels)
    if result.settings_error:
        print("::warning::issue-medic's settings are broken; the summary names the line")
    if warnings:
        print("::warning::issue-medic cannot notify a team with this token; the summary says what would")
    return True


def _digest(runner: Runner) -> bool:
    if not runner.repository:
        raise InputError("GITHUB_REPOSITORY is not set; this command runs in a GitHub workflow")
    forge = Forge()
    forge.credentials.require()
    patiently = retrying(_wait, longest=LONGEST_WAIT)
    try:
        repo = patiently(forge.repository, runner.repository)
        settings, error = patiently(settings_of, repo)
        period = Period.week_before(datetime.now(UTC))
        digest = patiently(digest_of_repository, repo, period, settings, Models().knowledge(repo.name))
        runner.report(as_markdown(digest))
        if error:
            print("::warning::issue-medic's settings are broken, so the digest was not published")
        elif settings.digest and settings.mode != "dry-run":
            print(patiently(lambda: publish(digest, repo, forge.login)))
    except ForgeError as failure:
        runner.report(f"Failed: {markdown.span(str(failure), 400)}")
        return False
    return True


def _project(repo: Repository) -> Known:
    """No later look is sure to come, so a call that fails is repeated."""
    patient = replace(repo, client=repo.client.patient(partial(retrying, _wait, longest=PROJECT_WAIT)))
    return Known(read_project(patient))


def _wait(seconds: float, error: ForgeError) -> None:
    print(f"Trying again in {seconds:.0f} s: {error}", flush=True)
    time.sleep(seconds)


def _runner() -> Runner:
    try:
        return Runner()
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0]).upper()
        raise InputError(f"GITHUB_{name} is not set; this command runs in a GitHub workflow") from None


def _attached(repo: Repository, thread: Thread, settings: Settings) -> tuple[Attachment, ...]:
    return Reader(repo.client.url, repo.upload_token).gather(thread, settings)


def _look(triage: Triage, target: Target) -> Result:
    errors = []

    def wait(seconds: float, error: ForgeError) -> None:
        errors.append(error)
        _wait(seconds, error)

    result = retrying(wait, longest=LONGEST_WAIT, lag=True)(triage.run, target)
    if result.outcome.plan.post and any(isinstance(it, Unconfirmed) for it in errors):
        time.sleep(LAST_LOOK)  # the first comment may still land, and would start no run that removes it
        retrying(wait, longest=LONGEST_WAIT)(triage.run, target)
    return result


def _summary(result: Result, warnings: list[str]) -> str:
    outcome, plan = result.outcome, result.outcome.plan
    writes = {
        "post a comment": plan.post,
        "edit its comment": plan.edits,
        "delete a doubled comment": plan.deletes,
        "remove " + _spans(plan.remove_labels): plan.remove_labels,
        "add " + _spans(label.name for label in plan.add_labels): plan.add_labels,
        "react": plan.issue_reaction or plan.comment_reactions,
    }
    changes = "; ".join(name for name, is_made in writes.items() if is_made) or "none"
    lines = [
        f"### issue-medic: issue {result.thread.number}",
        "",
        f"- Category: `{outcome.diagnosis.category}` ({outcome.diagnosis.confidence:.0%})",
        f"- Labels: {_spans(outcome.labels) or 'none'}",
        f"- Changes{' (a dry run, so none was made)' if result.dry_run else ''}: {changes}",
        f"- Settings: mode `{result.settings.mode}`, from {result.settings_origin}",
        *(f"- Warning: {markdown.span(it, 500)}" for it in warnings),
    ]
    lines += [
        f"- Left out: {markdown.span(it.path)}, {markdown.span(it.reason)}" for it in result.left_out[:10]
    ]
    if asked := outcome.consultation:
        lines.append(f"- Language model: {markdown.span(asked.reason, 500)}, {asked.tokens:,} tokens")
    if outcome.reason:
        lines.append(f"- Holding back: {markdown.span(outcome.reason, 500)}")
    if outcome.comment:
        lines += ["", "---", "", outcome.comment]
    return "\n".join(lines)


def _spans(names: Iterable[str]) -> str:
    return ", ".join(map(markdown.span, names))


@contextmanager
def _commands_off() -> Iterator[None]:
    """The runner obeys lines such as ::error:: in the log, and the comment quotes the reporter."""
    token = secrets.token_hex(16)
    print(f"::stop-commands::{token}")
    yield
    print(f"::{token}::")


def _append(path: Path | None, text: str) -> None:
    if path:
        with path.open("a", encoding="utf-8") as file:
            file.write(f"{text}\n")
