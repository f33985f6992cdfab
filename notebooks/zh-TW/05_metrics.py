# %% [markdown]
# # 5. 評估指標
#
# 有個模型替 5,000 人篩檢某種疾病，答對了 98%。這個分數是誠實的：它來自交叉驗證（cross-validation），也沒有任何資料洩漏（leakage）。可是在 100 位病人當中，模型只找到三位。
#
# 到目前為止，我們在意的是用**哪些資料**替模型評分。這一章要談的是在這些資料上**量什麼**。讀完之後，你將能夠：
#
# - 數出預測的四種結果，並用這些計數算出常見的指標；
# - 選出符合目標的指標，並看穿名不副實的指標；
# - 一次用多個指標做交叉驗證，並在報告最終結果時附上不確定性。

# %%
# Set-up for Colab. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

from course_utils import set_language

set_language("zh-TW")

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
# ## 從目標出發
#
# 這就是那個篩檢模型，用的是合成的（synthetic）資料。每個人有兩項測量值，生病的那 2% 的人，兩項都稍微偏高。模型就是你在[第 4 章](04_pipeline.ipynb)建過的那種 Pipeline。
#
# [`cross_val_predict`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_predict.html) 會走過每一折（fold），回傳預測本身。每筆資料只被預測一次，而且負責預測的模型副本沒有用它訓練過。

# %%
sick = np.repeat([1, 0], [100, 4900])
measured = np.random.RandomState(1).normal(size=(5000, 2)) + sick[:, np.newaxis]

pipeline = make_pipeline(StandardScaler(), LogisticRegression())
folds = StratifiedKFold(5, shuffle=True, random_state=0)
screened = cross_val_predict(pipeline, measured, sick, cv=folds)

# %% [markdown]
# **指標**（metric）把真實的標籤（label）和預測變成一個數字。我們最常用的是**準確率**（accuracy），也就是預測正確的比例。它的函式是 [`accuracy_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.accuracy_score.html)，和這裡的其他指標一樣，真實標籤要放在前面。
#
# **先猜猜看**：如果告訴每個人「你很健康」，準確率會是多少？

# %%
nobody = np.zeros_like(sick)
for name, guess in {"the model": screened, "flag nobody": nobody}.items():
    found = guess[sick == 1].sum()
    print(f"{name:12} accuracy {accuracy_score(sick, guess):.3f}, finds {found} of the 100 sick")

# %% [markdown]
# 兩者不相上下。準確率讓每筆資料各投一票，而 98% 的票都在健康的人手上。它對每種錯誤的扣分也都一樣，但漏掉一個病人和白做一次複檢，實在不能相提並論。
#
# 所以，訂目標時就要選好指標，而且要在擬合（fit）任何東西之前。問問自己：預測會拿來做什麼？哪種錯誤的傷害比較大？如果事後才選，很容易就挑了最好看的那個數字。要做選擇，得先分清楚錯誤的種類。
#
# ## 四個計數
#
# 把你要找的類別（class）叫做**陽性**（positive），另一個叫做**陰性**（negative）。陽性不代表好，在這裡它代表生病。一筆資料被預測為陽性，我們就說它被**標記**（flag）了。於是，每個預測都屬於下面四種之一。
#
# | 種類 | 實際上是 | 模型說是 | 白話說法 |
# |---|---|---|---|
# | 真陰性（true negative），**TN** | 陰性 | 陰性 | 正確地判為陰性（cleared） |
# | 偽陽性（false positive），**FP** | 陰性 | 陽性 | 誤報（false alarm） |
# | 偽陰性（false negative），**FN** | 陽性 | 陰性 | 漏報（miss） |
# | 真陽性（true positive），**TP** | 陽性 | 陽性 | 正確標記 |
#
# 這些名稱要從後面讀起。後面的「陽性」或「陰性」是模型說的，前面的「真」或「偽」是它有沒有說對。所以偽陰性其實是一筆**陽性**的資料。
#
# 我們用乳癌資料來數數看，其中惡性（malignant）是 1。測試用的 57 筆資料先收起來，到本章最後才用。

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)
predicted = cross_val_predict(pipeline, X_train, y_train, cv=folds)

matrix = confusion_matrix(y_train, predicted)
print(matrix)

