# %% [markdown]
# # 9. Capstone
#
# A colleague has built a model that warns passengers when their flight will arrive late. It is a
# Pipeline, it is cross-validated, and the five folds agree: the AUC is 0.92. The code has no bug.
# Yet once it is in service, it will score nothing like that.
#
# This time nobody tells you in advance what is wrong. You have real data, with text, gaps and
# dates, and everything from the last eight chapters. You will:
#
# - audit someone else's analysis, and remove its leaks one at a time;
# - build an evaluation that imitates real use;
# - hand in a pipeline of your own, **with a forecast of its score** on months that you have not
#   seen.
#
# The text after each exercise gives findings away, so have a go before you scroll on.

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

# %%
import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, OrdinalEncoder, StandardScaler

from course_utils import check, hint, load_flights, progress, solution
from course_utils.figures import capstone as draw

# %% [markdown]
# ## The job
#
# It is the end of September 2013. A travel app wants to answer one question for flights that
# leave New York:
#
# > **At a flight's scheduled departure time, how likely is it to arrive 15 minutes or more late?**
#
# The model will be trained once, now, and used from October to December. The app has not settled
# on a threshold, so it asks for the ROC AUC. You have a random sample of the year's flights so far.

# %%
X, y = load_flights()
print(f"{len(X)} flights, {y.mean():.0%} late")
X.iloc[[0, 7000, -1]].T

# %% [markdown]
# The rows are in time order, and `y` is 1 for a late arrival.
#
# | Column | Meaning |
# |---|---|
# | `scheduled` | The date and time of departure in the timetable |
# | `month`, `day`, `weekday`, `hour` | Parts of that date and time. Monday is 0 |
# | `carrier`, `origin`, `dest` | Codes for the airline and the two airports |
# | `distance` | Miles between the airports |
# | `air_time` | Minutes spent in the air |
# | `dep_delay` | Minutes from the scheduled departure to the actual one |
# | `temp`, `humid`, `pressure` | Temperature (°F), humidity (%) and air pressure (millibars) |
# | `wind_speed`, `wind_gust` | Miles an hour |
# | `precip`, `visib` | Rain or snow (inches), and visibility (miles) |
#
# The weather is that of the origin airport, in the last full hour before the scheduled time. The
# data is a sample of [nycflights13](https://github.com/hadley/nycflights13) (CC0). Cancelled and
# diverted flights are left out, so nothing that we measure applies to them.

# %%
gaps = X.isna().sum()
print(gaps[gaps > 0].to_string())

# %% [markdown]
# Most flights have no `wind_gust`, since a gust is reported only when there is one. Whatever you
# build has to cope with gaps.
#
# ## The report
#
# Here is your colleague's work. The model is
# [`HistGradientBoostingClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.ensemble.HistGradientBoostingClassifier.html).
# **Boosting** adds up many small trees, each fitted to the errors of those before it. This version
# needs no scaling and accepts missing values.
# [`OrdinalEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.OrdinalEncoder.html)
# gives each category a number, which is enough for trees, and
# [`make_column_transformer`](https://scikit-learn.org/stable/modules/generated/sklearn.compose.make_column_transformer.html)
# builds the `ColumnTransformer` of [chapter 4](04_pipeline.ipynb) without step names.

# %%
text_columns = ["carrier", "origin", "dest"]
calendar = ["month", "day", "weekday", "hour"]
weather = ["temp", "humid", "wind_speed", "wind_gust", "precip", "pressure", "visib"]


def boosting_on(number_columns):
    codes = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    prepare = make_column_transformer((codes, text_columns), ("passthrough", number_columns))
    trees = HistGradientBoostingClassifier(max_iter=60, early_stopping=False)
    return make_pipeline(prepare, trees)


# %% [markdown]
# The report scores it with
# [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html)
# and five folds of
# [`KFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.KFold.html).

# %%
report_columns = [*calendar, "distance", "dep_delay", *weather]
report_model = boosting_on(report_columns)
shuffled = KFold(5, shuffle=True, random_state=0)

reported = cross_val_score(report_model, X, y, cv=shuffled, scoring="roc_auc")
print(f"AUC {reported.mean():.2f}, standard deviation over the folds {reported.std():.2f}")


