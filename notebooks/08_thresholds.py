# %% [markdown]
# # 8. Thresholds and calibration
#
# A factory's fault detector has an AUC of 0.94 and judges 98% of parts correctly. It
# also lets most of the faulty ones through. We will cut the cost of its errors by over 40% without
# changing a single score, and its accuracy will go *down*.
#
# [Chapter 6](06_roc_by_hand.ipynb) asked how well scores rank. This chapter is about acting on
# them. You will be able to:
#
# - build a precision-recall curve, and say what it shows that ROC hides;
# - choose a threshold from costs, a required sensitivity or a fixed capacity, without spoiling the
#   test rows;
# - check whether a score of 0.7 means 70%, and repair it if not;
# - average a metric over several classes without losing the rare ones.

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

# %%
import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV, calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import (
    average_precision_score,
    brier_score_loss,
    log_loss,
    make_scorer,
    precision_recall_curve,
    recall_score,
    roc_auc_score,
    roc_curve,
)
from sklearn.model_selection import TunedThresholdClassifierCV

from course_utils import check, hint, progress, solution
from course_utils.figures import thresholds as draw


# %% [markdown]
# ## A good model that misses most faults
#
# Our factory is synthetic, so we can make new parts whenever we want to check a claim. Three
# sensors measure each part, and a faulty part (class 1) tends to read higher on all three than a
# sound one. The **prevalence**, the share of rows that are positive, is 2%.

# %%
def make_parts(n, seed, prevalence=0.02):
    rng = np.random.RandomState(seed)
    faulty = rng.permutation(np.arange(n) < round(n * prevalence)).astype(int)
    return rng.normal(size=(n, 3)) + 1.2 * faulty[:, np.newaxis], faulty


X_train, y_train = make_parts(10_000, seed=1)
X_val, y_val = make_parts(10_000, seed=2)
X_test, y_test = make_parts(10_000, seed=3)

# %% [markdown]
# The test rows stay shut until we have made our choices. We fit a
# [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)
# and judge it on the validation rows, with
# [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html) and
# [`recall_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.recall_score.html).

# %%
detector = LogisticRegression().fit(X_train, y_train)
val_scores = detector.predict_proba(X_val)[:, 1]

print(f"AUC:      {roc_auc_score(y_val, val_scores):.2f}")
print(f"accuracy: {detector.score(X_val, y_val):.2f}")
print(f"recall:   {recall_score(y_val, detector.predict(X_val)):.2f}")

# %% [markdown]
# The ranking is good. The trouble is `predict`, which cuts the probability at 0.5. Faults are so
# rare that few parts are ever *more likely than not* to have one. Nobody at the factory chose 0.5.
# To choose something better, we first need to see what is on offer.
#
# ## The precision-recall curve
#
# The person who inspects flagged parts has two questions, both from
# [chapter 5](05_metrics.ipynb). What share of the faults do we catch? That is **recall**, or
# sensitivity. What share of the alarms are real? That is **precision**.
#
# $$\text{recall} = \frac{\text{TP}}{\text{TP} + \text{FN}} \qquad \text{precision} = \frac{\text{TP}}{\text{TP} + \text{FP}}$$
#
# Here are eight parts, already sorted by score. As in chapter 6, we bring the threshold down to
# each score in turn, and flag every row at or above it.
#
# **Predict:** recall can never fall on the way down. Can precision ever rise?

# %%
walk = pd.DataFrame(
    {"score": [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2, 0.1], "faulty": [1, 0, 1, 1, 0, 0, 1, 0]}
)
walk["flagged"] = range(1, 9)
walk["TP"] = walk["faulty"].cumsum()
walk["recall"] = walk["TP"] / 4
walk["precision"] = walk["TP"] / walk["flagged"]
walk.round(2)

# %% [markdown]
# It can. Precision drops at a false alarm and recovers at a real fault, so the
# **precision-recall curve** through these points has teeth. The last row flags everything, and its
# precision is the prevalence, 4 in 8.
#
# There is no origin this time. With nothing flagged, precision is 0 / 0. Look at what
# [`precision_recall_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.precision_recall_curve.html)
# does about that.

# %%
library_precision, library_recall, _ = precision_recall_curve(walk["faulty"], walk["score"])
print("recall:   ", library_recall.round(2).tolist())
print("precision:", library_precision.round(2).tolist())


