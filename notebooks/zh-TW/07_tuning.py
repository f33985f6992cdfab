# %% [markdown]
# # 7. 調校與比較
#
# 有個模型是用亂數訓練的，標籤（label）也是隨機分配的，根本沒有東西可學。每個分數都來自保留的資料（held-out rows），可是稍微調校（tuning）一下，交叉驗證（cross-validation）就報出 67% 的準確率（accuracy）。讀完這一章，你就會知道多出來的 17 個百分點是哪裡來的。
#
# 前六章談的是怎麼衡量模型。課程的第二部分要談怎麼根據這些衡量結果做選擇，又不被它們騙了。你將學會：
#
# - 從兩種曲線看出模型需要的是別的設定，還是更多資料；
# - 對整個 Pipeline 搜尋超參數（hyperparameter），並給結果一個誠實的分數；
# - 為任何指標（metric）加上區間，並判斷一個模型是不是真的勝過另一個。

# %%
# Set-up for Colab. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

from course_utils import set_language

set_language("zh-TW")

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
# ## 驗證曲線
#
# 超參數是由你決定、而不是由 `fit` 決定的設定。和[第 2 章](02_cross_validation.ipynb)一樣，我們先用 [`train_test_split`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.train_test_split.html) 把測試資料鎖起來，再用 [`StratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedKFold.html) 把其餘的資料分成幾折（fold），所有的選擇都在這些折上進行。這裡用的是乳癌的測量資料，惡性（malignant）是 1。

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(
    X.to_numpy(), y.to_numpy(), test_size=0.25, stratify=y, random_state=0
)
folds = StratifiedKFold(5, shuffle=True, random_state=0)

print(f"{len(y_train)} training rows, {len(y_test)} test rows")

# %% [markdown]
# 先從一個超參數開始：決策樹（decision tree）[`DecisionTreeClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.tree.DecisionTreeClassifier.html) 的深度。[`validation_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.validation_curve.html) 會對每個深度做一次交叉驗證，得出**驗證曲線**（validation curve）。每次擬合（fit）都評分兩次：一次用它自己的訓練資料，一次用它的驗證資料。
#
# **先猜猜看**：樹越來越深時，這兩個分數哪一個會持續上升？

# %% alt="\u6e96\u78ba\u7387\u96a8\u6a39\u7684\u6df1\u5ea6\u8b8a\u5316\u7684\u5716\uff0c\u6df1\u5ea6\u5f9e 1 \u5230 8\u3002\u8a13\u7df4\u6e96\u78ba\u7387\u5f9e 0.93 \u722c\u5347\u5230 1\u3002\u9a57\u8b49\u6e96\u78ba\u7387\u5f9e 0.89 \u5347\u5230\u6df1\u5ea6 3 \u6642\u7684\u7d04 0.92\uff0c\u4e4b\u5f8c\u6301\u5e73\uff0c\u5404\u6298\u7684\u5206\u6578\u5728\u5b83\u5468\u570d\u6563\u5f97\u5f88\u958b"
tree = DecisionTreeClassifier(random_state=0)
depths = [1, 2, 3, 4, 5, 6, 7, 8]
on_training, on_validation = validation_curve(
    tree, X_train, y_train, param_name="max_depth", param_range=depths, cv=folds
)
draw.depth_curve(depths, on_training, on_validation)

# %% [markdown]
# 在圖的左邊，兩個分數都低。這棵樹太簡單，連看過的資料都應付不了，我們說它**擬合不足**（underfit）。在右邊，訓練（training）分數達到 1，驗證（validation）分數卻停在 0.92 附近。多出來的深度只是在背資料：這棵樹**過度擬合**（overfit）了。
#
# 兩個結果各是一張表，每個深度一列（row），每一折一欄（column）。下面是驗證分數表的前幾列。注意看，同一個深度的各折分數差得有多遠。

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
# ## 學習曲線
#
# 更多資料會有幫助嗎？我們沒辦法拿比手上更多的資料來試，但可以少用一些，看看趨勢，這就是**學習曲線**（learning curve）。[`learning_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.learning_curve.html) 會從每個訓練折取出越來越大的一部分來訓練，驗證時則一律使用整個驗證折。
#
# 我們拿深度 1 的樹和支援向量分類器（support vector classifier）[`SVC`](https://scikit-learn.org/stable/modules/generated/sklearn.svm.SVC.html) 來比較。SVC 會在類別之間畫出一條平滑、彎曲的邊界。它靠的是各筆資料之間的距離，所以要放進 [`Pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.Pipeline.html)，接在 [`StandardScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.StandardScaler.html) 後面。

