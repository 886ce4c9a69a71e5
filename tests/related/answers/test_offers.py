import json

import pytest

from bot.files.datasets import read_records
from bot.offline.records import evidence_of, index_of
from bot.related import answers_of
from bot.settings import Settings
from tests.related.samples import ANSWER, EARLIER, LATER, UNRELATED

ISSUE = "https://github.com/acme/lantern/issues/"


def issue(number, text, day, **fields):
    title, body = text
    return {"url": f"{ISSUE}{number}", "title": title, "body": body, "created_at": date(day), **fields}


def date(day):
    return f"2024-01-{day:02}T00:00:00Z"


def reply(day=2, role="MEMBER", body=ANSWER, **fields):
    return {"body": body, "author_association": role, "created_at": date(day), "url": "reply", **fields}


def fix(day, says_fixes=True):
    return {"number": 7, "title": "Stop reading the rule", "merged_at": date(day), "says_fixes": says_fixes}


@pytest.fixture
def look(tmp_path):
    """The matches of an issue opened on the 10th."""

    def look(text=EARLIER, copies=1, **fields):
        fields = {"state": "closed", "comments": [reply()]} | fields
        issues = [*(issue(it + 1, text, 1, **fields) for it in range(copies)), issue(9, LATER, 10)]
        path = tmp_path / "issues.jsonl"
        path.write_text("\n".join(map(json.dumps, issues)))
        records = list(read_records(path))
        return index_of(records, Settings()).matches(
            records[-1].thread(), evidence_of(records[-1], Settings())
        )

    return look


def test_a_maintainers_answer_is_quoted(look):
    (it,) = answers_of(look())
    assert (it.kind, it.name, it.source, it.quote, it.standing) == (
        "issue",
        "#1",
        "reply",
        ANSWER,
        "answered",
    )
    assert it.clues["likeness"] > 0.5 and it.clues["same_error"] == it.clues["same_frames"] == 1
    assert all(0 <= value <= 1 for value in it.clues.values())


def test_anyone_elses_is_only_linked(look):
    ((linked,), (quoted,)) = answers_of(look(comments=[reply(role="NONE")])), answers_of(look())
    assert (linked.source, linked.quote) == ("reply", None)
    assert linked.clues["likeness"] < quoted.clues["likeness"]
    assert linked.clues.keys() == quoted.clues.keys()


def test_the_same_words_are_offered_once(look):
    assert len(answers_of(look(copies=3))) == 1


@pytest.mark.parametrize("fields", [{"text": UNRELATED}, {"comments": []}, {"comments": [reply(bot=True)]}])
def test_nothing_is_offered_without_a_close_issue_that_was_answered(look, fields):
    assert answers_of(look(**fields)) == ()


def test_an_open_issue_is_known(look):
    (it,) = answers_of(look(state="open", comments=[]))
    assert (it.standing, it.source, it.quote) == ("known", f"{ISSUE}1", None)


def test_an_issue_sees_the_thread_as_it_was_on_its_day(look):
    (match,) = look(comments=[reply(day=11)], closed_at=date(12), linked_prs=[fix(12)])
    assert (match.entry.fate.outcome, match.entry.fate.fix) == ("open", None)
    assert [(it.standing, it.quote) for it in answers_of([match])] == [("known", None)]


@pytest.mark.parametrize(("day", "confirmed"), [(3, 1), (11, 0)])
def test_a_confirmation_counts_once_it_is_written(look, day, confirmed):
    thanks = reply(day, "NONE", "That worked, thanks!", author="ana")
    (it,) = answers_of(look(author="ana", comments=[reply(), thanks]))
    assert it.clues["confirmed"] == confirmed


def test_the_pull_request_that_fixed_it_is_carried(look):
    (match,) = look(comments=[], linked_prs=[fix(3), fix(4, says_fixes=False), {"number": 8}, "?"])
    found = match.entry.fate.fix
    assert (found.number, found.title, found.merged_at.day) == (7, "Stop reading the rule", 3)
    assert answers_of([match])[0].clues["has_fix"] == 1
