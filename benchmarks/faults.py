"""Two instances on PostgreSQL, failing calls, late writes and kill -9: is anything lost or doubled?"""

import math
import random
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import typer

from benchmarks.postgres import Postgres
from benchmarks.traffic import accepted, open_issue, wait_answered
from fake_github import Delivery, FakeGitHub, Fault, Repo
from fake_github.serving import Server, running, wait_for

LATE = (4, 12)  # seconds from a 504 to the write: before the bot tries again, and after


@dataclass(frozen=True)
class Result:
    lost: int  # issues without their comment or label
    doubled: int  # issues with a second comment, or a label added twice
    failed: int
    calls: int
    faults: int
    late: int
    passing_404s: int
    deleted: int  # comments that landed beside their repeat
    interrupted: int


def fault_run(
    database_url: str, folder: Path, issues: int, kills: int, seed: int, env: Mapping[str, str]
) -> Result:
    dice = random.Random(seed)
    with FakeGitHub(seed=seed) as github:
        github.faults += [Fault(502, chance=0.025, times=math.inf, after=after) for after in (False, True)]
        github.faults += [
            Fault("reset", chance=0.027, times=math.inf, after=after) for after in (False, True)
        ]
        github.faults += [Fault(404, chance=0.02, times=math.inf, message="Not Found")]
        github.faults += [Fault(504, on="POST /repos/", chance=0.02, times=math.inf, late=it) for it in LATE]
        env = {**github.env(), **env, "DATABASE_URL": database_url}
        repo = github.repo("acme/trainer")
        for _ in range(issues):
            open_issue(repo)
        deliveries = repo.take()
        with running([Server(env, folder), Server(env, folder)]) as servers:
            for turn in range(kills):
                for delivery in deliveries[turn::kills]:
                    _deliver(delivery, dice.choice(servers))
                victim = dice.choice(servers)  # in the midst of the jobs that were just accepted
                victim.kill()
                victim.start()
            wait_for(lambda: _is_settled(repo, servers[0]), 1800, 0.5)
            # A look that could not read an earlier issue is repeated ever later, for as long as calls fail.
            github.faults.clear()
            wait_answered(servers[0])
            while _deliver_echoes(github, repo, servers[0]):
                wait_answered(servers[0])
            failed = int(servers[0].metric("issue_medic_failed_jobs"))
    opened = repo.issues.values()
    return Result(
        lost=sum(not (issue.comments and issue.labels) for issue in opened),
        doubled=sum(len(issue.comments) > 1 or len(issue.events) > len(issue.labels) for issue in opened),
        failed=failed,
        calls=len(github.calls),
        faults=sum(call.status in (0, 502, 504) for call in github.calls),
        late=sum(call.status == 504 for call in github.calls),
        passing_404s=sum(call.status == 404 and "/issues" in call.path for call in github.calls),
        deleted=sum(call.status == 204 for call in github.writes("DELETE")),
        interrupted=sum(line.get("outcome") == "interrupted" for it in servers for line in it.logs()),
    )


def _is_settled(repo: Repo, server: Server) -> bool:
    """Every issue has its comment and label, or no job is left that could bring them."""
    is_answered = all(issue.comments and issue.labels for issue in repo.issues.values())
    return is_answered or not server.metric("issue_medic_queue_depth", queue="issues")


def _deliver(delivery: Delivery, server: Server) -> None:
    """Only a 202 is a promise, so anything else is delivered again."""
    wait_for(lambda: accepted(server, delivery))


def _deliver_echoes(github: FakeGitHub, repo: Repo, server: Server) -> bool:
    """Only those of a second comment: any other could make up for a job that was lost."""
    github.wait_landed()
    echoes = [
        it for it in repo.take() if it.payload["action"] == "created" and it.payload["issue"]["comments"] > 1
    ]
    for delivery in echoes:
        _deliver(delivery, server)
    return bool(echoes)


def main(issues: int = 1000, kills: int = 8, seed: int = 0) -> None:
    started = time.monotonic()
    with Postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        result = fault_run(postgres.new_database(), Path(folder), issues, kills, seed, env={})
    print(
        f"{issues} issues, {kills} kills that interrupted {result.interrupted} runs, "
        f"{result.faults} of {result.calls} API calls failed ({result.late} writes landed late), "
        f"{result.passing_404s} more got a passing 404, {result.deleted} doubles were deleted, "
        f"{time.monotonic() - started:.0f} s: "
        f"{result.lost} lost, {result.doubled} doubled, {result.failed} failed for good"
    )
    raise typer.Exit(bool(result.lost or result.doubled or result.failed))


if __name__ == "__main__":
    typer.run(main)
