# %% [markdown]
# # 1. 切分資料
#
# 兩位學生手上有同樣的 569 筆腫瘤資料、同樣的模型、同樣的程式碼。兩人都規規矩矩，用模型從沒看過的資料來測試。結果一位回報準確率 93%，另一位卻是完美的 100%。兩份筆記本唯一的差別，是一個照理說無關緊要的數字。
#
# 分數是一種預估：遇到還沒出現的案例時，模型會表現得如何。這一章要談的，就是做這種預估最簡單的方法，以及它能相信到什麼程度。學完之後，你將能夠：
#
# - 把資料切分（split）成訓練用和測試用兩部分，用不用函式庫都做得到；
# - 建立一個測試集，讓它貼近模型實際會遇到的案例；
# - 對照基準線（baseline），並考慮切分的運氣，來判斷一個分數的好壞。

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

from course_utils import set_language

set_language("zh-TW")

# %%
import math

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import split as draw

# %% [markdown]
# ## 專案的進行順序
#
# 模型只是 scikit-learn 的一部分。它的工具涵蓋四種工作：
#
# | 工作 | 內容 | 到哪裡找 |
# |---|---|---|
# | 前處理（preprocessing） | 縮放數值、填補空缺、把類別轉成數字 | `sklearn.preprocessing`、`sklearn.impute` |
# | 特徵 | 建立或挑選要給模型看的欄 | `sklearn.feature_extraction`、`sklearn.feature_selection` |
# | 模型 | 從範例中學習，再做預測 | `sklearn.tree`、`sklearn.linear_model` 等等 |
# | 模型選擇（model selection） | 切分資料、評量模型並互相比較 | `sklearn.model_selection`、`sklearn.metrics` |
#
# 你可能很想照著這張表由上往下做，最後才考慮測試。但專案的順序其實是這樣：
#
# 1. 決定要預測什麼，以及怎麼衡量成功。
# 2. **先保留一部分資料**。這些就是**測試集**（test set），其餘的是**訓練集**（training set）。
# 3. 探索資料、前處理、挑選特徵、比較模型，全都只用訓練集。
# 4. 用測試集評量完成的模型，只量一次。
#
# 這門課有很大一部分都在談：第 3 步的事要是溜到第 2 步之前，會出什麼問題。
#
# ## 資料
#
# 我們會常常用到 [Breast Cancer Wisconsin (Diagnostic)](https://archive.ics.uci.edu/dataset/17/breast+cancer+wisconsin+diagnostic) 這份乳癌診斷資料，簡稱 WDBC。它是 William Wolberg、Nick Street 和 Olvi Mangasarian 的成果，透過 UCI Machine Learning Repository 以 CC BY 4.0 授權分享。
#
# 每一列（row），也就是每一筆資料，描述一個乳房腫瘤檢體在顯微鏡影像中的細胞核。每個細胞核都量了十個項目，例如半徑（radius）和紋理。每個項目出現三次：整張影像的平均值（mean）、這個平均值的標準誤（standard error），以及「最差值」（worst，最大三個值的平均）。這樣一共有 30 欄（column），也就是 30 個**特徵**（feature）。

# %%
X, y = load_wdbc()
print(f"{len(X)} rows, {X.shape[1]} features, {y.sum()} malignant ({y.mean():.0%})")
X[["mean radius", "radius error", "worst radius"]].assign(malignant=y).iloc[17:22].round(2)

# %% [markdown]
# `y` 存放每一列的**標籤**（label），也就是要預測的東西。它有兩種可能的值，稱為**類別**（class）：1 代表惡性（malignant，是癌症），0 代表良性（benign，不是癌症）。
#
# ## 模型從沒看過的資料
#
# [`train_test_split`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.train_test_split.html) 會把各列打亂（shuffle），再保留其中一定的比例。它用同樣的方式切 `X` 和 `y`，所以每一列都還是配著自己的標籤。注意四個結果的順序：先是 `X` 的兩部分，再來是 `y` 的兩部分。`random_state` 讓打亂的結果可以重現，我們稍後再談。

