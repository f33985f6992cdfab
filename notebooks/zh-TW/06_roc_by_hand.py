# %% [markdown]
# # 6. 動手算 ROC
#
# 兩位分析師用同樣的程式碼，替同一個模型在同樣的 57 顆腫瘤上畫 ROC 曲線（ROC curve）。一位算出的面積是 0.85，另一位是 0.99。兩人唯一的差別，是檔案裡各筆資料的順序。他們都錯了，讀完這一章，你就會知道為什麼。
#
# 在[第 5 章](05_metrics.ipynb)，曲線是函式庫替你畫的。這一章，你只靠排序和計數就要把它做出來。讀完之後，你將能夠：
#
# - 把一個閾值變成一個點，把一欄分數變成一整條曲線；
# - 處理同分（tie），這是自製的曲線常出錯的地方；
# - 用兩種不同的方法算出面積，並用一句話說出它的意義。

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
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from course_utils import check, hint, load_hours, load_wdbc, progress, solution
from course_utils.figures import roc as draw

# %% [markdown]
# ## 分數還不是決定
#
# 先看一份很小的資料，用眼睛就數得完。二十位學生讀書的時間，從半小時到五個半小時不等。其中十位考試及格，而及格就是我們的陽性（positive）類別。（數字取自維基百科的[邏輯斯迴歸（logistic regression）](https://en.wikipedia.org/wiki/Logistic_regression)條目。）
#
# 我們擬合（fit）一個 [`LogisticRegression`](https://scikit-learn.org/stable/modules/generated/sklearn.linear_model.LogisticRegression.html)，時間的單位用分鐘，不用小時。它預設會把大的係數縮小。每分鐘的斜率非常小，縮小幾乎沒有作用，所以我們得到的就是教科書上那種單純的擬合結果。

# %%
students = load_hours()
minutes = students[["hours"]] * 60
exam_model = LogisticRegression().fit(minutes, students["passed"])

print(f"intercept {exam_model.intercept_[0]:.2f}, slope {exam_model.coef_[0, 0] * 60:.2f} an hour")

# %% [markdown]
# 模型給每位學生一個**分數**（score），也就是它估計的及格機率。要得到「是」或「否」，還需要一個**閾值**（threshold）：分數**大於或等於**閾值，就預測為陽性。

# %% alt="\u4e8c\u5341\u4f4d\u5b78\u751f\u4f9d\u8b80\u66f8\u6642\u6578\u6392\u5217\uff0c\u4e0d\u53ca\u683c\u7684\u756b\u5728\u9ad8\u5ea6 0\uff0c\u53ca\u683c\u7684\u756b\u5728\u9ad8\u5ea6 1\uff1bS \u5f62\u7684\u5206\u6578\u66f2\u7dda\u5728 2.7 \u5c0f\u6642\u9644\u8fd1\u7a7f\u904e\u95be\u503c 0.5"
students["score"] = exam_model.predict_proba(minutes)[:, 1]
draw.sigmoid(students, exam_model, threshold=0.5)

# %% [markdown]
# 垂直虛線右邊的人都被預測為及格。其中有兩位不及格，他們是偽陽性（false positive，FP）。左邊有兩位學生及格了，他們是偽陰性（false negative，FN）。
#
# **先猜猜看**：如果閾值降到 0.25，這條虛線會往左移。這兩種錯誤，哪一種會變多？
#
# 我們請 [`confusion_matrix`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.confusion_matrix.html) 替四個閾值數數看。

# %%
counts = pd.DataFrame(columns=["TN", "FP", "FN", "TP"]).rename_axis("threshold")
for cut in [0.125, 0.25, 0.5, 0.75]:
    counts.loc[cut] = confusion_matrix(students["passed"], students["score"] >= cut).ravel()
counts

