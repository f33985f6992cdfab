# %% [markdown]
# # 5. Metrics
#
# A model screens 5,000 people for a disease and gets 98% of them right. The score is honest:
# it comes from cross-validation, and nothing leaked. Of the 100 people who are sick, the model
# finds three.
#
# So far we have taken care over *which rows* a model is scored on. This chapter is about *what to
# measure* on them. You will be able to:
#
# - count the four ways a prediction can turn out, and build the usual metrics from the counts;
# - choose a metric that fits the goal, and spot one that is not what its name says;
# - cross-validate several metrics at once, and report a final result with its uncertainty.

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

# %%
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import (
    ConfusionMatrixDisplay,
    RocCurveDisplay,
    accuracy_score,
    balanced_accuracy_score,
    classification_report,
    confusion_matrix,
    f1_score,
    make_scorer,
    matthews_corrcoef,
    precision_score,
    recall_score,
    roc_auc_score,
)
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import metrics as draw

# %% [markdown]
# ## Start from the goal
#
# Here is that screening model, on synthetic data. Each person has two measurements, and both run
# a little higher in the 2% who are sick. The model is the kind of pipeline that you built in
# [chapter 4](04_pipeline.ipynb).
#
# [`cross_val_predict`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_predict.html)
# goes through the folds and returns the predictions themselves. Each row is predicted once, by
# a copy of the model that was not trained on it.

# %%
sick = np.repeat([1, 0], [100, 4900])
measured = np.random.RandomState(1).normal(size=(5000, 2)) + sick[:, np.newaxis]

pipeline = make_pipeline(StandardScaler(), LogisticRegression())
folds = StratifiedKFold(5, shuffle=True, random_state=0)
screened = cross_val_predict(pipeline, measured, sick, cv=folds)

# %% [markdown]
# A **metric** turns true labels and predictions into one number. The one we have used most is
# **accuracy**, the share of predictions that are right. Its function is
# [`accuracy_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.accuracy_score.html),
# and like the other metrics here it takes the truth first.
#
# **Predict:** what accuracy would you get by telling everybody that they are healthy?

# %%
nobody = np.zeros_like(sick)
for name, guess in {"the model": screened, "flag nobody": nobody}.items():
    found = guess[sick == 1].sum()
    print(f"{name:12} accuracy {accuracy_score(sick, guess):.3f}, finds {found} of the 100 sick")

# %% [markdown]
# The two are level. Accuracy gives every row one vote, and the healthy hold 98% of the votes. It
# also charges the same for every error, though a missed disease and a needless second test are
# hardly the same.
#
# So choose the metric when you set the goal, before you fit anything. Ask what will be done with a
# prediction, and which error does more harm. If you choose afterwards, it is all too easy to pick
# the number that came out best. To choose, we first have to tell the errors apart.
#
# ## Four counts
#
# Call the class that you are looking for **positive**, and the other **negative**. Positive does
# not mean good: here it means sick. A row that is predicted positive is **flagged**. Every
# prediction is then one of four kinds.
#
# | Kind | The row is | The model says | In plain words |
# |---|---|---|---|
# | True negative, **TN** | negative | negative | rightly cleared |
# | False positive, **FP** | negative | positive | a false alarm |
# | False negative, **FN** | positive | negative | a miss |
# | True positive, **TP** | positive | positive | rightly flagged |
#
# Read each name from the back. The second word is what the model said, and the first is whether it
# was right. A false negative is therefore a row that is really *positive*.
#
# We count them on the breast cancer data, where malignant is 1. The 57 test rows are put away
# until the end of the chapter.

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)
predicted = cross_val_predict(pipeline, X_train, y_train, cv=folds)

matrix = confusion_matrix(y_train, predicted)
print(matrix)

# %% [markdown]
# This table is the **confusion matrix**, from
# [`confusion_matrix`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.confusion_matrix.html).
# It has a row for each true class and a column for each predicted class. The totals round the edge
# are its **margins**.

# %% alt="A confusion matrix with TN 317 and FP 4 in the benign row, and FN 8 and TP 183 in the malignant row. The rows total 321 negatives and 191 positives, and the columns 325 cleared and 187 flagged"
draw.margins(matrix)

# %% [markdown]
# The row totals, 321 and 191, are facts about the patients, and no model can change them. The
# column totals are the model's doing. Most metrics in this chapter are one cell divided by one
# margin.
#
# Many textbooks draw the same table another way, with the positives first and the predictions in
# the rows.

