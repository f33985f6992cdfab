# %% [markdown]
# # 8. 閾值與校準
#
# 某家工廠的瑕疵偵測器 AUC 有 0.94，98% 的零件都判斷正確，卻也放過了大部分的瑕疵品。我們不必更動任何一個分數，就能把它犯錯的成本降低 40% 以上，而它的準確率（accuracy）反而會**下降**。
#
# [第 6 章](06_roc_by_hand.ipynb)問的是分數排序排得好不好，這一章要談的是怎麼根據分數採取行動。學完之後，你將能夠：
#
# - 畫出精確率－召回率曲線（precision-recall curve），並說出它呈現了哪些 ROC 看不到的事；
# - 根據成本、要求的敏感度（sensitivity）或固定的處理量選擇閾值（threshold），而且不汙染測試資料；
# - 檢查 0.7 的分數是否真的代表 70%，如果不是就把它修好；
# - 把一個指標（metric）在多個類別上取平均，而不埋沒罕見的類別。

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

from course_utils import set_language

set_language("zh-TW")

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
# ## 漏掉大部分瑕疵的好模型
#
# 我們的工廠是合成的（synthetic），所以想驗證什麼說法，隨時都能生產新的零件。每個零件由三個感測器量測，瑕疵品（faulty，類別 1）的三個讀數通常都比良品（sound）高。**盛行率**（prevalence），也就是陽性（positive）資料所占的比例，是 2%。

# %%
def make_parts(n, seed, prevalence=0.02):
    rng = np.random.RandomState(seed)
    faulty = rng.permutation(np.arange(n) < round(n * prevalence)).astype(int)
    return rng.normal(size=(n, 3)) + 1.2 * faulty[:, np.newaxis], faulty


X_train, y_train = make_parts(10_000, seed=1)
X_val, y_val = make_parts(10_000, seed=2)
X_test, y_test = make_parts(10_000, seed=3)

# %% [markdown]
# 在做完所有選擇之前，測試資料都先封存不看。我們擬合（fit）一個 [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)，再用 [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html) 和 [`recall_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.recall_score.html) 在驗證資料上評估它。

# %%
detector = LogisticRegression().fit(X_train, y_train)
val_scores = detector.predict_proba(X_val)[:, 1]

print(f"AUC:      {roc_auc_score(y_val, val_scores):.2f}")
print(f"accuracy: {detector.score(X_val, y_val):.2f}")
print(f"recall:   {recall_score(y_val, detector.predict(X_val)):.2f}")

# %% [markdown]
# 排序很好。問題出在 `predict`，它以機率 0.5 為界。瑕疵實在太罕見，很少有零件「有瑕疵的機率**超過一半**」。0.5 並不是工廠裡任何人選的。想選個更好的值，得先看看有哪些選項。
#
# ## 精確率－召回率曲線
#
# 零件被判為陽性（flagged）之後，要由檢驗員來檢查。檢驗員有兩個問題，都在[第 5 章](05_metrics.ipynb)出現過。瑕疵品當中，我們抓到了多少比例？這是**召回率**（recall），也就是敏感度。警報當中，有多少比例是真的？這是**精確率**（precision）。
#
# $$\text{召回率} = \frac{\text{TP}}{\text{TP} + \text{FN}} \qquad \text{精確率} = \frac{\text{TP}}{\text{TP} + \text{FP}}$$
#
# 下面有八個零件，已經依分數排好。和第 6 章一樣，我們把閾值依序降到每一個分數，並把所有分數大於或等於閾值的資料判為陽性。
#
# **先猜猜看**：閾值一路往下降時，召回率絕不會下降。那精確率有可能上升嗎？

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
# 有可能。精確率遇到誤報（false alarm）就下降，遇到真正的瑕疵品又回升，所以通過這些點的**精確率－召回率曲線**呈鋸齒狀。最後一列把所有零件都判為陽性，它的精確率就是盛行率：8 個當中有 4 個。
#
# 這次沒有原點。一筆都不判為陽性時，精確率是 0 / 0。看看 [`precision_recall_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.precision_recall_curve.html) 怎麼處理這件事。

# %%
library_precision, library_recall, _ = precision_recall_curve(walk["faulty"], walk["score"])
print("recall:   ", library_recall.round(2).tolist())
print("precision:", library_precision.round(2).tolist())