# %%
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, random_state=2)
print(f"{len(X_train)} training rows, {len(X_test)} test rows")

# %% [markdown]
# [`DecisionTreeClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.tree.DecisionTreeClassifier.html) 是決策樹（decision tree），它會學出一張由是非題組成的流程圖，例如「半徑的最差值大於 17 嗎？」如果不加限制，它會一直增加問題，直到沒有任何問題能讓它在訓練資料上答得更好。分類器（classifier）的 `score` 方法會算出**準確率**（accuracy），也就是標籤判斷正確的資料所占的比例。
#
# **先猜猜看**：這棵樹在它學過的資料上會得幾分？在其餘的資料上呢？

# %%
tree = DecisionTreeClassifier(random_state=0).fit(X_train, y_train)
print(f"training rows: {tree.score(X_train, y_train):.3f}")
print(f"test rows:     {tree.score(X_test, y_test):.3f}")


# %% [markdown]
# 這個滿分只告訴我們，這棵樹記性很好。就算標籤是擲硬幣決定的，它照樣能拿 1.000。遇到新的腫瘤，它大約每十二次就錯一次。
#
# 在新資料上表現良好，叫做**泛化**（generalisation），病人在乎的也只有這件事。學到訓練資料裡碰巧出現、換一批資料就不成立的東西，叫做**過度擬合**（overfitting）。沒有測試集，你就分不出這兩者。
#
# ### 練習 1.1：修正滿分的測試分數
#
# 同事的決策樹不管用哪個資料集，在測試資料上都得到 1.000。請找出原因，並修正 `train_and_test_accuracy(model, X_train, X_test, y_train, y_test)`。
#
# `model` 是還沒擬合（fit）過的分類器，其餘參數都是 NumPy 陣列。模型只能從訓練資料學習。請回傳兩個數：先是它在訓練資料上的準確率，再來是它在測試資料上的準確率。（檢查器會傳入它自己的小型分類器，做法是由距離最近的三筆訓練資料投票。它和其他分類器一樣，有 `fit`、`predict` 和 `score`。）
#
# 在每個練習中，都不要改動傳進來的陣列，也不要把回傳值四捨五入。

# %%
def train_and_test_accuracy(model, X_train, X_test, y_train, y_test):
    train_accuracy = model.fit(X_train, y_train).score(X_train, y_train)
    test_accuracy = model.fit(X_test, y_test).score(X_test, y_test)
    return train_accuracy, test_accuracy


# %%
check("train_and_test_accuracy")

# %% [markdown]
# ## 哪個類別是 1？
#
# 醫師最先想問的，比準確率更具體：在真的是癌症的腫瘤當中，模型抓到了多少比例？這個比例叫做**敏感度**（sensitivity）或**召回率**（recall），可以用 [`recall_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.recall_score.html) 計算。
#
# 很多教學文章會用 scikit-learn 內建的 [`load_breast_cancer`](https://scikit-learn.org/stable/modules/generated/sklearn.datasets.load_breast_cancer.html) 載入同一份資料，然後這樣做。

# %%
bundled = load_breast_cancer()
rows_train, rows_test, target_train, target_test = train_test_split(
    bundled.data, bundled.target, test_size=0.25, random_state=1
)
predicted = DecisionTreeClassifier(random_state=0).fit(rows_train, target_train).predict(rows_test)
print(f"sensitivity? {recall_score(target_test, predicted):.3f}")

# %% [markdown]
# 看起來好極了，而且沒有任何警告告訴我們：它回答的其實是另一個問題。`recall_score` 回報的是**陽性類別**（positive class），也就是我們要找的那一類，並且假設它的標籤是 1。我們卻從沒確認過 1 代表什麼。用 `pos_label` 就可以逐一詢問每個類別。

# %%
for label, name in enumerate(bundled.target_names):
    caught = recall_score(target_test, predicted, pos_label=label)
    print(f"label {label} is {name + ':':10} {caught:.3f} caught")


