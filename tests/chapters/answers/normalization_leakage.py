"""Model-labelled answers, as learners might write them."""

import copy
import math
import statistics
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import stats
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import (
    KFold,
    cross_val_score,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, RobustScaler, StandardScaler

from tests.chapters.answers import right, wrong


# min_max_new_rows ---------------------------------------------------------------------------------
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


@right("min_max_new_rows")
def nested_lists(X_train, X_new):
    return [[(v - min(c)) / (max(c) - min(c)) for v, c in zip(row, X_train.T)] for row in X_new]


@right("min_max_new_rows")
def sorts_the_columns(X_train, X_new):
    ordered = np.sort(X_train, axis=0)
    return 1 - (ordered[-1] - X_new) / (ordered[-1] - ordered[0])


@right("min_max_new_rows")
def diagonal_matrix(X_train, X_new):
    return (X_new - X_train.min(0)) @ np.diag(1 / np.ptp(X_train, axis=0))


def slips(exercise, template, *rows):
    """Register `template` with each row's settings as an answer with the row's diagnosis."""
    for place, (diagnosis, settings) in enumerate(rows):

        def answer(*given, settings=settings):
            return template(*given, **settings)

        answer.__name__ = f"{template.__name__}_{place}_{diagnosis}"
        wrong(exercise, diagnosis)(answer)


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


@wrong("min_max_new_rows", "divides_by_maximum")
def divides_by_the_maximum(X_train, X_new):
    return (X_new - X_train.min(axis=0)) / X_train.max(axis=0)


@wrong("min_max_new_rows", "divisor_without_brackets")
def forgets_the_brackets(X_train, X_new):
    low, high = X_train.min(axis=0), X_train.max(axis=0)
    return (X_new - low) / high - low


@wrong("min_max_new_rows", "wrong_zero")
def subtracts_the_new_minimum(X_train, X_new):
    return (X_new - X_new.min(axis=0)) / np.ptp(X_train, axis=0)


@wrong("min_max_new_rows", "range_of_both")
def stacks_old_and_new(X_train, X_new):
    both = np.vstack([X_train, X_new])
    return (X_new - both.min(axis=0)) / np.ptp(both, axis=0)


@wrong("min_max_new_rows", "wrong_zero")
def centres_on_the_mean(X_train, X_new):
    return (X_new - X_train.mean(axis=0)) / np.ptp(X_train, axis=0)


@wrong("min_max_new_rows", "rounded")
def rounds_like_the_lesson(X_train, X_new):
    return ((X_new - X_train.min(axis=0)) / np.ptp(X_train, axis=0)).round(2)


# standardize --------------------------------------------------------------------------------------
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


@right("standardize")
def statistics_module(X_train, X_test):
    columns = X_train.T.astype(float).tolist()
    mean = [statistics.fmean(c) for c in columns]
    spread = [statistics.pstdev(c) or 1 for c in columns]
    return [(X_train - mean) / spread, (X_test - mean) / spread]


@right("standardize")
def stacks_then_splits(X_train, X_test):
    spread = np.where(np.ptp(X_train, axis=0) == 0, 1, X_train.std(0))
    return np.split((np.vstack([X_train, X_test]) - X_train.mean(0)) / spread, [len(X_train)])


@right("standardize")
def divides_where_it_can(X_train, X_test):
    spread = X_train.std(0)
    centred = [part - X_train.mean(0) for part in (X_train, X_test)]
    return tuple(np.divide(c, spread, out=c, where=spread > 1e-12) for c in centred)


@right("standardize")
def st_r_statistics(X_train, X_test):
    ms = [(statistics.mean(c), statistics.pstdev(c) or 1) for c in X_train.T.tolist()]
    return [
        [[(v - m) / s for v, (m, s) in zip(row, ms)] for row in A.tolist()]
        for A in (X_train, X_test)
    ]


@right("standardize")
def st_r_frames(X_train, X_test):
    a, b = pd.DataFrame(X_train), pd.DataFrame(X_test)
    s = a.std(ddof=0).where(a.nunique() > 1, 1)
    return a.sub(a.mean()).div(s), b.sub(a.mean()).div(s)


@right("standardize")
def st_r_generator(X_train, X_test):
    for A in (X_train, X_test):
        c = A - X_train.mean(0)
        yield np.divide(c, X_train.std(0), out=c, where=np.ptp(X_train, axis=0) > 0)


@right("standardize")
def st_r_stack_slice(X_train, X_test):
    n = len(X_train)
    A = np.vstack([X_train, X_test]).astype(float)
    A -= A[:n].mean(0)
    vary = (X_train != X_train[0]).any(0)
    A[:, vary] /= np.linalg.norm(A[:n, vary], axis=0) / math.sqrt(n)
    return A[:n], A[n:]


@right("standardize")
def st_r_own_class(X_train, X_test):
    class StandardScaler:
        def fit(self, A):
            self.m = A.mean(0)
            self.w = np.diag([1 / c.std() if len(set(c)) > 1 else 1.0 for c in A.T])
            return self

        def transform(self, A):
            return (A - self.m) @ self.w

    return map(StandardScaler().fit(X_train).transform, (X_train, X_test))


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


@wrong("standardize", "in_place_on_integers")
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


@wrong("standardize", "variance_for_deviation")
def divides_by_the_variance(X_train, X_test):
    mean, spread = X_train.mean(0), X_train.var(0)
    spread[spread == 0] = 1
    return (X_train - mean) / spread, (X_test - mean) / spread


@wrong("standardize", "deviation_at_least_one")
def floors_the_deviation_at_one(X_train, X_test):
    mean, spread = X_train.mean(0), np.maximum(X_train.std(0), 1)
    return (X_train - mean) / spread, (X_test - mean) / spread


@wrong("standardize", "test_rows_left_raw")
def overwrites_the_training_rows_first(X_train, X_test):
    X_train = (X_train - X_train.mean(0)) / np.where(X_train.std(0) == 0, 1, X_train.std(0))
    X_test = (X_test - X_train.mean(0)) / np.where(X_train.std(0) == 0, 1, X_train.std(0))
    return X_train, X_test


@wrong("standardize", "constant_column_not_centred")
def skips_constant_columns(X_train, X_test):
    a, b = X_train.astype(float), X_test.astype(float)
    for j in range(a.shape[1]):
        mean, spread = a[:, j].mean(), a[:, j].std()
        if spread > 0:
            a[:, j], b[:, j] = (a[:, j] - mean) / spread, (b[:, j] - mean) / spread
    return a, b


@wrong("standardize", "one_constant_stops_all")
def one_constant_column_stops_all_division(X_train, X_test):
    mean, spread = X_train.mean(0), X_train.std(0)
    if (spread == 0).any():
        spread = 1
    return (X_train - mean) / spread, (X_test - mean) / spread


@wrong("standardize", "test_rows_scale_themselves")
def test_rows_get_their_own_mean(X_train, X_test):
    spread = np.where(X_train.std(0) == 0, 1, X_train.std(0))
    return (X_train - X_train.mean(0)) / spread, (X_test - X_test.mean(0)) / spread


@wrong("standardize", "first_column_only")
def returns_inside_the_loop(X_train, X_test):
    a, b = np.zeros(X_train.shape), np.zeros(X_test.shape)
    for j in range(a.shape[1]):
        mean, spread = X_train[:, j].mean(), X_train[:, j].std() or 1
        a[:, j], b[:, j] = (X_train[:, j] - mean) / spread, (X_test[:, j] - mean) / spread
        return a, b


@wrong("standardize", "test_rows_scale_themselves")
def st_own_stats(X_train, X_test):
    return tuple(np.nan_to_num(stats.zscore(A)) for A in (X_train, X_test))


@wrong("standardize", "learns_from_test_rows")
def st_pooled(X_train, X_test):
    A = np.r_[X_train, X_test]
    s = A.std(0)
    Z = (A - A.mean(0)) / np.where(s == 0, 1, s)
    return np.split(Z, [len(X_train)])


@wrong("standardize", "sample_deviation")
def st_pandas_ddof(X_train, X_test):
    a, b = pd.DataFrame(X_train), pd.DataFrame(X_test)
    s = a.std().replace(0, 1)
    return ((a - a.mean()) / s).values, ((b - a.mean()) / s).values


@wrong("standardize", "constant_column_explodes")
def st_epsilon(X_train, X_test):
    m, s = X_train.mean(0), X_train.std(0) + 1e-8
    return (X_train - m) / s, (X_test - m) / s


@wrong("standardize", "stored_as_integers")
def st_int_copy(X_train, X_test):
    a, b = X_train.copy(), X_test.copy()
    for j in range(a.shape[1]):
        m, s = X_train[:, j].mean(), X_train[:, j].std() or 1
        a[:, j] = (a[:, j] - m) / s
        b[:, j] = (b[:, j] - m) / s
    return a, b


@wrong("standardize", "deviation_at_least_one")
def st_clamp_one(X_train, X_test):
    m, s = X_train.mean(0), np.maximum(X_train.std(0), 1)
    return (X_train - m) / s, (X_test - m) / s


@wrong("standardize", "test_rows_left_raw")
def st_rebound(X_train, X_test):
    def sd(A):
        return np.where(A.std(0) == 0, 1, A.std(0))

    X_train = (X_train - X_train.mean(0)) / sd(X_train)
    X_test = (X_test - X_train.mean(0)) / sd(X_train)
    return X_train, X_test


@wrong("standardize", "one_constant_stops_all")
def st_any_constant(X_train, X_test):
    m, s = X_train.mean(0), X_train.std(0)
    if (s == 0).any():
        return X_train - m, X_test - m
    return (X_train - m) / s, (X_test - m) / s


# predict_batches ----------------------------------------------------------------------------------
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


@right("predict_batches")
def predicts_once_and_splits(model, X_train, batches):
    labels = model.predict(StandardScaler().fit(X_train).transform(np.vstack(batches)))
    return np.split(labels, np.cumsum([len(b) for b in batches])[:-1])


@right("predict_batches")
def one_row_at_a_time(model, X_train, batches):
    scaler = StandardScaler().fit(X_train)
    return [[model.predict(scaler.transform([row]))[0] for row in batch] for batch in batches]


@right("predict_batches")
def joins_the_fitted_parts(model, X_train, batches):
    return list(map(make_pipeline(StandardScaler().fit(X_train), model).predict, batches))


def weekly(model, A, batches, learn_from):
    return [
        model.predict(StandardScaler().fit(learn_from(A, b, batches)).transform(b)) for b in batches
    ]


slips(
    "predict_batches",
    weekly,
    ("scaler_learns_from_batches", dict(learn_from=lambda A, b, bs: np.vstack([A, b]))),
    ("scaler_learns_from_batches", dict(learn_from=lambda A, b, bs: np.vstack([A, *bs]))),
    ("scaler_learns_from_batches", dict(learn_from=lambda A, b, bs: np.vstack(bs))),
    ("scaler_learns_from_batches", dict(learn_from=lambda A, b, bs: bs[0])),
)


def reported(model, A, batches, slip):
    return slip(model, A, batches)


slips(
    "predict_batches",
    reported,
    ("batches_missing", dict(slip=lambda m, A, bs: batches_stacked(m, A, bs[:1]))),
    ("predicts_training_rows", dict(slip=lambda m, A, bs: batches_stacked(m, A, [A] * len(bs)))),
    ("scaler_never_fitted", dict(slip=lambda m, A, bs: StandardScaler().transform(bs[0]))),
    ("fitted_model_cloned", dict(slip=lambda m, A, bs: batches_stacked(clone(m), A, bs))),
)


@wrong("predict_batches", "batch_scales_itself")
def fits_then_refits(model, X_train, batches):
    scaler = StandardScaler().fit(X_train)
    return [model.predict(scaler.fit_transform(batch)) for batch in batches]


@wrong("predict_batches", "scaler_learns_from_batches")
def updates_the_scaler_each_week(model, X_train, batches):
    scaler = StandardScaler().fit(X_train)
    return [model.predict(scaler.partial_fit(batch).transform(batch)) for batch in batches]


@wrong("predict_batches", "scaler_learns_from_batches")
def fits_on_the_first_batch(model, X_train, batches):
    scaler = StandardScaler().fit(batches[0])
    return [model.predict(scaler.transform(batch)) for batch in batches]


@wrong("predict_batches", "batches_left_raw")
def throws_the_scaled_rows_away(model, X_train, batches):
    scaler, predictions = StandardScaler().fit(X_train), []
    for batch in batches:
        scaler.transform(batch)
        predictions.append(model.predict(batch))
    return predictions


@wrong("predict_batches", "predicts_training_rows")
def predicts_the_training_rows(model, X_train, batches):
    return [model.predict(StandardScaler().fit_transform(X_train)) for batch in batches]


@wrong("predict_batches", "batches_run_together")
def extends_the_list(model, X_train, batches):
    scaler, predictions = StandardScaler().fit(X_train), []
    for batch in batches:
        predictions.extend(model.predict(scaler.transform(batch)))
    return predictions


@wrong("predict_batches", "last_batch_only")
def keeps_only_the_last_batch(model, X_train, batches):
    scaler = StandardScaler().fit(X_train)
    for batch in batches:
        predictions = model.predict(scaler.transform(batch))
    return predictions


# scaled_cv_scores ---------------------------------------------------------------------------------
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


@right("scaled_cv_scores")
def pipeline_in_a_loop_2(model, X, y, cv):
    chain = make_pipeline(StandardScaler(), model)
    return [clone(chain).fit(X[t], y[t]).score(X[v], y[v]) for t, v in cv.split(X, y)]


@right("scaled_cv_scores")
def predicts_every_row_and_keeps_some(model, X, y, cv):
    scores = []
    for train, val in cv.split(X, y):
        Z = (X - X[train].mean(0)) / X[train].std(0)
        scores.append((clone(model).fit(Z[train], y[train]).predict(Z) == y)[val].mean())
    return np.array(scores)


@right("scaled_cv_scores")
def validates_row_by_row(model, X, y, cv):
    scores = []
    for train, val in cv.split(X, y):
        scaler = StandardScaler()
        fitted = clone(model).fit(scaler.fit_transform(X[train]), y[train])
        hits = [fitted.predict(scaler.transform(X[[i]]))[0] == y[i] for i in val]
        scores.append(sum(hits) / len(hits))
    return tuple(scores)


@right("scaled_cv_scores")
def sc_r_pipeline_jobs(model, X, y, cv):
    def one(a, b):
        return make_pipeline(StandardScaler(), clone(model)).fit(X[a], y[a]).score(X[b], y[b])

    return Parallel(n_jobs=2)(delayed(one)(a, b) for a, b in cv.split(X, y))


@right("scaled_cv_scores")
def sc_r_pandas(model, X, y, cv):
    df, t, out = pd.DataFrame(X), pd.Series(y), []
    for a, b in cv.split(df, t):
        Z = (df - df.iloc[a].mean()) / df.iloc[a].std(ddof=0)
        out.append(copy.deepcopy(model).fit(Z.iloc[a], t.iloc[a]).score(Z.iloc[b], t.iloc[b]))
    return pd.Series(out)


@right("scaled_cv_scores")
def sc_r_yield_train_score(model, X, y, cv):
    for a, b in cv.split(X, y):
        A, B = st_r_stack_slice(X[a], X[b])
        m = clone(model).fit(A, y[a])
        print("train accuracy", m.score(A, y[a]))
        yield m.score(B, y[b])


@right("scaled_cv_scores")
def sc_r_predict_all(model, X, y, cv):
    out = []
    for a, b in cv.split(X, y):
        Z = StandardScaler().fit(X[a]).transform(X)
        out.append((clone(model).fit(Z[a], y[a]).predict(Z) == y)[b].mean())
    return np.array(out)


@right("scaled_cv_scores")
def sc_r_threads_rowwise(model, X, y, cv):
    def one(fold):
        a, b = fold
        s = StandardScaler()
        m = clone(model).fit(s.fit_transform(X[a]), y[a])
        return sum(m.predict(s.transform(X[[i]]))[0] == y[i] for i in b) / len(b)

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(one, cv.split(X, y)))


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