# %% alt="\u5169\u5f35\u5b78\u7fd2\u66f2\u7dda\u5716\uff0c\u8a13\u7df4\u8cc7\u6599\u5f9e 20 \u7b46\u5230 340 \u7b46\u3002\u6df1\u5ea6 1 \u7684\u6a39\uff0c\u9a57\u8b49\u6e96\u78ba\u7387\u4e00\u76f4\u5728 0.89 \u9644\u8fd1\uff0c\u8a13\u7df4\u6e96\u78ba\u7387\u5247\u5f80\u5b83\u4e0b\u964d\u3002SVC \u7684\u9a57\u8b49\u6e96\u78ba\u7387\u5f9e 0.94 \u5347\u5230 0.98"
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
# ## 自己動手做網格搜尋
#
# SVC 有兩個重要的超參數。`C` 是在一筆訓練資料上犯錯的代價，`gamma` 則決定邊界可以彎得多急。調高任何一個，模型都會變得更有彈性。
#
# 要試一種設定，先用 [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html) 做一份尚未擬合的複本，用 `set_params` 修改它，再交給 [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html)。在 Pipeline 裡，設定的名稱要寫成 `step__parameter`，和[第 4 章](04_pipeline.ipynb)一樣。

# %%
for C in [1, 100]:
    for gamma in [0.001, 0.1]:
        trial = clone(svm).set_params(svc__C=C, svc__gamma=gamma)
        accuracy = cross_val_score(trial, X_train, y_train, cv=folds).mean()
        print(f"C {C:<4} gamma {gamma:<6} {accuracy:.3f}")

# %% [markdown]
# `C` 是 1 時，較大的 `gamma` 比較好；`C` 是 100 時，卻是較小的比較好。所以我們不能一次只調一個，必須嘗試各種組合。每一種組合是一個**候選模型**（candidate），在同樣的折上把它們全部試一遍，就是**網格搜尋**（grid search）。
#
# 網格要寫成一個字典，每個值都是串列。不管有幾個超參數，[`ParameterGrid`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.ParameterGrid.html) 都能把候選模型一一列出來。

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
# ## 對整個 Pipeline 搜尋
#
# [`GridSearchCV`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.GridSearchCV.html) 會替你跑那個迴圈。接著，它用拿到的全部資料**重新擬合**（refit）優勝者，存成 `best_estimator_`。搜尋物件自己的 `predict` 和 `score`，用的就是這個模型。
#
# 換一個資料集，合適的 `C` 和 `gamma` 可能差上一千倍，所以我們以十倍為間隔來試。

# %% alt="\u56db\u500b C \u503c\u548c\u4e09\u500b gamma \u503c\u7684\u5e73\u5747\u9a57\u8b49\u6e96\u78ba\u7387\u8868\u3002\u6700\u597d\u7684\u662f 0.981\uff0c\u4f4d\u5728 C \u70ba 10\u3001gamma \u70ba 0.01 \u7684\u90a3\u4e00\u683c\u3002\u53e6\u5916\u6709\u56db\u683c\u9054\u5230 0.969 \u4ee5\u4e0a\uff0c\u6700\u5dee\u7684\u662f 0.709"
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
# Pipeline 會依序擬合各個步驟。在第一個版本裡，特徵挑選只擬合一次，用的是全部的資料，之後搜尋才把資料切成幾折。這正是[第 3 章](03_normalization_leakage.ipynb)的資料洩漏（leakage），搜尋等於是根據有洩漏的分數在挑優勝者。**誰負責分折，誰就放在最外層**。
#
# ### 練習 7.4：修正搜尋
#
# [`KNeighborsClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.neighbors.KNeighborsClassifier.html) 會讓距離最近的 `n_neighbors` 筆訓練資料投票。下面的函式建立了一個搜尋，用來找出這個數字。它執行起來不會出現錯誤訊息，卻有洩漏。
#
# 請修正 `neighbour_search(scaler, ks, cv)`。`scaler` 是尚未擬合的縮放器（scaler），`ks` 是串列，裝著 `n_neighbors` 要試的值，`cv` 是切分器。請回傳一個**尚未擬合**的 `GridSearchCV`：它要在 `cv` 的各折上，以準確率來比較這些值，而且 `scaler` 在每一折都要用該折的訓練資料從頭擬合。分類器和搜尋的其他所有設定，都請維持預設值。檢查器會用它自己的資料擬合你的搜尋，再讀取 `cv_results_`。

