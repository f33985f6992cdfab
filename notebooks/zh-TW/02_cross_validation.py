# %% [markdown]
# # 2. 交叉驗證
#
# 有一棵決策樹（decision tree），幾乎能完美分辨三種鳶尾花，接受一項標準測試時，150 朵花卻全部答錯。另一個模型接受同一類測試，預測擲硬幣的結果，準確率（accuracy）竟然超過 0.9。這兩個結果都不是程式寫錯，而是出在資料的分法。
#
# 在[第 1 章](01_split.ipynb)，你保留了一個測試集（test set）來評斷一個模型。這一章，你有好幾個模型可以挑。讀完之後，你將能夠：
#
# - 在多個模型之間做選擇，又不糟蹋測試集；
# - 自己動手寫出 k 折交叉驗證（k-fold cross-validation），也會用 scikit-learn 執行；
# - 遇到依類別（class）排序、受試者（subject）重複出現或依時間排列的資料，都能選對分法。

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
from sklearn.datasets import load_iris
from sklearn.linear_model import RidgeClassifierCV
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneOut,
    RepeatedKFold,
    RepeatedStratifiedKFold,
    ShuffleSplit,
    StratifiedKFold,
    StratifiedShuffleSplit,
    TimeSeriesSplit,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import cross_validation as draw

# %% [markdown]
# ## 拿來挑模型，測試集就用掉了
#
# [`DecisionTreeClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.tree.DecisionTreeClassifier.html) 會從資料中學到該問哪些問題。但有些事不是它學來的：最多可以連問幾題（`max_depth`），還有每個最終答案，也就是**葉節點**（leaf），背後至少要有幾筆訓練資料（`min_samples_leaf`）。這種在 `fit` 之前就由你決定的設定，叫做**超參數**（hyperparameter）；每一組設定就是一個**候選模型**（candidate）。
#
# 最直覺的挑法，是把每個候選模型都拿到測試集上試一試，留下最好的。我們就用合成的（synthetic）資料來試試看。這份資料的標籤（label）是擲硬幣決定的，所以沒有模型真的能勝過 0.5。訓練資料有 160 筆，測試資料有 40 筆，另外還有 1,000 筆代表未來。這樣的比賽只辦一場，結果本身也要看運氣，所以我們辦二十場，每場都用新的資料，再取平均。
#
# **先猜猜看**：50 棵樹裡最好的那一棵，在測試資料上會得幾分？

# %%
trees = [
    DecisionTreeClassifier(max_depth=depth, min_samples_leaf=leaf, random_state=0)
    for depth in range(1, 11)
    for leaf in [1, 2, 5, 10, 20]
]

contests = []
for seed in range(20):
    rng = np.random.RandomState(seed)
    noise, flips = rng.normal(size=(1200, 5)), rng.randint(2, size=1200)
    on_test = [t.fit(noise[:160], flips[:160]).score(noise[160:200], flips[160:200]) for t in trees]
    in_future = trees[np.argmax(on_test)].score(noise[200:], flips[200:])
    contests.append((np.mean(on_test), max(on_test), in_future))

average, best, future = np.mean(contests, axis=0)
print(f"average tree, test rows: {average:.2f}")
print(f"best tree, test rows:    {best:.2f}")
print(f"that tree, future rows:  {future:.2f}")

# %% [markdown]
# 勝出的樹看起來好像發現了什麼，到了未來，卻和其他的樹一樣只是在亂猜。沒有任何一棵樹用測試資料擬合（fit）過，可是**我們**用了這些資料來挑選。我們挑出在那 40 筆資料上運氣最好的樹，再把它的運氣當成實力來報告。**參與過挑選模型的資料，不能再用來評斷它**。
#
# ### 選擇題 2.1
#
# 同事用訓練資料擬合了 30 個候選模型，留下測試準確率最高的那一個，分數是 0.91。若用 0.91 來預估這個模型在新資料上的準確率，這個數字：
#
# - **(a)** 很公允，因為 `fit` 從沒看過測試資料。
# - **(b)** 很可能太高，因為勝出的模型正是用同一批資料挑出來的。
# - **(c)** 很可能太低，因為測試資料沒有拿來訓練。
# - **(d)** 很公允，只要每個種子（seed）都事先固定。

# %%
q_spent_test_set = "?"

# %%
check("q_spent_test_set")

# %% [markdown]
# ## 驗證集
#
# 解決的辦法是保留兩次資料。先把測試集鎖起來，再從訓練資料中撥出一部分當作**驗證集**（validation set），專門用來比較候選模型。

