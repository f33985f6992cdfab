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
# Set-up: run this cell first. It installs nothing where the course is present.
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
# ### 練習 7.1：解讀曲線
#
# 請撰寫 `pick_from_curve(values, val_scores)`。`values` 是一個串列，裝著某個超參數試過的數值，順序不一定。`val_scores` 是一張 NumPy 表格，每個值一列，每一折一欄。請回傳**平均**分數最高的那個值。如果有好幾個值的平均並列最高，就回傳在 `values` 裡排最前面的那一個。有些指標可能是負的，所以分數介於 -1 到 1 之間。
#
# 當 `values = [2, 5]`、`val_scores = [[0.5, 1.0], [0.8, 0.9]]` 時，結果是 5。
#
# 這一題和其他每個練習都一樣，請不要改動傳進來的輸入。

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
# 小樹用 340 筆資料，並沒有比用 20 筆好，訓練分數還一路往驗證分數下滑。SVC 則持續從新資料中得到好處。模型在新資料上的表現，很少能勝過在自己訓練資料上的表現，所以上面那條線就像是下面那條線的天花板。
#
# ### 選擇題 7.2
#
# 用 5,000 筆資料時，某個模型的訓練準確率是 0.81，驗證準確率是 0.80。兩者從 1,000 筆起就一直持平。你需要達到 0.90。下一步怎麼做最有希望？
#
# - **(a)** 再蒐集 5,000 筆同類的資料。
# - **(b)** 把模型變簡單，讓它不再過度擬合。
# - **(c)** 改用十折做交叉驗證，不用五折。
# - **(d)** 試試更有彈性的模型，或尋找新的特徵（feature）。

# %%
q_level_learning_curve = "?"

# %%
check("q_level_learning_curve")

# %% [markdown]
# ## 自己動手做網格搜尋
#
# SVC 有兩個重要的超參數。`C` 是在一筆訓練資料上犯錯的代價，`gamma` 則決定邊界可以彎得多急。調高任何一個，模型都會變得更有彈性。
#
# 要試一種設定，先用 [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html) 做一份尚未擬合的副本，用 `set_params` 修改它，再交給 [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html)。在 Pipeline 裡，設定的名稱要寫成 `step__parameter`，和[第 4 章](04_pipeline.ipynb)一樣。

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
# ### 練習 7.3：你自己的網格搜尋
#
# 請撰寫 `grid_by_hand(model, grid, X, y, cv)`，試過網格裡的每個候選模型，再回傳最好的一個。
#
# - `model` 是尚未擬合的分類器或 Pipeline。請讓它保持未擬合，也不要改動它原來的設定。
# - `grid` 是一個字典，把這個模型的一個或多個參數名稱，各自對應到一個裝著待試值的串列。每個候選模型就是 `model` 套上這些值的一種組合，其他設定維持原樣。
# - `X` 和 `y` 是 NumPy 陣列，`cv` 是切分器（splitter）。候選模型的分數，是它在 `cv` 各折上準確率的平均。
#
# 請回傳 `best_params, best_score`：優勝者（winner）的組合（一個字典）和它的分數。第一名不會出現同分（tie）。以上面四個候選模型為例，用 `svm`、訓練資料和 `folds`，結果是 `{"svc__C": 100, "svc__gamma": 0.001}` 和大約 0.972。
#
# 請**自己動手算**（by hand），在這裡是指不能使用 scikit-learn 的搜尋類別，例如 `GridSearchCV`。`ParameterGrid` 和 `cross_val_score` 則可以用。
#
# 回饋裡可能會出現一個玩具分類器 `CutRule`，把它當成一般的分類器就好。某一欄（`column`）的值大於 `cut` 時，它就預測 1；設定 `invert=True` 時則相反。它還會記住訓練資料的標籤，所以拿訓練資料來評分永遠是滿分。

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
# 這總共花了 12 × 5 次擬合，外加一次重新擬合。`cv_results_` 保存了每一個分數，值得看一看。如果優勝者落在網格的邊緣，就表示該把網格擴大。我們的優勝者在內部，附近還有好幾格緊追在後。
#
# 因為我們沒有另外指定，優勝者是**準確率**最高的那一個。搜尋也接受 `scoring`，和[第 5 章](05_metrics.ipynb)的 `cross_val_score` 一樣。
#
# **先猜猜看**：三個指標會選出同一個優勝者嗎？

