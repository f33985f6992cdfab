import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.preprocessing import OneHotEncoder
from sklearn.model_selection import train_test_split
from sklearn.metrics import balanced_accuracy_score

pts = pd.read_csv("patients.csv")
pts["age_band"] = pd.cut(pts.age, [0, 35, 50, 65, 120], labels=False)
pts["high_sugar"] = pts.glucose > 125
pts["smoker"] = pts.smoker.str.upper()
X = OneHotEncoder().fit_transform(pts[["age_band", "high_sugar", "smoker", "sex"]])

Xa, Xb, ya, yb = train_test_split(X, pts.sick, random_state=38)
base = DummyClassifier().fit(Xa, ya)
bnb = BernoulliNB().fit(Xa, ya)

print("baseline", balanced_accuracy_score(yb, base.predict(Xb)))
print("bayes", balanced_accuracy_score(yb, bnb.predict(Xb)))
print(pd.crosstab(bnb.predict(Xb), yb.values))
