import math
import random
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, recall_score
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.utils import shuffle

from tests.answers import right, wrong


@right("train_and_test_accuracy")
def by_predictions(model, A, B, a, b):
    fitted = clone(model).fit(A, a)
    return [accuracy_score(y, fitted.predict(X)) for X, y in ((A, a), (B, b))]


@right("train_and_test_accuracy")
def fitted_twice_on_training(model, A, B, a, b):
    return model.fit(A, a).score(A, a), model.fit(A, a).score(B, b)


@right("train_and_test_accuracy")
def in_a_pipeline(model, A, B, a, b):
    chain = make_pipeline(model).fit(pd.DataFrame(A), pd.Series(a))
    return np.array([chain.score(A, a), np.mean(chain.predict(B) == b)])


@wrong("train_and_test_accuracy", "fitted_on_both")
def stacked(model, A, B, a, b):
    model.fit(np.vstack([A, B]), np.r_[a, b])
    return model.score(A, a), model.score(B, b)


@wrong("train_and_test_accuracy", "training_score_twice")
def training_twice(model, A, B, a, b):
    return [model.fit(A, a).score(A, a)] * 2


@wrong("train_and_test_accuracy", "new_rows_scored_twice")
def new_twice(model, A, B, a, b):
    return [model.fit(A, a).score(B, b)] * 2


@wrong("train_and_test_accuracy", "perfect_by_construction")
def own_predictions(model, A, B, a, b):
    return model.fit(A, a).score(A, a), model.score(B, model.predict(B))


@wrong("train_and_test_accuracy", "error_rates")
def errors(model, A, B, a, b):
    return 1 - in_a_pipeline(model, A, B, a, b)


@wrong("train_and_test_accuracy", "correct_counts")
def counted(model, A, B, a, b):
    return sum(model.fit(A, a).predict(A) == a), sum(model.predict(B) == b)


@wrong("train_and_test_accuracy", "never_fitted")
def both_fits_deleted(model, A, B, a, b):
    return model.score(A, a), model.score(B, b)


@wrong("train_and_test_accuracy", "parts_mixed_up")
def other_labels(model, A, B, a, b):
    return model.fit(A, a).score(A, a), model.score(B, a)


@wrong("train_and_test_accuracy", "new_rows_accuracy_off")
def one_row_left_out(model, A, B, a, b):
    return model.fit(A, a).score(A, a), model.score(B[:-1], b[:-1])


@wrong("train_and_test_accuracy", "wrong_order")
def new_rows_first(model, A, B, a, b):
    return by_predictions(model, A, B, a, b)[::-1]


@right("share_caught")
def by_counting(y, p, label):
    caught = total = 0
    for truth, guess in zip(y, p):
        if truth == label:
            total += 1
            caught += truth == guess
    return caught / total


@right("share_caught")
def by_groupby(y, p, label):
    return pd.Series(y == p).groupby(y).mean().loc[label]


@right("share_caught")
def by_counter(y, p, label):
    return Counter(zip(y, p))[label, label] / list(y).count(label)


@wrong("share_caught", "share_with_label")
def predicted_share(y, p, label):
    return np.mean(p == label)


@wrong("share_caught", "among_all_rows")
def over_n(y, p, label):
    return np.mean((y == label) & (p == label))


@wrong("share_caught", "number_caught")
def just_the_count(y, p, label):
    return np.sum((y == label) & (p == label))


@wrong("share_caught", "share_missed")
def missed(y, p, label):
    return np.mean(p[y == label] != label)


@wrong("share_caught", "and_on_arrays")
def with_and(y, p, label):
    return np.sum(y == label and p == label) / np.sum(y == label)


@wrong("share_caught", "library_call")
def library_recall(y, p, label):
    return recall_score(y, p, labels=[label], average="macro")


def cut(n, k, seed):
    order = np.random.default_rng(seed).permutation(n)
    return order[k:], order[:k]


@right("split_indices")
def from_the_end(n, size, seed):
    np.random.seed(seed)
    order = np.arange(n)
    np.random.shuffle(order)
    return np.split(order, [int(n * (1 - size))])


