"""Whether a planted outbreak leads its week's digest, and the digest's time and memory.

python -m benchmarks.digest outbreaks HISTORIES REPORTS [SEED]
python -m benchmarks.digest scaling HISTORIES

HISTORIES holds whole repositories with authors and dates; REPORTS holds other issues, with `key_lines`.
"""

import json
import random
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.training import measure
from bot.digest.issues import Issue, read_issues
from bot.digest.period import WEEK, Period
from bot.digest.summary import summarise
from bot.files.datasets import read_records
from bot.files.models import load_knowledge
from bot.files.records import Record
from bot.settings import Settings

TRIALS = 200
REPORTS = 4
MIN_HISTORY = 500  # issues of a repository
TELLINGS = (
    ("Crash after the latest update", "It stops with this:\n\n```\n{}\n```"),
    ("运行时报错", "按照文档操作，出现下面的错误，请问怎么解决？\n\n```\n{}\n```"),
    ("Cannot run the example", "I followed the README and got\n\n{}\n\nAny idea?"),
    ("程序无法运行", "日志如下：\n\n{}"),
)

Outbreak = list[tuple[str, str]]  # titles and bodies


def issues_of(records: Sequence[Record]) -> list[Issue]:
    return list(read_issues(records, Settings(), load_knowledge(), datetime.now(UTC)))


def histories(path: Path) -> dict[str, list[Issue]]:
    repos = defaultdict(list)
    for record in read_records(path):
        repos[record.repo].append(record)
    large = {name: issues_of(records) for name, records in repos.items() if len(records) >= MIN_HISTORY}
    return {name: sorted(issues, key=lambda it: it.created_at) for name, issues in large.items()}


def draw_week(repos: dict[str, list[Issue]], chance: random.Random) -> tuple[str, Period]:
    """Each week of each repository is as likely as any other, from its ninth week on."""
    weeks = [
        (name, Period.week_before(issues[0].created_at + week * WEEK))
        for name, issues in sorted(repos.items())
        for week in range(9, (issues[-1].created_at - issues[0].created_at) // WEEK)
    ]
    return chance.choice(weeks)


def by_error(path: Path) -> list[list[Record]]:
    """By the labelled key lines less their numbers, so that the digest's own grouping has no say in it."""
    same = defaultdict(list)
    for record in read_records(path):
        if lines := record.row.get("keylines"):
            same[re.sub(r"\d+", "0", "\n".join(lines))].append(record)
    return list(same.values())


def retold(errors: list[list[Record]], chance: random.Random) -> Outbreak:
    """One real error line, with other numbers and home folders, in four reports of two languages."""
    line = chance.choice(errors)[0].row["keylines"][0]

    def varied() -> str:
        moved = re.sub(r"(?<=/home/)\w+", f"user{chance.randrange(99)}", line)
        return re.sub(
            r"(?<![\w.-])(?<!Error )(?<!code )\d{4,}", lambda _: str(chance.randrange(1000, 99999)), moved
        )

    return [(title, body.format(varied())) for title, body in TELLINGS]


def real(errors: list[list[Record]], chance: random.Random) -> Outbreak:
    """Four whole real reports that share an error line, whether or not they share a cause."""
    reports = chance.choice([it for it in errors if len(it) >= REPORTS])
    return [(it.title, it.body) for it in chance.sample(reports, REPORTS)]


def leads(outbreak: Outbreak, history: list[Issue], period: Period, chance: random.Random) -> bool:
    """The first group has an alert, and at least three of the planted reports."""
    rows = [
        {
            "id": f"planted-{n}",
            "author": f"planted-{n}",
            "repo": history[0].repo,
            "title": title,
            "body": body,
        }
        | {"created_at": (period.since + timedelta(days=7 * chance.random())).isoformat()}
        for n, (title, body) in enumerate(outbreak)
    ]
    planted = issues_of([Record.model_validate(row) for row in rows])
    groups = summarise([*(it for it in history if it.created_at < period.until), *planted], period, ())[
        "groups"
    ]
    return (
        bool(groups)
        and groups[0]["alert"]
        and sum(it.id in groups[0]["ids"] for it in planted) >= REPORTS - 1
    )


def outbreaks(history_file: str, report_file: str, seed: str = "0") -> None:
    repos, errors, chance = histories(Path(history_file)), by_error(Path(report_file)), random.Random(seed)
    kinds: tuple[Callable[[list[list[Record]], random.Random], Outbreak], ...] = (retold, real)
    for kind in kinds:
        weeks = (draw_week(repos, chance) for _ in range(TRIALS))
        led = sum(leads(kind(errors, chance), repos[name], period, chance) for name, period in weeks)
        print(
            f"{kind.__name__:6} leads its week in {led} of {TRIALS} trials, in {len(repos)} repositories",
            flush=True,
        )


def scaling(history_file: str) -> None:
    """All in one repository and one year, and then all in the period: the most that there is to compare."""
    start = datetime(2024, 1, 1, tzinfo=UTC)
    with TemporaryDirectory() as folder:
        data = Path(folder, "issues.jsonl")
        for size, since in ((1000, "2024-12-25"), (10_000, "2024-12-25"), (10_000, "2024-01-01")):
            with data.open("w") as file:
                for n, record in enumerate(islice(read_records(Path(history_file)), size)):
                    opened = start + timedelta(days=366 * n / size)
                    print(
                        json.dumps(record.row | {"repo": "a/b", "createdat": opened.isoformat()}), file=file
                    )
            figures = measure("digest", data, "--json", "--since", since, "--until", "2024-12-31")
            print(f"digest {size:6,} since {since} {figures}", flush=True)


if __name__ == "__main__":
    commands: dict[str, Callable[..., None]] = {"outbreaks": outbreaks, "scaling": scaling}
    commands[sys.argv[1]](*sys.argv[2:])
