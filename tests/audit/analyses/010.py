import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import log_loss

def load(path):
    d = pd.read_csv(path, parse_dates=["joined"])
    d["monthly"] = d["monthly"].fillna(d.groupby("plan")["monthly"].transform("median"))
    d["month"] = d.joined.dt.month
    d["churn"] = d.churn.map({"No": 0, "Yes": 1})
    return pd.get_dummies(d.drop(columns=["id", "joined"]))

data = load("churn.csv")
print(data.isna().any().any())
fit, hold = train_test_split(data, test_size=0.3, random_state=20)
yf, yh = fit.pop("churn"), hold.pop("churn")

gbm = GradientBoostingClassifier(n_estimators=25, random_state=0)
gbm.fit(fit, yf)
print("logloss", log_loss(yh, gbm.predict_proba(hold)))
