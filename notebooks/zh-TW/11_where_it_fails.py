# %% [markdown]
# # 11. 模型在哪裡失靈
#
# [第 9 章](09_capstone.ipynb)的應用程式上線三個月了，誤點的航班有 62% 事先收到警告。這時，達拉斯傳來抱怨：飛往那裡的誤點航班，只有 33% 收到警告。就連達拉斯的 95% 區間，上限也離 62% 很遠。達拉斯一定出了什麼問題。
#
# 現在，替每個航班隨機指定一個目的地，讓各地之間不可能有任何差別。十次裡有四次，總有某個地方的成績至少和達拉斯一樣差。同一時間，模型其實有一個真正的盲點，涵蓋五分之二的航班，卻沒有任何人抱怨。
#
# 單一的分數看不出模型虧待了誰，也看不出是在什麼時候。在這一章，你將會：
#
# - 逐一替各群組（group）評分，並分辨一個群組是真的比較差，還是運氣不好；
# - 細看模型答錯的資料；
# - 在資料成群出現時，替分數以及兩個模型的差距加上誠實的區間；
# - 看看世界改變時模型會怎麼樣，以及標籤（label）還沒揭曉之前該盯著什麼。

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
from scipy.stats import binomtest, ks_2samp
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from course_utils import check, hint, load_flights, progress, solution
from course_utils.figures import where_it_fails as draw

# %% [markdown]
# ## 上線三個月
#
# 這個模型是 [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)，根據航空公司、時刻和天氣來預測，用一月到九月的資料訓練。如果你還沒交出第 9 章自己的模型，請先完成它，因為這一章會看到那一章的測試月份。

# %%
inputs = ["hour", "humid", "wind_speed", "precip", "pressure", "visib"]
past, past_late = load_flights()


def trained_on(numbers):
    prepare = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["carrier"]),
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
    )
    return make_pipeline(prepare, LogisticRegression()).fit(past, past_late)


model = trained_on(inputs)

# %% [markdown]
# 訓練資料裡有四分之一的航班誤點，所以只要航班的分數達到 0.25，應用程式就發出警告。我們把十月到十二月的標籤、分數和決定，都和航班資料放在一起。這一章幾乎所有的內容，都是在對這一張表格提問。

# %%
autumn, late = load_flights(future=True)
autumn["late"] = late
autumn["score"] = model.predict_proba(autumn)[:, 1]
autumn["warned"] = autumn["score"] >= 0.25

print(f"{len(autumn)} flights, {late.sum()} late")
print(f"AUC {roc_auc_score(late, autumn['score']):.2f}")
print(f"sensitivity {recall_score(late, autumn['warned']):.2f}")

# %% [markdown]
# ## 各群組的分數
#
# 沒有哪位旅客搭的是「平均的航班」。請在看任何分數**之前**，先選定對模型使用者來說重要的群組。在這裡是機場和時段；換成診所，可能就是年齡、性別和醫院。
#
# 敏感度（sensitivity）是誤點航班當中的一個比例，所以每個群組都用自己的誤點航班，算出[第 5 章](05_metrics.ipynb#最終評估)介紹過的 Wilson 區間。

# %%
parts = ["morning", "afternoon", "evening"]
autumn["part"] = pd.cut(autumn["hour"], [0, 11, 16, 23], labels=parts)
delayed = autumn[autumn["late"] == 1]


def wilson(k, n):
    return tuple(binomtest(k, n).proportion_ci(method="wilson"))


def sensitivity_by(column):
    table = delayed.groupby(column, observed=True)["warned"].agg(late="size", warned="sum")
    table["sensitivity"] = table["warned"] / table["late"]
    table[["low", "high"]] = [wilson(k, n) for k, n in zip(table["warned"], table["late"])]
    return table


# %% [markdown]
# **先猜猜看**：模型知道誤點會隨著一天的時間逐漸累積。如果所有航班共用一個閾值（threshold），它會漏掉哪些航班的誤點？