# %% [markdown]
# 在 scikit-learn 的版本裡，**1 代表良性**。剛才的 0.977，是無害的腫瘤被我們認出來的比例。至於癌症，這棵樹大約每十一個就漏掉一個。
#
# 我們的 `load_wdbc` 把標籤對調了，所以在這門課的其他地方，惡性都是 1。換成任何別的資料，都要先弄清楚標籤的意思，再開始計算。
#
# ### 練習 1.2：抓到的比例
#
# 請撰寫 `share_caught(y_true, y_pred, label)`。`y_true` 是真實標籤，`y_pred` 是預測。兩者是等長的 NumPy 陣列，內容是數字或字串，類別有兩個或更多。請回傳：在真實標籤為 `label` 的資料當中，被預測為 `label` 的比例。真實標籤是這個值的資料一定至少有一筆。
#
# 若 `y_true = [0, 0, 1]`、`y_pred = [0, 1, 1]`、`label = 0`，結果是 0.5。
#
# 請**自己動手算**（by hand）。在這門課裡，這表示你的函式不可以呼叫那個一步就做完整件事的函式庫函式，換成什麼名字都不行。純 Python、NumPy 和 pandas 都可以用；在你的函式外面用函式庫來測試它，也沒問題。每一題都會說明不能用什麼，這一題不能用的是 `sklearn.metrics`。

# %%
def share_caught(y_true, y_pred, label):
    # Your code here
    ...


# %%
check("share_caught")

# %% [markdown]
# ## 要保留多少資料
#
# 每多一筆測試資料，模型就少一筆可以學。測試資料越多，量得越穩定，但量到的模型也會稍微差一點。常見的切分從 70/30 到 90/10 都有，寫在前面的是訓練的比例。不過，讓分數穩定的是測試資料的**筆數**，而不是比例。

# %%
sizes = pd.DataFrame(
    {"all rows": [600, 600, 1_000_000, 1_000_000], "test_size": [0.3, 0.1, 0.1, 0.01]}
)
sizes["test rows"] = (sizes["all rows"] * sizes["test_size"]).astype(int)
sizes["accuracy lost by one error"] = (1 / sizes["test rows"]).map("{:.3%}".format)
sizes

# %% [markdown]
# 如果有 600 筆資料，以 90/10 切分，只要運氣不好多錯一個腫瘤，分數就會變動將近兩個百分點。如果有一百萬筆，就算只取 1% 也是很大的測試集，其餘都可以拿去訓練。只是運氣的影響消退得很慢：要讓分數的分散程度（spread）減半，測試資料得是原來的四倍。
#
# ### 選擇題 1.3
#
# 一個模型用 600 筆資料中的 30% 來測試，另一個用一百萬筆資料中的 1% 來測試。兩者的分數都是 0.90。如果重新抽一次測試資料，哪個分數的變動會比較小？
#
# - **(a)** 第一個，因為它的資料拿來測試的比例比較高。
# - **(b)** 第二個，因為它所依據的測試資料，筆數比第一個多。
# - **(c)** 沒有差別：分數相同，就一樣穩定。
# - **(d)** 兩個都不會變動，因為測試資料沒有參與訓練。

# %%
q_steadier_score = "?"

# %%
check("q_steadier_score")

# %% [markdown]
# ## 切分是怎麼做的
#
# 按比例算出來的筆數，很少剛好是整數。
#
# **先猜猜看**：569 的四分之一是 142.25。這樣會有幾筆測試資料？

# %%
for share in [0.1, 0.25, 0.3]:
    _, put_aside = train_test_split(y, test_size=share, random_state=0)
    print(f"569 * {share:<4} = {569 * share:6.2f} -> {len(put_aside)} test rows")

# %% [markdown]
# 測試資料的筆數一律**無條件進位**，剩下的歸訓練集。
#
# 那會是哪幾筆呢？設定 `shuffle=False` 時，就只是檔案最後面的那幾筆。

