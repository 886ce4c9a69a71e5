"""Conduct at its edges, on threads made by hand. tests/scenarios follows whole issues."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.domain.thread import Attachment, Comment, LabelEvent, Thread
from bot.files.models import load_knowledge
from bot.pipeline import pipeline, report_of
from bot.settings import Settings
from tests.threads import FAILURE, MEMORY_LABEL, OUT_OF_MEMORY, QUESTION, VAGUE

OPENED = datetime(2025, 3, 1, tzinfo=UTC)
BOT = "medic"


def thread(report=FAILURE, **fields):
    return Thread(*report, OPENED, author="rita", bot_login=BOT, **fields)


def comment(minute, author, body, **fields):
    return Comment(minute, author, body, OPENED + timedelta(minutes=minute), **fields)


def plan(thread, age=timedelta(hours=1)):
    return pipeline(thread, Settings(), load_knowledge(), OPENED + age).plan


def answered(first):
    """The thread after the bot's first look."""
    made = plan(first)
    names = tuple(label.name for label in made.add_labels)
    return replace(
        first,
        comments=(comment(1, BOT, made.post),),
        own_reactions=frozenset({made.issue_reaction}),
        labels=names,
        label_events=tuple(LabelEvent(name, True, BOT, OPENED) for name in names),
    )


def test_a_first_write_needs_an_issue_under_seven_days_old():
    assert plan(thread(), timedelta(days=7, seconds=-1)).post
    assert plan(thread(), timedelta(days=7)).is_empty


def test_a_conversation_that_has_begun_goes_on_past_seven_days():
    asked = answered(thread(VAGUE))
    later = replace(asked, comments=(*asked.comments, comment(2, "rita", OUT_OF_MEMORY)))
    assert "CUDA out of memory" in plan(later, timedelta(days=30)).post


def test_a_late_label_from_the_shared_account_does_not_wake_the_bot():
    event = LabelEvent("failure: data", True, BOT, OPENED + timedelta(days=20))
    assert plan(thread(labels=(event.name,), label_events=(event,)), timedelta(days=30)).is_empty


def test_line_ends_that_the_forge_changed_are_no_difference():
    done = answered(thread())
    stored = replace(done.comments[0], body=done.comments[0].body.replace("\n", "\r\n") + "\n")
    assert plan(replace(done, comments=(stored,))).is_empty


def test_a_run_that_ended_after_its_comment_is_finished_by_the_next():
    made = plan(replace(answered(thread()), own_reactions=frozenset(), labels=(), label_events=()))
    assert (made.post, made.edits, made.issue_reaction) == (None, (), "eyes")
    assert [label.name for label in made.add_labels] == [MEMORY_LABEL]


@pytest.mark.parametrize(("reactions", "returns"), [(frozenset(), True), (frozenset({"+1"}), False)])
def test_a_removal_in_the_commands_own_second_came_before_it_only_if_it_is_pending(reactions, returns):
    order = comment(5, "maya", "/diagnose", by_maintainer=True, own_reactions=reactions)
    removal = LabelEvent(MEMORY_LABEL, False, "maya", order.created_at)
    spoken = thread(comments=(order,), label_events=(removal,), own_reactions=frozenset({"eyes"}))
    assert bool(plan(spoken).add_labels) == returns


def test_advice_stays_when_the_reporter_says_that_it_is_solved():
    done = answered(thread())
    thanks = comment(2, "rita", "Thanks! I solved it by reducing the batch size to 16, it works now.")
    assert plan(replace(done, comments=(*done.comments, thanks))).is_empty


def test_advice_goes_when_the_report_is_rewritten_as_a_question():
    made = plan(replace(answered(thread()), title=QUESTION[0], body=QUESTION[1]))
    assert "out of memory" not in made.edits[0][1]
    assert made.remove_labels == (MEMORY_LABEL,)


def test_an_attachment_that_fails_later_does_not_make_the_comment_worse():
    done = answered(thread(VAGUE, attachments=(Attachment("train.log", OUT_OF_MEMORY),)))
    assert plan(replace(done, attachments=(Attachment("train.log", None),))).is_empty


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("> The version?\n\n2.6.1", "2.6.1"),
        ("> KeyError: 'boxes'", "> KeyError: 'boxes'"),
        ("```\n> import paddle\n```", "```\n> import paddle\n```"),
        ("2.6.1\n\n------------------&nbsp;原始邮件&nbsp;------------------\nKeyError: 'boxes'", "2.6.1"),
        ("2.6.1\n\n---Original---\nFrom: someone\nKeyError: 'boxes'", "2.6.1"),
    ],
)
def test_a_reply_joins_the_report_less_what_it_quotes(reply, kept):
    (text,) = report_of(thread(comments=(comment(1, "rita", reply),)), Settings()).replies
    assert text.strip() == kept