@wrong("scaled_cv_scores", "scaled_before_the_folds")
def overwrites_the_table(model, X, y, cv):
    scores = []
    for train, val in cv.split(X, y):
        X = StandardScaler().fit(X).transform(X)
        scores.append(clone(model).fit(X[train], y[train]).score(X[val], y[val]))
    return scores


@wrong("scaled_cv_scores", "validation_rows_reach_training")
def one_scaler_accumulates(model, X, y, cv):
    scaler, scores = StandardScaler(), []
    for train, val in cv.split(X, y):
        Z = scaler.partial_fit(X[train]).transform(X)
        scores.append(clone(model).fit(Z[train], y[train]).score(Z[val], y[val]))
    return scores


@wrong("scaled_cv_scores", "model_fitted_on_all_rows")
def fits_the_model_on_the_whole_table(model, X, y, cv):
    scores = []
    for train, val in cv.split(X, y):
        Z = StandardScaler().fit(X[train]).transform(X)
        scores.append(clone(model).fit(Z, y).score(Z[val], y[val]))
    return scores


@wrong("scaled_cv_scores", "scores_every_row")
def scores_the_whole_table(model, X, y, cv):
    scores = []
    for train, val in cv.split(X, y):
        Z = StandardScaler().fit(X[train]).transform(X)
        scores.append(clone(model).fit(Z[train], y[train]).score(Z, y))
    return scores


