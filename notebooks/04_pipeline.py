# %% [markdown]
# # 4. Pipeline
#
# An analyst has taken chapter 3 to heart. Every step of her model is fitted inside the folds, on
# training rows alone, and cross-validation reports an accuracy above 0.9. Her labels are coin
# flips.
#
# This chapter is about the tool she used, which replaces the tedious loop of
# [chapter 3](03_normalization_leakage.ipynb) with one line. It is also about what that tool cannot
# do. You will be able to:
#
# - chain preprocessing and a model into one object, and say which rows each step learns from;
# - change any setting inside the chain, and prepare a table with gaps and text in it;
# - write a step of your own;
# - name four leaks that get past even a Pipeline.

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

# %%
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import SelectKBest, SelectPercentile, f_classif
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler, TargetEncoder

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import pipeline as draw

# %% [markdown]
# ## One object for the whole chain
#
# We use the tumours and the split of chapter 3, and leave the test rows alone. A second
# [`train_test_split`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.train_test_split.html)
# holds back a quarter of the training rows for some quick trials.

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)
X_fit, X_val, y_fit, y_val = train_test_split(X_train, y_train, stratify=y_train, random_state=0)

# %% [markdown]
# A
# [`KNeighborsClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.neighbors.KNeighborsClassifier.html)
# labels a row by a vote of the five nearest training rows. Distances depend on units, so we put a
# [`MinMaxScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.MinMaxScaler.html)
# in front. That leaves two objects to keep in step, and one day somebody forgets the first.

# %%
scaler = MinMaxScaler().fit(X_fit.to_numpy())
voter = KNeighborsClassifier().fit(scaler.transform(X_fit.to_numpy()), y_fit)

print(f"scaler remembered: {voter.score(scaler.transform(X_val.to_numpy()), y_val):.3f}")
print(f"scaler forgotten:  {voter.score(X_val.to_numpy(), y_val):.3f}")

# %% [markdown]
# There is no error, only a useless model. A
# [`Pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.Pipeline.html)
# leaves nothing to forget. It takes a list of `(name, step)` pairs in the order that rows pass
# through them, and then behaves like a single model. The names are yours to choose.

# %%
chain = Pipeline([("scale", scaler), ("model", voter)])
chain.fit(X_fit, y_fit)

print("first predictions:", chain.predict(X_val.head(8)))
print(f"accuracy: {chain.score(X_val, y_val):.3f}")

# %% [markdown]
# Raw rows go in, and the accuracy is that of the careful version. One `fit` trained both steps
# afresh, and one `predict` used both.
#
# [`make_pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.make_pipeline.html)
# is a shortcut that takes the bare steps and names each after its class.

# %%
list(make_pipeline(scaler, voter).named_steps)

# %% [markdown]
# A Pipeline holds the very objects that you give it, and makes no copies.
#
# **Predict:** two Pipelines are given the same scaler. We fit and score the first. Then we fit the
# second, on the same tumours measured in other units. What does the first score now?

# %%
shared = MinMaxScaler()
first = make_pipeline(shared, KNeighborsClassifier()).fit(X_fit, y_fit)
print(f"before: {first.score(X_val, y_val):.3f}")

second = make_pipeline(shared, KNeighborsClassifier()).fit(X_fit * 10, y_fit)
print(f"after:  {first.score(X_val, y_val):.3f}")


# %% [markdown]
# We never touched `first`, and it is broken: fitting `second` overwrote its scaler. Give every
# Pipeline steps of its own. A function that builds the chain is the easy way to do that.
#
# ### Exercise 4.1: build the chain
#
# Write `build_pipeline()`. It takes no arguments and returns an **unfitted** Pipeline that
# standardises the columns (to mean 0 and standard deviation 1), then fits a
# [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)
# with its default regularisation, the shrinking of coefficients that it does unless told otherwise.
# Name the steps as you like. Each call has to give a new Pipeline, with new steps. The checker will
# fit it on a NumPy array of numbers.

