"""From a data set's records, or from the forge, to a digest."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from bot.digest.issues import read_issues
from bot.digest.period import BASELINE, Period
from bot.digest.summary import Json, summarise
from bot.domain.errors import InputError
from bot.files.records import Record
from bot.github.recent import MAX_OPENED, Recent
from bot.github.repository import Repository
from bot.pipeline import Knowledge, catalogue_for
from bot.settings import Settings

Track = Callable[[Iterable[Any], str], Iterable[Any]]


def digest_of_records(
    records: Iterable[Record],
    period: Period,
    settings: Settings,
    knowledge: Knowledge,
    known_since: datetime | None = None,
) -> Json:
    issues = read_issues(records, settings, knowledge, period.until)
    return summarise(issues, period, catalogue_for(settings, knowledge.catalogue).rules, known_since)


def digest_of_repository(
    repo: Repository,
    period: Period,
    settings: Settings,
    knowledge: Knowledge,
    track: Track = lambda items, _: items,
) -> Json:
    window = Recent(repo, track).read(period.since - BASELINE, period.waiting_since)
    if window.complete_since > period.since:
        raise InputError(
            f"{repo.name}: its latest {MAX_OPENED:,} issues and pull requests reach back only to "
            f"{window.complete_since.date()}; for an earlier period, give a file from `issue-medic export`"
        )
    records = track(window.records, "Diagnosing")
    digest = digest_of_records(records, period, settings, knowledge, window.complete_since)
    return digest | {"repos": [repo.name]}