@wrong("scaled_cv_scores", "parts_swapped")
def unpacks_the_fold_backwards(model, X, y, cv):
    scores = []
    for val, train in cv.split(X, y):
        Z = StandardScaler().fit(X[train]).transform(X)
        scores.append(clone(model).fit(Z[train], y[train]).score(Z[val], y[val]))
    return scores


@wrong("scaled_cv_scores", "always_perfect")
def scores_against_its_own_predictions(model, X, y, cv):
    scores = []
    for train, val in cv.split(X, y):
        Z = StandardScaler().fit(X[train]).transform(X)
        fitted = clone(model).fit(Z[train], y[train])
        scores.append(fitted.score(Z[val], fitted.predict(Z[val])))
    return scores


@wrong("scaled_cv_scores", "scaled_before_the_folds")
def sc_numpy_first(model, X, y, cv):
    Z = (X - X.mean(0)) / X.std(0)
    return [clone(model).fit(Z[a], y[a]).score(Z[b], y[b]) for a, b in cv.split(X, y)]


@wrong("scaled_cv_scores", "validation_rows_scale_themselves")
def sc_zscore_each(model, X, y, cv):
    return [
        clone(model).fit(stats.zscore(X[a]), y[a]).score(stats.zscore(X[b]), y[b])
        for a, b in cv.split(X, y)
    ]


