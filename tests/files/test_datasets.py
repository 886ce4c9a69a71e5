import csv
import gzip
import io
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.domain.errors import InputError
from bot.files.datasets import is_data_set, parse_records, read_all, read_records

BODY = '运行训练脚本时报错，请问如何解决？\n\n  File "train.py", line 3; 显存不足'
ISSUES = [
    {"id": "a", "title": "训练时显存不足", "body": BODY, "labels": ["bug", "good first issue"]},
    {"id": "b", "title": "How, exactly?", "body": "", "labels": []},
]
LINES = "".join(json.dumps(issue, ensure_ascii=False) + "\n" for issue in ISSUES)


def table(delimiter=",", header=("id", "title", "body", "labels"), labels=", ".join):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerows([header, *([it["id"], it["title"], it["body"], labels(it["labels"])] for it in ISSUES)])
    return text.getvalue()


def read(content):
    return list(parse_records("issues", content if isinstance(content, bytes) else content.encode()))


def essentials(records):
    return [{"id": it.id, "title": it.title, "body": it.body, "labels": list(it.labels)} for it in records]


FORMS = {
    "JSON Lines": LINES,
    "blank lines": "\n" + LINES.replace("}\n", "}\r\n \r\n"),
    "array": json.dumps(ISSUES),
    "indented": json.dumps(ISSUES, indent=2),
    "paginated": json.dumps(ISSUES[:1]) + json.dumps(ISSUES[1:]),
    "jq": "".join(json.dumps(issue, indent=2) + "\n" for issue in ISSUES),
    "search results": json.dumps({"total_count": 2, "items": ISSUES}),
    "label objects": json.dumps(
        [it | {"labels": [{"name": name} for name in it["labels"]]} for it in ISSUES]
    ),
    "null and absent": json.dumps([ISSUES[0], {"id": "b", "title": "How, exactly?", "labels": None}]),
    "pandas": json.dumps([ISSUES[0], ISSUES[1] | {"body": float("nan")}]),
    "CSV": table(),
    "TSV": table("\t"),
    "semicolons": "sep=;\r\n" + table(";", labels=";".join),
    "title and gaps": "Open issues, March\r\n,,,\r\n" + table() + ",,,\r\n\r\nTotal,,,\r\n",
    "other names": table(header=("Issue key", " Summary", "DESCRIPTION", "Labels")),
    "Python lists": table(labels=repr),
    "JSON cells": table(labels=lambda names: json.dumps([{"name": name} for name in names])),
    "CRLF in cells": table().replace("\r\n", "\n").replace("\n", "\r\n"),
    "gzip": gzip.compress(LINES.encode()),
    **{f"CSV in {name}": table().encode(name) for name in ("utf-8-sig", "utf-16", "gbk")},
    **{f"JSON in {name}": LINES.encode(name) for name in ("utf-8-sig", "utf-16", "gbk")},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_issues(form):
    assert essentials(read(FORMS[form])) == ISSUES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
def test_a_file_longer_than_the_sample_of_its_encoding(monkeypatch, encoding):
    monkeypatch.setattr("bot.files.text.SAMPLE_BYTES", 1002)
    assert essentials(read((LINES * 30).encode(encoding))) == ISSUES * 30


@given(st.text(st.characters(codec="ascii", min_codepoint=9, exclude_characters="\r\x0e\x0f\x1b")))
def test_a_cell_comes_back_as_it_was_written(body):
    text = io.StringIO()
    csv.writer(text).writerows([["title", "body"], ["A title", body]])
    assert [it.body for it in read(text.getvalue())] == [body]


def test_accents_in_utf_8_are_not_taken_for_gbk():
    titles = ["Saë Gâvö-Diçsôbé"]
    cells = "".join(f"{it},RuntimeError: CUDA out of memory,bug,2024-03-15\n" for it in titles)
    assert [it.title for it in read(f"title,body,labels,created\n{cells}")] == titles


def test_a_very_long_cell():
    assert len(read(f"title,body\nlong,{'x' * 300_000}\n")[0].body) == 300_000


def test_jira_repeats_the_label_column():
    assert read("Summary,Labels,Labels,Description\nslow,io,s3,It is\n")[0].labels == ("io", "s3")


def test_what_gh_prints():
    comment = {
        "id": "IC_kwDO",
        "author": {"login": "maya"},
        "authorAssociation": "MEMBER",
        "createdAt": "2024-03-02T00:00:00Z",
        "body": "Fixed",
        "reactionGroups": [{"content": "THUMBS_UP", "users": {"totalCount": 2}}],
    }
    issue = {"title": "t", "body": "b", "url": "https://github.com/acme/x/issues/7", "state": "CLOSED"}
    (record,) = read(json.dumps([issue | {"author": {"login": "rita"}, "comments": [comment]}]))
    assert (record.id, record.repo, record.number) == ("acme/x#7", "acme/x", 7)
    assert (record.state, record.author) == ("closed", "rita")
    (reply,) = record.comments
    assert (reply.author, reply.by_maintainer, reply.reactions["+1"]) == ("maya", True, 2)
    assert reply.created_at == datetime(2024, 3, 2, tzinfo=UTC)


def test_a_rest_array_loses_its_pull_requests():
    issue = {
        "id": 901,
        "url": "https://api.github.com/repos/acme/x/issues/7",
        "html_url": "https://github.com/acme/x/issues/7",
        "title": "t",
        "body": None,
        "user": {"login": "rita"},
        "comments": 3,
    }
    (record,) = read(json.dumps([issue, issue | {"pull_request": {"url": "..."}}]))
    assert (record.id, record.url, record.author, record.comments) == ("901", issue["html_url"], "rita", ())


def test_ids_where_there_are_none():
    assert [it.id for it in read("number,title,body\n12,a,b\n\n,c,d\n")] == ["#12", "issues:2"]


def test_a_thread_is_the_issue_as_just_opened():
    issue = ISSUES[0] | {"state": "closed", "comments": [{"body": "Fixed"}]}
    thread = read(json.dumps(issue))[0].thread()
    assert (thread.body, thread.is_open, thread.labels, thread.comments) == (BODY, True, (), ())


def test_lone_surrogates_and_control_characters():
    assert read(r'{"title": "a\ud800", "body": "\u0000b"}')[0].title == "a?"


def dates(*texts):
    return [it.created_at for it in read("title;body;Created\n" + "".join(f"t;b;{it}\n" for it in texts))]


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-15T12:00:00Z",
        "2024-03-15 20:00:00+08:00",
        "2024/3/15 12:00",
        "15.03.2024 12:00",
        "3/15/2024 12:00 PM",
        "15/Mar/24 12:00 PM",
        "March 15, 2024 12:00",
        "2024年3月15日 12:00",
        "2024/3/15 下午12:00",
        "2024年3月15日 下午8:00 GMT+8",
        "2024-03-15 07:00 UTC-05:00",
        "Fri Mar 15 2024 20:00:00 GMT+0800 (China Standard Time)",
        "Fri Mar 15 12:00:00 CST 2024",
        "2024年3月15日 12时00分",
        "2024年03月15日 星期五 下午12点0分0秒",
        "24年3月15日12时",
        "3/15/24 12:00",
        "12:00 15/03/2024",
        "45366.5",
        "1710504000",
        "1710504000000",
    ],
)
@pytest.mark.filterwarnings("error")
def test_dates(text):
    assert dates(text, "") == [datetime(2024, 3, 15, 12, tzinfo=UTC), None]


