from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.rules import shipped_catalogue
from bot.patterns import FIRST_TEXTS, PatternSet, may_match, needed_words
from bot.rules.patterns import occurs

PIECES = ["a", "B", "ab", "错", r"\.", r"\(", r"\x61", r"\pL", "[a|(]", "[]a]", "[[:alpha:]]", "(a|b)", "."]
PIECES += ["(?:ab|B?)", "(a(b|错))", "(?i:A)"]
piece = st.builds(
    str.__add__, st.sampled_from(PIECES), st.sampled_from(["", "", "?", "*", "+", "{0,2}", "|"])
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(piece, max_size=4).map("".join), st.text("aAb错.(|]", max_size=6))
def test_every_match_holds_a_needed_word(pattern, text):
    if occurs(pattern, text.encode()):
        assert any(word in text.casefold() for word in needed_words(pattern))
        assert may_match(pattern, text.casefold())


def test_every_rule_may_match_its_examples_and_a_group_can_rule_a_text_out():
    assert not may_match("(?P<it>cat|(?i:dog)s).{0,9}(ran|sat)", "the dog ran")
    for rule in shipped_catalogue().rules.values():
        for pattern, text in product(rule.match, rule.examples):
            assert may_match(pattern, text.casefold()) or not occurs(pattern, text.encode())


@pytest.mark.parametrize(
    ("pattern", "words"),
    [(r"No module named '(?P<name>\w+)'", ["no module named '"]), ("errors?|fail", ["error", "fail"])],
)
def test_the_needed_words_are_the_longest_fixed_ones(pattern, words):
    assert needed_words(pattern) == words


def test_a_large_set_answers_the_same_before_and_after_it_is_compiled():
    patterns = [it for rule in shipped_catalogue().rules.values() for it in rule.match]
    text = "RuntimeError: CUDA out of memory.\nModuleNotFoundError: No module named 'cv2'\n训练卡住".encode()
    expected = [at for at, pattern in enumerate(patterns) if occurs(pattern, text)]
    whole = PatternSet(patterns, intricate=True, ignore_case=True)
    assert expected
    assert all(whole.matching(text) == expected for _ in range(FIRST_TEXTS + 2))


def test_a_set_finds_the_lines_that_match():
    lines = ["quiet"] * 30 + ["Error", "error", "an error"]
    assert list(PatternSet(["^error", "^an"]).places_in(lines)) == [31, 32]
