import time
from pathlib import Path
from typing import Annotated

import typer

from bot.domain.errors import InputError


def command(
    out: Annotated[Path, typer.Option(metavar="FILE", help="JSON Lines; gzipped if it ends in .gz.")],
    repo: Annotated[str | None, typer.Argument(metavar="OWNER/REPO")] = None,
    manifest: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Fetch the issues that this file lists by `url`.", readable=False),
    ] = None,
) -> None:
    """Save a repository's issues as a data set. Run it again to resume, or to fetch what has changed."""
    from bot.cli.terminal import say, tracked, warn
    from bot.files.outputs import EXPORT, check_output
    from bot.github.errors import ForgeError, Gone, RateLimited, Refused
    from bot.github.forge import Forge
    from bot.offline.export import Exporter
    from bot.offline.words import issues

    if bool(repo) == bool(manifest):
        raise InputError("give either OWNER/REPO or --manifest FILE")
    check_output(out, EXPORT, [manifest] if manifest else [])
    forge = Forge()

    def wait(seconds: float, error: ForgeError) -> None:
        is_anonymous = isinstance(error, RateLimited) and not (forge.credentials.token or forge.is_app)
        warn(f"{error}; waiting{' (GITHUB_TOKEN raises the limit)' if is_anonymous else ''}")
        time.sleep(seconds)

    exporter = Exporter(forge, out, tracked, wait)
    try:
        if manifest:
            total, gone = exporter.manifest(manifest)
            if gone:
                warn(f"left out {len(gone):,} that are deleted, moved or private, such as {gone[0]}")
            say(f"Wrote {issues(total)} to {out}.")
        elif repo:
            total, changed = exporter.repository(repo)
            say(f"Wrote {issues(total)} to {out}, {changed:,} of them new or changed.")
    except (Gone, Refused) as error:
        raise InputError(f"{repo or manifest}: {error}; check the name and the credentials") from None
    except ForgeError as error:
        raise InputError(f"{repo or manifest}: {error}; the same command resumes the export") from None
