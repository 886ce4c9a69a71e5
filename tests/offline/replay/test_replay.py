import json
import os
import re

from tests.cli.running import OUT_OF_MEMORY, QUESTION, run, write_lines

OPENED = {"author": "rita", "created_at": "2024-03-01T10:00:00Z"}
OOM = OPENED | {"title": "CUDA out of memory", "body": OUT_OF_MEMORY}
VAGUE = OPENED | {
    "title": "Training fails with an error",
    "body": "When I run train.py it crashes with an error.",
}


def replay(tmp_path, issues, *options):
    page = tmp_path / "replay.html"
    ran = run("replay", write_lines(tmp_path / "issues.jsonl", issues), "--html", page, *options)
    assert ran.status == 0, ran.err
    return json.loads(re.search(r'application/json">(.*?)</script>', page.read_text("utf-8"))[1])


def said(author, body, hour, association="NONE"):
    at = f"2024-03-01T{hour}:00:00Z"
    return {"author": author, "author_association": association, "body": body, "created_at": at}


def changes(issue):
    return [[words for words, _ in step["changes"]] for step in issue["steps"]]


def test_issues_come_in_date_order_with_what_the_bot_would_do(tmp_path):
    question = {"title": "Release of the weights?", "body": QUESTION, "created_at": "2021-01-01"}
    silent, diagnosed = replay(tmp_path, [OOM, question])
    assert (silent["actions"], silent["comment"]) == (["silent"], None)
    assert {"comment", "label"} <= set(diagnosed["actions"])
    assert "<pre><code" in diagnosed["comment"]


def test_settings_are_previewed(tmp_path):
    settings = tmp_path / "issue-medic.yml"
    settings.write_text("mode: labels-only\nlabels: {out-of-memory: oom}")
    (issue,) = replay(tmp_path, [OOM], "--settings", settings)
    assert (issue["actions"], issue["labels"]) == (["label"], ["oom"])


def test_it_steps_through_a_thread(tmp_path):
    comments = [
        said("sam", "Same here", 11),
        said("rita", OUT_OF_MEMORY, 12),
        said("maya", "/diagnose off", 13, "MEMBER"),
        said("sam", "Thanks", 14),
    ]
    (issue,) = replay(tmp_path, [VAGUE | {"comments": comments}])
    assert "needs-info" in issue["labels"]
    assert changes(issue) == [
        [],
        [
            "edits its comment",
            "posts a comment",
            "removes the label needs-info",
            "adds the label failure: out-of-memory",
        ],
        ["edits its comment", "removes the label failure: out-of-memory", "reacts with eyes"],
        [],
    ]


def test_only_an_earlier_issue_is_linked_and_never_the_issue_itself(tmp_path):
    later = OOM | {"created_at": "2024-06-01", "url": "https://forge.example/later"}
    first = OOM | {"url": "https://forge.example/first", "comments": [said("rita", "On two cards too", 11)]}
    one, two = map(json.dumps, ([it["comment"], it["steps"]] for it in replay(tmp_path, [later, first])))
    assert "forge.example" not in one
    assert "forge.example/first" in two


def test_closing_takes_needs_info_away(tmp_path):
    (issue,) = replay(tmp_path, [VAGUE | {"state": "closed", "closed_at": "2024-04-01"}])
    assert changes(issue) == [["removes the label needs-info"]]


def test_comments_without_authors_or_times_are_not_played(tmp_path):
    (issue,) = replay(tmp_path, [VAGUE | {"created_at": None, "comments": [{"body": OUT_OF_MEMORY}]}])
    assert issue["steps"] == []


def test_an_output_keeps_its_link_and_permissions_and_is_never_a_pipe(tmp_path):
    data = write_lines(tmp_path / "issues.jsonl", [OOM])
    page, link, pipe = (tmp_path / name for name in ("page.html", "link.html", "pipe"))
    page.touch(0o600)
    link.symlink_to(page)
    assert run("replay", data, "--html", link).status == 0
    assert link.is_symlink() and "Replay" in page.read_text() and page.stat().st_mode & 0o777 == 0o600
    os.mkfifo(pipe)
    assert "not a regular file" in run("replay", data, "--html", pipe).refusal
    assert pipe.is_fifo()