# %% [markdown]
# 這就是我們的八個點，只是順序相反，後面再加上第九個點 (0, 1)。它不對應任何閾值，只是為了把圖畫完整。另外請注意，函式庫**先**回傳的是精確率。
#
# ### 練習 8.1：算出曲線
#
# 請**自己動手算**，寫出 `pr_points(y_true, scores)`。`y_true` 是由 0 和 1 組成的 NumPy 陣列，兩個類別都有。`scores` 是一個陣列，內容可以是任意實數，沒有特定順序，而且可能有同分（tie）。
#
# 回傳 `recall, precision` 兩個序列，每個相異的分數各一個點，由最高分排起。一筆資料的分數大於或等於該分數時，就會被判為陽性。不要多加任何點，也不要省略任何點。
#
# 若 `y_true = [0, 1, 1]`、`scores = [0.4, 0.9, 0.4]`，則 `recall` 是 `[0.5, 1]`，`precision` 是 `[1, 2/3]`。
#
# 在這一章，**自己動手算**表示函式裡不能使用 `sklearn.metrics`。每個練習都請不要更動傳入的陣列。

# %%
def pr_points(y_true, scores):
    # Your code here
    ...


# %%
check("pr_points")

# %% [markdown]
# ## 平均精確率
#
# **平均精確率**（average precision，AP）用一個數字總結整條曲線。在每個點，把召回率比前一個點**增加的量**，乘上**這個點**的精確率。召回率從 0 算起。最後把這些乘積加起來。

# %% alt="\u92f8\u9f52\u72c0\u7684\u7cbe\u78ba\u7387\uff0d\u53ec\u56de\u7387\u66f2\u7dda\u6709\u516b\u500b\u9ede\uff0c\u5e95\u4e0b\u662f\u56db\u500b\u9577\u65b9\u5f62\uff0c\u5bec\u5ea6\u90fd\u662f 0.25\uff0c\u9ad8\u5ea6\u5206\u5225\u662f 1.00\u30010.67\u30010.75 \u548c 0.57"
draw.steps(walk["recall"], walk["precision"])

# %% [markdown]
# 四個瑕疵品各讓召回率增加四分之一。所以在這裡，AP 就是每次找到瑕疵品那一刻的精確率的平均，名稱正是這麼來的。[`average_precision_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.average_precision_score.html) 算出來也一樣。

# %%
print(f"by hand: {(1 + 2 / 3 + 3 / 4 + 4 / 7) / 4:.3f}")
print(f"library: {average_precision_score(walk['faulty'], walk['score']):.3f}")

# %% [markdown]
# 第 6 章堅持要用梯形（trapezoid），這裡為什麼用長方形？因為精確率在兩點之間並不是沿直線變化。以一個毫無用處的模型為例，它給每個零件相同的分數。它真正的點只有 (1, 0.02)，梯形卻會把這個點連到函式庫虛構的 (0, 1)。

# %%
useless = np.zeros(len(y_val))
library_precision, library_recall, _ = precision_recall_curve(y_val, useless)

print(f"trapezoids:        {np.trapezoid(library_precision[::-1], library_recall[::-1]):.2f}")
print(f"average precision: {average_precision_score(y_val, useless):.2f}")


# %% [markdown]
# 梯形給了它 0.51。AP 給它的則是盛行率，亂猜本來就只值這麼多。
#
# ### 練習 8.2：把階梯加起來
#
# 請**自己動手算**，寫出 `ap_from_points(recall, precision)`。這兩個 NumPy 陣列存放曲線上的一個或多個點，順序和 `pr_points` 給的一樣。回傳平均精確率。
#
# 若 `recall = [0.5, 1]`、`precision = [1, 0.4]`，結果是 0.5 × 1 + 0.5 × 0.4 = 0.7。

# %%
def ap_from_points(recall, precision):
    # Your code here
    ...


# %%
check("ap_from_points")

# %% [markdown]
# ## 當陽性很罕見時
#
# 現在把同一個偵測器用在第二批零件上，這一批有一半是瑕疵品。
#
# **先猜猜看**：會改變的是 ROC 曲線、精確率－召回率曲線，還是兩者都會？

