"""A model's probabilities for the positive class."""

from typing import Any

import numpy as np
from sklearn.naive_bayes import GaussianNB

from course_checks import Array, Cases, Exercise, Rng, same, shapes

DECISIONS = (
    "These are decisions, not scores. `predict` has already applied a threshold and lost the "
    "ranking. Take a column of `predict_proba`."
)

positive_scores = Exercise(
    "positive_scores",
    section="The two columns of `predict_proba`",
    returns=shapes.numbers,
    form="a flat array, with one probability for each row of `X`",
    hints=[
        "The column you want depends on the model. Which attribute lists its labels in order?",
        "Find the position of `pos_label` in `model.classes_`, and take that column.",
    ],
)


def fitted_on(rng: Rng, labels: list[Any], pos_label: Any) -> dict[str, Any]:
    model = GaussianNB().fit(rng.normal(size=(8 * len(labels), 1)), np.tile(labels, 8))
    return dict(model=model, X=rng.randint(-15, 16, size=(4, 1)) / 10, pos_label=pos_label)


@positive_scores.cases("Two classes")
def two_classes(rng: Rng) -> Cases:
    model = GaussianNB().fit([[1], [5], [3], [7]], ["healthy", "healthy", "cancer", "cancer"])
    yield dict(model=model, X=np.array([[1.0], [2.0], [3.0]]), pos_label="cancer")
    yield fitted_on(rng, ["spam", "ham"], "spam")
    yield fitted_on(rng, [0, 1], 1)
    yield fitted_on(rng, [0, 1], 0)
    yield fitted_on(rng, [1, 2], 1)


@positive_scores.cases("More classes")
def more_classes(rng: Rng) -> Cases:
    for pos_label in "cat", "dog", "owl":
        yield fitted_on(rng, ["owl", "cat", "dog"], pos_label)


@positive_scores.mistake(
    "You always take the first column. That suits `cancer`, and breaks every model whose positive "
    "label sorts later. Look `pos_label` up in `model.classes_`."
)
def first_column(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_proba(X)[:, 0]


@positive_scores.mistake(
    "You still take the second column, whichever label owns it. Look `pos_label` up in "
    "`model.classes_`."
)
def second_column(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_proba(X)[:, 1]


@positive_scores.mistake(
    "You use the label as a column number. That works only for the labels 0, 1, 2 and so on. The "
    "column is the label's position in `model.classes_`."
)
def label_as_position(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_proba(X)[:, pos_label]


@positive_scores.mistake(
    "You take each row's highest probability. That is the model's confidence in whichever class "
    "it prefers, so a sure negative gets a high score too."
)
def highest_probability(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_proba(X).max(axis=1)


@positive_scores.mistake(
    "The values are right, but they come as a table with one column, which is what indexing with "
    "a mask or a list gives. Index with a single position, or flatten with `ravel()`."
)
def table_of_one_column(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_proba(X)[:, model.classes_ == pos_label]


@positive_scores.mistake(
    "These are the logarithms of the probabilities. Use `predict_proba`, not `predict_log_proba`."
)
def log_probabilities(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict_log_proba(X) @ (model.classes_ == pos_label)


@positive_scores.mistake(DECISIONS)
def predicted_labels(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict(X)


@positive_scores.mistake(DECISIONS)
def predicted_flags(model: Any, X: Array, pos_label: Any) -> Array:
    return model.predict(X) == pos_label


@positive_scores.symptom(DECISIONS)
def hard_labels(yours: Array) -> bool:
    return same(yours, yours.round())


@positive_scores.symptom(
    "You return the probability that a row is not `pos_label`, which ranks the rows backwards."
)
def other_class(yours: Array, expected: Array) -> bool:
    return same(yours, 1 - expected)


@positive_scores.symptom(
    "You return the column of another class. Do not assume that there are two, or which comes "
    "first: take the position of `pos_label` in `model.classes_`."
)
def wrong_column(yours: Array, model: Any, X: Array) -> bool:
    return any(same(yours, column) for column in model.predict_proba(X).T)


@positive_scores.symptom(
    "You return a row of `predict_proba`: every class for one sample. You want a column, one "
    "class for every sample, as in `[:, column]`."
)
def row_for_column(yours: Array, model: Any, X: Array) -> bool:
    return any(same(yours, row) for row in model.predict_proba(X))


@positive_scores.symptom(
    "You do not return one score for each row of `X`. Every row has a probability of `pos_label`, "
    "whichever class is predicted for it. Select a column, and keep all the rows."
)
def rows_lost(yours: Array, X: Array) -> bool:
    return len(yours) != len(X)


@positive_scores.symptom(
    "The values are right, but not in the order of the rows. Each score has to stay with its row."
)
def rows_reordered(yours: Array, expected: Array) -> bool:
    return same(np.sort(yours), np.sort(expected))


@positive_scores.symptom(
    "You get it right with two classes, and not with three. Then the other column is not 1 minus "
    "this one, and `pos_label` can own any of them. Take its position in `model.classes_`.",
    fallback=True,
)
def assumes_two_classes(model: Any) -> bool:
    return len(model.classes_) > 2


positive_scores.error_with(
    "not in list",
    id="label_not_listed",
    message="You look for a label in a list that does not hold it. Look for `pos_label` itself, "
    "and in `model.classes_`, the only list that is sure to match the columns.",
)

positive_scores.error_with(
    "no attribute 'index'",
    id="array_has_no_index",
    message="`classes_` is a NumPy array. Make a list of it before you call `index`.",
)

positive_scores.error_with(
    "only integers, slices",
    "invalid literal for int()",
    id="label_for_index",
    message="A label is used where a position belongs. Find where `pos_label` stands in "
    "`model.classes_`, and index with that number.",
)

positive_scores.error_with(
    "no attribute 'decision_function'",
    id="no_decision_function",
    message="Not every classifier has `decision_function`, and it gives no probabilities. Take a "
    "column of `predict_proba`.",
)

positive_scores.error_with(
    "boolean index did not match",
    id="mask_on_rows",
    message="Your mask picks rows, and it is made for the columns. Put `:` first, as in `[:, "
    "column]`.",
)

positive_scores.error_with(
    "no attribute 'classes'",
    id="no_underscore",
    message="What a model has learned has a name that ends in an underscore: `classes_`.",
)

positive_scores.error_with(
    "out of bounds for axis 1",
    id="no_such_column",
    message="You ask for a column that is not there. Columns count from 0, just as positions in "
    "`model.classes_` do.",
)
