# %% [markdown]
# # 11. Where it fails
#
# The app of [chapter 9](09_capstone.ipynb) has been in service for three months, and it warned of
# 62% of the late flights. Then a complaint arrives from Dallas, where it warned of only 33%. Even
# the 95% interval for Dallas stops well short of 62%. Something must be wrong with Dallas.
#
# Now give every flight a destination at random, so that no place can differ from any other. Four
# times in ten, some place comes out at least as badly as Dallas did. Meanwhile the model has a
# real blind spot, which takes in two flights out of five, and nobody has complained about that.
#
# One score hides who is failed, and when. In this chapter you will:
#
# - score a model group by group, and tell a weak group from an unlucky one;
# - read the rows that it gets wrong;
# - put honest intervals on a score, and on the gap between two models, when rows come in clusters;
# - see what a change in the world does to a model, and what to watch before the labels arrive.

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

# %%
import numpy as np
import pandas as pd
from scipy.stats import binomtest, ks_2samp
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course_utils import check, hint, load_flights, progress, solution
from course_utils.figures import where_it_fails as draw

# %% [markdown]
# ## Three months in service
#
# The model is a
# [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)
# on the airline, the hour and the weather, trained on January to September. If you have not yet
# handed in your own model for chapter 9, do that first: this chapter looks at its test months.

# %%
inputs = ["hour", "humid", "wind_speed", "precip", "pressure", "visib"]
past, past_late = load_flights()


def trained_on(numbers):
    prepare = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["carrier"]),
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
    )
    return make_pipeline(prepare, LogisticRegression()).fit(past, past_late)


model = trained_on(inputs)

# %% [markdown]
# A quarter of the training flights were late, so the app warns when a flight's score is 0.25 or
# more. We keep the labels, scores and decisions for October to December beside the flights
# themselves. Nearly everything in this chapter is a question put to that one table.

# %%
autumn, late = load_flights(future=True)
autumn["late"] = late
autumn["score"] = model.predict_proba(autumn)[:, 1]
autumn["warned"] = autumn["score"] >= 0.25

print(f"{len(autumn)} flights, {late.sum()} late")
print(f"AUC {roc_auc_score(late, autumn['score']):.2f}")
print(f"sensitivity {recall_score(late, autumn['warned']):.2f}")

# %% [markdown]
# ## Scores by group
#
# A passenger does not take an average flight. Choose the groups that matter to those who rely on
# the model, **before** you look at any score. Here those are the airport and the time of day. In a
# clinic they might be age, sex and hospital.
#
# Sensitivity is a share of the late flights, so each group gets a Wilson interval from
# [chapter 5](05_metrics.ipynb#The-final-evaluation), on its own late flights.

# %%
parts = ["morning", "afternoon", "evening"]
autumn["part"] = pd.cut(autumn["hour"], [0, 11, 16, 23], labels=parts)
delayed = autumn[autumn["late"] == 1]


def wilson(k, n):
    return tuple(binomtest(k, n).proportion_ci(method="wilson"))


def sensitivity_by(column):
    table = delayed.groupby(column, observed=True)["warned"].agg(late="size", warned="sum")
    table["sensitivity"] = table["warned"] / table["late"]
    table[["low", "high"]] = [wilson(k, n) for k, n in zip(table["warned"], table["late"])]
    return table


# %% [markdown]
# **Predict:** the model knows that delays build up through the day. With one threshold for all
# flights, whose delays will it miss?

# %% alt="Sensitivity with 95% intervals. The three airports all lie close to the overall 0.62. Morning flights are far below it, at 0.28, afternoon flights at 0.57, and evening flights far above, at 0.88"
tables = {"By airport": sensitivity_by("origin"), "By time of day": sensitivity_by("part")}
print(f"morning flights: {(autumn['part'] == 'morning').mean():.0%} of all")
draw.groups(tables, overall=delayed["warned"].mean())

# %% [markdown]
# The airports are served alike. The morning is the blind spot: 0.28, against 0.88 in the evening.
# Morning flights are late less often, so their scores are lower, and few reach the threshold. The
# evening pays for its high sensitivity in another way.

# %%
on_time = autumn[autumn["late"] == 0]
false_alarms = on_time.groupby("part", observed=True)["warned"].mean()
print(false_alarms.rename_axis("false positive rate").round(2).to_string())


