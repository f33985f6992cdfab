"""How far a model beats the baseline on each of several splits."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.models import ThreeNeighbours, recording
from course_checks.split.shared import (
    BASELINE,
    UNSEEN,
    commonest,
    explain_never_fitted,
    explain_pandas_on_arrays,
    explain_parts_mixed_up,
    features_for,
    mixed,
)

gain_over_baseline = Exercise(
    "gain_over_baseline",
    section="One split is one draw",
    returns=shapes.numbers,
    form="one gain for each split",
    hints=[
        "Loop with `for train_idx, test_idx in splits`. `X[train_idx]` and `y[train_idx]` are "
        "that split's training rows.",
        "Inside the loop, fit the model and score it on the test rows. Subtract what "
        "`majority_accuracy` gives for the same split, and append the result to a list.",
    ],
)


@gain_over_baseline.cases("Several splits")
def several_splits(rng: Rng) -> Cases:
    splits = [([0, 1, 2, 3, 4], [5, 6, 7]), ([1, 2, 4, 5, 7], [0, 3, 6])]
    yield dict(
        model=ThreeNeighbours(),
        X=np.array([[0], [10], [21], [50], [62], [75], [4], [89]]),
        y=np.array([0, 0, 0, 1, 1, 1, 1, 1]),
        splits=[(np.array(train), np.array(test)) for train, test in splits],
    )
    # The test rows' mix swings, so the majorities of training, test and all rows disagree.
    for counts, tested in ([16, 13], [(8, 2), (2, 7), (5, 4)]), ([21, 25], [(3, 10), (9, 4)]):
        y = mixed(rng, counts)
        parts = []
        for wanted in tested:
            test = np.concatenate(
                [rng.permutation(np.flatnonzero(y == c))[: wanted[c]] for c in (0, 1)]
            )
            parts.append((rng.permutation(np.setdiff1d(np.arange(len(y)), test)), test))
        yield dict(model=ThreeNeighbours(), X=features_for(rng, y), y=y, splits=parts)
    # The model is always wrong where the baseline is always right.
    yield dict(
        model=ThreeNeighbours(),
        X=np.array([[0], [1], [3], [20], [22], [25], [29], [2]]),
        y=np.array([1, 1, 1, 0, 0, 0, 0, 0]),
        splits=[(np.arange(7), np.array([7]))],
    )


@gain_over_baseline.probe()
def watch_the_model(answer: Any, model: Any, X: Array, y: Array, splits: Any) -> Facts:
    wanted = [(set(X[train, 0].tolist()), set(X[test, 0].tolist())) for train, test in splits]
    with recording() as fits:
        result = answer(model, X, y, splits)
    uses = [(set(fit.X[:, 0]), set(rows[:, 0])) for fit in fits for rows in fit.asked]
    split_missed = any(pair not in uses for pair in wanted)
    return dict(result=result, right_rows=uses == wanted, split_missed=split_missed)


def _accuracies(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return np.array([model.fit(X[fit], y[fit]).score(X[on], y[on]) for fit, on in splits])


def _baselines(y: Array, splits: Any) -> Array:
    return np.array([np.mean(y[on] == commonest(y[fit])) for fit, on in splits])


@gain_over_baseline.mistake(
    "The model is fitted on all of `X`, so it has already seen every split's test rows. Fit it "
    "inside the loop, on that split's training rows.",
    see=UNSEEN,
)
def model_sees_all(model: Any, X: Array, y: Array, splits: Any) -> Array:
    leaky = [(np.arange(len(y)), test) for _, test in splits]
    return _accuracies(model, X, y, leaky) - _baselines(y, splits)


@gain_over_baseline.mistake(
    "The model is fitted on the test rows that it is then scored on. Fit it on the training rows.",
    see=UNSEEN,
)
def model_sees_test(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, [(test, test) for _, test in splits]) - _baselines(y, splits)


@gain_over_baseline.mistake(
    "The model is fitted only on the first split's training rows, and some of those are test rows "
    "in later splits. Fit it again for each split."
)
def fitted_once(model: Any, X: Array, y: Array, splits: Any) -> Array:
    leaky = [(splits[0][0], test) for _, test in splits]
    return _accuracies(model, X, y, leaky) - _baselines(y, splits)


@gain_over_baseline.mistake(
    "The model is scored on its training rows, which measures memory. Score it on the test rows.",
    see=UNSEEN,
)
def scored_on_training(model: Any, X: Array, y: Array, splits: Any) -> Array:
    own = [(train, train) for train, _ in splits]
    return _accuracies(model, X, y, own) - _baselines(y, splits)


@gain_over_baseline.mistake(
    "The model and the baseline are both scored on the training rows. Measure both on the test "
    "rows.",
    see=UNSEEN,
)
def both_on_training(model: Any, X: Array, y: Array, splits: Any) -> Array:
    own = [(train, train) for train, _ in splits]
    return _accuracies(model, X, y, own) - _baselines(y, own)


@gain_over_baseline.mistake(
    "You learn from the test rows and measure on the training rows. In each pair, `train_idx` "
    "comes first."
)
def pair_reversed(model: Any, X: Array, y: Array, splits: Any) -> Array:
    backwards = [(test, train) for train, test in splits]
    return _accuracies(model, X, y, backwards) - _baselines(y, backwards)


@gain_over_baseline.mistake(
    "The baseline takes its label from the test rows, which is a look at the answers. It has to "
    "learn from the split's training rows, as the model does.",
    see=BASELINE,
)
def baseline_sees_test(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, splits) - _baselines(y, [(test, test) for _, test in splits])


@gain_over_baseline.mistake(
    "The baseline takes its label from all of `y`, test rows included. It has to learn from each "
    "split's training rows, as the model does.",
    see=BASELINE,
)
def baseline_sees_all(model: Any, X: Array, y: Array, splits: Any) -> Array:
    leaky = [(np.arange(len(y)), test) for _, test in splits]
    return _accuracies(model, X, y, splits) - _baselines(y, leaky)


@gain_over_baseline.mistake(
    "The baseline is measured on the training rows and the model on the test rows. A fair "
    "comparison measures both on the test rows.",
    see=BASELINE,
)
def baseline_scored_on_training(model: Any, X: Array, y: Array, splits: Any) -> Array:
    own = [(train, train) for train, _ in splits]
    return _accuracies(model, X, y, splits) - _baselines(y, own)


@gain_over_baseline.mistake(
    "The baseline learns from the test labels and is measured on the training labels. Swap them.",
    see=BASELINE,
)
def baseline_reversed(model: Any, X: Array, y: Array, splits: Any) -> Array:
    backwards = [(test, train) for train, test in splits]
    return _accuracies(model, X, y, splits) - _baselines(y, backwards)


@gain_over_baseline.mistake(
    "The baseline always guesses 0. It has to guess whichever label is the most common in that "
    "split's training rows.",
    see=BASELINE,
)
def baseline_always_zero(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, splits) - [np.mean(y[test] == 0) for _, test in splits]


@gain_over_baseline.mistake(
    "You subtract the majority's share of all the rows. The baseline has to learn from each "
    "split's training rows and be measured on its test rows, as the model is.",
    see=BASELINE,
)
def one_baseline_for_all(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, splits) - np.mean(y == commonest(y))


@gain_over_baseline.mistake(
    "You subtract 0.5, the accuracy of tossing a coin. The majority baseline is usually harder to "
    "beat, and has to be worked out for each split.",
    see=BASELINE,
)
def coin_for_baseline(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, splits) - 0.5


@gain_over_baseline.mistake(
    "These are the model's accuracies. Either you subtract nothing, or your baseline always "
    "scores 0, as it does when it is given positions in place of labels."
)
def nothing_subtracted(model: Any, X: Array, y: Array, splits: Any) -> Array:
    return _accuracies(model, X, y, splits)


@gain_over_baseline.symptom(
    "You hide the negative gains. A model that loses to the baseline is exactly what this "
    "function should reveal, so keep the sign."
)
def sign_dropped(yours: Array, expected: Array) -> bool:
    return same(yours, abs(expected)) or same(yours, expected.clip(0))


@gain_over_baseline.symptom(
    "The signs are reversed. Subtract the baseline's accuracy from the model's, so that a better "
    "model has a positive gain."
)
def loss_for_gain(yours: Array, expected: Array) -> bool:
    return same(yours, -expected)


@gain_over_baseline.symptom(
    "Only one split's gain is returned. Make the list before the loop, append inside it, and "
    "return after it ends."
)
def one_split_only(yours: Array, expected: Array) -> bool:
    return same(yours, expected[:1]) or same(yours, expected[-1:])


@gain_over_baseline.symptom(
    "The model is fitted and tested on the right rows, so look at the rest. From its accuracy on "
    "each split, subtract that of one fixed guess on the same test rows: the most common label "
    "of that split's training rows.",
    see=BASELINE,
    fallback=True,
)
def wrong_thing_subtracted(yours: Array, expected: Array, right_rows: bool) -> bool:
    return right_rows and len(yours) == len(expected)


@gain_over_baseline.symptom(
    "The model is not fitted on each split's training rows and then asked about its test rows. "
    "Inside the loop, fit on `X[train_idx]` and score on `X[test_idx]`.",
    see=UNSEEN,
    fallback=True,
)
def model_on_other_rows(split_missed: bool) -> bool:
    return split_missed


gain_over_baseline.error_with(
    raised="ZeroDivisionError",
    id="gain_as_ratio",
    message="You divide by zero. A baseline can score 0, and the gain is a difference, not a "
    "ratio.",
)
explain_never_fitted(gain_over_baseline, see=UNSEEN)
explain_parts_mixed_up(gain_over_baseline, see=UNSEEN)
explain_pandas_on_arrays(gain_over_baseline)
