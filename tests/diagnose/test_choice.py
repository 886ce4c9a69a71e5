"""Which causes are shown, given their chances."""

import pytest

from bot.domain.evidence import Environment, Error, Frame
from bot.reply.labels import wanted_labels
from bot.settings import Settings
from tests.diagnose.deciding import RULES, advised, run

OOM = ("out-of-memory", "cannot allocate 12")
PADDLE = Environment("paddle", gpu="RTX 3090")
IN_PROJECT = Error("cannot allocate 1", stack=(Frame("tool/io.py", 3, owner="project"),))


def test_the_two_likeliest_causes_are_shown_in_order_with_the_values():
    diagnosis = run(*OOM, {"oom/flag": 0.9, "oom/leak": 0.6, "oom/batch": 0.4}, environment=PADDLE)
    assert advised(diagnosis) == ["flag", "leak"]
    assert (diagnosis.advice.detail, diagnosis.chance) == ("12 wanted on `RTX 3090`.", pytest.approx(0.9))


def test_an_unlikely_second_cause_and_a_sentence_without_its_value_are_left_out():
    diagnosis = run(*OOM, {"oom/batch": 0.9, "oom/leak": 0.05})
    assert (advised(diagnosis), diagnosis.advice.detail) == (["batch"], None)


def test_below_the_threshold_the_best_reading_is_only_a_guess():
    chances = {"oom/batch": 0.3, "oom/leak": 0.4}
    diagnosis = run(*OOM, chances)
    assert (diagnosis.advice, diagnosis.guess.causes[0].text, diagnosis.confident) == (None, "leak.", True)
    assert advised(run(*OOM, chances, settings={"thresholds": {"comment": 0.35}})) == ["leak", "batch"]


def test_a_likelier_cause_of_a_weaker_rule_wins():
    diagnosis = run("data", "KeyError: no such file", {"key/look": 0.9, "absent/root": 0.7})
    assert [it.rule for it in diagnosis.findings] == ["key", "absent"]
    assert advised(diagnosis) == ["look"]


@pytest.mark.parametrize("given", [{"prose": "I set the batch to 1"}, {"log": "batch_size=1"}])
def test_what_was_tried_or_is_contradicted_is_never_shown(given):
    assert advised(run(*OOM, {"oom/batch": 0.99, "oom/leak": 0.8}, **given)) == ["leak"]


def test_a_cause_carries_its_sign():
    advice = run(*OOM, {"oom/leak": 0.9}, prose="It dies after 12 epochs.").advice
    assert [it.sign for it in advice.causes] == ["after 12 epochs", None]


def test_a_stock_cause_yields_to_one_that_the_report_points_to():
    assert advised(run("data", "no such file", {"absent": 0.9})) == ["root"]
    assert advised(run("data", "no such file", {"absent": 0.9}, prose="In Docker")) == ["mount"]


def test_no_failure_and_a_solved_one_get_no_advice():
    assert run("not-a-failure", OOM[1], {"oom": 0.99}).advice is None
    solved = run(*OOM, {"oom": 0.99, "?gpu-state": 0.99}, signals=("self-solved",))
    assert (solved.advice, solved.questions, solved.confident) == (None, (), True)


def test_only_a_specific_rule_speaks_of_a_side_error():
    sure = {"key": 0.9, "pin": 0.9}
    assert run("data", "Error 7", sure, other_errors=(Error("KeyError: 'a'"),)).advice is None
    assert advised(run("install", "Error 7", sure, other_errors=(Error("too new"),))) == ["pin"]


def test_first_checks_need_a_sure_category():
    assert advised(run("performance", None, {"slow": 0.9})) == ["profile"]
    assert run("performance", None, {"slow": 0.9}, confidence=0.6).advice is None


def test_a_correction_overrules_rules_and_classifier():
    diagnosis = run(*OOM, {"oom": 0.99, "slow": 0.8}, correction="performance")
    assert (diagnosis.category, diagnosis.confident, advised(diagnosis)) == ("performance", True, ["profile"])


def test_a_repositorys_own_rule_speaks_whatever_its_chance():
    own = {"rules": {"add": [RULES[2].model_dump()]}}
    diagnosis = run("not-a-failure", "too new: cannot allocate 1", {"pin": 0.01}, settings=own, fault=0.99)
    assert (diagnosis.category, diagnosis.confident, advised(diagnosis)) == ("install", True, ["pin"])


def test_the_projects_fault_brings_no_advice_for_the_reporter():
    diagnosis = run(OOM[0], IN_PROJECT, {"oom/batch": 0.95, "oom/leak": 0.8}, fault=0.9)
    assert (advised(diagnosis), diagnosis.signals, diagnosis.points_at_bug) == (
        ["leak"],
        ("likely-bug",),
        True,
    )


def test_the_projects_fault_is_said_without_a_cause_too():
    diagnosis = run(OOM[0], IN_PROJECT, {"oom/leak": 0.1, "!project-bug": 0.8}, fault=0.9)
    assert (diagnosis.advice, diagnosis.points_at_bug) == (None, True)


def test_the_projects_fault_has_a_label_only_by_the_settings():
    diagnosis = run("other-failure", IN_PROJECT, fault=0.9)
    assert wanted_labels(diagnosis, Settings(), waiting=False) == []
    [label] = wanted_labels(diagnosis, Settings(labels={"likely-bug": "bug"}), waiting=False)
    assert label.name == "bug"


def test_a_source_is_neither_another_projects_thread_nor_the_issue_itself():
    docs, own = "https://docs.test/a", "https://github.com/o/Tool/issues/2"
    assert run(*OOM, {"oom": 0.9}, issue="o/Tool/issues/9").advice.sources == (own, docs)
    assert run(*OOM, {"oom": 0.9}, issue="o/Tool/issues/2").advice.sources == (docs,)
