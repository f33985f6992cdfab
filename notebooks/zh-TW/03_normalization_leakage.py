# %% [markdown]
# # 3. 正規化與資料洩漏
#
# 拿一張全是亂數的表格，再替每一列隨機貼上標籤（label）。這裡面沒有東西可學，所以任何模型都贏不了丟硬幣。可是，只要兩行再普通不過的 scikit-learn，就能在這種表格上得到 0.88 的交叉驗證（cross-validation）準確率（accuracy）。程式不會報錯，而且同樣的失誤也出現在已發表的研究裡。
#
# 問題不在模型，也不在[第 2 章](02_cross_validation.ipynb)的交叉驗證，而在資料的前處理（preprocessing）。我們從最常見的前處理談起：把各欄調到同一個尺度。讀完這一章，你將能夠：
#
# - 挑選縮放器（scaler），並正確地用在它沒見過的資料上；
# - 把模型連同前處理一起做交叉驗證；
# - 分辨哪些步驟會讓分數虛高，並測試自己的程式碼有沒有這些問題。

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

from course_utils import set_language

set_language("zh-TW")

# %%
import warnings

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.preprocessing import MinMaxScaler, Normalizer, RobustScaler, StandardScaler

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import normalization_leakage as draw

# %% [markdown]
# ## 尺度不同的欄
#
# 照例先把測試集（test set）放到一旁。[`train_test_split`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.train_test_split.html) 保留乳癌資料的 10%，並且做了分層（stratified），讓兩部分的惡性（malignant）比例都在 37% 左右。

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)

class_counts = pd.DataFrame({"train": np.bincount(y_train), "test": np.bincount(y_test)})
class_counts.set_axis(["benign", "malignant"])

# %% [markdown]
# 接著看看 30 欄裡的其中三欄。

# %%
some_columns = ["mean smoothness", "mean texture", "area error"]
X_train[some_columns].agg(["min", "median", "max"]).round(2)

# %% [markdown]
# 平滑度（smoothness）的變動幅度大約只有十分之一個單位，面積誤差（area error）的變動卻有好幾百。這不代表哪一欄比較重要，只是單位不同罷了。面積誤差還有**離群值**（outlier），也就是離其他值都很遠的值：它的最大值是中位數的 20 倍以上。
#
# 很多模型都在乎尺度。要計算各列之間距離的模型，幾乎只受數字大的那幾欄左右。一步一步搜尋係數的模型，遇到某些係數必須比其他係數大上幾千倍時，也會很吃力。（決策樹（decision tree）倒是不在乎，因為它只用到同一欄裡各個值的大小順序。）
#
# 我們直接拿原始的欄來試試 [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)，用 [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html) 評分，並由 [`StratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedKFold.html) 切成五折（fold）。它會印出一長串警告，所以我們把警告攔下來，只印出名稱。

# %%
cv = StratifiedKFold(5, shuffle=True, random_state=0)

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always", ConvergenceWarning)
    raw_scores = cross_val_score(LogisticRegression(), X_train, y_train, cv=cv)

print(*{w.category.__name__ for w in caught if w.category is ConvergenceWarning})
print(f"accuracy on raw columns: {raw_scores.mean():.3f}")

# %% [markdown]
# [`ConvergenceWarning`](https://scikit-learn.org/stable/modules/generated/sklearn.exceptions.ConvergenceWarning.html) 的意思是：係數還沒穩定下來，搜尋的步數就用完了。你可以讓它多走幾步，但更好的辦法是把各欄調到共同的尺度。這叫做**縮放**（scaling），寬鬆一點也稱為**正規化**（normalization）。
#
# ## 縮放器也會學習
#
# [`MinMaxScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.MinMaxScaler.html) 最容易想像。它把每一欄的最小值變成 0、最大值變成 1，其餘的值按比例對應。和所有縮放器一樣，它分兩步運作。第一步是**擬合**（fit）：`fit` 從你給它看的那些列學到幾個數字，並且存起來。

# %%
patients = pd.DataFrame({"age": [20, 30, 60], "weight": [50, 100, 70]})
min_max = MinMaxScaler().fit(patients)

print("smallest:", min_max.data_min_, " largest:", min_max.data_max_)

# %% [markdown]
# 第二步是**轉換**（transform）：`transform` 把存好的數字套用到任何資料上，自己什麼都不學。它回傳的是 NumPy 陣列。（`fit_transform` 則是對同一批資料連做這兩步。）

# %%
min_max.transform(patients).round(2)

# %% [markdown]
# 30 歲位在 20 到 60 之間四分之一的地方，所以變成 0.25。
#
# **先猜猜看**：來了一位新病人，80 歲，體重 45 公斤。縮放器會把她的資料變成多少？

# %%
min_max.transform(pd.DataFrame({"age": [80], "weight": [45]})).round(2)