# %%
first_rows, last_rows = train_test_split(y, test_size=0.25, shuffle=False)
print(f"malignant: {first_rows.mean():.0%} of training rows, {last_rows.mean():.0%} of test rows")

# %% [markdown]
# 這個檔案的結尾和開頭並不像。檔案常常依日期、醫院，甚至依標籤排序，所以預設的做法是先打亂。（如果任務是預測未來，你倒是真的該拿最新的資料當測試集。[第 2 章](02_cross_validation.ipynb)會再談這件事。）

# %% alt="\u56db\u689d\u6a6b\u5e36\uff0c\u5404\u81ea\u5c0d\u61c9\u6a94\u6848\u4e2d\u7684 569 \u5217\u3002\u6700\u4e0a\u9762\u4e00\u689d\u6a19\u51fa\u60e1\u6027\u7684\u5217\uff0c\u5b83\u5011\u5728\u958b\u982d\u6bd4\u8f03\u5bc6\u96c6\u3002\u4e0d\u6253\u4e82\u6642\uff0c\u6e2c\u8a66\u8cc7\u6599\u662f\u7d50\u5c3e\u7684\u4e00\u6574\u584a\uff1b\u4f7f\u7528\u7a2e\u5b50 0 \u548c 1 \u6642\uff0c\u5247\u4ee5\u5169\u7a2e\u4e0d\u540c\u7684\u65b9\u5f0f\u6563\u5e03\u5404\u8655"
draw.who_is_tested(y, test_size=0.25)

# %% [markdown]
# 電腦的打亂只是看起來隨機。它來自**亂數產生器**（generator）：給定一個稱為**種子**（seed）的起始值，就會產生一串固定的數字。`random_state` 就是 scikit-learn 對種子的稱呼。在 NumPy 裡，你可以用 `default_rng` 建立亂數產生器，它的 `permutation` 方法會回傳一份打亂過的副本。

# %%
for seed in [0, 1, 0]:
    rng = np.random.default_rng(seed)
    print(f"seed {seed}:", *rng.permutation(list("ABCDEFGH")))


# %% [markdown]
# 種子相同，打亂的結果就相同。請務必設定種子。否則每次執行都是新的測試集，沒有人能重現你的結果，而你昨天研究過的資料，今天就會跑進測試裡。
#
# ### 練習 1.4：自己動手切分
#
# 請為有 `n` 列的資料撰寫 `split_indices(n, test_size, seed)`。`test_size` 是介於 0 到 1 的比例，`seed` 是大於或等於 0 的整數。請回傳 `train_idx, test_idx`：兩個陣列或串列，內容是各列的位置（整數），使得 `X[test_idx]` 能從陣列 `X` 挑出測試資料。
#
# - 從 0 到 `n - 1` 的每個位置都恰好出現一次，不是在這一部分，就是在另一部分。
# - 測試資料的筆數是 `n * test_size` 無條件進位。`math.ceil` 可以做無條件進位。
# - 測試資料是隨機選出的，結果由種子決定。同一個種子每次都得到同樣的結果，換一個種子就是另一種打亂方式。
#
# 若 `n = 5`、`test_size = 0.25`，`[4, 0, 2], [3, 1]` 是其中一個正確的結果。用哪種亂數產生器都可以，每一部分裡的順序也不拘。這一題要**自己動手算**：不能用 `sklearn.model_selection`。

# %%
def split_indices(n, test_size, seed):
    # Your code here
    ...


# %%
check("split_indices")

# %% [markdown]
# ## 相同的類別比例
#
# 測試集是未來的替身，所以必須像未來。先從類別比例談起。
#
# 下面是合成的（synthetic）標籤，代表生產線上的 1,000 個零件，其中 20 個是瑕疵品（defect）。100 個零件的測試集，照理說該有 2 個瑕疵品。
#
# **先猜猜看**：打亂 200 次，其中有幾次測試集裡連一個瑕疵品都沒有？

# %%
defective = np.repeat([0, 1], [980, 20])

