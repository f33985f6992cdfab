# %% [markdown]
# # 7. Tuning and comparing
#
# A model is trained on random numbers, with labels given out by chance. There is nothing to learn.
# Every score comes from held-out rows, and yet after a little tuning, cross-validation reports
# 67% accuracy. By the end of this chapter you will know where those 17 points came from.
#
# The first six chapters were about measuring a model. The second part of the course is about making
# choices with those measurements, and not being fooled by them. You will be able to:
#
# - read from two curves whether a model needs other settings or more rows;
# - search for hyperparameters over a whole Pipeline, and give the result an honest score;
# - put an interval round any metric, and judge whether one model really beats another.

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

# %%
import numpy as np
import pandas as pd
from scipy.stats import loguniform, sem
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import (
    GridSearchCV,
    ParameterGrid,
    RandomizedSearchCV,
    RepeatedStratifiedKFold,
    StratifiedKFold,
    cross_val_score,
    cross_validate,
    learning_curve,
    train_test_split,
    validation_curve,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import tuning as draw

# %% [markdown]
# ## The validation curve
#
# A hyperparameter is a setting that you choose and `fit` does not. As in
# [chapter 2](02_cross_validation.ipynb), we lock the test rows away first with
# [`train_test_split`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.train_test_split.html),
# and make every choice on
# [`StratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedKFold.html)
# folds of the rest. The data are the breast cancer measurements, where malignant is 1.

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(
    X.to_numpy(), y.to_numpy(), test_size=0.25, stratify=y, random_state=0
)
folds = StratifiedKFold(5, shuffle=True, random_state=0)

print(f"{len(y_train)} training rows, {len(y_test)} test rows")

# %% [markdown]
# Begin with one hyperparameter, the depth of a
# [`DecisionTreeClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.tree.DecisionTreeClassifier.html).
# For each depth,
# [`validation_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.validation_curve.html)
# runs a cross-validation. It scores every fit twice: on its own training rows and on its
# validation rows.
#
# **Predict:** as the tree gets deeper, which of the two scores keeps rising?

# %% alt="Accuracy against tree depth from 1 to 8. Training accuracy climbs from 0.93 to 1. Validation accuracy rises from 0.89 to about 0.92 at depth 3 and then stays level, with single folds scattered widely round it"
tree = DecisionTreeClassifier(random_state=0)
depths = [1, 2, 3, 4, 5, 6, 7, 8]
on_training, on_validation = validation_curve(
    tree, X_train, y_train, param_name="max_depth", param_range=depths, cv=folds
)
draw.depth_curve(depths, on_training, on_validation)

# %% [markdown]
# On the left both scores are low. The tree is too simple even for the rows it has seen, and we say
# that it **underfits**. On the right the training score reaches 1 while the validation score stays
# near 0.92. The extra depth only memorises rows: the tree **overfits**.
#
# Each result is a table with a row for each depth and a column for each fold. Here is the top of
# the validation table. Notice how far apart the folds of one depth are.

# %%
on_validation[:3].round(3)


# %% [markdown]
# ### Exercise 7.1: read the curve
#
# Write `pick_from_curve(values, val_scores)`. `values` is a list of the numbers that were tried
# for one hyperparameter, in any order. `val_scores` is a NumPy table with a row for each value and
# a column for each fold. Return the value with the highest **mean** score. If several share the
# highest mean, return the one that comes first in `values`. Scores lie between -1 and 1, since some
# metrics can be negative.
#
# For `values = [2, 5]` and `val_scores = [[0.5, 1.0], [0.8, 0.9]]`, the result is 5.
#
# Here and in every exercise, leave the inputs you are given unchanged.

# %%
def pick_from_curve(values, val_scores):
    # Your code here
    ...


# %%
check("pick_from_curve")

# %% [markdown]
# ## The learning curve
#
# Would more data help? We cannot try more rows than we have, but we can try fewer and look at the
# trend.
# [`learning_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.learning_curve.html)
# trains on growing parts of each training fold, and always validates on the whole validation fold.
#
# We compare a tree of depth 1 with a support vector classifier,
# [`SVC`](https://scikit-learn.org/stable/modules/generated/sklearn.svm.SVC.html),
# which draws a smooth, curved boundary between the classes. It works with distances between rows,
# so it goes into a
# [`Pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.Pipeline.html)
# behind a
# [`StandardScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.StandardScaler.html).

# %% alt="Two learning curves, from 20 to 340 training rows. The validation accuracy of the depth 1 tree stays near 0.89 while its training accuracy falls towards it. That of the SVC rises from 0.94 to 0.98"
stump = DecisionTreeClassifier(max_depth=1, random_state=0)
svm = Pipeline([("scale", StandardScaler()), ("svc", SVC())])

options = dict(train_sizes=[20, 40, 80, 160, 340], cv=folds, shuffle=True, random_state=0)
draw.learning_curves(
    {
        "Tree of depth 1": learning_curve(stump, X_train, y_train, **options),
        "Scaled SVC": learning_curve(svm, X_train, y_train, **options),
    }
)

# %% [markdown]
# The small tree does no better with 340 rows than with 20, and its training score sinks towards
# its validation score. The SVC keeps gaining from new rows. A model can rarely do better on new
# rows than on its own training rows, so the upper line acts as a ceiling for the lower one.
#
# ### Question 7.2
#
# With 5,000 rows, a model's training accuracy is 0.81 and its validation accuracy is 0.80. Both
# have been level since 1,000 rows. You need 0.90. What is the most promising next step?
#
# - **(a)** Collect another 5,000 rows of the same kind.
# - **(b)** Simplify the model to stop it overfitting.
# - **(c)** Cross-validate with ten folds, not five.
# - **(d)** Try a more flexible model, or find new features.

# %%
q_level_learning_curve = "?"

# %%
check("q_level_learning_curve")

# %% [markdown]
# ## A grid search by hand
#
# The SVC has two hyperparameters that matter. `C` is the price of a mistake on a training row, and
# `gamma` says how tightly the boundary may bend. Raising either makes the model more flexible.
#
# To try a setting, make an unfitted copy with
# [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html),
# change it with `set_params`, and hand it to
# [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html).
# Inside a Pipeline a setting is called `step__parameter`, as in [chapter 4](04_pipeline.ipynb).

# %%
for C in [1, 100]:
    for gamma in [0.001, 0.1]:
        trial = clone(svm).set_params(svc__C=C, svc__gamma=gamma)
        accuracy = cross_val_score(trial, X_train, y_train, cv=folds).mean()
        print(f"C {C:<4} gamma {gamma:<6} {accuracy:.3f}")

# %% [markdown]
# With `C` at 1 the larger `gamma` is better. With `C` at 100 the smaller one is. So we cannot tune
# them one at a time, and have to try combinations. Each combination is a **candidate**, and trying
# them all on the same folds is a **grid search**.
#
# A grid is written as a dict of lists.
# [`ParameterGrid`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.ParameterGrid.html)
# spells out its candidates, however many hyperparameters there are.

# %%
list(ParameterGrid({"svc__C": [1, 100], "svc__gamma": [0.001, 0.1]}))


# %% [markdown]
# ### Exercise 7.3: your own grid search
#
# Write `grid_by_hand(model, grid, X, y, cv)`, which tries every candidate of a grid and returns the
# best.
#
# - `model` is an unfitted classifier or Pipeline. Leave it unfitted, and with its old settings.
# - `grid` is a dict from one or more of the model's parameter names to lists of values. A candidate
#   is `model` with one combination of those values, and its other settings as they were.
# - `X` and `y` are NumPy arrays, and `cv` is a splitter. A candidate's score is its mean accuracy
#   over the folds of `cv`.
#
# Return `best_params, best_score`: the winner's combination as a dict, and its score. There will be
# no tie for first place. For the four candidates above, with `svm`, the training rows and `folds`,
# the result is `{"svc__C": 100, "svc__gamma": 0.001}` and about 0.972.
#
# Do it **by hand**, which here rules out scikit-learn's search classes, such as `GridSearchCV`.
# `ParameterGrid` and `cross_val_score` are allowed.
#
# The feedback may show a toy classifier, `CutRule`. You can treat it like any other. It predicts 1
# where one `column` is above `cut`, or the opposite with `invert=True`. It also remembers the
# labels of its training rows, so a score on those is always perfect.

# %%
def grid_by_hand(model, grid, X, y, cv):
    # Your code here
    ...


# %%
check("grid_by_hand")

# %% [markdown]
# ## Searching over a Pipeline
#
# [`GridSearchCV`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.GridSearchCV.html)
# runs that loop for you. Then it **refits** the winner on all the rows it was given, and keeps it
# as `best_estimator_`. The search's own `predict` and `score` use that model.
#
# Good values of `C` and `gamma` can differ a thousandfold
# between data sets, so we step by factors of ten.

# %% alt="A table of mean validation accuracy for four values of C and three of gamma. The best is 0.981, at C 10 and gamma 0.01. Four other cells are at 0.969 or more, and the worst is 0.709"
svm_grid = {"svc__C": [0.1, 1, 10, 100], "svc__gamma": [0.001, 0.01, 0.1]}
grid_search = GridSearchCV(svm, svm_grid, cv=folds).fit(X_train, y_train)

print(grid_search.best_params_, f"{grid_search.best_score_:.3f}")
draw.grid_scores(pd.DataFrame(grid_search.cv_results_))

# %% [markdown]
# That took 12 × 5 fits and one refit. `cv_results_` keeps every score, and it is worth a look. A
# winner on the edge of the grid tells you to widen the grid. Ours is inside, and several
# neighbours are close behind.
#
# The winner is the best by *accuracy*, since we asked for nothing else. A search takes `scoring`,
# just as `cross_val_score` did in [chapter 5](05_metrics.ipynb).
#
# **Predict:** will three metrics agree on the winner?

# %%
for metric_name in "accuracy", "roc_auc", "precision":
    by_metric = GridSearchCV(svm, svm_grid, scoring=metric_name, cv=folds).fit(X_train, y_train)
    found = cross_val_score(by_metric.best_estimator_, X_train, y_train, scoring="recall", cv=folds)
    print(f"{metric_name:9} {by_metric.best_score_:.3f}, recall {found.mean():.2f}", end=", ")
    print(by_metric.best_params_)

# %% [markdown]
# Each picks its own. The AUC prefers a neighbouring cell. Precision picks the worst cell of our
# table, a model that raises no false alarm and finds only 22% of the malignant tumours. A search
# gives you exactly what you ask for, so **choose the metric before you search**, from what the
# model is for. We stay with accuracy in this chapter, because it is the easiest to read.
#
# There are two common ways to put a search and a Pipeline together wrongly. The first is loud: a
# grid key without its step name.

# %%
try:
    GridSearchCV(svm, {"C": [1, 10]}, cv=folds).fit(X_train, y_train)
except ValueError as error:
    print(str(error).partition("(")[0])

# %% [markdown]
# `C` belongs to a step, not to the Pipeline. The key is the step's name, two underscores, and the
# parameter. `svm.get_params()` lists every valid key. Remember that
# [`make_pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.make_pipeline.html)
# names each step after its class, in lower case.
#
# The second is silent: the search goes *inside* the Pipeline, as its last step. To see the harm,
# take 2,000 columns of synthetic noise and keep the best 20 with
# [`SelectKBest`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.SelectKBest.html).
#
# The first version below puts our search after the selection. The second adds the selection to the
# steps of `svm`, and makes that longer Pipeline the `estimator` that the search tunes.
#
# **Predict:** both versions use a Pipeline. Will both score about 0.5?

# %%
rng = np.random.RandomState(0)
X_wide, y_wide = rng.normal(size=(100, 2000)), np.tile([0, 1], 50)

inside = make_pipeline(SelectKBest(k=20), GridSearchCV(svm, svm_grid, cv=folds))

selecting_svm = Pipeline([("select", SelectKBest(k=20)), *svm.steps])
outside = clone(grid_search).set_params(estimator=selecting_svm)

print(f"search inside the Pipeline: {inside.fit(X_wide, y_wide)[-1].best_score_:.2f}")
print(f"Pipeline inside the search: {outside.fit(X_wide, y_wide).best_score_:.2f}")


# %% [markdown]
# A Pipeline fits its steps in order. In the first version the selection is fitted once, on all the
# rows, and only then does the search cut them into folds. That is the leak of
# [chapter 3](03_normalization_leakage.ipynb), and the search picks its winner by leaky scores.
# **Whatever makes the folds goes on the outside.**
#
# ### Exercise 7.4: mend the search
#
# A [`KNeighborsClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.neighbors.KNeighborsClassifier.html)
# lets the `n_neighbors` nearest training rows vote. This function sets up a search for that
# number. It runs without complaint, and it leaks.
#
# Mend `neighbour_search(scaler, ks, cv)`. `scaler` is an unfitted scaler, `ks` is a list of values
# for `n_neighbors`, and `cv` is a splitter. Return an **unfitted** `GridSearchCV` that tries those
# values by accuracy on the folds of `cv`, with `scaler` fitted afresh on the training rows of each
# fold. Leave all other settings, of the classifier and of the search, at their defaults. The check
# fits your search on rows of its own, and reads `cv_results_`.

# %%
def neighbour_search(scaler, ks, cv):
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, cv=cv)
    return make_pipeline(scaler, search)


