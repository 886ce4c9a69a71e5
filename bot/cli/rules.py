from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import (
    Data,
    History,
    Models,
    ProjectFolder,
    SettingsFile,
    Title,
    bench_from,
    settings_from,
)
from bot.domain.errors import InputError

if TYPE_CHECKING:
    from bot.rules.matching import Catalogue

command = typer.Typer(no_args_is_help=True, help="List, test and explain the rules, and draft new ones.")


@command.command("list")
def list_rules(settings: SettingsFile = None) -> None:
    """List the rules: id, category and meaning, a line each."""
    from bot.cli.terminal import say

    rules = sorted(_catalogue(settings).rules.values(), key=lambda rule: (rule.category, rule.id))
    width = max((len(rule.id) for rule in rules), default=0)
    for rule in rules:
        say(f"{rule.id:{width}}  {rule.category:13}  {' '.join(rule.meaning.say('en').split())}")


@command.command("test")
def run_examples(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID | FILE.toml]...", help="Rules, or files of rules. Default: all."),
    ] = None,
    settings: SettingsFile = None,
) -> None:
    """Run each rule's examples and counterexamples."""
    from bot.cli.terminal import say, tracked
    from bot.files.rules import read_rule_file
    from bot.offline.rules.examples import problems
    from bot.rules.schema import Rule

    catalogue, in_force = _catalogue(settings), settings_from(settings)
    wanted: list[Rule] = []
    for name in names or catalogue.rules:
        if name.lower().endswith(".toml"):
            file = read_rule_file(Path(name))
            catalogue = catalogue.changed(file.rule, file.question, ())
            wanted += file.rule
        elif name in catalogue.rules:
            wanted.append(catalogue.rules[name])
        else:
            raise InputError(f"{name}: no such rule; see `issue-medic rules list`")
    failed = 0
    for rule in tracked(wanted, "Testing"):
        if found := list(problems(rule, catalogue, in_force)):
            failed += 1
            say(f"{rule.id}: {'; '.join(found)}", "red")
    say(f"{len(wanted) - failed} passed, {failed} failed")
    if failed:
        raise typer.Exit(1)


@command.command()
def explain(
    report: Annotated[str, typer.Argument(metavar="REPORT", help="Anything that `diagnose` takes.")],
    title: Title = None,
    history: History = None,
    project: ProjectFolder = None,
    models: Models = None,
    settings: SettingsFile = None,
) -> None:
    """Show why each cause and question won or lost, and which terms decided the category."""
    from bot.cli.explain import show_reasons
    from bot.cli.terminal import say
    from bot.extract import redact
    from bot.offline.inputs import cases_in

    chosen = settings_from(settings) if settings else None
    bench = bench_from(models, chosen, history, project)
    for case in cases_in(report, title, chosen):
        say(redact(case.id), "bold")
        show_reasons(bench.case(bench.numbered(case.id, case.thread), case.settings), bench.knowledge)


@command.command()
def suggest(
    data: Data,
    limit: Annotated[int, typer.Option(min=1, help="The most rules to draft.")] = 20,
    yaml: Annotated[bool, typer.Option("--yaml", help="For the settings file. Default: TOML.")] = False,
    settings: SettingsFile = None,
) -> None:
    """Print a draft rule, with the maintainers' answers, for each recurring error that no rule covers."""
    from bot.cli.terminal import say, tracked, warn
    from bot.files.datasets import read_all
    from bot.files.models import load_knowledge
    from bot.offline.rules.drafts import as_toml, as_yaml
    from bot.offline.rules.suggestions import uncovered

    drafts = uncovered(tracked(read_all(data), "Reading"), settings_from(settings), load_knowledge())
    say((as_yaml if yaml else as_toml)(drafts[:limit]).rstrip())
    if not drafts:
        say("# Every error that occurs more than once has a rule, or says too little for one.")
    elif len(drafts) > limit:
        warn(f"these are the largest {limit} of {len(drafts)} groups; see --limit")


def _catalogue(settings: Path | None) -> "Catalogue":
    from bot.files.rules import shipped_catalogue
    from bot.pipeline import catalogue_for

    return catalogue_for(settings_from(settings), shipped_catalogue())
