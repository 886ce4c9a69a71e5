import json
from typing import Annotated

import typer

from bot.cli.options import (
    History,
    Inputs,
    Models,
    ProjectFolder,
    SettingsFile,
    Title,
    bench_from,
    settings_from,
)


def command(
    inputs: Inputs,
    as_json: Annotated[bool, typer.Option("--json", help="Print each request's body on a line.")] = False,
    title: Title = None,
    history: History = None,
    project: ProjectFolder = None,
    models: Models = None,
    settings: SettingsFile = None,
) -> None:
    """Print the exact request that `diagnose --llm` would send to the language model. Nothing is sent."""
    from bot.cli.terminal import say, warn
    from bot.extract import redact
    from bot.llm.endpoint import Endpoint
    from bot.offline.inputs import cases_in

    endpoint, chosen = Endpoint.read(), settings_from(settings) if settings else None
    bench = bench_from(models, chosen, history, project)
    for case in (it for source in inputs for it in cases_in(source, title, chosen)):
        request = bench.request(bench.numbered(case.id, case.thread), case.settings)
        if request is None:
            warn(f"{redact(case.id)}: nothing would be sent, since the bot would not comment")
            continue
        body = request.body(endpoint.model)
        if as_json:
            print(json.dumps(body))
            continue
        address = endpoint.address if endpoint.url else "no endpoint yet"
        say(f"{redact(case.id)}: about {request.tokens:,} tokens, for {address}", "bold")
        messages = body.pop("messages")
        say(json.dumps(body))
        for message in messages:
            say(f"\n{message['role']}", "cyan")
            say(message["content"])
        say()