# %%
check("neighbour_search")

# %% [markdown]
# ## Random search
#
# Grids grow fast: five hyperparameters with four values each make 1,024 candidates.
# [`RandomizedSearchCV`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.RandomizedSearchCV.html)
# lets you fix the number of candidates, `n_iter`, and draws each one at random. SciPy's
# `loguniform` gives every factor of ten the same chance, so 0.1 to 1 is drawn as often as 10 to
# 100.

# %% alt="Two panels of C against gamma on logarithmic axes. The 12 grid candidates stand in four columns and three rows. The 12 random candidates are scattered, each with its own C and gamma. Both winners are near C 10 and gamma 0.01"
ranges = {"svc__C": loguniform(0.1, 100), "svc__gamma": loguniform(0.001, 0.1)}
random_search = RandomizedSearchCV(svm, ranges, n_iter=12, cv=folds, random_state=0)
random_search.fit(X_train, y_train)

draw.candidates({"Grid": grid_search, "Random": random_search})


# %% [markdown]
# For the same cost, the grid tried three values of `gamma` and the random search tried twelve.
# That pays when there are many hyperparameters and only a few of them matter. Here the two best
# scores differ by about one row in 426, which is no reason to prefer either.
#
# ## The best score is too good
#
# It is tempting to report `best_score_`. After all, it was measured on held-out folds. Here is the
# experiment from the top of the chapter: 60 synthetic rows of noise, with shuffled labels.
#
# With `max_features=1` a tree picks a random column for each split, so every `random_state` gives
# a different tree. No seed is really better than another. We "tune" it anyway.

