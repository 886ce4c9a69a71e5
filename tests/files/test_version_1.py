"""`version-1/` holds what `train` and `export` wrote at commit 6374c0a. The figures are that commit's too."""

import shutil
from pathlib import Path

import pytest

from bot.files.datasets import read_all
from bot.files.exports import read_export, write_export
from tests.cli.running import run

STORED = Path(__file__).parent / "version-1"


def diagnosed(model, title):
    (result,) = run("diagnose", "--json", "--model", STORED / model, "--title", title, "-").objects
    return result


def test_a_category_model():
    result = diagnosed("category.joblib", "Training hangs")
    assert (result["category"], result["confidence"]) == ("hang", pytest.approx(0.99, abs=0.03))


def test_a_label_model():
    result = diagnosed("labels.joblib", "typo tutorial")
    chances = {"audio": 0.1627, "docs": 0.9957, "security": 0.0344, "triaged": 0.3689}
    assert result["own_labels"] == pytest.approx(chances, abs=0.001)
    assert "docs" in result["labels"]


def test_an_export_is_read_and_written_again_whole(tmp_path):
    first, second = read_all([STORED / "export.jsonl"])
    assert (first.title, first.text("category"), second.id) == ("显存不足", "out-of-memory", "acme/x#2")
    assert first.comments[0].by_maintainer
    copy = Path(shutil.copy(STORED / "export.jsonl", tmp_path))
    write_export(copy, read_export(copy))
    assert copy.read_bytes() == (STORED / "export.jsonl").read_bytes()
