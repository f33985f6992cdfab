import pandas as pd
from sklearn.model_selection import train_test_split, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.metrics import confusion_matrix

data = pd.read_csv("heart.csv").drop_duplicates()
print(data.shape)
print(data.groupby("target").agg(["mean", "std"]).T)

y = data.pop("target")
X, X_final, y, y_final = train_test_split(data, y, random_state=14)

zoo = {
    "bayes": GaussianNB(),
    "tree": DecisionTreeClassifier(max_depth=3),
    "svm": make_pipeline(StandardScaler(), SVC()),
}
means = {k: cross_val_score(v, X, y, cv=3).mean() for k, v in zoo.items()}
print(means)
winner = zoo[max(means, key=means.get)].fit(X, y)
print(winner.score(X_final, y_final))

print(type(winner).__name__)
print(confusion_matrix(y_final, winner.predict(X_final)))
