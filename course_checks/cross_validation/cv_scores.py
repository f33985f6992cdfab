"""Cross-validation as a loop, with a fresh model for each fold."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import KFold, ShuffleSplit, StratifiedKFold, TimeSeriesSplit

from course_checks import Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.cross_validation.shared import SPLITTERS, Fits, Splits, listed, sides, traced
from course_checks.models import Neighbours, recording

cv_scores = Exercise(
    "cv_scores",
    section="A fresh model for each fold",
    returns=shapes.numbers,
    form="one accuracy for each split",
    by_hand=[
        "sklearn.model_selection.cross_val_score",
        "sklearn.model_selection.cross_validate",
        "sklearn.model_selection.cross_val_predict",
        "sklearn.model_selection.validation_curve",
        "sklearn.model_selection.learning_curve",
        "sklearn.model_selection.GridSearchCV",
        "sklearn.model_selection.RandomizedSearchCV",
    ],
    hints=[
        "`cv.split(X, y)` yields a pair of position arrays for each split. Loop over it.",
        "Inside the loop: make a copy with `clone`, fit it on the training rows, and append its "
        "`score` on the validation rows to a list.",
    ],
)


def scoring(model: Any, x: Any, y: Any, cv: Any, fresh: bool = False) -> dict[str, Any]:
    X, y = np.reshape(x, (-1, 1)).astype(float), np.array(y)
    return dict(model=model, X=X, y=y, cv=cv, _splits=listed(cv.split(X, y)), _fresh=fresh)


def noise(rng: Rng, n: int) -> tuple[Array, Array]:
    return rng.choice(1000, n, replace=False), rng.permutation(n) % 2


NINE_ROWS = [1, 10, 20, 2, 12, 23, 4, 15, 27], [0, 1, 1, 0, 1, 0, 1, 0, 1]


@cv_scores.cases("Plain and shuffled folds")
def plain_folds(rng: Rng) -> Cases:
    yield scoring(Neighbours(), *NINE_ROWS, KFold(3))
    yield scoring(Neighbours(3), *NINE_ROWS, KFold(3))
    for n, k, voters in (47, 3, 5), (39, 2, 3), (58, 4, 3):
        cv = KFold(k, shuffle=True, random_state=rng.randint(100))
        yield scoring(Neighbours(voters), *noise(rng, n), cv)


@cv_scores.cases("Other splitters")
def other_splitters(rng: Rng) -> Cases:
    yield scoring(Neighbours(), [1, 10, 4, 14, 5, 15], [0, 1, 1, 0, 1, 0], TimeSeriesSplit(2))
    x, y = noise(rng, 31)
    yield scoring(Neighbours(3), x, np.sort(y), StratifiedKFold(2))
    cv = ShuffleSplit(2, train_size=12, test_size=17, random_state=rng.randint(100))
    yield scoring(Neighbours(), *noise(rng, 40), cv)


@cv_scores.cases("A fresh copy for each fold")
def warm_models(rng: Rng) -> Cases:
    yield scoring(Neighbours(warm_start=True), *NINE_ROWS, KFold(3), fresh=True)
    yield scoring(Neighbours(), *noise(rng, 20), KFold(2), fresh=True)


@cv_scores.probe()
def watch_the_fits(answer: Any, model: Any, X: Array, y: Array, cv: Any) -> Facts:
    rows, labels = X.copy(), y.copy()
    with recording() as fits:
        result = answer(model, X, y, cv)
    fitted = hasattr(model, "classes_")
    return dict(result=result, fits=traced(fits, rows, labels, "n_neighbors"), fitted=fitted)


def _hits(model: Any, X: Array, y: Array, cv: Any) -> list[Array]:
    return [clone(model).fit(X[a], y[a]).predict(X[b]) == y[b] for a, b in cv.split(X, y)]


@cv_scores.mistake(
    "You return the mean. Return the accuracy of each fold: the caller can average them, and needs "
    "them all to see the spread."
)
def mean_only(model: Any, X: Array, y: Array, cv: Any) -> Any:
    return np.mean([hits.mean() for hits in _hits(model, X, y, cv)])


@cv_scores.mistake(
    "You pool the predictions of all folds into one accuracy. That hides the spread, and with "
    "unequal folds it is not even their mean. Score each fold by itself."
)
def pooled_predictions(model: Any, X: Array, y: Array, cv: Any) -> Any:
    return np.concatenate(_hits(model, X, y, cv)).mean()


@cv_scores.mistake(
    "You return the first fold's score alone. Collect the scores in a list, and `return` after the "
    "loop."
)
def first_score_only(model: Any, X: Array, y: Array, cv: Any) -> Any:
    return _hits(model, X, y, cv)[0].mean()


@cv_scores.mistake(
    "You return the last fold's score alone. Append each score to a list inside the loop."
)
def last_score_only(model: Any, X: Array, y: Array, cv: Any) -> Any:
    return _hits(model, X, y, cv)[-1].mean()


@cv_scores.fault(
    "You fit `model` itself, so the caller's model is left trained on one of the splits. Fit a "
    "`clone` of it, and make a new one for each fold.",
    central=True,
)
def fits_the_original(fitted: bool, _fresh: bool) -> bool:
    return _fresh and fitted


@cv_scores.symptom(
    "You never fit a copy of `model`. The function has to judge whichever model it is given, so "
    "start each fold from `clone(model)`."
)
def model_never_fitted(fits: Fits) -> bool:
    return not fits


@cv_scores.symptom(
    "Your new model has the default hyperparameters, not those of `model`, so you judge another "
    "model. `clone` keeps the settings and drops only what was learnt."
)
def settings_lost(fits: Fits, model: Any) -> bool:
    return all(fit["setting"] != model.n_neighbors for fit in fits)


@cv_scores.symptom(
    "The model is fitted on all the rows, so it has already seen the fold that it is scored on. "
    "Fit inside the loop, on that split's training rows only."
)
def fitted_on_all_rows(fits: Fits, y: Array) -> bool:
    return bool(sides(fits)) and all(len(trained) == len(y) for trained, _ in sides(fits))


@cv_scores.symptom(
    "You return a list of one score. There should be one for each split: create the list before "
    "the loop, fit and append inside it, and return after it."
)
def one_score(yours: Array) -> bool:
    return len(yours) == 1


@cv_scores.symptom(
    "You fit once and score that one model on every fold, though it was trained on some of them. "
    "Each split needs a fit of its own."
)
def one_fit_for_all_folds(yours: Array, fits: Fits) -> bool:
    return len(yours) > 1 and len(fits) == 1 and bool({*fits[0]["trained"]} & {*fits[0]["asked"]})


@cv_scores.symptom(
    "You score each model on the rows it was fitted on, which rewards memorising. Fit on the "
    "training rows and score on the validation rows."
)
def scores_training_rows(fits: Fits) -> bool:
    return bool(sides(fits)) and all(trained == asked for trained, asked in sides(fits))


@cv_scores.symptom(
    "You train on the validation fold and score on the rest. `split` yields the training positions "
    "first."
)
def sides_swapped(fits: Fits, _splits: Splits) -> bool:
    return [pair[::-1] for pair in sides(fits)] == _splits


@cv_scores.symptom(
    "You score each model on all the rows, its own training rows included, which flatters it. "
    "Score on the validation rows only."
)
def scores_all_rows(yours: Array, fits: Fits, y: Array) -> bool:
    return len(yours) == len(sides(fits)) > 0 and all(len(b) == len(y) for _, b in sides(fits))


@cv_scores.symptom(
    "You train on every row outside the validation fold. Some splitters hold more back, such as "
    "rows from the future. Use the training positions that `cv` gives."
)
def trains_on_the_rest(fits: Fits, _splits: Splits, y: Array) -> bool:
    rest = [(sorted(set(range(len(y))) - set(held)), held) for _, held in _splits]
    return sides(fits) == rest != _splits


@cv_scores.symptom(
    "You alter the values in `X` before the model sees them. Pass the rows on as they are."
)
def rows_altered(fits: Fits) -> bool:
    return any(-1 in fit["trained"] for fit in fits)


@cv_scores.symptom(
    "Your models are not fitted and scored on the splits that `cv` gives. The caller chose that "
    "splitter to suit the data, so use each pair from `cv.split(X, y)` as it comes."
)
def other_folds(fits: Fits, _splits: Splits) -> bool:
    return bool(sides(fits)) and not all(pair in sides(fits) for pair in _splits)


@cv_scores.symptom(
    "One copy serves all the folds. This model builds on its earlier fits, so it remembers the "
    "rows that it is later scored on. Call `clone` inside the loop.",
    central=True,
)
def one_copy_reused(fits: Fits, model: Any) -> bool:
    return model.warm_start and any(fit["again"] for fit in fits)


@cv_scores.symptom(
    "The training rows get the labels of other rows. Select `X` and `y` with the same positions."
)
def labels_of_other_rows(fits: Fits) -> bool:
    return any(fit["mislabelled"] for fit in fits)


@cv_scores.symptom("These are counts of right predictions. Divide each by the size of its fold.")
def counts_for_accuracy(yours: Array, expected: Array, _splits: Splits) -> bool:
    return same(yours, expected * [len(held) for _, held in _splits])


@cv_scores.symptom("These are error rates. Accuracy is the share of predictions that are right.")
def error_rates(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@cv_scores.symptom("The scores are right but out of order. Keep the order of the splits.")
def scores_out_of_order(yours: Array, expected: Array) -> bool:
    return same(np.sort(yours), np.sort(expected))


@cv_scores.symptom(
    "The splits are right, but you do not return one score for each. Append once inside the loop, "
    "to a list that starts empty in every call."
)
def wrong_number_of_scores(yours: Array, expected: Array, fits: Fits, _splits: Splits) -> bool:
    return sides(fits) == _splits and len(yours) != len(expected)


@cv_scores.symptom(
    "The fits are right, but the numbers are not the accuracies. For each fold alone, compare its "
    "predictions with the labels of the same rows, and take the share that agree.",
    fallback=True,
)
def not_accuracy(fits: Fits, _splits: Splits) -> bool:
    return sides(fits) == _splits


cv_scores.error_with(
    "split() missing 1 required positional argument: 'y'",
    id="split_without_labels",
    message="Pass `y` to `split` as well as `X`. A stratified splitter needs the classes, and the "
    "others ignore them.",
    see=SPLITTERS,
)


@cv_scores.error(
    "`cv` is a splitter object, not a number or a list of folds. `cv.split(X, y)` yields the folds."
)
def splitter_misused(error: str) -> bool:
    return ("'KFold'" in error and error.startswith("TypeError")) or "KFold(n_splits" in error


cv_scores.error_with(
    raised="NotFittedError",
    id="scores_an_unfitted_model",
    message="The model that you score is not one that you fitted. Each call of `clone` makes a "
    "new, unfitted one, so keep the copy in a variable, and fit and score that.",
)


@cv_scores.error("`X` and `y` are NumPy arrays here, so plain square brackets select by position.")
def arrays_have_no_iloc(error: str) -> bool:
    return "'numpy.ndarray' object has no attribute" in error and "loc'" in error


cv_scores.error_with(
    "one label a row",
    "inconsistent numbers of samples",
    id="rows_and_labels_differ",
    message="The rows and the labels do not match. Select `X` and `y` with the same positions: the "
    "training ones for `fit`, and the validation ones for the score.",
)


@cv_scores.error("A model has no method that copies it. `clone` is a function: `clone(model)`.")
def clone_as_a_method(error: str) -> bool:
    return any(f"'Neighbours' object has no attribute '{m}'" in error for m in ("clone", "copy"))
