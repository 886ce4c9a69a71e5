"""The ranker's file in `models/`."""

from dataclasses import asdict
from pathlib import Path

from bot.classifier.model import Vocabulary
from bot.diagnose.ranking.ranker import FORMAT, Odds, Ranker
from bot.files.arrays import load_arrays, save_arrays


def save_ranker(ranker: Ranker, path: Path) -> None:
    save_arrays({"format": FORMAT, **asdict(ranker)}, path)


def load_ranker(path: Path) -> Ranker:
    fields = load_arrays(path, FORMAT)
    fields |= {name: Odds(**fields[name]) for name in ("fault", "candidate", "comment")}
    return Ranker(vocabulary=Vocabulary(**fields.pop("vocabulary")), **fields)
