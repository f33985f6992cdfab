import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor
from sklearn.neighbors import KNeighborsRegressor
from sklearn.metrics import r2_score

bike = pd.read_csv("bikes.csv", parse_dates=["date"])
bike["weekday"] = bike.date.dt.weekday
print(bike.drop(columns="date").corr().rides)
bike = bike.drop(columns="date")

X, y = bike.drop(columns="rides"), bike.rides
X_train, y_train = X[:290], y[:290]
X_test, y_test = X[290:], y[290:]

regressors = {
    "Linear": LinearRegression(),
    "Tree": DecisionTreeRegressor(max_depth=4),
    "Neighbours": KNeighborsRegressor(),
}
board = pd.Series(dtype=float)
for title, reg in regressors.items():
    p = reg.fit(X_train, y_train).predict(X_test)
    board[title] = r2_score(p, y_test)

print(board.sort_values())
print("We choose", board.idxmax(), "with", board.max())
