import pandas as pd
from sklearn.preprocessing import MinMaxScaler
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import confusion_matrix, accuracy_score

df1 = pd.read_csv("churn.csv")
df1 = df1[df1.total.notnull()].drop("customer_id", axis="columns")

for column in ["contract", "internet"]:
    print(column, df1[column].unique())

df1["churn"] = [1 if v == "Yes" else 0 for v in df1.churn]
df2 = pd.get_dummies(df1, columns=["contract", "internet"], dtype=int)

mms = MinMaxScaler()
df2["tenure"] = mms.fit_transform(df2[["tenure"]])
df2["monthly"] = mms.fit_transform(df2[["monthly"]])
df2["total"] = mms.fit_transform(df2[["total"]])
print(df2.sample(4, random_state=0))

X = df2.drop("churn", axis="columns")
y = df2["churn"]
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=5)

sgd = SGDClassifier(loss="log_loss", alpha=0.01, random_state=5)
sgd.fit(X_train, y_train)
yp = sgd.predict(X_test)

print(accuracy_score(y_test, yp))
print(confusion_matrix(y_test, yp))
