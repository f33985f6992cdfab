"""What a Pipeline does, written by hand."""

import copy
from typing import Any

import numpy as np

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.models import (
    DistanceFromMean,
    NearestMean,
    TinyTransformer,
    WeighByLabels,
    recording,
)

ROLES = "Three kinds of step"

chain_predictions = Exercise(
    "chain_predictions",
    section=ROLES,
    returns=shapes.labels,
    by_hand=["sklearn.pipeline.Pipeline"],
    form="one predicted label for each row of `X_new`",
    hints=[
        "Follow the two lanes of the diagram. Each step receives what the step before it gave "
        "out, and only the training lane ever fits.",
        "Loop over the transformers with two variables, the training rows so far and the new rows "
        "so far. Replace both on every pass, and after the loop hand them to the model.",
    ],
)


def chain_case(rng: Rng, *transformers: TinyTransformer) -> dict[str, Any]:
    y = rng.permutation(np.arange(40) % 2)
    X = rng.normal(size=(40, 3)) * [1, 3, 9] * (1 + np.outer(y, [2, 1, 0])) + [2, -3, 5]
    new = rng.normal(size=(150, 3)) * [3, 6, 12] + [3, -1, 0]
    return dict(
        transformers=list(transformers),
        model=NearestMean(),
        X_train=X.round(2),
        y_train=y,
        X_new=new.round(2),
    )


@chain_predictions.cases("One transformer or several")
def some_transformers(rng: Rng) -> Cases:
    yield dict(
        transformers=[DistanceFromMean()],
        model=NearestMean(),
        X_train=np.array([[1.0], [4], [6], [9]]),
        y_train=np.array([1, 0, 0, 1]),
        X_new=np.array([[5.0], [8], [11]]),
    )
    yield chain_case(rng, DistanceFromMean(), WeighByLabels())
    yield chain_case(rng, WeighByLabels(), DistanceFromMean(), DistanceFromMean())


@chain_predictions.cases("No transformers")
def no_transformers(rng: Rng) -> Cases:
    yield chain_case(rng)


@chain_predictions.probe()
def move_the_other_new_rows(answer: Answer, **case: Any) -> Facts:
    moved = copy.deepcopy(case)
    half = (len(case["X_new"]) + 1) // 2
    moved["X_new"][half:] += 1000
    with recording() as fits:
        result = answer(*case.values())
    return dict(
        result=result,
        moved=answer(*moved.values()),
        half=half,
        trained_raw=any(np.array_equal(fit.X, case["X_train"]) for fit in fits[-1:]),
        asked_raw=any(np.array_equal(X, case["X_new"]) for fit in fits for X in fit.asked),
    )


def _through(steps: list[Any], X: Array) -> Array:
    for step in steps:
        X = step.transform(X)
    return X


def _fit_all(steps: list[Any], X: Array, y: Array) -> Array:
    for step in steps:
        X = step.fit_transform(X, y)
    return X


def _run(steps: list[Any], model: Any, X_train: Array, y_train: Array, X_new: Array) -> Array:
    return model.fit(_fit_all(steps, X_train, y_train), y_train).predict(_through(steps, X_new))


