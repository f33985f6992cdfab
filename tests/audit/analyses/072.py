import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.model_selection import RandomizedSearchCV
from sklearn.metrics import classification_report

passengers = pd.read_csv("train.csv", index_col="pid")
later = pd.read_csv("test.csv", index_col="pid")
print(passengers.isna().sum())
print(passengers.pivot_table("survived", "sex", "pclass"))
y_train = passengers.pop("survived")
y_test = later.pop("survived")

columns = make_column_transformer(
    (SimpleImputer(strategy="median"), ["age", "fare", "pclass"]),
    (OneHotEncoder(handle_unknown="ignore"), ["sex"]),
)
whole = Pipeline([("cols", columns), ("tree", DecisionTreeClassifier(random_state=0))])
space = {"tree__max_depth": [2, 3, 5, 8]}

rs = RandomizedSearchCV(whole, space, n_iter=3, cv=2, random_state=0)
rs.fit(passengers, y_train)
print(rs.best_score_)

champion = rs.best_estimator_
print(classification_report(y_test, champion.predict(later)))
