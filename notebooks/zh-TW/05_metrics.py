# %% [markdown]
# # 5. 評估指標
#
# 有個模型替 5,000 人篩檢某種疾病，答對了 98%。這個分數是誠實的：它來自交叉驗證（cross-validation），也沒有任何資料洩漏（leakage）。可是在 100 位病人當中，模型只找到三位。
#
# 到目前為止，我們在意的是用**哪些資料**替模型評分。這一章要談的是在這些資料上**量什麼**。讀完之後，你將能夠：
#
# - 數出預測的四種結果，並用這些計數算出常見的指標；
# - 選出符合目標的指標，並看穿名不副實的指標；
# - 一次用多個指標做交叉驗證，並在報告最終結果時附上不確定性。

# %%
# Set-up: run this cell first. It installs nothing where the course is present.
import importlib.util

if importlib.util.find_spec("course_utils") is None:
    raise ImportError("Use `course start`, or the stand-alone copy of this notebook.")

from course_utils import set_language

set_language("zh-TW")

# %%
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import (
    ConfusionMatrixDisplay,
    RocCurveDisplay,
    accuracy_score,
    balanced_accuracy_score,
    classification_report,
    confusion_matrix,
    f1_score,
    make_scorer,
    matthews_corrcoef,
    precision_score,
    recall_score,
    roc_auc_score,
)
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import check, hint, load_wdbc, progress, solution
from course_utils.figures import metrics as draw

# %% [markdown]
# ## 從目標出發
#
# 這就是那個篩檢模型，用的是合成的（synthetic）資料。每個人有兩項測量值，生病的那 2% 的人，兩項都稍微偏高。模型就是你在[第 4 章](04_pipeline.ipynb)建過的那種 Pipeline。
#
# [`cross_val_predict`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_predict.html) 會走過每一折（fold），回傳預測本身。每筆資料只被預測一次，而且負責預測的模型副本沒有用它訓練過。

# %%
sick = np.repeat([1, 0], [100, 4900])
measured = np.random.RandomState(1).normal(size=(5000, 2)) + sick[:, np.newaxis]

pipeline = make_pipeline(StandardScaler(), LogisticRegression())
folds = StratifiedKFold(5, shuffle=True, random_state=0)
screened = cross_val_predict(pipeline, measured, sick, cv=folds)

# %% [markdown]
# **指標**（metric）把真實的標籤（label）和預測變成一個數字。我們最常用的是**準確率**（accuracy），也就是預測正確的比例。它的函式是 [`accuracy_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.accuracy_score.html)，和這裡的其他指標一樣，真實標籤要放在前面。
#
# **先猜猜看**：如果告訴每個人「你很健康」，準確率會是多少？

# %%
nobody = np.zeros_like(sick)
for name, guess in {"the model": screened, "flag nobody": nobody}.items():
    found = guess[sick == 1].sum()
    print(f"{name:12} accuracy {accuracy_score(sick, guess):.3f}, finds {found} of the 100 sick")

# %% [markdown]
# 兩者不相上下。準確率讓每筆資料各投一票，而 98% 的票都在健康的人手上。它對每種錯誤的扣分也都一樣，但漏掉一個病人和白做一次複檢，實在不能相提並論。
#
# 所以，訂目標時就要選好指標，而且要在擬合（fit）任何東西之前。問問自己：預測會拿來做什麼？哪種錯誤的傷害比較大？如果事後才選，很容易就挑了最好看的那個數字。要做選擇，得先分清楚錯誤的種類。
#
# ## 四個計數
#
# 把你要找的類別（class）叫做**陽性**（positive），另一個叫做**陰性**（negative）。陽性不代表好，在這裡它代表生病。模型預測一筆資料是陽性，我們就說它被**判為陽性**（flag）。於是，每個預測都屬於下面四種之一。
#
# | 種類 | 實際上是 | 模型說是 | 白話說法 |
# |---|---|---|---|
# | 真陰性（true negative），**TN** | 陰性 | 陰性 | 正確地判為陰性（cleared） |
# | 偽陽性（false positive），**FP** | 陰性 | 陽性 | 誤報（false alarm） |
# | 偽陰性（false negative），**FN** | 陽性 | 陰性 | 漏報（miss） |
# | 真陽性（true positive），**TP** | 陽性 | 陽性 | 正確地判為陽性 |
#
# 這些名稱要從後面讀起。後面的「陽性」或「陰性」是模型說的，前面的「真」或「偽」是它有沒有說對。所以偽陰性其實是一筆**陽性**的資料。
#
# 我們用乳癌資料來數數看，其中惡性（malignant）是 1。測試用的 57 筆資料先收起來，到本章最後才用。

# %%
X, y = load_wdbc()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.1, stratify=y, random_state=0)
predicted = cross_val_predict(pipeline, X_train, y_train, cv=folds)