# %%
def noise(n, seed):
    generator = np.random.RandomState(seed)
    return generator.normal(size=(n, 10)), generator.permutation(n) % 2


random_tree = DecisionTreeClassifier(max_features=1)
three_folds = StratifiedKFold(3, shuffle=True, random_state=0)
lottery = GridSearchCV(random_tree, {"random_state": range(30)}, cv=three_folds)
lottery.fit(*noise(60, seed=3))

print(f"best_score_: {lottery.best_score_:.2f}")

# %% [markdown]
# **Predict:** what will the winner score on 5,000 new rows of the same kind? And what did the
# other 29 candidates score?

# %% alt="Thirty candidates as stacked dots by cross-validated accuracy, scattered round 0.5. The winner is furthest right, at 0.67. A line marks its accuracy on new rows, at about 0.5"
on_new_rows = lottery.score(*noise(5000, seed=100))
draw.lottery(lottery.cv_results_["mean_test_score"], on_new_rows)

# %% [markdown]
# Every candidate's score is its true accuracy, 0.5, plus some luck. Taking the highest picks out
# the best luck, and luck does not carry over to new rows. No tree was scored on its own training
# rows, but the validation rows did **choose** the winner, and choosing is a kind of learning.
#
# So `best_score_` is **optimistic**: on average it is higher than the winner deserves. The fewer
# the rows and the more varied the candidates, the worse it gets. Use it to choose, and report a
# score from rows that had no say in the choice. For our SVC those are the test rows, which we now
# use for the first and only time.

