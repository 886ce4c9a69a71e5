"""What a repository's own rules can do, from its settings file to the comment."""

from datetime import UTC, datetime

import pytest

from bot.domain.errors import InputError
from bot.domain.thread import Thread
from bot.files.models import load_knowledge
from bot.files.rules import read_catalogue, read_rule_file, shipped_catalogue
from bot.files.settings import parse_settings
from bot.offline.rules.examples import problems
from bot.pipeline import catalogue_for, pipeline
from tests.threads import OUT_OF_MEMORY

NOW = datetime(2024, 1, 1, tzinfo=UTC)
ERROR = "CacheError: shard 12 has an old layout"
SHARD = r"match: ['shard (?P<shard>\d+) has']"


def settings_with(fields, more=""):
    return parse_settings(f"{more}\nrules: {{add: [{{id: own, {fields}}}]}}".encode())


def outcome(fields, body=ERROR, title="It stops", more=""):
    thread = Thread(title, body, NOW, repo="acme/lantern")
    return pipeline(thread, settings_with(fields, more), load_knowledge(), NOW)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("text", ["{en: WORDS}", "{zh: WORDS}", "WORDS"])
def test_one_language_is_enough(text, language):
    meaning, cause = text.replace("WORDS", "Old cache"), text.replace("WORDS", "Rebuild it.")
    fields = f"{SHARD}, category: data, meaning: {meaning}, cause: [{cause}]"
    comment = outcome(fields, more=f"language: {language}").comment
    assert "**Old cache**" in comment and "- Rebuild it." in comment


def test_a_reply_asks_nothing_and_leaves_the_category_to_the_classifier():
    found = outcome("match: [out of memory], reply: Use the small preset.", OUT_OF_MEMORY)
    assert "Use the small preset." in found.comment and "cause" not in found.comment
    assert found.diagnosis.category == "out-of-memory" and not found.diagnosis.questions


def test_a_reply_can_answer_a_question():
    fields = "on: prose, match: [android], category: not-a-failure, reply: There is no port."
    assert "There is no port." in outcome(fields, "Is one planned?", "Android version").comment


def test_a_reply_is_never_given_with_a_value_missing():
    assert "Rebuild 12" in outcome(SHARD + ", reply: 'Rebuild {{shard}}'").comment
    assert "Rebuild" not in (outcome(SHARD + ", reply: 'Rebuild {{gpu}}'").comment or "")


def test_a_label_is_applied_where_the_rule_matches_and_never_created():
    fields = f"{SHARD}, reply: Rebuild it., label: 'area: cache'"
    assert [it.color for it in outcome(fields).plan.add_labels if it.name == "area: cache"] == [None]
    assert "area: cache" in outcome(fields, more="mode: labels-only").labels
    assert "area: cache" not in outcome(fields, OUT_OF_MEMORY).labels


@pytest.mark.parametrize(("version", "holds"), [("2.0.3", True), ("2.1.0", False), (None, True)])
def test_a_rule_can_hold_for_some_of_the_projects_versions(version, holds):
    body = f"lantern version: {version}\n\n{ERROR}" if version else ERROR
    comment = outcome(f"{SHARD}, when: {{project_version: '<2.1'}}, reply: Update to 2.1.", body).comment
    assert ("Update to 2.1." in (comment or "")) == holds


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("meaning: Old", "without a `reply` needs `category`"),
        ("category: data", "without a `reply` needs `meaning`"),
        ("reply: {}", "needs a text in `en` or `zh`"),
        ("reply: ' '", "needs a text in `en` or `zh`"),
        ("reply: {eng: Hi}", "the closest valid one is en"),
        ("reply: Hi, cause: [Old]", "or else `detail` and `cause`"),
        ("reply: Hi, general: true", "cannot be `general`"),
        ("reply: Hi, when: {values: {shard: '('}}", "not an RE2 pattern"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_line(fields, words):
    with pytest.raises(InputError, match=f"line 2: .*{words}"):
        settings_with(f"{SHARD}, {fields}")


def test_examples_are_read_under_the_settings():
    when = "when: {framework: [pytorch], values: {project: '^Lantern$'}}"
    fields = f"{SHARD}, {when}, reply: Hi, examples: ['{ERROR}']"
    for more, expected in [("project: {name: Lantern, framework: pytorch}", 0), ("", 1)]:
        settings = settings_with(fields, more)
        catalogue = catalogue_for(settings, shipped_catalogue())
        assert len(list(problems(settings.rules.add[0], catalogue, settings))) == expected


def test_an_own_rule_does_not_lose_its_example_to_a_shipped_one():
    settings = settings_with("match: [memory], reply: Hi, examples: ['RuntimeError: CUDA out of memory.']")
    assert not list(problems(settings.rules.add[0], catalogue_for(settings, shipped_catalogue()), settings))


def test_a_values_pattern_is_checked_and_can_be_a_named_fact(tmp_path):
    text = (
        "format = 2\nfacts.low = '^1'\n[[rule]]\nid = 'a'\nmatch = ['x']\nreply = 'Hi'\nwhen.values.n = '%s'"
    )
    (path := tmp_path / "rules.toml").write_text(text % "{{low}}")
    assert read_rule_file(path).rule[0].when.values == {"n": "^1"}
    path.write_text(text % "(")
    with pytest.raises(InputError, match="when values n: not an RE2 pattern"):
        read_catalogue([path])


def test_a_reply_is_printed_as_it_stands():
    assert "-->\nRebuild 12.\n\n<sub>" in outcome(SHARD + ", reply: 'Rebuild {{shard}}.'").comment
    assert "**Old**.\n\nRebuild.\n" in outcome(f"{SHARD}, meaning: Old, reply: Rebuild.").comment


@pytest.mark.parametrize(
    ("own", "text", "os"),
    [
        ("when.text = ['b']", ("a", "b"), ("linux",)),
        ("when.os = []", ("a",), ()),
        ("when.os = ['ios']", ("a",), ("ios",)),
    ],
)
def test_a_condition_beside_use_is_merged_with_the_shared_one(tmp_path, own, text, os):
    (path := tmp_path / "rules.toml").write_text(
        "format = 2\ncauses.c = {en = 'Old', when = {text = ['a'], os = ['linux']}}\n"
        f"[[rule]]\nid = 'a'\ncategory = 'data'\nmatch = ['x']\nmeaning = 'M'\n"
        f"[[rule.cause]]\nuse = 'c'\n{own}"
    )
    when = read_rule_file(path).rule[0].cause[0].when
    assert (when.text, when.os) == (text, os)
