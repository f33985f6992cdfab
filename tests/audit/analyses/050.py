import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier
from sklearn import metrics

df = pd.read_csv("loans.csv")
print(df.shape)
print(df["default"].value_counts())
print(df.groupby("home").amount.mean())
df = df[df.amount > 0]
df["young"] = df.age < 30

print(df.head())
print(df.isna().sum())
for c in ["income", "score"]:
    df[c] = df[c].fillna(df[c].mean())
df = pd.get_dummies(df.drop(columns="id"))

y = df.pop("default")
X_train, X_test, y_train, y_test = train_test_split(df, y, random_state=1)

tree = DecisionTreeClassifier(max_depth=4)
tree.fit(X_train, y_train)
pred = tree.predict(X_test)
print(metrics.classification_report(y_test, pred))

imp = pd.Series(tree.feature_importances_, index=df.columns)
print(imp.sort_values(ascending=False))
print("leaves:", tree.get_n_leaves())
