from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Models, SettingsFile, settings_from
from bot.domain.errors import InputError

if TYPE_CHECKING:
    from bot.files.records import Record


def command(
    project: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A folder with the repository's files.", readable=False),
    ] = None,
    history: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A data set in which to find earlier issues.", readable=False),
    ] = None,
    settings: SettingsFile = None,
    repo: Annotated[
        str | None,
        typer.Option(
            metavar="OWNER/NAME",
            help="Where issues are filed; or its address. Default: from --history, or --project's git.",
        ),
    ] = None,
    models: Models = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8765,
) -> None:
    """Serve a page on this computer that reads a pasted log. It needs no credentials."""
    from bot.cli.terminal import say, tracked, warn
    from bot.files.datasets import read_records
    from bot.files.models import load_knowledge
    from bot.files.project import read_project
    from bot.offline.records import index_of
    from bot.page import local
    from bot.page.site import Site

    with local.listen(port) as listener:  # first, since a long history takes a while
        chosen = settings_from(settings)
        records = list(read_records(history)) if history else []
        repo = repo or _repo_of(records) or (_remote_of(project) if project else None)
        name, url = local.located(repo) if repo else ("", "")
        own = [it for it in records if not name or it.repo.lower() in ("", name.lower())]
        if history and not own:
            warn(f"{history} holds no issues{f' of {name}' if name else ''}")
        files = read_project(project, name.rpartition("/")[2]) if project else None
        for problem in files.problems if files else ():
            warn(f"{problem.path}: {problem.reason}")
        earlier = index_of(tracked(own, "Indexing"), chosen)
        form = local.form_in(project) if project else None
        site = Site(chosen, load_knowledge(models or ()), name, url, files, lambda _: earlier, form)
        server = local.server_for(site, listener)
        say(f"The page is at http://{local.HOST}:{server.port}/ (Ctrl+C stops it)")
        server.serve_forever()


def _repo_of(records: "list[Record]") -> str | None:
    """Its address where the issues tell it, since the forge may not be GitHub."""
    from bot.github.events import REPO_NAME

    named = {it.repo.lower(): it for it in records if it.repo}
    if len(named) > 1:
        raise InputError(f"--history holds issues of {len(named)} repositories; choose one with --repo")
    for record in named.values():
        page, found, _ = (record.url or "").partition(f"/{record.repo}/issues/")
        if REPO_NAME.fullmatch(record.repo):
            return f"{page}/{record.repo}" if found and page.startswith("http") else record.repo
    return None


def _remote_of(folder: Path) -> str | None:
    from bot.setup.git import hosted_at, remotes

    found = remotes(folder) if (folder / ".git").exists() else {}
    hosted = next(filter(None, map(hosted_at, [found.get("upstream", ""), *found.values()])), None)
    return f"https://{hosted.host}/{hosted.repo}" if hosted else None
