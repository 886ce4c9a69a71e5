import json
import re
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Models, SettingsFile, settings_from
from bot.domain.errors import InputError

if TYPE_CHECKING:
    from bot.digest.period import Period
    from bot.digest.summary import Json
    from bot.pipeline import Knowledge


def command(
    data: Annotated[list[str], typer.Argument(metavar="DATA...", help="Data sets, or one OWNER/REPO.")],
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="The first day. Default: a week before the end.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The last day. Default: now.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a page.")] = None,
    publish: Annotated[
        bool, typer.Option("--publish", help="Also keep the digest issue of OWNER/REPO up to date.")
    ] = False,
    settings: SettingsFile = None,
    models: Models = None,
) -> None:
    """See what broke this week, what needs a person, and how the bot did."""
    from bot.cli.terminal import printable, say
    from bot.digest.markdown import as_markdown
    from bot.files.models import load_knowledge
    from bot.files.outputs import PAGE, check_output

    period, paths = _period(since, until), list(map(Path, data))
    is_live = len(data) == 1 and _names_a_repository(data[0])
    if publish and not is_live:
        raise InputError("--publish needs OWNER/REPO in place of a file")
    if html:
        check_output(html, PAGE, paths)
    knowledge = load_knowledge(models or ())
    if is_live:
        digest = _of_repository(data[0], period, settings, knowledge, publish)
    else:
        digest = _of_files(paths, period, settings, knowledge, is_default=not (since or until))
    if html:
        from bot.offline.digest.page import write_digest

        write_digest(html, digest)
    if as_json:
        print(json.dumps(digest))
    elif html:
        say(f"Wrote {html}.")
    else:
        print(printable(as_markdown(digest)))


def _names_a_repository(source: str) -> bool:
    from bot.files.datasets import is_named_as_data_set
    from bot.github.events import REPO_NAME

    path = Path(source)  # a checkout may well be at OWNER/REPO
    is_file = is_named_as_data_set(path) or (path.exists() and not path.is_dir()) or source.startswith(".")
    return bool(REPO_NAME.fullmatch(source)) and not is_file


def _period(since: str | None, until: str | None) -> "Period":
    from bot.digest.period import Period

    end = _moment("--until", until) if until else datetime.now(UTC)
    if until and not re.search(r"\d[:T时点]\d?|^\d{10}", until):  # a day counts whole
        end += timedelta(days=1)
    period = Period(_moment("--since", since), end) if since else Period.week_before(end)
    if period.since >= period.until:
        raise InputError(f"--since {since}: not before {f'--until {until}' if until else 'now'}")
    return period


def _moment(option: str, text: str) -> datetime:
    from bot.files.dates import parse_date, shared_orders

    try:
        moment = parse_date(text, lambda: shared_orders(()))
    except ValueError as error:
        raise InputError(f"{option}: {error}") from None
    if moment is None or not 1970 <= moment.year < 9999:
        raise InputError(f"{option}: {text!r} is not a date from 1970 on; write dates as 2024-01-31")
    return moment


def _of_files(
    paths: list[Path], period: "Period", settings: Path | None, knowledge: "Knowledge", *, is_default: bool
) -> "Json":
    from bot.cli.terminal import tracked, warn
    from bot.digest.sources import digest_of_records
    from bot.offline.digest.data import Survey
    from bot.offline.words import issues

    chosen, survey = settings_from(settings), Survey.of(paths)
    if survey.undated:
        warn(f"left out, for lack of a `created_at`: {issues(survey.undated)}")
    if is_default and survey.latest < period.since:
        warn(f"the last issue is of {survey.latest.date()}, so this is the week up to that day")
        period = _period(None, survey.latest.date().isoformat())
    return digest_of_records(tracked(survey.records(), "Diagnosing", survey.total), period, chosen, knowledge)


def _of_repository(
    name: str, period: "Period", settings: Path | None, knowledge: "Knowledge", publish: bool
) -> "Json":
    from bot.cli.terminal import tracked, warn
    from bot.digest import publishing
    from bot.digest.sources import digest_of_repository
    from bot.github.errors import ForgeError, Gone, RateLimited, Refused
    from bot.github.forge import Forge
    from bot.github.retries import retrying
    from bot.github.settings import settings_of

    forge = Forge()
    if publish:
        forge.credentials.require()

    def wait(seconds: float, error: ForgeError) -> None:
        is_anonymous = isinstance(error, RateLimited) and not (forge.credentials.token or forge.is_app)
        warn(f"{error}; waiting{' (GITHUB_TOKEN raises the limit)' if is_anonymous else ''}")
        time.sleep(seconds)

    try:
        repo = forge.repository(name)
        reader = replace(repo, client=repo.client.patient(lambda: retrying(wait)))
        chosen, fault = (settings_from(settings), None) if settings else settings_of(reader)
        if fault:
            warn(fault)
        digest = digest_of_repository(reader, period, chosen, knowledge, tracked)
        if publish:
            typer.echo(publishing.publish(digest, repo, forge.login), err=True)
    except (Gone, Refused) as error:
        hint = (
            "" if isinstance(error, Refused) and not error.status else "; check the name and the credentials"
        )
        raise InputError(f"{name}: {error}{hint}") from None
    except ForgeError as error:
        raise InputError(f"{name}: {error}; run the command again") from None
    return digest