# %%
correct = grid_search.predict(X_test) == y_test

print(f"best_score_: {grid_search.best_score_:.3f}")
print(f"test rows:   {correct.mean():.3f} ({correct.sum()} of {len(correct)})")

# %% [markdown]
# The test score is lower. But one small test set has luck of its own, so this gap does not measure
# the optimism. For that we need many test sets.
#
# ## Nested cross-validation
#
# Think of "search, then refit the winner" as one long `fit`. We can cross-validate that like any
# other model. An **outer** loop holds out a test fold. On the remaining rows the search runs its
# own **inner** folds, picks a winner and refits it. The test fold then scores that winner.

# %% alt="Three outer rounds, each with a different third of the rows held out for testing. In the first round, the other two thirds are cut into three inner folds to choose a winner, which is refitted on both thirds and scored on the held-out third"
draw.nested_folds()


# %% [markdown]
# This is **nested cross-validation**. A search is an estimator, so it takes one call. The function
# below gives `best_score_` and the nested score of one search. One run proves little, so we repeat
# it twelve times: on twelve sets of noise, and on twelve shuffles of the tumours' folds. It takes a
# few seconds.

# %%
def both_scores(model, grid, X, y, seed):
    splitter = StratifiedKFold(3, shuffle=True, random_state=seed)
    search = GridSearchCV(model, grid, cv=splitter)  # the inner folds
    nested = cross_val_score(search, X, y, cv=splitter).mean()  # the outer folds
    return {"best_score_": search.fit(X, y).best_score_, "nested": nested}


