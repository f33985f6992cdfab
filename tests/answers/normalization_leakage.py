import copy
import statistics

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, RobustScaler, StandardScaler

from tests.answers import right, wrong


def slips(exercise, template, *rows):
    """Register `template` with each row's settings as an answer with the row's diagnosis."""
    for place, (diagnosis, settings) in enumerate(rows):

        def answer(*given, settings=settings):
            return template(*given, **settings)

        answer.__name__ = f"{template.__name__}_{place}_{diagnosis}"
        wrong(exercise, diagnosis)(answer)


@right("min_max_new_rows")
def range_by_loops(A, B):
    return [[(v - min(col)) / (max(col) - min(col)) for v, col in zip(row, A.T)] for row in B]


@right("min_max_new_rows")
def range_by_pandas(A, B):
    train = pd.DataFrame(A)
    return pd.DataFrame(B).sub(train.min()).div(train.max() - train.min())


@right("min_max_new_rows")
def range_by_slope(A, B):
    slope = 1 / np.ptp(A, axis=0)
    return B * slope - np.sort(A, axis=0)[0] * slope


def ranged(A, B, slip):
    return slip(A, B, range_by_slope(A, B))


slips(
    "min_max_new_rows",
    ranged,
    ("clipped", dict(slip=lambda A, B, z: z.clip(0, 1))),
    ("fractions_cut_off", dict(slip=lambda A, B, z: z.astype(B.dtype))),
    ("runs_backwards", dict(slip=lambda A, B, z: 1 - z)),
    ("wrong_zero", dict(slip=lambda A, B, z: B / np.ptp(A, axis=0))),
    ("wrong_zero", dict(slip=lambda A, B, z: (B - B.min(axis=0)) / np.ptp(A, axis=0))),
    ("range_of_each_row", dict(slip=lambda A, B, z: B - A.min(axis=1))),
    ("builtin_min", dict(slip=lambda A, B, z: B - min(A))),
    ("rounded", dict(slip=lambda A, B, z: z.round(2))),
    ("library_call", dict(slip=lambda A, B, z: MinMaxScaler().fit(A).transform(B))),
)


@right("standardize")
def exact_zero_test(A, B):
    std = A.std(axis=0)
    std[std == 0] = 1
    return (A - A.mean(axis=0)) / std, (B - A.mean(axis=0)) / std


@right("standardize")
def standardise_by_pandas(A, B):
    train = pd.DataFrame(A)
    std = train.std(ddof=0).mask(lambda s: s < 1e-8, 1)
    return ((pd.DataFrame(part) - train.mean()) / std for part in (A, B))


@right("standardize")
def standardise_in_plain_python(A, B):
    numbers = [(sum(v / len(c) for v in c), statistics.pstdev(c) or 1) for c in A.T.tolist()]
    return [[[(v - m) / s for v, (m, s) in zip(row, numbers)] for row in X] for X in (A, B)]


@right("standardize")
def standardise_by_columns(A, B):
    A, B = A.astype(float), B.astype(float)
    for j in range(A.shape[1]):
        mean = A[:, j].mean()
        std = ((A[:, j] ** 2).mean() - mean**2) ** 0.5
        for X in A, B:
            X[:, j] -= mean
            if not np.isclose(std, 0):
                X[:, j] /= std
    return A, B


def each_part(A, B, step):
    return [step(X, A.mean(axis=0), A.std(axis=0)) for X in (A, B)]


def guarded(s):
    return np.where(s == 0, 1, s)


def in_place(X, m, s):
    X -= m
    X /= guarded(s)
    return X


def in_floats(X, m, s):
    return [[float(v - a) / float(b) for v, a, b in zip(row, m, s)] for row in X]


