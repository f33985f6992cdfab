# %% [markdown]
# # 4. Pipeline
#
# 有位分析師把第 3 章牢記在心。她的模型每個步驟都在每一折（fold）裡面擬合（fit），只用訓練資料，而交叉驗證（cross-validation）得到的準確率（accuracy）超過 0.9。可是，她的標籤（label）是丟硬幣決定的。
#
# 這一章要介紹她用的工具，它只用一行就能取代[第 3 章](03_normalization_leakage.ipynb)那個麻煩的迴圈。我們也會談這個工具做不到的事。讀完這一章，你將能夠：
#
# - 把前處理（preprocessing）和模型串成一個物件，並說出每個步驟從哪些資料學習；
# - 修改這一串步驟裡的任何設定，並處理含有缺失值（missing value）和文字的表格；
# - 自己寫一個步驟；
# - 說出四種連 Pipeline 都擋不住的資料洩漏（leakage）。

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
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import SelectKBest, SelectPercentile, f_classif
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler, TargetEncoder

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import pipeline as draw

# %% [markdown]
# ## 用一個物件包住整串步驟
#
# 我們沿用第 3 章的腫瘤資料和切分（split），測試集（test set）先不去動它。再用一次 [`train_test_split`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.train_test_split.html)，從訓練資料裡保留四分之一，用來做幾個簡單的試驗。

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)
X_fit, X_val, y_fit, y_val = train_test_split(X_train, y_train, stratify=y_train, random_state=0)

# %% [markdown]
# [`KNeighborsClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.neighbors.KNeighborsClassifier.html) 會讓最近的五筆訓練資料投票，決定一筆資料的標籤。距離會受單位影響，所以我們在前面放一個縮放器（scaler）：[`MinMaxScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.MinMaxScaler.html)。這樣就有兩個物件必須互相配合，而總有一天，會有人忘了第一個。

# %%
scaler = MinMaxScaler().fit(X_fit.to_numpy())
voter = KNeighborsClassifier().fit(scaler.transform(X_fit.to_numpy()), y_fit)

print(f"scaler remembered: {voter.score(scaler.transform(X_val.to_numpy()), y_val):.3f}")
print(f"scaler forgotten:  {voter.score(X_val.to_numpy(), y_val):.3f}")

# %% [markdown]
# 沒有任何錯誤訊息，只有一個沒用的模型。用 [`Pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.Pipeline.html) 就沒有東西可以忘了。它接受一個由 `(name, step)` 配對組成的串列，依資料通過各個步驟（step）的順序排列，之後用起來就像一個模型。名稱可以隨你取。

# %%
chain = Pipeline([("scale", scaler), ("model", voter)])
chain.fit(X_fit, y_fit)

print("first predictions:", chain.predict(X_val.head(8)))
print(f"accuracy: {chain.score(X_val, y_val):.3f}")

# %% [markdown]
# 送進去的是原始資料，得到的準確率卻和記得縮放的版本一樣。一次 `fit` 就把兩個步驟都重新訓練好，一次 `predict` 就用上了兩者。
#
# [`make_pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.make_pipeline.html) 是比較省事的寫法：只要給它步驟本身，它就會用各步驟的類別名稱來命名。

# %%
list(make_pipeline(scaler, voter).named_steps)

# %% [markdown]
# Pipeline 裡放的就是你給它的那些物件本身，它不會另外複製。
#
# **先猜猜看**：兩個 Pipeline 拿到同一個縮放器。我們先擬合第一個並評分，再擬合第二個，用的是同一批腫瘤，只是換了測量單位。現在第一個的分數是多少？

# %%
shared = MinMaxScaler()
first = make_pipeline(shared, KNeighborsClassifier()).fit(X_fit, y_fit)
print(f"before: {first.score(X_val, y_val):.3f}")

second = make_pipeline(shared, KNeighborsClassifier()).fit(X_fit * 10, y_fit)
print(f"after:  {first.score(X_val, y_val):.3f}")


