import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import RobustScaler
from sklearn.neighbors import KNeighborsClassifier
from sklearn.metrics import f1_score

w = pd.read_csv("wines.csv")
w.info()
print(w.good.value_counts())
X = w.drop(columns="good")
y = w["good"]
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=21)

rs = RobustScaler().fit(X_train)
X_train = pd.DataFrame(rs.transform(X_train)).round(2)
X_test = pd.DataFrame(rs.transform(X_test)).round(2)
knn = KNeighborsClassifier(7).fit(X_train, y_train)

print("train", f1_score(y_train, knn.predict(X_train)))
print("test", f1_score(y_test, knn.predict(X_test)))