matrix = confusion_matrix(y_train, predicted)
print(matrix)

# %% [markdown]
# 這張表就是**混淆矩陣**（confusion matrix），由 [`confusion_matrix`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.confusion_matrix.html) 算出。每個真實類別占一列（row），每個預測類別占一欄（column）。邊上的合計叫做**邊際總和**（margins）。

# %% alt="\u4e00\u500b\u6df7\u6dc6\u77e9\u9663\uff1a\u826f\u6027\u90a3\u4e00\u5217\u7684 TN \u662f 317\u3001FP \u662f 4\uff0c\u60e1\u6027\u90a3\u4e00\u5217\u7684 FN \u662f 8\u3001TP \u662f 183\u3002\u5169\u5217\u7684\u7e3d\u548c\u662f 321 \u7b46\u9670\u6027\u548c 191 \u7b46\u967d\u6027\uff0c\u5169\u6b04\u7684\u7e3d\u548c\u662f 325 \u7b46\u5224\u70ba\u9670\u6027\u548c 187 \u7b46\u5224\u70ba\u967d\u6027"
draw.margins(matrix)

# %% [markdown]
# 兩列的總和 321 和 191 是關於病人的事實，任何模型都改變不了。兩欄的總和則是模型造成的。本章的指標，大多是某一格除以某個邊際總和。
#
# 許多教科書用另一種方式畫同一張表：陽性排在前面，而且每一列代表一種預測。

# %% alt="\u5169\u7a2e\u6392\u6cd5\u4e26\u5217\u3002\u5728 scikit-learn \u4e2d\uff0c\u5169\u5217\u4f9d\u5e8f\u662f TN\u3001FP \u548c FN\u3001TP\u3002\u5728\u8a31\u591a\u6559\u79d1\u66f8\u4e2d\uff0c\u5247\u662f TP\u3001FP \u548c FN\u3001TN"
draw.layouts()

# %% [markdown]
# **先猜猜看**：`ravel()` 會一列一列地讀出表格。如果照教科書的順序拆開 scikit-learn 的矩陣，會發生什麼事？

# %%
tp, fp, fn, tn = matrix.ravel()
print(f"textbook order: {tp} of {tp + fn} cancers found")

tn, fp, fn, tp = matrix.ravel()
print(f"right order:    {tp} of {tp + fn} cancers found")

# %% [markdown]
# 沒有任何錯誤訊息，而且錯的結果看起來還更漂亮。露出馬腳的是邊際總和，因為癌症總共只有 191 例。scikit-learn 會把標籤排序，0 排在前面，所以順序是 **TN、FP、FN、TP**。
#
# 另外，它只列出它看到的標籤。假設診所今天很平靜，每顆腫瘤都是良性（benign），也沒有一顆被判為陽性。

# %%
with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
    print(confusion_matrix([0, 0, 0], [0, 0, 0]).tolist(), caught[0].category.__name__)

print(confusion_matrix([0, 0, 0], [0, 0, 0], labels=[0, 1]).tolist())


# %% [markdown]
# 第一個矩陣只有一格，要把它拆給四個變數就會出錯。傳入 `labels=[negative, positive]`，大小和順序就都固定了。
#
# ### 練習 5.1：四個計數
#
# 請寫出 `confusion_counts(y_true, y_pred, pos_label=1)`，回傳四個計數 `tn, fp, fn, tp`。
#
# `y_true` 和 `y_pred` 是等長的 NumPy 陣列。類別有兩個，標籤可能是數字，也可能是字串。`pos_label` 是陽性類別的標籤，呼叫時若省略就是 1。另一個標籤是陰性。任何一個類別都可能沒出現在其中一個陣列裡，或是兩個陣列裡都沒有。
#
# 當 `y_true = [0, 0, 0, 1]`、`y_pred = [0, 1, 1, 1]` 時，結果是 `1, 2, 0, 1`。若 `pos_label=0`，結果是 `1, 0, 2, 1`。
#
# 本章凡是註明**自己動手算**（by hand）的練習，函式裡都不能使用 `sklearn.metrics`。這一題就要自己動手算。不論是這一題還是其他題，都不要改動傳進來的陣列。

# %%
def confusion_counts(y_true, y_pred, pos_label=1):
    # Your code here
    ...


# %%
check("confusion_counts")

# %% [markdown]
# ## 敏感度與特異度
#
# 沿著矩陣的每一列做除法，每個真實類別就各得到一個數字。
#
# $$\text{敏感度} = \frac{\text{TP}}{\text{TP} + \text{FN}} \qquad \text{特異度} = \frac{\text{TN}}{\text{TN} + \text{FP}}$$
#
# **敏感度**（sensitivity）是陽性當中被模型找到的比例。其他領域稱它為**召回率**（recall）或**真陽性率**（true positive rate，TPR）。**特異度**（specificity）又叫**真陰性率**（true negative rate，TNR），是陰性當中被模型判為陰性的比例。其餘的陰性都是誤報，所占的比例就是**偽陽性率**（false positive rate，FPR），等於 1 減去特異度。
#
# 在 scikit-learn 裡，敏感度叫做 [`recall_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.recall_score.html)。同一個函式也能算特異度，因為特異度不過就是另一個類別的召回率。

