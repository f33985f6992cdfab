# %% [markdown]
# # 歡迎來到《誠實的評估》
#
# 要讓分類器（classifier）交出 95% 的成績很容易，難的是判斷這個數字能不能相信，而這正是這門課要教的事。你需要會基本的 Python、NumPy 和 pandas，並且擬合（fit）過一個模型。每一章請預留大約兩小時。
#
# 這一頁只要五分鐘，不計分，目的是讓你熟悉練習的做法。（中文版由語言模型翻譯；程式碼、圖上的文字和命令列維持英文。）
#
# ## 嘗試、檢查、修正
#
# 點一下儲存格（cell），再按 **Shift+Enter** 就能執行。每份筆記本都請從頭開始執行，因為後面的儲存格會用到前面匯入的東西。

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

from course_utils import set_language

set_language("zh-TW")

# %%
import numpy as np

from course_utils import check, hint, progress, solution


# %% [markdown]
# 每個練習都是一個要你撰寫或修正的函式。緊接在後的儲存格會用幾個測試案例檢查它；如果有錯，會盡量告訴你犯的是**哪一種**錯。
#
# ### 練習 0.1：第一次檢查
#
# `accuracy_of(y_true, y_pred)` 會收到兩個等長的 NumPy 陣列：真實的標籤（label）和模型的預測。它應該回傳**準確率**（accuracy），也就是預測正確的比例，是一個介於 0 到 1 的數。
#
# 下面的函式還做不到這件事。先故意錯一次看看：把 `!=` 改成 `==`，執行這個儲存格，再執行檢查，讀讀它怎麼說。然後把剩下的問題也修好。

# %%
def accuracy_of(y_true, y_pred):
    return np.sum(y_true != y_pred)


# %%
check("accuracy_of")

# %% [markdown]
# ## 卡住的時候
#
# 新增一個儲存格，執行下面其中一個。
#
# | 執行 | 會得到 |
# |---|---|
# | `hint("accuracy_of")` | 一個點到為止的提示。再執行一次，會得到更具體的提示 |
# | `solution("accuracy_of")` | 我們的解答和它的道理，或是簡答題的參考答案。就算已經通過，也值得一讀 |
#
# 只要答案正確，怎麼寫都能通過：用迴圈、NumPy 或 pandas 都可以。你也可以隨意新增儲存格、輔助函式和筆記。有四件事適用於每個練習：
#
# - 保留函式的名稱，以及參數的順序。
# - 用 `return` 回傳結果。印出來沒關係，但那不算作答。
# - 使用函式的參數，不要用筆記本裡的變數，也不要改動傳進來的參數。
# - 題目註明**自己動手算**（by hand）時，不要呼叫那個一步就做完整件事的函式庫函式。
#
# ### 選擇題 0.2
#
# 回答選擇題時，請在引號之間填入一個字母。每一章的最後還有一題簡答題，請用幾句話回答。檢查器只會把簡答題記錄下來。
#
# 你修改了函式，也執行了檢查，回饋卻沒有改變。最可能的原因是什麼？
#
# - **(a)** 筆記本還沒存檔。
# - **(b)** 修改過的儲存格還沒重新執行。
# - **(c)** 每個練習只能檢查一次。

# %%
q_stale_answer = "?"

# %%
check("q_stale_answer")

# %% [markdown]
# ## 各章內容
#
# 前六章是核心課程，請依序學習。
#
# 1. [切分資料](01_split.ipynb)：為什麼要用模型沒看過的資料來評判它。
# 2. [交叉驗證](02_cross_validation.ipynb)：切分很多次，以及該用哪一種切法。
# 3. [正規化與資料洩漏](03_normalization_leakage.ipynb)：測試資料是怎麼混進訓練的。
# 4. [Pipeline](04_pipeline.ipynb)：讓誠實的做法也是最省事的做法。
# 5. [評估指標](05_metrics.ipynb)：準確率掩蓋了什麼。
# 6. [動手算 ROC](06_roc_by_hand.ipynb)：只靠排序和計數，算出曲線與面積。
#
# 第二部分帶你從分數走到決策。
#
# 7. [調校與比較](07_tuning.ipynb)：搜尋設定，又不騙到自己。
# 8. [閾值與校準](08_thresholds.ipynb)：該切在哪裡，分數又代表什麼。
# 9. [總整專題](09_capstone.ipynb)：稽核一份真實航班資料的分析，再預估你自己的分數。
#
# 第三部分是為你自己的工作準備的。
#
# 10. [隨身指南](10_field_guide.ipynb)：該用哪個切分器、哪個指標，再加一份檢查表，全在一頁。
# 11. [模型在哪裡失靈](11_where_it_fails.ipynb)：模型虧待了誰，世界改變時又會怎麼樣。
# 12. [稽核你自己的分析](12_audit_your_own.ipynb)：把檢查器用在你的任何一份筆記本上。
#
# ## 你的進度
#
# 你隨時可以回來執行這個儲存格。它會批改和這份筆記本存在同一個資料夾的各章，就像在終端機執行 `course status` 一樣。在 Colab 上，請改用每一章結尾的同一個儲存格。

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
