import pytest

from tests.digest.history import ROTARY, ago, said

OTHER = "ValueError: the palette has no colour named mauve"


def test_a_new_error_of_several_people_leads(history):
    history.reports(OTHER, *range(1, 190, 2))
    outbreak = history.reports(ROTARY, 5, 3, 1)
    first, second = history.digest()["groups"]
    assert (first["ids"], first["alert"], second["alert"]) == (outbreak, True, False)
    assert history.alerts() == [["new"]]


def test_an_outbreak_that_began_last_week_is_new(history):
    history.reports(ROTARY, 8, 6, 5)
    assert history.alerts() == [["new"]]


@pytest.mark.parametrize("who", [{"author": "rita"}, {"author_association": "MEMBER"}])
def test_one_person_or_the_maintainers_raise_none(history, who):
    history.reports(ROTARY, 5, 4, 3, 2, **who)
    assert history.alerts() == []


def test_a_commonplace_error_needs_one_more(history):
    crash = "RuntimeError: CUDA error: an illegal memory access was encountered"
    history.reports(crash, 5, 4, 3)
    assert history.alerts() == []
    history.report(crash, 2)
    assert history.alerts() == [["new"]]


def test_a_surge(history):
    history.reports(ROTARY, 150, 90, 40, 5, 4, 3, 2)
    assert history.alerts() == [["surge"]]
    assert (
        history.digest()["groups"][0]["reasons"][0]["text"] == "4 reporters, against 3 in the 182 days before"
    )


@pytest.mark.parametrize(("seen_days_ago", "kinds"), [(10, ["new", "release"]), (120, ["new"])])
def test_the_newest_release_while_it_is_fresh(history, seen_days_ago, kinds):
    history.report(OTHER, 150, version="1.9.0")
    history.report(OTHER, seen_days_ago, version="1.10.0")
    history.reports(ROTARY, 4, 3, 2, version="1.10.0")
    assert history.alerts() == [kinds]


@pytest.mark.parametrize(
    ("reply", "version", "alerts"),
    [
        ("Fixed in #40, thanks.", "1.3.0", [["back"]]),
        ("已经修复，请更新。", None, [["back"]]),
        ("Fixed in #40, thanks.", "1.1.0", []),
        ("This is not fixed in 1.2, but we will not change it.", "1.3.0", []),
        ("Remove that key from your file.", "1.3.0", []),
    ],
)
def test_back_only_after_a_fix_that_the_reporters_have(history, reply, version, alerts):
    closed = {"state": "closed", "closed_at": ago(90), "comments": [said("maya", reply, 90)]}
    history.report(ROTARY, 100, version="1.1.0", **closed)
    history.reports(ROTARY, 3, 2, version=version)
    assert history.alerts() == alerts


def test_what_never_went_away_is_not_back(history):
    closed = {"state": "closed", "closed_at": ago(90), "comments": [said("maya", "Fixed in #40.", 90)]}
    history.report(ROTARY, 100, **closed)
    history.reports(ROTARY, 50, 3, 2)
    assert history.alerts() == []
