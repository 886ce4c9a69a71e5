"""Print the shipped model's training set: the manifest's issues, our short reports, the rules' examples.

Usage: python training_data/assemble.py DATA...    (data sets that hold the issues' text)
"""

import json
import sys
from pathlib import Path

from bot.files.datasets import read_all
from bot.files.rules import shipped_catalogue

EXAMPLES_PER_RULE = 2


def main(paths: list[Path]) -> None:
    found = {record.url: record for record in read_all(paths)}
    lines = Path(__file__).with_name("manifest.jsonl").read_text("utf-8").splitlines()
    missing = 0
    for entry in map(json.loads, lines):
        if record := found.get(entry["url"]):
            print(json.dumps({**entry, "repo": record.repo, "title": record.title, "body": record.body}))
        else:
            missing += 1
    if missing:
        print(f"{missing:,} of the manifest's {len(lines):,} issues are not in the data", file=sys.stderr)
    # Few real issues are empty or a bare proposal, and the words of these would pass for a wrong result.
    for line in Path(__file__).with_name("short_reports.jsonl").read_text("utf-8").splitlines():
        print(json.dumps(json.loads(line)))
    # The examples teach the words of stacks that few of the issues come from.
    for rule in shipped_catalogue().rules.values():
        for number, body in enumerate(rule.examples[:EXAMPLES_PER_RULE] if rule.on != "category" else ()):
            print(
                json.dumps(
                    {"id": f"{rule.id}-{number}", "title": "", "body": body, "category": rule.category}
                )
            )


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
