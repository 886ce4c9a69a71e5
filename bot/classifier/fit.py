"""Fit a category model: a linear SVM, calibrated together with the rules' votes on out-of-fold scores."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

from bot.classifier.features import Counts, Sample
from bot.classifier.matrix import digests, learn_vocabulary, quantise, tfidf_matrix
from bot.classifier.model import STRENGTHS, Floats, Model, Vocabulary, softmax, votes
from bot.domain.errors import InputError

FIELD_WEIGHTS = {
    "title": 0.5,
    "error": 0.5,
    "story with an error": 0.6,
    "story without one": 0.6,
    "whole": 1.0,
    "spelling": 0.5,
    "place": 0.3,
    "rules": 0.3,
    "cues": 0.4,
    "facts": 0.3,
    "manner": 0.4,
    "first and last words": 0.35,
}
FOLDS = 5
COST = 0.25
MIXING_PENALTY = 10  # keeps a small training set near the plain calibration
# Where a small training set leaves the calibration: the scores' slope, then each strength's trust.
PRIOR = np.array([3.0, 2.5, 2.0, 1.0, 0.5, 1.0, 0.3, 0.0])


def fit_categories(samples: Sequence[Sample], categories: Sequence[str]) -> tuple[Model, Floats]:
    """The model, and each sample's out-of-fold probabilities in the order of `model.classes`."""
    names, truth = np.unique(categories, return_inverse=True)
    classes = tuple(names.tolist())
    if len(classes) < 2 or len(samples) < FOLDS:
        raise InputError(f"training needs at least {FOLDS} issues in at least 2 categories")
    counts = [sample.counts for sample in samples]

    fold = np.argsort(np.argsort(truth, kind="stable")) % FOLDS  # each class is dealt out evenly
    scores = np.empty((len(samples), len(classes)))
    for held_out in (fold == number for number in range(FOLDS)):
        # The vocabulary is learnt anew too, or held-out scores would not be like those of a new issue.
        vocabulary, weights, bias = _fit_svm(
            list(compress(counts, ~held_out)), truth[~held_out], len(classes)
        )
        scores[held_out] = tfidf_matrix(vocabulary, list(compress(counts, held_out))) @ weights + bias
    rule_votes = np.array([votes(sample.hits, classes) for sample in samples])
    slope, trust, offset = _calibrate(scores, rule_votes, truth)
    rules = trust @ rule_votes
    mixing, shift = _mix(scores, slope * scores + rules + offset, truth)
    mixing, offset = mixing + slope * np.eye(len(classes)), offset + shift

    vocabulary, weights, bias = _fit_svm(counts, truth, len(classes))
    model = Model(
        "category",
        classes,
        vocabulary,
        *quantise(weights @ mixing),
        bias=bias @ mixing + offset,
        rule_trust=trust,
        thresholds=np.zeros(len(classes)),
        trained_on=digests(samples),
        about={"issues": len(samples)},
    )
    return model, softmax(scores @ mixing + rules + offset)


def _fit_svm(
    counts: Sequence[Counts], truth: NDArray[np.intp], classes: int
) -> tuple[Vocabulary, Floats, Floats]:
    """One class against the rest. A class that a fold lacks, or has alone, gets a constant score."""
    vocabulary = learn_vocabulary(counts, FIELD_WEIGHTS)
    matrix = tfidf_matrix(vocabulary, counts)
    weights, bias = np.zeros((matrix.shape[1], classes)), np.full(classes, -1.0)
    for index in np.unique(truth):
        inside = truth == index
        if not inside.all():
            stretch = _telling(matrix, inside)
            svm = LinearSVC(C=COST, dual=True, tol=5e-2, class_weight={True: 2, False: 1}, random_state=0)
            stretched = csr_matrix(
                (matrix.data * stretch[matrix.indices], matrix.indices, matrix.indptr), matrix.shape
            )
            svm.fit(stretched, inside)
            weights[:, index], bias[index] = svm.coef_[0] * stretch, svm.intercept_[0]
    return vocabulary, weights, bias


def _telling(matrix: Any, inside: NDArray[np.bool_]) -> Floats:
    """How well each term alone tells a class from the rest: naive Bayes' log ratio, softened."""
    here = 1 + matrix[inside].getnnz(axis=0)
    elsewhere = 2 + matrix.getnnz(axis=0) - here
    stretch: Floats = np.sqrt(np.abs(np.log(here / here.sum() / (elsewhere / elsewhere.sum()))))
    return stretch


def _calibrate(scores: Floats, rule_votes: Floats, truth: NDArray[np.intp]) -> tuple[float, Floats, Floats]:
    """Maximum likelihood of softmax(slope * scores + trust @ votes + offset).

    Trust belongs to a strength, not a rule, so it carries over to rules that no training issue matches.
    """
    inputs = np.concatenate([scores[:, None, :], rule_votes], axis=1)
    prior = np.concatenate([PRIOR, np.zeros(scores.shape[1])])
    expected = np.eye(scores.shape[1])[truth]

    def loss(parameters: Floats) -> tuple[float, Floats]:
        probabilities = softmax(parameters[: len(PRIOR)] @ inputs + parameters[len(PRIOR) :])
        error, drift = probabilities - expected, parameters - prior
        gradient = np.concatenate([np.einsum("nic,nc->i", inputs, error), error.sum(axis=0)])
        return drift @ drift - np.log(probabilities[expected == 1]).sum(), gradient + 2 * drift

    best = minimize(loss, prior, jac=True, method="L-BFGS-B").x.round(4)
    return best[0], best[1 : 1 + STRENGTHS], best[1 + STRENGTHS :]


def _mix(scores: Floats, logits: Floats, truth: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """What each class's score adds to every class's logit, and a constant.

    Classes that are easily confused, such as `install` and `api-usage`, then temper each other's confidence.
    """
    mean, classes = scores.mean(axis=0), scores.shape[1]
    inputs = np.column_stack([scores - mean, np.ones(len(scores))])
    expected = np.eye(classes)[truth]

    def loss(parameters: Floats) -> tuple[float, Floats]:
        probabilities = softmax(logits + inputs @ parameters.reshape(-1, classes))
        gradient = (inputs.T @ (probabilities - expected)).ravel() + 2 * MIXING_PENALTY * parameters
        return MIXING_PENALTY * parameters @ parameters - np.log(probabilities[expected == 1]).sum(), gradient

    best = minimize(loss, np.zeros((classes + 1) * classes), jac=True, method="L-BFGS-B").x.round(4)
    table = best.reshape(-1, classes)
    return table[:-1], table[-1] - mean @ table[:-1]