# %% [markdown]
# Three in four punctual evening flights get a warning. So report both kinds of error for each
# group. Is the model worse at *ranking* morning flights, or is this all the threshold's doing? The
# AUC within each group will tell you.
#
# ### Exercise 11.1: an AUC for each group
#
# Write `auc_by_group(y_true, scores, groups)`. All three are NumPy arrays with an item for each
# row. `y_true` holds 0 and 1, and `groups` holds each row's group, as text or as a number.
#
# Return one AUC for each group that occurs, in sorted order of the groups, from that group's rows
# alone. A group with only one class has no AUC: keep its place, and put `np.nan` there. You may use
# [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html).
#
# For `y_true = [0, 1, 1, 0, 1]`, `scores = [0.2, 0.9, 0.5, 0.4, 0.3]` and
# `groups = ["c", "c", "b", "a", "a"]`, the result is `[0, nan, 1]`. Here and in the other exercises,
# leave your inputs unchanged.

# %%
def auc_by_group(y_true, scores, groups):
    # Your code here
    ...


# %%
check("auc_by_group")

# %% [markdown]
# Try it with `autumn["part"].to_numpy(str)` as the groups. Can every group score lower than the
# whole does?
#
# ## The worst of many groups
#
# Now for Dallas, whose code is DFW. Nobody chose it in advance. It is what you find by scoring
# every destination with ten late flights or more, and reading from the bottom.

# %%
places = sensitivity_by("dest").query("late >= 10")
print(f"{len(places)} destinations")
print(places.nsmallest(3, "sensitivity").round(2).to_string())

# %% [markdown]
# A 95% interval is wrong one time in twenty, and we have made forty of them and picked the most
# extreme. This is the lucky winner of [chapter 7](07_tuning.ipynb#The-best-score-is-too-good),
# upside down. To see what luck alone can do, shuffle the destinations among the late flights. Each
# place keeps its size, and loses any real difference.
#
# **Predict:** how low will the worst of the forty usually be?

# %%
rng = np.random.RandomState(0)
worst_by_luck = []
for _ in range(500):
    dealt = rng.permutation(delayed["dest"].to_numpy())
    worst_by_luck.append(delayed["warned"].groupby(dealt).mean()[places.index].min())

as_bad = np.mean(np.array(worst_by_luck) <= places["sensitivity"].min())
print(f"the worst place, by luck alone: typically {np.median(worst_by_luck):.2f}")
print(f"as bad as Dallas in {as_bad:.0%} of the shuffles")

# %% [markdown]
# Luck alone puts the worst place at about 0.36. Move `shuffle` away from 0, which is the real data,
# and watch another place take the blame each time. Then raise the `fewest late` flights that a
# place needs in order to be listed.

# %% alt="Sensitivity against the number of late flights, with a dot for each destination. The dots spread widely where there are few flights and narrow to a funnel around 0.62 where there are many. The lowest, DFW at 0.33, is marked"
draw.explore_places(delayed["dest"], delayed["warned"])

# %% [markdown]
# Small groups fill the top and the bottom of any league table, because their scores vary most.
#
# This does not clear Dallas. It says that being last is weak evidence. Treat the worst group as a
# suspect, and try it on rows that had no part in accusing it. Here we pick the five worst places of
# October and November, and meet them again in December.

# %%
early, december = delayed[delayed["month"] < 12], delayed[delayed["month"] == 12]
record = early.groupby("dest")["warned"].agg(["size", "mean"]).query("size >= 5")
suspects = record.nsmallest(5, "mean").index

for name, flights in ("October and November", early), ("December", december):
    theirs = flights.loc[flights["dest"].isin(suspects), "warned"]
    print(f"{name:<21} suspects {theirs.mean():.2f}, all places {flights['warned'].mean():.2f}")


# %% [markdown]
# From far behind, they have caught up with the rest, and nobody touched the model. This is
# **regression to the mean**: they were picked for their bad luck, and luck does not carry over.
# Had you "mended" the model at the end of November, you would have taken the credit.
#
# ### Exercise 11.2: a second look
#
# Your colleague has written a function for this, but its second look is not a fresh one, and that
# is not its only fault.
#
# Mend `second_look(groups, correct, fresh, min_rows)`. The first three are NumPy arrays with an
# item for each row: its group as text, whether the model was right on it, and whether it is one of
# the fresh rows. `correct` and `fresh` hold True and False.
#
# Choose a group from the rows that are **not** fresh. Of the groups with at least `min_rows` such
# rows, take the one with the lowest accuracy on them. Return `group, accuracy`: its name, and its
# accuracy on the fresh rows alone. There will be one clear lowest, and it will have fresh rows.

