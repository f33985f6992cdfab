# %% [markdown]
# # 1. Split
#
# Two students have the same 569 tumours, the same model and the same code. Both test the model
# properly, on rows that it has never seen. One reports an accuracy of 93%, and the other a perfect
# 100%. The only difference between their notebooks is a number that is not supposed to matter.
#
# A score is a forecast of how a model will do on cases that have not arrived yet. This chapter is
# about the simplest way to make that forecast, and how far to trust it. You will be able to:
#
# - split data into training and test rows, with the library and without it;
# - build a test set that resembles the cases the model will really meet;
# - judge a score against a baseline, and against the luck of the split.

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

# %%
import math

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import split as draw

# %% [markdown]
# ## The order of a project
#
# Models are only one part of scikit-learn. It has tools for four jobs:
#
# | Job | What it means | Where to look |
# |---|---|---|
# | Preprocessing | Rescale numbers, fill gaps, turn categories into numbers | `sklearn.preprocessing`, `sklearn.impute` |
# | Features | Build or choose the columns that the model sees | `sklearn.feature_extraction`, `sklearn.feature_selection` |
# | Models | Learn from examples, then predict | `sklearn.tree`, `sklearn.linear_model` and many more |
# | Model selection | Split the data, measure models and compare them | `sklearn.model_selection`, `sklearn.metrics` |
#
# It is tempting to work down that table and think about testing last. But a project goes in this
# order:
#
# 1. Decide what to predict, and how you will measure success.
# 2. **Put some rows aside.** They are the **test set**. The rest are the **training set**.
# 3. Explore, preprocess, choose features and compare models, all on the training set.
# 4. Measure the finished model on the test set, once.
#
# Much of this course is about what goes wrong when something from step 3 slips in before step 2.
#
# ## The data
#
# We will often use the
# [Breast Cancer Wisconsin (Diagnostic)](https://archive.ics.uci.edu/dataset/17/breast+cancer+wisconsin+diagnostic)
# data, WDBC for short. It is the work of William Wolberg, Nick Street and Olvi Mangasarian,
# shared through the UCI Machine Learning Repository under the CC BY 4.0 licence.
#
# Each row describes the cell nuclei in a microscope image of a sample from one breast tumour. Ten
# things were measured on each nucleus, such as its radius and texture. Each appears three times: as
# the mean over the image, the standard error of that mean, and the "worst" (the mean of the three
# largest values). That makes 30 columns, or **features**.

# %%
X, y = load_wdbc()
print(f"{len(X)} rows, {X.shape[1]} features, {y.sum()} malignant ({y.mean():.0%})")
X[["mean radius", "radius error", "worst radius"]].assign(malignant=y).iloc[17:22].round(2)

# %% [markdown]
# `y` holds the **label** of each row, the thing to predict. It has two possible values, or
# **classes**: 1 for malignant (cancer) and 0 for benign (not cancer).
#
# ## Rows the model has never seen
#
# [`train_test_split`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.train_test_split.html)
# shuffles the rows and puts a share of them aside. It cuts `X` and `y` in the same way, so every row
# keeps its label. Mind the order of the four results: both parts of `X`, then both parts of `y`.
# `random_state` makes the shuffle repeatable. We will come back to it.

# %%
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, random_state=2)
print(f"{len(X_train)} training rows, {len(X_test)} test rows")

# %% [markdown]
# A
# [`DecisionTreeClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.tree.DecisionTreeClassifier.html)
# learns a flow chart of yes-or-no questions, such as "is the worst radius above 17?". Left to
# itself, it adds questions until none could improve its answers on the training rows. A
# classifier's `score` method gives its **accuracy**, the share of rows that it labels correctly.
#
# **Predict:** what will the tree score on the rows it learned from? And on the others?

# %%
tree = DecisionTreeClassifier(random_state=0).fit(X_train, y_train)
print(f"training rows: {tree.score(X_train, y_train):.3f}")
print(f"test rows:     {tree.score(X_test, y_test):.3f}")