# %% [markdown]
# 偽陽性從 2 加倍成 4，偽陰性從 2 降到 1。這四列用的都是同一個模型。混淆矩陣（confusion matrix）描述的是一個模型**加上一個閾值**。
#
# ## 一個閾值，一個點
#
# 每一列都可以用兩個比率來總結。兩者問的都是「有多少比例被判為陽性（flag）？」，只是各自針對一個真實類別：
#
# $$\text{TPR} = \frac{\text{TP}}{\text{TP} + \text{FN}} \qquad \text{FPR} = \frac{\text{FP}}{\text{FP} + \text{TN}}$$
#
# 真陽性率（true positive rate，TPR）就是敏感度（sensitivity），偽陽性率（false positive rate，FPR）則是 1 減去特異度（specificity）。閾值是 0.25 時，及格的 10 人中有 9 人被判為陽性，不及格的 10 人中則有 4 人。以 FPR 為橫軸、TPR 為縱軸，這就是點 (0.4, 0.9)。

# %% alt="\u56db\u500b\u95be\u503c\u756b\u6210\u6b63\u65b9\u5f62\u5c0d\u89d2\u7dda\u4e0a\u65b9\u7684\u56db\u500b\u9ede\uff0c\u6a6b\u8ef8\u662f\u507d\u967d\u6027\u7387\uff0c\u7e31\u8ef8\u662f\u771f\u967d\u6027\u7387\uff1b\u5716\u4e0a\u6a19\u51fa\u4e86\u300c\u5168\u5224\u70ba\u9670\u6027\u300d\u548c\u300c\u5168\u5224\u70ba\u967d\u6027\u300d\u5169\u500b\u89d2\u843d"
draw.threshold_points(counts)


# %% [markdown]
# 有三個參考位置可以幫你讀懂這個正方形。
#
# - **(0, 0)** 是全判為陰性（flag nobody），**(1, 1)** 是全判為陽性（flag everybody）。任何模型都到得了這兩點。
# - **對角線**是亂猜（guessing）。隨機把 30% 的資料判為陽性，每個類別都會有大約 30% 被抓到。
# - **(0, 1)** 是完美（perfect）：每筆陽性都被判為陽性，而且沒有任何陰性（negative）被判為陽性。
#
# ### 練習 6.1：一個點
#
# 請寫出 `rates_at(y_true, scores, threshold)`。`y_true` 是由 0 和 1 組成的 NumPy 陣列，兩個類別都有；`scores` 是等長的陣列。一筆資料的分數大於或等於 `threshold`，就會被判為陽性。請回傳兩個數字 `fpr, tpr`。
#
# 當 `y_true = [0, 0, 1]`、`scores = [0.2, 0.7, 0.9]`、閾值是 0.5 時，結果是 `0.5, 1.0`。
#
# 本章凡是註明**自己動手算**（by hand）的練習，函式裡都不能使用 `sklearn.metrics`。這一題就要自己動手算。不論是這一題還是其他題，都不要改動傳進來的陣列。

# %%
def rates_at(y_true, scores, threshold):
    # Your code here
    ...


# %%
check("rates_at")

# %% [markdown]
# ### 選擇題 6.2
#
# 你調低模型的閾值，其他都不動。它的點可能怎麼變化？
#
# - **(a)** TPR 可能上升，FPR 可能下降。
# - **(b)** 兩個比率每一次都一定會上升。
# - **(c)** 兩個比率各自不是上升，就是維持不變。
# - **(d)** 要看模型是不是比亂猜好。

# %%
q_lower_threshold = "?"

# %%
check("q_lower_threshold")

# %% [markdown]
# ## `predict_proba` 的兩欄
#
# 四個閾值給了四個點，而**所有**閾值給出的，就是 **ROC 曲線**。（它的全名 receiver operating characteristic，接收者操作特徵，來自雷達的研究，對理解沒什麼幫助。）
#
# 我們要用乳癌資料來做這條曲線，其中惡性（malignant）是 1。如果 30 欄全用上，模型會好到曲線沒什麼形狀可看，所以只給它兩個較弱的欄。我們會反覆查看測試資料；這之所以無妨，純粹是因為我們沒有在挑選模型。

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)

