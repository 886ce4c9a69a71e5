from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Data, Models, SettingsFile, settings_from
from bot.domain.errors import InputError

if TYPE_CHECKING:
    from bot.offline.inputs import Case
    from bot.pipeline import Knowledge
    from bot.rules.matching import Catalogue

MAX_TERMS = 10

command = typer.Typer(no_args_is_help=True, help="List, test and explain the rules, and draft new ones.")


@command.command("list")
def list_rules(settings: SettingsFile = None) -> None:
    """List the rules: id, category and meaning, a line each."""
    from bot.cli.terminal import say

    rules = sorted(_catalogue(settings).rules.values(), key=lambda rule: (rule.category, rule.id))
    width = max((len(rule.id) for rule in rules), default=0)
    for rule in rules:
        say(f"{rule.id:{width}}  {rule.category:13}  {' '.join(rule.meaning.en.split())}")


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

    catalogue = _catalogue(settings)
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
        if found := list(problems(rule, catalogue)):
            failed += 1
            say(f"{rule.id}: {'; '.join(found)}", "red")
    say(f"{len(wanted) - failed} passed, {failed} failed")
    if failed:
        raise typer.Exit(1)


@command.command()
def explain(
    report: Annotated[str, typer.Argument(metavar="REPORT", help="Anything that `diagnose` takes.")],
    title: Annotated[str | None, typer.Option(help="The title of a report that has none.")] = None,
    models: Models = None,
    settings: SettingsFile = None,
) -> None:
    """Show which rules, and which of the classifier's terms, decided a diagnosis."""
    from bot.files.models import load_knowledge
    from bot.offline.inputs import cases_in

    knowledge = load_knowledge(models or ())
    for case in cases_in(report, title, settings_from(settings) if settings else None):
        _explain(case, knowledge)


@command.command()
def suggest(
    data: Data,
    limit: Annotated[int, typer.Option(min=1, help="The most rules to draft.")] = 20,
    settings: SettingsFile = None,
) -> None:
    """Print a draft rule, as TOML, for each recurring error that no rule covers."""
    from bot.cli.terminal import say, tracked, warn
    from bot.files.datasets import read_all
    from bot.files.models import load_knowledge
    from bot.offline.rules.suggestions import drafts, uncovered

    knowledge = load_knowledge()
    groups = uncovered(tracked(read_all(data), "Reading"), settings_from(settings), knowledge)
    say(drafts(groups[:limit], knowledge.catalogue.rules).rstrip())
    if not groups:
        say("# Every error that occurs more than once has a rule.")
    elif len(groups) > limit:
        warn(f"these are the largest {limit} of {len(groups)} groups; see --limit")


def _catalogue(settings: Path | None) -> "Catalogue":
    from bot.files.rules import shipped_catalogue
    from bot.pipeline import catalogue_for

    return catalogue_for(settings_from(settings), shipped_catalogue())


def _explain(case: "Case", knowledge: "Knowledge") -> None:
    from bot.cli.terminal import say, show_table
    from bot.diagnose.verdict import sample_of
    from bot.extract import redact
    from bot.pipeline import catalogue_for, pipeline
    from bot.rules.matching import Strength

    diagnosis = pipeline(case.thread, case.settings, knowledge, case.thread.created_at).diagnosis
    error, advice = diagnosis.evidence.error, diagnosis.advice
    sample = sample_of(diagnosis.evidence, catalogue_for(case.settings, knowledge.catalogue))
    chances = sorted(knowledge.model.predict(sample).items(), key=lambda pair: -pair[1])[:3]
    say(redact(case.id), "bold")
    say(f"Root error: {error.message[:500] if error else 'none found'}")
    say(f"Category: {', then '.join(f'{name} ({chance:.0%})' for name, chance in chances)}")
    say(f"Advice: {f'from the rule {advice.rule}' if advice else 'none'}\n")
    if sample.hits:
        show_table(
            ("rule", "category", "matched on"),
            (
                (it.rule, it.category, Strength(it.strength).name.lower().replace("_", " "))
                for it in sample.hits
            ),
        )
    else:
        say("No rule matches.\n")
    decided = [(knowledge.model, str(diagnosis.category))]
    if knowledge.label_model:
        decided += [(knowledge.label_model, label) for label in diagnosis.chosen_labels]
    for model, name in decided:
        terms = model.explain(sample, name)
        strongest = [it for it in terms[:MAX_TERMS] if it[2] > 0] + [it for it in terms[-3:] if it[2] < 0]
        show_table(("term", "in", f"weight for {name}"), ((term, field, it) for field, term, it in strongest))
