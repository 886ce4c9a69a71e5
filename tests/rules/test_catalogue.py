import re

import pytest

from bot.files.rules import CATALOGUE as FOLDER
from bot.files.rules import read_catalogue
from bot.offline.rules.examples import problems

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