# %% alt="\u6d41\u7a0b\u5716\u3002\u5168\u90e8\u7684\u8cc7\u6599\u5206\u6210\u8a13\u7df4\u8cc7\u6599\u548c\u6e2c\u8a66\u8cc7\u6599\u3002\u8a13\u7df4\u8cc7\u6599\u7528\u65bc\u6b65\u9a5f 1\u300c\u6311\u9078\u300d\u548c\u6b65\u9a5f 2\u300c\u91cd\u65b0\u64ec\u5408\u52dd\u51fa\u7684\u6a21\u578b\u300d\u3002\u6e2c\u8a66\u8cc7\u6599\u53ea\u7528\u65bc\u6b65\u9a5f 3\u300c\u6e2c\u8a66\u4e00\u6b21\u300d"
draw.procedure()

# %% [markdown]
# 步驟 2 的重新擬合（refit）很容易被忘記。模型一旦選定，驗證資料的任務就結束了，不妨讓勝出的模型也拿它們來學習。
#
# 下面用乳癌資料示範步驟 1 的挑選（select），比較五種深度的樹。我們做六次，每次都重新隨機抽出四分之一的訓練資料當驗證集。

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, stratify=y, random_state=0)
by_depth = {d: DecisionTreeClassifier(max_depth=d, random_state=0) for d in [1, 2, 3, 4, 6]}

for seed in range(6):
    X_fit, X_val, y_fit, y_val = train_test_split(X_train, y_train, random_state=seed)
    accuracies = {d: t.fit(X_fit, y_fit).score(X_val, y_val) for d, t in by_depth.items()}
    winner = max(accuracies, key=accuracies.get)
    print(f"seed {seed}: the best depth is {winner}, with {accuracies[winner]:.3f}")

# %% [markdown]
# 誰勝出、得幾分，都會隨著種子改變。只有 114 筆資料的驗證集，就像第 1 章的小測試集一樣，雜訊（noise）很大；但如果把它加大，能用來訓練的資料又變少了。
#
# ## 每筆資料都輪一次
#
# **k 折交叉驗證**把訓練資料切成大小幾乎相同的 $k$ 份，每一份叫做一**折**（fold）。每一折輪流當一次驗證集，模型則用其餘的 $k - 1$ 折來擬合。這樣會得到 $k$ 個分數，它們的平均就是這個候選模型的分數。

# %% alt="\u8a13\u7df4\u8cc7\u6599\u5206\u6210\u4e94\u6298\uff0c\u5171\u6709\u4e94\u6b21\u5207\u5206\u3002\u6bcf\u6b21\u5207\u5206\u7531\u4e0d\u540c\u7684\u4e00\u6298\u8ca0\u8cac\u9a57\u8b49\uff0c\u5176\u9918\u56db\u6298\u7528\u4f86\u8a13\u7df4\u3002\u6e2c\u8a66\u8cc7\u6599\u653e\u5728\u4e00\u65c1\uff0c\u6c92\u6709\u7528\u5230"
draw.k_fold(5)


# %% [markdown]
# 每筆資料都恰好被驗證一次，而且用的一定是沒看過它的模型。代價是每個候選模型都要擬合 $k$ 次。
#
# - **$k$ 很小**時成本低，但 $k = 2$ 時每個模型只能從一半的資料學習，所以分數往往偏低。
# - **$k$ 很大**時幾乎能用全部的資料來訓練，但時間多花很多，好處卻不多。常見的選擇是 5 和 10。
# - **一個驗證集就夠了**，前提是它夠大。有 100,000 筆驗證資料時，運氣對準確率的影響大約只有 0.001。如果擬合一次就要好幾天，這也是比較實際的做法。
#
# ### 練習 2.2：算算成本
#
# 請寫出 `selection_fit_count(n_candidates, k)`。兩個參數都是至少為 2 的整數。假設步驟 1 使用 `k` 折交叉驗證，請回傳流程圖的三個步驟總共會呼叫幾次 `fit`。

# %%
def selection_fit_count(n_candidates, k):
    # Your code here
    ...


# %%
check("selection_fit_count")

# %% [markdown]
# 在 scikit-learn 裡，負責分配資料的物件叫做**切分器**（splitter），其中最單純的是 [`KFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.KFold.html)。它的 `split` 方法會為每次切分（split）產生一對陣列。
#
# **先猜猜看**：八筆資料沒辦法平分成三折。多出來的兩筆會去哪裡？