# %%
def build_pipeline():
    # Your code here
    ...


# %%
check("build_pipeline")

# %% [markdown]
# ## Three kinds of step
#
# A Pipeline knows nothing about scalers or neighbours. It relies on three words that all of
# scikit-learn shares.
#
# - An **estimator** is anything with `fit`. It learns from rows.
# - A **transformer** is an estimator that adds `transform`. Rows go in and changed rows come out.
# - A **predictor** is an estimator that adds `predict`. Rows go in and answers come out.

# %%
things = {"scaler": scaler, "classifier": voter, "our Pipeline": chain}
methods = ["fit", "transform", "predict"]
pd.DataFrame(
    {method: [hasattr(thing, method) for thing in things.values()] for method in methods},
    index=list(things),
)

# %% [markdown]
# Every step but the last must be a transformer, since it has to hand rows on. The Pipeline then
# takes on the kind of its last step. Ours is a predictor, and goes wherever a model goes.
#
# Here is all that it does. A transformer's `fit_transform` learns from some rows and changes those
# same rows, in one call.

# %% alt="Two lanes through two transformers and a predictor. In the fit lane each transformer gets fit_transform, and the predictor fits. In the predict lane each transformer only transforms, and the predictor predicts, using what it learned in the first lane"
draw.two_lanes()

# %% [markdown]
# The word `fit` does not appear in the lower lane. That is chapter 3's rule, built into an object.
#
# For nearly every transformer, `fit_transform` gives the same as `fit` and then `transform`. One
# exception is
# [`TargetEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.TargetEncoder.html),
# which does chapter 3's target encoding.
#
# **Predict:** ten customers each have a postcode to themselves. What is the mean label of each
# postcode?

# %%
postcodes, bought = np.arange(10).reshape(-1, 1), np.tile([0, 1], 5)
encoder = TargetEncoder()

print("fit, then transform:", encoder.fit(postcodes, bought).transform(postcodes).ravel().round(2))
print("fit_transform:      ", encoder.fit_transform(postcodes, bought).ravel().round(2))


# %% [markdown]
# The first line is the labels themselves, and a model trained on it would trust the postcode
# completely. `fit_transform` makes folds of its own, and encodes each row from the *other* folds.
# They have never seen its postcode, so it gets their overall mean. That is why a Pipeline calls
# `fit_transform` on the training rows.
#
# ### Exercise 4.2: be the Pipeline
#
# Write `chain_predictions(transformers, model, X_train, y_train, X_new)` **by hand**, which here
# rules out `Pipeline` and `make_pipeline`. `transformers` is a list of unfitted transformers, in
# order, and may be empty. `model` is an unfitted predictor. The rest are NumPy arrays.
#
# Train the chain on the training rows, and return its predicted labels for `X_new`. Some
# transformers learn from the labels, so give `y_train` to every step that you fit. None of them is
# an exception like `TargetEncoder`.
#
# You may fit the objects that you are given. Here and everywhere, leave the arrays and lists
# unchanged.

# %%
def chain_predictions(transformers, model, X_train, y_train, X_new):
    # Your code here
    ...


# %%
check("chain_predictions")

# %% [markdown]
# ## What is fitted when
#
# Now for the reward. This is chapter 3's loop again, with a
# [`StandardScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.StandardScaler.html)
# in each of the same five folds of
# [`StratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedKFold.html).

# %%
folds = StratifiedKFold(5, shuffle=True, random_state=0)

loop_scores = []
for fit_rows, val_rows in folds.split(X_train, y_train):
    fold_scaler = StandardScaler().fit(X_train.iloc[fit_rows])
    fold_model = LogisticRegression()
    fold_model.fit(fold_scaler.transform(X_train.iloc[fit_rows]), y_train.iloc[fit_rows])
    scaled_val = fold_scaler.transform(X_train.iloc[val_rows])
    loop_scores.append(fold_model.score(scaled_val, y_train.iloc[val_rows]))

print(np.round(loop_scores, 3))