# %% alt="Two layouts side by side. In scikit-learn the rows read TN, FP and FN, TP. In many textbooks they read TP, FP and FN, TN"
draw.layouts()

# %% [markdown]
# **Predict:** `ravel()` reads a table row by row. What happens if you unpack scikit-learn's matrix
# in the textbook's order?

# %%
tp, fp, fn, tn = matrix.ravel()
print(f"textbook order: {tp} of {tp + fn} cancers found")

tn, fp, fn, tp = matrix.ravel()
print(f"right order:    {tp} of {tp + fn} cancers found")

# %% [markdown]
# There is no error message, and the wrong result even looks better. The margins give it away,
# since there are only 191 cancers. scikit-learn sorts the labels, so 0 comes first and the order
# is **TN, FP, FN, TP**.
#
# It also lists only the labels that it sees. On a quiet day at the clinic, every tumour is benign
# and none is flagged.

# %%
with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
    print(confusion_matrix([0, 0, 0], [0, 0, 0]).tolist(), caught[0].category.__name__)

print(confusion_matrix([0, 0, 0], [0, 0, 0], labels=[0, 1]).tolist())


# %% [markdown]
# The first matrix has one cell, and unpacking it into four names would fail. Passing
# `labels=[negative, positive]` fixes both the size and the order.
#
# ### Exercise 5.1: the four counts
#
# Write `confusion_counts(y_true, y_pred, pos_label=1)`. Return the four counts `tn, fp, fn, tp`.
#
# `y_true` and `y_pred` are NumPy arrays of equal length. There are two classes, whose labels may
# be numbers or strings. `pos_label` is the label of the positive class, and is 1 if the caller
# leaves it out. The other label is negative. Either class may be missing from either array, or
# from both.
#
# For `y_true = [0, 0, 0, 1]` and `y_pred = [0, 1, 1, 1]` the result is `1, 2, 0, 1`. With
# `pos_label=0` it is `1, 0, 2, 1`.
#
# Every exercise marked **by hand** in this chapter rules out `sklearn.metrics` inside your
# function. This one is by hand. Here and everywhere, leave the arrays you are given unchanged.

# %%
def confusion_counts(y_true, y_pred, pos_label=1):
    # Your code here
    ...


# %%
check("confusion_counts")

# %% [markdown]
# ## Sensitivity and specificity
#
# Divide along the rows of the matrix, and you get one number for each true class.
#
# $$\text{sensitivity} = \frac{\text{TP}}{\text{TP} + \text{FN}} \qquad \text{specificity} = \frac{\text{TN}}{\text{TN} + \text{FP}}$$
#
# **Sensitivity** is the share of the positives that the model finds. Other fields call it
# **recall** or the **true positive rate** (TPR). **Specificity**, or the **true negative rate**
# (TNR), is the share of the negatives that it clears. The rest of the negatives are false alarms,
# and their share is the **false positive rate** (FPR), which is 1 minus the specificity.
#
# scikit-learn's name for sensitivity is
# [`recall_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.recall_score.html).
# The same function gives the specificity, which is simply the recall of the other class.

# %%
sensitivity = recall_score(y_train, predicted)
specificity = recall_score(y_train, predicted, pos_label=0)

print(f"sensitivity {sensitivity:.3f} = {tp} / {tp + fn}")
print(f"specificity {specificity:.3f} = {tn} / {tn + fp}")
print(f"FPR         {1 - specificity:.3f} = {fp} / {tn + fp}")


# %% [markdown]
# Always report the two together. Flagging everybody gives a perfect sensitivity, and flagging
# nobody a perfect specificity. The skill lies in getting both.
#
# ### Exercise 5.2: specificity
#
# Write `specificity_of(y_true, y_pred, pos_label=1)`, **by hand**, for the same inputs as
# `confusion_counts`. Return the specificity as a number from 0 to 1. `pos_label` still names the
# *positive* class, and `y_true` always holds at least one negative. You may call your own
# `confusion_counts`.
#
# For `y_true = [0, 0, 0, 1]` and `y_pred = [0, 1, 1, 1]` the result is 1/3.

# %%
def specificity_of(y_true, y_pred, pos_label=1):
    # Your code here
    ...


# %%
check("specificity_of")

