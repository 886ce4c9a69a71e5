"""The model on live issues, through the server and through the Action."""

from functools import partial

import pytest

from fake_github import FakeGitHub
from fake_github.serving import Server
from tests.llm.endpoint import CAUSE, KEY, FakeModel, reply
from tests.service.helpers import NO_SWEEP
from tests.threads import FAILURE, OUT_OF_MEMORY, configure, said, state
from tests.ways import run_action

pytestmark = pytest.mark.xdist_group("llm")

ALWAYS = "llm: always\nthresholds: {comment: 0.2}"
DAY = {"ISSUE_MEDIC_LLM_CALLS_PER_DAY": "6"}


@pytest.fixture(scope="module")
def lasting_model():
    with FakeModel() as model:
        yield model


@pytest.fixture
def model(lasting_model):
    lasting_model.requests.clear()
    lasting_model.content, lasting_model.status = reply(CAUSE), 200
    return lasting_model


@pytest.fixture(scope="module")
def lasting_github():
    with FakeGitHub() as github:
        yield github


@pytest.fixture(scope="module")
def server(lasting_github, lasting_model, tmp_path_factory):
    variables = lasting_github.env("token") | NO_SWEEP | lasting_model.env | DAY
    with Server(variables, tmp_path_factory.mktemp("llm")) as server:
        yield server


class Bot:
    def __init__(self, repo, login, settle):
        self.repo, self.login, self.settle = repo, login, partial(settle, repo)

    def open(self, report=FAILURE):
        issue = self.repo.open_issue(*report)
        self.settle()
        return issue

    def text(self, issue):
        self.settle()
        (comment,) = said(issue, self.login)
        return comment.body

    def look_again(self, issue):
        """After an event that changes nothing in the report, nothing is written."""
        issue.edit(body=f"{issue.body}\n")
        before = state(issue)
        self.settle()
        assert state(issue) == before


@pytest.fixture(params=["server", "action"])
def bot(request, lasting_github, repo, model, tmp_path):
    configure(repo, ALWAYS)
    if request.param == "server":
        return Bot(repo, "medic", request.getfixturevalue("server").settle)

    def run_workflows(repo):
        for delivery in repo.take():
            if delivery.payload["sender"]["login"] != "github-actions[bot]":
                run = run_action(lasting_github.env("actions") | model.env | DAY, tmp_path, delivery)
                assert (run.status, KEY in run.log) == (0, False)

    return Bot(repo, "github-actions[bot]", run_workflows)


def test_one_call_makes_one_comment_which_then_stands(bot, model):
    issue = bot.open()
    assert CAUSE in bot.text(issue)
    assert "language model" in bot.text(issue)
    bot.look_again(issue)
    issue.comment("/diagnose", by="maya")
    assert CAUSE in bot.text(issue)
    assert len(model.requests) == 1


def test_on_command_no_text_leaves_until_a_maintainer_asks(bot, model):
    configure(bot.repo, ALWAYS.replace("always", "on-command"))
    issue = bot.open()
    assert (CAUSE in bot.text(issue), model.requests) == (False, [])
    issue.comment("/diagnose", by="maya")
    assert CAUSE in bot.text(issue)
    issue.comment("I will try that tonight.")
    assert (CAUSE in bot.text(issue), len(model.requests)) == (True, 1)


def test_after_a_failure_the_rules_speak_and_only_a_command_asks_again(bot, model):
    model.status = 503
    issue = bot.open()
    assert "language model" not in bot.text(issue)
    bot.look_again(issue)
    model.status = 200
    issue.comment("/diagnose", by="maya")
    assert (CAUSE in bot.text(issue), len(model.requests)) == (True, 2)


def test_silence_is_remembered_until_the_reporter_replies(bot, model):
    model.content = reply()
    issue = bot.open()
    bot.look_again(issue)
    assert (said(issue, bot.login), len(model.requests)) == ([], 1)
    model.content = reply(CAUSE)
    issue.comment("It happens in validation.")
    assert CAUSE in bot.text(issue)


def test_edits_and_new_issues_stop_at_the_caps(bot, model):
    issue = bot.open()
    for count in range(1, 7):
        issue.edit(body=OUT_OF_MEMORY + "Again. " * count)
        bot.settle()
    assert (CAUSE in bot.text(issue), len(model.requests)) == (False, 5)
    assert [CAUSE in bot.text(bot.open()) for _ in range(2)] == [True, False]
    assert len(model.requests) == 6


def test_removed_words_leave_the_models_sentences_even_when_the_bot_stands_back(bot, model):
    model.content = reply("The job on wombat(7) for 张小三同学 shares its card. Stop it.")
    issue = bot.open((FAILURE[0], f"On wombat, for 张小三.\n{OUT_OF_MEMORY}"))
    assert "wombat" in bot.text(issue)
    issue.comment("Looking at it.", by="maya")
    issue.edit(body=OUT_OF_MEMORY)
    text = bot.text(issue)
    assert ("wombat" in text, "张小三" in text, "shares its card" in text) == (False, False, True)
    bot.look_again(issue)
    assert len(model.requests) == 1


def test_the_model_is_shown_the_failing_source(bot, model):
    bot.repo.files["lantern/net.py"] = (
        "def step(batch):\n    kept.append(batch)\n    loss = model(batch).sum()\n"
    )
    bot.open((FAILURE[0], OUT_OF_MEMORY.replace('"train.py"', '"/opt/site-packages/lantern/net.py"')))
    assert "kept.append(batch)" in model.requests[0]["messages"][1]["content"]


def test_the_server_counts_outcomes_and_logs_no_key(server, repo, model):
    configure(repo, ALWAYS)
    model.status = 429
    Bot(repo, "medic", server.settle).open()
    assert server.metric("issue_medic_llm_consultations_total", outcome="rate-limited") == 1
    assert ("rate-limited" in str(server.logs()), KEY in str(server.logs())) == (True, False)
