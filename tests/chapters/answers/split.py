"""Model-labelled answers, as learners might write them."""

import math
import random
import statistics
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, recall_score
from sklearn.model_selection import (
    StratifiedKFold,
    StratifiedShuffleSplit,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import shuffle

from tests.chapters.answers import right, wrong


# train_and_test_accuracy --------------------------------------------------------------------------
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


@right("train_and_test_accuracy")
def one_prediction_for_all_rows(model, X_train, X_test, y_train, y_test):
    hits = (
        model.fit(X_train, y_train).predict(np.vstack([X_train, X_test])) == np.r_[y_train, y_test]
    )
    return hits[: len(y_train)].mean(), hits[len(y_train) :].mean()


@right("train_and_test_accuracy")
def a_clone_for_each_part(model, X_train, X_test, y_train, y_test):
    parts = [(X_train, y_train), (X_test, y_test)]
    return np.array([clone(model).fit(X_train, y_train).score(*part) for part in parts])


@right("train_and_test_accuracy")
def keywords_and_metrics(model, X_train, X_test, y_train, y_test):
    model.fit(X=X_train, y=y_train)
    return [accuracy_score(y_train, model.predict(X_train)), model.score(X=X_test, y=y_test)]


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


@wrong("train_and_test_accuracy", "perfect_by_construction")
def scored_against_its_own_predictions(model, X_train, X_test, y_train, y_test):
    model.fit(X_train, y_train)
    return model.score(X_train, y_train), model.score(X_test, model.predict(X_test))


@wrong("train_and_test_accuracy", "training_accuracy_off")
def each_part_scored_by_a_fit_on_the_other(model, X_train, X_test, y_train, y_test):
    train = model.fit(X_test, y_test).score(X_train, y_train)
    return train, model.fit(X_train, y_train).score(X_test, y_test)


@wrong("train_and_test_accuracy", "unused_argument")
def splits_the_training_rows_again(model, X_train, X_test, y_train, y_test):
    X_a, X_b, y_a, y_b = train_test_split(X_train, y_train, random_state=0)
    model.fit(X_a, y_a)
    return model.score(X_a, y_a), model.score(X_b, y_b)


@wrong("train_and_test_accuracy", "unused_argument")
def makes_its_own_tree(model, X_train, X_test, y_train, y_test):
    tree = DecisionTreeClassifier(random_state=0).fit(X_train, y_train)
    return tree.score(X_train, y_train), tree.score(X_test, y_test)


@wrong("train_and_test_accuracy", "correct_counts")
def counts_the_right_rows(model, X_train, X_test, y_train, y_test):
    model.fit(X_train, y_train)
    return np.sum(model.predict(X_train) == y_train), np.sum(model.predict(X_test) == y_test)


@wrong("train_and_test_accuracy", "perfect_by_construction")
def assumes_a_perfect_training_score(model, X_train, X_test, y_train, y_test):
    return 1.0, model.fit(X_train, y_train).score(X_test, y_test)


# share_caught -------------------------------------------------------------------------------------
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


@right("share_caught")
def counter_of_pairs(y_true, y_pred, label):
    return Counter(zip(y_true, y_pred))[label, label] / Counter(y_true)[label]


@right("share_caught")
def weighted_average(y_true, y_pred, label):
    return np.average(y_true == y_pred, weights=y_true == label)


@right("share_caught")
def query_a_table(y_true, y_pred, label):
    table = pd.DataFrame({"true": y_true, "pred": y_pred})
    return table[table.true == label].pred.value_counts(normalize=True).get(label, 0)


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


@wrong("share_caught", "false_alarms_counted")
def predicted_count_over_true_count(y_true, y_pred, label):
    return np.sum(y_pred == label) / np.sum(y_true == label)


@wrong("share_caught", "every_class_counted")
def every_right_row_over_the_class(y_true, y_pred, label):
    return np.sum(y_true == y_pred) / np.sum(y_true == label)


@wrong("share_caught", "agreement_on_label")
def agreement_on_one_against_the_rest(y_true, y_pred, label):
    return np.mean((y_true == label) == (y_pred == label))


@wrong("share_caught", "wrong_divisor")
def caught_over_missed(y_true, y_pred, label):
    guesses = y_pred[y_true == label]
    return np.sum(guesses == label) / max(1, np.sum(guesses != label))


@wrong("share_caught", "predicted_as_one")
def mean_of_the_predictions(y_true, y_pred, label):
    return y_pred[y_true == label].mean()


@wrong("share_caught", "wrong_divisor")
def guards_against_zero_with_one(y_true, y_pred, label):
    caught = np.sum((y_true == label) & (y_pred == label))
    return caught / (np.sum(y_true == label) + 1)


@wrong("share_caught", "all_or_none_caught")
def returns_inside_the_loop(y_true, y_pred, label):
    caught = total = 0
    for true, predicted in zip(y_true, y_pred):
        if true == label:
            total += 1
            caught += int(predicted == label)
            return caught / total


@wrong("share_caught", "never_predicted")
def crosstab_without_the_column(y_true, y_pred, label):
    return pd.crosstab(y_true, y_pred, normalize="index").loc[label, label]


# split_indices ------------------------------------------------------------------------------------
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


@right("split_indices")
def pops_from_a_hat(n, test_size, seed):
    rng, hat = random.Random(seed), list(range(n))
    test = [hat.pop(rng.randrange(len(hat))) for _ in range(math.ceil(n * test_size))]
    return hat, test


@right("split_indices")
def ranks_of_random_numbers(n, test_size, seed):
    rank = pd.Series(np.random.RandomState(seed).rand(n)).rank() - 1
    return rank.index[rank >= n * test_size].tolist(), rank.index[rank < n * test_size].tolist()


@right("split_indices")
def split_and_reverse(n, test_size, seed):
    np.random.seed(seed)
    return np.split(np.random.permutation(n), [int(-(-n * test_size // 1))])[::-1]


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


def cut(n, k, seed):
    order = np.random.default_rng(seed).permutation(n)
    return order[k:], order[:k]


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


@wrong("split_indices", "one_row_over")
def int_plus_one(n, test_size, seed):
    order, cut = np.random.default_rng(seed).permutation(n), int(n * test_size) + 1
    return order[cut:], order[:cut]


@wrong("split_indices", "not_shuffled")
def a_block_at_a_random_place(n, test_size, seed):
    order = np.roll(np.arange(n), np.random.default_rng(seed).integers(n))
    cut = math.ceil(n * test_size)
    return order[cut:], order[:cut]


@wrong("split_indices", "in_both_parts")
def two_shuffles_of_one_generator(n, test_size, seed):
    rng, cut = np.random.default_rng(seed), math.ceil(n * test_size)
    return rng.permutation(n)[cut:], rng.permutation(n)[:cut]


@wrong("split_indices", "size_by_chance")
def a_coin_for_each_row(n, test_size, seed):
    tested = np.random.default_rng(seed).random(n) < test_size
    return np.flatnonzero(~tested), np.flatnonzero(tested)


@wrong("split_indices", "not_repeatable")
def generator_made_and_not_used(n, test_size, seed):
    np.random.default_rng(seed)
    order, cut = np.random.permutation(n), math.ceil(n * test_size)
    return order[cut:], order[:cut]


@wrong("split_indices", "not_shuffled")
def permutation_thrown_away(n, test_size, seed):
    order, cut = np.arange(n), math.ceil(n * test_size)
    np.random.default_rng(seed).permutation(order)
    return order[cut:], order[:cut]


@wrong("split_indices", "wrong_number_of_rows")
def rounds_the_share_up(n, test_size, seed):
    order, cut = np.random.default_rng(seed).permutation(n), n * math.ceil(test_size)
    return order[cut:], order[:cut]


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


# stratified_split ---------------------------------------------------------------------------------
@right("stratified_split")
def one_call(X, y, size, seed):
    return train_test_split(X, y, test_size=size, stratify=y, random_state=seed)


def dealt(X, y, test):
    train = np.setdiff1d(np.arange(len(y)), test)
    return X[train], X[test], y[train], y[test]


def per_class(y, seed, count):
    rng = np.random.default_rng(seed)
    classes = [rng.permutation(np.flatnonzero(y == label)) for label in (0, 1)]
    return np.concatenate([rows[: count(len(rows))] for rows in classes])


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


@right("stratified_split")
def rank_within_the_class(X, y, test_size, seed):
    rank = pd.Series(np.random.default_rng(seed).random(len(y))).groupby(y).rank(pct=True)
    test = (rank <= test_size).to_numpy()
    return X[~test], X[test], y[~test], y[test]


@right("stratified_split")
def a_shuffle_splitter(X, y, test_size, seed):
    train, test = next(
        StratifiedShuffleSplit(1, test_size=test_size, random_state=seed).split(X, y)
    )
    return X[train].tolist(), X[test].tolist(), y[train].tolist(), y[test].tolist()


@right("stratified_split")
def plain_split_of_each_class(X, y, test_size, seed):
    parts = [
        train_test_split(X[y == c], y[y == c], test_size=test_size, random_state=seed)
        for c in (1, 0)
    ]
    return [np.concatenate(pair) for pair in zip(*parts)]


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


@wrong("stratified_split", "rows_reused")
def positions_within_a_class_used_on_all_rows(X, y, test_size, seed):
    parts = [pops_from_a_hat(int(np.sum(y == c)), test_size, seed) for c in (0, 1)]
    train, test = parts[0][0] + parts[1][0], parts[0][1] + parts[1][1]
    return X[train], X[test], y[train], y[test]


@wrong("stratified_split", "labels_detached")
def stratifies_only_the_labels(X, y, test_size, seed):
    X_train, X_test = train_test_split(X, test_size=test_size, random_state=seed)
    y_train, y_test = train_test_split(y, test_size=test_size, stratify=y, random_state=seed)
    return X_train, X_test, y_train, y_test


@wrong("stratified_split", "sizes_swapped")
def share_given_as_train_size(X, y, test_size, seed):
    return train_test_split(X, y, train_size=test_size, stratify=y, random_state=seed)


@wrong("stratified_split", "results_out_of_order")
def unpacks_in_the_wrong_order(X, y, test_size, seed):
    X_train, y_train, X_test, y_test = train_test_split(
        X, y, test_size=test_size, stratify=y, random_state=seed
    )
    return X_train, X_test, y_train, y_test


@wrong("stratified_split", "class_not_shuffled")
def shuffles_after_cutting_each_class(X, y, test_size, seed):
    rng = np.random.default_rng(seed)
    classes = [np.flatnonzero(y == c) for c in (0, 1)]
    test = rng.permutation(np.concatenate([c[: round(len(c) * test_size)] for c in classes]))
    train = rng.permutation(np.setdiff1d(np.arange(len(y)), test))
    return X[train], X[test], y[train], y[test]


@wrong("stratified_split", "rows_reused")
def each_class_drawn_with_replacement(X, y, test_size, seed):
    rng = np.random.default_rng(seed)
    classes = [np.flatnonzero(y == c) for c in (0, 1)]
    test = np.concatenate([rng.choice(c, round(len(c) * test_size)) for c in classes])
    return np.delete(X, test, axis=0), X[test], np.delete(y, test), y[test]


@wrong("stratified_split", "wrong_share")
def first_of_several_folds(X, y, test_size, seed):
    train, test = next(
        StratifiedKFold(round(1 / test_size), shuffle=True, random_state=seed).split(X, y)
    )
    return X[train], X[test], y[train], y[test]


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


# majority_accuracy --------------------------------------------------------------------------------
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


@right("majority_accuracy")
def list_count(y_train, y_test):
    return list(y_test).count(max(y_train, key=list(y_train).count)) / len(y_test)


@right("majority_accuracy")
def all_pairs(y_train, y_test):
    return 1 - np.mean(y_test != y_train[(y_train[:, None] == y_train).sum(axis=1).argmax()])


@right("majority_accuracy")
def isin_the_mode(y_train, y_test):
    return pd.Series(y_test).isin(pd.Series(y_train).mode()).mean()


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


@wrong("majority_accuracy", "position_for_label")
def position_of_the_largest_count(y_train, y_test):
    return np.mean(y_test == np.unique(y_train, return_counts=True)[1].argmax())


@wrong("majority_accuracy", "baseline_hits")
def divides_by_the_training_rows(y_train, y_test):
    return np.sum(y_test == statistics.mode(y_train)) / len(y_train)


@wrong("majority_accuracy", "assumes_zero_and_one")
def median_label(y_train, y_test):
    return np.mean(y_test == np.sort(y_train)[len(y_train) // 2])


@wrong("majority_accuracy", "absent_label_scored")
def training_position_in_test_counts(y_train, y_test):
    at = np.unique(y_train, return_counts=True)[1].argmax()
    return np.unique(y_test, return_counts=True)[1][at] / len(y_test)


@wrong("majority_accuracy", "nothing_matches")
def compares_with_the_count(y_train, y_test):
    return np.mean(y_test == pd.Series(y_train).value_counts().max())


@wrong("majority_accuracy", "absent_label_looked_up")
def looks_up_a_label_that_may_be_absent(y_train, y_test):
    return pd.Series(y_test).value_counts(normalize=True)[statistics.mode(y_train)]


@wrong("majority_accuracy", "guesses_first")
def first_key_of_a_counter(y_train, y_test):
    return np.mean(y_test == next(iter(Counter(y_train))))


@wrong("majority_accuracy", "guess_is_a_sequence")
def mode_is_a_series(y_train, y_test):
    return (y_test == pd.Series(y_train).mode()).mean()


# gain_over_baseline -------------------------------------------------------------------------------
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


@right("gain_over_baseline")
def two_reports(model, X, y, splits):
    ours, dummy = (
        cross_validate(m, X, y, cv=splits)["test_score"] for m in (model, DummyClassifier())
    )
    return ours - dummy


@right("gain_over_baseline")
def difference_row_by_row(model, X, y, splits):
    gains = []
    for a, b in splits:
        hits = clone(model).fit(X[a], y[a]).predict(X[b]) == y[b]
        gains.append(np.mean(hits.astype(int) - (y[b] == round(y[a].mean()))))
    return tuple(gains)


@right("gain_over_baseline")
def predicts_every_row_first(model, X, y, splits):
    return pd.Series(
        [
            (model.fit(X[a], y[a]).predict(X) == y)[b].mean() - list_count(y[a], y[b])
            for a, b in splits
        ]
    )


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


@wrong("gain_over_baseline", "gain_as_ratio")
def gain_as_a_share_of_the_baseline(model, X, y, splits):
    return [model.fit(X[a], y[a]).score(X[b], y[b]) / list_count(y[a], y[b]) - 1 for a, b in splits]


@wrong("gain_over_baseline", "fitted_once")
def fits_on_the_first_split_only(model, X, y, splits):
    model.fit(X[splits[0][0]], y[splits[0][0]])
    return [model.score(X[b], y[b]) - list_count(y[a], y[b]) for a, b in splits]


@wrong("gain_over_baseline", "baseline_reversed")
def baseline_arguments_swapped(model, X, y, splits):
    return [model.fit(X[a], y[a]).score(X[b], y[b]) - list_count(y[b], y[a]) for a, b in splits]


@wrong("gain_over_baseline", "baseline_always_zero")
def baseline_always_says_zero(model, X, y, splits):
    return [model.fit(X[a], y[a]).score(X[b], y[b]) - np.mean(y[b] == 0) for a, b in splits]


@wrong("gain_over_baseline", "wrong_thing_subtracted")
def baseline_guesses_at_random(model, X, y, splits):
    dummy = DummyClassifier(strategy="stratified", random_state=0)
    return [
        model.fit(X[a], y[a]).score(X[b], y[b]) - dummy.fit(X[a], y[a]).score(X[b], y[b])
        for a, b in splits
    ]


@wrong("gain_over_baseline", "nothing_subtracted")
def baseline_given_positions(model, X, y, splits):
    return [model.fit(X[a], y[a]).score(X[b], y[b]) - list_count(a, b) for a, b in splits]


@wrong("gain_over_baseline", "wrong_thing_subtracted")
def one_mean_baseline(model, X, y, splits):
    baseline = np.mean([list_count(y[a], y[b]) for a, b in splits])
    return [model.fit(X[a], y[a]).score(X[b], y[b]) - baseline for a, b in splits]


@wrong("gain_over_baseline", "baseline_sees_all")
def leaky_baseline_minus_the_model(model, X, y, splits):
    guess = np.bincount(y).argmax()
    return [np.mean(y[b] == guess) - model.fit(X[a], y[a]).score(X[b], y[b]) for a, b in splits]


@wrong("majority_accuracy", "over_training_rows")
def rarest_label_over_the_training_size(y_train, y_test):
    labels, counts = np.unique(y_train, return_counts=True)
    return np.sum(y_test == labels[counts.argmin()]) / len(y_train)


@wrong("gain_over_baseline", "model_on_other_rows")
def fits_on_all_rows_and_drops_the_sign(model, X, y, splits):
    model.fit(X, y)
    return [abs(model.score(X[b], y[b]) - np.mean(y[b] == y[a].mean().round())) for a, b in splits]


@wrong("share_caught", "arithmetic_on_labels")
def mean_of_the_predicted_labels(y_true, y_pred, label):
    share = y_pred[y_true == label].mean()
    return share if label == 1 else 1 - share
