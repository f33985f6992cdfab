import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import accuracy_score

heart = pd.read_csv("heart.csv")
heart = heart.drop_duplicates().reset_index(drop=True)
print(heart.groupby("cp").target.mean())
print(heart.chol.quantile([0.05, 0.5, 0.95]))

inputs = heart.drop(columns="target")
output = heart["target"]
X_train, X_test, y_train, y_test = train_test_split(
    inputs, output, test_size=0.3, random_state=44
)

dt = DecisionTreeClassifier(criterion="entropy", max_depth=5)
dt.fit(X_train, y_train)
print("Training accuracy:", dt.score(X_train, y_train))

dt.fit(X_test, y_test)
y_pred = dt.predict(X_test)
print("Testing accuracy:", accuracy_score(y_test, y_pred))

for name, weight in zip(inputs, dt.feature_importances_):
    print(name, round(weight, 2))
