import pandas as pd
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, brier_score_loss, recall_score

pts = pd.read_csv("heart.csv")
print(pts.duplicated().mean())

# identical rows are presumably the same person
person = pts.groupby(list(pts.columns)).ngroup()
print(person.nunique(), "people")

X = pts.drop(columns="target").to_numpy()
y = pts.target.to_numpy()

est = make_pipeline(
    StandardScaler(),
    SelectKBest(k=4),
    LogisticRegression(),
)
prob = cross_val_predict(est, X, y, groups=person, cv=GroupKFold(5),
                         method="predict_proba")[:, 1]

print("AUC  ", roc_auc_score(y, prob))
print("Brier", brier_score_loss(y, prob))
print("recall", recall_score(y, prob >= 0.5))
print(pd.Series(y).groupby((prob * 5).astype(int)).mean())