# %%
def second_look(groups, correct, fresh, min_rows):
    names = np.unique(groups)
    worst = min(names, key=lambda name: correct[groups == name].mean())
    return worst, correct[(groups == worst) & fresh].mean()


# %%
check("second_look")

# %% [markdown]
# ### Question 11.3
#
# A model is scored at 60 clinics. The lowest accuracy is at one of the smallest, and the 95%
# interval there lies wholly below the overall accuracy. What do you do next?
#
# - **(a)** Withdraw the model there, as the interval shows that it fails.
# - **(b)** Ignore it, as a small clinic cannot have a real problem.
# - **(c)** Score the model on new patients from that same clinic.
# - **(d)** Bootstrap that clinic's patients, to see if the score holds.

# %%
q_worst_clinic = "?"

# %%
check("q_worst_clinic")

# %% [markdown]
# ## Read the errors
#
# A table of groups finds only what you thought of grouping by. For the rest, read the rows. Start
# where the model was surest and still wrong: the late flights with the lowest scores.

# %%
shown = ["scheduled", "carrier", "precip", "visib", "dep_delay", "score"]
print(delayed.nsmallest(8, "score")[shown].round({"score": 2}).to_string(index=False))

# %% [markdown]
# All had dry, clear weather, and all but one were due out before eight in the morning. We may look
# at `dep_delay` now, since we are explaining and not predicting. Most of them left within ten
# minutes of the timetable, so they lost their time after leaving the gate, of which the model knows
# nothing. Half fell on 25 or 26 December, and it knows nothing of holidays either.
#
# Errors that share a date are a clue. On which days was the model most wrong?

# %%
autumn["date"] = autumn["scheduled"].dt.date
daily = autumn.groupby("date")[["late", "score", "temp"]].mean()
surprise = daily["late"] - daily["score"]
print(daily.loc[surprise.nlargest(5).index].round({"late": 2, "score": 2, "temp": 0}).to_string())


# %% [markdown]
# Five days within two weeks of December, all within a few degrees of freezing, which is 32 °F. Ice
# and snow are a fair guess, and the model is not given the temperature. Reading errors yields
# guesses like this one, and it often turns up wrong labels. A guess still has to be tested, and we
# shall try this one below.
#
# ### Exercise 11.4: the surest errors
#
# We read only misses. Write `surest_errors(y_true, probabilities, threshold, k)`, which finds both
# kinds of error. `y_true` is a NumPy array of 0 and 1, and `probabilities` gives each row's
# probability of 1. A row is flagged if its probability is at or above `threshold`.
#
# Return the positions of the `k` misclassified rows whose probability is furthest from their label,
# furthest first. If fewer than `k` rows are misclassified, return them all. No two are equally far.
#
# For `y_true = [1, 0, 0, 1]`, `probabilities = [0.2, 0.9, 0.1, 0.6]`, a threshold of 0.5 and
# `k = 3`, the result is `[1, 0]`.

# %%
def surest_errors(y_true, probabilities, threshold, k):
    # Your code here
    ...


# %%
check("surest_errors")

# %% [markdown]
# ## Rows that come in clusters
#
# Every interval so far has assumed that rows are independent. But flights on one day share its
# weather and its jams, so they tend to be missed together. A day is a **cluster**.
#
# We can test an interval by playing the world. Take these days as all the days that there could be,
# so that the true sensitivity is known. Draw a new autumn from them, day by day, and see whether
# its interval holds the truth.
#
# **Predict:** a 95% interval should miss 5 times in 100. How often will Wilson's?

# %%
by_day = delayed.groupby(autumn["date"])["warned"].agg(["sum", "size"]).to_numpy()
truth = delayed["warned"].mean()

rng = np.random.RandomState(1)
autumns = by_day[rng.randint(len(by_day), size=(1000, len(by_day)))]
from_flights = np.array([wilson(*days.sum(axis=0)) for days in autumns])


def missed(intervals):
    return np.mean((truth < intervals[:, 0]) | (intervals[:, 1] < truth))


print(f"Wilson's interval misses {missed(from_flights):.0%} of the time")


