import pytest

from bot.domain.evidence import Environment
from tests.diagnose.deciding import advised, asked, run

NEEDED = dict.fromkeys(("?error-text", "?reproduction", "?framework-version", "?project-version"), 0.9)


def test_questions_are_for_what_is_absent():
    assert asked(run("unclear", None, NEEDED)) == ["error-text", "reproduction", "project-version"]
    known = {"environment": Environment("paddle", "2.6"), "has_reproduction": True}
    assert asked(run("unclear", None, NEEDED, **known)) == ["error-text"]
    assert asked(run("unclear", None, NEEDED, no_more_logs=True, **known)) == []
    assert asked(run("unclear", None, NEEDED, prose="训练卡住，没有任何报错", **known)) == []


def test_only_what_would_change_the_answer_is_asked():
    diagnosis = run("unclear", None, {"?error-text": 0.9, "?reproduction": 0.2, "?project-version": 0.1})
    assert (asked(diagnosis), diagnosis.needs_info) == (["error-text"], True)
    assert asked(run("unclear", None, dict.fromkeys(NEEDED, 0.3))) == []


def test_the_deciding_question_takes_the_place_of_unlikely_causes():
    diagnosis = run(
        "out-of-memory", "cannot allocate 1", {"oom": 0.3, "?gpu-state": 0.8, "?reproduction": 0.1}
    )
    assert (diagnosis.advice, asked(diagnosis), diagnosis.needs_info) == (None, ["gpu-state"], True)


def test_advice_is_followed_only_by_a_question_that_is_well_worth_it():
    assert asked(run("out-of-memory", "cannot allocate 1", {"oom": 0.9, "?gpu-state": 0.6})) == []
    diagnosis = run("out-of-memory", "cannot allocate 1", {"oom": 0.9, "?gpu-state": 0.9})
    assert (asked(diagnosis), diagnosis.needs_info) == (["gpu-state"], False)
    assert asked(run("install", "too new", {"pin": 0.9, "?python-platform": 0.99})) == []


def test_a_headline_without_causes_introduces_the_questions():
    diagnosis = run("hang", None, {"stuck": 0.3, "?stack-dump": 0.9}, prose="It is stuck.")
    assert (advised(diagnosis), diagnosis.needs_info) == ([], True)
    assert "stack-dump" in asked(diagnosis)


def test_a_question_once_asked_stands_until_it_is_answered():
    unlikely = dict.fromkeys(NEEDED, 0.1)
    assert asked(run("not-a-failure", None, unlikely, asked=["reproduction"])) == ["reproduction"]
    assert asked(run("unclear", None, unlikely, asked=["reproduction"], has_reproduction=True)) == []


def test_a_package_list_answers_a_question():
    settings = {"ask": {"install": ["packages"]}}
    assert asked(run("install", "Error 7", settings=settings)) == ["packages"]
    assert asked(run("install", "Error 7", settings=settings, packages="numpy 1.26.4")) == []


def test_a_question_names_the_framework_and_its_command():
    question = run("unclear", None, NEEDED, environment=Environment("pytorch")).questions[-1]
    assert (question.text, question.command) == ("The PyTorch version", "python -m pip show torch")


def test_without_a_framework_the_projects_version_is_asked_for():
    assert asked(run("unclear", None, NEEDED, prose="The viewer fails"))[-1] == "project-version"


def test_a_frameworks_own_repository_is_asked_for_one_version():
    own = {"project": "tensorflow", "environment": Environment("tensorflow")}
    assert asked(run("conversion", "Error 7", NEEDED, **own)) == ["reproduction", "framework-version"]


def test_settings_choose_the_questions():
    settings = {
        "ask": {"data": ["project-version"]},
        "project": {"version_command": "tool -V"},
        "language": "zh",
    }
    [question] = run("data", settings=settings).questions
    assert (question.text, question.command) == ("`Tool` 的版本、分支或 commit", "tool -V")


@pytest.mark.parametrize(
    ("version", "outdated"),
    {"2.3.9": True, "v2.10": False, "release/2.1": True, "develop": False, None: False}.items(),
)
def test_the_oldest_version(version, outdated):
    settings = {"project": {"oldest_version": "2.4"}}
    assert (
        run("data", settings=settings, environment=Environment(project_version=version)).outdated == outdated
    )