# %% [markdown]
# 我們完全沒碰 `first`，它卻壞了：擬合 `second` 時，把它的縮放器覆寫掉了。每個 Pipeline 都要有自己的步驟。最簡單的辦法，就是寫一個函式來建立整串步驟。
#
# ### 練習 4.1：把步驟串起來
#
# 請撰寫 `build_pipeline()`。它不接受參數，回傳一個**尚未擬合**的 Pipeline：先把各欄標準化（standardise），使平均數為 0、標準差為 1，再擬合 [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)，並使用預設的正則化（regularisation），也就是你沒有另外指定時，它會把係數縮小的那個機制。步驟的名稱隨你取。每次呼叫都必須產生新的 Pipeline，裡面的步驟也要是新的。檢查器會用一個數值的 NumPy 陣列來擬合它。

# %%
def build_pipeline():
    # Your code here
    ...


# %%
check("build_pipeline")

# %% [markdown]
# ## 三種步驟
#
# Pipeline 根本不懂什麼是縮放器、什麼是鄰居。它靠的是整個 scikit-learn 共用的三個詞。
#
# - **估計器**（estimator）是任何有 `fit` 的東西。它會從資料學習。
# - **轉換器**（transformer）是多了 `transform` 的估計器。資料進去，改變過的資料出來。
# - **預測器**（predictor）是多了 `predict` 的估計器。資料進去，答案出來。

# %%
things = {"scaler": scaler, "classifier": voter, "our Pipeline": chain}
methods = ["fit", "transform", "predict"]
pd.DataFrame(
    {method: [hasattr(thing, method) for thing in things.values()] for method in methods},
    index=list(things),
)

# %% [markdown]
# 除了最後一個，每個步驟都必須是轉換器，因為它得把資料往下傳。最後一個步驟是哪一種，整個 Pipeline 就是哪一種。我們這個是預測器，所以能用模型的地方都能用它。
#
# 它做的事全都在下圖裡。轉換器的 `fit_transform` 只要呼叫一次，就會從一批資料學習，並轉換同一批資料。

# %% alt="\u5169\u689d\u901a\u9053\uff0c\u5404\u81ea\u7d93\u904e\u5169\u500b\u8f49\u63db\u5668\u548c\u4e00\u500b\u9810\u6e2c\u5668\u3002\u5728\u64ec\u5408\u901a\u9053\u88e1\uff0c\u6bcf\u500b\u8f49\u63db\u5668\u90fd\u57f7\u884c fit_transform\uff0c\u9810\u6e2c\u5668\u5247\u9032\u884c\u64ec\u5408\u3002\u5728\u9810\u6e2c\u901a\u9053\u88e1\uff0c\u6bcf\u500b\u8f49\u63db\u5668\u53ea\u505a\u8f49\u63db\uff0c\u9810\u6e2c\u5668\u9032\u884c\u9810\u6e2c\uff0c\u7528\u7684\u90fd\u662f\u5728\u7b2c\u4e00\u689d\u901a\u9053\u5b78\u5230\u7684\u6771\u897f"
draw.two_lanes()

# %% [markdown]
# 圖中下方那條通道裡，完全沒有 `fit` 這個字。這正是第 3 章的規則，直接內建在物件裡。
#
# 幾乎所有轉換器的 `fit_transform`，結果都和先 `fit` 再 `transform` 相同。[`TargetEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.TargetEncoder.html) 是個例外，它做的是第 3 章的目標編碼（target encoding）。
#
# **先猜猜看**：有十位顧客，郵遞區號各不相同。每個郵遞區號的標籤平均是多少？

# %%
postcodes, bought = np.arange(10).reshape(-1, 1), np.tile([0, 1], 5)
encoder = TargetEncoder()

print("fit, then transform:", encoder.fit(postcodes, bought).transform(postcodes).ravel().round(2))
print("fit_transform:      ", encoder.fit_transform(postcodes, bought).ravel().round(2))


# %% [markdown]
# 第一行就是標籤本身，用它訓練的模型會完全相信郵遞區號。`fit_transform` 則會自己分折，用**其他**折來替每筆資料編碼。其他折沒見過這筆資料的郵遞區號，所以它得到的是那些折的整體平均。正因如此，Pipeline 對訓練資料呼叫的是 `fit_transform`。
#
# ### 練習 4.2：換你來當 Pipeline
#
# 請撰寫 `chain_predictions(transformers, model, X_train, y_train, X_new)`，要**自己動手算**，在這裡的意思是不能使用 `Pipeline` 和 `make_pipeline`。`transformers` 是依序排好、尚未擬合的轉換器串列，有可能是空的。`model` 是尚未擬合的預測器。其餘參數都是 NumPy 陣列。
#
# 用訓練資料訓練整串步驟，再回傳它對 `X_new` 預測的標籤。有些轉換器會從標籤學習，所以擬合每個步驟時都要傳入 `y_train`。這些轉換器當中，沒有 `TargetEncoder` 那樣的例外。
#
# 你可以直接擬合傳進來的物件。不論是這一題還是其他題，都不要改動傳進來的陣列和串列。