slips(
    "standardize",
    each_part,
    ("test_rows_scale_themselves", dict(step=lambda X, m, s: (X - X.mean(0)) / X.std(0))),
    ("test_rows_scale_themselves", dict(step=lambda X, m, s: (X - m) / guarded(X.std(0)))),
    ("stored_as_integers", dict(step=lambda X, m, s: ((X - m) / guarded(s)).astype(X.dtype))),
    ("constant_column_dropped", dict(step=lambda X, m, s: ((X - m) / s)[:, s > 0])),
    ("divides_by_zero", dict(step=lambda X, m, s: (X - m) / s)),
    ("constant_column_explodes", dict(step=lambda X, m, s: (X - m) / (s + 1e-8))),
    ("constant_column_explodes", dict(step=lambda X, m, s: np.nan_to_num((X - m) / s))),
    ("constant_column_zeroed", dict(step=lambda X, m, s: np.where(s > 0, (X - m) / s, 0))),
    ("constant_column_not_centred", dict(step=lambda X, m, s: np.where(s > 0, (X - m) / s, X))),
    ("one_constant_stops_all", dict(step=lambda X, m, s: (X - m) / s if s.all() else X - m)),
    ("not_divided", dict(step=lambda X, m, s: X - m)),
    ("signs_reversed", dict(step=lambda X, m, s: (m - X) / s)),
    ("not_centred", dict(step=lambda X, m, s: X / s)),
    ("padded_deviation", dict(step=lambda X, m, s: (X - m) / (s + 1e-4))),
    ("wrong_spread", dict(step=lambda X, m, s: (X - m) / s.mean())),
    ("transposed", dict(step=lambda X, m, s: ((X - m) / s).T)),
    ("rounded", dict(step=lambda X, m, s: ((X - m) / s).round(3))),
    ("in_place_on_integers", dict(step=lambda X, m, s: in_place(X.copy(), m, s))),
    ("wrong_axis", dict(step=lambda X, m, s: X - X.mean(axis=1))),
    ("if_on_an_array", dict(step=lambda X, m, s: X - m if s == 0 else (X - m) / s)),
    ("zero_division", dict(step=in_floats)),
)


@wrong("standardize", "changes_input")
def overwrites(A, B):
    m, s = A.mean(axis=0), A.std(axis=0)
    return in_place(A, m, s), in_place(B, m, s)


@wrong("standardize", "learns_from_test_rows")
def pooled(A, B):
    both = np.vstack([A, B])
    return (A - both.mean(0)) / both.std(0), (B - both.mean(0)) / both.std(0)


@wrong("standardize", "test_rows_left_raw")
def train_overwritten_first(A, B):
    A = (A - A.mean(0)) / A.std(0)
    return A, (B - A.mean(0)) / A.std(0)


@wrong("standardize", "test_rows_treated_differently")
def second_only_centred(A, B):
    return exact_zero_test(A, B)[0], B - A.mean(0)


@wrong("standardize", "one_deviation")
def no_axis(A, B):
    std = A.std()
    std[std == 0] = 1
    return A / std, B / std


@wrong("standardize", "wrong_order")
def parts_reversed(A, B):
    return exact_zero_test(A, B)[::-1]


@wrong("standardize", "library_call")
def library_scaler(A, B):
    scaler = StandardScaler().fit(A)
    return scaler.transform(A), scaler.transform(B)


@right("predict_batches")
def batches_in_numpy(model, A, batches):
    for batch in batches:
        yield model.predict((batch - A.mean(0)) / A.std(0))


@right("predict_batches")
def batches_stacked(model, A, batches):
    labels = model.predict(StandardScaler().fit(A).transform(np.vstack(batches)))
    return np.split(labels, np.cumsum([len(b) for b in batches])[:-1])


@right("predict_batches")
def batches_row_by_row(model, A, batches):
    chain = make_pipeline(StandardScaler().fit(A), model)
    return [[int(chain.predict([row])[0]) for row in batch] for batch in batches]


def weekly(model, A, batches, learn_from):
    return [
        model.predict(StandardScaler().fit(learn_from(A, b, batches)).transform(b)) for b in batches
    ]


def reported(model, A, batches, slip):
    return slip(model, A, batches)


slips(
    "predict_batches",
    weekly,
    ("scaler_learns_from_batches", dict(learn_from=lambda A, b, bs: np.vstack([A, b]))),
    ("scaler_learns_from_batches", dict(learn_from=lambda A, b, bs: np.vstack([A, *bs]))),
    ("scaler_learns_from_batches", dict(learn_from=lambda A, b, bs: np.vstack(bs))),
    ("scaler_learns_from_batches", dict(learn_from=lambda A, b, bs: bs[0])),
)
slips(
    "predict_batches",
    reported,
    ("batches_missing", dict(slip=lambda m, A, bs: batches_stacked(m, A, bs[:1]))),
    ("predicts_training_rows", dict(slip=lambda m, A, bs: batches_stacked(m, A, [A] * len(bs)))),
    ("scaler_never_fitted", dict(slip=lambda m, A, bs: StandardScaler().transform(bs[0]))),
    ("fitted_model_cloned", dict(slip=lambda m, A, bs: batches_stacked(clone(m), A, bs))),
)