# %% [markdown]
# The perfect score tells us only that the tree can remember. It would also get 1.000 if the labels
# were coin tosses. On new tumours it is wrong about one time in twelve.
#
# Doing well on new rows is called **generalisation**, and it is all that a patient cares about.
# Learning accidents of the training rows that do not carry over is called **overfitting**. Without
# a test set you cannot tell the two apart.
#
# ### Exercise 1.1: mend the perfect test score
#
# A colleague's trees score 1.000 on the test rows of every data set. Find out why, and mend
# `train_and_test_accuracy(model, X_train, X_test, y_train, y_test)`.
#
# `model` is a classifier that has not been fitted yet, and the rest are NumPy arrays. The model
# must learn from the training rows only. Return two numbers: its accuracy on the training rows,
# then its accuracy on the test rows. (The checker hands you a small classifier of its own, in which
# the three nearest training rows vote. It has `fit`, `predict` and `score`, like any other.)
#
# In every exercise, leave the arrays you are given unchanged, and do not round what you return.

# %%
def train_and_test_accuracy(model, X_train, X_test, y_train, y_test):
    train_accuracy = model.fit(X_train, y_train).score(X_train, y_train)
    test_accuracy = model.fit(X_test, y_test).score(X_test, y_test)
    return train_accuracy, test_accuracy


# %%
check("train_and_test_accuracy")

# %% [markdown]
# ## Which class is 1?
#
# A doctor's first question is narrower than accuracy: of the tumours that really are cancers, what
# share does the model catch? That share is called **sensitivity** or **recall**, and
# [`recall_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.recall_score.html)
# computes it.
#
# Many tutorials do it like this, taking the same data from scikit-learn's own
# [`load_breast_cancer`](https://scikit-learn.org/stable/modules/generated/sklearn.datasets.load_breast_cancer.html).

# %%
bundled = load_breast_cancer()
rows_train, rows_test, target_train, target_test = train_test_split(
    bundled.data, bundled.target, test_size=0.25, random_state=1
)
predicted = DecisionTreeClassifier(random_state=0).fit(rows_train, target_train).predict(rows_test)
print(f"sensitivity? {recall_score(target_test, predicted):.3f}")

# %% [markdown]
# That looks excellent, and nothing warns us that it answers another question. `recall_score` reports
# on the **positive class**, the one we are looking for, and assumes that its label is 1. We never
# checked what 1 means. `pos_label` lets us ask about each class in turn.

# %%
for label, name in enumerate(bundled.target_names):
    caught = recall_score(target_test, predicted, pos_label=label)
    print(f"label {label} is {name + ':':10} {caught:.3f} caught")


# %% [markdown]
# In scikit-learn's copy, **1 means benign**. Our 0.977 was the share of harmless tumours
# that we recognise. The tree misses about one cancer in eleven.
#
# Our `load_wdbc` turns the labels round, so malignant is 1 everywhere else in this course. With any
# other data, find out what the labels mean before you compute anything.
#
# ### Exercise 1.2: the share caught
#
# Write `share_caught(y_true, y_pred, label)`. `y_true` holds the true labels and `y_pred` the
# predictions. They are NumPy arrays of the same length, of numbers or of strings, with two classes
# or more. Among the rows whose true label is `label`, return the share that were predicted as
# `label`. There is always at least one such row.
#
# For `y_true = [0, 0, 1]`, `y_pred = [0, 1, 1]` and `label = 0`, the result is 0.5.
#
# Do it **by hand**. In this course that means that your function may not call the library function
# that does the whole job, under any name. Plain Python, NumPy and pandas are fine, and so is using
# the library outside your function to test it. Each task says what it rules out. Here it is
# `sklearn.metrics`.

# %%
def share_caught(y_true, y_pred, label):
    # Your code here
    ...


# %%
check("share_caught")

# %% [markdown]
# ## How many rows to put aside
#
# Every test row is a row that the model cannot learn from. More test rows give a steadier
# measurement of a slightly worse model. The usual splits run from 70/30 to 90/10, training share
# first. But what steadies a score is the *number* of test rows, not their share.

# %%
sizes = pd.DataFrame(
    {"all rows": [600, 600, 1_000_000, 1_000_000], "test_size": [0.3, 0.1, 0.1, 0.01]}
)
sizes["test rows"] = (sizes["all rows"] * sizes["test_size"]).astype(int)
sizes["accuracy lost by one error"] = (1 / sizes["test rows"]).map("{:.3%}".format)
sizes