# %% alt="\u654f\u611f\u5ea6\u8207 95% \u5340\u9593\u3002\u4e09\u5ea7\u6a5f\u5834\u90fd\u5f88\u63a5\u8fd1\u6574\u9ad4\u7684 0.62\u3002\u4e0a\u5348\u7684\u822a\u73ed\u9060\u4f4e\u65bc\u6574\u9ad4\uff0c\u53ea\u6709 0.28\uff1b\u4e0b\u5348\u662f 0.57\uff1b\u665a\u4e0a\u5247\u9060\u9ad8\u65bc\u6574\u9ad4\uff0c\u9054\u5230 0.88"
tables = {"By airport": sensitivity_by("origin"), "By time of day": sensitivity_by("part")}
print(f"morning flights: {(autumn['part'] == 'morning').mean():.0%} of all")
draw.groups(tables, overall=delayed["warned"].mean())

# %% [markdown]
# 三座機場得到的服務差不多。盲點在上午：只有 0.28，晚上卻有 0.88。上午的航班比較少誤點，分數因此偏低，很少達到閾值。晚上的敏感度雖然高，卻在另一方面付出了代價。

# %%
on_time = autumn[autumn["late"] == 0]
false_alarms = on_time.groupby("part", observed=True)["warned"].mean()
print(false_alarms.rename_axis("false positive rate").round(2).to_string())


# %% [markdown]
# 晚上準點的航班，每四班就有三班收到警告。所以每個群組的兩種錯誤都要報告。模型是比較不會替上午的航班**排序**，還是這一切都是閾值造成的？看各群組內部的 AUC 就知道了。
#
# ### 練習 11.1：每個群組一個 AUC
#
# 請撰寫 `auc_by_group(y_true, scores, groups)`。三個參數都是 NumPy 陣列，每一列資料各有一項。`y_true` 由 0 和 1 組成，`groups` 是每一列所屬的群組，可以是文字或數字。
#
# 請替每個出現過的群組回傳一個 AUC，依群組排序後的順序排列，而且只用該群組自己的資料計算。只有一個類別的群組沒有 AUC：請保留它的位置，填入 `np.nan`。你可以使用 [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html)。
#
# 若 `y_true = [0, 1, 1, 0, 1]`、`scores = [0.2, 0.9, 0.5, 0.4, 0.3]`、`groups = ["c", "c", "b", "a", "a"]`，結果是 `[0, nan, 1]`。這一題和其他練習都一樣，請不要改動傳進來的資料。

# %%
def auc_by_group(y_true, scores, groups):
    # Your code here
    ...


# %%
check("auc_by_group")

# %% [markdown]
# 用 `autumn["part"].to_numpy(str)` 當作群組試試看。有沒有可能每個群組的分數都比整體低？
#
# ## 眾多群組裡最差的那一個
#
# 現在來看達拉斯，它的代碼是 DFW。沒有人事先選定它。只要替每個誤點達十班以上的目的地評分，再從最後一名看起，就會找到它。

# %%
places = sensitivity_by("dest").query("late >= 10")
print(f"{len(places)} destinations")
print(places.nsmallest(3, "sensitivity").round(2).to_string())

# %% [markdown]
# 95% 區間每二十次會錯一次，而我們算了四十個，還挑出最極端的那個。這就是[第 7 章](07_tuning.ipynb#最佳分數好過頭了)那個靠運氣勝出的候選模型，只是方向相反。想知道光靠運氣能造成什麼結果，就把誤點航班的目的地打亂。每個地方的航班數不變，真正的差異則全部消失。
#
# **先猜猜看**：四十個地方裡最差的那一個，通常會有多低？

# %%
rng = np.random.RandomState(0)
worst_by_luck = []
for _ in range(500):
    dealt = rng.permutation(delayed["dest"].to_numpy())
    worst_by_luck.append(delayed["warned"].groupby(dealt).mean()[places.index].min())

as_bad = np.mean(np.array(worst_by_luck) <= places["sensitivity"].min())
print(f"the worst place, by luck alone: typically {np.median(worst_by_luck):.2f}")
print(f"as bad as Dallas in {as_bad:.0%} of the shuffles")