# %%
letters = list("abcdefgh")
for train_idx, val_idx in KFold(n_splits=3).split(letters):
    print("train", train_idx, " validate", val_idx)


# %% [markdown]
# 前兩折各拿一筆，所以各折的大小最多只差一筆。另外請注意，每一折都是一段連續的資料，而且我們拿到的並不是字母。切分器產生的是**位置**（position），從 0 開始算。
#
# ### 練習 2.3：切出各折
#
# 請寫出 `kfold_indices(n, k)`，把 `n` 筆資料分成 `k` 折，其中 `2 <= k <= n`。回傳 `k` 對 `(train_idx, val_idx)`，內容是整數位置，用串列或陣列都可以。每個驗證折都是一段連續的資料，從第 0 列開始依序排列，而且前 `n % k` 折各多一筆。每個 `train_idx` 都包含其餘所有的資料。
#
# 當 `n = 3`、`k = 2` 時，結果是 `[([2], [0, 1]), ([0, 1], [2])]`。
#
# 請**自己動手算**，在這題是指函式裡不能使用 `sklearn.model_selection`。

# %%
def kfold_indices(n, k):
    # Your code here
    ...


# %%
check("kfold_indices")

# %% [markdown]
# ## 位置不是索引標籤
#
# 如果是 NumPy 陣列，寫 `X[val_idx]` 就夠了。但 pandas 的表格還有**索引**（index），它會給每一列一個索引標籤。剛載入的表格，索引標籤是 0、1、2……，正好和位置一致。經過打亂（shuffle）、排序或篩選之後，兩者就對不上了。

# %%
ages = pd.Series([30, 40, 50, 60], name="age").sort_values(ascending=False)

print("values:           ", ages.tolist())
print("index:            ", ages.index.tolist())
print("ages[[0, 1]]:     ", ages[[0, 1]].tolist())
print("ages.loc[[0, 1]]: ", ages.loc[[0, 1]].tolist())
print("ages.iloc[[0, 1]]:", ages.iloc[[0, 1]].tolist())


# %% [markdown]
# 我們要的是前兩列，卻只有 `.iloc` 給對了。另外兩種寫法查的是**索引標籤** 0 和 1，一聲不吭就回傳了別的列。只有運氣好、剛好缺了某個索引標籤，你才會看到 `KeyError`。只要 [`train_test_split`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.train_test_split.html) 有打亂資料，切出來的每張表格，索引都是這樣亂的。
#
# ### 練習 2.4：修正選取方式
#
# 下面的函式用在剛載入的表格上沒問題，換成別的表格就幾乎都不行。請修正 `fold_tables(X, y, train_idx, val_idx)`。`X` 是 DataFrame，`y` 是 Series，兩者的索引相同，而且可能是任何一種索引。另外兩個參數是切分器給的位置陣列，不一定涵蓋所有的列。
#
# 回傳 `X_train, X_val, y_train, y_val`：也就是那些位置上的列，並依照給定的順序排列。不論是這題還是其他題，都不要改動傳進來的表格和陣列。

# %%
def fold_tables(X, y, train_idx, val_idx):
    return X.loc[train_idx], X.loc[val_idx], y[train_idx], y[val_idx]


# %%
check("fold_tables")

# %% [markdown]
# ## 每一折都用全新的模型
#
# `fit` 會直接改動模型本身。如果每一折都用同一個物件，最後它就會停在用最後一次切分訓練過的狀態。更糟的是，有些模型能接著上一次擬合的結果繼續學（這個選項叫做 `warm_start`），於是它會記得現在正要拿來評分的資料。
#
# 所以每一折都要用 [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html) 取得一個複本。複本的超參數完全相同，但什麼都還沒學。依照慣例，模型學到的東西都存放在以底線結尾的屬性裡，例如 `classes_`。

# %%
original = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X_train, y_train)
blank = clone(original)

print("original: depth", original.max_depth, " fitted:", hasattr(original, "classes_"))
print("clone:    depth", blank.max_depth, " fitted:", hasattr(blank, "classes_"))

# %% [markdown]
# [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html) 能包辦整件事。每次切分，它都會複製模型、擬合複本，再替複本評分；如果模型是分類器（classifier），就用準確率來評分。

# %%
tree = DecisionTreeClassifier(max_depth=3, random_state=0)
fold_scores = cross_val_score(tree, X_train, y_train, cv=KFold(n_splits=5))

