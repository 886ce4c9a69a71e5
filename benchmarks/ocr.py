"""Does a log get the same category from its screenshot as from its text?

python -m benchmarks.ocr ../shared/data/dev-*.jsonl.gz [--cache FOLDER]
"""

import argparse
import json
import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.screenshots import Style, render, styles
from bot.attachments import ocr
from bot.attachments.layout import Box
from bot.attachments.limits import Limits
from bot.domain.diagnosis import Diagnosis
from bot.domain.thread import Attachment, Thread
from bot.files.datasets import read_all
from bot.files.models import load_knowledge
from bot.files.records import Record
from bot.pipeline import Knowledge, pipeline
from bot.settings import Settings

LINES_BEFORE, LINES_AFTER, LINE_LENGTH = 12, 3, 400


def log_of(record: Record) -> str | None:
    """The lines around the labelled error: what a reporter would have had on the screen."""
    lines = [line.rstrip()[:LINE_LENGTH] for line in record.body.splitlines()]
    lines = [line for line in lines if line and not line.lstrip().startswith("```")]
    for key_line in record.names("key_lines")[:1]:
        for at, line in enumerate(lines):
            if key_line[:40] in line:
                return "\n".join(lines[max(0, at - LINES_BEFORE) : at + LINES_AFTER + 1])
    return None


def recognised(samples: list[tuple[str, Style]], cache: Path) -> list[list[Box]]:
    paths = [cache / f"{sha256(repr(sample).encode()).hexdigest()}.json" for sample in samples]
    new = {path: sample for path, sample in zip(paths, samples, strict=True) if not path.exists()}
    for path, image in zip(new, render(new.values()) if new else (), strict=True):
        path.write_text(json.dumps(ocr.recognise(image, Limits(ocr_seconds=600))))
    return [[Box(*box) for box in json.loads(path.read_text())] for path in paths]


def diagnosis_of(thread: Thread, knowledge: Knowledge) -> Diagnosis:
    return pipeline(thread, Settings(), knowledge, thread.created_at).diagnosis


def first_rule(diagnosis: Diagnosis) -> str | None:
    return diagnosis.findings[0].rule if diagnosis.findings else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=120)
    parser.add_argument("--cache", type=Path, help="a folder that keeps OCR's boxes for the next run")
    options = parser.parse_args()

    titled = [(record.title, log) for record in read_all(options.data) if (log := log_of(record))]
    titles, logs = zip(*random.Random(0).sample(titled, options.count), strict=True)
    samples = list(zip(logs, styles(), strict=False))
    with TemporaryDirectory() as temporary:
        found = recognised(samples, options.cache or Path(temporary))

    knowledge, empty = load_knowledge(), Thread("", "", datetime.now(UTC))
    agreed: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for title, (log, style), boxes in zip(titles, samples, found, strict=True):
        screenshot = Attachment("screenshot", ocr.text_of(boxes), from_image=True)
        typed = diagnosis_of(replace(empty, body=log), knowledge)
        read = diagnosis_of(replace(empty, attachments=(screenshot,)), knowledge)
        for group in ("all", style.theme, f"{style.pixels} px", "JPEG" if style.jpeg else "PNG"):
            total[f"category, {group}"] += 1
            agreed[f"category, {group}"] += typed.category == read.category
        pasted = diagnosis_of(replace(empty, title=title, body=f"```\n{log}\n```"), knowledge)
        issue = replace(empty, title=title, body="![image](screenshot.png)", attachments=(screenshot,))
        total["category, in an issue"] += 1
        agreed["category, in an issue"] += pasted.category == diagnosis_of(issue, knowledge).category
        if first_rule(typed):
            total["first rule"] += 1
            agreed["first rule"] += first_rule(typed) == first_rule(read)
    for group in sorted(total):
        print(f"{group:26}{agreed[group]:4} of {total[group]:3}  {agreed[group] / total[group]:.2f}")


if __name__ == "__main__":
    main()