# %% [markdown]
# 光靠運氣，最差的地方就會落在 0.36 左右。`shuffle` 為 0 時是真實的資料；把它移到別的值，看看每一次都換成不同的地方墊底。再調高 `fewest late`，也就是一個地方至少要有幾班誤點才列入比較。

# %% alt="\u654f\u611f\u5ea6\u5c0d\u8aa4\u9ede\u822a\u73ed\u6578\u7684\u6563\u5e03\u5716\uff0c\u6bcf\u500b\u76ee\u7684\u5730\u4e00\u500b\u9ede\u3002\u822a\u73ed\u5c11\u7684\u5730\u65b9\uff0c\u9ede\u6563\u5f97\u5f88\u958b\uff1b\u822a\u73ed\u591a\u7684\u5730\u65b9\uff0c\u9ede\u50cf\u6f0f\u6597\u4e00\u6a23\u6536\u650f\u5728 0.62 \u9644\u8fd1\u3002\u6700\u4f4e\u7684 DFW \u4f4d\u65bc 0.33\uff0c\u5716\u4e0a\u7279\u5225\u6a19\u51fa"
draw.explore_places(delayed["dest"], delayed["warned"])

# %% [markdown]
# 任何排行榜的最前面和最後面，都擠滿了小群組，因為它們的分數變動最大。
#
# 這並沒有還達拉斯清白，只是說明「排名最後」是很弱的證據。請把最差的群組當成嫌疑犯，再用沒有參與指控的資料來檢驗它。下面我們挑出十月和十一月最差的五個地方，到十二月再看一次。

# %%
early, december = delayed[delayed["month"] < 12], delayed[delayed["month"] == 12]
record = early.groupby("dest")["warned"].agg(["size", "mean"]).query("size >= 5")
suspects = record.nsmallest(5, "mean").index

for name, flights in ("October and November", early), ("December", december):
    theirs = flights.loc[flights["dest"].isin(suspects), "warned"]
    print(f"{name:<21} suspects {theirs.mean():.2f}, all places {flights['warned'].mean():.2f}")


# %% [markdown]
# 它們原本遠遠落後，現在卻追上了其他地方，而且沒有人動過模型。這就是**均值迴歸**（regression to the mean）：它們是因為運氣差才被挑出來的，而運氣不會延續。假如你在十一月底「修正」過模型，功勞就會算到你頭上。
#
# ### 練習 11.2：再看一次
#
# 同事替這件事寫了一個函式，可是它的「再看一次」用的不是全新的資料，而且問題還不只這一個。
#
# 請修正 `second_look(groups, correct, fresh, min_rows)`。前三個參數是 NumPy 陣列，每一列資料各有一項，依序是：以文字表示的群組、模型有沒有答對，以及它是不是新資料。`correct` 和 `fresh` 由 True 和 False 組成。
#
# 請用**不是**新資料的列來挑出一個群組：在這種列至少有 `min_rows` 筆的群組當中，選出在這些列上準確率最低的一個。請回傳 `group, accuracy`：它的名稱，以及它只在新資料上的準確率。最低的群組一定只有一個，而且它一定有新資料。

# %%
def second_look(groups, correct, fresh, min_rows):
    names = np.unique(groups)
    worst = min(names, key=lambda name: correct[groups == name].mean())
    return worst, correct[(groups == worst) & fresh].mean()


# %%
check("second_look")

# %% [markdown]
# ### 選擇題 11.3
#
# 某個模型在 60 間診所接受評分。準確率最低的是規模最小的診所之一，而且那裡的 95% 區間完全落在整體準確率之下。你接下來該怎麼做？
#
# - **(a)** 在那間診所停用模型，因為區間已經證明它失靈。
# - **(b)** 不必理會，因為小診所不可能有真正的問題。
# - **(c)** 用同一間診所的新病人，再替模型評一次分。
# - **(d)** 對那間診所的病人做自助法，看分數是否依然如此。

# %%
q_worst_clinic = "?"

# %%
check("q_worst_clinic")

# %% [markdown]
# ## 細看錯誤
#
# 群組的表格，只找得到你想得到要拿來分組的東西。其餘的，就得一筆一筆看資料。先從模型最有把握卻還是答錯的地方看起，也就是分數最低的誤點航班。