@right("scaled_cv_scores")
def same_model_every_fold(model, X, y, cv):
    scaler, scores = StandardScaler(), []
    for train, val in cv.split(X, y):
        model.fit(scaler.fit_transform(X[train]), y[train])
        scores.append(accuracy_score(y[val], model.predict(scaler.transform(X[val]))))
    return np.array(scores)


@right("scaled_cv_scores")
def pipeline_in_a_loop(model, X, y, cv):
    for train, val in cv.split(X, y):
        chain = make_pipeline(StandardScaler(), copy.deepcopy(model))
        yield chain.fit(X[train], y[train]).score(X[val], y[val])


@right("scaled_cv_scores")
def whole_table_and_masks(model, X, y, cv):
    scores = []
    for train, val in reversed(list(copy.deepcopy(cv).split(X, y))):
        mask = np.isin(np.arange(len(y)), train)
        Z = (X - X[mask].mean(0)) / X[mask].std(0)
        fitted = type(model)(**model.get_params()).fit(Z[mask], y[mask])
        scores.insert(0, (fitted.predict(Z) == y)[val].mean())
    return scores


@right("scaled_cv_scores")
def frames_then_a_final_fit(model, X, y, cv):
    table, labels, scores = pd.DataFrame(X), pd.Series(y), {}
    for fold, (train, val) in enumerate(cv.split(table, labels)):
        Z = (table - table.iloc[train].mean()) / table.iloc[train].std()
        fitted = clone(model).fit(Z.iloc[train], labels.iloc[train])
        print(fitted.score(Z.iloc[train], labels.iloc[train]))
        scores[fold] = np.mean([fitted.predict(Z.iloc[[i]])[0] == y[i] for i in val])
    model.fit(StandardScaler().fit_transform(X), y)
    return pd.Series(scores)


def by(rows, *parts):
    return [(part - rows.mean(0)) / rows.std(0) for part in parts]


def loop(
    model,
    X,
    y,
    cv,
    scale=lambda X, A, B: by(A, A, B),
    folds=lambda cv, X, y: cv.split(X, y),
    fit=lambda model, A, a: clone(model).fit(A, a),
    score=lambda fitted, A, a, B, b: fitted.score(B, b),
    finish=list,
):
    scores = []
    for train, val in folds(cv, X, y):
        A, B = scale(X, X[train], X[val])
        scores.append(score(fit(model, A, y[train]), A, y[train], B, y[val]))
    return finish(scores)


def through(scaler, *parts):
    return [scaler.transform(part) for part in parts]


def all_rows_spread(X, A, B):
    return (A - A.mean(0)) / X.std(0), (B - A.mean(0)) / X.std(0)


def own_spread(X, A, B):
    return by(A, A)[0], (B - A.mean(0)) / B.std(0)


REACH = "validation_rows_reach_training"
slips(
    "scaled_cv_scores",
    loop,
    ("scaled_before_the_folds", dict(scale=lambda X, A, B: by(X, A, B))),
    ("scaled_before_the_folds", dict(scale=lambda X, A, B: by(np.vstack([A, B]), A, B))),
    ("scaled_before_the_folds", dict(scale=all_rows_spread)),
    ("scaler_fitted_on_validation_rows", dict(scale=lambda X, A, B: by(B, A, B))),
    (REACH, dict(scale=lambda X, A, B: through(MinMaxScaler().fit(X), A, B))),
    (REACH, dict(scale=lambda X, A, B: through(RobustScaler().fit(X), A, B))),
    (REACH, dict(scale=lambda X, A, B: by(np.vstack([A, B[:1]]), A, B))),
    ("training_rows_left_raw", dict(scale=lambda X, A, B: (A, B))),
    ("not_standardised", dict(scale=lambda X, A, B: through(MinMaxScaler().fit(A), A, B))),
    ("not_standardised", dict(scale=lambda X, A, B: (A - A.mean(0), B - A.mean(0)))),
    ("not_standardised", dict(scale=lambda X, A, B: by(A.ravel(), A, B))),
    ("not_the_training_rows", dict(scale=lambda X, A, B: through(Normalizer().fit(A), A, B))),
    ("validation_rows_left_raw", dict(scale=lambda X, A, B: by(A, A) + [B])),
    ("validation_rows_scale_themselves", dict(scale=lambda X, A, B: by(A, A) + by(B, B))),
    ("validation_rows_scaled_differently", dict(scale=lambda X, A, B: by(A, A) + by(X, B))),
    ("validation_rows_scaled_differently", dict(scale=own_spread)),
    ("used_before_fitting", dict(scale=lambda X, A, B: through(StandardScaler(), A, B))),
    ("own_folds", dict(folds=lambda cv, X, y: KFold(3).split(X))),
    ("own_folds", dict(folds=lambda cv, X, y: KFold(5).split(X))),
    ("too_many_own_folds", dict(folds=lambda cv, X, y: KFold(10).split(X))),
    ("parts_swapped", dict(folds=lambda cv, X, y: [f[::-1] for f in cv.split(X, y)])),
    ("folds_missing", dict(folds=lambda cv, X, y: list(cv.split(X, y))[:1])),
    ("split_without_labels", dict(folds=lambda cv, X, y: cv.split(X))),
    ("splitter_misused", dict(folds=lambda cv, X, y: cv)),
    ("pandas_on_arrays", dict(folds=lambda cv, X, y: X.iloc)),
    ("model_not_used", dict(fit=lambda m, A, a: LogisticRegression().fit(A, a))),
    ("labels_of_other_rows", dict(fit=lambda m, A, a: m.fit(A, np.sort(a)))),
    ("never_predicts", dict(score=lambda m, A, a, B, b: 1.0)),
    ("scores_other_rows", dict(score=lambda m, A, a, B, b: m.score(A, a))),
    ("rows_and_labels_differ", dict(score=lambda m, A, a, B, b: m.score(B, a))),
    ("error_rates", dict(score=lambda m, A, a, B, b: np.mean(m.predict(B) != b))),
    ("not_a_share_of_the_fold", dict(score=lambda m, A, a, B, b: np.sum(m.predict(B) == b))),
    ("not_accuracy", dict(score=lambda m, A, a, B, b: f1_score(b, m.predict(B)))),
    ("not_one_score_a_fold", dict(finish=lambda scores: scores[-1:])),
    ("wrong_shape", dict(finish=np.mean)),
    ("percent", dict(finish=lambda scores: 100 * np.array(scores))),
)


