"""The comment as its reader sees it, from whole reports through the shipped rules and model."""

import re

import pytest

from bot.api import diagnose
from bot.domain.diagnosis import Cause, Diagnosis, Finding, Question, Related
from bot.domain.evidence import Error, Evidence, Frame
from bot.domain.thread import Attachment, Report
from bot.markdown import link
from bot.reply.comment import outline
from bot.settings import Settings

ADVICE = Finding("a", "data", "Meaning", causes=(Cause("First.", "--fast"), Cause("Second.")))
STEPS = "".join(f"Pass 1, Batch {n}, Cost 0.000000, {{'error': 0.0}}\n" for n in range(40, 47))
WORKERS = "".join(
    f"worker{n}.log\n"
    + "".join(f"epoch: {n + 2}, step: {step}, loss: 0.{step}1\n" for step in range(1, 4 + n))
    for n in range(3)
)
TRACES = "".join(
    f"*** SIGTERM (@0x2a) received by PID {pid} (TID 0x7f11) from PID 42; stack trace: ***\n"
    for pid in (50, 51, 52)
)


@pytest.mark.parametrize(
    ("body", "category", "shown"),
    [
        (
            f"Distributed training hangs after a few epochs.\n\n{WORKERS}",
            "hang",
            ["worker2", "step: 5", "py-spy"],
        ),
        (
            "It has been stuck for an hour with no error.\n\n"
            "I0101 10:00:01.000001 7 GradientMachine.cpp:142] Init parameters done.",
            "hang",
            ["Init parameters done", "pool_size"],
        ),
        (
            f"Training stops.\n\n{STEPS}Thread [77] Forwarding __conv_9__,\n"
            "*** SIGFPE (@0x7f00) received by PID 9 (TID 0x7f01) from PID 0; stack trace: ***",
            "numerical",
            ["SIGFPE", "__conv_9__", " 7 ", "huffle", "learning rate", "clipping"],
        ),
        (
            "Is my RAM too small?\n\n"
            "F0101 10:00:01.000001 7 Matrix.cpp:2500] Check failed: index[i] < (int)tableSize (912 vs. 300)",
            "index-range",
            ["id 912", "300 rows", "not an out-of-memory", "feeding"],
        ),
        (f"After training finished, this was printed:\n\n{TRACES}", "benign", ["finished", "workers"]),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_classic_paddle_failures(body, category, shown):
    result = diagnose("", body, repo="PaddlePaddle/Paddle")
    assert (result.category, f"failure: {category}" in result.labels) == (category, True)
    assert [text for text in shown if text not in result.comment] == []
    assert result.comment.count("received by PID") <= 1


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Training fails with an error", None),
        ("Help", "When I train, it fails with an error."),
        ("训练报错", ""),
    ],
)
def test_a_bare_complaint_is_asked_for_the_error(title, body):
    result = diagnose(title, body)
    assert (result.missing[0], result.labels) == ("error-text", ["needs-info"])


@pytest.mark.parametrize("title", ["How do I train on my own data?", "请问如何导出 ONNX 模型？", "", None])
def test_a_question_gets_nothing(title):
    result = diagnose(title, "")
    assert (result.comment, result.labels) == (None, [])


def test_the_comment_is_in_the_reporters_language():
    log = "\nRuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB"
    assert "自动回复" in diagnose("训练时显存不够", "跑了几步就报错了" + log).comment
    assert not re.search("[一-鿿]", diagnose("Training stops", "It stops after a few steps" + log).comment)


def test_a_secret_is_masked_and_its_owner_warned():
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
    result = diagnose(
        "Download fails", f"requests.exceptions.HTTPError: 401 for url: https://x.test/?token={token}"
    )
    assert token not in repr(result)
    assert "revoke" in result.comment


def draft(language="en", long=False, asked=False, report=None, **fields):
    error = Error("Boom", stack=(Frame("/home/x/tool/io.py", 12, "load", owner="project"),))
    evidence = Evidence("", "", "", language, error=error, excerpt=("line",) * (12 if long else 1))
    related = Related(
        "a", 7, "https://github.com/o/r/issues/7", "Its old title", 1, True, True, "closed-unanswered"
    )
    fields = {
        "advice": ADVICE,
        "questions": (Question("error-text", "What", "cmd"),) * 3,
        "related": (related,) * (3 if long else 1),
    } | fields
    diagnosis = Diagnosis(evidence, language, "data", 1, True, **fields)
    return outline(
        diagnosis, report or Report("", ""), Settings(), asked=asked, corrected=False
    ).draft.content


@pytest.mark.parametrize("language", ["en", "zh"])
def test_what_does_not_fit_in_25_lines_is_folded(language):
    visible, _, folded = draft(language, long=True).partition("<details>")
    assert len(visible.splitlines()) + 2 <= 25
    assert "Boom" in visible
    assert (folded.count("line\n"), folded.count("#7")) == (12, 3)
    assert "<details>" not in draft(language)


def test_a_cause_comes_with_the_words_that_speak_for_it():
    assert "1. First. (The report has `--fast`.)\n2. Second.\n" in draft()


def test_no_other_issues_title_is_repeated():
    assert "#7" in draft()
    assert "Its old title" not in draft()


def test_an_unread_attachments_name_is_redacted():
    token = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
    comment = draft(report=Report("", "", attachments=(Attachment(f"{token}.log", None),)))
    assert "could not be read" in comment
    assert token not in comment


@pytest.mark.parametrize("advice", [ADVICE, None])
def test_the_projects_bug_is_called_so_and_its_line_named(advice):
    assert "bug" not in draft(advice=advice)
    comment = draft(advice=advice, likely_bug=True, points_at_bug=True)
    assert re.search("looks like a bug.* in the project", comment)
    assert "`io.py:12`, in `load`" in comment


def test_a_guess_is_shown_only_on_a_command_and_marked():
    assert "First." not in draft(advice=None, guess=ADVICE)
    assert "only guesses:\n1. First." in draft(advice=None, guess=ADVICE, asked=True)


@pytest.mark.parametrize(
    ("url", "written"),
    [
        (
            "https://github.com/o/r/issues/7#issuecomment-1",
            "[x](https://redirect.github.com/o/r/issues/7#issuecomment-1)",
        ),
        ("https://git.test/o/r/issues/7", "[x](https://git.test/o/r/./issues/7)"),
        ("https://docs.test/a (b)", "[x](https://docs.test/a%20%28b%29)"),
        ("javascript:alert(1)", "x"),
    ],
)
def test_links_leave_no_trace_on_their_target(url, written):
    assert link("x", url) == written
