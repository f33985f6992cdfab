# %% [markdown]
# # 3. Normalization and leakage
#
# Take a table of random numbers and give its rows random labels. There is nothing to learn, so no
# model can beat a coin. Yet two ordinary lines of scikit-learn report a cross-validated accuracy
# of 0.88 on such a table. No error is raised, and the same slip has reached published studies.
#
# The fault is not in the model or in the cross-validation of
# [chapter 2](02_cross_validation.ipynb). It is in how the data was prepared. We start with the
# most common preparation of all, putting columns on one scale. You will be able to:
#
# - choose a scaler, and apply it correctly to rows it has never seen;
# - cross-validate a model together with its preparation;
# - tell which steps can inflate a score, and test your own code for them.

# %%
import warnings

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.preprocessing import MinMaxScaler, Normalizer, RobustScaler, StandardScaler

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import normalization_leakage as draw

# %% [markdown]
# ## Columns on different scales
#
# As always, the test rows are set aside first.
# [`train_test_split`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.train_test_split.html)
# holds out 10% of the breast cancer data, stratified so that both parts are about 37% malignant.

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)

class_counts = pd.DataFrame({"train": np.bincount(y_train), "test": np.bincount(y_test)})
class_counts.set_axis(["benign", "malignant"])

# %% [markdown]
# Now look at three of the 30 columns.

# %%
some_columns = ["mean smoothness", "mean texture", "area error"]
X_train[some_columns].agg(["min", "median", "max"]).round(2)

# %% [markdown]
# Smoothness varies by about a tenth, and area error by hundreds. That says nothing about which
# matters more. It only reflects the units. Area error also has **outliers**, values far from all
# the others: its maximum is more than 20 times its median.
#
# Many models care. One that measures distances between rows hears only the columns with large
# numbers. One that searches for coefficients step by step struggles when some must be thousands of
# times larger than others. (Decision trees do not care, since they use only the order of values
# within a column.)
#
# Try a [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)
# on the raw columns, with
# [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html)
# and five folds from
# [`StratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedKFold.html).
# It complains at length, so we catch the warning and print only its name.

# %%
cv = StratifiedKFold(5, shuffle=True, random_state=0)

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always", ConvergenceWarning)
    raw_scores = cross_val_score(LogisticRegression(), X_train, y_train, cv=cv)

print(*{w.category.__name__ for w in caught if w.category is ConvergenceWarning})
print(f"accuracy on raw columns: {raw_scores.mean():.3f}")

# %% [markdown]
# A [`ConvergenceWarning`](https://scikit-learn.org/stable/modules/generated/sklearn.exceptions.ConvergenceWarning.html)
# means that the search for coefficients ran out of steps before it settled. You could allow more
# steps. The better cure is to put the columns on a common scale, which is called **scaling** or,
# loosely, **normalization**.
#
# ## A scaler learns
#
# [`MinMaxScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.MinMaxScaler.html)
# is the easiest to picture. It sends each column's smallest value to 0 and its largest to 1, and
# keeps everything else in proportion. Like every scaler, it works in two steps. **`fit`** learns
# some numbers from the rows that you show it, and stores them.

# %%
patients = pd.DataFrame({"age": [20, 30, 60], "weight": [50, 100, 70]})
min_max = MinMaxScaler().fit(patients)

print("smallest:", min_max.data_min_, " largest:", min_max.data_max_)

# %% [markdown]
# **`transform`** applies the stored numbers to any rows, and learns nothing. It returns a NumPy
# array. (`fit_transform` does both steps on the same rows.)

# %%
min_max.transform(patients).round(2)

# %% [markdown]
# Age 30 is a quarter of the way from 20 to 60, so it becomes 0.25.
#
# **Predict:** a new patient is 80 years old and weighs 45 kg. What does the scaler make of her?

# %%
min_max.transform(pd.DataFrame({"age": [80], "weight": [45]})).round(2)

# %% [markdown]
# Both values fall outside 0 to 1, and that is correct. The range is promised only for the rows
# that the scaler was fitted on. The 1.5 tells the model something true: she is older than anyone
# it has seen.
#
# ### Exercise 3.1: new rows on the old scale
#
# Write `min_max_new_rows(X_train, X_new)`. Both are 2-D NumPy arrays with the same columns, and
# may hold floats or integers. Every column of `X_train` has at least two different values. Return
# `X_new` alone, as a `MinMaxScaler` fitted on `X_train` would transform it.
#
# For `X_train = [[20], [30], [60]]` and `X_new = [[40], [80]]`, the result is `[[0.5], [1.5]]`.
#
# Do it **by hand**, which in this chapter rules out `sklearn.preprocessing` inside your function.
# Here and everywhere, leave the arrays you are given unchanged.