# %% alt="Two panels, each with twelve lines from best score to nested score. On noise the lines fall steeply, to scatter round 0.5. On the tumours, at the same scale, they are almost level"
seeds_grid = {"random_state": range(8)}
small_grid = {"svc__C": [1, 10], "svc__gamma": [0.01, 0.03]}

on_noise = [both_scores(random_tree, seeds_grid, *noise(60, seed), seed) for seed in range(12)]
on_tumours = [both_scores(svm, small_grid, X_train, y_train, seed) for seed in range(12)]
draw.optimism({"Noise, 60 rows": on_noise, "Tumours, 426 rows": on_tumours})


# %% [markdown]
# On noise, even eight candidates lift `best_score_` well above 0.5, while the nested scores
# scatter round the truth. On the tumours the optimism is tiny, smaller than the change from one
# shuffle to the next. With hundreds of rows and four similar candidates there is little luck to
# pick from. You only know which case you are in once you have measured it.
#
# The outer folds may pick different winners, and that is fine. The nested score belongs to the
# *procedure*, not to one setting. To get the model you will use, run the same search once more on
# all the rows.
#
# ### Exercise 7.5: mend the nested loop
#
# This function has an outer loop, so it looks like nested cross-validation. No winner is
# scored on rows that it was last fitted on. Yet on noise it reports skill, just as `best_score_` does.
#
# Mend `nested_scores(search, X, y, outer)`. `search` is an unfitted `GridSearchCV` that scores by
# accuracy and has its own inner folds. `X` and `y` are NumPy arrays, and `outer` is a splitter.
# Return `scores, winners`, two sequences with an item for each outer fold, in order: the honest
# accuracy of that fold's refitted winner, and the dict of that winner's settings. `search` itself
# must stay unfitted.

