import pandas as pd
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC
from sklearn.metrics import roc_auc_score

df_train = pd.read_csv("train.csv").dropna()
df_test = pd.read_csv("test.csv").dropna()
print(len(df_train), len(df_test))

cont = ["age", "fare"]
done = []
for df in [df_train, df_test]:
    df = df.drop(columns=["pid", "port"])
    df["sex"] = df.sex.str.startswith("f").astype(int)
    df[cont] = MinMaxScaler().fit_transform(df[cont])
    done.append(df)
df_train, df_test = done

y_train = df_train.pop("survived")
y_test = df_test.pop("survived")
svc = SVC(C=3, gamma="scale")
svc.fit(df_train, y_train)

result = svc.predict(df_test).tolist()
print("AUC = {:.3f}".format(roc_auc_score(y_test, result)))
