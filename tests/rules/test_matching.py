import hashlib

import pytest

from bot.domain.errors import InputError
from bot.domain.evidence import Environment, Error, Evidence, Progress
from bot.files.rules import read_catalogue, read_rule_file
from bot.rules.matching import Catalogue
from bot.rules.schema import Rule
from bot.rules.subject import Subject

TEXT = {"en": "x", "zh": "甲"}


def rule(id, *match, **fields):
    return Rule(id=id, category=fields.pop("category", "data"), match=match, meaning=TEXT, **fields)


def matched(rules, **evidence):
    evidence = {"title": "", "prose": "", "log": "", "language": "en"} | evidence
    return Catalogue(rules, []).match(Subject(Evidence(**evidence)))


def ids(rules, **evidence):
    return [match.rule.id for match in matched(rules, **evidence)]


def test_rules_rank_by_what_they_rest_on():
    rules = [
        rule("warning", "careful", on="log", general=True),
        rule("symptom", "stuck", on="prose"),
        rule("echo", "queue closed"),
        rule("family", "KeyError", general=True),
        rule("earlier-line", "disk full", on="log"),
        rule("exact", "KeyError: 'lr'"),
    ]
    assert ids(
        rules,
        prose="It is stuck",
        log="careful\ndisk full",
        error=Error("KeyError: 'lr'"),
        other_errors=(Error("queue closed"),),
    ) == ["exact", "earlier-line", "family", "echo", "symptom", "warning"]


def test_a_symptom_counts_only_near_the_start():
    rules, story = [rule("a", "stuck", on="prose")], "We train a detector. " * 50
    assert ids(rules, prose=f"It is stuck. {story}") == ids(rules, title="Stuck", prose=story) == ["a"]
    assert ids(rules, prose=f"{story} Last year it got stuck.") == []


def test_more_conditions_win_and_then_the_longer_match():
    rules = [rule("short", "bad"), rule("long", "bad label"), rule("fussy", "bad", when={"text": ["voc"]})]
    assert ids(rules, prose="VOC data", error=Error("bad label")) == ["fussy", "long", "short"]


def test_values_come_from_the_error_the_report_and_the_evidence():
    [match] = matched(
        [rule("a", r"id (?P<id>\d+)(?P<absent>x)?", capture=[r"batch=(?P<batch>\d+)"])],
        prose="用了 batch=32",
        error=Error("越界 id 77", operator="gather"),
    )
    assert match.values == {"id": "77", "batch": "32", "operator": "gather"}


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ({"framework": ["paddle"]}, True),
        ({"framework": ["pytorch", "unknown"]}, False),
        ({"os": ["windows"]}, False),
        ({"os": ["windows", "unknown"]}, True),
        ({"version": ">=3"}, True),
        ({"version": "<3"}, False),
        ({"python": "<3"}, True),
        ({"facts": ["loss-zero", "error"]}, True),
        ({"facts": ["finished"]}, False),
        ({"not_facts": ["version-known"]}, False),
        ({"not_text": ["DOCKER"]}, False),
        ({"text": ["docker"], "error": ["got 5"], "prose": ["docker"]}, True),
        ({"error": ["docker"]}, False),
        ({"not_error": ["docker"], "not_prose": ["got 5"]}, True),
        ({"not_error": ["got 5"]}, False),
        ({"title": ["docker"]}, False),
        ({"title": ["slow"]}, True),
        ({"prose": ["got 5"]}, False),
        ({"not_prose": ["docker"]}, False),
        ({"values": {"got": "^5$"}}, True),
        ({"values": {"other": "."}}, False),
        ({"equal": ["got", "size"]}, True),
        ({"equal": ["other", "another"]}, False),
    ],
)
def test_conditions(when, holds):
    found = ids(
        [rule("a", r"got (?P<got>\d) of (?P<size>\d)", when=when)],
        title="Slow",
        prose="in Docker",
        error=Error("got 5 of 5"),
        environment=Environment("paddle", "3.0.0rc1"),
        progress=Progress(zero_steps=9),
    )
    assert bool(found) == holds


@pytest.mark.parametrize(("rules", "words"), [(1500, 1), (300, 20)])
def test_a_catalogue_may_outgrow_one_filter(rules, words):
    def word(*seed):
        return hashlib.sha1(repr(seed).encode()).hexdigest()

    many = [rule(f"r{at}", "|".join(word(at, it) for it in range(words))) for at in range(rules)]
    wanted = (0, rules // 2, rules - 1)
    assert ids(many, error=Error(" ".join(word(at, 0) for at in wanted))) == [f"r{at}" for at in wanted]


def test_a_name_may_be_captured_in_several_branches_and_equal_ignores_case():
    twice = rule("a", r"no (?P<name>\w+)|(?P<name>\w+) is absent", when={"equal": ["name", "project"]})
    for message in ("no lantern", "lantern is absent"):
        assert ids([twice], error=Error(message), project="Lantern") == ["a"]


def test_a_repository_adds_replaces_and_switches_off_rules():
    shipped = Catalogue([rule("a", "boom"), rule("b", "boom"), rule("c", "boom")], [])
    own = shipped.changed([rule("own", "boom"), rule("b", "boom", category="hang")], [], ["a"])
    found = own.match(Subject(Evidence("", "", "", "en", error=Error("boom"))))
    assert [(it.rule.id, it.rule.category) for it in found] == [("own", "data"), ("b", "hang"), ("c", "data")]


GOOD = """format = 1
[[rule]]
id = "a"
category = "data"
match = ["文件"]
meaning = {en = "x", zh = "没有找到数据文件"}
"""


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_rule_file_reads_however_it_was_saved(tmp_path, encoding, newline):
    (path := tmp_path / "own.toml").write_text(GOOD, encoding, newline=newline)
    assert read_rule_file(path).rule[0].match == ("文件",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GOOD.replace("文件", "(?=x)", 1), r"own.toml: rule #1 match #1: .*not an RE2 pattern"),
        (GOOD.replace('match = ["文件"]', ""), "`match` is needed"),
        (GOOD + "colour = 1", "rule #1 colour"),
        (GOOD + "= 1", "line 7"),
        (GOOD.replace("format = 1", "format = 3"), "format"),
        (GOOD + GOOD.partition("\n")[2], "the rule id a is defined twice"),
    ],
)
def test_a_bad_rule_file_names_its_fault(tmp_path, text, message):
    (path := tmp_path / "own.toml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read_catalogue([path])
