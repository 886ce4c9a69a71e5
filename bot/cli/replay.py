from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import Data, Models, SettingsFile, settings_from


def command(
    data: Data,
    html: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the page.")],
    settings: SettingsFile = None,
    models: Models = None,
) -> None:
    """See what the bot would have done on a repository's past issues. Nothing is posted."""
    from bot.cli.terminal import say, tracked
    from bot.files.datasets import read_all
    from bot.files.models import load_knowledge
    from bot.files.outputs import PAGE, check_output
    from bot.offline.replay.page import ACTIONS, action_counts, in_date_order, replay, write_replay
    from bot.offline.words import issues

    check_output(html, PAGE, data)
    chosen, knowledge = settings_from(settings), load_knowledge(models or ())
    records = in_date_order(read_all(data))
    views = list(replay(tracked(records, "Replaying"), chosen, knowledge))
    write_replay(html, views, ", ".join(path.name for path in data), settings.name if settings else None)
    say(f"Wrote {html}. Of {issues(len(views))}:")
    for action, count in action_counts(views).items():
        say(f"{count:8,} {count / len(views):4.0%}  {ACTIONS[action]}")
