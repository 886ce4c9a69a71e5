from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import (
    Data,
    Llm,
    Models,
    ProjectFolder,
    SettingsFile,
    bench_from,
    opinions_if,
    settings_from,
)

if TYPE_CHECKING:
    from bot.domain.opinion import Consultation
    from bot.llm.request import Request
    from bot.offline.opinions import Opinions


def command(
    data: Data,
    html: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the page.")],
    project: ProjectFolder = None,
    llm: Llm = False,
    settings: SettingsFile = None,
    models: Models = None,
) -> None:
    """See what the bot would have done on a repository's past issues. Nothing is posted."""
    from bot.cli.terminal import say, tracked
    from bot.files.datasets import read_all
    from bot.files.outputs import PAGE, check_output
    from bot.offline.replay.page import ACTIONS, action_counts, write_replay
    from bot.offline.replay.views import in_date_order, opinion_view, replay
    from bot.offline.words import issues

    check_output(html, PAGE, data)
    chosen, opinions = settings_from(settings), opinions_if(llm)
    bench = bench_from(models, chosen, None, project)
    records = in_date_order(read_all(data))
    replayed = list(replay(tracked(records, "Replaying"), chosen, bench, with_requests=llm))
    if opinions:
        asked = [(record, view, it) for record, (view, it) in zip(records, replayed, strict=True) if it]
        answers = _consult(opinions, [request for *_, request in asked])
        for (record, view, _), answer in zip(asked, answers, strict=True):
            view["model"] = opinion_view(bench.outcome(record.thread(), chosen, consultation=answer), answer)
    views, source = [view for view, _ in replayed], ", ".join(path.name for path in data)
    write_replay(
        html,
        views,
        source,
        settings.name if settings else None,
        opinions.endpoint.model if opinions else None,
    )
    say(f"Wrote {html}. Of {issues(len(views))}:")
    for action, count in action_counts(views).items():
        say(f"{count:8,} {count / len(views):4.0%}  {ACTIONS[action]}")


def _consult(opinions: "Opinions", requests: Sequence["Request"]) -> list["Consultation"]:
    from bot.cli.terminal import say, tracked

    distinct = dict.fromkeys(requests)
    new = list(filter(opinions.needs_call, distinct))
    say(
        f"Will make {len(new):,} call{'s' * (len(new) != 1)} to {opinions.endpoint.model}, sending about "
        f"{sum(it.tokens for it in new):,} tokens. Already saved: {len(distinct) - len(new):,}."
    )
    answers = {it: opinions.on(it) for it in tracked(distinct, "Asking")}
    say(f"The new calls used {sum(answers[it].tokens for it in new):,} tokens.")
    for reason, count in Counter(it.reason for it in answers.values()).most_common():
        say(f"{count:8,}  {reason}")
    return [answers[it] for it in requests]