# %% [markdown]
# 兩個值都落在 0 到 1 之外，而這是對的。這個範圍只保證適用於擬合縮放器時用的那些列。1.5 告訴模型一件事實：她比模型見過的任何人都年長。
#
# ### 練習 3.1：用舊尺度縮放新資料
#
# 請撰寫 `min_max_new_rows(X_train, X_new)`。兩個參數都是二維 NumPy 陣列，具有相同的欄，內容可能是浮點數或整數。`X_train` 的每一欄都至少有兩個不同的值。只回傳轉換後的 `X_new`，結果要和「在 `X_train` 上擬合的 `MinMaxScaler`」轉換出來的一樣。
#
# 若 `X_train = [[20], [30], [60]]`、`X_new = [[40], [80]]`，結果是 `[[0.5], [1.5]]`。
#
# 請**自己動手算**，在這一章的意思是函式裡不能使用 `sklearn.preprocessing`。不論是這一題還是其他題，都不要改動傳進來的陣列。

# %%
def min_max_new_rows(X_train, X_new):
    # Your code here
    ...


# %%
check("min_max_new_rows")

# %% [markdown]
# ## 四種縮放器
#
# 有三種縮放器的做法都是：每一欄先減去一個數，再除以另一個數。差別只在於它們學的是哪兩個數。減去平均數或中位數，叫做**置中**（centring）。
#
# | 縮放器 | 減去 | 除以 |
# |---|---|---|
# | [`StandardScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.StandardScaler.html) | 平均數 | 標準差 |
# | `MinMaxScaler` | 最小值 | 最大值減最小值 |
# | [`RobustScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.RobustScaler.html) | 中位數 | **四分位距**（interquartile range），也就是中間一半的值所涵蓋的寬度 |
#
# 第四種是 [`Normalizer`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.Normalizer.html)，名字最吸引人，做的卻是另一回事。它把每一**列**除以該列的長度，也就是該列到原點的距離。
#
# **先猜猜看**：這四種裡，哪一種受面積誤差的離群值影響最大？

# %% alt="\u4e94\u5f35\u5e73\u5747\u7d0b\u7406\u5c0d\u9762\u7a4d\u8aa4\u5dee\u7684\u6563\u5e03\u5716\u3002\u539f\u59cb\u8cc7\u6599\u548c\u7d93\u904e standard\u3001min-max\u3001robust \u7e2e\u653e\u7684\u8cc7\u6599\uff0c\u9ede\u7fa4\u5f62\u72c0\u90fd\u76f8\u540c\uff0c\u53ea\u6709\u5ea7\u6a19\u8ef8\u4e0a\u7684\u6578\u5b57\u4e0d\u540c\uff1bNormalizer \u5247\u628a\u6bcf\u500b\u9ede\u90fd\u79fb\u5230\u4e00\u6bb5\u5713\u5f27\u4e0a"
pair = X_train[["mean texture", "area error"]]
scalers = [StandardScaler(), MinMaxScaler(), RobustScaler(), Normalizer()]

draw.side_by_side(pair, y_train, {type(s).__name__: s.fit_transform(pair) for s in scalers})

# %% [markdown]
# 請看座標軸。三種逐欄處理的縮放器都保留了點群的形狀，而且沒有一種會移除離群值。
#
# - `MinMaxScaler` 受害最深。一個極端值就決定了尺度，大部分的面積誤差被擠到 0.1 以下，紋理（texture）卻散布在整個範圍。
# - `StandardScaler` 通常是首選，不過離群值確實會撐大它的標準差。
# - `RobustScaler` 的數字取自資料的中段。一般的資料在兩欄上的分散程度差不多，離群值則依然遠在外面。
# - `Normalizer` 把每一列都放到一個圓上。它保留同一列裡各個值的比例，卻丟掉整列的大小。這適合長短不一的文件裡各個詞的出現次數，但不適合腫瘤。
#
# ### 選擇題 3.2
#
# 某一欄記錄了 1,000 位成人的身高，單位是公尺，其中有一筆把 1.75 誤打成 175，而你沒有發現。哪一種縮放器處理其餘 999 筆身高的結果，和沒打錯時幾乎完全一樣？
#
# - **(a)** `StandardScaler`，因為 1,000 列裡的一列無足輕重。
# - **(b)** `MinMaxScaler`，因為結果仍然介於 0 到 1。
# - **(c)** 都不行，因為每一種都會從每一列學習。
# - **(d)** `RobustScaler`，因為它是從排序後位於中段的值學習的。

# %%
q_scaler_with_typo = "?"

# %%
check("q_scaler_with_typo")

# %% [markdown]
# ## 標準化
#
# `StandardScaler` 做的事叫做**標準化**（standardising）。每個值 $x$ 都會換算成「比該欄的平均數（mean）高出幾個標準差（standard deviation）」：
#
# $$z = \frac{x - \text{平均數}}{\text{標準差}}$$
#
# 自己寫的時候，有兩個細節要注意。下面這張小表格兩個都看得到。

