"""Cross-validation that learns the scaling inside each fold."""

from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import KFold, ShuffleSplit, StratifiedKFold

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.models import CertainNearestMean, recording
from course_checks.normalization_leakage.shared import (
    FIT_ONCE,
    STANDARDISING,
    Pair,
    close,
    floats,
    measurements,
)

scaled_cv_scores = Exercise(
    "scaled_cv_scores",
    section="A scaler in each fold",
    returns=shapes.numbers,
    form="one accuracy for each fold",
    hints=[
        "Start from your loop in chapter 2. What has to happen between picking a fold's rows and "
        "fitting the model?",
        "In each fold, learn the scaling from `X[train]` alone, and apply it to both `X[train]` "
        "and `X[val]`. Fit a clone of the model on the first and score it on the second.",
    ],
)


class Scaling(NamedTuple):
    """A model's training rows, as `(raw - centre) / spread`, and the rows it then predicted."""

    centre: Array
    spread: Array
    labels_match: bool
    asked: Array


def scaling_of(note: dict[str, Any], raw: Array, labels: Array) -> Scaling | None:
    """None unless the model saw these rows, in any order, with columns shifted and stretched."""
    seen = np.array(note["X"])
    if seen.shape != raw.shape:
        return None
    theirs, ours = np.argsort(seen[:, 0]), np.argsort(raw[:, 0])
    spread = np.ptp(raw, axis=0) / np.ptp(seen, axis=0)
    centre = raw.min(axis=0) - seen.min(axis=0) * spread
    if not close(seen[theirs], (raw[ours] - centre) / spread):
        return None
    labels_match = np.array_equal(np.array(note["y"])[theirs], labels[ours])
    return Scaling(centre, spread, labels_match, np.array(note["asked"]))


def among(rows: Array, table: Array) -> bool:
    gaps = np.abs(rows[:, np.newaxis] - table) / (1 + np.abs(table))
    return bool((gaps.max(axis=2) < 1e-4).any(axis=1).all())


def is_deviation_of(spread: Array, rows: Array) -> bool:
    # The sample deviation leaks nothing, and this task does not rule it out.
    return any(close(spread, rows.std(axis=0, ddof=ddof)) for ddof in (0, 1))


class Flaw(Enum):
    FROM_ALL_ROWS = auto()
    FROM_VALIDATION_ROWS = auto()
    FROM_ANOTHER_FOLD = auto()
    TRAINING_RAW = auto()
    NOT_STANDARDISED = auto()
    OTHER_LABELS = auto()
    VALIDATION_RAW = auto()
    OTHER_ROWS_SCORED = auto()
    VALIDATION_RESCALED = auto()


def flaw_in_fold(
    fit: Scaling, X: Array, train: Array, val: Array, folds: list[Pair]
) -> Flaw | None:
    """What is wrong with one fold, or None where it is sound."""
    centred = close(fit.centre, X[train].mean(axis=0))
    if not (centred and is_deviation_of(fit.spread, X[train])):
        if close(fit.centre, X.mean(axis=0)) or is_deviation_of(fit.spread, X):
            return Flaw.FROM_ALL_ROWS
        if close(fit.centre, X[val].mean(axis=0)):
            return Flaw.FROM_VALIDATION_ROWS
        if not centred and any(close(fit.centre, X[other].mean(axis=0)) for other, _ in folds):
            return Flaw.FROM_ANOTHER_FOLD
        if close(fit.centre, 0 * X[0]) and close(fit.spread, 1 + 0 * X[0]):
            return Flaw.TRAINING_RAW
        return Flaw.NOT_STANDARDISED
    if not fit.labels_match:
        return Flaw.OTHER_LABELS
    asked = fit.asked * fit.spread + fit.centre
    if among(X[val], asked):
        return None
    if among(X[val], fit.asked):
        return Flaw.VALIDATION_RAW
    if among(asked, X):
        return Flaw.OTHER_ROWS_SCORED
    return Flaw.VALIDATION_RESCALED


