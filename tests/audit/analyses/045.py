import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_validate, StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

customers = pd.read_csv("churn.csv", index_col="id")
label = customers.pop("churn").eq("Yes")
numeric = list(customers.select_dtypes("number"))
nominal = ["plan", "city"]

overview = customers[numeric].fillna(customers[numeric].mean())
print(overview.corr().round(2))
print(overview.groupby(label).mean())

prep = ColumnTransformer([
    ("n", make_pipeline(SimpleImputer(), StandardScaler()), numeric),
    ("c", OneHotEncoder(handle_unknown="ignore"), nominal),
])
model = Pipeline([("prep", prep), ("clf", LogisticRegression())])

res = cross_validate(
    model, customers, label,
    cv=StratifiedKFold(3, shuffle=True, random_state=1),
    scoring=["roc_auc", "recall"],
)
for key in ("test_roc_auc", "test_recall"):
    print(key, res[key].mean(), res[key].std())

model.fit(customers, label)
customers["risk"] = model.predict_proba(customers)[:, 1]
print("ring these first")
print(customers[~label].nlargest(8, "risk"))

drivers = pd.Series(
    model["clf"].coef_[0],
    index=model["prep"].get_feature_names_out(),
)
print(drivers.sort_values().round(2))
