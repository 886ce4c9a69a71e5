"""Earlier issues: how often the duplicate is found, how often one is shown, and what a query costs.

python -m benchmarks.related {duplicates,shown,speed} DATA...
"""

import argparse
import itertools
import random
import resource
import statistics
import time
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.domain.evidence import Evidence
from bot.domain.thread import Report, Thread
from bot.extract import extract
from bot.files.datasets import read_records
from bot.files.records import Record
from bot.related import Entry, Index, Text, answers_of, listed
from training_data.weights import rows

PADDLE_OWNERS = ("PaddlePaddle/", "PFCCLab/")
JUDGED = Path(__file__).with_name("related-judged.tsv")
LARGE = 50_000

Issues = list[tuple[Record, Evidence]]


def with_evidence(records: list[Record]) -> Issues:
    return [(it, extract(Report(it.title, it.body, repo=it.repo))) for it in records]


def index_of(issues: Issues) -> Index:
    """By title and body alone: no replies, and so no preference for answered issues."""
    index = Index()
    for it, evidence in issues:
        index.add(Entry(it.id, it.repo, it.number, it.url, it.created_at), Text.of(evidence))
    return index


def duplicates(records: list[Record]) -> None:
    issues = with_evidence(records)
    index, by_id = index_of(issues), {issue[0].id: issue for issue in issues}
    hits: Counter[str] = Counter()
    pairs: Counter[str] = Counter()
    for issue in issues:
        if twin := by_id.get(issue[0].text("duplicate_of") or ""):
            (first, _), (second, evidence) = sorted((issue, twin), key=lambda it: it[0].thread().created_at)
            for group in ("all", first.repo):
                pairs[group] += 1
                hits[group] += first.id in [it.id for it in index.closest(second.thread(), evidence)]
    for group, count in pairs.items():
        print(f"{group:24}{hits[group]:4} of {count:3}  {hits[group] / count:.2f}")


def shown(records: list[Record]) -> None:
    """Also scores the judged suggestions, whose issues must never be used to fit the weights."""
    issues = with_evidence([it for it in records if it.repo.startswith(PADDLE_OWNERS)])
    index = index_of(issues)
    suggestions = [
        (record, related)
        for record, evidence in issues
        for related in index.closest(record.thread(), evidence)
        if related.shown
    ]
    pairs = {(record.id, related.id) for record, related in suggestions}
    verdicts = [same == "yes" for issue, earlier, _, same, _ in rows(JUDGED) if (issue, earlier) in pairs]
    print(f"{len(verdicts)} of the judged suggestions are shown, and {sum(verdicts)} are the same problem")
    count = len({record.id for record, _ in suggestions})
    print(
        f"{len(suggestions):,} suggestions on {count:,} of {len(issues):,} issues: {count / len(issues):.1%}"
    )


def speed(records: list[Record]) -> None:
    """One repository made of all the issues, repeated until there are enough."""
    evidence = [it for _, it in with_evidence(records)]
    index, start = Index(), datetime(2020, 1, 1, tzinfo=UTC)
    memory, began = resident_megabytes(), time.process_time()
    for number, it in zip(range(1, LARGE + 1), itertools.cycle(evidence)):
        text = Text.of(replace(it, title=f"{it.title} "))  # a title of its own, as each real issue has
        url = f"https://example.com/owner/name/issues/{number}"
        index.add(Entry(str(number), "a/b", number, url, start + timedelta(hours=number)), text)
    print(f"indexing {LARGE:,} issues: {time.process_time() - began:.0f} s")
    thread, times = Thread("", "", datetime.now(UTC), "a/b", LARGE + 1), []
    for it in random.Random(0).sample(evidence, 301):
        began = time.process_time()
        matches = index.matches(thread, it)
        listed(matches), answers_of(matches)
        times.append(1000 * (time.process_time() - began))
    cuts = statistics.quantiles(times[1:], n=20)  # the first one fills the caches
    print(f"query: median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms of CPU time")
    print(f"index: {resident_megabytes() - memory:.0f} MB")


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def main() -> None:
    measures = {measure.__name__: measure for measure in (duplicates, shown, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("data", nargs="+", type=Path)
    options = parser.parse_args()
    records = {record.id: record for path in options.data for record in read_records(path)}
    measures[options.measure](list(records.values()))


if __name__ == "__main__":
    main()
