"""Scorers for sensitivity, specificity and AUC."""

from typing import Any

import numpy as np
from sklearn.metrics import check_scoring

from course_checks import Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.metrics.shared import (
    RATES,
    SCORERS,
    WHICH,
    explain_metric_for_scorer,
    explain_no_decision_function,
    outcomes,
    some_sizes,
)
from course_checks.models import GivenScores

screening_scoring = Exercise(
    "screening_scoring",
    section=SCORERS,
    returns=shapes.several(sensitivity=shapes.number, specificity=shapes.number, auc=shapes.number),
    form="a dict of three scorers, each of which gives one number",
    hints=[
        "Ask three things of each entry. Is it the right metric? Which class does it take as "
        "positive? Does it get hard labels or scores?",
        "Sensitivity and specificity are the same metric for two different labels. The name "
        '`"recall"` cannot be told a label, but `make_scorer` can.',
    ],
)


@screening_scoring.probe()
def apply_scorers(
    answer: Any, pos_label: Any, neg_label: Any, y_true: Array, scores: Array
) -> Facts:
    scoring = answer(pos_label, neg_label)
    if not isinstance(scoring, dict):
        raise TypeError("the result is not a dict")
    X = scores[:, np.newaxis]
    model = GivenScores(pos_label).fit(X, y_true)
    scorers = [check_scoring(model, scoring[key]) for key in ("sensitivity", "specificity", "auc")]
    return dict(result=[scorer(model, X, y_true) for scorer in scorers])


def scored_rows(rng: Rng, sizes: Any, negative: Any, positive: Any) -> dict[str, Any]:
    """With exactly one even size, the AUC cannot equal the balanced accuracy."""
    rows = outcomes(rng, sizes, negative, positive)
    hundredths = rng.choice(np.arange(1, 50), sum(sizes), replace=False)
    scores = (hundredths + 50 * (rows["y_pred"] == positive)) / 100
    case = dict(pos_label=positive, neg_label=negative, y_true=rows["y_true"], scores=scores)
    return case | dict(_sizes=sizes)


@screening_scoring.cases("1 as the positive label")
def scorers_for_one(rng: Rng) -> Cases:
    yield scored_rows(rng, (5, 1, 2, 3), 0, 1)
    yield scored_rows(rng, some_sizes(rng), 0, 1)


@screening_scoring.cases("Other labels")
def scorers_for_others(rng: Rng) -> Cases:
    yield scored_rows(rng, (5, 1, 2, 3), 1, 0)
    yield scored_rows(rng, (7, 3, 2, 11), "healthy", "cancer")
    yield scored_rows(rng, (7, 3, 2, 5), "benign", "malignant")
    yield scored_rows(rng, (5, 1, 2, 3), 1, 2)


@screening_scoring.symptom(
    "Your `specificity` is the precision of the negative class, the share of cleared rows that are "
    "negative. Specificity is the share of negatives that are cleared: the recall of that class.",
    see=RATES,
)
def precision_of_other_class(yours: Any, _sizes: Any) -> bool:
    tn, fp, fn, tp = _sizes
    return same(yours.specificity, tn / (tn + fn))


@screening_scoring.symptom(
    "Your `auc` is the balanced accuracy, which is what `roc_auc_score` gives for hard labels. "
    "`make_scorer` calls `predict` unless you tell it otherwise, and the AUC needs scores.",
    central=True,
)
def auc_scorer_gets_labels(yours: Any, expected: Any) -> bool:
    return same(yours.auc, (expected.sensitivity + expected.specificity) / 2)


@screening_scoring.symptom(
    "Your `sensitivity` is the recall of the negative class here. It has to follow `pos_label`, "
    'and the name `"recall"` always takes 1 as positive.',
    see=WHICH,
)
def sensitivity_of_other_class(yours: Any, expected: Any) -> bool:
    return same(yours.sensitivity, expected.specificity)