defects_tested = []
for seed in range(200):
    _, tested = train_test_split(defective, test_size=0.1, random_state=seed)
    defects_tested.append(tested.sum())

print("splits with no defect to find:", defects_tested.count(0), "of 200")
print("most defects in one test set: ", max(defects_tested))


# %% [markdown]
# 大約每十個測試集就有一個完全量不出模型找不找得到瑕疵品，而那正是模型唯一的任務。
#
# **分層**（stratified）切分會把每個類別分開來打亂、分開來切，所以兩部分的類別比例都和全體相同。以這裡來說，就是從 980 個良品和 20 個瑕疵品裡，各拿十分之一來測試。
#
# 分層不是一半一半。如果你為了「公平」而在測試集裡塞滿瑕疵品，得到的準確率描述的就是一間每兩個零件壞一個的工廠。只要對模型有幫助，你可以改變**訓練**資料的類別比例；測試資料則要維持實際使用時的比例。
#
# ### 練習 1.5：分層切分
#
# 請撰寫 `stratified_split(X, y, test_size, seed)`。`X` 是二維的 NumPy 陣列，`y` 是由 0 和 1 組成的陣列，每個類別都有好幾筆。請回傳 `X_train, X_test, y_train, y_test`。
#
# - 每一列都恰好分到其中一部分，而且仍然配著自己的標籤。
# - 測試部分占全部資料的比例是 `test_size`。因為取整數的關係，最多可以差兩筆。
# - 每個類別在測試資料中所占的比例，和它在 `y` 中的比例相同，誤差不超過一筆。
# - 資料是隨機選出的，結果由種子決定，和 `split_indices` 一樣。
#
# 請對每個類別各呼叫一次你自己的 `split_indices` 來完成。（函式庫有現成的選項，稍後就會介紹。用它也能通過檢查。）

# %%
def stratified_split(X, y, test_size, seed):
    # Your code here
    ...


# %%
check("stratified_split")

# %% [markdown]
# 從現在起，這件事可以交給函式庫：把標籤傳給 `stratify` 就行了。

# %% alt="\u9577\u689d\u5716\u4f9d\u6e2c\u8a66\u96c6\u88e1\u7684\u7455\u75b5\u54c1\u500b\u6578\uff0c\u7d71\u8a08 200 \u6b21\u5207\u5206\u3002\u55ae\u7d14\u6253\u4e82\u7684\u7d50\u679c\u5f9e 0 \u500b\u5f80\u4e0a\u5206\u6563\uff0c\u800c 200 \u6b21\u5206\u5c64\u5207\u5206\u5168\u90fd\u6070\u597d\u6709 2 \u500b"
defects_stratified = []
for seed in range(200):
    _, tested = train_test_split(defective, test_size=0.1, stratify=defective, random_state=seed)
    defects_stratified.append(tested.sum())

draw.defect_counts(defects_tested, defects_stratified)

# %% [markdown]
# 現在每個測試集都有 2 個瑕疵品了。不過這還是太少，量不出什麼；想量得準，就需要更多瑕疵品來測試。
#
# ## 相同種類的輸入
#
# 測試集的輸入也必須像實際使用時的樣子。影像不夠的時候，大家常會做**資料擴增**（augmentation）：加入一些稍微平移、旋轉或帶有雜訊（noise）的副本。
#
# [`load_digits`](https://scikit-learn.org/stable/modules/generated/sklearn.datasets.load_digits.html) 有 1,797 張手寫數字的小影像（作者是 Alpaydin 和 Kaynak，同樣來自 UCI 資料庫）。假裝我們手上只有 500 張，其餘的扮演未來（future）。這樣我們就難得有機會，拿預估和實際結果對照。

# %% alt="\u4e00\u5f35\u516b\u4e58\u516b\u50cf\u7d20\u7684\u624b\u5beb\u6578\u5b57\u5f71\u50cf\uff0c\u65c1\u908a\u662f\u56db\u5f35\u52a0\u4e86\u96dc\u8a0a\u3001\u770b\u8d77\u4f86\u5e7e\u4e4e\u4e00\u6a23\u7684\u526f\u672c"
images, digits = load_digits(return_X_y=True)
owned, future, owned_digits, future_digits = train_test_split(
    images, digits, train_size=500, stratify=digits, random_state=0
)


