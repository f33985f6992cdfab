# %% [markdown]
# # 6. ROC by hand
#
# Two analysts draw the ROC curve of the same model on the same 57 tumours, with the same code.
# One gets an area of 0.85 and the other 0.99. The only difference between them is the order of
# the rows in the file. Both are wrong, and by the end of this chapter you will know why.
#
# In [chapter 5](05_metrics.ipynb) the library drew the curve for you. Here you build it from
# nothing but sorting and counting. You will be able to:
#
# - turn a threshold into a point, and a column of scores into a whole curve;
# - handle tied scores, which home-made curves often get wrong;
# - compute the area in two different ways, and say in one sentence what it means.

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

# %%
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from course_utils import check, hint, load_hours, load_wdbc, progress, solution
from course_utils.figures import roc as draw

# %% [markdown]
# ## A score is not yet a decision
#
# Start with data small enough to count by eye. Twenty students studied for between half an hour
# and five and a half hours. Ten passed the exam, and passing is our positive class. (The numbers
# come from Wikipedia's article on
# [logistic regression](https://en.wikipedia.org/wiki/Logistic_regression).)
#
# We fit a
# [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)
# on minutes rather than hours. By default it shrinks large coefficients. The slope per minute is
# so small that the shrinking has almost no effect, and we get the plain textbook fit.

# %%
students = load_hours()
minutes = students[["hours"]] * 60
exam_model = LogisticRegression().fit(minutes, students["passed"])

print(f"intercept {exam_model.intercept_[0]:.2f}, slope {exam_model.coef_[0, 0] * 60:.2f} an hour")

# %% [markdown]
# The model gives each student a **score**, its estimate of the chance of passing. To get a yes or
# a no we need a **threshold**: predict positive when the score is *at or above* it.

# %% alt="Twenty students by hours studied, at height 0 if they failed and 1 if they passed, with an S-shaped curve of scores that crosses the threshold 0.5 near 2.7 hours"
students["score"] = exam_model.predict_proba(minutes)[:, 1]
draw.sigmoid(students, exam_model, threshold=0.5)

# %% [markdown]
# Everyone to the right of the dotted line is predicted to pass. Two of them failed, so they are
# false positives. Two students on the left passed, so they are false negatives.
#
# **Predict:** if the threshold drops to 0.25, the dotted line moves left. Which of those two
# kinds of error becomes more common?
#
# [`confusion_matrix`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.confusion_matrix.html)
# does the counting for four thresholds.

# %%
counts = pd.DataFrame(columns=["TN", "FP", "FN", "TP"]).rename_axis("threshold")
for cut in [0.125, 0.25, 0.5, 0.75]:
    counts.loc[cut] = confusion_matrix(students["passed"], students["score"] >= cut).ravel()
counts

# %% [markdown]
# False positives double from 2 to 4, and false negatives fall from 2 to 1. The model is the same
# in all four rows. A confusion matrix describes a model *and a threshold*.
#
# ## One threshold, one point
#
# Two rates sum up each row. Both ask "what share did we flag?", each about one true class:
#
# $$\text{TPR} = \frac{\text{TP}}{\text{TP} + \text{FN}} \qquad \text{FPR} = \frac{\text{FP}}{\text{FP} + \text{TN}}$$
#
# The true positive rate is the sensitivity, and the false positive rate is 1 minus the
# specificity. At threshold 0.25 we flag 9 of the 10 who passed and 4 of the 10 who failed. With
# FPR across and TPR up, that is the point (0.4, 0.9).

# %% alt="The four thresholds as points above the diagonal of a square with false positive rate across and true positive rate up; the corners for flagging nobody and flagging everybody are marked"
draw.threshold_points(counts)


# %% [markdown]
# Three landmarks help you read this square.
#
# - **(0, 0)** flags nobody and **(1, 1)** flags everybody. Any model can reach both.
# - **The diagonal** is guessing. Flag a random 30% of the rows and you catch about 30% of each
#   class.
# - **(0, 1)** is perfection: every positive is flagged, and no negative.
#
# ### Exercise 6.1: one point
#
# Write `rates_at(y_true, scores, threshold)`. `y_true` is a NumPy array of 0 and 1 that holds
# both classes, and `scores` is an array of the same length. A row is flagged when its score is at
# or above `threshold`. Return the two numbers `fpr, tpr`.
#
# For `y_true = [0, 0, 1]`, `scores = [0.2, 0.7, 0.9]` and threshold 0.5, the result is `0.5, 1.0`.
#
# Every exercise marked **by hand** in this chapter rules out `sklearn.metrics` inside your
# function. This one is by hand. Here and everywhere, leave the arrays you are given unchanged.

