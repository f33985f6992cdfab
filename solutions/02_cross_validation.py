# %% [markdown]
# # 2. Cross-validation
#
# A decision tree that can tell three kinds of iris apart almost perfectly is put through a standard
# test, and gets every one of 150 flowers wrong. Another model takes the same kind of test and
# predicts coin flips with an accuracy above 0.9. Neither result comes from a bug. Both come from
# how the rows were divided.
#
# In [chapter 1](01_split.ipynb) you held out one test set to judge one model. Here you have several
# models to choose from. You will be able to:
#
# - choose between models without spoiling the test set;
# - write k-fold cross-validation by hand, and run it with scikit-learn;
# - pick the right way to divide sorted classes, repeated subjects and rows in time order.

# %%
import warnings

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.linear_model import RidgeClassifierCV
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneOut,
    RepeatedKFold,
    RepeatedStratifiedKFold,
    ShuffleSplit,
    StratifiedKFold,
    StratifiedShuffleSplit,
    TimeSeriesSplit,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import cross_validation as draw

# %% [markdown]
# ## Choosing spends the test set
#
# A
# [`DecisionTreeClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.tree.DecisionTreeClassifier.html)
# learns its questions from the data. It does not learn how many it may ask in a row (`max_depth`),
# or how few training rows may stand behind one final answer, or **leaf** (`min_samples_leaf`). A
# setting that you fix before `fit` is a **hyperparameter**, and each choice of settings is a
# **candidate**.
#
# The obvious way to choose is to try every candidate on the test set and keep the best. Let us do
# that on synthetic data where the labels are coin flips, so that no model can truly beat 0.5. There
# are 160 training rows and 40 test rows, and 1,000 more stand for the future. One such contest is
# itself a matter of luck, so we hold twenty, each on new data, and average them.
#
# **Predict:** what will the best of 50 trees score on the test rows?

# %%
trees = [
    DecisionTreeClassifier(max_depth=depth, min_samples_leaf=leaf, random_state=0)
    for depth in range(1, 11)
    for leaf in [1, 2, 5, 10, 20]
]

contests = []
for seed in range(20):
    rng = np.random.RandomState(seed)
    noise, flips = rng.normal(size=(1200, 5)), rng.randint(2, size=1200)
    on_test = [t.fit(noise[:160], flips[:160]).score(noise[160:200], flips[160:200]) for t in trees]
    in_future = trees[np.argmax(on_test)].score(noise[200:], flips[200:])
    contests.append((np.mean(on_test), max(on_test), in_future))

average, best, future = np.mean(contests, axis=0)
print(f"average tree, test rows: {average:.2f}")
print(f"best tree, test rows:    {best:.2f}")
print(f"that tree, future rows:  {future:.2f}")

# %% [markdown]
# The winner seems to have found something, and in the future it is guessing like all the rest. No
# tree was fitted on the test rows, but *we* used them to choose. We picked the tree that was
# luckiest on those 40 rows, and then reported its luck as skill. **Rows that helped to choose a
# model cannot also judge it.**
#
# ### Question 2.1
#
# A colleague fits 30 candidates on the training rows, and keeps the one with the highest test
# accuracy, 0.91. As a forecast of that model's accuracy on new rows, 0.91 is:
#
# - **(a)** fair, because `fit` never saw the test rows.
# - **(b)** probably too high, because those same rows picked the winner.
# - **(c)** probably too low, because those rows were not trained on.
# - **(d)** fair, as long as every seed was fixed in advance.

# %% tags=["solution"]
q_spent_test_set = "b"

# %%
check("q_spent_test_set")

# %% [markdown]
# ## The validation set
#
# The cure is to hold out rows twice. The test set is locked away first. Then part of the training
# rows is set aside as a **validation set**, whose job is to compare candidates.

# %% alt="Flow chart. All rows divide into training rows and test rows. The training rows feed step 1, select, and step 2, refit the winner. The test rows feed only step 3, test once"
draw.procedure()