# %% [markdown]
# ## Which class is positive?
#
# `recall_score` knows nothing about cancer. It takes the label 1 to be positive unless you say
# otherwise. Our `load_wdbc` makes malignant 1, but most tutorials get the data straight from
# [`load_breast_cancer`](https://scikit-learn.org/stable/modules/generated/sklearn.datasets.load_breast_cancer.html).
# Let us do the same, for the same training rows.

# %%
bundled = load_breast_cancer(as_frame=True)
y_bundled = bundled.target.loc[X_train.index]
predicted_bundled = cross_val_predict(pipeline, X_train, y_bundled, cv=folds)

print(f"'sensitivity' {recall_score(y_bundled, predicted_bundled):.3f}")

# %% [markdown]
# The same tumours and the same model, and 0.958 has become 0.988. You have seen that number
# before. Look at what the labels mean.

# %%
print(dict(enumerate(bundled.target_names.tolist())))
print(f"sensitivity {recall_score(y_bundled, predicted_bundled, pos_label=0):.3f}")

# %% [markdown]
# In the bundled copy 1 is *benign*, so the first result was the specificity under a false name. It
# claims that we miss about one cancer in 80, when we miss one in 24. Accuracy is the same
# whichever class is positive, so it gives no warning. Find out what 1 means before you compute
# anything, and pass `pos_label` if it is not the class that you are looking for.
#
# ## Precision
#
# A patient who has just been flagged has a different question: how likely is it that I am really
# sick? For that, divide down the flagged *column*.
#
# $$\text{precision} = \frac{\text{TP}}{\text{TP} + \text{FP}}$$
#
# Sensitivity starts from the positives and asks how many were flagged. **Precision** starts from
# the flagged and asks how many are positive. Its function is
# [`precision_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.precision_score.html).
# Medicine calls it the **positive predictive value** (PPV). The other column gives the **negative
# predictive value** (NPV), the share of the cleared rows that really are negative.

# %%
print(f"precision {precision_score(y_train, predicted):.3f} = {tp} / {tp + fp}")
print(f"arguments swapped: {precision_score(predicted, y_train):.3f}")

# %% [markdown]
# Swapping the arguments swaps FP with FN, and silently gives the sensitivity. The truth goes first.
#
# A model that flags nobody has a precision of 0 / 0. By convention that counts as 0. scikit-learn
# warns you when it happens, unless you choose the value yourself with `zero_division`.

# %%
print(precision_score(sick, nobody, zero_division=0))


# %% [markdown]
# ### Exercise 5.3: precision
#
# Write `precision_of(y_true, y_pred, pos_label=1)`, **by hand**, for the same inputs as
# `confusion_counts`. Return the precision as a number from 0 to 1, and 0 when nothing is predicted
# positive.
#
# For `y_true = [0, 0, 1, 1, 1]` and `y_pred = [0, 1, 1, 0, 0]` the result is 0.5.

# %%
def precision_of(y_true, y_pred, pos_label=1):
    # Your code here
    ...


# %%
check("precision_of")

# %% [markdown]
# ## When positives are rare
#
# The share of rows that are positive is the **prevalence**. Take one test with a sensitivity of
# 0.9 and a specificity of 0.9, and use it on 1,000 people in each of three places: a specialist's
# clinic where half are sick, a family doctor's where 10% are, and a whole town where 1% are.
#
# **Predict:** in the town, what share of the people it flags are sick?

# %%
places = {}
for n_sick in [500, 100, 10]:
    truth = np.repeat([1, 0], [n_sick, 1000 - n_sick])
    result = truth.copy()
    result[::10] = 1 - result[::10]  # wrong about one in ten of each class
    places[f"{n_sick / 1000:.0%}"] = {
        "sensitivity": recall_score(truth, result),
        "FPR": 1 - recall_score(truth, result, pos_label=0),
        "precision": precision_score(truth, result),
    }
pd.DataFrame(places).T.rename_axis("prevalence").round(2)

# %% alt="Three grids of 1,000 people. At prevalence 50% the flagged are 450 sick and 50 healthy, at 10% they are 90 sick and 90 healthy, and at 1% they are 9 sick and 99 healthy"
draw.crowds([500, 100, 10], wrong_one_in=10)