# %%
def chain_predictions(transformers, model, X_train, y_train, X_new):
    # Your code here
    ...


# %%
check("chain_predictions")

# %% [markdown]
# ## 誰在什麼時候被擬合
#
# 現在來看這樣做的好處。下面又是第 3 章的迴圈：用 [`StandardScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.StandardScaler.html) 在每一折裡各縮放一次，五折也和當時相同，來自 [`StratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedKFold.html)。

# %%
folds = StratifiedKFold(5, shuffle=True, random_state=0)

loop_scores = []
for fit_rows, val_rows in folds.split(X_train, y_train):
    fold_scaler = StandardScaler().fit(X_train.iloc[fit_rows])
    fold_model = LogisticRegression()
    fold_model.fit(fold_scaler.transform(X_train.iloc[fit_rows]), y_train.iloc[fit_rows])
    scaled_val = fold_scaler.transform(X_train.iloc[val_rows])
    loop_scores.append(fold_model.score(scaled_val, y_train.iloc[val_rows]))

print(np.round(loop_scores, 3))

# %% [markdown]
# 要得到同樣的結果，我們需要把那兩個步驟串起來，就像你剛才建立的那個。也可以拿手邊的 Pipeline 來改：[`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html) 會做出一份尚未擬合的副本，`set_params` 則能依名稱替換步驟。剩下的交給 [`cross_validate`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_validate.html) 就好。

# %%
linear = clone(chain).set_params(scale=StandardScaler(), model=LogisticRegression())
results = cross_validate(linear, X_train, y_train, cv=folds, return_estimator=True)

print(results["test_score"].round(3))
print("same as the loop:", np.array_equal(results["test_score"], loop_scores))

# %% [markdown]
# 五個分數一模一樣。你可以自己新增一個儲存格，把 `linear` 換成你的 `build_pipeline()` 試試看。
#
# 分數相同並不能證明沒有洩漏，第 3 章就是用這批腫瘤示範的。所以我們直接看它學到了什麼。`return_estimator=True` 留下了每一折的 Pipeline，下圖從每個縮放器讀出兩件事：它看過幾列，以及它替 `mean area` 這一欄算出的平均數。

# %% alt="\u7531\u4e0a\u800c\u4e0b\u6392\u5217\u7684\u4e94\u6298\u3002\u5728\u6bcf\u4e00\u6298\u88e1\uff0c\u4e00\u4efd\u5168\u65b0\u7684 Pipeline \u526f\u672c\u7528 409 \u6216 410 \u7b46\u8a13\u7df4\u8cc7\u6599\u64ec\u5408\uff0c\u5b78\u5230\u4e0d\u540c\u7684\u5e73\u5747\u6578\uff0c\u518d\u7528\u9a57\u8b49\u8cc7\u6599\u8a55\u5206"
draw.inside_folds(results["estimator"], results["test_score"], X.columns.get_loc("mean area"))

# %% [markdown]
# 五個縮放器，五個不同的平均數，而且沒有任何一個看過全部 512 列。
#
# **先猜猜看**：`linear` 本身現在擬合過了嗎？

# %%
print("the first fold's scaler has learned a mean:", hasattr(results["estimator"][0][0], "mean_"))
print("our own scaler has learned a mean:         ", hasattr(linear[0], "mean_"))

# %% [markdown]
# 沒有。（用索引可以取出某個步驟；步驟學到的東西，名稱都以底線結尾。）交叉驗證用的是副本，給你的只是一個估計值。想得到能用的模型，就要自己用全部的訓練資料呼叫 `fit`。
#
# ### 選擇題 4.3
#
# 你有一個由縮放器和模型組成的 Pipeline，用 1,000 列資料做五折交叉驗證。縮放器會怎麼擬合？
#
# - **(a)** 一次，一起用全部 1,000 列。
# - **(b)** 五次，每次各用 200 列資料。
# - **(c)** 十次，輪流用 800 和 200 列。
# - **(d)** 五次，每次各用 800 列資料。