# %%
def neighbour_search(scaler, ks, cv):
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, cv=cv)
    return make_pipeline(scaler, search)


# %%
check("neighbour_search")

# %% [markdown]
# ## 隨機搜尋
#
# 網格膨脹得很快：五個超參數各試四個值，就有 1,024 個候選模型。[`RandomizedSearchCV`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.RandomizedSearchCV.html) 讓你指定候選模型的數量 `n_iter`，每一個都隨機抽出，這就是**隨機搜尋**（random search）。SciPy 的 `loguniform` 讓每一段十倍的範圍都有相同的機會，所以抽到 0.1 到 1 之間，和抽到 10 到 100 之間一樣頻繁。

# %% alt="\u5169\u5f35 C \u5c0d gamma \u7684\u5716\uff0c\u5ea7\u6a19\u8ef8\u662f\u5c0d\u6578\u523b\u5ea6\u3002\u7db2\u683c\u7684 12 \u500b\u5019\u9078\u6a21\u578b\u6392\u6210\u56db\u6b04\u4e09\u5217\u3002\u96a8\u6a5f\u7684 12 \u500b\u5019\u9078\u6a21\u578b\u56db\u8655\u6563\u5e03\uff0c\u5404\u6709\u81ea\u5df1\u7684 C \u548c gamma\u3002\u5169\u908a\u7684\u512a\u52dd\u8005\u90fd\u5728 C \u70ba 10\u3001gamma \u70ba 0.01 \u9644\u8fd1"
ranges = {"svc__C": loguniform(0.1, 100), "svc__gamma": loguniform(0.001, 0.1)}
random_search = RandomizedSearchCV(svm, ranges, n_iter=12, cv=folds, random_state=0)
random_search.fit(X_train, y_train)

draw.candidates({"Grid": grid_search, "Random": random_search})


# %% [markdown]
# 花同樣的成本，網格只試了三個 `gamma` 值，隨機搜尋卻試了十二個。當超參數很多、真正重要的卻只有少數幾個時，這就很划算。在這裡，兩邊的最佳分數大約只差 426 筆中的一筆，不足以讓我們偏好任何一方。
#
# ## 最佳分數好過頭了
#
# 你可能很想直接報告 `best_score_`，畢竟它是在保留的折上量出來的。來看本章開頭的那個實驗：60 筆合成的雜訊，配上打亂（shuffle）的標籤。
#
# 設定 `max_features=1` 時，樹每次分岔都會隨機挑一欄，所以每個 `random_state` 都會長出不同的樹。沒有哪個種子（seed）真的比別的好，但我們偏要「調校」它。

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
# **先猜猜看**：優勝者在 5,000 筆同類的新資料上會得幾分？其他 29 個候選模型剛才又得了幾分？

# %% alt="\u4e09\u5341\u500b\u5019\u9078\u6a21\u578b\u4f9d\u4ea4\u53c9\u9a57\u8b49\u6e96\u78ba\u7387\u756b\u6210\u5806\u758a\u7684\u9ede\uff0c\u6563\u5e03\u5728 0.5 \u5468\u570d\u3002\u512a\u52dd\u8005\u5728\u6700\u53f3\u908a\uff0c\u4f4d\u65bc 0.67\u3002\u4e00\u689d\u7dda\u6a19\u51fa\u5b83\u5728\u65b0\u8cc7\u6599\u4e0a\u7684\u6e96\u78ba\u7387\uff0c\u5927\u7d04\u662f 0.5"
on_new_rows = lottery.score(*noise(5000, seed=100))
draw.lottery(lottery.cv_results_["mean_test_score"], on_new_rows)