@wrong("scaled_cv_scores", "scaled_before_the_folds")
def sc_pandas_first(model, X, y, cv):
    df, out = pd.DataFrame(X), []
    for a, b in cv.split(X, y):
        Z = ((df - df.mean()) / df.std()).values
        out.append(clone(model).fit(Z[a], y[a]).score(Z[b], y[b]))
    return out


@wrong("scaled_cv_scores", "validation_rows_left_raw")
def sc_raw_val(model, X, y, cv):
    out = []
    for a, b in cv.split(X, y):
        m = clone(model).fit(StandardScaler().fit_transform(X[a]), y[a])
        out.append(accuracy_score(y[b], m.predict(X[b])))
    return out


@wrong("scaled_cv_scores", "scaled_before_the_folds")
def sc_global_std(model, X, y, cv):
    out = []
    for a, b in cv.split(X, y):
        Z = (X - X[a].mean(0)) / X.std(0)
        out.append(clone(model).fit(Z[a], y[a]).score(Z[b], y[b]))
    return out


@wrong("scaled_cv_scores", "scaler_from_another_fold")
def sc_first_fold_scaler(model, X, y, cv):
    s, out = None, []
    for a, b in cv.split(X, y):
        if s is None:
            s = StandardScaler().fit(X[a])
        out.append(clone(model).fit(s.transform(X[a]), y[a]).score(s.transform(X[b]), y[b]))
    return out