print("scores:", fold_scores.round(3), f" mean: {fold_scores.mean():.3f}")
print("tree is fitted:", hasattr(tree, "classes_"))


# %% [markdown]
# 五棵樹擬合完就被丟掉了，我們自己的那一棵則原封不動。交叉驗證不會給你模型，它告訴你的是某一種**產生模型的方法**有多好。
#
# ### 練習 2.5：寫出迴圈
#
# 請寫出 `cv_scores(model, X, y, cv)`。`model` 是還沒擬合的分類器，`X` 和 `y` 是 NumPy 陣列，`y` 的值是 0 和 1，`cv` 是切分器。有些切分器需要知道類別，所以請把 `X` 和 `y` 都傳給 `split`。
#
# 回傳一個串列或陣列，依序放著每次切分的驗證準確率。每個準確率都要來自 `model` 的一個全新複本，並且用該次切分的訓練資料擬合。`model` 本身必須維持未擬合的狀態。
#
# 請**自己動手算**：不能用 `cross_val_score`，也不能用其他會替你跑迴圈的函式庫工具。`clone`、`cv.split` 和模型本身的方法都可以用。（在這題和練習 2.9，檢查器會傳給你它自己準備的小型分類器，用法和其他分類器一樣。）

# %%
def cv_scores(model, X, y, cv):
    # Your code here
    ...


# %%
check("cv_scores")

# %% [markdown]
# ## 挑選切分器
#
# 現在來看那些花。[`load_iris`](https://scikit-learn.org/stable/modules/generated/sklearn.datasets.load_iris.html) 提供 150 朵鳶尾花的四項測量值，共有三個品種，每種 50 朵。
#
# **先猜猜看**：亂猜的分數大約是 0.33。一個真正的模型，分數最低可能低到多少？

# %%
X_iris, y_iris = load_iris(return_X_y=True)
print(cross_val_score(tree, X_iris, y_iris, cv=KFold(n_splits=3)))

# %% [markdown]
# 連一朵花都沒答對。這個檔案是依品種排序的，而 `KFold` 不會打亂資料。每一折剛好是一整個品種；樹從沒看過這個品種，自然也不會預測出它。
#
# 解決的辦法有兩個。`shuffle=True` 會先把資料打亂再切。[`StratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedKFold.html) 則會分層（stratify），讓每一折的類別比例都和整體相同，就像第 1 章的 `stratify`。

# %%
cures = {
    "shuffled": KFold(n_splits=3, shuffle=True, random_state=0),
    "stratified": StratifiedKFold(n_splits=3),
}
for name, splitter in cures.items():
    print(f"{name:11}", cross_val_score(tree, X_iris, y_iris, cv=splitter).round(2))

# %% [markdown]
# 要分類的資料彼此無關時，兩個辦法都用上：既分層又打亂，並且固定 `random_state`。如果只給一個數字，例如 `cv=5`，遇到分類器時會分層，但不會打亂。
#
# 還有兩種切分器根本不分折。[`ShuffleSplit`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.ShuffleSplit.html) 每次切分都重新隨機抽一個驗證集，所以驗證集的大小和切分的次數可以分開設定。[`StratifiedShuffleSplit`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedShuffleSplit.html) 也是這樣，而且會維持類別比例。下面把這四種切分器用在 100 筆排序過的資料上，三個類別各有 10、30 和 60 筆。

# %% alt="\u56db\u7a2e\u5207\u5206\u5668\u7528\u5728 100 \u7b46\u4f9d\u985e\u5225\u6392\u5e8f\u7684\u8cc7\u6599\u4e0a\uff0c\u4ee5\u9577\u689d\u986f\u793a\u8a13\u7df4\u8cc7\u6599\u548c\u9a57\u8b49\u8cc7\u6599\u3002KFold \u9a57\u8b49\u9023\u7e8c\u7684\u5340\u584a\uff0cStratifiedKFold \u5f9e\u6bcf\u500b\u985e\u5225\u5404\u53d6\u4e00\u584a\uff0c\u5169\u7a2e\u96a8\u6a5f\u5207\u5206\u5668\u9a57\u8b49\u7684\u8cc7\u6599\u5247\u56db\u8655\u5206\u6563"
sorted_classes = np.repeat([0, 1, 2], [10, 30, 60])
four = [
    KFold(n_splits=5),
    StratifiedKFold(n_splits=5),
    ShuffleSplit(n_splits=5, test_size=0.2, random_state=0),
    StratifiedShuffleSplit(n_splits=5, test_size=0.2, random_state=0),
]
draw.strips(four, sorted_classes)

