"""Fit the chance that two issues are the same problem, and score it on repositories that it has not seen.

python -m training_data.pairs.fit DATA...    (every issue of the labelled repositories: rarity depends on all)
"""

import sys
from pathlib import Path

from bot.files.datasets import read_all
from bot.offline.records import evidence_of
from bot.related import Entry, Index, Match, Text, weights
from bot.related.index import ALSO_SHOWN, FIRST_SHOWN
from bot.settings import Settings
from training_data.weights import Sample, fit, rows, write

STRENGTH = 10  # scikit-learn's C


def judged_pairs(paths: list[Path]) -> list[tuple[Match, bool]]:
    """The labelled pairs that the index offers, and does not rule out."""
    labels, settings = rows(Path(__file__).with_name("labels.tsv")), Settings()
    repos = {issue.partition("#")[0] for issue, _, _ in labels}
    records = {it.id: it for it in read_all(paths) if it.repo in repos}
    evidence = {name: evidence_of(it, settings) for name, it in records.items()}
    index, judged = Index(), []
    for it in records.values():
        index.add(Entry(it.id, it.repo, it.number, it.url, it.created_at), Text.of(evidence[it.id]))
    for issue, earlier, label in labels:
        matches = index.matches(records[issue].thread(), evidence[issue]) if issue in records else []
        judged += [(it, label == "yes") for it in matches if it.entry.id == earlier and it.signs]
    if len(judged) < len(labels) / 2:
        sys.exit(f"only {len(judged):,} of the {len(labels):,} labelled pairs are in the data")
    return judged


def main(paths: list[Path]) -> None:
    judged, tables = judged_pairs(paths), {}
    for name, same_error in (("SAME_ERROR", True), ("SIMILAR_DESCRIPTION", False)):
        samples = [
            Sample(it.signs, same, it.entry.repo) for it, same in judged if it.same_error == same_error
        ]
        print(name, end=": ")
        tables[name] = fit(samples, STRENGTH, (FIRST_SHOWN, ALSO_SHOWN))
    write(Path(weights.__file__), "training_data.pairs.fit", **tables)


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