# %%
ward = pd.DataFrame({"age": [20, 20, 60, 60], "floor": [3, 3, 3, 3]})
ward_scaler = StandardScaler().fit(ward)

pd.DataFrame({"pandas std()": ward.std(), "the scaler divides by": ward_scaler.scale_}).round(2)


# %% [markdown]
# 第一，標準差有兩種。兩種都是把各個值到平均數的距離平方後加總，做一次除法，再開根號。**母體標準差**（population standard deviation）除以列數 $n$，**樣本標準差**（sample standard deviation）則除以 $n - 1$。縮放器和 NumPy 用前者；pandas 用後者，除非你傳入 `ddof=0`。
#
# 第二，**常數欄**（constant column）的標準差是 0，不能拿來當除數。縮放器會改成除以 1，所以這一欄只會被置中。住在 5 樓（floor）的新病人，得到的值就是 2。
#
# ### 練習 3.3：自己動手標準化
#
# 請撰寫 `standardize(X_train, X_test)`，要**自己動手算**。兩個參數都是二維 NumPy 陣列，具有相同的欄，內容可能是浮點數或整數。用 `X_train` 裡每一欄的平均數和母體標準差，把兩個陣列都標準化後回傳，訓練資料在前。在 `X_train` 裡是常數的欄，在兩個陣列裡都只做置中。
#
# 若 `X_train = [[1, 7], [5, 7]]`、`X_test = [[4, 9]]`，結果是 `[[-1, 0], [1, 0]]` 和 `[[0.5, 2]]`。

# %%
def standardize(X_train, X_test):
    # Your code here
    ...


# %%
check("standardize")

# %% [markdown]
# ## 擬合一次，轉換全部
#
# 回到腫瘤資料。縮放器用訓練資料擬合，模型再用縮放後的結果擬合。

# %%
scaler = StandardScaler().fit(X_train)
model = LogisticRegression().fit(scaler.transform(X_train), y_train)

print(f"settled after {model.n_iter_[0]} of the {model.max_iter} steps allowed")

# %% [markdown]
# 警告消失了。從現在起，縮放器就是**模型的一部分**，因為那些係數只有在它的尺度上才有意義。
#
# 很多教學都忘了這一點，不管來的是什麼資料，一律呼叫 `fit_transform`。假設某間診所這週運氣很好，送來的腫瘤全是良性（benign）。我們借用測試集裡的 36 筆良性資料來扮演這一批。（只是看看，不會根據結果做任何選擇。）
#
# **先猜猜看**：如果這一批資料另外用一個自己的縮放器，會有幾筆被判為惡性？

# %%
good_week = X_test[y_test == 0]
with_old_scaler = model.predict(scaler.transform(good_week))
with_own_scaler = model.predict(StandardScaler().fit_transform(good_week))

print(f"the training scaler: {with_old_scaler.sum()} false alarms in {len(good_week)}")
print(f"a refitted scaler:   {with_own_scaler.sum()} false alarms in {len(good_week)}")


# %% [markdown]
# 這些病人有一半會被告知可能得了癌症。重新擬合（refit）把這一批的平均數移到 0，但對模型來說，0 代表**訓練資料**裡的平均腫瘤，它比典型的良性腫瘤還大。於是，比較大的良性腫瘤看起來就像惡性的。更糟的是，每位病人的結果，竟然取決於那一週還有誰來看診。
#
# ### 練習 3.4：修正每週報告
#
# 不管來的是哪些病人，這個函式每週判為陽性（flag）的比例都差不多。
#
# 請修正 `predict_batches(model, X_train, batches)`。`model` 已經擬合好了，用的是經 `StandardScaler` 標準化的 `X_train`，但那個縮放器沒有人留下來。`X_train` 是原始的二維陣列，其中沒有常數欄；`batches` 是一個串列，每個元素都是一批新資料的原始二維陣列。請回傳一個串列，每一批對應一個預測標籤的陣列。你可以使用 `StandardScaler`。

# %%
def predict_batches(model, X_train, batches):
    predictions = []
    for batch in batches:
        scaled = StandardScaler().fit_transform(batch)
        predictions.append(model.predict(scaled))
    return predictions


# %%
check("predict_batches")

# %% [markdown]
# ## 每一折各用一個縮放器
#
# 既然縮放器是模型的一部分，它就得遵守和模型一樣的規則：
#
# > **任何步驟都不能從將要用來評量它的資料中學習**。
#
# 違反這條規則就叫做**資料洩漏**（leakage）。保留的資料（held-out rows）裡的資訊滲進了訓練過程，分數就再也無法告訴你，模型遇到真正的新資料會表現如何。
#
# 在交叉驗證裡，每一列都有輪到被保留的時候。我們的 `scaler` 看過整個 `X_train`，等於看過每一折的驗證資料（validation rows）。**每一折都需要自己的縮放器**。