# %% [markdown]
# `KFold` 的第一次切分把類別 0 全部拿去驗證（validate），一筆也沒留給訓練（train）。`StratifiedKFold` 則每次都從各類別取五分之一。接著請由上往下直著看。在上排的圖裡，每筆資料都輪到一次驗證；在下排的圖裡，可能輪到好幾次，也可能一次都沒有。
#
# 所以，每次抽 10% 的十次隨機切分（shuffle split）不該稱為「10 折」，雖然常有人這樣叫。

# %%
ten_draws = ShuffleSplit(n_splits=10, test_size=0.1, random_state=0)
drawn = np.concatenate([val_idx for _, val_idx in ten_draws.split(X_train)])
turns = np.bincount(drawn, minlength=len(X_train))

print(f"never validated: {np.mean(turns == 0):.0%}, more than once: {np.mean(turns > 1):.0%}")

# %% [markdown]
# 一筆資料躲過一次抽取的機率是 0.9，十次全都躲過的機率是 $0.9^{10} \approx 0.35$。用隨機切分來估計分數是公允的做法，只是報告時請用它真正的名稱。
#
# 另外還有三種切分器值得認識。[`RepeatedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.RepeatedKFold.html) 和 [`RepeatedStratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.RepeatedStratifiedKFold.html) 會把 k 折做好幾遍，每一遍都重新打亂，這樣就能把單次打亂的運氣平均掉。[`LeaveOneOut`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.LeaveOneOut.html)（留一法）則是每一折只有一筆資料的 k 折。

# %%
for splitter in [
    RepeatedKFold(n_splits=5, n_repeats=4, random_state=0),
    RepeatedStratifiedKFold(n_splits=5, n_repeats=4, random_state=0),
    LeaveOneOut(),
]:
    results = cross_val_score(tree, X_iris, y_iris, cv=splitter)
    summary = f"mean {results.mean():.2f}, from {results.min():.2f} to {results.max():.2f}"
    print(f"{type(splitter).__name__:24}{len(results):4} fits, {summary}")

# %% [markdown]
# 這幾個平均都很接近。留一法有幾筆資料就得擬合幾次，而且每個分數不是 0 就是 1，所以留給非常小的資料集用就好。重複做也有極限：再怎麼打亂，都還是同樣的 150 朵花，不能代替更多的花。
#
# ### 選擇題 2.6
#
# 有份報告寫著「10 折交叉驗證」，程式碼用的卻是 `ShuffleSplit(n_splits=10, test_size=0.1)`。這和真正的 10 折有什麼不同？
#
# - **(a)** 每個模型用來訓練的資料比例比較小。
# - **(b)** 一筆資料可能出現在同一次切分的兩邊。
# - **(c)** 每個驗證集的類別比例都相同。
# - **(d)** 有些資料被驗證兩次，有些從沒被驗證。

# %%
q_ten_shuffle_splits = "?"

# %%
check("q_ten_shuffle_splits")

# %% [markdown]
# ## 在相同的折上比較
#
# [`cross_validate`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_validate.html) 和 `cross_val_score` 做的事一樣，只是報告更完整。它回傳一個字典，可以轉成整齊的 DataFrame，每次切分占一列。（其中有兩欄記錄耗時，每次執行都不一樣，所以我們把它們拿掉。）

# %%
folds = StratifiedKFold(n_splits=5, shuffle=True, random_state=0)
report = cross_validate(tree, X_train, y_train, cv=folds, return_train_score=True)
pd.DataFrame(report, index=range(1, 6)).drop(columns=["fit_time", "score_time"]).round(3)

# %% [markdown]
# 別被 `test_score` 這個名稱誤導了。它是驗證折上的分數，我們的測試集還好好地鎖著。各次擬合不需要彼此的結果，所以擬合很慢時，可以傳入 `n_jobs=-1`，用處理器的所有核心一起跑。不過像這裡這麼快的擬合，啟動工作行程（worker）花的時間會比省下的還多。
#
# 現在回到那五種深度。有些折就是比較難，所以要讓每個候選模型都用**相同**的折。只要切分器的 `random_state` 是整數，每次切出來的折就都一樣。

# %%
comparison = pd.DataFrame(
    {f"depth {d}": cross_val_score(t, X_train, y_train, cv=folds) for d, t in by_depth.items()},
    index=range(1, 6),
)
pd.concat([comparison, comparison.agg(["mean", "std"])]).round(3)

