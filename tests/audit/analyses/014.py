import pandas as pd
from sklearn.model_selection import train_test_split, cross_val_score
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor
from sklearn.neighbors import KNeighborsRegressor

df = pd.read_csv("houses.csv").dropna()
df = pd.get_dummies(df, drop_first=True)
y = df.pop("price")
X_train, X_test, y_train, y_test = train_test_split(df, y, random_state=18)

zoo = dict(ols=LinearRegression(),
           tree=DecisionTreeRegressor(max_depth=4),
           knn=KNeighborsRegressor())
cv = pd.Series({k: cross_val_score(m, X_train, y_train, cv=3).mean() for k, m in zoo.items()})
print(cv.sort_values())

winner = zoo[cv.idxmax()]
winner.fit(X_train, y_train)
print("held out", winner.score(X_test, y_test))