# %% [markdown]
# 這張表就是**混淆矩陣**（confusion matrix），由 [`confusion_matrix`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.confusion_matrix.html) 算出。每個真實類別占一列（row），每個預測類別占一欄（column）。邊上的合計叫做**邊際總和**（margins）。

# %% alt="\u4e00\u500b\u6df7\u6dc6\u77e9\u9663\uff1a\u826f\u6027\u90a3\u4e00\u5217\u7684 TN \u662f 317\u3001FP \u662f 4\uff0c\u60e1\u6027\u90a3\u4e00\u5217\u7684 FN \u662f 8\u3001TP \u662f 183\u3002\u5169\u5217\u7684\u7e3d\u548c\u662f 321 \u7b46\u9670\u6027\u548c 191 \u7b46\u967d\u6027\uff0c\u5169\u6b04\u7684\u7e3d\u548c\u662f 325 \u7b46\u5224\u70ba\u9670\u6027\u548c 187 \u7b46\u88ab\u6a19\u8a18"
draw.margins(matrix)

# %% [markdown]
# 兩列的總和 321 和 191 是關於病人的事實，任何模型都改變不了。兩欄的總和則是模型造成的。本章的指標，大多是某一格除以某個邊際總和。
#
# 許多教科書用另一種方式畫同一張表：陽性排在前面，而且每一列代表一種預測。

# %% alt="\u5169\u7a2e\u6392\u6cd5\u4e26\u5217\u3002\u5728 scikit-learn \u4e2d\uff0c\u5169\u5217\u4f9d\u5e8f\u662f TN\u3001FP \u548c FN\u3001TP\u3002\u5728\u8a31\u591a\u6559\u79d1\u66f8\u4e2d\uff0c\u5247\u662f TP\u3001FP \u548c FN\u3001TN"
draw.layouts()

# %% [markdown]
# **先猜猜看**：`ravel()` 會一列一列地讀出表格。如果照教科書的順序拆開 scikit-learn 的矩陣，會發生什麼事？

# %%
tp, fp, fn, tn = matrix.ravel()
print(f"textbook order: {tp} of {tp + fn} cancers found")

tn, fp, fn, tp = matrix.ravel()
print(f"right order:    {tp} of {tp + fn} cancers found")

# %% [markdown]
# 沒有任何錯誤訊息，而且錯的結果看起來還更漂亮。露出馬腳的是邊際總和，因為癌症總共只有 191 例。scikit-learn 會把標籤排序，0 排在前面，所以順序是 **TN、FP、FN、TP**。
#
# 另外，它只列出它看到的標籤。假設診所今天很平靜，每顆腫瘤都是良性（benign），也沒有一顆被標記。

# %%
with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
    print(confusion_matrix([0, 0, 0], [0, 0, 0]).tolist(), caught[0].category.__name__)

print(confusion_matrix([0, 0, 0], [0, 0, 0], labels=[0, 1]).tolist())


# %% [markdown]
# 第一個矩陣只有一格，要把它拆給四個變數就會出錯。傳入 `labels=[negative, positive]`，大小和順序就都固定了。
#
# ### 練習 5.1：四個計數
#
# 請寫出 `confusion_counts(y_true, y_pred, pos_label=1)`，回傳四個計數 `tn, fp, fn, tp`。
#
# `y_true` 和 `y_pred` 是等長的 NumPy 陣列。類別有兩個，標籤可能是數字，也可能是字串。`pos_label` 是陽性類別的標籤，呼叫時若省略就是 1。另一個標籤是陰性。任何一個類別都可能沒出現在其中一個陣列裡，或是兩個陣列裡都沒有。
#
# 當 `y_true = [0, 0, 0, 1]`、`y_pred = [0, 1, 1, 1]` 時，結果是 `1, 2, 0, 1`。若 `pos_label=0`，結果是 `1, 0, 2, 1`。
#
# 本章凡是註明**自己動手算**（by hand）的練習，函式裡都不能使用 `sklearn.metrics`。這一題就要自己動手算。不論是這一題還是其他題，都不要改動傳進來的陣列。

# %%
def confusion_counts(y_true, y_pred, pos_label=1):
    # Your code here
    ...