# %%
shown = ["scheduled", "carrier", "precip", "visib", "dep_delay", "score"]
print(delayed.nsmallest(8, "score")[shown].round({"score": 2}).to_string(index=False))

# %% [markdown]
# 這些航班遇到的都是乾燥、能見度良好的天氣，而且除了一班之外，都預定在早上八點以前起飛。現在我們是在解釋而不是在預測，所以可以看 `dep_delay`。它們大多在表定時間前後十分鐘內出發，可見時間是在離開登機門之後才耽誤的，而模型對這一段一無所知。其中一半落在 12 月 25 日或 26 日，模型同樣不知道什麼是假日。
#
# 錯誤集中在同一天，就是一條線索。模型在哪幾天錯得最厲害？

# %%
autumn["date"] = autumn["scheduled"].dt.date
daily = autumn.groupby("date")[["late", "score", "temp"]].mean()
surprise = daily["late"] - daily["score"]
print(daily.loc[surprise.nlargest(5).index].round({"late": 2, "score": 2, "temp": 0}).to_string())


# %% [markdown]
# 這五天都在十二月的兩個星期之內，氣溫也都和冰點（32 °F）只差幾度。合理的猜測是冰雪，而我們並沒有把氣溫交給模型。細看錯誤可以得到這一類的猜測，也常常會發現標錯的標籤。不過猜測還是得經過檢驗，我們稍後就來試試這一個。
#
# ### 練習 11.4：最有把握的錯誤
#
# 剛才我們只看了漏報。請撰寫 `surest_errors(y_true, probabilities, threshold, k)`，把兩種錯誤都找出來。`y_true` 是由 0 和 1 組成的 NumPy 陣列，`probabilities` 是每一列為 1 的機率。機率大於或等於 `threshold` 的資料會被判為陽性。
#
# 請在分類錯誤的資料當中，找出機率離標籤最遠的 `k` 筆，回傳它們的位置，最遠的排在最前面。如果分類錯誤的資料不到 `k` 筆，就全部回傳。不會有兩筆資料的距離一樣。
#
# 若 `y_true = [1, 0, 0, 1]`、`probabilities = [0.2, 0.9, 0.1, 0.6]`、閾值為 0.5、`k = 3`，結果是 `[1, 0]`。

# %%
def surest_errors(y_true, probabilities, threshold, k):
    # Your code here
    ...


# %%
check("surest_errors")

# %% [markdown]
# ## 成群出現的資料
#
# 到目前為止的每個區間，都假設各筆資料彼此獨立。可是同一天的航班遇到的是同樣的天氣、同樣的壅塞，所以往往一起被漏掉。一天就是一個**叢集**（cluster）。
#
# 我們可以自己扮演世界，來檢驗一個區間。假設這些日子就是所有可能出現的日子，這樣真正的敏感度就是已知的。從中一天一天抽出一個新的秋天，看看它的區間有沒有涵蓋真值。
#
# **先猜猜看**：95% 區間應該每 100 次落空 5 次。Wilson 區間會落空幾次？

# %%
by_day = delayed.groupby(autumn["date"])["warned"].agg(["sum", "size"]).to_numpy()
truth = delayed["warned"].mean()

rng = np.random.RandomState(1)
autumns = by_day[rng.randint(len(by_day), size=(1000, len(by_day)))]
from_flights = np.array([wilson(*days.sum(axis=0)) for days in autumns])


def missed(intervals):
    return np.mean((truth < intervals[:, 0]) | (intervals[:, 1] < truth))


print(f"Wilson's interval misses {missed(from_flights):.0%} of the time")


# %% [markdown]
# 它宣稱二十次只錯一次，實際出錯的頻率卻大約是八倍。它把 1,214 班誤點航班當成 1,214 份各自獨立的證據，但這些航班只來自 91 天。第 7 章那種逐列抽樣的自助法（bootstrap），也做了同樣的假設。
#
# 修正的方法是：**什麼是獨立抽出來的，就對什麼重抽樣**（resample）。以整天為單位、取後放回地抽，每抽到一天，就帶上當天所有的航班。這叫做**叢集自助法**（cluster bootstrap）。

