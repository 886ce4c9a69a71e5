"""Fit the chance that an earlier issue's quotation helps, and score it on quotations that it has not seen.

python -m training_data.earlier_answers.fit DATA...    (the labelled repositories, whole, with comments)
"""

import sys
from pathlib import Path
from zlib import crc32

from bot.files.datasets import read_all
from bot.offline.records import evidence_of, index_of
from bot.related.answers import weights
from bot.related.answers.offers import answer_of, signs_of
from bot.settings import Settings
from training_data.weights import Sample, fit, rows, write

STRENGTH = 1  # scikit-learn's C


def samples_of(paths: list[Path]) -> list[Sample]:
    """A verdict counts only while the bot would quote the words that were judged."""
    labels, settings = rows(Path(__file__).with_name("labels.tsv")), Settings()
    repos = {issue.partition("#")[0] for issue, *_ in labels}
    records = {it.id: it for it in read_all(paths) if it.repo in repos}
    index, samples = index_of(records.values(), settings), []
    for issue, earlier, checksum, label in labels:
        if record := records.get(issue):
            matches = index.matches(record.thread(), evidence_of(record, settings))
            answer = next((answer_of(it) for it in matches if it.entry.id == earlier), None)
            if answer and answer.quote and crc32(answer.quote.encode()) == int(checksum, 16):
                samples.append(Sample(signs_of(answer.clues), label == "yes", earlier))
    if len(samples) < len(labels) / 2:
        sys.exit(f"only {len(samples):,} of the {len(labels):,} judged quotations are in the data")
    return samples


if __name__ == "__main__":
    found = fit(samples_of([Path(argument) for argument in sys.argv[1:]]), STRENGTH, (0.5, 0.6, 0.7, 0.75))
    write(Path(weights.__file__), "training_data.earlier_answers.fit", HELPS=found)
