import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_validate, GroupKFold

visits = pd.read_csv("heart.csv")
person = visits.groupby(list(visits.columns)).ngroup()
print("rows", len(visits), "people", person.nunique())
print(person.value_counts().value_counts())

X = visits.drop(columns="target")
y = visits.target
recipe = make_pipeline(
    StandardScaler(),
    PCA(n_components=4),
    LogisticRegression(C=0.5),
)

out = cross_validate(
    recipe, X, y,
    groups=person,
    cv=GroupKFold(4),
    scoring="roc_auc",
    return_train_score=True,
)
print(out["train_score"].mean(), out["test_score"].mean())