# %% [markdown]
# With 600 rows and a 90/10 split, one unlucky tumour moves the score by nearly two percentage
# points. With a million rows, even 1% is a large test set, and the rest can go to training.
# Luck fades slowly, though: it takes four times as many test rows to halve the spread of a score.
#
# ### Question 1.3
#
# One model is tested on 30% of 600 rows. Another is tested on 1% of a million rows. Both score
# 0.90. Which score would move less if you drew its test rows again?
#
# - **(a)** The first, because a larger share of its data was tested.
# - **(b)** The second, because it rests on a larger number of test rows.
# - **(c)** Neither, because equal scores are equally steady.
# - **(d)** Neither would move, as no test row was trained on.

# %%
q_steadier_score = "?"

# %%
check("q_steadier_score")

# %% [markdown]
# ## Inside a split
#
# A share rarely comes to a whole number of rows.
#
# **Predict:** a quarter of 569 is 142.25. How many test rows does that make?

# %%
for share in [0.1, 0.25, 0.3]:
    _, put_aside = train_test_split(y, test_size=share, random_state=0)
    print(f"569 * {share:<4} = {569 * share:6.2f} -> {len(put_aside)} test rows")

# %% [markdown]
# The number of test rows is always rounded **up**, and training gets what is left.
#
# Which rows are they? With `shuffle=False` they are simply the last ones in the file.

# %%
first_rows, last_rows = train_test_split(y, test_size=0.25, shuffle=False)
print(f"malignant: {first_rows.mean():.0%} of training rows, {last_rows.mean():.0%} of test rows")

# %% [markdown]
# The end of this file is not like its beginning. Files are often ordered by date, by hospital or
# even by label, so the default is to shuffle. (When the job is to predict the future, you do want
# the latest rows as the test set. [Chapter 2](02_cross_validation.ipynb) comes back to that.)

# %% alt="Four strips along the 569 rows of the file. The top one marks the malignant rows, which are denser at the start. Without shuffling the test rows are one block at the end; with seeds 0 and 1 they are scattered in two different ways"
draw.who_is_tested(y, test_size=0.25)

# %% [markdown]
# A computer's shuffle only looks random. It comes from a **generator**, which produces a fixed
# stream of numbers from a starting value called the **seed**. `random_state` is scikit-learn's name
# for the seed. In NumPy you make a generator with `default_rng`, and its `permutation` method
# returns a shuffled copy.

# %%
for seed in [0, 1, 0]:
    rng = np.random.default_rng(seed)
    print(f"seed {seed}:", *rng.permutation(list("ABCDEFGH")))


# %% [markdown]
# The same seed gives the same shuffle. Always set one. Otherwise each run has a new test set,
# nobody can repeat your result, and the rows you studied yesterday turn up in today's test.
#
# ### Exercise 1.4: a split by hand
#
# Write `split_indices(n, test_size, seed)` for data with `n` rows. `test_size` is a share between 0
# and 1, and `seed` is an integer, 0 or more. Return `train_idx, test_idx`: two arrays or lists of
# integer row positions, such that `X[test_idx]` would pick the test rows of an array `X`.
#
# - Each position from 0 to `n - 1` appears exactly once, in one part or the other.
# - The number of test rows is `n * test_size`, rounded up. `math.ceil` rounds up.
# - The test rows are chosen at random, and the seed decides the result. The same seed gives the
#   same result every time, and another seed gives another shuffle.
#
# For `n = 5` and `test_size = 0.25`, one right result is `[4, 0, 2], [3, 1]`. Use any generator you
# like, and any order within a part. This is **by hand**: `sklearn.model_selection` is ruled out.

# %%
def split_indices(n, test_size, seed):
    # Your code here
    ...


# %%
check("split_indices")

# %% [markdown]
# ## The same mix of classes
#
# A test set stands in for the future, so it has to resemble it. Start with the mix of classes.
#
# Here are synthetic labels for 1,000 parts from a production line, of which 20 are defective. A
# test set of 100 parts ought to hold 2 defects.
#
# **Predict:** in 200 shuffles, how often will it hold none at all?

