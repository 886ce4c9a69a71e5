from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.domain.evidence import Environment
from bot.domain.thread import Report
from bot.extract import extract
from bot.project import Fix, Project, Release

ERROR = "ValueError: the mosaic has no overlapping bands"
CHANGELOG = f"""# Changelog
## [Unreleased]
### Fixed
- Exported tiles were completely black on Windows.
## [1.10.0] - 2024-03-01
### Fixed
- `{ERROR}` when merging (#41) by @someone
### Known issues
- Fix pending: polar projection draws mirrored labels (#50)
## 1.9.0
- First release.
"""
FILES = {"CHANGELOG.md": CHANGELOG}


def ask(knowledge, version, body="", title="Help", fixes=()):
    evidence = replace(extract(Report(title, body)), environment=Environment(project_version=version))
    return knowledge.answers(evidence, fixes)


def day(month):
    return datetime(2024, month, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("version", "standing"),
    [
        ("1.9.0", "fixed"),
        ("1.10rc1", "fixed"),
        (None, "fixed"),
        ("v1.10", "regression"),
        ("2.0", "regression"),
    ],
)
def test_a_fix_is_placed_against_the_reporters_version(version, standing):
    [answer] = ask(Project(FILES), version, ERROR)
    assert (answer.kind, answer.standing, answer.version) == ("release", standing, "1.10.0")
    assert (answer.source, answer.quote) == (
        "CHANGELOG.md#1100---2024-03-01",
        f"`{ERROR}` when merging (#41)",
    )


def test_nobody_on_a_branch_is_told_to_upgrade():
    assert ask(Project(FILES), "main", ERROR) == []


def test_a_change_in_no_release_is_merged():
    [answer] = ask(Project(FILES), "1.10.0", title="Exported tiles are completely black on Windows")
    assert (answer.standing, answer.version) == ("merged", None)
    assert ask(Project(FILES, [Release("v1.9.0")]), "1.9.0", ERROR)[0].standing == "merged"


def test_a_known_issue_is_no_fix():
    assert ask(Project(FILES), "1.9.0", title="Polar projection draws mirrored labels", fixes=[Fix(50)]) == []


def test_notes_that_name_the_pull_request():
    notes = "* Fix merging by @someone in https://example.com/a/b/pull/8\n* Follow other/repo#9"
    knowledge = Project({}, [Release("v2.0", day(2), notes, "https://example.com/v2")])
    [answer] = ask(knowledge, "1.0", fixes=[Fix(7, pull=8)])
    assert (answer.name, answer.source, answer.quote) == ("v2.0", "https://example.com/v2", "Fix merging #8")
    assert ask(knowledge, "1.0", fixes=[Fix(9), Fix(8, likeness=0.2)]) == []


@pytest.mark.parametrize(("month", "expected"), [(2, ("fixed", "v2.1")), (5, ("merged", "#8"))])
def test_a_merge_is_in_the_next_release_that_is_no_backport(month, expected):
    knowledge = Project({}, [Release("v2.0", day(1)), Release("v1.9.1", day(3)), Release("v2.1", day(4))])
    [answer] = ask(knowledge, "2.0", fixes=[Fix(7, pull=8, title="Fix merging", merged_at=day(month))])
    assert (answer.standing, answer.name) == expected


def test_a_changelog_in_rest():
    text = "Version 0.3.0\n-------------\n\nFixes\n~~~~~\n\n* Merge bands (:pr:`8`) :user:`someone`\n"
    [answer] = ask(Project({"docs/source/changelog.rst": text}), "0.2", fixes=[Fix(7, pull=8)])
    assert (answer.version, answer.quote) == ("0.3.0", "Merge bands (#8)")


@pytest.mark.parametrize(
    ("version", "expected"), [("1.0", ("fixed", "2.0")), ("2.0rc1", ("regression", "2.0rc1"))]
)
def test_a_final_release_is_advised_over_its_candidate(version, expected):
    knowledge = Project({}, [Release("v2.0rc1", day(2)), Release("v2.0", day(3))])
    [answer] = ask(knowledge, version, fixes=[Fix(7, pull=8, merged_at=day(1))])
    assert (answer.standing, answer.version) == expected