weak = ["mean texture", "mean smoothness"]
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train[weak], y_train)
probabilities = model.predict_proba(X_test[weak])

pd.DataFrame(probabilities, columns=model.classes_).head(3).round(3)

# %% [markdown]
# 每個類別各有一欄，順序和 `model.classes_` 相同，每一列的總和都是 1。畫曲線需要的是**陽性**類別的那一欄。這裡有三個陣列看起來都能用，而 [`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html) 會一聲不吭地照單全收。

# %%
print(f"column 1:  {roc_auc_score(y_test, probabilities[:, 1]):.3f}")
print(f"column 0:  {roc_auc_score(y_test, probabilities[:, 0]):.3f}")
print(f"predict(): {roc_auc_score(y_test, model.predict(X_test[weak])):.3f}")


# %% [markdown]
# 第一個才是對的。索引為 0 的那一欄（column 0）把資料排反了，得到的是 1 減去真正的面積；所以面積遠低於 0.5 時，先檢查有沒有拿錯欄，再怪模型。`predict` 已經套用了一個閾值，把排序丟掉了。它的 0.659 才是危險的，因為看起來很可信。
#
# ### 練習 6.3：修正取錯的欄
#
# 這個函式好端端地用了幾個月，直到有人傳入一個用 `"cancer"` 和 `"healthy"` 這兩個標籤（label）訓練的模型。`classes_` 是排序過的，所以 `"cancer"` 排在前面。
#
# 請修正 `positive_scores(model, X, pos_label)`。`model` 已經擬合好，類別有兩個或更多，`pos_label` 是它的其中一個標籤。請回傳一個一維陣列，內容是 `X` 的每一列屬於 `pos_label` 的預測機率。

# %%
def positive_scores(model, X, pos_label):
    return model.predict_proba(X)[:, 1]


# %%
check("positive_scores")

# %% [markdown]
# ## 一次處理所有閾值
#
# 我們不必一個一個試閾值。想像閾值從比最高分還高的地方開始，慢慢往下降。在碰到某個分數之前，什麼都不會變；一碰到，那筆資料就被判為陽性。所以只要把資料依分數由高到低**排序**，再依序判為陽性就行了。

# %%
walk = pd.DataFrame({"score": probabilities[:, 1], "malignant": y_test.to_numpy()})
walk = walk.sort_values("score", ascending=False, ignore_index=True)
walk.head(6).round(3)

# %% [markdown]
# 當閾值等於某一列的分數，那一列和它上面的每一列都會被判為陽性。其中惡性的是真陽性（true positive，TP），其餘的是偽陽性，所以兩個計數都是**累計和**（running sum）。

# %%
walk["TP"] = walk["malignant"].cumsum()
walk["FP"] = (1 - walk["malignant"]).cumsum()
walk.head(6).round(3)

# %% [markdown]
# 要得到**比率**，就把每個計數除以它所屬類別的大小：惡性 21 筆，良性（benign）36 筆。
#
# **先猜猜看**：最後一列會給出哪個點？

# %%
walk["FPR"] = walk["FP"] / 36
walk["TPR"] = walk["TP"] / 21
walk.iloc[[0, 1, -2, -1]].round(3)

# %% [markdown]
# 最後一列把所有人都判為陽性，所以是 (1, 1)。但第一列就已經把一個人判為陽性。沒有任何一列代表「全判為陰性」，所以**原點**得由我們自己補上。
#
# 現在把我們的點，疊到 [`roc_curve`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_curve.html) 算出的曲線上。

# %% alt="\u5c0d\u89d2\u7dda\u4e0a\u65b9\u4e00\u9053\u5f9e (0, 0) \u5230 (1, 1) \u7684\u968e\u68af\uff1b\u81ea\u5df1\u52d5\u624b\u7b97\u51fa\u7684 58 \u500b\u9ede\uff0c\u5168\u90fd\u843d\u5728\u51fd\u5f0f\u5eab\u7684\u66f2\u7dda\u4e0a"
our_fpr = np.append(0, walk["FPR"])
our_tpr = np.append(0, walk["TPR"])
library_fpr, library_tpr, _ = roc_curve(y_test, probabilities[:, 1])