# %% alt="\u5169\u5f35\u5716\uff0c\u5404\u6709\u56db\u5341\u500b\u5340\u9593\uff0c\u6bcf\u500b\u5340\u9593\u4f86\u81ea\u4e00\u500b\u6a21\u64ec\u7684\u79cb\u5929\uff0c\u53e6\u6709\u4e00\u689d\u7dda\u4ee3\u8868\u771f\u6b63\u7684\u654f\u611f\u5ea6\u3002\u628a\u822a\u73ed\u7576\u6210\u5f7c\u6b64\u7368\u7acb\u6240\u5f97\u7684\u5340\u9593\u5f88\u77ed\uff0c\u6709\u8a31\u591a\u6c92\u78b0\u5230\u90a3\u689d\u7dda\u3002\u5c0d\u65e5\u5b50\u91cd\u62bd\u6a23\u6240\u5f97\u7684\u5340\u9593\u9577\u4e86\u4e00\u500d\u4ee5\u4e0a\uff0c\u5f88\u5c11\u843d\u7a7a"
def from_resampled_days(days):
    warned, flights = days[rng.randint(len(days), size=(500, len(days)))].sum(axis=1).T
    return np.quantile(warned / flights, [0.025, 0.975])


from_days = np.array([from_resampled_days(days) for days in autumns])
print(f"the interval from days misses {missed(from_days):.0%} of the time")
draw.coverage({"Flights as independent": from_flights, "Days resampled": from_days}, truth)

# %% [markdown]
# 這就很接近它的承諾了。下面是真實的那個秋天的兩種區間。

# %%
print("flights: {:.2f} to {:.2f}".format(*wilson(*by_day.sum(axis=0))))
print("days:    {:.2f} to {:.2f}".format(*from_resampled_days(by_day)))


# %% [markdown]
# 誠實的區間寬了一倍以上。所以前面各群組的區間也都太窄，不過上午和晚上的差距實在太大，結論不受影響。這個方法需要幾十個叢集，而且假設叢集之間彼此獨立。寒流一來就是好幾天，所以連這個區間都還有點樂觀。
#
# ### 練習 11.5：以整個叢集重抽樣
#
# 要算一個比例，每天記兩個數就夠了。像 AUC 這樣的指標，則需要資料本身。
#
# 請修正 `rows_of_clusters(clusters, drawn)`。`clusters` 是 NumPy 陣列，用文字或數字標明每一列所屬的叢集，各列的順序不拘。`drawn` 是一個陣列，內容是某一次重抽樣以取後放回的方式抽到的叢集名稱。
#
# 請回傳這次重抽樣包含的列的位置，放在一個一維序列裡，順序不拘。若 `clusters = ["a", "b", "a", "c"]`、`drawn = ["a", "c", "a"]`，結果是 `[0, 2, 3, 0, 2]`。

# %%
def rows_of_clusters(clusters, drawn):
    return np.flatnonzero(np.isin(clusters, drawn))


# %%
check("rows_of_clusters")

# %% [markdown]
# ## 兩個模型，一個測試集
#
# 回到我們對寒冷天氣的猜測。我們訓練一個對手模型，多給它氣溫這一欄。這個點子正是從這幾個月的資料得來的，所以就算它在這裡贏了，也還得用之後的月份來確認。
#
# 要對日子重抽樣來算 AUC，我們就替每個航班加上權重，也就是它那一天被抽到的次數。

# %%
autumn["rival"] = trained_on([*inputs, "temp"]).predict_proba(autumn)[:, 1]

day, dates = pd.factorize(autumn["date"])
rng = np.random.RandomState(2)
times_drawn = rng.multinomial(len(dates), np.full(len(dates), 1 / len(dates)), size=2000)

aucs = {}
for column in "score", "rival":
    scores = autumn[column]
    aucs[column] = [roc_auc_score(late, scores, sample_weight=t[day]) for t in times_drawn[:200]]
    low, high = np.quantile(aucs[column], [0.025, 0.975])
    print(f"{column}: AUC {roc_auc_score(late, scores):.3f}, from {low:.2f} to {high:.2f}")

