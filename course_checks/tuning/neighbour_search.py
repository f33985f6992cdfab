"""A search over a Pipeline's number of neighbours."""

from typing import Any

import numpy as np
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from course_checks import Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.tuning.shared import shuffled

neighbour_search = Exercise(
    "neighbour_search",
    section="Searching over a Pipeline",
    returns=shapes.several(n_neighbors=shapes.numbers, mean_test_score=shapes.numbers),
    form="an unfitted `GridSearchCV`",
    hints=[
        "In the starter, which happens first: fitting the scaler, or cutting the rows into folds?",
        "Build a Pipeline of the scaler and the classifier, and give that to `GridSearchCV`.",
        "The grid's key now needs the name of the classifier's step, then two underscores, then "
        "`n_neighbors`.",
    ],
)


@neighbour_search.cases("Searches that we fit on rows of our own", points=1.5)
def searches(rng: Rng) -> Cases:
    yield dict(scaler=StandardScaler(), ks=[1, 7], cv=shuffled(rng, KFold, 2))
    yield dict(scaler=StandardScaler(), ks=[3], cv=shuffled(rng, StratifiedKFold, 2))


@neighbour_search.cases("A scaler with settings of its own", points=0.5)
def adjusted_scaler(rng: Rng) -> Cases:
    yield dict(scaler=StandardScaler(with_mean=False), ks=[5], cv=shuffled(rng, KFold, 2))


@neighbour_search.probe()
def fit_the_search(answer: Any, scaler: Any, ks: list[int], cv: Any) -> Facts:
    rng = np.random.RandomState(cv.random_state)
    X, y = rng.normal(size=(61, 2)) * [1, 50], rng.permutation(61) % 2
    fits: list[set[float]] = []
    settings_kept: list[bool] = []

    def fit(self: Any, X: Array, y: Any = None) -> Any:
        fits.append(set(X[:, 0]))
        settings_kept.append(self.with_mean == scaler.with_mean)
        self.mean_, self.scale_ = np.mean(X, axis=0), np.std(X, axis=0)
        return self

    def transform(self: Any, X: Array) -> Array:
        return (X - self.mean_) / self.scale_

    # A stand-in under the same name, so that `make_pipeline` names its step as usual.
    recorder = type(type(scaler).__name__, (type(scaler),), dict(fit=fit, transform=transform))
    returned = answer(recorder(**scaler.get_params()), ks, cv)
    last = returned.steps[-1][1] if isinstance(returned, Pipeline) else returned
    facts: Facts = dict(is_search=isinstance(last, GridSearchCV))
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
        settings_kept=all(settings_kept),
        on_each_fold=all(rows in fits for rows in trained),
        defaults=all(getattr(model, name, None) == value for name, value in usual.items()),
        refits=hasattr(returned, "best_estimator_"),
    )


@neighbour_search.fault(
    "This is not a `GridSearchCV`. Return the search itself, unfitted, so that the caller can "
    "fit it on their own rows."
)
def not_a_search(is_search: bool) -> bool:
    return not is_search


@neighbour_search.fault(
    "The search is still a step of a Pipeline. The steps before it are fitted on all the rows, "
    "before any fold is made, so they see the validation rows. Put the Pipeline inside the search.",
    central=True,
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
    "You make a new scaler of the same class, so the settings of the one that you were given are "
    "lost. Use `scaler` itself, or `clone(scaler)`."
)
def scaler_settings_lost(settings_kept: bool) -> bool:
    return not settings_kept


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


neighbour_search.error_with(
    "Invalid parameter 'n_neighbors' for estimator Pipeline",
    id="key_without_step",
    message="The grid's key has no step name. `n_neighbors` belongs to a step, not to the "
    "Pipeline, so write the step's name, two underscores, then `n_neighbors`.",
)

neighbour_search.error_with(
    "Invalid parameter",
    id="key_misspelt",
    message="The grid's key is not one that the model knows. For a Pipeline it is the step's "
    "name, two underscores, then `n_neighbors`, spelt the American way. `make_pipeline` names a "
    "step after its class, in lower case, and `get_params()` lists every valid key.",
)

neighbour_search.error_with(
    "intermediate steps should be transformers",
    "no scoring is spec",
    id="classifier_first",
    message="The steps are in the wrong order. The scaler comes first, and the classifier last.",
)
neighbour_search.error_with(
    "Scaler' object is not callable",
    id="scaler_called",
    message="`scaler` is already an object, ready to use. Put it in the Pipeline without brackets.",
)
neighbour_search.error_with(
    "missing 1 required positional argument: 'self'",
    "instead of a class",
    "estimator class",
    id="class_as_step",
    message="A step is a class, where an object is needed. Write `KNeighborsClassifier()`, with "
    "brackets.",
)


@neighbour_search.error("`ks` is already a list. Put it in the grid without more brackets.")
def list_in_a_list(error: str) -> bool:
    return "'n_neighbors' parameter" in error and "Got [" in error


neighbour_search.error_with(
    "GridSearchCV.__init__() takes 3 positional",
    id="splitter_not_named",
    message="`GridSearchCV` takes only the model and the grid by position. Name the splitter: "
    "`cv=cv`.",
)