# %% [markdown]
# The test is as good everywhere, yet in the town eleven alarms in twelve are false. A tenth of 990
# healthy people far outnumbers nine tenths of 10 sick ones.
#
# Sensitivity and FPR each stay within one true class, so the mix of classes alone does not move
# them. Precision takes from both. **A precision holds only at the prevalence where it was measured.**
# That is one reason why [chapter 1](01_split.ipynb) asked for a test set that resembles real use.
#
# There is another. We assumed that the sick are equally easy to spot in all three places. But a
# specialist sees advanced cases, and screening a town turns up early ones.
#
# **Predict:** our 191 cancers differ too. Is the model as sensitive to those with smaller cell
# nuclei, which look more like benign tumours?

# %%
cancers = X_train.assign(found=predicted)[y_train == 1]
nuclei = pd.qcut(cancers["worst area"], 2, labels=["smaller half", "larger half"])
for kind, found in cancers["found"].groupby(nuclei, observed=True):
    print(f"{kind:12}  sensitivity {found.mean():.2f} = {found.sum()} / {len(found)}")

# %% [markdown]
# All eight misses are in the smaller half, so a test set of obvious cases would make this model look
# perfect. That is called **spectrum bias**. Sensitivity and specificity carry over to a new place
# only if its sick and its healthy resemble those that you tested on.
#
# ### Question 5.4
#
# A fraud detector is tested on a set that was built to be half fraud. Its sensitivity, specificity
# and precision are all 0.95. In real use one payment in 1,000 is fraud, and payments of each class
# look just as they did in the test. What should you expect?
#
# - **(a)** All three stay near 0.95, as the model is the same.
# - **(b)** Sensitivity falls, as there is little fraud to find.
# - **(c)** Specificity falls, as there are more false alarms.
# - **(d)** Precision falls, as most alarms are now false.

# %%
q_rare_fraud = "?"

# %%
check("q_rare_fraud")

# %% [markdown]
# ## Two numbers in one
#
# People often want a confusion matrix summed up in a single number. Two common ones are harder to
# fool than accuracy.
#
# $$\text{balanced accuracy} = \frac{\text{sensitivity} + \text{specificity}}{2} \qquad F_1 = \frac{2 \times \text{precision} \times \text{recall}}{\text{precision} + \text{recall}}$$
#
# **Balanced accuracy**
# ([`balanced_accuracy_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.balanced_accuracy_score.html))
# gives each *class* one vote, however few rows it has. **F1**
# ([`f1_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.f1_score.html))
# is the harmonic mean of precision and recall. That stays near the smaller of the two, so it is
# high only when both are. It takes no account of the true negatives.
#
# You will also meet the **Matthews correlation coefficient**, or MCC
# ([`matthews_corrcoef`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.matthews_corrcoef.html)).
# It is the correlation between the truth and the predictions: 1 when they agree on every row, and
# about 0 for guessing.
#
# **Predict:** what will they make of the screening model from the top of the chapter?

# %%
guesses = {"the model": screened, "flag nobody": nobody, "flag everybody": np.ones_like(sick)}
summaries = {
    name: {
        "accuracy": accuracy_score(sick, guess),
        "recall": recall_score(sick, guess),
        "balanced accuracy": balanced_accuracy_score(sick, guess),
        "F1": f1_score(sick, guess),
        "MCC": matthews_corrcoef(sick, guess),
    }
    for name, guess in guesses.items()
}
pd.DataFrame(summaries).T.round(3)

# %% [markdown]
# All three see through it. Flagging nobody or everybody gives a balanced accuracy of 0.5 at any
# prevalence, and the model is barely above that. Its F1 and its MCC are far nearer 0 than 1.
#
# [`classification_report`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.classification_report.html)
# prints most of these metrics at once, taking each class in turn as the positive one.
#
# **Predict:** here it is for the tumours. It never says "specificity", so where will our 0.988 be?

# %%
print(classification_report(y_train, predicted, target_names=["benign", "malignant"], digits=3))

# %% [markdown]
# It is the recall of the benign row, and the precision beside it is the NPV. `support` counts the
# rows of a class. `macro avg` is the plain mean of the two classes, so its recall is the balanced
# accuracy, while `weighted avg` favours the larger class.
#
# None of these numbers knows what an error costs you. Go back to the goal:
#
# | What matters | Look at |
# |---|---|
# | A miss does most harm, as in screening | Sensitivity, with specificity beside it |
# | Acting on a false alarm does most harm | Precision at the real prevalence, with recall beside it |
# | Both classes matter equally, whatever their sizes | Balanced accuracy |
# | Finding rare positives without many false alarms | F1 |
# | Every error costs the same | Accuracy, beside the majority baseline |
#
# ### Question 5.5
#
# A mail filter deletes whatever it flags as spam, the positive class. Its owner can put up with
# some spam, but wants to be sure that almost every real message gets through. Which number measures
# exactly that?
#
# - **(a)** Specificity
# - **(b)** Sensitivity
# - **(c)** Balanced accuracy
# - **(d)** F1 score

