import random
from datetime import date, timedelta

import joblib
import numpy as np
import pytest

from bot.classifier.thresholds import Validation, validate
from bot.files.models import load_model
from tests.cli.running import EXAMPLES, run, write_lines

TOPICS = {"docs": "typo readme tutorial wording", "audio": "speech waveform microphone vocoder"}
FILLER = "model please today version thanks trying server branch result window layer update"


def issues(count, dated=False):
    """Two labels that follow from the words, one by chance, one rare, and the bot's own."""
    dice = random.Random(0)
    for number in range(count):
        topics = [name for name in TOPICS if dice.random() < 0.4]
        words = dice.sample(FILLER.split(), 5) + [
            it for name in topics for it in dice.sample(TOPICS[name].split(), 2)
        ]
        noise = ["triaged"] * (dice.random() < 0.3) + ["security"] * (number < 4)
        yield {
            "number": number,
            "title": " ".join(words[-4:]),
            "body": " ".join(words),
            "labels": [*topics, *noise, "failure: data", "needs-info"],
            "created_at": str(date(2020, 1, 1) + timedelta(number)) if dated else None,
        }


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_lines(tmp_path_factory.mktemp("data") / "issues.jsonl", issues(120))


def train(*arguments, out):
    ran = run("train", *arguments, "--out", out)
    assert ran.status == 0, ran.err
    return ran.out


def test_a_label_model_applies_several_labels_but_only_those_that_it_can_get_right(data, tmp_path):
    model = tmp_path / "labels.joblib"
    said = train(data, "--target", "labels", out=model)
    assert "by cross-validation" in said
    assert "too few examples (under 8 held out): security" in said
    assert "cannot reach a precision of 0.9 (see --precision): triaged" in said
    text = "typo tutorial speech vocoder"
    (result,) = run("diagnose", "--json", "--model", model, "--title", text, "-", stdin=text.encode()).objects
    assert set(result["own_labels"]) == {"audio", "docs", "security", "triaged"}
    assert {"audio", "docs"} == set(result["labels"]) - {"needs-info"}

    (figures,) = run("evaluate", data, "--json", "--model", model, "--baseline", model).objects
    assert figures["own_labels"]["docs"]["f1"] > 0.95
    assert figures["own_labels"]["triaged"]["recall"] == 0
    assert figures["baseline"]["own_label_precision"] == figures["own_label_precision"] > 0.9


def test_with_enough_dates_it_validates_on_the_newest(tmp_path):
    rows = list(issues(500, dated=True))
    for row in rows[400:]:  # the project stopped using one label
        row["labels"] = [name for name in row["labels"] if name != "docs"]
    said = train(write_lines(tmp_path / "a.jsonl", reversed(rows)), "--target", "labels", out=tmp_path / "m")
    assert "on the newest 100 issues" in said
    assert "held out): docs, security" in said


def test_categories_are_validated_on_the_newest_too(tmp_path):
    rows = [
        it | {"category": "data" if "audio" in it["labels"] else "build"} for it in issues(500, dated=True)
    ]
    for row in rows[400:]:
        row["category"] = "hang"
    said = train(write_lines(tmp_path / "a.jsonl", rows), out=tmp_path / "m")
    assert "on the newest 100 issues" in said
    assert "Accuracy: 0.000" in said


@pytest.mark.parametrize(
    ("options", "classes"),
    [(["--include", "DOCS,au*"], ("audio", "docs")), (["--exclude", "*i*", "--exclude", "none"], ("docs",))],
)
def test_include_and_exclude(data, tmp_path, options, classes):
    train(data, "--target", "labels", *options, out=tmp_path / "m")
    assert load_model(tmp_path / "m").classes == classes


def test_any_field_can_be_the_target_and_case_does_not_split_a_label(tmp_path):
    table = tmp_path / "a.csv"
    table.write_text("Title,Body,Issue Type\n" + "Crash,b,Bug\nCrash,c,Bug\nCrash,d,bug\nAdd it,e,Idea\n" * 3)
    train(table, "--target", "issue_type", out=tmp_path / "m")
    assert load_model(tmp_path / "m").classes == ("Bug", "Idea")


@pytest.mark.parametrize("target", ["category", "labels"])
def test_the_examples_train_and_always_to_the_same_file(tmp_path, target):
    train(EXAMPLES, "--target", target, out=tmp_path / "one")
    train(EXAMPLES, EXAMPLES, "--target", target, out=tmp_path / "two")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()


@pytest.mark.parametrize(
    ("fields", "options", "message"),
    [
        ({"labels": ["bug"]}, [], "add --target labels"),
        ({"labels": ["bug"]}, ["--target", "labels"], "too few examples"),
        ({"labels": ["needs-info"]}, ["--target", "labels"], "too few examples"),
        ({"labels": ["bug"]}, ["--target", "labels", "--include", "bgu"], "--include bgu: no issue"),
        ({"category": "instal"}, [], "line 1: 'instal' is not a failure category; did you mean install?"),
        ({"category": "install"}, [], "training needs at least"),
    ],
)
def test_a_failed_run_says_why_and_leaves_the_old_model(tmp_path, fields, options, message):
    model = tmp_path / "model.joblib"
    joblib.dump({"format": 1}, model)
    old = model.read_bytes()
    data = write_lines(tmp_path / "a.jsonl", [{"title": "t", "body": "b", **fields}])
    assert message in run("train", data, "--out", model, *options).refusal
    assert model.read_bytes() == old


def test_a_bad_destination_is_refused_before_the_work(data, tmp_path):
    assert "does not exist" in run("train", data, "--out", tmp_path / "no" / "m").refusal
    assert "is also an input" in run("train", data, "--out", data).refusal


def test_a_corrupt_or_newer_model_is_refused(tmp_path):
    model = tmp_path / "model.joblib"
    model.write_text("not a model")
    assert "damaged" in run("diagnose", "--model", model, "-").refusal
    joblib.dump({"format": 999}, model)
    assert "newer" in run("diagnose", "--model", model, "-").refusal


def test_the_threshold_is_the_lowest_that_reaches_the_precision():
    probabilities = np.array([0.95] * 9 + [0.75] * 2 + [0.555] * 4 + [0.2] * 2)
    has_label = np.array([True] * 9 + [True, False] + [False] * 4 + [True, False])
    assert validate(probabilities, has_label, 0.9) == Validation(11, 0.56, 10 / 11, 10 / 11)
    assert validate(probabilities, has_label, 0.6).threshold == 0.5
    assert validate(probabilities[2:], has_label[2:], 0.9) == Validation(9, None, 8 / 9, 8 / 9)