# %% [markdown]
# **先猜猜看**：兩個區間幾乎重合。這份資料分得出兩個模型的高下嗎？

# %% alt="\u5de6\u5716\uff1a\u5169\u500b\u6a21\u578b\u5728 200 \u6b21\u91cd\u62bd\u6a23\u88e1\u7684 AUC\uff0c\u6392\u6210\u7dca\u8cbc\u5728\u5c0d\u89d2\u7dda\u4e0b\u65b9\u7684\u4e00\u689d\u7d30\u5e36\uff0c\u4ee3\u8868\u73fe\u884c\u7684\u6a21\u578b\u9818\u5148\u3002\u53f3\u5716\uff1a\u5169\u8005\u7684\u5dee\u8ddd\u4ecb\u65bc 0.002 \u5230 0.01\uff0c\u6bcf\u4e00\u6b21\u91cd\u62bd\u6a23\u90fd\u5927\u65bc\u96f6"
gaps = np.subtract(aucs["score"], aucs["rival"])
print("ours minus the rival's: {:.3f} to {:.3f}".format(*np.quantile(gaps, [0.025, 0.975])))
draw.paired(aucs["score"], aucs["rival"])


# %% [markdown]
# 分得出來。難預測的日子會把兩個模型一起往下拉，所以各自的區間才那麼寬。讓兩者在**同一次**重抽樣上評分再相減，共同的運氣就抵消了。這叫做**配對自助法**（paired bootstrap）。區間重疊，並不代表兩個模型一樣好。
#
# 差距非常小，而且和我們的猜測相反。在訓練的月份裡，誤點最嚴重的是夏天，而線性模型學不會「太熱和太冷都不好」。
#
# 第 7 章的[逐折配對](07_tuning.ipynb#比較兩個模型)比較的是兩種建立模型的方法。這裡比較的是兩個已經擬合（fit）好的模型，涵蓋的只有測試資料的運氣。
#
# ### 練習 11.6：差距的區間
#
# 請撰寫 `gap_interval(metric, y_true, scores_a, scores_b, resamples, level)`。`y_true` 和兩個模型的分數都是 NumPy 陣列，每一筆測試資料各有一項。`metric(y_true, scores)` 會回傳一個數，不接受權重。`resamples` 是一個串列，裡面每個陣列都是列的位置，就像 `rows_of_clusters` 回傳的那樣，所以可能有重複的列，長度也可能不同。
#
# 請回傳 `low, high`，也就是涵蓋中間 `level` 那部分差距的百分位數區間。差距是 A 的指標減去 B 的指標。`level` 是一個比例，例如 0.95。請使用 `np.quantile` 或 `np.percentile` 的預設方法。

# %%
def gap_interval(metric, y_true, scores_a, scores_b, resamples, level):
    # Your code here
    ...


# %%
check("gap_interval")

# %% [markdown]
# ## McNemar 檢定
#
# 如果比較的是決定，還有一種更老的配對方法：依照兩個模型誰答對，把航班分類。

# %%
ours_right = (autumn["warned"] == late).rename("ours right")
rival_right = ((autumn["rival"] >= 0.25) == late).rename("rival right")
print(pd.crosstab(ours_right, rival_right).to_string())

# %% [markdown]
# 兩個都答對或都答錯的航班，看不出誰比較好。剩下的，是只有我們答對的 56 班，和只有對手答對的 86 班。如果兩個模型一樣準，這 142 班的每一班就都像擲一次公正的硬幣。**McNemar 檢定**問的是：不論偏向哪一邊，擲硬幣得到至少這麼懸殊的結果，機會有多大？答案就是它的 **p 值**（p-value）。

# %%
print(f"p = {binomtest(56, 142, 0.5).pvalue:.3f}")

lead = rival_right.astype(int) - ours_right.astype(int)
leads = [np.average(lead, weights=t[day]) for t in times_drawn]
print("the rival's lead, by days: {:.4f} to {:.4f}".format(*np.quantile(leads, [0.025, 0.975])))