# %%
q_scaler_fit_count = "?"

# %%
check("q_scaler_fit_count")

# %% [markdown]
# ## 會學習的步驟都要放進去
#
# Pipeline 只保護放在它裡面的步驟。特徵挑選（feature selection）很容易被留在外面，因為它感覺像在整理資料，不像在訓練。
#
# **F 檢定**（F-test），也就是 [`f_classif`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.f_classif.html)，會替每一欄打分數：和類別內部的分散程度相比，各類別的平均數相距多遠。[`SelectPercentile`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.SelectPercentile.html) 則依指定的比例，留下分數最高的欄。我們產生 2,000 欄合成的雜訊（synthetic noise）和 100 個隨機標籤，留下 1% 的欄，再透過 [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html) 把它們交給 Pipeline。

# %%
rng = np.random.RandomState(0)
noise, coin = rng.normal(size=(100, 2000)), rng.permutation(100) % 2

selector = SelectPercentile(f_classif, percentile=1)
best_columns = selector.fit_transform(noise, coin)
print(f"selected outside: {cross_val_score(chain, best_columns, coin, cv=folds).mean():.2f}")

# %% [markdown]
# **先猜猜看**：我們留下那 20 欄，用全部 100 列訓練整串步驟，再拿 500 筆新資料來試。它的表現會如何？（一個 Pipeline 可以是另一個 Pipeline 的步驟。）

# %%
selecting = Pipeline([("select", clone(selector)), ("rest", clone(chain))]).fit(noise, coin)
print(f"on new rows: {selecting.score(rng.normal(size=(500, 2000)), np.arange(500) % 2):.2f}")


# %% [markdown]
# 這和亂猜差不多，也才是真相。交叉驗證會被騙，是因為問題出在它之前：那 20 欄之所以入選，是因為它們碰巧符合全部 100 個標籤，連驗證資料的標籤也在內。挑選器必須在每一折重新擬合。由此可以養成一個好習慣：**在做交叉驗證的那一行之前，只要看到 `fit` 或 `fit_transform`，就要起疑心**。
#
# 第 3 章的過取樣（oversampling）也該放在每一折裡面，但步驟不能改變標籤或列數。[imbalanced-learn](https://imbalanced-learn.org/stable/) 套件有一種 Pipeline 允許這麼做。
#
# ### 練習 4.4：挑選特徵而不洩漏
#
# 請撰寫 `selection_cv_scores(X, y, k, cv)`。`X` 和 `y` 是 NumPy 陣列，`y` 由 0 和 1 組成，`cv` 是像 `folds` 這樣的切分器（splitter）物件。請依序回傳下面這個方法在 `cv` 每一折的準確率：依 F 檢定留下最好的 `k` 個特徵，再用它們擬合預設的 `LogisticRegression`。任何步驟都不能從用來替它評分的資料中學習。
#
# 這個練習**不做縮放**。[`SelectKBest`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.SelectKBest.html) 留下的是指定數量的欄，而不是指定比例。用 Pipeline 或自己寫迴圈都可以。通過之後，試試看 `selection_cv_scores(noise, coin, 20, folds)` 會不會被騙。

# %%
def selection_cv_scores(X, y, k, cv):
    # Your code here
    ...


# %%
check("selection_cv_scores")

# %% [markdown]
# ## 深入 Pipeline 內部
#
# `named_steps` 依名稱找步驟，索引則依位置找。`steps` 就是那個配對串列本身。

# %%
print(chain.named_steps["scale"].data_max_[:3])
print(chain[-1].n_neighbors)
print(chain.steps)

# %% [markdown]
# 設定也有路徑：步驟的名稱，加上**兩個底線**，再加上參數名稱。`get_params` 會把它們全部列出來。

# %%
[address for address in chain.get_params() if address.startswith("model__")]

# %% [markdown]
# `set_params` 接受的就是這些路徑。如果漏了步驟的名稱，Pipeline 就會當成是它自己的設定去找。

# %%
try:
    chain.set_params(weights="distance")
except ValueError as error:
    print(str(error).split("(")[0])

