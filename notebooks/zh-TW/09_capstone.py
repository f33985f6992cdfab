# %% [markdown]
# # 9. 總整專題
#
# 你的同事做了一個模型，能在航班會誤點抵達時提醒旅客。它是一個 Pipeline，做過交叉驗證（cross-validation），五折（fold）的結果也很一致：AUC 是 0.92。程式碼沒有任何錯誤。可是一旦上線，它的分數會差得很遠。
#
# 這一次，沒有人會事先告訴你哪裡有問題。你手上有一份含有文字、缺失值（missing value）和日期的真實資料，也有前八章學到的一切。你將會：
#
# - 稽核（audit）別人的分析，把其中的洩漏（leak）一個一個除掉；
# - 建立一套模擬實際使用情況的評估；
# - 交出你自己的 Pipeline，並且**預估它的分數**（forecast）：在你沒看過的月份，它會拿到幾分？
#
# 每個練習後面的文字都會透露答案，所以請先試試看，再往下捲。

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
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, OrdinalEncoder, StandardScaler

from course_utils import check, hint, load_flights, progress, solution
from course_utils.figures import capstone as draw

# %% [markdown]
# ## 任務
#
# 現在是 2013 年 9 月底。有個旅遊 App 想針對從紐約起飛的航班，回答一個問題：
#
# > **在航班的表定起飛時間，它晚 15 分鐘或更久才抵達的機率有多大**？
#
# 模型只在現在訓練一次，然後從 10 月用到 12 月。App 還沒決定閾值（threshold），所以要看的是 ROC AUC。你手上有今年到目前為止所有航班的一份隨機樣本。

# %%
X, y = load_flights()
print(f"{len(X)} flights, {y.mean():.0%} late")
X.iloc[[0, 7000, -1]].T

# %% [markdown]
# 各列依時間先後排列，誤點（late）抵達的航班 `y` 為 1。
#
# | 欄 | 意義 |
# |---|---|
# | `scheduled` | 時刻表上的起飛日期與時間 |
# | `month`、`day`、`weekday`、`hour` | 從上述日期與時間拆出的月、日、星期和小時。星期一是 0 |
# | `carrier`、`origin`、`dest` | 航空公司、出發機場和目的地機場的代碼 |
# | `distance` | 兩座機場相距幾英里 |
# | `air_time` | 在空中飛了幾分鐘 |
# | `dep_delay` | 從表定起飛到實際起飛隔了幾分鐘 |
# | `temp`、`humid`、`pressure` | 氣溫（°F）、濕度（%）和氣壓（毫巴） |
# | `wind_speed`、`wind_gust` | 風速和陣風，單位是每小時英里 |
# | `precip`、`visib` | 降雨或降雪量（英寸），以及能見度（英里） |
#
# 天氣是出發機場在表定時間之前、最後一個完整小時的天氣。這份資料抽樣自 [nycflights13](https://github.com/hadley/nycflights13)（CC0）。取消和轉降的航班都不在其中，所以我們量到的結果都不適用於那些航班。

# %%
gaps = X.isna().sum()
print(gaps[gaps > 0].to_string())

# %% [markdown]
# 大多數航班沒有 `wind_gust`，因為有陣風時才會通報。不管你做出什麼模型，都得能處理缺失值。
#
# ## 同事的報告
#
# 以下是你同事的成果。模型是 [`HistGradientBoostingClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.ensemble.HistGradientBoostingClassifier.html)。**提升法**（boosting）把許多棵小樹加總起來，每一棵都去擬合（fit）前面那些樹留下的誤差。這個版本不需要縮放（scaling），也能接受缺失值。[`OrdinalEncoder`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.OrdinalEncoder.html) 給每個類目（category）一個編號，這對樹來說就夠了。[`make_column_transformer`](https://scikit-learn.org/stable/modules/generated/sklearn.compose.make_column_transformer.html) 則會建立[第 4 章](04_pipeline.ipynb)的 `ColumnTransformer`，而且不必替步驟命名。

