"""The real server on a repository of 5,000 pages and 50,000 issues: its memory, and the time of a look-up.

The store is filled directly, as after a restart: fetching as much would take hours of API calls.
"""

import random
import statistics
import tempfile
import time
from dataclasses import asdict
from hashlib import sha1
from itertools import accumulate
from pathlib import Path
from string import ascii_lowercase

import sqlalchemy as sa
import typer

from benchmarks.server_memory import resident_mb
from benchmarks.traffic import cpu_seconds
from bot.domain.thread import Report, Thread
from bot.extract import extract
from bot.github.projects import Known, Listing
from bot.related import Text, answers_of
from bot.service.db import store
from bot.service.history.indexes import Indexes
from bot.service.history.tables import earlier_issues, histories
from bot.service.projects.shelf import Shelf
from bot.service.projects.tables import project_files, projects
from fake_github import FakeGitHub, Repo
from fake_github.serving import Server, wait_for
from fake_github.state import now

LIMIT_MB, LIMIT_MS = 700, 100
LOOKUPS = 100
NEVER = 4e9

_chance = random.Random(0)
_WORDS = ["".join(_chance.choices(ascii_lowercase, k=7)) for _ in range(15_000)]
_ZIPF = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))


def say(count: int) -> str:
    return " ".join(_chance.choices(_WORDS, cum_weights=_ZIPF, k=count))


def fill(engine: sa.Engine, repo: Repo, pages: int, issues: int) -> None:
    key, start = (
        {"repo_id": str(repo.id)},
        {"started_at": 1, "due_at": NEVER, "installation": repo.installation},
    )
    texts = {
        f"docs/{at}.md": "".join(
            f"## {say(5)}\n\n{say(40)}\n\n```\nOSError: {say(8)}\n```\n{say(30)}\n" for _ in range(8)
        )
        for at in range(pages)
    }
    blobs = {path: sha1(path.encode()).hexdigest() for path in texts}
    listing = Listing(name=repo.name, blobs=blobs).model_dump_json()
    common = key | {"revision": 1, "read_at": 1, "is_open": False, "answer_merit": 0, "created_at": 1.7e9}
    rows = [
        common | {"number": 10**6 + at, "text": asdict(Text(say(8), say(80), say(60), f"OSError: {say(8)}"))}
        for at in range(issues)
    ]
    with engine.begin() as connection:
        connection.execute(projects.insert().values(key | start | {"in_use": listing, "version": "1"}))
        connection.execute(
            project_files.insert(), [key | {"blob": blobs[it], "text": texts[it]} for it in texts]
        )
        connection.execute(histories.insert().values(key | start | {"revision": 1, "listed_until": 1}))
        connection.execute(earlier_issues.insert(), rows)


def report() -> tuple[str, str]:
    return say(8), f"{say(80)}\n\nOSError: {say(8)}"


def look_ups(engine: sa.Engine, repo: Repo) -> list[tuple[float, float]]:
    """Wall and CPU milliseconds in both indexes, loaded as the server loads them."""
    with engine.connect() as connection:
        row = connection.execute(projects.select()).one()
    shelf, indexes = Shelf(engine), Indexes(engine)
    if loading := shelf.load(row):
        loading.result()
    project = shelf.get(row, lambda: Known(None)).project
    assert project
    while not (found := indexes.get(str(repo.id), 1))[1]:
        time.sleep(5)
    times = []
    for title, body in (report() for _ in range(LOOKUPS)):
        evidence = extract(Report(title, body))
        wall, cpu = time.perf_counter(), time.process_time()
        answers_of(found[0].matches(Thread(title, body, now()), evidence))
        project.answers(evidence)
        times.append((1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)))
    return times


def serve(github: FakeGitHub, repo: Repo, folder: Path) -> float:
    """The server's highest resident memory, in MB."""
    with Server(github.env(), folder) as server:
        readings, before = [resident_mb(server)], cpu_seconds(server)

        def is_loaded() -> bool:
            used = cpu_seconds(server)
            time.sleep(3)
            readings.append(resident_mb(server))
            return cpu_seconds(server) - used < 0.25

        repo.open_issue(*report())
        server.send(repo)
        wait_for(is_loaded, 1800)
        print(f"loading both: {cpu_seconds(server) - before:.0f} s of CPU time", flush=True)
        for _ in range(20):
            repo.open_issue(*report())
        server.send(repo)
        wait_for(is_loaded, 1800)
    print(f"the server: {readings[0]:.0f} MB at the start, {max(readings):.0f} MB at most", flush=True)
    return max(readings)


def main(pages: int = 5000, issues: int = 50_000, part: str = "both") -> None:
    """`part` is memory, time or both."""
    with tempfile.TemporaryDirectory() as folder, FakeGitHub() as github:
        repo = github.repo("acme/trainer")
        with store.opened(f"sqlite:///{folder}/issue-medic.sqlite") as engine:
            store.migrate(engine)
            fill(engine, repo, pages, issues)
            is_over = part != "time" and serve(github, repo, Path(folder)) >= LIMIT_MB
            if part != "memory":
                wall, cpu = zip(*look_ups(engine, repo), strict=True)
                for name, times in (("wall", wall), ("CPU", cpu)):
                    print(
                        f"look-up, {name}: median {statistics.median(times):.0f} ms, max {max(times):.0f} ms"
                    )
                is_over |= max(cpu) >= LIMIT_MS
    raise typer.Exit(is_over)


if __name__ == "__main__":
    typer.run(main)
