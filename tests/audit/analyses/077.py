import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.naive_bayes import GaussianNB
from sklearn.model_selection import cross_val_score

SEED = 7
X, y = load_breast_cancer(return_X_y=True, as_frame=True)

# pretend we only have a small clinic
X = X.sample(160, random_state=SEED)
y = y.loc[X.index]
print(X.skew().sort_values().tail())

selector = SelectKBest(f_classif, k=6)
X_new = selector.fit_transform(X, y)

ranking = pd.DataFrame({"feature": X.columns, "F": selector.scores_})
print(ranking.nlargest(6, "F"))

X_new = pd.DataFrame(X_new, columns=selector.get_feature_names_out())

model = GaussianNB()
cv = cross_val_score(model, X_new, y, cv=8)

print("folds:", np.round(cv, 2))
print("mean: %.3f" % cv.mean())
print("std: %.3f" % cv.std())
print("baseline: %.3f" % max(y.mean(), 1 - y.mean()))
