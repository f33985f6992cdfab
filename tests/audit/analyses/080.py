import pandas as pd
from sklearn.feature_extraction import DictVectorizer
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_auc_score

df = pd.read_csv("churn.csv")
df.churn = (df.churn == "Yes").astype(int)
df_train, df_val = train_test_split(df, test_size=0.25, random_state=1)
fields = ["plan", "region", "tenure", "monthly", "calls"]
usual = df_train.monthly.mean()

def records(part):
    return part[fields].fillna({"monthly": usual}).to_dict(orient="records")

dv = DictVectorizer(sparse=False)
rf = RandomForestClassifier(n_estimators=20, max_depth=4, random_state=1)
rf.fit(dv.fit_transform(records(df_train)), df_train.churn.values)
y_pred = rf.predict_proba(dv.transform(records(df_val)))[:, 1]
print("auc", roc_auc_score(df_val.churn.values, y_pred))
print("agreement", ((y_pred >= 0.5) == df_val.churn).mean())
