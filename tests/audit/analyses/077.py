from sklearn.datasets import load_diabetes
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.model_selection import train_test_split
from sklearn.linear_model import Ridge
from sklearn import metrics

def show(pred, truth):
    print("R2  ", metrics.r2_score(y_pred=pred, y_true=truth))
    print("MAPE", metrics.mean_absolute_percentage_error(y_pred=pred, y_true=truth))
    print("MSE ", metrics.mean_squared_error(pred, truth))

X, y = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
print(X.describe().round(1))
print(X.corrwith(y).sort_values())
X = X[["bmi", "bp", "s5", "age"]]

poly = PolynomialFeatures(2, include_bias=False)
X = poly.fit_transform(X)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=30)

scaler = StandardScaler()
scaler.fit(X_train)
ridge = Ridge(alpha=5)
ridge.fit(scaler.transform(X_train), y_train)
show(ridge.predict(scaler.transform(X_test)), y_test)
