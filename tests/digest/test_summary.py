"""What needs a person, how the bot did, and what is worth a FAQ entry."""

from bot.files.models import load_knowledge
from bot.files.settings import parse_settings
from tests.digest.history import ROTARY, advice, ago, said

RULE = next(iter(load_knowledge().catalogue.rules))


def listed(items):
    return [it["id"] for it in items]


def test_bugs_with_no_answer_as_of_the_periods_end(history):
    def bug(days, *comments, **more):
        return history.report(ROTARY, days, labels=["bug"], comments=comments, **more)

    waiting = [
        bug(20, advice(20), said("sam", "Same here.", 19)),
        bug(5, said("maya", "Looking into it.", -2), state="closed", closed_at=ago(-3)),
    ]
    regression = history.add("Export is broken", "It worked in 1.1.0 but fails after upgrading to 1.2.0.", 2)
    bug(4, said("maya", "Looking into it.", 3))
    bug(4, state="closed", closed_at=ago(3))
    bug(60)
    assert listed(history.digest()["needs_a_person"]["unanswered"]) == [regression, *waiting]


def test_missing_comments_are_not_missing_answers(history):
    history.report(ROTARY, 3, labels=["bug"], comments=4)
    people = history.digest()["needs_a_person"]
    assert (people["unanswered"], people["replies_unknown"]) == ([], 1)


def test_reporters_who_have_replied(history):
    def thread(*comments):
        return history.report(ROTARY, 50, author="rita", comments=comments)

    question, reply = said("maya", "Which version is this?", 9), said("rita", "1.2.0", 4)
    replied = [thread(question, reply), thread(advice(9, "questions", asks=("log",)), reply)]
    thread(question)
    thread(question, reply, said("maya", "Upgrade, then.", 3))
    thread(said("maya", "> Why?\n\nSee https://example.com/faq?page=2", 9), reply)
    assert listed(history.digest()["needs_a_person"]["replied"]) == replied


def test_what_the_bot_really_posted(history):
    closed = {"state": "closed", "closed_at": ago(1)}
    alone = history.report(ROTARY, 5, comments=[advice(5, up=2)], **closed)
    history.report(ROTARY, 5, comments=[advice(5), said("maya", "Upgrade.", 4)], **closed)
    history.report(ROTARY, 4, comments=[advice(4, "questions", down=1), said("maya", "/diagnose as data", 3)])
    history.report(ROTARY, 40, comments=[advice(40, up=9)])
    history.report(ROTARY, 3, author="rita", comments=[advice(3) | {"author": "rita"}])
    bot = history.digest()["bot"]
    assert [bot[it] for it in ("comments", "thumbs_up", "thumbs_down", "corrections")] == [3, 2, 1, 1]
    assert bot["kinds"] == {"diagnosis": 2, "questions": 1}
    assert listed(bot["closed_without_maintainer"]) == [alone]


def test_a_voted_down_rule_comes_with_a_setting_that_disables_it(history):
    for days in (40, 3):
        history.report(ROTARY, days, comments=[advice(days, down=1, rules=(RULE, "no-such-rule"))])
    (voted,) = history.digest()["bot"]["voted_down"]
    settings = parse_settings(voted["setting"].encode())
    assert settings.rules.disable == (RULE,)
    assert history.digest(rules=settings.rules)["bot"]["voted_down"] == []


def test_a_recurring_answered_error_is_worth_a_faq_entry(history):
    history.reports(ROTARY, 90, 3)
    assert history.digest()["faq"] == []
    url = "https://github.com/acme/lantern/issues/4#issuecomment-9"
    answer = said("maya", "You need to convert the old checkpoint with the upgrade script.", 59, url=url)
    history.report(ROTARY, 60, comments=[answer])
    (entry,) = history.digest()["faq"]
    assert (entry["error"], entry["reporters"], entry["answer"]["url"]) == (ROTARY, 3, url)
