"""What could be asked: the questions that suit this failure and that the report does not answer."""

from collections.abc import Sequence

from bot.diagnose.case import Case
from bot.domain.categories import Category
from bot.domain.diagnosis import Question
from bot.domain.evidence import Evidence
from bot.rules.schema import QuestionSpec, Rule
from bot.rules.values import fill

FRAMEWORK_NAMES = {"paddle": "PaddlePaddle", "pytorch": "PyTorch", "tensorflow": "TensorFlow"}

BY_CATEGORY: dict[Category, tuple[str, ...]] = {
    "install": ("python-platform",),
    "build": ("build-command", "project-version"),
    "gpu-setup": ("framework-version", "gpu-state"),
    "numerical": ("reproduction", "loss-history"),
    "hang": ("stack-dump", "framework-version", "reproduction"),
    "distributed": ("worker-logs", "reproduction"),
    "data": ("reproduction", "data-sample"),
    "model-io": ("reproduction", "model-files"),
    "conversion": ("reproduction", "project-version"),
    "api-usage": ("framework-version", "reproduction"),
    "native-crash": ("framework-version", "reproduction", "native-stack"),
    "unclear": ("reproduction", "framework-version"),
    "benign": (),
}
USUAL = ("reproduction",)

ABOUT_ML = {
    "gpu-state",
    "cuda-version",
    "loss-history",
    "data-sample",
    "model-files",
    "input-shapes",
    "worker-logs",
}


def possible_questions(case: Case, rule: Rule | None) -> Sequence[str]:
    """Question ids, most useful first."""
    wanted = (*(rule.ask if rule else ()), *BY_CATEGORY.get(case.verdict.category, USUAL))
    return (*(() if case.evidence.key_line else ["error-text"]), *wanted, "required-fields")


def open_questions(wanted: Sequence[str], case: Case) -> tuple[Question, ...]:
    subject, evidence, profile = case.subject, case.evidence, case.origin.profile
    if profile.is_ml is False:
        wanted = [it for it in wanted if it not in ABOUT_ML]
    if evidence.project and (not evidence.environment.framework or profile.is_ml is False):
        wanted = ["project-version" if it == "framework-version" else it for it in wanted]
    elif (
        evidence.project.lower() == evidence.environment.framework
        and not case.settings.project.version_command
    ):
        # In the framework's own repository the two versions are one.
        wanted = ["framework-version" if it == "project-version" else it for it in wanted]
    known = _known(evidence)
    values = subject.values | {"empty_fields": ", ".join(case.origin.empty_fields)}
    specs = [case.catalogue.questions.get(it) for it in dict.fromkeys(wanted) if not known.get(it)]
    return tuple(
        Question(spec.id, text, _command(spec, case))
        for spec in specs
        if spec
        and subject.meets(spec.when, subject.values)
        and not (spec.answered and subject.mentions(spec.answered))
        and (text := fill(_worded(spec, case), values))
    )


def _known(evidence: Evidence) -> dict[str, object]:
    environment = evidence.environment
    # With no framework in sight, a version is a version.
    any_version = not environment.framework and (environment.framework_version or environment.project_version)
    return {
        "error-text": evidence.error or evidence.no_more_logs or evidence.account.denies_error,
        "worker-logs": evidence.no_more_logs,
        "framework-version": environment.framework_version or any_version,
        "project-version": environment.project_version or any_version,
        "reproduction": evidence.has_reproduction,
        "cuda-version": environment.cuda,
        "python-platform": environment.python,
    }


def _worded(spec: QuestionSpec, case: Case) -> str:
    framework = case.evidence.environment.framework
    name = FRAMEWORK_NAMES[framework] if framework else " / ".join(FRAMEWORK_NAMES.values())
    return spec.say(case.language).replace("{{framework_name}}", name)


def _command(spec: QuestionSpec, case: Case) -> str | None:
    if spec.id == "project-version":
        return case.origin.profile.version_command
    return spec.command.get(case.evidence.environment.framework or "any") or spec.command.get("any")