# %% [markdown]
# 每個候選模型的分數，都是它真正的準確率 0.5，再加上一點運氣。挑最高分，挑到的只是最好的運氣，而運氣帶不到新資料上。沒有任何一棵樹是用自己的訓練資料評分的，但優勝者確實是驗證資料**選**出來的，而選擇也是一種學習。
#
# 所以 `best_score_` 是**偏樂觀的**（optimistic）：平均而言，它高於優勝者應得的分數。資料越少、候選模型彼此差異越大，情況就越嚴重。請用它來做選擇；要報告的分數，則必須來自沒有參與選擇的資料。對我們的 SVC 來說，那就是測試資料。現在是我們第一次用它，也是唯一的一次。

# %%
correct = grid_search.predict(X_test) == y_test

print(f"best_score_: {grid_search.best_score_:.3f}")
print(f"test rows:   {correct.mean():.3f} ({correct.sum()} of {len(correct)})")

# %% [markdown]
# 測試分數比較低。不過，單獨一個小測試集（test set）也有它自己的運氣，所以這個差距量不出樂觀的程度。要量出來，我們需要很多個測試集。
#
# ## 巢狀交叉驗證
#
# 把「先搜尋，再重新擬合優勝者」想成一次很長的 `fit`，我們就能像對待其他模型一樣，對它做交叉驗證。**外層**（outer）迴圈保留一個測試折。搜尋在剩下的資料上跑自己的**內層**（inner）各折，挑出優勝者並重新擬合。最後，再用測試折為這個優勝者評分。

# %% alt="\u5916\u5c64\u5171\u4e09\u8f2a\uff0c\u6bcf\u4e00\u8f2a\u5404\u4fdd\u7559\u4e0d\u540c\u7684\u4e09\u5206\u4e4b\u4e00\u8cc7\u6599\u4f86\u6e2c\u8a66\u3002\u5728\u7b2c\u4e00\u8f2a\uff0c\u5176\u9918\u4e09\u5206\u4e4b\u4e8c\u88ab\u5207\u6210\u4e09\u500b\u5167\u5c64\u6298\uff0c\u7528\u4f86\u9078\u51fa\u512a\u52dd\u8005\uff1b\u512a\u52dd\u8005\u518d\u7528\u9019\u4e09\u5206\u4e4b\u4e8c\u91cd\u65b0\u64ec\u5408\uff0c\u4e26\u7528\u4fdd\u7559\u7684\u4e09\u5206\u4e4b\u4e00\u8a55\u5206"
draw.nested_folds()


# %% [markdown]
# 這就是**巢狀交叉驗證**（nested cross-validation）。搜尋本身也是估計器（estimator），所以呼叫一次就能完成。下面的函式會對同一個搜尋算出兩個數字：`best_score_` 和巢狀分數。只跑一次證明不了什麼，所以我們重複十二次：雜訊（noise）用十二組不同的資料，腫瘤（tumours）資料則用十二種打亂方式來分折。這需要幾秒鐘。

# %%
def both_scores(model, grid, X, y, seed):
    splitter = StratifiedKFold(3, shuffle=True, random_state=seed)
    search = GridSearchCV(model, grid, cv=splitter)  # the inner folds
    nested = cross_val_score(search, X, y, cv=splitter).mean()  # the outer folds
    return {"best_score_": search.fit(X, y).best_score_, "nested": nested}


# %% alt="\u5169\u5f35\u5716\uff0c\u5404\u6709\u5341\u4e8c\u689d\u5f9e\u6700\u4f73\u5206\u6578\u9023\u5230\u5de2\u72c0\u5206\u6578\u7684\u7dda\u3002\u5728\u96dc\u8a0a\u4e0a\uff0c\u9019\u4e9b\u7dda\u9661\u964d\uff0c\u6700\u5f8c\u6563\u5e03\u5728 0.5 \u5468\u570d\u3002\u5728\u816b\u7624\u8cc7\u6599\u4e0a\uff0c\u4ee5\u76f8\u540c\u7684\u523b\u5ea6\u4f86\u770b\uff0c\u5b83\u5011\u5e7e\u4e4e\u662f\u6c34\u5e73\u7684"
seeds_grid = {"random_state": range(8)}
small_grid = {"svc__C": [1, 10], "svc__gamma": [0.01, 0.03]}

on_noise = [both_scores(random_tree, seeds_grid, *noise(60, seed), seed) for seed in range(12)]
on_tumours = [both_scores(svm, small_grid, X_train, y_train, seed) for seed in range(12)]
draw.optimism({"Noise, 60 rows": on_noise, "Tumours, 426 rows": on_tumours})


