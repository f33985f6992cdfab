"""Model-labelled answers, written without sight of the known mistakes."""

import math
import random
import statistics
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score
from sklearn.model_selection import (
    StratifiedKFold,
    StratifiedShuffleSplit,
    cross_validate,
    train_test_split,
)
from sklearn.tree import DecisionTreeClassifier

from tests.answers import right, wrong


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


@wrong("share_caught", "false_alarms_counted")
def predicted_count_over_true_count(y_true, y_pred, label):
    return np.sum(y_pred == label) / np.sum(y_true == label)


@wrong("share_caught", "every_class_counted")
def every_right_row_over_the_class(y_true, y_pred, label):
    return np.sum(y_true == y_pred) / np.sum(y_true == label)


@wrong("share_caught", "overall_accuracy")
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


@right("majority_accuracy")
def list_count(y_train, y_test):
    return list(y_test).count(max(y_train, key=list(y_train).count)) / len(y_test)


@right("majority_accuracy")
def all_pairs(y_train, y_test):
    return 1 - np.mean(y_test != y_train[(y_train[:, None] == y_train).sum(axis=1).argmax()])


@right("majority_accuracy")
def isin_the_mode(y_train, y_test):
    return pd.Series(y_test).isin(pd.Series(y_train).mode()).mean()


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


# From working through the chapter as a learner.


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


@wrong("majority_accuracy", "guess_is_a_sequence")
def mode_is_a_series(y_train, y_test):
    return (y_test == pd.Series(y_train).mode()).mean()