# %%
for metric_name in "accuracy", "roc_auc", "precision":
    by_metric = GridSearchCV(svm, svm_grid, scoring=metric_name, cv=folds).fit(X_train, y_train)
    found = cross_val_score(by_metric.best_estimator_, X_train, y_train, scoring="recall", cv=folds)
    print(f"{metric_name:9} {by_metric.best_score_:.3f}, recall {found.mean():.2f}", end=", ")
    print(by_metric.best_params_)

# %% [markdown]
# 三個指標各選各的。AUC 偏好隔壁的一格。精確率（precision）選的卻是表格裡最差的一格：這個模型從不誤報，但只找得到 22% 的惡性腫瘤。你要求什麼，搜尋就給你什麼，所以請根據模型的用途，**先選好指標再搜尋**。本章繼續使用準確率，因為它最容易解讀。
#
# 把搜尋和 Pipeline 組合起來時，有兩種常見的錯法。第一種會直接跳出錯誤訊息：網格的鍵少了步驟（step）名稱。

# %%
try:
    GridSearchCV(svm, {"C": [1, 10]}, cv=folds).fit(X_train, y_train)
except ValueError as error:
    print(str(error).partition("(")[0])

# %% [markdown]
# `C` 屬於某個步驟，而不屬於 Pipeline。鍵的寫法是步驟名稱、兩個底線，再接參數。`svm.get_params()` 會列出所有有效的鍵。別忘了，[`make_pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.make_pipeline.html) 是用小寫的類別名稱為每個步驟命名。
#
# 第二種則無聲無息：把搜尋放在 Pipeline **裡面**，當成最後一個步驟。為了看看它的害處，我們拿 2,000 欄合成的雜訊（synthetic noise），用 [`SelectKBest`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.SelectKBest.html) 留下最好的 20 欄。
#
# 下面第一個版本把我們的搜尋接在特徵挑選之後。第二個版本把特徵挑選加進 `svm` 的步驟，再把這個較長的 Pipeline 當成搜尋要調校的 `estimator`。
#
# **先猜猜看**：兩個版本都用了 Pipeline。兩者的分數都會在 0.5 左右嗎？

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
# ### 選擇題 7.6
#
# 用你的全部資料做搜尋，選出了 `C=10`，`best_score_` 是 0.91。對同一個搜尋做巢狀交叉驗證，得到 0.88、0.90 和 0.83，這三折依序選出 `C=1`、`C=100` 和 `C=10`。你該用哪個模型，又該報告多少準確率？
#
# - **(a)** 用 `C=10`，報告 0.91。
# - **(b)** 用 `C=10`，報告 0.87。
# - **(c)** 用 `C=100`，報告 0.90。
# - **(d)** 都不用，等各折的選擇一致再說。
# - **(e)** 用 `C=10`，報告 0.83。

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
# SVC 贏了 13 次切分，輸了 6 次。要判斷差值的平均可不可信，我們需要它的**標準誤**（standard error），也就是這種平均和真實值之間通常差多遠。如果有 $J$ 個彼此獨立的值，樣本標準差（sample standard deviation）是 $s$，標準誤就是 $s / \sqrt{J}$。平均加減兩個標準誤，大致就是 95% 區間。（如果少到只有五個值，就需要將近三個標準誤。）SciPy 的 `sem` 算的就是這個標準誤。

# %%
gaps = svm_scores - knn_scores
naive_error = sem(gaps)

print(f"SVC ahead by {gaps.mean():.4f} ± {2 * naive_error:.4f}")

