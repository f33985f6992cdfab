"""A second model-labelled set, on the fixed exercises, written without sight of the checks."""

import copy
import math
import random
import statistics
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy import stats
from sklearn.base import clone
from sklearn.metrics import accuracy_score, confusion_matrix
from sklearn.model_selection import StratifiedKFold, StratifiedShuffleSplit, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.answers import right, wrong


@wrong("split_indices", "drawn_twice")
def si_choice_replace(n, test_size, seed):
    test = np.random.default_rng(seed).choice(n, math.ceil(n * test_size))
    return [i for i in range(n) if i not in test], test


@wrong("split_indices", "rounded_down")
def si_pandas_frac(n, test_size, seed):
    s = pd.Series(range(n))
    test = s.sample(frac=test_size, random_state=seed)
    return s.drop(test.index).to_numpy(), test.to_numpy()


@wrong("split_indices", "not_repeatable")
def si_seeds_other_generator(n, test_size, seed):
    random.seed(seed)
    idx = np.random.permutation(n)
    m = math.ceil(n * test_size)
    return idx[m:], idx[:m]


@wrong("split_indices", "not_shuffled")
def si_permutation_discarded(n, test_size, seed):
    idx = np.arange(n)
    np.random.default_rng(seed).permutation(idx)
    m = math.ceil(n * test_size)
    return idx[:-m], idx[-m:]


@wrong("split_indices", "one_row_over")
def si_int_plus_one(n, test_size, seed):
    idx = random.Random(seed).sample(range(n), n)
    m = int(n * test_size) + 1
    return idx[m:], idx[:m]


@wrong("split_indices", "zero_as_no_seed")
def si_if_seed(n, test_size, seed):
    rng = np.random.default_rng(seed) if seed else np.random.default_rng()
    idx = rng.permutation(n)
    m = math.ceil(n * test_size)
    return idx[m:], idx[:m]


@wrong("split_indices", "size_by_chance")
def si_coin_per_row(n, test_size, seed):
    mask = np.random.RandomState(seed).rand(n) < test_size
    return np.where(~mask)[0], np.where(mask)[0]


@wrong("split_indices", "not_shuffled")
def si_random_block(n, test_size, seed):
    m = math.ceil(n * test_size)
    start = random.Random(seed).randint(0, n - m)
    return list(range(start)) + list(range(start + m, n)), list(range(start, start + m))


@right("split_indices")
def si_r_hat(n, test_size, seed):
    r, hat, test = random.Random(seed), list(range(n)), []
    while len(test) < n * test_size:
        test.append(hat.pop(r.randrange(len(hat))))
    return hat, test


@right("split_indices")
def si_r_pandas_index(n, test_size, seed):
    df = pd.DataFrame(index=range(n))
    test = df.sample(n=math.ceil(n * test_size), random_state=seed).index
    return df.index.difference(test).values, test.values


@right("split_indices")
def si_r_global(n, test_size, seed):
    np.random.seed(seed)
    order = np.argsort(np.random.rand(n)).astype(np.uint32)
    print("splitting", n)
    return np.split(order, [n - math.ceil(n * test_size)])


@right("split_indices")
def si_r_selection_sampling(n, test_size, seed):
    r, need, parts = random.Random(f"split-{seed}"), math.ceil(n * test_size), ([], [])
    for i in range(n):
        take = r.random() * (n - i) < need
        parts[take].append(i)
        need -= take
    return parts


@right("split_indices")
def si_r_philox_mask(n, test_size, seed):
    mask = np.arange(n) < np.ceil(n * test_size)
    np.random.Generator(np.random.Philox(seed)).shuffle(mask)
    return np.flatnonzero(~mask), np.flatnonzero(mask)


@wrong("stratified_split", "not_stratified")
def ss_no_stratify(X, y, test_size, seed):
    test = np.random.RandomState(seed).choice(len(y), round(len(y) * test_size), replace=False)
    return np.delete(X, test, 0), X[test], np.delete(y, test), y[test]


@wrong("stratified_split", "half_and_half")
def ss_half_half(X, y, test_size, seed):
    df = pd.DataFrame({"y": y})
    each = min(int(len(y) * test_size / 2), df.y.value_counts().min())
    test = df.groupby("y").sample(n=each, random_state=seed).index
    train = df.index.difference(test)
    return X[train], X[test], y[train], y[test]


@wrong("stratified_split", "rows_reused")
def ss_local_positions(X, y, test_size, seed):
    a, b = si_r_hat(int((y == 0).sum()), test_size, seed)
    c, d = si_r_hat(int((y == 1).sum()), test_size, seed)
    return X[a + c], X[b + d], y[a + c], y[b + d]


@wrong("stratified_split", "results_out_of_order")
def ss_order(X, y, test_size, seed):
    X_train, y_train, X_test, y_test = train_test_split(
        X, y, test_size=test_size, stratify=y, random_state=seed
    )
    return X_train, X_test, y_train, y_test