# %% alt="\u5de6\u5716\uff1a\u7455\u75b5\u7387 50% \u548c 2% \u7684 ROC \u66f2\u7dda\u5e7e\u4e4e\u91cd\u5408\u3002\u53f3\u5716\uff1a\u7cbe\u78ba\u7387\uff0d\u53ec\u56de\u7387\u66f2\u7dda\u5728\u7455\u75b5\u7387 50% \u6642\u5f88\u9ad8\uff0c\u5728 2% \u6642\u5247\u4f4e\u5f97\u591a"
X_half, y_half = make_parts(10_000, seed=4, prevalence=0.5)
half_scores = detector.predict_proba(X_half)[:, 1]

draw.two_views({"50% faulty": (y_half, half_scores), "2% faulty": (y_val, val_scores)})

# %% [markdown]
# ROC 的每個比率都是**單一**類別之內的比例，所以除了抽樣的雜訊（noise）之外，類別的組成不會影響它。精確率則混合了兩個類別。10% 的偽陽性率（false positive rate）在左圖看起來很小，在我們的工廠卻代表 980 次誤報，而瑕疵品總共才 200 個。
#
# 兩條曲線都沒有錯。ROC 描述的是模型的排序，精確率－召回率曲線描述的則是在某個盛行率下，這個模型實際用起來如何。圖中的點狀虛線代表亂猜：它的 AUC 在哪裡都是 0.5，AP 卻大約等於盛行率。報告 AP 時，一定要附上盛行率。
#
# ### 選擇題 8.3
#
# 一位同事為了「平衡類別」，拿測試集裡全部 200 個瑕疵品，加上從 9,800 個良品中隨機抽出的 200 個，來測試我們的偵測器。和完整的測試集相比，你預期會看到什麼？
#
# - **(a)** AUC 和 AP 都比原來高出很多。
# - **(b)** 兩者都差不多，因為模型沒有變。
# - **(c)** AUC 高出很多，AP 差不多。
# - **(d)** AP 高出很多，AUC 差不多。

# %%
q_balanced_test_ap = "?"

# %%
check("q_balanced_test_ap")


# %% [markdown]
# ## 根據成本選閾值
#
# 曲線列出了所有選項。要從中挑一個，還需要資料裡找不到的資訊：每種錯誤的成本（cost）。假設一次誤報的成本是 1，因為白白檢驗了一次；一次漏報（miss）的成本是 20，因為產品會被退貨。我們在驗證資料上試 99 個閾值。

# %% alt="\u6210\u672c\u96a8\u95be\u503c\u8b8a\u5316\u7684\u5716\u3002\u6210\u672c\u5148\u6025\u907d\u4e0b\u964d\uff0c\u5728 0.04 \u5230 0.10 \u4e4b\u9593\u5f62\u6210\u5e73\u5766\u7684\u8c37\u5e95\uff0c\u63a5\u8457\u4e0a\u5347\uff0c\u5230\u4e86\u9810\u8a2d\u7684 0.5 \u5df2\u7d93\u9ad8\u51fa\u8a31\u591a"
def factory_cost(y_true, y_pred):
    false_alarms = np.sum((y_pred == 1) & (y_true == 0))
    misses = np.sum((y_pred == 0) & (y_true == 1))
    return false_alarms + 20 * misses


costs = pd.Series({cut: factory_cost(y_val, val_scores >= cut) for cut in np.arange(1, 100) / 100})
draw.cost_curve(costs)

# %% [markdown]
# 成本最低的是 0.08，不過谷底很平，從 0.04 到 0.10 的表現都差不多。這和 0.5 差得很遠，稍微算一下就知道為什麼。假設某個零件有瑕疵的機率是 $p$。放行它的平均成本是 $20p$，把它判為陽性的平均成本是 $1 - p$。只要 $p$ 超過 1/21，也就是 0.048，判為陽性就比較划算。一般來說，如果正確的決定不花成本，最佳閾值就是：
#
# $$\frac{\text{誤報的成本}}{\text{誤報的成本} + \text{漏報的成本}}$$
#
# 所以 0.5 是兩種錯誤成本相同時的閾值。這個公式要求分數真的是機率，這一點我們稍後再談。用搜尋的方法，則任何分數都適用。
#
# 下一張圖是一個理想偵測器的理論曲線（沒有抽樣誤差），這個偵測器是針對 2% 的瑕疵率打造的。把漏報的成本調高，看看精確率怎麼被拿去換召回率。接著把它調回 20，再讓瑕疵變得更罕見或更常見。最佳閾值還會停在 0.048 嗎？（滑桿要在執行中的筆記本裡才能使用。）

