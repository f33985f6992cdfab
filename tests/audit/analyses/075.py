import numpy as np
from sklearn.datasets import load_iris
from sklearn.preprocessing import StandardScaler
from sklearn.cluster import KMeans
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

iris = load_iris(as_frame=True)
flowers = iris.frame
print(flowers.groupby("target").mean())
X = flowers.iloc[:, :4]

scaler = StandardScaler()
km = KMeans(3, n_init=2, random_state=0)
groups = km.fit_predict(scaler.fit_transform(X))
print("cluster sizes", np.bincount(groups))
print(scaler.inverse_transform(km.cluster_centers_).round(1))

X_train, X_test, y_train, y_test = train_test_split(
    X, flowers.target, test_size=0.4, random_state=13
)
X_train = scaler.fit_transform(X_train)
X_test = scaler.transform(X_test)

model = LogisticRegression()
model.fit(X_train, y_train)
print(log_loss(y_test, model.predict_proba(X_test)))