# %% [markdown]
# Step 2 is easy to forget. Once the choice is made, the validation rows have done their job, and
# the winner may as well learn from them too.
#
# Here is step 1 on the breast cancer data, for five depths of tree. We do it six times, each time
# with another random quarter of the training rows as the validation set.

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, stratify=y, random_state=0)
by_depth = {d: DecisionTreeClassifier(max_depth=d, random_state=0) for d in [1, 2, 3, 4, 6]}

for seed in range(6):
    X_fit, X_val, y_fit, y_val = train_test_split(X_train, y_train, random_state=seed)
    accuracies = {d: t.fit(X_fit, y_fit).score(X_val, y_val) for d, t in by_depth.items()}
    winner = max(accuracies, key=accuracies.get)
    print(f"seed {seed}: the best depth is {winner}, with {accuracies[winner]:.3f}")

# %% [markdown]
# Both the winner and its score depend on the seed. A validation set of 114 rows is noisy, like the
# small test sets of chapter 1, and a larger one would leave less to train on.
#
# ## Every row takes a turn
#
# **k-fold cross-validation** cuts the training rows into $k$ parts of nearly equal size, called
# **folds**. Each fold takes one turn as the validation set, while a model is fitted on the other
# $k - 1$. That gives $k$ scores, and their mean is the candidate's score.

# %% alt="Five splits of the training rows into five folds. In each split a different fold validates and the other four train. The test rows stand apart and are not used"
draw.k_fold(5)

# %% [markdown]
# Every row is validated exactly once, always by a model that has not seen it. The price is $k$ fits
# for each candidate.
#
# - **A small $k$** is cheap, but with $k = 2$ each model learns from only half the rows, so the
#   scores tend to be too low.
# - **A large $k$** trains on nearly all the rows, and takes much longer for little gain. The usual
#   choices are 5 and 10.
# - **One validation set is enough** when it is large. With 100,000 validation rows, their luck
#   moves an accuracy by about 0.001. It is also the practical choice when one fit takes days.
#
# ### Exercise 2.2: count the cost
#
# Write `selection_fit_count(n_candidates, k)`. Both are integers of at least 2. Return how many
# times `fit` is called in all three steps of the flow chart together, when step 1 uses `k`-fold
# cross-validation.


# %% tags=["solution"]
def selection_fit_count(n_candidates, k):
    return n_candidates * k + 1


# %%
check("selection_fit_count")

# %% [markdown] tags=["explanation"]
# Selecting fits every candidate once in every split. The refit is one more, and testing only
# predicts. So 100 candidates under 10-fold cross-validation cost 1,001 fits.

# %% [markdown]
# In scikit-learn, an object that divides rows is a **splitter**, and
# [`KFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.KFold.html) is
# the plainest. Its `split` method yields a pair of arrays for each split.
#
# **Predict:** eight rows do not divide into three equal folds. Where do the two leftover rows go?

# %%
letters = list("abcdefgh")
for train_idx, val_idx in KFold(n_splits=3).split(letters):
    print("train", train_idx, " validate", val_idx)

# %% [markdown]
# The first two folds take one each, so sizes never differ by more than a row. Notice too that the
# folds are runs of consecutive rows, and that we got no letters back. A splitter yields
# **positions**, counted from 0.
#
# ### Exercise 2.3: the folds
#
# Write `kfold_indices(n, k)` for `n` rows and `k` folds, where `2 <= k <= n`. Return `k` pairs
# `(train_idx, val_idx)` of integer positions, as lists or arrays. The validation folds are
# consecutive runs, in order from row 0, and the first `n % k` of them are one row larger. Each
# `train_idx` holds all the other rows.
#
# For `n = 3` and `k = 2`, the result is `[([2], [0, 1]), ([0, 1], [2])]`.
#
# Do it **by hand**, which here rules out `sklearn.model_selection` inside your function.