# %% [markdown]
# > "The encoder is fitted inside each fold, so nothing leaks. I tuned nothing, and the folds agree
# > closely. We can promise an AUC of 0.92."
#
# **Predict:** read the job and the report again. Write down everything that you distrust, and the
# AUC that you would promise. Keep the note until the end of the chapter.
#
# ## Audit the columns
#
# A quick first test is to score each column alone. Flight delays are hard to foresee, so one
# column that does nearly as well as the whole model needs explaining.
#
# ### Exercise 9.1: one column at a time
#
# Write `lone_column_auc(values, y)`. `values` is one column as a NumPy array of floats, and `y` is
# an array of 0 and 1. Leave out the rows where the value is NaN. Both classes will remain.
#
# Use the values themselves as scores, and return their AUC. A column can point either way, so
# return the better of ranking high values first and ranking low values first. You may use
# [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html).
#
# For `values = [9, 5, nan, 1]` and `y = [0, 0, 0, 1]`, the result is 1.0. Here and in the other
# exercises, leave your inputs unchanged.

# %%
def lone_column_auc(values, y):
    # Your code here
    ...


# %%
check("lone_column_auc")


# %% [markdown]
# Now use it. Run this in a new cell:
#
# ```python
# for name in X.select_dtypes("number"):
#     print(name, round(lone_column_auc(X[name].to_numpy(float), y.to_numpy()), 2))
# ```
#
# The scores are clues. For the verdict, go back to the job and to what each column means.
#
# ### Exercise 9.2: what is known in time
#
# Write `known_at_departure(flights)`. `flights` is a DataFrame with the same columns as `X`. Return
# a DataFrame without the columns whose values the app could not have when it asks its question.
# Keep every other column, useful or not, and all the rows as they are. Judge the whole table, not
# just the columns in the report.

# %%
def known_at_departure(flights):
    # Your code here
    ...


# %%
check("known_at_departure")

# %% [markdown]
# ### Question 9.3
#
# Someone offers you one more column, `crew_hours`. What decides whether it is a leak?
#
# - **(a)** Whether its AUC alone is above about 0.8.
# - **(b)** Whether its gain holds up in cross-validation.
# - **(c)** Whether it is prepared inside the Pipeline.
# - **(d)** Whether it is on record when the app asks.

# %%
q_usable_column = "?"

# %%
check("q_usable_column")

# %% [markdown]
# ## What the model leaned on
#
# You can also question a fitted model. Shuffle one column of the held-out rows, and see how much
# AUC is lost. This is a cousin of the tampering test in
# [chapter 3](03_normalization_leakage.ipynb), and
# [`permutation_importance`](https://scikit-learn.org/stable/modules/generated/sklearn.inspection.permutation_importance.html)
# does it for each column in turn.

# %% alt="A bar for each column of the report's model. Shuffling dep_delay costs more than 0.3 of AUC, and every other column costs almost nothing"
train_rows, val_rows = next(shuffled.split(X))
used = X[text_columns + report_columns]
report_model.fit(used.iloc[train_rows], y.iloc[train_rows])

tampered = permutation_importance(
    report_model,
    used.iloc[val_rows],
    y.iloc[val_rows],
    scoring="roc_auc",
    n_repeats=1,
    random_state=0,
)
draw.reliance(pd.Series(tampered.importances_mean, index=used.columns))

# %% [markdown]
# The model has learnt that planes which leave late arrive late. That is true, and no use to the
# app. At the scheduled time a delayed plane is still at the gate, and nobody knows for how long.
# If the app asked just after take-off, `dep_delay` would be a fine column. **A column is a leak or
# not according to when the question is asked.**
#
# **Predict:** what is left of 0.92 without it?

# %%
timely_columns = [*calendar, "distance", *weather]
timely_model = boosting_on(timely_columns)

without_delay = cross_val_score(timely_model, X, y, cv=shuffled, scoring="roc_auc")
print(f"AUC {without_delay.mean():.2f}")

# %% [markdown]
# That is the first leak, and it was worth 0.16.
#
# The table holds another such column, which your colleague happened not to use. `air_time` is
# measured on landing. Alone it has an AUC of 0.50, so no screening would flag it. But see what
# happens when it is set against what is usual for the destination.