# %% [markdown]
# 有了完整的路徑，就能在同樣的折上試驗任何步驟的設定。這裡的 `p` 決定距離的算法：1 是把兩列之間的各項差距加起來，2 是直線距離。[第 7 章](07_tuning.ipynb)會用同樣的路徑來搜尋設定。

# %%
for p in [1, 2]:
    trial = clone(chain).set_params(model__p=p)
    print(f"p={p}: {cross_val_score(trial, X_train, y_train, cv=folds).mean():.3f}")


# %% [markdown]
# ### 練習 4.5：修正設定
#
# `with_neighbours(pipeline, k)` 會收到一個尚未擬合、長度不限的 Pipeline。它的最後一個步驟是 `KNeighborsClassifier`，**這個步驟叫什麼名稱都有可能**。函式應該回傳一份尚未擬合的副本，其中該步驟的 `n_neighbors` 等於 `k`，其他名稱和設定則全都不變。原本的 Pipeline 必須維持原樣，而且不能和副本共用任何步驟。
#
# 這個版本有兩個毛病。一個會引發錯誤，另一個則不聲不響。請把兩個都修正。

# %%
def with_neighbours(pipeline, k):
    changed = pipeline
    changed.set_params(n_neighbors=k)
    return changed


# %%
check("with_neighbours")

# %% [markdown]
# ## 不同的欄，不同的步驟
#
# 腫瘤資料整齊得很不尋常。大多數的表格比較像下面這六位虛構的病人：有缺失值、有文字，還有一個毫無意義的病歷號碼（record）。

# %%
patients = pd.DataFrame(
    {
        "record": [101, 102, 103, 104, 105, 106],
        "age": [30, 40, np.nan, 50, 60, 70],
        "weight": [60, 80, 70, np.nan, 100, 90],
        "clinic": ["north", "south", "north", "east", "south", "north"],
    }
)
patients

# %% [markdown]
# 有兩個新的轉換器可以處理這些狀況。兩個都會從資料學習，所以都該放進 Pipeline。
#
# - [`SimpleImputer`](https://scikit-learn.org/stable/modules/generated/sklearn.impute.SimpleImputer.html) 會填補缺失值，這叫做**補值**（imputing）。它替每一欄學一個值：預設是平均數，除非把 `strategy` 設為 `"median"` 或 `"most_frequent"`。
# - [`OneHotEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.OneHotEncoder.html) 做的是獨熱編碼（one-hot encoding）：它會學到有哪些類目（category），再給每個類目一個由 0 和 1 組成的欄。如果改把診所（clinic）編成 1、2、3，就等於告訴模型，其中一間介於另外兩間之間。
#
# 不過，沒有哪一個適用於所有的欄。[`ColumnTransformer`](https://scikit-learn.org/stable/modules/generated/sklearn.compose.ColumnTransformer.html) 能讓每一組欄各走各的路線。它接受 `(name, transformer, columns)` 三元組；一條路線若有好幾個步驟，就寫成 Pipeline。

# %% alt="\u4e00\u5f35\u8868\u683c\u5206\u6210\u4e09\u689d\u8def\u7dda\u3002\u5e74\u9f61\u548c\u9ad4\u91cd\u5148\u88dc\u503c\u518d\u7e2e\u653e\uff0c\u8a3a\u6240\u505a\u7368\u71b1\u7de8\u78bc\uff0c\u7d50\u679c\u518d\u5de6\u53f3\u4f75\u5728\u4e00\u8d77\u3002\u75c5\u6b77\u865f\u78bc\u90a3\u4e00\u6b04\u88ab\u6368\u68c4"
prepare = ColumnTransformer(
    [
        ("numbers", make_pipeline(SimpleImputer(), MinMaxScaler()), ["age", "weight"]),
        ("text", OneHotEncoder(), ["clinic"]),
    ]
)
draw.routes()

# %%
pd.DataFrame(prepare.fit_transform(patients), columns=prepare.get_feature_names_out())

# %% [markdown]
# 缺失的年齡補成了平均數 50，縮放後是 0.5。診所則變成了三欄。
#
# **先猜猜看**：來了一位西區（west）診所的病人。會發生什麼事？

# %%
newcomer = pd.DataFrame({"record": [107], "age": [np.nan], "weight": [70], "clinic": ["west"]})
try:
    prepare.transform(newcomer)
except ValueError as error:
    print(error)