# %% tags=["solution"]
def min_max_new_rows(X_train, X_new):
    low, high = X_train.min(axis=0), X_train.max(axis=0)
    return (X_new - low) / (high - low)


# %%
check("min_max_new_rows")

# %% [markdown] tags=["explanation"]
# The first line is `fit` and mentions only `X_train`. The second is `transform`. With `axis=0`
# NumPy works down the rows and gives one number for each column, which it then applies to every
# row of `X_new`.

# %% [markdown]
# ## Four scalers
#
# Three scalers subtract one number from each column and divide by another. They differ only in
# which two numbers they learn. Subtracting the mean or the median is called **centring**.
#
# | Scaler | Subtracts | Divides by |
# |---|---|---|
# | [`StandardScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.StandardScaler.html) | the mean | the standard deviation |
# | `MinMaxScaler` | the minimum | the maximum minus the minimum |
# | [`RobustScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.RobustScaler.html) | the median | the **interquartile range**, the width of the middle half of the values |
#
# The fourth,
# [`Normalizer`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.Normalizer.html),
# has the most inviting name and does a different job. It divides each **row** by that row's
# length, its distance from the origin.
#
# **Predict:** which of the four will be hurt most by the outliers in area error?

# %% alt="Five scatter plots of mean texture against area error. The raw data and the standard, min-max and robust scalers show the same cloud with different numbers on the axes; Normalizer moves every point onto an arc"
pair = X_train[["mean texture", "area error"]]
scalers = [StandardScaler(), MinMaxScaler(), RobustScaler(), Normalizer()]

draw.side_by_side(pair, y_train, {type(s).__name__: s.fit_transform(pair) for s in scalers})

# %% [markdown]
# Read the axes. The three column scalers keep the shape of the cloud, and none removes an outlier.
#
# - `MinMaxScaler` suffers most. One extreme value sets the scale, and most area errors are
#   squeezed below 0.1 while texture spreads over the whole range.
# - `StandardScaler` is the usual first choice, though outliers do inflate its deviation.
# - `RobustScaler` takes its numbers from the middle of the data. Ordinary rows get a similar spread
#   in both columns, and the outliers stay far out.
# - `Normalizer` puts every row on a circle. It keeps the proportions within a row and discards its
#   size. That suits word counts in long and short documents. It does not suit tumours.
#
# ### Question 3.2
#
# A column of 1,000 adult heights in metres holds one slip, 175 for 1.75. You have not noticed it.
# Which scaler treats the other 999 heights almost exactly as it would without the slip?
#
# - **(a)** `StandardScaler`, since one row in 1,000 hardly counts.
# - **(b)** `MinMaxScaler`, since the results stay between 0 and 1.
# - **(c)** None of them, since each learns from every row.
# - **(d)** `RobustScaler`, since it learns from the middle of the sorted values.

# %% tags=["solution"]
q_scaler_with_typo = "d"

# %%
check("q_scaler_with_typo")

# %% [markdown]
# ## Standardising
#
# What `StandardScaler` does is called **standardising**. Each value $x$ becomes the number of
# standard deviations by which it lies above its column's mean:
#
# $$z = \frac{x - \text{mean}}{\text{deviation}}$$
#
# Two details matter when you write it yourself. Here is a small table that shows both.

# %%
ward = pd.DataFrame({"age": [20, 20, 60, 60], "floor": [3, 3, 3, 3]})
ward_scaler = StandardScaler().fit(ward)

pd.DataFrame({"pandas std()": ward.std(), "the scaler divides by": ward_scaler.scale_}).round(2)