# %%
defective = np.repeat([0, 1], [980, 20])

defects_tested = []
for seed in range(200):
    _, tested = train_test_split(defective, test_size=0.1, random_state=seed)
    defects_tested.append(tested.sum())

print("splits with no defect to find:", defects_tested.count(0), "of 200")
print("most defects in one test set: ", max(defects_tested))


# %% [markdown]
# About one test set in ten can say nothing about finding defects, which is the model's whole job.
#
# A **stratified** split shuffles and cuts each class separately, so both parts get the same mix as
# the whole. Here it would test a tenth of the 980 sound parts and a tenth of the 20 defects.
#
# Stratified does not mean half and half. If you filled the test set with defects to make it
# "fair", its accuracy would describe a factory where every second part is broken. You may change
# the mix of the *training* rows if it helps the model. The test rows keep the mix of real use.
#
# ### Exercise 1.5: a stratified split
#
# Write `stratified_split(X, y, test_size, seed)`. `X` is a 2-D NumPy array, and `y` is an array of
# 0 and 1 with several rows of each class. Return `X_train, X_test, y_train, y_test`.
#
# - Every row goes to exactly one part, and keeps its label.
# - The test part has `test_size` of the rows. Rounding may move that by up to two rows.
# - Each class makes up the same share of the test rows as of `y`, to within one row.
# - The rows are chosen at random, and the seed decides the result, as in `split_indices`.
#
# Build it by calling your own `split_indices` once for each class. (The library has an option for
# this, which comes next. The check accepts that too.)

# %%
def stratified_split(X, y, test_size, seed):
    # Your code here
    ...


# %%
check("stratified_split")

# %% [markdown]
# From now on the library can do this for you. Give the labels to `stratify`.

# %% alt="Bars count 200 splits by the defects in their test set. Plain shuffles spread from 0 defects upwards, and all 200 stratified splits have exactly 2"
defects_stratified = []
for seed in range(200):
    _, tested = train_test_split(defective, test_size=0.1, stratify=defective, random_state=seed)
    defects_stratified.append(tested.sum())

draw.defect_counts(defects_tested, defects_stratified)

# %% [markdown]
# Now every test set has its 2 defects. That is still too few to measure much, and for that you
# need more defects to test on.
#
# ## The same kind of input
#
# The test set has to resemble real use in its inputs too. People who are short of images often
# **augment** them: they add copies that are slightly shifted, rotated or noisy.
#
# [`load_digits`](https://scikit-learn.org/stable/modules/generated/sklearn.datasets.load_digits.html)
# has 1,797 small images of handwritten digits (by Alpaydin and Kaynak, also from the UCI
# repository). Pretend that we own just 500. The rest play the future, so that for once we can check
# a forecast against what happens.

# %% alt="An image of a handwritten digit, eight pixels square, beside four noisy copies that look almost the same"
images, digits = load_digits(return_X_y=True)
owned, future, owned_digits, future_digits = train_test_split(
    images, digits, train_size=500, stratify=digits, random_state=0
)


def with_noisy_copies(images, digits):
    rng = np.random.default_rng(0)
    copies = [images + rng.normal(scale=0.5, size=images.shape) for _ in range(4)]
    return np.vstack([images, *copies]), np.tile(digits, 5)


draw.noisy_copies(with_noisy_copies(owned[:1], owned_digits[:1])[0])

# %% [markdown]
# **Predict:** we make the copies, then split all 2,500 images. Will the test score be a good
# forecast of the future?

# %%
images_train, images_test, digits_train, digits_test = train_test_split(
    *with_noisy_copies(owned, owned_digits), test_size=0.3, random_state=0
)
reader = DecisionTreeClassifier(random_state=0).fit(images_train, digits_train)
print(f"test:   {reader.score(images_test, digits_test):.2f}")
print(f"future: {reader.score(future, future_digits):.2f}")

# %% [markdown]
# It is far too hopeful. Nearly every test image has a near twin in the training set, so we are
# measuring memory again. When training gets information about the test rows, we call it **leakage**.
#
# The right order is to split first, and augment only the training part.