class Loop:
    """What the probe saw of the learner's loop. Every fault asks, so it is worked through once."""

    def __init__(self, seen: Any) -> None:
        self.seen, self.notes = seen, seen["notes"]
        self.X, self.y = np.array(seen["X"]), np.array(seen["y"])
        self.folds = [(np.array(train), np.array(val)) for train, val in seen["folds"]]
        self.scored = [note for note in self.notes if note["asked"]]
        self.sizes = {len(note["X"]) for note in self.scored}
        self.enough_fits = len(self.scored) >= len(self.folds)

    @cached_property
    def by_fold(self) -> list[set[Flaw | None]]:
        """For each fold, how the fits on its training rows turned out."""
        found = []
        for train, val in self.folds:
            fits = [scaling_of(note, self.X[train], self.y[train]) for note in self.scored]
            found.append({flaw_in_fold(fit, self.X, train, val, self.folds) for fit in fits if fit})
        return found

    def sound_folds(self) -> list[bool]:
        return [None in flaws for flaws in self.by_fold]

    def unsound(self) -> bool:
        return not all(self.sound_folds())

    def shows(self, flaw: Flaw) -> bool:
        return any(flaw in flaws and None not in flaws for flaws in self.by_fold)

    def training_moved(self) -> bool:
        """Whether no fit came through the tampering unchanged, as the last fold's should."""
        before = [np.sort(note["X"], axis=0) for note in self.notes]
        after = [np.sort(rows, axis=0) for rows in self.seen["after_tampering"]]
        return self.enough_fits and not any(same(a, b) for a in before for b in after)


@scaled_cv_scores.probe(loop=Loop)
def watched(answer: Answer, model: Any, X: Array, y: Array, cv: Any) -> Facts:
    split, splits = cv.split, []
    seen: Facts = dict(X=X.copy(), y=y.copy(), folds=list(split(X, y)))
    tampered, y_again = X.copy(), y.copy()
    _, last_val = seen["folds"][-1]
    tampered[last_val] = 1000 * X[last_val] * (-1) ** np.arange(len(last_val))[:, np.newaxis]

    def counted_split(*arguments: Any, **named: Any) -> Any:
        splits.append(1)
        return split(*arguments, **named)

    cv.split = counted_split
    with recording() as fits:
        result = answer(model, X, y, cv)
    with recording() as after:
        answer(type(model)(), tampered, y_again, cv)
    seen["notes"] = [
        dict(
            X=fit.X,
            y=fit.y,
            asked=np.vstack(fit.asked) if fit.asked else [],
            library=fit.by_library,
        )
        for fit in fits
    ]
    seen |= dict(after_tampering=[fit.X for fit in after], splits=len(splits))
    return dict(result=result, loop=seen)


def to_validate(X: Array, y: Array, cv: Any) -> dict[str, Any]:
    return dict(model=CertainNearestMean(), X=X, y=y, cv=cv, _folds=list(cv.split(X, y)))


def noisy_classes(rng: Rng, n: int, cv: Any) -> dict[str, Any]:
    y = rng.permutation(np.arange(n) < 0.4 * n).astype(int)
    X = measurements(rng, n) + np.outer(y, [4, 0, 0.2])
    X[:, 0] += np.arange(n) / 1000 / n  # rows are recognised by this column, so it may not tie
    return to_validate(X, y, cv)


@scaled_cv_scores.cases("Plain and shuffled folds", points=2)
def plain_folds(rng: Rng) -> Cases:
    X = floats([20, 800], [1, 700], [14, 600], [3, 900], [17, 100], [5, 300])
    yield to_validate(X, np.array([0, 1, 0, 1, 0, 1]), KFold(3))
    yield noisy_classes(rng, 32, KFold(3, shuffle=True, random_state=rng.randint(1000)))


@scaled_cv_scores.cases("Other splitters")
def other_splitters(rng: Rng) -> Cases:
    yield noisy_classes(rng, 27, StratifiedKFold(4, shuffle=True, random_state=rng.randint(1000)))
    seed = rng.randint(1000)
    yield noisy_classes(rng, 30, ShuffleSplit(2, train_size=15, test_size=9, random_state=seed))


