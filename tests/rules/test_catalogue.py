import re

import pytest

from bot.cli.options import settings_from
from bot.files.rules import CATALOGUE as FOLDER
from bot.files.rules import read_catalogue, read_table, shipped_catalogue
from bot.offline.rules.examples import problems
from bot.rules.lint import duplicates

CATALOGUE = read_catalogue(sorted(FOLDER.rglob("*.toml")))
EVIDENCE_VALUES = {
    *("operator", "error_type", "repeats", "nan_at", "exploded_at", "zero_steps", "workers"),
    *("framework_version", "project_version", "python", "cuda", "cuda_driver", "cudnn", "gpu"),
    *("project", "raised_in", "frame_place", "frame_function", "frame_code"),
}


def placeholders(text):
    return set(re.findall(r"\{\{(\w+)\}\}", text))


@pytest.mark.parametrize("rule", CATALOGUE.rules.values(), ids=lambda rule: rule.id)
def test_rule(rule):
    assert rule.examples
    assert rule.counterexamples
    assert list(problems(rule, CATALOGUE)) == []

    assert all(cause.id for cause in rule.cause)
    conditional = [it for it in rule.cause if it.signs or (it.when and it.when.is_pointed)]
    assert [it.id for it in conditional if not it.example] == []

    known = EVIDENCE_VALUES | set(re.findall(r"\(\?P<(\w+)>", "".join(rule.match + rule.capture)))
    assert not placeholders(rule.meaning.en)
    for text in filter(None, (rule.meaning, rule.detail, *rule.cause)):
        assert placeholders(text.en) == placeholders(text.zh) <= known
        assert re.search("[一-鿿]", text.zh)
        for sentence in (text.en, text.zh):
            assert sentence.count("`") % 2 == 0
            assert not re.search(r"@|#\d|<[a-zA-Z/!]|\*|__|\n", re.sub("`[^`]*`", "", sentence)), (
                "needs backticks"
            )


def test_nothing_is_said_twice():
    assert list(duplicates(map(read_table, FOLDER.rglob("*.toml")))) == []


def test_the_lint_finds_each_kind_of_copy():
    pattern = "a long pattern that was pasted from one rule into the next"
    rules = [{"id": f"r{n}", "match": [f"error {n}"], "when": {"text": [pattern]}} for n in range(4)]
    rules += [{"id": name, "match": ["boom"], "cause": [{"id": "a", "en": "Look."}]} for name in "xy"]
    rules += [{"id": "z", "cause": [{"use": "a"}, {"id": "a"}]}]
    found = "\n".join(duplicates([{"rule": rules}]))
    for fault in (
        "4 rules, such as r0",
        "x and y match the same",
        "x and y repeat a cause",
        "z has the cause a twice",
    ):
        assert fault in found


def test_settings_can_disable_a_rule_that_has_gone(tmp_path):
    assert CATALOGUE.retired
    assert CATALOGUE.retired.isdisjoint(CATALOGUE.rules)
    (path := tmp_path / "settings.yml").write_text(f"rules: {{disable: {sorted(CATALOGUE.retired)}}}")
    assert set(settings_from(path).rules.disable) == CATALOGUE.retired


def test_no_advice_weakens_a_machine_without_naming_the_risk():
    risky = re.compile(
        r"--ipc[= ]host|iommu=|(isabl|urn).{0,20}(IOMMU|ACS)|[ `]0\.0\.0\.0"
        r"|docker. group|SYS_ADMIN|--privileged|--net(work)?[= ]host|chmod.{0,4}777"
    )
    warned = re.compile(r"(?i)risk|expose|weaken|isolat|protect|anyone|root|trust|network")
    causes = [it.en for rule in CATALOGUE.rules.values() for it in rule.cause if risky.search(it.en)]
    assert causes
    assert [it for it in causes if not warned.search(it)] == []


def test_reading_rules_as_they_match_gives_the_checked_catalogue():
    shipped = shipped_catalogue()
    assert shipped.rules == CATALOGUE.rules
    assert (shipped.questions, shipped.retired) == (CATALOGUE.questions, CATALOGUE.retired)
    for entry in shipped._entries.values():
        assert (entry.category, entry.on, tuple(entry.match)) == (
            entry.rule.category,
            entry.rule.on,
            entry.rule.match,
        )