# %% [markdown]
# To match it we need a chain with those two steps, like the one you built. We can also get one
# from ours:
# [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html)
# makes an unfitted copy, and `set_params` swaps steps by name. Then
# [`cross_validate`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_validate.html)
# does the rest.

# %%
linear = clone(chain).set_params(scale=StandardScaler(), model=LogisticRegression())
results = cross_validate(linear, X_train, y_train, cv=folds, return_estimator=True)

print(results["test_score"].round(3))
print("same as the loop:", np.array_equal(results["test_score"], loop_scores))

# %% [markdown]
# The five scores are identical. In a cell of your own, try your `build_pipeline()` in place of
# `linear`.
#
# Equal scores do not prove that nothing leaked, as chapter 3 showed on these very tumours. So look
# at what was learned. `return_estimator=True` kept each fold's Pipeline, and the diagram reads from
# each scaler how many rows it saw and its mean for the column `mean area`.

# %% alt="Five folds, one under another. In each, a fresh copy of the Pipeline is fitted on 409 or 410 training rows and learns a different mean, and then scores the validation rows"
draw.inside_folds(results["estimator"], results["test_score"], X.columns.get_loc("mean area"))

# %% [markdown]
# There are five scalers with five different means, and none saw all 512 rows.
#
# **Predict:** is `linear` itself fitted now?

# %%
print("the first fold's scaler has learned a mean:", hasattr(results["estimator"][0][0], "mean_"))
print("our own scaler has learned a mean:         ", hasattr(linear[0], "mean_"))

# %% [markdown]
# It is not. (An index picks a step, and what a step has learned has a name that ends in an
# underscore.) Cross-validation works on copies and gives you an estimate. To get a model that you
# can use, call `fit` yourself on all the training rows.
#
# ### Question 4.3
#
# You cross-validate a Pipeline of a scaler and a model on 1,000 rows, with five folds. How is a
# scaler fitted?
#
# - **(a)** Once, on all 1,000 rows together.
# - **(b)** Five times, on 200 rows each time.
# - **(c)** Ten times, on 800 and 200 in turn.
# - **(d)** Five times, on 800 rows each time.

# %%
q_scaler_fit_count = "?"

# %%
check("q_scaler_fit_count")

# %% [markdown]
# ## Every step that learns goes inside
#
# A Pipeline protects only the steps that are in it. Feature selection is easily left
# outside, because it feels like tidying the data rather than like training.
#
# The **F-test**,
# [`f_classif`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.f_classif.html),
# scores each column by how far apart the class means are, compared with the spread inside the
# classes.
# [`SelectPercentile`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.SelectPercentile.html)
# keeps the best-scoring share of the columns. We make 2,000 columns of synthetic noise and 100
# random labels, keep 1% of the columns, and hand those to a Pipeline with
# [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html).

# %%
rng = np.random.RandomState(0)
noise, coin = rng.normal(size=(100, 2000)), rng.permutation(100) % 2

selector = SelectPercentile(f_classif, percentile=1)
best_columns = selector.fit_transform(noise, coin)
print(f"selected outside: {cross_val_score(chain, best_columns, coin, cv=folds).mean():.2f}")

# %% [markdown]
# **Predict:** we keep those 20 columns, train the chain on all 100 rows, and try it on 500 new
# ones. How well does it do? (A Pipeline can be a step of another.)

# %%
selecting = Pipeline([("select", clone(selector)), ("rest", clone(chain))]).fit(noise, coin)
print(f"on new rows: {selecting.score(rng.normal(size=(500, 2000)), np.arange(500) % 2):.2f}")