# %%
def nested_scores(search, X, y, outer):
    scores, winners = [], []
    fitted = clone(search).fit(X, y)
    for train, test in outer.split(X, y):
        winner = clone(fitted.best_estimator_).fit(X[train], y[train])
        scores.append(winner.score(X[test], y[test]))
        winners.append(fitted.best_params_)
    return scores, winners


# %%
check("nested_scores")

# %% [markdown]
# ### Question 7.6
#
# A search on all your rows picks `C=10`, with a `best_score_` of 0.91. Nested cross-validation of
# the same search gives 0.88, 0.90 and 0.83, and those folds pick `C=1`, `C=100` and `C=10`. Which
# model do you use, and what accuracy do you report?
#
# - **(a)** `C=10`, and 0.91.
# - **(b)** `C=10`, and 0.87.
# - **(c)** `C=100`, and 0.90.
# - **(d)** None, until folds agree.
# - **(e)** `C=10`, and 0.83.

# %%
q_after_nesting = "?"

# %%
check("q_after_nesting")

# %% [markdown]
# ## Bootstrap intervals
#
# Our tuned SVC got 138 of 143 test rows right. Another 143 tumours would give another number. How
# different might it be? [Chapter 5](05_metrics.ipynb) had a formula for a share, but many metrics
# have no simple formula. The **bootstrap** needs none.
#
# We cannot draw new test sets from the world, so we draw them from the one we have. A **resample**
# has as many rows as the original, drawn **with replacement**: a row can come up more than once,
# or not at all.

# %%
rng = np.random.RandomState(1)
for _ in range(3):
    print(*sorted(rng.choice(list("ABCDEFGH"), size=8, replace=True)))

# %% [markdown]
# Score many resamples, and cut off the lowest 2.5% and the highest 2.5% of the results. What
# remains is a 95% **percentile interval**. The model is not refitted. For accuracy we need only
# resample the array that says which rows it got right.

# %% alt="A histogram of accuracy in 2,000 resamples, peaking near 0.965, with dashed lines at the two ends of the 95% interval"
resampled = rng.choice(correct, size=(2000, len(correct)), replace=True).mean(axis=1)
ends = np.quantile(resampled, [0.025, 0.975])

print(f"accuracy {correct.mean():.3f}, 95% interval {ends[0]:.3f} to {ends[1]:.3f}")
draw.resamples(resampled, ends)


# %% [markdown]
# The interval is about six points wide, far more than the gaps between the best cells of our grid.
# It covers the luck of the test rows for this one fitted model, and assumes that the rows are
# independent. It also needs enough errors to work with. With only five it is a little too
# hopeful: chapter 5's Wilson interval runs from 0.921 to 0.985. After a perfect test score every
# resample is perfect too, and the interval shrinks to a point. For a plain share, prefer Wilson's.
#
# ### Exercise 7.7: an interval for any metric
#
# Write `bootstrap_interval(metric, y_true, scores, n_resamples, level, seed)`. `y_true` and
# `scores` are NumPy arrays with an item for each test row. `metric(y_true, scores)` returns a
# number, as `roc_auc_score` does. `level` is a share, such as 0.95 or 0.8.
#
# Draw `n_resamples` resamples of the rows, and call `metric` on each. Every row keeps its own label
# and score. Return `low, high`, the percentile interval that holds the middle `level` of the
# results. Use any random generator, as long as `seed` decides the draws. You need not handle a
# resample that has only one class. Do it **by hand**, which rules out SciPy's `bootstrap`.