# %% alt="\u7455\u75b5\u7387 2%\u3001\u6f0f\u5831\u6210\u672c 20 \u7684\u60c5\u6cc1\uff1a\u5de6\u5716\u662f\u6210\u672c\u96a8\u95be\u503c\u7684\u8b8a\u5316\uff0c\u6700\u4f4e\u9ede\u5728 0.048\uff1b\u53f3\u5716\u662f\u7cbe\u78ba\u7387\uff0d\u53ec\u56de\u7387\u66f2\u7dda\u4e0a\u5c0d\u61c9\u7684\u9ede"
draw.cost_sliders()


# %% [markdown]
# 不會。只有在當初設定的盛行率下，偵測器的分數才是真正的機率。瑕疵比較常見時，它的分數就偏低，閾值得跟著降低才補得回來。一個閾值只適用於一個模型、一個盛行率和一組成本。
#
# ### 練習 8.4：成本最低的閾值
#
# 固定的網格可能剛好跨過最佳閾值，而且還假設了分數介於 0 和 1 之間。請寫出 `cheapest_threshold(y_true, scores, cost_fp, cost_fn)`，傳入的陣列和 `pr_points` 的相同。每個偽陽性（false positive）的成本是 `cost_fp`，每個偽陰性（false negative）的成本是 `cost_fn`，兩者都是正整數。
#
# 候選值是每一個相異的分數，再加上一筆都不判為陽性的 `np.inf`。一筆資料的分數大於或等於閾值時，就會被判為陽性。回傳總成本最低的候選值。如果有好幾個的成本同樣最低，就回傳其中最高的候選值。你可以使用任何函式庫。
#
# 若 `y_true = [1, 0, 1]`、`scores = [0.2, 0.5, 0.8]`、`cost_fp = 1`、`cost_fn = 5`，則候選值 `np.inf`、0.8、0.5 和 0.2 的成本分別是 10、5、6 和 1。結果是 0.2。

# %%
def cheapest_threshold(y_true, scores, cost_fp, cost_fn):
    # Your code here
    ...


# %%
check("cheapest_threshold")

# %% [markdown]
# ## 讓函式庫來搜尋
#
# [`TunedThresholdClassifierCV`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.TunedThresholdClassifierCV.html) 不需要另外準備驗證資料。它在訓練資料內部做交叉驗證（cross-validation），留下在保留的各折（fold）上表現最好的閾值，再重新擬合模型。之後它的 `predict` 就會使用這個閾值。它追求的是分數最大，所以我們要告訴 [`make_scorer`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.make_scorer.html) 這個值越小越好。如果不指定 `scoring`，它會針對平衡準確率（balanced accuracy）來調校（tune），而不是針對我們的成本。

# %%
cost_scorer = make_scorer(factory_cost, greater_is_better=False)
tuned = TunedThresholdClassifierCV(LogisticRegression(), scoring=cost_scorer, cv=5)
tuned.fit(X_train, y_train)

print(f"threshold: {tuned.best_threshold_:.2f}")

# %% [markdown]
# 這個值落在同一個谷底，也很接近公式的結果。選擇已經做完，現在可以打開測試資料，拿它和預設值（default）比一比。

# %%
for name, classifier in ("default", detector), ("tuned", tuned):
    decisions = classifier.predict(X_test)
    print(
        f"{name:8} cost {factory_cost(y_test, decisions)}, "
        f"recall {recall_score(y_test, decisions):.2f}, "
        f"accuracy {np.mean(decisions == y_test):.2f}"
    )


# %% [markdown]
# 這兩行結果用的是同樣的機率。成本降低了 40% 以上，準確率卻也下降了，因為在準確率眼中，漏報和誤報的代價是一樣的。
#
# ## 閾值也是學來的
#
# 很多時候沒有人說得出成本是多少，有的只是一條規定：至少要抓到 90% 的瑕疵品。這時最佳閾值就是符合規定的閾值當中**最高**的那個，因為再往下降，只會徒增誤報。[`roc_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_curve.html) 會由高到低列出閾值，而 `np.argmax` 會找出第一個 `True`。

# %%
def threshold_for_90(y_true, scores):
    _, tpr, thresholds = roc_curve(y_true, scores, drop_intermediate=False)
    return thresholds[np.argmax(tpr >= 0.9)]


print(f"threshold: {threshold_for_90(y_val, val_scores):.3f}")