# %%
sensitivity = recall_score(y_train, predicted)
specificity = recall_score(y_train, predicted, pos_label=0)

print(f"sensitivity {sensitivity:.3f} = {tp} / {tp + fn}")
print(f"specificity {specificity:.3f} = {tn} / {tn + fp}")
print(f"FPR         {1 - specificity:.3f} = {fp} / {tn + fp}")


# %% [markdown]
# 這兩個數字一定要一起報告。全判為陽性，敏感度就是滿分；全判為陰性，特異度就是滿分。兩者兼顧才是真本事。
#
# ### 練習 5.2：特異度
#
# 請**自己動手算**，寫出 `specificity_of(y_true, y_pred, pos_label=1)`，輸入和 `confusion_counts` 相同。回傳特異度，是一個介於 0 到 1 的數。`pos_label` 指的仍然是**陽性**類別，而 `y_true` 一定至少有一筆陰性。你可以呼叫自己寫的 `confusion_counts`。
#
# 當 `y_true = [0, 0, 0, 1]`、`y_pred = [0, 1, 1, 1]` 時，結果是 1/3。

# %%
def specificity_of(y_true, y_pred, pos_label=1):
    # Your code here
    ...


# %%
check("specificity_of")

# %% [markdown]
# ## 哪個類別是陽性？
#
# `recall_score` 對癌症一無所知。除非你另外指定，否則它一律把標籤 1 當成陽性。我們的 `load_wdbc` 把惡性設為 1，但大多數教學文章都直接從 [`load_breast_cancer`](https://scikit-learn.org/stable/modules/generated/sklearn.datasets.load_breast_cancer.html) 取得資料。我們也照做一次，用的是同一批訓練資料。

# %%
bundled = load_breast_cancer(as_frame=True)
y_bundled = bundled.target.loc[X_train.index]
predicted_bundled = cross_val_predict(pipeline, X_train, y_bundled, cv=folds)

print(f"'sensitivity' {recall_score(y_bundled, predicted_bundled):.3f}")

# %% [markdown]
# 同樣的腫瘤、同樣的模型，0.958 卻變成了 0.988。這個數字你剛才見過。看看標籤代表什麼吧。

# %%
print(dict(enumerate(bundled.target_names.tolist())))
print(f"sensitivity {recall_score(y_bundled, predicted_bundled, pos_label=0):.3f}")

# %% [markdown]
# 在內建的那份資料裡，1 是**良性**，所以第一個結果其實是冒名頂替的特異度。它宣稱我們大約每 80 例癌症才漏掉一例，實際上卻是每 24 例就漏掉一例。不論哪個類別是陽性，準確率都一樣，所以它不會給你任何警訊。計算之前，先弄清楚 1 代表什麼；如果它不是你要找的類別，就傳入 `pos_label`。
#
# ## 精確率
#
# 剛被判為陽性的病人，想問的是另一個問題：我真的生病的可能性有多大？要回答它，得沿著「判為陽性」的那一**欄**做除法。
#
# $$\text{精確率} = \frac{\text{TP}}{\text{TP} + \text{FP}}$$
#
# 敏感度從陽性出發，問其中有多少被判為陽性。**精確率**（precision）從被判為陽性的資料出發，問其中有多少是陽性。它的函式是 [`precision_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.precision_score.html)。醫學上稱它為**陽性預測值**（positive predictive value，PPV）。另一欄則給出**陰性預測值**（negative predictive value，NPV），也就是判為陰性的資料當中，真正是陰性的比例。

# %%
print(f"precision {precision_score(y_train, predicted):.3f} = {tp} / {tp + fp}")
print(f"arguments swapped: {precision_score(predicted, y_train):.3f}")

# %% [markdown]
# 把兩個參數對調，FP 和 FN 就跟著對調，算出來的會悄悄變成敏感度。真實標籤要放在前面。
#
# 全判為陰性的模型，精確率是 0 / 0，慣例上算作 0。遇到這種情況，scikit-learn 會發出警告，除非你用 `zero_division` 自己指定這個值。

# %%
print(precision_score(sick, nobody, zero_division=0))


# %% [markdown]
# ### 練習 5.3：精確率
#
# 請**自己動手算**，寫出 `precision_of(y_true, y_pred, pos_label=1)`，輸入和 `confusion_counts` 相同。回傳精確率，是一個介於 0 到 1 的數；如果沒有任何資料被預測為陽性，就回傳 0。
#
# 當 `y_true = [0, 0, 1, 1, 1]`、`y_pred = [0, 1, 1, 0, 0]` 時，結果是 0.5。

