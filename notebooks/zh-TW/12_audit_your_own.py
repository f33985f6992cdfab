# %% [markdown]
# # 12. 稽核你自己的分析
#
# 到目前為止，檢查器都知道正確答案。你自己的專題沒有答案可以對照，其中的錯誤也不會跳出錯誤訊息，只會讓分數看起來更好。
#
# **稽核**（audit）就是替這種程式碼準備的檢查器。它觀察一份普通的分析執行，記下每個步驟從哪些資料學習，再告訴你哪個分數不能相信。這一頁不計分。你會稽核一份有問題的分析、修正它、看看稽核有哪些事無從得知，最後換你自己的分析上場。

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

from course_utils import set_language

set_language("zh-TW")

# %%
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from course_utils import audit, load_flights, watch

# %% [markdown]
# ## 好得過頭的分數
#
# 我們從[第 9 章](09_capstone.ipynb)的航班中每四班取一班，再問一次它會不會誤點。用到的欄位是起飛時段、距離和天氣。

# %%
flights, late = (part[::4] for part in load_flights())
columns = ["hour", "distance", "temp", "humid", "wind_speed", "pressure"]
forest = RandomForestClassifier(n_estimators=50, random_state=0)

# %% [markdown]
# 下面這種分析很常見：補值、讓兩個類別的數量相當、切分、擬合、評分。`watch()` 放在最前面，它不會改變任何結果。
#
# **先猜猜看**：其中有三行是錯的。是哪三行？

# %%
watch()
X = SimpleImputer().fit_transform(flights[columns])
rows = pd.DataFrame(X).assign(late=late.to_numpy())
rows = pd.concat([rows, rows[rows["late"] == 1].sample(2000, replace=True, random_state=0)])
train, test = train_test_split(rows, random_state=0)
forest.fit(train.drop(columns="late"), train["late"])
predicted = forest.predict(test.drop(columns="late"))
print(f"AUC: {roc_auc_score(test['late'], predicted):.3f}")
audit()

# %% [markdown]
# 每項發現都會指出該修正的那一行和受影響的那一行，並用筆數列出證據。只要做得到，稽核還會只修正那一個錯誤，把各步驟**重跑**（replay）一次，讓你看到它的代價。
#
# 這三個錯誤的影響差很多。複製資料的影響非常大，因為測試集裡誤點的航班，隨機森林在訓練時大多已經看過。補值造成的洩漏在這裡沒有影響。而用硬標籤代替分數，反而讓 AUC *偏低*：不是每個錯誤都會讓分數變好看。
#
# ## 動手修正
#
# 先處理會改變分數的那兩個。先切分，只複製訓練資料；再把機率傳給 `roc_auc_score`。再呼叫一次 `watch()`，稽核就會忘掉先前的執行。

# %%
watch()
X = SimpleImputer().fit_transform(flights[columns])
rows = pd.DataFrame(X).assign(late=late.to_numpy())
train, test = train_test_split(rows, random_state=0)
train = pd.concat([train, train[train["late"] == 1].sample(1500, replace=True, random_state=0)])
forest.fit(train.drop(columns="late"), train["late"])
scores = forest.predict_proba(test.drop(columns="late"))[:, 1]
print(f"AUC: {roc_auc_score(test['late'], scores):.3f}")
audit()

# %% [markdown]
# 還剩一項發現。它在這份資料上的代價很小，但那是因為誠實的版本也跑過一次，你才會知道。所以請把補值放進 [Pipeline](04_pipeline.ipynb)，就再也不必擔心這件事。複製資料的步驟也可以拿掉：AUC 並不需要兩個類別一樣多。

# %%
watch()
X_train, X_test, y_train, y_test = train_test_split(flights[columns], late, random_state=0)
model = make_pipeline(SimpleImputer(), forest).fit(X_train, y_train)
print(f"AUC: {roc_auc_score(y_test, model.predict_proba(X_test)[:, 1]):.3f}")
audit()

# %% [markdown]
# 錯誤都修正了。**值得留意**的項目不算錯誤：稽核看到資料有日期，而切分時打亂了順序。這要不要緊，取決於模型的用途，而用途是從執行過程看不出來的。我們的模型要用在下個月的航班上，所以很要緊。
#
# ## 稽核無從得知的事
#
# 那就依時間切分，並且多加一欄：起飛時的延誤。
#
# **先猜猜看**：稽核會怎麼說？

# %%
watch()
X, past = flights[[*columns, "dep_delay"]], flights["month"] <= 7
model.fit(X[past], late[past])
print(f"AUC: {roc_auc_score(late[~past], model.predict_proba(X[~past])[:, 1]):.3f}")
audit()

# %% [markdown]
# 每個步驟的順序都對，但對於在起飛前就想知道答案的旅客，這個分數毫無用處。稽核看得到的是資料和函式呼叫。它不知道[某一欄何時才能得知](09_capstone.ipynb#稽核各欄)、兩筆資料是不是[同一位病人](02_cross_validation.ipynb#同一位受試者出現在兩邊)，也不知道你試過又刪掉了多少想法。這些問題仍然要靠你自己，以及那份[檢查清單](10_field_guide.ipynb#資料洩漏檢查表)。
#
# 它會尋找的是以下七種錯誤。
#
# | 錯誤 | 執行過程顯示 |
# |---|---|
# | 切分前就做了前處理 | 縮放、補值、特徵選擇之類的步驟，從後來被保留的資料學習 |
# | 切分前就重抽樣 | 先產生了副本或合成的資料 |
# | 保留資料的前處理不一致 | 保留的資料自己另外擬合，或漏了某個步驟 |
# | 用訓練資料評分 | 唯一的分數或測試分數，來自模型擬合時用過的資料 |
# | 用硬標籤計算排序指標 | 把 `predict` 的結果拿去算 AUC 或畫曲線 |
# | 參數順序顛倒 | 在順序會影響結果的指標中，把預測放在前面 |
# | 用測試資料做選擇 | 比較了三個以上的候選模型，卻沒有用新的資料評估勝出者 |
#
# ## 換你了
#
# 打開一本你自己的筆記本，越舊越好。在第一個儲存格放入：
#
# ```python
# from course_utils import audit, set_language, watch
#
# set_language("zh-TW")
# watch()
# ```
#
# 在最後一個儲存格放入 `audit()`，然後重新啟動並全部執行。也可以不改檔案，直接在終端機執行下面的指令。腳本也適用。
#
# ```
# course audit my_project.ipynb --language zh-TW
# ```
#
# 如果稽核把某個分數列為**未能追蹤**，表示它沒有檢查那個分數。`watch(False)` 可以停止觀察。
#
# ## 重點整理
#
# - 報告分數之前先稽核，每次修正之後再稽核一次。
# - 即使重跑顯示沒有代價，洩漏還是要修正。換一份資料，代價可能非常大。
# - 稽核沒有發現錯誤，只表示步驟的順序正確。這些步驟有沒有回答你的問題，要由你來判斷。