def with_noisy_copies(images, digits):
    rng = np.random.default_rng(0)
    copies = [images + rng.normal(scale=0.5, size=images.shape) for _ in range(4)]
    return np.vstack([images, *copies]), np.tile(digits, 5)


draw.noisy_copies(with_noisy_copies(owned[:1], owned_digits[:1])[0])

# %% [markdown]
# **先猜猜看**：我們先製作副本，再切分全部 2,500 張影像。測試分數能準確預估未來的表現嗎？

# %%
images_train, images_test, digits_train, digits_test = train_test_split(
    *with_noisy_copies(owned, owned_digits), test_size=0.3, random_state=0
)
reader = DecisionTreeClassifier(random_state=0).fit(images_train, digits_train)
print(f"test:   {reader.score(images_test, digits_test):.2f}")
print(f"future: {reader.score(future, future_digits):.2f}")

# %% [markdown]
# 這個分數太樂觀了。幾乎每張測試影像，在訓練集裡都有一個長得差不多的雙胞胎，所以我們量到的又是記性。訓練過程得到了測試資料的資訊，就叫做**資料洩漏**（leakage）。
#
# 正確的順序是先切分，然後只擴增訓練的部分。

# %%
images_train, images_test, digits_train, digits_test = train_test_split(
    owned, owned_digits, test_size=0.3, random_state=0
)
reader = DecisionTreeClassifier(random_state=0).fit(*with_noisy_copies(images_train, digits_train))
print(f"test:   {reader.score(images_test, digits_test):.2f}")
print(f"future: {reader.score(future, future_digits):.2f}")

# %% [markdown]
# 測試分數變低了，但現在它很接近真實情況。
#
# 從別處借來的影像也一樣，例如網路上找的，或另一台相機拍的。它們也許能幫助模型學習，卻不是模型上線後會看到的東西，所以只能放進訓練集。
#
# ### 選擇題 1.6
#
# 某個模型將透過生產線上的相機檢查零件。你有那台相機拍的 2,000 張照片、每張照片各一份的鏡像副本，以及供應商型錄裡的 10,000 張照片。測試集應該用什麼？
#
# - **(a)** 從全部 14,000 張照片隨機抽 20%，讓每種來源都有代表。
# - **(b)** 型錄照片，這樣相機照片就能全部用來訓練。
# - **(c)** 一部分相機照片，它們的鏡像副本留在訓練集裡。
# - **(d)** 一部分相機照片，它們的鏡像副本丟掉不用。

# %%
q_factory_test_set = "?"

# %%
check("q_factory_test_set")

# %% [markdown]
# ## 分數需要基準線
#
# 準確率 0.98 算好嗎？這要看不花力氣就能拿到幾分。**多數類別基準線**（majority baseline）會找出訓練資料中最常見的標籤，然後一律預測這個標籤。在 scikit-learn 裡，它叫做 [`DummyClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.dummy.DummyClassifier.html)。它完全不看特徵，所以在生產線的例子裡，給它一欄 0 就可以了。

# %%
dummy = DummyClassifier(strategy="most_frequent")
print(f"tumours: {dummy.fit(X_train, y_train).score(X_test, y_test):.3f}")

parts_train, parts_test, defective_train, defective_test = train_test_split(
    np.zeros((1000, 1)), defective, test_size=0.1, stratify=defective, random_state=0
)
print(f"parts:   {dummy.fit(parts_train, defective_train).score(parts_test, defective_test):.3f}")