@screening_scoring.symptom(
    "Your `specificity` is the recall of the positive class here. Give `recall_score` the label "
    "that arrives in `neg_label`.",
    see=RATES,
)
def specificity_of_other_class(yours: Any, expected: Any) -> bool:
    return same(yours.specificity, expected.sensitivity)


@screening_scoring.symptom(
    "A score is negative. `greater_is_better=False` flips the sign, and is meant for errors. For "
    "all three of these metrics, higher is better."
)
def sign_flipped(yours: Any) -> bool:
    return min(yours) < 0


@screening_scoring.symptom(
    "Your `auc` is 1 minus the AUC, so the scores belong to one class and the truth to the other. "
    "A scorer hands over the column of the label that sorts last, which is the one that "
    "`roc_auc_score` takes as positive, so neither needs converting."
)
def auc_backwards(yours: Any, expected: Any) -> bool:
    return same(yours.auc, 1 - expected.auc) and not same(yours.auc, expected.auc)


@screening_scoring.symptom(
    "Your `sensitivity` measures something else. It should be the share of the positives that are "
    "found, which is `recall_score` for `pos_label` alone.",
    see=RATES,
)
def not_sensitivity(yours: Any, expected: Any) -> bool:
    return not same(yours.sensitivity, expected.sensitivity)


@screening_scoring.symptom(
    "Your `specificity` measures something else. It should be the share of the negatives that are "
    "cleared, which is `recall_score` for `neg_label` alone.",
    see=RATES,
)
def not_specificity(yours: Any, expected: Any) -> bool:
    return not same(yours.specificity, expected.specificity)


@screening_scoring.symptom(
    "Your `sensitivity` and `specificity` are right, and your `auc` is not the ROC AUC. It should "
    "be `roc_auc_score` of the true labels and the model's probabilities.",
)
def not_auc(yours: Any, expected: Any) -> bool:
    return same(yours[:2], expected[:2])


screening_scoring.error_with(
    "is not a valid label",
    id="fixed_label",
    message="A scorer looks for a label that these rows do not have. Either you wrote a fixed "
    'label, or you rely on a default: `"recall"` and `recall_score` take 1 as positive. Give '
    "`make_scorer` the label that arrives in `pos_label` or `neg_label`.",
    see=WHICH,
)


@screening_scoring.error(
    'Return a dict with the keys `"sensitivity"`, `"specificity"` and `"auc"`.'
)
def not_the_three_keys(error: str) -> bool:
    return error.startswith("KeyError") or "is not a dict" in error


screening_scoring.error_with(
    "unexpected keyword argument",
    id="unknown_argument",
    message="`make_scorer` hands any argument that it does not know on to the metric, which "
    "rejects this one. `roc_auc_score` takes no `pos_label`, and the way to ask for scores is "
    "`response_method`.",
)

explain_metric_for_scorer(screening_scoring)

screening_scoring.error_with(
    "'scoring' parameter",
    id="unknown_name",
    message='scikit-learn does not know one of your scoring names. It has `"roc_auc"`, but no '
    "name for sensitivity or specificity with a label of your choice. Build those with "
    "`make_scorer`.",
)

explain_no_decision_function(screening_scoring)

screening_scoring.error_with(
    "'score_func' parameter",
    "required argument: 'y_true'",
    id="metric_not_handed_over",
    message="`make_scorer` takes the metric function itself, with no quotes and no brackets, and "
    "then its settings: `make_scorer(f1_score, pos_label=...)`.",
)

screening_scoring.error_with(
    "and continuous targets",
    id="scores_for_labels",
    message="A metric that counts hard labels is given probabilities. Only the AUC needs scores, "
    "so leave `response_method` out of the other two.",
)

screening_scoring.error_with(
    "neither increasing nor decreasing",
    id="area_of_points",
    message="`auc` takes the points of a curve. The metric that takes labels and scores is "
    "`roc_auc_score`.",
)

screening_scoring.error_with(
    "unsupported operand type(s) for -",
    id="label_arithmetic",
    message="Labels can be strings, so one cannot be worked out from the other. The negative label "
    "arrives in `neg_label`.",
)