# %% [markdown]
# That is about what guessing gives, and the truth. Cross-validation was fooled because the damage
# came before it. Those 20 columns were picked because they happen to fit all 100 labels, the
# validation labels included. The selector has to be fitted again in every fold. A useful habit
# follows: **be suspicious of any `fit` or `fit_transform` above the line that cross-validates.**
#
# Chapter 3's oversampling belongs inside the folds too, but a step cannot change the labels or the
# number of rows. The [imbalanced-learn](https://imbalanced-learn.org/stable/) package has a
# Pipeline that allows it.
#
# ### Exercise 4.4: select without a leak
#
# Write `selection_cv_scores(X, y, k, cv)`. `X` and `y` are NumPy arrays, `y` holds 0 and 1, and
# `cv` is a splitter object such as `folds`. Return the accuracy on each fold of `cv`, in order, of
# this method: keep the `k` best features by the F-test, then fit a default `LogisticRegression` on
# them. Nothing may learn from the rows that it is scored on.
#
# There is **no scaling** in this exercise.
# [`SelectKBest`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.SelectKBest.html)
# keeps a number of columns rather than a share. A Pipeline and a loop of your own are both fine.
# When it passes, see whether `selection_cv_scores(noise, coin, 20, folds)` is fooled.

# %%
def selection_cv_scores(X, y, k, cv):
    # Your code here
    ...


# %%
check("selection_cv_scores")

# %% [markdown]
# ## Reaching inside
#
# `named_steps` finds a step by name, and an index finds it by position. `steps` is the list of
# pairs itself.

# %%
print(chain.named_steps["scale"].data_max_[:3])
print(chain[-1].n_neighbors)
print(chain.steps)

# %% [markdown]
# Settings have addresses too: the step's name, **two underscores**, and the parameter.
# `get_params` lists them all.

# %%
[address for address in chain.get_params() if address.startswith("model__")]

# %% [markdown]
# `set_params` takes those addresses. Leave the step's name out, and the Pipeline looks for a
# setting of its own.

# %%
try:
    chain.set_params(weights="distance")
except ValueError as error:
    print(str(error).split("(")[0])

# %% [markdown]
# With the full address we can try a setting of any step, on the same folds. Here `p` chooses the
# distance: 1 adds up the differences between two rows, and 2 is the straight line.
# [Chapter 7](07_tuning.ipynb) searches over settings with the same addresses.

# %%
for p in [1, 2]:
    trial = clone(chain).set_params(model__p=p)
    print(f"p={p}: {cross_val_score(trial, X_train, y_train, cv=folds).mean():.3f}")


# %% [markdown]
# ### Exercise 4.5: mend the setting
#
# `with_neighbours(pipeline, k)` is given an unfitted Pipeline of any length. Its last step is a
# `KNeighborsClassifier`, **which can have any name**. The function should return an unfitted copy
# in which that step has `n_neighbors` equal to `k`, and all other names and settings are the same.
# The original has to stay as it was, and share no step with the copy.
#
# This version has two faults. One raises an error, and the other is silent. Mend both.

# %%
def with_neighbours(pipeline, k):
    changed = pipeline
    changed.set_params(n_neighbors=k)
    return changed


# %%
check("with_neighbours")

# %% [markdown]
# ## Different columns, different steps
#
# The tumours are unusually tidy. Most tables look more like these six made-up patients, with gaps,
# text, and a record number that means nothing.

# %%
patients = pd.DataFrame(
    {
        "record": [101, 102, 103, 104, 105, 106],
        "age": [30, 40, np.nan, 50, 60, 70],
        "weight": [60, 80, 70, np.nan, 100, 90],
        "clinic": ["north", "south", "north", "east", "south", "north"],
    }
)
patients

# %% [markdown]
# Two new transformers deal with this. Both learn from the rows, so both belong in the Pipeline.
#
# - [`SimpleImputer`](https://scikit-learn.org/stable/modules/generated/sklearn.impute.SimpleImputer.html)
#   fills gaps, which is called **imputing**. It learns one value for each column: the mean, unless
#   its `strategy` says `"median"` or `"most_frequent"`.
# - [`OneHotEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.OneHotEncoder.html)
#   learns which categories exist, and gives each a column of 0 and 1. Numbering the clinics 1, 2
#   and 3 instead would tell the model that one lies between the others.
#
# Neither suits every column. A
# [`ColumnTransformer`](https://scikit-learn.org/stable/modules/generated/sklearn.compose.ColumnTransformer.html)
# sends each list of columns down a route of its own. It takes `(name, transformer, columns)`
# triples, and a route with several steps is a Pipeline.

