import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.impute import SimpleImputer
from sklearn.tree import DecisionTreeClassifier
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.metrics import f1_score

raw = pd.read_csv("train.csv")
print(raw.Embarked.value_counts())

raw["Sex"] = raw.Sex.eq("female").astype(int)
X = raw[["Pclass", "Sex", "Age", "SibSp", "Fare"]]
y = raw.Survived

X_tr, X_ho, y_tr, y_ho = train_test_split(X, y, test_size=0.25, random_state=17)

steps = Pipeline([
    ("fill", SimpleImputer(strategy="median")),
    ("cart", DecisionTreeClassifier(random_state=17)),
])
tuner = GridSearchCV(steps, {"cart__max_depth": [4, 8]}, cv=3)
tuner.fit(X_tr, y_tr)
print(tuner.best_params_)

champion = tuner.best_estimator_
champion.fit(X, y)

holdout_pred = champion.predict(X_ho)
print("holdout F1", f1_score(y_ho, holdout_pred))
print("holdout accuracy", champion.score(X_ho, y_ho))