# %%
def precision_of(y_true, y_pred, pos_label=1):
    # Your code here
    ...


# %%
check("precision_of")

# %% [markdown]
# ## 當陽性很罕見時
#
# 陽性占全部資料的比例叫做**盛行率**（prevalence）。假設有一種檢驗，敏感度是 0.9，特異度也是 0.9。我們在三個地方各檢驗 1,000 人：在專科門診，一半的人有病；在家醫科診所是 10%；在整個小鎮則是 1%。
#
# **先猜猜看**：在小鎮上，被判為陽性的人當中有多少比例真的有病？

# %%
places = {}
for n_sick in [500, 100, 10]:
    truth = np.repeat([1, 0], [n_sick, 1000 - n_sick])
    result = truth.copy()
    result[::10] = 1 - result[::10]  # wrong about one in ten of each class
    places[f"{n_sick / 1000:.0%}"] = {
        "sensitivity": recall_score(truth, result),
        "FPR": 1 - recall_score(truth, result, pos_label=0),
        "precision": precision_score(truth, result),
    }
pd.DataFrame(places).T.rename_axis("prevalence").round(2)

# %% alt="\u4e09\u5f35\u5404\u6709 1,000 \u4eba\u7684\u683c\u5b50\u5716\u3002\u76db\u884c\u7387 50% \u6642\uff0c\u88ab\u5224\u70ba\u967d\u6027\u7684\u6709 450 \u4f4d\u75c5\u4eba\u548c 50 \u4f4d\u5065\u5eb7\u7684\u4eba\uff1b10% \u6642\u662f 90 \u4f4d\u75c5\u4eba\u548c 90 \u4f4d\u5065\u5eb7\u7684\u4eba\uff1b1% \u6642\u662f 9 \u4f4d\u75c5\u4eba\u548c 99 \u4f4d\u5065\u5eb7\u7684\u4eba"
draw.crowds([500, 100, 10], wrong_one_in=10)

# %% [markdown]
# 檢驗在三個地方都一樣準，但在小鎮上，每十二次警報就有十一次是誤報。990 位健康者的十分之一，遠多於 10 位病人的十分之九。
#
# 敏感度和 FPR 各自只看一個真實類別，所以光是類別比例改變，並不會影響它們。精確率則同時用到兩個類別。**精確率只在測量它時的盛行率下才成立**。[第 1 章](01_split.ipynb)要求測試集（test set）貼近實際使用的情況，這就是原因之一。
#
# 還有另一個原因。我們剛才假設，三個地方的病人都一樣容易辨認。但專科醫師看到的多是晚期病例，全鎮篩檢找出的卻多是早期病例。
#
# **先猜猜看**：我們的 191 例癌症也各不相同。細胞核較小的那些看起來比較像良性腫瘤，模型對它們的敏感度也一樣高嗎？

# %%
cancers = X_train.assign(found=predicted)[y_train == 1]
nuclei = pd.qcut(cancers["worst area"], 2, labels=["smaller half", "larger half"])
for kind, found in cancers["found"].groupby(nuclei, observed=True):
    print(f"{kind:12}  sensitivity {found.mean():.2f} = {found.sum()} / {len(found)}")

# %% [markdown]
# 八例漏報全都在較小的那一半（smaller half），所以測試集如果只有明顯的病例，這個模型看起來就會完美無缺。這叫做**疾病譜偏差**（spectrum bias）。只有當新地方的病人和健康者都與受測的那些人相似，敏感度和特異度才能沿用。
#
# ### 選擇題 5.4
#
# 某個詐欺偵測器的測試集，刻意安排成有一半是詐欺。測得的敏感度、特異度和精確率都是 0.95。實際使用時，每 1,000 筆付款才有一筆是詐欺，而兩個類別的付款看起來都和測試時一樣。你應該預期什麼結果？
#
# - **(a)** 三者都維持在 0.95 附近，因為模型沒有變。
# - **(b)** 敏感度下降，因為可找的詐欺太少了。
# - **(c)** 特異度下降，因為誤報多了很多。
# - **(d)** 精確率下降，因為多數警報是誤報。

# %%
q_rare_fraud = "?"

# %%
check("q_rare_fraud")

