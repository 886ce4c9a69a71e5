import re

import pytest

from bot.files.rules import read_rule_file, shipped_catalogue
from bot.offline.rules.suggestions import shared_pattern
from tests.cli.running import OUT_OF_MEMORY, TOKEN, run, write_lines

OWN_RULE = """
rules:
  add:
    - id: wrong-flux
      category: data
      match: ['flux table \\d+ is stale']
      meaning: {en: The flux table is old, zh: 表已过期}
      examples: ['FluxError: flux table 3 is stale']
      counterexamples: ['FluxError: flux table %s']
"""


def test_list_has_a_line_for_each_rule():
    assert {line.split()[0] for line in run("rules", "list").out.splitlines()} == set(
        shipped_catalogue().rules
    )


@pytest.mark.parametrize(
    ("ending", "status", "words"),
    [("is new", 0, "1 passed, 0 failed"), ("4 is stale", 1, "wrong-flux: matches counterexample 1")],
)
def test_a_repositorys_own_rule_is_tested(tmp_path, ending, status, words):
    settings = tmp_path / "issue-medic.yml"
    settings.write_text(OWN_RULE % ending)
    ran = run("rules", "test", "wrong-flux", "--settings", settings)
    assert ran.status == status
    assert words in ran.out


def test_an_unknown_rule_is_refused():
    assert "no-such-id: no such rule" in run("rules", "test", "no-such-id").refusal


def test_explain_names_the_rule_and_the_terms():
    report = OUT_OF_MEMORY.encode()
    rule = run("diagnose", "--json", "-", stdin=report).objects[0]["findings"][0]["rule"]
    out = run("rules", "explain", "-", stdin=report).out
    assert f"Advice: from the rule {rule}" in out
    assert "weight for out-of-memory" in out
    assert re.search(r"of memory +\w+ +\d\.\d+", out)


def test_suggest_drafts_a_working_rule_for_what_recurs_and_is_not_covered(tmp_path):
    errors = [
        f"FluxError: table {n} in /srv/run{n}/flux.db isn't fresh (token={TOKEN})" for n in (3, 41, 500)
    ]
    bodies = [f"Traceback (most recent call last):\n{it}" for it in [*errors, "OnceError: seen only once"]]
    issues = [
        {"url": f"https://github.com/acme/x/issues/{number}", "title": "It fails", "body": body}
        for number, body in enumerate([*bodies, OUT_OF_MEMORY, OUT_OF_MEMORY], 1)
    ]
    out = run("rules", "suggest", write_lines(tmp_path / "issues.jsonl", issues)).out
    assert re.findall(r"issues/(\d)", out) == ["1", "2", "3"]
    assert TOKEN not in out
    draft = tmp_path / "draft.toml"
    draft.write_text(out, "utf-8")
    (rule,) = read_rule_file(draft).rule
    assert re.search(rule.match[0], "FluxError: table 7 in /a/b/c isn't fresh (token=[REDACTED])")
    assert "1 passed, 0 failed" in run("rules", "test", draft).out


def test_a_draft_pattern_keeps_what_the_messages_share():
    assert shared_pattern(["no op conv2d (v2) here", "no op pool (v2) here"]) == r"no op.*\(v2\) here"


def test_suggest_prints_rules_for_the_settings(tmp_path):
    issues = [{"title": "It fails", "body": f"FluxError: table {n} is stale"} for n in (3, 41)]
    settings = tmp_path / "issue-medic.yml"
    settings.write_text(run("rules", "suggest", write_lines(tmp_path / "issues.jsonl", issues), "--yaml").out)
    assert "1 passed" in run("rules", "test", "fluxerror-table-is-stale", "--settings", settings).out