# %% tags=["solution"]
def kfold_indices(n, k):
    rows = np.arange(n)
    pairs, start = [], 0
    for fold in range(k):
        stop = start + n // k + (fold < n % k)
        pairs.append((np.concatenate([rows[:start], rows[stop:]]), rows[start:stop]))
        start = stop
    return pairs


# %%
check("kfold_indices")

# %% [markdown] tags=["explanation"]
# `fold < n % k` is `True`, which counts as 1, for just the folds that take a leftover row. Each
# fold starts where the last one stopped, so no row is skipped or used twice.
# `np.array_split(rows, k)` cuts by the same rule.

# %% [markdown]
# ## Positions are not labels
#
# On a NumPy array, `X[val_idx]` is all you need. A pandas table also has an **index**, which gives
# each row a label. In a freshly loaded table the labels are 0, 1, 2 and so on, so they agree with
# the positions. After a shuffle, a sort or a filter they no longer do.

# %%
ages = pd.Series([30, 40, 50, 60], name="age").sort_values(ascending=False)

print("values:           ", ages.tolist())
print("index:            ", ages.index.tolist())
print("ages[[0, 1]]:     ", ages[[0, 1]].tolist())
print("ages.loc[[0, 1]]: ", ages.loc[[0, 1]].tolist())
print("ages.iloc[[0, 1]]:", ages.iloc[[0, 1]].tolist())

# %% [markdown]
# We asked for the first two rows, and only `.iloc` gave them. The other two looked up the *labels*
# 0 and 1, and returned other rows without a word. You get a `KeyError` only if you are lucky and a
# label is missing. Every table that comes out of a shuffled
# [`train_test_split`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.train_test_split.html)
# has such a scrambled index.
#
# ### Exercise 2.4: mend the selection
#
# This function works on a freshly loaded table and on little else. Mend
# `fold_tables(X, y, train_idx, val_idx)`. `X` is a DataFrame and `y` a Series with the same index,
# which can be any index. The other two are arrays of positions from a splitter, and need not cover
# all the rows.
#
# Return `X_train, X_val, y_train, y_val`: the rows at those positions, in the order given. Here and
# everywhere, leave the tables and arrays you are given unchanged.


# %% tags=["starter"]
def fold_tables(X, y, train_idx, val_idx):
    return X.loc[train_idx], X.loc[val_idx], y[train_idx], y[val_idx]


# %% tags=["solution"]
def fold_tables(X, y, train_idx, val_idx):
    return X.iloc[train_idx], X.iloc[val_idx], y.iloc[train_idx], y.iloc[val_idx]


# %%
check("fold_tables")

# %% [markdown] tags=["explanation"]
# There were two bugs, since square brackets on a Series with an integer index go by label, as
# `.loc` does. Mending only `X` is worse than mending neither: the rows then get the classes of
# other rows.

# %% [markdown]
# ## A fresh model for each fold
#
# `fit` changes a model in place. If one object served every fold, it would be left trained on the
# last split. Worse, some models can build on their previous fit (the option is called
# `warm_start`), and would remember rows that they are now being scored on.
#
# So each fold gets a copy from
# [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html). A clone has
# the same hyperparameters and has learnt nothing. By convention, whatever a model learns is kept in
# attributes that end in an underscore, such as `classes_`.

# %%
original = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X_train, y_train)
blank = clone(original)

print("original: depth", original.max_depth, " fitted:", hasattr(original, "classes_"))
print("clone:    depth", blank.max_depth, " fitted:", hasattr(blank, "classes_"))

# %% [markdown]
# [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html)
# does the whole job. For each split it clones the model, fits the clone and scores it, by accuracy
# if it is a classifier.

# %%
tree = DecisionTreeClassifier(max_depth=3, random_state=0)
fold_scores = cross_val_score(tree, X_train, y_train, cv=KFold(n_splits=5))

