"""What `rules explain` prints for one report."""

from collections.abc import Iterator

from bot.cli.terminal import say, show_table
from bot.diagnose.candidates import Ask, Cited, RuleCause
from bot.diagnose.case import Case
from bot.diagnose.choice import Choice, choose
from bot.diagnose.ranking import Ranked, Ranking, rank
from bot.diagnose.ranking.ranker import Ranker
from bot.pipeline import Knowledge
from bot.rules.causes import weigh_causes

MAX_TERMS = 10
MAX_REASONS = 3
MAX_RULES = 3


def show_reasons(case: Case, knowledge: Knowledge) -> None:
    error, verdict = case.evidence.error, case.verdict
    ranking = rank(case, knowledge.ranker)
    choice = choose(case, ranking, knowledge.ranker)
    chances = sorted(verdict.chances.items(), key=lambda pair: -pair[1])[:3]
    advised = choice.reading.causes if choice.reading and choice.is_advised else []
    say(f"Root error: {error.message[:500] if error else 'none found'}")
    say(f"Category: {', then '.join(f'{name} ({chance:.0%})' for name, chance in chances)}")
    say(f"Advice: {f'from the rule {advised[0].match.rule.id}' if advised else 'none'}")
    if case.needs_help:
        say(f"The project's fault: {ranking.fault:.0%}, said from {knowledge.ranker.fault_threshold:.0%}")
        say(f"A comment helps: {choice.chance:.0%}, made from {case.settings.thresholds.comment:.0%}")
    say()
    if case.matches:
        rows = ((it.rule.id, it.rule.category, it.strength.words) for it in case.matches)
        show_table(("rule", "category", "matched on"), rows)
    else:
        say("No rule matches.\n")
    for it in ranking.candidates:
        say(f"{it.chance:4.0%}  {it.candidate.id}: {_fate(it, ranking, choice)}", "bold")
        for line in _reasons(it, knowledge.ranker):
            say(f"      {line}")
    for line in _excluded(case):
        say(f"   -  {line}")
    say()
    _show_terms(case, knowledge)


def _fate(it: Ranked, ranking: Ranking, choice: Choice) -> str:
    candidate = it.candidate
    if isinstance(candidate, Ask):
        return "asked" if candidate in choice.questions else "not asked"
    if isinstance(candidate, Cited) and candidate.answer in choice.answers:
        return "shown"
    if choice.reading and it in choice.reading.parts:
        return "shown" if choice.is_advised else "the best guess, shown only on a command"
    if ranking.is_projects_fault and isinstance(candidate, RuleCause) and candidate.blames_reporter:
        return "left out, as the fault looks like the project's"
    return "outranked, or too unlikely"


def _reasons(it: Ranked, ranker: Ranker) -> Iterator[str]:
    shares = sorted(ranker.candidate.shares(it.features).items(), key=lambda pair: -abs(pair[1]))
    for side, sign in (("for", 1), ("against", -1)):
        named = [
            f"{name.partition(': ')[2]} ({share:+.1f})"
            for name, share in shares
            if share * sign >= 0.05 and not name.endswith("always")
        ]
        if named:
            yield f"{side}: {'; '.join(named[:MAX_REASONS])}"


def _excluded(case: Case) -> Iterator[str]:
    for match in case.matches[:MAX_RULES]:
        for it in weigh_causes(match, case.subject):
            if it.objection:
                yield f"{match.rule.id}/{it.cause.id or it.position + 1}: {it.objection}"


def _show_terms(case: Case, knowledge: Knowledge) -> None:
    decided = [(knowledge.model, str(case.verdict.category))]
    if labels := knowledge.label_model:
        decided += [(labels, label) for label in labels.chosen(labels.predict(case.sample))]
    for model, name in decided:
        terms = model.explain(case.sample, name) if name in model.classes else []
        strongest = [it for it in terms[:MAX_TERMS] if it[2] > 0] + [it for it in terms[-3:] if it[2] < 0]
        show_table(("term", "in", f"weight for {name}"), ((term, field, it) for field, term, it in strongest))