# %% [markdown]
# ## 把兩個數字合而為一
#
# 大家常希望用一個數字總結混淆矩陣。有兩個常見的指標，比準確率更不容易被唬過去。
#
# $$\text{平衡準確率} = \frac{\text{敏感度} + \text{特異度}}{2} \qquad F_1 = \frac{2 \times \text{精確率} \times \text{召回率}}{\text{精確率} + \text{召回率}}$$
#
# **平衡準確率**（balanced accuracy，[`balanced_accuracy_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.balanced_accuracy_score.html)）讓每個**類別**各投一票，不管它的資料有多麼少。**F1**（[`f1_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.f1_score.html)）是精確率和召回率的調和平均數。調和平均數會靠近兩者中較小的那個，所以要兩者都高，它才會高。F1 完全不考慮真陰性。
#
# 你還會遇到 **Matthews 相關係數**（Matthews correlation coefficient，MCC，[`matthews_corrcoef`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.matthews_corrcoef.html)）。它是真實標籤和預測之間的相關係數：每一筆都一致時是 1，亂猜時大約是 0。
#
# **先猜猜看**：這些指標會怎麼評價本章開頭的篩檢模型？

# %%
guesses = {"the model": screened, "flag nobody": nobody, "flag everybody": np.ones_like(sick)}
summaries = {
    name: {
        "accuracy": accuracy_score(sick, guess),
        "recall": recall_score(sick, guess),
        "balanced accuracy": balanced_accuracy_score(sick, guess),
        "F1": f1_score(sick, guess),
        "MCC": matthews_corrcoef(sick, guess),
    }
    for name, guess in guesses.items()
}
pd.DataFrame(summaries).T.round(3)

# %% [markdown]
# 三個指標都看穿了它。不論盛行率是多少，全判為陰性（flag nobody）或全判為陽性（flag everybody），平衡準確率都是 0.5，而這個模型只比 0.5 高一點點。它的 F1 和 MCC 也都離 0 近、離 1 遠。
#
# [`classification_report`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.classification_report.html) 會輪流把每個類別當成陽性，一次印出這些指標中的大部分。
#
# **先猜猜看**：下面是腫瘤資料的報表。裡面沒有「specificity」（特異度）這個字，那麼我們的 0.988 會在哪裡？

# %%
print(classification_report(y_train, predicted, target_names=["benign", "malignant"], digits=3))

# %% [markdown]
# 它就是良性（benign）那一列的召回率，旁邊的精確率則是 NPV。`support` 是該類別的筆數。`macro avg` 是兩個類別的簡單平均，所以它的召回率就是平衡準確率；`weighted avg` 則偏重較大的類別。
#
# 這些數字都不知道一次錯誤會讓你付出多少代價。還是要回到目標：
#
# | 你在乎的事 | 該看的指標 |
# |---|---|
# | 漏報的傷害最大，例如篩檢 | 敏感度，並列出特異度 |
# | 因誤報而採取行動的傷害最大 | 真實盛行率下的精確率，並列出召回率 |
# | 不論類別大小，兩個類別同樣重要 | 平衡準確率 |
# | 找出罕見的陽性，又不要有太多誤報 | F1 |
# | 每種錯誤的代價都一樣 | 準確率，並列出多數類別基準線（majority baseline） |
#
# ### 選擇題 5.5
#
# 某個郵件過濾器會刪除所有被它判為垃圾信（陽性類別）的信。使用者可以忍受一些垃圾信，但希望確保幾乎每一封正常的信都收得到。哪個指標衡量的正是這件事？
#
# - **(a)** 特異度
# - **(b)** 敏感度
# - **(c)** 平衡準確率
# - **(d)** F1 分數

# %%
q_mail_filter_metric = "?"

# %%
check("q_mail_filter_metric")

# %% [markdown]
# ## 評估模型給的分數
#
# 到目前為止，每個指標評的都是「是或否」的預測，也就是**硬標籤**（hard labels）。在硬標籤背後，模型其實給了每筆資料一個**分數**（score）。`predict_proba` 會替每個類別回傳一欄機率（probability）；標籤是 0 和 1 時，分數就是索引為 1 的那一欄。當分數超過 0.5 這個**閾值**（threshold），`predict` 就會把那筆資料判為陽性。
#
# 沒有人規定一定要用 0.5。下面是篩檢模型在較低閾值下的表現。

# %%
risk = cross_val_predict(pipeline, measured, sick, cv=folds, method="predict_proba")[:, 1]

for threshold in [0.5, 0.1, 0.02]:
    alarm = risk >= threshold
    print(f"{threshold:<4}  TPR {alarm[sick == 1].mean():.2f}  FPR {alarm[sick == 0].mean():.2f}")

# %% [markdown]
# 原來模型還是懂一些的。降低閾值就能找到大多數病人，代價是誤報變多。**ROC 曲線**（ROC curve）呈現了每個閾值下的這種取捨，橫軸是 FPR，縱軸是 TPR。[`RocCurveDisplay`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.RocCurveDisplay.html) 負責畫圖，[`roc_auc_score`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.roc_auc_score.html) 則算出**曲線下面積**（area under the curve），也就是 ROC AUC。兩者接收的都是真實標籤和**分數**。

