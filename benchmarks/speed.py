"""One whole diagnosis beside one `predict` of a plain TF-IDF classifier, and the command's start-up."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from bot.api import diagnose
from bot.files.datasets import read_all
from bot.files.records import Record

TURN = 50  # issues


def text_of(record: Record) -> str:
    return f"{record.title}\n{record.body}"


def mean_milliseconds(works: Sequence[Callable[[Record], object]], records: Sequence[Record]) -> list[float]:
    """The works take turns, so that a slow spell of the machine falls on both."""
    totals = [0.0] * len(works)
    for first in range(0, len(records), TURN):
        for index, work in enumerate(works):
            start = time.process_time()
            for record in records[first : first + TURN]:
                work(record)
            totals[index] += time.process_time() - start
    return [total * 1000 / len(records) for total in totals]


def median_seconds(*arguments: str) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "bot", *arguments], check=True, capture_output=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(5))


def main(data: Annotated[Path, typer.Option(help="A folder of train*.jsonl.gz and dev-*.jsonl.gz.")]) -> None:
    training, dev = (
        read_all(sorted(data.glob("train*.jsonl.gz"))),
        read_all(sorted(data.glob("dev-*.jsonl.gz"))),
    )
    plain = make_pipeline(TfidfVectorizer(), LinearSVC())
    plain.fit([text_of(it) for it in training], [it.text("category") for it in training])

    def predict(record: Record) -> object:
        return plain.predict([text_of(record)])

    def whole(record: Record) -> object:
        return diagnose(record.title, record.body, repo=record.repo)

    whole(training[0])  # loads the rules and the model
    for name in ("first pass, patterns compiled on the way", "second pass"):
        theirs, ours = mean_milliseconds((predict, whole), dev)
        print(
            f"{name}: {ours:.2f} ms a diagnosis, {theirs:.2f} ms a plain predict, {ours / theirs:.1f} times"
        )
    with tempfile.TemporaryDirectory() as folder:
        (report := Path(folder) / "report.md").write_text(text_of(dev[0]), "utf-8")
        print(f"diagnose on one file, start to exit: {median_seconds('diagnose', str(report)):.2f} s")
    print(f"--help: {median_seconds('--help'):.2f} s")


if __name__ == "__main__":
    typer.run(main)
