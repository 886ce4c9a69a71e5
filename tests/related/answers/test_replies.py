import pytest

from bot.related import Reply, fate_of, merit
from tests.related.samples import ANSWER, STALE


def maintainer(body, url="link"):
    return Reply(body, url, by_maintainer=True)


@pytest.mark.parametrize(
    "reply",
    [
        maintainer(ANSWER),
        maintainer("建议把 batch size 调小，再重新运行一次。"),
        maintainer("The weights for that model were never published, and there is no plan to."),
        maintainer("Which release is this? Try the 2.1 wheel, since 2.0 lacks that operator."),
        Reply("You need to set the number of classes in the second file as well.", "link"),
        Reply("I solved it by reinstalling protobuf 3.20 in a clean environment.", "link", by_reporter=True),
    ],
)
def test_a_real_answer_is_linked(reply):
    fate = fate_of(False, [Reply("Same problem here."), reply, Reply(STALE)])
    assert (fate.outcome, fate.answer_url) == ("answered", "link")


@pytest.mark.parametrize(
    "reply",
    [
        Reply(ANSWER, by_bot=True),
        Reply(ANSWER, by_reporter=True),
        maintainer(STALE),
        maintainer("Hello, thank you for your interest in our work! Please see the tutorials first."),
        maintainer("您好，我们已经收到了您的问题，会安排技术人员尽快解答，可以先参考文档。"),
        maintainer("Could you share the versions that you use, and the whole log?"),
        maintainer("麻烦提供一下 paddle 的版本和完整的日志"),
        maintainer("Thanks for the report, we will look into it this week."),
        maintainer("/diagnose as install because the wheel is the wrong one"),
        maintainer(f'<!-- issue-medic {{"v":1}} -->\n{ANSWER}'),
        maintainer(f"> {ANSWER}\n\ncc @maya"),
        Reply("I have the same problem when I use the newest release on Windows."),
        Reply("请问这个问题最后解决了吗？我也遇到了"),
        Reply("Solved, thanks!", by_reporter=True),
    ],
)
def test_closed_does_not_mean_solved(reply):
    assert fate_of(False, [reply]).outcome == "closed-unanswered"


def test_a_maintainers_advice_comes_before_a_bystanders():
    assert fate_of(True, [Reply(ANSWER, "first"), maintainer(ANSWER, "second")]).answer_url == "second"


@pytest.mark.parametrize(
    ("is_open", "replies", "outcome"), [(True, [], "open"), (False, None, "closed"), (None, None, "unknown")]
)
def test_what_is_not_known_is_not_claimed(is_open, replies, outcome):
    assert fate_of(is_open, replies).outcome == outcome


def test_words_are_carried_only_when_asked_for_and_only_a_maintainers():
    def passage(reply, **options):
        return fate_of(False, [reply], **options).solutions[0].passage

    assert passage(maintainer(ANSWER), redact=str) == ANSWER
    assert passage(maintainer(ANSWER)) is None
    assert passage(Reply(ANSWER), redact=str) is None


def test_a_role_always_raises_an_answers_merit():
    """The live bot asks the forge for someone's role only where it would."""
    assert merit(maintainer(ANSWER)) > merit(Reply(ANSWER)) > 0


@pytest.mark.parametrize(
    ("response", "worked"),
    [
        ("That worked, thanks!", 1),
        ("可以了，谢谢", 1),
        ("It still fails.", -1),
        ("还是不行", -1),
        ("I will try.", 0),
    ],
)
def test_what_the_reporter_said_next_is_noted(response, worked):
    fate = fate_of(False, [maintainer(ANSWER), Reply(response, by_reporter=True)])
    assert fate.solutions[0].worked == worked


def test_advice_that_failed_gives_way_to_later_advice():
    failed = Reply("That did not help.", by_reporter=True)
    assert fate_of(False, [maintainer(ANSWER, "1"), failed, maintainer(ANSWER, "2")]).answer_url == "2"
