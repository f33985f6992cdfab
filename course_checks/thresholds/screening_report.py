"""Choose a threshold on validation rows, and report on test rows."""

from itertools import chain
from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.models import SensorModel, recording

Rows = tuple[Array, Array]
Report = tuple[float, float, float]
SLACK = 1e-7  # a stored threshold is rounded, so it may sit just off the score it came from

screening_report = Exercise(
    "screening_report",
    section="A threshold is learned too",
    returns=shapes.several(
        threshold=shapes.number, sensitivity=shapes.number, specificity=shapes.number
    ),
    form="`threshold, sensitivity, specificity`, three numbers",
    hints=[
        "There are three jobs: fit, choose and measure. Which rows does each one use now?",
        "Fit on `train` alone, and give `roc_curve` the validation labels and scores. Keep only "
        "the threshold from it.",
        "Then score the test rows, flag those at or above the threshold, and work out both rates "
        "from those flags and `y_test`.",
    ],
)


def readings(values: Any, labels: Any) -> Rows:
    return np.array(values, dtype=float)[:, np.newaxis], np.array(labels)


def screening(
    train: Rows, val: Rows, test: Rows, target: float, softness: float = 3
) -> dict[str, Any]:
    fitted, parts = SensorModel(softness).fit(*train), dict(train=train, val=val, test=test)
    scores = {f"_{name}_scores": fitted.predict_proba(X)[:, 1] for name, (X, _) in parts.items()}
    return dict(model=SensorModel(softness)) | parts | dict(target=target) | scores


# No two readings lie equally far from its mean, so no score is 1 minus another.
TRAIN = readings([0, 4.3], [0, 1])


def drawn(rng: Rng, n: int, positives: int) -> Rows:
    labels = rng.permutation(np.arange(n) < positives).astype(int)
    return readings((1.5 * labels + rng.normal(size=n)).round(4), labels)


@screening_report.cases("Three sets of rows", points=2)
def three_sets(rng: Rng) -> Cases:
    val = readings([1, 3, 5, 7], [0, 1, 1, 1])
    yield screening(TRAIN, val, readings([1, 2, 4.5, 6, 8, 9], [0, 0, 1, 0, 1, 1]), 0.6)
    yield screening(TRAIN, val, readings([2, 2.5, 2.9, 3.5, 6], [0, 1, 0, 0, 1]), 0.9)
    for positives, target in (7, 0.8), (9, 0.7):
        yield screening(drawn(rng, 10, 4), drawn(rng, 20, positives), drawn(rng, 25, 11), target)


@screening_report.cases("Exactly on the target or the threshold, and a model with settings")
def on_the_line(rng: Rng) -> Cases:
    val = readings([1, 2, 3, 5, 6, 7], [0, 1, 0, 1, 1, 1])
    yield screening(TRAIN, val, readings([2.5, 5, 5, 8], [0, 0, 1, 1]), 0.75)
    yield screening(TRAIN, drawn(rng, 12, 5), drawn(rng, 14, 6), 1.0)
    yield screening(TRAIN, val, readings([2, 4, 6, 8], [0, 1, 0, 1]), 0.6, softness=1)


@screening_report.probe()
def watch_and_tamper(
    answer: Any, model: Any, train: Rows, val: Rows, test: Rows, target: float
) -> Facts:
    def run(*parts: Rows) -> tuple[Any, bool]:
        given = [(X.copy(), y.copy()) for X, y in parts]
        result = answer(SensorModel(model.softness), *given, target)
        return result, all(map(np.array_equal, chain(*given), chain(*parts)))

    with recording() as fits:
        result, intact = run(train, val, test)
    seen = sorted({value for fit in fits for value in fit.X[:, 0].tolist()})
    kept = all(fit.attributes["softness"] == model.softness for fit in fits)
    tampered, _ = run(train, val, (test[0] + 0.37, 1 - test[1]))
    return dict(result=result, intact=intact, fitted_on=seen, settings_kept=kept, tampered=tampered)


@screening_report.fault(
    "Your function changes an array that it was given, so the caller's data is different "
    "afterwards. Work on a copy, or build a new array.",
    slip=True,
)
def changes_rows(intact: bool) -> bool:
    return not intact


