import pandas as pd
from sklearn.tree import DecisionTreeClassifier, export_text
from sklearn.metrics import accuracy_score

d = pd.read_csv("clinic.csv").sample(frac=1, random_state=0)
print(d.describe())
d = d[d.bp > 0]
d["high_bp"] = (d.bp >= 90).astype(int)
print(d.groupby("high_bp").outcome.mean())

X = d.drop(columns="outcome").to_numpy()
y = d.outcome.to_numpy()

best, top = None, 0
for depth in range(1, 7):
    t = DecisionTreeClassifier(max_depth=depth, random_state=0)
    t.fit(X[:240], y[:240])
    acc = accuracy_score(y[240:320], t.predict(X[240:320]))
    if acc > top:
        best, top = t, acc
print("validation", top)
print("test", accuracy_score(y[320:], best.predict(X[320:])))

print("depth", best.get_depth())
rules = export_text(best, max_depth=2)
print(rules)