print("scores:", fold_scores.round(3), f" mean: {fold_scores.mean():.3f}")
print("tree is fitted:", hasattr(tree, "classes_"))

# %% [markdown]
# Five trees were fitted and thrown away, and ours is untouched. Cross-validation gives you no
# model. It tells you how well a *way of making* a model works.
#
# ### Exercise 2.5: the loop
#
# Write `cv_scores(model, X, y, cv)`. `model` is an unfitted classifier, `X` and `y` are NumPy
# arrays, `y` holds 0 and 1, and `cv` is a splitter. Some splitters need the classes, so give `split`
# both `X` and `y`.
#
# Return a list or array with the validation accuracy of each split, in order. Each comes from a
# fresh copy of `model`, fitted on that split's training rows. `model` itself must stay unfitted.
#
# Do it **by hand**: without `cross_val_score`, or any other library tool that runs the loop for
# you. `clone`, `cv.split` and the model's own methods are allowed. (The checker hands you small
# classifiers of its own, here and in exercise 2.9. They work like any other.)


# %% tags=["solution"]
def cv_scores(model, X, y, cv):
    scores = []
    for train_idx, val_idx in cv.split(X, y):
        fitted = clone(model).fit(X[train_idx], y[train_idx])
        scores.append(fitted.score(X[val_idx], y[val_idx]))
    return np.array(scores)


# %%
check("cv_scores")

# %% [markdown] tags=["explanation"]
# Everything that learns is created inside the loop, so nothing can pass from one fold to the next.
# The function knows nothing about how the rows are divided, which is why it works with every
# splitter that needs only `X` and `y`.

# %% [markdown]
# ## Choosing a splitter
#
# Now for the flowers.
# [`load_iris`](https://scikit-learn.org/stable/modules/generated/sklearn.datasets.load_iris.html)
# gives four measurements of 150 irises, 50 from each of three species.
#
# **Predict:** guessing would score about 0.33. What is the lowest score that a real model could
# get?

# %%
X_iris, y_iris = load_iris(return_X_y=True)
print(cross_val_score(tree, X_iris, y_iris, cv=KFold(n_splits=3)))

# %% [markdown]
# Not one flower is right. The file is sorted by species, and `KFold` does not shuffle. Each fold is
# one whole species, which the tree has never seen and so never predicts.
#
# There are two cures. `shuffle=True` mixes the rows before cutting.
# [`StratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedKFold.html)
# gives each fold the same class shares as the whole, as `stratify` did in chapter 1.

# %%
cures = {
    "shuffled": KFold(n_splits=3, shuffle=True, random_state=0),
    "stratified": StratifiedKFold(n_splits=3),
}
for name, splitter in cures.items():
    print(f"{name:11}", cross_val_score(tree, X_iris, y_iris, cv=splitter).round(2))

# %% [markdown]
# To classify unrelated rows, use both: stratify and shuffle, with a fixed `random_state`. A plain
# number, as in `cv=5`, stratifies for a classifier but does not shuffle.
#
# Two more splitters make no folds at all.
# [`ShuffleSplit`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.ShuffleSplit.html)
# draws a new random validation set for every split, so you can set its size and the number of
# splits separately.
# [`StratifiedShuffleSplit`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedShuffleSplit.html)
# does so and keeps the class shares. Here are all four on 100 sorted rows, in classes of 10, 30 and
# 60.

# %% alt="Strips of training and validation rows for four splitters on 100 rows sorted by class. KFold validates consecutive blocks, StratifiedKFold a block from each class, and the two shuffle splitters scattered rows"
sorted_classes = np.repeat([0, 1, 2], [10, 30, 60])
four = [
    KFold(n_splits=5),
    StratifiedKFold(n_splits=5),
    ShuffleSplit(n_splits=5, test_size=0.2, random_state=0),
    StratifiedShuffleSplit(n_splits=5, test_size=0.2, random_state=0),
]
draw.strips(four, sorted_classes)