# %% alt="\u7be9\u6aa2\u6a21\u578b\u7684 ROC \u66f2\u7dda\uff0c\u660e\u986f\u9ad8\u65bc\u4ee3\u8868\u4e82\u731c\u7684\u5c0d\u89d2\u7dda\uff0c\u671d\u5de6\u4e0a\u89d2\u62f1\u8d77"
figure, axes = plt.subplots(figsize=(4.8, 4.8))
RocCurveDisplay.from_predictions(sick, risk, name="Screening", plot_chance_level=True, ax=axes)
print(f"ROC AUC {roc_auc_score(sick, risk):.2f}")

# %% [markdown]
# 如果分數把每筆陽性都排在每筆陰性之上，曲線就會到達左上角，面積是 1。亂猜則沿著對角線走，面積是 0.5。AUC 說的是在選定任何閾值之前，模型把資料**排序**得有多好。平衡準確率、F1 和 MCC 都無法告訴你這件事，因為它們評的都是模型**在某一個閾值下**的表現。
#
# **先猜猜看**：有個對手模型（rival）只看得到兩項測量值中的一項。它的 `class_weight="balanced"` 讓 100 位病人和 4,900 位健康者的總權重相同，於是它的分數全都被推高了。各個指標會比較喜歡哪個模型？

# %%
rival = LogisticRegression(class_weight="balanced")
rival_risk = cross_val_predict(rival, measured[:, :1], sick, cv=folds, method="predict_proba")[:, 1]

trials = [("ours", risk, 0.5), ("rival", rival_risk, 0.5), ("ours", risk, 0.02)]
contest = {
    f"{name} at {cut}": {
        "balanced accuracy": balanced_accuracy_score(sick, scores >= cut),
        "F1": f1_score(sick, scores >= cut),
        "AUC": roc_auc_score(sick, scores),
    }
    for name, scores, cut in trials
}
pd.DataFrame(contest).T.round(2)

# %% [markdown]
# 閾值是 0.5 時，平衡準確率和 F1 都偏好對手，儘管它知道的比較少；它只是比較容易判為陽性而已。把我們的模型（ours）的閾值調低，這兩項就都是我們贏。**比較排序要用 AUC，其他指標等選定閾值之後再用**。你會在[第 6 章](06_roc_by_hand.ipynb)親手做出這條曲線，並在[第 8 章](08_thresholds.ipynb)選擇閾值。
#
# 這些數字把五個擬合好的模型的輸出混在一起算，初步看看沒有問題。要評估模型，就該每一折分開評分，這樣才看得到分散的程度。下面是腫瘤資料各折的敏感度。

# %%
for fold, (_, rows) in enumerate(folds.split(X_train, y_train), start=1):
    print(f"fold {fold}: {recall_score(y_train.iloc[rows], predicted[rows]):.3f}")


# %% [markdown]
# [`cross_val_score`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_val_score.html) 可以替你完成擬合和評分。對分類器，它預設用準確率，除非你把[它認得的名稱](https://scikit-learn.org/stable/modules/model_evaluation.html#scoring-parameter)之一傳給 `scoring`，例如 `"recall"`。
#
# ### 練習 5.6：每一折一個 AUC
#
# 請寫出 `cv_auc(model, X, y, cv)`。`model` 是尚未擬合、具有 `predict_proba` 的分類器，請照原樣使用，不要加上任何步驟。`X` 和 `y` 是 NumPy 陣列，`y` 的值是 0 和 1。`cv` 是一個 k 折切分器（splitter）物件，它的每一折都含有兩個類別。
#
# 請回傳一個序列，依切分器的順序，每一折一個 ROC AUC：也就是用該折的訓練資料擬合之後，在該折的驗證資料上得到的 AUC。你可以使用 scikit-learn 的任何功能，也可以自己寫迴圈。

# %%
def cv_auc(model, X, y, cv):
    # Your code here
    ...


# %%
check("cv_auc")

# %% [markdown]
# ## 一次算多個指標
#
# 前面那些評分名稱，每一個都代表一個**評分器**（scorer）。指標比較的是兩個陣列。評分器接收的則是擬合好的模型、一些資料和它們的標籤；它先向模型要輸出，再呼叫指標。
#
# 特異度沒有現成的名稱，所以我們用 [`make_scorer`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.make_scorer.html) 替它做一個評分器，`pos_label` 之類的額外參數會被轉交給指標。把一個裝著評分器的字典交給 [`cross_validate`](https://scikit-learn.org/stable/modules/generated/sklearn.model_selection.cross_validate.html)，它就會把所有評分器用在同一批擬合好的模型上。字典的鍵可以自己取名。

