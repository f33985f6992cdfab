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
# - 說出四種連這些做法都擋不住的資料洩漏（leakage），她遇到的就是其中之一。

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
# Raw rows go in, and the accuracy is that of the careful version. One `fit` trained both steps
# afresh, and one `predict` used both.
#
# [`make_pipeline`](https://scikit-learn.org/stable/modules/generated/sklearn.pipeline.make_pipeline.html)
# is a shortcut that takes the bare steps and names each after its class.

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
# We never touched `first`, and it is broken: fitting `second` overwrote its scaler. Give every
# Pipeline steps of its own. A function that builds the chain is the easy way to do that.
#
# ### Exercise 4.1: build the chain
#
# Write `build_pipeline()`. It takes no arguments and returns an **unfitted** Pipeline that
# standardises the columns (to mean 0 and standard deviation 1), then fits a
# [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)
# with its default regularisation, the shrinking of coefficients that it does unless told otherwise.
# Name the steps as you like. Each call has to give a new Pipeline, with new steps. The checker will
# fit it on a NumPy array of numbers.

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
# Every step but the last must be a transformer, since it has to hand rows on. The Pipeline then
# takes on the kind of its last step. Ours is a predictor, and goes wherever a model goes.
#
# Here is all that it does. A transformer's `fit_transform` learns from some rows and changes those
# same rows, in one call.

# %% alt="Two lanes through two transformers and a predictor. In the fit lane each transformer gets fit_transform, and the predictor fits. In the predict lane each transformer only transforms, and the predictor predicts, using what it learned in the first lane"
draw.two_lanes()

# %% [markdown]
# The word `fit` does not appear in the lower lane. That is chapter 3's rule, built into an object.
#
# For nearly every transformer, `fit_transform` gives the same as `fit` and then `transform`. One
# exception is
# [`TargetEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.TargetEncoder.html),
# which does chapter 3's target encoding.
#
# **Predict:** ten customers each have a postcode to themselves. What is the mean label of each
# postcode?

# %%
postcodes, bought = np.arange(10).reshape(-1, 1), np.tile([0, 1], 5)
encoder = TargetEncoder()

print("fit, then transform:", encoder.fit(postcodes, bought).transform(postcodes).ravel().round(2))
print("fit_transform:      ", encoder.fit_transform(postcodes, bought).ravel().round(2))


# %% [markdown]
# The first line is the labels themselves, and a model trained on it would trust the postcode
# completely. `fit_transform` makes folds of its own, and encodes each row from the *other* folds.
# They have never seen its postcode, so it gets their overall mean. That is why a Pipeline calls
# `fit_transform` on the training rows.
#
# ### Exercise 4.2: be the Pipeline
#
# Write `chain_predictions(transformers, model, X_train, y_train, X_new)` **by hand**, which here
# rules out `Pipeline` and `make_pipeline`. `transformers` is a list of unfitted transformers, in
# order, and may be empty. `model` is an unfitted predictor. The rest are NumPy arrays.
#
# Train the chain on the training rows, and return its predicted labels for `X_new`. Some
# transformers learn from the labels, so give `y_train` to every step that you fit. None of them is
# an exception like `TargetEncoder`.
#
# You may fit the objects that you are given. Here and everywhere, leave the arrays and lists
# unchanged.

# %%
def chain_predictions(transformers, model, X_train, y_train, X_new):
    # Your code here
    ...


# %%
check("chain_predictions")

# %% [markdown]
# ## 誰在什麼時候被擬合
#
# 現在是收成的時候了。下面又是第 3 章的迴圈：用 [`StandardScaler`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.StandardScaler.html) 在每一折裡各縮放一次，五折也和當時相同，來自 [`StratifiedKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.StratifiedKFold.html)。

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
# It is not. (An index picks a step, and what a step has learned has a name that ends in an
# underscore.) Cross-validation works on copies and gives you an estimate. To get a model that you
# can use, call `fit` yourself on all the training rows.
#
# ### Question 4.3
#
# You cross-validate a Pipeline of a scaler and a model on 1,000 rows, with five folds. How is a
# scaler fitted?
#
# - **(a)** Once, on all 1,000 rows together.
# - **(b)** Five times, on 200 rows each time.
# - **(c)** Ten times, on 800 and 200 in turn.
# - **(d)** Five times, on 800 rows each time.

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
# **Predict:** we keep those 20 columns, train the chain on all 100 rows, and try it on 500 new
# ones. How well does it do? (A Pipeline can be a step of another.)

# %%
selecting = Pipeline([("select", clone(selector)), ("rest", clone(chain))]).fit(noise, coin)
print(f"on new rows: {selecting.score(rng.normal(size=(500, 2000)), np.arange(500) % 2):.2f}")


