from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.domain.thread import Report, Thread
from bot.extract import extract
from bot.files.records import UNDATED
from bot.related import Entry, Fate, Index, Text
from tests.related.samples import EARLIER, LATER, QUESTION, SAME_QUESTION, UNRELATED, traceback

REPO = "acme/lantern"


def day(number):
    return datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=number)


def add(index, number, issue, repo=REPO, **fields):
    entry = {"id": str(number), "repo": repo, "number": number, "created_at": day(number)} | fields
    index.add(Entry(**entry), Text.of(extract(Report(*issue))))


def index_of(*issues, **fields):
    index = Index()
    for number, issue in enumerate(issues, 1):
        add(index, number, issue, **fields)
    return index


def closest(index, issue, number=99, repo=REPO, at=None):
    return index.closest(Thread(*issue, at or day(number), repo, number), extract(Report(*issue)))


def ids(related):
    return [it.id for it in related]


def shown(related):
    return [it.id for it in related if it.shown]


def test_the_same_error_is_shown_under_another_title_and_path():
    best = closest(index_of(UNRELATED, EARLIER, QUESTION), LATER)[0]
    assert (best.id, best.title, best.shown, best.same_error) == ("2", EARLIER[0], True, True)


def test_an_error_in_a_title_counts():
    titled = "'Parameter' object has no attribute 'gradient_clip_rule'", "See the title."
    assert shown(closest(index_of(titled), LATER)) == ["1"]


def test_an_error_that_differs_in_its_subject_is_ranked_and_not_shown():
    (found,) = closest(index_of(("Cannot train", traceback("regularizer"))), LATER)
    assert not found.shown and not found.same_error


def test_a_commonplace_error_is_not_enough():
    crash = "\nSegmentation fault (core dumped)"
    index = index_of(("Exporting the vocoder", f"The export script dies on a Jetson board.{crash}"))
    (found,) = closest(index, ("Tokenizer with emoji", f"Encoding long Korean sentences ends so:{crash}"))
    assert found.same_error and not found.shown


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (QUESTION, SAME_QUESTION),
        (
            ("流式语音合成支持中英文混合吗", "想在流式合成里混合中英文"),
            ("请问流式语音合成是否支持中英文混合？", "如题"),
        ),
    ],
)
def test_a_similar_description_is_shown(earlier, later):
    best = closest(index_of(UNRELATED, earlier), later)[0]
    assert (best.id, best.shown, best.same_error) == ("2", True, False)


def test_the_parts_of_a_series_are_not_shown():
    body = "Write the summary of your week below, with a link to each pull request, by Thursday evening."
    index = index_of(("Weekly report for week 11", body))
    assert ids(found := closest(index, ("Weekly report for week 12", body))) == ["1"] and not shown(found)


def test_the_tasks_of_a_campaign_are_not_shown():
    index = index_of(("[Docs sprint] Review the tokenizer page", "Say what is unclear about merges."))
    found = closest(index, ("[Docs sprint] Review the vocoder page", "Say what is unclear about rates."))
    assert ids(found) == ["1"] and not shown(found)


def test_a_list_of_operators_that_is_cut_off_matches_no_other_list():
    error = "```\n[ERROR] There are some operators not supported yet, including {}\n```"
    index = index_of(("Cannot convert the classifier", error.format("")))
    (found,) = closest(index, ("Export of a detector fails", error.format("one_hot")))
    assert not found.same_error and not found.shown


def test_a_shared_template_makes_nothing_close():
    form = "### Describe the bug\n\n{}\n\n### Additional context\n\n_No response_\n\n- [x] I have searched"
    index = index_of((UNRELATED[0], form.format(UNRELATED[1])))
    assert closest(index, (QUESTION[0], form.format(QUESTION[1]))) == ()


def test_of_equally_close_issues_the_answered_come_first_and_then_the_newest():
    index = index_of(*[EARLIER] * 5)
    add(index, 1, EARLIER, fate=Fate("answered", "link"))
    found = closest(index, LATER)
    assert ids(found) == ["1", "5", "4"] and found[0].answer_url == "link"
    assert 1 >= found[0].score > found[1].score > found[2].score > 0


def test_nothing_crosses_between_repositories():
    index = index_of(EARLIER, repo="acme/other")
    assert closest(index, LATER) == ()
    assert ids(closest(index, LATER, repo="Acme/Other")) == ["1"]


def test_a_report_without_a_repository_means_the_only_one():
    index = index_of(EARLIER)
    assert ids(closest(index, LATER, 0, repo="", at=UNDATED)) == ["1"]
    add(index, 1, EARLIER, repo="acme/other")
    assert closest(index, LATER, 0, repo="", at=UNDATED) == ()


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize("numbered", [True, False])
def test_only_earlier_issues_count_and_never_the_issue_itself(dated, numbered):
    index = Index()
    for place, issue in enumerate((EARLIER, LATER, EARLIER), 1):
        entry = Entry(str(place), REPO, place if numbered else None, None, day(place) if dated else None)
        index.add(entry, Text.of(extract(Report(*issue))))
    assert ids(closest(index, LATER, 2 if numbered else 0, at=day(2) if dated else UNDATED)) == ["1"]


def test_dates_decide_before_numbers_and_numbers_before_the_order_of_adding():
    index = Index()
    add(index, 70, EARLIER, created_at=day(1))  # transferred in
    add(index, 60, EARLIER, created_at=None)
    add(index, 10, EARLIER, created_at=None)
    add(index, 20, EARLIER, created_at=day(80))
    assert sorted(ids(closest(index, LATER, 50))) == ["10", "70"]


def test_the_result_is_the_same_before_and_after_the_issue_is_indexed():
    index = index_of(EARLIER, UNRELATED, QUESTION)
    before = closest(index, LATER)
    add(index, 99, LATER)
    assert closest(index, LATER) == before != ()


ISSUES = [EARLIER, LATER, QUESTION, UNRELATED, ("", "")]


@given(st.lists(st.tuples(st.integers(1, 4), st.sampled_from([*ISSUES, None])), max_size=12))
def test_after_edits_and_removals_it_ranks_as_a_new_index_would(changes):
    changed, new = Index(), Index()
    for number, issue in changes:
        add(changed, number, issue) if issue else changed.remove(REPO, str(number))
    for number, issue in dict(changes).items():
        if issue:
            add(new, number, issue)
    assert closest(changed, LATER) == closest(new, LATER)


def test_an_empty_report_is_close_to_nothing():
    assert closest(index_of(EARLIER, ("", "")), ("", "")) == ()
