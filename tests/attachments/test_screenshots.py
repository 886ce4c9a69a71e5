import json
import subprocess
import sys

import pytest

from bot.attachments import ocr
from bot.attachments.layout import Box, lines_of
from bot.attachments.limits import Limits, Unreadable
from bot.attachments.local import read_local
from bot.attachments.spelling import repair
from bot.domain.errors import InputError
from tests.attachments.samples import ERROR, LOG, needs_ocr, screenshot


def box(row, column, text):
    return Box(column * 10, row * 20, (column + len(text)) * 10, row * 20 + 24, text)


def test_boxes_become_indented_lines_in_reading_order():
    boxes = [box(1.1, 20, "in main"), box(2, 4, "run()"), box(0, 0, "Traceback:"), box(1, 2, 'File "a.py",')]
    assert lines_of(boxes) == ["Traceback:", '  File "a.py", in main', "    run()"]


MESSAGE = (
    "ValueError: the number of channels in the input should be equal to that of the filter, but it is not"
)


@pytest.mark.parametrize("columns", range(62, 96, 3))
def test_a_terminals_wrapped_line_is_joined(columns):
    head, tail = MESSAGE[:columns], MESSAGE[columns:]
    boxes = [box(0, 0, "x" * columns), box(1, 0, head.strip()), box(2, int(tail[0] == " "), tail.strip())]
    assert lines_of(boxes) == ["x" * columns, MESSAGE]


def test_a_notebooks_wrapped_line_is_joined():
    head, _, tail = MESSAGE.partition(" filter")
    boxes = [box(0, 0, "x" * (len(head) + 4)), box(1, 0, head), box(2, 0, f"filter{tail}"), box(3, 0, "done")]
    assert lines_of(boxes)[1:] == [MESSAGE, "done"]


@pytest.mark.parametrize(
    ("misread", "right"),
    [
        ("[ERR0R] 1oss is nan, 00M", "[ERROR] loss is nan, OOM"),
        ("oSError:[Errno 28] No space", "OSError: [Errno 28] No space"),
        ("ModuleNotFoundError：No module named‘yaml", "ModuleNotFoundError: No module named 'yaml'"),
        ("module 'a.b'has no attribute 'c'", "module 'a.b' has no attribute 'c'"),
        ("File “a.py”，line12, in _init_", 'File "a.py", line 12, in __init__'),
        ("[Paddle20NNX] at Ox7f08", "[Paddle2ONNX] at 0x7f08"),
        ("FatalError: 'Segmentation fault is detected", "FatalError: `Segmentation fault` is detected"),
    ],
)
def test_usual_misreadings_are_repaired(misread, right):
    assert repair(misread) == right


@pytest.mark.parametrize(
    "line",
    [
        *LOG.splitlines(),
        "can't use GPU0: 100 of 110 in conv1d, 10GB, 20MB, b'abc', 0XFF00AB, RTX3090TI",
        "找不到指定的模块，请检查：路径",
    ],
)
def test_a_well_read_line_is_left_alone(line):
    assert repair(line) == line


def test_without_the_extra_an_image_file_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    with pytest.raises(InputError, match=r"pip install .*\[ocr\]"):
        read_local("shot", screenshot())


@pytest.mark.heavy
@needs_ocr
class TestWithOcr:
    @pytest.mark.parametrize("kind", ["PNG", "JPEG"])
    def test_a_traceback_is_read_with_its_indentation(self, kind):
        assert ocr.read_image(screenshot(kind=kind), Limits(ocr_seconds=300)) == LOG.strip()

    @pytest.mark.parametrize(
        ("data", "limits", "reason"),
        [
            (screenshot, {"pixels": 10_000}, "more than 10,000 pixels"),
            (screenshot, {"ocr_seconds": 0.01}, "took more than"),
            (lambda: screenshot(""), {}, "no text"),
            (lambda: screenshot()[:200], {}, "not a whole"),
            (lambda: b"<svg/>", {}, "not a PNG"),
        ],
    )
    def test_a_refusal_names_its_cause(self, data, limits, reason):
        with pytest.raises(Unreadable, match=reason):
            ocr.read_image(data(), Limits(**{"ocr_seconds": 300} | limits))

    def test_diagnose_takes_an_image_file(self, tmp_path):
        (tmp_path / "shot.png").write_bytes(screenshot())
        command = [sys.executable, "-m", "bot", "diagnose", "--json", tmp_path / "shot.png"]
        result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        assert (result["category"], result["error"]) == ("out-of-memory", ERROR)
        assert "read from" in result["comment"].lower()