# %% [markdown]
# The first `KFold` split validates all of class 0 and trains on none of it. `StratifiedKFold` takes
# a fifth of each class every time. Now look down the columns. In the top panels each row has one
# turn at validation. In the bottom panels it may have several, or none.
#
# That is why ten shuffle splits of 10% should not be called "10-fold", though they often are.

# %%
ten_draws = ShuffleSplit(n_splits=10, test_size=0.1, random_state=0)
drawn = np.concatenate([val_idx for _, val_idx in ten_draws.split(X_train)])
turns = np.bincount(drawn, minlength=len(X_train))

print(f"never validated: {np.mean(turns == 0):.0%}, more than once: {np.mean(turns > 1):.0%}")

# %% [markdown]
# A row escapes one draw with chance 0.9, and all ten with chance $0.9^{10} \approx 0.35$. Shuffle
# splits are a fair way to estimate a score, but report them under their own name.
#
# Three more are worth knowing.
# [`RepeatedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.RepeatedKFold.html)
# and
# [`RepeatedStratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.RepeatedStratifiedKFold.html)
# run k-fold several times with a new shuffle each time, which averages out the luck of one shuffle.
# [`LeaveOneOut`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.LeaveOneOut.html)
# is k-fold with one row in each fold.

# %%
for splitter in [
    RepeatedKFold(n_splits=5, n_repeats=4, random_state=0),
    RepeatedStratifiedKFold(n_splits=5, n_repeats=4, random_state=0),
    LeaveOneOut(),
]:
    results = cross_val_score(tree, X_iris, y_iris, cv=splitter)
    summary = f"mean {results.mean():.2f}, from {results.min():.2f} to {results.max():.2f}"
    print(f"{type(splitter).__name__:24}{len(results):4} fits, {summary}")

# %% [markdown]
# The means are close. Leaving one out costs a fit for every row, and each of its scores is either 0
# or 1, so keep it for very small data sets. Repeating has a limit too: it reshuffles the same 150
# flowers, and cannot stand in for more of them.
#
# ### Question 2.6
#
# A report says "10-fold cross-validation", but its code uses
# `ShuffleSplit(n_splits=10, test_size=0.1)`. What differs from real 10-fold?
#
# - **(a)** Each model is trained on a smaller share of the rows.
# - **(b)** A row can be on both sides of the same split.
# - **(c)** Every validation set has the same class shares.
# - **(d)** Some rows are validated twice, and some never.

# %% tags=["solution"]
q_ten_shuffle_splits = "d"

# %%
check("q_ten_shuffle_splits")

# %% [markdown]
# ## Comparing on the same folds
#
# [`cross_validate`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_validate.html)
# is `cross_val_score` with a fuller report. It returns a dict that makes a neat DataFrame, with a
# row for each split. (We drop its two columns of timings, which change from run to run.)

# %%
folds = StratifiedKFold(n_splits=5, shuffle=True, random_state=0)
report = cross_validate(tree, X_train, y_train, cv=folds, return_train_score=True)
pd.DataFrame(report, index=range(1, 6)).drop(columns=["fit_time", "score_time"]).round(3)

# %% [markdown]
# Do not be misled by the name `test_score`. It is the score on the validation fold, and our test
# set is still locked away. The fits do not need each other's results, so when fits are slow, pass
# `n_jobs=-1` to run them on all your processor's cores. For fits as quick as these, starting the
# workers would cost more than it saves.
#
# Now return to the five depths. Some folds are harder than others, so give every candidate the
# *same* folds. A splitter with an integer `random_state` makes the same ones each time.

# %%
comparison = pd.DataFrame(
    {f"depth {d}": cross_val_score(t, X_train, y_train, cv=folds) for d, t in by_depth.items()},
    index=range(1, 6),
)
pd.concat([comparison, comparison.agg(["mean", "std"])]).round(3)

