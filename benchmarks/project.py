"""Reading 5,000 pages, looking reports up in them, and pages made to be slow to read.

python -m benchmarks.project
"""

import random
import string
import time
from itertools import accumulate

import psutil

from bot.domain.thread import Report
from bot.extract import extract
from bot.project import Project, stated_version

PAGES, SECTIONS, LOOKUPS = 5000, 8, 200
HOSTILE = ["[", "![a](", "`", "<a ", "**", "<!--", "a/", "1.", " ", "\n", "# a\n", "- a\n", "<b>", ":a", "a"]
KINDS = ["faq.md", "faq.rst", "CHANGES.md", "ISSUE_TEMPLATE.md", "requirements.txt", "setup.cfg"]


def main() -> None:
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=7)) for _ in range(15_000)]
    zipf = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

    def say(count: int) -> str:
        return " ".join(chance.choices(words, cum_weights=zipf, k=count))

    def page() -> str:
        return "".join(
            f"## {say(5)}\n\n{say(40)}\n\n```\nOSError: {say(8)}\n```\n{say(30)}\n" for _ in range(SECTIONS)
        )

    files = {f"docs/{at}.md": page() for at in range(PAGES)}
    reports = [extract(Report(say(8), f"{say(80)}\n\nOSError: {say(8)}")) for _ in range(LOOKUPS)]
    before, start = psutil.Process().memory_info().rss, time.process_time()
    knowledge = Project(files)
    grown, size = psutil.Process().memory_info().rss - before, sum(map(len, files.values()))
    print(f"{size / 2**20:.0f} MB of pages: {time.process_time() - start:.1f} s, {grown / 2**20:.0f} MB")
    times = []
    for report in reports:
        start = time.process_time()
        knowledge.answers(report)
        times.append(1000 * (time.process_time() - start))
    print(f"a look-up: median {sorted(times)[LOOKUPS // 2]:.0f} ms, slowest {max(times):.0f} ms")
    slowest = []
    for piece in HOSTILE:
        text = "# 1.0\n" + (piece * (1900 // len(piece)) + "\n") * 30
        start = time.process_time()
        stated_version(text, Project(dict.fromkeys(KINDS, text)).profile)
        slowest.append((time.process_time() - start, piece))
    print("57 KB of {1!r} in each of six kinds of file: {0:.2f} s".format(*max(slowest)))


if __name__ == "__main__":
    main()
