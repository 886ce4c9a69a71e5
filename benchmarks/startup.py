"""One `diagnose`, start to exit, beside the same in another checkout that has a .venv of its own."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import typer

REPORT = """训练到一半就报错了，torch 2.1.0。

Traceback (most recent call last):
  File "train.py", line 40, in <module>
    loss.backward()
RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB (GPU 0; 10.76 GiB total capacity)
"""


def seconds(python: Path, checkout: Path, bytecode: str) -> tuple[float, float]:
    """By the clock, and of the processor. Both sides keep their bytecode, as an installed package does."""
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    start, used = time.perf_counter(), sum(os.times()[2:4])
    command = [str(python), "-m", "bot", "diagnose", "-"]
    subprocess.run(command, input=REPORT.encode(), cwd=checkout, env=env, check=True, capture_output=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - used


def main(other: Path, turns: int = 15) -> None:
    """The two take turns, so that a slow spell of the machine falls on both. The first turn warms caches."""
    sides = (Path(sys.executable), Path(__file__).parents[1]), (other.absolute() / ".venv/bin/python", other)
    with tempfile.TemporaryDirectory() as bytecode:
        runs = [[seconds(*side, bytecode) for side in sides] for _ in range(turns + 1)][1:]
    for at, name in enumerate(("clock", "processor")):
        pairs = [(here[at], there[at]) for here, there in runs]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(here / there for here, there in pairs)
        print(f"{name}, medians of {turns}: {ours:.2f} s here, {theirs:.2f} s there; {ratio:.2f} of its time")


if __name__ == "__main__":
    typer.run(main)