# %% alt="\u5169\u5f35\u5404\u6709\u4e94\u6298\u7684\u683c\u72c0\u5716\u3002\u5148\u7e2e\u653e\u6642\uff0c\u7e2e\u653e\u5668\u7684\u9577\u689d\u6a6b\u8de8\u6bcf\u4e00\u6298\u7684\u6240\u6709\u8cc7\u6599\uff0c\u9023\u9a57\u8b49\u8cc7\u6599\u4e5f\u5305\u542b\u5728\u5167\u3002\u5728\u6bcf\u4e00\u6298\u88e1\u9762\u7e2e\u653e\u6642\uff0c\u9577\u689d\u6703\u8df3\u904e\u8a72\u6298\u7684\u9a57\u8b49\u8cc7\u6599"
draw.what_the_scaler_sees()


# %% [markdown]
# 五個縮放器會產生五張略有不同的表格，每張表格只能用在自己那一折的評分。`cv=` 也接受由 `(train, val)` 配對組成的串列，所以串列裡只放一對，就只會評一折。

# %%
def score_one_fold(table, labels, fold, scoring="accuracy"):
    return cross_val_score(LogisticRegression(), table, labels, cv=[fold], scoring=scoring)[0]


scaled_inside = []
for train, val in cv.split(X_train, y_train):
    fold_scaler = StandardScaler().fit(X_train.iloc[train])
    scaled_inside.append(score_one_fold(fold_scaler.transform(X_train), y_train, (train, val)))

print(np.round(scaled_inside, 3), f"mean {np.mean(scaled_inside):.3f}")


# %% [markdown]
# 縮放把準確率從大約 0.95 提高到 0.977，錯誤少了一半以上。請注意，**轉換**驗證資料沒有問題，而且非做不可。不能看到它們的只有 `fit`。
#
# ### 練習 3.5：完整的迴圈
#
# 現在把一折裡發生的每件事都寫出來，而且要適用於任何分類器（classifier）。
#
# 請撰寫 `scaled_cv_scores(model, X, y, cv)`。`model` 是尚未擬合的分類器，`X` 是沒有常數欄的二維 NumPy 陣列，`y` 是由 0 和 1 組成的陣列。`cv` 是切分器（splitter），有可能是分層的。請依切分器的順序，回傳每一折的驗證準確率；標準化要在每一折裡面做，不能有任何洩漏。
#
# 迴圈要自己寫：不能使用 `cross_val_score` 和它的同類函式，也不能用 `score_one_fold`。你可以使用 `StandardScaler` 或你寫的 `standardize`，而 [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html) 能給你一份全新的模型副本。準確率請用模型的 `score` 或 [`accuracy_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.accuracy_score.html) 來算。檢查時會交給你一個小模型，它會記下自己看過哪些列。

# %%
def scaled_cv_scores(model, X, y, cv):
    # Your code here
    ...


# %%
check("scaled_cv_scores")

# %% [markdown]
# 真是麻煩。光是一個前處理步驟，你就有四個地方得挑對資料，而且就算挑錯，多半還是會得到一個看似可信的分數。真實的專案裡，這樣的步驟有好幾個。[第 4 章](04_pipeline.ipynb)會把這個迴圈交給函式庫。
#
# ## 洩漏的代價有多大？
#
# **先猜猜看**：我們故意違規，在分折之前就把整個 `X_train` 一次縮放好。分數會高出多少？

# %%
all_scaled = StandardScaler().fit_transform(X_train)
scaled_first = cross_val_score(LogisticRegression(), all_scaled, y_train, cv=cv)

print("inside each fold:", np.round(scaled_inside, 3), f"mean {np.mean(scaled_inside):.3f}")
print("before the folds:", np.round(scaled_first, 3), f"mean {np.mean(scaled_first):.3f}")

# %% [markdown]
# 一點也沒有變高。有三折完全一樣，另外兩折各多錯了一顆腫瘤。這可能只是這幾折的運氣，所以我們再重新分十次，逐折比較。

# %%
gains = []
for seed in range(1, 11):
    for fold in StratifiedKFold(5, shuffle=True, random_state=seed).split(X_train, y_train):
        honest_table = StandardScaler().fit(X_train.iloc[fold[0]]).transform(X_train)
        honest = score_one_fold(honest_table, y_train, fold)
        gains.append(score_one_fold(all_scaled, y_train, fold) - honest)

print(f"identical in {gains.count(0)} of {len(gains)} folds, mean gain {np.mean(gains):.4f}")


