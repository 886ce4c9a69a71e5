"""A period's failure reports, grouped by error or symptom, each group with its earlier reports."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.digest.issues import Issue
from bot.digest.likeness import Descriptions, Errors
from bot.digest.period import Period
from bot.related.sameness import is_commonplace, is_crash


@dataclass(eq=False)
class Group:
    issues: list[Issue] = field(default_factory=list)  # of the period; both lists have the oldest first
    earlier: list[Issue] = field(default_factory=list)

    @property
    def everyone(self) -> list[Issue]:
        return self.earlier + self.issues

    @cached_property
    def example(self) -> Issue:
        """The first with the commonest error."""
        counts = Counter(it.print for it in self.issues if it.print)
        return max(self.issues, key=lambda it: counts[it.print])

    @cached_property
    def place(self) -> str:
        """Unrelated faults share "list index out of range", but not the function that raised it."""
        error = self.example.print
        place, count = Counter(it.place for it in self.issues).most_common(1)[0]
        return place if is_commonplace(error) and not is_crash(error) and 2 * count > len(self.issues) else ""

    @property
    def is_specific(self) -> bool:
        """Whether its reports probably share a cause: two segmentation faults need not."""
        return bool(self.place) or not is_commonplace(self.example.print)


def reporters(issues: Iterable[Issue]) -> int:
    return len({it.reporter for it in issues})


def group(issues: Sequence[Issue], period: Period) -> list[Group]:
    """`issues` are one repository's, oldest first."""
    errors, descriptions = Errors(issues), Descriptions(issues)
    symptoms: dict[str, Issue] = {}
    group_of: dict[Issue, Group] = {}

    def repeated(issue: Issue) -> Issue | None:
        by_error = errors.find(issue) if issue.print else None
        return (
            by_error
            or descriptions.find(issue)
            or (symptoms.get(issue.symptom) if issue.is_failure else None)
        )

    recent = [it for it in issues if it.created_at in period]
    # Errors found the groups, so that a report which only describes one can join it.
    for issue in sorted(recent, key=lambda it: (not it.print, not it.is_failure)):
        if other := repeated(issue):
            group_of[issue] = group_of[other]
        elif issue.is_failure:
            group_of[issue] = Group()
            if issue.print:
                errors.add(issue)
        else:
            continue
        descriptions.add(issue)
        if issue.symptom and not (other and other.print):
            symptoms.setdefault(issue.symptom, issue)
    for issue in filter(group_of.__contains__, recent):
        group_of[issue].issues.append(issue)
    for issue in issues:
        if issue.created_at < period.since and issue.is_failure and (other := repeated(issue)):
            found = group_of[other]
            if not (found.place and issue.place) or found.place == issue.place:
                found.earlier.append(issue)
    return list(dict.fromkeys(group_of.values()))