# %% [markdown]
# These are our eight points backwards, and then a ninth, (0, 1), which belongs to no threshold and
# is there to finish the drawing. Note too that the library returns precision *first*.
#
# ### Exercise 8.1: the curve
#
# Write `pr_points(y_true, scores)`, **by hand**. `y_true` is a NumPy array of 0 and 1 that holds
# both classes. `scores` is an array of any real numbers, in no particular order, and they may tie.
#
# Return `recall, precision`, two sequences with one point for each distinct score, highest first.
# A row is flagged when its score is at or above that score. Add no points and drop none.
#
# For `y_true = [0, 1, 1]` and `scores = [0.4, 0.9, 0.4]`, `recall` is `[0.5, 1]` and `precision` is
# `[1, 2/3]`.
#
# In this chapter, **by hand** rules out `sklearn.metrics` inside your function. In every exercise,
# leave the arrays you are given unchanged.

# %%
def pr_points(y_true, scores):
    # Your code here
    ...


# %%
check("pr_points")

# %% [markdown]
# ## Average precision
#
# **Average precision** (AP) sums up the curve in one number. At each point, multiply the recall
# *gained* since the point before by the precision *at this point*. Recall starts from 0. Then add
# up the products.

# %% alt="The eight points of a saw-toothed precision-recall curve over four rectangles, each 0.25 wide, with heights 1.00, 0.67, 0.75 and 0.57"
draw.steps(walk["recall"], walk["precision"])

# %% [markdown]
# Each of the four faults adds a quarter of the recall. So here AP is the mean of the precision at
# the moments when a fault is found, which explains the name.
# [`average_precision_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.average_precision_score.html)
# agrees.

# %%
print(f"by hand: {(1 + 2 / 3 + 3 / 4 + 4 / 7) / 4:.3f}")
print(f"library: {average_precision_score(walk['faulty'], walk['score']):.3f}")

# %% [markdown]
# Why rectangles, when chapter 6 insisted on trapezoids? Precision does not move in a straight line
# between two points. Take a useless model that gives every part the same score. Its only real
# point is (1, 0.02), and a trapezoid joins that to the library's made-up (0, 1).

# %%
useless = np.zeros(len(y_val))
library_precision, library_recall, _ = precision_recall_curve(y_val, useless)

print(f"trapezoids:        {np.trapezoid(library_precision[::-1], library_recall[::-1]):.2f}")
print(f"average precision: {average_precision_score(y_val, useless):.2f}")


# %% [markdown]
# Trapezoids award it 0.51. AP gives it the prevalence, which is what guessing deserves.
#
# ### Exercise 8.2: add up the steps
#
# Write `ap_from_points(recall, precision)`, **by hand**. The two NumPy arrays hold one or more
# points of a curve, in the order that `pr_points` gives them. Return the average precision.
#
# For `recall = [0.5, 1]` and `precision = [1, 0.4]` it is 0.5 × 1 + 0.5 × 0.4 = 0.7.

# %%
def ap_from_points(recall, precision):
    # Your code here
    ...


# %%
check("ap_from_points")

# %% [markdown]
# ## When positives are rare
#
# Now run the same detector on a second batch, in which half the parts are faulty.
#
# **Predict:** which changes, the ROC curve, the precision-recall curve, or both?

# %% alt="Left, the ROC curves at 50% and 2% faulty nearly coincide. Right, the precision-recall curve is high at 50% faulty and far lower at 2%"
X_half, y_half = make_parts(10_000, seed=4, prevalence=0.5)
half_scores = detector.predict_proba(X_half)[:, 1]

draw.two_views({"50% faulty": (y_half, half_scores), "2% faulty": (y_val, val_scores)})

