import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.model_selection import train_test_split
import sklearn.metrics as skm


def evaluate(model, X, y):
    pred = model.predict(X)
    return pd.Series({
        "accuracy": skm.accuracy_score(y, pred),
        "precision": skm.precision_score(y, pred),
        "recall": skm.recall_score(y, pred),
        "roc_auc": skm.roc_auc_score(y_true=y, y_score=pred),
    })


data = pd.read_csv("fraud.csv")
print(data.describe().round(2))

y = data["fraud"]
X = data.filter(like="v")
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)

lr = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
lr.fit(X_train, y_train)

report = pd.concat([evaluate(lr, X_train, y_train), evaluate(lr, X_test, y_test)], axis=1)
report.columns = ["train", "test"]
print(report)
