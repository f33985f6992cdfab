"""Chapter 7: tuning and comparing."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.model_selection import GridSearchCV, KFold, ParameterGrid, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from course_utils.checking.plain import OBJECT
from course_utils.exercises import Array, Cases, Exercise, Facts, Question, Rng, same, shapes
from course_utils.language import say

Settings = dict[str, Any]
Winner = tuple[Settings, float]
OPTIMISM = "The best score is too good"


class CutRule(ClassifierMixin, BaseEstimator):
    """Predicts 1 where `X[:, column]` is above `cut`, but recalls its training rows' labels.

    So its score on new rows can be worked out by eye, and a leak shows as a perfect score.
    """

    def __init__(self, column: int = 0, cut: float = 0.5, invert: bool = False) -> None:
        self.column, self.cut, self.invert = column, cut, invert

    def fit(self, X: Array, y: Array) -> "CutRule":
        self.classes_ = np.array([0, 1])
        self.seen_ = dict(zip(map(tuple, np.asarray(X).tolist()), np.asarray(y).tolist()))
        return self

    def predict(self, X: Array) -> Array:
        X = np.asarray(X)
        guesses = (X[:, self.column] > self.cut) != self.invert
        return np.array(list(map(self.seen_.get, map(tuple, X.tolist()), guesses)), dtype=int)

    def score(self, X: Array, y: Array, sample_weight: None = None) -> float:
        return float(np.mean(self.predict(X) == np.asarray(y)))


def settings(value: Any) -> Settings:
    if not isinstance(value, dict) or OBJECT in value:
        problem = say("expected a dict of settings, got {got}.", got=shapes.describe(value))
        raise shapes.Misshapen(problem)
    return value


def shuffled(rng: Rng, kind: Any, k: int) -> Any:
    return kind(k, shuffle=True, random_state=int(rng.randint(1000, 9999)))


# ---------------------------------------------------------------------------------------------
pick_from_curve = Exercise(
    "pick_from_curve",
    section="The validation curve",
    returns=shapes.number,
    hints=[
        "First turn the table into one number for each value. Which axis runs across the folds?",
        "`np.argmax` gives the position of the first highest item. What is at that position in "
        "`values`?",
    ],
)


@pick_from_curve.cases("One clear winner")
def clear_winner(rng: Rng) -> Cases:
    scores = [[0.6, 0.5, 1.0], [0.9, 0.8, 0.7], [0.7, 0.7, 0.7]]
    yield dict(values=[10, 20, 30], val_scores=np.array(scores))
    # Each row wins by another rule: mean, best fold, worst fold, median, first fold, last fold.
    rivals = np.array(
        [
            [0.85, 0.85, 0.70, 0.85, 0.85],
            [0.50, 0.99, 0.50, 0.50, 0.50],
            [0.75, 0.75, 0.75, 0.75, 0.75],
            [0.40, 0.90, 0.90, 0.90, 0.40],
            [0.95, 0.60, 0.60, 0.60, 0.60],
            [0.60, 0.60, 0.60, 0.60, 0.95],
        ]
    )
    for place in 0, 3, 5:
        values = rng.choice(np.arange(10, 200), 6, replace=False).tolist()
        yield dict(values=values, val_scores=np.roll(rivals, place, axis=0))
    close = np.array([[0.9, 0.9], [0.9, 0.9004], [0.8, 0.9]])
    yield dict(values=[0.001, 0.01, 0.1], val_scores=close)


@pick_from_curve.cases("A tie for first place")
def tied_winners(rng: Rng) -> Cases:
    # Quarters add up exactly, so these tie however the mean is taken.
    scores = np.array([[0.5, 0.5], [0.75, 0.75], [0.5, 1.0], [1.0, 0.5]])
    yield dict(values=[10, 30, 40, 20], val_scores=scores)
    yield dict(values=[25, 15, 35, 45], val_scores=scores[::-1].copy())


@pick_from_curve.mistake(
    "You average down the columns, which gives a mean for each fold. You need one for each value: "
    "average across each row, with `axis=1`."
)
def mean_per_fold(values: list[float], val_scores: Array) -> float:
    return values[val_scores.mean(axis=0).argmax()]


@pick_from_curve.mistake(
    "You pick the value with the best single fold. That rewards one lucky fold. Compare the means."
)
def best_single_fold(values: list[float], val_scores: Array) -> float:
    return values[val_scores.max(axis=1).argmax()]


@pick_from_curve.mistake("You pick the lowest mean. These are scores, so higher is better.")
def lowest_mean(values: list[float], val_scores: Array) -> float:
    return values[val_scores.mean(axis=1).argmin()]


@pick_from_curve.mistake("You compare medians, which ignore the bad folds. Compare the means.")
def highest_median(values: list[float], val_scores: Array) -> float:
    return values[np.median(val_scores, axis=1).argmax()]


@pick_from_curve.mistake(
    "You always get the first value. `mean()` with no axis gives one number for the whole table, "
    "and so nothing to compare. You need a mean for each row."
)
def always_first_value(values: list[float], val_scores: Array) -> float:
    return values[0]


@pick_from_curve.mistake(
    "You always get the last value. If you use a loop, keep the best mean so far up to date, and "
    "return the value that went with it."
)
def always_last_value(values: list[float], val_scores: Array) -> float:
    return values[-1]


@pick_from_curve.mistake(
    "You stop as soon as the mean fails to rise. A curve can dip and recover, and `values` may be "
    "in any order, so look at every row."
)
def stops_at_first_dip(values: list[float], val_scores: Array) -> float:
    return values[np.argmax(np.diff(val_scores.mean(axis=1), append=0) <= 0)]


@pick_from_curve.symptom("This is a score. Return the item of `values` that earned the best mean.")
def score_for_value(yours: float) -> bool:
    return 0.5 < yours < 1


@pick_from_curve.symptom(
    "This is the winner's position, not its value. Look the position up in `values`."
)
def position_for_value(yours: float, expected: float, values: list[float]) -> bool:
    return yours - values.index(expected) in (0, 1)


@pick_from_curve.symptom(
    "Your value shares the highest mean, but it is not the first in `values` to do so. In a loop, "
    "replace the best so far only when a mean is strictly higher."
)
def later_of_a_tie(yours: float, expected: float, values: list[float], val_scores: Array) -> bool:
    return bool(val_scores[values.index(yours)].sum() == val_scores[values.index(expected)].sum())


@pick_from_curve.symptom(
    "Your value is just behind the winner. Compare the means as they are, without rounding them."
)
def rounded_means(yours: float, expected: float, values: list[float], val_scores: Array) -> bool:
    return same(val_scores[values.index(yours)], val_scores[values.index(expected)], 0.001)


@pick_from_curve.symptom(
    "You pick the winner of a single fold. One fold is noisy, so average each row over all of them."
)
def winner_of_one_fold(yours: float, values: list[float], val_scores: Array) -> bool:
    return any(fold[values.index(yours)] == fold.max() for fold in val_scores.T[[0, -1]])


@pick_from_curve.error(
    "A position runs past the end. The table has a row for each value and a column for each fold. "
    "Reduce it to one mean for each row before you look for the highest."
)
def position_in_whole_table(error: str) -> bool:
    return error.startswith("IndexError")


# ---------------------------------------------------------------------------------------------
q_level_learning_curve = Question(
    "q_level_learning_curve",
    section="The learning curve",
    explanations=dict(
        a="The last 4,000 rows changed nothing. The model gets only 0.81 on rows that it has seen, "
        "and more rows will not lift that ceiling.",
        b="Overfitting shows as a training score well above the validation score. How large is "
        "that gap here?",
        c="More folds change how you measure, and give each fit a few more rows. The curve says "
        "that a few more rows make no difference.",
        d="Two level curves, close together and too low, mean that this model has got all it can "
        "from these columns. Change the model or the columns.",
    ),
)

# ---------------------------------------------------------------------------------------------
grid_by_hand = Exercise(
    "grid_by_hand",
    section="A grid search by hand",
    returns=shapes.several(best_params=settings, best_score=shapes.number),
    by_hand=["sklearn.model_selection.GridSearchCV", "sklearn.model_selection.RandomizedSearchCV"],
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
    result = answer(model, grid, X, y, cv)
    altered = any(getattr(rule, name) != value for name, value in before.items())
    return dict(result=result, fitted=hasattr(rule, "seen_"), altered=altered)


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
    "You pair the lists off, first with first and second with second, as `zip` does. A grid holds "
    "every combination, and `ParameterGrid` lists them."
)
def zipped_grid(model: Any, grid: Settings, X: Array, y: Array, cv: Any) -> Winner:
    tried = [dict(zip(grid, values)) for values in zip(*grid.values())]
    return _best(model, tried, _mean_score(X, y, cv))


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
    "The caller's `model` ends up with other settings. `set_params` changes the object it is "
    "called on, so clone first: `clone(model).set_params(...)`."
)
def model_altered(altered: bool) -> bool:
    return altered


@grid_by_hand.fault("The caller's `model` ends up fitted. Fit a copy made with `clone`.")
def model_fitted(fitted: bool) -> bool:
    return fitted


@grid_by_hand.symptom(
    "Your score is perfect. This model remembers its training rows, and is perfect when it is "
    "scored on them. Fit each candidate on a fold's training rows, and score it on the others."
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
    "you use `cv` itself, average every fold, and return the winner's own mean, unrounded."
)
def score_of_something_else(yours: Any, expected: Any) -> bool:
    return same(yours.best_params, expected.best_params)


@grid_by_hand.error(
    "`set_params` takes keyword arguments. Unpack the dict with two stars: `set_params(**params)`."
)
def dict_not_unpacked(error: str) -> bool:
    return "set_params() takes 1 positional" in error


@grid_by_hand.error(
    "A name that you set is not one of the model's. Take the names from `grid` as they are. To "
    "use a name held in a variable, unpack a dict: `set_params(**{name: value})`."
)
def name_not_from_grid(error: str) -> bool:
    return "Invalid parameter" in error


@grid_by_hand.error(
    "A Pipeline cannot be built from its class and a few settings. Copy it with `clone`, and "
    "change the copy with `set_params`."
)
def pipeline_from_class(error: str) -> bool:
    return "Pipeline.__init__()" in error


@grid_by_hand.error(
    "`cv.split(...)` gives a generator, and the first candidate uses it up. Call it again for each "
    "candidate, or hand `cv` itself to `cross_val_score`."
)
def folds_used_up(error: str, line: str) -> bool:
    empty = "list index out of range" in error or "No fits were performed" in error
    return empty and "cross_val" in line


# ---------------------------------------------------------------------------------------------
neighbour_search = Exercise(
    "neighbour_search",
    section="Searching over a Pipeline",
    returns=shapes.several(n_neighbors=shapes.numbers, mean_test_score=shapes.numbers),
    hints=[
        "In the starter, which happens first: fitting the scaler, or cutting the rows into folds?",
        "Build a Pipeline of the scaler and the classifier, and give that to `GridSearchCV`.",
        "The grid's key now needs the name of the classifier's step, then two underscores, then "
        "`n_neighbors`.",
    ],
)


@neighbour_search.cases("Searches that we fit on rows of our own", points=2)
def searches(rng: Rng) -> Cases:
    yield dict(scaler=StandardScaler(), ks=[1, 7], cv=shuffled(rng, KFold, 2))
    yield dict(scaler=StandardScaler(), ks=[3], cv=shuffled(rng, StratifiedKFold, 2))


@neighbour_search.probe()
def fit_the_search(answer: Any, scaler: Any, ks: list[int], cv: Any) -> Facts:
    rng = np.random.RandomState(cv.random_state)
    X, y = rng.normal(size=(61, 2)) * [1, 50], rng.permutation(61) % 2
    fits: list[set[float]] = []

    def fit(self: Any, X: Array, y: Any = None) -> Any:
        fits.append(set(X[:, 0]))
        self.mean_, self.scale_ = np.mean(X, axis=0), np.std(X, axis=0)
        return self

    def transform(self: Any, X: Array) -> Array:
        return (X - self.mean_) / self.scale_

    # A stand-in under the same name, so that `make_pipeline` names its step as usual.
    recorder = type(type(scaler).__name__, (type(scaler),), dict(fit=fit, transform=transform))
    returned = answer(recorder(), ks, cv)
    last = returned.steps[-1][1] if isinstance(returned, Pipeline) else returned
    facts: Facts = dict(is_search=isinstance(last, BaseEstimator) and hasattr(last, "refit"))
    facts |= dict(inside=last is not returned, prefitted=hasattr(last, "cv_results_"))
    if not facts["is_search"] or facts["inside"] or facts["prefitted"]:
        return facts | dict(result=[[], []])

    returned.fit(X, y)
    tried = []
    for params, mean in zip(*(returned.cv_results_[key] for key in ("params", "mean_test_score"))):
        known = returned.estimator.get_params() | params
        [model, *_] = [
            *(value for value in known.values() if isinstance(value, KNeighborsClassifier)),
            returned.estimator,
        ]
        named = [value for name, value in params.items() if name.endswith("n_neighbors")]
        tried.append((named[0] if named else getattr(model, "n_neighbors", 0), mean))
    trained = [set(X[rows, 0]) for rows, _ in cv.split(X, y)]
    usual = dict(weights="uniform", p=2, metric="minkowski")
    return facts | dict(
        result=list(zip(*sorted(set(tried)))),
        scaler_fits=len(fits),
        on_each_fold=all(rows in fits for rows in trained),
        defaults=all(getattr(model, name, None) == value for name, value in usual.items()),
        refits=hasattr(returned, "best_estimator_"),
    )


@neighbour_search.fault(
    "This is not a search. Return the `GridSearchCV` itself, unfitted, so that the caller can fit "
    "it on their own rows."
)
def not_a_search(is_search: bool) -> bool:
    return not is_search


@neighbour_search.fault(
    "The search is still a step of a Pipeline. The steps before it are fitted on all the rows, "
    "before any fold is made, so they see the validation rows. Put the Pipeline inside the search."
)
def search_inside_pipeline(inside: bool) -> bool:
    return inside


@neighbour_search.fault(
    "The search has already been fitted. Return it unfitted: the caller brings the rows."
)
def search_already_fitted(prefitted: bool) -> bool:
    return prefitted


@neighbour_search.fault(
    "The `scaler` that you were given is never fitted. Make it the first step of the Pipeline "
    "that you search over: neighbours depend on distances, and so on scale."
)
def scaler_left_out(scaler_fits: int) -> bool:
    return scaler_fits == 0


@neighbour_search.fault(
    "The scaler is not fitted on the training rows of the folds of `cv`. Hand the splitter itself "
    "to the search, as `cv=cv`, or it makes folds of its own."
)
def other_folds(on_each_fold: bool) -> bool:
    return not on_each_fold


@neighbour_search.fault(
    "The search does not try the values in `ks`. Use that list, as it is, for `n_neighbors`."
)
def other_ks(yours: Any, ks: list[int]) -> bool:
    return set(yours.n_neighbors) != set(ks)


@neighbour_search.fault(
    "The search does not refit its winner, so it cannot predict. Leave `refit` at its default."
)
def no_refit(refits: bool) -> bool:
    return not refits


@neighbour_search.fault(
    "The search has the right layout, but it does not score a default `KNeighborsClassifier` by "
    "accuracy. Leave `scoring` and the classifier's other settings alone, and add no other step."
)
def other_settings(yours: Any, expected: Any, defaults: bool) -> bool:
    return not defaults or not same(yours, expected)


@neighbour_search.error(
    "The grid's key has no step name. `n_neighbors` belongs to a step, not to the Pipeline, so "
    "write the step's name, two underscores, then `n_neighbors`."
)
def key_without_step(error: str) -> bool:
    return "Invalid parameter 'n_neighbors' for estimator Pipeline" in error


@neighbour_search.error(
    "The grid's key is not one that the model knows. For a Pipeline it is the step's name, two "
    "underscores, then `n_neighbors`, spelt the American way. `make_pipeline` names a step after "
    "its class, in lower case, and `get_params()` lists every valid key."
)
def key_misspelt(error: str) -> bool:
    return "Invalid parameter" in error


@neighbour_search.error(
    "The steps are in the wrong order. The scaler comes first, and the classifier last."
)
def classifier_first(error: str) -> bool:
    return "intermediate steps should be transformers" in error or "no scoring is spec" in error


@neighbour_search.error(
    "`scaler` is already an object, ready to use. Put it in the Pipeline without brackets."
)
def scaler_called(error: str) -> bool:
    return "Scaler' object is not callable" in error


@neighbour_search.error(
    "A step is a class, where an object is needed. Write `KNeighborsClassifier()`, with brackets."
)
def class_as_step(error: str) -> bool:
    signs = (
        "missing 1 required positional argument: 'self'",
        "instead of a class",
        "estimator class",
    )
    return any(sign in error for sign in signs)


@neighbour_search.error("`ks` is already a list. Put it in the grid without more brackets.")
def list_in_a_list(error: str) -> bool:
    return "'n_neighbors' parameter" in error and "Got [" in error


@neighbour_search.error(
    "`GridSearchCV` takes only the model and the grid by position. Name the splitter: `cv=cv`."
)
def splitter_not_named(error: str) -> bool:
    return "GridSearchCV.__init__() takes 3 positional" in error


# ---------------------------------------------------------------------------------------------
nested_scores = Exercise(
    "nested_scores",
    section="Nested cross-validation",
    returns=shapes.several(scores=shapes.numbers, winners=shapes.each(settings)),
    hints=[
        "Which rows does the starter's search see when it chooses the winner? Are the test rows "
        "among them?",
        "Each outer fold needs a search of its own. Once fitted, a search has already refitted its "
        "winner, and its `score` method tests that winner on any rows that you give it.",
    ],
)


def fickle(rng: Rng, size: int, outer: Any) -> dict[str, Any]:
    """Column i is poor on outer fold i alone, so it wins just where it will be judged badly."""
    k = outer.get_n_splits()
    y = rng.permutation(k * size) % 2
    sides = np.tile(y[:, np.newaxis], k)
    errors = rng.choice(np.arange(3, size - 2), k, replace=False)
    for column, (_, rows) in enumerate(outer.split(y, y)):
        sides[rows[: errors[column]], column] ^= 1
        sides[rows[-1], column - 1] ^= 1
    X = 0.5 + (2 * sides - 1) * (1 + rng.permutation(sides.size).reshape(sides.shape)) / 1000
    search = GridSearchCV(CutRule(), {"column": list(range(k))}, cv=KFold(2))
    return dict(search=search, X=X.round(3), y=y, outer=outer)


@nested_scores.cases("Searches whose winner changes from fold to fold", points=2)
def changing_winners(rng: Rng) -> Cases:
    yield fickle(rng, 10, KFold(2))
    yield fickle(rng, 14, shuffled(rng, StratifiedKFold, 3))


@nested_scores.probe()
def watch_search(answer: Any, search: Any, X: Array, y: Array, outer: Any) -> Facts:
    result = answer(search, X, y, outer)
    return dict(result=result, fitted=hasattr(search, "cv_results_"))


Nested = tuple[list[float], list[Settings]]


def _searches(search: Any, X: Array, y: Array, parts: Any) -> list[Any]:
    return [clone(search).fit(X[rows], y[rows]) for rows in parts]


@nested_scores.mistake(
    "The search now sees only the outer training rows, but you still report its `best_score_`. "
    "That comes from the inner folds that chose the winner, so it is optimistic. Score the fitted "
    "search on the outer test rows.",
    see=OPTIMISM,
)
def best_score_reported(search: Any, X: Array, y: Array, outer: Any) -> Nested:
    fitted = _searches(search, X, y, [train for train, _ in outer.split(X, y)])
    return [one.best_score_ for one in fitted], [one.best_params_ for one in fitted]


@nested_scores.mistake(
    "Every fold reports the `best_score_` of one search on all the rows. That is the optimistic "
    "number that nesting should replace. Search on the outer training rows, and score on the "
    "outer test rows.",
    see=OPTIMISM,
)
def one_best_score(search: Any, X: Array, y: Array, outer: Any) -> Nested:
    fitted, k = clone(search).fit(X, y), outer.get_n_splits()
    return [fitted.best_score_] * k, [fitted.best_params_] * k


@nested_scores.fault(
    "The caller's `search` ends up fitted. Fit a fresh `clone(search)` in each outer fold."
)
def search_fitted(fitted: bool, yours: Any, expected: Any) -> bool:
    return fitted and same(yours, expected)  # a leak matters more, so it is named first


@nested_scores.symptom(
    "There should be one score and one winner for each outer fold. Check that you loop over the "
    "folds of `outer`, append both inside the loop, and return after it."
)
def not_one_per_fold(yours: Any, expected: Any) -> bool:
    return {len(yours.scores), len(yours.winners)} != {len(expected.scores)}


@nested_scores.symptom(
    "Each winner should be the search's `best_params_`: a dict with just the names in the grid."
)
def not_best_params(yours: Any, expected: Any) -> bool:
    return yours.winners[0].keys() != expected.winners[0].keys()


@nested_scores.symptom(
    "Every score is perfect. This model remembers its training rows, so it is being scored on "
    "rows that it was fitted on. Fit the search on the outer training rows alone, and score it on "
    "the outer test rows alone."
)
def judged_on_seen_rows(yours: Any) -> bool:
    return bool(np.all(yours.scores == 1))


@nested_scores.symptom(
    "Every fold has the same winner, as when one search is run on all the rows. Then each test "
    "fold has helped to choose the settings that it judges, even if you refit afterwards. Run the "
    "whole search again on each fold's training rows.",
    see=OPTIMISM,
)
def chosen_once(yours: Any) -> bool:
    return all(winner == yours.winners[0] for winner in yours.winners)


@nested_scores.symptom(
    "The winners are right, but you score them on all the rows, most of which they were fitted "
    "on. Score each on its outer test rows alone."
)
def judged_on_all_rows(yours: Any, expected: Any) -> bool:
    return same(yours, (1 - (1 - expected.scores) / len(expected.scores), expected.winners))


@nested_scores.symptom(
    "The winners are right, but the scores are not their accuracies on the outer test rows. Use "
    "the fitted search's `score` on those rows, and do not round it."
)
def other_scores(yours: Any, expected: Any) -> bool:
    return same(yours.winners, expected.winners)


@nested_scores.symptom(
    "Your winners are not those of a search on each fold's training rows. `outer.split(X, y)` "
    "gives the training positions first. Fit on those, and keep the test rows out of the choice."
)
def chosen_on_other_rows(yours: Any, expected: Any) -> bool:
    return not same(yours.winners, expected.winners)


@nested_scores.error(
    "That search has not been fitted. `clone` returns a new object, so ask the copy that you "
    "fitted. With `cross_validate`, pass `return_estimator=True` to get the copies."
)
def asks_unfitted_search(error: str) -> bool:
    signs = "NotFittedError", "attribute 'best_params_'", "attribute 'best_estimator_'"
    return any(sign in error for sign in signs) and "CutRule" not in error


# ---------------------------------------------------------------------------------------------
q_after_nesting = Question(
    "q_after_nesting",
    section="Nested cross-validation",
    explanations=dict(
        a="That 0.91 comes from the same folds that chose the winner, so it includes the winner's "
        "luck. Which scores came from rows that had no say in the choice?",
        b="The search on all the rows gives the model. The mean of the outer folds estimates how "
        "well that procedure does on new rows.",
        c="Picking the best outer fold is one more choice made on test rows, and it brings the "
        "optimism back. That fold may simply have had easier rows.",
        d="Folds often disagree when several settings are about as good. The nested score judges "
        "the whole procedure, and does not need one winner.",
    ),
)

# ---------------------------------------------------------------------------------------------
bootstrap_interval = Exercise(
    "bootstrap_interval",
    section="Bootstrap intervals",
    returns=shapes.several(low=shapes.number, high=shapes.number),
    by_hand=["scipy.stats.bootstrap"],
    compare=False,
    hints=[
        "Resample row positions rather than values. Then the same positions can index both arrays.",
        "Make one generator from `seed`, before the loop. For each resample, draw `len(y_true)` "
        "positions with replacement, and keep what `metric` gives on those rows.",
        "For a level of 0.9, the ends are the 0.05 and 0.95 quantiles. Write those two numbers in "
        "terms of `level`.",
    ],
)


class MeanError:
    """A class, so that a learner is shown its name and not an address."""

    def __call__(self, y_true: Array, scores: Array) -> float:
        return float(np.abs(y_true - scores).sum() / len(scores))

    def __repr__(self) -> str:
        return "the mean of abs(y_true - scores)"


def scored_rows(rng: Rng, n: int, n_resamples: int, level: float, seed: int) -> dict[str, Any]:
    # No two scores are equal, so a score says which row it came from.
    scores = rng.choice(np.arange(1, 10_000), n, replace=False) / 10_000
    rows = dict(metric=MeanError(), y_true=rng.permutation(n) % 2, scores=scores)
    return rows | dict(n_resamples=n_resamples, level=level, seed=seed)


@bootstrap_interval.cases("A 95% interval")
def usual_level(rng: Rng) -> Cases:
    yield scored_rows(rng, 24, 160, 0.95, seed=int(rng.randint(1, 1000)))


@bootstrap_interval.cases("Other levels and seeds")
def other_levels(rng: Rng) -> Cases:
    yield scored_rows(rng, 27, 50, 0.6, seed=0)


@bootstrap_interval.probe()
def watch_metric(
    answer: Any, metric: Any, y_true: Array, scores: Array, n_resamples: int, level: Any, seed: int
) -> Facts:
    def run(seed: int) -> tuple[Any, dict[Any, float]]:
        calls: dict[Any, float] = {}

        def recorded(y_true: Any, scores: Any) -> float:
            y_true, scores = np.asarray(y_true), np.asarray(scores)
            value = calls[tuple(y_true.tolist()), tuple(scores.tolist())] = metric(y_true, scores)
            return value

        result = answer(recorded, y_true, scores, n_resamples, level, seed)
        calls.pop(whole, None)  # scoring the test set itself as well does no harm
        return result, calls

    whole = tuple(y_true.tolist()), tuple(scores.tolist())
    result, calls = run(seed)
    pairs = {pair for call in calls for pair in zip(*call)}
    drawn = [set(second) for _, second in calls]
    return dict(
        result=result,
        results=list(calls.values()),
        sizes=sorted({len(part) for call in calls for part in call}),
        backwards=bool(calls) and all(set(second) <= {0, 1} for _, second in calls),
        strangers=len(pairs - set(zip(*whole))),
        never_drawn=len(set(zip(*whole)) - pairs),
        repeats_rows=any(len(set(second)) < len(second) for _, second in calls),
        dwindling=len(drawn) > 2 and all(later <= earlier for earlier, later in pairwise(drawn)),
        repeatable=run(seed)[1].keys() == calls.keys(),
        seed_matters=run(seed + 1000)[1].keys() != calls.keys(),
    )


def cuts_off(ends: Any, results: list[float], tail: float) -> bool:
    """Whether about `tail` of the results lie beyond each end, by any usual rule for quantiles."""
    ranked, place = np.sort(results), tail * len(results)
    # A rule takes a nearby result, a midpoint, or a point on the line between two results.
    nearby = round(place) + np.arange(-2, 1.5, 0.5)
    between = [place + (1 - 2 * shift) * tail + shift - 1 for shift in (0, 1 / 3, 3 / 8, 0.5, 1)]
    places = np.r_[nearby, between, place - 1, place]
    return all(
        np.abs(np.interp(places, np.arange(len(side)), side) - end).min() < 1e-7
        for end, side in zip(ends, (ranked, ranked[::-1]))
    )


@bootstrap_interval.fault(
    "`metric` is never called on a resample. Draw the rows, and call the `metric` that you were "
    "given on their labels and scores, rather than on the whole arrays."
)
def nothing_resampled(results: list[float]) -> bool:
    return not results


@bootstrap_interval.fault("`metric` takes the labels first and the scores second.")
def metric_backwards(backwards: bool) -> bool:
    return backwards


@bootstrap_interval.fault(
    "Labels and scores have come apart, so `metric` sees rows that do not exist. Draw one set of "
    "positions for each resample, and use it on both arrays."
)
def rows_torn_apart(strangers: int) -> bool:
    return strangers > 0


@bootstrap_interval.fault(
    "Your resamples vary in size and never repeat a row, as when a mask or a set picks the rows. A "
    "row that is drawn twice has to count twice, so index with the positions themselves."
)
def repeats_dropped(repeats_rows: bool, sizes: list[int]) -> bool:
    return not repeats_rows and len(sizes) > 1


@bootstrap_interval.fault(
    "No row ever comes up twice in a resample. Draw with replacement: a mere shuffle of the rows "
    "gives the same result every time."
)
def no_replacement(repeats_rows: bool) -> bool:
    return not repeats_rows


@bootstrap_interval.fault(
    "A resample must have as many rows as the test set. The width of the interval depends on that "
    "number, so another size describes another test set."
)
def resample_size(sizes: list[int], y_true: Array) -> bool:
    return sizes != [len(y_true)]


@bootstrap_interval.fault(
    "Every resample is the same one. Seed one generator before the loop and keep drawing from it. "
    "Using the same seed again for each resample repeats the draw."
)
def same_resample(results: list[float]) -> bool:
    return len(results) == 1


@bootstrap_interval.fault(
    "Only a row or two are ever drawn, as when you draw labels and use them as positions. Draw "
    "from the positions, 0 to `len(y_true) - 1`."
)
def labels_as_positions(never_drawn: int, y_true: Array) -> bool:
    return never_drawn >= len(y_true) - 2


@bootstrap_interval.fault(
    "Each resample is drawn from the one before, so a row that drops out never comes back. Give "
    "the resample new names, and always draw from the original arrays."
)
def resamples_the_resample(dwindling: bool) -> bool:
    return dwindling


@bootstrap_interval.fault(
    "The number of different resamples is not `n_resamples`. Check how often your loop runs, and "
    "that each round makes a new draw."
)
def resample_count(results: list[float], n_resamples: int) -> bool:
    return len(results) != n_resamples


@bootstrap_interval.fault(
    "Some row is never drawn. Positions run from 0 to `len(y_true) - 1`, and NumPy's generators "
    "already leave out the upper limit that you give them."
)
def row_never_drawn(never_drawn: int) -> bool:
    return never_drawn > 0


@bootstrap_interval.fault(
    "The same seed gives other resamples on a second call, so nobody can repeat your interval. "
    "Make a generator from `seed`, even when it is 0, and draw only from that."
)
def not_repeatable(repeatable: bool) -> bool:
    return not repeatable


@bootstrap_interval.fault("Another seed gives the very same resamples. Let `seed` decide them.")
def seed_ignored(seed_matters: bool) -> bool:
    return not seed_matters


@bootstrap_interval.fault("The ends are swapped. Return the lower one first.")
def ends_swapped(yours: Any, results: list[float], level: float) -> bool:
    return yours.low > yours.high and cuts_off((yours.high, yours.low), results, (1 - level) / 2)


@bootstrap_interval.fault(
    "Both ends are among the very lowest results. `np.percentile` counts from 0 to 100. For "
    "shares from 0 to 1, use `np.quantile`."
)
def shares_as_percent(yours: Any, results: list[float]) -> bool:
    return bool(min(results) <= yours.low <= yours.high <= sorted(results)[2])


@bootstrap_interval.fault(
    "You cut off `1 - level` at each end, so the interval is too narrow. That share has to be "
    "split between the two ends."
)
def tails_not_halved(yours: Any, results: list[float], level: float) -> bool:
    return cuts_off(yours, results, 1 - level) and not cuts_off(yours, results, (1 - level) / 2)


@bootstrap_interval.fault("This is a 95% interval, whatever `level` is. Work the ends out from it.")
def always_95(yours: Any, results: list[float], level: float) -> bool:
    return level < 0.8 and same(yours, np.quantile(results, [0.025, 0.975]))


@bootstrap_interval.fault(
    "Your resamples are sound, but the two ends do not enclose the middle `level` of their "
    "results. Take the quantiles of the results themselves, with equal shares left out below and "
    "above, and do not round them. If you pick them by position, sort the results first."
)
def other_ends(yours: Any, results: list[float], level: float) -> bool:
    return not cuts_off(yours, results, (1 - level) / 2)


@bootstrap_interval.error(
    "`np.quantile` takes shares from 0 to 1, and `np.percentile` takes 0 to 100."
)
def quantile_out_of_range(error: str) -> bool:
    return "must be in the range" in error


@bootstrap_interval.error(
    "`metric` is given a single row. A resample needs `len(y_true)` positions, so tell the "
    "generator how many to draw, with `size=`."
)
def one_row_drawn(error: str, line: str) -> bool:
    return "unsized object" in error and "metric" in line


# ---------------------------------------------------------------------------------------------
corrected_gap = Exercise(
    "corrected_gap",
    section="Folds are not independent",
    returns=shapes.several(gap=shapes.number, standard_error=shapes.number),
    hints=[
        "Subtract first. Both results are worked out from the one array of differences.",
        "`J` is the length of that array, and `std(ddof=1)` gives `s`. Both terms of the sum go "
        "under the square root.",
    ],
)


@corrected_gap.cases("Two models on the same splits", points=2)
def paired_scores(rng: Rng) -> Cases:
    a, b = np.array([0.9, 0.7, 0.8]), np.array([0.6, 0.8, 0.7])
    yield dict(scores_a=a, scores_b=b, n_train=40, n_val=10)
    for splits, n_train, n_val, lead in (2, 70, 30, 0.1), (10, 90, 10, -0.05), (25, 150, 50, 0.02):
        shared = rng.uniform(0.6, 0.8, splits)
        own = rng.permutation(np.linspace(-0.06, 0.06, splits)) + rng.uniform(-0.01, 0.01, splits)
        a, b = (shared + lead + own).round(3), shared.round(3)
        yield dict(scores_a=a, scores_b=b, n_train=n_train, n_val=n_val)


def spread(scores_a: Array, scores_b: Array) -> float:
    return float(np.std(scores_a - scores_b, ddof=1))


@corrected_gap.symptom(
    "You take absolute values, which hides which model is ahead and stops losses from cancelling "
    "wins. Keep the signs."
)
def signs_dropped(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    sizes = abs(expected.gap), np.abs(scores_a - scores_b).mean()
    return not same(yours.gap, expected.gap) and any(same(yours.gap, size) for size in sizes)


@corrected_gap.symptom("The sign of the gap is reversed. It is A's score minus B's.")
def b_minus_a(yours: Any, expected: Any) -> bool:
    return same(yours.gap, -expected.gap)


@corrected_gap.symptom(
    "This is the naive standard error, which treats the splits as independent and shrinks towards "
    "zero as you repeat them. Add `n_val / n_train` under the root."
)
def uncorrected(yours: Any, scores_a: Array, scores_b: Array) -> bool:
    splits = len(scores_a)
    naive = spread(scores_a, scores_b) / np.sqrt(splits)
    return any(same(yours.standard_error, naive * f) for f in (1, np.sqrt(1 - 1 / splits)))


@corrected_gap.symptom(
    "Your standard deviation divides by `J`, as NumPy does by default, and comes out too small. "
    "Pass `ddof=1`."
)
def population_deviation(yours: Any, expected: Any, scores_a: Array) -> bool:
    return same(yours.standard_error, expected.standard_error * np.sqrt(1 - 1 / len(scores_a)))


@corrected_gap.symptom(
    "You take the spread of each model's scores on its own. That includes how hard each split is, "
    "which pairing cancels. Subtract first, then take the spread of the differences.",
    see="Comparing two models",
)
def unpaired(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    used = yours.standard_error / expected.standard_error * spread(scores_a, scores_b)
    a, b = (np.array([np.std(s), np.std(s, ddof=1)]) for s in (scores_a, scores_b))
    guesses = np.r_[a, b, a + b, (a + b) / 2, a - b, abs(a - b), np.hypot(a, b)]
    guesses = np.r_[guesses, np.hypot(a, b) / np.sqrt(2)]
    return same(yours.gap, expected.gap) and any(same(used, guess) for guess in guesses)


@corrected_gap.symptom(
    "The second term under the root is wrong. It is `n_val / n_train`: the validation rows of one "
    "split, divided by its training rows."
)
def wrong_ratio(yours: Any, scores_a: Array, scores_b: Array, n_train: int, n_val: int) -> bool:
    ratio = (yours.standard_error / spread(scores_a, scores_b)) ** 2 - 1 / len(scores_a)
    return any(same(ratio, r) for r in (n_train / n_val, n_val / (n_train + n_val), 0.25))


@corrected_gap.symptom(
    "The first term under the root is wrong. It is `1 / J`, where `J` is the number of splits: the "
    "length of either array. `J - 1` belongs only inside the standard deviation."
)
def wrong_count(yours: Any, scores_a: Array, scores_b: Array, n_train: int, n_val: int) -> bool:
    term = (yours.standard_error / spread(scores_a, scores_b)) ** 2 - n_val / n_train
    counts = len(scores_a) - 1, 2 * len(scores_a), 30, n_train, n_val, n_train + n_val, np.inf
    return any(same(term, 1 / count) for count in counts)


@corrected_gap.symptom(
    "You still divide by a root, as the naive formula does. The corrected one already has `1 / J` "
    "under its root, so multiply `s` by that root and divide by nothing."
)
def still_divides(yours: Any, expected: Any, scores_a: Array, scores_b: Array) -> bool:
    s, error = spread(scores_a, scores_b), expected.standard_error
    slips = error / np.sqrt(len(scores_a)), s / (error / s)
    return any(same(yours.standard_error, slip) for slip in slips)


@corrected_gap.symptom(
    "The square root is missing or in the wrong place. The standard deviation stays outside it, "
    "and the whole sum `1 / J + n_val / n_train` goes under it."
)
def root_misplaced(yours: Any, scores_a: Array, scores_b: Array, n_train: int, n_val: int) -> bool:
    s, a, b = spread(scores_a, scores_b), 1 / len(scores_a), n_val / n_train
    slips = [s * factor for factor in (a + b, a**0.5 + b, a + b**0.5, a**0.5 + b**0.5)]
    slips += [s**2 * (a + b), (s * (a + b)) ** 0.5, s**2 * (a + b) ** 0.5, s * a**0.5 + b]
    return any(same(yours.standard_error, slip) for slip in slips)


@corrected_gap.symptom(
    "You return two standard errors, the margin of the interval. Return just the one."
)
def margin_for_error(yours: Any, expected: Any) -> bool:
    return same(yours, (expected.gap, 2 * expected.standard_error))


@corrected_gap.symptom(
    "The lesson's 0.532 is the root for 30 splits of five folds only. Work it out from the length "
    "of the arrays, `n_train` and `n_val`."
)
def lesson_factor(yours: Any, scores_a: Array, scores_b: Array) -> bool:
    return same(yours.standard_error / spread(scores_a, scores_b), 0.532, 0.001)


# ---------------------------------------------------------------------------------------------
q_settle_comparison = Question(
    "q_settle_comparison",
    section="Folds are not independent",
    explanations=dict(
        a="The doubt that remains comes from which 300 rows you happen to have. Only new rows "
        "reduce it.",
        b="Under the root, `1/50 + 1/4` would become `1/5000 + 1/4`. That narrows the interval by "
        "about 4%, because the same rows are used again and again.",
        c="Then the differences also include which model drew the easier splits. Giving up the "
        "pairing adds noise.",
        d="That is a search over seeds with the best result reported, like the lottery of trees. "
        "It finds luck, not evidence.",
    ),
)