# %%
q_mail_filter_metric = "?"

# %%
check("q_mail_filter_metric")

# %% [markdown]
# ## Judging the scores
#
# Every metric so far has judged yes-or-no predictions, known as **hard labels**. Behind them, the
# model gives each row a **score**. `predict_proba` returns a column of probabilities for each
# class, and with labels 0 and 1 the score is column 1. `predict` flags a row when its score passes
# a **threshold** of 0.5.
#
# Nothing obliges us to use 0.5. Here is the screening model at lower thresholds.

# %%
risk = cross_val_predict(pipeline, measured, sick, cv=folds, method="predict_proba")[:, 1]

for threshold in [0.5, 0.1, 0.02]:
    alarm = risk >= threshold
    print(f"{threshold:<4}  TPR {alarm[sick == 1].mean():.2f}  FPR {alarm[sick == 0].mean():.2f}")

# %% [markdown]
# So the model knew something after all. A lower threshold finds most of the sick, at the price of
# more false alarms. The **ROC curve** shows that trade for every threshold, with FPR across and TPR
# up.
# [`RocCurveDisplay`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.RocCurveDisplay.html)
# draws it, and
# [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html)
# gives the **area under the curve**, the ROC AUC. Both take the truth and the *scores*.

# %% alt="The ROC curve of the screening model, which bows well above the diagonal of guessing towards the top left corner"
figure, axes = plt.subplots(figsize=(4.8, 4.8))
RocCurveDisplay.from_predictions(sick, risk, name="Screening", plot_chance_level=True, ax=axes)
print(f"ROC AUC {roc_auc_score(sick, risk):.2f}")

# %% [markdown]
# Scores that put every positive above every negative reach the top left corner and have an area
# of 1. Guessing follows the diagonal and has an area of 0.5. The AUC says how well a model *ranks*
# the rows, before any threshold is chosen. Balanced accuracy, F1 and MCC cannot tell you that,
# since each judges a model *at one threshold*.
#
# **Predict:** a rival model sees only one of the two measurements. Its `class_weight="balanced"`
# makes the 100 sick count for as much as the 4,900 healthy, which pushes all its scores up. Which
# model will each metric prefer?

# %%
rival = LogisticRegression(class_weight="balanced")
rival_risk = cross_val_predict(rival, measured[:, :1], sick, cv=folds, method="predict_proba")[:, 1]

trials = [("ours", risk, 0.5), ("rival", rival_risk, 0.5), ("ours", risk, 0.02)]
contest = {
    f"{name} at {cut}": {
        "balanced accuracy": balanced_accuracy_score(sick, scores >= cut),
        "F1": f1_score(sick, scores >= cut),
        "AUC": roc_auc_score(sick, scores),
    }
    for name, scores, cut in trials
}
pd.DataFrame(contest).T.round(2)

# %% [markdown]
# At 0.5, balanced accuracy and F1 both prefer the rival, although it knows less. It only flags more
# readily. Lower our own threshold, and ours wins on both. **Compare rankings with the AUC, and use
# the other metrics once the threshold is chosen.** You will build the curve yourself in
# [chapter 6](06_roc_by_hand.ipynb), and choose a threshold in [chapter 8](08_thresholds.ipynb).
#
# These numbers pooled the output of five fitted models, which is fine for a first look. To evaluate
# a model, score each fold separately, so that you also see the spread. Here is the sensitivity on
# the tumours.

# %%
for fold, (_, rows) in enumerate(folds.split(X_train, y_train), start=1):
    print(f"fold {fold}: {recall_score(y_train.iloc[rows], predicted[rows]):.3f}")


# %% [markdown]
# [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html)
# can do the fitting and the scoring for you. It uses accuracy for a classifier unless you give
# `scoring` one of the
# [names that it knows](https://scikit-learn.org/stable/modules/model_evaluation.html#scoring-parameter),
# such as `"recall"`.
#
# ### Exercise 5.6: an AUC for each fold
#
# Write `cv_auc(model, X, y, cv)`. `model` is an unfitted classifier with `predict_proba`, to be
# used as it is, with no steps added. `X` and `y` are NumPy arrays, and `y` holds 0 and 1. `cv` is a
# k-fold splitter object, and each of its folds holds both classes.
#
# Return a sequence with one ROC AUC for each fold, in the splitter's order: the AUC on that fold's
# validation rows, after fitting on its training rows. Use anything in scikit-learn, or write the
# loop yourself.