# %%
check("confusion_counts")

# %% [markdown]
# ## 敏感度與特異度
#
# 沿著矩陣的每一列做除法，每個真實類別就各得到一個數字。
#
# $$\text{sensitivity} = \frac{\text{TP}}{\text{TP} + \text{FN}} \qquad \text{specificity} = \frac{\text{TN}}{\text{TN} + \text{FP}}$$
#
# **敏感度**（sensitivity）是陽性當中被模型找到的比例。其他領域稱它為**召回率**（recall）或**真陽性率**（true positive rate，TPR）。**特異度**（specificity）又叫**真陰性率**（true negative rate，TNR），是陰性當中被模型判為陰性的比例。其餘的陰性都是誤報，所占的比例就是**偽陽性率**（false positive rate，FPR），等於 1 減去特異度。
#
# 在 scikit-learn 裡，敏感度叫做 [`recall_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.recall_score.html)。同一個函式也能算特異度，因為特異度不過就是另一個類別的召回率。

# %%
sensitivity = recall_score(y_train, predicted)
specificity = recall_score(y_train, predicted, pos_label=0)

print(f"sensitivity {sensitivity:.3f} = {tp} / {tp + fn}")
print(f"specificity {specificity:.3f} = {tn} / {tn + fp}")
print(f"FPR         {1 - specificity:.3f} = {fp} / {tn + fp}")


# %% [markdown]
# 這兩個數字一定要一起報告。標記所有人，敏感度就是滿分；誰都不標記，特異度就是滿分。兩者兼顧才是真本事。
#
# ### 練習 5.2：特異度
#
# 請**自己動手算**，寫出 `specificity_of(y_true, y_pred, pos_label=1)`，輸入和 `confusion_counts` 相同。回傳特異度，是一個介於 0 到 1 的數。`pos_label` 指的仍然是**陽性**類別，而 `y_true` 一定至少有一筆陰性。你可以呼叫自己寫的 `confusion_counts`。
#
# 當 `y_true = [0, 0, 0, 1]`、`y_pred = [0, 1, 1, 1]` 時，結果是 1/3。

# %%
def specificity_of(y_true, y_pred, pos_label=1):
    # Your code here
    ...


# %%
check("specificity_of")

# %% [markdown]
# ## 哪個類別是陽性？
#
# `recall_score` 對癌症一無所知。除非你另外指定，否則它一律把標籤 1 當成陽性。我們的 `load_wdbc` 把惡性設為 1，但大多數教學文章都直接從 [`load_breast_cancer`](https://scikit-learn.org/stable/modules/generated/sklearn.datasets.load_breast_cancer.html) 取得資料。我們也照做一次，用的是同一批訓練資料。

# %%
bundled = load_breast_cancer(as_frame=True)
y_bundled = bundled.target.loc[X_train.index]
predicted_bundled = cross_val_predict(pipeline, X_train, y_bundled, cv=folds)

print(f"'sensitivity' {recall_score(y_bundled, predicted_bundled):.3f}")

# %% [markdown]
# 同樣的腫瘤、同樣的模型，0.958 卻變成了 0.988。這個數字你剛才見過。看看標籤代表什麼吧。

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
# 把兩個引數對調，FP 和 FN 就跟著對調，算出來的會悄悄變成敏感度。真實標籤要放在前面。
#
# 誰都不標記的模型，精確率是 0 / 0，慣例上算作 0。遇到這種情況，scikit-learn 會發出警告，除非你用 `zero_division` 自己指定這個值。

# %%
print(precision_score(sick, nobody, zero_division=0))


# %% [markdown]
# ### 練習 5.3：精確率
#
# 請**自己動手算**，寫出 `precision_of(y_true, y_pred, pos_label=1)`，輸入和 `confusion_counts` 相同。回傳精確率，是一個介於 0 到 1 的數；如果沒有任何資料被預測為陽性，就回傳 0。
#
# 當 `y_true = [0, 0, 1, 1, 1]`、`y_pred = [0, 1, 1, 0, 0]` 時，結果是 0.5。

# %%
def precision_of(y_true, y_pred, pos_label=1):
    # Your code here
    ...


# %%
check("precision_of")

