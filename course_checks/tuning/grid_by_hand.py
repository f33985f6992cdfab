"""A grid search as a loop."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import KFold, ParameterGrid, StratifiedKFold
from sklearn.pipeline import Pipeline

from course_checks import Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.models import CutRule, recording
from course_checks.tuning.shared import Settings, settings, shuffled

Winner = tuple[Settings, float]

grid_by_hand = Exercise(
    "grid_by_hand",
    section="A grid search by hand",
    returns=shapes.several(best_params=settings, best_score=shapes.number),
    by_hand=["sklearn.model_selection.GridSearchCV", "sklearn.model_selection.RandomizedSearchCV"],
    form="`best_params, best_score`: the winner's settings as a dict, and its mean accuracy",
    hints=[
        "Loop over `ParameterGrid(grid)`. Each item is a dict with the settings of one candidate.",
        "`set_params(**params)` applies such a dict. Call it on a clone, and cross-validate that.",
        "Keep each candidate's mean score, then pick the winner as you did in `pick_from_curve`.",
    ],
)


def rigged(rng: Rng, n: int, cv: Any, column: int, cut: float, wrong: list[int]) -> dict[str, Any]:
    """Rows on which one rule makes `wrong[i]` errors in fold i, and every other makes far more."""
    y = rng.permutation(n) % 2
    sides = np.tile(1 - y[:, np.newaxis], 3)
    sides[:, column] = y
    for errors, (_, rows) in zip(wrong, cv.split(y, y)):
        sides[rows[:errors], column] ^= 1
        sides[rows[: errors + 1], column - 1] ^= 1
    X = (2 * sides - 1) * (1 + rng.permutation(3 * n).reshape(n, 3)) / 1000
    # The rivals stand far from any cut, so only the winner's column tells the cuts apart.
    X += np.where(np.arange(3) == column, cut, 0.5 + (2 * sides - 1) * 0.35)
    return dict(X=X.round(3), y=y, cv=cv)


@grid_by_hand.cases("One hyperparameter")
def one_hyperparameter(rng: Rng) -> Cases:
    # Unequal folds with unequal scores keep the mean apart from pooled and single-fold scores.
    data = rigged(rng, 11, KFold(2), column=1, cut=0.5, wrong=[2, 1])
    yield dict(model=CutRule(), grid={"column": [0, 1, 2]}) | data
    n, cv = 3 * rng.randint(8, 40) + 1, shuffled(rng, StratifiedKFold, 3)
    data = rigged(rng, n, cv, column=2, cut=0.3, wrong=[0, 3, 1])
    yield dict(model=CutRule(cut=0.3), grid={"column": [0, 2]}) | data


@grid_by_hand.cases("Several hyperparameters, and a Pipeline")
def several_hyperparameters(rng: Rng) -> Cases:
    data = rigged(rng, 2 * rng.randint(8, 14) + 1, KFold(2), column=1, cut=0.7, wrong=[1, 2])
    yield dict(model=CutRule(), grid={"cut": [0.3, 0.7], "column": [1, 2]}) | data
    data = rigged(rng, 2 * rng.randint(8, 14) + 1, KFold(2), column=2, cut=0.3, wrong=[2, 1])
    grid = {"rule__column": [2], "rule__cut": [0.3], "rule__invert": [False, True]}
    yield dict(model=Pipeline([("rule", CutRule())]), grid=grid) | data


@grid_by_hand.probe()
def watch_model(answer: Any, model: Any, grid: Settings, X: Array, y: Array, cv: Any) -> Facts:
    rule = model.steps[-1][1] if isinstance(model, Pipeline) else model
    before = dict(vars(rule))
    with recording() as fits:
        result = answer(model, grid, X, y, cv)
    names = [name.removeprefix("rule__") for name in grid]
    trained = {frozenset(map(bytes, X[rows])) for rows, _ in cv.split(X, y)}
    altered = any(getattr(rule, name) != value for name, value in before.items())
    return dict(
        result=result,
        fitted=hasattr(rule, "seen_"),
        altered=altered,
        tried=list({tuple(fit.attributes[name] for name in names) for fit in fits}),
        on_the_folds=trained <= {frozenset(map(bytes, fit.X)) for fit in fits},
    )


def _fold_scores(model: Any, X: Array, y: Array, cv: Any) -> list[float]:
    return [clone(model).fit(X[a], y[a]).score(X[b], y[b]) for a, b in cv.split(X, y)]


def _best(model: Any, tried: Any, score: Callable[[Any], Any], pick: Any = max) -> Winner:
    scored = [(params, score(clone(model).set_params(**params))) for params in tried]
    return pick(scored, key=lambda pair: pair[1])


def _mean_score(X: Array, y: Array, cv: Any) -> Callable[[Any], Any]:
    return lambda model: np.mean(_fold_scores(model, X, y, cv))


@grid_by_hand.mistake("You keep the candidate with the lowest accuracy. Higher is better.")
def keeps_worst(model: Any, grid: Settings, X: Array, y: Array, cv: Any) -> Winner:
    return _best(model, ParameterGrid(grid), _mean_score(X, y, cv), min)


@grid_by_hand.mistake(
    "You return the first candidate and its score, whichever was best. Is your `return` inside "
    "the loop? Is the model scored without the candidate's settings? Or does the first candidate "
    "use up a `cv.split(...)` that you call only once?"
)
def keeps_first(model: Any, grid: Settings, X: Array, y: Array, cv: Any) -> Winner:
    return _best(model, list(ParameterGrid(grid))[:1], _mean_score(X, y, cv))


@grid_by_hand.mistake(
    "The last candidate is never tried. Check where your loop ends: any candidate can be the best."
)
def skips_last(model: Any, grid: Settings, X: Array, y: Array, cv: Any) -> Winner:
    return _best(model, list(ParameterGrid(grid))[:-1], _mean_score(X, y, cv))


@grid_by_hand.mistake(
    "You build each candidate from the class, so settings outside the grid fall back to their "
    "defaults. `clone(model)` keeps them."
)
def settings_lost(model: Any, grid: Settings, X: Array, y: Array, cv: Any) -> Winner:
    return _best(type(model)(), ParameterGrid(grid), _mean_score(X, y, cv))


@grid_by_hand.mistake(
    "You score all the folds' predictions in one pool. When folds differ in size that is not the "
    "mean of their accuracies. Score each fold, then average."
)
def pooled_folds(model: Any, grid: Settings, X: Array, y: Array, cv: Any) -> Winner:
    sizes = [len(rows) for _, rows in cv.split(X, y)]
    return _best(
        model, ParameterGrid(grid), lambda m: np.average(_fold_scores(m, X, y, cv), weights=sizes)
    )


@grid_by_hand.mistake(
    "You judge a candidate by its best fold, which rewards luck. Take the mean over the folds."
)
def best_fold_only(model: Any, grid: Settings, X: Array, y: Array, cv: Any) -> Winner:
    return _best(model, ParameterGrid(grid), lambda m: max(_fold_scores(m, X, y, cv)))


@grid_by_hand.mistake(
    "Only the last fold counts. Collect the score of every fold, and average them once the loop "
    "over the folds has ended."
)
def last_fold_only(model: Any, grid: Settings, X: Array, y: Array, cv: Any) -> Winner:
    return _best(model, ParameterGrid(grid), lambda m: _fold_scores(m, X, y, cv)[-1])


@grid_by_hand.mistake(
    "Fold scores pile up from one candidate to the next, so each mean includes the earlier "
    "candidates. Start an empty list for each candidate."
)
def scores_pile_up(model: Any, grid: Settings, X: Array, y: Array, cv: Any) -> Winner:
    pile: list[float] = []

    def running_mean(candidate: Any) -> Any:
        pile.extend(_fold_scores(candidate, X, y, cv))
        return np.mean(pile)

    return _best(model, ParameterGrid(grid), running_mean)


@grid_by_hand.fault(
    "You pair the lists off, first with first and second with second, as `zip` does. A grid "
    "holds every combination, and `ParameterGrid` lists them.",
    central=True,
)
def zipped_grid(tried: list[list[Any]], grid: Settings) -> bool:
    several = sum(len(values) > 1 for values in grid.values()) > 1
    return several and set(map(tuple, tried)) == set(zip(*grid.values()))


@grid_by_hand.fault(
    "You try every value, but not every combination of them, as when settings are tuned one at a "
    "time. The best value of one can depend on another. `ParameterGrid` lists all the "
    "combinations.",
    central=True,
)
def one_at_a_time(tried: list[list[Any]], grid: Settings) -> bool:
    used = [{row[place] for row in tried} for place in range(len(grid))]
    every_value = all(map(set.issuperset, used, grid.values()))
    return every_value and not set(map(tuple, tried)).issuperset(product(*grid.values()))


@grid_by_hand.fault(
    "The caller's `model` ends up with other settings. `set_params` changes the object it is "
    "called on, so clone first: `clone(model).set_params(...)`.",
    slip=True,
)
def model_altered(altered: bool) -> bool:
    return altered


@grid_by_hand.fault("The caller's `model` ends up fitted. Fit a copy made with `clone`.", slip=True)
def model_fitted(fitted: bool) -> bool:
    return fitted


@grid_by_hand.symptom(
    "Your score is perfect. This model remembers its training rows, and is perfect when it is "
    "scored on them. Fit each candidate on a fold's training rows, and score it on the others.",
    central=True,
)
def scores_seen_rows(yours: Any) -> bool:
    return yours.best_score == 1


@grid_by_hand.symptom(
    "The dict should have exactly the names in `grid`, each with the winner's one value."
)
def other_names(yours: Any, grid: Settings) -> bool:
    lists = any(isinstance(value, list) for value in yours.best_params.values())
    return lists or yours.best_params.keys() != grid.keys()


@grid_by_hand.symptom(
    "Your candidates are not fitted on the training rows of the folds of `cv`. Pass `cv=cv` to "
    "`cross_val_score`. In a loop of your own, `cv.split(X, y)` gives the training positions "
    "first."
)
def other_folds(on_the_folds: bool, tried: list[list[Any]]) -> bool:
    return bool(tried) and not on_the_folds


@grid_by_hand.symptom(
    "The score is the winner's, but the settings are another candidate's. Store the two together, "
    "and if you reuse one dict for all candidates, store a copy of it."
)
def settings_of_another(yours: Any, expected: Any) -> bool:
    return same(yours.best_score, expected.best_score)


@grid_by_hand.symptom(
    "You return the last candidate, although an earlier one is better. Keep the best so far, and "
    "update its score as well as its settings."
)
def keeps_last(yours: Any, expected: Any, grid: Settings) -> bool:
    last = {name: values[-1] for name, values in grid.items()}
    return same(yours.best_params, last) and not same(expected.best_params, last)


@grid_by_hand.symptom("The score is the sum over the folds. Divide it by the number of folds.")
def sum_of_folds(yours: Any, expected: Any, cv: Any) -> bool:
    return same(yours.best_score, expected.best_score * cv.get_n_splits())


@grid_by_hand.symptom(
    "The winner is right, but the score is not its mean accuracy on the folds of `cv`. Check that "
    "you use `cv` itself, average every fold, and return the winner's own mean, unrounded.",
    fallback=True,
)
def score_of_something_else(yours: Any, expected: Any) -> bool:
    return same(yours.best_params, expected.best_params)


@grid_by_hand.symptom(
    "Your score is higher than any candidate's mean. Does one fold, or a sum, stand for a "
    "candidate? Take the mean over the folds, and keep the candidate with the highest.",
    fallback=True,
)
def score_beyond_the_best(yours: Any, expected: Any) -> bool:
    return yours.best_score > expected.best_score


@grid_by_hand.symptom(
    "Your winner scores less than the best candidate does. Check that every candidate is tried "
    "with its own settings, and that you keep the highest mean, not the lowest or the latest.",
    fallback=True,
)
def a_loser_wins(yours: Any, expected: Any) -> bool:
    return yours.best_score < expected.best_score


grid_by_hand.error_with(
    "set_params() takes 1 positional",
    id="dict_not_unpacked",
    message="`set_params` takes keyword arguments. Unpack the dict with two stars: "
    "`set_params(**params)`.",
)

grid_by_hand.error_with(
    "Invalid parameter",
    id="name_not_from_grid",
    message="A name that you set is not one of the model's. Take the names from `grid` as they "
    "are. To use a name held in a variable, unpack a dict: `set_params(**{name: value})`.",
)

grid_by_hand.error_with(
    "Pipeline.__init__()",
    id="pipeline_from_class",
    message="A Pipeline cannot be built from its class and a few settings. Copy it with `clone`, "
    "and change the copy with `set_params`.",
)


@grid_by_hand.error(
    "`cv.split(...)` gives a generator, and the first candidate uses it up. Call it again for each "
    "candidate, or hand `cv` itself to `cross_val_score`."
)
def folds_used_up(error: str, line: str) -> bool:
    empty = "list index out of range" in error or "No fits were performed" in error
    return empty and "cross_val" in line


grid_by_hand.error_with(
    "split() missing 1 required",
    id="split_without_labels",
    message="A stratified splitter needs the labels too. Call `cv.split(X, y)`.",
)
