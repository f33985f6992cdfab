"""Predict batches of new rows without learning from them."""

from typing import Any

import numpy as np

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.models import CertainNearestMean
from course_checks.normalization_leakage.shared import (
    FIT_ONCE,
    both_scaled,
    floats,
    measurements,
    to_range,
)

PREDICTIONS = shapes.each(shapes.labels)

predict_batches = Exercise(
    "predict_batches",
    section=FIT_ONCE,
    returns=PREDICTIONS,
    form="one array of predicted labels for each batch",
    hints=[
        "The model expects the scale that it was trained on. Which rows defined that scale?",
        "Fit one scaler before the loop. Inside the loop, nothing should be fitted.",
    ],
)


@predict_batches.probe(with_outlier=PREDICTIONS)
def with_an_outlier_added(answer: Answer, model: Any, X_train: Array, batches: Any) -> Facts:
    longer = [np.vstack([batch, [1e6, 1e6]]) for batch in batches]
    train_again = X_train.copy()
    result = answer(model, X_train, batches)
    return dict(result=result, with_outlier=answer(model, train_again, longer))


@predict_batches.cases("Batches unlike the training rows")
def unusual_batches(rng: Rng) -> Cases:
    model = CertainNearestMean().fit([[-1, -1], [1, 1]], [0, 1])
    batches = [floats([1, 10], [2, 15]), floats([6, 18], [2, 50], [7, 5])]
    yield dict(model=model, X_train=floats([1, 10], [5, 30]), batches=batches)
    for sizes in (16, 12, 1), (20,):
        batches = [measurements(rng, n, 2, shift) for n, shift in zip(sizes, (-0.5, 1, 2))]
        yield dict(model=model, X_train=measurements(rng, 10, 2), batches=batches)


@predict_batches.mistake(
    "Each batch is still scaled by its own mean and deviation, so a patient's result depends on "
    "who else is in it. Fit the scaler on `X_train`, and call only `transform` on a batch: "
    "`fit_transform` forgets what the scaler knew."
)
def batch_scales_itself(model: Any, X_train: Array, batches: Any) -> list[Array]:
    return [model.predict(both_scaled(b, b, b.mean(axis=0), b.std(axis=0))[0]) for b in batches]


@predict_batches.mistake(
    "The batches reach the model unscaled. It was trained on standardised rows, so raw values "
    "look wildly extreme to it. Predict from what `transform` returns."
)
def batches_left_raw(model: Any, X_train: Array, batches: Any) -> list[Array]:
    return [model.predict(batch) for batch in batches]


@predict_batches.mistake(
    "You scale to the training range. The model was trained on standardised rows, and new rows "
    "need that very same scaling."
)
def other_scaler(model: Any, X_train: Array, batches: Any) -> list[Array]:
    return [model.predict(to_range(batch, X_train)) for batch in batches]


@predict_batches.mistake(
    "The batches are centred but not divided by the training deviations, so the column with the "
    "largest numbers decides every prediction."
)
def batches_only_centred(model: Any, X_train: Array, batches: Any) -> list[Array]:
    return [model.predict(batch - X_train.mean(axis=0)) for batch in batches]


def _by_batch(model: Any, X_train: Array, batches: Any) -> list[Array]:
    return [model.predict((b - X_train.mean(axis=0)) / X_train.std(axis=0)) for b in batches]


@predict_batches.mistake(
    "The predictions are right, but run together, so nobody can tell where a batch ends. Keep one "
    "array for each batch: `append` does that, where `extend` and `+=` add single labels."
)
def batches_run_together(model: Any, X_train: Array, batches: Any) -> Array:
    return np.concatenate(_by_batch(model, X_train, batches))


@predict_batches.mistake(
    "You return the predictions of the last batch alone. Append each batch's array to a list, and "
    "return that list."
)
def last_batch_only(model: Any, X_train: Array, batches: Any) -> Array:
    return _by_batch(model, X_train, batches)[-1]


@predict_batches.fault(
    "Your scaler still learns from new rows: adding one extreme patient to each batch changes the "
    "predictions for the others. The model knows only the scale of `X_train`, so fit on that "
    "alone.",
    central=True,
)
def scaler_learns_from_batches(yours: Any, with_outlier: Any) -> bool:
    return any(len(b) == len(a) + 1 and not same(a, b[:-1]) for a, b in zip(yours, with_outlier))


@predict_batches.symptom(
    "You do not return one array for each batch. Append inside the loop, and return after it."
)
def batches_missing(yours: Any, batches: Any) -> bool:
    return len(yours) != len(batches)


@predict_batches.symptom(
    "You predict the training rows. They are only there to fit the scaler: transform and predict "
    "each batch."
)
def predicts_training_rows(yours: Any, X_train: Array) -> bool:
    return all(len(labels) == len(X_train) for labels in yours)


predict_batches.error_with(
    "Scaler",
    raised="NotFittedError",
    id="scaler_never_fitted",
    message="A new scaler knows nothing. Fit it on `X_train`, and keep that same object for "
    "`transform`.",
)
predict_batches.error_with(
    "NearestMean is not fitted",
    id="fitted_model_cloned",
    message="`model` is already fitted, and a clone of it is not. Predict with `model` itself.",
)