draw.over_library((our_fpr, our_tpr), (library_fpr, library_tpr))

# %% [markdown]
# 兩者吻合。你可以把這道階梯看成沿著排序後的表格往下走：遇到惡性腫瘤就往上一步，遇到良性腫瘤就往右一步。好的模型會早早就往上爬。
#
# 不過，兩條曲線背後的陣列並不相同。

# %%
every_fpr, _, _ = roc_curve(y_test, probabilities[:, 1], drop_intermediate=False)
print(f"ours: {len(our_fpr)} points, library: {len(library_fpr)}, asked for all: {len(every_fpr)}")

# %% [markdown]
# `roc_curve` 預設會省略直線段中間的點，因為它們不影響畫出來的圖。要和你自己的點比較時，請傳入 `drop_intermediate=False`。
#
# 現在換你來移動閾值。曲線上的每個點都是一個混淆矩陣，也是把兩個類別的分數各分成兩邊的一條線。要抓到 21 例癌症中的 20 例，得付出幾次誤報（false alarm）？（滑桿要在執行中的筆記本裡才能動，否則你只會看到它的初始位置。）

# %% alt="\u95be\u503c 0.5 \u6642\u4e92\u76f8\u9023\u52d5\u7684\u4e09\u5f35\u5716\uff1a\u60e1\u6027\u5206\u6578\u7684\u76f4\u65b9\u5716\u5728\u4e0a\u3001\u826f\u6027\u7684\u5728\u4e0b\uff0c\u90fd\u88ab\u540c\u4e00\u689d\u7dda\u5207\u958b\uff1b\u6df7\u6dc6\u77e9\u9663\uff1b\u4ee5\u53ca ROC \u66f2\u7dda\u4e0a\u5c0d\u61c9\u7684\u9ede"
draw.threshold_slider(y_test, probabilities[:, 1])

# %% [markdown]
# ## 遇到同分時
#
# 剛才的 57 個分數各不相同，但很多模型沒這麼配合。決策樹（decision tree）[`DecisionTreeClassifier`](https://scikit-learn.org/stable/modules/generated/sklearn.tree.DecisionTreeClassifier.html) 會給落在同一個葉節點的每筆資料相同的分數。

# %%
tree = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X_train, y_train)
tied = pd.DataFrame({"score": tree.predict_proba(X_test)[:, 1], "malignant": y_test.to_numpy()})
pd.crosstab(tied["score"].round(3), tied["malignant"])

# %% [markdown]
# 57 顆腫瘤總共只有三種分數。光靠分數已經排不出唯一的順序，於是順序就取決於檔案剛好怎麼排。本章開頭的兩位分析師登場了。一個檔案把良性的資料排在前面（benign rows first），另一個把惡性的排在前面（malignant rows first），而兩位分析師都是每筆資料走一步。

# %% alt="\u540c\u4e00\u68f5\u6a39\u7684\u4e09\u689d ROC \u66f2\u7dda\u3002\u826f\u6027\u6392\u5728\u524d\u9762\u6642\u9762\u7a4d\u662f 0.854\uff0c\u60e1\u6027\u6392\u5728\u524d\u9762\u6642\u662f 0.989\uff0c\u6bcf\u500b\u76f8\u7570\u5206\u6578\u4e00\u500b\u9ede\u6642\u662f 0.922"
draw.row_order(tied["malignant"], tied["score"])

# %% [markdown]
# 這兩道階梯上，有些點是任何閾值都產生不了的，因為**閾值無法分開相同的分數**。同分的資料不是一起判為陽性，就是一起判為陰性。真正的曲線是每個**相異**的分數一個點；如果同分的資料裡兩個類別都有，曲線就會同時往上又往右，走出一段斜線。
#
# 決策樹還會帶出第二個陷阱。你可能很想從 0 到 1 等距地試一排閾值，並相信閾值 1 不會把任何人判為陽性。但完全長成的樹，會給出剛好是 1 的分數。