@wrong("scaled_cv_scores", "scaled_before_the_folds")
def the_tutorial_way(model, X, y, cv):
    return cross_val_score(model, StandardScaler().fit_transform(X), y, cv=cv)


@wrong("scaled_cv_scores", "library_call")
def library_loop(model, X, y, cv):
    return cross_val_score(make_pipeline(StandardScaler(), model), X, y, cv=cv, n_jobs=-1)


@wrong("scaled_cv_scores", "scaler_from_another_fold")
def first_scaler_kept(model, X, y, cv):
    first, _ = next(cv.split(X, y))
    return loop(model, X, y, cv, scale=lambda X, A, B: by(X[first], A, B))


@wrong("scaled_cv_scores", "scaled_before_the_folds")
def scaler_fitted_once(model, X, y, cv):
    scaler = StandardScaler().fit(X)
    return loop(model, X, y, cv, scale=lambda X, A, B: through(scaler, A, B))


@wrong("scaled_cv_scores", REACH)
def scaler_never_forgets(model, X, y, cv):
    scaler = StandardScaler()
    return loop(model, X, y, cv, scale=lambda X, A, B: through(scaler.partial_fit(A), A, B))


@wrong("scaled_cv_scores", "model_fitted_on_all_rows")
def one_fit(model, X, y, cv):
    [Z] = by(X, X)
    model.fit(Z, y)
    return [model.score(Z[val], y[val]) for _, val in cv.split(X, y)]


@right("oversampled_folds")
def folds_by_loops(X, y, cv, copies):
    for train, val in cv.split(X, y):
        yield [i for i in train for _ in range(copies if y[i] else 1)], list(val)


@right("oversampled_folds")
def folds_by_tiling(X, y, cv, copies):
    return [(np.r_[t, np.tile(t[y[t] == 1], copies - 1)], v) for t, v in cv.split(X, y)]


@right("oversampled_folds")
def folds_by_filtering(X, y, cv, copies):
    rows = pd.Series(y).index.repeat(1 + y * (copies - 1))
    return [[rows[rows.isin(train)], val] for train, val in cv.split(X, y)]


def repeated(X, y, cv, copies, pair):
    return [pair(t, v, y, copies) for t, v in cv.split(X, y)]


def grown(rows, y, copies):
    return np.repeat(rows, np.where(y[rows] == 1, copies, 1))


def all_but(val, y):
    return np.setdiff1d(np.arange(len(y)), val)