# %%
def cv_auc(model, X, y, cv):
    # Your code here
    ...


# %%
check("cv_auc")

# %% [markdown]
# ## Several metrics at once
#
# Each of those names stands for a **scorer**. A metric compares two arrays. A scorer takes a fitted
# model with some rows and their labels, asks the model for its output, and then calls a metric.
#
# Specificity has no name, so we build its scorer with
# [`make_scorer`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.make_scorer.html),
# which hands extra arguments such as `pos_label` on to the metric. Give
# [`cross_validate`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_validate.html)
# a dict of scorers, and it applies them all to the same fitted models. The keys are yours to
# choose.

# %%
scoring = {
    "accuracy": "accuracy",
    "sensitivity": "recall",
    "specificity": make_scorer(recall_score, pos_label=0),
    "precision": "precision",
    "F1": "f1",
    "balanced": "balanced_accuracy",
    "AUC": make_scorer(roc_auc_score),  # copied from a tutorial
}
results = pd.DataFrame(cross_validate(pipeline, X_train, y_train, cv=folds, scoring=scoring))
results.filter(like="test_").agg(["mean", "std"]).T.round(3)

# %% [markdown]
# The prefix `test_` is scikit-learn's word for the validation folds. Our test rows are still
# untouched.
#
# Now look at the last two rows. Two different metrics agree in both mean and spread, which should
# make you suspicious. By default `make_scorer` calls `predict`, so `roc_auc_score` was given hard
# labels, and **the AUC of hard labels is the balanced accuracy**. Tell `make_scorer` which output
# the metric needs, or use the ready-made name.

# %%
three_ways = {
    "hard labels": make_scorer(roc_auc_score),
    "probabilities": make_scorer(roc_auc_score, response_method="predict_proba"),
    "by name": "roc_auc",
}
areas = pd.DataFrame(cross_validate(pipeline, X_train, y_train, cv=folds, scoring=three_ways))
areas.filter(like="test_").agg(["mean", "std"]).T.round(3)


# %% [markdown]
# The real AUC is 0.991. The wrong number was believable, which is how such a line survives from one
# tutorial to the next.
#
# ### Exercise 5.7: mend the scorers
#
# A team uses `screening_scoring(pos_label, neg_label)` in all its projects. The arguments are the
# labels of the positive and the negative class, which may be numbers or strings. It should return
# a dict to pass as `scoring` to `cross_validate`, with three entries:
#
# - `"sensitivity"`: the share of the `pos_label` rows that the model gets right.
# - `"specificity"`: the share of the `neg_label` rows that the model gets right.
# - `"auc"`: the ROC AUC. This one needs no label, as it is the same for either class.
#
# The models have `predict` and `predict_proba`. Each entry below has one mistake. Mend all three.
# (In the check's feedback, `scores` are a small model's probabilities of `pos_label`.)

# %%
def screening_scoring(pos_label, neg_label):
    return {
        "sensitivity": "recall",
        "specificity": make_scorer(precision_score, pos_label=neg_label),
        "auc": make_scorer(roc_auc_score),
    }


# %%
check("screening_scoring")

# %% [markdown]
# ## The final evaluation
#
# The choices are made: this pipeline, its usual threshold, and sensitivity as the number that
# matters most. What remains is the last step from [chapter 2](02_cross_validation.ipynb). **Refit**
# on all the training rows, and **test once**. Once means that nothing you see here may send you
# back to change the model. You can compute as many metrics from its predictions as you like.
#
# [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html)
# gives a fresh copy to fit, and
# [`ConfusionMatrixDisplay`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.ConfusionMatrixDisplay.html)
# draws the counts.

# %% alt="The test results. The confusion matrix has 36 benign tumours cleared and none flagged, and 2 malignant tumours cleared and 19 flagged. The ROC curve hugs the top left corner, with an area of 0.99"
final = clone(pipeline).fit(X_train, y_train)
test_predicted = final.predict(X_test)

