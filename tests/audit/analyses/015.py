import pandas as pd
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler
from sklearn.ensemble import BaggingClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import log_loss

users = pd.read_csv("churn.csv")
users["left"] = users.churn.map({"No": 0, "Yes": 1})
users["monthly_plan"] = (users.contract == "month").astype(int)
cols = ["tenure", "monthly", "calls", "monthly_plan"]

print("PART 1: segments")
X = StandardScaler().fit_transform(users[cols])
km = KMeans(3, n_init=2, random_state=0).fit(X)
users["segment"] = km.labels_
print(users.groupby("segment")[cols + ["left"]].mean())

print("PART 2: prediction")
X = users[cols]
y = users.left
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=30)

bag = BaggingClassifier(n_estimators=15, max_samples=0.4, random_state=0)
bag.fit(X_train, y_train)

print("accuracy", bag.score(X_test, y_test))
chance = bag.predict_proba(X_test)[:, 1].clip(0.02, 0.98)
print("log loss", log_loss(y_test, chance))
print("flagged", (chance > 0.5).sum())