# %% [markdown]
# 我們很容易想直接從測試集的曲線上讀出這個閾值，再報告那一點的敏感度。過程中沒有擬合任何模型，所以感覺不像在訓練。我們就來試 200 次，每次用一小批 1,000 個零件，其中有 20 個瑕疵品。
#
# 每個閾值都量測三次：在選出它的那一批（same batch）上、在同樣大小的另一批（other batch）上，以及在 20,000 個新的瑕疵品上，最後這個結果幾乎就是真實值（truth）。
#
# **先猜猜看**：選出閾值的那一批，會報告出什麼數字？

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

# %% alt="200 \u6b21\u8a66\u9a57\u4e2d\uff0c\u5831\u544a\u7684\u654f\u611f\u5ea6\u8207\u771f\u5be6\u654f\u611f\u5ea6\u7684\u5c0d\u7167\u3002\u5728\u540c\u4e00\u6279\u4e0a\u91cf\u6e2c\u6642\uff0c\u4e0d\u8ad6\u771f\u5be6\u503c\u662f\u591a\u5c11\uff0c\u6bcf\u500b\u9ede\u90fd\u5728 0.90\u3002\u5728\u53e6\u4e00\u6279\u4e0a\u91cf\u6e2c\u6642\uff0c\u5404\u9ede\u6563\u5e03\u5728\u5c0d\u89d2\u7dda\u5468\u570d"
draw.reports(trials)


# %% [markdown]
# 不論真實值是多少，選出閾值的那一批每次都報告 0.90。這根本不是量測，只是把我們自己的要求原封不動地還給我們。另一批的結果雖然有雜訊，平均而言卻是對的，而且它有可能帶來壞消息。
#
# 閾值是一種超參數（hyperparameter），所以[第 2 章](02_cross_validation.ipynb)的規則同樣適用：**用訓練資料擬合，用驗證資料選擇，用測試資料量測**。用來做選擇的資料，也不可以是模型擬合過的。彈性大的模型遇到見過的陽性，給的分數會比新的陽性高，這樣選出來的閾值就會太高。
#
# 另外請注意，真實值的平均是 0.86。在 20 個瑕疵品上勉強達標的閾值，遇到新的瑕疵品通常就達不到。如果 90% 是一項承諾，就要把目標訂得更高，並收集更多陽性資料。
#
# ### 練習 8.5：修正報告
#
# 這個函式每一次都達到目標，從無例外，作者還為此很得意。請修正 `screening_report(model, train, val, test, target)`。
#
# `model` 是尚未擬合、具有 `predict_proba` 的分類器（classifier）。`train`、`val` 和 `test` 各是一對 NumPy 陣列 `(X, y)`，其中 `y` 同時含有 0 和 1。`target` 大於 0，且最大為 1。
#
# - 用訓練資料擬合這個模型或它的 [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html)，不可以用到其他任何資料。
# - 在驗證資料上敏感度至少為 `target` 的閾值當中，選出最高的一個。一筆資料屬於類別 1 的機率大於或等於閾值時，就會被判為陽性。
# - 回傳 `threshold, sensitivity, specificity`，其中敏感度和特異度（specificity）都要在測試資料上量測。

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
# ## 固定的處理量
#
# 有時候，限制來自時間。如果檢驗員每一批只能拆開 $k$ 個零件，就該拆分數最高的那 $k$ 個。其中瑕疵品所占的比例，稱為**前 $k$ 名精確率**（precision at k）。它只評估排序的最前段，因為真正會被處理的也只有這一段。
#
# **先猜猜看**：驗證用的這一批有 200 個瑕疵品。如果檢驗員拆開 200 個零件，會找到幾個？

# %%
ranked_labels = y_val[np.argsort(-val_scores)]

for capacity in 50, 200, 400:
    found = ranked_labels[:capacity].sum()
    print(f"open {capacity:3}: find {found:3}, precision {found / capacity:.1%}")

# %% [markdown]
# 雖然 AUC 有 0.94，找到的卻不到一半。不過這仍然遠勝過隨機抽檢，後者的精確率只有 2%。越往後檢驗，通常越難找到瑕疵品。請依照實際的處理量決定 $k$，報告時一併附上整批的數量和盛行率。

# %% [markdown]
# ## 0.7 真的代表 70% 嗎？
#
# 如果在模型給分接近 0.7 的所有資料當中，大約 70% 是陽性，而且其他每個分數也都如此，我們就說這個模型是**校準良好的**（calibrated）。前面的成本公式靠的就是這一點。
#
# 陽性很罕見時，一個常見的對策是 `class_weight="balanced"`，它在訓練時會把兩個類別當成一樣常見。看看它對分數有什麼影響。

