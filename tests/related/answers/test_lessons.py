import json

import pytest

from bot.files.datasets import read_records
from bot.offline.records import evidence_of, index_of
from bot.related import TEACHES, Reply, answers_of, merit
from bot.settings import Settings
from tests.related.answers.test_offers import issue, reply
from tests.related.samples import ANSWER, EARLIER, LATER, QUESTION, SAME_QUESTION, traceback

WORDS = "Our wheel for that platform is being rebuilt.\nThe nightly one is unaffected."
REMEMBER, FORGET = "/diagnose remember", "/diagnose forget"
TEACH = f"{WORDS}\n\n{REMEMBER}"


def say(body, day=2, author="maya", role="MEMBER"):
    return reply(day, role, body, author=author)


@pytest.fixture
def answers(tmp_path):
    """For an issue opened on the 10th, after one for each list of replies."""

    def answers(*threads, old=EARLIER, new=LATER, others=(), **options):
        texts = [*((old, it) for it in threads), *((it, []) for it in others)]
        issues = [issue(n, text, 1, state="closed", comments=it) for n, (text, it) in enumerate(texts, 1)]
        path = tmp_path / "issues.jsonl"
        path.write_text("\n".join(map(json.dumps, [*issues, issue(999, new, 10)])))
        *_, last = records = list(read_records(path))
        matches = index_of(records, Settings()).matches(last.thread(), evidence_of(last, Settings()))
        return answers_of(matches, **options)

    return answers


def taught(answers):
    return [it.quote for it in answers if it.remembered]


@pytest.mark.parametrize(
    "replies",
    [
        [say(TEACH)],
        [say(f"/Diagnose remember please\r\n{WORDS}")],
        [say(f"Hi @ana, {TEACH}")],
        [say(WORDS), say("Same here.", author="sam", role="NONE"), say(REMEMBER)],
        [say(WORDS), say(f"Thanks!\n{REMEMBER}")],
        [say(f"{ANSWER}\n{REMEMBER}"), say(FORGET), say(TEACH)],
    ],
)
def test_the_answer_is_quoted_whole_less_the_command(answers, replies):
    assert taught(answers(replies)) == [WORDS]


@pytest.mark.parametrize(
    "replies",
    [
        [say(TEACH, role="NONE")],
        [say(WORDS, author="sam", role="NONE"), say(REMEMBER)],
        [say(f"{WORDS}\n\n> {REMEMBER}")],
        [say(f"{WORDS}\n```\n{REMEMBER}\n```")],
        [say(TEACH, day=11)],
    ],
)
def test_nothing_else_teaches(answers, replies):
    assert taught(answers(replies)) == []


def test_it_is_found_among_many_closer_issues(answers):
    assert taught(answers([say(TEACH)], others=[LATER] * 60)) == [WORDS]


def test_another_error_does_not_get_it(answers):
    assert taught(answers([say(TEACH)], new=(LATER[0], traceback("regularizer")))) == []


@pytest.mark.parametrize(("file", "quotes"), [("boxes", [WORDS]), ("audio", [])])
def test_a_vague_error_must_come_from_the_same_code(answers, file, quotes):
    log = '  File "{}.py", line 3, in load\n    row[4]\nIndexError: list index out of range'
    old, new = ("It stops", log.format("boxes")), ("Crash", log.format(file))
    assert taught(answers([say(TEACH)], old=old, new=new)) == quotes


def test_a_question_can_be_taught(answers):
    assert taught(answers([say(TEACH)], old=QUESTION, new=SAME_QUESTION)) == [WORDS]


def test_what_is_forgotten_does_not_return_as_an_ordinary_answer(answers):
    teach = say(f"{ANSWER}\n{REMEMBER}")
    assert answers([teach, say(FORGET, 3)]) == ()
    assert answers([teach], [say(FORGET, 3)]) == ()
    assert answers([teach], forgotten=True) == ()


@pytest.mark.parametrize("forget", [say(FORGET, 3, role="NONE"), say(FORGET, 1), say(FORGET, 11)])
def test_only_a_maintainer_forgets_and_only_what_came_before(answers, forget):
    assert taught(answers([say(TEACH)], [forget])) == [WORDS]


def test_the_latest_lesson_replaces_the_others(answers):
    found = answers([say(TEACH, 5)], [say(f"{ANSWER}\n{REMEMBER}", 3)])
    assert [(it.name, it.quote) for it in found] == [("#1", WORDS)]


def test_a_long_answer_is_cut_and_a_secret_masked(answers):
    token = "ghp_" + "a1B2" * 9
    steps = "\n".join(f"Step {number} uses {token}" for number in range(40))
    (quote,) = taught(answers([say(f"{steps}\n{REMEMBER}")]))
    assert token not in quote and quote.endswith("…") and quote.count("\n") < 15


@pytest.mark.parametrize("body", [TEACH, REMEMBER, FORGET])
def test_a_store_can_tell_a_lesson_by_its_merit(body):
    assert merit(Reply(body, by_maintainer=True)) == TEACHES > merit(Reply(body))