# %% [markdown]
# 先看平均（mean），再看**分散程度**（spread）：`std` 是五個分數的標準差。它不是平均的誤差範圍，而且有很大一部分來自對每種深度都很難的折，例如第 3 折。所以要在同一列裡橫著比較。深度（depth）1 在每一折都輸給深度 3，這是很好的證據，但不能算是五個獨立的證明，因為這幾次擬合的訓練資料大部分是共用的。深度 3、4、6 輪流領先，平均相差不超過 0.002。這幾折分不出它們的高下，所以我們選三者中最簡單的深度 3。
#
# 有些模型內建了這種搜尋，本身就接受 `cv=` 參數，名稱都以 `CV` 結尾。[`RidgeClassifierCV`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.RidgeClassifierCV.html) 會給每個特徵（feature）一個權重，它的超參數 `alpha` 決定把權重拉向零的力道有多強。只要呼叫一次 `fit`，它就會選出 `alpha`，再用收到的全部資料重新擬合。

# %%
ridge = RidgeClassifierCV(alphas=[0.1, 10, 1000], cv=folds).fit(X_iris, y_iris)
print("chosen alpha:", ridge.alpha_)

# %% [markdown]
# 這只涵蓋了步驟 1 和 2。要評斷結果，你還是需要它沒看過的資料。
#
# ## 同一位受試者出現在兩邊
#
# 打亂的前提是各筆資料彼此無關，但實情常常不是這樣：同一位病人有好幾張掃描影像，同一個人說了很多句話。這些資料共同的來源，不管是什麼，我們都稱為**受試者**。在下面這個合成的研究裡，60 位病人每人各測量 8 次，每位病人的標籤都由擲硬幣決定。

# %% alt="\u5341\u4f4d\u75c5\u4eba\u5169\u9805\u6e2c\u91cf\u503c\u7684\u6563\u5e03\u5716\u3002\u6bcf\u4f4d\u75c5\u4eba\u7684\u516b\u7b46\u8cc7\u6599\u7dca\u7dca\u805a\u6210\u4e00\u5718\uff0c\u6a19\u7c64\u76f8\u540c\uff1b\u5404\u5718\u7684\u6a19\u7c64\u5247\u6c92\u6709\u898f\u5f8b"
rng = np.random.RandomState(2)
patient = np.repeat(np.arange(60), 8)
X_visits = rng.normal(size=(60, 5))[patient] + rng.normal(scale=0.15, size=(480, 5))
y_visits = rng.randint(2, size=60)[patient]

draw.subjects(X_visits, y_visits, patient)

# %% [markdown]
# 同一位病人的資料靠得很近，標籤也相同。我們使用 [`KNeighborsClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.neighbors.KNeighborsClassifier.html)，它會找出最相似的五筆訓練資料，讓它們投票。[`GroupKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.GroupKFold.html) 會把同一位受試者的所有資料放在同一折，至於誰是誰，它是從 `groups=` 得知的。
#
# **先猜猜看**：這份資料沒有東西可學。兩種切分器各會報出幾分？

# %%
neighbours = KNeighborsClassifier()
by_row = KFold(n_splits=5, shuffle=True, random_state=0)
by_patient = GroupKFold(n_splits=5, shuffle=True, random_state=0)

row_scores = cross_val_score(neighbours, X_visits, y_visits, cv=by_row)
patient_scores = cross_val_score(neighbours, X_visits, y_visits, cv=by_patient, groups=patient)
print(f"split by row: {row_scores.mean():.2f}, by patient: {patient_scores.mean():.2f}")

# %% [markdown]
# 這就是本章開頭說的擲硬幣。依列切分（by row）時，每筆驗證資料在訓練資料裡都有幾乎一模一樣的分身，模型只要認出是哪位病人就行了。這招遇到新的病人就沒用，而依病人切分（by patient）的結果如實反映了這一點。
#
# 要小心，光是傳入 `groups=` 並沒有任何保護作用。不是為群組（group）設計的切分器，會直接忽略它。

# %%
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always", UserWarning)
    row_scores = cross_val_score(neighbours, X_visits, y_visits, cv=by_row, groups=patient)
print(f"KFold with groups: {row_scores.mean():.2f}, and a {caught[0].category.__name__}")