# %% [markdown]
# 交叉驗證時，只要某個罕見類目的資料全落在同一折，也會發生這種事。先把整張表格編碼，只會把錯誤藏到模型上線才爆出來。正確的做法是告訴編碼器該怎麼處理。路徑能深入 Pipeline，也一樣能深入 `ColumnTransformer`。

# %%
prepare.set_params(text__handle_unknown="ignore").fit(patients)
pd.DataFrame(prepare.transform(newcomer), columns=prepare.get_feature_names_out())

# %% [markdown]
# 沒見過的診所變成全部是 0，缺失值則用**訓練資料**的平均數補上。`prepare` 和其他轉換器沒有兩樣。在它後面接上模型，一個物件就能從原始表格一路算到答案：這裡的答案，是某個虛構標籤為 0 和為 1 的機率（probability）。

# %%
readmitted = [0, 0, 0, 1, 1, 1]
whole = Pipeline([("prepare", clone(prepare)), ("model", LogisticRegression())])
whole.fit(patients, readmitted).predict_proba(newcomer).round(2)


# %% [markdown]
# ### 練習 4.6：處理任何表格
#
# 請撰寫 `mixed_preprocessor(numeric, categorical)`。兩個參數都是非空的欄名串列。請回傳一個尚未擬合、不含模型的轉換器，它會這樣處理 DataFrame：
#
# - `numeric` 的欄：用訓練資料的**中位數**補值，再**標準化**。
# - `categorical` 的欄：用訓練資料裡**最常出現**的值補值，再做獨熱編碼，每個類目都要有一欄。訓練時沒見過的類目，結果全部是 0。
# - 其他的欄一律捨棄。
#
# 缺失值是 `np.nan`。類目欄的內容也可能是數字，例如病房號碼。輸出的欄順序不拘。

# %%
def mixed_preprocessor(numeric, categorical):
    # Your code here
    ...


# %%
check("mixed_preprocessor")


# %% [markdown]
# ## 自己寫一個步驟
#
# 現成的步驟都不合用時，就自己寫一個有 `fit` 和 `transform` 的類別（class）。下面這個會把每個值表示成該欄典型值的幾倍。它繼承了 [`BaseEstimator`](https://scikit-learn.org/stable/modules/generated/sklearn.base.BaseEstimator.html)，讓 `clone` 和 `set_params` 能夠運作；也繼承了 [`TransformerMixin`](https://scikit-learn.org/stable/modules/generated/sklearn.base.TransformerMixin.html)，因此多了 `fit_transform`。

# %%
class TimesTypical(TransformerMixin, BaseEstimator):
    def __init__(self, average=np.median):
        self.average = average

    def fit(self, X, y=None):
        self.typical_ = self.average(np.asarray(X), axis=0)
        return self

    def transform(self, X):
        return np.asarray(X) / self.typical_


TimesTypical().fit([[10], [20], [90]]).transform([[40], [10]])

# %% [markdown]
# 訓練資料的中位數是 20，所以 40 變成 2。如果你還不熟悉 Python 的類別：`self` 就是物件本身，某個方法存在它上面的東西，其他方法都讀得到。每個方法各司其職。
#
# - `__init__` 儲存設定，不做任何更動，名稱也照舊。
# - `fit` 負責**所有**的學習，把結果存在以底線結尾的名稱下，並回傳 `self`。就算用不到 `y`，也要接受它。
# - `transform` 什麼都不學，只套用 `fit` 存下來的東西。
#
# 這樣就足以取代縮放器的位置了。

# %%
home_made = make_pipeline(TimesTypical(), KNeighborsClassifier())
print(f"{cross_val_score(home_made, X_train, y_train, cv=folds).mean():.3f}")


# %% [markdown]
# ### 練習 4.7：修正截限器
#
# 截限（clipping）是把離群值（outlier）拉回某個界限，藉此降低它們的影響。`make_clipper(share)` 應該回傳一個尚未擬合、用於二維 NumPy 陣列的轉換器。每一欄的界限，是**最近一次擬合所用資料**的 `share` 和 `1 - share` 分位數（quantile）。（0.25 分位數位在排序後的值四分之一的地方，而 `share` 小於 0.5。）若 `share=0.25`，訓練資料的那一欄是 0、10、20、30、40，界限就是 10 和 30，所以新的值 -5、25、99 會變成 10、25、30。
#
# 這個版本在 Pipeline 裡跑得很順，可是一次只給它一列時，它從來不截限任何值。請修正它。修正後，它必須仍然能當成 Pipeline 的步驟，也仍然能用 `clone` 複製。

