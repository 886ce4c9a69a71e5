from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from flask import Flask
from werkzeug.exceptions import ServiceUnavailable

from bot.page import limits
from bot.page.limits import SEATS_OF_A_VISITOR, Capacity, visitor
from bot.service.web import visitors
from tests.page.visiting import client


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("11.0.0.1", "11.0.0.2", "11.0.0.1"),
        ("10.0.0.1", "11.0.0.9, 11.0.0.2, 10.0.0.7", "11.0.0.2"),
        ("::ffff:11.0.0.1", "", "11.0.0.1"),
        ("2a00:1:2:3::9", "", "2a00:1:2:3::/64"),
        ("10.0.0.1", "10.0.0.5", "10.0.0.5"),
        ("10.0.0.1", "", "10.0.0.1"),
    ],
)
def test_only_a_private_proxy_is_believed(peer, forwarded, expected):
    headers = {"X-Forwarded-For": forwarded} if forwarded else {}
    with Flask(__name__).test_request_context(headers=headers, environ_base={"REMOTE_ADDR": peer}):
        assert visitor() == expected


def test_one_visitors_haste_does_not_shut_out_another():
    browser = client(is_public=True)

    def paste(address):
        return browser.post("/", headers={"X-Forwarded-For": address})

    assert [paste("10.0.0.1").status_code for _ in range(13)] == [400] * 12 + [429]
    assert "Too many requests" in paste("10.0.0.1").text
    assert paste("10.0.0.2").status_code == 400


def test_seats_are_few_and_come_back():
    capacity = Capacity()
    with ExitStack() as seated:
        for _ in range(SEATS_OF_A_VISITOR):
            seated.enter_context(capacity.seat("one"))
        with pytest.raises(ServiceUnavailable):
            seated.enter_context(capacity.seat("one"))
        seated.enter_context(capacity.seat("another"))
    with capacity.seat("one"):
        pass


def test_costly_reading_is_followed_by_rest(monkeypatch):
    allowance, rests, spent = visitors.Allowance(), [], iter([0, 0.01, 0, 3, 0, 0])
    clock = SimpleNamespace(monotonic=lambda: 1000, thread_time=spent.__next__, sleep=rests.append)
    monkeypatch.setattr(visitors, "time", clock)
    for _ in range(3):
        with allowance.spend():
            pass
    assert rests == [0, 0, pytest.approx((3.01 - visitors.BURST_SECONDS) / visitors.SHARE)]


def test_a_paste_waits_in_proportion_to_the_one_before(monkeypatch):
    capacity, rests, now = Capacity(rest=6), [], [100.0]
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: now[0], sleep=rests.append))
    for took in (0.25, 30, 0):
        with capacity.turn():
            now[0] += took
    assert rests == [0, 1.5, limits.PATIENCE_SECONDS]