# %% alt="A table splits into three routes. Age and weight are filled and then scaled, clinic is one-hot encoded, and the results are joined side by side. The record column is dropped"
prepare = ColumnTransformer(
    [
        ("numbers", make_pipeline(SimpleImputer(), MinMaxScaler()), ["age", "weight"]),
        ("text", OneHotEncoder(), ["clinic"]),
    ]
)
draw.routes()

# %%
pd.DataFrame(prepare.fit_transform(patients), columns=prepare.get_feature_names_out())

# %% [markdown]
# The missing age became the mean, 50, which scales to 0.5. The clinic became three columns.
#
# **Predict:** a patient arrives from a clinic in the west. What happens?

# %%
newcomer = pd.DataFrame({"record": [107], "age": [np.nan], "weight": [70], "clinic": ["west"]})
try:
    prepare.transform(newcomer)
except ValueError as error:
    print(error)

# %% [markdown]
# This happens in cross-validation too, whenever all the rows of a rare category land in one fold.
# Encoding the whole table first would hide the error until the model is in use. Tell the encoder
# what to do instead. Addresses reach into a `ColumnTransformer` just as they do into a Pipeline.

# %%
prepare.set_params(text__handle_unknown="ignore").fit(patients)
pd.DataFrame(prepare.transform(newcomer), columns=prepare.get_feature_names_out())

# %% [markdown]
# The unknown clinic is all zeros, and the gap is filled with the *training* mean. `prepare` is a
# transformer like any other. Put a model after it, and one object goes from raw table to answer:
# here, the chances of 0 and of 1 for a made-up label.

# %%
readmitted = [0, 0, 0, 1, 1, 1]
whole = Pipeline([("prepare", clone(prepare)), ("model", LogisticRegression())])
whole.fit(patients, readmitted).predict_proba(newcomer).round(2)


# %% [markdown]
# ### Exercise 4.6: prepare any table
#
# Write `mixed_preprocessor(numeric, categorical)`. Both arguments are non-empty lists of column
# names. Return an unfitted transformer, with no model, that treats a DataFrame like this:
#
# - `numeric` columns: fill gaps with the training **median**, then **standardise**.
# - `categorical` columns: fill gaps with the **most frequent** training value, then one-hot encode,
#   with a column for every category. A category that training never saw gives all zeros.
# - Any other column is dropped.
#
# Gaps are `np.nan`. A categorical column may hold numbers, such as a ward number. The output
# columns can come in any order.

# %%
def mixed_preprocessor(numeric, categorical):
    # Your code here
    ...


# %%
check("mixed_preprocessor")


# %% [markdown]
# ## A step of your own
#
# When no ready-made step does what you need, write a class with `fit` and `transform`. This one
# expresses each value as a multiple of its column's typical value. It inherits from
# [`BaseEstimator`](https://scikit-learn.org/stable/modules/generated/sklearn.base.BaseEstimator.html),
# which makes `clone` and `set_params` work, and from
# [`TransformerMixin`](https://scikit-learn.org/stable/modules/generated/sklearn.base.TransformerMixin.html),
# which adds `fit_transform`.

# %%
class TimesTypical(TransformerMixin, BaseEstimator):
    def __init__(self, average=np.median):
        self.average = average

    def fit(self, X, y=None):
        self.typical_ = self.average(np.asarray(X), axis=0)
        return self

    def transform(self, X):
        return np.asarray(X) / self.typical_


TimesTypical().fit([[10], [20], [90]]).transform([[40], [10]])

# %% [markdown]
# The training median is 20, so 40 becomes 2. If classes are new to you: `self` is the object, and
# whatever one method stores on it, the others can read. Each method has one job.
#
# - `__init__` stores the settings, unchanged and under their own names.
# - `fit` does **all** the learning, stores it under names that end in an underscore, and returns
#   `self`. It accepts `y` even if it has no use for it.
# - `transform` learns nothing. It only applies what `fit` stored.
#
# That is enough to take the scaler's place.