@chain_predictions.mistake(
    "The transformers have no effect. `transform` returns a new array and leaves its input alone, "
    "so keep what it returns and pass that on."
)
def output_dropped(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return _run([], model, X, y, X_new)


@chain_predictions.mistake(
    "Only the last transformer has any effect, as happens when every step starts from the raw "
    "rows. Each step has to receive the output of the step before."
)
def only_last_step(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return _run(transformers[-1:], model, X, y, X_new)


@chain_predictions.mistake(
    "Only the first transformer is used. Go through them all, and fit the model and `return` "
    "after the loop, not inside it."
)
def only_first_step(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return _run(transformers[:1], model, X, y, X_new)


@chain_predictions.mistake(
    "The last transformer is left out. The model is a separate argument here, so every item of "
    "`transformers` has to be used."
)
def last_step_lost(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return _run(transformers[:-1], model, X, y, X_new)


@chain_predictions.mistake(
    "The first transformer is left out. Every item of `transformers` has to be used."
)
def first_step_lost(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return _run(transformers[1:], model, X, y, X_new)


@chain_predictions.mistake(
    "You run the transformers backwards. Rows go through them first to last."
)
def steps_reversed(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return _run(transformers[::-1], model, X, y, X_new)


@chain_predictions.mistake(
    "Every transformer is fitted on the raw training rows. A step has to learn from the rows as "
    "it will receive them, after the steps before it."
)
def steps_fitted_raw(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    steps = [step.fit(X, y) for step in transformers]
    return model.fit(_through(steps, X), y).predict(_through(steps, X_new))


@chain_predictions.mistake(
    "The new rows pass through the last transformer alone. They have to take the whole route that "
    "the training rows took, each step receiving the output of the one before."
)
def new_rows_skip_steps(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return model.fit(_fit_all(transformers, X, y), y).predict(_through(transformers[-1:], X_new))


@chain_predictions.mistake(
    "The new rows pass through the first transformer alone. They have to take the whole route that "
    "the training rows took."
)
def new_rows_stop_early(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return model.fit(_fit_all(transformers, X, y), y).predict(_through(transformers[:1], X_new))


@chain_predictions.mistake(
    "The model is fitted on what the last transformer makes of the raw training rows, while the "
    "new rows take the whole route. Hand each step's output to the next in both lanes."
)
def training_rows_skip_steps(steps: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    outputs = [step.fit_transform(X, y) for step in steps] or [X]
    return model.fit(outputs[-1], y).predict(_through(steps, X_new))


@chain_predictions.mistake(
    "The new rows go through the transformers backwards. Predicting undoes nothing: new rows take "
    "the same route as the training rows, first step to last."
)
def new_rows_reversed(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return model.fit(_fit_all(transformers, X, y), y).predict(_through(transformers[::-1], X_new))


@chain_predictions.mistake(
    "You fit the transformers again on `X_new`. That overwrites what they learned, so the model "
    "gets rows on a scale that it was not trained on. New rows get `transform` only.",
    central=True,
)
def refits_on_new_rows(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    model.fit(_fit_all(transformers, X, y), y)
    for step in transformers:
        X_new = step.fit_transform(X_new)
    return model.predict(X_new)


@chain_predictions.fault(
    "Changing some new rows changes your predictions for the others, so a step learns from "
    "`X_new`. That is a leak. New rows get `transform` and `predict`, never `fit` or "
    "`fit_transform`.",
    central=True,
)
def learns_from_new_rows(yours: Array, moved: Any, half: int, X_new: Array) -> bool:
    return len(yours) == len(X_new) and not same(yours[:half], moved[:half])


@chain_predictions.symptom("You predict for the training rows. The task asks about `X_new`.")
def predicts_training_rows(yours: Array, X_train: Array) -> bool:
    return len(yours) == len(X_train)


@chain_predictions.symptom(
    "The new rows reach the model untransformed. It was trained on transformed rows, so new rows "
    "have to pass through the same fitted steps."
)
def new_rows_raw(asked_raw: bool, trained_raw: bool) -> bool:
    return asked_raw and not trained_raw


@chain_predictions.symptom(
    "The model is fitted on the raw training rows, and then asked about transformed ones. Fit it "
    "on what the last transformer gives out."
)
def model_fitted_raw(asked_raw: bool, trained_raw: bool) -> bool:
    return trained_raw and not asked_raw


@chain_predictions.symptom(
    "One transformer works, and several do not. Take them in order, and in both lanes give each "
    "step what the step before it gave out, when you fit as well as when you transform.",
    fallback=True,
)
def several_steps_differ(transformers: list[Any]) -> bool:
    return len(transformers) > 1


chain_predictions.error_with(
    "needs the labels",
    "required positional argument: 'y'",
    id="labels_not_passed",
    message="Some transformers learn from the labels, as a feature selector does. Give `y_train` "
    "to every step that you fit, and fit none of them on `X_new`, which has no labels.",
)

chain_predictions.error_with(
    "rows were given with",
    id="fitted_on_other_rows",
    message="A step is fitted on rows that `y_train` does not belong to. Only the training rows "
    "are ever fitted on. New rows get `transform` and `predict`.",
)

chain_predictions.error_with(
    "NotFittedError",
    id="used_unfitted",
    message="A step is used before it has been fitted. All of them arrive unfitted, and if you "
    "fit a copy, that copy is the one to use afterwards.",
)


@chain_predictions.error(
    "A step is asked for something that its kind cannot do. The transformers have `fit` and "
    "`transform`, and the model has `fit` and `predict`."
)
def wrong_kind_of_step(error: str) -> bool:
    methods = "transform", "fit_transform", "predict", "predict_proba", "fit_predict"
    return any(f"no attribute '{method}'" in error for method in methods) and any(
        name in error for name in ("NearestMean", "DistanceFromMean", "WeighByLabels")
    )


@chain_predictions.error(
    "A transformer is passed on where its output belongs. `fit` returns the step itself. The rows "
    "come from `transform` or `fit_transform`."
)
def step_for_rows(error: str) -> bool:
    return "'DistanceFromMean'" in error and ("len()" in error or "operand" in error)


@chain_predictions.error(
    "With no transformers your loop never runs, so what it would have set does not exist. Start "
    "from the raw rows, before the loop."
)
def needs_a_transformer(error: str, transformers: list[Any]) -> bool:
    return not transformers and error.startswith(("UnboundLocalError", "IndexError"))