# %% [markdown]
# 如果既不想拆散受試者，又想大致維持類別比例，可以用 [`StratifiedGroupKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedGroupKFold.html)。
#
# ### 練習 2.7：不拆散受試者的折
#
# 請寫出 `subject_folds(subjects, k)`。`subjects` 是 NumPy 陣列，記錄每筆資料的受試者代號（id），代號可能是整數，也可能是字串。一位受試者的資料可以有任意多筆，也可以出現在陣列的任何地方。受試者至少有 `k` 位，而 `k` 至少是 2。
#
# 回傳 `k` 對 `(train_idx, val_idx)`，內容是各筆資料的位置，並且滿足：
#
# - 沒有任何受試者的資料同時出現在同一對的兩邊；
# - 每筆資料都恰好被驗證一次，而 `train_idx` 包含其餘所有的資料；
# - 各驗證折的**受試者**人數最多相差一位。
#
# 哪些受試者分在同一折，由你決定。請**自己動手算**，在這題是指不能使用 `GroupKFold` 和 `StratifiedGroupKFold`。

# %%
def subject_folds(subjects, k):
    # Your code here
    ...


# %%
check("subject_folds")

# %% [markdown]
# ## 訓練資料裡藏著未來
#
# 依時間排列的資料也彼此相關，因為今天和昨天往往很像。下面是四種合成的價格，為期 1,000 天。每一種都是**隨機漫步**（random walk），每天隨機移動一步，所以從過去完全看不出下一步會怎麼走。標籤是第一種價格在 20 天後會不會比較高。

# %% alt="\u70ba\u671f 1,000 \u5929\u7684\u96a8\u6a5f\u6f2b\u6b65\uff0c\u6bcf\u4e00\u5929\u4f9d 20 \u5929\u5f8c\u50f9\u683c\u8f03\u9ad8\u6216\u8f03\u4f4e\u4f86\u4e0a\u8272\u3002\u540c\u4e00\u7a2e\u984f\u8272\u5e38\u5e38\u9023\u6210\u4e00\u9577\u6bb5"
walks = 100 + np.random.RandomState(4).normal(size=(1020, 4)).cumsum(axis=0)
prices = walks[:-20]
rises = (walks[20:, 0] > walks[:-20, 0]).astype(int)

draw.walk(prices[:, 0], rises)

# %% [markdown]
# 相同的標籤常常連成一段，所以模型只要看過星期一和星期三，就能填出星期二。可是真正做預測的人，手上永遠不會有星期三。
#
# [`TimeSeriesSplit`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.TimeSeriesSplit.html) 要求資料先依時間排好，它一定會用較早的資料訓練、較晚的資料驗證。我們還需要一段**間隔**（gap）。某一天的標籤要到 20 天後才會知道，所以緊接在驗證資料之前的那 20 天不能拿來訓練。`gap` 算的是列數，而這裡一天正好是一列。

# %%
in_order = TimeSeriesSplit(n_splits=5, gap=20)

print(f"shuffled:      {cross_val_score(neighbours, prices, rises, cv=by_row).mean():.2f}")
print(f"in time order: {cross_val_score(neighbours, prices, rises, cv=in_order).mean():.2f}")

# %% [markdown]
# 打亂的折說你會發大財，依時間排列的折卻說這和擲硬幣沒兩樣。病人和價格教我們的是同一條規則：**實際使用時遇到的資料和訓練資料怎麼不同，驗證資料就該和訓練資料怎麼不同**。這條規則也適用於測試集。
#
# 現在換你探索。這 100 筆資料依時間排列，有三個類別（class）和 12 位受試者（subject），受試者畫成交替的色帶。哪些切分器會讓每個驗證集都有類別 0？哪一個不會拆散受試者？哪些絕不會用較晚的資料來訓練？有沒有哪一個三件事都做得到？（控制項要在執行中的筆記本裡才能操作，否則你只會看到初始設定的結果。）

# %% alt="\u5207\u5206\u5668\u63a2\u7d22\u5de5\u5177\uff0c\u986f\u793a\u6253\u4e82\u7684 KFold \u7684\u56db\u6b21\u5207\u5206\uff0c\u4e0b\u65b9\u662f\u985e\u5225\u548c\u53d7\u8a66\u8005\u7684\u8272\u5e36\u3002\u65c1\u908a\u7684\u8868\u683c\u986f\u793a\u5404\u985e\u5225\u7b46\u6578\u4e0d\u5e73\u5747\u3001\u591a\u6578\u53d7\u8a66\u8005\u540c\u6642\u51fa\u73fe\u5728\u5169\u908a\uff0c\u800c\u4e14\u6bcf\u6b21\u5207\u5206\u90fd\u7528\u4e86\u8f03\u665a\u7684\u8cc7\u6599\u4f86\u8a13\u7df4"
draw.splitter_explorer()

