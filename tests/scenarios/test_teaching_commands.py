"""`/diagnose remember` and `/diagnose forget` on the issue where they are typed."""

import pytest

from tests.related.samples import ANSWER
from tests.threads import FAILURE, configure, days_ago, every_way, shared_server

pytestmark = shared_server


def reactions(comment):
    return [it.content for it in comment.reactions]


@every_way
def test_each_gets_its_reaction_and_starts_no_diagnosis(bot, repo):
    issue = repo.open_issue(*FAILURE, at=days_ago(400))
    for text, by, expected in [
        ("/diagnose remember", "maya", ["confused"]),
        (f"{ANSWER}\n/diagnose remember", "sam", []),
        (f"{ANSWER}\n/diagnose remember", "maya", ["heart"]),
        ("/diagnose remember", "maya", ["heart"]),
        ("/diagnose forget", "tom", ["rocket"]),
    ]:
        assert reactions(bot.hear(issue, text, by)) == expected
    assert bot.said(issue) == [] and issue.labels == []


def test_it_does_not_switch_the_bot_back_on(bot, repo):
    issue = repo.open_issue(*FAILURE, at=days_ago(400))
    for text in ("/diagnose", "/diagnose off", f"{ANSWER}\n/diagnose remember"):
        bot.hear(issue, text, "maya")
    assert "withdrawn" in bot.text(issue)


@pytest.mark.parametrize(
    ("text", "follows"), [("/diagnose forget", True), (f"{ANSWER}\n/diagnose remember", False)]
)
def test_only_the_answer_beside_it_makes_the_bot_step_back(bot, repo, text, follows):
    configure(repo, r"rules: {add: [{id: shard, match: ['shard (?P<n>\d+)'], reply: 'Rebuild {{n}}'}]}")
    issue = bot.open(repo, ("It stops", "CacheError: shard 12 is old"))
    bot.hear(issue, text, "maya")
    issue.edit(body="CacheError: shard 57 is old")
    bot.settle(repo)
    assert ("Rebuild 57" in bot.text(issue)) == follows