# %% [markdown]
# ## 當陽性很罕見時
#
# 陽性占全部資料的比例叫做**盛行率**（prevalence）。假設有一種檢驗，敏感度是 0.9，特異度也是 0.9。我們在三個地方各檢驗 1,000 人：在專科門診，一半的人有病；在家醫科診所是 10%；在整個小鎮則是 1%。
#
# **先猜猜看**：在小鎮上，被標記的人當中有多少比例真的有病？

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

# %% alt="\u4e09\u5f35\u5404\u6709 1,000 \u4eba\u7684\u683c\u5b50\u5716\u3002\u76db\u884c\u7387 50% \u6642\uff0c\u88ab\u6a19\u8a18\u7684\u6709 450 \u4f4d\u75c5\u4eba\u548c 50 \u4f4d\u5065\u5eb7\u7684\u4eba\uff1b10% \u6642\u662f 90 \u4f4d\u75c5\u4eba\u548c 90 \u4f4d\u5065\u5eb7\u7684\u4eba\uff1b1% \u6642\u662f 9 \u4f4d\u75c5\u4eba\u548c 99 \u4f4d\u5065\u5eb7\u7684\u4eba"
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
# ## 評估模型給的分數
#
# 到目前為止，每個指標評的都是「是或否」的預測，也就是**硬標籤**（hard labels）。在硬標籤背後，模型其實給了每筆資料一個**分數**（score）。`predict_proba` 會替每個類別回傳一欄機率（probability）；標籤是 0 和 1 時，分數就是索引為 1 的那一欄。當分數超過 0.5 這個**閾值**（threshold），`predict` 就會標記那筆資料。
#
# 沒有人規定一定要用 0.5。下面是篩檢模型在較低閾值下的表現。

# %%
risk = cross_val_predict(pipeline, measured, sick, cv=folds, method="predict_proba")[:, 1]

for threshold in [0.5, 0.1, 0.02]:
    alarm = risk >= threshold
    print(f"{threshold:<4}  TPR {alarm[sick == 1].mean():.2f}  FPR {alarm[sick == 0].mean():.2f}")

# %% [markdown]
# 原來模型還是懂一些的。降低閾值就能找到大多數病人，代價是誤報變多。**ROC 曲線**（ROC curve）呈現了每個閾值下的這種取捨，橫軸是 FPR，縱軸是 TPR。[`RocCurveDisplay`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.RocCurveDisplay.html) 負責畫圖，[`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html) 則算出**曲線下面積**（area under the curve），也就是 ROC AUC。兩者接收的都是真實標籤和**分數**。

# %% alt="\u7be9\u6aa2\u6a21\u578b\u7684 ROC \u66f2\u7dda\uff0c\u660e\u986f\u9ad8\u65bc\u4ee3\u8868\u4e82\u731c\u7684\u5c0d\u89d2\u7dda\uff0c\u671d\u5de6\u4e0a\u89d2\u62f1\u8d77"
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
# ## 一次算多個指標
#
# 前面那些評分名稱，每一個都代表一個**評分器**（scorer）。指標比較的是兩個陣列。評分器接收的則是擬合好的模型、一些資料和它們的標籤；它先向模型要輸出，再呼叫指標。
#
# 特異度沒有現成的名稱，所以我們用 [`make_scorer`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.make_scorer.html) 替它做一個評分器，`pos_label` 之類的額外引數會被轉交給指標。把一個裝著評分器的字典交給 [`cross_validate`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_validate.html)，它就會把所有評分器用在同一批擬合好的模型上。字典的鍵可以自己取名。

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
# 前綴 `test_` 是 scikit-learn 對驗證折的稱呼。我們的測試資料仍然原封不動。
#
# 現在看看最後兩列。兩個不同的指標，平均（mean）和分散程度（std）竟然都一樣，這應該讓你起疑。`make_scorer` 預設會呼叫 `predict`，所以 `roc_auc_score` 拿到的是硬標籤，而**硬標籤的 AUC 就是平衡準確率**。請告訴 `make_scorer` 這個指標需要哪種輸出，或是直接用現成的名稱。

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
# ## 最終評估
#
# 該選的都選好了：就用這個 Pipeline 和它平常的閾值，並以敏感度作為最重要的數字。剩下的是[第 2 章](02_cross_validation.ipynb)的最後一步：用全部的訓練資料**重新擬合**（refit），然後**只測試一次**。「一次」的意思是，不管在這裡看到什麼，都不能回頭修改模型。至於要從它的預測算出幾個指標，則沒有限制。
#
# [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html) 會給你一個全新的副本來擬合，[`ConfusionMatrixDisplay`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.ConfusionMatrixDisplay.html) 則把計數畫出來。