# %%
home_made = make_pipeline(TimesTypical(), KNeighborsClassifier())
print(f"{cross_val_score(home_made, X_train, y_train, cv=folds).mean():.3f}")


# %% [markdown]
# ### Exercise 4.7: mend the clipper
#
# Clipping tames outliers by pulling them back to a limit. `make_clipper(share)` should return an
# unfitted transformer for 2-D NumPy arrays. Its limits for each column are the quantiles `share`
# and `1 - share` **of the rows that it was last fitted on**. (The quantile 0.25 lies a quarter of
# the way along the sorted values, and `share` is below 0.5.) With `share=0.25` and the training
# column 0, 10, 20, 30, 40, the limits are 10 and 30, so the new values -5, 25, 99 become 10, 25, 30.
#
# This version runs happily in a Pipeline, yet given one row at a time it never clips anything.
# Mend it. It has to go on working as a Pipeline step and under `clone`.

# %%
def make_clipper(share):
    class Clipper(TransformerMixin, BaseEstimator):
        def __init__(self, share):
            self.share = share

        def fit(self, X, y=None):
            return self

        def transform(self, X):
            low, high = np.quantile(X, [self.share, 1 - self.share], axis=0)
            return np.clip(X, low, high)

    return Clipper(share)


# %%
check("make_clipper")

# %% [markdown]
# ## What a Pipeline cannot stop
#
# A Pipeline makes one promise: steps are fitted on the training rows of each fold. It has no say in
# *which* rows those are, or in what the columns mean. Four leaks get through. All the data below is
# synthetic, apart from the tumours. We will score our `chain` with each leak and without it.

# %%
shuffled = KFold(5, shuffle=True, random_state=0)
leaks = pd.DataFrame(columns=["with the leak", "without it"], dtype=float)


def mean_accuracy(rows, labels, cv, groups=None):
    return cross_val_score(chain, rows, labels, cv=cv, groups=groups).mean()


# %% [markdown]
# **Groups.** Here is the analyst from the top of the chapter. She has 60 subjects with eight
# similar rows each, and a coin flip for each subject's label. We compare a shuffled
# [`KFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.KFold.html)
# with the
# [`GroupKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.GroupKFold.html)
# of [chapter 2](02_cross_validation.ipynb).

# %%
rng = np.random.RandomState(1)
subject = np.repeat(np.arange(60), 8)
visits = rng.normal(size=(60, 10))[subject] + rng.normal(scale=0.5, size=(480, 10))
diagnosis = (rng.permutation(60) % 2)[subject]

by_subject = GroupKFold(5, shuffle=True, random_state=0)
leaks.loc["groups"] = [
    mean_accuracy(visits, diagnosis, shuffled),
    mean_accuracy(visits, diagnosis, by_subject, groups=subject),
]
leaks.round(2)

# %% [markdown]
# Her model learned to recognise people. Every step was fitted on training rows alone, but those
# rows held the same subjects as the validation rows.
#
# **Time.** Five prices wander at random, and we predict whether a sixth, unrelated one will be
# higher in 30 days. Shuffling puts the days just before and after a validation day into training.
# [`TimeSeriesSplit`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.TimeSeriesSplit.html)
# trains on the past only, and a gap of 30 days keeps the training labels in the past too.

# %%
prices = rng.normal(size=(1030, 6)).cumsum(axis=0)
today, rises = prices[:-30, :5], (prices[30:, 5] > prices[:-30, 5]).astype(int)

leaks.loc["time"] = [
    mean_accuracy(today, rises, shuffled),
    mean_accuracy(today, rises, TimeSeriesSplit(5, gap=30)),
]
leaks.loc[["time"]].round(2)

# %% [markdown]
# **Duplicates.** A careless join of two tables has put each of 200 rows of noise in four times.
# Nearly every validation row has a twin in training, label and all.

