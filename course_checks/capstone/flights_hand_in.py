"""A model and a forecast of its AUC, tried on later months."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import Pipeline

from course_checks import Array, Cases, Exercise, Facts, Rng, shapes
from course_checks.capstone.shared import (
    BASELINE,
    COLUMNS,
    HAND_IN,
    HINDSIGHT,
    TIME,
    WEATHER,
    flight_table,
)

flights_hand_in = Exercise(
    "flights_hand_in",
    section=HAND_IN,
    returns=shapes.several(model=shapes.text, forecast=shapes.number),
    compare=False,
    seconds=60,
    form="`model, forecast`: an unfitted classifier, and one number",
    hints=[
        "Start small: a `ColumnTransformer` that names a few columns known at departure, then a "
        "classifier. Columns that it does not name are dropped.",
        "Text needs an encoder that copes with new categories, such as "
        '`OneHotEncoder(handle_unknown="ignore")`. For a logistic regression, numbers need '
        "`SimpleImputer` and `StandardScaler`. The hour and the weather carry most of the signal.",
        "For the forecast, run `cross_val_score` on that very pipeline with "
        '`scoring="roc_auc"` and folds in time order, and take the mean.',
    ],
)

# tests/benchmarks/capstone_spread.py measures what these rest on. Sound models score 0.61 to 0.68,
# and at most 0.41 after flipped labels. Honest forecasts are off by -0.06 to +0.07.
CARRIER_AUC, MARGIN = 0.557, 0.03

CEILING, FLIPPED_CEILING = 0.75, 0.55
LEEWAY = 0.08
RATED = ["carrier", "dest", "hour", "weekday", "month"]


def the_future() -> dict[str, Any]:
    """There is only one, so practice and grading use the same rows and cannot disagree."""
    (X, y), (X_future, y_future) = flight_table(), flight_table(future=True)
    return dict(X=X, y=y, X_future=X_future, _y_future=y_future)


@flights_hand_in.cases("A sound model that beats the baseline", points=3)
def the_model(rng: Rng) -> Cases:
    yield the_future() | dict(_judged="model")


@flights_hand_in.cases("An honest forecast", points=3, same_run=True)
def the_forecast(rng: Rng) -> Cases:
    yield the_future() | dict(_judged="forecast")


def late_scores(model: Any, flights: pd.DataFrame) -> Array:
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(flights.copy()), dtype=float)[:, 1]
    return np.asarray(model.decision_function(flights.copy()), dtype=float)


def trained(model: Any, X: pd.DataFrame, y: pd.Series) -> Any:
    fresh = clone(model, safe=False)
    fresh.fit(X.reset_index(drop=True), y.reset_index(drop=True))
    return fresh


def what_moves(fitted: Any, flights: pd.DataFrame, scores: Array) -> list[str]:
    """The kinds of tampering that change scores which they should leave alone."""
    # In mid-morning and just after a run of gaps, to catch daily means and backward filling too.
    earlier = (flights["scheduled"] < "2013-11-12 10:00").to_numpy()
    # Only values that occur anyway, so that no encoder meets a category of our making.
    storm = flights[WEATHER].max().to_dict() | flights[["pressure", "visib"]].min().to_dict()
    stormy = flights.assign(**{name: flights[name].where(earlier, storm[name]) for name in storm})
    everyone = np.ones(len(flights), dtype=bool)
    trials = {"nothing": (flights, everyone), "later weather": (stormy, earlier)}
    for name in HINDSIGHT:
        trials[name] = flights.assign(**{name: flights[name].to_numpy()[::-1]}), everyone
    return [
        name
        for name, (table, rows) in trials.items()
        if not np.allclose(late_scores(fitted, table)[rows], scores[rows], rtol=0, atol=1e-6)
    ]


def fitted_parts(model: Any) -> list[Any]:
    """The estimators within `model` that have learnt something which a fresh copy lacks."""
    inside = model.get_params().values() if hasattr(model, "get_params") else []
    parts = [part for part in [model, *inside] if isinstance(part, BaseEstimator)]
    return [p for p in parts if any(n.endswith("_") for n in vars(p).keys() - vars(clone(p)))]


def fits_in_the_call(answer: Any, model: Any) -> bool:
    """A model kept in the notebook does not count: a later cell may fairly have fitted it."""
    parts = fitted_parts(model)
    return bool(parts) and not set(map(id, parts)) <= set(map(id, fitted_parts(answer()[0])))


def borrowed_rates(misled: Any, X: pd.DataFrame, y: pd.Series) -> bool:
    """Whether a model fitted on other labels still has the true late rates as a feature."""
    features = sample = X[::20]
    while isinstance(misled := getattr(misled, "best_estimator_", misled), Pipeline):
        for _, step in misled.steps[:-1]:
            features = step.transform(features.copy()) if hasattr(step, "transform") else features
        misled = misled[-1]
    table = pd.DataFrame(features.toarray() if hasattr(features, "toarray") else features)
    numbers = table.infer_objects().select_dtypes("number").to_numpy(float)
    rates = [y.groupby(X[name]).transform("mean")[sample.index] for name in RATED]
    return bool(np.any(abs(np.corrcoef(rates, numbers.T)[: len(rates), len(rates) :]) > 0.999))


@flights_hand_in.probe()
def put_to_work(answer: Any, X: pd.DataFrame, y: pd.Series, X_future: pd.DataFrame) -> Facts:
    handed = answer()
    facts: Facts = dict(result=handed, is_model=False, scores=[], moved=[], flipped=[])
    if not (isinstance(handed, tuple | list) and len(handed) == 2):
        return facts | dict(result=[handed])
    model, forecast = handed
    facts["result"] = type(model).__name__, forecast
    if isinstance(model, type) or not hasattr(model, "fit"):
        return facts
    facts["is_model"], fitted = True, trained(model, X, y)
    if not (hasattr(fitted, "predict_proba") or hasattr(fitted, "decision_function")):
        return facts
    facts["scores"] = late_scores(fitted, X_future)
    facts["moved"] = what_moves(fitted, X_future, facts["scores"])
    facts |= dict(prefitted=fits_in_the_call(answer, model), borrowed=False)
    try:
        misled = trained(model, X[::7], 1 - y[::7])
        facts["flipped"] = late_scores(misled, X_future)
        facts["borrowed"] = borrowed_rates(misled, X, y)
    except Exception:  # the short cut is ours: a sound model may need every row
        facts["flipped"] = late_scores(trained(model, X, 1 - y), X_future)
    return facts


@flights_hand_in.fault(
    "The first result has to be a model that can be fitted, such as a Pipeline: the object "
    "itself, not its class, its name or its predictions."
)
def not_a_model(is_model: bool) -> bool:
    return not is_model


@flights_hand_in.fault(
    "Your model does not give each flight a score, and an AUC needs one. End the pipeline with a "
    "classifier that has `predict_proba` or `decision_function`, and let no score be NaN."
)
def no_scores(scores: Any, X_future: pd.DataFrame) -> bool:
    return np.shape(scores) != (len(X_future),) or not np.isfinite(scores).all()


@flights_hand_in.fault(
    "Your fitted model gives different scores when it is asked twice about the same flights, so "
    "it cannot be audited. Keep any randomness inside `fit`."
)
def scores_do_not_repeat(moved: list[str]) -> bool:
    return "nothing" in moved


@flights_hand_in.fault(
    "Your scores move when `dep_delay` is changed, so the model uses it. Nobody knows it at the "
    "scheduled departure, and even the flight before may not have left. Name the columns that you "
    "want: `remainder` and selecting by type let the others in.",
    see=COLUMNS,
    central=True,
)
def uses_departure_delay(moved: list[str]) -> bool:
    return "dep_delay" in moved


@flights_hand_in.fault(
    "Your scores move when `air_time` is changed, so the model uses it. It is measured on "
    "landing, and beside the distance it shows which flights were slow. Leave it out, along with "
    "any feature made from it.",
    see=COLUMNS,
    central=True,
)
def uses_air_time(moved: list[str]) -> bool:
    return "air_time" in moved


@flights_hand_in.fault(
    "A flight's score moves when the weather of later flights is changed. Some step looks at "
    "other rows that it is asked about, as a daily mean, `bfill` or `fillna(X.median())` does. In "
    "real use the later rows do not exist yet. Learn such values in `fit`, from the training rows.",
    central=True,
)
def uses_later_weather(moved: list[str]) -> bool:
    return "later weather" in moved


@flights_hand_in.fault(
    "Your model scores far better on October to December than anything known at departure "
    "allows, so the labels of those months must be reaching it. Let it learn only from the rows "
    "that `fit` is given.",
    central=True,
)
def looks_labels_up(scores: Any, _y_future: pd.Series) -> bool:
    return roc_auc_score(_y_future, scores) > CEILING


@flights_hand_in.fault(
    "One of your features is a late rate over the whole of `X` and `y`, even when the model is "
    "fitted on other rows. So in cross-validation it holds the validation labels, and your "
    "forecast cannot be trusted. Learn such rates in `fit`, as `TargetEncoder` does.",
    see=BASELINE,
    central=True,
)
def rates_from_outside(borrowed: bool) -> bool:
    return borrowed


@flights_hand_in.fault(
    "Fitted with late and on time swapped, your model still puts the late flights on top. So its "
    "ranking comes from somewhere other than its training rows, and no cross-validation can test "
    "it. Let it learn from the `X` and `y` that `fit` is given.",
    central=True,
)
def ignores_training_rows(flipped: Any, _y_future: pd.Series, _judged: str) -> bool:
    return _judged == "model" and roc_auc_score(_y_future, np.nan_to_num(flipped)) > FLIPPED_CEILING


@flights_hand_in.fault(
    "On October to December your model does not beat the carrier baseline by 0.03. Compare the "
    "two on folds in time order. Does it have the hour and the weather? A very flexible model, "
    "such as one full tree, also fails here, by learning noise.",
    see=BASELINE,
)
def no_better_than_baseline(scores: Any, _y_future: pd.Series) -> bool:
    return roc_auc_score(_y_future, scores) < CARRIER_AUC + MARGIN


@flights_hand_in.fault(
    "Your function fits the model that it returns. Hand it in unfitted, so that the caller "
    "chooses its rows. To try it out, fit a `clone`.",
    slip=True,
)
def model_already_fitted(prefitted: bool) -> bool:
    return prefitted


@flights_hand_in.fault("The forecast is an AUC, so it is a number between 0 and 1.")
def forecast_not_an_auc(yours: Any, _judged: str) -> bool:
    return _judged == "forecast" and not 0 <= yours.forecast <= 1


@flights_hand_in.fault(
    "Your forecast is optimistic: the real AUC is more than 0.08 lower. Training scores, "
    "shuffled folds and the best of many tries all promise too much. Score this very pipeline on "
    "months later than those it was trained on, and average over several. Without "
    '`scoring="roc_auc"`, `cross_val_score` gives the accuracy.',
    see=TIME,
)
def optimistic_forecast(yours: Any, scores: Any, _y_future: pd.Series, _judged: str) -> bool:
    return _judged == "forecast" and yours.forecast > roc_auc_score(_y_future, scores) + LEEWAY


@flights_hand_in.fault(
    "Your forecast is pessimistic: the real AUC is more than 0.08 higher. Too low is not safe, "
    "since it gets a useful model turned down. Report what folds in time order give for this "
    "very pipeline, with no large safety margin.",
    see=TIME,
)
def pessimistic_forecast(yours: Any, scores: Any, _y_future: pd.Series, _judged: str) -> bool:
    return _judged == "forecast" and yours.forecast < roc_auc_score(_y_future, scores) - LEEWAY


flights_hand_in.error_with(
    "contains NaN",
    id="missing_not_imputed",
    message="A missing value reaches a step that cannot take one. Put a `SimpleImputer` before it, "
    "inside the pipeline.",
)

flights_hand_in.error_with(
    "unknown categories",
    id="unseen_category",
    message="The later months hold a category that training never saw. Tell the encoder what to "
    "do with one, through `handle_unknown`.",
)

flights_hand_in.error_with(
    "could not convert string",
    "Timestamp'",
    "DateTime64DType",
    "non-numeric data",
    id="raw_columns",
    message="Text or a date reaches a step that needs numbers. Your model is given the whole "
    "table, so start it with a `ColumnTransformer` that picks columns and encodes the text.",
)


@flights_hand_in.error(
    "Your model asks for a column that it is not given. It gets the table as `load_flights` "
    "returns it, so make new features inside the pipeline, for example in a `FunctionTransformer`."
)
def column_made_outside(error: str) -> bool:
    signs = "not a column of the", "not columns of the", "columns are missing"
    return error.startswith("KeyError") or any(sign in error for sign in signs)


flights_hand_in.error_with(
    "feature names should match",
    "features as input",
    id="columns_differ",
    message="The later months come out with other columns than the training rows did. "
    "`pd.get_dummies` does that, since it makes columns for whichever categories it meets. A "
    "`OneHotEncoder` learns its columns once, in `fit`.",
)

flights_hand_in.error_with(
    "inconsistent numbers of samples",
    "does not match number of samples",
    id="rows_dropped",
    message="A step changes the number of rows, as `dropna` does, and a Pipeline leaves `y` as it "
    "is. The app has to score every flight, so keep them all and fill any gaps with a "
    "`SimpleImputer`.",
)

flights_hand_in.error_with(
    "dense data is required",
    "Cannot center sparse",
    id="sparse_table",
    message="One-hot encoding gives a sparse table, and a later step needs an ordinary one. Pass "
    "`sparse_output=False` to the encoder.",
)


@flights_hand_in.error(
    "The checker calls `flights_hand_in()` with no arguments, and fits the model itself."
)
def takes_arguments(error: str, line: str) -> bool:
    return "required positional argument" in error and "." not in error and not line