@pytest.mark.parametrize(("later", "month"), [("25/02/2024", 2), ("02/25/2024", 1)])
def test_another_row_settles_whether_the_day_comes_first(later, month):
    assert dates("01/02/2024", later)[0].month == month


@pytest.mark.parametrize(("first", "other"), [("24/3/15", "24/3/5"), ("15/3/24", "5/3/24")])
def test_another_row_settles_whether_the_year_comes_first(first, other):
    assert dates(first, other)[0] == datetime(2024, 3, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("24/3/15", "could have the day or the year first"),
        ("24-03-15 14:30", "could have the day or the year first"),
        ("240315", "or the year first"),
        ("Mar-24", "does not say which year"),
        ("3月15日", "does not say which year"),
        ("14:30", "does not say which year"),
        ("31/31/2024", "is not a date"),
    ],
)
def test_a_date_is_never_guessed(text, why):
    with pytest.raises(InputError, match=f"line 2: created: .*{why}"):
        dates(text)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("title,body,date\na,b,\nc,d,01/02/2024\n", "issues, line 3: date: '01/02/2024' could have the day"),
        ("title,body,date\na,b,soon\n", "issues, line 2: date: 'soon' is not a date"),
        ('title,body\na,"two\nlines"\nb,"open\nc,d\n', "issues, line 4: unexpected end of data"),
        ("title,body\na,b,c\n", "issues, line 2: 3 cells under 2 column names"),
        ("name,note\na,b\n", "header names `title` and `body`"),
        (LINES + '{"title": "cut", "body": "b"\n' + LINES, "issues, line 3: not valid JSON"),
        (LINES + '{"title": "cut", "body": "b', "issues, line 3: not valid JSON"),
        (LINES + "oops\n", "issues, line 3: not valid JSON"),
        ('[\n{"title": "a", "body": "b"},\noops\n]', "issues, line 3: not valid JSON"),
        ('[\n{"title": "a", "body": "b"},\n7\n]', "issues, line 3: expected an issue"),
        ('[{"title": "a"}, {"title": "b"}]', "issues, line 1: no `body` field"),
        ('{"title": "a", "body": ["b"]}', "issues, line 1: body: expected text"),
        ('{"title": "a", "body": "b", "export_format": 2}', "written by a newer issue-medic"),
        ("[" * 100_000, "too deep"),
        (gzip.compress(LINES.encode(), mtime=0)[:-12], "issues: the gzip data is damaged"),
        (b"PK\3\4", "issues: a workbook"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_fault_is_named_with_its_line(content, message):
    with pytest.raises(InputError) as error:
        read(content)
    assert message in str(error.value)


def test_issues_arrive_before_the_rest_of_the_file_is_parsed():
    assert next(parse_records("issues", (LINES + "oops").encode())).id == "a"


def test_missing_and_empty_files(tmp_path):
    path = tmp_path / "issues.csv"
    with pytest.raises(InputError, match=r"issues\.csv: No such file"):
        list(read_records(path))
    path.touch()
    with pytest.raises(InputError, match="holds no issues"):
        read_all([path])


@pytest.mark.parametrize(
    "report",
    [
        "| title | description |\n| - | - |\n| a | b |",
        "Title | Description\n:-- | --:\nGPU | A100",
        "Subject\tDescription\nGPU\tA100\n\nIt crashes",
        '{"lr": 0.1}',
        "[INFO] up",
        "",
    ],
)
def test_a_report_is_not_taken_for_a_data_set(report):
    assert not is_data_set(report.encode())
