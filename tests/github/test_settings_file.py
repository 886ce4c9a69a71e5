import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from bot.domain.errors import InputError
from bot.files.settings import SettingsError, json_schema, parse_settings, read_settings
from bot.settings import Settings

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "issue-medic.yml"
LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 9)}]\n" for level in range(1, 12)
)


@pytest.mark.parametrize(
    "text", ["", "# nothing yet\n", "---\n", "format: 1", "labels:\n  # hang: stuck\nskip:\n"]
)
def test_an_empty_file_means_the_defaults(text):
    assert parse_settings(text.encode()) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_the_way_of_saving_does_not_matter(encoding):
    saved = EXAMPLE.read_text().replace("\n", "\r\n").encode(encoding)
    assert parse_settings(saved) == read_settings(EXAMPLE)


@pytest.mark.parametrize("version", ["2.10", "3", "2.6.1"])
def test_a_version_needs_no_quotes(version):
    assert parse_settings(f"project:\n  oldest_version: {version}".encode()).project.oldest_version == version


def test_ordinary_aliases_work():
    settings = parse_settings(b"maintainers: &team [maya, tom]\nskip: {authors: *team}")
    assert settings.skip.authors == ("maya", "tom")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("mode: comment\nlangauge: en", 2, "unknown key langauge; the closest valid one is language"),
        (
            "\nskip:\n  labels: [a]\n  title: [b]",
            4,
            "unknown key skip.title; the closest valid one is titles",
        ),
        ("labels:\n  hang: a\n  out-of-memroy: b", 3, "the closest valid one is out-of-memory"),
        ("mention:\n  hnag: [maya]", 2, "the closest valid one is hang"),
        ("# a note\nmode: dryrun", 2, "mode cannot be dryrun; the closest valid one is dry-run"),
        ("language: zh-CN", 1, "the closest valid one is zh"),
        ("thresholds:\n  label: 80", 2, "thresholds.label: Input should be less than or equal to 1"),
        ("maintainers: maya", 1, "maintainers should be a list"),
        ("ignore:\n  patterns:\n    - fine\n    - '(?<=x'", 4, "ignore.patterns: not an RE2 pattern"),
        ("ask:\n  hang:\n    - framework-verison", 3, "the closest valid one is framework-version"),
        ("rules:\n  disable: [no-such-rule]", 2, "unknown rule no-such-rule; the closest valid one is"),
        ("rules:\n  add:\n    - id: a\n      catgory: data", 4, "the closest valid one is category"),
        ("rules:\n  add:\n    - id: a\n      category: data", 3, "without a `reply` needs `meaning`"),
        ("format: 2", 1, "format 2 is newer"),
        ("- mode", 1, "the file should be keys and values"),
        ("mode: comment\nmode: dry-run", 2, "duplicate key"),
        ("skip:\n\tlabels: []", 2, "cannot start any token"),
        ("mode: comment\n\x07", 2, "not valid YAML"),
        ("mode: !!python/object/apply:builtins.print [a]", 1, "a YAML tag"),
        (LAUGHS, 5, "with the aliases expanded"),
        ("skip: &a {labels: *a}", 1, "with the aliases expanded"),
        ("[" * 5000, 1, "nested more than 20 deep"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_names_its_line_and_the_way_out(text, line, words):
    with pytest.raises(InputError, match=f"^.github/issue-medic.yml, line {line}: ") as caught:
        parse_settings(text.encode())
    assert words in str(caught.value)


PIECES = ["mode", "skip", "labels", "rules", "add", "ask", ": ", "\n", "\n  ", "- ", "[", "]", "{", "}", "? "]
PIECES += [
    "&a ",
    "*a",
    "<<",
    "1",
    "1.5",
    "2024-13-45",
    "null",
    "!!set ",
    "!!omap ",
    "!!int ",
    "!x ",
    ", ",
    "'",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_settings_or_one_line(text):
    try:
        assert isinstance(parse_settings(text.encode()), Settings)
    except InputError as error:
        assert "\n" not in str(error)


def test_the_published_schema_is_current_and_accepts_the_example():
    """To renew it, see the end of docs/settings.md."""
    published = json.loads((ROOT / "docs" / "settings.schema.json").read_text())
    assert published == json.loads(json.dumps(json_schema()))
    jsonschema.validate(YAML(typ="safe").load(EXAMPLE), published)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"mood": "comment"}, published)


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        ('{"x": 1, "mode": "dry-run"}', "dry-run"),
        ("x: 1\n  mode: dry-run", "dry-run"),
        ("mode:\n  dry-run\nx: [", "dry-run"),
        ("x: 1\n# mode: dry-run", "comment"),
    ],
)
def test_a_dry_run_holds_in_a_broken_file_however_it_is_written(text, mode):
    with pytest.raises(SettingsError) as error:
        parse_settings(text.encode())
    assert error.value.salvaged.mode == mode