# %% [markdown]
# First, there are two standard deviations. Both add up the squared distances from the mean,
# divide, and take the square root. The **population deviation** divides by the number of rows,
# $n$, and the **sample deviation** by $n - 1$. The scaler and NumPy use the first, and pandas uses
# the second unless you pass `ddof=0`.
#
# Second, a **constant column** has a deviation of 0, and we cannot divide by that. The scaler
# divides by 1 instead, so the column is only centred. A new patient on floor 5 gets the value 2.
#
# ### Exercise 3.3: standardise by hand
#
# Write `standardize(X_train, X_test)`, **by hand**. Both are 2-D NumPy arrays with the same
# columns, and may hold floats or integers. Return both arrays standardised, the training rows
# first, using each column's mean and population deviation in `X_train`. A column that is constant
# in `X_train` is only centred, in both arrays.
#
# For `X_train = [[1, 7], [5, 7]]` and `X_test = [[4, 9]]`, the results are `[[-1, 0], [1, 0]]` and
# `[[0.5, 2]]`.


# %% tags=["solution"]
def standardize(X_train, X_test):
    mean = X_train.mean(axis=0)
    constant = (X_train == X_train[0]).all(axis=0)
    deviation = np.where(constant, 1, X_train.std(axis=0))
    return (X_train - mean) / deviation, (X_test - mean) / deviation


# %%
check("standardize")

# %% [markdown] tags=["explanation"]
# Everything is learned from `X_train`, and then the same two rows of numbers are applied to both
# arrays. The arithmetic builds new arrays of floats, so the inputs are safe even if they hold
# integers.
#
# Testing `deviation == 0` passes this check too, but real data can fool it. A computer cannot
# store 0.1 exactly, and `np.std([0.1, 0.1, 0.1])` is about `1e-17`, not 0. Dividing by that makes
# new values enormous. Asking whether all the values are equal avoids the rounding.

# %% [markdown]
# ## Fit once, transform everything
#
# Back to the tumours. The scaler is fitted on the training rows, and the model on what the scaler
# makes of them.

# %%
scaler = StandardScaler().fit(X_train)
model = LogisticRegression().fit(scaler.transform(X_train), y_train)

print(f"settled after {model.n_iter_[0]} of the {model.max_iter} steps allowed")

# %% [markdown]
# The warning is gone. From now on the scaler is **part of the model**, because the coefficients
# make sense only on its scale.
#
# Many tutorials forget this, and call `fit_transform` on whatever rows come along. Suppose that a
# clinic has a good week, and every tumour it sends is benign. We borrow the 36 benign test rows to
# play that batch. (We only look. Nothing will be chosen from the result.)
#
# **Predict:** how many are called malignant if the batch gets a scaler of its own?

# %%
good_week = X_test[y_test == 0]
with_old_scaler = model.predict(scaler.transform(good_week))
with_own_scaler = model.predict(StandardScaler().fit_transform(good_week))

print(f"the training scaler: {with_old_scaler.sum()} false alarms in {len(good_week)}")
print(f"a refitted scaler:   {with_own_scaler.sum()} false alarms in {len(good_week)}")

# %% [markdown]
# Half of these patients would be told that they may have cancer. Refitting moves the batch's mean
# to 0, and to the model 0 means the average *training* tumour, which is larger than a typical
# benign one. The larger benign tumours now look malignant. Worse, each patient's result depends on
# who else came in that week.
#
# ### Exercise 3.4: mend the weekly report
#
# This function flags a similar share of patients every week, whoever they are.
#
# Mend `predict_batches(model, X_train, batches)`. `model` is already fitted, on `X_train`
# standardised by a `StandardScaler` that nobody kept. `X_train` is the raw 2-D array, with no
# constant columns, and `batches` is a list of raw 2-D arrays of new rows. Return a list with one
# array of predicted labels for each batch. You may use `StandardScaler`.


# %% tags=["starter"]
def predict_batches(model, X_train, batches):
    predictions = []
    for batch in batches:
        scaled = StandardScaler().fit_transform(batch)
        predictions.append(model.predict(scaled))
    return predictions


# %% tags=["solution"]
def predict_batches(model, X_train, batches):
    scaler = StandardScaler().fit(X_train)
    return [model.predict(scaler.transform(batch)) for batch in batches]


# %%
check("predict_batches")

# %% [markdown] tags=["explanation"]
# Fitting on `X_train` again recovers exactly the scaler that was lost. After that there is only
# `transform`, so a row gets the same prediction in any batch, or alone. In a real project, save
# the scaler with the model.