@wrong("scaled_cv_scores", "not_standardised")
def sc_no_axis(model, X, y, cv):
    out = []
    for a, b in cv.split(X, y):
        Z = (X - np.mean(X[a])) / np.std(X[a])
        out.append(clone(model).fit(Z[a], y[a]).score(Z[b], y[b]))
    return out


@wrong("scaled_cv_scores", "validation_rows_reach_training")
def sc_write_back(model, X, y, cv):
    Z, out = X.astype(float), []
    for a, b in cv.split(X, y):
        s = StandardScaler()
        Z[a] = s.fit_transform(Z[a])
        out.append(clone(model).fit(Z[a], y[a]).score(s.transform(Z[b]), y[b]))
    return out


# oversampled_folds --------------------------------------------------------------------------------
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


@right("oversampled_folds")
def filters_the_repeated_rows(X, y, cv, copies):
    rows = np.repeat(np.arange(len(y)), np.where(y == 1, copies, 1))
    return [(rows[np.isin(rows, t)], v) for t, v in cv.split(X, y)]


@right("oversampled_folds")
def plain_lists_backwards(X, y, cv, copies):
    return [
        [[i for i in t[::-1] for _ in range(copies if y[i] else 1)], list(v)[::-1]]
        for t, v in cv.split(X, y)
    ]


