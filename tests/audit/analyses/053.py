import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, accuracy_score

df_train = pd.read_csv("loan_train.csv")
df_test = pd.read_csv("loan_test.csv")
df_train["source"] = "train"
df_test["source"] = "test"

all_data = pd.concat((df_train, df_test)).reset_index(drop=True)
print("all_data size is : {}".format(all_data.shape))
na = all_data.isnull().mean() * 100
print(na[na > 0].sort_values(ascending=False))

all_data["lti"] = all_data.amount / all_data.income
num = ["income", "amount", "score", "lti"]
cat = ["job", "married"]

ct = make_column_transformer(
    (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), num),
    (OneHotEncoder(drop="first", sparse_output=False), cat),
)
ready = pd.DataFrame(ct.fit_transform(all_data), columns=ct.get_feature_names_out())
print(ready.shape)

is_train = all_data.source == "train"
clf = LogisticRegression()
clf.fit(ready[is_train], df_train["default"])

p = clf.predict_proba(ready[~is_train])[:, 1]
print("auc", roc_auc_score(df_test["default"], p))
print("acc", accuracy_score(df_test["default"], p.round()))

submission = df_test[["ref"]].copy()
submission["default"] = p
print(submission.head())
