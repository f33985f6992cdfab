"""Find a leak by changing the held-out rows."""

from typing import Any

import numpy as np

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.normalization_leakage.shared import floats

tampering_effect = Exercise(
    "tampering_effect",
    section="Two tests for your own code",
    returns=shapes.number,
    form="one number, the largest absolute difference",
    hints=[
        "Make copies of `X` and `y`, and change only the rows `val_idx` of the copies.",
        "`1 - label` flips a label. Call `prepare` twice with the same `train_idx`, subtract one "
        "result from the other, and take `np.abs` before the maximum.",
    ],
)


class Preparation:
    """A `prepare` function that feedback can show by what it does."""

    def __init__(self, description: str, function: Answer) -> None:
        self.description, self.function = description, function

    def __call__(self, X: Array, y: Array, train_idx: Array) -> Array:
        return self.function(np.asarray(X), np.asarray(y), train_idx)

    def __repr__(self) -> str:
        return f"<returns {self.description}>"


@tampering_effect.probe()
def with_calls_noted(
    answer: Answer, prepare: Any, X: Array, y: Array, train_idx: Array, val_idx: Array
) -> Facts:
    calls, asked_for = [], []

    def noted(X: Array, y: Array, train_idx: Array) -> Array:
        calls.append([np.array(X), np.array(y)])
        asked_for.append(np.array(train_idx))
        return prepare(X, y, train_idx)

    return dict(result=answer(noted, X, y, train_idx, val_idx), calls=calls, asked_for=asked_for)


@tampering_effect.cases("Honest and leaky preparations", points=2)
def preparations(rng: Rng) -> Cases:
    leaky = Preparation("X[train_idx] - X.mean(axis=0)", lambda X, y, t: X[t] - X.mean(axis=0))
    X, y = floats([1], [2], [4], [9]), np.array([0, 1, 1, 0])
    yield dict(prepare=leaky, X=X, y=y, train_idx=np.arange(3), val_idx=np.array([3]))
    for prepare in (
        Preparation("X[train_idx] * y.mean()", lambda X, y, t: X[t] * y.mean()),
        Preparation("X[train_idx] * (1 - y.mean())", lambda X, y, t: X[t] * (1 - y.mean())),
        Preparation("X[train_idx] / X.max(axis=0)", lambda X, y, t: X[t] / X.max(axis=0)),
        # Here it is the small entries that move most.
        Preparation("X[train_idx].clip(X.mean())", lambda X, y, t: X[t].clip(X.mean())),
        Preparation("X[train_idx] - X[train_idx].min()", lambda X, y, t: X[t] - X[t].min()),
        Preparation("X[train_idx] * y[train_idx].mean()", lambda X, y, t: X[t] * y[t].mean()),
    ):
        # One row is in neither part, and a botched flip moves the mean label by another amount.
        order, y = rng.permutation(12), np.zeros(12, dtype=int)
        y[order[[0, 1, 6]]] = 1
        X = rng.uniform(1, 50, size=(12, 2)).round(1)
        X[order[0]] = 1, 50
        yield dict(prepare=prepare, X=X, y=y, train_idx=order[:6], val_idx=order[6:11])


def _changes(prepare: Any, X: Array, y: Array, train_idx: Array, val_idx: Array) -> Array:
    held_out = np.isin(np.arange(len(y)), val_idx)
    after = prepare(X + 100 * held_out[:, np.newaxis], y ^ held_out, train_idx)
    return after - prepare(X, y, train_idx)


SIGNED = (
    "You take the largest signed difference, so a change in the other direction is missed. Take "
    "`np.abs` of the differences first, and then the maximum."
)


@tampering_effect.mistake(SIGNED)
def largest_rise(*case: Any) -> float:
    return _changes(*case).max()


@tampering_effect.mistake(SIGNED)
def largest_fall(*case: Any) -> float:
    return (-_changes(*case)).max()


@tampering_effect.mistake(
    "You average the differences, which hides a leak in one column among many. Return the largest."
)
def mean_change(*case: Any) -> float:
    return np.abs(_changes(*case)).mean()


@tampering_effect.mistake("You add up the differences. Return the largest one.")
def total_change(*case: Any) -> float:
    return np.abs(_changes(*case)).sum()


@tampering_effect.symptom(
    "`prepare` never gets two different versions of the data, so no leak can show. Change real "
    "copies, made with `.copy()`, and pass the originals in one call and the copies in the other."
)
def nothing_to_compare(calls: Any) -> bool:
    return all(same(call, calls[0]) for call in calls)


@tampering_effect.symptom(
    "You hand `prepare` only some of the rows. It needs the whole table, or it has no held-out "
    "rows to leak from."
)
def part_of_the_table(calls: Any, X: Array) -> bool:
    return any(len(rows) != len(X) for rows, _ in calls)


@tampering_effect.symptom(
    "You ask `prepare` for other rows than `train_idx`. The test is whether the training rows "
    "move, so pass the same `train_idx` in both calls."
)
def other_rows_prepared(asked_for: Any, train_idx: Array) -> bool:
    return any(not same(rows, train_idx) for rows in asked_for)


@tampering_effect.symptom(
    "You change rows that are not in `val_idx`, so a difference no longer proves that the held-out "
    "rows leak. Tamper only with the rows `val_idx`, in `X` and in `y`."
)
def other_rows_tampered(calls: Any, X: Array, y: Array, val_idx: Array) -> bool:
    others = np.setdiff1d(np.arange(len(y)), val_idx)
    return any(
        not same(np.array(given)[others], original[others])
        for call in calls
        for given, original in zip(call, (X, y))
    )


@tampering_effect.symptom(
    "`prepare` never gets the held-out rows of `X` with 100 added to every value. Add it in a "
    "copy, as in `copy[val_idx] += 100`, and pass that copy."
)
def values_not_raised(calls: Any, X: Array, val_idx: Array) -> bool:
    return not any(same(np.array(rows)[val_idx], X[val_idx] + 100) for rows, _ in calls)


@tampering_effect.symptom(
    "`prepare` never gets the held-out labels flipped, so a leak through the labels, the most "
    "harmful kind, can be missed. `1 - label` swaps 0 and 1."
)
def labels_not_flipped(calls: Any, y: Array, val_idx: Array) -> bool:
    return not any(same(np.array(labels)[val_idx], 1 - y[val_idx]) for _, labels in calls)


@tampering_effect.symptom(
    "The tampering is right, so the slip is in the comparison. Subtract the two results entry by "
    "entry, take `np.abs`, and only then the maximum of the whole table.",
    fallback=True,
)
def wrong_comparison(calls: Any, X: Array, y: Array) -> bool:
    return any(same(call, [X, y]) for call in calls)


@tampering_effect.error(
    "`prepare` takes three arguments: the whole of `X`, the whole of `y`, and `train_idx`."
)
def prepare_miscalled(error: str, line: str) -> bool:
    return "prepare(" in line and ("positional argument" in error or "out of bounds" in error)


@tampering_effect.error(
    "Python's own `max` tries to compare whole rows. Use `np.max`, which looks at every entry."
)
def builtin_max(error: str, line: str) -> bool:
    return "truth value" in error and "max(" in line