# %% [markdown]
# Each ROC rate is a share of *one* class, so the mix of classes cannot move it, apart from
# sampling noise. Precision mixes the two. A false positive rate of 10% looks small on the left, but
# in our factory it means 980 false alarms, against 200 faults in all.
#
# Neither curve is wrong. ROC describes the model's ranking, and precision-recall describes life
# with that model at one prevalence. The dotted lines show guessing: it has an AUC of 0.5 anywhere,
# but an AP of about the prevalence. Always report the prevalence beside an AP.
#
# ### Question 8.3
#
# A colleague tests our detector on all 200 faulty test parts and a random 200 of the 9,800 sound
# ones, "to balance the classes". Compared with the full test set, what should you expect?
#
# - **(a)** The AUC and the AP are both much higher than before.
# - **(b)** Both are about the same, as the model has not changed.
# - **(c)** The AUC is much higher, and the AP hardly changes.
# - **(d)** The AP is much higher, and the AUC is about the same.

# %%
q_balanced_test_ap = "?"

# %%
check("q_balanced_test_ap")


# %% [markdown]
# ## A threshold from costs
#
# A curve lists the options. To pick one we need something that is not in the data: what each error
# costs. Say a false alarm costs 1, for a needless inspection, and a missed fault costs 20, for a
# returned product. We try 99 thresholds on the validation rows.

# %% alt="Cost against threshold. It falls steeply to a flat valley between 0.04 and 0.10, then climbs, and is much higher at the default of 0.5"
def factory_cost(y_true, y_pred):
    false_alarms = np.sum((y_pred == 1) & (y_true == 0))
    misses = np.sum((y_pred == 0) & (y_true == 1))
    return false_alarms + 20 * misses


costs = pd.Series({cut: factory_cost(y_val, val_scores >= cut) for cut in np.arange(1, 100) / 100})
draw.cost_curve(costs)

# %% [markdown]
# The cheapest is 0.08, but the valley is flat, and anything from 0.04 to 0.10 does about as well.
# That is nowhere near 0.5, and a little arithmetic says why. Suppose a part is
# faulty with probability $p$. Passing it costs $20p$ on average, and flagging it costs $1 - p$.
# Flagging is cheaper once $p$ is above 1/21, or 0.048. In general, if right decisions cost
# nothing, the best threshold is
#
# $$\frac{\text{cost of a false alarm}}{\text{cost of a false alarm} + \text{cost of a miss}}$$
#
# So 0.5 is the threshold for errors that cost the same. The formula needs scores that really are
# probabilities, and we will come back to that. A search works with any scores.
#
# The next figure shows exact curves for an ideal detector, built for 2% faulty. Raise the cost of
# a miss, and watch precision being traded for recall. Then put it back to 20 and make faults rarer
# or more common. Does the best threshold stay at 0.048? (The sliders need a running notebook.)

# %% alt="With 2% faulty and a miss costing 20: on the left, cost against threshold with its minimum at 0.048; on the right, the matching point on the precision-recall curve"
draw.cost_sliders()


# %% [markdown]
# It does not. The detector's scores are true probabilities only at the prevalence it was built for.
# Where faults are more common its scores are too low, and the threshold has to fall to make up for
# it. A threshold belongs to one model, one prevalence and one pair of costs.
#
# ### Exercise 8.4: the cheapest threshold
#
# A fixed grid can step over the best threshold, and assumes that scores lie between 0 and 1. Write
# `cheapest_threshold(y_true, scores, cost_fp, cost_fn)`, for the same arrays as `pr_points`. Each
# false positive costs `cost_fp` and each false negative `cost_fn`, both positive integers.
#
# The candidates are every distinct score, and `np.inf`, which flags nobody. A row is flagged when
# its score is at or above the threshold. Return the candidate with the lowest total cost. If
# several are equally cheap, return the highest of them. You may use any library.
#
# For `y_true = [1, 0, 1]`, `scores = [0.2, 0.5, 0.8]`, `cost_fp = 1` and `cost_fn = 5`, the
# candidates `np.inf`, 0.8, 0.5 and 0.2 cost 10, 5, 6 and 1. The result is 0.2.

# %%
def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
    # Your code here
    ...


# %%
check("cheapest_threshold")

# %% [markdown]
# ## Let the library search
#
# [`TunedThresholdClassifierCV`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.TunedThresholdClassifierCV.html)
# needs no separate validation rows. It cross-validates inside the training rows, keeps the
# threshold that does best on the held-out folds, and refits the model. Its `predict` then uses that
# threshold. It maximises a score, so we tell
# [`make_scorer`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.make_scorer.html)
# that less is better. Without `scoring` it would tune for balanced accuracy, not for our costs.

