# %% [markdown]
# # 12. Audit your own analysis
#
# Until now, the checker knew the right answer. Your own project has none to compare with, and its
# mistakes raise no error. They only make the score look better.
#
# The **audit** is a checker for such code. It watches an ordinary analysis run, notes which rows
# each step learned from, and tells you which score cannot be trusted. This page has no marks. You
# will audit a flawed analysis, mend it, see what the audit cannot know, and then try your own.

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

# %%
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from course_utils import audit, load_flights, watch

# %% [markdown]
# ## A score that is too good
#
# We take every fourth flight of [chapter 9](09_capstone.ipynb), and ask once more whether it will
# be late. The columns are the hour, the distance and the weather.

# %%
flights, late = (part[::4] for part in load_flights())
columns = ["hour", "distance", "temp", "humid", "wind_speed", "pressure"]
forest = RandomForestClassifier(n_estimators=50, random_state=0)

# %% [markdown]
# Here is an analysis of a kind that you will often meet. It fills the gaps, evens out the classes,
# splits, fits and scores. `watch()` goes before it, and changes none of its results.
#
# **Predict:** three of these lines are wrong. Which?

# %%
watch()
X = SimpleImputer().fit_transform(flights[columns])
rows = pd.DataFrame(X).assign(late=late.to_numpy())
rows = pd.concat([rows, rows[rows["late"] == 1].sample(2000, replace=True, random_state=0)])
train, test = train_test_split(rows, random_state=0)
forest.fit(train.drop(columns="late"), train["late"])
predicted = forest.predict(test.drop(columns="late"))
print(f"AUC: {roc_auc_score(test['late'], predicted):.3f}")
audit()

# %% [markdown]
# A finding names the line to mend and the line that it affects, and gives its evidence in counts.
# Where it can, the audit also **replays** the steps with that one mistake mended, so that you see
# what it cost.
#
# The three differ widely. The copies are worth a great deal, because the forest met most of the late
# test flights in training. The imputer's leak is worth nothing here. And labels in place of scores
# made the AUC too *low*: not every mistake flatters.
#
# ## Mend it
#
# Start with the two that move the score. Split first, and copy only training rows. Give
# `roc_auc_score` probabilities. Calling `watch()` again makes the audit forget the old run.

# %%
watch()
X = SimpleImputer().fit_transform(flights[columns])
rows = pd.DataFrame(X).assign(late=late.to_numpy())
train, test = train_test_split(rows, random_state=0)
train = pd.concat([train, train[train["late"] == 1].sample(1500, replace=True, random_state=0)])
forest.fit(train.drop(columns="late"), train["late"])
scores = forest.predict_proba(test.drop(columns="late"))[:, 1]
print(f"AUC: {roc_auc_score(test['late'], scores):.3f}")
audit()

# %% [markdown]
# One finding is left. It costs little on these rows, but you know that only because the honest
# version was run too. So put the imputer in a [Pipeline](04_pipeline.ipynb), and the question never
# arises. The copies can go as well: an AUC does not need even classes.

# %%
watch()
X_train, X_test, y_train, y_test = train_test_split(flights[columns], late, random_state=0)
model = make_pipeline(SimpleImputer(), forest).fit(X_train, y_train)
print(f"AUC: {roc_auc_score(y_test, model.predict_proba(X_test)[:, 1]):.3f}")
audit()

# %% [markdown]
# No mistake remains. What is **worth a look** does not count as one: the audit saw dates, and a
# shuffled split. Whether that matters depends on what the model is for, which no run can show. Ours is for next
# month's flights, so it does.
#
# ## What the audit cannot know
#
# Split by time, then, and add one more column: the delay at departure.
#
# **Predict:** what will the audit say?

# %%
watch()
X, past = flights[[*columns, "dep_delay"]], flights["month"] <= 7
model.fit(X[past], late[past])
print(f"AUC: {roc_auc_score(late[~past], model.predict_proba(X[~past])[:, 1]):.3f}")
audit()

# %% [markdown]
# Every step is in order, and the score is useless to a passenger who asks before the flight has
# left. The audit sees rows and calls. It does not know
# [when a column becomes known](09_capstone.ipynb#Audit-the-columns), whether two rows are
# [one patient](02_cross_validation.ipynb#One-subject-on-both-sides), or how many ideas you tried
# and deleted. Those questions stay with you, and with the
# [checklist](10_field_guide.ipynb#A-leakage-checklist).
#
# These are the seven mistakes that it does look for.
#
# | Mistake | What the run shows |
# |---|---|
# | Prepared before the split | A scaler, imputer, selector or the like learned from rows that were later held out |
# | Resampled before the split | Copies or synthetic rows were made first |
# | Held-out rows prepared differently | They got a fit of their own, or missed a step |
# | Scored on training rows | The only score, or the test score, comes from rows that the model was fitted on |
# | A ranking metric from labels | An AUC or a curve was given the result of `predict` |
# | Swapped arguments | The predictions came first, in a metric where order matters |
# | Chosen on the test rows | Three or more candidates were compared, and no fresh rows judged the winner |
#
# ## Your turn
#
# Open a notebook of your own, the older the better. Put this in its first cell:
#
# ```python
# from course_utils import audit, watch
#
# watch()
# ```
#
# Put `audit()` in its last cell, then restart and run all. Or leave the file as it is, and run this
# in a terminal. It takes a script too.
#
# ```
# course audit my_project.ipynb
# ```
#
# If the audit lists a score as **not followed**, it has not checked that score. `watch(False)`
# switches it off.
#
# ## What to remember
#
# - Audit an analysis before you report its score, and again after each mend.
# - Mend a leak even when its replay shows no cost. On other data it may cost everything.
# - A clean audit says that the steps were in order. Whether they answer your question is for you
#   to judge.