# %% [markdown]
# ## A scaler in each fold
#
# If the scaler is part of the model, it has to obey the same rule as the model:
#
# > **Nothing learns from the rows that it will be judged on.**
#
# Breaking this rule is called **leakage**. Information from the held-out rows seeps into training,
# and the score no longer tells you how the model does on rows that are really new.
#
# In cross-validation every row is held out at some point. Our `scaler` has seen all of `X_train`,
# so it has seen the validation rows of every fold. **Each fold needs its own scaler.**

# %% alt="Two grids of five folds. When scaling comes first, the scaler's bar spans all the rows of every fold, validation rows included. When scaling is inside each fold, the bar skips that fold's validation rows"
draw.what_the_scaler_sees()

# %% [markdown]
# Five scalers give five slightly different tables, and each table may be scored only on its own
# fold. `cv=` also accepts a list of `(train, val)` pairs, so a list of one pair scores one fold.


# %%
def score_one_fold(table, labels, fold, scoring="accuracy"):
    return cross_val_score(LogisticRegression(), table, labels, cv=[fold], scoring=scoring)[0]


scaled_inside = []
for train, val in cv.split(X_train, y_train):
    fold_scaler = StandardScaler().fit(X_train.iloc[train])
    scaled_inside.append(score_one_fold(fold_scaler.transform(X_train), y_train, (train, val)))

print(np.round(scaled_inside, 3), f"mean {np.mean(scaled_inside):.3f}")

# %% [markdown]
# Scaling lifts the accuracy from about 0.95 to 0.977, which removes more than half of the errors.
# Notice that *transforming* the validation rows is fine, and necessary. Only `fit` must not see
# them.
#
# ### Exercise 3.5: the whole loop
#
# Now write out everything that happens in a fold, for any classifier.
#
# Write `scaled_cv_scores(model, X, y, cv)`. `model` is an unfitted classifier, `X` is a 2-D NumPy
# array with no constant columns, and `y` is an array of 0 and 1. `cv` is a splitter, which may be
# stratified. Return the validation accuracy of each fold, in the splitter's order, standardising
# inside each fold so that nothing leaks.
#
# Write your own loop: `cross_val_score` and its relatives are ruled out, and so is
# `score_one_fold`. You may use `StandardScaler` or your `standardize`, and
# [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html) gives you a
# fresh copy of the model. For the accuracy, use the model's `score` or
# [`accuracy_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.accuracy_score.html).
# The check hands you a small model that notes which rows it is shown.


# %% tags=["solution"]
def scaled_cv_scores(model, X, y, cv):
    scores = []
    for train, val in cv.split(X, y):
        scaled_train, scaled_val = standardize(X[train], X[val])
        fitted = clone(model).fit(scaled_train, y[train])
        scores.append(fitted.score(scaled_val, y[val]))
    return scores


# %%
check("scaled_cv_scores")

# %% [markdown] tags=["explanation"]
# Split first, and only then learn anything. `standardize` takes its numbers from its first
# argument, so the validation rows are scaled without being learned from. With `StandardScaler`
# the same step is `fit_transform` on the training rows and `transform` on the validation rows.

# %% [markdown]
# That was tedious. For one preparation step you had to pick the right rows four times, and most
# slips would still have given a believable score. A real project has several such steps.
# [Chapter 4](04_pipeline.ipynb) hands this loop to the library.
#
# ## How much does a leak cost?
#
# **Predict:** we break the rule, and scale all of `X_train` once, before the folds. How much
# higher is the score?

# %%
all_scaled = StandardScaler().fit_transform(X_train)
scaled_first = cross_val_score(LogisticRegression(), all_scaled, y_train, cv=cv)

print("inside each fold:", np.round(scaled_inside, 3), f"mean {np.mean(scaled_inside):.3f}")
print("before the folds:", np.round(scaled_first, 3), f"mean {np.mean(scaled_first):.3f}")

# %% [markdown]
# It is not higher at all. Three folds are the same, and two are worse by a single tumour. That
# could be the luck of these folds, so we deal them ten more times and compare fold by fold.

# %%
gains = []
for seed in range(1, 11):
    for fold in StratifiedKFold(5, shuffle=True, random_state=seed).split(X_train, y_train):
        honest_table = StandardScaler().fit(X_train.iloc[fold[0]]).transform(X_train)
        honest = score_one_fold(honest_table, y_train, fold)
        gains.append(score_one_fold(all_scaled, y_train, fold) - honest)

print(f"identical in {gains.count(0)} of {len(gains)} folds, mean gain {np.mean(gains):.4f}")