# %%
scoring = {
    "accuracy": "accuracy",
    "sensitivity": "recall",
    "specificity": make_scorer(recall_score, pos_label=0),
    "precision": "precision",
    "F1": "f1",
    "balanced": "balanced_accuracy",
    "AUC": make_scorer(roc_auc_score),  # copied from a tutorial
}
results = pd.DataFrame(cross_validate(pipeline, X_train, y_train, cv=folds, scoring=scoring))
results.filter(like="test_").agg(["mean", "std"]).T.round(3)

# %% [markdown]
# 前綴 `test_` 是 scikit-learn 對驗證折的稱呼。我們的測試資料仍然原封不動。
#
# 現在看看最後兩列。兩個不同的指標，平均（mean）和分散程度（std）竟然都一樣，這應該讓你起疑。`make_scorer` 預設會呼叫 `predict`，所以 `roc_auc_score` 拿到的是硬標籤，而**硬標籤的 AUC 就是平衡準確率**。請告訴 `make_scorer` 這個指標需要哪種輸出，或是直接用現成的名稱。

# %%
three_ways = {
    "hard labels": make_scorer(roc_auc_score),
    "probabilities": make_scorer(roc_auc_score, response_method="predict_proba"),
    "by name": "roc_auc",
}
areas = pd.DataFrame(cross_validate(pipeline, X_train, y_train, cv=folds, scoring=three_ways))
areas.filter(like="test_").agg(["mean", "std"]).T.round(3)


# %% [markdown]
# 真正的 AUC 是 0.991。錯的那個數字看起來很可信，所以這樣的程式碼才會從一篇教學文章流傳到下一篇。
#
# ### 練習 5.7：修正評分器
#
# 某個團隊的每個專案都用 `screening_scoring(pos_label, neg_label)`。兩個參數分別是陽性和陰性類別的標籤，可能是數字或字串。它應該回傳一個字典，能當作 `scoring` 傳給 `cross_validate`，裡面有三個項目：
#
# - `"sensitivity"`：標籤是 `pos_label` 的資料當中，模型答對的比例。
# - `"specificity"`：標籤是 `neg_label` 的資料當中，模型答對的比例。
# - `"auc"`：ROC AUC。這一項不需要標籤，因為不論哪個類別是陽性，它都一樣。
#
# 模型都有 `predict` 和 `predict_proba`。下面每個項目各有一個錯誤，請把三個都修正。（在檢查的回饋裡，`scores` 是一個小模型給 `pos_label` 的機率。）

# %%
def screening_scoring(pos_label, neg_label):
    return {
        "sensitivity": "recall",
        "specificity": make_scorer(precision_score, pos_label=neg_label),
        "auc": make_scorer(roc_auc_score),
    }


# %%
check("screening_scoring")

# %% [markdown]
# ## 最終評估
#
# 該選的都選好了：就用這個 Pipeline 和它平常的閾值，並以敏感度作為最重要的數字。剩下的是[第 2 章](02_cross_validation.ipynb)的最後一步：用全部的訓練資料**重新擬合**（refit），然後**只測試一次**。「一次」的意思是，不管在這裡看到什麼，都不能回頭修改模型。至於要從它的預測算出幾個指標，則沒有限制。
#
# [`clone`](https://scikit-learn.org/stable/modules/generated/sklearn.base.clone.html) 會給你一個全新的副本來擬合，[`ConfusionMatrixDisplay`](https://scikit-learn.org/stable/modules/generated/sklearn.metrics.ConfusionMatrixDisplay.html) 則把計數畫出來。

# %% alt="\u6e2c\u8a66\u7d50\u679c\u3002\u6df7\u6dc6\u77e9\u9663\u4e2d\uff0c\u826f\u6027\u816b\u7624\u6709 36 \u9846\u5224\u70ba\u9670\u6027\uff0c\u6c92\u6709\u4e00\u9846\u88ab\u5224\u70ba\u967d\u6027\uff1b\u60e1\u6027\u816b\u7624\u6709 2 \u9846\u5224\u70ba\u9670\u6027\uff0c19 \u9846\u5224\u70ba\u967d\u6027\u3002ROC \u66f2\u7dda\u7dca\u8cbc\u5de6\u4e0a\u89d2\uff0c\u9762\u7a4d\u662f 0.99"
final = clone(pipeline).fit(X_train, y_train)
test_predicted = final.predict(X_test)

figure, (left, right) = plt.subplots(1, 2, figsize=(8.6, 3.8), layout="constrained")
ConfusionMatrixDisplay.from_predictions(
    y_test,
    test_predicted,
    display_labels=["benign", "malignant"],
    cmap="Blues",
    colorbar=False,
    ax=left,
)
RocCurveDisplay.from_estimator(final, X_test, y_test, name="Final model", ax=right)
plt.show()

