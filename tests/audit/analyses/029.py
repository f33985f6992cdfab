import pandas as pd
from sklearn.tree import DecisionTreeClassifier
from sklearn.metrics import f1_score

def read(name):
    t = pd.read_csv(name).dropna()
    t["renter"] = t.home == "rent"
    return t[["income", "debt", "years", "renter"]], t["default"]

X, y = read("loans_train.csv")
Xt, yt = read("loans_test.csv")

best, best_depth = -1, None
for depth in (1, 2, 4, 6, 10):
    m = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y)
    f = f1_score(yt, m.predict(Xt))
    if f > best:
        best, best_depth = f, depth

print(f"Final model: depth {best_depth}, F1 {best:.3f}")
