import json

import pytest

from tests.cli.running import OUT_OF_MEMORY, run, write_lines
from tests.llm.endpoint import CAUSE, KEY
from tests.offline.replay.test_replay import OOM, replay, said
from tests.ways import environment, invoke


@pytest.fixture
def report(model, tmp_path):
    (path := tmp_path / "report.txt").write_text(OUT_OF_MEMORY)
    with environment(model.env | {"XDG_CACHE_HOME": str(tmp_path / "cache")}):
        yield path


def test_nothing_leaves_without_the_flag_and_the_printed_request_is_the_one_sent(model, report):
    (printed,) = run("prompt", report, "--json").objects
    assert ("llm" in run("diagnose", report, "--json").objects[0], model.requests) == (False, [])
    (result,) = run("diagnose", report, "--json", "--llm").objects
    assert model.requests == [printed]
    assert CAUSE in result["comment"]
    assert result["llm"] == {"outcome": "answered", "whose": "reporter", "tokens": 1000}
    assert KEY not in run("prompt", report).out


def test_a_failure_is_a_warning_and_is_not_saved(model, report):
    model.status = 500
    ran = run("diagnose", report, "--llm")
    assert (ran.status, "server-error" in ran.err) == (0, True)
    model.status = 200
    assert "language model" in " ".join(run("diagnose", report, "--llm").out.replace("│", "").split())


def test_replay_shows_three_answers_and_a_second_run_is_free(model, report, tmp_path):
    issues = [OOM | {"comments": [said("sam", "Same", 11), said("maya", "Lower it.", 12, "MEMBER")]}]
    first = run("replay", write_lines(tmp_path / "a.jsonl", issues), "--html", tmp_path / "a.html", "--llm")
    assert first.out.startswith("Will make 1 call to tiny")
    (view,) = replay(tmp_path, issues, "--llm")
    assert ("validation loader" in view["model"]["comment"], view["answer"]["text"]) == (True, "Lower it.")
    assert len(model.requests) == 1


def test_a_damaged_saved_answer_is_asked_for_again(model, report, tmp_path):
    run("diagnose", report, "--llm")
    (saved,) = tmp_path.glob("cache/issue-medic/answers/*")
    saved.write_bytes(saved.read_bytes()[:30])
    assert (run("diagnose", report, "--llm").status, len(model.requests)) == (0, 2)
    assert json.loads(saved.read_bytes())["format"] == 1


def test_a_projects_unreadable_file_is_a_warning(report, tmp_path):
    (tmp_path / "README.md").symlink_to("missing")
    for command in (["diagnose"], ["rules", "explain"]):
        ran = run(*command, report, "--project", tmp_path)
        assert (ran.status, "README.md: left out" in ran.err) == (0, True)


def test_check_tests_the_endpoint(model, github, tmp_path):
    variables = github.env("token") | model.env | {"DATABASE_URL": f"sqlite:///{tmp_path}/db"}
    assert "tiny answers at" in invoke(variables, "check").output
    model.status = 401
    ran = invoke(variables, "check")
    assert (ran.exit_code, "check the key" in ran.output) == (1, True)


def test_the_terminal_marks_a_cause_that_is_too_unsure_to_post_as_a_guess(report, tmp_path):
    (settings := tmp_path / "issue-medic.yml").write_text("thresholds: {comment: 1}")
    out = run("diagnose", report, "--settings", settings).out
    assert ("a guess, too unsure to post" in out, "% that a comment helps" in out) == (True, True)