# %% [markdown]
# 在這份資料上，先縮放並沒有造成量得出來的傷害。512 列的平均數和其中 410 列的平均數幾乎一樣，而且縮放器從來不看標籤，所以能洩漏的東西很少。由此可知，**分數看起來可信，不代表程式碼沒有洩漏**。
#
# 真正危險的是「先處理、後切分」的習慣，因為換成別的步驟，同樣的習慣會釀成大禍。下面有三個例子，用的都是沒有東西可學的合成（synthetic）資料。
#
# ### 先挑選特徵
#
# [`SelectKBest`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.SelectKBest.html) 會留下最能區分類別（class）的 `k` 個欄，欄也稱為**特徵**（feature）。它和縮放器一樣有 `fit` 和 `transform`，但它的 `fit` 會讀取標籤。`selected_first` 裡面，就是本章開頭說的那兩行。

# %%
def selected_first(table, labels):
    best = SelectKBest(k=20).fit_transform(table, labels)
    return cross_val_score(LogisticRegression(), best, labels, cv=cv).mean()


def selected_inside(table, labels):
    scores = []
    for train, val in cv.split(table, labels):
        selector = SelectKBest(k=20).fit(table[train], labels[train])
        scores.append(score_one_fold(selector.transform(table), labels, (train, val)))
    return np.mean(scores)


# %% [markdown]
# 給這兩個函式 100 列資料，裡面的 5,000 個特徵全是雜訊（noise）。隨機挑一半的列，把標籤設為 1。

# %%
rng = np.random.default_rng(0)
noise = rng.normal(size=(100, 5000))
coin = rng.permutation(100) % 2

print(f"selected first:  {selected_first(noise, coin):.2f}")
print(f"selected inside: {selected_inside(noise, coin):.2f}")

# %% [markdown]
# 在 5,000 個隨機的欄裡，總有一些碰巧和標籤吻合。先挑選，找到的是在**全部** 100 列上最吻合的欄，連驗證資料也算在內。在每一折裡面挑選，找到的只是訓練資料裡的巧合，一遇到驗證資料就會露出馬腳。（丟硬幣 100 次猜中 56 次，是很平常的事。）
#
# 照理說，可以挑的欄越多，洩漏就越嚴重。我們試八種欄數，每一種都用五組隨機標籤。

# %%
label_sets = [coin] + [rng.permutation(coin) for _ in range(4)]
trials = pd.DataFrame(
    [
        (n, selected_first(noise[:, :n], labels), selected_inside(noise[:, :n], labels))
        for n in [20, 50, 100, 200, 500, 1000, 2000, 5000]
        for labels in label_sets
    ],
    columns=["features", "leaky", "honest"],
)

# %% [markdown]
# 左圖的每個小記號代表一組標籤，折線連起的是平均數。右圖顯示每個特徵碰巧和標籤有多吻合。拉動滑桿看看：最少要幾個特徵，有洩漏的（leaky）分數就能達到 0.7？為什麼特徵數是 20 時，兩個分數會一樣？（滑桿要在執行中的筆記本裡才能用，否則你只會看到它的初始位置。）

# %% alt="\u5de6\uff1a\u96dc\u8a0a\u7279\u5fb5\u5f9e 20 \u500b\u589e\u52a0\u5230 5,000 \u500b\u6642\uff0c\u6709\u6d29\u6f0f\u7684\u6e96\u78ba\u7387\u5f9e\u5927\u7d04 0.5 \u722c\u5347\u5230 0.84\uff0c\u8aa0\u5be6\u7684\u6e96\u78ba\u7387\u5247\u7dad\u6301\u5728 0.5 \u9644\u8fd1\u3002\u53f3\uff1a\u6bcf\u500b\u7279\u5fb5\u548c\u6a19\u7c64\u7684\u76f8\u95dc\u4fc2\u6578\uff0c\u88ab\u7559\u4e0b\u7684 20 \u500b\u7279\u5fb5\u4f4d\u5728\u5169\u7aef"
draw.noise_slider(trials, noise, coin)

# %% [markdown]
# 只有 20 個特徵時，全部都會留下，沒有挑選，也就無從洩漏。特徵越多，最幸運的 20 個就越極端。誠實的（honest）分數有高有低，只有 100 列時本來就會這樣，但它們不會往上爬。
#
# ### 先過取樣
#
# 某個類別很罕見時，大家常會對它做**過取樣**（oversample）：把這個類別的資料重複幾次，讓模型認真看待它。這裡的 500 列雜訊中，有 50 列屬於罕見類別，我們稱之為陽性（positive）。這些列每列再加八份副本，兩個類別就一樣多了。

# %%
rare = pd.DataFrame(rng.normal(size=(500, 10))).assign(label=rng.permutation(500) < 50)


def oversample(rows):
    bigger = pd.concat([rows] + [rows[rows["label"]]] * 8)
    return bigger.drop(columns="label"), bigger["label"]