# %%
def make_clipper(share):
    class Clipper(TransformerMixin, BaseEstimator):
        def __init__(self, share):
            self.share = share

        def fit(self, X, y=None):
            return self

        def transform(self, X):
            low, high = np.quantile(X, [self.share, 1 - self.share], axis=0)
            return np.clip(X, low, high)

    return Clipper(share)


# %%
check("make_clipper")

# %% [markdown]
# ## Pipeline 擋不住的事
#
# Pipeline 只保證一件事：各個步驟都用每一折的訓練資料擬合。至於訓練資料是**哪些**列、各欄代表什麼意思，它都管不著。因此有四種洩漏會溜過去。除了腫瘤之外，下面的資料都是合成的。我們會分別在有洩漏和沒有洩漏的情況下，替 `chain` 評分。

# %%
shuffled = KFold(5, shuffle=True, random_state=0)
leaks = pd.DataFrame(columns=["with the leak", "without it"], dtype=float)


def mean_accuracy(rows, labels, cv, groups=None):
    return cross_val_score(chain, rows, labels, cv=cv, groups=groups).mean()


# %% [markdown]
# **群組**（groups）。本章開頭的那位分析師登場了。她有 60 位受試者（subject），每人有八筆相似的資料，而每位受試者的標籤都是丟硬幣決定的。我們來比較有打亂（shuffle）的 [`KFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.KFold.html)，和[第 2 章](02_cross_validation.ipynb)的 [`GroupKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.GroupKFold.html)。

# %%
rng = np.random.RandomState(1)
subject = np.repeat(np.arange(60), 8)
visits = rng.normal(size=(60, 10))[subject] + rng.normal(scale=0.5, size=(480, 10))
diagnosis = (rng.permutation(60) % 2)[subject]

by_subject = GroupKFold(5, shuffle=True, random_state=0)
leaks.loc["groups"] = [
    mean_accuracy(visits, diagnosis, shuffled),
    mean_accuracy(visits, diagnosis, by_subject, groups=subject),
]
leaks.round(2)

# %% [markdown]
# 她的模型學會的是認人。每個步驟的確都只用訓練資料擬合，但訓練資料和驗證資料裡是同一群受試者。
#
# **時間**（time）。有五種價格隨機漂移，我們要預測第六種毫不相干的價格在 30 天後會不會比較高。一打亂，驗證日前後緊鄰的那幾天就進了訓練資料。[`TimeSeriesSplit`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.TimeSeriesSplit.html) 只用過去的資料訓練，再加上 30 天的間隔，就能讓訓練標籤也都留在過去。

# %%
prices = rng.normal(size=(1030, 6)).cumsum(axis=0)
today, rises = prices[:-30, :5], (prices[30:, 5] > prices[:-30, 5]).astype(int)

leaks.loc["time"] = [
    mean_accuracy(today, rises, shuffled),
    mean_accuracy(today, rises, TimeSeriesSplit(5, gap=30)),
]
leaks.loc[["time"]].round(2)

# %% [markdown]
# **重複的資料**（duplicates）。合併兩張表格時一不小心，200 列雜訊每列都出現了四次。幾乎每筆驗證資料在訓練資料裡都有一筆一模一樣的，連標籤都相同。

# %%
records = pd.DataFrame(rng.normal(size=(200, 5))).assign(label=rng.permutation(200) % 2)
joined = pd.concat([records] * 4)
unique = joined.drop_duplicates()

leaks.loc["duplicates"] = [
    mean_accuracy(joined.drop(columns="label"), joined["label"], shuffled),
    mean_accuracy(unique.drop(columns="label"), unique["label"], shuffled),
]
leaks.loc[["duplicates"]].round(2)

# %% [markdown]
# **透露答案的欄**（give-away column）。取腫瘤的兩個預測力不強的測量值，再加上一個虛構的欄，記錄病人後來有沒有接受癌症治療。它在大約 97% 的列上和標籤一致。但這一欄是在診斷**之後**才填的，所以到了真正需要預測的那一天，它還是空的。