# %%
slowness = X["air_time"] - X.groupby("dest")["air_time"].transform("median")
print(f"air time:                   {roc_auc_score(y, X['air_time']):.2f}")
print(f"air time beyond the median: {roc_auc_score(y, slowness):.2f}")

# %% [markdown]
# A model can find such a combination for itself. A high score is a reason to suspect a column, but
# a low score does not clear it.
#
# ## Audit the folds
#
# Every column is now known in time. Is 0.76 a number to promise? Look at the flights day by day.
# The sample has about 55 flights a day. If all days were alike, luck would keep about 19 days in
# 20 inside the grey band.

# %% alt="The share of late flights on each day from January to September. Many days lie outside the band that luck allows, from almost no late flights to more than 70 per cent"
draw.daily_rate(X["scheduled"], y)


# %% [markdown]
# Days are far from alike. A storm or a jammed airport delays many flights at once.
#
# **Predict:** how could a model use that to score well on the report's folds, without learning
# anything that helps in October? Measure your suspicion before you read on.
#
# ### Exercise 9.4: days on both sides
#
# Write `seen_day_share(days, folds)`. `days` is a NumPy array that gives each row's day as an
# integer. `folds` is a list of `(train_idx, val_idx)` pairs of row positions. A fold need not use
# every row.
#
# Return one number for each fold: the share of its validation rows whose day also occurs among its
# training rows.
#
# For `days = [5, 5, 5, 6]` and the one fold `([0], [1, 2, 3])`, the result is `[2/3]`.

# %%
def seen_day_share(days, folds):
    # Your code here
    ...


# %%
check("seen_day_share")

# %% [markdown]
# The `day` column repeats every month, so number the days through the year.

# %%
day_of_year = X["scheduled"].dt.day_of_year.to_numpy()
print(f"{len(np.unique(day_of_year))} days")

# %% [markdown]
# Now run `seen_day_share(day_of_year, list(shuffled.split(X)))` in a new cell. What would the share
# be for October's flights?
#
# In the report's folds it is 1, and in real use it is 0. The model can recognise a day by its date
# or its weather, and recall how that day's *other* flights fared, even those that left later. Days
# are groups, like the subjects in [chapter 2](02_cross_validation.ipynb), and
# [`GroupKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.GroupKFold.html)
# keeps each one on one side.

# %%
day_folds = list(GroupKFold(5, shuffle=True, random_state=0).split(X, groups=day_of_year))

by_day = cross_val_score(timely_model, X, y, cv=day_folds, scoring="roc_auc")
print(f"AUC {by_day.mean():.2f}")

# %% [markdown]
# That is the second leak. The model and the columns are the same, and only the folds have changed.
# Dropping `month` and `day` would not have been a cure, as the weather also tells days apart.
#
# ## Audit the question
#
# Every evaluation answers some question. Ours now answers this one: how well does the model do on
# a new day, when it was trained on the days just before it *and just after it*?
#
# **Predict:** how does the app's position in December differ from that? The picture shows one
# fold of each kind that we have tried, and one from
# [`TimeSeriesSplit`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.TimeSeriesSplit.html).

# %% alt="Three strips from January to September. Shuffled folds take some of nearly every day for validation. Folds by day take whole days, scattered among training days. A fold in time order trains on the early months, validates on the next weeks and leaves the rest unused"
time_folds = list(TimeSeriesSplit(5).split(X))
examples = {
    "Shuffled": (train_rows, val_rows),
    "By day": day_folds[0],
    "In time order": time_folds[3],
}
draw.fold_days(X["scheduled"], examples)

# %% [markdown]
# With folds by day, the model has already seen the season that it is tested on. It knows that June
# and July were bad and September was calm. The app will have no such preview of the autumn. Only
# the last strip imitates the job: learn from the past, and be scored on what comes next.

# %%
in_time_order = cross_val_score(timely_model, X, y, cv=time_folds, scoring="roc_auc")
print(f"AUC {in_time_order.mean():.2f}")
print(f"folds from {in_time_order.min():.2f} to {in_time_order.max():.2f}")