@scaled_cv_scores.mistake(
    "Each score is the accuracy on all of `X`, and the model was fitted on most of those rows. "
    "Transforming the whole table is fine, but score only the fold's validation rows."
)
def scores_every_row(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    scores = []
    for train, _ in cv.split(X, y):
        scaled = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
        scores.append(model.fit(scaled[train], y[train]).score(scaled, y))
    return scores


@scaled_cv_scores.fault(
    "The `model` that you are given is never fitted. Fit it, or a clone of it, in each fold, so "
    "that the function works for any classifier."
)
def model_not_used(loop: Loop) -> bool:
    return not loop.notes


@scaled_cv_scores.fault(
    "The model is fitted but never asked about any rows. Score it on each fold's validation rows."
)
def never_predicts(loop: Loop) -> bool:
    return not loop.scored


@scaled_cv_scores.fault(
    "This is a leak: the model itself is fitted on all the rows, so it has seen the ones that it "
    "is scored on. Fit the scaler and the model inside the loop, on the fold's training rows.",
    central=True,
)
def model_fitted_on_all_rows(loop: Loop) -> bool:
    return loop.sizes == {len(loop.X)}


@scaled_cv_scores.fault(
    "This is a leak: the mean or the deviation comes from all of `X`, so every fold's validation "
    "rows help to scale its training rows. The scores may not show it. Learn the scaling inside "
    "the loop, from the fold's training rows alone.",
    central=True,
)
def scaled_before_the_folds(loop: Loop) -> bool:
    # As with `partial_fit`, which reaches all the rows only in later folds.
    carried_on = any(loop.sound_folds()) and loop.seen["splits"] and loop.training_moved()
    return loop.shows(Flaw.FROM_ALL_ROWS) and not carried_on


@scaled_cv_scores.fault(
    "You make folds of your own. The caller chose `cv` for a reason, so take the rows from "
    "`cv.split(X, y)`."
)
def own_folds(loop: Loop) -> bool:
    return loop.unsound() and not loop.seen["splits"]


@scaled_cv_scores.fault(
    "The model is fitted on the validation rows. `cv.split` yields the training positions first "
    "and the validation positions second."
)
def parts_swapped(loop: Loop) -> bool:
    return loop.sizes == {len(val) for _, val in loop.folds}


@scaled_cv_scores.fault(
    "This is a leak: the training rows are scaled by numbers learned from the validation rows. "
    "Fit the scaler on the training rows, and do not fit it again within the fold.",
    central=True,
)
def scaler_fitted_on_validation_rows(loop: Loop) -> bool:
    return loop.shows(Flaw.FROM_VALIDATION_ROWS)


@scaled_cv_scores.fault(
    "This is a leak: one fold's scaler is used in another. It has learned from rows that are now "
    "validation rows. Fit a new scaler in every fold.",
    central=True,
)
def scaler_from_another_fold(loop: Loop) -> bool:
    return loop.shows(Flaw.FROM_ANOTHER_FOLD)


@scaled_cv_scores.fault(
    "This is a leak: when a fold's validation rows are changed, the rows that its model is fitted "
    "on change too. Everything that the scaling learns must come from that fold's training rows.",
    central=True,
)
def validation_rows_reach_training(loop: Loop) -> bool:
    return loop.unsound() and loop.training_moved()


@scaled_cv_scores.fault(
    "The model is fitted on unscaled rows. `transform` leaves its input alone and returns a new "
    "array, and that is the one to fit on."
)
def training_rows_left_raw(loop: Loop) -> bool:
    return loop.shows(Flaw.TRAINING_RAW)


@scaled_cv_scores.fault(
    "The scaled rows are rounded before the model sees them. Pass them on in full."
)
def rows_rounded(loop: Loop) -> bool:
    rows = [np.array(note["X"]) for note in loop.scored]
    is_standardised = all(same(X.std(axis=0), np.ones(X.shape[1]), 0.2) for X in rows)
    return loop.unsound() and is_standardised and all(same(X, X.round(5), 1e-12) for X in rows)


@scaled_cv_scores.fault(
    "The training rows are rescaled, but not standardised. In each fold, every training column "
    "should end up with mean 0 and deviation 1.",
    see=STANDARDISING,
)
def not_standardised(loop: Loop) -> bool:
    return loop.shows(Flaw.NOT_STANDARDISED)


@scaled_cv_scores.fault(
    "The training rows are paired with the labels of other rows. Index `X` and `y` with the same "
    "positions."
)
def labels_of_other_rows(loop: Loop) -> bool:
    return loop.shows(Flaw.OTHER_LABELS)


@scaled_cv_scores.fault(
    "The model is fitted on standardised rows and scored on raw ones, which look wildly extreme "
    "to it. Transform the validation rows with the fold's scaler. That is not a leak.",
    see=FIT_ONCE,
)
def validation_rows_left_raw(loop: Loop) -> bool:
    return loop.shows(Flaw.VALIDATION_RAW)


@scaled_cv_scores.fault(
    "The scaling is learned again from the validation rows. They end up on a scale that the model "
    "was not trained on, and each prediction depends on the other held-out rows. Apply the "
    "training rows' numbers to them: `transform`, not `fit_transform`.",
    see=FIT_ONCE,
    central=True,
)
def validation_rows_scale_themselves(loop: Loop) -> bool:
    # A scaler fitted again on the validation rows sends their mean to 0.
    centred = all(np.abs(np.mean(note["asked"], axis=0)).max() < 1e-6 for note in loop.scored)
    return loop.enough_fits and centred and loop.shows(Flaw.VALIDATION_RESCALED)


@scaled_cv_scores.fault(
    "The training rows are scaled correctly, but the validation rows by other numbers. Any number "
    "that comes from held-out rows is a leak. Use the mean and deviation of the fold's training "
    "rows for both parts.",
    see=FIT_ONCE,
)
def validation_rows_scaled_differently(loop: Loop) -> bool:
    return loop.shows(Flaw.VALIDATION_RESCALED)


@scaled_cv_scores.fault(
    "The model is not scored on the fold's validation rows. A score on rows that it was fitted on "
    "says how well it remembers, not how well it predicts."
)
def scores_other_rows(loop: Loop) -> bool:
    return loop.shows(Flaw.OTHER_ROWS_SCORED)


@scaled_cv_scores.fault(
    "Not every fold gets a model that is fitted and scored. Check that both steps are inside the "
    "loop, and that `return` comes after it."
)
def folds_missing(loop: Loop) -> bool:
    return loop.unsound() and not loop.enough_fits


@scaled_cv_scores.fault(
    "The model is not fitted on each fold's training rows with their columns standardised. Use "
    "the training positions exactly as `cv.split(X, y)` gives them, and scale columns (`axis=0`), "
    "not rows as `Normalizer` does."
)
def not_the_training_rows(loop: Loop) -> bool:
    return loop.unsound()


@scaled_cv_scores.fault(
    "Nothing leaks, but the library does the fitting and scoring for you. This task asks for your "
    "own loop, without `cross_val_score` or its relatives."
)
def library_call(loop: Loop) -> bool:
    return any(note["library"] for note in loop.notes)


@scaled_cv_scores.symptom(
    "Every fold is handled correctly, but you do not return one score for each. Start the list "
    "before the loop, append once inside it, and return the whole list."
)
def not_one_score_a_fold(yours: Array, expected: Array) -> bool:
    return len(yours) != len(expected)


@scaled_cv_scores.symptom("These are the shares of wrong predictions. Accuracy counts right ones.")
def error_rates(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@scaled_cv_scores.symptom(
    "You count the right predictions, but do not divide by the number of validation rows in "
    "that fold."
)
def not_a_share_of_the_fold(yours: Array, expected: Array, _folds: list[Pair]) -> bool:
    hits = expected * [len(val) for _, val in _folds]
    train, val = map(len, _folds[0])
    return any(same(yours, hits / rows) for rows in (1, train + val))


@scaled_cv_scores.symptom(
    "Every fold scores 1 although some predictions are wrong, as happens when predictions are "
    "compared with themselves. Compare them with the true labels, `y[val]`."
)
def always_perfect(yours: Array) -> bool:
    return bool(np.all(yours == 1))


@scaled_cv_scores.symptom(
    "The model sees the right rows in every fold, so the slip comes afterwards. For each fold in "
    "order, return plain accuracy: the share of its validation rows whose prediction equals "
    "their label.",
    fallback=True,
)
def not_accuracy() -> bool:
    return True


@scaled_cv_scores.error(
    "`X` and `y` are NumPy arrays here, not pandas objects. Pick rows with `X[train]`."
)
def pandas_on_arrays(error: str) -> bool:
    return "'numpy.ndarray' object has no attribute" in error and any(
        f"'{name}'" in error for name in ("iloc", "loc", "values", "to_numpy", "columns")
    )


@scaled_cv_scores.error("A stratified splitter needs the labels too: call `cv.split(X, y)`.")
def split_without_labels(error: str) -> bool:
    return "argument: 'y'" in error and "split" in error


@scaled_cv_scores.error(
    "`cv` is a splitter, not a number or a list of folds. Loop over `cv.split(X, y)`."
)
def splitter_misused(error: str) -> bool:
    return "KFold" in error and any(text in error for text in ("iterable", "Integral", "integer"))


@scaled_cv_scores.error(
    "You make folds of your own, and more than these few rows allow. Take the rows from "
    "`cv.split(X, y)`."
)
def too_many_own_folds(error: str) -> bool:
    return "n_splits=" in error and "greater than" in error


scaled_cv_scores.error_with(
    raised="NotFittedError",
    id="used_before_fitting",
    message="A scaler or a model is used before it is fitted. `StandardScaler()` and `clone` each "
    "make a new, empty object: give it a name, fit it, and then use that same one.",
)

scaled_cv_scores.error_with(
    "one label a row",
    "inconsistent numbers of samples",
    id="rows_and_labels_differ",
    message="The rows and the labels come from different parts. Index `X` and `y` with the same "
    "positions.",
)