# %% [markdown]
# 在腫瘤（tumours）資料上，我們的決策樹得到 0.916，遠高於基準線。至於生產線上的零件（parts），一個瑕疵品都沒找到也能拿 0.98。每次回報準確率，都要把基準線列在旁邊。[第 5 章](05_metrics.ipynb)會介紹更適合罕見類別的指標（metric）。
#
# ### 練習 1.7：必須超越的分數
#
# 請撰寫 `majority_accuracy(y_train, y_test)`。兩個參數都是標籤的 NumPy 陣列，標籤可能是數字或字串，類別有兩個或更多。請回傳多數類別基準線在測試資料上的準確率。它和任何模型一樣，只能從訓練標籤學習。訓練標籤中，一定有一種比其他任何一種都常見。
#
# 若 `y_train = [0, 0, 1]`、`y_test = [0, 1, 1, 1]`，結果是 0.25。
#
# 這一題要**自己動手算**：不能用 `DummyClassifier`。

# %%
def majority_accuracy(y_train, y_test):
    # Your code here
    ...


# %%
check("majority_accuracy")

# %% [markdown]
# ## 切分一次就是抽一次籤
#
# 回到那兩位學生。他們用的模型比我們的決策樹好，是會同時權衡所有特徵的邏輯斯迴歸 [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)，再用 [`make_pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.make_pipeline.html) 把它和 [`StandardScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.StandardScaler.html) 接在一起。在讀到第 [3](03_normalization_leakage.ipynb) 章和第 [4](04_pipeline.ipynb) 章之前，**先把下面的第一行當成黑盒子**。它做出來的模型和其他模型一樣，有 `fit` 和 `score`。
#
# 兩位學生都做了 90/10 的分層切分，留下 57 筆測試資料。一位選了種子 16，另一位選了種子 3。我們來試 200 個種子。每次呼叫 `fit` 都是從頭學起，所以一個模型物件就夠了。

# %%
black_box = make_pipeline(StandardScaler(), LogisticRegression())

accuracies = []
for seed in range(200):
    X_train, X_test, y_train, y_test = train_test_split(
        X.to_numpy(), y.to_numpy(), test_size=0.1, stratify=y, random_state=seed
    )
    accuracies.append(black_box.fit(X_train, y_train).score(X_test, y_test))

print(f"seed 16: {accuracies[16]:.3f}")
print(f"seed 3:  {accuracies[3]:.3f}")

# %% [markdown]
# 兩人的分數出現了。他們之間的差距，總共就是四個腫瘤。
#
# **先猜猜看**：滿分有多罕見？

# %%
print(
    f"lowest {min(accuracies):.3f}, mean {np.mean(accuracies):.3f}, highest {max(accuracies):.3f}"
)
print(f"perfect: {accuracies.count(1) / 200:.0%} of splits")

# %% [markdown]
# 一點也不罕見。這個模型每 100 個腫瘤大約判斷錯 2 個，而只有 57 筆的測試集，常常剛好一個難題都沒抽到。兩位學生的程式碼都沒有錯。以為其中哪個數字能準到小數第三位，那才是錯。
#
# 用前 100 個種子自己試試看。移動種子（seed）的滑桿，看你的分數怎麼跳動，再把測試比例（test size）調高。分數的分散程度有什麼變化？平均（mean）呢？（滑桿要在執行中的筆記本裡才能操作，否則你只會看到初始位置的結果。）

# %% alt="\u5169\u5f35\u5716\u3002\u5de6\u5716\uff1a\u6e2c\u8a66\u6bd4\u4f8b\u70ba 0.1 \u6642\uff0c100 \u500b\u7a2e\u5b50\u7576\u4e2d\u5f97\u5230\u5404\u500b\u6e96\u78ba\u7387\u7684\u6709\u5e7e\u500b\uff0c\u4e26\u6a19\u51fa\u7a2e\u5b50 16 \u7684 0.930\u3002\u53f3\u5716\uff1a\u4e94\u7a2e\u6e2c\u8a66\u6bd4\u4f8b\u4e0b\uff0c\u6e96\u78ba\u7387\u7684\u7bc4\u570d\u548c\u5e73\u5747\uff1b\u7bc4\u570d\u4e00\u8def\u7e2e\u5c0f\uff0c\u76f4\u5230\u6e2c\u8a66\u6bd4\u4f8b 0.5 \u70ba\u6b62\uff0c\u800c\u5e73\u5747\u5728 0.9 \u6642\u4e0b\u964d"
draw.spread_sliders(black_box, X, y)