# %%
def rates_at(y_true, scores, threshold):
    # Your code here
    ...


# %%
check("rates_at")

# %% [markdown]
# ### Question 6.2
#
# You lower a model's threshold and leave everything else alone. What can happen to its point?
#
# - **(a)** The TPR can go up, and the FPR can go down.
# - **(b)** Both of the rates are bound to rise every time.
# - **(c)** Each of the rates either rises or stays where it was.
# - **(d)** It depends on whether the model beats guessing.

# %%
q_lower_threshold = "?"

# %%
check("q_lower_threshold")

# %% [markdown]
# ## The two columns of `predict_proba`
#
# Four thresholds gave four points. The **ROC curve** is what *all* thresholds give. (The name,
# receiver operating characteristic, comes from work on radar and explains nothing.)
#
# We will build it on the breast cancer data, where malignant is 1. With all 30 columns the model
# is so good that the curve has little shape to look at, so it gets just two weak ones. We
# will look at the test rows many times, which is harmless only because no model is being chosen.

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)

weak = ["mean texture", "mean smoothness"]
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train[weak], y_train)
probabilities = model.predict_proba(X_test[weak])

pd.DataFrame(probabilities, columns=model.classes_).head(3).round(3)

# %% [markdown]
# There is a column for each class, in the order of `model.classes_`, and each row sums to 1. A
# curve needs the column of the *positive* class. Three arrays here look as if they would do, and
# [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html)
# accepts them all without a word.

# %%
print(f"column 1:  {roc_auc_score(y_test, probabilities[:, 1]):.3f}")
print(f"column 0:  {roc_auc_score(y_test, probabilities[:, 0]):.3f}")
print(f"predict(): {roc_auc_score(y_test, model.predict(X_test[weak])):.3f}")


# %% [markdown]
# The first is right. Column 0 ranks the rows backwards and gives 1 minus the true area, so an area
# far below 0.5 should make you check the column before you blame the model. `predict` has already
# applied one threshold and thrown the ranking away. Its 0.659 is the dangerous one, because it
# looks believable.
#
# ### Exercise 6.3: mend the column
#
# This function worked for months, until someone passed it a model trained on the labels
# `"cancer"` and `"healthy"`. `classes_` is sorted, so `"cancer"` came first.
#
# Mend `positive_scores(model, X, pos_label)`. `model` is already fitted, on two classes or more,
# and `pos_label` is one of its labels. Return a flat array with the predicted probability of
# `pos_label` for each row of `X`.

# %%
def positive_scores(model, X, pos_label):
    return model.predict_proba(X)[:, 1]


# %%
check("positive_scores")

# %% [markdown]
# ## Every threshold at once
#
# We need not try thresholds one by one. Imagine starting above the highest score and coming
# slowly down. Nothing changes until the threshold meets a score, and then that row is flagged. So
# **sort** the rows by score, highest first, and flag them in turn.

# %%
walk = pd.DataFrame({"score": probabilities[:, 1], "malignant": y_test.to_numpy()})
walk = walk.sort_values("score", ascending=False, ignore_index=True)
walk.head(6).round(3)

# %% [markdown]
# With the threshold at a row's score, that row and all those above it are flagged. The malignant
# ones among them are the true positives and the rest are the false positives, so both counts are
# **running sums**.

# %%
walk["TP"] = walk["malignant"].cumsum()
walk["FP"] = (1 - walk["malignant"]).cumsum()
walk.head(6).round(3)

# %% [markdown]
# To get **rates**, divide each count by the size of its own class: 21 malignant, 36 benign.
#
# **Predict:** which point does the last row give?

# %%
walk["FPR"] = walk["FP"] / 36
walk["TPR"] = walk["TP"] / 21
walk.iloc[[0, 1, -2, -1]].round(3)

# %% [markdown]
# The last row flags everybody, so it gives (1, 1). But the first row already flags somebody. No row
# stands for flagging nobody, and we have to add **the origin** ourselves.
#
# Now lay our points over the curve from
# [`roc_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_curve.html).

# %% alt="A staircase from (0, 0) to (1, 1) above the diagonal; the 58 points worked out by hand all lie on the library's curve"
our_fpr = np.append(0, walk["FPR"])
our_tpr = np.append(0, walk["TPR"])
library_fpr, library_tpr, _ = roc_curve(y_test, probabilities[:, 1])

