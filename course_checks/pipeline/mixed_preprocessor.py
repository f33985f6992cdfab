"""One route for numeric columns and another for categorical ones."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same, shapes
from course_checks.pipeline.shared import CHAIN, CLASS_GIVEN, NO_BRACKETS, has_learned, steps_of


def columns_in_any_order(value: Any) -> Array:
    table = shapes.table(value)
    columns = sorted(table.T.tolist(), key=lambda c: (set(c) <= {0, 1}, np.round(c, 4).tolist()))
    return np.array(columns).T


mixed_preprocessor = Exercise(
    "mixed_preprocessor",
    section="Different columns, different steps",
    returns=columns_in_any_order,
    form="a transformer that turns a DataFrame into a table of numbers",
    hints=[
        "There are two routes, and each has two steps in a row. Steps in a row are a Pipeline, "
        "and routes side by side are a `ColumnTransformer`.",
        'Each route starts with a `SimpleImputer`. Its strategies include `"median"` and '
        '`"most_frequent"`.',
        "Give `ColumnTransformer` a list of two `(name, pipeline, columns)` triples, and remember "
        "`handle_unknown` on the encoder.",
    ],
)


def clinic_tables(rng: Rng, blood: str, ward: int) -> dict[str, Any]:
    """`blood` and `ward` are those of one new patient."""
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
        "blood": ["A", "B", gap, blood, "O"],
        "visit": np.arange(201, 206),
        "dose": [gap, 6, 2, 9, 70],
        "ward": [3, 7, 7, ward, 3],
    }
    return dict(
        numeric=["pulse", "dose"],
        categorical=["blood", "ward"],
        fitted_on=pd.DataFrame(train),
        applied_to=pd.DataFrame(new),
    )


@mixed_preprocessor.cases("Gaps, and a column to leave out")
def known_categories(rng: Rng) -> Cases:
    yield clinic_tables(rng, "A", 3)


@mixed_preprocessor.cases("A category that training never saw")
def new_categories(rng: Rng) -> Cases:
    yield clinic_tables(rng, "AB", 9)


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
    "columns do not end up with mean 0 and standard deviation 1. Put the imputer first."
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
    "Known categories come out right, and a new one does not. The columns are fixed in `fit`, by "
    "the training rows, and a category that is not among them gives 0 in each."
)
def new_category_not_zeros(applied_to: Any) -> bool:
    return "AB" in set(applied_to["blood"])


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


@mixed_preprocessor.symptom(
    "There are more columns of 0 and 1 than there are categories. Encode only the `categorical` "
    "columns, each once, and add no columns that mark the gaps."
)
def extra_flags(yours: Array, expected: Array) -> bool:
    return flags(yours).shape[1] > flags(expected).shape[1]


@mixed_preprocessor.symptom(
    "The numeric columns are right, and the categories are not. They need "
    '`SimpleImputer(strategy="most_frequent")` and then a `OneHotEncoder`, with nothing after it.'
)
def categorical_route_differs(yours: Array, expected: Array) -> bool:
    return {tuple(c) for c in measures(expected).T.round(4)} <= set(map(tuple, yours.T.round(4)))


mixed_preprocessor.error_with(
    *CLASS_GIVEN,
    id="route_holds_a_class",
    message=NO_BRACKETS,
    see=CHAIN,
)

mixed_preprocessor.error_with(
    "unknown categories",
    id="unknown_category",
    message="The new rows hold a category that the training rows did not, as happens in real use "
    'and in small folds. Give the encoder `handle_unknown="ignore"`.',
)

mixed_preprocessor.error_with(
    "could not convert string",
    "non-numeric data",
    id="text_as_numbers",
    message="Text reaches a step that needs numbers. Send each list of columns down its own "
    'route, and fill categories with `strategy="most_frequent"`, since they have no mean or '
    "median.",
)

mixed_preprocessor.error_with(
    "the output still holds text",
    id="text_in_the_output",
    message="Categories come out as text, which a model cannot use. Their route has to end in the "
    "encoder. Entries of a `ColumnTransformer` run side by side, so to fill and then encode, "
    "chain the two in a Pipeline, as one entry.",
)


@mixed_preprocessor.error(
    "You ask for a column that this table does not have. Use the lists `numeric` and "
    "`categorical` as they are given: no names of your own, and no quotes or brackets round them."
)
def columns_assumed(error: str) -> bool:
    signs = "of the dataframe", "columns are missing", "No valid specification", "unhashable"
    return any(sign in error for sign in signs) or error.startswith("KeyError")


mixed_preprocessor.error_with(
    "to unpack",
    "ColumnTransformer.__init__()",
    "Pipeline.__init__()",
    id="entries_misshapen",
    message="An entry has the wrong form. `ColumnTransformer` takes one list of `(name, "
    "transformer, columns)` triples, and `Pipeline` one list of `(name, step)` pairs.",
)


@mixed_preprocessor.error(
    "Return a transformer object, with no model at the end. The caller fits it, transforms with "
    "it and adds a model."
)
def not_a_transformer(error: str, line: str) -> bool:
    signs = "has no attribute 'fit'", "has no attribute 'transform'", "requires y to be passed"
    return not line and any(sign in error for sign in signs)


mixed_preprocessor.error_with(
    "LabelEncoder",
    "LabelBinarizer",
    id="label_encoder",
    message="This encoder is meant for the labels `y`, not for columns. Use `OneHotEncoder`.",
)

mixed_preprocessor.error_with(
    "'strategy' parameter",
    id="unknown_strategy",
    message='`SimpleImputer` does not know that strategy. The two that you need are `"median"` and '
    '`"most_frequent"`.',
)

mixed_preprocessor.error_with(
    "keyword argument 'sparse'",
    id="retired_sparse",
    message="`sparse` is the old name of `sparse_output`. This task needs neither.",
)

mixed_preprocessor.error_with(
    "All estimators should implement fit and transform",
    id="route_is_no_transformer",
    message="Each route has to be one transformer. To put several steps in a row, make them a "
    "Pipeline, with no model at the end.",
)
