"""The ROC AUC of each fold."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.metrics.shared import (
    SCORERS,
    explain_metric_for_scorer,
    explain_no_decision_function,
    explain_rows_and_labels_differ,
)
from course_checks.models import Certain, NearbyRows, recording

SCORES = "Judging the scores"

cv_auc = Exercise(
    "cv_auc",
    section=SCORES,
    returns=shapes.numbers,
    form="one ROC AUC for each fold",
    hints=[
        "`cross_val_score` can fit and score each fold. Which of its arguments chooses the metric?",
        'The scoring name is `"roc_auc"`. In a loop of your own, fit on the training rows and give '
        "`roc_auc_score` the validation labels, then column 1 of `predict_proba`.",
    ],
)


@cv_auc.cases("Folds from a splitter", points=2)
def folds_to_score(rng: Rng) -> Cases:
    X = np.array([[1.0], [4.0], [2.0], [6.0], [3.0], [7.0], [9.0], [5.5], [1.5], [8.5]])
    y = np.array([0, 0, 1, 1, 0, 1, 1, 0, 0, 0])
    yield dict(model=NearbyRows(reach=2), X=X, y=y, cv=KFold(2))
    for splitter, k in (StratifiedKFold, 3), (KFold, 2):
        y = rng.permutation(np.arange(72) < 29).astype(int)
        X = (rng.normal(size=(72, 2)) + 0.7 * y[:, np.newaxis]) * [1, 3]
        cv = splitter(k, shuffle=True, random_state=rng.randint(100, 1000))
        yield dict(model=NearbyRows(reach=2), X=X, y=y, cv=cv)
    # The two halves disagree, so the model does worse than guessing.
    X = np.array([[1.0], [2], [3], [7], [8], [9], [1.5], [2.5], [3.5], [6.5], [7.5], [9.5]])
    y = np.repeat([0, 1, 1, 0], 3)
    yield dict(model=NearbyRows(reach=2), X=X, y=y, cv=KFold(2))


class CertainNearbyRows(Certain, NearbyRows):
    """The same predictions, with probabilities that add nothing to them."""


@cv_auc.probe()
def watch_the_fits(answer: Answer, model: NearbyRows, X: Array, y: Array, cv: Any) -> Facts:
    with recording() as fits:
        result = answer(model, X, y, cv)
    return dict(
        result=result,
        fitted_on=[np.flatnonzero(np.isin(X[:, 0], fit.X[:, 0])) for fit in fits],
        without_ranking=answer(CertainNearbyRows(model.reach), X, y, cv),
    )


def _area(model: Any, X: Array, y: Array) -> float:
    return roc_auc_score(y, model.predict_proba(X)[:, 1])


def _per_fold(*given: Any, score: Any = _area) -> list[float]:
    model, X, y, cv = given
    return [score(clone(model).fit(X[fit], y[fit]), X[val], y[val]) for fit, val in cv.split(X, y)]


def _pooled_scores(model: Any, X: Array, y: Array, cv: Any) -> Array:
    scores = np.zeros(len(y))
    for fit, val in cv.split(X, y):
        scores[val] = clone(model).fit(X[fit], y[fit]).predict_proba(X[val])[:, 1]
    return scores


@cv_auc.mistake(
    "These are AUCs of hard labels, which are only the balanced accuracy. `predict`, a threshold "
    "and a plain `make_scorer(roc_auc_score)` all throw the ranking away. The AUC needs the "
    "scores.",
    central=True,
)
def auc_of_hard_labels(*given: Any) -> list[float]:
    return _per_fold(*given, score=lambda m, X, y: roc_auc_score(y, m.predict(X)))


@cv_auc.mistake(
    "You give `roc_auc_score` hard labels, and put them where the truth belongs. It takes the true "
    "labels first, and then the scores from `predict_proba`."
)
def hard_labels_first(*given: Any) -> list[float]:
    return _per_fold(*given, score=lambda m, X, y: roc_auc_score(m.predict(X), y))


@cv_auc.mistake(
    "These are accuracies, which is what `score` and `cross_val_score` give unless you ask for "
    "another metric. Name the one you want with `scoring`."
)
def accuracy_for_auc(*given: Any) -> list[float]:
    return _per_fold(*given, score=lambda m, X, y: np.mean(m.predict(X) == y))


@cv_auc.mistake("These are recalls. Ask `scoring` for the ROC AUC.")
def recall_for_auc(*given: Any) -> list[float]:
    return _per_fold(*given, score=lambda m, X, y: np.mean(m.predict(X)[y == 1]))


@cv_auc.mistake(
    "These are average precisions, which sum up a different curve, precision against recall. Ask "
    "for the area under the ROC curve."
)
def area_of_another_curve(*given: Any) -> list[float]:
    return _per_fold(
        *given, score=lambda m, X, y: average_precision_score(y, m.predict_proba(X)[:, 1])
    )


@cv_auc.mistake(
    "You score each row by its highest probability. That is the model's confidence in either "
    "class, so a sure negative ranks as high as a sure positive. Take column 1."
)
def confidence_for_score(*given: Any) -> list[float]:
    return _per_fold(*given, score=lambda m, X, y: roc_auc_score(y, m.predict_proba(X).max(1)))


@cv_auc.mistake(
    "The model is fitted on all the rows, so it has already seen every row that it is scored on. "
    "Fit inside the loop, on that fold's training rows alone.",
    central=True,
)
def fitted_on_all_rows(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [_area(model.fit(X, y), X[val], y[val]) for _, val in cv.split(X, y)]


@cv_auc.mistake(
    "You score the rows that the model was fitted on, which measures its memory. Score each fold's "
    "validation rows."
)
def scores_training_rows(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [_area(model.fit(X[fit], y[fit]), X[fit], y[fit]) for fit, _ in cv.split(X, y)]


@cv_auc.mistake(
    "You fit on the validation rows and then score those same rows. Fit on the training rows."
)
def fitted_on_validation_rows(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [_area(model.fit(X[val], y[val]), X[val], y[val]) for _, val in cv.split(X, y)]


@cv_auc.mistake(
    "You score all the rows in every fold, the training rows among them. Score only that fold's "
    "validation rows."
)
def scores_all_rows(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [_area(model.fit(X[fit], y[fit]), X, y) for fit, _ in cv.split(X, y)]


@cv_auc.mistake(
    "You fit on the validation rows and score the training rows. `split` yields the training "
    "positions first."
)
def roles_swapped(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [_area(model.fit(X[val], y[val]), X[fit], y[fit]) for fit, val in cv.split(X, y)]


@cv_auc.mistake(
    "You fit once, for the first fold. That model was trained on the validation rows of all the "
    "other folds. Fit again in every fold."
)
def fitted_once(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    first, _ = next(cv.split(X, y))
    return [_area(model.fit(X[first], y[first]), X[val], y[val]) for _, val in cv.split(X, y)]


@cv_auc.mistake(
    "You turn an AUC below 0.5 into 1 minus itself. The model really did rank that fold worse "
    "than guessing, and choosing the direction from the validation labels is a leak."
)
def low_areas_flipped(*given: Any) -> list[float]:
    return [max(area, 1 - area) for area in _per_fold(*given)]


@cv_auc.mistake(
    "You standardise all the rows before the folds, so the validation rows leak into training. "
    "Use the model and the data as they are given."
)
def scaled_before_folds(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return _per_fold(model, (X - X.mean(axis=0)) / X.std(axis=0), y, cv)


@cv_auc.mistake(
    "Each of your AUCs also includes the rows of the folds before it. Start every fold with no "
    "labels and no scores."
)
def folds_accumulate(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    scores, held = _pooled_scores(model, X, y, cv), [val for _, val in cv.split(X, y)]
    so_far = [np.concatenate(held[: fold + 1]) for fold in range(len(held))]
    return [roc_auc_score(y[rows], scores[rows]) for rows in so_far]


@cv_auc.mistake("You return the mean. Return the AUC of each fold, so that the spread is not lost.")
def mean_of_folds(*given: Any) -> float:
    return float(np.mean(_per_fold(*given)))


@cv_auc.mistake(
    "You pool the scores of all the folds into one AUC. That ranks scores from different fitted "
    "models against each other, and hides the spread. Compute one AUC in each fold."
)
def pooled_auc(model: Any, X: Array, y: Array, cv: Any) -> float:
    return roc_auc_score(y, _pooled_scores(model, X, y, cv))


@cv_auc.mistake(
    "You return the AUC of the last fold alone. Collect each fold's AUC in a list inside the loop."
)
def last_fold_only(*given: Any) -> float:
    return _per_fold(*given)[-1]


@cv_auc.mistake(
    "You make folds of your own from the number of splits, and lose the splitter's other settings, "
    "such as its shuffle. Use `cv` itself."
)
def own_folds(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return _per_fold(model, X, y, StratifiedKFold(cv.n_splits))


@cv_auc.mistake(
    "You standardise the columns, so these are the scores of a different model. Evaluate `model` "
    "as it is. A caller who wants scaling can pass a Pipeline."
)
def adds_a_scaler(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return _per_fold(make_pipeline(StandardScaler(), model), X, y, cv)


@cv_auc.mistake(
    "Your copy of the model has the default settings, not those of `model`. `clone` keeps them."
)
def settings_lost(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return _per_fold(type(model)(), X, y, cv)


@cv_auc.symptom(
    "Each value is 1 minus the AUC, so the rows are ranked backwards. Column 0 of `predict_proba` "
    "belongs to the negative class. Take column 1."
)
def negative_column(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@cv_auc.symptom(
    "Every value is `nan`, which is what cross-validation records when the scorer fails. `scoring` "
    "takes a name or a scorer, not a bare metric. Pass `error_score='raise'` to see the cause.",
    see=SCORERS,
)
def scorer_failed(yours: Array) -> bool:
    return len(yours) > 0 and np.isnan(yours).all()


@cv_auc.symptom(
    "You return one value, however many folds there are. Append an AUC inside the loop, and "
    "return after it has finished."
)
def one_value(yours: Array) -> bool:
    return len(yours) == 1


@cv_auc.symptom(
    "You do not return one value for each fold of `cv`. Use the splitter that you are given: "
    "without `cv=cv`, scikit-learn makes five folds of its own."
)
def wrong_fold_count(yours: Array, expected: Array) -> bool:
    return len(yours) != len(expected)


@cv_auc.symptom("The values are right, but not in the order of the folds. Do not reorder them.")
def folds_out_of_order(yours: Array, expected: Array) -> bool:
    return same(np.sort(yours), np.sort(expected))


@cv_auc.symptom(
    "Your results stay the same when we replace the model's probabilities by its hard labels, so "
    "they ignore the ranking. The AUC needs the scores from `predict_proba`.",
    fallback=True,
    central=True,
)
def ranking_unused(yours: Array, without_ranking: Any, fitted_on: list[Any]) -> bool:
    return bool(fitted_on) and yours.min() < 1 and same(yours, without_ranking)


@cv_auc.symptom(
    "The model is not fitted on the training rows of each fold, just as they are. Take the rows "
    "from `cv.split(X, y)`, training positions first, and fit again in every fold.",
    fallback=True,
)
def other_training_rows(fitted_on: list[Any], X: Array, y: Array, cv: Any) -> bool:
    return not same(fitted_on, [fit for fit, _ in cv.split(X, y)])


@cv_auc.symptom(
    "The model is fitted on the right rows in each fold, so look at the scoring. `roc_auc_score` "
    "needs the labels of the validation rows, and column 1 of their `predict_proba`, unchanged.",
    fallback=True,
)
def scoring_differs(fitted_on: list[Any], X: Array, y: Array, cv: Any) -> bool:
    return not other_training_rows(fitted_on, X, y, cv)


cv_auc.error_with(
    "should be a 1d array",
    id="both_columns",
    message="`predict_proba` has a column for each class, and the AUC takes one score for each "
    "row. Pick the positive class with `[:, 1]`.",
)

cv_auc.error_with(
    "continuous format is not supported",
    id="scores_first",
    message="`roc_auc_score` takes the true labels first and the scores second.",
)


@cv_auc.error("A stratified splitter needs the labels as well: `cv.split(X, y)`.")
def split_without_labels(error: str) -> bool:
    return "split()" in error and "'y'" in error


@cv_auc.error("`X` and `y` are NumPy arrays here, so take rows with `X[positions]`.")
def arrays_are_not_frames(error: str) -> bool:
    return "'numpy.ndarray' object has no attribute" in error and "loc'" in error


explain_metric_for_scorer(cv_auc, see=SCORERS)
cv_auc.error_with(
    "'scoring' parameter",
    id="unknown_name",
    message='scikit-learn does not know that scoring name. The ROC AUC is `"roc_auc"`.',
)
explain_no_decision_function(cv_auc)
cv_auc.error_with(
    raised="NotFittedError",
    id="never_fitted",
    message="The model arrives unfitted. In each fold, fit it on the training rows first.",
)
explain_rows_and_labels_differ(cv_auc)
