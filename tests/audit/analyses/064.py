import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn import metrics

bc = load_breast_cancer(as_frame=True)
df = bc.frame.rename(columns=lambda c: c.replace(" ", "_"))
print(df.target.value_counts(normalize=True))
cols = [c for c in df if c.startswith("mean")]

rng = np.random.RandomState(4)
mask = rng.rand(len(df)) < 0.72
train, test = df[mask], df[~mask]
lo, hi = train[cols].min(), train[cols].max()

def squash(part):
    return (part[cols] - lo) / (hi - lo)

models = {"logistic": LogisticRegression(), "bayes": GaussianNB()}
for name in models:
    models[name].fit(squash(train), train.target)
    pred = models[name].predict(squash(test))
    print(name)
    print("  accuracy ", metrics.accuracy_score(pred, test.target))
    print("  precision", metrics.precision_score(test.target, pred))
    print("  recall   ", metrics.recall_score(test.target, pred))