# %% [markdown]
# On this data, scaling first does no harm that we can measure. The mean of 512 rows is almost the
# mean of 410 of them, and a scaler never sees the labels, so there is very little to leak. It
# follows that **a believable score does not show that code is free of leaks**.
#
# The danger is the habit of preparing first and splitting later, because with other steps the same
# habit is ruinous. Here are three, each on synthetic data in which there is nothing to learn.
#
# ### Selecting features first
#
# [`SelectKBest`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.SelectKBest.html)
# keeps the `k` columns, or **features**, that best separate the classes. It has `fit` and
# `transform` like a scaler, but its `fit` reads the labels. Inside `selected_first` are the two
# lines from the top of the chapter.


# %%
def selected_first(table, labels):
    best = SelectKBest(k=20).fit_transform(table, labels)
    return cross_val_score(LogisticRegression(), best, labels, cv=cv).mean()


def selected_inside(table, labels):
    scores = []
    for train, val in cv.split(table, labels):
        selector = SelectKBest(k=20).fit(table[train], labels[train])
        scores.append(score_one_fold(selector.transform(table), labels, (train, val)))
    return np.mean(scores)


# %% [markdown]
# Give both 100 rows with 5,000 features of pure noise. Half of the rows, at random, are labelled 1.

# %%
rng = np.random.default_rng(0)
noise = rng.normal(size=(100, 5000))
coin = rng.permutation(100) % 2

print(f"selected first:  {selected_first(noise, coin):.2f}")
print(f"selected inside: {selected_inside(noise, coin):.2f}")

# %% [markdown]
# Among 5,000 random columns, some happen to agree with the labels. Selecting first finds those
# that agree best over *all* 100 rows, validation rows included. Selecting inside the fold finds
# flukes of the training rows, and the validation rows expose them. (A coin easily gets 56 of 100.)
#
# The leak should grow with the number of columns to choose from. We try eight sizes, each with
# five sets of random labels.

# %%
label_sets = [coin] + [rng.permutation(coin) for _ in range(4)]
trials = pd.DataFrame(
    [
        (n, selected_first(noise[:, :n], labels), selected_inside(noise[:, :n], labels))
        for n in [20, 50, 100, 200, 500, 1000, 2000, 5000]
        for labels in label_sets
    ],
    columns=["features", "leaky", "honest"],
)

# %% [markdown]
# On the left, each small mark is one set of labels and the lines join the means. On the right you
# see how well each feature happens to agree with the labels. Move the slider. How few features are
# enough for a leaky score of 0.7? And why do the two scores agree at 20? (The slider needs a
# running notebook. Without one you see its first position.)

# %% alt="Left: as the number of noise features grows from 20 to 5,000, the leaky accuracy climbs from about 0.5 to 0.84 while the honest accuracy stays near 0.5. Right: each feature's correlation with the labels, with the 20 kept features at the extremes"
draw.noise_slider(trials, noise, coin)

# %% [markdown]
# At 20 features all are kept, so there is no choice to leak through. The more there are, the more
# extreme the luckiest 20 become. The honest scores scatter, as they will with 100 rows, but they
# do not climb.
#
# ### Oversampling first
#
# When one class is rare, people often **oversample** it: they repeat its rows so that the model
# takes it seriously. Here 50 of 500 noise rows belong to the rare class, which we call positive.
# Adding eight more copies of each makes the classes equal.

# %%
rare = pd.DataFrame(rng.normal(size=(500, 10))).assign(label=rng.permutation(500) < 50)


def oversample(rows):
    bigger = pd.concat([rows] + [rows[rows["label"]]] * 8)
    return bigger.drop(columns="label"), bigger["label"]


# %% [markdown]
# Accuracy misleads when a class is rare, so we use the **AUC**, from
# [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html).
# It is the chance that the model gives a positive row a higher probability than a negative row:
# 0.5 is guessing and 1 is perfect. [Chapter 5](05_metrics.ipynb) says more. The model is a
# [`RandomForestClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.ensemble.RandomForestClassifier.html),
# a vote among many decision trees, which is good at remembering single rows.

# %%
forest = RandomForestClassifier(n_estimators=25, random_state=0)
copied_first = cross_val_score(forest, *oversample(rare), cv=cv, scoring="roc_auc")