@right("split_indices")
def sorted_sample(n, size, seed):
    test = set(random.Random(seed).sample(range(n), math.ceil(n * size)))
    return [row for row in range(n) if row not in test], sorted(test)


@right("split_indices")
def pandas_sample(n, size, seed):
    rows = pd.Series(range(n))
    test = rows.sample(int(np.ceil(n * size)), random_state=seed)
    return rows.drop(test.index).index, test.index


@right("split_indices")
def library_shuffle(n, size, seed):
    order, k = shuffle(list(range(n)), random_state=seed), math.ceil(n * size)
    yield order[:-k]
    yield order[-k:]


@wrong("split_indices", "no_such_row")
def from_one(n, size, seed):
    return [part + 1 for part in cut(n, math.ceil(n * size), seed)]


@wrong("split_indices", "drawn_twice")
def with_replacement(n, size, seed):
    test = np.random.default_rng(seed).choice(n, math.ceil(n * size))
    return np.setdiff1d(range(n), test), test


@wrong("split_indices", "in_both_parts")
def two_shuffles(n, size, seed):
    rng, k = np.random.default_rng(seed), math.ceil(n * size)
    return rng.permutation(n)[k:], rng.permutation(n)[:k]


@wrong("split_indices", "in_neither_part")
def skips_one(n, size, seed):
    train, test = cut(n, math.ceil(n * size), seed)
    return train[1:], test


@wrong("split_indices", "size_by_chance")
def coin_tosses(n, size, seed):
    tested = np.random.default_rng(seed).random(n) < size
    return np.flatnonzero(~tested), np.flatnonzero(tested)


@wrong("split_indices", "parts_swapped")
def tested_first(n, size, seed):
    return cut(n, math.ceil(n * size), seed)[::-1]


@wrong("split_indices", "wrong_number_of_rows")
def always_a_quarter(n, size, seed):
    return cut(n, math.ceil(n / 4), seed)


@wrong("split_indices", "rounded_down")
def truncated(n, size, seed):
    return cut(n, int(n * size), seed)


@wrong("split_indices", "rounded_down")
def to_nearest(n, size, seed):
    return cut(n, round(n * size), seed)


@wrong("split_indices", "one_row_short")
def minus_one(n, size, seed):
    return cut(n, math.ceil(n * size) - 1, seed)


@wrong("split_indices", "one_row_over")
def plus_one(n, size, seed):
    return cut(n, int(n * size) + 1, seed)


@wrong("split_indices", "not_shuffled")
def shuffled_after_the_cut(n, size, seed):
    rng, k = np.random.default_rng(seed), math.ceil(n * size)
    return rng.permutation(range(k, n)), rng.permutation(k)


@wrong("split_indices", "not_repeatable")
def unseeded(n, size, seed):
    return cut(n, math.ceil(n * size), None)


@wrong("split_indices", "not_repeatable")
def seeded_too_late(n, size, seed):
    order, k = np.random.permutation(n), math.ceil(n * size)
    np.random.seed(seed)
    return order[k:], order[:k]


@wrong("split_indices", "zero_as_no_seed")
def if_seed(n, size, seed):
    return cut(n, math.ceil(n * size), seed or None)


@wrong("split_indices", "seed_ignored")
def always_42(n, size, seed):
    return cut(n, math.ceil(n * size), 42)


@wrong("split_indices", "float_for_count")
def numpy_ceil(n, size, seed):
    return cut(n, np.ceil(n * size), seed)


@wrong("split_indices", "shuffle_returns_none")
def keeps_none(n, size, seed):
    order = np.random.default_rng(seed).shuffle(np.arange(n))
    return order[2:], order[:2]


@wrong("split_indices", "range_shuffled")
def shuffles_range(n, size, seed):
    random.shuffle(range(n))


@wrong("split_indices", "library_call")
def library_split(n, size, seed):
    return train_test_split(np.arange(n), test_size=size, random_state=seed)


def dealt(X, y, test):
    train = np.setdiff1d(np.arange(len(y)), test)
    return X[train], X[test], y[train], y[test]