# %% [markdown]
# That is the third leak, though not all of this drop is its doing. The early folds also train on
# few rows, which makes them a little pessimistic.
#
# Look at the spread, too. The report's folds agreed because they were five samples of the same
# mixture. These folds are different stretches of the year, and they show how much a score can
# move from one to the next. Close agreement between folds is no evidence of honesty.
#
# ### Exercise 9.5: mend the folds
#
# `TimeSeriesSplit` counts rows. It can cut a day in two, and it trusts the rows to be sorted. Your
# colleague has now written folds of whole months, with more than one fault.
#
# Mend `forward_month_folds(months, n_folds)`. `months` is a NumPy array with an integer for each
# row, and a higher number is a later month. The rows can be in any order, and some months may have
# no rows. More than `n_folds` different months occur, and `n_folds` is at least 1.
#
# Return a list of `(train_idx, val_idx)` pairs of row positions, one for each of the latest
# `n_folds` months that occur, earliest first. Each fold validates on that month, and trains on all
# the earlier ones. You can pass the result to `cross_val_score` as `cv`.

# %%
def forward_month_folds(months, n_folds):
    folds = []
    for month in pd.unique(months)[-n_folds:]:
        folds.append((np.flatnonzero(months != month), np.flatnonzero(months == month)))
    return folds


# %%
check("forward_month_folds")

# %% [markdown]
# ## A baseline to beat
#
# Is 0.68 any good? Guessing scores 0.5, but the app does not have to guess. It could show each
# airline's record, and need no model at all.

# %%
record = y.groupby(X["carrier"]).agg(flights="size", late_rate="mean")
record.nlargest(5, "flights").round(2)


# %% [markdown]
# Airlines do differ. A model earns its keep only if it clearly beats this table. The table is
# itself learnt from labels, so it too has to come from training rows alone.
#
# ### Exercise 9.6: the airline's record
#
# Write `carrier_baseline(carriers, late, new_carriers)`. All three are NumPy arrays. `carriers`
# holds the airline code of each training flight, and `late` its label, 0 or 1.
#
# Return a score for each flight in `new_carriers`, in order: the share of that airline's training
# flights that were late. An airline with no training flights gets the share over all the training
# flights.
#
# For `carriers = ["AA", "AA", "DL"]`, `late = [0, 1, 1]` and `new_carriers = ["DL", "WN", "AA"]`,
# the result is `[1, 2/3, 1/2]`.

# %%
def carrier_baseline(carriers, late, new_carriers):
    # Your code here
    ...


# %%
check("carrier_baseline")

# %% [markdown]
# ## Your hand-in
#
# Now it is your analysis. Add as many cells as you need. A good way to work:
#
# 1. Fix your folds first, and score the baseline on them.
# 2. Try a simple model, such as a
#    [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)
#    on a few columns. Does boosting beat it on honest folds?
# 3. Ask what each column will mean in the autumn. What can a model do with a `month` of 11?
# 4. Make any new features inside the pipeline, for example with a
#    [`FunctionTransformer`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.FunctionTransformer.html).
# 5. Compare a few candidates on the same folds, choose one, and write down your forecast.
#
# ### Question 9.7
#
# You try sixty pipelines on the same folds in time order, and keep the best. It scored 0.71. What
# is the soundest forecast for it?
#
# - **(a)** 0.71, since folds in time order are not optimistic.
# - **(b)** A little under 0.71, since it was picked for that score.
# - **(c)** A little over 0.71, since it will be refitted on more rows.
# - **(d)** The mean score of all sixty pipelines that you tried.

# %%
q_forecast_after_search = "?"

# %%
check("q_forecast_after_search")


