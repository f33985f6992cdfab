# %% [markdown]
# # 隨身指南
#
# 課程的第三部分談的是你自己的工作，而這一頁就是工作時該放在手邊的。每一條都連到解說它的小節。

# %% [markdown]
# ## 該用哪個切分器
#
# 挑選切分器（splitter）的原則：實際使用時的資料和訓練資料有什麼不同，保留的資料（held-out rows）就該有同樣的不同。
#
# | 你的資料 | 使用 | 參見 |
# |---|---|---|
# | 彼此無關，而且非常多 | 做一次分層的 `train_test_split` | [要留多少筆](01_split.ipynb#要保留多少資料) |
# | 彼此無關，但不多 | `StratifiedKFold`，要打亂（shuffle）並設定種子（seed） | [選擇切分器](02_cross_validation.ipynb#挑選切分器) |
# | 少到只打亂一次得看運氣 | `RepeatedStratifiedKFold` | [選擇切分器](02_cross_validation.ipynb#挑選切分器) |
# | 每位受試者（subject）有好幾筆，將來會遇到新的受試者 | `GroupKFold`，搭配 `groups=` | [受試者](02_cross_validation.ipynb#同一位受試者出現在兩邊) |
# | 依時間排列，要預測的是未來，即使受試者是同一批 | `TimeSeriesSplit`，並留下間隔，直到標籤揭曉 | [時間](02_cross_validation.ipynb#訓練資料裡藏著未來) |
# | 既要用來調校（tuning），又要用來評估 | 在外層的各折裡做搜尋，或用鎖起來的測試集 | [巢狀](07_tuning.ipynb#巢狀交叉驗證) |

# %% [markdown]
# ## 該用哪個指標
#
# 在擬合（fit）之前，訂目標時就選好指標（metric）。報告時要附上基準線和區間。
#
# | 你的問題 | 使用 | 參見 |
# |---|---|---|
# | 每種錯誤的代價都一樣時，它有多常答對？ | 準確率（accuracy），並列出多數類別基準線 | [基準線](01_split.ipynb#分數需要基準線) |
# | 它找到多少陽性，又正確排除多少陰性？ | 敏感度與特異度 | [兩個比率](05_metrics.ipynb#敏感度與特異度) |
# | 警報可以相信嗎？ | 真實盛行率下的精確率 | [盛行率](05_metrics.ipynb#當陽性很罕見時) |
# | 它對罕見類別的表現，和對常見類別一樣好嗎？ | 平衡準確率（balanced accuracy），或巨觀平均（macro average） | [平均](08_thresholds.ipynb#超過兩個類別) |
# | 在某個閾值下，它能找到罕見的陽性，又不會有太多誤報嗎？ | F1，它不考慮真陰性 | [合併成一個數](05_metrics.ipynb#把兩個數字合而為一) |
# | 我們只處理得了固定數量的警報，其中會有多少是真的？ | 該處理量下的精確率 | [處理量](08_thresholds.ipynb#固定的處理量) |
# | 它排序排得多好？ | 用分數算的 ROC AUC | [面積](06_roc_by_hand.ipynb#面積的意義) |
# | 它把罕見陽性排到最前面的能力如何？ | 平均精確率（average precision），並列出盛行率 | [平均精確率](08_thresholds.ipynb#平均精確率) |
# | 閾值該設在哪裡？ | 驗證資料上的總成本 | [成本](08_thresholds.ipynb#根據成本選閾值) |
# | 它給的機率符合實際嗎？ | 可靠度圖（reliability diagram），加上 Brier 分數或對數損失（log loss） | [Brier 分數](08_thresholds.ipynb#Brier-分數) |

# %% [markdown]
# ## 有多確定
#
# | 你的問題 | 使用 | 參見 |
# |---|---|---|
# | 如果各筆資料彼此獨立，這個分數有多確定？ | 比例用 Wilson 區間，或用逐列的自助法（bootstrap） | [自助法](07_tuning.ipynb#自助法區間) |
# | 如果資料成群出現，例如同一天或同一位病人呢？ | 以整個叢集（cluster）為單位的自助法 | [叢集](11_where_it_fails.ipynb#成群出現的資料) |
# | 某種建立模型的方法比另一種好嗎？ | 逐折配對比較，並用校正後的標準誤（standard error） | [比較](07_tuning.ipynb#各折並不獨立) |
# | 某個擬合好的模型比另一個好嗎？ | 配對自助法；資料彼此獨立時，也可以用 McNemar 檢定 | [兩個模型](11_where_it_fails.ipynb#兩個模型，一個測試集) |
# | 它虧待了誰？ | 事先選定的各群組的兩種錯誤，並附上區間 | [群組](11_where_it_fails.ipynb#各群組的分數) |
# | 最差的群組真的那麼差嗎？ | 該群組的新資料 | [最差的群組](11_where_it_fails.ipynb#眾多群組裡最差的那一個) |
# | 這個分數現在還成立嗎？ | 盯著輸入和分數，並持續蒐集標籤 | [監測](11_where_it_fails.ipynb#標籤揭曉之前) |