# %%
text_columns = ["carrier", "origin", "dest"]
calendar = ["month", "day", "weekday", "hour"]
weather = ["temp", "humid", "wind_speed", "wind_gust", "precip", "pressure", "visib"]


def boosting_on(number_columns):
    codes = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    prepare = make_column_transformer((codes, text_columns), ("passthrough", number_columns))
    trees = HistGradientBoostingClassifier(max_iter=60, early_stopping=False)
    return make_pipeline(prepare, trees)


# %% [markdown]
# 報告用 [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html) 搭配五折的 [`KFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.KFold.html) 來替它評分。

# %%
report_columns = [*calendar, "distance", "dep_delay", *weather]
report_model = boosting_on(report_columns)
shuffled = KFold(5, shuffle=True, random_state=0)

reported = cross_val_score(report_model, X, y, cv=shuffled, scoring="roc_auc")
print(f"AUC {reported.mean():.2f}, standard deviation over the folds {reported.std():.2f}")


# %% [markdown]
# > 「編碼器是在每一折裡面擬合的，所以沒有任何洩漏。我什麼都沒調校，各折的結果也非常接近。我們可以保證 AUC 有 0.92。」
#
# **先猜猜看**：把任務和報告再讀一遍。寫下所有你信不過的地方，以及你敢保證的 AUC。這張筆記請留到本章結束。
#
# ## 稽核各欄
#
# 第一個快速的測試，是替每一欄單獨評分。航班誤點很難預料，所以如果光靠某一欄，表現就幾乎和整個模型一樣好，那就得問問為什麼。
#
# ### 練習 9.1：一次看一欄
#
# 請寫出 `lone_column_auc(values, y)`。`values` 是某一欄的值，是浮點數的 NumPy 陣列；`y` 是由 0 和 1 組成的陣列。請排除值為 NaN 的列。排除之後，兩個類別（class）都還會在。
#
# 直接把這些值當成分數，回傳它們的 AUC。一欄的方向可能是正的，也可能是反的，所以請在「值大的排前面」和「值小的排前面」之中，回傳較好的那個結果。你可以使用 [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html)。
#
# 當 `values = [9, 5, nan, 1]`、`y = [0, 0, 0, 1]` 時，結果是 1.0。這一題和其他練習都一樣，請不要更動傳入的資料。

# %%
def lone_column_auc(values, y):
    # Your code here
    ...


# %%
check("lone_column_auc")


# %% [markdown]
# 現在來用用看。在新的儲存格（cell）裡執行：
#
# ```python
# for name in X.select_dtypes("number"):
#     print(name, round(lone_column_auc(X[name].to_numpy(float), y.to_numpy()), 2))
# ```
#
# 這些分數只是線索。要下判斷，還是得回頭看任務，以及每一欄的意義。
#
# ### 練習 9.2：哪些事來得及知道
#
# 請寫出 `known_at_departure(flights)`。`flights` 是一個 DataFrame，它的欄和 `X` 相同。請回傳一個 DataFrame，去掉 App 提問時還不可能拿到值的那些欄。其他的欄不管有沒有用都要保留，所有的列也要維持原樣。請判斷整張表，不要只看報告用到的欄。

# %%
def known_at_departure(flights):
    # Your code here
    ...


# %%
check("known_at_departure")

# %% [markdown]
# ### 選擇題 9.3
#
# 有人要多給你一欄 `crew_hours`。它算不算洩漏，取決於什麼？
#
# - **(a)** 它單獨的 AUC 是否高於 0.8 左右。
# - **(b)** 它帶來的進步在交叉驗證中是否站得住腳。
# - **(c)** 它的前處理（preprocessing）是否在 Pipeline 裡面做。
# - **(d)** App 提問時，它的值是否已經有紀錄。

# %%
q_usable_column = "?"

# %%
check("q_usable_column")