# %% [markdown]
# 在雜訊上，光是八個候選模型，就能把 `best_score_` 抬到遠高於 0.5，巢狀（nested）分數則散布在真實值周圍。在腫瘤資料上，樂觀的程度很小，比換一種打亂方式造成的變動還小。資料有好幾百筆，候選模型又只有相似的四個，就沒有多少運氣可挑。你遇到的是哪一種情況，要量過才知道。
#
# 外層各折可能挑出不同的優勝者，這沒有關係。巢狀分數屬於整套**流程**，而不屬於某一種設定。要得到你實際要用的模型，就用全部的資料，把同樣的搜尋再跑一次。
#
# ### 練習 7.5：修正巢狀迴圈
#
# 這個函式有外層迴圈，所以看起來像巢狀交叉驗證。沒有任何優勝者是用它最後一次擬合所用的資料來評分的。可是在雜訊上，它和 `best_score_` 一樣，把模型說得好像真有本事。
#
# 請修正 `nested_scores(search, X, y, outer)`。`search` 是尚未擬合的 `GridSearchCV`，以準確率評分，並且有自己的內層折。`X` 和 `y` 是 NumPy 陣列，`outer` 是切分器。請回傳 `scores, winners` 這兩個序列，每個外層折依序各占一項：前者是該折的優勝者重新擬合後，誠實的準確率；後者是記錄該優勝者設定的字典。`search` 本身必須維持尚未擬合。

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
# ## 自助法區間
#
# 調校後的 SVC 在 143 筆測試資料中答對了 138 筆。換成另外 143 個腫瘤，就會得到另一個數字。可能差多少呢？[第 5 章](05_metrics.ipynb)有一個適用於比例的公式，但很多指標沒有簡單的公式可用。**自助法**（bootstrap）則完全不需要公式。
#
# 我們沒辦法從真實世界抽出新的測試集，所以改從手上這一個來抽。一份**重抽樣**（resample）的筆數和原本的資料一樣多，抽法是**取後放回**（with replacement）：同一筆資料可能出現不只一次，也可能完全沒出現。

# %%
rng = np.random.RandomState(1)
for _ in range(3):
    print(*sorted(rng.choice(list("ABCDEFGH"), size=8, replace=True)))

# %% [markdown]
# 為許多份重抽樣評分，再把結果中最低的 2.5% 和最高的 2.5% 切掉，剩下的範圍就是 95% **百分位數區間**（percentile interval）。模型不用重新擬合。如果指標是準確率，只要拿記錄各筆資料是否答對的那個陣列來重抽樣就行了。

# %% alt="2,000 \u4efd\u91cd\u62bd\u6a23\u7684\u6e96\u78ba\u7387\u76f4\u65b9\u5716\uff0c\u9ad8\u5cf0\u5728 0.965 \u9644\u8fd1\uff0c\u865b\u7dda\u6a19\u51fa 95% \u5340\u9593\u7684\u5169\u7aef"
resampled = rng.choice(correct, size=(2000, len(correct)), replace=True).mean(axis=1)
ends = np.quantile(resampled, [0.025, 0.975])

print(f"accuracy {correct.mean():.3f}, 95% interval {ends[0]:.3f} to {ends[1]:.3f}")
draw.resamples(resampled, ends)


# %% [markdown]
# 這個區間大約有六個百分點寬，遠大於網格裡最好的幾格之間的差距。它涵蓋的，是這一個擬合好的模型在測試資料上的運氣，而且假設各筆資料彼此獨立。它也需要有夠多答錯的資料才可靠。這裡只錯了五筆，區間就有點太樂觀：第 5 章的 Wilson 區間是從 0.921 到 0.985。如果測試得了滿分，每份重抽樣也都會是滿分，區間就縮成一個點。單純的比例，請優先使用 Wilson 區間。
#
# ### 練習 7.7：適用於任何指標的區間
#
# 請撰寫 `bootstrap_interval(metric, y_true, scores, n_resamples, level, seed)`。`y_true` 和 `scores` 是 NumPy 陣列，每筆測試資料各占一項。`metric(y_true, scores)` 會回傳一個數，就像 `roc_auc_score` 那樣。`level` 是一個比例，例如 0.95 或 0.8。
#
# 請從這些資料抽出 `n_resamples` 份重抽樣，並對每一份呼叫 `metric`。每筆資料都要保有自己的標籤和分數。回傳 `low, high`，也就是一個百分位數區間，涵蓋所有結果正中間、比例為 `level` 的那一段。用哪一種亂數產生器（generator）都可以，只要抽到什麼是由 `seed` 決定的就好。你不必處理重抽樣裡只有一個類別的情況。請**自己動手算**，也就是不能使用 SciPy 的 `bootstrap`。