figure, (left, right) = plt.subplots(1, 2, figsize=(8.6, 3.8), layout="constrained")
ConfusionMatrixDisplay.from_predictions(
    y_test,
    test_predicted,
    display_labels=["benign", "malignant"],
    cmap="Blues",
    colorbar=False,
    ax=left,
)
RocCurveDisplay.from_estimator(final, X_test, y_test, name="Final model", ax=right)
plt.show()

# %% [markdown]
# The model gets 55 of 57 right, an accuracy of 0.965. Another 57 tumours would give another number,
# so say how far off it could be. A **95% confidence interval** is the range of true values that fit
# the result, by a recipe that captures the true value in about 95% of test sets.
#
# For a share of the form "`k` out of `n`", a good recipe is the **Wilson interval**. It never goes
# outside 0 to 1, and it behaves well on small counts. SciPy's
# [`binomtest`](https://docs.scipy.org/doc/scipy/reference/generated/scipy.stats.binomtest.html)
# provides it.

# %%
interval = binomtest(k=55, n=57).proportion_ci(method="wilson")
print(f"accuracy {55 / 57:.3f}, 95% interval {interval.low:.3f} to {interval.high:.3f}")

# %% [markdown]
# This test cannot tell a model that is wrong one time in nine from one that is wrong one time in a
# hundred.
#
# **Predict:** will the interval for the sensitivity be wider or narrower?

# %% alt="Three estimates with 95% Wilson intervals. Accuracy, 55 of 57, runs from 0.88 to 0.99. Sensitivity, 19 of 21, runs from 0.71 to 0.97. Specificity, 36 of 36, runs from 0.90 to 1"
draw.intervals(confusion_matrix(y_test, test_predicted))


# %% [markdown]
# Wider. The `n` of a metric is its own denominator, and the sensitivity rests on just 21 cancers.
# More benign rows would do nothing to narrow it. Notice too that a perfect 36 of 36 is still
# consistent with a specificity as low as 0.90.
#
# An honest report gives the counts, the estimate and the interval: *on 57 held-out tumours the
# model found 19 of 21 cancers (sensitivity 0.90, 95% interval 0.71 to 0.97), and raised no false
# alarm on the 36 benign ones.*
#
# ### Exercise 5.8: the number that you report
#
# Write `final_sensitivity(model, X_train, X_test, y_train, y_test)`. `model` is the unfitted
# classifier that you have settled on. The data are NumPy arrays, the labels are 0 and 1 with 1
# positive, and the test rows hold at least one positive, but perhaps no negative.
#
# Fit `model`, or a copy, on all the training rows, and judge its `predict` on the test rows. Return
# three numbers, `sensitivity, low, high`: the sensitivity, and the two ends of its 95% Wilson
# interval from `binomtest`.

# %%
def final_sensitivity(model, X_train, X_test, y_train, y_test):
    # Your code here
    ...


# %%
check("final_sensitivity")

# %% [markdown]
# ### Written question 5.9
#
# A company sells a test for a disease that one person in 100 has, and advertises that it is "99%
# accurate". Explain why that does not tell you whether the test is any use, and which numbers you
# would ask for. Write three or four sentences between the quotes.

# %%
w_accurate_test = """

"""

# %%
check("w_accurate_test")

# %% [markdown]
# ## What to remember
#
# - Choose the metric with the goal. When positives are rare, a high accuracy can mean nothing.
# - scikit-learn's order is **TN, FP, FN, TP**, the truth goes first, and 1 is positive unless you
#   say otherwise. Check your counts against the margins.
# - Sensitivity and specificity are shares of a true class. Precision is a share of the flagged
#   rows, and it falls when positives become rarer. All three can change when the cases get harder.
# - Balanced accuracy, F1 and MCC judge one threshold. The ROC AUC judges the ranking, so it needs
#   scores. Given hard labels, it is only the balanced accuracy.
# - Refit, test once, and report the counts with an interval.
#
# **Further reading.** scikit-learn's
# [guide to metrics and scoring](https://scikit-learn.org/stable/modules/model_evaluation.html).
# Douglas Altman and Martin Bland, "Diagnostic tests 2: predictive values", *BMJ* 309 (1994), is one
# page on prevalence. Lawrence Brown, Tony Cai and Anirban DasGupta, "Interval estimation for a
# binomial proportion", *Statistical Science* 16 (2001), compares Wilson's interval with its rivals.
#
# Next, [chapter 6](06_roc_by_hand.ipynb) takes the ROC curve apart and builds it by hand.

# %%
from course_utils import progress

progress()