def was_fitted(part: Rows, fitted_on: list[float], *others: Rows) -> bool:
    """Whether fitting saw a reading that only this part has."""
    elsewhere = {value for X, _ in others for value in X[:, 0]}
    return bool(set(fitted_on) & set(part[0][:, 0]) - elsewhere)


@screening_report.fault(
    "The model is fitted on test rows, so the rates no longer describe new data. Fit it on `train` "
    "and nothing else.",
    central=True,
)
def fitted_on_test(fitted_on: list[float], train: Rows, val: Rows, test: Rows) -> bool:
    return was_fitted(test, fitted_on, train, val)


@screening_report.fault(
    "Your threshold depends on the test rows: it moved when we changed only them. Rows that help "
    "to choose a threshold cannot also judge it, since it was picked to suit them. Choose it on "
    "`val` alone, then apply it to `test`.",
    central=True,
)
def threshold_from_test(yours: Any, tampered: Any, _val_scores: Array) -> bool:
    # A rate returned in the threshold's place moves too, and that is no leak.
    elsewhere = any(same(value, score) for value in yours[1:] for score in _val_scores)
    return not same(yours.threshold, tampered[0]) and not elsewhere


@screening_report.fault(
    "The model is fitted on validation rows. A threshold chosen on rows that the model has seen "
    "may not hold on new ones, and refitting after the choice shifts the scores under it. Fit on "
    "`train` alone.",
    central=True,
)
def fitted_on_validation(fitted_on: list[float], train: Rows, val: Rows, test: Rows) -> bool:
    return was_fitted(val, fitted_on, train, test)


@screening_report.fault(
    "The `model` that you were given is not fitted on all of the training rows. Fit it, or a "
    "clone of it, on the whole of `train`."
)
def training_rows_unused(fitted_on: list[float], train: Rows) -> bool:
    return not set(train[0][:, 0]) <= set(fitted_on)


@screening_report.fault(
    "You make a new model of the same class, so the settings of the one that you were given are "
    "lost. `clone(model)` keeps them."
)
def settings_lost(settings_kept: bool) -> bool:
    return not settings_kept


def misplaced(yours: Any, expected: Any) -> bool:
    """Whether the right threshold is there after all, perhaps in another position."""
    return any(same(value, expected.threshold) for value in yours)


def _chosen(fitted: Any, part: Rows, target: float) -> float:
    positives = np.sort(fitted.predict_proba(part[0])[part[1] == 1, 1])[::-1]
    return positives[np.argmax(np.arange(1, len(positives) + 1) / len(positives) >= target)]


def rates(part: Rows, flagged: Array) -> tuple[float, float]:
    return flagged[part[1] == 1].mean(), 1 - flagged[part[1] == 0].mean()


@screening_report.mistake(
    "The threshold is right, but you report its rates on the validation rows. They chose it, so "
    "they meet the target by construction. Apply the threshold to the test rows.",
    central=True,
)
def reports_validation(model: Any, train: Rows, val: Rows, test: Rows, target: float) -> Report:
    threshold = _chosen(model.fit(*train), val, target)
    return threshold, *rates(val, model.predict_proba(val[0])[:, 1] >= threshold)


@screening_report.mistake(
    "You find the threshold and then do not use it: `predict` still cuts at 0.5. Compare the "
    "test probabilities with your threshold."
)
def threshold_unused(model: Any, train: Rows, val: Rows, test: Rows, target: float) -> Report:
    return _chosen(model.fit(*train), val, target), *rates(test, model.predict(test[0]))


@screening_report.symptom(
    "A test row whose probability equals the threshold is left unflagged. The threshold was chosen "
    "for the rule at or above, so compare with `>=`."
)
def equal_unflagged(yours: Any, expected: Any, test: Rows, _test_scores: Array) -> bool:
    flagged = _test_scores > expected.threshold + SLACK
    return same(yours, (expected.threshold, *rates(test, flagged)))


@screening_report.symptom(
    "Your last number is the false positive rate. Specificity is the share of negatives that are "
    "not flagged."
)
def fpr_for_specificity(yours: Any, expected: Any) -> bool:
    return same(yours, (expected.threshold, expected.sensitivity, 1 - expected.specificity))


