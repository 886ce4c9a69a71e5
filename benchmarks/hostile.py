"""CPU time of a whole diagnosis on bodies of GitHub's largest size, and on a tenth of it.

Run as `python -m benchmarks.hostile`. Exits with 1 if a body is slow, grows faster than its size,
or hides the error at its end.
"""

import random
import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime

from bot.domain.thread import Thread
from bot.files.models import load_knowledge
from bot.pipeline import pipeline
from bot.settings import Settings

SIZE = 262_144  # bytes
MAX_SECONDS = 1
MAX_GROWTH = 15  # for ten times the size, with room for the clock's noise
NOISE = 0.02  # seconds, under which growth means nothing
LAST_ERROR = "MemoryError: the very last line"

# Each is repeated to fill a body: once as it is, and once with a line break after it.
UNITS = (
    *("a", " ", "1", "1.", "a.", "A", "错", "`", "```", "````\n```", "~~~", "> ", "*", "[", "("),
    *('"', "/", "-", "\\", ":", "<!--", "<img ", "<details>", "![", "[a](", "&amp;", "\x1b[", "[1;"),
    *("\x00", "https://", "(e.g. ", "请提供", "### Version", "Error", "aError.", "ValueError: x "),
    *("ValueError:", "Check failed: ", "Assertion `", "error: ", "failed ", "报错：", "报错 cannot "),
    *('File "', 'File "a.py", line 1, in f ', "Traceback (most recent call last): ", "C++ Callstacks:"),
    *("---> 1 ", "[rank0]:", "12:00:00 ", "token=", "token=a", "password: '", "--token ", "://a:"),
    *("eyJaaaaaaaaa", "ghp_", "-----BEGIN PRIVATE KEY-----", "curl -u ", "mysql ", "paddle ", "paddle 2."),
    *(
        'f("a1b2c3d4e5", ',
        "login('word',",
        'File "a.py", line 1\n f("word") #a ',
        "a@b.",
        "/home/a ",
        "+1 23",
    ),
    *("C:\\Users\\a ", "tel 1", "13812345678 ", "“", "^", "f(123456,", "assert ("),
    *("paddle version ", "torch==1.1 ", "cuda ", "python ", "python -u ", "A_B=1 ", "python a.py \\"),
    *("os: ", "step 1 loss 0 ", "epoch ", "rank 1", "loss: ", "2.1 works, ", "从1.1升级", "已解决。"),
    *("没有任何修改", "crash ", "set it ", "after x ", "version to ", "upgraded to 2.1 ", "it should raise "),
)
# A pattern runs only on a line that holds its cue, so long lines of each unit also end with these.
CUES = (" KeyError: x", " 报错 failed to run", " python a.py step 1 loss 1")
WORDS = [*UNITS, "\n", "\n", "\n"]


def repeated(unit: str) -> Callable[[int], str]:
    return lambda size: unit * (size // len(unit.encode()))


def shuffled(size: int) -> str:
    """Never the same twice, so that no cache of the pattern engine helps."""
    return "".join(random.Random(size).choices(WORDS, k=size)).encode()[:size].decode(errors="ignore")


def ordinary(size: int) -> str:
    lines = (
        f"[12:00:{step % 60:02}] INFO epoch: 1, step: {step}, loss: {1 / (step + 1):.4f}\n"
        for step in range(size)
    )
    return "".join(lines)[:size]


def measure(make: Callable[[int], str], size: int) -> tuple[float, bool]:
    now, knowledge = datetime.now(UTC), load_knowledge()
    thread = Thread("Training fails", f"{make(size - len(LAST_ERROR) - 1)}\n{LAST_ERROR}", now)
    start = time.process_time()
    evidence = pipeline(thread, Settings(), knowledge, now).diagnosis.evidence
    seconds = time.process_time() - start
    # A body with errors of its own may rightly put those first.
    return seconds, evidence.error is not None and LAST_ERROR in evidence.log + evidence.prose


def main() -> int:
    bodies = {repr(unit + end): repeated(unit + end) for unit in UNITS for end in ("", "\n")}
    bodies |= {f"{it!r}...{cue}": repeated(f"{it * (960 // len(it))}{cue}\n") for it in UNITS for cue in CUES}
    bodies |= {"shuffled": shuffled, "ordinary": ordinary}
    rows = []
    for name, make in bodies.items():
        small, _ = measure(make, SIZE // 10)
        large, found = measure(make, SIZE)
        passed = large < MAX_SECONDS and large < max(MAX_GROWTH * small, NOISE) and found
        rows.append((large, small, name, passed))
    rows.sort(reverse=True)
    for place, (large, small, name, passed) in enumerate(rows):
        if place < 10 or not passed or name == "ordinary":
            verdict = "" if passed else "  FAILED"
            print(f"{large * 1000:6.0f} ms {small * 1000:6.1f} ms at a tenth  {name}{verdict}")
    print(f"{len(rows)} bodies of {SIZE:,} bytes; median {rows[len(rows) // 2][0] * 1000:.0f} ms")
    return 0 if all(passed for *_, passed in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
