"""What to ask: at most three things that matter for this failure and are not in the report."""

from collections.abc import Sequence

from bot.diagnose.verdict import Verdict
from bot.domain.categories import Category
from bot.domain.diagnosis import Question
from bot.domain.evidence import Evidence, Language
from bot.extract.claims.failure import FAILURE
from bot.rules.matching import Catalogue, Strength
from bot.rules.patterns import occurs
from bot.rules.schema import QuestionSpec
from bot.rules.subject import Subject
from bot.rules.values import fill
from bot.settings import Settings

MAX_QUESTIONS = 3
MIN_TO_ONLY_ASK = 0.7  # the confidence that questions need when no advice comes with them
FRAMEWORK_NAMES = {"paddle": "PaddlePaddle", "pytorch": "PyTorch", "tensorflow": "TensorFlow"}

BY_CATEGORY: dict[Category, tuple[str, ...]] = {
    "install": ("python-platform", "framework-version"),
    "build": ("build-command", "project-version"),
    "gpu-setup": ("framework-version", "gpu-state", "cuda-version"),
    "out-of-memory": ("framework-version", "reproduction"),
    "shape-dtype": ("framework-version", "reproduction"),
    "index-range": ("framework-version", "reproduction"),
    "numerical": ("framework-version", "loss-history", "reproduction"),
    "hang": ("framework-version", "stack-dump", "reproduction"),
    "distributed": ("framework-version", "reproduction"),
    "data": ("reproduction", "data-sample"),
    "model-io": ("framework-version", "reproduction"),
    "conversion": ("framework-version", "project-version", "reproduction"),
    "api-usage": ("framework-version", "project-version", "reproduction"),
    "network": ("reproduction",),
    "native-crash": ("framework-version", "reproduction", "native-stack"),
    "wrong-result": ("framework-version", "reproduction"),
    "performance": ("framework-version", "reproduction"),
    "unclear": ("framework-version", "reproduction"),
}
# These can go wrong without printing anything.
QUIET: frozenset[Category] = frozenset(
    {"hang", "numerical", "wrong-result", "performance", "out-of-memory", "benign", "other-failure"}
)

_TRAINING = r"\btrain(ing|er)?\b|epoch|训练"


def wanted_questions(
    subject: Subject, verdict: Verdict, settings: Settings, asked: Sequence[str]
) -> Sequence[str]:
    """Question ids, most useful first. `asked` are those in the bot's comment so far."""
    rule, category = verdict.match and verdict.match.rule, verdict.category
    if "self-solved" in subject.evidence.signals or (rule and rule.gives_fix):
        return ()
    if not verdict.is_failure:
        # Small talk can make a thread read like a question, but it answers nothing.
        return () if verdict.is_decided else asked
    if category in settings.ask:
        return settings.ask[category]
    wanted: Sequence[str] = BY_CATEGORY.get(category, ())
    if rule and rule.ask:  # whoever takes over will want the version, whatever the rule needs
        wanted = (*rule.ask, *(it for it in wanted if it == "framework-version"))
    reads_the_log = verdict.match is not None and verdict.match.strength <= Strength.OTHER_ERROR
    lacks_error = not reads_the_log and not verdict.is_explained and _lacks_error(subject.evidence, category)
    if not rule and not _worth_only_asking(subject.evidence, verdict):
        wanted = BY_CATEGORY["unclear"] if lacks_error or category == "unclear" else asked
    return ("error-text", *wanted) if lacks_error else wanted


def open_questions(
    wanted: Sequence[str], subject: Subject, catalogue: Catalogue, settings: Settings, language: Language
) -> tuple[Question, ...]:
    evidence = subject.evidence
    if evidence.project and not evidence.environment.framework and not occurs(_TRAINING, subject.text):
        wanted = ["project-version" if it == "framework-version" else it for it in wanted]
    elif evidence.project.lower() == evidence.environment.framework and not settings.project.version_command:
        # In the framework's own repository the two versions are one.
        wanted = ["framework-version" if it == "project-version" else it for it in wanted]
    known = _known(evidence)
    specs = [catalogue.questions.get(it) for it in dict.fromkeys(wanted) if not known.get(it)]
    questions = [
        Question(spec.id, text, _command(spec, evidence, settings))
        for spec in specs
        if spec
        and subject.meets(spec.when, subject.values)
        and not (spec.answered and occurs(spec.answered, subject.text))
        and (text := fill(_worded(spec, evidence, language), subject.values))
    ]
    return tuple(questions[:MAX_QUESTIONS])


def _worth_only_asking(evidence: Evidence, verdict: Verdict) -> bool:
    """With no advice to give: whether a failure is described that a maintainer could not yet reproduce."""
    is_symptom = verdict.category in QUIET and evidence.prose
    return (
        verdict.confidence >= MIN_TO_ONLY_ASK
        and not verdict.is_explained
        and not evidence.has_reproduction
        and bool(evidence.key_line or is_symptom or evidence.account.tells_of_failure)
    )


def _lacks_error(evidence: Evidence, category: Category) -> bool:
    account = evidence.account
    if evidence.key_line or category == "benign":
        return False
    if not evidence.has_image and evidence.log.count("\n") > 3 and FAILURE.occur_in(evidence.log.lower()):
        return False  # it is probably there, in a form that was not recognised
    if category != "unclear" and account.denies_error:
        return False
    if category in QUIET:
        return account.tells_of_error
    return category == "unclear" or account.tells_of_failure


def _known(evidence: Evidence) -> dict[str, object]:
    environment = evidence.environment
    # With no framework in sight, a version is a version.
    any_version = not environment.framework and (environment.framework_version or environment.project_version)
    return {
        "error-text": evidence.error or evidence.no_more_logs,
        "worker-logs": evidence.no_more_logs,
        "framework-version": environment.framework_version or any_version,
        "project-version": environment.project_version or any_version,
        "reproduction": evidence.has_reproduction,
        "cuda-version": environment.cuda,
        "python-platform": environment.python,
    }


def _worded(spec: QuestionSpec, evidence: Evidence, language: Language) -> str:
    name = FRAMEWORK_NAMES.get(evidence.environment.framework or "") or " / ".join(FRAMEWORK_NAMES.values())
    return spec.say(language).replace("{{framework_name}}", name)


def _command(spec: QuestionSpec, evidence: Evidence, settings: Settings) -> str | None:
    if spec.id == "project-version":
        return settings.project.version_command
    return spec.command.get(evidence.environment.framework or "any") or spec.command.get("any")