copied_inside = []
for train, val in cv.split(rare, rare["label"]):
    held_out = rare.iloc[val]
    forest.fit(*oversample(rare.iloc[train]))
    chances = forest.predict_proba(held_out.drop(columns="label"))[:, 1]
    copied_inside.append(roc_auc_score(held_out["label"], chances))

print(f"oversampled first:  {np.mean(copied_first):.2f}")
print(f"oversampled inside: {np.mean(copied_inside):.2f}")

# %% [markdown]
# A perfect score, on noise. The copies of a row are dealt into different folds, so the forest is
# asked about rows that it has memorised. Done properly, only training rows are repeated. The
# validation rows stand for real use, where the rare class is still rare.
#
# You will also meet **SMOTE**, from the imbalanced-learn package. In place of copies, it makes new
# rows on the line between a rare row and one of its rare neighbours. Those are near twins of both,
# so the same rule holds: make them from the training rows of each fold.
#
# ### Exercise 3.6: mend the oversampling
#
# This function builds folds to pass as `cv=`. Rather than copy rows, it repeats their positions.
# It leaks.
#
# Mend `oversampled_folds(X, y, cv, copies)`. `X` and `y` are NumPy arrays, `y` holds 0 and 1, `cv`
# is a splitter and `copies` is a whole number, at least 1. Return a list with a pair
# `(train_idx, val_idx)` of positions in `X` for each fold that `cv` makes of the original rows.
# In `train_idx`, each of the fold's training rows appears `copies` times in all if its label is 1,
# and once otherwise, in any order. `val_idx` holds each of the fold's validation rows once.
#
# For `y = [0, 1, 0, 1]` and `copies = 3`, the fold `([2, 3], [0, 1])` becomes
# `([2, 3, 3, 3], [0, 1])`.


# %% tags=["starter"]
def oversampled_folds(X, y, cv, copies):
    rows = np.repeat(np.arange(len(y)), np.where(y == 1, copies, 1))
    folds = []
    for train, val in cv.split(X[rows], y[rows]):
        folds.append((rows[train], rows[val]))
    return folds


# %% tags=["solution"]
def oversampled_folds(X, y, cv, copies):
    folds = []
    for train, val in cv.split(X, y):
        repeats = np.where(y[train] == 1, copies, 1)
        folds.append((np.repeat(train, repeats), val))
    return folds


# %%
check("oversampled_folds")

# %% [markdown] tags=["explanation"]
# The two steps swap places: split, then repeat. Every copy is made from `train`, so no row can end
# up on both sides, and `val` passes through untouched.

# %% [markdown]
# ### Target encoding first
#
# A model needs numbers, and a column such as a postcode has too many categories to give each its
# own column. **Target encoding** replaces each category by the mean label of its rows. Our 1,000
# customers have random labels, and postcodes drawn at random from 500.

# %%
customers = pd.DataFrame({"postcode": rng.integers(500, size=1000)})
customers["label"] = rng.integers(2, size=1000)


def encode_postcodes(learn_from):
    means = learn_from.groupby("postcode")["label"].mean()
    return customers["postcode"].map(means).fillna(0.5).to_frame()  # 0.5 for an unseen postcode


encoded_first, encoded_inside = [], []
for train, val in cv.split(customers, customers["label"]):
    from_all, from_train = encode_postcodes(customers), encode_postcodes(customers.iloc[train])
    encoded_first.append(score_one_fold(from_all, customers["label"], (train, val), "roc_auc"))
    encoded_inside.append(score_one_fold(from_train, customers["label"], (train, val), "roc_auc"))

print(f"encoded first:  {np.mean(encoded_first):.2f}")
print(f"encoded inside: {np.mean(encoded_inside):.2f}")

# %% [markdown]
# A postcode has about two customers, so a row's own label makes up much of its encoded value. For a
# customer who is alone in a postcode, the feature *is* the label. No `fit` was called on the
# postcodes, yet `groupby` learned from them all the same.
#
# Even inside the fold, a training row's own label is in its feature, so the model learns to trust
# the postcode too much. At work, use
# [`TargetEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.TargetEncoder.html),
# whose `fit_transform` encodes each training row from other rows. It still belongs inside the fold.
#
# Here are the four leaks together, with selection averaged over its five sets of labels.