# %%
cost_scorer = make_scorer(factory_cost, greater_is_better=False)
tuned = TunedThresholdClassifierCV(LogisticRegression(), scoring=cost_scorer, cv=5)
tuned.fit(X_train, y_train)

print(f"threshold: {tuned.best_threshold_:.2f}")

# %% [markdown]
# That is in the same valley, and close to the formula. Our choice is made, so we can open the test
# rows and compare it with the default.

# %%
for name, classifier in ("default", detector), ("tuned", tuned):
    decisions = classifier.predict(X_test)
    print(
        f"{name:8} cost {factory_cost(y_test, decisions)}, "
        f"recall {recall_score(y_test, decisions):.2f}, "
        f"accuracy {np.mean(decisions == y_test):.2f}"
    )


# %% [markdown]
# Both lines use the same probabilities. The cost has fallen by over 40%, and the accuracy has
# fallen too, because accuracy prices a miss and a false alarm alike.
#
# ## A threshold is learned too
#
# Often nobody can name the costs, and there is a rule instead: catch at least 90% of the faults.
# The best threshold is then the *highest* one that meets the rule, since going lower can only add
# false alarms.
# [`roc_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_curve.html)
# lists thresholds from the top, and `np.argmax` finds the first `True`.

# %%
def threshold_for_90(y_true, scores):
    _, tpr, thresholds = roc_curve(y_true, scores, drop_intermediate=False)
    return thresholds[np.argmax(tpr >= 0.9)]


print(f"threshold: {threshold_for_90(y_val, val_scores):.3f}")


# %% [markdown]
# It is tempting to read this threshold off the test set's curve, and to report the sensitivity at
# that point. No model is fitted, so it does not feel like training. Let us try it 200 times, on
# small batches of 1,000 parts with 20 faults in each.
#
# We measure each threshold three times: on the batch that chose it, on another batch of the same
# size, and on 20,000 new faulty parts, which is as good as the truth.
#
# **Predict:** what will the batch that chose the threshold report?

# %%
def scored_batch(n, seed, prevalence=0.02):
    sensors, faulty = make_parts(n, seed, prevalence)
    return faulty, detector.predict_proba(sensors)[:, 1]


future = scored_batch(20_000, seed=5, prevalence=1)
records = []
for trial in range(200):
    chooser, other = scored_batch(1_000, 100 + trial), scored_batch(1_000, 300 + trial)
    cut = threshold_for_90(*chooser)
    records.append([np.mean(s[faulty == 1] >= cut) for faulty, s in (chooser, other, future)])

trials = pd.DataFrame(records, columns=["same batch", "other batch", "truth"])
trials.agg(["mean", "min", "max"]).round(2)

# %% alt="Reported against true sensitivity in 200 trials. Measured on the same batch, every dot is at 0.90 whatever the truth. Measured on the other batch, the dots scatter round the diagonal"
draw.reports(trials)


# %% [markdown]
# The batch that chose the threshold reports 0.90 every time, whatever the truth. That is no
# measurement. It is our own requirement, handed back to us. The other batch is noisy, but it is
# right on average, and it can bring bad news.
#
# A threshold is a hyperparameter, so the rule of [chapter 2](02_cross_validation.ipynb) applies:
# **fit on the training rows, choose on the validation rows, measure on the test rows.** Nor may the
# model have been fitted on the rows that choose. A flexible model scores the positives it has seen
# higher than new ones, and the threshold would come out too high.
#
# Notice also that the truth averages 0.86. A threshold that only just meets a target on 20 faults
# usually misses it on new ones. If 90% is a promise, aim higher and collect more positives.
#
# ### Exercise 8.5: mend the report
#
# This function has never once missed its target, and its author is proud of that. Mend
# `screening_report(model, train, val, test, target)`.
#
# `model` is an unfitted classifier with `predict_proba`. Each of `train`, `val` and `test` is a
# pair `(X, y)` of NumPy arrays, where `y` holds both 0 and 1. `target` is above 0 and at most 1.
#
# - Fit the model, or a [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html)
#   of it, on the training rows and no others.
# - Choose the highest threshold whose sensitivity on the validation rows is at least `target`. A
#   row is flagged when its probability of class 1 is at or above the threshold.
# - Return `threshold, sensitivity, specificity`, with both rates measured on the test rows.

