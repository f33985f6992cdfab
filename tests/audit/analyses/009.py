from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
import pandas as pd

def scale(frame):
    out = StandardScaler().fit_transform(frame)
    return pd.DataFrame(out, columns=frame.columns)

bc = load_breast_cancer(as_frame=True)
print(bc.frame.corr()["target"].sort_values().head())
X = bc.data.filter(like="mean")
X_train, X_test, y_train, y_test = train_test_split(X, bc.target, random_state=5)
X_train = scale(X_train)
X_test = scale(X_test)

svc = SVC(C=2)
svc.fit(X_train, y_train)
print(svc.score(X_test, y_test))
