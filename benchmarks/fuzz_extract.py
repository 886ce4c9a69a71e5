"""Fuzz the extractor. Needs `pip install atheris`.

Run as `python -m benchmarks.fuzz_extract -max_total_time=300`; libFuzzer's other options and a corpus
folder may follow. Keep each input that it finds as a case in tests/extract/.
"""

import sys
from collections.abc import Iterator
from dataclasses import astuple

from benchmarks.hostile import WORDS
from bot.domain.thread import Attachment, Report
from bot.extract import extract
from bot.extract.errors.excerpt import MAX_LINES, MAX_WIDTH


def strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from strings(item)


def check(text: str) -> None:
    """What must hold of any report. Form feeds part the text into body, title, reply and attachment."""
    body, title, reply, attached, *_ = (text + "\f" * 3).split("\f")
    evidence = extract(
        Report(title, body, (reply,), (Attachment("a.log", attached),), "PaddlePaddle/PaddleOCR")
    )
    for string in strings(astuple(evidence)):
        assert b"\x00" not in string.encode() and "\r" not in string
    assert len(evidence.excerpt) <= MAX_LINES
    assert all(0 < len(line) <= MAX_WIDTH and "\n" not in line for line in evidence.excerpt)
    if evidence.error:
        assert evidence.error.message.strip() and "\n" not in evidence.error.message


def check_bytes(data: bytes) -> None:
    """Coverage cannot see into a pattern, so each byte above ASCII stands for a piece of a log."""
    check("".join(chr(byte) if byte < 128 else WORDS[byte % len(WORDS)] for byte in data))


def main() -> None:
    import atheris

    atheris.instrument_all()
    atheris.Setup([*sys.argv, "-timeout=5"], check_bytes)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