# %% [markdown]
# ## 模型靠的是什麼
#
# 你也可以檢視擬合好的模型靠的是什麼。把保留的資料（held-out rows）中的某一欄打亂（shuffle），看看 AUC 掉了多少。這和[第 3 章](03_normalization_leakage.ipynb)的竄改（tamper）測試是類似的做法，而 [`permutation_importance`](https://scikit-learn.org/stable/modules/generated/sklearn.inspection.permutation_importance.html) 會輪流對每一欄做一遍。

# %% alt="\u5831\u544a\u4e2d\u7684\u6a21\u578b\u7528\u5230\u7684\u6bcf\u4e00\u6b04\u5404\u6709\u4e00\u6839\u9577\u689d\u3002\u6253\u4e82 dep_delay \u6703\u8b93 AUC \u6389\u8d85\u904e 0.3\uff0c\u6253\u4e82\u5176\u4ed6\u4efb\u4f55\u4e00\u6b04\u5247\u5e7e\u4e4e\u6c92\u6709\u640d\u5931"
train_rows, val_rows = next(shuffled.split(X))
used = X[text_columns + report_columns]
report_model.fit(used.iloc[train_rows], y.iloc[train_rows])

tampered = permutation_importance(
    report_model,
    used.iloc[val_rows],
    y.iloc[val_rows],
    scoring="roc_auc",
    n_repeats=1,
    random_state=0,
)
draw.reliance(pd.Series(tampered.importances_mean, index=used.columns))

# %% [markdown]
# 模型學到的是：晚起飛的飛機會晚到。這話沒錯，但對 App 毫無用處。在表定時間，延誤的飛機還停在登機門，沒有人知道還要等多久。如果 App 是在剛起飛之後才提問，`dep_delay` 這一欄就完全沒問題。**一欄算不算洩漏，要看問題是什麼時候問的**。
#
# **先猜猜看**：少了它，0.92 還剩多少？

# %%
timely_columns = [*calendar, "distance", *weather]
timely_model = boosting_on(timely_columns)

without_delay = cross_val_score(timely_model, X, y, cv=shuffled, scoring="roc_auc")
print(f"AUC {without_delay.mean():.2f}")

# %% [markdown]
# 這是第一個洩漏，它讓分數虛增了 0.16。
#
# 表裡還有另一個這樣的欄，只是你的同事剛好沒用到。`air_time` 是降落時才量到的。它單獨的 AUC 是 0.50，所以怎麼篩檢都抓不到它。但是，拿它和飛往同一個目的地平常所需的時間比一比，看看會怎樣。

# %%
slowness = X["air_time"] - X.groupby("dest")["air_time"].transform("median")
print(f"air time:                   {roc_auc_score(y, X['air_time']):.2f}")
print(f"air time beyond the median: {roc_auc_score(y, slowness):.2f}")

# %% [markdown]
# 這樣的組合，模型自己就找得出來。分數高，是懷疑一欄的理由；分數低，卻不能證明它沒問題。
#
# ## 稽核各折
#
# 現在每一欄都來得及知道了。那麼 0.76 是可以拿來保證的數字嗎？我們一天一天來看這些航班。樣本裡每天大約有 55 個航班。如果每一天都差不多，只有運氣在起作用，那麼 20 天裡大約會有 19 天落在灰色帶狀區域內。

# %% alt="1 \u6708\u5230 9 \u6708\u6bcf\u4e00\u5929\u7684\u8aa4\u9ede\u822a\u73ed\u6bd4\u4f8b\u3002\u8a31\u591a\u65e5\u5b50\u843d\u5728\u904b\u6c23\u6240\u80fd\u89e3\u91cb\u7684\u5e36\u72c0\u5340\u57df\u4e4b\u5916\uff0c\u5f9e\u5e7e\u4e4e\u6c92\u6709\u822a\u73ed\u8aa4\u9ede\uff0c\u5230\u8d85\u904e 70% \u90fd\u6709"
draw.daily_rate(X["scheduled"], y)


