"""Small logistic regressions whose weights are kept as source, where they can be read."""

import csv
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

FOLDS = 10


class Sample(NamedTuple):
    signs: Mapping[str, float]  # "base" is the intercept
    is_right: bool
    group: str  # held out together


def rows(path: Path) -> list[list[str]]:
    """A table of labels, less its heading."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def fit(samples: Sequence[Sample], strength: float, thresholds: Sequence[float]) -> dict[str, float]:
    """Also prints how well the weights do on groups that they have not seen."""
    names = sorted(samples[0].signs.keys() - {"base"})
    signs = np.array([[it.signs[name] for name in names] for it in samples], dtype=float)
    truth, groups = np.array([it.is_right for it in samples]), [it.group for it in samples]
    model, folds = LogisticRegression(C=strength, max_iter=1000), GroupKFold(min(FOLDS, len(set(groups))))
    chances = cross_val_predict(model, signs, truth, groups=groups, cv=folds, method="predict_proba")[:, 1]
    print(f"{len(samples)} samples, {truth.sum()} right, AUC {roc_auc_score(truth, chances):.2f}")
    for threshold in thresholds:
        print(f"  from {threshold}: {truth[chances >= threshold].sum()} of {(chances >= threshold).sum()}")
    model.fit(signs, truth)
    found = zip(["base", *names], [*model.intercept_, *model.coef_[0]], strict=True)
    return {name: round(float(weight), 2) for name, weight in found}


def write(path: Path, command: str, **tables: Mapping[str, float]) -> None:
    source = "".join(f"{name} = {json.dumps(it, indent=4)}\n" for name, it in tables.items())
    path.write_text(f'"""Written by `python -m {command}`."""\n\n' + source.replace("\n}", ",\n}"), "utf-8")
