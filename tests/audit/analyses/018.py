import pandas as pd
from scipy.stats import randint
from sklearn.dummy import DummyClassifier
from sklearn.tree import DecisionTreeClassifier
from sklearn.model_selection import RandomizedSearchCV, train_test_split
from sklearn.metrics import classification_report

cardio = pd.read_csv("heart.csv").drop_duplicates(ignore_index=True)
cardio["hr_reserve"] = 220 - cardio.age - cardio.thalach
print(cardio.groupby("target").median())

X = cardio.loc[:, cardio.columns != "target"]
y = cardio["target"]
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=55)

dummy = DummyClassifier().fit(X_train, y_train)
print("baseline", dummy.score(X_test, y_test))

space = {
    "max_depth": randint(2, 8),
    "min_samples_leaf": randint(1, 20),
}
rs = RandomizedSearchCV(DecisionTreeClassifier(random_state=0), space,
                        n_iter=5, cv=3, random_state=0)
rs.fit(X_train, y_train)
print(rs.best_params_)

tuned = DecisionTreeClassifier(random_state=0, **rs.best_params_)
tuned.fit(X_train, y_train)
print(classification_report(y_true=y_test, y_pred=tuned.predict(X_test)))