# %% [markdown]
# 類別罕見時，準確率會誤導人，所以我們改用 [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html) 算出的 **AUC**（曲線下面積）。它的意思是：陽性和陰性（negative）資料各取一筆，模型給陽性那筆較高機率（probability）的可能性有多大。0.5 等於亂猜，1 則是完美。[第 5 章](05_metrics.ipynb)會再詳談。模型用的是 [`RandomForestClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.ensemble.RandomForestClassifier.html)，也就是隨機森林（random forest）。它由許多決策樹投票，很擅長記住個別的資料。

# %%
forest = RandomForestClassifier(n_estimators=25, random_state=0)
copied_first = cross_val_score(forest, *oversample(rare), cv=cv, scoring="roc_auc")

copied_inside = []
for train, val in cv.split(rare, rare["label"]):
    held_out = rare.iloc[val]
    forest.fit(*oversample(rare.iloc[train]))
    chances = forest.predict_proba(held_out.drop(columns="label"))[:, 1]
    copied_inside.append(roc_auc_score(held_out["label"], chances))

print(f"oversampled first:  {np.mean(copied_first):.2f}")
print(f"oversampled inside: {np.mean(copied_inside):.2f}")


# %% [markdown]
# 在雜訊上拿到滿分。同一列的副本被分到不同的折，所以森林會被問到它早已背起來的資料。正確的做法是只重複訓練資料。驗證資料代表實際使用的情況，而在實際使用時，罕見的類別依然罕見。
#
# 你還會遇到 imbalanced-learn 套件裡的 **SMOTE**。它不製作副本，而是在一筆罕見資料和它某個同類鄰居的連線上，造出新的資料。新資料和這兩筆都極為相似，所以規則不變：只能用每一折的訓練資料來造。
#
# ### 練習 3.6：修正過取樣
#
# 這個函式會建立要傳給 `cv=` 的各折。它不複製資料，而是重複資料的位置。它有洩漏。
#
# 請修正 `oversampled_folds(X, y, cv, copies)`。`X` 和 `y` 是 NumPy 陣列，`y` 由 0 和 1 組成，`cv` 是切分器，`copies` 是至少為 1 的整數。請回傳一個串列：`cv` 對原始資料切出的每一折，都對應一對 `(train_idx, val_idx)`，內容是 `X` 裡的位置。在 `train_idx` 裡，該折的每筆訓練資料若標籤是 1，總共要出現 `copies` 次，否則只出現一次，順序不拘。在 `val_idx` 裡，該折的每筆驗證資料各出現一次。
#
# 若 `y = [0, 1, 0, 1]`、`copies = 3`，則 `([2, 3], [0, 1])` 這一折會變成 `([2, 3, 3, 3], [0, 1])`。

# %%
def oversampled_folds(X, y, cv, copies):
    rows = np.repeat(np.arange(len(y)), np.where(y == 1, copies, 1))
    folds = []
    for train, val in cv.split(X[rows], y[rows]):
        folds.append((rows[train], rows[val]))
    return folds


# %%
check("oversampled_folds")

# %% [markdown]
# ### 先做目標編碼
#
# 模型需要數字，但像郵遞區號（postcode）這樣的欄，類目（category）太多，沒辦法讓每個類目各占一欄。**目標編碼**（target encoding）把每個類目換成該類目所有資料的標籤平均數。我們有 1,000 位顧客，標籤是隨機的，郵遞區號也是從 500 個裡隨機抽的。

# %%
customers = pd.DataFrame({"postcode": rng.integers(500, size=1000)})
customers["label"] = rng.integers(2, size=1000)


def encode_postcodes(learn_from):
    means = learn_from.groupby("postcode")["label"].mean()
    return customers["postcode"].map(means).fillna(0.5).to_frame()  # 0.5 for an unseen postcode


encoded_first, encoded_inside = [], []
for train, val in cv.split(customers, customers["label"]):
    from_all, from_train = encode_postcodes(customers), encode_postcodes(customers.iloc[train])
    encoded_first.append(score_one_fold(from_all, customers["label"], (train, val), "roc_auc"))
    encoded_inside.append(score_one_fold(from_train, customers["label"], (train, val), "roc_auc"))

print(f"encoded first:  {np.mean(encoded_first):.2f}")
print(f"encoded inside: {np.mean(encoded_inside):.2f}")

# %% [markdown]
# 一個郵遞區號大約只有兩位顧客，所以一筆資料編碼後的值，有很大一部分來自它自己的標籤。如果某個郵遞區號只有一位顧客，這個特徵**就是**標籤。我們沒有對郵遞區號呼叫任何 `fit`，但 `groupby` 照樣從中學到了東西。
#
# 即使放在每一折裡面做，訓練資料自己的標籤仍然混在它的特徵裡，模型會因此過度信任郵遞區號。實務上請用 [`TargetEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.TargetEncoder.html)，它的 `fit_transform` 會用其他列來替每一筆訓練資料編碼。它同樣要放在每一折裡面。
#
# 下面把四種洩漏放在一起看，其中特徵挑選的分數是五組標籤的平均。

