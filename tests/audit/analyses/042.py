import pandas as pd
from sklearn.utils import resample
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_auc_score, accuracy_score

df = pd.read_csv("churn.csv").dropna()
df["churn"] = (df.churn == "Yes") * 1
df = pd.get_dummies(df.drop(columns="customer_id"))
print(df.churn.value_counts())

df_majority = df[df.churn == 0]
df_minority = df[df.churn == 1]

df_minority_up = resample(df_minority,
                          replace=True,
                          n_samples=len(df_majority),
                          random_state=123)
df_up = pd.concat([df_majority, df_minority_up])
print(df_up.churn.value_counts())

y = df_up.churn
X = df_up.drop("churn", axis=1)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=123)

clf = RandomForestClassifier(20, random_state=0).fit(X_train, y_train)
pred = clf.predict(X_test)

print(accuracy_score(y_test, pred))
print(roc_auc_score(y_test, pred))