# %% alt="Pairs of bars for leaky and honest scores. For scaling they are almost equal. For selecting features, oversampling and target encoding the leaky bar is far above 0.5 and the honest bar is near it"
widest = trials[trials["features"] == 5000]
draw.leak_sizes(
    {
        "Scaling\n(tumours, accuracy)": (scaled_first, scaled_inside),
        "Selecting\n(noise, accuracy)": (widest["leaky"], widest["honest"]),
        "Oversampling\n(noise, AUC)": (copied_first, copied_inside),
        "Target encoding\n(noise, AUC)": (encoded_first, encoded_inside),
    }
)

# %% [markdown]
# The three ruinous steps all read the labels. But you need not judge each step's danger. Ask only
# whether it carries anything from one row to another, be that a mean, a choice of columns or a
# whole copy. If so, it belongs inside the fold.
#
# ### Question 3.7
#
# Which of these can you do to the whole table, before any split, without breaking the rule?
#
# - **(a)** Replace each income by its logarithm.
# - **(b)** Fill each missing age with the median age.
# - **(c)** Drop the columns least correlated with the label.
# - **(d)** Cap each income at the column's 99th percentile.

# %% tags=["solution"]
q_safe_before_split = "a"

# %%
check("q_safe_before_split")

# %% [markdown]
# ## Two tests for your own code
#
# With noise we knew the true score. On a real project you do not, and a leak just looks like
# success. Two tests need no such knowledge.
#
# **Shuffle the labels.** Do it at the very start, and run the whole analysis again. Shuffling cuts
# every link between rows and labels, so an honest score must fall to the level of guessing, give
# or take luck. For accuracy that can be as high as the share of the larger class. We try it on 50
# tumours of each class, with their 30 real columns hidden among the 5,000 of noise.
# (A logarithm tames the large columns, so that we can do without a scaler.)

# %%
sample = y_train.groupby(y_train).head(50)
wide = np.hstack([np.log1p(X_train.loc[sample.index]), noise])
label_versions = {"real labels": sample.to_numpy(), "shuffled": rng.permutation(sample)}

pd.DataFrame(
    {
        name: {"leaky": selected_first(wide, labels), "honest": selected_inside(wide, labels)}
        for name, labels in label_versions.items()
    }
).round(2)

# %% [markdown]
# With the real labels both analyses look fine. With shuffled labels, one still claims to predict
# them. If your own result is borderline, repeat with several shuffles.
# [`permutation_test_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.permutation_test_score.html)
# does that for you, but it reruns only the model that you hand it, and no step that came before.
#
# **Tamper with the held-out rows.** Change them wildly, prepare the data again, and compare the
# *training* rows. If nothing learned from the held-out rows, the training rows cannot move. This
# finds even the scaling leak, which no score revealed.

# %%
tampered = X.copy()
tampered.loc[X_test.index] *= 1000

for name, rows in {"all rows": X.index, "training rows": X_train.index}.items():
    before = StandardScaler().fit(X.loc[rows]).transform(X_train)
    after = StandardScaler().fit(tampered.loc[rows]).transform(X_train)
    print(f"scaler fitted on {name}:", "no change" if np.allclose(before, after) else "LEAK")

# %% [markdown]
# That changed only the measurements. Target encoding leaks through the labels, so a full test
# tampers with those as well.
#
# ### Exercise 3.8: a leak detector
#
# Write `tampering_effect(prepare, X, y, train_idx, val_idx)`. `X` is a 2-D NumPy array of floats,
# `y` is an array of 0 and 1, and the last two are arrays of row positions. A row may be in neither.
# `prepare` is somebody's preparation code. You call it as `prepare(X, y, train_idx)`, with the
# *whole* table, and it returns the prepared training rows as a 2-D array.
#
# Call it on the data as it is, and on a tampered version. In that version every value of `X` in
# the rows `val_idx` is larger by 100, and the labels of those rows are flipped, 0 for 1 and 1 for 0.
# Return one number, the largest absolute difference between matching entries of the two results.
# For honest code it is 0.


# %% tags=["solution"]
def tampering_effect(prepare, X, y, train_idx, val_idx):
    X_tampered, y_tampered = X.copy(), y.copy()
    X_tampered[val_idx] += 100
    y_tampered[val_idx] = 1 - y[val_idx]
    before = prepare(X, y, train_idx)
    after = prepare(X_tampered, y_tampered, train_idx)
    return np.abs(after - before).max()


# %%
check("tampering_effect")