def per_class(y, seed, count):
    rng = np.random.default_rng(seed)
    classes = [rng.permutation(np.flatnonzero(y == label)) for label in (0, 1)]
    return np.concatenate([rows[: count(len(rows))] for rows in classes])


@right("stratified_split")
def one_call(X, y, size, seed):
    return train_test_split(X, y, test_size=size, stratify=y, random_state=seed)


@right("stratified_split")
def each_class_rounded_down(X, y, size, seed):
    return dealt(X, y, per_class(y, seed, lambda n: int(n * size)))


@right("stratified_split")
def grouped_sample(X, y, size, seed):
    frame, labels = pd.DataFrame(X), pd.Series(y, dtype=float)
    test = frame.groupby(y).sample(frac=size, random_state=seed).index
    return frame.drop(test), frame.loc[test], labels.drop(test), labels[test]


@right("stratified_split")
def with_a_splitter(X, y, size, seed):
    train, test = next(StratifiedShuffleSplit(test_size=size, random_state=seed).split(X, y))
    return list(X[train]), list(X[test]), list(y[train]), list(y[test])


@wrong("stratified_split", "empty_part")
def as_percent(X, y, size, seed):
    return dealt(X, y, per_class(y, seed, lambda n: int(n * size / 100)))


@wrong("stratified_split", "results_out_of_order")
def in_pairs(X, y, size, seed):
    A, B, a, b = one_call(X, y, size, seed)
    return A, a, B, b


@wrong("stratified_split", "not_rows_and_labels")
def positions_for_rows(X, y, size, seed):
    return one_call(np.arange(len(y)), y, size, seed)


@wrong("stratified_split", "lengths_disagree")
def labels_crossed(X, y, size, seed):
    A, B, a, b = one_call(X, y, size, seed)
    return A, B, b, a


@wrong("stratified_split", "rows_altered")
def label_column_left_in(X, y, size, seed):
    return one_call(np.c_[X, y], y, size, seed)


@wrong("stratified_split", "rows_reused")
def trains_on_everything(X, y, size, seed):
    _, B, _, b = one_call(X, y, size, seed)
    return X, B, y, b


@wrong("stratified_split", "rows_lost")
def one_class_only(X, y, size, seed):
    return train_test_split(X[y == 1], y[y == 1], test_size=size, random_state=seed)


@wrong("stratified_split", "labels_detached")
def separate_calls(X, y, size, seed):
    rows = train_test_split(X, test_size=size, random_state=seed)
    return rows + train_test_split(y, test_size=size, stratify=y, random_state=seed)


@wrong("stratified_split", "sizes_swapped")
def as_train_size(X, y, size, seed):
    return train_test_split(X, y, train_size=size, stratify=y, random_state=seed)


@wrong("stratified_split", "half_and_half")
def balanced(X, y, size, seed):
    return dealt(X, y, per_class(y, seed, lambda n: int(len(y) * size / 2)))


@wrong("stratified_split", "wrong_share")
def default_share(X, y, size, seed):
    return one_call(X, y, None, seed)


@wrong("stratified_split", "not_stratified")
def plain_shuffle(X, y, size, seed):
    return train_test_split(X, y, test_size=size, random_state=seed)


@wrong("stratified_split", "class_not_shuffled")
def first_of_each_class(X, y, size, seed):
    classes = [np.flatnonzero(y == label) for label in (0, 1)]
    return dealt(X, y, np.concatenate([rows[: round(len(rows) * size)] for rows in classes]))


@wrong("stratified_split", "split_not_repeatable")
def no_random_state(X, y, size, seed):
    return one_call(X, y, size, None)


@wrong("stratified_split", "split_unseeded_at_zero")
def seed_or_none(X, y, size, seed):
    return one_call(X, y, size, seed or None)


@wrong("stratified_split", "split_ignores_seed")
def fixed_random_state(X, y, size, seed):
    return one_call(X, y, size, 0)


@wrong("stratified_split", "float_for_count")
def unrounded(X, y, size, seed):
    return dealt(X, y, per_class(y, seed, lambda n: n * size))


@wrong("stratified_split", "shuffle_returns_none")
def class_becomes_none(X, y, size, seed):
    return len(np.random.shuffle(np.flatnonzero(y)))