# %% [markdown]
# Read the means first, then the **spread**: `std` is the standard deviation of the five scores.
# It is not a margin of error for the mean, and much of it comes from folds that are hard for every
# depth, such as fold 3. So compare along the rows. Depth 1 is behind depth 3 on every fold, which
# is good evidence, though not five separate proofs: the fits share most of their training rows.
# Depths 3, 4 and 6 take turns at the top, and their means are within 0.002. These folds cannot tell
# them apart, so we take the simplest of the three, depth 3.
#
# Some models have this search built in, and take a `cv=` of their own. Their names end in `CV`.
# [`RidgeClassifierCV`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.RidgeClassifierCV.html)
# gives each feature a weight, and its hyperparameter `alpha` sets how strongly the weights are
# pulled towards zero. One call of `fit` selects `alpha` and refits on all the rows it was given.

# %%
ridge = RidgeClassifierCV(alphas=[0.1, 10, 1000], cv=folds).fit(X_iris, y_iris)
print("chosen alpha:", ridge.alpha_)

# %% [markdown]
# That covers steps 1 and 2 only. To judge the result, you still need rows that it has not seen.
#
# ## One subject on both sides
#
# Shuffling assumes that rows are unrelated. Often they are not: there are several scans of one
# patient, or many sentences from one speaker. Call whatever the rows have in common their
# **subject**. In this synthetic study, 60 patients are measured 8 times each, and each patient's
# label is a coin flip.

# %% alt="Scatter plot of two measurements for ten patients. Each patient's eight rows form a tight cluster with one label, and the labels of the clusters follow no pattern"
rng = np.random.RandomState(2)
patient = np.repeat(np.arange(60), 8)
X_visits = rng.normal(size=(60, 5))[patient] + rng.normal(scale=0.15, size=(480, 5))
y_visits = rng.randint(2, size=60)[patient]

draw.subjects(X_visits, y_visits, patient)

# %% [markdown]
# A patient's rows lie close together and share a label. We use a
# [`KNeighborsClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.neighbors.KNeighborsClassifier.html),
# which finds the five most similar training rows and lets them vote.
# [`GroupKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.GroupKFold.html)
# keeps all the rows of a subject in one fold. It learns who is who from `groups=`.
#
# **Predict:** there is nothing to learn. What will each splitter report?

# %%
neighbours = KNeighborsClassifier()
by_row = KFold(n_splits=5, shuffle=True, random_state=0)
by_patient = GroupKFold(n_splits=5, shuffle=True, random_state=0)

row_scores = cross_val_score(neighbours, X_visits, y_visits, cv=by_row)
patient_scores = cross_val_score(neighbours, X_visits, y_visits, cv=by_patient, groups=patient)
print(f"split by row: {row_scores.mean():.2f}, by patient: {patient_scores.mean():.2f}")

# %% [markdown]
# There are the coin flips from the top of the chapter. Split by row, a validation row has near
# twins among the training rows, and the model only has to recognise the patient. That is of no use
# with a new patient, and the split by patient says so.
#
# Beware that `groups=` alone protects nothing. A splitter that is not made for groups ignores it.

# %%
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always", UserWarning)
    row_scores = cross_val_score(neighbours, X_visits, y_visits, cv=by_row, groups=patient)
print(f"KFold with groups: {row_scores.mean():.2f}, and a {caught[0].category.__name__}")

# %% [markdown]
# To keep subjects whole and also roughly keep the class shares, there is
# [`StratifiedGroupKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedGroupKFold.html).
#
# ### Exercise 2.7: folds of whole subjects
#
# Write `subject_folds(subjects, k)`. `subjects` is a NumPy array with an id for each row, either
# integers or strings. A subject can have any number of rows, anywhere in the array. There are at
# least `k` subjects, and `k` is at least 2.
#
# Return `k` pairs `(train_idx, val_idx)` of row positions, such that:
#
# - no subject has rows on both sides of a pair;
# - every row is validated exactly once, and `train_idx` holds all the other rows;
# - the numbers of *subjects* in the validation folds differ by at most one.
#
# Which subjects share a fold is up to you. Do it **by hand**, which here rules out `GroupKFold` and
# `StratifiedGroupKFold`.