# %%
def bootstrap_interval(metric, y_true, scores, n_resamples, level, seed):
    # Your code here
    ...


# %%
check("bootstrap_interval")

# %% [markdown]
# ## Comparing two models
#
# Is an SVC better than nearest neighbours on these tumours? We leave both at their defaults. (A
# tuned model would enter as a whole search, so that its scores are nested.)
#
# Some splits are harder than others for any model. So give both models the **same** splits and
# subtract their scores split by split. That is a **paired** comparison. A
# [`RepeatedStratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.RepeatedStratifiedKFold.html)
# with a fixed `random_state` makes the same 30 splits each time it is used.

# %% alt="Left: the accuracy of the SVC and of nearest neighbours on 30 splits, which tend to rise and fall together. Right: the 30 differences, 13 above zero, 11 at zero and 6 below"
neighbours = make_pipeline(StandardScaler(), KNeighborsClassifier())
repeated = RepeatedStratifiedKFold(n_splits=5, n_repeats=6, random_state=0)

svm_scores = cross_val_score(svm, X_train, y_train, cv=repeated)
knn_scores = cross_val_score(neighbours, X_train, y_train, cv=repeated)
draw.paired({"SVC": svm_scores, "neighbours": knn_scores})

# %% [markdown]
# The SVC wins 13 splits and loses 6. To judge the mean difference we need its **standard error**,
# the typical distance between such a mean and the truth. For $J$ independent values with sample
# standard deviation $s$, it is $s / \sqrt{J}$. The mean plus or minus two standard errors is
# roughly a 95% interval. (With as few as five values, it takes nearer three.) SciPy's `sem`
# works out this standard error.

# %%
gaps = svm_scores - knn_scores
naive_error = sem(gaps)

print(f"SVC ahead by {gaps.mean():.4f} ± {2 * naive_error:.4f}")

# %% [markdown]
# The interval leaves out zero, so the SVC seems to be better. But something is wrong. Repeat the
# folds a thousand times and $s / \sqrt{J}$ shrinks to almost nothing, although we have not seen one
# new tumour.
#
# ## Folds are not independent
#
# The 30 splits reuse the same 426 rows. Any two of them share most of their training rows, and
# every row is validated six times. If these particular rows happen to suit one model, they do so in
# every repeat.
#
# Nadeau and Bengio proposed a correction. It adds a term that no amount of repeating can shrink,
# made from the number of validation rows and the number of training rows in one split:
#
# $$\text{standard error} = s \, \sqrt{\frac{1}{J} + \frac{n_\text{val}}{n_\text{train}}}$$
#
# With five folds and $J = 30$, the root is $\sqrt{1/30 + 1/4} = 0.532$. The naive formula has
# $\sqrt{1/30} = 0.183$ in its place, so here the corrected error is 2.9 times as large.
#
# We can test both formulas where we know the truth. Simulate two models that are exactly as good
# as each other: each gets any row right with a chance of 80%. Do that for 500 synthetic data sets.
#
# **Predict:** a sound 95% interval should name a winner in about 5% of them. How often will the
# naive one?

# %% alt="Intervals for the difference between two equally good models, on the first 25 data sets. Many of the short naive intervals miss zero. The corrected intervals are about three times as long and nearly all cross zero"
rng = np.random.RandomState(0)
right_a, right_b = (rng.random_sample((2, 500, len(y_train))) < 0.8).astype(int)
row_gaps = right_a - right_b
split_gaps = np.array(
    [row_gaps[:, rows].mean(axis=1) for _, rows in repeated.split(X_train, y_train)]
)