# %%
full_tree = DecisionTreeClassifier(random_state=0).fit(X_train, y_train)
print("flagged at threshold 1:", np.sum(full_tree.predict_proba(X_test)[:, 1] >= 1), "of 57")


# %% [markdown]
# 那樣的曲線永遠到不了原點。而且分數也不一定介於 0 和 1 之間，因為重要的只有它們的順序。請直接拿分數本身當閾值，再自己補上原點。
#
# ### 練習 6.4：整條曲線
#
# 請**自己動手算**，寫出 `roc_points(y_true, scores)`。`y_true` 是由 0 和 1 組成的陣列，兩個類別都有。`scores` 可以是任意實數，沒有特定順序，也可能同分。
#
# 請回傳 `fpr, tpr` 兩個等長的序列。第一個點是 (0, 0)。接著由高到低，每個相異的分數各一個點，以該分數作為閾值。不要省略任何點。
#
# 當 `y_true = [0, 1, 1]`、`scores = [0.4, 0.9, 0.4]` 時，`fpr` 是 `[0, 0, 1]`，`tpr` 是 `[0, 0.5, 1]`。

# %%
def roc_points(y_true, scores):
    # Your code here
    ...


# %%
check("roc_points")

# %% [markdown]
# ## 面積
#
# 為了比較模型，我們希望用一個數字代表整條曲線：**曲線下面積**（area under the curve），簡稱 AUC。完美的模型會填滿整個正方形，得到 1。對角線則是 0.5。
#
# 有了階梯，這就很好算。36 顆良性腫瘤，每一顆都是往右的一步；這一步底下立著一個長方形，寬是 1/36，高是那一列的 TPR。

# %%
heights = walk.loc[walk["malignant"] == 0, "TPR"]
print(f"rectangles: {heights.sum() / 36:.4f}")
print(f"library:    {roc_auc_score(y_test, probabilities[:, 1]):.4f}")

# %% [markdown]
# 只有每一步都是水平或垂直時，用長方形算才精確。斜線底下的形狀是**梯形**（trapezoid），面積是寬乘以兩側高度的**平均**。

# %% alt="\u4e00\u689d\u901a\u904e (0, 0)\u3001(0.4, 0.8) \u548c (1, 1) \u7684\u66f2\u7dda\uff0c\u4e0b\u65b9\u6709\u5169\u584a\u5857\u8272\u7684\u5340\u57df\uff1a\u4e00\u584a\u7684\u9762\u7a4d\u662f 0.4 \u4e58\u4ee5 0.4\uff0c\u53e6\u4e00\u584a\u662f 0.6 \u4e58\u4ee5 0.9"
draw.trapezoids([0, 0.4, 1], [0, 0.8, 1])


# %% [markdown]
# 面積是 0.16 + 0.54 = 0.70。同樣的規則也適用於階梯：水平的一步兩側等高，垂直的一步則沒有寬度。
#
# ### 練習 6.5：任意曲線下的面積
#
# 請寫出 `auc_trapezoid(fpr, tpr)`。兩個陣列依序存放曲線上的點，從 (0, 0) 到 (1, 1)。把這些點用直線連起來，回傳線下的面積。
#
# 請**自己動手算**；在這一題，NumPy 和 SciPy 現成的梯形法函式也不能用。

# %%
def auc_trapezoid(fpr, tpr):
    # Your code here
    ...


# %%
check("auc_trapezoid")

# %% [markdown]
# ## 面積的意義
#
# 回到那些學生，我們來玩個遊戲。隨機抽一位及格的，再隨機抽一位不及格的。如果模型給及格那位的分數比較高，就算模型贏。
#
# **先猜猜看**：模型有多常贏？下面的格子圖列出了全部 100 種可能的配對。

