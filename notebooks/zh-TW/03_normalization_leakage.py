# %% [markdown]
# # 3. 正規化與資料洩漏
#
# 拿一張全是亂數的表格，再替每一列隨機貼上標籤（label）。這裡面沒有東西可學，所以任何模型都贏不了丟硬幣。可是，只要兩行再普通不過的 scikit-learn，就能在這種表格上得到 0.88 的交叉驗證（cross-validation）準確率（accuracy）。程式不會報錯，而且同樣的失誤也出現在已發表的研究裡。
#
# 問題不在模型，也不在[第 2 章](02_cross_validation.ipynb)的交叉驗證，而在資料的前處理（preparation）。我們從最常見的前處理談起：把各欄調到同一個尺度。讀完這一章，你將能夠：
#
# - 挑選縮放器（scaler），並正確地用在它沒見過的資料上；
# - 把模型連同前處理一起做交叉驗證；
# - 分辨哪些步驟會讓分數虛高，並測試自己的程式碼有沒有這些問題。

# %%
# Set-up for Colab. It installs nothing where the course is present.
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
# 很多模型都在乎尺度。要計算各列之間距離的模型，只聽得見數字大的那幾欄。一步一步搜尋係數的模型，遇到某些係數必須比其他係數大上幾千倍時，也會很吃力。（決策樹（decision tree）倒是不在乎，因為它只用到同一欄裡各個值的大小順序。）
#
# 我們直接拿原始的欄來試試 [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)，用 [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html) 評分，並由 [`StratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedKFold.html) 切成五折（fold）。它會發出一長串抱怨，所以我們把警告攔下來，只印出名稱。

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
# ## Four scalers
#
# Three scalers subtract one number from each column and divide by another. They differ only in
# which two numbers they learn. Subtracting the mean or the median is called **centring**.
#
# | Scaler | Subtracts | Divides by |
# |---|---|---|
# | [`StandardScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.StandardScaler.html) | the mean | the standard deviation |
# | `MinMaxScaler` | the minimum | the maximum minus the minimum |
# | [`RobustScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.RobustScaler.html) | the median | the **interquartile range**, the width of the middle half of the values |
#
# The fourth,
# [`Normalizer`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.Normalizer.html),
# has the most inviting name and does a different job. It divides each **row** by that row's
# length, its distance from the origin.
#
# **Predict:** which of the four will be hurt most by the outliers in area error?

# %% alt="\u4e94\u5f35\u5e73\u5747\u7d0b\u7406\u5c0d\u9762\u7a4d\u8aa4\u5dee\u7684\u6563\u5e03\u5716\u3002\u539f\u59cb\u8cc7\u6599\u548c\u7d93\u904e standard\u3001min-max\u3001robust \u7e2e\u653e\u7684\u8cc7\u6599\uff0c\u9ede\u7fa4\u5f62\u72c0\u90fd\u76f8\u540c\uff0c\u53ea\u6709\u5ea7\u6a19\u8ef8\u4e0a\u7684\u6578\u5b57\u4e0d\u540c\uff1bNormalizer \u5247\u628a\u6bcf\u500b\u9ede\u90fd\u79fb\u5230\u4e00\u6bb5\u5713\u5f27\u4e0a"
pair = X_train[["mean texture", "area error"]]
scalers = [StandardScaler(), MinMaxScaler(), RobustScaler(), Normalizer()]

draw.side_by_side(pair, y_train, {type(s).__name__: s.fit_transform(pair) for s in scalers})

# %% [markdown]
# Read the axes. The three column scalers keep the shape of the cloud, and none removes an outlier.
#
# - `MinMaxScaler` suffers most. One extreme value sets the scale, and most area errors are
#   squeezed below 0.1 while texture spreads over the whole range.
# - `StandardScaler` is the usual first choice, though outliers do inflate its deviation.
# - `RobustScaler` takes its numbers from the middle of the data. Ordinary rows get a similar spread
#   in both columns, and the outliers stay far out.
# - `Normalizer` puts every row on a circle. It keeps the proportions within a row and discards its
#   size. That suits word counts in long and short documents. It does not suit tumours.
#
# ### Question 3.2
#
# A column of 1,000 adult heights in metres holds one slip, 175 for 1.75. You have not noticed it.
# Which scaler treats the other 999 heights almost exactly as it would without the slip?
#
# - **(a)** `StandardScaler`, since one row in 1,000 hardly counts.
# - **(b)** `MinMaxScaler`, since the results stay between 0 and 1.
# - **(c)** None of them, since each learns from every row.
# - **(d)** `RobustScaler`, since it learns from the middle of the sorted values.