draw.over_library((our_fpr, our_tpr), (library_fpr, library_tpr))

# %% [markdown]
# They agree. Read the staircase as a walk down the sorted table: one step up for each malignant
# tumour and one step right for each benign one. A good model takes its upward steps early.
#
# The arrays behind the two curves do differ, though.

# %%
every_fpr, _, _ = roc_curve(y_test, probabilities[:, 1], drop_intermediate=False)
print(f"ours: {len(our_fpr)} points, library: {len(library_fpr)}, asked for all: {len(every_fpr)}")

# %% [markdown]
# By default `roc_curve` drops points from the middle of straight runs, since they do not change
# the drawing. Pass `drop_intermediate=False` when you compare it with your own points.
#
# Now move the threshold yourself. Each point of the curve is one confusion matrix, and one cut
# through the two piles of scores. How many false alarms does it take to catch 20 of the 21
# cancers? (The slider needs a running notebook. Without one you see its first position.)

# %% alt="Three linked panels at threshold 0.5: a histogram of malignant scores above one of benign scores, both cut by a line, the confusion matrix, and the matching point on the ROC curve"
draw.threshold_slider(y_test, probabilities[:, 1])

# %% [markdown]
# ## When scores tie
#
# Our 57 scores were all different. Many models are not so obliging. A
# [`DecisionTreeClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.tree.DecisionTreeClassifier.html)
# gives the same score to every row that lands in the same leaf.

# %%
tree = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X_train, y_train)
tied = pd.DataFrame({"score": tree.predict_proba(X_test)[:, 1], "malignant": y_test.to_numpy()})
pd.crosstab(tied["score"].round(3), tied["malignant"])

# %% [markdown]
# The 57 tumours share three scores. Sorting by score no longer settles the order, so it is left to
# however the file happened to be arranged. Here are the two analysts from the top of the chapter.
# One file lists its benign rows first, the other its malignant rows, and both analysts take one
# step for each row.

# %% alt="Three ROC curves of one tree. With benign rows first the area is 0.854, with malignant rows first 0.989, and with one point for each distinct score 0.922"
draw.row_order(tied["malignant"], tied["score"])

# %% [markdown]
# The two staircases claim points that no threshold can produce, because **a threshold cannot
# separate equal scores**. Tied rows are flagged together or not at all. The true curve has one
# point for each *distinct* score, and where a tie holds both classes it moves up and right at
# once, along a slope.
#
# Trees bring out a second trap. It is tempting to try a grid of thresholds from 0 to 1 and trust
# that threshold 1 flags nobody. But a fully grown tree gives scores of exactly 1.

# %%
full_tree = DecisionTreeClassifier(random_state=0).fit(X_train, y_train)
print("flagged at threshold 1:", np.sum(full_tree.predict_proba(X_test)[:, 1] >= 1), "of 57")


# %% [markdown]
# That curve would never reach the origin. Nor do scores have to lie between 0 and 1, since only
# their order matters. Take the thresholds from the scores themselves, and add the origin yourself.
#
# ### Exercise 6.4: the whole curve
#
# Write `roc_points(y_true, scores)`, **by hand**. `y_true` is an array of 0 and 1 that holds both
# classes. `scores` are any real numbers, in no particular order, and may tie.
#
# Return `fpr, tpr`, two sequences of equal length. The first point is (0, 0). After it comes one
# point for each distinct score, highest first, with that score as the threshold. Drop no points.
#
# For `y_true = [0, 1, 1]` and `scores = [0.4, 0.9, 0.4]`, `fpr` is `[0, 0, 1]` and `tpr` is
# `[0, 0.5, 1]`.

# %%
def roc_points(y_true, scores):
    # Your code here
    ...


# %%
check("roc_points")

# %% [markdown]
# ## The area
#
# To compare models we want one number for the whole curve: the **area under the curve**, or AUC.
# A perfect model fills the square and scores 1. The diagonal scores 0.5.
#
# Our staircase makes this easy. Each of the 36 benign tumours is one step to the right, and under
# that step stands a rectangle, 1/36 wide and as tall as the TPR at that row.

# %%
heights = walk.loc[walk["malignant"] == 0, "TPR"]
print(f"rectangles: {heights.sum() / 36:.4f}")
print(f"library:    {roc_auc_score(y_test, probabilities[:, 1]):.4f}")

# %% [markdown]
# Rectangles are exact only while every step is flat or upright. Under a slope the shape is a
# **trapezoid**, and its area is its width times the *mean* of its two heights.