# %% [markdown]
# It claims to be wrong one time in twenty, and is wrong about eight times as often. It counts 1,214
# late flights as 1,214 separate pieces of evidence, and they come from only 91 days. Chapter 7's
# bootstrap of rows makes the same assumption.
#
# The mend is to **resample what was drawn independently**. Draw whole days, with replacement, and
# let each bring all its flights. This is the **cluster bootstrap**.

# %% alt="Two panels of forty intervals, each from a simulated autumn, with a line at the true sensitivity. Many of the short intervals that treat flights as independent miss the line. The intervals from resampling days are more than twice as long, and few miss"
def from_resampled_days(days):
    warned, flights = days[rng.randint(len(days), size=(500, len(days)))].sum(axis=1).T
    return np.quantile(warned / flights, [0.025, 0.975])


from_days = np.array([from_resampled_days(days) for days in autumns])
print(f"the interval from days misses {missed(from_days):.0%} of the time")
draw.coverage({"Flights as independent": from_flights, "Days resampled": from_days}, truth)

# %% [markdown]
# That is close to what it promises. Here are both intervals for the real autumn.

# %%
print("flights: {:.2f} to {:.2f}".format(*wilson(*by_day.sum(axis=0))))
print("days:    {:.2f} to {:.2f}".format(*from_resampled_days(by_day)))


# %% [markdown]
# The honest one is more than twice as wide. So the intervals by group above are too narrow as well,
# though the gap between morning and evening is far too large for that to matter. The method needs
# dozens of clusters, and takes the clusters to be independent. A cold spell lasts for days, so even
# this interval is a little hopeful.
#
# ### Exercise 11.5: resample whole clusters
#
# Two counts for each day were enough for a share. A metric such as the AUC needs the rows
# themselves.
#
# Mend `rows_of_clusters(clusters, drawn)`. `clusters` is a NumPy array that names each row's
# cluster, by text or by a number. The rows can be in any order. `drawn` is an array of the names
# that one resample drew, with replacement.
#
# Return the row positions of that resample, as one flat sequence in any order. For
# `clusters = ["a", "b", "a", "c"]` and `drawn = ["a", "c", "a"]`, the result is `[0, 2, 3, 0, 2]`.

# %%
def rows_of_clusters(clusters, drawn):
    return np.flatnonzero(np.isin(clusters, drawn))


# %%
check("rows_of_clusters")

# %% [markdown]
# ## Two models, one test set
#
# Back to our guess about the cold. We train a rival that also gets the temperature. The idea came
# from these very months, so a win here would need confirming on later ones.
#
# To resample days for an AUC, we weight each flight by the number of times that its day was drawn.

# %%
autumn["rival"] = trained_on([*inputs, "temp"]).predict_proba(autumn)[:, 1]

day, dates = pd.factorize(autumn["date"])
rng = np.random.RandomState(2)
times_drawn = rng.multinomial(len(dates), np.full(len(dates), 1 / len(dates)), size=2000)

aucs = {}
for column in "score", "rival":
    scores = autumn[column]
    aucs[column] = [roc_auc_score(late, scores, sample_weight=t[day]) for t in times_drawn[:200]]
    low, high = np.quantile(aucs[column], [0.025, 0.975])
    print(f"{column}: AUC {roc_auc_score(late, scores):.3f}, from {low:.2f} to {high:.2f}")

# %% [markdown]
# **Predict:** the two intervals almost coincide. Can the data tell these models apart?

# %% alt="On the left, the two models' AUCs in 200 resamples form a narrow streak just under the diagonal, where the model in service is ahead. On the right, the gap between them lies between 0.002 and 0.01, above zero in every resample"
gaps = np.subtract(aucs["score"], aucs["rival"])
print("ours minus the rival's: {:.3f} to {:.3f}".format(*np.quantile(gaps, [0.025, 0.975])))
draw.paired(aucs["score"], aucs["rival"])


# %% [markdown]
# It can. Hard days pull both models down together, which is why each interval is wide. Score both
# on the **same** resample and subtract, and that shared luck cancels. This is the **paired
# bootstrap**. Overlapping intervals do not show that two models are equal.
#
# The gap is tiny, and it goes against our guess. In the training months the worst delays came in
# the summer, and a linear model cannot learn that both heat and frost are bad.
#
# Chapter 7's [paired folds](07_tuning.ipynb#Comparing-two-models) compared two ways of making a
# model. This compares two models that are already fitted, and covers only the luck of the test rows.
#
# ### Exercise 11.6: an interval for the gap
#
# Write `gap_interval(metric, y_true, scores_a, scores_b, resamples, level)`. `y_true` and the two
# models' scores are NumPy arrays with an item for each test row. `metric(y_true, scores)` returns a
# number, and takes no weights. `resamples` is a list of arrays of row positions, such as
# `rows_of_clusters` returns, so they can repeat rows and differ in length.
#
# Return `low, high`, the percentile interval that holds the middle `level` of the gaps, A's metric
# minus B's. `level` is a share, such as 0.95. Use `np.quantile` or `np.percentile` with their
# default method.