# %%
weighted = LogisticRegression(class_weight="balanced").fit(X_train, y_train)
forecasts = {"weighted": weighted.predict_proba(X_val)[:, 1], "plain": val_scores}

for name, forecast in forecasts.items():
    print(f"{name:8} AUC {roc_auc_score(y_val, forecast):.2f}, mean score {forecast.mean():.2f}")

# %% [markdown]
# 排序並沒有變好，而加權（weighted）模型現在預期的瑕疵品數量，大約是實際的十倍。AUC 看不出這個問題。想看出來，就要依分數把資料放進幾個**分箱**（bin），再比較每個分箱的平均分數和陽性比例。[`calibration_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.calibration.calibration_curve.html) 做的就是這件事。`strategy="uniform"` 會產生等寬的分箱，`"quantile"` 則會產生資料筆數相同的分箱。

# %%
share_faulty, mean_score = calibration_curve(
    y_val, forecasts["weighted"], n_bins=5, strategy="uniform"
)
pd.DataFrame({"mean score": mean_score, "share faulty": share_faulty}).round(2)

# %% [markdown]
# 它認為機率大約 70% 的零件，每二十個才有一個是瑕疵品。把這兩欄分別當成橫軸和縱軸畫出來，就是**可靠度圖**（reliability diagram）。校準良好的模型會沿著對角線走。

# %% alt="\u5de6\u5716\u662f\u53ef\u9760\u5ea6\u5716\uff1a\u4e00\u822c\u6a21\u578b\uff08plain\uff09\u8cbc\u8fd1\u5c0d\u89d2\u7dda\uff0c\u52a0\u6b0a\u6a21\u578b\uff08weighted\uff09\u5247\u9060\u5728\u5c0d\u89d2\u7dda\u4e0b\u65b9\u3002\u53f3\u5716\u662f\u6bcf\u500b\u5206\u7bb1\u7684\u96f6\u4ef6\u6578\uff1b\u4e00\u822c\u6a21\u578b\u7684\u9ad8\u5206\u5206\u7bb1\u88e1\u96f6\u4ef6\u975e\u5e38\u5c11"
draw.reliability(y_val, forecasts)

# %% [markdown]
# 落在對角線下方，表示模型宣稱的陽性比實際的多。也別忘了看數量。一般（plain）模型的高分分箱裡零件很少，所以那裡的起伏可能只是偶然。
#
# 從數量還能看出一個盲點。一般模型的第一個分箱，裝了 10,000 個零件中的 9,794 個，而我們的閾值 1/21 就落在這個分箱裡。光憑一個點，看不出分數在**做決定的地方**準不準。陽性很罕見時，請改用筆數相同的分箱。

# %% alt="\u4e00\u822c\u6a21\u578b\u7684\u53ef\u9760\u5ea6\u5716\uff0c\u5171 25 \u500b\u5206\u7bb1\uff0c\u6bcf\u7bb1 400 \u500b\u96f6\u4ef6\uff0c\u5ea7\u6a19\u8ef8\u5728 0 \u9644\u8fd1\u653e\u5927\u3002\u5404\u9ede\u6cbf\u8457\u5c0d\u89d2\u7dda\u5206\u5e03\uff0c\u95be\u503c 0.048 \u5169\u5074\u7684\u9ede\u90fd\u5f88\u63a5\u8fd1\u5c0d\u89d2\u7dda"
bin_shares, bin_scores = calibration_curve(y_val, val_scores, n_bins=25, strategy="quantile")
draw.low_scores(bin_scores, bin_shares, threshold=1 / 21)


# %% [markdown]
# 現在閾值兩側都有點，而且都靠近對角線，所以這個模型可以放心套用成本公式。貼著底部的那些點不必擔心：這些分箱的 400 個零件裡，預期頂多一個左右的瑕疵品，常常一個也沒有。
#
# ### 練習 8.6：可靠度圖
#
# 請**自己動手算**，寫出 `reliability_points(y_true, probabilities, n_bins)`，這一題連 `calibration_curve` 也不能用。`y_true` 是由 0 和 1 組成的陣列，`probabilities` 陣列裡的數則介於 0 到 1（包含 0 和 1）。
#
# 把 0 到 1 的範圍切成 `n_bins` 個等寬的分箱。和函式庫一樣，剛好落在兩個分箱邊界上的值屬於**較低**的那一個，而 0 屬於第一個分箱。回傳 `predicted, observed`：每個分箱的平均機率和陽性比例，由最低的分箱排起。空的分箱要略過。
#
# 若 `y_true = [0, 1, 1]`、`probabilities = [0.1, 0.5, 0.8]`，分成兩個分箱，則 `predicted` 是 `[0.3, 0.8]`，`observed` 是 `[0.5, 1]`。