# %%
records = pd.DataFrame(rng.normal(size=(200, 5))).assign(label=rng.permutation(200) % 2)
joined = pd.concat([records] * 4)
unique = joined.drop_duplicates()

leaks.loc["duplicates"] = [
    mean_accuracy(joined.drop(columns="label"), joined["label"], shuffled),
    mean_accuracy(unique.drop(columns="label"), unique["label"], shuffled),
]
leaks.loc[["duplicates"]].round(2)

# %% [markdown]
# **A column that gives the label away.** Take two weak measurements of the tumours, and add a
# made-up column that says whether the patient went on to have cancer treatment. It agrees with the
# label in about 97% of rows. But it is filled in *after* the diagnosis, so it will be empty on the
# day that we need a prediction.

# %% alt="Paired bars of accuracy for four leaks. With the leak, all four are high. Without it, groups, time and duplicates fall to about one half, and the give-away column to 0.79. A dotted line marks guessing, at 0.5 for the first three and 0.63 for the tumours"
weak = X_train[["mean texture", "mean smoothness"]]
treated = np.where(rng.uniform(size=len(y_train)) < 0.97, y_train, 1 - y_train)

leaks.loc["give-away column"] = [
    mean_accuracy(weak.assign(treated=treated), y_train, folds),
    mean_accuracy(weak, y_train, folds),
]
draw.flattered(leaks, guessing=[0.5, 0.5, 0.5, 1 - y_train.mean()])

# %% [markdown]
# The same Pipeline produced all eight bars. In the first three pairs there was nothing to learn,
# and the honest score is near one half. (For the tumours, the best guess is always "benign".) The
# cure lay outside the Pipeline every time: in the splitter for groups and time, and in the table
# for duplicates and the give-away column.
#
# The last leak is the hardest to find, because no splitter exposes it, and nor does the test set.
# Ask of every column: **would I know this at the moment of prediction?**
#
# ### Question 4.8
#
# A hospital's study has four faults. Which one is cured by moving all its preprocessing into a
# Pipeline, and cross-validating that on the same folds?
#
# - **(a)** Scans of the same patient fall in different folds.
# - **(b)** Gaps were filled with a median taken over all of the rows.
# - **(c)** One column holds a drug prescribed after the diagnosis.
# - **(d)** It trains on later years and is scored on earlier ones.

# %%
q_pipeline_protects = "?"

# %%
check("q_pipeline_protects")

# %% [markdown]
# ### Written question 4.9
#
# A colleague keeps the 50 best of 5,000 genes, judged on all 80 patients. He then cross-validates a
# Pipeline of a scaler and a model on those 50, and says: "It is a Pipeline, so nothing can leak."
# Explain why his score is too high, and what he should do instead. Write three or four sentences
# between the quotes.

# %%
w_genes_outside = """

"""

# %%
check("w_genes_outside")

# %% [markdown]
# ## What to remember
#
# - A Pipeline is transformers and then a predictor, with one `fit` and one `predict` for them all.
# - **Every step that learns goes inside**: scaling, imputing, encoding, selecting. Cross-validation
#   then fits a fresh copy of the whole chain in each fold.
# - `step__parameter` reaches any setting. `clone` first, and never share a step between chains.
# - A `ColumnTransformer` gives each kind of column its own route.
# - In a step of your own, `fit` learns and `transform` only applies.
# - Groups, time, duplicates and give-away columns are still your job.
#
# **Further reading.** scikit-learn's guides to
# [pipelines and composite estimators](https://scikit-learn.org/stable/modules/compose.html) and to
# [common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html). Sayash Kapoor and Arvind
# Narayanan, "Leakage and the reproducibility crisis in machine-learning-based science", *Patterns*
# 4 (2023), find leaks like these in published work from many fields.
#
# So far accuracy has been our main measure. [Chapter 5](05_metrics.ipynb) asks whether it is the
# right one.

# %%
from course_utils import progress

progress()