@right("oversampled_folds")
def tiles_the_extras(X, y, cv, copies):
    return [
        (np.append(t, list(t[y[t] == 1]) * (copies - 1)).astype(int), v) for t, v in cv.split(X, y)
    ]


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


@wrong("oversampled_folds", "one_copy_too_many")
def adds_copies_on_top(X, y, cv, copies):
    return [(np.concatenate([t] + [t[y[t] == 1]] * copies), v) for t, v in cv.split(X, y)]


@wrong("oversampled_folds", "counts_within_the_fold")
def positions_within_the_fold(X, y, cv, copies):
    return [
        (np.repeat(np.arange(len(t)), np.where(y[t] == 1, copies, 1)), v) for t, v in cv.split(X, y)
    ]


@wrong("oversampled_folds", "row_on_both_sides")
def extras_from_the_whole_table(X, y, cv, copies):
    extra = np.repeat(np.flatnonzero(y), copies - 1)
    return [(np.r_[t, extra], v) for t, v in cv.split(X, y)]


@wrong("oversampled_folds", "negatives_not_once")
def reads_the_label_by_counter(X, y, cv, copies):
    return [(np.repeat(t, np.where(y[: len(t)] == 1, copies, 1)), v) for t, v in cv.split(X, y)]


@wrong("oversampled_folds", "negatives_not_once")
def loses_the_common_rows(X, y, cv, copies):
    return [(np.repeat(t, y[t] * copies), v) for t, v in cv.split(X, y)]


@wrong("oversampled_folds", "other_folds")
def removes_the_twins_afterwards(X, y, cv, copies):
    rows = np.repeat(np.arange(len(y)), np.where(y == 1, copies, 1))
    return [(rows[t], np.setdiff1d(rows[v], rows[t])) for t, v in cv.split(X[rows], y[rows])]