# %%
def screening_report(model, train, val, test, target):
    (X_train, y_train), (X_val, y_val), (X_test, y_test) = train, val, test
    fitted = clone(model).fit(np.vstack([X_train, X_val]), np.concatenate([y_train, y_val]))

    scores = fitted.predict_proba(X_test)[:, 1]
    fpr, tpr, thresholds = roc_curve(y_test, scores, drop_intermediate=False)
    best = np.argmax(tpr >= target)
    return thresholds[best], tpr[best], 1 - fpr[best]


# %%
check("screening_report")

# %% [markdown]
# ## A fixed capacity
#
# Sometimes the limit is time. If the inspectors can open only $k$ parts of each batch, they should
# open the $k$ with the highest scores. The share of those that are faulty is the **precision at
# $k$**. It judges only the top of the ranking, which is all that anyone will act on.
#
# **Predict:** the validation batch has 200 faults. If the inspectors open 200 parts, how many will
# they find?

# %%
ranked_labels = y_val[np.argsort(-val_scores)]

for capacity in 50, 200, 400:
    found = ranked_labels[:capacity].sum()
    print(f"open {capacity:3}: find {found:3}, precision {found / capacity:.1%}")

# %% [markdown]
# Fewer than half, in spite of an AUC of 0.94. That is still far better than opening parts at
# random, which has a precision of 2%. Each extra inspection tends to find less than the one before.
# Take $k$ from the real capacity, and report it beside the size of the batch and the prevalence.

# %% [markdown]
# ## Does 0.7 mean 70%?
#
# A model is **calibrated** if, of all the rows that it scores near 0.7, about 70% are positive, and
# likewise for every other score. Our cost formula relied on that.
#
# A popular remedy for rare positives is `class_weight="balanced"`, which trains as if both classes
# were equally common. See what it does to the scores.

# %%
weighted = LogisticRegression(class_weight="balanced").fit(X_train, y_train)
forecasts = {"weighted": weighted.predict_proba(X_val)[:, 1], "plain": val_scores}

for name, forecast in forecasts.items():
    print(f"{name:8} AUC {roc_auc_score(y_val, forecast):.2f}, mean score {forecast.mean():.2f}")

# %% [markdown]
# The ranking is no better, and the weighted model now expects about ten times as many faults as
# there are. The AUC cannot see this. To see it, sort the rows into **bins** by score, and compare
# each bin's mean score with its share of positives.
# [`calibration_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.calibration.calibration_curve.html)
# does so. `strategy="uniform"` gives bins of equal width, and `"quantile"` would give bins with
# equal numbers of rows.

# %%
share_faulty, mean_score = calibration_curve(
    y_val, forecasts["weighted"], n_bins=5, strategy="uniform"
)
pd.DataFrame({"mean score": mean_score, "share faulty": share_faulty}).round(2)

# %% [markdown]
# Of the parts that it gives about 70%, only one in twenty is faulty. Plot one column against the
# other and you have a **reliability diagram**. A calibrated model follows the diagonal.

# %% alt="Left, a reliability diagram: the plain model stays near the diagonal and the weighted model lies far below it. Right, the number of parts in each bin; the plain model's upper bins hold very few"
draw.reliability(y_val, forecasts)

# %% [markdown]
# Below the diagonal, a model promises more positives than there are. Read the counts too. The plain
# model's upper bins hold few parts, so a wobble there may be only chance.
#
# The counts also show a blind spot. The plain model's first bin holds 9,794 of the 10,000 parts, and
# our threshold of 1/21 lies inside it. One dot cannot tell us whether the scores are right *where
# we decide*. When positives are rare, use bins with equal numbers of rows.

# %% alt="A reliability diagram of the plain model with 25 bins of 400 parts, on axes stretched near 0. The points follow the diagonal, and those on either side of the threshold at 0.048 lie close to it"
bin_shares, bin_scores = calibration_curve(y_val, val_scores, n_bins=25, strategy="quantile")
draw.low_scores(bin_scores, bin_shares, threshold=1 / 21)


