import pandas as pd
from sklearn.preprocessing import LabelEncoder
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.metrics import f1_score

c = pd.read_csv("churn.csv").drop(columns=["id", "joined"]).dropna()
le = LabelEncoder()
for col in ["plan", "region", "churn"]:
    c[col] = le.fit_transform(c[col])
print(c.head())

X_train, X_test, y_train, y_test = train_test_split(
    c.drop(columns="churn"), c.churn, random_state=15)
models = {"tree": DecisionTreeClassifier(max_depth=3), "nb": GaussianNB()}
for name, model in models.items():
    model.fit(X_train, y_train)
    print(name, model.score(X_train, y_train), model.score(X_test, y_test))
    print(f1_score(y_test, model.predict(X_test)))
