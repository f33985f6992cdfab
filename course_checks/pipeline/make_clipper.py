"""A transformer that learns its limits in `fit`."""

from typing import Any

import numpy as np
from sklearn.base import clone

from course_checks import Answer, Array, Cases, Exercise, Facts, Rng, same, shapes

make_clipper = Exercise(
    "make_clipper",
    section="A step of your own",
    returns=shapes.table,
    form="a transformer that gives back a table of the same shape, clipped",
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
    first, alone = (np.array(clipper.transform(rows)) for rows in (X_new, X_new[:1].copy()))
    facts = dict(result=first, alone=alone, returns_self=returns_self)
    try:
        copied = clone(clipper)
    except (AttributeError, RuntimeError, TypeError):
        return facts | dict(clones=False, refitted=[], kept=[])
    copied.fit(X_train + 1000, y)
    kept = np.array(clipper.transform(X_new))
    copied.fit(X_train, y)
    refitted = copied.transform(X_new)
    return facts | dict(clones=True, refitted=refitted, kept=kept)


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
    "The limits come from the training rows and the new rows together. That is a leak. Only the "
    "rows given to `fit` may set them.",
    central=True,
)
def learns_from_both(yours: Array, X_train: Array, X_new: Array, share: float) -> bool:
    return same(yours, clipped(X_new, np.vstack([X_train, X_new]), share, 1 - share))


@make_clipper.symptom(
    "The limits still come from the rows being transformed, so one row's result depends on the "
    "rest of its batch. Learn them in `fit`, and only apply them in `transform`.",
    central=True,
)
def learns_in_transform(yours: Array, alone: Any, X_new: Array, share: float) -> bool:
    depends_on_batch = yours.shape == X_new.shape and not same(yours[:1], alone)
    return depends_on_batch or same(yours, clipped(X_new, X_new, share, 1 - share))


@make_clipper.fault(
    "A whole batch comes out right, and a single row does not. `transform` has to treat every row "
    "alike, and return a 2-D table however few rows it is given."
)
def single_row_differs(yours: Array, alone: Any, expected: Array) -> bool:
    return same(yours, expected) and not same(yours[:1], alone)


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
    "Values between the limits are right, and those beyond them are not. A value below the low "
    "limit becomes that limit, and one above the high limit becomes that one."
)
def outliers_not_at_limits(yours: Array, expected: Array, X_new: Array) -> bool:
    inside = expected == X_new
    return same(yours[inside], X_new[inside]) and not other_limits(yours, X_new)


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


make_clipper.error_with(
    "fit() takes 2 positional",
    id="fit_takes_no_labels",
    message="A Pipeline passes the labels to every step. Keep `y=None` in `fit`, although it goes "
    "unused.",
)
make_clipper.error_with(
    "'numpy.ndarray' object has no attribute 'share'",
    id="returns_the_class",
    message="Return a clipper made from the class, as in `Clipper(share)`, not the class.",
)
make_clipper.error_with(
    "could not be broadcast",
    id="limits_misshapen",
    message="Your limits do not line up with the columns. Take the quantiles with `axis=0`, which "
    "gives one low limit and one high limit for each column.",
)

make_clipper.error_with(
    "Quantiles must be in the range",
    id="percent_for_share",
    message="`np.quantile` takes shares from 0 to 1, not percent. Give it `share` and `1 - share`.",
)
