"""One fold's rows of a DataFrame and a Series, selected by position."""

from typing import Any

import numpy as np
import pandas as pd

from course_checks import Array, Cases, Exercise, Rng, same, shapes

fold_tables = Exercise(
    "fold_tables",
    section="Positions are not labels",
    returns=shapes.several(
        X_train=shapes.table, X_val=shapes.table, y_train=shapes.numbers, y_val=shapes.numbers
    ),
    form="four selections of rows, `X_train, X_val, y_train, y_val`",
    hints=[
        "A splitter counts rows from 0 and never looks at the index. What does `.loc` look at? "
        "And square brackets on a Series?",
        "All four selections go by index label. pandas has another indexer that goes by position, "
        "and it works on a Series too.",
    ],
)


def indexed(index: Any, ages: Any, y: Any, train_idx: Any, val_idx: Any) -> dict[str, Any]:
    return dict(
        X=pd.DataFrame({"age": ages, "visits": np.arange(len(y))}, index=index),
        y=pd.Series(y, index=index),
        train_idx=np.array(train_idx),
        val_idx=np.array(val_idx),
    )


def drawn_table(rng: Rng, index: Array, in_order: bool = True) -> dict[str, Any]:
    n = len(index)
    rows = rng.permutation(n)
    parts = (np.sort(rows[4:]), np.sort(rows[:4])) if in_order else (rows[6:], rows[:4])
    return indexed(index, rng.choice(80, n, replace=False), rng.permutation(n) % 2, *parts)


@fold_tables.cases("A shuffled index")
def shuffled_index(rng: Rng) -> Cases:
    yield indexed([2, 3, 1, 0], [30, 40, 50, 60], [0, 0, 1, 1], [0, 1, 2], [3])
    yield drawn_table(rng, rng.permutation(14))


@fold_tables.cases("Any index, and any positions")
def any_index(rng: Rng) -> Cases:
    yield indexed([17, 5, 42, 8], [30, 40, 50, 60], [0, 1, 1, 0], [3, 1], [2])
    yield drawn_table(rng, rng.permutation(12) // 2, in_order=False)


@fold_tables.mistake(
    "The positions are still read as index labels, for `X` and for `y`. The index here is "
    "shuffled, so you silently get other rows than the splitter chose. Select by position."
)
def both_by_label(X: Any, y: Any, train_idx: Array, val_idx: Array) -> Any:
    return X.loc[train_idx], X.loc[val_idx], y.loc[train_idx], y.loc[val_idx]


@fold_tables.mistake(
    "You sort by the index first, which moves the rows. The positions refer to the table in the "
    "order it was given, so select from it as it is."
)
def sorted_by_index(X: Any, y: Any, train_idx: Array, val_idx: Array) -> Any:
    return [table.sort_index().iloc[rows] for table in (X, y) for rows in (train_idx, val_idx)]


@fold_tables.symptom(
    "`X` is right, but `y` is still selected by index label: square brackets on a Series act like "
    "`.loc`. With a shuffled index, rows get the classes of other rows and nothing warns you."
)
def y_by_label(yours: Any, expected: Any, y: Any, train_idx: Array, val_idx: Array) -> bool:
    parts = zip(yours[2:], expected[2:], (train_idx, val_idx))
    return same(yours[:2], expected[:2]) and all(
        same(part, right) or same(part, y.reindex(rows).to_numpy()) for part, right, rows in parts
    )


@fold_tables.symptom(
    "Some of `X` is still selected by index label, which is what `.loc` does. The index here is "
    "shuffled, so those are other rows than the splitter chose. Select all four parts by position."
)
def x_by_label(yours: Any, expected: Any, X: Any, train_idx: Array, val_idx: Array) -> bool:
    return any(
        not same(part, right)
        and same(sorted(part.tolist()), sorted(X.reindex(rows).values.tolist()))
        for part, right, rows in zip(yours, expected, (train_idx, val_idx))
    )


@fold_tables.symptom(
    "`X` has gained a column. `reset_index` keeps the old index as a column unless you pass "
    "`drop=True`, and a model would treat it as a measurement."
)
def index_became_a_column(yours: Any, expected: Any) -> bool:
    return same(yours.X_train[:, 1:], expected.X_train)


@fold_tables.symptom(
    "You have the right rows, but not in the order of the positions. A mask or a sort loses that "
    "order, so select with the positions themselves."
)
def order_lost(yours: Any, expected: Any) -> bool:
    return all(same(sorted(a.tolist()), sorted(b.tolist())) for a, b in zip(yours, expected))


@fold_tables.symptom(
    "You take all the rows outside one part as the other part. Some splitters leave rows out of "
    "both, so use `train_idx` and `val_idx` as they are."
)
def other_part_is_the_rest(yours: Any, expected: Any, X: Any) -> bool:
    used = [len(parts.X_train) + len(parts.X_val) for parts in (yours, expected)]
    return used[0] == len(X) > used[1]


@fold_tables.symptom(
    "You get too many rows, because labels repeat in this index and looking one up finds every "
    "row that has it. Select all four parts by position, and leave the index out of it."
)
def repeated_labels(yours: Any, expected: Any, X: Any) -> bool:
    return X.index.has_duplicates and sum(map(len, yours)) > sum(map(len, expected))


@fold_tables.symptom(
    "Both parts of `X` are right, but the parts of `y` are not the labels of those rows. Select "
    "`y_train` with `train_idx` and `y_val` with `val_idx`, just as for `X`."
)
def y_from_other_rows(yours: Any, expected: Any) -> bool:
    return same(yours[:2], expected[:2]) and not same(yours[:1:-1], expected[2:])


@fold_tables.symptom(
    "You take a slice of consecutive rows. A splitter's positions can be scattered, so select "
    "with the whole array of them."
)
def sliced(yours: Any, X: Any) -> bool:
    rows = X.to_numpy()
    return all(
        any(same(part, rows[start : start + len(part)]) for start in range(len(rows)))
        for part in yours[:2]
    )


fold_tables.error_with(
    "[columns]",
    raised="KeyError",
    id="positions_as_columns",
    message="Square brackets on a DataFrame look for columns. You want rows, and you want them by "
    "position.",
)

fold_tables.error_with(
    "index",
    raised="KeyError",
    id="missing_label",
    message="A position is being looked up as an index label, and this index has no such label. "
    "Select by position, in `y` as well as in `X`.",
)


@fold_tables.error("`.iloc` takes square brackets, not round ones.")
def indexer_called(line: str) -> bool:
    return ".iloc(" in line
