"""What is taught on one issue reaches later ones, on the server and in the Action."""

import math

from fake_github import Fault
from tests.related.samples import EARLIER, LATER
from tests.threads import days_ago, every_way, shared_server

pytestmark = shared_server

WORDS = "Our wheel for that platform is being rebuilt."
TEACH = f"{WORDS}\n\n/diagnose remember"


def told(bot, issue):
    return "".join(it.body for it in bot.said(issue))


def old(repo):
    return repo.open_issue(*EARLIER, by="ana", at=days_ago(30))


@every_way
def test_a_maintainer_teaches_and_forgets_on_one_issue(bot, repo):
    first = old(repo)
    bot.hear(first, TEACH, "reed")
    assert WORDS not in told(bot, bot.open(repo, LATER))
    answer = bot.hear(first, TEACH, "tom")
    comment = told(bot, bot.open(repo, LATER))
    assert f"#issuecomment-{answer.id})" in comment.splitlines()[1]
    assert f"```text\n{WORDS}\n```" in comment
    bot.hear(first, "/diagnose forget", "maya")
    assert WORDS not in told(bot, bot.open(repo, LATER))


@every_way
def test_it_is_forgotten_where_it_was_given_and_can_be_taught_again(bot, repo):
    first = old(repo)
    first.comment(WORDS, by="maya")
    bot.hear(first, "/diagnose remember", "maya")
    second = bot.open(repo, LATER)
    assert WORDS in told(bot, second)
    bot.hear(second, "/diagnose forget", "maya")
    assert WORDS not in told(bot, bot.open(repo, LATER))
    bot.hear(second, "/diagnose", "maya")
    assert WORDS not in told(bot, second)
    first.comment("/diagnose remember", by="maya", at=days_ago(-1))
    bot.settle(repo)
    assert WORDS in told(bot, bot.open(repo, LATER))


@every_way
def test_it_is_found_among_many_issues_with_the_error(bot, repo):
    for _ in range(35):
        repo.open_issue(*LATER, at=days_ago(40))
    first = old(repo)
    repo.take()
    answer = bot.hear(first, TEACH, "maya")
    assert WORDS in told(bot, bot.open(repo, LATER))
    answer.delete(by="maya")
    assert WORDS not in told(bot, bot.open(repo, LATER))


def test_nothing_is_given_while_a_later_lesson_cannot_be_read(bot, github, repo):
    bot.hear(old(repo), TEACH, "maya")
    bot.hear(bot.open(repo, LATER), "/diagnose forget", "maya")
    github.faults.append(Fault(503, on=f"{repo.name}/issues/2/comments", times=math.inf))
    assert WORDS not in told(bot, bot.open(repo, LATER))