# %% tags=["solution"]
def subject_folds(subjects, k):
    pairs = []
    for chosen in np.array_split(np.unique(subjects), k):
        held = np.isin(subjects, chosen)
        pairs.append((np.flatnonzero(~held), np.flatnonzero(held)))
    return pairs


# %%
check("subject_folds")

# %% [markdown] tags=["explanation"]
# This is k-fold on the list of distinct subjects, after which every row follows its subject. One
# mask and its opposite make the two sides, so they cannot overlap. An unshuffled `GroupKFold`
# differs in one respect: it evens out the number of rows in each fold, not the number of subjects.

# %% [markdown]
# ## The future in the training rows
#
# Rows in time order are related too, since today looks much like yesterday. Here are four synthetic
# prices over 1,000 days. Each is a **random walk**, which moves by a random step every day, so its
# past says nothing about its next move. The label is whether the first price will be higher in 20
# days.

# %% alt="A random walk over 1,000 days, each day coloured by whether the price is higher or lower 20 days later. The colours come in long runs"
walks = 100 + np.random.RandomState(4).normal(size=(1020, 4)).cumsum(axis=0)
prices = walks[:-20]
rises = (walks[20:, 0] > walks[:-20, 0]).astype(int)

draw.walk(prices[:, 0], rises)

# %% [markdown]
# The labels come in runs, so a model that has seen Monday and Wednesday can fill in Tuesday. A real
# forecaster never has Wednesday.
#
# [`TimeSeriesSplit`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.TimeSeriesSplit.html)
# expects rows in time order, and always trains on earlier rows than it validates. We also need a
# **gap**. A day's label is not known until 20 days later, so the last 20 days before the validation
# rows have to be left out of training. `gap` counts rows, and here each day is one row.

# %%
in_order = TimeSeriesSplit(n_splits=5, gap=20)

print(f"shuffled:      {cross_val_score(neighbours, prices, rises, cv=by_row).mean():.2f}")
print(f"in time order: {cross_val_score(neighbours, prices, rises, cv=in_order).mean():.2f}")

# %% [markdown]
# Shuffled folds promise a fortune, and folds in time order report a coin flip. Patients and prices
# teach one rule: **validation rows should differ from the training rows in the same way as the rows
# you will meet in use.** The rule holds for the test set too.
#
# Now explore. These 100 rows are in time order, and have three classes and 12 subjects, drawn as
# alternating bands. Which splitters put class 0 in every validation set? Which keeps the subjects
# whole? Which never train on later rows? Does any do all three? (The controls need a running
# notebook. Without one you see their first setting.)

# %% alt="Splitter explorer showing shuffled KFold with four splits, above strips for class and subject. A table beside it shows uneven class counts, most subjects on both sides, and training on later rows in every split"
draw.splitter_explorer()

# %% [markdown]
# None of them guarantees all three. You have to know how the model will be used, and choose.
#
# ### Question 2.8
#
# A chain has daily records from its 40 shops, sorted by date. Every morning, a model will predict
# for each of those same shops whether it will run out of stock in the next seven days. Which
# splitter imitates that best?
#
# - **(a)** `TimeSeriesSplit`, with a gap of seven days' rows.
# - **(b)** `GroupKFold`, with the shop as the group.
# - **(c)** `StratifiedKFold`, shuffled, since running out is rare.
# - **(d)** `KFold`, unshuffled, so that the days stay in order.

# %% tags=["solution"]
q_splitter_for_forecast = "a"

# %%
check("q_splitter_for_forecast")

# %% [markdown]
# ## Select, refit, test once
#
# The breast cancer test set has been locked away all chapter. We have made our choice, so two steps
# of the flow chart remain.