# %%
def reliability_points(y_true, probabilities, n_bins):
    # Your code here
    ...


# %%
check("reliability_points")

# %% [markdown]
# ## Brier 分數
#
# **Brier 分數**（Brier score）不必分箱，用一個數字就能評判機率的好壞。它是機率與標籤（label）之差的平方的平均，所以越低越好。預測機率為 0.9 時，如果零件是瑕疵品，這一項是 0.01；如果是良品，則是 0.81。
#
# 和準確率一樣，它也需要基準線（baseline）。我們給 [`brier_score_loss`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.brier_score_loss.html) 第三種預測：對每個零件都說 2%。

# %%
for name, forecast in (forecasts | {"constant": np.full(len(y_val), 0.02)}).items():
    print(f"{name:8} Brier {brier_score_loss(y_val, forecast):.3f}")

# %% [markdown]
# 常數（constant）預測的校準完美無缺，卻沒有提供任何個別零件的資訊，而它的 0.020 看起來還是很小。一般模型能贏過它，是因為除了校準良好，還能分辨零件的好壞：這兩件事 Brier 分數都會獎勵。加權模型則比一無所知還糟得多。
#
# 另一個常用來評估機率的分數是**對數損失**（log loss），也就是 [`log_loss`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.log_loss.html)，邏輯斯迴歸訓練時要降低的正是它。每筆資料貢獻 $-\ln p$，其中 $p$ 是模型給實際結果的機率，最後再取平均。一筆資料對 Brier 分數總和的貢獻最多是 1，在這裡卻沒有上限。假設某個顯示器把一般模型的分數四捨五入到小數點後一位。
#
# **先猜猜看**：這兩種分數，哪一種會受到影響？

# %%
rounded, constant = val_scores.round(1), np.full(len(y_val), 0.02)

for name, forecast in ("plain", val_scores), ("rounded", rounded), ("constant", constant):
    print(f"{name:8} Brier {brier_score_loss(y_val, forecast):.3f}", end=", ")
    print(f"log loss {log_loss(y_val, forecast):.2f}")
print(f"faulty parts rounded to 0: {y_val[rounded == 0].sum()}")

# %% [markdown]
# Brier 分數幾乎沒變。從對數損失來看，四捨五入後的預測卻比常數預測還差，因為它把 57 個真正的瑕疵品說成不可能有瑕疵。（函式庫會把 0 換成一個極小的數，否則損失會是無限大。）如果很小的機率也很重要，請優先使用對數損失。想用這兩種分數來搜尋，可以傳入 `scoring="neg_log_loss"` 或 `"neg_brier_score"`，它們會改變正負號，讓分數越高越好。
#
# 現在回到加權模型。[`CalibratedClassifierCV`](https://scikit-learn.org/stable/modules/generated/sklearn.calibration.CalibratedClassifierCV.html) 修復模型的方法，是學出一條遞增的曲線，把模型的分數對應到實際觀察到的陽性比例。這條曲線也是學來的，所以要用訓練資料中保留的各折來擬合。`method="sigmoid"` 擬合的是 S 形曲線。`method="isotonic"` 可以擬合任何往上爬的階梯，但需要比較多的資料，才不會跟著雜訊跑。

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
# AUC 沒有變，Brier 分數追平了一般模型，成本公式也又能用了。請先校準，再選閾值，因為校準會改變每個分數的意義。
#
# ### 選擇題 8.7
#
# 一個校準良好的模型，AUC 是 0.93。某個程式錯誤把它給出的每個機率都減半了。在新的資料上，你預期會看到什麼？
#
# - **(a)** AUC 不變，AP 也不變，但 Brier 分數變差。
# - **(b)** AUC 不變，AP 和 Brier 分數都變差。
# - **(c)** AUC 降低，因為現在達到 0.5 的資料變少了。
# - **(d)** Brier 分數變好，因為大部分的資料是陰性。

