import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.metrics import precision_score, recall_score, accuracy_score


def show(actual, predicted):
    print("accuracy :", accuracy_score(actual, predicted))
    print("precision:", precision_score(actual, predicted, pos_label="Yes"))
    print("recall   :", recall_score(actual, predicted, pos_label="Yes"))


subs = pd.read_csv("churn.csv")
print(subs.groupby("churn")[["tenure", "monthly"]].mean())

tr, te = train_test_split(subs, test_size=0.3, random_state=77)

ct = make_column_transformer(
    (StandardScaler(), ["tenure", "monthly", "calls"]),
    (OneHotEncoder(drop="first"), ["contract", "internet"]),
)
flow = make_pipeline(ct, LogisticRegression(class_weight="balanced"))
flow.fit(tr.drop(columns="churn"), tr.churn)

answers = flow.predict(te.drop(columns="churn"))
show(answers, te.churn)
print(pd.Series(answers).value_counts())
