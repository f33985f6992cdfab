import pandas as pd
from imblearn.under_sampling import RandomUnderSampler
from sklearn.ensemble import BaggingClassifier
from sklearn.model_selection import train_test_split
from sklearn.metrics import precision_recall_fscore_support

apps = pd.read_csv("loans_train.csv").dropna()
X = apps[["income", "debt", "years"]]
y = apps["default"]
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=40)

cap = X_train.quantile(0.97)
X_train = X_train.clip(upper=cap, axis=1)
X_test = X_test.clip(upper=cap, axis=1)
X_train, y_train = RandomUnderSampler(random_state=0).fit_resample(X_train, y_train)

bag = BaggingClassifier(n_estimators=8, random_state=0)
bag.fit(X_train, y_train)
p, r, f, _ = precision_recall_fscore_support(y_test, bag.predict(X_test), average="binary")
print(p, r, f)