# %%
images_train, images_test, digits_train, digits_test = train_test_split(
    owned, owned_digits, test_size=0.3, random_state=0
)
reader = DecisionTreeClassifier(random_state=0).fit(*with_noisy_copies(images_train, digits_train))
print(f"test:   {reader.score(images_test, digits_test):.2f}")
print(f"future: {reader.score(future, future_digits):.2f}")

# %% [markdown]
# The test score is lower, and now it is close to the truth.
#
# The same goes for images borrowed from elsewhere, such as the web or another camera. They may help
# the model to learn, but they are not what it will be shown at work. They go in training only.
#
# ### Question 1.6
#
# A model will inspect parts through a camera on the production line. You have 2,000 photos from that
# camera, a mirrored copy of each, and 10,000 photos from suppliers' catalogues. What should the test
# set be?
#
# - **(a)** A random 20% of all 14,000 photos, so that every source is represented.
# - **(b)** Catalogue photos, so that all the camera photos can be used for training.
# - **(c)** Some camera photos, with their mirrored copies left in the training set.
# - **(d)** Some camera photos, with their mirrored copies thrown away.

# %%
q_factory_test_set = "?"

# %%
check("q_factory_test_set")

# %% [markdown]
# ## A score needs a baseline
#
# Is an accuracy of 0.98 good? That depends on what you would get for nothing. The **majority
# baseline** finds the most common label in the training rows and predicts it for everything.
# scikit-learn calls it a
# [`DummyClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.dummy.DummyClassifier.html).
# It ignores the features, so for the production line we can give it a column of zeros.

# %%
dummy = DummyClassifier(strategy="most_frequent")
print(f"tumours: {dummy.fit(X_train, y_train).score(X_test, y_test):.3f}")

parts_train, parts_test, defective_train, defective_test = train_test_split(
    np.zeros((1000, 1)), defective, test_size=0.1, stratify=defective, random_state=0
)
print(f"parts:   {dummy.fit(parts_train, defective_train).score(parts_test, defective_test):.3f}")


# %% [markdown]
# On the tumours, our tree's 0.916 is far above the baseline. On the production line, 0.98 is what
# you get by never finding a defect. Report the baseline beside every accuracy.
# [Chapter 5](05_metrics.ipynb) has measures that suit rare classes better.
#
# ### Exercise 1.7: the score to beat
#
# Write `majority_accuracy(y_train, y_test)`. Both are NumPy arrays of labels, which may be numbers
# or strings, from two classes or more. Return the accuracy of the majority baseline on the test
# rows. Like any model, it learns from the training labels only. One of them is always more common
# than any other.
#
# For `y_train = [0, 0, 1]` and `y_test = [0, 1, 1, 1]`, the result is 0.25.
#
# This is **by hand**: `DummyClassifier` is ruled out.

# %%
def majority_accuracy(y_train, y_test):
    # Your code here
    ...


# %%
check("majority_accuracy")

# %% [markdown]
# ## One split is one draw
#
# Back to the two students. They used a better model than our tree: a
# [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html),
# which weighs up all the features at once, joined by
# [`make_pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.make_pipeline.html)
# to a
# [`StandardScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.StandardScaler.html).
# **Treat the first line below as a black box** until chapters [3](03_normalization_leakage.ipynb)
# and [4](04_pipeline.ipynb). It makes a model with `fit` and `score`, like any other.
#
# Both students made a stratified 90/10 split, which leaves 57 test rows. One chose seed 16 and the
# other seed 3. We will try 200 seeds. Each call to `fit` starts afresh, so one model object will do.

# %%
black_box = make_pipeline(StandardScaler(), LogisticRegression())

accuracies = []
for seed in range(200):
    X_train, X_test, y_train, y_test = train_test_split(
        X.to_numpy(), y.to_numpy(), test_size=0.1, stratify=y, random_state=seed
    )
    accuracies.append(black_box.fit(X_train, y_train).score(X_test, y_test))

print(f"seed 16: {accuracies[16]:.3f}")
print(f"seed 3:  {accuracies[3]:.3f}")

