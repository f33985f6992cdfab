import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.model_selection import RandomizedSearchCV
from sklearn.metrics import fbeta_score

train = pd.read_csv("loans_train.csv", index_col=0)
test = pd.read_csv("loans_test.csv", index_col=0)
y, y_test = train.pop("default"), test.pop("default")
ct = make_column_transformer((SimpleImputer(), ["income"]), (OneHotEncoder(), ["home"]),
                             remainder="passthrough")
flow = Pipeline([("ct", ct), ("dt", DecisionTreeClassifier(random_state=0))])
rs = RandomizedSearchCV(flow, {"dt__max_depth": range(2, 9)}, n_iter=3, cv=2, random_state=0)
rs.fit(train, y)
best = rs.best_estimator_
print(best.score(test, y_test))
print(fbeta_score(y_test, best.predict(test), beta=2))
