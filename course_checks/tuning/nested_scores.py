"""Nested cross-validation, with each fold's winner."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold

from course_checks import Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.models import CutRule, recording
from course_checks.tuning.shared import Settings, settings, shuffled

OPTIMISM = "The best score is too good"

nested_scores = Exercise(
    "nested_scores",
    section="Nested cross-validation",
    returns=shapes.several(scores=shapes.numbers, winners=shapes.each(settings)),
    form="`scores, winners`: an accuracy and a dict of settings for each outer fold",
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
    # Neither rising nor falling, so that scores in another order cannot pass.
    errors = np.roll(np.sort(rng.choice(np.arange(3, size - 2), k, replace=False)), 1)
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
    parts = [(X[train], y[train]) for train, _ in outer.split(X, y)]
    inner = {frozenset(map(bytes, A[rows])) for A, b in parts for rows, _ in search.cv.split(A, b)}
    with recording() as fits:
        result = answer(search, X, y, outer)
    return dict(
        result=result,
        fitted=hasattr(search, "cv_results_"),
        on_inner_folds=inner <= {frozenset(map(bytes, fit.X)) for fit in fits},
    )


Nested = tuple[list[float], list[Settings]]


def _searches(search: Any, X: Array, y: Array, parts: Any) -> list[Any]:
    return [clone(search).fit(X[rows], y[rows]) for rows in parts]


@nested_scores.mistake(
    "The search now sees only the outer training rows, but you still report its `best_score_`. "
    "That comes from the inner folds that chose the winner, so it is optimistic. Score the fitted "
    "search on the outer test rows.",
    see=OPTIMISM,
    central=True,
)
def best_score_reported(search: Any, X: Array, y: Array, outer: Any) -> Nested:
    fitted = _searches(search, X, y, [train for train, _ in outer.split(X, y)])
    return [one.best_score_ for one in fitted], [one.best_params_ for one in fitted]


@nested_scores.mistake(
    "Every fold reports the `best_score_` of one search on all the rows. That is the optimistic "
    "number that nesting should replace. Search on the outer training rows, and score on the "
    "outer test rows.",
    see=OPTIMISM,
    central=True,
)
def one_best_score(search: Any, X: Array, y: Array, outer: Any) -> Nested:
    fitted, k = clone(search).fit(X, y), outer.get_n_splits()
    return [fitted.best_score_] * k, [fitted.best_params_] * k


@nested_scores.mistake(
    "You fit each search on the outer test rows, and score it on the training rows. "
    "`outer.split(X, y)` gives the training positions first."
)
def parts_swapped(search: Any, X: Array, y: Array, outer: Any) -> Nested:
    trains, tests = zip(*outer.split(X, y))
    fitted = _searches(search, X, y, tests)
    scores = [one.score(X[rows], y[rows]) for one, rows in zip(fitted, trains)]
    return scores, [one.best_params_ for one in fitted]


@nested_scores.fault(
    "The caller's `search` ends up fitted. Fit a fresh `clone(search)` in each outer fold.",
    slip=True,
)
def search_fitted(fitted: bool, yours: Any, expected: Any) -> bool:
    return fitted and same(yours, expected)  # a leak matters more, so it is named first


@nested_scores.fault(
    "Your searches do not use the inner folds that `search` came with, so you score another "
    "procedure than the one you were given. `outer` makes only the outer folds. `clone(search)` "
    "keeps its own `cv`.",
    slip=True,
)
def inner_folds_replaced(on_inner_folds: bool, yours: Any, expected: Any) -> bool:
    return not on_inner_folds and same(yours, expected)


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
    "the outer test rows alone.",
    central=True,
)
def judged_on_seen_rows(yours: Any) -> bool:
    return bool(np.all(yours.scores == 1))


@nested_scores.symptom(
    "Every fold has the same winner, as when one search is run on all the rows. Then each test "
    "fold has helped to choose the settings that it judges, even if you refit afterwards. Run the "
    "whole search again on each fold's training rows.",
    see=OPTIMISM,
    central=True,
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
    "the fitted search's `score` on those rows, and do not round it.",
    fallback=True,
)
def other_scores(yours: Any, expected: Any) -> bool:
    return same(yours.winners, expected.winners)


@nested_scores.symptom(
    "Your winners are not those of a search on each fold's training rows. `outer.split(X, y)` "
    "gives the training positions first. Fit on those, and keep the test rows out of the choice.",
    fallback=True,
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


nested_scores.error_with(
    "split() missing 1 required",
    id="split_without_labels",
    message="A stratified splitter needs the labels too. Call `outer.split(X, y)`.",
)
