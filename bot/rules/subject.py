"""Evidence in the form that rules test: texts to search, facts, and values to quote."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

from packaging.specifiers import SpecifierSet

from bot.domain.evidence import MIN_ZERO_STEPS, Error, Evidence
from bot.rules.patterns import occurs
from bot.rules.schema import Condition, Fact

COMPLAINT = 800  # characters; a symptom that is named only after these is mostly named in passing

_RELEASE = re.compile(r"[0-9]{1,4}(\.[0-9]{1,4}){1,3}")
_range = cache(SpecifierSet)


def error_text(error: Error) -> bytes:
    return "\n".join((error.message, *error.detail)).encode()


def within(version: str | None, versions: str) -> bool:
    """Pre-releases count as their release. An unknown version, a commit or `develop` may be any version."""
    release = _RELEASE.search(version or "")
    return not release or _range(versions).contains(release[0])


def _fits(text: bytes, wanted: Sequence[str], unwanted: Sequence[str]) -> bool:
    return all(occurs(it, text) for it in wanted) and not any(occurs(it, text) for it in unwanted)


def _are_equal(one: str | None, other: str | None) -> bool:
    return one is not None and other is not None and one.lower() == other.lower()


class Subject:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.title = evidence.title.encode()
        self.complaint = f"{evidence.title}\n{evidence.prose[:COMPLAINT]}".encode()
        self.prose = f"{evidence.title}\n{evidence.prose}".encode()
        self.error = error_text(evidence.error) if evidence.error else b""
        self.log = evidence.log.encode()
        self.text = b"\n".join((self.prose, self.log, evidence.project.encode()))

    @cached_property
    def facts(self) -> set[Fact]:
        evidence, progress = self.evidence, self.evidence.progress
        facts: dict[Fact, object] = {
            "error": evidence.error,
            "in-project": evidence.error and evidence.error.in_project,
            "version-known": evidence.environment.framework_version,
            "loss-nan": progress.nan_at,
            "loss-exploded": progress.exploded_at,
            "loss-zero": progress.zero_steps >= MIN_ZERO_STEPS,
            "finished": progress.finished,
            "several-workers": progress.stops,
            "regression": "regression" in evidence.signals,
            "likely-bug": "likely-bug" in evidence.signals,
        }
        return {fact for fact, holds in facts.items() if holds}

    @cached_property
    def values(self) -> dict[str, str]:
        error, progress = self.evidence.error, self.evidence.progress
        frame = error.own_frame if error else None
        values = {
            **vars(self.evidence.environment),
            "project": self.evidence.project,
            "operator": error and error.operator,
            "error_type": error and error.type,
            "raised_in": error and error.library,
            "frame_place": frame and frame.place,
            "frame_function": frame and frame.function,
            "frame_code": frame and frame.code,
            "repeats": error and error.repeats > 1 and error.repeats,
            "nan_at": progress.nan_at,
            "exploded_at": progress.exploded_at,
            "zero_steps": progress.zero_steps,
            "workers": len(progress.stops),
        }
        return {name: str(value) for name, value in values.items() if value}

    def mentions(self, pattern: str) -> bool:
        """Anywhere, even in a list of packages, which conditions never see."""
        return occurs(pattern, self.text) or occurs(pattern, self.evidence.packages.encode())

    def meets(self, when: Condition | None, values: Mapping[str, str]) -> bool:
        if when is None:
            return True
        environment = self.evidence.environment
        return (
            (not when.framework or (environment.framework or "unknown") in when.framework)
            and (not when.os or (environment.os or "unknown") in when.os)
            and (not when.version or within(environment.framework_version, when.version))
            and (not when.project_version or within(environment.project_version, when.project_version))
            and (not when.python or within(environment.python, when.python))
            and self.facts.issuperset(when.facts)
            and self.facts.isdisjoint(when.not_facts)
            and (not when.equal or _are_equal(*map(values.get, when.equal)))
            and all(name in values and occurs(it, values[name].encode()) for name, it in when.values.items())
            and _fits(self.error, when.error, when.not_error)
            and _fits(self.prose, when.prose, when.not_prose)
            and _fits(self.title, when.title, ())
            and _fits(self.text, when.text, when.not_text)
        )