slips(
    "oversampled_folds",
    repeated,
    ("pairs_reversed", dict(pair=lambda t, v, y, c: (v, grown(t, y, c)))),
    ("row_on_both_sides", dict(pair=lambda t, v, y, c: (np.r_[t, np.flatnonzero(y)], v))),
    ("validation_rows_repeated", dict(pair=lambda t, v, y, c: (grown(t, y, c), grown(v, y, c)))),
    ("extra_training_rows", dict(pair=lambda t, v, y, c: (grown(all_but(v, y), y, c), v))),
    ("nothing_repeated", dict(pair=lambda t, v, y, c: (t, v))),
    ("negatives_not_once", dict(pair=lambda t, v, y, c: (np.repeat(t, c), v))),
    ("negatives_not_once", dict(pair=lambda t, v, y, c: (grown(t, 1 - y, c), v))),
    ("one_copy_too_many", dict(pair=lambda t, v, y, c: (grown(t, y, c + 1), v))),
    ("wrong_number_of_copies", dict(pair=lambda t, v, y, c: (grown(t, y, 3), v))),
    ("lengths_differ", dict(pair=lambda t, v, y, c: (t[y == 1], v))),
)


@wrong("oversampled_folds", "not_one_pair_a_fold")
def first_pair_only(X, y, cv, copies):
    return folds_by_tiling(X, y, cv, copies)[:1]


@wrong("oversampled_folds", "positions_in_a_larger_table")
def splits_the_larger_table(X, y, cv, copies):
    rows = grown(np.arange(len(y)), y, copies)
    return cv.split(X[rows], y[rows])


@wrong("oversampled_folds", "other_folds")
def always_unshuffled(X, y, cv, copies):
    return folds_by_tiling(X, y, KFold(cv.get_n_splits()), copies)


@wrong("oversampled_folds", "labels_not_passed")
def splits_without_labels(X, y, cv, copies):
    return [(grown(train, y, copies), val) for train, val in cv.split(X)]


@right("tampering_effect")
def effect_by_loops(prepare, X, y, train, val):
    rows, labels = X.tolist(), y.tolist()
    for i in val:
        rows[i], labels[i] = [v + 100 for v in rows[i]], 0 if labels[i] else 1
    a, b = prepare(X, y, train), prepare(np.array(rows), np.array(labels), train)
    return max(abs(p - q) for p, q in zip(a.flat, b.flat))


@right("tampering_effect")
def effect_by_masks(prepare, X, y, train, val):
    held = np.isin(np.arange(len(y)), val)
    after = prepare(X=X + 100 * held[:, None], y=np.where(held, y == 0, y), train_idx=train)
    return np.linalg.norm((prepare(X, y, train) - after).ravel(), np.inf)


@right("tampering_effect")
def effect_on_one_copy(prepare, X, y, train, val):
    X, y = np.array(X), np.array(y)
    before = pd.DataFrame(prepare(X, y, train))
    X[val] += 100
    y[val] ^= 1
    return (before - prepare(X, y, train)).abs().max().max()


def tamper(
    prepare,
    X,
    y,
    train,
    val,
    values=lambda X: X + 100,
    labels=lambda y: 1 - y,
    rows=lambda train, val: val,
    call=lambda prepare, X, y, train: prepare(X, y, train),
    gap=lambda a, b: np.abs(a - b).max(),
):
    X2, y2, chosen = X.copy(), y.copy(), rows(train, val)
    X2[chosen], y2[chosen] = values(X[chosen]), labels(y[chosen])
    return gap(call(prepare, X, y, train), call(prepare, X2, y2, train))


slips(
    "tampering_effect",
    tamper,
    ("nothing_to_compare", dict(values=np.copy, labels=np.copy)),
    ("other_rows_tampered", dict(rows=lambda train, val: train)),
    ("other_rows_tampered", dict(rows=lambda train, val: slice(None))),
    ("values_not_raised", dict(values=np.copy)),
    ("values_not_raised", dict(values=lambda X: X * 100)),
    ("values_not_raised", dict(values=lambda X: X - 100)),
    ("values_not_raised", dict(values=lambda X: 100)),
    ("labels_not_flipped", dict(labels=np.copy)),
    ("labels_not_flipped", dict(labels=np.invert)),
    ("labels_not_flipped", dict(labels=np.ones_like)),
    ("part_of_the_table", dict(call=lambda p, X, y, t: p(X[1:], y[1:], t[t < len(y) - 1]))),
    ("prepare_miscalled", dict(call=lambda prepare, X, y, train: prepare(X, y))),
    ("wrong_comparison", dict(gap=lambda a, b: abs((a - b).max()))),
    ("wrong_comparison", dict(gap=lambda a, b: np.abs(a - b).min())),
    ("builtin_max", dict(gap=lambda a, b: max(abs(a - b)))),
)