# %%
def bootstrap_interval(metric, y_true, scores, n_resamples, level, seed):
    # Your code here
    ...


# %%
check("bootstrap_interval")

# %% [markdown]
# ## 比較兩個模型
#
# 在這些腫瘤資料上，SVC 比最近鄰（nearest neighbours）好嗎？我們讓兩者都維持預設值。（如果是調校過的模型，就要拿整個搜尋來比，這樣它的分數才是巢狀的。）
#
# 不管對哪個模型來說，有些切分（split）就是比較難。所以要讓兩個模型使用**相同**的切分，再把每次切分的兩個分數相減。這叫做**成對**（paired）比較。固定了 `random_state` 的 [`RepeatedStratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.RepeatedStratifiedKFold.html)，每回使用都會產生同樣的 30 次切分。

# %% alt="\u5de6\u5716\uff1aSVC \u548c\u6700\u8fd1\u9130\u5728 30 \u6b21\u5207\u5206\u4e0a\u7684\u6e96\u78ba\u7387\uff0c\u5169\u8005\u5f80\u5f80\u540c\u5347\u540c\u964d\u3002\u53f3\u5716\uff1a30 \u500b\u5dee\u503c\uff0c13 \u500b\u5927\u65bc\u96f6\uff0c11 \u500b\u7b49\u65bc\u96f6\uff0c6 \u500b\u5c0f\u65bc\u96f6"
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

# %% alt="\u5169\u500b\u5be6\u529b\u76f8\u540c\u7684\u6a21\u578b\uff0c\u5728\u524d 25 \u500b\u8cc7\u6599\u96c6\u4e0a\u7684\u5dee\u503c\u5340\u9593\u3002\u672a\u6821\u6b63\u7684\u5340\u9593\u5f88\u77ed\uff0c\u6709\u8a31\u591a\u4e0d\u5305\u542b\u96f6\u3002\u6821\u6b63\u5f8c\u7684\u5340\u9593\u5927\u7d04\u662f\u4e09\u500d\u9577\uff0c\u5e7e\u4e4e\u5168\u90fd\u8de8\u904e\u96f6"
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
# 在將近一半的資料集裡，未校正的區間找到了根本不存在的贏家。這裡沒有訓練任何東西，所以單單重複使用驗證資料，就足以造成這種結果。這個校正只是經驗法則。在這裡，校正後的（corrected）區間稍微偏保守，但換成訓練出來的模型，往哪一邊偏都有可能。現在回到我們那兩個真正的模型。

# %%
print(f"SVC ahead by {gaps.mean():.4f} ± {2 * 2.9 * naive_error:.4f}")


# %% [markdown]
# 這次，零明顯落在區間之內。這並不表示兩個模型一樣好，只表示 426 個腫瘤分不出它們的高下。照實這麼說，再根據其他理由來選擇，例如速度快或簡單。
#
# ### 練習 7.8：差距和它的誤差
#
# 請撰寫 `corrected_gap(scores_a, scores_b, n_train, n_val)`。這兩個 NumPy 陣列是兩個模型在相同切分上的分數，順序也相同，而且至少有兩次切分。每次切分有 `n_train` 筆訓練資料和 `n_val` 筆驗證資料。
#
# 請回傳 `gap, standard_error`：「A 的分數減去 B 的分數」的平均，以及這個平均校正後的標準誤。公式裡的 $s$ 是這些差值的樣本標準差，也就是除以 $J - 1$ 的那一種。
#
# 當 `scores_a = [0.9, 0.8, 0.7]`、`scores_b = [0.6, 0.7, 0.5]`、`n_train = 30`、`n_val = 20` 時，結果是 `0.2, 0.1`。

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
from course_utils import progress, set_language

set_language("zh-TW")
progress()
