"""Fit the model that tells an answer from other replies, and score it on repositories that it has not seen.

python -m training_data.replies.fit DATA...    (data sets that hold the labelled issues with their comments)
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from sklearn.model_selection import GroupKFold

from bot.files.datasets import read_all
from bot.related.answers.model import COLUMNS, FORMAT, Role, features
from bot.related.answers.pieces import pieces_of
from bot.related.answers.replies import CLEAR, FROM_OTHERS, LIKELY
from bot.related.answers.reply import Reply
from training_data.weights import rows

HERE = Path(__file__).parent
OUT = HERE.parents[1] / "models" / f"replies-{FORMAT}.npz"
STRENGTH = 8  # scikit-learn's C
EXAMPLE_WEIGHT = 3  # each written example stands for a kind of reply that the real ones lack


class Sample(NamedTuple):
    body: str
    role: Role
    answers: bool
    repo: str = ""  # none for a written example


def real_samples(paths: list[Path]) -> list[Sample]:
    records, labels, samples = {it.id: it for it in read_all(paths)}, rows(HERE / "labels.tsv"), []
    for issue, position, label in labels:
        if (record := records.get(issue)) and int(position) <= len(record.comments):
            it = record.comments[int(position) - 1]
            reply = Reply(it.body, by_maintainer=it.by_maintainer, by_reporter=it.author == record.author)
            samples.append(Sample(it.body, reply.role, label == "yes", record.repo))
    if len(samples) < len(labels) / 2:
        sys.exit(f"only {len(samples):,} of the {len(labels):,} labelled replies are in the data")
    return samples


def matrix_of(samples: list[Sample]) -> csr_matrix:
    found = [features(pieces_of(it.body), it.role) for it in samples]
    cells = [(row, column, value) for row, its in enumerate(found) for column, value in its.items()]
    at, columns, values = zip(*cells, strict=True)
    return csr_matrix((values, (at, columns)), shape=(len(samples), COLUMNS))


def report(samples: list[Sample], chances: NDArray[np.float64]) -> None:
    truth = np.array([it.answers for it in samples])
    staff = np.array([it.role == "maintainer" for it in samples])
    chinese = np.array([len(re.findall("[\u4e00-\u9fff]", it.body)) > 3 for it in samples])
    print(f"{len(samples):,} replies of {len({it.repo for it in samples})} repositories")
    for name, among, threshold in (
        ("maintainers", staff, LIKELY),
        ("maintainers, clear", staff, CLEAR),
        ("maintainers, English", staff & ~chinese, LIKELY),
        ("maintainers, Chinese", staff & chinese, LIKELY),
        ("others", ~staff, FROM_OTHERS),
    ):
        real, said = truth[among], chances[among] >= threshold
        print(
            f"{name:22}{among.sum():6,}  answers {real.mean():.2f}"
            f"  AUC {roc_auc_score(real, chances[among]):.2f}"
            f"  precision {precision_score(real, said):.2f}  recall {recall_score(real, said):.2f}"
        )


def main(paths: list[Path]) -> None:
    real = real_samples(paths)
    written = [
        Sample(body, cast(Role, role), label == "yes") for role, label, body in rows(HERE / "examples.tsv")
    ]
    samples = real + written
    matrix, truth = matrix_of(samples), np.array([it.answers for it in samples])
    weights = np.array([1 if it.repo else EXAMPLE_WEIGHT for it in samples])

    def fitted(among: NDArray[np.int64]) -> LogisticRegression:
        model = LogisticRegression(C=STRENGTH, solver="liblinear", random_state=0)
        return model.fit(matrix[among], truth[among], weights[among])

    everything, chances = np.arange(len(samples)), np.zeros(len(real))
    for _, held_out in GroupKFold(10).split(chances, groups=[it.repo for it in real]):
        chances[held_out] = fitted(np.setdiff1d(everything, held_out)).predict_proba(matrix[held_out])[:, 1]
    report(real, chances)
    model = fitted(everything)
    np.savez_compressed(OUT, weights=model.coef_[0].astype(np.float16), bias=model.intercept_[0])


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