# %% [markdown]
# 每一天的差別可大了。一場暴風雨，或是機場大塞車，都會讓許多航班同時延誤。
#
# **先猜猜看**：模型可以怎麼利用這一點，在報告的各折拿到高分，卻沒學到任何對 10 月有幫助的東西？往下讀之前，先用數字檢驗你的懷疑。
#
# ### 練習 9.4：兩邊都出現的日子
#
# 請寫出 `seen_day_share(days, folds)`。`days` 是 NumPy 陣列，用整數表示每一列屬於哪一天。`folds` 是由 `(train_idx, val_idx)` 配對組成的串列，配對裡放的是列的位置。一折不一定會用到每一列。
#
# 請為每一折回傳一個數：這一折的驗證列（validation rows）當中，有多少比例的列，它的日子也出現在同一折的訓練列（training rows）裡。
#
# 當 `days = [5, 5, 5, 6]`，而且只有 `([0], [1, 2, 3])` 這一折時，結果是 `[2/3]`。

# %%
def seen_day_share(days, folds):
    # Your code here
    ...


# %%
check("seen_day_share")

# %% [markdown]
# `day` 這一欄每個月都會重複，所以我們改替一整年的日子連續編號。

# %%
day_of_year = X["scheduled"].dt.day_of_year.to_numpy()
print(f"{len(np.unique(day_of_year))} days")

# %% [markdown]
# 現在請在新的儲存格裡執行 `seen_day_share(day_of_year, list(shuffled.split(X)))`。如果換成 10 月的航班，這個比例會是多少？
#
# 在報告的各折裡它是 1，實際使用時卻是 0。模型可以從日期或天氣認出某一天，再回想那天**其他**航班的結果，連比較晚起飛的也包括在內。日子就是群組（group），如同[第 2 章](02_cross_validation.ipynb)的受試者（subject），而 [`GroupKFold`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.GroupKFold.html) 會讓每個群組只待在一邊。

# %%
day_folds = list(GroupKFold(5, shuffle=True, random_state=0).split(X, groups=day_of_year))

by_day = cross_val_score(timely_model, X, y, cv=day_folds, scoring="roc_auc")
print(f"AUC {by_day.mean():.2f}")

# %% [markdown]
# 這是第二個洩漏。模型一樣，欄也一樣，變的只有折的切法。就算拿掉 `month` 和 `day` 也解決不了，因為靠天氣一樣分得出是哪一天。
#
# ## 稽核問題本身
#
# 每一種評估都在回答某個問題。我們的評估現在回答的是：面對一個沒看過的日子，如果模型訓練時用了它的前幾天，**連後幾天也用上了**，表現會如何？
#
# **先猜猜看**：App 在 12 月的處境和這有什麼不同？下圖從我們試過的每一種切法各取一折，再加上 [`TimeSeriesSplit`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.TimeSeriesSplit.html) 的一折。

# %% alt="\u4e09\u689d\u5f9e 1 \u6708\u5230 9 \u6708\u7684\u6a6b\u5e36\u3002\u6253\u4e82\u7684\u6298\u5e7e\u4e4e\u5f9e\u6bcf\u4e00\u5929\u90fd\u53d6\u4e00\u4e9b\u8cc7\u6599\u4f86\u9a57\u8b49\u3002\u4f9d\u65e5\u5b50\u5207\u5206\u7684\u6298\u53d6\u7684\u662f\u6574\u5929\uff0c\u6563\u5e03\u5728\u8a13\u7df4\u7684\u65e5\u5b50\u4e4b\u9593\u3002\u4f9d\u6642\u9593\u9806\u5e8f\u5207\u5206\u7684\u6298\u7528\u524d\u5e7e\u500b\u6708\u8a13\u7df4\uff0c\u7528\u63a5\u4e0b\u4f86\u5e7e\u9031\u9a57\u8b49\uff0c\u5176\u9918\u7684\u4e0d\u4f7f\u7528"
time_folds = list(TimeSeriesSplit(5).split(X))
examples = {
    "Shuffled": (train_rows, val_rows),
    "By day": day_folds[0],
    "In time order": time_folds[3],
}
draw.fold_days(X["scheduled"], examples)