# %% [markdown]
# 模型在 57 筆當中答對 55 筆，準確率是 0.965。換另外 57 顆腫瘤，就會得到另一個數字，所以要說明它可能差多遠。**95% 信賴區間**（confidence interval）是與這個結果相容的真實值範圍；它的計算方式能在大約 95% 的測試集上涵蓋真實值。
#
# 對於「`n` 個當中有 `k` 個」這種比例，**Wilson 區間**（Wilson interval）是個好方法。它絕不會超出 0 到 1，計數很小時也很可靠。SciPy 的 [`binomtest`](https://docs.scipy.org/doc/scipy/reference/generated/scipy.stats.binomtest.html) 就能算。

# %%
interval = binomtest(k=55, n=57).proportion_ci(method="wilson")
print(f"accuracy {55 / 57:.3f}, 95% interval {interval.low:.3f} to {interval.high:.3f}")

# %% [markdown]
# 模型究竟是每九次錯一次，還是每一百次錯一次，這次測試分辨不出來。
#
# **先猜猜看**：敏感度的區間會比較寬，還是比較窄？

# %% alt="\u4e09\u500b\u4f30\u8a08\u503c\u548c\u5b83\u5011\u7684 95% Wilson \u5340\u9593\u3002\u6e96\u78ba\u7387\u662f 57 \u7b46\u4e2d\u7684 55 \u7b46\uff0c\u5340\u9593\u5f9e 0.88 \u5230 0.99\u3002\u654f\u611f\u5ea6\u662f 21 \u7b46\u4e2d\u7684 19 \u7b46\uff0c\u5f9e 0.71 \u5230 0.97\u3002\u7279\u7570\u5ea6\u662f 36 \u7b46\u4e2d\u7684 36 \u7b46\uff0c\u5f9e 0.90 \u5230 1"
draw.intervals(confusion_matrix(y_test, test_predicted))


# %% [markdown]
# 比較寬。一個指標的 `n` 是它自己的分母，而敏感度只根據 21 例癌症。良性的資料再多，也不會讓這個區間變窄。另外請注意，即使 36 筆全對，真正的特異度仍有可能低到 0.90。
#
# 誠實的報告會列出計數、估計值和區間：「在 57 顆保留的（held-out）腫瘤上，模型找到了 21 例癌症中的 19 例（敏感度 0.90，95% 區間 0.71 到 0.97），對 36 顆良性腫瘤則沒有任何誤報。」
#
# ### 練習 5.8：你要報告的數字
#
# 請寫出 `final_sensitivity(model, X_train, X_test, y_train, y_test)`。`model` 是你最後選定、尚未擬合的分類器。資料都是 NumPy 陣列，標籤是 0 和 1，其中 1 是陽性。測試資料至少有一筆陽性，但可能沒有陰性。
#
# 請用全部的訓練資料擬合 `model` 或它的副本，再用測試資料評估它的 `predict`。回傳三個數字 `sensitivity, low, high`：敏感度，以及用 `binomtest` 算出的敏感度 95% Wilson 區間的兩端。

# %%
def final_sensitivity(model, X_train, X_test, y_train, y_test):
    # Your code here
    ...


# %%
check("final_sensitivity")

# %% [markdown]
# ### 簡答題 5.9
#
# 某種疾病每 100 人中有一人罹患。一家公司販售這種疾病的檢驗，廣告上說它「準確率 99%」。請解釋為什麼光憑這一點，無法知道這種檢驗有沒有用，以及你會要求看哪些數字。請在引號之間寫三到四句話。

# %%
w_accurate_test = """

"""

# %%
check("w_accurate_test")

# %% [markdown]
# ## 重點整理
#
# - 訂目標時就選好指標。陽性很罕見時，高準確率可能毫無意義。
# - scikit-learn 的順序是 **TN、FP、FN、TP**，真實標籤放在前面，而且除非另外指定，1 就是陽性。記得用邊際總和核對你的計數。
# - 敏感度和特異度是某個真實類別當中的比例。精確率是被判為陽性的資料當中的比例，陽性越罕見，它就越低。病例變難時，三者都可能改變。
# - 平衡準確率、F1 和 MCC 評的是單一閾值。ROC AUC 評的是排序，所以需要分數。如果給它硬標籤，算出來的只是平衡準確率。
# - 重新擬合，只測試一次，報告計數並附上區間。
#
# **延伸閱讀**：scikit-learn 的[指標與評分指南](https://scikit-learn.org/stable/modules/model_evaluation.html)。Douglas Altman 與 Martin Bland 的 "Diagnostic tests 2: predictive values", *BMJ* 309 (1994)，用一頁的篇幅談盛行率。Lawrence Brown、Tony Cai 與 Anirban DasGupta 的 "Interval estimation for a binomial proportion", *Statistical Science* 16 (2001)，比較了 Wilson 區間和其他方法。
#
# 接下來，[第 6 章](06_roc_by_hand.ipynb)會把 ROC 曲線拆開，再親手組起來。

# %%
from course_utils import progress, set_language

set_language("zh-TW")
progress()
