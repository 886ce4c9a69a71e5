from pathlib import Path

import pytest

from bot.attachments.archives import logs_in
from bot.attachments.limits import Limits
from bot.files.datasets import parse_records
from bot.files.text import SAMPLE_BYTES, decode
from tests.cli.running import MISSING_MODULE, OUT_OF_MEMORY, run

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize("name", ["cut-character.log", "one-gbk-line.log", "starts-with-a-table.md"])
def test_an_ordinary_file_is_one_report(name):
    (result,) = run("diagnose", "--json", CASES / name).objects
    assert result["category"] == "out-of-memory"
    (log,) = logs_in(name, (CASES / name).read_bytes(), Limits())
    assert "RuntimeError: CUDA out of memory" in log.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk"])
@pytest.mark.parametrize(
    "text",
    [
        MISSING_MODULE,
        OUT_OF_MEMORY,
        OUT_OF_MEMORY + "请问怎么解决",
        "\x1b[31m错误\x1b[0m：找不到指定的模块，请检查安装\n" * 9,
        "step\n" * SAMPLE_BYTES + MISSING_MODULE,
    ],
    ids=["Chinese", "English", "a little Chinese", "colours", "Chinese far down"],
)
def test_text_is_read_however_it_was_saved(text, encoding):
    assert decode(text.encode(encoding), "a") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "gbk"])
def test_a_cut_character_costs_only_itself(encoding):
    assert decode((MISSING_MODULE + "谢").encode(encoding)[:-1], "a") == MISSING_MODULE + "\ufffd"


def test_two_thirds_of_a_character_are_not_taken_for_gbk():
    assert decode(f"{OUT_OF_MEMORY}完".encode()[:-1], "a") == OUT_OF_MEMORY + "\ufffd"


def test_windows_1252_loses_only_its_accents():
    assert (
        decode(f"Café au lait\n{OUT_OF_MEMORY}".encode("cp1252"), "a")
        == f"Caf\ufffd au lait\n{OUT_OF_MEMORY}"
    )


def test_a_damaged_byte_does_not_stop_a_data_set():
    data = "title,body\n显存不足,运行时报错了\nb,x".encode() + b"\xff\n"
    assert [it.body for it in parse_records("a", data)] == ["运行时报错了", "x\ufffd"]


def test_a_file_that_is_not_text_is_refused():
    assert "not text" in run("diagnose", "-", stdin=bytes(range(256)) * 9).refusal