# %% [markdown]
# That is about what guessing gives, and the truth. Cross-validation was fooled because the damage
# came before it. Those 20 columns were picked because they happen to fit all 100 labels, the
# validation labels included. The selector has to be fitted again in every fold. A useful habit
# follows: **be suspicious of any `fit` or `fit_transform` above the line that cross-validates.**
#
# Chapter 3's oversampling belongs inside the folds too, but a step cannot change the labels or the
# number of rows. The [imbalanced-learn](https://imbalanced-learn.org/stable/) package has a
# Pipeline that allows it.
#
# ### Exercise 4.4: select without a leak
#
# Write `selection_cv_scores(X, y, k, cv)`. `X` and `y` are NumPy arrays, `y` holds 0 and 1, and
# `cv` is a splitter object such as `folds`. Return the accuracy on each fold of `cv`, in order, of
# this method: keep the `k` best features by the F-test, then fit a default `LogisticRegression` on
# them. Nothing may learn from the rows that it is scored on.
#
# There is **no scaling** in this exercise.
# [`SelectKBest`](https://scikit-learn.org/stable/modules/generated/sklearn.feature_selection.SelectKBest.html)
# keeps a number of columns rather than a share. A Pipeline and a loop of your own are both fine.
# When it passes, see whether `selection_cv_scores(noise, coin, 20, folds)` is fooled.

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
# 設定也有地址：步驟的名稱，加上**兩個底線**，再加上參數名稱。`get_params` 會把它們全部列出來。

# %%
[address for address in chain.get_params() if address.startswith("model__")]

# %% [markdown]
# `set_params` 接受的就是這些地址。如果漏了步驟的名稱，Pipeline 就會當成是它自己的設定去找。

# %%
try:
    chain.set_params(weights="distance")
except ValueError as error:
    print(str(error).split("(")[0])

# %% [markdown]
# 有了完整的地址，就能在同樣的折上試驗任何步驟的設定。這裡的 `p` 決定距離的算法：1 是把兩列之間的各項差距加起來，2 是直線距離。[第 7 章](07_tuning.ipynb)會用同樣的地址來搜尋設定。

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
# - [`OneHotEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.OneHotEncoder.html) 做的是獨熱編碼（one-hot encoding）：它會學到有哪些類別（category），再給每個類別一個由 0 和 1 組成的欄。如果改把診所（clinic）編成 1、2、3，就等於告訴模型，其中一間介於另外兩間之間。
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
# 交叉驗證時，只要某個罕見類別的資料全落在同一折，也會發生這種事。先把整張表格編碼，只會把錯誤藏到模型上線才爆出來。正確的做法是告訴編碼器該怎麼處理。地址能深入 Pipeline，也一樣能深入 `ColumnTransformer`。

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
# 請撰寫 `mixed_preprocessor(numeric, categorical)`。兩個引數都是非空的欄名串列。請回傳一個尚未擬合、不含模型的轉換器，它會這樣處理 DataFrame：
#
# - `numeric` 的欄：用訓練資料的**中位數**補值，再**標準化**。
# - `categorical` 的欄：用訓練資料裡**最常出現**的值補值，再做獨熱編碼，每個類別都要有一欄。訓練時沒見過的類別，結果全部是 0。
# - 其他的欄一律捨棄。
#
# 缺失值是 `np.nan`。類別欄的內容也可能是數字，例如病房號碼。輸出的欄順序不拘。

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
# **重複的資料**（duplicates）。合併兩張表格時一不小心，200 列雜訊每列都出現了四次。幾乎每筆驗證資料在訓練資料裡都有個雙胞胎，連標籤都一樣。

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

# %% alt="Paired bars of accuracy for four leaks. With the leak, all four are high. Without it, groups, time and duplicates fall to about one half, and the give-away column to 0.79. A dotted line marks guessing, at 0.5 for the first three and 0.63 for the tumours"
weak = X_train[["mean texture", "mean smoothness"]]
treated = np.where(rng.uniform(size=len(y_train)) < 0.97, y_train, 1 - y_train)

leaks.loc["give-away column"] = [
    mean_accuracy(weak.assign(treated=treated), y_train, folds),
    mean_accuracy(weak, y_train, folds),
]
draw.flattered(leaks, guessing=[0.5, 0.5, 0.5, 1 - y_train.mean()])

# %% [markdown]
# The same Pipeline produced all eight bars. In the first three pairs there was nothing to learn,
# and the honest score is near one half. (For the tumours, the best guess is always "benign".) The
# cure lay outside the Pipeline every time: in the splitter for groups and time, and in the table
# for duplicates and the give-away column.
#
# The last leak is the hardest to find, because no splitter exposes it, and nor does the test set.
# Ask of every column: **would I know this at the moment of prediction?**
#
# ### Question 4.8
#
# A hospital's study has four faults. Which one is cured by moving all its preprocessing into a
# Pipeline, and cross-validating that on the same folds?
#
# - **(a)** Scans of the same patient fall in different folds.
# - **(b)** Gaps were filled with a median taken over all of the rows.
# - **(c)** One column holds a drug prescribed after the diagnosis.
# - **(d)** It trains on later years and is scored on earlier ones.

# %%
q_pipeline_protects = "?"

# %%
check("q_pipeline_protects")

# %% [markdown]
# ### Written question 4.9
#
# A colleague keeps the 50 best of 5,000 genes, judged on all 80 patients. He then cross-validates a
# Pipeline of a scaler and a model on those 50, and says: "It is a Pipeline, so nothing can leak."
# Explain why his score is too high, and what he should do instead. Write three or four sentences
# between the quotes.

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
progress()