# %% [markdown]
# 測試比例一路增加到 0.5 時，分數越來越集中，平均只稍微下滑。到了 0.9，模型只剩 56 筆資料可以學。它變差了，分數也再度分散，因為這時用哪些資料來**訓練**，影響就很大了。
#
# 資料很少的時候，沒有哪一次切分能同時給你訓練充分的模型和穩定的分數。所以，相信某一次切分之前，先多看幾次。這些切分用的都是同樣的 569 個腫瘤，所以分數的分散程度反映的是切分的運氣，看不出這個檔案和下一家醫院的資料差多少。
#
# ### 選擇題 1.8
#
# 同事試了 200 個種子，留下測試準確率最高的那一個，然後把這個分數連同種子一起回報。這樣有什麼問題？
#
# - **(a)** 這個分數是因為運氣好才被挑中的，所以高估了未來的表現。
# - **(b)** 沒有問題，因為任何人都能用同一個種子重現結果。
# - **(c)** 沒有問題，因為那個種子找到了能訓練出最佳模型的資料。
# - **(d)** 模型已經擬合了 200 次，所以每一筆資料它都記住了。

# %%
q_best_seed = "?"

# %%
check("q_best_seed")


# %% [markdown]
# ### 練習 1.9：每次都比基準線好嗎？
#
# 把這一章的內容串起來吧。請撰寫 `gain_over_baseline(model, X, y, splits)`。`model` 是還沒擬合過的分類器，`X` 是二維的 NumPy 陣列，`y` 是由 0 和 1 組成的陣列。`splits` 是串列，每個元素是一對 `(train_idx, test_idx)`，也就是兩個陣列，內容是各列的位置，和 `split_indices` 回傳的一樣。
#
# 對每一次切分，讓模型和多數類別基準線都從該次的訓練資料學習，再用該次的測試資料評量兩者。**增益**（gain）是模型的準確率減去基準線的準確率，可能是負的。請回傳一個串列或陣列，依序放入每一次切分的增益。
#
# 在訓練資料中，兩個類別的筆數絕不會一樣多。你可以呼叫自己先前寫的函式，也可以使用函式庫。

# %%
def gain_over_baseline(model, X, y, splits):
    # Your code here
    ...


# %%
check("gain_over_baseline")

# %% [markdown]
# ### 簡答題 1.10
#
# 同事有 300 張胸部 X 光片。她替每一張加上九張稍微旋轉的副本，再把 3,000 張影像隨機切分，得到 0.99 的測試準確率。請說明為什麼這個分數不適合用來預估新病人的結果，以及她應該怎麼做。請在引號之間寫三到四句話。

# %%
w_rotated_copies = """

"""

# %%
check("w_rotated_copies")

# %% [markdown]
# ## 重點整理
#
# - 訓練資料上的分數，量到的是記性。在任何學習開始之前，先把測試資料保留起來。
# - 確認哪個類別是 1。
# - 要打亂、分層，並設定種子。絕對不要看分數挑種子。
# - 測試集要像實際使用的情況，類別比例和輸入都要像。擴增的和借來的資料只能放進訓練集。
# - 回報準確率時，一併列出多數類別基準線和測試資料的筆數。一個小測試集，只是從很寬的範圍裡抽了一次籤。
#
# **延伸閱讀**：Sebastian Raschka 的 ["Model Evaluation, Model Selection, and Algorithm Selection in Machine Learning"](https://arxiv.org/abs/1811.12808)（2018）第 1、2 節，以及 scikit-learn 的[常見陷阱](https://scikit-learn.org/stable/common_pitfalls.html)。
#
# **下一章**：[第 2 章](02_cross_validation.ipynb)會讓每一筆資料都輪流接受測試，並說明如何在不汙染測試集的前提下挑選模型。

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