# %% [markdown]
# Now there are points on both sides of the threshold, and they lie near the diagonal. So the cost
# formula can be trusted with this model. The points along the bottom are no cause for alarm: those
# bins expect only a fault or so in their 400 parts, and often have none.
#
# ### Exercise 8.6: the reliability diagram
#
# Write `reliability_points(y_true, probabilities, n_bins)`, **by hand**, which here also rules out
# `calibration_curve`. `y_true` is an array of 0 and 1, and `probabilities` is an array of numbers
# from 0 to 1 inclusive.
#
# Cut the range from 0 to 1 into `n_bins` bins of equal width. As in the library, a value on the edge
# between two bins belongs to the *lower* one, and 0 belongs to the first. Return
# `predicted, observed`: the mean probability and the share of positives in each bin, lowest bin
# first. Leave out empty bins.
#
# For `y_true = [0, 1, 1]`, `probabilities = [0.1, 0.5, 0.8]` and two bins, `predicted` is
# `[0.3, 0.8]` and `observed` is `[0.5, 1]`.

# %%
def reliability_points(y_true, probabilities, n_bins):
    # Your code here
    ...


# %%
check("reliability_points")

# %% [markdown]
# ## The Brier score
#
# The **Brier score** judges probabilities in one number, with no bins. It is the mean squared
# difference between the probability and the label, so lower is better. A forecast of 0.9 adds 0.01
# if the part is faulty, and 0.81 if it is sound.
#
# It needs a baseline, as accuracy does. We give
# [`brier_score_loss`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.brier_score_loss.html)
# a third forecast, which says 2% for every part.

# %%
for name, forecast in (forecasts | {"constant": np.full(len(y_val), 0.02)}).items():
    print(f"{name:8} Brier {brier_score_loss(y_val, forecast):.3f}")

# %% [markdown]
# The constant forecast is perfectly calibrated and tells us nothing about any part, yet 0.020 looks
# tiny. The plain model beats it by also telling parts apart: the Brier score rewards both. The
# weighted model does far worse than knowing nothing.
#
# The other common score for probabilities is the **log loss**,
# [`log_loss`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.log_loss.html),
# which logistic regression is trained to lower. Each row adds $-\ln p$, where $p$ is the probability
# given to what really happened, and the mean is taken. A row can add at most 1 to the Brier score's
# sum, but here there is no limit. Suppose a display rounds the plain model's scores to one decimal.
#
# **Predict:** which of the two scores will mind?

# %%
rounded, constant = val_scores.round(1), np.full(len(y_val), 0.02)

for name, forecast in ("plain", val_scores), ("rounded", rounded), ("constant", constant):
    print(f"{name:8} Brier {brier_score_loss(y_val, forecast):.3f}", end=", ")
    print(f"log loss {log_loss(y_val, forecast):.2f}")
print(f"faulty parts rounded to 0: {y_val[rounded == 0].sum()}")

# %% [markdown]
# The Brier score hardly notices. By log loss, the rounded forecast is worse than the constant one,
# because it calls 57 real faults impossible. (The library stops just short of 0, or the loss would
# be infinite.) Prefer log loss when small probabilities matter. To search by either score, pass
# `scoring="neg_log_loss"` or `"neg_brier_score"`, which change the sign so that higher is better.
#
# Now back to the weighted model.
# [`CalibratedClassifierCV`](https://scikit-learn.org/stable/modules/generated/sklearn.calibration.CalibratedClassifierCV.html)
# repairs a model by learning a rising curve from its scores to the observed share of positives.
# That curve is learned too, so it is fitted on held-out folds of the training rows.
# `method="sigmoid"` fits an S shape. `method="isotonic"` fits any rising staircase, and needs more
# rows if it is not to follow noise.

# %%
repaired = CalibratedClassifierCV(weighted, method="sigmoid", cv=5).fit(X_train, y_train)

for name, classifier in ("weighted", weighted), ("repaired", repaired):
    forecast = classifier.predict_proba(X_val)[:, 1]
    print(
        f"{name:8} AUC {roc_auc_score(y_val, forecast):.2f}, "
        f"Brier {brier_score_loss(y_val, forecast):.3f}, "
        f"cost at 1/21: {factory_cost(y_val, forecast >= 1 / 21)}"
    )