# %% [markdown]
# 依日子切分（By day）時，模型早已看過它要受測的那個季節。它知道 6 月和 7 月很糟，9 月很平靜。App 可沒辦法這樣預先看到秋天。只有最後一條橫帶（In time order）模擬了真正的任務：從過去學習，再用接下來發生的事評分。

# %%
in_time_order = cross_val_score(timely_model, X, y, cv=time_folds, scoring="roc_auc")
print(f"AUC {in_time_order.mean():.2f}")
print(f"folds from {in_time_order.min():.2f} to {in_time_order.max():.2f}")


# %% [markdown]
# 這是第三個洩漏，不過這次下降不能全怪它。前面幾折用來訓練的列也比較少，所以分數會稍微偏悲觀。
#
# 也請看看分數的分散程度。報告的各折之所以一致，是因為它們是從同一批混合的資料抽出的五份樣本。現在這幾折則是一年中不同的時段，看得出分數從一段到下一段可以變動多少。各折的結果很接近，並不能證明評估是誠實的（honest）。
#
# ### 練習 9.5：修正折的切法
#
# `TimeSeriesSplit` 是按列數來切的。它可能把一天切成兩半，而且假設各列已經排好順序。你的同事現在寫了一個以整個月為單位的切法，但錯誤不只一個。
#
# 請修正 `forward_month_folds(months, n_folds)`。`months` 是 NumPy 陣列，每一列對應一個整數，數字越大代表月份越晚。各列可能是任何順序，有些月份也可能一列都沒有。出現的不同月份多於 `n_folds` 個，而 `n_folds` 至少是 1。
#
# 請回傳由 `(train_idx, val_idx)` 配對組成的串列，配對裡放的是列的位置。在有出現的月份中取最晚的 `n_folds` 個，每個月份一組配對，最早的排最前面。每一折用該月份驗證，並用所有更早的月份訓練。你可以把結果當成 `cv` 傳給 `cross_val_score`。

# %%
def forward_month_folds(months, n_folds):
    folds = []
    for month in pd.unique(months)[-n_folds:]:
        folds.append((np.flatnonzero(months != month), np.flatnonzero(months == month)))
    return folds


# %%
check("forward_month_folds")

# %% [markdown]
# ## 要勝過的基準線
#
# 0.68 算好嗎？亂猜的分數是 0.5，但 App 不必亂猜。它可以直接顯示每家航空公司過去的紀錄，根本不需要模型。這就是我們的基準線（baseline）。

# %%
record = y.groupby(X["carrier"]).agg(flights="size", late_rate="mean")
record.nlargest(5, "flights").round(2)


# %% [markdown]
# 航空公司之間確實有差別。模型要明顯勝過這張表，才值得用。這張表本身也是從標籤（label）學來的，所以同樣只能用訓練列來算。
#
# ### 練習 9.6：航空公司的紀錄
#
# 請寫出 `carrier_baseline(carriers, late, new_carriers)`。三個參數都是 NumPy 陣列。`carriers` 是每個訓練航班的航空公司代碼，`late` 是它的標籤，值為 0 或 1。
#
# 請依序為 `new_carriers` 裡的每個航班回傳一個分數：該航空公司的訓練航班中，誤點所占的比例。沒有任何訓練航班的航空公司，就用全部訓練航班的誤點比例。
#
# 當 `carriers = ["AA", "AA", "DL"]`、`late = [0, 1, 1]`、`new_carriers = ["DL", "WN", "AA"]` 時，結果是 `[1, 2/3, 1/2]`。

# %%
def carrier_baseline(carriers, late, new_carriers):
    # Your code here
    ...


# %%
check("carrier_baseline")

