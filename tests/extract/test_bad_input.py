import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fuzz_extract import check
from benchmarks.hostile import WORDS
from bot.domain.thread import Report
from bot.extract import extract

BODY = (
    '训练报错\n```\nTraceback (most recent call last):\n  File "a.py", line 1, in f\n    g()\n'
    "KeyError: 'x'\n```\npaddle 2.6.1"
)


@pytest.mark.parametrize("body", [None, "", " \n\t", "```", "\x00"])
def test_an_empty_body(body):
    evidence = extract(Report("", body))
    assert (evidence.error, evidence.prose, evidence.log, evidence.excerpt) == (None, "", "", ())


@pytest.mark.parametrize(
    "changed",
    [
        BODY.replace("\n", "\r\n"),
        BODY.replace("\n", "\r"),
        "\ufeff" + BODY,
        BODY.replace("Key", "K\x00e\u200by\x07"),
    ],
)
def test_line_ends_and_invisible_characters_change_nothing(changed):
    assert extract(Report("", changed)) == extract(Report("", BODY))


def test_a_lone_surrogate_is_replaced():
    assert extract(Report("\udc80", "KeyError: '\ud800'")).error.message == "KeyError: '?'"


@pytest.mark.parametrize("filler", ["a", "word ", "line\n", "```\n", "WARNING: failed\n"])
def test_an_error_at_the_end_of_the_largest_body(filler):
    body = filler * (262_000 // len(filler)) + " MemoryError: at last"
    assert extract(Report("", body)).error.message == "MemoryError: at last"


def test_an_error_in_the_middle_of_very_many_lines():
    body = "step\n" * 9000 + "MemoryError: half way\n" + "step\n" * 9000
    assert extract(Report("", body)).error.message == "MemoryError: half way"


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*WORDS, "\f", "\ud800"]) | st.text(max_size=5), max_size=40).map("".join))
def test_any_text_gives_well_formed_evidence(text):
    check(text)