# %%
q_scaler_with_typo = "?"

# %%
check("q_scaler_with_typo")

# %% [markdown]
# ## 標準化
#
# `StandardScaler` 做的事叫做**標準化**（standardising）。每個值 $x$ 都會換算成「比該欄的平均數（mean）高出幾個標準差（deviation）」：
#
# $$z = \frac{x - \text{mean}}{\text{deviation}}$$
#
# 自己寫的時候，有兩個細節要注意。下面這張小表格兩個都看得到。

# %%
ward = pd.DataFrame({"age": [20, 20, 60, 60], "floor": [3, 3, 3, 3]})
ward_scaler = StandardScaler().fit(ward)

pd.DataFrame({"pandas std()": ward.std(), "the scaler divides by": ward_scaler.scale_}).round(2)


# %% [markdown]
# 第一，標準差有兩種。兩種都是把各個值到平均數的距離平方後加總，做一次除法，再開根號。**母體標準差**（population deviation）除以列數 $n$，**樣本標準差**（sample deviation）則除以 $n - 1$。縮放器和 NumPy 用前者；pandas 用後者，除非你傳入 `ddof=0`。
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
# 不管來的是哪些病人，這個函式每週標記（flag）為陽性的比例都差不多。
#
# 請修正 `predict_batches(model, X_train, batches)`。`model` 已經擬合好了，用的是經 `StandardScaler` 標準化的 `X_train`，但那個縮放器沒有人留下來。`X_train` 是原始的二維陣列；`batches` 是一個串列，每個元素都是一批新資料的原始二維陣列。請回傳一個串列，每一批對應一個預測標籤的陣列。你可以使用 `StandardScaler`。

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
# A perfect score, on noise. The copies of a row are dealt into different folds, so the forest is
# asked about rows that it has memorised. Done properly, only training rows are repeated. The
# validation rows stand for real use, where the rare class is still rare.
#
# You will also meet **SMOTE**, from the imbalanced-learn package. In place of copies, it makes new
# rows on the line between a rare row and one of its rare neighbours. Those are near twins of both,
# so the same rule holds: make them from the training rows of each fold.
#
# ### Exercise 3.6: mend the oversampling
#
# This function builds folds to pass as `cv=`. Rather than copy rows, it repeats their positions.
# It leaks.
#
# Mend `oversampled_folds(X, y, cv, copies)`. `X` and `y` are NumPy arrays, `y` holds 0 and 1, `cv`
# is a splitter and `copies` is a whole number, at least 1. Return a list with a pair
# `(train_idx, val_idx)` of positions in `X` for each fold that `cv` makes of the original rows.
# In `train_idx`, each of the fold's training rows appears `copies` times in all if its label is 1,
# and once otherwise, in any order. `val_idx` holds each of the fold's validation rows once.
#
# For `y = [0, 1, 0, 1]` and `copies = 3`, the fold `([2, 3], [0, 1])` becomes
# `([2, 3, 3, 3], [0, 1])`.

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
# 模型需要數字，但像郵遞區號（postcode）這樣的欄，類別（category）太多，沒辦法讓每個類別各占一欄。**目標編碼**（target encoding）把每個類別換成該類別所有資料的標籤平均數。我們有 1,000 位顧客，標籤是隨機的，郵遞區號也是從 500 個裡隨機抽的。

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
# A postcode has about two customers, so a row's own label makes up much of its encoded value. For a
# customer who is alone in a postcode, the feature *is* the label. No `fit` was called on the
# postcodes, yet `groupby` learned from them all the same.
#
# Even inside the fold, a training row's own label is in its feature, so the model learns to trust
# the postcode too much. At work, use
# [`TargetEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.TargetEncoder.html),
# whose `fit_transform` encodes each training row from other rows. It still belongs inside the fold.
#
# Here are the four leaks together, with selection averaged over its five sets of labels.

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
# With the real labels both analyses look fine. With shuffled labels, one still claims to predict
# them. If your own result is borderline, repeat with several shuffles.
# [`permutation_test_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.permutation_test_score.html)
# does that for you, but it reruns only the model that you hand it, and no step that came before.
#
# **Tamper with the held-out rows.** Change them wildly, prepare the data again, and compare the
# *training* rows. If nothing learned from the held-out rows, the training rows cannot move. This
# finds even the scaling leak, which no score revealed.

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
# ### What both tests miss
#
# Both tests examine your code, and trust your folds. Recall the
# [patients of chapter 2](02_cross_validation.ipynb#同一位受試者出現在兩邊), who had eight
# similar rows each and a coin flip for a label. We split them by row again, which is a leak.
#
# **Predict:** will shuffling the labels expose it?