@wrong("stratified_split", "option_misread")
def stratify_true(X, y, size, seed):
    return train_test_split(X, y, test_size=size, stratify=True, random_state=seed)


@wrong("stratified_split", "option_misread")
def unnamed_options(X, y, size, seed):
    return train_test_split(X, y, size, seed, stratify=y)


@wrong("stratified_split", "stratified_on_features")
def stratify_rows(X, y, size, seed):
    return train_test_split(X, y, test_size=size, stratify=X, random_state=seed)


@wrong("stratified_split", "stratified_without_shuffle")
def shuffle_off(X, y, size, seed):
    return train_test_split(X, y, test_size=size, stratify=y, shuffle=False)


@wrong("stratified_split", "pandas_on_arrays")
def with_iloc(X, y, size, seed):
    return X.iloc[:2]


@right("majority_accuracy")
def most_common(train, test):
    [(guess, _)] = Counter(train).most_common(1)
    return list(test).count(guess) / len(test)


@right("majority_accuracy")
def by_mode(train, test):
    return pd.Series(test).eq(pd.Series(train).mode()[0]).mean()


@right("majority_accuracy")
def by_predicting(train, test):
    return accuracy_score(test, [max(train, key=list(train).count)] * len(test))


@wrong("majority_accuracy", "baseline_errors")
def rarest(train, test):
    return np.mean(test == Counter(train).most_common()[-1][0])


@wrong("majority_accuracy", "baseline_hits")
def not_divided(train, test):
    return most_common(train, test) * len(test)


@wrong("majority_accuracy", "assumes_zero_and_one")
def ones_against_zeros(train, test):
    return np.mean(test == int(sum(train == 1) > sum(train == 0)))


@wrong("majority_accuracy", "arithmetic_on_labels")
def by_bincount(train, test):
    return np.mean(test == np.bincount(train).argmax())


@wrong("majority_accuracy", "arithmetic_on_labels")
def by_mean(train, test):
    return np.mean(test == round(train.mean()))


@wrong("majority_accuracy", "pandas_on_arrays")
def with_value_counts(train, test):
    return np.mean(test == train.value_counts().idxmax())


@wrong("majority_accuracy", "library_call")
def library_dummy(train, test):
    return DummyClassifier().fit(train, train).score(test, test)


@right("gain_over_baseline")
def by_cross_validation(model, X, y, splits):
    ours, dummy = (cross_val_score(m, X, y, cv=splits) for m in (model, DummyClassifier()))
    return ours - dummy


@right("gain_over_baseline")
def by_generator(model, X, y, splits):
    for train, test in splits:
        predicted = clone(model).fit(X[train], y[train]).predict(X[test])
        yield np.mean(predicted == y[test]) - np.mean(y[test] == round(y[train].mean()))


@right("gain_over_baseline")
def by_masks(model, X, y, splits):
    masks = [np.isin(range(len(y)), test) for _, test in splits]
    return [model.fit(X[~m], y[~m]).score(X[m], y[m]) - most_common(y[~m], y[m]) for m in masks]


@wrong("gain_over_baseline", "loss_for_gain")
def baseline_first(model, X, y, splits):
    return [-gain for gain in by_masks(model, X, y, splits)]


@wrong("gain_over_baseline", "sign_dropped")
def absolute(model, X, y, splits):
    return np.abs(by_masks(model, X, y, splits))


@wrong("gain_over_baseline", "one_split_only")
def returns_in_the_loop(model, X, y, splits):
    return by_masks(model, X, y, splits[:1])


@wrong("gain_over_baseline", "never_fitted")
def no_fit(model, X, y, splits):
    return [model.score(X[test], y[test]) for _, test in splits]


@wrong("gain_over_baseline", "parts_mixed_up")
def all_the_labels(model, X, y, splits):
    return [model.fit(X[train], y) for train, _ in splits]


@wrong("gain_over_baseline", "pandas_on_arrays")
def iloc_again(model, X, y, splits):
    return [model.fit(X.iloc[train], y.iloc[train]) for train, _ in splits]
