"""Chapter 2: cross-validation."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import KFold, ShuffleSplit, StratifiedKFold, TimeSeriesSplit

from course_utils.exercises import Array, Cases, Exercise, Facts, Question, Rng, same, shapes

Fits = list[dict[str, Any]]
Splits = list[tuple[list[int], list[int]]]
PAIRS = shapes.each(shapes.several(train_idx=shapes.positions, val_idx=shapes.positions))
SPLITTERS = "Choosing a splitter"


class Recorder(ClassifierMixin, BaseEstimator):
    """A quick 0/1 classifier that notes the rows it meets. Column 0 tells the rows apart."""

    fits: Fits = []  # on the class, so that every kind of copy writes to it
    warm_start = False

    def fit(self, X: Any, y: Any) -> Self:
        X, y = np.asarray(X, dtype=float), np.ravel(y)
        if X.ndim != 2 or y.shape != X.shape[:1]:
            raise ValueError(f"fit needs a label for each row, got shapes {X.shape} and {y.shape}")
        again = hasattr(self, "known_")
        given = dict(zip(X[:, 0].tolist(), y.tolist()))
        self.known_: dict[float, int] = (self.known_ if again and self.warm_start else {}) | given
        self.classes_, self.place_ = np.array([0, 1]), len(Recorder.fits)
        Recorder.fits.append(dict(setting=self.setting(), again=again, given=given, asked=set()))
        return self

    def predict(self, X: Any) -> Array:
        if not hasattr(self, "known_"):
            raise NotFittedError("this model is not fitted yet")
        X = np.asarray(X, dtype=float)
        if X.ndim != 2:
            raise ValueError(f"predict needs a 2-D table of rows, got shape {X.shape}")
        Recorder.fits[self.place_]["asked"].update(X[:, 0].tolist())
        return self.decide(X)

    def predict_proba(self, X: Any) -> Array:
        return np.eye(2)[self.predict(X)]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        if len(X) != len(y):
            raise ValueError(f"score needs a label for each row, got {len(y)} for {len(X)} rows")
        return float(np.mean(self.predict(X) == np.ravel(y)))

    def setting(self) -> int:
        raise NotImplementedError

    def decide(self, X: Array) -> Array:
        raise NotImplementedError


class Neighbours(Recorder):
    """A vote among the nearest training rows. With `warm_start`, earlier fits are kept."""

    def __init__(self, n_neighbors: int = 1, warm_start: bool = False) -> None:
        self.n_neighbors, self.warm_start = n_neighbors, warm_start

    def setting(self) -> int:
        return self.n_neighbors

    def decide(self, X: Array) -> Array:
        places, labels = np.transpose(sorted(self.known_.items()))
        nearest = np.argsort(abs(X[:, :1] - places), kind="stable")[:, : self.n_neighbors]
        return (labels[nearest].mean(axis=1) > 0.5).astype(int)


class CopiesColumn(Recorder):
    """Recites the label of a training row. For a new row, it predicts the value in `column`."""

    def __init__(self, column: int = 0) -> None:
        self.column = column

    def setting(self) -> int:
        return self.column

    def decide(self, X: Array) -> Array:
        return np.array([self.known_.get(row[0], row[self.column]) for row in X.tolist()], int)


def recorded(X: Array, y: Array) -> Fits:
    """Each fit so far, with the positions in `X` that it was trained on and asked about."""
    position = {value: row for row, value in enumerate(X[:, 0].tolist())}
    label = dict(zip(position, y.tolist()))
    fits, Recorder.fits = Recorder.fits, []  # a record left on the class would travel with it
    return [
        dict(
            setting=fit["setting"],
            again=fit["again"],
            trained=sorted(position.get(value, -1) for value in fit["given"]),
            asked=sorted(position.get(value, -1) for value in fit["asked"]),
            mislabelled=any(label.get(row, seen) != seen for row, seen in fit["given"].items()),
        )
        for fit in fits
    ]


def listed(splits: Any) -> Splits:
    return [(sorted(map(int, train)), sorted(map(int, held))) for train, held in splits]


def sides(fits: Fits) -> Splits:
    return [(fit["trained"], fit["asked"]) for fit in fits if fit["asked"]]


def validated(pairs: Any) -> list[list[int]]:
    return [pair.val_idx.tolist() for pair in pairs]


def partition(parts: Any, n: int) -> bool:
    return sorted(row for part in parts for row in part) == list(range(n))


# ---------------------------------------------------------------------------------------------
q_spent_test_set = Question(
    "q_spent_test_set",
    section="Choosing spends the test set",
    explanations=dict(
        a="`fit` is not the only way for rows to shape a model. The test rows decided which of the "
        "30 was kept, as they did for the coin flips.",
        b="Each score is part skill and part luck on these rows, and taking the highest favours "
        "good luck. New rows will not repeat it, so expect a lower score.",
        c="Fewer training rows do cost a little, but this very model is the one that will be used. "
        "Think about what taking the highest of 30 noisy scores does.",
        d="A seed makes a result repeatable. It repeats the winner's luck on these rows too, and "
        "does nothing to carry it over to new ones.",
    ),
)

# ---------------------------------------------------------------------------------------------
selection_fit_count = Exercise(
    "selection_fit_count",
    section="Every row takes a turn",
    returns=shapes.number,
    hints=[
        "How many fits does it take to cross-validate one candidate? Count the strips in the "
        "diagram.",
        "Go through the three steps of the flow chart. Which of them call `fit`, and how often?",
    ],
)


@selection_fit_count.cases("Any number of candidates and folds")
def budgets(rng: Rng) -> Cases:
    yield dict(n_candidates=3, k=5)
    yield dict(n_candidates=2, k=2)
    for _ in range(4):
        yield dict(n_candidates=int(rng.randint(12, 200)), k=int(rng.randint(3, 11)))


@selection_fit_count.mistake(
    "You count the selection, but not the refit. Each of those models missed a fold, so the winner "
    "is fitted once more, on all the training rows."
)
def no_refit(n_candidates: int, k: int) -> int:
    return n_candidates * k


@selection_fit_count.mistake(
    "You count `k` fits for the refit. It uses no folds: it is one fit on all the training rows."
)
def refit_in_folds(n_candidates: int, k: int) -> int:
    return (n_candidates + 1) * k


@selection_fit_count.mistake(
    "You count one fit too many. The refit is one, and the test is none: it only predicts."
)
def testing_as_a_fit(n_candidates: int, k: int) -> int:
    return n_candidates * k + 2


@selection_fit_count.symptom(
    "You count `k - 1` fits for a candidate. That is how many folds one fit trains on. Each of the "
    "`k` folds is held out in turn, and each turn is a fit."
)
def training_folds_counted(yours: float, n_candidates: int, k: int) -> bool:
    return yours - n_candidates * (k - 1) in (0, 1)


@selection_fit_count.symptom(
    "You count an extra fit for every candidate. Only the winner is needed again."
)
def all_refitted(yours: float, n_candidates: int, k: int) -> bool:
    return yours - n_candidates * (k + 1) in (0, 1)


@selection_fit_count.symptom(
    "You count the whole cross-validation more than once. Only step 1 uses the folds and all the "
    "candidates. Steps 2 and 3 have one model between them."
)
def every_step_cross_validated(yours: float, n_candidates: int, k: int) -> bool:
    return any(yours - steps * n_candidates * k in (0, 1) for steps in (2, 3))


@selection_fit_count.symptom(
    "You add candidates and folds, or raise one to the power of the other. Every candidate is "
    "fitted once in every split, so they multiply."
)
def not_multiplied(yours: float, n_candidates: int, k: int) -> bool:
    return any(
        yours - fits in (0, 1) for fits in (n_candidates + k, n_candidates**k, k**n_candidates)
    )


# ---------------------------------------------------------------------------------------------
kfold_indices = Exercise(
    "kfold_indices",
    section="Every row takes a turn",
    returns=PAIRS,
    by_hand=["sklearn.model_selection"],
    picture="folds",
    hints=[
        "Work out the sizes first. Every fold has `n // k` rows, and the first `n % k` folds have "
        "one more.",
        "Keep a `start` that begins at 0. A fold runs from `start` up to `start + size`, and the "
        "next one starts there. The training rows are all those before it and all those after.",
    ],
)


@kfold_indices.cases("Rows that divide evenly")
def even_folds(rng: Rng) -> Cases:
    yield dict(n=6, k=3)
    yield dict(n=8, k=2)
    for k in 3, 4, 5:
        yield dict(n=k * int(rng.randint(6, 20)), k=k)


@kfold_indices.cases("Leftover rows, and folds of one row")
def uneven_folds(rng: Rng) -> Cases:
    yield from (dict(n=n, k=k) for n, k in [(8, 3), (5, 2), (6, 4), (3, 3)])
    for k, leftover in (4, 1), (5, 3), (7, 6):
        yield dict(n=k * int(rng.randint(2, 7)) + leftover, k=k)


def _library_pairs(n: int, k: int) -> list[tuple[Array, Array]]:
    return list(KFold(k).split(np.arange(n)))


@kfold_indices.mistake(
    "You return the validation folds alone. Each needs its training rows beside it, as a pair "
    "`(train_idx, val_idx)`."
)
def folds_without_training_rows(n: int, k: int) -> list[Array]:
    return [held for _, held in _library_pairs(n, k)]


@kfold_indices.mistake(
    "You return all the training sets, then all the validation sets. Return `k` pairs instead, "
    "each with one of either, so that a loop can unpack them."
)
def two_lists(n: int, k: int) -> list[Any]:
    return list(zip(*_library_pairs(n, k)))


@kfold_indices.mistake(
    "You return only the first pair. Collect a pair for each fold, and `return` after the loop."
)
def first_pair_only(n: int, k: int) -> tuple[Array, Array]:
    return _library_pairs(n, k)[0]


@kfold_indices.mistake(
    "You return only the last pair. Append each pair to a list inside the loop, and return that."
)
def last_pair_only(n: int, k: int) -> tuple[Array, Array]:
    return _library_pairs(n, k)[-1]


@kfold_indices.mistake(
    "Each `train_idx` is a list of folds. Join them into one flat sequence of positions, for "
    "instance with `np.concatenate`."
)
def training_folds_not_joined(n: int, k: int) -> list[Any]:
    folds = folds_without_training_rows(n, k)
    return [(folds[:place] + folds[place + 1 :], fold) for place, fold in enumerate(folds)]


@kfold_indices.symptom(
    "Your folds have `k` rows each. `k` is the number of folds, and their size follows from `n`."
)
def k_as_fold_size(yours: Any, k: int) -> bool:
    return len(yours) > 1 and len(yours) != k and len(yours[0].val_idx) == k


@kfold_indices.symptom(
    "The leftover rows make extra folds. There must be exactly `k`, so share them out: the first "
    "`n % k` folds take one each."
)
def extra_fold(yours: Any, n: int, k: int) -> bool:
    return len(yours) > k and partition(validated(yours), n) and n % k > 0


@kfold_indices.symptom(
    "You round the fold size up for every fold, so the rows run out early. Only the first `n % k` "
    "folds take an extra row."
)
def size_rounded_up(yours: Any, n: int, k: int) -> bool:
    size = -(-n // k)
    wanted = [list(range(start, min(start + size, n))) for start in range(0, n, size)]
    inside = [[row for row in fold if row < n] for fold in validated(yours)]
    full = all(len(fold) <= size for fold in validated(yours))
    return n % k > 0 and full and [fold for fold in inside if fold] == wanted


@kfold_indices.symptom(
    "You do not return `k` pairs. Check the range of your loop, that you append inside it, and "
    "that you return after it."
)
def wrong_number_of_pairs(yours: Any, k: int) -> bool:
    return len(yours) != k


@kfold_indices.symptom(
    "Each pair is the wrong way round, so a model would train on one fold and be scored on all the "
    "others. The training positions come first."
)
def pair_swapped(yours: Any, expected: Any) -> bool:
    return same([pair[::-1] for pair in yours], expected)


@kfold_indices.symptom("Your positions run from 1 to `n`. Rows are numbered from 0 to `n - 1`.")
def counts_from_one(yours: Any, expected: Any) -> bool:
    return same([pair.val_idx - 1 for pair in yours], validated(expected))


@kfold_indices.symptom(
    "The validation folds are right, but their rows are also in `train_idx`. A model would be "
    "scored on rows that it has seen. Train on the other rows only."
)
def trains_on_the_fold(yours: Any, expected: Any) -> bool:
    overlap = any(np.intersect1d(*pair).size for pair in yours)
    return validated(yours) == validated(expected) and overlap


@kfold_indices.symptom(
    "The validation folds are right, but `train_idx` is not the rest. It needs every row before "
    "the fold and every row after it, once each."
)
def training_rows_not_the_rest(yours: Any, expected: Any) -> bool:
    return validated(yours) == validated(expected)


@kfold_indices.symptom("The folds are right but out of order. The first one starts at row 0.")
def folds_out_of_order(yours: Any, expected: Any) -> bool:
    return sorted(validated(yours)) == validated(expected)


@kfold_indices.symptom(
    "You deal the rows out like cards, every `k`-th to the same fold. Here a fold is a run of "
    "consecutive rows."
)
def dealt_like_cards(yours: Any, n: int, k: int) -> bool:
    return validated(yours) == [list(range(first, n, k)) for first in range(k)]


@kfold_indices.symptom(
    "Your folds are not runs of consecutive rows. Do not shuffle, or tack leftover rows on "
    "afterwards: settle each fold's size first, then cut the rows in order."
)
def shuffled_folds(yours: Any, n: int) -> bool:
    scattered = any(np.any(np.diff(fold) > 1) for fold in validated(yours))
    return scattered and partition(validated(yours), n)


@kfold_indices.symptom(
    "Every fold has `n // k` rows, so the leftover rows are never validated. Give one each to the "
    "first `n % k` folds."
)
def leftovers_dropped(yours: Any, n: int, k: int) -> bool:
    return n % k > 0 and all(len(fold) == n // k for fold in validated(yours))


@kfold_indices.symptom(
    "You heap all the leftover rows on one fold, which can then be far larger than the rest. Give "
    "one each to the first `n % k` folds."
)
def leftovers_heaped(yours: Any, n: int, k: int) -> bool:
    unchanged = sum(len(fold) == n // k for fold in validated(yours))
    return unchanged == k - 1 and partition(validated(yours), n)


@kfold_indices.symptom(
    "Every row is validated once, but the wrong folds are the larger ones. Each has `n // k` rows, "
    "and it is the first `n % k` that take one more."
)
def wrong_folds_larger(yours: Any, n: int) -> bool:
    return partition(validated(yours), n)


@kfold_indices.symptom(
    "The folds have the right sizes but start in the wrong places, so some rows are validated "
    "twice or never. Start each fold where the one before it stopped."
)
def wrong_starts(yours: Any, expected: Any) -> bool:
    return list(map(len, validated(yours))) == list(map(len, validated(expected)))


@kfold_indices.symptom(
    "Your folds overlap, or run past the last row. Their sizes must add up to `n`, and each starts "
    "where the one before it stopped. `range(start, stop)` leaves `stop` out."
)
def folds_overlap(yours: Any, n: int) -> bool:
    rows = sum(validated(yours), [])
    return len(set(rows)) < len(rows) or max(rows) >= n


@kfold_indices.symptom(
    "Some rows are never validated. The fold sizes must add up to `n`, and each fold starts where "
    "the one before it stopped. `range(start, stop)` already leaves `stop` out."
)
def rows_between_folds(yours: Any, n: int) -> bool:
    return set(sum(validated(yours), [])) < set(range(n))


@kfold_indices.error("A position must be an integer. `n / k` is always a float; `n // k` is not.")
def float_fold_size(error: str) -> bool:
    return "cannot be interpreted as an integer" in error or "slice indices must be int" in error


@kfold_indices.error(
    "The folds need not be equally large, so they cannot be the rows of one array or come from "
    "`np.split`. Keep them in a list, and give the first `n % k` one more row."
)
def equal_folds_assumed(error: str) -> bool:
    return any(text in error for text in ("equal division", "cannot reshape", "inhomogeneous"))


@kfold_indices.error(
    "`+` joins lists, but it adds arrays number by number and does not work on ranges. Join the "
    "rows before and after the fold with `np.concatenate`."
)
def plus_does_not_join(error: str, line: str) -> bool:
    return "'range' and 'range'" in error or ("could not be broadcast" in error and "+" in line)


# ---------------------------------------------------------------------------------------------
fold_tables = Exercise(
    "fold_tables",
    section="Positions are not labels",
    returns=shapes.several(
        X_train=shapes.table, X_val=shapes.table, y_train=shapes.numbers, y_val=shapes.numbers
    ),
    hints=[
        "A splitter counts rows from 0 and never looks at the index. What does `.loc` look at? "
        "And square brackets on a Series?",
        "All four selections go by index label. pandas has another indexer that goes by position, "
        "and it works on a Series too.",
    ],
)


def indexed(index: Any, ages: Any, y: Any, train_idx: Any, val_idx: Any) -> dict[str, Any]:
    return dict(
        X=pd.DataFrame({"age": ages, "visits": np.arange(len(y))}, index=index),
        y=pd.Series(y, index=index),
        train_idx=np.array(train_idx),
        val_idx=np.array(val_idx),
    )


def drawn_table(rng: Rng, index: Array, in_order: bool = True) -> dict[str, Any]:
    n = len(index)
    rows = rng.permutation(n)
    parts = (np.sort(rows[4:]), np.sort(rows[:4])) if in_order else (rows[6:], rows[:4])
    return indexed(index, rng.choice(80, n, replace=False), rng.permutation(n) % 2, *parts)


@fold_tables.cases("A shuffled index")
def shuffled_index(rng: Rng) -> Cases:
    yield indexed([2, 3, 1, 0], [30, 40, 50, 60], [0, 0, 1, 1], [0, 1, 2], [3])
    yield drawn_table(rng, rng.permutation(14))


@fold_tables.cases("Any index, and any positions")
def any_index(rng: Rng) -> Cases:
    yield indexed([17, 5, 42, 8], [30, 40, 50, 60], [0, 1, 1, 0], [3, 1], [2])
    yield drawn_table(rng, rng.permutation(12) // 2, in_order=False)


@fold_tables.mistake(
    "The positions are still read as index labels, for `X` and for `y`. The index here is "
    "shuffled, so you silently get other rows than the splitter chose. Select by position."
)
def both_by_label(X: Any, y: Any, train_idx: Array, val_idx: Array) -> Any:
    return X.loc[train_idx], X.loc[val_idx], y.loc[train_idx], y.loc[val_idx]


@fold_tables.mistake(
    "You sort by the index first, which moves the rows. The positions refer to the table in the "
    "order it was given, so select from it as it is."
)
def sorted_by_index(X: Any, y: Any, train_idx: Array, val_idx: Array) -> Any:
    return [table.sort_index().iloc[rows] for table in (X, y) for rows in (train_idx, val_idx)]


@fold_tables.symptom(
    "`X` is right, but `y` is still selected by index label: square brackets on a Series act like "
    "`.loc`. With a shuffled index, rows get the classes of other rows and nothing warns you."
)
def y_by_label(yours: Any, expected: Any, y: Any, train_idx: Array, val_idx: Array) -> bool:
    parts = zip(yours[2:], expected[2:], (train_idx, val_idx))
    return same(yours[:2], expected[:2]) and all(
        same(part, right) or same(part, y.reindex(rows).to_numpy()) for part, right, rows in parts
    )


@fold_tables.symptom(
    "Some of `X` is still selected by index label, which is what `.loc` does. The index here is "
    "shuffled, so those are other rows than the splitter chose. Select all four parts by position."
)
def x_by_label(yours: Any, expected: Any, X: Any, train_idx: Array, val_idx: Array) -> bool:
    return any(
        not same(part, right)
        and same(sorted(part.tolist()), sorted(X.reindex(rows).values.tolist()))
        for part, right, rows in zip(yours, expected, (train_idx, val_idx))
    )


@fold_tables.symptom(
    "`X` has gained a column. `reset_index` keeps the old index as a column unless you pass "
    "`drop=True`, and a model would treat it as a measurement."
)
def index_became_a_column(yours: Any, expected: Any) -> bool:
    return same(yours.X_train[:, 1:], expected.X_train)


@fold_tables.symptom(
    "You have the right rows, but not in the order of the positions. A mask or a sort loses that "
    "order, so select with the positions themselves."
)
def order_lost(yours: Any, expected: Any) -> bool:
    return all(same(sorted(a.tolist()), sorted(b.tolist())) for a, b in zip(yours, expected))


@fold_tables.symptom(
    "You take all the rows outside one part as the other part. Some splitters leave rows out of "
    "both, so use `train_idx` and `val_idx` as they are."
)
def other_part_is_the_rest(yours: Any, expected: Any, X: Any) -> bool:
    used = [len(parts.X_train) + len(parts.X_val) for parts in (yours, expected)]
    return used[0] == len(X) > used[1]


@fold_tables.symptom(
    "You get too many rows, because labels repeat in this index and looking one up finds every "
    "row that has it. Select all four parts by position, and leave the index out of it."
)
def repeated_labels(yours: Any, expected: Any, X: Any) -> bool:
    return X.index.has_duplicates and sum(map(len, yours)) > sum(map(len, expected))


@fold_tables.symptom(
    "Both parts of `X` are right, but the parts of `y` are not the labels of those rows. Select "
    "`y_train` with `train_idx` and `y_val` with `val_idx`, just as for `X`."
)
def y_from_other_rows(yours: Any, expected: Any) -> bool:
    return same(yours[:2], expected[:2]) and not same(yours[:1:-1], expected[2:])


@fold_tables.symptom(
    "You take a slice of consecutive rows. A splitter's positions can be scattered, so select "
    "with the whole array of them."
)
def sliced(yours: Any, X: Any) -> bool:
    rows = X.to_numpy()
    return all(
        any(same(part, rows[start : start + len(part)]) for start in range(len(rows)))
        for part in yours[:2]
    )


@fold_tables.error(
    "Square brackets on a DataFrame look for columns. You want rows, and you want them by position."
)
def positions_as_columns(error: str) -> bool:
    return error.startswith("KeyError") and "[columns]" in error


@fold_tables.error(
    "A position is being looked up as an index label, and this index has no such label. Select by "
    "position, in `y` as well as in `X`."
)
def missing_label(error: str) -> bool:
    return error.startswith("KeyError") and "index" in error


@fold_tables.error("`.iloc` takes square brackets, not round ones.")
def indexer_called(line: str) -> bool:
    return ".iloc(" in line


# ---------------------------------------------------------------------------------------------
cv_scores = Exercise(
    "cv_scores",
    section="A fresh model for each fold",
    returns=shapes.numbers,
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
    Recorder.fits = []
    rows, labels = X.copy(), y.copy()
    result = answer(model, X, y, cv)
    return dict(result=result, fits=recorded(rows, labels), fitted=hasattr(model, "classes_"))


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
    "`clone` of it, and make a new one for each fold."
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
    "rows that it is later scored on. Call `clone` inside the loop."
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
    "predictions with the labels of the same rows, and take the share that agree."
)
def not_accuracy(yours: Array, expected: Array, fits: Fits, _splits: Splits) -> bool:
    slips = [100 * expected, *(expected.round(digits) for digits in range(1, 6))]
    return sides(fits) == _splits and not any(same(yours, slip) for slip in slips)


@cv_scores.error(
    "Pass `y` to `split` as well as `X`. A stratified splitter needs the classes, and the others "
    "ignore them.",
    see=SPLITTERS,
)
def split_without_labels(error: str) -> bool:
    return "split() missing 1 required positional argument: 'y'" in error


@cv_scores.error(
    "`cv` is a splitter object, not a number or a list of folds. `cv.split(X, y)` yields the folds."
)
def splitter_misused(error: str) -> bool:
    return ("'KFold'" in error and error.startswith("TypeError")) or "KFold(n_splits" in error


@cv_scores.error(
    "The model that you score is not one that you fitted. Each call of `clone` makes a new, "
    "unfitted one, so keep the copy in a variable, and fit and score that."
)
def scores_an_unfitted_model(error: str) -> bool:
    return error.startswith("NotFittedError")


@cv_scores.error("`X` and `y` are NumPy arrays here, so plain square brackets select by position.")
def arrays_have_no_iloc(error: str) -> bool:
    return "'numpy.ndarray' object has no attribute" in error and "loc'" in error


@cv_scores.error(
    "The rows and the labels do not match. Select `X` and `y` with the same positions: the "
    "training ones for `fit`, and the validation ones for the score."
)
def rows_and_labels_differ(error: str) -> bool:
    return "needs a label for each row" in error or "inconsistent numbers of samples" in error


@cv_scores.error("A model has no method that copies it. `clone` is a function: `clone(model)`.")
def clone_as_a_method(error: str) -> bool:
    return any(f"'Neighbours' object has no attribute '{m}'" in error for m in ("clone", "copy"))


# ---------------------------------------------------------------------------------------------
q_ten_shuffle_splits = Question(
    "q_ten_shuffle_splits",
    section=SPLITTERS,
    explanations=dict(
        a="Each split does train on 90% of the rows, just as in 10-fold. The difference lies in "
        "how the ten validation sets relate to each other.",
        b="Within one split the two sides never share a row. Compare the splits with each other.",
        c="That is what `StratifiedShuffleSplit` adds. The plain one never looks at the classes.",
        d="Each split is drawn afresh, so validation sets overlap and about a third of the rows "
        "are in none of them. In 10-fold, each row is validated exactly once.",
    ),
)

# ---------------------------------------------------------------------------------------------
subject_folds = Exercise(
    "subject_folds",
    section="One subject on both sides",
    returns=PAIRS,
    by_hand=["sklearn.model_selection.GroupKFold", "sklearn.model_selection.StratifiedGroupKFold"],
    compare=False,
    hints=[
        "Do it in two stages: share out the subjects, then find the rows of each share.",
        "`np.unique(subjects)` lists each subject once. You already know how to cut a list into "
        "`k` nearly equal parts.",
        "`np.isin(subjects, chosen)` is True for the rows of the chosen subjects, and "
        "`np.flatnonzero` turns such a mask into positions.",
    ],
)


def visits(rng: Rng, n_subjects: int) -> Array:
    """Ids in sorted runs of uneven length. No id could be taken for a row position."""
    ids = np.sort(rng.choice(np.arange(100, 999), n_subjects, replace=False))
    return np.repeat(ids, rng.randint(2, 6, n_subjects))


@subject_folds.cases("Each subject's rows together")
def rows_together(rng: Rng) -> Cases:
    yield dict(subjects=np.array([11, 11, 11, 14, 17, 17]), k=3)
    yield dict(subjects=np.array([20, 20, 20, 20, 20, 22, 24, 26]), k=2)
    for n_subjects, k in (6, 3), (12, 4):
        yield dict(subjects=visits(rng, n_subjects), k=k)


@subject_folds.cases("Scattered rows, names and leftover subjects")
def rows_scattered(rng: Rng) -> Cases:
    yield dict(subjects=np.array([14, 11, 17, 11, 17, 14]), k=3)
    yield dict(subjects=np.array(["Cy", "Al", "Ed", "Bo", "Al", "Di", "Cy"]), k=3)
    for n_subjects, k in (7, 2), (9, 4), (13, 5):
        yield dict(subjects=rng.permutation(visits(rng, n_subjects)), k=k)


def shares_a_subject(pairs: Any, subjects: Array) -> bool:
    return any(set(subjects[train]) & set(subjects[held]) for train, held in pairs)


@subject_folds.fault(
    "You do not return `k` pairs. Make one for each fold, however many subjects there are, and "
    "return after the loop."
)
def not_k_pairs(yours: Any, k: int) -> bool:
    return len(yours) != k


@subject_folds.fault(
    "These are subject ids. A fold is used to index `X`, so return the positions of those "
    "subjects' rows."
)
def ids_for_positions(yours: Any, subjects: Array) -> bool:
    rows = set(sum(validated(yours), []))
    return bool(rows) and rows <= set(subjects.tolist())


@subject_folds.fault(
    "These are positions in the list of distinct subjects. Look up which subjects they stand for, "
    "and return the positions of all their rows."
)
def positions_of_subjects(yours: Any, subjects: Array) -> bool:
    return all(partition(pair, len(set(subjects))) for pair in yours)


@subject_folds.fault("Some positions are not rows. They must run from 0 to `len(subjects) - 1`.")
def not_rows(yours: Any, subjects: Array) -> bool:
    return any(not 0 <= row < len(subjects) for pair in listed(yours) for row in pair[0] + pair[1])


@subject_folds.fault(
    "Some rows are in both `train_idx` and `val_idx`, so a model would be scored on rows that it "
    "has seen. Train on the rows of the other subjects only."
)
def row_on_both_sides(yours: Any) -> bool:
    return any(set(train) & set(held) for train, held in yours)


@subject_folds.fault(
    "These folds would be right if the rows were sorted by subject, but they are not, so a subject "
    "lands on both sides. Find each subject's rows in `subjects` as it was given."
)
def assumes_sorted_rows(yours: Any, subjects: Array) -> bool:
    enough = len(subjects) > 20  # with few rows, folds can fit the sorted ids by chance
    tidy = enough and not shares_a_subject(yours, np.sort(subjects))
    return tidy and shares_a_subject(yours, subjects)


@subject_folds.fault(
    "A subject has rows on both sides of a split, so a model can score by recognising the subject. "
    "Share out the distinct subjects, and let every row follow its subject, wherever it stands."
)
def subject_on_both_sides(yours: Any, subjects: Array) -> bool:
    return shares_a_subject(yours, subjects)


@subject_folds.fault(
    "Each pair is the wrong way round, so a model would train on one fold and be scored on all the "
    "others. The training positions come first."
)
def subject_pair_swapped(yours: Any, subjects: Array) -> bool:
    firsts, seconds = (partition(side, len(subjects)) for side in zip(*yours))
    return firsts and not seconds and all(len(pair.train_idx) for pair in yours)


@subject_folds.fault(
    "Some rows are validated more than once. Share the subjects out once, before the loop, so that "
    "each belongs to exactly one fold, and start each fold's list of rows afresh."
)
def validated_twice(yours: Any) -> bool:
    rows = sum(validated(yours), [])
    return len(set(rows)) < len(rows)


@subject_folds.fault(
    "Some rows are never validated. Every subject needs a fold for all of its rows, also when the "
    "subjects do not divide evenly by `k`."
)
def never_validated(yours: Any, subjects: Array) -> bool:
    return not partition(validated(yours), len(subjects))


@subject_folds.fault("`train_idx` must hold every row outside the validation fold, once each.")
def training_side_incomplete(yours: Any, subjects: Array) -> bool:
    return not all(partition(pair, len(subjects)) for pair in yours)


@subject_folds.fault(
    "Subjects stay whole, but one fold has at least two more of them than another. Share them "
    "out evenly by their place in the list of distinct subjects, whatever their ids or sizes."
)
def uneven_shares(yours: Any, subjects: Array) -> bool:
    sizes = [len(set(subjects[pair.val_idx])) for pair in yours]
    return max(sizes) - min(sizes) > 1


@subject_folds.error(
    "`==` and `in` cannot test a whole array against several subjects. `np.isin` does that."
)
def membership_test(error: str, line: str) -> bool:
    clash = "could not be broadcast" in error or "truth value of an array" in error
    return clash and ("==" in line or "!=" in line or "subjects in " in line)


# ---------------------------------------------------------------------------------------------
q_splitter_for_forecast = Question(
    "q_splitter_for_forecast",
    section="The future in the training rows",
    explanations=dict(
        a="The model will meet known shops on later days, and this split imitates that. The gap "
        "drops the training days whose labels would not be known yet.",
        b="That measures how the model does in a shop that it has never seen, and it still trains "
        "on the very days that it is scored on. Is that how it will be used?",
        c="The class shares would be even, but each validation day would have its neighbours in "
        "the training rows, with almost the same label.",
        d="The validation days would be consecutive, but every split except the last would train "
        "on later days, which the real model can never do.",
    ),
)

# ---------------------------------------------------------------------------------------------
select_then_test = Exercise(
    "select_then_test",
    section="Select, refit, test once",
    returns=shapes.several(best=shapes.number, accuracy=shapes.number),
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
    Recorder.fits = []
    X, y = (np.concatenate([case[f"{name}_train"], case[f"{name}_test"]]) for name in "Xy")
    return dict(result=answer(*case.values()), fits=recorded(X, y))


def tested(fits: Fits, y_train: Array) -> Fits:
    """The fits that were asked about a test row."""
    return [fit for fit in fits if fit["asked"] and fit["asked"][-1] >= len(y_train)]


@select_then_test.fault(
    "A model is fitted on test rows. They are for the final score only: both the cross-validation "
    "and the refit use the training rows alone."
)
def fits_test_rows(fits: Fits, y_train: Array) -> bool:
    return any(row >= len(y_train) for fit in fits for row in fit["trained"])


@select_then_test.fault(
    "More than one candidate is scored on the test rows. A test score that can sway the choice is "
    "too hopeful. Choose by cross-validation, and test only the winner, after the loop.",
    see="Choosing spends the test set",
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
    "share of `y_test` that the refitted winner predicts rightly."
)
def not_the_test_accuracy(yours: Any, expected: Any) -> bool:
    rounded = any(same(yours.accuracy, round(expected.accuracy, n)) for n in range(1, 6))
    return yours.best == expected.best and not rounded


@select_then_test.error(
    "The model that you score has not been fitted. Cross-validation fits copies and throws them "
    "away, so refit the winner on all the training rows."
)
def winner_not_fitted(error: str) -> bool:
    return error.startswith("NotFittedError")