# %%
def gap_interval(metric, y_true, scores_a, scores_b, resamples, level):
    # Your code here
    ...


# %%
check("gap_interval")

# %% [markdown]
# ## McNemar's test
#
# For decisions there is an older way to pair. Sort the flights by which of the two models was right.

# %%
ours_right = (autumn["warned"] == late).rename("ours right")
rival_right = ((autumn["rival"] >= 0.25) == late).rename("rival right")
print(pd.crosstab(ours_right, rival_right).to_string())

# %% [markdown]
# Where both are right or both are wrong, a flight says nothing about which is better. That leaves
# 56 flights for us and 86 for the rival. If the models were equally accurate, each of those 142
# would be a toss of a fair coin. **McNemar's test** asks how often a coin would give a split at
# least that uneven, either way. The answer is its **p-value**.

# %%
print(f"p = {binomtest(56, 142, 0.5).pvalue:.3f}")

lead = rival_right.astype(int) - ours_right.astype(int)
leads = [np.average(lead, weights=t[day]) for t in times_drawn]
print("the rival's lead, by days: {:.4f} to {:.4f}".format(*np.quantile(leads, [0.025, 0.975])))


# %% [markdown]
# A p-value of 0.015 says that the rival is more accurate at this threshold, although it ranks
# worse. Those are different questions. But coin tosses are independent, and flights are not. With
# days resampled, the interval for its lead in accuracy just takes in 0, so the evidence is weaker
# than it looked. Keep McNemar's test for independent rows, such as one tumour for each patient.
#
# ### Exercise 11.7: only the disagreements
#
# Write `mcnemar(y_true, pred_a, pred_b)`. All three are NumPy arrays of labels, and there can be
# more than two classes.
#
# Return `only_a, only_b, p`: the number of rows on which A alone is right, the number on which B
# alone is right, and the two-sided p-value of a fair coin for that split. If there are no such
# rows, `p` is 1. You may use `binomtest`.

# %%
def mcnemar(y_true, pred_a, pred_b):
    # Your code here
    ...


# %%
check("mcnemar")


# %% [markdown]
# ## When the world shifts
#
# A test score describes one time and place. Move to a later month or to another site, and it can
# change in more than one way. Here is the autumn, month by month.

# %%
def report(flights):
    truth, warned = flights["late"], flights["warned"]
    return {
        "late": truth.mean(),
        "mean score": flights["score"].mean(),
        "warned": warned.mean(),
        "sensitivity": recall_score(truth, warned),
        "precision": precision_score(truth, warned),
        "AUC": roc_auc_score(truth, flights["score"]),
    }


months = {month: report(flights) for month, flights in autumn.groupby("month")}
print(pd.DataFrame(months).T.rename_axis("month").round(2).to_string())

# %% [markdown]
# Precision leaps in December. Has the model improved? The share of late flights has nearly doubled
# too. We can make a pure **shift in prevalence**, by taking November and counting each late flight
# twice. We can also make a pure **shift in the inputs**: suppose that the weather service starts to
# send humidity as a fraction, 0.55 in place of 55.
#
# **Predict:** which numbers does each of the two move?

# %%
november = autumn[autumn["month"] == 11]
twice_as_late = pd.concat([november, november[november["late"] == 1]])

new_units = november.assign(humid=november["humid"] / 100)
new_units["score"] = model.predict_proba(new_units)[:, 1]
new_units["warned"] = new_units["score"] >= 0.25

worlds = {"November": november, "prevalence": twice_as_late, "inputs": new_units}
print(pd.DataFrame({name: report(w) for name, w in worlds.items()}).T.round(2).to_string())