# %% alt="\u56db\u7a2e\u6d29\u6f0f\u7684\u6e96\u78ba\u7387\uff0c\u6bcf\u7a2e\u4e00\u5c0d\u9577\u689d\u3002\u6709\u6d29\u6f0f\u6642\uff0c\u56db\u500b\u90fd\u5f88\u9ad8\u3002\u6c92\u6709\u6d29\u6f0f\u6642\uff0c\u7fa4\u7d44\u3001\u6642\u9593\u548c\u91cd\u8907\u7684\u8cc7\u6599\u90fd\u964d\u5230\u4e00\u534a\u5de6\u53f3\uff0c\u900f\u9732\u7b54\u6848\u7684\u6b04\u5247\u964d\u5230 0.79\u3002\u865b\u7dda\u662f\u4e82\u731c\u7684\u6e96\u78ba\u7387\uff1a\u524d\u4e09\u7a2e\u662f 0.5\uff0c\u816b\u7624\u8cc7\u6599\u662f 0.63"
weak = X_train[["mean texture", "mean smoothness"]]
treated = np.where(rng.uniform(size=len(y_train)) < 0.97, y_train, 1 - y_train)

leaks.loc["give-away column"] = [
    mean_accuracy(weak.assign(treated=treated), y_train, folds),
    mean_accuracy(weak, y_train, folds),
]
draw.flattered(leaks, guessing=[0.5, 0.5, 0.5, 1 - y_train.mean()])

# %% [markdown]
# 八根長條都出自同一個 Pipeline。前三對根本沒有東西可學，誠實的（honest）分數都接近一半。（對腫瘤資料來說，最好的猜法是一律猜「良性」。）每一次，解方都在 Pipeline 之外：群組和時間要靠切分器，重複的資料和透露答案的欄則要從表格下手。
#
# 最後一種洩漏最難發現，因為沒有任何切分器能揭穿它，連測試集也不行。請對每一欄都問一句：**在做預測的那一刻，我會知道這個值嗎**？
#
# ### 選擇題 4.8
#
# 某家醫院的研究有四個毛病。把所有前處理移進 Pipeline，再用同樣的折對它做交叉驗證，可以解決哪一個？
#
# - **(a)** 同一位病人的掃描影像落在不同的折。
# - **(b)** 缺失值是用全部資料一起算出的中位數補的。
# - **(c)** 有一欄記錄的是診斷之後才開的藥。
# - **(d)** 用較晚的年份訓練，用較早的年份評分。

# %%
q_pipeline_protects = "?"

# %%
check("q_pipeline_protects")

# %% [markdown]
# ### 簡答題 4.9
#
# 有位同事根據全部 80 位病人，從 5,000 個基因中留下最好的 50 個。接著他用這 50 個基因，對一個由縮放器和模型組成的 Pipeline 做交叉驗證，並說：「這是 Pipeline，所以不可能洩漏。」請解釋他的分數為什麼偏高，以及他應該怎麼做。請在引號之間寫三到四句話。

# %%
w_genes_outside = """

"""

# %%
check("w_genes_outside")

# %% [markdown]
# ## 重點整理
#
# - Pipeline 就是幾個轉換器接上一個預測器，全部共用一次 `fit` 和一次 `predict`。
# - **會學習的步驟都要放進去**：縮放、補值、編碼、挑選特徵。這樣交叉驗證就會在每一折擬合整串步驟的全新副本。
# - 用 `step__parameter` 可以存取任何設定。記得先 `clone`，而且絕對不要讓不同的 Pipeline 共用步驟。
# - `ColumnTransformer` 讓每一種欄各走各的路線。
# - 自己寫步驟時，`fit` 負責學習，`transform` 只負責套用。
# - 群組、時間、重複的資料和透露答案的欄，仍然得靠你自己把關。
#
# **延伸閱讀**：scikit-learn 的 [Pipeline 與複合估計器](https://scikit-learn.org/stable/modules/compose.html)和[常見陷阱](https://scikit-learn.org/stable/common_pitfalls.html)兩份指南。Sayash Kapoor 與 Arvind Narayanan 的 "Leakage and the reproducibility crisis in machine-learning-based science"，*Patterns* 4（2023），在許多領域已發表的研究中，都發現了這類洩漏。
#
# 到目前為止，我們主要都用準確率來衡量。[第 5 章](05_metrics.ipynb)要問的是：它真的是合適的指標（metric）嗎？

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
