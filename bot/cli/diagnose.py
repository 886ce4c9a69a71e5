import atexit
import gc
import json
import re
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import (
    History,
    Inputs,
    Llm,
    Models,
    ProjectFolder,
    SettingsFile,
    Title,
    bench_from,
    opinions_if,
    settings_from,
)

if TYPE_CHECKING:
    from bot.offline.inputs import Case
    from bot.pipeline import Outcome
    from bot.settings import Settings

# JSON lets these stand as they are, but they steer a terminal or end a line for some readers.
_UNSAFE_IN_JSON = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def command(
    inputs: Inputs,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    title: Title = None,
    history: History = None,
    project: ProjectFolder = None,
    llm: Llm = False,
    models: Models = None,
    settings: SettingsFile = None,
) -> None:
    """Show what the bot would say about reports. Nothing is posted."""
    _collect_less()
    from bot.cli.terminal import tracked, warn
    from bot.extract import redact
    from bot.offline.inputs import count_cases

    chosen, opinions = settings_from(settings) if settings else None, opinions_if(llm)
    bench = bench_from(models, chosen, history, project)
    total = sum(map(count_cases, inputs)) if sys.stderr.isatty() else None
    for case in tracked(_cases(inputs, title, chosen), "Diagnosing", total):
        thread, name, consultation = bench.numbered(case.id, case.thread), redact(case.id), None
        if opinions and (request := bench.request(thread, case.settings)):
            consultation = opinions.on(request)
            if consultation.failure:
                warn(f"{name}: the rules answer in the model's place ({consultation.reason})")
        outcome = bench.outcome(thread, case.settings, consultation=consultation)
        (_print_json if as_json else _print_readably)(name, outcome)


def _collect_less() -> None:
    """Modules and rules live until the exit. Searching them for garbage took a fifth of a short run."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _cases(inputs: list[str], title: str | None, settings: "Settings | None") -> Iterator["Case"]:
    from bot.cli.terminal import warn
    from bot.offline.inputs import cases_in

    for source in inputs:
        case = None
        for case in cases_in(source, title, settings):
            yield case
        if case is None:
            warn(f"{source} holds no issues")


def _print_json(name: str, outcome: "Outcome") -> None:
    from bot.cli.terminal import say

    line = json.dumps(outcome.as_json(name), ensure_ascii=False)
    line = _UNSAFE_IN_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
    if sys.stdout.isatty():
        say(line)
    else:
        sys.stdout.buffer.write(f"{line}\n".encode())
        sys.stdout.buffer.flush()


def _print_readably(name: str, outcome: "Outcome") -> None:
    from rich.table import Table

    from bot.cli.terminal import out, printable, say

    say("  ".join(f"{name} {outcome.diagnosis.evidence.title}".strip().splitlines()), "bold")
    facts = Table.grid(padding=(0, 2))
    facts.add_column(style="cyan", no_wrap=True)
    facts.add_column(overflow="fold")
    for label, value in _facts(outcome).items():
        if value:
            facts.add_row(label, printable(value))
    out.print(facts)
    if outcome.comment:
        # A terminal cannot fold, and would drop the heading of the folded part.
        text = re.sub(r"(?m)^<details><summary>(.*)</summary>$", r"**\1**", printable(outcome.comment))
        _print_panel("comment", text.partition("\n")[2])
    if (guess := outcome.diagnosis.guess) and guess.causes and not outcome.opinion:
        lines = (f"**{guess.meaning}**", "", *(f"- {cause.text}" for cause in guess.causes))
        _print_panel("a guess, too unsure to post", printable("\n".join(lines)))
    say()


def _print_panel(title: str, markdown: str) -> None:
    from rich.markdown import Markdown
    from rich.panel import Panel

    from bot.cli.terminal import out

    text = Markdown(markdown, code_theme="ansi_dark", inline_code_theme=None)
    out.print(Panel(text, title=title, title_align="left", border_style="dim"))


def _facts(outcome: "Outcome") -> dict[str, str | None]:
    diagnosis, evidence = outcome.diagnosis, outcome.diagnosis.evidence
    environment = {name: value for name, value in vars(evidence.environment).items() if value}
    command = environment.pop("command", None)
    likeliest = sorted(diagnosis.own_labels.items(), key=lambda pair: -pair[1])[:5]
    silence = f"none: {outcome.reason or 'the reporter would learn nothing from one'}"
    asked = outcome.consultation
    has_chance = diagnosis.chance and not outcome.opinion
    return {
        "category": f"{diagnosis.category} ({diagnosis.confidence:.0%})",
        "error": evidence.error and evidence.error.message[:500],
        "log": None if diagnosis.advice and outcome.comment else "\n".join(evidence.excerpt),
        "environment": ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in environment.items()),
        "command": command,
        "signals": ", ".join(diagnosis.signals),
        "rules": ", ".join(finding.rule for finding in diagnosis.findings),
        "earlier": "\n".join(f"{it.id} ({it.score:.2f}) {it.title}" for it in diagnosis.related),
        "own labels": ", ".join(f"{label} ({chance:.0%})" for label, chance in likeliest),
        "labels": ", ".join(outcome.labels) or "none",
        "chance": f"{diagnosis.chance:.0%} that a comment helps" if has_chance else None,
        "model": asked and f"{asked.outcome}, {asked.tokens:,} tokens",
        "comment": None if outcome.comment else silence,
    }