@wrong("stratified_split", "wrong_share")
def ss_kfold_first(X, y, test_size, seed):
    a, b = next(StratifiedKFold(round(1 / test_size), shuffle=True, random_state=seed).split(X, y))
    return X[a], X[b], y[a], y[b]


@wrong("stratified_split", "class_not_shuffled")
def ss_shuffle_after_cut(X, y, test_size, seed):
    train, test = [], []
    for c in (0, 1):
        rows = [i for i, v in enumerate(y) if v == c]
        m = round(len(rows) * test_size)
        test += rows[:m]
        train += rows[m:]
    r = random.Random(seed)
    r.shuffle(train)
    r.shuffle(test)
    return X[train], X[test], y[train], y[test]


@wrong("stratified_split", "equal_rows_merged")
def ss_drop_duplicates(X, y, test_size, seed):
    df = pd.DataFrame(X).assign(label=y)
    test = df.groupby("label").sample(frac=test_size, random_state=seed)
    train = pd.concat([df, test]).drop_duplicates(keep=False)
    return (
        train.drop(columns="label").values,
        test.drop(columns="label").values,
        train.label.values,
        test.label.values,
    )


@wrong("stratified_split", "rows_reused")
def ss_reset_then_drop(X, y, test_size, seed):
    df = pd.DataFrame(X).assign(label=y)
    test = df.groupby("label").sample(frac=test_size, random_state=seed).reset_index(drop=True)
    train = df.drop(test.index)
    return (
        train.drop(columns="label").values,
        test.drop(columns="label").values,
        train.label.values,
        test.label.values,
    )


@right("stratified_split")
def ss_r_frames(X, y, test_size, seed):
    X, y = pd.DataFrame(X), pd.Series(y)
    test = y.groupby(y).sample(frac=test_size, random_state=seed).index
    return X.drop(test), X.loc[test], y.drop(test), y.loc[test]


@right("stratified_split")
def ss_r_lists(X, y, test_size, seed):
    out = [[], [], [], []]
    r = random.Random(seed)
    for c in (1, 0):
        rows = [row.tolist() for row, v in zip(X, y) if v == c]
        r.shuffle(rows)
        for i, row in enumerate(rows):
            side = i < math.ceil(len(rows) * test_size)
            out[side].append(row)
            out[2 + side].append(c)
    return out


@right("stratified_split")
def ss_r_generator(X, y, test_size, seed):
    ((a, b),) = StratifiedShuffleSplit(
        1, test_size=test_size, random_state=np.random.RandomState(seed)
    ).split(X, y)
    return (arr[i] for arr in (X, y) for i in (a, b))


@right("stratified_split")
def ss_r_rank(X, y, test_size, seed):
    m = (
        pd.Series(np.random.default_rng(seed).random(len(y))).groupby(y).rank(pct=True) <= test_size
    ).to_numpy()
    return X[~m], X[m], y[~m], y[m]


@right("stratified_split")
def ss_r_systematic(X, y, test_size, seed):
    order = np.lexsort((np.random.default_rng(seed).random(len(y)), y))
    m = np.diff(np.floor(np.arange(len(y) + 1) * test_size + 0.5)) > 0
    both = np.column_stack([X, y])[order]
    return both[~m, :-1], both[m, :-1], both[~m, -1], both[m, -1]


