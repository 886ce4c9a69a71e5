"""Evidence -> candidates -> their chances -> Diagnosis."""

from collections.abc import Iterator, Sequence

from bot.classifier.model import Model
from bot.diagnose.candidates import allowed_causes
from bot.diagnose.case import Case
from bot.diagnose.choice import MAX_QUESTIONS, Choice, choose
from bot.diagnose.findings import finding_of
from bot.diagnose.questions import open_questions
from bot.diagnose.ranking import rank
from bot.diagnose.ranking.ranker import Ranker
from bot.domain.diagnosis import Diagnosis, Finding, Question, Related
from bot.rules.matching import Strength
from bot.rules.subject import within

MAX_FINDINGS = 5
MAX_LISTED_CAUSES = 4


def diagnose(
    case: Case,
    ranker: Ranker,
    label_model: Model | None = None,
    *,
    asked: Sequence[str] = (),
    related: tuple[Related, ...] = (),
) -> Diagnosis:
    """`asked` are the questions in the bot's comment so far."""
    evidence, verdict = case.evidence, case.verdict
    ranking = rank(case, ranker)
    choice = choose(case, ranking, ranker)
    causes = choice.reading.causes if choice.reading else []
    best = finding_of(causes[0].match, filter(None, (it.weighed for it in causes)), case) if causes else None
    questions = _questions(case, choice, asked)
    oldest = case.settings.project.oldest_version
    own_labels = label_model.predict(case.sample) if label_model else {}
    return Diagnosis(
        evidence=evidence,
        language=case.language,
        category=verdict.category,
        confidence=verdict.confidence,
        confident=verdict.is_sure,
        findings=tuple(_findings(case, best))[:MAX_FINDINGS],
        advice=best if choice.shows_reading else None,
        guess=None if choice.shows_reading else best,
        likely_bug=ranking.is_projects_fault,
        points_at_bug=ranking.is_projects_fault and choice.is_advised,
        answers=tuple(choice.answers),
        leads_with_answer=bool(choice.answers) and choice.lead is not choice.reading,
        chance=choice.chance,
        questions=questions,
        needs_info=bool(questions)
        and not (choice.answers or (choice.is_advised and (not best or best.causes))),
        outdated=bool(oldest)
        and case.needs_help
        and not within(evidence.environment.project_version, f">={oldest}"),
        related=related,
        own_labels=own_labels,
        chosen_labels=label_model.chosen(own_labels) if label_model else (),
    )


def _findings(case: Case, best: Finding | None) -> Iterator[Finding]:
    if best:
        yield best
    own_first = sorted(case.matches, key=lambda it: not case.settings.rules.puts_first(it.rule))
    for match in own_first[:MAX_FINDINGS]:
        if match.strength != Strength.CATEGORY and not (best and best.rule == match.rule.id):
            yield finding_of(match, allowed_causes(match, case)[:MAX_LISTED_CAUSES], case)


def _questions(case: Case, choice: Choice, asked: Sequence[str]) -> tuple[Question, ...]:
    """The maintainers' choice needs no ranking, and a question once asked stands until it is answered."""
    verdict, own = case.verdict, case.own_match and case.own_match.rule
    wanted: Sequence[str] = [it.question.id for it in choice.questions]
    if "self-solved" in case.evidence.signals or (own and own.gives_fix):
        wanted = ()
    elif own and own.reply:
        wanted = own.ask
    elif verdict.is_failure and verdict.category in case.settings.ask:
        wanted = case.settings.ask[verdict.category]
    elif own and own.ask:
        wanted = own.ask
    elif not (choice.is_advised or choice.answers) and (verdict.is_failure or not verdict.is_decided):
        wanted = [*asked, *wanted]
    return open_questions(wanted, case)[:MAX_QUESTIONS]