# %% [markdown]
# With more positives of the same kind, sensitivity and the AUC stay exactly as they were. Precision
# rises, which accounts for most of December's leap. The mean score hardly moves, so the scores are
# now too low to be read as probabilities. The ranking is still good: recalibrate, and choose the
# threshold again, as in [chapter 8](08_thresholds.ipynb#Does-0.7-mean-70%?).
#
# With the new units, the model raises no error, and its AUC barely changes. Yet it has almost
# stopped warning. No recalibration is the right mend for that. Mend the input.
#
# ## Before the labels arrive
#
# A flight's label comes within hours. A loan's takes years. Until then you have no score, but you
# do have the inputs and the model's outputs, and you can compare them with the training rows.
#
# The **Kolmogorov-Smirnov distance** does that for one column. It is the largest difference
# between two samples in the share that lies below some value: 0 if they match, and 1 if they do not
# overlap.

# %%
past["score"] = model.predict_proba(past)[:, 1]
batches = {"November": november, "December": autumn[autumn["month"] == 12], "inputs": new_units}

distances = {
    name: {
        column: ks_2samp(past[column].dropna(), batch[column].dropna(), method="asymp").statistic
        for column in ["hour", "humid", "pressure", "temp", "score"]
    }
    for name, batch in batches.items()
}
print(pd.DataFrame(distances).T.round(2).to_string())


# %% [markdown]
# The broken humidity stands out, with no label needed, and it shows in the scores too. The other
# rows hold two warnings. A column can move and do no harm: November's pressure did, and its AUC
# held. The temperature moved further, and the model does not even use it. And the world can change
# while the outputs look calm: December's scores are close to those of the training months, though
# far more of its flights were late.
#
# So watch each input, the share that is missing, the scores and the share flagged. An alarm tells
# you where to look. Only labels tell you how good the model still is, so keep collecting some.
#
# ### Exercise 11.8: a simple monitor
#
# Write `unusual_share(reference, new, level)`. `reference` and `new` are NumPy arrays of floats:
# one column in the training rows, and the same column in a new batch. Both can hold NaN.
#
# The usual range holds the middle `level` of the reference values that are not NaN, by
# `np.quantile`'s default method, and includes its two ends. Return `outside, missing`, both as
# shares of **all** the rows of `new`: those with a value outside that range, and those with NaN.
#
# For `reference = [0, 1, 2, 3, 4]`, `new = [1, 5, nan, 2]` and `level = 0.5`, the range is 1 to 3,
# and the result is `0.25, 0.25`.

# %%
def unusual_share(reference, new, level):
    # Your code here
    ...


# %%
check("unusual_share")

# %% [markdown]
# ### Question 11.9
#
# A screening model moves to a clinic where the disease is five times as common. The sick look as
# they did before, and so do the healthy. The threshold stays. Which number changes most?
#
# - **(a)** Its precision.
# - **(b)** Its sensitivity.
# - **(c)** Its ROC AUC.
# - **(d)** Its specificity.

# %%
q_prevalence_shift = "?"

# %%
check("q_prevalence_shift")

# %% [markdown]
# ### Written question 11.10
#
# A skin-lesion model is tested on 4,000 photographs, 100 from each of 40 new patients. The report
# resamples photographs, and gives an accuracy of 0.90, with a 95% interval from 0.89 to 0.91.
# Explain why you distrust that interval, and how you would make a better one. Write three or four
# sentences between the quotes.

# %%
w_photographs_interval = """

"""

# %%
check("w_photographs_interval")

# %% [markdown]
# ## What to remember
#
# - Choose the groups that matter in advance, and report both kinds of error for each, with intervals.
# - The worst of many small groups looks worse than it is. Try it again on fresh rows.
# - Read the surest errors. They suggest what to test next.
# - Resample what is independent: days or patients, not their rows.
# - To compare two fitted models, score both on the same resamples, and take the interval of the gap.
# - A shift in prevalence moves precision and calibration. A shift in the inputs can move anything.
#   Watch inputs and scores from the first day, and keep collecting labels.
#
# **Further reading.** Thomas Dietterich, "Approximate statistical tests for comparing supervised
# classification learning algorithms", *Neural Computation* 10 (1998). Luke Oakden-Rayner, Jared
# Dunnmon, Gustavo Carneiro and Christopher Ré, "Hidden stratification causes clinically meaningful
# failures in machine learning for medical imaging", *ACM Conference on Health, Inference, and
# Learning* (2020).
#
# **Next:** [chapter 12](12_audit_your_own.ipynb) turns the checker on an analysis of your own.

# %%
from course_utils import progress

progress()