# %% alt="A curve through (0, 0), (0.4, 0.8) and (1, 1), with two shaded shapes under it: one of area 0.4 times 0.4, and one of area 0.6 times 0.9"
draw.trapezoids([0, 0.4, 1], [0, 0.8, 1])


# %% [markdown]
# The area is 0.16 + 0.54 = 0.70. The same rule covers the staircase: a flat step has two equal
# heights, and an upright step has no width.
#
# ### Exercise 6.5: the area under any curve
#
# Write `auc_trapezoid(fpr, tpr)`. The two arrays hold the points of a curve in order, from (0, 0)
# to (1, 1). Return the area under the straight lines that join them.
#
# Do it **by hand**, which here also rules out the ready-made trapezoid rules of NumPy and SciPy.

# %%
def auc_trapezoid(fpr, tpr):
    # Your code here
    ...


# %%
check("auc_trapezoid")

# %% [markdown]
# ## What the area means
#
# Go back to the students, and play a game. Draw one who passed and one who failed, both at random.
# The model wins if it gave the higher score to the one who passed.
#
# **Predict:** how often does it win? The grid shows all 100 possible pairs.

# %% alt="A ten by ten grid of pairs, students who failed across and students who passed up. 89 squares are wins, one is a tie and ten are losses; the edge of the wins is the ROC curve"
draw.pairs(students["passed"], students["score"])

# %% [markdown]
# It wins 89 pairs and loses 10. One pair is a tie, the two students who both studied for 1.75
# hours. Count the tie as half a win and the share is 89.5 in 100.

# %%
print(f"AUC: {roc_auc_score(students['passed'], students['score']):.3f}")

# %% [markdown]
# That is no coincidence. The black line in the grid is the ROC curve, and the squares under it are
# exactly the wins. It cuts the tied square in half. So:
#
# > **The AUC is the chance that a random positive scores higher than a random negative**, with a
# > tie counted as a half.
#
# It follows that the AUC sees only the *order* of the scores. Divide them all by 100 and they are
# absurd as probabilities, yet every pair comes out as before.

# %%
print(f"AUC: {roc_auc_score(students['passed'], students['score'] / 100):.3f}")


# %% [markdown]
# ### Exercise 6.6: the area without the curve
#
# Write `auc_by_pairs(y_true, scores)`, **by hand**, for the same inputs as `roc_points`. Among all
# pairs of one positive row and one negative row, return the share in which the positive has the
# higher score. A tie counts as a half.
#
# For `y_true = [1, 0, 0]` and `scores = [0.6, 0.6, 0.1]` there is one tie and one win, so the
# result is 0.75.

# %%
def auc_by_pairs(y_true, scores):
    # Your code here
    ...


# %%
check("auc_by_pairs")

# %% [markdown]
# ### Question 6.7
#
# A screening model has an AUC of 0.90. Which statement follows from that alone?
#
# - **(a)** It classifies 90% of all its patients correctly.
# - **(b)** It ranks 90% of sick-healthy pairs correctly.
# - **(c)** Of the patients that it flags, 90% are sick.
# - **(d)** A score of 0.90 means a 90% chance of being sick.

# %%
q_auc_meaning = "?"

# %%
check("q_auc_meaning")

# %% [markdown]
# ### Written question 6.8
#
# A colleague's code sorts the rows by score, and takes one step up or right for each row. With a
# logistic regression it agrees with `roc_auc_score`. With a small tree, its area changes whenever
# she shuffles the test rows. Explain why, and what the curve should do instead. Write three or four
# sentences between the quotes.

# %%
w_shuffled_area = """

"""

# %%
check("w_shuffled_area")

# %% [markdown]
# ## What to remember
#
# - A model gives scores. A threshold turns them into decisions, and into one point (FPR, TPR).
# - The ROC curve is the origin, then one point for each **distinct** score. Tied rows move
#   together.
# - Give it the scores of the positive class: never the other column, never `predict`.
# - The AUC is the chance that a positive outranks a negative. It does not tell you which threshold
#   to use, or whether the scores are good probabilities.
#
# **Further reading.** Tom Fawcett, "An introduction to ROC analysis", *Pattern Recognition
# Letters* 27 (2006), and scikit-learn's
# [guide to the ROC curve](https://scikit-learn.org/stable/modules/model_evaluation.html#roc-metrics).
#
# Next, [chapter 7](07_tuning.ipynb) shows how to tune and compare models without fooling yourself.

# %%
from course_utils import progress

progress()
