"""Fit the ranker. Each stage learns from the one before as it scores repositories that it has not seen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve, roc_auc_score
from sklearn.model_selection import GroupKFold

from bot.classifier.fit import FIELD_WEIGHTS
from bot.classifier.matrix import learn_vocabulary, tfidf_matrix
from bot.classifier.model import Floats
from bot.diagnose.candidates import Ask, RuleCause, candidates_of
from bot.diagnose.case import Case
from bot.diagnose.ranking import rank
from bot.diagnose.ranking.features import OWN_ESTIMATE, Description, answer_features, comment_features
from bot.diagnose.ranking.ranker import Features, Odds, Ranker, Wording
from judging.verdicts import HELPFUL, OnCauses, OnComment

FOLDS = 5
# scikit-learn's C for each stage.
WORDING_COST = 0.6
COST = 0.15
ANSWER_COST = 0.7
COMMENT_COST = 3
FAULT_PRECISION = 0.75  # on repositories held out

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Judged:
    repo: str
    case: Case
    verdict: OnCauses

    def wording_truth(self) -> tuple[bool | None, ...]:
        """For each field of Wording; None where the verdict does not say."""
        grades, whose = self.verdict.grades, self.verdict.whose
        causes = [grade in HELPFUL for name, grade in grades.items() if name[0] not in "?!"]
        asks = [grade in HELPFUL for name, grade in grades.items() if name[0] == "?"]
        return (
            None if whose == "unknown" else whose == "project",
            any(causes) if causes else None,
            any(asks) if asks else None,
        )


def fit_ranker(
    reports: Sequence[Judged], comments: Sequence[tuple[Case, OnComment]], answers: Sequence[OnCauses]
) -> Ranker:
    folds = np.empty(len(reports), int)
    for number, (_, held_out) in enumerate(
        GroupKFold(FOLDS).split(folds, groups=[it.repo for it in reports])
    ):
        folds[held_out] = number
    counts = [it.case.sample.counts for it in reports]
    vocabulary = learn_vocabulary(counts, FIELD_WEIGHTS)
    matrix = tfidf_matrix(vocabulary, counts)
    truths = np.array([it.wording_truth() for it in reports], float).T  # None becomes NaN
    heads = [_wording(matrix, truth, folds) for truth in truths]

    candidates = [candidates_of(it.case) for it in reports]
    wordings = (Wording(*row) for row in np.array([scores for _, scores in heads]).T.tolist())
    described = list(map(Description, (it.case for it in reports), candidates, wordings))
    fault, faults = _odds([it.fault() for it in described], truths[0], folds)

    rows = [
        (described[at].candidate(it, faults[at]), grade in HELPFUL, folds[at])
        for at, report in enumerate(reports)
        for it in candidates[at]
        if (grade := report.verdict.grades.get(it.id))
    ]
    features, is_right, row_folds = zip(*rows, strict=True)
    candidate, chances = _odds(features, np.array(is_right, float), np.array(row_folds))

    candidate = Odds({**candidate.weights, **_answer_odds(answers).weights, OWN_ESTIMATE: 1.0})

    shown = np.array([it.verdict.shown for it in reports]) & ~np.isnan(truths[0])
    threshold, figures = _fault_threshold(truths[0][shown], faults[shown])
    about = {"reports": len(reports), "candidates": len(rows), "comments": len(comments), **figures}
    about["candidates' AUC"] = float(roc_auc_score(is_right, chances))
    weights = np.array([it for it, _ in heads], np.float16).T
    ranker = Ranker(vocabulary, weights, fault, threshold, candidate, Odds({}), about)
    return replace(ranker, comment=_comment_odds(ranker, comments))


def _held_out(score: Callable[[Mask, Mask], Floats], truth: Floats, folds: NDArray[np.int_]) -> Floats:
    """`score` is given the rows to learn from and the rows to score."""
    scores = np.empty(len(folds))
    for held_out in (folds == number for number in range(FOLDS)):
        scores[held_out] = score(~held_out & ~np.isnan(truth), held_out)
    return scores


def _wording(matrix: Any, truth: Floats, folds: NDArray[np.int_]) -> tuple[Floats, Floats]:
    """Without the intercept: the next stage has its own."""

    def weights(rows: Mask) -> Floats:
        fitted: Floats = LogisticRegression(C=WORDING_COST).fit(matrix[rows], truth[rows]).coef_[0]
        return fitted

    return weights(~np.isnan(truth)), _held_out(lambda rows, new: matrix[new] @ weights(rows), truth, folds)


def _odds(features: Sequence[Features], truth: Floats, folds: NDArray[np.int_]) -> tuple[Odds, Floats]:
    def chances(rows: Mask, new: Mask) -> Floats:
        odds = _regression(list(compress(features, rows)), truth[rows], COST)
        return np.array([odds.chance(it) for it in compress(features, new)])

    known = ~np.isnan(truth)
    return _regression(list(compress(features, known)), truth[known], COST), _held_out(chances, truth, folds)


def _regression(features: Sequence[Features], truth: Floats, cost: float) -> Odds:
    """The penalty draws a cause with few verdicts towards its rule, and a rule towards all rules."""
    columns = DictVectorizer()
    model = LogisticRegression(C=cost, fit_intercept=False, max_iter=1000)
    weights = model.fit(columns.fit_transform(features), truth).coef_[0].round(3).tolist()
    return Odds({name: it for name, it in zip(columns.feature_names_, weights, strict=True) if it})


def _answer_odds(verdicts: Sequence[OnCauses]) -> Odds:
    graded = [
        (answer_features(clues.answer()), it.grades[name] in HELPFUL)
        for it in verdicts
        for name, clues in it.answers.items()
        if clues.kind == "issue" and name in it.grades
    ]
    features, helped = zip(*graded, strict=True)
    return _regression(features, np.array(helped, float), ANSWER_COST)


def _fault_threshold(truth: Floats, chances: Floats) -> tuple[float, Mapping[str, float]]:
    precision, recall, thresholds = precision_recall_curve(truth, chances)
    at = int(np.argmax(precision >= FAULT_PRECISION))
    figures = {"fault's precision": float(precision[at]), "fault's recall": float(recall[at])}
    return float(thresholds[at]), figures


def _comment_odds(ranker: Ranker, comments: Sequence[tuple[Case, OnComment]]) -> Odds:
    """A comment is more than its first part: a second cause can save it, a needless question sink it."""
    features, helped = [], []
    for case, verdict in comments:
        ranked = {it.candidate.id: it for it in rank(case, ranker).candidates}
        if verdict.parts and ranked.keys() >= set(verdict.parts):
            first, *rest = (ranked[name] for name in verdict.parts)
            if isinstance(first.candidate, RuleCause | Ask):
                features.append(
                    comment_features(first.candidate, first.chance, rest[0].chance if rest else 0)
                )
                helped.append(verdict.verdict in HELPFUL)
    # An answer or the project's bug is shown alone, as it was graded, so its own chance stands.
    alone = {"first answer": 1.0, "first bug": 1.0}
    return Odds({**_regression(features, np.array(helped, float), COMMENT_COST).weights, **alone})
