import pytest

from bot.files.datasets import read_records
from bot.files.models import load_knowledge
from bot.files.rules import read_rule_file
from bot.files.settings import parse_settings
from bot.offline.rules.drafts import as_toml, as_yaml
from bot.offline.rules.examples import problems
from bot.offline.rules.suggestions import uncovered
from bot.pipeline import catalogue_for
from bot.settings import Settings
from tests.cli.running import write_lines
from tests.related.samples import ANSWER

DEFAULTS = Settings()


@pytest.fixture
def suggest(tmp_path):
    def suggest(*errors, answer=None, role="MEMBER", settings=DEFAULTS):
        comments = [{"body": answer, "author_association": role, "url": "reply"}] if answer else []
        issues = [
            {
                "id": at,
                "title": "It fails",
                "body": f"Traceback (most recent call last):\n{it}",
                "comments": comments,
            }
            for at, it in enumerate(errors, 1)
        ]
        records = read_records(write_lines(tmp_path / "issues.jsonl", issues))
        return uncovered(records, settings, load_knowledge())

    return suggest


STALE = ["FluxError: table 3 isn't fresh", "FluxError: table 41 isn't fresh"]


@pytest.mark.parametrize(
    "answer", [None, ANSWER, 'Set `a: "\\t"` # 或\nthen 😀 \u2028run\n/diagnose remember']
)
def test_both_forms_load_as_the_same_rule_and_pass(suggest, tmp_path, answer):
    found = suggest(*STALE, answer=answer)
    (path := tmp_path / "draft.toml").write_text(as_toml(found), "utf-8")
    settings = parse_settings(as_yaml(found).encode())
    (rule,) = settings.rules.add
    assert read_rule_file(path).rule == (rule,) and bool(rule.reply) == bool(answer)
    assert rule.examples and not list(problems(rule, catalogue_for(settings, load_knowledge().catalogue)))
    assert suggest(*STALE, settings=settings) == []


def test_only_a_maintainers_answer_becomes_the_reply(suggest):
    assert suggest(*STALE, answer=ANSWER)[0].rule["reply"] == ANSWER
    assert "reply" not in suggest(*STALE, answer=ANSWER, role="NONE")[0].rule


def test_code_in_an_answer_mentions_nobody(suggest):
    (draft,) = suggest(*STALE, answer="Add this:\n```\n@fresh\n```\n/diagnose remember")
    assert draft.rule["reply"] == "```text\nAdd this:\n@fresh\n```"


@pytest.mark.parametrize("name", ["KeyError", "flux.TableError"])
def test_no_draft_matches_a_bare_exception(suggest, name):
    assert suggest(f"{name}: 3", f"{name}: 41") == []


def test_no_drafts_are_still_valid_settings():
    assert parse_settings(as_yaml([]).encode()) == DEFAULTS