# %% [markdown]
# p 值是 0.015，表示在這個閾值下對手比較準，儘管它的排序比較差。這是兩個不同的問題。不過，擲硬幣每次都是獨立的，航班卻不是。改成對日子重抽樣之後，它在準確率上領先幅度的區間剛好把 0 包了進去，所以證據沒有看起來那麼強。請把 McNemar 檢定留給彼此獨立的資料，例如每位病人一個腫瘤。
#
# ### 練習 11.7：只看意見不同的地方
#
# 請撰寫 `mcnemar(y_true, pred_a, pred_b)`。三個參數都是由標籤組成的 NumPy 陣列，類別可能不只兩個。
#
# 請回傳 `only_a, only_b, p`：只有 A 答對的筆數、只有 B 答對的筆數，以及公正硬幣擲出這種結果的雙尾 p 值。如果這樣的資料一筆都沒有，`p` 就是 1。你可以使用 `binomtest`。

# %%
def mcnemar(y_true, pred_a, pred_b):
    # Your code here
    ...


# %%
check("mcnemar")


# %% [markdown]
# ## 當世界改變時
#
# 測試分數描述的只是某一個時間、某一個地點。換到之後的月份或另一個場所，分數可能以不只一種方式改變。下面是這個秋天逐月的情況。

# %%
def report(flights):
    truth, warned = flights["late"], flights["warned"]
    return {
        "late": truth.mean(),
        "mean score": flights["score"].mean(),
        "warned": warned.mean(),
        "sensitivity": recall_score(truth, warned),
        "precision": precision_score(truth, warned),
        "AUC": roc_auc_score(truth, flights["score"]),
    }


months = {month: report(flights) for month, flights in autumn.groupby("month")}
print(pd.DataFrame(months).T.rename_axis("month").round(2).to_string())

# %% [markdown]
# 精確率（precision）在十二月大幅上升。是模型變好了嗎？誤點航班的比例也幾乎加倍了。我們可以製造一個純粹的**盛行率偏移**（shift in prevalence）：拿十一月的資料，把每一班誤點航班都算兩次。我們也可以製造一個純粹的**輸入偏移**（shift in the inputs）：假設氣象單位開始用小數傳送濕度，把 55 寫成 0.55。
#
# **先猜猜看**：這兩種偏移各會改變哪些數字？

# %%
november = autumn[autumn["month"] == 11]
twice_as_late = pd.concat([november, november[november["late"] == 1]])

new_units = november.assign(humid=november["humid"] / 100)
new_units["score"] = model.predict_proba(new_units)[:, 1]
new_units["warned"] = new_units["score"] >= 0.25

worlds = {"November": november, "prevalence": twice_as_late, "inputs": new_units}
print(pd.DataFrame({name: report(w) for name, w in worlds.items()}).T.round(2).to_string())

# %% [markdown]
# 同樣性質的陽性變多時，敏感度和 AUC 完全不變。精確率會上升，十二月的躍升大部分就是這麼來的。平均分數幾乎沒動，所以現在的分數太低，不能再當成機率來讀。排序仍然是好的：照[第 8 章](08_thresholds.ipynb#0.7-真的代表-70%-嗎？)的做法重新校準（calibrate），再重選閾值就行了。
#
# 單位改變之後，模型沒有報錯，AUC 也幾乎沒變，卻差不多不再發出警告了。這種情況再怎麼重新校準都不是正解，該修正的是輸入。
#
# ## 標籤揭曉之前
#
# 航班的標籤幾個小時內就會揭曉，貸款的標籤卻要等上好幾年。在那之前你沒有分數可看，但你有輸入和模型的輸出，可以拿它們和訓練資料比較。
#
# **Kolmogorov-Smirnov 距離**就是針對單一欄做這種比較。它是兩個樣本「低於某個值的比例」最多能差多少：兩者一致時是 0，完全不重疊時是 1。

# %%
past["score"] = model.predict_proba(past)[:, 1]
batches = {"November": november, "December": autumn[autumn["month"] == 12], "inputs": new_units}