# %% alt="\u6210\u5c0d\u7684\u9577\u689d\uff0c\u6bd4\u8f03\u6709\u6d29\u6f0f\u7684\u5206\u6578\u548c\u8aa0\u5be6\u7684\u5206\u6578\u3002\u7e2e\u653e\u7684\u5169\u689d\u5e7e\u4e4e\u4e00\u6a23\u3002\u6311\u9078\u7279\u5fb5\u3001\u904e\u53d6\u6a23\u548c\u76ee\u6a19\u7de8\u78bc\uff0c\u6709\u6d29\u6f0f\u7684\u9577\u689d\u90fd\u9060\u9ad8\u65bc 0.5\uff0c\u8aa0\u5be6\u7684\u9577\u689d\u5247\u63a5\u8fd1\u9019\u500b\u503c"
widest = trials[trials["features"] == 5000]
draw.leak_sizes(
    {
        "Scaling\n(tumours, accuracy)": (scaled_first, scaled_inside),
        "Selecting\n(noise, accuracy)": (widest["leaky"], widest["honest"]),
        "Oversampling\n(noise, AUC)": (copied_first, copied_inside),
        "Target encoding\n(noise, AUC)": (encoded_first, encoded_inside),
    }
)

# %% [markdown]
# 會釀成大禍的三個步驟，都會讀取標籤。不過，你不必逐一判斷每個步驟有多危險。只要問：它會不會把某一列的任何東西帶到另一列？不論那是一個平均數、挑了哪些欄，還是一整份副本。如果會，它就該放在每一折裡面做。
#
# ### 選擇題 3.7
#
# 下列哪一件事，可以在任何切分之前就對整張表格做，而不違反規則？
#
# - **(a)** 把每筆收入換成它的對數。
# - **(b)** 用年齡的中位數填補每個缺失的年齡。
# - **(c)** 刪掉和標籤最不相關的那些欄。
# - **(d)** 以該欄的第 99 百分位數為上限，把超過的收入壓到上限。

# %%
q_safe_before_split = "?"

# %%
check("q_safe_before_split")

# %% [markdown]
# ## 檢驗自己程式碼的兩個測試
#
# 用雜訊做實驗時，我們知道真正的分數是多少。在真實的專案裡你不會知道，而洩漏看起來就像成功。下面兩個測試不需要知道真正的分數。
#
# **打亂標籤**。在最一開始就打亂（shuffle），然後把整個分析重跑一次。打亂會切斷資料和標籤之間的所有關聯，所以誠實的分數一定會掉到亂猜的水準，頂多因運氣而有些出入。以準確率來說，這個水準最高可以到較大類別所占的比例。我們每個類別各取 50 顆腫瘤來試，把 30 個真實的欄藏在 5,000 個雜訊欄之中。（取對數可以壓低數字大的欄，這樣就不需要縮放器了。）

# %%
sample = y_train.groupby(y_train).head(50)
wide = np.hstack([np.log1p(X_train.loc[sample.index]), noise])
label_versions = {"real labels": sample.to_numpy(), "shuffled": rng.permutation(sample)}

pd.DataFrame(
    {
        name: {"leaky": selected_first(wide, labels), "honest": selected_inside(wide, labels)}
        for name, labels in label_versions.items()
    }
).round(2)

# %% [markdown]
# 用真實的標籤時，兩種分析看起來都不錯。標籤打亂之後，其中一種卻還是宣稱自己預測得出來。如果你自己的結果落在模糊地帶，就多打亂幾次再看。[`permutation_test_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.permutation_test_score.html) 可以替你做這件事，不過它只會重跑你交給它的模型，在那之前的步驟一概不會重跑。
#
# **竄改保留的資料**。把它們大幅竄改（tamper），重做一次前處理，再比較**訓練資料**。如果沒有任何步驟從保留的資料學習，訓練資料就不可能改變。連縮放造成的洩漏，這個測試都抓得到，而那是任何分數都沒能揭露的。

# %%
tampered = X.copy()
tampered.loc[X_test.index] *= 1000

for name, rows in {"all rows": X.index, "training rows": X_train.index}.items():
    before = StandardScaler().fit(X.loc[rows]).transform(X_train)
    after = StandardScaler().fit(tampered.loc[rows]).transform(X_train)
    print(f"scaler fitted on {name}:", "no change" if np.allclose(before, after) else "LEAK")