# %% [markdown]
# The AUC stays put, the Brier score matches the plain model's, and the cost formula works again.
# Calibrate first and choose the threshold afterwards, since calibration changes what each score
# means.
#
# ### Question 8.7
#
# A calibrated model has an AUC of 0.93. A bug halves every probability that it gives. What should
# you expect on new rows?
#
# - **(a)** The same AUC and the same AP, but a worse Brier score.
# - **(b)** The same AUC, but a worse AP and Brier score.
# - **(c)** A lower AUC, since fewer rows now reach 0.5.
# - **(d)** A better Brier score, since most rows are negative.

# %%
q_halved_probabilities = "?"

# %%
check("q_halved_probabilities")

# %% [markdown]
# ## More than two classes
#
# Suppose the factory now wants to know the *kind* of fault. Each class gets a recall of its own:
# treat it as positive and all the others as negative. Here are 100 parts, and a model that finds
# half the scratches and none of the cracks.

# %%
actual = np.repeat(["sound", "scratched", "cracked"], [90, 6, 4])
called = np.repeat(["sound", "scratched", "sound"], [90, 3, 7])
pd.crosstab(actual, called, rownames=["actual"], colnames=["called"])

# %% [markdown]
# There are two common ways to make three recalls into one.
#
# - The **macro** average works out the metric for each class, then takes the plain mean. Every
#   *class* has an equal say.
# - The **micro** average adds up the counts of all the classes, then works out the metric once.
#   Every *row* has an equal say.
#
# **Predict:** which of them will notice the cracks?

# %%
print("cracked, scratched, sound:", recall_score(actual, called, average=None).tolist())
for average in "macro", "micro", "weighted":
    print(f"{average:8} {recall_score(actual, called, average=average):.2f}")


# %% [markdown]
# Micro recall is 93 right out of 100, which is just the accuracy. With one label a row, so are micro
# precision and micro F1, because each error is a false negative for one class and a false positive
# for another. `"weighted"` weights each class by its size, and for recall that is accuracy yet
# again.
#
# Macro recall is the balanced accuracy, and it does notice. When rare classes matter, report the
# macro average and the numbers behind it.
#
# ### Exercise 8.8: both averages
#
# Write `macro_micro_recall(y_true, y_pred)`, **by hand**. The two arrays hold labels, either
# integers or strings, of two classes or more. Every label in `y_pred` also occurs in `y_true`, but
# a class may never be predicted. Return the two numbers `macro, micro`.
#
# For `y_true = ["a", "a", "a", "b"]` and `y_pred = ["a", "a", "a", "a"]` the result is `0.5, 0.75`.

# %%
def macro_micro_recall(y_true, y_pred):
    # Your code here
    ...


# %%
check("macro_micro_recall")

# %% [markdown]
# ### Written question 8.9
#
# A bank's fraud model was trained with `class_weight="balanced"`, and has an AUC of 0.97. One
# payment in 1,000 is a fraud, and a missed fraud costs 99 times as much as a false alarm. An analyst
# uses the cost formula, and blocks every payment that scores 0.01 or more. Explain what will go
# wrong, why the AUC gave no warning, and what you would do. Write three or four sentences between
# the quotes.

# %%
w_formula_on_weighted_scores = """

"""

# %%
check("w_formula_on_weighted_scores")

# %% [markdown]
# ## What to remember
#
# - ROC ignores prevalence, and precision depends on it. Report average precision beside the
#   prevalence, measured on a realistic mix of classes.
# - 0.5 is a default. Choose a threshold from costs, a requirement or a capacity.
# - A threshold is learned. Choose it on validation rows or by cross-validation, **never on the test
#   rows**.
# - Good ranking does not make good probabilities. Look at a reliability diagram, and compare the
#   Brier score or the log loss with that of a constant forecast.
# - Micro averages follow the big classes. Macro averages give the rare ones an equal say.
#
# **Further reading.** Jesse Davis and Mark Goadrich, "The relationship between precision-recall and
# ROC curves", *ICML* (2006). Charles Elkan, "The foundations of cost-sensitive learning", *IJCAI*
# (2001). scikit-learn's guides to
# [tuning the threshold](https://scikit-learn.org/stable/modules/classification_threshold.html) and
# [calibration](https://scikit-learn.org/stable/modules/calibration.html).
#
# Next, [chapter 9](09_capstone.ipynb) puts all eight chapters to work on real flights.

# %%
from course_utils import progress

progress()
