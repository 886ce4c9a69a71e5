"""A report read with what its project's profile adds."""

from dataclasses import replace

from bot.domain.evidence import Evidence
from bot.domain.thread import Report
from bot.extract import extract, redact
from bot.project.profile import Profile
from bot.project.profile.fields import stated_version

MAX_FORM = 20_000  # characters of a body in which a form's fields are looked for


def read_report(report: Report, profile: Profile) -> Evidence:
    evidence = extract(report, packages=profile.packages, aliases=profile.names)
    version = stated_version(report.body[:MAX_FORM], profile, filter(None, [evidence.project]))
    environment = replace(
        evidence.environment,
        project_version=redact(version) if version else evidence.environment.project_version,
        framework=evidence.environment.framework or profile.framework,
    )
    return replace(evidence, environment=environment, project=evidence.project or profile.name)