# %%
patient = np.repeat(np.arange(60), 8)
visits = rng.normal(size=(60, 5))[patient] + rng.normal(scale=0.15, size=(480, 5))
diagnosis = rng.integers(2, size=60)[patient]

for name, labels in {"real labels": diagnosis, "shuffled": rng.permutation(diagnosis)}.items():
    print(f"{name:<12} {cross_val_score(forest, visits, labels, cv=cv).mean():.2f}")

# %% [markdown]
# The score falls to guessing, just as an honest one would. Shuffling gave a patient's rows
# different labels, and so removed the very thing that leaked. Tampering finds nothing either, since
# no step learns from a held-out row. Neither test can see a subject on both sides, the future in
# the training rows, or a column that is not known at the time of prediction. For those, you have to
# ask where the rows came from.
#
# ### Question 3.9
#
# You shuffle the labels, run your whole analysis again, and the score falls to guessing. Which
# of these leaks could still be in your code?
#
# - **(a)** Choosing 20 of 5,000 features on all the rows.
# - **(b)** Fitting the scaler on all the rows, before the folds.
# - **(c)** Repeating the rare rows before the folds of a forest.
# - **(d)** None, since any leak would have kept the score high.

# %%
q_shuffle_test_misses = "?"

# %%
check("q_shuffle_test_misses")

# %% [markdown]
# ### Written question 3.10
#
# In the analysis that scored 0.88 on noise, no model was ever scored on a row that it had been
# fitted on. Explain where the 0.88 came from, and how to get an honest score. Write three or four
# sentences between the quotes.

# %%
w_skill_from_noise = """

"""

# %%
check("w_skill_from_noise")

# %% [markdown]
# ## What to remember
#
# - A scaler learns in `fit` and applies in `transform`. Fit it on the training rows, keep it with
#   the model, and only transform everything else.
# - `StandardScaler` is the usual choice, and `RobustScaler` resists outliers. `MinMaxScaler` can
#   send new rows outside 0 to 1. `Normalizer` scales rows, not columns.
# - **Nothing learns from the rows that it will be judged on.** In cross-validation, every step
#   that learns goes inside the fold.
# - Scaling first seldom moves a score much. Selecting, oversampling or target encoding first can
#   make noise look like a discovery.
# - A score cannot tell you that it is honest. Shuffle the labels, and tamper with the held-out
#   rows. Neither test checks that the folds suit the data.
#
# **Further reading.** scikit-learn's
# [common pitfalls](https://scikit-learn.org/stable/common_pitfalls.html) and its
# [guide to preprocessing](https://scikit-learn.org/stable/modules/preprocessing.html). Christophe
# Ambroise and Geoffrey McLachlan, "Selection bias in gene extraction on the basis of microarray
# gene-expression data", *PNAS* 99 (2002), found the selection leak in published work. Sayash
# Kapoor and Arvind Narayanan, "Leakage and the reproducibility crisis in machine-learning-based
# science", *Patterns* 4 (2023), survey how common leaks still are.
#
# Next, [chapter 4](04_pipeline.ipynb) joins the preparation and the model into one object, so that
# the honest way is also the short way.

# %%
progress()
