"""Fresh answers for chapter 3: model-labelled, written without sight of the known mistakes."""

import statistics

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    StandardScaler,
)

from tests.answers import right, wrong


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


@right("scaled_cv_scores")
def pipeline_in_a_loop(model, X, y, cv):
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


def tamper(X, y, rows):
    X, y = X.copy(), y.copy()
    X[rows] += 100
    y[rows] = 1 - y[rows]
    return X, y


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


# From solving the chapter as a beginner.
@wrong("standardize", "first_column_only")
def returns_inside_the_loop(X_train, X_test):
    a, b = np.zeros(X_train.shape), np.zeros(X_test.shape)
    for j in range(a.shape[1]):
        mean, spread = X_train[:, j].mean(), X_train[:, j].std() or 1
        a[:, j], b[:, j] = (X_train[:, j] - mean) / spread, (X_test[:, j] - mean) / spread
        return a, b


@wrong("predict_batches", "last_batch_only")
def keeps_only_the_last_batch(model, X_train, batches):
    scaler = StandardScaler().fit(X_train)
    for batch in batches:
        predictions = model.predict(scaler.transform(batch))
    return predictions


@wrong("oversampled_folds", "copies_nested")
def appends_a_list_of_copies(X, y, cv, copies):
    return [([[i] * copies if y[i] == 1 else i for i in t], v) for t, v in cv.split(X, y)]
