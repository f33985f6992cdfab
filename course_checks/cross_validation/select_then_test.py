"""Select by cross-validation, refit, and test once."""

from typing import Any

import numpy as np
from sklearn.model_selection import KFold

from course_checks import Array, Cases, Exercise, Facts, Rng, shapes
from course_checks.cross_validation.shared import Fits, Splits, listed, sides, traced
from course_checks.models import CopiesColumn, recording

select_then_test = Exercise(
    "select_then_test",
    section="Select, refit, test once",
    returns=shapes.several(best=shapes.number, accuracy=shapes.number),
    form="two numbers, the winner's position in `candidates` and its test accuracy",
    hints=[
        "Follow the flow chart. Which steps may touch `X_test`?",
        "Make a list with the mean cross-validation score of each candidate. `np.argmax` gives the "
        "position of the first highest value.",
        "Cross-validation fits copies and throws them away. Fit the winner on all of `X_train` "
        "before you score it on the test rows.",
    ],
)


def contest(rng: Rng, n_train: int, errors: list[list[int]], n_test: int) -> dict[str, Any]:
    """Rows on which candidate `c` gets `errors[c][f]` rows of fold `f` wrong."""
    cv = KFold(len(errors[0]), shuffle=True, random_state=rng.randint(100))
    splits = listed(cv.split(np.arange(n_train)))
    y = rng.permutation(n_train + n_test) % 2
    X = np.column_stack([np.arange(len(y)), *[y] * len(errors)])
    test_errors = 1 + rng.choice(n_test // 2 + 1, len(errors), replace=False)
    for column, (counts, on_test) in enumerate(zip(errors, test_errors), start=1):
        for (_, held), count in zip(splits, counts):
            X[held[:count], column] ^= 1
        X[n_train : n_train + on_test, column] ^= 1
    return dict(
        candidates=[CopiesColumn(column + 1) for column in range(len(errors))],
        X_train=X[:n_train],
        y_train=y[:n_train],
        X_test=X[n_train:],
        y_test=y[n_train:],
        cv=cv,
        _splits=splits,
        _errors=np.sum(errors, axis=1),
    )


@select_then_test.cases("A clear winner", points=2)
def clear_winner(rng: Rng) -> Cases:
    yield contest(rng, 12, [[3, 3], [0, 3], [2, 0]], 7)
    yield contest(rng, 15, [[1, 1, 1], [4, 3, 3], [0, 0, 4]], 37)
    yield contest(rng, 14, [[2, 2], [0, 3], [5, 4], [3, 1]], 53)


@select_then_test.cases("Ties and close contests")
def close_contests(rng: Rng) -> Cases:
    yield contest(rng, 8, [[1, 1], [2, 2], [1, 1]], 7)
    # The first fold is a row larger, so an error there costs less.
    yield contest(rng, 41, [[0, 2], [5, 5], [2, 0]], 11)


@select_then_test.probe()
def watch_the_contest(answer: Any, **case: Any) -> Facts:
    X, y = (np.concatenate([case[f"{name}_train"], case[f"{name}_test"]]) for name in "Xy")
    with recording() as fits:
        result = answer(*case.values())
    return dict(result=result, fits=traced(fits, X, y, "column"))


def tested(fits: Fits, y_train: Array) -> Fits:
    """The fits that were asked about a test row."""
    return [fit for fit in fits if fit["asked"] and fit["asked"][-1] >= len(y_train)]


@select_then_test.fault(
    "A model is fitted on test rows. They are for the final score only: both the cross-validation "
    "and the refit use the training rows alone.",
    central=True,
)
def fits_test_rows(fits: Fits, y_train: Array) -> bool:
    return any(row >= len(y_train) for fit in fits for row in fit["trained"])


@select_then_test.fault(
    "More than one candidate is scored on the test rows. A test score that can sway the choice is "
    "too hopeful. Choose by cross-validation, and test only the winner, after the loop.",
    see="Choosing spends the test set",
    central=True,
)
def several_candidates_tested(fits: Fits, y_train: Array) -> bool:
    return len({fit["setting"] for fit in tested(fits, y_train)}) > 1


@select_then_test.fault(
    "You compare the candidates on rows that they were fitted on, which rewards memorising. "
    "Compare their cross-validation scores."
)
def chosen_on_training_scores(fits: Fits, y_train: Array) -> bool:
    judged = [(set(a), {row for row in b if row < len(y_train)}) for a, b in sides(fits)]
    return any(asked for _, asked in judged) and all(asked <= seen for seen, asked in judged)


@select_then_test.fault(
    "Not every candidate is scored on all the splits of `cv`. Pass `cv` on, and go through the "
    "whole list: scores can be compared only when they come from the same folds.",
    see="Comparing on the same folds",
)
def not_the_given_folds(fits: Fits, candidates: list[Any], _splits: Splits) -> bool:
    return not all(
        any(
            (fit["setting"], fit["trained"]) == (model.column, train) and {*held} <= {*fit["asked"]}
            for fit in fits
        )
        for model in candidates
        for train, held in _splits
    )


@select_then_test.fault(
    "No model is scored on the test rows. A score from the training rows is too hopeful, even the "
    "winner's cross-validation score, since it was chosen for being high. Report its test accuracy."
)
def never_tested(fits: Fits, y_train: Array) -> bool:
    return not tested(fits, y_train)


@select_then_test.fault(
    "The model that you test was fitted on only part of the training rows. Refit the winner on all "
    "of them first: that is the model you would go on to use."
)
def not_refitted(fits: Fits, y_train: Array) -> bool:
    return any(len(fit["trained"]) < len(y_train) for fit in tested(fits, y_train))


@select_then_test.fault(
    "The position that you return is not that of the candidate you test. Positions count from 0, "
    "and after a loop its variable holds the last candidate, not the best."
)
def another_candidate_tested(yours: Any, fits: Fits, y_train: Array) -> bool:
    swapped = 0 < yours.best < 1  # that has a message of its own
    return not swapped and any(fit["setting"] != yours.best + 1 for fit in tested(fits, y_train))


@select_then_test.symptom("You pick the lowest mean score. For accuracy, higher is better.")
def picks_the_worst(yours: Any, _errors: Array) -> bool:
    return yours.best == _errors.argmax()


@select_then_test.symptom(
    "When means tie, you take the later candidate. The task asks for the first, so replace the "
    "best so far only when a mean is strictly higher."
)
def later_of_a_tie(yours: Any, expected: Any, _errors: Array) -> bool:
    return yours.best > expected.best and _errors[int(yours.best)] == _errors.min()


@select_then_test.symptom(
    "The candidate that you pick does not have the highest mean accuracy. Average each one's fold "
    "scores, without rounding, and compare with the best mean so far. A single fold, a median or "
    "pooled predictions can favour another."
)
def not_the_highest_mean(yours: Any, expected: Any) -> bool:
    return yours.best != expected.best and yours.best % 1 == 0


@select_then_test.symptom(
    "The winner is right, but the second result is not its accuracy on the test rows. Return the "
    "share of `y_test` that the refitted winner predicts rightly.",
    fallback=True,
)
def not_the_test_accuracy(yours: Any, expected: Any) -> bool:
    return yours.best == expected.best


select_then_test.error_with(
    raised="NotFittedError",
    id="winner_not_fitted",
    message="The model that you score has not been fitted. Cross-validation fits copies and "
    "throws them away, so refit the winner on all the training rows.",
)