@screening_report.symptom(
    "The threshold and the sensitivity are right, but the specificity is not. It is the share of "
    "the negative test rows that are not flagged: TN / (TN + FP).",
    fallback=True,
)
def wrong_specificity(yours: Any, expected: Any) -> bool:
    return same(yours[:2], expected[:2])


@screening_report.symptom(
    "The threshold and the specificity are right, but the sensitivity is not. It is the share of "
    "the positive test rows that are flagged: TP / (TP + FN).",
    fallback=True,
)
def wrong_sensitivity(yours: Any, expected: Any) -> bool:
    return same(yours[::2], expected[::2])


@screening_report.symptom(
    "The threshold is right, but the rates are not the ones it gives on the test rows. Flag each "
    "test row at or above it. Sensitivity is the share of positives flagged, and specificity the "
    "share of negatives left alone, in that order.",
    fallback=True,
)
def wrong_rates(yours: Any, expected: Any) -> bool:
    return same(yours.threshold, expected.threshold)


@screening_report.symptom(
    "Your threshold is 0 or 1, as when it is chosen among the labels from `predict`. Use the "
    "probabilities, from column 1 of `predict_proba`."
)
def threshold_from_labels(yours: Any, expected: Any) -> bool:
    return yours.threshold in (0, 1) and not misplaced(yours, expected)


@screening_report.symptom(
    "You choose the threshold on the training rows. A model can score its own training positives "
    "higher than new ones, so that threshold may not hold. Choose it on `val`.",
    central=True,
)
def threshold_from_training(yours: Any, train: Rows, _train_scores: Array) -> bool:
    return any(same(yours.threshold, value) for value in _train_scores[train[1] == 1])


@screening_report.symptom(
    "Your threshold comes from column 0 of `predict_proba`, the probability of the negative class. "
    "Use column 1."
)
def negative_column(yours: Any, _val_scores: Array) -> bool:
    return any(same(yours.threshold, 1 - value) for value in _val_scores)


@screening_report.symptom(
    "Your threshold is not the probability of any validation row. A grid, rounding or an "
    "interpolated quantile lands between them, and is then too low or misses the target. "
    "Sensitivity changes only at a row's probability, so choose among those."
)
def between_scores(yours: Any, expected: Any, _val_scores: Array) -> bool:
    on_a_score = any(same(yours.threshold, value) for value in _val_scores)
    return 0 < yours.threshold < 1 and not on_a_score and not misplaced(yours, expected)


@screening_report.symptom(
    "Your threshold meets the target on the validation rows, but a higher one does too, and going "
    "lower can only add false alarms. Take the first from the top whose sensitivity is `>= "
    "target`. With `roc_curve`, keep `drop_intermediate=False`."
)
def lower_than_needed(yours: Any, expected: Any) -> bool:
    return yours.threshold < expected.threshold and not misplaced(yours, expected)


@screening_report.symptom(
    "Your threshold does not reach the target on the validation rows. The sensitivity there has "
    "to be at least `target`, so the nearest value will not do if it is below."
)
def misses_target(yours: Any, expected: Any) -> bool:
    return yours.threshold > expected.threshold and not misplaced(yours, expected)


@screening_report.symptom(
    "The threshold is off where the target can be met exactly. At least `target` includes equal "
    "to it, so compare with `>=`. Otherwise no threshold meets a target of 1."
)
def target_exceeded(yours: Any, expected: Any, val: Rows, target: float) -> bool:
    return (target * val[1].sum()).is_integer() and not same(yours.threshold, expected.threshold)


screening_report.error_with(
    "inconsistent numbers of samples",
    "boolean index did not",
    "could not be broadcast",
    id="mixed_sets",
    message="Labels have been paired with another set of rows. `X_train` goes with `y_train`, the "
    "validation scores with `y_val`, and the test scores with `y_test`.",
)

screening_report.error_with(
    "NotFittedError",
    id="not_fitted",
    message="You score with a model that has not been fitted. `clone` makes a separate copy, so "
    "keep the one that you fit and use that.",
)
