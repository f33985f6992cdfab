"""Chapter 4: Pipeline."""

import copy
from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import SelectKBest, SelectPercentile, f_classif
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, f1_score, roc_auc_score
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, RobustScaler, StandardScaler

from course_utils.exercises import Array, Cases, Exercise, Facts, Question, Rng, same, shapes

Answer = Callable[..., Any]
CHAIN = "One object for the whole chain"
ROLES = "Three kinds of step"
FOLDS = "What is fitted when"
SETTINGS = "Reaching inside"
NO_BRACKETS = (
    "A step is a class, where an object made from that class belongs. The brackets are missing: "
    "`MinMaxScaler`, say, is the recipe, and `MinMaxScaler()` is a scaler that can be fitted."
)


def class_given(error: str) -> bool:
    """Each version of scikit-learn has its own way to say so."""
    signs = "estimator class instead", "instead of a class", "attribute '_validate_params'"
    return any(sign in error for sign in signs)


def steps_of(pipeline: Any) -> list[Any]:
    """The steps in order, with nested Pipelines opened and switched-off steps left out."""
    if not isinstance(pipeline, Pipeline) or not has_names(pipeline):
        off = pipeline is None or (isinstance(pipeline, str) and pipeline == "passthrough")
        return [] if off else [pipeline]
    return [inner for _, step in pipeline.steps for inner in steps_of(step)]


def has_names(pipeline: Pipeline) -> bool:
    return isinstance(pipeline.steps, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 and isinstance(pair[0], str)
        for pair in pipeline.steps
    )


def has_learned(step: Any) -> bool:
    return any(name[-1] == "_" != name[0] for name in getattr(step, "__dict__", ()))


def share_a_step(one: Any, other: Any) -> bool:
    return any(a is b for a in steps_of(one) for b in steps_of(other))


def outline(thing: Any) -> Any:
    """What the learner is shown of a result that should be a Pipeline."""
    parts = steps_of(thing) if isinstance(thing, Pipeline) else [thing]
    return " -> ".join(
        f"the class {part.__name__}" if isinstance(part, type) else type(part).__name__
        for part in parts
    )


# ---------------------------------------------------------------------------------------------
build_pipeline = Exercise(
    "build_pipeline",
    section=CHAIN,
    compare=False,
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
    "the other. Create both steps inside the function."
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
    "New rows are scaled by their own mean and deviation. The step has to learn both in `fit` and "
    "keep them, as `StandardScaler` does."
)
def scales_each_batch(scaled: Any, X_new: Array) -> bool:
    return same(scaled, z_scores(X_new, X_new))


