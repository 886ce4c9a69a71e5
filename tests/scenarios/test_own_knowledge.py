"""Answers from the repository's docs, releases and earlier issues, on the server and in the Action."""

import pytest

from fake_github.projects import head_of, publish, push
from tests.projects import ANSWER, FAQ, REMEDY, TILES, answered, fixed
from tests.threads import configure, days_ago, every_way, shared_server

pytestmark = [shared_server, every_way]


@pytest.fixture
def repo(new_repo):
    repo = new_repo()
    configure(repo, "thresholds: {comment: 0.2}")
    return repo


def test_the_first_issue_gets_the_faq_at_a_fixed_commit(bot, repo):
    repo.files |= {"docs/faq.md": FAQ, "docs/broken.md": b"\0" * 400, "pyproject.toml": "[project"}
    text = bot.text(bot.open(repo, TILES))
    assert REMEDY in text
    assert f"/blob/{head_of(repo)}/docs/faq.md#" in text


def test_a_push_is_followed(bot, repo):
    repo.files["docs/faq.md"] = FAQ
    bot.open(repo, ("Thanks", "For the project."))
    push(repo, {"docs/faq.md": FAQ.replace("tiles`", "atlas`")}, "maya")
    bot.settle(repo)
    assert "~/.cache/atlas" in bot.text(bot.open(repo, TILES))


def test_an_earlier_answer_is_quoted(bot, repo):
    answered(repo)
    bot.settle(repo)
    assert REMEDY in bot.text(bot.open(repo, TILES))


@pytest.mark.parametrize(
    ("state", "change"), [("open", "edit"), ("answered", "delete"), ("closed", "edit"), ("locked", "issue")]
)
def test_a_withdrawn_passage_leaves_the_comment(bot, repo, state, change):
    reply = answered(repo)
    bot.settle(repo)
    issue = bot.open(repo, TILES)
    assert REMEDY in bot.text(issue)
    states = {
        "answered": lambda: issue.comment("I will look at it.", "maya"),
        "closed": issue.close,
        "locked": lambda: issue.lock("maya"),
    }
    states.get(state, lambda: None)()
    bot.settle(repo)
    assert REMEDY in bot.text(issue)
    if change == "edit":
        reply.edit("Never mind.")
    else:
        reply.delete("maya")
    if change == "issue":
        reply.issue.delete("maya")
    issue.edit(title=f"{issue.title}!")
    bot.settle(repo)
    assert ".cache/tiles" not in bot.text(issue)


def test_an_edit_beside_the_passage_keeps_it(bot, repo):
    reply = answered(repo)
    bot.settle(repo)
    issue = bot.open(repo, TILES)
    issue.close()
    reply.edit(f"{ANSWER}\n\nGood luck!")
    issue.edit(title=f"{issue.title}!")
    bot.settle(repo)
    assert REMEDY in bot.text(issue)


def test_the_release_that_has_the_closing_pull_request_is_named(bot, repo):
    fixed(repo, repo)
    publish(repo, "v1.4.0", "Faster tiles.", "maya", days_ago(5))
    publish(repo, "v1.5.0", "Secret plans.", "maya", draft=True)
    bot.settle(repo)
    assert "fixed in `1.4.0`" in bot.text(bot.open(repo, TILES)).replace("`v1", "`1")


def test_another_repositorys_pull_request_is_no_fix(bot, repo, new_repo):
    fixed(repo, new_repo())
    publish(repo, "v1.4.0", "Faster tiles.", "maya", days_ago(5))
    bot.settle(repo)
    assert not any("1.4.0" in it.body or "Lock the" in it.body for it in bot.said(bot.open(repo, TILES)))
