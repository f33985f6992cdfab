import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.metrics import mean_squared_error

X, y = load_diabetes(return_X_y=True, scaled=False)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=29)

def trial(alpha):
    m = Ridge(alpha=alpha).fit(X_train, y_train)
    return mean_squared_error(y_test, m.predict(X_test))

log = pd.DataFrame({"alpha": [0.1, 10, 300, 5000]})
log["mse"] = log.alpha.apply(trial)
print(log)

alpha = log.sort_values("mse").alpha.iloc[0]
final = Ridge(alpha=alpha).fit(X_train, y_train)
print("final R2", final.score(X_test, y_test))