# %% [markdown]
# ## 資料洩漏檢查表
#
# 每一題的答案都應該是「是」。
#
# 1. 測試資料是否[在任何步驟開始學習之前就收起來了](01_split.ipynb#專案的進行順序)？
# 2. 每一欄是否[在預測的當下就已經知道](09_capstone.ipynb#稽核各欄)？
# 3. 每次切分時，[重複的資料](04_pipeline.ipynb#Pipeline-擋不住的事)是否都只待在同一邊？如果模型將來會遇到新的受試者或新的日子，同一位[受試者](02_cross_validation.ipynb#同一位受試者出現在兩邊)或[同一天](09_capstone.ipynb#稽核各折)是否也是如此？
# 4. 如果任務是預測未來，各折是否[順著時間往前走](09_capstone.ipynb#稽核問題本身)？
# 5. 縮放、補值、編碼和特徵選擇是否都[在 Pipeline 裡面](04_pipeline.ipynb#會學習的步驟都要放進去)？
# 6. [過取樣](03_normalization_leakage.ipynb#先過取樣)和[資料擴增](01_split.ipynb#相同種類的輸入)的資料，是否在切分之後才產生，而且只用於訓練？
# 7. 新資料是否沿用[訓練時的縮放器](03_normalization_leakage.ipynb#擬合一次，轉換全部)，而不是自己另外擬合一個？
# 8. 是否把 [Pipeline 放在搜尋裡面](07_tuning.ipynb#對整個-Pipeline-搜尋)，而不是反過來？
# 9. 用來報告成績的資料，是否完全沒有參與決定[設定](07_tuning.ipynb#最佳分數好過頭了)、[閾值](08_thresholds.ipynb#閾值也是學來的)或[種子](01_split.ipynb#切分一次就是抽一次籤)？
# 10. 程式碼是否通過[兩項測試](03_normalization_leakage.ipynb#檢驗自己程式碼的兩個測試)：打亂標籤後，分數和亂猜差不多；竄改保留的資料後，訓練結果不變？
#
# [稽核工具](12_audit_your_own.ipynb)可以替你盯著程式碼，檢查其中大部分的項目。第 2 到第 4 題只有你自己能回答。

# %% [markdown]
# ## 詞彙表
#
# | 術語 | 意義 |
# |---|---|
# | [AUC](06_roc_by_hand.ipynb#面積的意義)（曲線下面積） | 隨機一筆陽性的分數高於隨機一筆陰性的機率，同分算一半 |
# | [基準線](01_split.ipynb#分數需要基準線)（baseline） | 不用模型就能得到的分數 |
# | [校準良好](08_thresholds.ipynb#0.7-真的代表-70%-嗎？)（calibrated） | 分數是 0.7 的資料中，大約 70% 是陽性，其他分數依此類推 |
# | [交叉驗證](02_cross_validation.ipynb#每筆資料都輪一次)（cross-validation） | 在多次切分上擬合並驗證，藉此替一種建立模型的方法評分 |
# | [F1](05_metrics.ipynb#把兩個數字合而為一) | 某個閾值下，精確率與敏感度的調和平均 |
# | [折](02_cross_validation.ipynb#每筆資料都輪一次)（fold） | 輪流當驗證集的幾份資料中的一份 |
# | [超參數](02_cross_validation.ipynb#拿來挑模型，測試集就用掉了)（hyperparameter） | 由你選擇、而不是由 `fit` 決定的設定 |
# | [資料洩漏](03_normalization_leakage.ipynb#每一折各用一個縮放器)（leakage） | 從實際使用時不會有的東西學習，例如保留的資料 |
# | [過度擬合](01_split.ipynb#模型從沒看過的資料)（overfitting） | 學到訓練資料中偶然出現、換一批資料就不成立的現象 |
# | [精確率](05_metrics.ipynb#精確率)（precision） | 被判為陽性的資料當中，真正是陽性的比例；也叫陽性預測值（PPV） |
# | [盛行率](05_metrics.ipynb#當陽性很罕見時)（prevalence） | 全部資料當中，陽性的比例 |
# | [敏感度](05_metrics.ipynb#敏感度與特異度)（sensitivity） | 陽性當中被判為陽性的比例；也叫召回率（recall）或 TPR |
# | [特異度](05_metrics.ipynb#敏感度與特異度)（specificity） | 陰性當中被判為陰性的比例；等於 1 減去 FPR |
# | [分層](01_split.ipynb#相同的類別比例)（stratified） | 切分時讓每一份都維持原本的類別比例 |
# | [測試集](02_cross_validation.ipynb#驗證集)（test set） | 用來評估最終模型的資料，只用一次 |
# | [閾值](06_roc_by_hand.ipynb#分數還不是決定)（threshold） | 分數大於或等於這個值，資料就會被判為陽性 |
# | [驗證集](02_cross_validation.ipynb#驗證集)（validation set） | 用來在候選模型之間做選擇的資料 |