# %% [markdown]
# ## 交出你的成果
#
# 現在輪到你來分析了。需要多少儲存格都可以自己加。建議這樣進行：
#
# 1. 先把折定下來，再用這些折替基準線評分。
# 2. 試一個簡單的模型，例如只用少數幾欄的 [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)。在誠實的折上，提升法贏得了它嗎？
# 3. 想想每一欄到了秋天代表什麼。`month` 是 11 的時候，模型能拿它怎麼辦？
# 4. 新的特徵（feature）都要在 Pipeline 裡面產生，例如使用 [`FunctionTransformer`](https://scikit-learn.org/stable/modules/generated/sklearn.preprocessing.FunctionTransformer.html)。
# 5. 在相同的折上比較幾個候選模型（candidate），選出一個，再寫下你的預估。
#
# ### 選擇題 9.7
#
# 你在同一組依時間順序切分的折上試了六十個 Pipeline，留下最好的一個，它的分數是 0.71。對它最合理的預估是多少？
#
# - **(a)** 0.71，因為依時間順序切分的折不會偏樂觀。
# - **(b)** 比 0.71 低一點，因為它正是憑這個分數被挑中的。
# - **(c)** 比 0.71 高一點，因為它會用更多資料重新擬合。
# - **(d)** 你試過的全部六十個 Pipeline 的平均分數。

# %%
q_forecast_after_search = "?"

# %%
check("q_forecast_after_search")


# %% [markdown]
# ### 練習 9.8：一個 Pipeline，一個承諾
#
# 請寫出 `flights_hand_in()`。它不接受任何參數，回傳 `model, forecast`，形式如下：
#
# ```python
# def flights_hand_in():
#     model = make_pipeline(...)  # built here, and not fitted
#     return model, 0.5  # your forecast in place of 0.5
# ```
#
# 也就是在函式裡建立模型但不擬合，並把 0.5 換成你的預估。檢查器（checker）會用 `X` 和 `y` 擬合模型的一份全新副本，再用 10 月到 12 月評分。大型的隨機森林需要好幾秒才能檢查完。
#
# **模型，3 分**。任何具有 `predict_proba` 或 `decision_function` 的 scikit-learn 分類器（classifier）都可以，通常會是 Pipeline。它必須：
#
# 1. 接受含有 `X` **所有**欄的 DataFrame，其中會有缺失值和新的類目，並自己挑選要用的欄、做好前處理；
# 2. 只從傳給 `fit` 的資料和標籤學習，所以任何誤點率的表也要在那裡產生；
# 3. 不使用表定起飛時還不知道的資訊：既不用你在練習 9.2 去掉的欄，也不用較晚航班的天氣；
# 4. 擬合之後，每次問它都給出相同的分數；
# 5. AUC 勝過航空公司基準線至少 0.03。AUC 更高並不會加分。
#
# **預估，3 分**。這是你預期 10 月到 12 月的 AUC。請在你自己的儲存格裡算好，再直接把數字填進來，這樣檢查才會快。只要模型通過，而且真正的 AUC 和預估相差在 0.08 以內（偏高偏低都一樣），就能得分。這個標準訂得很寬，因為在這裡，就算是合理的估計也可能差到 0.07。
#
# 檢查器不會透露真正的分數。請先確定你的答案，再讀下一節。

# %%
def flights_hand_in():
    # Your code here
    ...


# %%
check("flights_hand_in")

# %% [markdown]
# ## 未來揭曉
#
# 三個月過去了。我們用 1 月到 9 月的資料訓練修正後的提升法模型，然後測試，只測一次。