# %% [markdown] tags=["explanation"]
# The training rows go in the same both times, so any difference in what comes out must have come
# from the held-out rows. The copies keep the caller's data intact. The size of the result says
# little about the harm, since we chose the 100. What counts is whether it is 0.
#
# A 0 is evidence, not proof. Code that takes a minimum over all the rows goes unnoticed when that
# minimum lies in a training row, so on a real project tamper downwards too. And fix any seed in
# `prepare`, or its randomness will look like a leak.

# %% [markdown]
# ### What both tests miss
#
# Both tests examine your code, and trust your folds. Recall the
# [patients of chapter 2](02_cross_validation.ipynb#One-subject-on-both-sides), who had eight
# similar rows each and a coin flip for a label. We split them by row again, which is a leak.
#
# **Predict:** will shuffling the labels expose it?

# %%
patient = np.repeat(np.arange(60), 8)
visits = rng.normal(size=(60, 5))[patient] + rng.normal(scale=0.15, size=(480, 5))
diagnosis = rng.integers(2, size=60)[patient]

for name, labels in {"real labels": diagnosis, "shuffled": rng.permutation(diagnosis)}.items():
    print(f"{name:<12} {cross_val_score(forest, visits, labels, cv=cv).mean():.2f}")

# %% [markdown]
# The score falls to guessing, just as an honest one would. Shuffling gave a patient's rows
# different labels, and so removed the very thing that leaked. Tampering finds nothing either, since
# no step learns from a held-out row. Neither test can see a subject on both sides, the future in
# the training rows, or a column that is not known at the time of prediction. For those, you have to
# ask where the rows came from.
#
# ### Question 3.9
#
# You shuffle the labels, run your whole analysis again, and the score falls to guessing. Which
# of these leaks could still be in your code?
#
# - **(a)** Choosing 20 of 5,000 features on all the rows.
# - **(b)** Fitting the scaler on all the rows, before the folds.
# - **(c)** Repeating the rare rows before the folds of a forest.
# - **(d)** None, since any leak would have kept the score high.

# %% tags=["solution"]
q_shuffle_test_misses = "b"

# %%
check("q_shuffle_test_misses")

# %% [markdown]
# ### Written question 3.10
#
# In the analysis that scored 0.88 on noise, no model was ever scored on a row that it had been
# fitted on. Explain where the 0.88 came from, and how to get an honest score. Write three or four
# sentences between the quotes.

# %% tags=["solution"]
w_skill_from_noise = """
The selector learns too, and it was fitted on all 100 rows and their labels. Out of 5,000 random
columns it kept the 20 that happened to agree best with those labels, the validation rows' labels
included. So the columns predict the validation rows because they were chosen to, and would not
predict new ones. Fitting the selector inside each fold, on its training rows alone, brings the
score back to guessing.
"""

# %%
check("w_skill_from_noise")

# %% [markdown] tags=["explanation"]
# Points to look for:
#
# - Selecting features is a step that learns, and it saw the held-out labels.
# - With so many columns, some agree with the labels by chance.
# - The mend is to select inside each fold, from its training rows alone.

# %% [markdown]
# ## What to remember
#
# - A scaler learns in `fit` and applies in `transform`. Fit it on the training rows, keep it with
#   the model, and only transform everything else.
# - `StandardScaler` is the usual choice, and `RobustScaler` resists outliers. `MinMaxScaler` can
#   send new rows outside 0 to 1. `Normalizer` scales rows, not columns.
# - **Nothing learns from the rows that it will be judged on.** In cross-validation, every step
#   that learns goes inside the fold.
# - Scaling first seldom moves a score much. Selecting, oversampling or target encoding first can
#   make noise look like a discovery.
# - A score cannot tell you that it is honest. Shuffle the labels, and tamper with the held-out
#   rows. Neither test checks that the folds suit the data.
#
# **Further reading.** scikit-learn's
# [common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html) and its
# [guide to preprocessing](https://scikit-learn.org/stable/modules/preprocessing.html). Christophe
# Ambroise and Geoffrey McLachlan, "Selection bias in gene extraction on the basis of microarray
# gene-expression data", *PNAS* 99 (2002), found the selection leak in published work. Sayash
# Kapoor and Arvind Narayanan, "Leakage and the reproducibility crisis in machine-learning-based
# science", *Patterns* 4 (2023), survey how common leaks still are.
#
# Next, [chapter 4](04_pipeline.ipynb) joins the preparation and the model into one object, so that
# the honest way is also the short way.

# %%
progress()