# %%
q_halved_probabilities = "?"

# %%
check("q_halved_probabilities")

# %% [markdown]
# ## 超過兩個類別
#
# 假設工廠現在還想知道瑕疵的**種類**。每個類別都有自己的召回率：把這個類別當成陽性，其餘全部當成陰性（negative）。下面有 100 個零件，還有一個模型，它找到了一半的刮痕（scratched），裂痕（cracked）則一個也沒找到。

# %%
actual = np.repeat(["sound", "scratched", "cracked"], [90, 6, 4])
called = np.repeat(["sound", "scratched", "sound"], [90, 3, 7])
pd.crosstab(actual, called, rownames=["actual"], colnames=["called"])

# %% [markdown]
# 要把三個召回率合成一個，常見的方法有兩種。
#
# - **巨觀平均**（macro average）先算出每個類別的指標，再直接取平均。每個**類別**的份量都一樣。
# - **微觀平均**（micro average）先把所有類別的計數加起來，再算一次指標。每一筆**資料**的份量都一樣。
#
# **先猜猜看**：哪一種會注意到裂痕被漏掉了？

# %%
print("cracked, scratched, sound:", recall_score(actual, called, average=None).tolist())
for average in "macro", "micro", "weighted":
    print(f"{average:8} {recall_score(actual, called, average=average):.2f}")


# %% [markdown]
# 微觀召回率是 100 個當中答對 93 個，其實就是準確率。每筆資料只有一個標籤時，微觀精確率和微觀 F1 也都等於準確率，因為每個錯誤既是某個類別的偽陰性，也是另一個類別的偽陽性。`"weighted"` 依類別的大小加權，對召回率來說，算出來又是準確率。
#
# 巨觀召回率就是平衡準確率，而它確實注意到了。當罕見的類別很重要時，請報告巨觀平均，並附上它背後各類別的數字。
#
# ### 練習 8.8：兩種平均
#
# 請**自己動手算**，寫出 `macro_micro_recall(y_true, y_pred)`。這兩個陣列存放的是標籤，可能是整數或字串，類別有兩個或更多。`y_pred` 裡的每個標籤都會出現在 `y_true` 裡，但某個類別可能從來沒被預測過。回傳 `macro, micro` 這兩個數。
#
# 若 `y_true = ["a", "a", "a", "b"]`、`y_pred = ["a", "a", "a", "a"]`，結果是 `0.5, 0.75`。

# %%
def macro_micro_recall(y_true, y_pred):
    # Your code here
    ...


# %%
check("macro_micro_recall")

# %% [markdown]
# ### 簡答題 8.9
#
# 某家銀行的詐騙偵測模型用 `class_weight="balanced"` 訓練，AUC 是 0.97。每 1,000 筆付款中有一筆是詐騙，而漏報一筆詐騙的成本是誤報的 99 倍。一位分析師套用成本公式，擋下所有分數在 0.01 以上的付款。請說明會出什麼問題、為什麼從 AUC 看不出來，以及你會怎麼做。請在引號之間寫三到四句話。

# %%
w_formula_on_weighted_scores = """

"""

# %%
check("w_formula_on_weighted_scores")

# %% [markdown]
# ## 重點整理
#
# - ROC 不受盛行率影響，精確率則取決於它。平均精確率要在符合實際的類別組成上量測，報告時附上盛行率。
# - 0.5 只是預設值。請根據成本、要求或處理量來選擇閾值。
# - 閾值是學來的。請用驗證資料或交叉驗證來選，**絕對不要用測試資料**。
# - 排序好不代表機率準。請看可靠度圖，並比較模型和常數預測的 Brier 分數或對數損失。
# - 微觀平均跟著大的類別走。巨觀平均讓罕見的類別也有同等的份量。
#
# **延伸閱讀**：Jesse Davis 與 Mark Goadrich 的 "The relationship between precision-recall and ROC curves"，*ICML*（2006）。Charles Elkan 的 "The foundations of cost-sensitive learning"，*IJCAI*（2001）。scikit-learn 的[調校閾值](https://scikit-learn.org/stable/modules/classification_threshold.html)和[校準](https://scikit-learn.org/stable/modules/calibration.html)兩份指南。
#
# 接下來，[第 9 章](09_capstone.ipynb)要把前八章學到的東西，用在真實的航班資料上。

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