distances = {
    name: {
        column: ks_2samp(past[column].dropna(), batch[column].dropna(), method="asymp").statistic
        for column in ["hour", "humid", "pressure", "temp", "score"]
    }
    for name, batch in batches.items()
}
print(pd.DataFrame(distances).T.round(2).to_string())


# %% [markdown]
# 出錯的濕度非常顯眼，不需要任何標籤就看得出來，而且它也反映在分數上。另外兩列則帶來兩個提醒。第一，某一欄有變動，不見得有害：十一月的氣壓變了，AUC 卻維持住了；氣溫變得更多，而模型根本沒用到它。第二，世界已經改變，輸出卻可能看起來很平靜：十二月的分數和訓練月份很接近，誤點的航班卻多得多。
#
# 所以要盯著每一個輸入、缺失值的比例、分數，以及被判為陽性的比例。警報只能告訴你該往哪裡看。只有標籤才能告訴你模型現在還有多好，所以請持續蒐集一些標籤。
#
# ### 練習 11.8：簡單的監測器
#
# 請撰寫 `unusual_share(reference, new, level)`。`reference` 和 `new` 都是浮點數的 NumPy 陣列：前者是訓練資料的某一欄，後者是新一批資料的同一欄。兩者都可能含有 NaN。
#
# 正常範圍涵蓋 `reference` 裡非 NaN 的值中間 `level` 的部分，用 `np.quantile` 的預設方法計算，並且包含兩個端點。請回傳 `outside, missing`，兩者都是占 `new` **所有**列的比例：前者是值落在範圍之外的列，後者是值為 NaN 的列。
#
# 若 `reference = [0, 1, 2, 3, 4]`、`new = [1, 5, nan, 2]`、`level = 0.5`，範圍是 1 到 3，結果是 `0.25, 0.25`。

# %%
def unusual_share(reference, new, level):
    # Your code here
    ...


# %%
check("unusual_share")

# %% [markdown]
# ### 選擇題 11.9
#
# 某個篩檢模型被移到另一間診所，那裡這種疾病的盛行率是原來的五倍。病人的樣子和以前一樣，健康的人也是，閾值維持不變。哪一個數字變化最大？
#
# - **(a)** 它的精確率。
# - **(b)** 它的敏感度。
# - **(c)** 它的 ROC AUC。
# - **(d)** 它的特異度。

# %%
q_prevalence_shift = "?"

# %%
check("q_prevalence_shift")

# %% [markdown]
# ### 簡答題 11.10
#
# 某個皮膚病灶模型用 4,000 張照片測試，這些照片來自 40 位新病人，每人 100 張。報告對照片重抽樣，得到 0.90 的準確率，95% 區間是 0.89 到 0.91。請說明你為什麼不相信這個區間，以及你會怎麼算出更好的區間。請在引號之間寫三到四句話。

# %%
w_photographs_interval = """

"""

# %%
check("w_photographs_interval")

# %% [markdown]
# ## 重點整理
#
# - 事先選定重要的群組，替每個群組報告兩種錯誤，並附上區間。
# - 許多小群組裡最差的那一個，看起來會比實際更差。請用新的資料再檢驗一次。
# - 細看模型最有把握的錯誤，它們會提示你下一步該檢驗什麼。
# - 對彼此獨立的單位重抽樣：是日子或病人，而不是屬於它們的各列。
# - 比較兩個擬合好的模型時，讓兩者在同樣的重抽樣上評分，再取差距的區間。
# - 盛行率偏移會改變精確率和校準，輸入偏移則什麼都可能改變。從第一天起就盯著輸入和分數，並持續蒐集標籤。
#
# **延伸閱讀**：Thomas Dietterich 的 "Approximate statistical tests for comparing supervised classification learning algorithms"，*Neural Computation* 10（1998）。Luke Oakden-Rayner、Jared Dunnmon、Gustavo Carneiro 與 Christopher Ré 的 "Hidden stratification causes clinically meaningful failures in machine learning for medical imaging"，*ACM Conference on Health, Inference, and Learning*（2020）。
#
# **下一章**：[第 12 章](12_audit_your_own.ipynb)會把檢查器用在你自己的分析上。

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
