"""An unfitted Pipeline of a scaler and a logistic regression."""

import copy
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same
from course_checks.pipeline.shared import (
    CHAIN,
    NO_BRACKETS,
    has_learned,
    has_names,
    outline,
    share_a_step,
    steps_of,
)

build_pipeline = Exercise(
    "build_pipeline",
    section=CHAIN,
    compare=False,
    form="an unfitted Pipeline",
    hints=[
        "Which of chapter 3's scalers standardises? It goes first, and the model goes last.",
        "Create a `StandardScaler()` and a `LogisticRegression()` inside the function, brackets "
        "included, and put them in a Pipeline. Return it without calling `fit`.",
    ],
)


@build_pipeline.cases("Fitted by the checker", points=2)
def rows_to_fit(rng: Rng) -> Cases:
    y = np.tile([0, 1], 6)
    X = (rng.uniform(-1, 1, (12, 2)) + y[:, np.newaxis]) * [4, 30] + [10, 200]
    X[1, 1] = 300  # an outlier, so that no other scaler comes close
    yield dict(X_train=X.round(), y_train=y, X_new=np.array([[9.0, 150], [14, 210], [30, 240]]))


@build_pipeline.probe()
def fit_the_pipeline(answer: Answer, X_train: Array, y_train: Array, X_new: Array) -> Facts:
    built = answer()
    steps = steps_of(built) if isinstance(built, Pipeline) else []
    form = {
        "pipeline": isinstance(built, Pipeline),
        "named": not isinstance(built, Pipeline) or has_names(built),
        "unwrapped": not any(isinstance(step, list | tuple) for step in steps),
        "instances": not any(isinstance(step, type) for step in steps),
        "ordered": all(hasattr(step, "transform") for step in steps[:-1]),
        "predicts": bool(steps) and hasattr(steps[-1], "predict"),
        "separate": not share_a_step(built, answer()),
        "unfitted": not any(map(has_learned, steps)),
    }
    facts = dict(result=outline(built), form=form, scaled=[], chances=[], model="")
    if not all(form.values()):
        return facts
    fitted = copy.deepcopy(built).fit(X_train.copy(), y_train)
    *transformers, model = steps_of(fitted)
    scaled = X_new.copy()
    for step in transformers:
        scaled = step.transform(scaled)
    facts |= dict(scaled=scaled, model=type(model).__name__)
    if hasattr(model, "predict_proba"):
        facts["chances"] = fitted.predict_proba(X_train.copy())[:, 1]
    return facts


@build_pipeline.fault(
    "This is not a Pipeline. Return the Pipeline object itself, with both steps inside it: only "
    "then can one `fit` train the whole chain."
)
def not_a_pipeline(form: Facts) -> bool:
    return not form["pipeline"]


@build_pipeline.fault(
    "`Pipeline` takes a list of `(name, step)` pairs, with the name first. To have the names made "
    "up for you, use `make_pipeline`."
)
def steps_without_names(form: Facts) -> bool:
    return not form["named"]


@build_pipeline.fault(
    "One of your steps is a list or a pair. `make_pipeline` takes the bare steps as separate "
    "arguments. It is `Pipeline` that takes a list of `(name, step)` pairs."
)
def steps_wrapped(form: Facts) -> bool:
    return not form["unwrapped"]


@build_pipeline.fault(NO_BRACKETS)
def class_for_instance(form: Facts) -> bool:
    return not form["instances"]


@build_pipeline.fault(
    "A step before the last cannot `transform`, so it has nothing to hand on. Rows go through the "
    "steps in order: the scaler first, and the model last."
)
def model_not_last(form: Facts) -> bool:
    return not form["ordered"]


@build_pipeline.fault("Nothing in your Pipeline can predict. End it with the logistic regression.")
def no_model(form: Facts) -> bool:
    return not form["predicts"]


@build_pipeline.fault(
    "Two calls give Pipelines that hold the very same step, so fitting one would silently change "
    "the other. Create both steps inside the function.",
    central=True,
)
def shared_step(form: Facts) -> bool:
    return not form["separate"]


@build_pipeline.fault(
    "A step is already fitted. Return the chain untrained: the caller decides which rows it may "
    "learn from."
)
def already_fitted(form: Facts) -> bool:
    return not form["unfitted"]


@build_pipeline.fault(
    "The model receives the raw columns. Put a step that standardises them in front of it."
)
def no_scaling(scaled: Any, X_new: Array) -> bool:
    return same(scaled, X_new)


def z_scores(X: Array, learned_from: Array) -> Array:
    return (X - learned_from.mean(axis=0)) / learned_from.std(axis=0)


@build_pipeline.fault(
    "New rows are scaled by their own mean and standard deviation. The step has to learn both in "
    "`fit` and keep them, as `StandardScaler` does."
)
def scales_each_batch(scaled: Any, X_new: Array) -> bool:
    return same(scaled, z_scores(X_new, X_new))


@build_pipeline.fault(
    "What reaches the model is not the standardised columns. To standardise is to subtract the "
    "training mean and divide by the standard deviation. `StandardScaler()` does just that; "
    "another scaler, a changed setting or an extra step does something else."
)
def not_standardised(scaled: Any, X_train: Array, X_new: Array) -> bool:
    return not same(scaled, z_scores(X_new, X_train), 1e-4)


def default_logistic(chances: Any, X_train: Array, y_train: Array) -> bool:
    """Whatever the solver, the default penalty leaves each slope equal to the pull of the data."""
    p, z = np.array(chances, dtype=float), z_scores(X_train, X_train)
    if p.shape != y_train.shape or not np.all((p > 0) & (p < 1)):
        return False
    slopes = np.linalg.lstsq(np.c_[z, np.ones(len(z))], np.log(p / (1 - p)), rcond=None)[0][:-1]
    return np.allclose(slopes, (y_train - p) @ z, atol=0.02)


@build_pipeline.fault(
    "The last step is another kind of model. The task asks for `LogisticRegression`, which is a "
    "classifier in spite of its name."
)
def other_model(model: str, chances: Any, X_train: Array, y_train: Array) -> bool:
    return "Logistic" not in model and not default_logistic(chances, X_train, y_train)


@build_pipeline.fault(
    "Your logistic regression does not reach the fit that the default regularisation gives. Use "
    "`LogisticRegression`, leave the penalty and its strength alone, and do not cut the solver "
    "short."
)
def other_regularisation(chances: Any, X_train: Array, y_train: Array) -> bool:
    return not default_logistic(chances, X_train, y_train)


build_pipeline.error_with(
    "Pipeline.__init__()",
    id="steps_not_in_a_list",
    message="`Pipeline` takes one argument, a list of `(name, step)` pairs. Put square brackets "
    "round the pairs, or use `make_pipeline`.",
)

build_pipeline.error_with(
    "are not unique",
    "must not contain __",
    id="bad_step_names",
    message="Each step needs a name of its own, with no double underscore in it.",
)

build_pipeline.error_with(
    "columns using strings",
    id="columns_by_name",
    message="A step picks columns by name, and a NumPy array has no names. All the columns are "
    "numbers here, so one scaler can take them all.",
)


@build_pipeline.error(
    "`build_pipeline` is called with no arguments. It needs no data, because it fits nothing."
)
def asks_for_data(error: str, line: str) -> bool:
    return "required positional argument" in error and not line
