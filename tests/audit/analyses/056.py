import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn import metrics

cardio = pd.read_csv("heart.csv")
cardio = cardio[~cardio.duplicated()]
cardio["chol"] = cardio.chol / 38.67
cardio["senior"] = np.where(cardio.age >= 60, 1, 0)
print(cardio.groupby("senior").target.mean())

y = cardio.pop("target")
X_tr, X_te, y_tr, y_te = train_test_split(cardio, y, test_size=0.35, random_state=61)
std = StandardScaler().set_output(transform="pandas")
X_tr = std.fit_transform(X_tr)
X_te = std.transform(X_te)

members = {
    "lr": LogisticRegression(),
    "nb": GaussianNB(),
    "knn": KNeighborsClassifier(11),
}
blend = np.zeros(len(X_te))
for m in members.values():
    blend += m.fit(X_tr, y_tr).predict_proba(X_te)[:, 1] / 3
print("blend AUC", metrics.roc_auc_score(y_te, blend))