# %% [markdown]
# 這個區間不包含零，所以 SVC 似乎比較好。但是有個地方不對勁。把分折重複一千次，$s / \sqrt{J}$ 就會縮到幾乎是零，可是我們連一個新的腫瘤都沒看到。
#
# ## 各折並不獨立
#
# 這 30 次切分反覆使用同樣的 426 筆資料。任兩次切分的訓練資料大部分都相同，而且每筆資料都被拿來驗證六次。如果這批資料剛好對某個模型有利，那麼每一次重複都會對它有利。
#
# Nadeau 和 Bengio 提出了一種校正方法：加上一個不管重複多少次都不會縮小的項。這一項由單次切分的驗證資料筆數和訓練資料筆數構成：
#
# $$\text{標準誤} = s \, \sqrt{\frac{1}{J} + \frac{n_\text{驗證}}{n_\text{訓練}}}$$
#
# 分成五折、$J = 30$ 時，根號的部分是 $\sqrt{1/30 + 1/4} = 0.532$。未校正的（naive）公式在這個位置是 $\sqrt{1/30} = 0.183$，所以在這裡，校正後的標準誤是原來的 2.9 倍。
#
# 我們可以在已知真相的情況下，測試這兩個公式。模擬兩個實力完全相同的模型：對任何一筆資料，它們各有 80% 的機率答對。用 500 個合成的資料集各做一次。
#
# **先猜猜看**：可靠的 95% 區間，應該只在大約 5% 的資料集裡判出贏家。未校正的區間，判出贏家的比例會是多少？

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
# ### 選擇題 7.9
#
# 你用 300 筆資料，分 5 折、重複 10 次，還是無法確定兩個模型哪個比較好。怎麼做最能幫你分出高下？
#
# - **(a)** 再蒐集比現在多好幾倍的資料。
# - **(b)** 把這五折重複 1,000 次，而不是 10 次。
# - **(c)** 每個模型各自重新打亂再分折。
# - **(d)** 一直換種子，直到區間不包含零。

# %%
q_settle_comparison = "?"

# %%
check("q_settle_comparison")

# %% [markdown]
# ### 簡答題 7.10
#
# 某個團隊用 `GridSearchCV`，在 150 位病人的資料上試了 400 個候選模型，得到的 `best_score_` 是 0.88。為了保險，他們把同一批病人重新打亂分折，再對 `best_estimator_` 執行 `cross_val_score`，得到 0.86。「這些折是新的，所以 0.86 是誠實的分數。」請說明你為什麼懷疑這個說法，以及他們應該怎麼做。請在引號之間寫三到四句話。

# %%
w_new_folds_same_rows = """

"""

# %%
check("w_new_folds_same_rows")

# %% [markdown]
# ## 重點整理
#
# - 驗證曲線告訴你模型是擬合不足還是過度擬合。學習曲線告訴你更多資料有沒有幫助。
# - Pipeline 要放在搜尋裡面，網格的鍵要寫成 `step__parameter`。`scoring` 決定搜尋要追求什麼。
# - `best_score_` 是用來做選擇的。要報告的分數，必須來自沒有參與選擇的資料：測試集，或巢狀交叉驗證的外層折。
# - 對測試資料重抽樣，就能為任何指標算出區間。
# - 在相同的切分上比較模型，並且記得：切分變多，不等於資料變多。
#
# **延伸閱讀**。Gavin Cawley 與 Nicola Talbot，"On over-fitting in model selection and subsequent selection bias in performance evaluation"，*Journal of Machine Learning Research* 11 (2010)。James Bergstra 與 Yoshua Bengio，"Random search for hyper-parameter optimization"，同一份期刊，13 (2012)。Claude Nadeau 與 Yoshua Bengio，"Inference for the generalization error"，*Machine Learning* 52 (2003)。還有 scikit-learn 的[調校指南](https://scikit-learn.org/stable/modules/grid_search.html)。
#
# 有一個設定我們還沒調校：把分數變成決定的閾值（threshold）。那是[第 8 章](08_thresholds.ipynb)的主題。

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