# %% alt="\u5341\u4e58\u5341\u7684\u914d\u5c0d\u683c\u5b50\u5716\uff0c\u6a6b\u8ef8\u662f\u4e0d\u53ca\u683c\u7684\u5b78\u751f\uff0c\u7e31\u8ef8\u662f\u53ca\u683c\u7684\u5b78\u751f\u300289 \u683c\u662f\u8d0f\uff0c\u4e00\u683c\u662f\u540c\u5206\uff0c\u5341\u683c\u662f\u8f38\uff1b\u8d0f\u7684\u5340\u57df\u7684\u908a\u754c\u5c31\u662f ROC \u66f2\u7dda"
draw.pairs(students["passed"], students["score"])

# %% [markdown]
# 模型贏了（win）89 對，輸了（loss）10 對。還有一對同分，就是都讀了 1.75 小時的那兩位學生。把同分算成贏一半，比例就是 100 對中的 89.5 對。

# %%
print(f"AUC: {roc_auc_score(students['passed'], students['score']):.3f}")

# %% [markdown]
# 這不是巧合。格子圖裡的黑線就是 ROC 曲線，線下的格子正好是贏的那些，而同分的那一格被它切成兩半。所以：
#
# > **AUC 就是隨機一筆陽性的分數高於隨機一筆陰性的機率**，同分算一半。
#
# 由此可知，AUC 只看得到分數的**順序**。把分數全部除以 100，當成機率來看會很荒謬，但每一對的勝負都和原來一樣。

# %%
print(f"AUC: {roc_auc_score(students['passed'], students['score'] / 100):.3f}")


# %% [markdown]
# ### 練習 6.6：不畫曲線也能算面積
#
# 請**自己動手算**，寫出 `auc_by_pairs(y_true, scores)`，輸入和 `roc_points` 相同。在一筆陽性和一筆陰性組成的所有配對中，回傳陽性分數較高的比例。同分算一半。
#
# 當 `y_true = [1, 0, 0]`、`scores = [0.6, 0.6, 0.1]` 時，有一對同分、一對贏，所以結果是 0.75。

# %%
def auc_by_pairs(y_true, scores):
    # Your code here
    ...


# %%
check("auc_by_pairs")

# %% [markdown]
# ### 選擇題 6.7
#
# 某個篩檢模型的 AUC 是 0.90。光憑這一點，可以推出哪個敘述？
#
# - **(a)** 在全部受檢者當中，有 90% 被它正確分類。
# - **(b)** 病人與健康者的配對，有 90% 排對順序。
# - **(c)** 被它判為陽性的人當中，有 90% 真的有病。
# - **(d)** 分數是 0.90，就表示有 90% 的機率生病。

# %%
q_auc_meaning = "?"

# %%
check("q_auc_meaning")

# %% [markdown]
# ### 簡答題 6.8
#
# 有位同事的程式碼先把資料依分數排序，再每筆資料往上或往右走一步。用在邏輯斯迴歸上，結果和 `roc_auc_score` 一致；用在一棵小的決策樹上，她每打亂一次測試資料，面積就變一次。請解釋原因，以及曲線應該怎麼畫。請在引號之間寫三到四句話。

# %%
w_shuffled_area = """

"""

# %%
check("w_shuffled_area")

# %% [markdown]
# ## 重點整理
#
# - 模型給的是分數。閾值把分數變成決定，也變成一個點 (FPR, TPR)。
# - ROC 曲線從原點開始，接著每個**相異**的分數一個點。同分的資料一起移動。
# - 要給它陽性類別的分數：絕不要用另一欄，也絕不要用 `predict`。
# - AUC 是陽性排在陰性前面的機率。它不會告訴你該用哪個閾值，也不會告訴你分數是不是好的機率。
#
# **延伸閱讀**：Tom Fawcett, "An introduction to ROC analysis", *Pattern Recognition Letters* 27 (2006)，以及 scikit-learn 的 [ROC 曲線指南](https://scikit-learn.org/stable/modules/model_evaluation.html#roc-metrics)。
#
# 接下來，[第 7 章](07_tuning.ipynb)會說明如何調校和比較模型，又不會騙到自己。

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
