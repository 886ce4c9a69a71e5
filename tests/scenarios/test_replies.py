import pytest

from bot.reply.marker import read_marker
from tests.threads import (
    FAILURE,
    MEMORY_LABEL,
    NO_MODULE,
    OUT_OF_MEMORY,
    VAGUE,
    configure,
    every_way,
    shared_server,
)

pytestmark = shared_server


def asks(bot, issue):
    return read_marker(bot.said(issue)[-1].body).asks


@every_way
def test_a_log_in_a_reply_brings_a_second_and_last_comment(bot, repo):
    issue = bot.open(repo, VAGUE)
    bot.hear(issue, OUT_OF_MEMORY)
    first, second = bot.said(issue)
    assert not read_marker(first.body).asks
    assert "CUDA out of memory" in second.body
    assert issue.labels == [MEMORY_LABEL]
    issue.comments[1].edit(NO_MODULE)
    bot.settle(repo)
    assert bot.said(issue) == [first, second]
    assert "cv2" in second.body


@every_way
def test_an_edit_changes_the_diagnosis_in_place(bot, repo):
    issue = bot.open(repo, FAILURE)
    issue.edit(title="It does not start", body=NO_MODULE)
    bot.settle(repo)
    assert "cv2" in bot.text(issue)
    assert issue.labels == ["failure: install"]


@pytest.mark.parametrize(
    ("reply", "question"),
    [
        ("2.6.1", "framework-version"),
        ("I am on Paddle 2.6.1, I think.", "framework-version"),
        ("版本是 2.6.1", "framework-version"),
        ("I have no more logs", "error-text"),
    ],
)
def test_an_answered_question_disappears_with_needs_info(bot, repo, reply, question):
    configure(repo, "ask: {unclear: [error-text, framework-version]}")
    issue = bot.open(repo, VAGUE)
    assert question in asks(bot, issue)
    bot.hear(issue, reply)
    assert question not in asks(bot, issue)
    assert len(bot.said(issue)) == 1
    assert "needs-info" not in issue.labels


def test_quotations_and_other_peoples_logs_are_not_the_report(bot, repo):
    issue = bot.open(repo, VAGUE)
    before = bot.text(issue)
    bot.hear(issue, OUT_OF_MEMORY, by="sam")
    assert issue.labels == ["needs-info"]
    quoted = "".join(f"> {line}\n" for line in (OUT_OF_MEMORY + before).splitlines())
    bot.hear(issue, f"{quoted}\nMine is different.")
    assert "error-text" in asks(bot, issue)
    assert MEMORY_LABEL not in issue.labels


@every_way
def test_after_a_maintainers_answer_only_needs_info_goes(bot, repo):
    issue = bot.open(repo, VAGUE)
    before = bot.text(issue)
    bot.hear(issue, "Please paste the log.", by="tom")
    assert issue.labels == ["needs-info"]
    bot.hear(issue, OUT_OF_MEMORY)
    assert bot.text(issue) == before
    assert issue.labels == []


def test_needs_info_goes_when_the_answer_is_edited_in_after_a_maintainers_comment(bot, repo):
    issue = bot.open(repo, VAGUE)
    issue.comment("Please paste the log.", by="tom")
    issue.edit(body=OUT_OF_MEMORY)
    bot.settle(repo)
    assert issue.labels == []


@every_way
def test_needs_info_goes_when_the_issue_closes(bot, repo):
    issue = bot.open(repo, VAGUE)
    issue.close(by="stale[bot]")
    bot.settle(repo)
    assert issue.labels == []


def test_bots_strangers_and_the_reporter_do_not_answer(bot, repo):
    issue = repo.open_issue(*FAILURE, by="maya")
    for author in ("maya", "sam", "reed", "welcome[bot]"):
        issue.comment("Hello.", by=author)
    bot.settle(repo)
    assert bot.said(issue)


@every_way
def test_a_removed_label_returns_only_on_command(bot, repo):
    issue = bot.open(repo, FAILURE)
    issue.unlabel(MEMORY_LABEL, by="maya")
    bot.hear(issue, "It also happens with a batch of 32.")
    assert issue.labels == []
    bot.hear(issue, "/diagnose", by="maya")
    assert issue.labels == [MEMORY_LABEL]


def test_labels_that_a_person_added_stay(bot, repo):
    issue = repo.open_issue(*FAILURE)
    issue.label("needs-info", by="maya")
    issue.label("failure: data", by="maya")
    bot.hear(issue, "It also happens with a batch of 32.")
    bot.hear(issue, "/diagnose off", by="maya")
    assert issue.labels == ["needs-info", "failure: data"]


def test_the_tokens_owner_can_ask_and_label_by_hand(bot, repo):
    issue = bot.open(repo, FAILURE)
    issue.label("needs-info", by=bot.login)
    bot.hear(issue, "Which card is this?", by=bot.login)
    assert "needs-info" in issue.labels


@every_way
def test_a_deleted_comment_returns_only_on_command(bot, repo):
    issue = bot.open(repo, VAGUE)
    issue.comments[0].delete(by="maya")
    bot.hear(issue, OUT_OF_MEMORY)
    assert not bot.said(issue)
    assert "needs-info" not in issue.labels
    bot.hear(issue, "/diagnose", by="maya")
    assert "CUDA out of memory" in bot.text(issue)


@every_way
def test_a_marker_in_someone_elses_comment_is_not_trusted(bot, repo, new_repo):
    forged = bot.text(bot.open(new_repo(), FAILURE))
    issue = repo.open_issue(*FAILURE)
    copies = [issue.comment(forged, by=author) for author in ("sam", "parrot[bot]")]
    bot.settle(repo)
    assert len(bot.said(issue)) == 1
    assert [copy.body for copy in copies] == [forged, forged]