# %% alt="\u6e2c\u8a66\u7d50\u679c\u3002\u6df7\u6dc6\u77e9\u9663\u4e2d\uff0c\u826f\u6027\u816b\u7624\u6709 36 \u9846\u5224\u70ba\u9670\u6027\uff0c\u6c92\u6709\u4e00\u9846\u88ab\u6a19\u8a18\uff1b\u60e1\u6027\u816b\u7624\u6709 2 \u9846\u5224\u70ba\u9670\u6027\uff0c19 \u9846\u88ab\u6a19\u8a18\u3002ROC \u66f2\u7dda\u7dca\u8cbc\u5de6\u4e0a\u89d2\uff0c\u9762\u7a4d\u662f 0.99"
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
# 模型在 57 筆當中答對 55 筆，準確率是 0.965。換另外 57 顆腫瘤，就會得到另一個數字，所以要說明它可能差多遠。**95% 信賴區間**（confidence interval）是與這個結果相容的真實值範圍；它的計算方式能在大約 95% 的測試集上涵蓋真實值。
#
# 對於「`n` 個當中有 `k` 個」這種比例，**Wilson 區間**（Wilson interval）是個好方法。它絕不會超出 0 到 1，計數很小時也很可靠。SciPy 的 [`binomtest`](https://docs.scipy.org/doc/scipy/reference/generated/scipy.stats.binomtest.html) 就能算。

# %%
interval = binomtest(k=55, n=57).proportion_ci(method="wilson")
print(f"accuracy {55 / 57:.3f}, 95% interval {interval.low:.3f} to {interval.high:.3f}")

# %% [markdown]
# 模型究竟是每九次錯一次，還是每一百次錯一次，這次測試分辨不出來。
#
# **先猜猜看**：敏感度的區間會比較寬，還是比較窄？

# %% alt="\u4e09\u500b\u4f30\u8a08\u503c\u548c\u5b83\u5011\u7684 95% Wilson \u5340\u9593\u3002\u6e96\u78ba\u7387\u662f 57 \u7b46\u4e2d\u7684 55 \u7b46\uff0c\u5340\u9593\u5f9e 0.88 \u5230 0.99\u3002\u654f\u611f\u5ea6\u662f 21 \u7b46\u4e2d\u7684 19 \u7b46\uff0c\u5f9e 0.71 \u5230 0.97\u3002\u7279\u7570\u5ea6\u662f 36 \u7b46\u4e2d\u7684 36 \u7b46\uff0c\u5f9e 0.90 \u5230 1"
draw.intervals(confusion_matrix(y_test, test_predicted))


# %% [markdown]
# 比較寬。一個指標的 `n` 是它自己的分母，而敏感度只靠 21 例癌症撐著。良性的資料再多，也不會讓這個區間變窄。另外請注意，即使 36 筆全對，真正的特異度仍有可能低到 0.90。
#
# 誠實的報告會列出計數、估計值和區間：「在 57 顆保留的（held-out）腫瘤上，模型找到了 21 例癌症中的 19 例（敏感度 0.90，95% 區間 0.71 到 0.97），對 36 顆良性腫瘤則沒有任何誤報。」
#
# ### 練習 5.8：你要報告的數字
#
# 請寫出 `final_sensitivity(model, X_train, X_test, y_train, y_test)`。`model` 是你最後選定、尚未擬合的分類器。資料都是 NumPy 陣列，標籤是 0 和 1，其中 1 是陽性。測試資料至少有一筆陽性，但可能沒有陰性。
#
# 請用全部的訓練資料擬合 `model` 或它的副本，再用測試資料評估它的 `predict`。回傳三個數字 `sensitivity, low, high`：敏感度，以及用 `binomtest` 算出的敏感度 95% Wilson 區間的兩端。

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
progress()
