import json
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from bot.domain.errors import InputError
from bot.offline.words import plural

if TYPE_CHECKING:
    from bot.service.jobs.failures import Failure

command = typer.Typer(help="List and retry the server's failed jobs, in the database of DATABASE_URL.")


@command.callback(invoke_without_command=True)
def _default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_failures()


@command.command("list")
def list_failures(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Show the jobs that failed for good, oldest first, each with its reason."""
    from bot.service.db.store import servers_store
    from bot.service.jobs import failures

    with servers_store() as engine, engine.connect() as connection:
        rows = [_describe(failure) for failure in failures.kept(connection)]
    for row in rows:
        line = "{id}  {failed_at}  {kind} {repo}{issue}  {reason}"
        issue = f"#{row['number']}" if row["number"] else ""
        print(json.dumps(row) if as_json else line.format(**row, issue=issue))
    if not rows and not as_json:
        print("No job has failed.")


@command.command()
def retry(
    ids: Annotated[list[str] | None, typer.Argument(help="Ids from `jobs list`.", show_default=False)] = None,
    everything: Annotated[bool, typer.Option("--all", help="Retry every failed job.")] = False,
) -> None:
    """Put failed jobs back in the queue, for a running server or the next one to start."""
    from bot.service.db.store import servers_store
    from bot.service.jobs import failures
    from bot.service.jobs.queue import Backlog

    if bool(ids) == everything:
        raise InputError("give either the ids of the jobs to retry or --all")
    with servers_store() as engine, engine.begin() as connection:
        failed = {failure.job.id: failure.job for failure in failures.kept(connection)}
        chosen = dict.fromkeys(ids or failed)
        if unknown := [name for name in chosen if name not in failed]:
            raise InputError(f"no failed job has the id {unknown[0]}")
        backlog = Backlog(engine)
        for name in chosen:
            failures.clear(connection, failed[name])
            backlog.enqueue(connection, failed[name].afresh())
    print(f"Queued {len(chosen)} {plural('job', len(chosen))}.")


def _describe(failure: "Failure") -> dict[str, object]:
    job = failure.job
    return {
        "id": job.id,
        "kind": job.kind,
        "repo": job.repo,
        "number": job.number or None,
        "delivery": job.delivery or None,
        "failed_at": datetime.fromtimestamp(failure.failed_at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "reason": failure.reason,
    }