# %% [markdown]
# ### Exercise 9.8: a pipeline and a promise
#
# Write `flights_hand_in()`. It takes no arguments and returns `model, forecast`, in this form:
#
# ```python
# def flights_hand_in():
#     model = make_pipeline(...)  # built here, and not fitted
#     return model, 0.5  # your forecast in place of 0.5
# ```
#
# The checker fits a fresh copy of your model on `X` and `y`, and scores it on October to December.
# A large forest takes several seconds to check.
#
# **The model, 3 points.** Any scikit-learn classifier with `predict_proba` or `decision_function`
# will do, and it is normally a Pipeline. It has to:
#
# 1. take a DataFrame with **all** the columns of `X`, gaps and new categories included, and pick
#    and prepare its own;
# 2. learn only from the rows and labels given to `fit`, so any table of late rates is made there
#    too;
# 3. use nothing that is unknown when the app asks: neither the columns that you dropped in 9.2,
#    nor the weather of later flights;
# 4. give the same scores each time it is asked, once fitted;
# 5. beat the AUC of the carrier baseline by at least 0.03. A higher AUC earns nothing extra.
#
# **The forecast, 3 points.** This is the AUC that you expect on October to December. Work it out in
# your own cells and type in the number, which keeps the check quick. It earns its points if the
# model passes and the real AUC is within 0.08 of it, on either side. That is generous, because a
# sound estimate can miss by 0.07 here.
#
# The checker keeps the real score to itself. Settle your answer before you read the next section.

# %%
def flights_hand_in():
    # Your code here
    ...


# %%
check("flights_hand_in")

# %% [markdown]
# ## What the future gave
#
# Three months pass. We train the mended boosting model on January to September, and test it, once.

# %% alt="Four estimates fall step by step: 0.92 in the report, 0.76 without the departure delay, 0.71 with folds by day, and 0.68 with folds in time order. A dashed line just below the last marks the real score on October to December"
X_future, y_future = load_flights(future=True)
future_scores = timely_model.fit(X, y).predict_proba(X_future)[:, 1]
future_auc = roc_auc_score(y_future, future_scores)
print(f"October to December: AUC {future_auc:.2f}")

estimates = {
    "The report": reported,
    "No dep_delay": without_delay,
    "Folds by day": by_day,
    "Time order": in_time_order,
}
draw.descent(estimates, future_auc)

# %% [markdown]
# Only the folds in time order have the real score within their range. Compare that score with the
# note that you wrote at the start. The last three estimates describe the very same model, so mending
# the folds cost nothing. That skill was never there.
#
# And the report's own model? In service it would find `dep_delay` empty. We fill in 0, which
# means "no delay so far".

# %%
in_service = report_model.fit(X, y).predict_proba(X_future.assign(dep_delay=0))[:, 1]
print(f"promised {reported.mean():.2f}, delivered {roc_auc_score(y_future, in_service):.2f}")

# %% [markdown]
# It does worse than the model that promised far less. A leak can spoil the model as well as the
# estimate, because the model leans on it and learns less from everything else.
#
# You can now score your own pipeline in the same way. If you then go back and improve it, October
# to December have become validation months, and you need a new future to test on.
#
# ### Written question 9.9
#
# A hospital wants to predict, when a patient is admitted, whether they will stay more than a week.
# Its table covers five years, with a row for each stay, and many patients have several. One column
# is the number of tests ordered during the stay. A Pipeline scores an AUC of 0.95 on shuffled folds,
# and all five agree. Explain why you would not promise 0.95, and how you would get a number that you
# could promise. Write three or four sentences between the quotes.

# %%
w_hospital_stays = """

"""

# %%
check("w_hospital_stays")

# %% [markdown]
# ## What to remember
#
# - Start from the moment of use: what is asked, when, and what is known by then.
# - Audit columns by when they are recorded. Scores give clues, and a Pipeline gives no protection.
# - Make validation rows differ from training rows in the way that real use will: new days, later
#   months.
# - Folds that agree can all be wrong in the same way.
# - Report a baseline, an estimate and its spread. A modest number that holds is worth more than a
#   high one that does not.
#
# **Further reading.** Shachar Kaufman, Saharon Rosset, Claudia Perlich and Ori Stitelman, "Leakage
# in data mining: formulation, detection, and avoidance", *ACM Transactions on Knowledge Discovery
# from Data* 6 (2012). Sayash Kapoor and Arvind Narayanan, "Leakage and the reproducibility crisis
# in machine-learning-based science", *Patterns* 4 (2023).
#
# That ends the second part. The third is about your own work. It opens with the
# [field guide](10_field_guide.ipynb), which puts the course so far on one page. Then
# [chapter 11](11_where_it_fails.ipynb) asks whom this model fails and when, which one score cannot
# say, and [chapter 12](12_audit_your_own.ipynb) audits an analysis of your own.

# %%
from course_utils import progress

progress()