# %% [markdown]
# 剛才只改了測量值。目標編碼是透過標籤洩漏的，所以完整的測試要連標籤一起竄改。
#
# ### 練習 3.8：洩漏偵測器
#
# 請撰寫 `tampering_effect(prepare, X, y, train_idx, val_idx)`。`X` 是二維的 NumPy 浮點數陣列，`y` 是由 0 和 1 組成的陣列，最後兩個參數是由列的位置組成的陣列。有些列可能兩邊都不屬於。`prepare` 是別人寫的前處理程式碼。呼叫方式是 `prepare(X, y, train_idx)`，要傳入**整張**表格，它會以二維陣列回傳處理好的訓練資料。
#
# 請用原本的資料呼叫它一次，再用竄改過的版本呼叫一次。在竄改過的版本裡，`X` 在 `val_idx` 那些列的每個值都加上 100，那些列的標籤也要翻轉，1 變 0、0 變 1。請回傳一個數字：兩次結果中，對應元素之差的絕對值最大是多少。誠實的程式碼會得到 0。

# %%
def tampering_effect(prepare, X, y, train_idx, val_idx):
    # Your code here
    ...


# %%
check("tampering_effect")

# %% [markdown]
# ### 兩個測試都看不到的洩漏
#
# 這兩個測試檢查的都是你的程式碼，而且都假定你的分折沒有問題。回想一下[第 2 章的病人](02_cross_validation.ipynb#同一位受試者出現在兩邊)：每人有八筆很相似的資料，標籤則是擲硬幣決定的。我們再一次按列切分，而這是一種洩漏。
#
# **先猜猜看**：打亂標籤能揭露它嗎？

# %%
patient = np.repeat(np.arange(60), 8)
visits = rng.normal(size=(60, 5))[patient] + rng.normal(scale=0.15, size=(480, 5))
diagnosis = rng.integers(2, size=60)[patient]

for name, labels in {"real labels": diagnosis, "shuffled": rng.permutation(diagnosis)}.items():
    print(f"{name:<12} {cross_val_score(forest, visits, labels, cv=cv).mean():.2f}")

# %% [markdown]
# 分數掉到亂猜的水準，和誠實的分數沒有兩樣。打亂之後，同一位病人的各筆資料有了不同的標籤，洩漏的東西正好就這樣消失了。竄改也查不出什麼，因為沒有任何步驟從保留的資料學習。同一位受試者出現在兩邊、訓練資料裡混進未來，或某一欄在預測當下其實還不知道，這些情況兩個測試都看不到。要發現它們，你得追問資料是怎麼來的。
#
# ### 選擇題 3.9
#
# 你打亂標籤，把整個分析重跑一次，分數掉到了亂猜的水準。你的程式碼裡還可能有下列哪一種洩漏？
#
# - **(a)** 用所有的列，從 5,000 個特徵中挑出 20 個。
# - **(b)** 在分折之前，先用所有的列擬合縮放器。
# - **(c)** 在替隨機森林分折之前，先重複罕見類別的資料。
# - **(d)** 都不可能，因為只要有洩漏，分數就會居高不下。

# %%
q_shuffle_test_misses = "?"

# %%
check("q_shuffle_test_misses")

# %% [markdown]
# ### 簡答題 3.10
#
# 在那個用雜訊得到 0.88 的分析裡，從來沒有模型在自己擬合過的資料上評分。請說明 0.88 是從哪裡來的，以及要怎麼做才能得到誠實的分數。請在引號之間寫三到四句話。

# %%
w_skill_from_noise = """

"""

# %%
check("w_skill_from_noise")

# %% [markdown]
# ## 重點整理
#
# - 縮放器在 `fit` 裡學習，在 `transform` 裡套用。用訓練資料擬合它，把它和模型放在一起，其他資料一律只做轉換。
# - 一般會選 `StandardScaler`，而 `RobustScaler` 不怕離群值。`MinMaxScaler` 可能讓新資料落在 0 到 1 之外。`Normalizer` 縮放的是列，不是欄。
# - **任何步驟都不能從將要用來評量它的資料中學習**。做交叉驗證時，每個會學習的步驟都要放在每一折裡面。
# - 先縮放，很少會讓分數有多大變化。先挑選特徵、先過取樣或先做目標編碼，卻可能讓雜訊看起來像重大發現。
# - 分數沒辦法告訴你它自己誠不誠實。請打亂標籤，並竄改保留的資料來測試。這兩個測試都不會檢查分折的方式是否適合這份資料。
#
# **延伸閱讀**：scikit-learn 的[常見陷阱](https://scikit-learn.org/stable/common_pitfalls.html)和[前處理指南](https://scikit-learn.org/stable/modules/preprocessing.html)。Christophe Ambroise 與 Geoffrey McLachlan 的 "Selection bias in gene extraction on the basis of microarray gene-expression data"，*PNAS* 99（2002），在已發表的研究中發現了挑選特徵造成的洩漏。Sayash Kapoor 與 Arvind Narayanan 的 "Leakage and the reproducibility crisis in machine-learning-based science"，*Patterns* 4（2023），調查了洩漏至今仍有多普遍。
#
# 接下來，[第 4 章](04_pipeline.ipynb)會把前處理和模型合成一個物件，讓誠實的寫法同時也是簡短的寫法。

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