# %% [markdown]
# There they are. The whole gap between them is four tumours.
#
# **Predict:** how rare is a perfect score?

# %%
print(
    f"lowest {min(accuracies):.3f}, mean {np.mean(accuracies):.3f}, highest {max(accuracies):.3f}"
)
print(f"perfect: {accuracies.count(1) / 200:.0%} of splits")

# %% [markdown]
# It is not rare at all. The model gets about 2 tumours in 100 wrong, and a test set of 57 often
# happens to hold none of the hard ones. Neither student made a mistake in the code. The mistake
# would be to believe either number to three decimal places.
#
# Try it yourself, on the first 100 seeds. Move the seed and watch your score jump. Then raise the
# test size. What happens to the spread of the scores, and what to their mean? (The sliders need a
# running notebook. Without one you see their first position.)

# %% alt="Two panels. Left: how many of 100 seeds give each accuracy at test size 0.1, with seed 16 marked at 0.930. Right: the range and mean of the accuracies at five test sizes; the range narrows up to a test size of 0.5, and the mean falls at 0.9"
draw.spread_sliders(black_box, X, y)

# %% [markdown]
# Up to a test size of 0.5 the scores draw together, while their mean slips only a little. At 0.9
# the model has just 56 rows to learn from. It gets worse, and the scores spread out again, because
# now it matters which rows it was *trained* on.
#
# With little data, no single split gives both a well-trained model and a steady score. So look at
# several splits before you believe one. They all reuse the same 569 tumours, so their spread shows
# the luck of the split. It cannot show how far this file differs from the next hospital's.
#
# ### Question 1.8
#
# A colleague tries 200 seeds, keeps the one with the best test accuracy, and reports that score
# together with its seed. What is wrong?
#
# - **(a)** The score was picked for its luck, so it overstates the future.
# - **(b)** Nothing, since anyone can repeat the result with the same seed.
# - **(c)** Nothing, since that seed has found the rows that train the best model.
# - **(d)** The model has been fitted 200 times, so it remembers every row.

# %%
q_best_seed = "?"

# %%
check("q_best_seed")


# %% [markdown]
# ### Exercise 1.9: better than nothing, every time?
#
# Put the chapter together. Write `gain_over_baseline(model, X, y, splits)`. `model` is an unfitted
# classifier, `X` is a 2-D NumPy array and `y` is an array of 0 and 1. `splits` is a list of pairs
# `(train_idx, test_idx)`, each two arrays of row positions like those from `split_indices`.
#
# For each split, let the model and the majority baseline learn from its training rows, and measure
# both on its test rows. The **gain** is the model's accuracy minus the baseline's, and can be
# negative. Return a list or array with one gain for each split, in order.
#
# The two classes never tie in the training rows. You may call your earlier functions, or use the
# library.

# %%
def gain_over_baseline(model, X, y, splits):
    # Your code here
    ...


# %%
check("gain_over_baseline")

# %% [markdown]
# ### Written question 1.10
#
# A colleague has 300 chest X-rays. She adds nine slightly rotated copies of each, splits the 3,000
# images at random, and gets a test accuracy of 0.99. Explain why that is a poor forecast for new
# patients, and what she should do instead. Write three or four sentences between the quotes.

# %%
w_rotated_copies = """

"""

# %%
check("w_rotated_copies")

# %% [markdown]
# ## What to remember
#
# - A score on training rows measures memory. Put the test rows aside before anything learns.
# - Check which class is 1.
# - Shuffle, stratify and set a seed. Never choose the seed by its score.
# - A test set resembles real use, in its mix of classes and in its inputs. Augmented and borrowed
#   rows go in training only.
# - Report the majority baseline and the number of test rows beside an accuracy. One small test set
#   is one draw from a wide spread.
#
# **Further reading.** Sebastian Raschka,
# ["Model Evaluation, Model Selection, and Algorithm Selection in Machine Learning"](https://arxiv.org/abs/1811.12808)
# (2018), sections 1 and 2, and scikit-learn's
# [common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html).
#
# **Next:** [chapter 2](02_cross_validation.ipynb) gives every row a turn at being tested, and shows
# how to choose between models without spoiling the test set.

# %%
from course_utils import progress

progress()