# %% [markdown]
# 沒有一個能保證三件事都做到。你得先知道模型會怎麼使用，再做選擇。
#
# ### 選擇題 2.8
#
# 某連鎖店有旗下 40 家門市的每日紀錄，依日期排序。每天早上，模型要替同樣這些門市逐一預測：接下來七天內會不會缺貨。哪一種切分器最能模擬這個情況？
#
# - **(a)** `TimeSeriesSplit`，間隔設為七天份的列數。
# - **(b)** `GroupKFold`，以門市為群組。
# - **(c)** `StratifiedKFold`，要打亂，因為缺貨很少見。
# - **(d)** `KFold`，不打亂，讓日期維持原本的順序。

# %%
q_splitter_for_forecast = "?"

# %%
check("q_splitter_for_forecast")

# %% [markdown]
# ## 挑選、重新擬合、測試一次
#
# 乳癌資料的測試集已經鎖了一整章。現在模型選好了，流程圖還剩下兩個步驟。

# %%
final_tree = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X_train, y_train)
print(f"test accuracy: {final_tree.score(X_test, y_test):.3f}")


# %% [markdown]
# 這才是該報告的數字，同時要註明它只根據 114 筆資料。它可能比交叉驗證的平均高，也可能比較低。重要的是，它沒有左右過我們的選擇。如果你現在回頭用這些資料去試別的深度，它就會左右選擇了。
#
# ### 練習 2.9：完整的流程
#
# 請寫出 `select_then_test(candidates, X_train, y_train, X_test, y_test, cv)`。`candidates` 是一個串列，裡面是還沒擬合的分類器；資料都是 NumPy 陣列；`cv` 是切分器。
#
# 1. 用 `cv` 在訓練資料上對每個候選模型做交叉驗證。誰的各折準確率平均起來最高，誰就勝出。如果平均同分，取串列中排在最前面的。
# 2. 用全部的訓練資料重新擬合勝出的模型。
# 3. 用測試資料替它評分。其他模型都不可以拿到測試資料上試。
#
# 回傳 `best, accuracy`：勝出的模型在 `candidates` 中的位置，以及它的測試準確率。什麼工具都可以用，包括 `cross_val_score` 或你自己寫的 `cv_scores`。

# %%
def select_then_test(candidates, X_train, y_train, X_test, y_test, cv):
    # Your code here
    ...


# %%
check("select_then_test")

# %% [markdown]
# ### 簡答題 2.10
#
# 你對 40 個候選模型做交叉驗證，勝出者的平均準確率是 0.91。同事說：「每一筆資料都是由沒看過它的模型評分的，所以直接報告 0.91 就好，不必用測試集。」請說明你為什麼還是需要測試集。請在引號之間寫三到四句話。

# %%
w_winning_score = """

"""

# %%
check("w_winning_score")

# %% [markdown]
# ## 重點整理
#
# - 參與過挑選模型的資料，不能用來評斷它。用驗證資料挑選，用全部的訓練資料重新擬合，然後只測試一次。
# - 在 k 折交叉驗證中，每筆資料都被驗證一次，每一折用的都是全新的模型。比較候選模型要用相同的折，報告平均時也要附上分散程度。
# - 切分器產生的是位置。使用 pandas 時，`X` 和 `y` 都要用 `.iloc`。
# - 實際使用時是什麼情況，就照那樣分資料：
#
# | 模型將會遇到 | 請用 |
# |---|---|
# | 彼此無關的新資料 | `StratifiedKFold`，要打亂 |
# | 新的受試者 | `GroupKFold`，搭配 `groups=` |
# | 往後的日子 | `TimeSeriesSplit`，標籤要多久才會知道，間隔就留多長 |
#
# **延伸閱讀**：Ron Kohavi, "A study of cross-validation and bootstrap for accuracy estimation and model selection", *IJCAI* (1995)；David Roberts 等人，"Cross-validation strategies for data with temporal, spatial, hierarchical, or phylogenetic structure", *Ecography* 40 (2017)；以及 scikit-learn 的[交叉驗證指南](https://scikit-learn.org/stable/modules/cross_validation.html)。
#
# **下一章**：就算每一折都切對了，也可能毀在你事先對資料做的處理上。這就是[第 3 章](03_normalization_leakage.ipynb)的主題。

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
