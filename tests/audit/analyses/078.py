import pandas as pd
from imblearn.over_sampling import RandomOverSampler
from sklearn.tree import DecisionTreeClassifier
from sklearn.model_selection import train_test_split, cross_val_score, KFold
from sklearn.metrics import f1_score

cards = pd.read_csv("fraud.csv")
print(cards.groupby("fraud").median())

features = [c for c in cards.columns if c != "fraud"]
X_train, X_test, y_train, y_test = train_test_split(
    cards[features],
    cards["fraud"],
    test_size=0.25,
    stratify=cards["fraud"],
    random_state=11,
)

ros = RandomOverSampler(random_state=11)
X_bal, y_bal = ros.fit_resample(X_train, y_train)
print(len(X_train), "->", len(X_bal))

tree = DecisionTreeClassifier(random_state=11)
folds = KFold(5, shuffle=True, random_state=11)
cv_f1 = cross_val_score(tree, X_bal, y_bal, cv=folds, scoring="f1")
print("cross-validated F1:", cv_f1.mean())

tree.fit(X_bal, y_bal)
print("leaves:", tree.get_n_leaves())
print("test F1:", f1_score(y_test, tree.predict(X_test)))
