import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import RobustScaler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

book = pd.read_csv("loans.csv").dropna(subset=["income", "score"])
book["load"] = book.amount / book.income
print(book.groupby("default").load.describe())
cols = ["load", "score", "age"]

rest, test = train_test_split(book, test_size=0.25, random_state=90)
train, valid = train_test_split(rest, test_size=0.3, random_state=90)

model = make_pipeline(RobustScaler(), LogisticRegression())
model.fit(train[cols], train["default"])
risk = model.predict_proba(valid[cols])[:, 1]

tried = {}
for t in [0.2, 0.3, 0.4, 0.5, 0.6]:
    tried[t] = f1_score(valid["default"], risk >= t)
cutoff = max(tried, key=tried.get)
print(tried, cutoff)

risk = model.predict_proba(test[cols])[:, 1]
print("test F1", f1_score(test["default"], risk >= cutoff))
