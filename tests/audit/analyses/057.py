import pandas as pd
from sklearn.preprocessing import StandardScaler
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import accuracy_score

df = pd.read_csv("heart.csv")
print(df.target.value_counts())

to_scale = ["age", "chol", "thalach", "oldpeak"]
df[to_scale] = StandardScaler().fit_transform(df[to_scale])
df = pd.get_dummies(df, columns=["sex", "cp"])

X, y = df.drop(columns="target"), df["target"]
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=9)

models = {"LR": LogisticRegression(),
          "SVM": SVC(),
          "KNN": KNeighborsClassifier(),
          "DT": DecisionTreeClassifier(random_state=0)}
scores = {}
for name, model in models.items():
    model.fit(X_train, y_train)
    scores[name] = accuracy_score(y_test, model.predict(X_test))

table = pd.Series(scores).sort_values(ascending=False)
print(table)
print("Best model is", table.index[0], "with", table.iloc[0])