@wrong("kfold_indices", "leftovers_heaped")
def kf_last_takes_rest(n, k):
    fold = np.minimum(np.arange(n) // (n // k), k - 1)
    return [(np.where(fold != i)[0], np.where(fold == i)[0]) for i in range(k)]


@wrong("kfold_indices", "leftovers_dropped")
def kf_drops_rest(n, k):
    rows, s = list(range(n)), n // k
    return [(rows[: i * s] + rows[(i + 1) * s :], rows[i * s : (i + 1) * s]) for i in range(k)]


@wrong("kfold_indices", "dealt_like_cards")
def kf_strided(n, k):
    s = pd.Series(range(n))
    return [(s[s % k != i].tolist(), s[s % k == i].tolist()) for i in range(k)]


@wrong("kfold_indices", "training_rows_not_the_rest")
def kf_pool_shrinks(n, k):
    pool, out = list(range(n)), []
    for i in range(k):
        val = [pool.pop(0) for _ in range(n // k + (i < n % k))]
        out.append((pool[:], val))
    return out


@wrong("kfold_indices", "size_rounded_up")
def kf_ceil_chunks(n, k):
    s = math.ceil(n / k)
    return [
        ([j for j in range(n) if j // s != i], [j for j in range(n) if j // s == i])
        for i in range(k)
    ]


@wrong("kfold_indices", "wrong_folds_larger")
def kf_qcut(n, k):
    fold = pd.qcut(np.arange(n), k, labels=False)
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]


@wrong("kfold_indices", "wrong_starts")
def kf_start_times_size(n, k):
    out = []
    for i in range(k):
        size = n // k + (1 if i < n % k else 0)
        val = list(range(i * size, (i + 1) * size))
        out.append(([j for j in range(n) if j not in val], val))
    return out


@wrong("kfold_indices", "wrong_shape")
def kf_float_concat(n, k):
    return [
        (np.concatenate([list(range(v[0])), list(range(v[-1] + 1, n))]), v)
        for v in np.array_split(np.arange(n), k)
    ]


@right("kfold_indices")
def kf_r_yield(n, k):
    q, r = divmod(n, k)
    for i in range(k):
        a, b = i * q + min(i, r), (i + 1) * q + min(i + 1, r)
        yield [*range(b, n), *range(a)], list(range(a, b))


@right("kfold_indices")
def kf_r_groupby(n, k):
    s = pd.Series(sorted(i % k for i in range(n)))
    return tuple([s.index.difference(g.index).values, g.index.values] for _, g in s.groupby(s))


@right("kfold_indices")
def kf_r_recursive(n, k):
    def cut(rows, left):
        if not left:
            return []
        m = -(-len(rows) // left)
        return [rows[:m]] + cut(rows[m:], left - 1)

    return [(list(set(range(n)) - set(v)), v) for v in cut(list(range(n)), k)]


@right("kfold_indices")
def kf_r_zip(n, k):
    vals = np.array_split(np.arange(n, dtype=np.int32), k)
    return zip((np.delete(np.arange(n), v) for v in vals), vals)


@right("kfold_indices")
def kf_r_rotate(n, k):
    rows, out = np.arange(n), []
    for i in range(k):
        m = len(range(i, n, k))
        out.append((rows[m:], rows[:m]))
        rows = np.roll(rows, -m)
    return out


@wrong("cv_scores", "one_copy_reused")
def cv_clone_once(model, X, y, cv):
    m = clone(model)
    return [np.mean(m.fit(X[a], y[a]).predict(X[b]) == y[b]) for a, b in cv.split(X, y)]


@wrong("cv_scores", "fitted_on_all_rows")
def cv_fit_all(model, X, y, cv):
    hit = pd.Series(clone(model).fit(X, y).predict(X) == y)
    return [hit.iloc[b].mean() for _, b in cv.split(X, y)]


@wrong("cv_scores", "sides_swapped")
def cv_swapped(model, X, y, cv):
    return [clone(model).fit(X[tr], y[tr]).score(X[va], y[va]) for va, tr in cv.split(X, y)]


@wrong("cv_scores", "one_score")
def cv_append_outside(model, X, y, cv):
    out = []
    for a, b in cv.split(X, y):
        m = clone(model).fit(X[a], y[a])
        acc = m.score(X[b], y[b])
    out.append(acc)
    return out


@wrong("cv_scores", "trains_on_the_rest")
def cv_complement(model, X, y, cv):
    return [
        clone(model).fit(np.delete(X, b, 0), np.delete(y, b)).score(X[b], y[b])
        for _, b in cv.split(X, y)
    ]


@wrong("cv_scores", "settings_lost")
def cv_type_new(model, X, y, cv):
    return [type(model)().fit(X[a], y[a]).score(X[b], y[b]) for a, b in cv.split(X, y)]


@wrong("cv_scores", "not_accuracy")
def cv_nominal_size(model, X, y, cv):
    size = len(y) // cv.get_n_splits()
    return [
        (clone(model).fit(X[a], y[a]).predict(X[b]) == y[b]).sum() / size for a, b in cv.split(X, y)
    ]


@right("cv_scores")
def cv_abs_error(model, X, y, cv):
    return [
        1 - np.abs(clone(model).fit(X[a], y[a]).predict(X[b]) - y[b]).mean()
        for a, b in cv.split(X, y)
    ]


@right("cv_scores")
def cv_r_joblib(model, X, y, cv):
    def one(a, b):
        return clone(model).fit(X[a], y[a]).score(X[b], y[b])

    return Parallel(n_jobs=2)(delayed(one)(a, b) for a, b in cv.split(X, y))


@right("cv_scores")
def cv_r_deepcopy_series(model, X, y, cv):
    out = {}
    for i, (a, b) in enumerate(cv.split(X=X, y=y), 1):
        m = copy.deepcopy(model)
        m.fit(X[a], y[a])
        print("train", m.score(X[a], y[a]))
        out[f"fold {i}"] = accuracy_score(y[b], m.predict(X[b]))
    return pd.Series(out)


@right("cv_scores")
def cv_r_rowwise(model, X, y, cv):
    out = []
    for a, b in cv.split(X, y):
        m = type(model)(**model.get_params()).fit(X[a], y[a])
        out.append(sum(m.predict(X[[i]])[0] == y[i] for i in b) / len(b))
    return out


@right("cv_scores")
def cv_r_predict_all(model, X, y, cv):
    return np.fromiter(
        ((clone(model).fit(X[a], y[a]).predict(X) == y)[b].mean() for a, b in cv.split(X, y)), float
    )


@right("cv_scores")
def cv_r_two_pass(model, X, y, cv):
    folds = list(cv.split(X, y))
    fitted = [make_pipeline(clone(model)).fit(X[a], y[a]) for a, _ in folds]
    return tuple(
        np.trace(confusion_matrix(y[b], m.predict(X[b]))) / len(b)
        for m, (_, b) in zip(fitted, folds)
    )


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
