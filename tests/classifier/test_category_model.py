from dataclasses import asdict
from pathlib import Path

import joblib
import numpy as np
import pytest

from bot.classifier.features import Hit, Sample, count, terms
from bot.classifier.fit import FIELD_WEIGHTS, fit_categories
from bot.classifier.model import Vocabulary
from bot.domain.categories import CATEGORIES
from bot.domain.errors import InputError
from bot.domain.thread import Report
from bot.extract import extract
from bot.files.datasets import read_all
from bot.files.models import load_knowledge, load_model, save_model, shipped_model

ROOT = Path(__file__).parents[2]


def sample(title, body="", hits=()):
    return Sample(extract(Report(title, body)), hits)


@pytest.fixture(scope="module")
def examples():
    records = read_all([ROOT / "training_data/examples.jsonl"])
    return [sample(it.title, it.body) for it in records], [it.text("category") for it in records]


@pytest.fixture(scope="module")
def model(examples):
    return fit_categories(*examples)[0]


def best(probabilities):
    return max(probabilities, key=probabilities.get)


def test_a_model_learns_from_the_examples_in_both_languages(model):
    assert best(model.predict(sample("多卡卡住不动"))) == "hang"
    assert best(model.predict(sample("The loss is NaN"))) == "numerical"
    assert sum(model.predict(sample("")).values()) == pytest.approx(1)


def test_a_rule_that_no_training_issue_matched_still_votes(model):
    plain, voted = sample("It stops"), sample("It stops", hits=[Hit("brand-new", "network", 0)])
    assert best(model.predict(plain)) != "network"
    assert model.predict(voted)["network"] > 4 * model.predict(plain)["network"]


def test_explain_names_the_deciding_terms(model):
    assert "nan" in [term for _, term, _ in model.explain(sample("The loss is NaN"), "numerical")[:4]]


def test_a_model_knows_its_training_issues(model, examples):
    assert model.has_seen(examples[0][0])
    assert not model.has_seen(sample("Something quite new"))


def test_training_twice_gives_the_same_file(model, examples, tmp_path):
    save_model(model, tmp_path / "a.joblib")
    save_model(fit_categories(*examples)[0], tmp_path / "b.joblib")
    assert (tmp_path / "a.joblib").read_bytes() == (tmp_path / "b.joblib").read_bytes()
    assert load_model(tmp_path / "a.joblib").predict(examples[0][5]) == model.predict(examples[0][5])


def test_one_category_is_too_few(examples):
    with pytest.raises(InputError, match="at least 2 categories"):
        fit_categories(examples[0], ["hang"] * len(examples[0]))


def test_the_shipped_model_is_small_plain_and_complete():
    path = ROOT / "models/category.joblib"
    assert path.stat().st_size <= 5_000_000
    assert set(shipped_model().classes) == set(CATEGORIES)
    fields = joblib.load(path)
    for value in (*fields.values(), *fields["vocabulary"].values()):
        assert isinstance(value, int | str | tuple | dict) or np.issubdtype(value.dtype, np.number)


def test_unusable_model_files_are_refused(model, tmp_path):
    joblib.dump({"format": 2, **asdict(model)}, tmp_path / "newer.joblib")
    joblib.dump([1, 2], tmp_path / "other.joblib")
    save_model(model, good := tmp_path / "good.joblib")
    (tmp_path / "cut.joblib").write_bytes(good.read_bytes()[:2000])
    for name, message in {
        "newer": "is newer",
        "other": "not an issue-medic",
        "cut": "damaged",
        "gone": "No such",
    }.items():
        with pytest.raises(InputError, match=f"{name}.joblib: .*{message}"):
            load_model(tmp_path / f"{name}.joblib")
    with pytest.raises(InputError, match="a second category model"):
        load_knowledge([good, good])


def test_a_model_from_before_a_field_existed_is_not_moved_by_it():
    counts = count({"title": ["loss", "nan"], "newer": ["loss"]})
    # Even the newer field's hash is known, as after a collision.
    vocabulary = Vocabulary(counts.hashes, np.ones(3), field_weights=np.ones(1))
    with_field, without = vocabulary.vector(counts), vocabulary.vector(count({"title": ["loss", "nan"]}))
    assert [it.tolist() for it in with_field] == [it.tolist() for it in without]


def test_terms_are_counted_by_field():
    counts = count({"title": ["nan", "loss", "nan"], "empty": [], "error": ["nan"]})
    assert sorted(zip(counts.fields.tolist(), counts.counts.tolist(), strict=True)) == [
        (0, 1),
        (0, 2),
        (2, 1),
    ]
    assert counts.hashes.tolist() == sorted(counts.hashes.tolist())
    assert count({"title": []}).hashes.size == 0


def test_every_field_has_its_weight_in_order():
    assert list(terms(sample(""))) == list(FIELD_WEIGHTS)
