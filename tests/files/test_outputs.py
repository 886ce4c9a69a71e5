import shutil
from pathlib import Path

import pytest

from fake_github import FakeGitHub
from tests.cli.running import run, write_lines
from tests.ways import environment

STORED = Path(__file__).parent / "version-1"
COMMANDS = {
    "replay": ("replay", STORED / "export.jsonl", "--html"),
    "evaluate": ("evaluate", STORED / "export.jsonl", "--html"),
    "train": ("train", STORED / "export.jsonl", "--out"),
    "export": ("export", "acme/x", "--out"),
}


@pytest.fixture(autouse=True)
def github():
    with FakeGitHub() as github, environment(github.env("token")):
        github.repo("acme/x").open_issue("A title", "A body")
        yield


@pytest.mark.parametrize("name", ["2023.jsonl", "notes", "old.html", "old.joblib"])
@pytest.mark.parametrize("command", COMMANDS)
def test_a_file_of_another_kind_is_never_overwritten(command, name, tmp_path):
    path = write_lines(tmp_path / name, [{"title": "a", "body": "b"}])
    before = path.read_bytes()
    assert name in run(*COMMANDS[command], path).refusal
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["x.csv", "X.CSV", "x.tsv.gz", "x.xlsx"])
@pytest.mark.parametrize("command", COMMANDS)
def test_nothing_is_written_under_another_kinds_name(command, name, tmp_path):
    assert "end its name in" in run(*COMMANDS[command], tmp_path / name).refusal
    assert not list(tmp_path.iterdir())


def test_a_page_replaces_an_earlier_page_and_an_empty_file(tmp_path):
    (page := tmp_path / "page").touch()
    assert [run(*COMMANDS["replay"], page).status for _ in range(2)] == [0, 0]
    assert "显存不足" in page.read_text()


def test_a_model_replaces_an_earlier_model(tmp_path):
    model = Path(shutil.copy(STORED / "labels.joblib", tmp_path))
    rows = [{"title": it, "body": it, "category": it} for it in ("hang", "install") * 5]
    assert run("train", write_lines(tmp_path / "a.jsonl", rows), "--out", model).status == 0
    assert model.read_bytes() != (STORED / "labels.joblib").read_bytes()


def test_a_file_with_the_journals_name_is_kept(tmp_path):
    (other := tmp_path / "a.jsonl.part").write_text("half a download")
    assert "not an export's journal" in run(*COMMANDS["export"], tmp_path / "a.jsonl").refusal
    assert other.read_text() == "half a download"
