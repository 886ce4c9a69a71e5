"""One `diagnose`, start to exit, beside the same in another checkout that has a .venv of its own."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import typer

REPORT = """训练到一半就报错了，torch 2.1.0。

Traceback (most recent call last):
  File "train.py", line 40, in <module>
    loss.backward()
RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB (GPU 0; 10.76 GiB total capacity)
"""


def seconds(python: Path, checkout: Path) -> float:
    start = time.perf_counter()
    command = [str(python), "-m", "bot", "diagnose", "-"]
    subprocess.run(command, input=REPORT.encode(), cwd=checkout, check=True, capture_output=True)
    return time.perf_counter() - start


def main(other: Path, turns: int = 15) -> None:
    """The two take turns, so that a slow spell of the machine falls on both. The first turn warms caches."""
    sides = (Path(sys.executable), Path(__file__).parents[1]), (other.absolute() / ".venv/bin/python", other)
    pairs = [[seconds(*side) for side in sides] for _ in range(turns + 1)][1:]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(here / there for here, there in pairs)
    print(f"medians of {turns}: {ours:.2f} s here, {theirs:.2f} s in {other}; {ratio:.2f} of its time")


if __name__ == "__main__":
    typer.run(main)