@build_pipeline.fault(
    "What reaches the model is not the standardised columns. To standardise is to subtract the "
    "training mean and divide by the deviation. `StandardScaler()` does just that; another scaler, "
    "a changed setting or an extra step does something else."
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


@build_pipeline.error(
    "`Pipeline` takes one argument, a list of `(name, step)` pairs. Put square brackets round the "
    "pairs, or use `make_pipeline`."
)
def steps_not_in_a_list(error: str) -> bool:
    return "Pipeline.__init__()" in error


@build_pipeline.error("Each step needs a name of its own, with no double underscore in it.")
def bad_step_names(error: str) -> bool:
    return "are not unique" in error or "must not contain __" in error


@build_pipeline.error(
    "`build_pipeline` is called with no arguments. It needs no data, because it fits nothing."
)
def asks_for_data(error: str, line: str) -> bool:
    return "required positional argument" in error and not line


# ---------------------------------------------------------------------------------------------
chain_predictions = Exercise(
    "chain_predictions",
    section=ROLES,
    returns=shapes.labels,
    by_hand=["sklearn.pipeline.Pipeline"],
    hints=[
        "Follow the two lanes of the diagram. Each step receives what the step before it gave "
        "out, and only the training lane ever fits.",
        "Loop over the transformers with two variables, the training rows so far and the new rows "
        "so far. Replace both on every pass, and after the loop hand them to the model.",
    ],
)


class TinyStep(BaseEstimator):
    """Plain NumPy, so that a case costs next to nothing."""

    def learned(self) -> Array:
        if not hasattr(self, "state_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet.")
        return self.state_

    def keep(self, state: Array) -> Self:
        self.state_: Array = state
        return self

    def class_means(self, X: Array, y: Any) -> Array:
        if y is None:
            raise TypeError(f"{type(self).__name__} needs the labels y in order to fit.")
        if len(X) != len(y):
            raise ValueError(f"{len(X)} rows were given with {len(y)} labels.")
        return np.array([np.asarray(X)[np.asarray(y) == label].mean(axis=0) for label in (0, 1)])


class TinyTransformer(TinyStep):
    fit: Any
    transform: Any

    def fit_transform(self, X: Array, y: Any = None) -> Array:
        return self.fit(X, y).transform(X)


class DistanceFromMean(TinyTransformer):
    def fit(self, X: Array, y: Any = None) -> Self:
        return self.keep(np.mean(X, axis=0))

    def transform(self, X: Array) -> Array:
        return np.abs(X - self.learned())


class WeighByLabels(TinyTransformer):
    def fit(self, X: Array, y: Any = None) -> Self:
        negative, positive = self.class_means(X, y)
        return self.keep((positive - negative) / np.var(X, axis=0))

    def transform(self, X: Array) -> Array:
        return X * self.learned()


class NearestMean(ClassifierMixin, TinyStep):
    def fit(self, X: Array, y: Array) -> Self:
        self.classes_ = np.array([0, 1])
        return self.keep(self.class_means(X, y))

    def predict(self, X: Array) -> Array:
        return np.square(np.asarray(X)[:, np.newaxis] - self.learned()).sum(axis=2).argmin(axis=1)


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
    return dict(result=answer(*case.values()), moved=answer(*moved.values()), half=half)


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
    "The new rows reach the model untransformed. It was trained on transformed rows, so new rows "
    "have to pass through the same fitted steps."
)
def new_rows_raw(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return model.fit(_fit_all(transformers, X, y), y).predict(X_new)


@chain_predictions.mistake(
    "The model is fitted on the raw training rows, and then asked about transformed ones. Fit it "
    "on what the last transformer gives out."
)
def model_fitted_raw(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    _fit_all(transformers, X, y)
    return model.fit(X, y).predict(_through(transformers, X_new))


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
    "The new rows go through the transformers backwards. Predicting undoes nothing: new rows take "
    "the same route as the training rows, first step to last."
)
def new_rows_reversed(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    return model.fit(_fit_all(transformers, X, y), y).predict(_through(transformers[::-1], X_new))


@chain_predictions.mistake(
    "You fit the transformers again on `X_new`. That overwrites what they learned, so the model "
    "gets rows on a scale that it was not trained on. New rows get `transform` only."
)
def refits_on_new_rows(transformers: Any, model: Any, X: Array, y: Array, X_new: Array) -> Array:
    model.fit(_fit_all(transformers, X, y), y)
    for step in transformers:
        X_new = step.fit_transform(X_new)
    return model.predict(X_new)


@chain_predictions.fault(
    "Changing some new rows changes your predictions for the others, so a step learns from "
    "`X_new`. That is a leak. New rows get `transform` and `predict`, never `fit` or "
    "`fit_transform`."
)
def learns_from_new_rows(yours: Array, moved: Any, half: int, X_new: Array) -> bool:
    return len(yours) == len(X_new) and not same(yours[:half], moved[:half])


@chain_predictions.symptom("You predict for the training rows. The task asks about `X_new`.")
def predicts_training_rows(yours: Array, X_train: Array) -> bool:
    return len(yours) == len(X_train)


@chain_predictions.error(
    "Some transformers learn from the labels, as a feature selector does. Give `y_train` to every "
    "step that you fit, and fit none of them on `X_new`, which has no labels."
)
def labels_not_passed(error: str) -> bool:
    return "needs the labels" in error


@chain_predictions.error(
    "A step is fitted on rows that `y_train` does not belong to. Only the training rows are ever "
    "fitted on. New rows get `transform` and `predict`."
)
def fitted_on_other_rows(error: str) -> bool:
    return "rows were given with" in error


@chain_predictions.error(
    "A step is used before it has been fitted. All of them arrive unfitted, and if you fit a "
    "copy, that copy is the one to use afterwards."
)
def used_unfitted(error: str) -> bool:
    return "NotFittedError" in error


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


# ---------------------------------------------------------------------------------------------
q_scaler_fit_count = Question(
    "q_scaler_fit_count",
    section=FOLDS,
    explanations=dict(
        a="A scaler fitted once on all 1,000 rows would have learned from every validation row. "
        "That is the leak which the Pipeline is there to prevent.",
        b="200 is the size of a validation fold. Does anything get fitted on those rows?",
        c="Validation rows are transformed with numbers that were learned elsewhere. Fitting "
        "again on them would put them on a different scale from the one the model knows.",
        d="Each fold gets a fresh copy of the whole chain, fitted on the other four folds. The "
        "Pipeline that you passed in is never fitted at all.",
    ),
)

# ---------------------------------------------------------------------------------------------
SELECTION = "Every step that learns goes inside"
selection_cv_scores = Exercise(
    "selection_cv_scores",
    section=SELECTION,
    returns=shapes.numbers,
    hints=[
        "Choosing features is learning from the labels. Which rows may it see in each fold?",
        "Chain `SelectKBest` and the model in a Pipeline, so that both are fitted in every fold.",
        "Give `cross_val_score` that Pipeline, the whole of `X`, `y` and `cv=cv`. `k` has to be "
        "passed by name: `SelectKBest(f_classif, k=k)`.",
    ],
)


@selection_cv_scores.cases("Features chosen inside each fold", points=2)
def selection_cases(rng: Rng) -> Cases:
    # Each half has a best column of its own, and over all the rows the middle column wins.
    first_half = [[1, 0, 0], [5, 1, 1], [2, 4, 0], [6, 5, 8], [0, 6, 9], [7, 7, 8]]
    second_half = [[0, 1, 7], [1, 0, 2], [0, 3, 1], [8, 6, 0], [7, 4, 6], [8, 7, 3]]
    X = np.array(first_half + second_half, dtype=float)
    yield dict(X=X, y=np.tile([0, 0, 0, 1, 1, 1], 2), k=1, cv=KFold(2))

    # So much noise that a selector or a model memorises any label that it is shown.
    X, y = rng.normal(size=(160, 70)).round(2), rng.permutation(160) % 2
    yield dict(X=X, y=y, k=30, cv=KFold(2, shuffle=True, random_state=rng.randint(100)))

    # The strongest columns are tiny, so that scaling them would change the scores.
    y = (rng.permutation(450) < 190).astype(int)
    gaps = np.r_[1.2, -1.2, rng.choice([-0.4, 0.4], 14)]
    X = (rng.normal(size=(450, 16)) + np.outer(y, gaps)) * np.r_[0.02, 0.02, rng.uniform(1, 2, 14)]
    cv = StratifiedKFold(3, shuffle=True, random_state=rng.randint(100))
    yield dict(X=rng.permutation(X.T).T.round(4), y=y, k=6, cv=cv)


@selection_cv_scores.probe()
def flip_the_first_fold(answer: Answer, X: Array, y: Array, k: int, cv: Any) -> Facts:
    split, asked = cv.split, []

    def noted(*arguments: Any, **named: Any) -> Any:
        asked.append(True)
        return split(*arguments, **named)

    cv.split = noted
    facts = dict(result=answer(X, y, k, cv), used_cv=bool(asked), flipped=None)
    if isinstance(cv, KFold):  # its folds stay put when labels change
        other_y, (_, held_out) = y.copy(), next(split(X))
        other_y[held_out] = 1 - y[held_out]
        facts["flipped"] = answer(X, other_y, k, cv)
    return facts


def _ranked(X: Array, y: Array) -> Array:
    return np.argsort(-f_classif(X, y)[0])


def _fold_scores(
    X: Array, y: Array, cv: Any, choose: Answer, score: Any = None, scaler: Any = None
) -> list[float]:
    scores = []
    for train, val in cv.split(X, y):
        kept = X[:, choose(train, val)]
        if scaler:
            kept = scaler.fit(kept[train]).transform(kept)
        model = LogisticRegression().fit(kept[train], y[train])
        scores.append(score(model, kept, train, val) if score else model.score(kept[val], y[val]))
    return scores


def _selected(X: Array, y: Array, k: int, cv: Any, **changes: Any) -> list[float]:
    return _fold_scores(X, y, cv, lambda train, _: _ranked(X[train], y[train])[:k], **changes)


@selection_cv_scores.mistake(
    "The features are chosen from all the rows, so the validation labels help to choose them. "
    "That leak finds skill in pure noise. Fit the selector in each fold, on its training rows."
)
def selects_on_all_rows(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _fold_scores(X, y, cv, lambda *_: _ranked(X, y)[:k])


@selection_cv_scores.mistake(
    "The features are chosen from the validation rows, the very rows that the model is then "
    "judged on. Fit the selector on the training rows."
)
def selects_on_validation(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _fold_scores(X, y, cv, lambda _, val: _ranked(X[val], y[val])[:k])


@selection_cv_scores.mistake(
    "The features are chosen in the first fold and reused. That fold's training rows are the "
    "validation rows of the others, so this leaks. Choose afresh in every fold."
)
def selects_once(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    first, _ = next(cv.split(X, y))
    return _fold_scores(X, y, cv, lambda *_: _ranked(X[first], y[first])[:k])


@selection_cv_scores.mistake(
    "The selector is fitted a second time, on the validation rows. It reads their labels, and may "
    "hand the model other columns than it was trained on. Validation rows get `transform` only."
)
def selector_refitted(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    pick, scores = SelectKBest(k=k).fit_transform, []
    for train, val in cv.split(X, y):
        model = LogisticRegression().fit(pick(X[train], y[train]), y[train])
        scores.append(model.score(pick(X[val], y[val]), y[val]))
    return scores


@selection_cv_scores.mistake(
    "The selection is honest, but the model is then fitted on all the rows, including those that "
    "it is scored on. Fit it on the training rows of the fold."
)
def model_on_all_rows(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    def leaky(model: Any, Z: Array, _: Array, val: Array) -> float:
        return model.fit(Z, y).score(Z[val], y[val])

    return _selected(X, y, k, cv, score=leaky)


@selection_cv_scores.mistake("The model is given every column. Keep only the `k` best.")
def no_selection(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(X, y, X.shape[1], cv)


@selection_cv_scores.mistake(
    "You keep the worst features. A high F is good, as is a low p-value, and `np.argsort` puts "
    "the lowest values first."
)
def worst_features(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _fold_scores(X, y, cv, lambda train, _: _ranked(X[train], y[train])[-k:])


@selection_cv_scores.mistake(
    "You keep 10 features, which is the default of `SelectKBest`. Pass `k=k`."
)
def default_k(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(X, y, 10, cv)


@selection_cv_scores.mistake(
    "You keep `k` percent of the columns, as `SelectPercentile` does. Here `k` is a number of "
    "columns, which is what `SelectKBest` takes."
)
def k_as_percent(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    selector = SelectPercentile(percentile=k)
    return _fold_scores(X, y, cv, lambda train, _: selector.fit(X[train], y[train]).get_support())


@selection_cv_scores.mistake(
    "You standardise the features as well. That is often wise, but it changes the model, and this "
    "task has no scaling: just the selector and the logistic regression."
)
def scales_too(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(X, y, k, cv, scaler=StandardScaler())


@selection_cv_scores.mistake(
    "You score the training rows, which the model has already seen. Score the validation rows."
)
def scores_training_rows(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(X, y, k, cv, score=lambda m, Z, train, _: m.score(Z[train], y[train]))


@selection_cv_scores.mistake(
    "You train on the validation rows and score the rest. `split` yields the training rows first."
)
def folds_swapped(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    def backwards(_: Any, Z: Array, train: Array, val: Array) -> float:
        return LogisticRegression().fit(Z[val], y[val]).score(Z[train], y[train])

    return _fold_scores(X, y, cv, lambda _, val: _ranked(X[val], y[val])[:k], backwards)


@selection_cv_scores.mistake("These scores are ROC AUC. The task asks for accuracy.")
def auc_for_accuracy(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(
        X, y, k, cv, score=lambda m, Z, _, v: roc_auc_score(y[v], m.decision_function(Z[v]))
    )


@selection_cv_scores.mistake(
    "These are F1 scores, which have nothing to do with the F-test. The task asks for accuracy."
)
def f1_for_accuracy(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(X, y, k, cv, score=lambda m, Z, _, v: f1_score(y[v], m.predict(Z[v])))


@selection_cv_scores.mistake(
    "These scores are balanced accuracy. The task asks for plain accuracy."
)
def balanced_for_accuracy(X: Array, y: Array, k: int, cv: Any) -> list[float]:
    return _selected(
        X, y, k, cv, score=lambda m, Z, _, v: balanced_accuracy_score(y[v], m.predict(Z[v]))
    )


@selection_cv_scores.fault(
    "Your folds do not come from `cv`. Pass `cv=cv`, or loop over `cv.split(X, y)`: scores can "
    "be compared only on the folds that the caller chose."
)
def cv_ignored(yours: Array, expected: Array, used_cv: bool) -> bool:
    return not used_cv and not same(yours, expected)


@selection_cv_scores.fault(
    "There has to be one score for each fold. Check that `append` is inside your loop and that "
    "`return` comes after it."
)
def not_one_score_a_fold(yours: Array, expected: Array) -> bool:
    return len(yours) != len(expected)


@selection_cv_scores.fault(
    "We flipped the labels of the first validation fold. An honest accuracy `a` on that fold then "
    "becomes exactly `1 - a`, and yours does not. Either those labels reach the selector or the "
    "model, which is a leak, or your first score is not the accuracy on that fold."
)
def validation_labels_leak(yours: Array, flipped: Any) -> bool:
    if flipped is None:
        return False
    return not any(same(yours[0] + flipped[0], whole) for whole in (1, 100))


@selection_cv_scores.symptom("These are error rates. Accuracy is the share predicted rightly.")
def error_rates(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@selection_cv_scores.symptom(
    "These look like accuracies, but of another method. Keep exactly `k` columns, rank them with "
    "`f_classif`, and fit `LogisticRegression()` with no settings, no scaler and no other step."
)
def other_method(yours: Array, X: Array, y: Array, cv: Any) -> bool:
    hits = yours * [len(val) for _, val in cv.split(X, y)]
    return same(hits, hits.round()) and 0 < yours.mean() < 1


@selection_cv_scores.error(NO_BRACKETS, see=CHAIN)
def step_is_a_class(error: str) -> bool:
    return class_given(error)


@selection_cv_scores.error(
    "The first argument of `SelectKBest` is the scoring function, without brackets, and `k` goes "
    "by name: `SelectKBest(f_classif, k=k)`."
)
def selector_arguments(error: str) -> bool:
    signs = "'score_func' parameter", "SelectKBest.__init__()", "f_classif() missing"
    return any(sign in error for sign in signs)


@selection_cv_scores.error(
    "Every step but the last has to be a transformer object. Put the selector first and the model "
    "last, each created with brackets.",
    see=CHAIN,
)
def selector_not_first(error: str) -> bool:
    signs = "intermediate steps should be transformers", "should have a 'score' method"
    return any(sign in error for sign in signs)


@selection_cv_scores.error(
    "The model is fitted on one set of columns and asked about another. Training and validation "
    "rows both have to go through the fitted selector."
)
def columns_differ(error: str) -> bool:
    return "features, but" in error and "is expecting" in error


@selection_cv_scores.error(
    "`y` is missing. The F-test needs the training labels, and a stratified splitter needs them "
    "too, as in `cv.split(X, y)`."
)
def labels_missing(error: str) -> bool:
    signs = "argument: 'y'", "requires y to be passed", "argument: 'labels'"
    return any(sign in error for sign in signs)


@selection_cv_scores.error("`chi2` is another test. The F-test is `f_classif`.")
def chi_squared(error: str) -> bool:
    return "must be non-negative" in error or "Negative values in data" in error


# ---------------------------------------------------------------------------------------------
with_neighbours = Exercise(
    "with_neighbours",
    section=SETTINGS,
    compare=False,
    hints=[
        "There are two faults. Whose setting is `n_neighbors`? And which object does `set_params` "
        "change?",
        "Start with `clone(pipeline)`. The last step's name is `pipeline.steps[-1][0]`, and the "
        "step itself is `pipeline[-1]`.",
    ],
)


@with_neighbours.cases("Pipelines with different step names")
def named_steps(rng: Rng) -> Cases:
    two = Pipeline([("scale", MinMaxScaler()), ("model", KNeighborsClassifier())])
    yield dict(pipeline=two, k=3)
    last = f"vote{rng.randint(100)}", KNeighborsClassifier(2, weights="distance")
    # This imputer has an `n_neighbors` of its own, which has to stay as it is.
    steps = [("fill", KNNImputer(n_neighbors=4)), ("scale", RobustScaler()), last]
    yield dict(pipeline=Pipeline(steps), k=rng.randint(6, 40))


def settings_of(pipeline: Any) -> list[Any]:
    """Name, kind and settings of each step."""
    if not isinstance(pipeline, Pipeline):
        return []
    return [
        [name, type(step).__name__, {key: str(value) for key, value in step.get_params().items()}]
        for name, step in pipeline.steps
    ]


@with_neighbours.probe()
def compare_settings(answer: Answer, pipeline: Pipeline, k: int) -> Facts:
    before = settings_of(pipeline)
    changed = answer(pipeline, k)
    return dict(
        result=outline(changed),
        before=before,
        after=settings_of(pipeline),
        returned=settings_of(changed),
        itself=changed is pipeline,
        shares=share_a_step(changed, pipeline),
        fitted=any(map(has_learned, steps_of(changed))),
    )


@with_neighbours.fault(
    "This is not a Pipeline. `set_params` returns the object that it was called on, so on one "
    "step it returns that step alone. Return the whole chain."
)
def returns_no_pipeline(returned: list[Any]) -> bool:
    return not returned


@with_neighbours.fault(
    "You return the caller's own Pipeline. `set_params` works in place and `=` only gives an "
    "object a second name, so neither makes a copy. Start from `clone(pipeline)`."
)
def no_copy(itself: bool) -> bool:
    return itself


@with_neighbours.fault(
    "Your Pipeline is new, but it holds a step of the old one, so changing or fitting either "
    "affects both. `clone` copies the steps as well."
)
def shallow_copy(shares: bool) -> bool:
    return shares


@with_neighbours.fault(
    "The caller's Pipeline is different afterwards. Copy first, and then change only the copy."
)
def original_changed(before: list[Any], after: list[Any]) -> bool:
    return before != after


@with_neighbours.fault("The copy is fitted. Return it unfitted: the caller chooses the rows.")
def copy_fitted(fitted: bool) -> bool:
    return fitted


@with_neighbours.fault(
    "The last step of the copy does not have `n_neighbors` equal to `k`. The setting belongs to "
    "that step, not to the Pipeline round it, and it has to be set on the copy that you return."
)
def neighbours_not_set(returned: list[Any], k: int) -> bool:
    return returned[-1][2].get("n_neighbors") != str(k)


@with_neighbours.fault(
    "An earlier step has a setting called `n_neighbors` too, and you change that as well. This is "
    "why an address starts with a step's name. Set it on the last step alone."
)
def earlier_step_set(returned: list[Any], k: int) -> bool:
    return any(settings.get("n_neighbors") == str(k) for _, _, settings in returned[:-1])


@with_neighbours.fault(
    "More than `n_neighbors` has changed. Building a step afresh loses its other settings, and "
    "building the chain afresh can lose steps or their names. Copy it, and set the one value."
)
def other_settings_lost(returned: list[Any], before: list[Any], k: int) -> bool:
    *others, (name, kind, settings) = before
    return returned != [*others, [name, kind, settings | {"n_neighbors": str(k)}]]


@with_neighbours.error(
    "The Pipeline does not know which step this setting is for. Write the step's name, two "
    "underscores and `n_neighbors`, or call `set_params` on the step itself."
)
def no_step_prefix(error: str) -> bool:
    return "n_neighbors' for estimator Pipeline" in error


@with_neighbours.error(
    "This Pipeline has no step of that name. The last step can be called anything, so read its "
    "name from `pipeline.steps` and build the key as a string, or reach the step by position."
)
def step_name_assumed(error: str) -> bool:
    unknown = error.startswith("ValueError: Invalid parameter") and "estimator Pipeline" in error
    return unknown or error.startswith("KeyError")


@with_neighbours.error(
    "You set `n_neighbors` on a step that is not the last. There can be any number of steps, so "
    "count from the end, with `-1`."
)
def not_the_last_step(error: str) -> bool:
    return "Invalid parameter 'n_neighbors'" in error


@with_neighbours.error(
    "Each item of `steps` is a `(name, step)` pair. `pipeline[-1]` is the step alone."
)
def pair_for_step(error: str) -> bool:
    return "'tuple' object has no attribute" in error


@with_neighbours.error(
    "`set_params` takes keyword arguments. Unpack a dict with two stars: "
    "`set_params(**{key: value})`."
)
def dict_not_unpacked(error: str) -> bool:
    return "set_params() takes 1 positional" in error


# ---------------------------------------------------------------------------------------------
def columns_in_any_order(value: Any) -> Array:
    table = shapes.table(value)
    if table.ndim != 2:
        raise shapes.Misshapen("expected a table with a row for each row given.")
    columns = sorted(table.T.tolist(), key=lambda c: (set(c) <= {0, 1}, np.round(c, 4).tolist()))
    return np.array(columns).T


mixed_preprocessor = Exercise(
    "mixed_preprocessor",
    section="Different columns, different steps",
    returns=columns_in_any_order,
    hints=[
        "There are two routes, and each has two steps in a row. Steps in a row are a Pipeline, "
        "and routes side by side are a `ColumnTransformer`.",
        'Each route starts with a `SimpleImputer`. Its strategies include `"median"` and '
        '`"most_frequent"`.',
        "Give `ColumnTransformer` a list of two `(name, pipeline, columns)` triples, and remember "
        "`handle_unknown` on the encoder.",
    ],
)


@mixed_preprocessor.cases("Gaps, a new category and a column to leave out", points=2)
def clinic_tables(rng: Rng) -> Cases:
    gap = np.nan
    pulse = np.sort(rng.choice(np.arange(55, 90), 6, replace=False)) + [0, 0, 0, 0, 30, 50]
    train = {
        "pulse": [gap, *pulse, gap],
        "blood": ["A", "O", "O", gap, "B", "O", "A", "O"],
        "visit": np.arange(101, 109),
        "dose": [1, 1, gap, 2, 3, 4, 5, rng.randint(20, 60)],
        "ward": [3, 7, 7, 3, 7, 7, 3, 7],
    }
    new = {
        "pulse": [rng.randint(150, 180), gap, 50, 52, 95],
        "blood": ["A", "B", gap, "AB", "O"],
        "visit": np.arange(201, 206),
        "dose": [gap, 6, 2, 9, 70],
        "ward": [3, 7, 7, 3, 3],
    }
    yield dict(
        numeric=["pulse", "dose"],
        categorical=["blood", "ward"],
        fitted_on=pd.DataFrame(train),
        applied_to=pd.DataFrame(new),
    )


@mixed_preprocessor.probe()
def fit_and_apply(
    answer: Answer, numeric: list[str], categorical: list[str], fitted_on: Any, applied_to: Any
) -> Facts:
    built = answer(numeric, categorical)
    fitted = any(map(has_learned, steps_of(built)))
    built.fit(fitted_on)
    result = built.transform(applied_to)
    if any(isinstance(value, str) for value in np.asarray(result).flat):
        raise ValueError("the output still holds text")
    return dict(result=result, fitted=fitted)


def _routes(numeric: Any, number_steps: list[Any], categorical: Any) -> Any:
    encode = SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    return make_column_transformer(
        (make_pipeline(*number_steps), numeric), (make_pipeline(*encode), categorical)
    )


@mixed_preprocessor.mistake(
    "You scale first and fill afterwards, so the scaler never sees the filled values and the "
    "columns do not end up with mean 0 and deviation 1. Put the imputer first."
)
def scales_before_filling(numeric: Any, categorical: Any) -> Any:
    return _routes(numeric, [StandardScaler(), SimpleImputer(strategy="median")], categorical)


@mixed_preprocessor.mistake(
    "Gaps in the numbers are filled with the mean, the imputer's default, which one outlier can "
    'drag a long way. Ask for `strategy="median"`.'
)
def fills_with_mean(numeric: Any, categorical: Any) -> Any:
    return _routes(numeric, [SimpleImputer(), StandardScaler()], categorical)


@mixed_preprocessor.fault(
    "The transformer is already fitted. Return it untrained, so that it can be fitted in each fold."
)
def preprocessor_fitted(fitted: bool) -> bool:
    return fitted


def flags(table: Array) -> Array:
    """The columns that hold only 0 and 1."""
    return table[:, np.isin(table, [0, 1]).all(axis=0)]


def measures(table: Array) -> Array:
    return table[:, ~np.isin(table, [0, 1]).all(axis=0)]


@mixed_preprocessor.symptom(
    "A column that is in neither list gets through, and such a column may be an id or give the "
    "label away. Choose columns by the two lists, and leave `remainder` at its default."
)
def keeps_other_columns(yours: Array, applied_to: Any) -> bool:
    return any(np.corrcoef(column, applied_to["visit"])[0, 1] > 0.99999 for column in yours.T)


@mixed_preprocessor.symptom(
    "The numeric columns come out twice. The entries of a `ColumnTransformer` run side by side, "
    "each on the raw columns. To fill and then scale, chain the two in a Pipeline, as one entry."
)
def side_by_side(yours: Array) -> bool:
    return measures(yours).shape[1] == 4 and bool(np.isnan(yours).any())


@mixed_preprocessor.symptom(
    "Gaps are still there, and most models refuse them. A scaler lets them through, so start the "
    "route with a `SimpleImputer`."
)
def gaps_remain(yours: Array) -> bool:
    return bool(np.isnan(yours).any())


@mixed_preprocessor.symptom(
    "The numeric columns are filled but not scaled. Put a `StandardScaler` after the imputer."
)
def numbers_not_scaled(yours: Array, applied_to: Any) -> bool:
    return applied_to["pulse"][0] in yours[0]


@mixed_preprocessor.symptom(
    "The categories do not come out as columns of 0 and 1. They need a `OneHotEncoder`, with no "
    "scaler after it. Numbering them instead would invent an order."
)
def not_one_hot(yours: Array, expected: Array) -> bool:
    return len(yours) == len(expected) and flags(yours).shape[1] < 2


@mixed_preprocessor.symptom(
    "A gap in a categorical column becomes a category of its own. That can be sensible, but this "
    'task fills it with the commonest value: `SimpleImputer(strategy="most_frequent")`, before '
    "the encoder."
)
def gap_as_category(yours: Array, applied_to: Any) -> bool:
    return any(same(1.0 * applied_to["blood"].isna().to_numpy(), c) for c in yours.T)


@mixed_preprocessor.symptom(
    "Some categories have no column. Keep one for each category of every column in `categorical`, "
    "with no `drop`: a dropped category would look just like one that was never seen."
)
def category_dropped(yours: Array, expected: Array) -> bool:
    kept, wanted = ({tuple(column) for column in flags(table).T} for table in (yours, expected))
    return kept < wanted


@mixed_preprocessor.symptom(
    "The categories are right, and the numeric columns are not. They need "
    '`SimpleImputer(strategy="median")` and then `StandardScaler()`, not another filling or scaler.'
)
def numeric_route_differs(yours: Array, expected: Array) -> bool:
    return same(flags(yours), flags(expected))


@mixed_preprocessor.error(NO_BRACKETS, see=CHAIN)
def route_holds_a_class(error: str) -> bool:
    return class_given(error)


@mixed_preprocessor.error(
    "The new rows hold a category that the training rows did not, as happens in real use and in "
    'small folds. Give the encoder `handle_unknown="ignore"`.'
)
def unknown_category(error: str) -> bool:
    return "unknown categories" in error


@mixed_preprocessor.error(
    "Text reaches a step that needs numbers. Send each list of columns down its own route, and "
    'fill categories with `strategy="most_frequent"`, since they have no mean or median.'
)
def text_as_numbers(error: str) -> bool:
    return "could not convert string" in error or "non-numeric data" in error


@mixed_preprocessor.error(
    "Categories come out as text, which a model cannot use. Their route has to end in the encoder. "
    "Entries of a `ColumnTransformer` run side by side, so to fill and then encode, chain the two "
    "in a Pipeline, as one entry."
)
def text_in_the_output(error: str) -> bool:
    return "the output still holds text" in error


@mixed_preprocessor.error(
    "You ask for a column that this table does not have. Use the lists `numeric` and "
    "`categorical` as they are given: no names of your own, and no quotes or brackets round them."
)
def columns_assumed(error: str) -> bool:
    signs = "of the dataframe", "columns are missing", "No valid specification", "unhashable"
    return any(sign in error for sign in signs) or error.startswith("KeyError")


@mixed_preprocessor.error(
    "An entry has the wrong form. `ColumnTransformer` takes one list of `(name, transformer, "
    "columns)` triples, and `Pipeline` one list of `(name, step)` pairs."
)
def entries_misshapen(error: str) -> bool:
    signs = "to unpack", "ColumnTransformer.__init__()", "Pipeline.__init__()"
    return any(sign in error for sign in signs)


@mixed_preprocessor.error(
    "Return a transformer object, with no model at the end. The caller fits it, transforms with "
    "it and adds a model."
)
def not_a_transformer(error: str, line: str) -> bool:
    signs = "has no attribute 'fit'", "has no attribute 'transform'", "requires y to be passed"
    return not line and any(sign in error for sign in signs)


# ---------------------------------------------------------------------------------------------
make_clipper = Exercise(
    "make_clipper",
    section="A step of your own",
    returns=shapes.table,
    hints=[
        "Which line learns something from the rows? In which method is learning allowed?",
        "Work out the limits in `fit`, and keep them on `self` under names that end in an "
        "underscore. `transform` should only apply them.",
    ],
)


@make_clipper.cases("Limits from the training rows")
def rows_to_clip(rng: Rng) -> Cases:
    train, new = np.array([[0.0], [10], [20], [30], [40]]), np.array([[-5.0], [25], [99]])
    yield dict(share=0.25, X_train=train, X_new=new)
    for share in 0.1, 0.03:
        train, new = (rng.normal(size=(n, 3)) * [1, 5, 20] + [0, 10, -50] for n in (24, 12))
        new[:2] = [[-9, -40, -300], [9, 60, 200]]
        yield dict(share=share, X_train=train, X_new=new)


@make_clipper.probe()
def fit_twice_and_copy(answer: Answer, share: float, X_train: Array, X_new: Array) -> Facts:
    clipper, y = answer(share), np.arange(len(X_train)) % 2
    returns_self = clipper.fit(X_train, y) is clipper
    first = np.array(clipper.transform(X_new))
    try:
        copied = clone(clipper)
    except (AttributeError, RuntimeError, TypeError):
        return dict(result=first, returns_self=returns_self, clones=False, refitted=[], kept=[])
    copied.fit(X_train + 1000, y)
    kept = np.array(clipper.transform(X_new))
    copied.fit(X_train, y)
    refitted = copied.transform(X_new)
    return dict(result=first, returns_self=returns_self, clones=True, refitted=refitted, kept=kept)


def clipped(X: Array, source: Array, low: float, high: float, axis: int | None = 0) -> Array:
    return np.clip(X, *np.quantile(source, [low, high], axis=axis))


@make_clipper.fault(
    "`fit` has to end with `return self`. A Pipeline calls `fit(X, y).transform(X)`, so it uses "
    "whatever `fit` returns."
)
def fit_returns_nothing(returns_self: bool) -> bool:
    return not returns_self


@make_clipper.fault(
    "`clone` cannot copy your transformer, so it cannot be cross-validated. Inherit from "
    "`BaseEstimator`, and let `__init__` store each argument unchanged, under the same name."
)
def cannot_be_cloned(clones: bool) -> bool:
    return not clones


@make_clipper.fault(
    "Fitting a copy changes the original's limits, so they are kept somewhere shared, such as on "
    "the class. Keep them on `self`."
)
def limits_shared(yours: Array, kept: Any, expected: Array) -> bool:
    return same(yours, expected) and not same(yours, kept)


@make_clipper.fault(
    "A copy that is fitted twice does not end up with the limits of the latest rows. Every `fit` "
    "has to start afresh, from `self.share` and the rows that it is given."
)
def remembers_old_rows(yours: Array, refitted: Any, expected: Array) -> bool:
    return same(yours, expected) and not same(yours, refitted)


@make_clipper.symptom(
    "The limits still come from the rows being transformed, so one row's result depends on the "
    "rest of its batch. Learn them in `fit`, and only apply them in `transform`."
)
def learns_in_transform(yours: Array, X_new: Array, share: float) -> bool:
    return same(yours, clipped(X_new, X_new, share, 1 - share))


@make_clipper.symptom(
    "The limits come from the training rows and the new rows together. That is a leak. Only the "
    "rows given to `fit` may set them."
)
def learns_from_both(yours: Array, X_train: Array, X_new: Array, share: float) -> bool:
    return same(yours, clipped(X_new, np.vstack([X_train, X_new]), share, 1 - share))


@make_clipper.symptom(
    "All the columns share one pair of limits. Each needs its own: keep `axis=0`."
)
def one_limit_for_all(yours: Array, X_train: Array, X_new: Array, share: float) -> bool:
    return same(yours, clipped(X_new, X_train, share, 1 - share, axis=None))


@make_clipper.symptom(
    "Nothing is clipped. `np.clip` returns a new array, and that is what `transform` should return."
)
def nothing_clipped(yours: Array, X_new: Array) -> bool:
    return same(yours, X_new)


@make_clipper.symptom(
    "`transform` returns the training rows. It has to clip the rows that it is given."
)
def returns_training_rows(yours: Array, X_train: Array) -> bool:
    return yours.shape == X_train.shape


@make_clipper.symptom(
    "Rows go missing, so the labels would no longer line up with them. Clipping keeps every row, "
    "and moves a value that lies beyond a limit to that limit."
)
def rows_dropped(yours: Array, X_new: Array) -> bool:
    return len(yours) < len(X_new)


@make_clipper.symptom(
    "Each column comes out as one constant, as happens when the limits are swapped. `np.clip` "
    "takes the low one first."
)
def limits_swapped(yours: Array, X_new: Array) -> bool:
    return yours.shape == X_new.shape and not np.ptp(yours, axis=0).any()


@make_clipper.symptom(
    "You clip, but not at the right limits. They are the quantiles `share` and `1 - share` of "
    "each training column. `np.quantile` takes shares, where `np.percentile` takes percent."
)
def other_limits(yours: Array, X_new: Array) -> bool:
    return same(yours, np.clip(X_new, yours.min(axis=0), yours.max(axis=0)))


@make_clipper.error(
    "`transform` cannot find the limits. A plain variable is gone when `fit` ends, so store them "
    "on `self`, and read them back under the same names."
)
def limits_not_kept(error: str, line: str) -> bool:
    return "clip(" in line and error.startswith(("NameError", "AttributeError"))


@make_clipper.error(
    "A Pipeline passes the labels to every step. Keep `y=None` in `fit`, although it goes unused."
)
def fit_takes_no_labels(error: str) -> bool:
    return "fit() takes 2 positional" in error


@make_clipper.error("Return a clipper made from the class, as in `Clipper(share)`, not the class.")
def returns_the_class(error: str) -> bool:
    return "'numpy.ndarray' object has no attribute 'share'" in error


# ---------------------------------------------------------------------------------------------
q_pipeline_protects = Question(
    "q_pipeline_protects",
    section="What a Pipeline cannot stop",
    explanations=dict(
        a="A Pipeline takes the folds that it is given. If they put one patient on both sides, "
        "the model can still recognise that patient.",
        b="The median is learned from the rows. Inside a Pipeline it is learned again in each "
        "fold, from the training rows alone. The other three are faults of the folds or the data.",
        c="That column is as good in the validation rows as in the training rows, so no way of "
        "fitting exposes it. Only knowing when it is recorded does.",
        d="Which rows are training rows is settled before the Pipeline sees any. It knows nothing "
        "about their dates.",
    ),
)