@wrong("oversampled_folds", "copies_nested")
def appends_a_list_of_copies(X, y, cv, copies):
    return [([[i] * copies if y[i] == 1 else i for i in t], v) for t, v in cv.split(X, y)]


# tampering_effect ---------------------------------------------------------------------------------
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


def tamper(X, y, rows):
    X, y = X.copy(), y.copy()
    X[rows] += 100
    y[rows] = 1 - y[rows]
    return X, y


@right("tampering_effect")
def tampered_first_with_a_norm(prepare, X, y, train_idx, val_idx):
    after = prepare(*tamper(X, y, val_idx), train_idx)
    return np.linalg.norm((after - prepare(X, y, train_idx)).ravel(), np.inf)


@right("tampering_effect")
def masks_and_where(prepare, X, y, train_idx, val_idx):
    held = np.isin(np.arange(len(y)), val_idx)
    after = prepare(np.where(held[:, None], X + 100, X), np.where(held, y == 0, y), train_idx)
    return max(abs(a - b) for a, b in zip(after.flat, prepare(X, y, train_idx).flat))


@right("tampering_effect")
def calls_by_keyword(prepare, X, y, train_idx, val_idx):
    X2, y2 = tamper(X, y, val_idx)
    change = prepare(X=X2, y=y2, train_idx=train_idx) - prepare(X=X, y=y, train_idx=train_idx)
    return float(max(change.max(), -change.min()))


def tamper_2(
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
    tamper_2,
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


@wrong("tampering_effect", "wrong_comparison")
def absolute_of_the_maximum(prepare, X, y, train_idx, val_idx):
    return abs((prepare(*tamper(X, y, val_idx), train_idx) - prepare(X, y, train_idx)).max())


@wrong("tampering_effect", "wrong_comparison")
def compares_the_two_maxima(prepare, X, y, train_idx, val_idx):
    return abs(prepare(*tamper(X, y, val_idx), train_idx).max() - prepare(X, y, train_idx).max())


@wrong("tampering_effect", "other_rows_tampered")
def flips_every_label(prepare, X, y, train_idx, val_idx):
    return abs(prepare(tamper(X, y, val_idx)[0], 1 - y, train_idx) - prepare(X, y, train_idx)).max()


@wrong("tampering_effect", "other_rows_tampered")
def tampers_with_all_but_training(prepare, X, y, train_idx, val_idx):
    others = np.setdiff1d(np.arange(len(y)), train_idx)
    return abs(prepare(*tamper(X, y, others), train_idx) - prepare(X, y, train_idx)).max()


@wrong("tampering_effect", "labels_not_flipped")
def flips_in_two_steps(prepare, X, y, train_idx, val_idx):
    labels = y.copy()
    for i in val_idx:
        if labels[i] == 0:
            labels[i] = 1
        if labels[i] == 1:
            labels[i] = 0
    return abs(
        prepare(tamper(X, y, val_idx)[0], labels, train_idx) - prepare(X, y, train_idx)
    ).max()


@wrong("tampering_effect", "other_rows_prepared")
def prepares_the_validation_rows(prepare, X, y, train_idx, val_idx):
    return abs(prepare(*tamper(X, y, val_idx), val_idx) - prepare(X, y, val_idx)).max()


@wrong("oversampled_folds", "rarer_class_repeated")
def repeats_the_rarer_class(X, y, cv, copies):
    rare = np.bincount(y).argmin()
    return [(np.repeat(a, np.where(y[a] == rare, copies, 1)), b) for a, b in cv.split(X, y)]


@wrong("scaled_cv_scores", "rows_rounded")
def rounds_the_scaled_rows(model, X, y, cv):
    scores = []
    for train, val in cv.split(X, y):
        scaled = StandardScaler().fit(X[train]).transform(X).round(2)
        scores.append(clone(model).fit(scaled[train], y[train]).score(scaled[val], y[val]))
    return scores


@wrong("min_max_new_rows", "one_scale_for_all")
def whole_table_over_its_maximum(X_train, X_new):
    return (X_new - X_train.min()) / X_train.max()