# %%
final_tree = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X_train, y_train)
print(f"test accuracy: {final_tree.score(X_test, y_test):.3f}")

# %% [markdown]
# This is the number to report, with the reminder that it rests on 114 rows. It can land above or
# below the cross-validation mean. What matters is that it had no say in the choice. If you now went
# back to try other depths on these rows, it would.
#
# ### Exercise 2.9: the whole procedure
#
# Write `select_then_test(candidates, X_train, y_train, X_test, y_test, cv)`. `candidates` is a list
# of unfitted classifiers, the data are NumPy arrays, and `cv` is a splitter.
#
# 1. Cross-validate every candidate on the training rows, with `cv`. The winner has the highest mean
#    of its fold accuracies. If means tie, take the first in the list.
# 2. Refit the winner on all the training rows.
# 3. Score it on the test rows. No other model may be tried on them.
#
# Return `best, accuracy`: the winner's position in `candidates`, and its test accuracy. You may use
# anything, including `cross_val_score` or your own `cv_scores`.


# %% tags=["solution"]
def select_then_test(candidates, X_train, y_train, X_test, y_test, cv):
    means = [cv_scores(candidate, X_train, y_train, cv).mean() for candidate in candidates]
    best = int(np.argmax(means))
    winner = clone(candidates[best]).fit(X_train, y_train)
    return best, winner.score(X_test, y_test)


# %%
check("select_then_test")

# %% [markdown] tags=["explanation"]
# The test rows appear only in the last line, when there is nothing left to decide. That is a good
# thing to look for in anyone's code. `means[best]` is not reported: it was chosen for being the
# highest, so it tends to be too hopeful. [Chapter 7](07_tuning.ipynb) measures by how much.

# %% [markdown]
# ### Written question 2.10
#
# You cross-validate 40 candidates, and the winner has a mean accuracy of 0.91. A colleague says:
# "Every row was scored by a model that had not seen it, so we can report 0.91 and skip the test
# set." Explain why you still want the test set. Write three or four sentences between the quotes.

# %% tags=["solution"]
w_winning_score = """
Each of the 40 means is fair when taken alone, but each is part skill and part luck on these rows.
We kept the highest, and the highest tends to be one with good luck, which new rows will not
repeat. So the validation rows helped to choose the model, and 0.91 is probably too high. The test
rows had no say in the choice, so one score of the refitted winner on them is a fair forecast.
"""

# %%
check("w_winning_score")

# %% [markdown] tags=["explanation"]
# Points to look for:
#
# - Choosing is a way of learning from rows, even though `fit` never saw them.
# - The highest of many noisy scores tends to be too high.
# - The test set is fair because it had no part in the choice, and is used once.

# %% [markdown]
# ## What to remember
#
# - Rows that helped to choose a model cannot judge it. Select on validation rows, refit on all the
#   training rows, and test once.
# - In k-fold cross-validation every row is validated once, by a fresh model. Compare candidates on
#   the same folds, and report the spread with the mean.
# - A splitter yields positions. With pandas, use `.iloc` for both `X` and `y`.
# - Divide the rows as real use will:
#
# | The model will meet | Use |
# |---|---|
# | New, unrelated rows | `StratifiedKFold`, shuffled |
# | New subjects | `GroupKFold`, with `groups=` |
# | Later days | `TimeSeriesSplit`, with a gap as long as a label takes to be known |
#
# **Further reading.** Ron Kohavi, "A study of cross-validation and bootstrap for accuracy
# estimation and model selection", *IJCAI* (1995); David Roberts and others, "Cross-validation
# strategies for data with temporal, spatial, hierarchical, or phylogenetic structure", *Ecography*
# 40 (2017); and scikit-learn's
# [guide to cross-validation](https://scikit-learn.org/stable/modules/cross_validation.html).
#
# **Next:** even the right folds can be spoilt by what you do to the data beforehand. That is
# [chapter 3](03_normalization_leakage.ipynb).

# %%
progress()