# %% alt="\u56db\u500b\u4f30\u8a08\u503c\u9010\u6b65\u4e0b\u964d\uff1a\u5831\u544a\u88e1\u662f 0.92\uff0c\u53bb\u6389\u8d77\u98db\u5ef6\u8aa4\u662f 0.76\uff0c\u4f9d\u65e5\u5b50\u5207\u5206\u662f 0.71\uff0c\u4f9d\u6642\u9593\u9806\u5e8f\u5207\u5206\u662f 0.68\u3002\u6700\u5f8c\u4e00\u500b\u7684\u6b63\u4e0b\u65b9\u6709\u4e00\u689d\u865b\u7dda\uff0c\u6a19\u51fa 10 \u6708\u5230 12 \u6708\u771f\u6b63\u7684\u5206\u6578"
X_future, y_future = load_flights(future=True)
future_scores = timely_model.fit(X, y).predict_proba(X_future)[:, 1]
future_auc = roc_auc_score(y_future, future_scores)
print(f"October to December: AUC {future_auc:.2f}")

estimates = {
    "The report": reported,
    "No dep_delay": without_delay,
    "Folds by day": by_day,
    "Time order": in_time_order,
}
draw.descent(estimates, future_auc)

# %% [markdown]
# 只有依時間順序切分（Time order）時，各折的分數範圍才涵蓋了真正的分數。拿它和你一開始寫的筆記比一比。後三個估計值描述的是同一個模型，所以修正折的切法並沒有讓我們損失什麼。多出來的那些本事，從來就不存在。
#
# 那報告原本的模型呢？上線之後，它會發現 `dep_delay` 是空的。我們填入 0，意思是「目前還沒有延誤」。

# %%
in_service = report_model.fit(X, y).predict_proba(X_future.assign(dep_delay=0))[:, 1]
print(f"promised {reported.mean():.2f}, delivered {roc_auc_score(y_future, in_service):.2f}")

# %% [markdown]
# 它的表現，還不如那個承諾低得多的模型。洩漏不只會毀了估計，也可能毀了模型，因為模型會依賴它，從其他地方學到的就變少了。
#
# 現在你可以用同樣的方法替自己的 Pipeline 評分。如果你看完又回頭改進它，10 月到 12 月就變成了驗證用的月份，你需要另一段新的未來才能測試。
#
# ### 簡答題 9.9
#
# 某家醫院想在病人入院時，預測他會不會住院超過一週。資料表涵蓋五年，每次住院一列，許多病人住院不只一次。其中一欄是住院期間開立的檢驗項目數。某個 Pipeline 在打亂的折上得到 0.95 的 AUC，而且五折的結果一致。請說明你為什麼不會承諾 0.95，以及要怎麼得到一個你敢承諾的數字。請在引號之間寫三到四句話。

# %%
w_hospital_stays = """

"""

# %%
check("w_hospital_stays")

# %% [markdown]
# ## 重點整理
#
# - 從使用的那一刻出發：問的是什麼、什麼時候問、到那時已經知道什麼。
# - 稽核每一欄時，要看它是何時記錄的。分數只能提供線索，Pipeline 也保護不了你。
# - 實際使用的資料和訓練列有什麼不同，驗證列和訓練列就該有同樣的差別：新的日子、較晚的月份。
# - 結果一致的各折，可能全都錯在同一個地方。
# - 要報告基準線、估計值和它的分散程度。一個普通但站得住腳的數字，勝過一個漂亮卻站不住腳的數字。
#
# **延伸閱讀**：Shachar Kaufman、Saharon Rosset、Claudia Perlich 與 Ori Stitelman 的 "Leakage in data mining: formulation, detection, and avoidance"，*ACM Transactions on Knowledge Discovery from Data* 6（2012）。Sayash Kapoor 與 Arvind Narayanan 的 "Leakage and the reproducibility crisis in machine-learning-based science"，*Patterns* 4（2023）。
#
# 第二部分到此結束。第三部分談的是你自己的工作，從[隨身指南](10_field_guide.ipynb)開始，它把目前為止的課程濃縮成一頁。接著，[第 11 章](11_where_it_fails.ipynb)要問這個模型對誰失準、何時失準，這是單一分數說不出來的；[第 12 章](12_audit_your_own.ipynb)則稽核你自己的分析。

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