centres, naive_errors = split_gaps.mean(axis=0), sem(split_gaps)
margins = {"naive": 2 * naive_errors, "corrected": 2 * 2.9 * naive_errors}
for name, margin in margins.items():
    print(f"{name}: names a winner in {np.mean(abs(centres) > margin):.0%} of data sets")
draw.intervals(centres, margins)

# %% [markdown]
# In nearly half the data sets, the naive interval finds a winner that does not exist. Nothing was
# trained here, so reusing the validation rows is enough to do that. The correction is a rule of
# thumb. Here it errs a little on the safe side, but with trained models it can err either way. Now
# back to our two real ones.

# %%
print(f"SVC ahead by {gaps.mean():.4f} ± {2 * 2.9 * naive_error:.4f}")


# %% [markdown]
# Zero is well inside. That does not show that the models are equal, only that 426 tumours cannot
# tell them apart. Say so, and choose on other grounds, such as speed or simplicity.
#
# ### Exercise 7.8: the gap and its error
#
# Write `corrected_gap(scores_a, scores_b, n_train, n_val)`. The two NumPy arrays hold the scores of
# two models on the same splits, in the same order, and there are at least two splits. Each split
# has `n_train` training rows and `n_val` validation rows.
#
# Return `gap, standard_error`: the mean of A's score minus B's, and its corrected standard error.
# In the formula, $s$ is the sample standard deviation of the differences, the one that divides by
# $J - 1$.
#
# For `scores_a = [0.9, 0.8, 0.7]`, `scores_b = [0.6, 0.7, 0.5]`, `n_train = 30` and `n_val = 20`,
# the result is `0.2, 0.1`.

# %%
def corrected_gap(scores_a, scores_b, n_train, n_val):
    # Your code here
    ...


# %%
check("corrected_gap")

# %% [markdown]
# ### Question 7.9
#
# On 300 rows, 5 folds repeated 10 times leave you unsure which of two models is better. What would
# do most to settle it?
#
# - **(a)** Collect several times as many rows.
# - **(b)** Repeat the five folds 1,000 times, not 10.
# - **(c)** Shuffle the folds anew for each model.
# - **(d)** Try seeds until an interval misses zero.

# %%
q_settle_comparison = "?"

# %%
check("q_settle_comparison")

# %% [markdown]
# ### Written question 7.10
#
# A team tries 400 candidates on 150 patients with `GridSearchCV`, and gets a `best_score_` of 0.88.
# To be safe, they run `cross_val_score` on `best_estimator_` with newly shuffled folds of the same
# patients, and get 0.86. "Those were new folds, so 0.86 is honest." Explain why you doubt that,
# and what they should do. Write three or four sentences between the quotes.

# %%
w_new_folds_same_rows = """

"""

# %%
check("w_new_folds_same_rows")

# %% [markdown]
# ## What to remember
#
# - A validation curve shows whether a model underfits or overfits. A learning curve shows whether
#   more rows would help.
# - The Pipeline goes inside the search, and the keys of the grid are `step__parameter`. `scoring`
#   says what the search is looking for.
# - `best_score_` is for choosing. Report a score from rows that had no say in the choice: a test
#   set, or the outer folds of a nested cross-validation.
# - Resampling the test rows gives an interval for any metric.
# - Compare models on the same splits, and remember that more splits are not more data.
#
# **Further reading.** Gavin Cawley and Nicola Talbot, "On over-fitting in model selection and
# subsequent selection bias in performance evaluation", *Journal of Machine Learning Research* 11
# (2010). James Bergstra and Yoshua Bengio, "Random search for hyper-parameter optimization", the
# same journal, 13 (2012). Claude Nadeau and Yoshua Bengio, "Inference for the generalization
# error", *Machine Learning* 52 (2003). And scikit-learn's
# [guide to tuning](https://scikit-learn.org/stable/modules/grid_search.html).
#
# One setting is still untuned: the threshold that turns a score into a decision. That is
# [chapter 8](08_thresholds.ipynb).

# %%
from course_utils import progress

progress()
