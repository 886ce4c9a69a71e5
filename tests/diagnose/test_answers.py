"""The project's own answers and profile, among the other candidates."""

from dataclasses import replace

import pytest

from bot.domain.answer import Answer
from bot.domain.thread import Report
from bot.reply.comment import MAX_VISIBLE_LINES, outline
from bot.settings import Settings
from tests.diagnose.deciding import advised, asked, run

OOM = ("out-of-memory", "cannot allocate 12")


def answer(likeness, kind="issue", **fields):
    fields = {"name": "#7", "quote": "Pass --tile 256.", **fields}
    return Answer(kind, "https://github.com/o/r/issues/7", clues={"likeness": likeness}, **fields)


def comment(diagnosis):
    return outline(diagnosis, Report("", ""), Settings(), asked=False, corrected=False).draft.content


@pytest.mark.parametrize("kind", ["issue", "docs", "release"])
def test_the_likelier_of_an_answer_and_a_cause_comes_first(kind):
    for likeness, is_first in ((0.95, True), (0.7, False)):
        text = comment(run(*OOM, {"oom/batch": 0.8}, answers=[answer(likeness, kind)]))
        assert (text.index("--tile") < text.index("batch.")) == is_first


def test_an_unlikely_answer_is_left_out_unless_a_maintainer_taught_it():
    assert run(*OOM, answers=[answer(0.3)]).answers == ()
    taught = run(*OOM, {"oom/batch": 0.99}, answers=[answer(0.3, remembered=True)])
    assert (taught.leads_with_answer, advised(taught)[0]) == (True, "batch")


def test_an_answer_settles_the_questions():
    assert asked(run("unclear", None, {"?error-text": 0.99}, answers=[answer(0.9)])) == []


def test_a_question_gets_an_answer_but_is_not_called_a_known_problem():
    assert run("not-a-failure", answers=[answer(0.9)]).answers
    assert not run("not-a-failure", answers=[answer(0.9, standing="known")]).answers


@pytest.mark.parametrize(
    ("standing", "said"),
    [
        ("fixed", "fixed in `2.1`"),
        ("merged", "not in a release"),
        ("regression", "regression"),
        ("known", "still open"),
    ],
)
def test_an_answers_standing_is_put_in_words(standing, said):
    assert said in comment(run(*OOM, answers=[answer(0.9, standing=standing, version="2.1")]))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_long_answers_are_folded_to_keep_the_length(language):
    long = answer(0.9, quote="\n".join(f"step {n}" for n in range(6)))
    given = {"answers": [long, replace(long, name="#8")], "excerpt": ("line",) * 8, "language": language}
    visible, _, folded = comment(run(*OOM, {"oom": 0.8}, **given)).partition("<details>")
    assert len(visible.splitlines()) + 2 <= MAX_VISIBLE_LINES
    assert ("step 5" in visible, "#8" in folded) == (True, True)


def test_a_project_that_is_not_about_ml_gets_no_ml_questions():
    needed = {"?gpu-state": 0.9, "?project-version": 0.9}
    assert "gpu-state" in asked(run("gpu-setup", "Error 7", needed))
    assert asked(run("gpu-setup", "Error 7", needed, settings={"project": {"is_ml": False}})) == [
        "project-version"
    ]


def test_the_forms_empty_fields_can_be_asked_for():
    needed = {"?required-fields": 0.9, "?reproduction": 0.1}
    assert asked(run("other-failure", "Error 7", needed)) == []
    [question] = run("other-failure", "Error 7", needed, empty_fields=["Steps"]).questions
    assert question.text.endswith("`Steps`")


def test_a_maintainers_answer_to_the_same_rare_error_needs_less_of_a_chance():
    repeat = {"likeness": 0.5, "same_error": 1, "rare_error": 0.9}
    assert run("data", "Error 7", answers=[replace(answer(0), clues=repeat)]).answers
    assert not run(
        "data", "Error 7", answers=[replace(answer(0), clues=repeat | {"rare_error": 0.2})]
    ).answers
