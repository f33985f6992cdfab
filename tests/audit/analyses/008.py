import pandas as pd
from sklearn.preprocessing import MinMaxScaler
from sklearn.neighbors import KNeighborsRegressor
from sklearn.metrics import mean_squared_error

series = pd.read_csv("bikes.csv", index_col="date", parse_dates=True)
print(series.resample("QS").mean())
for lag in (1, 2, 7):
    series[f"lag{lag}"] = series.rides.shift(lag)
series = series.dropna()

y = series.rides.values
scaler = MinMaxScaler(feature_range=(-1, 1))
values = scaler.fit_transform(series.drop(columns="rides"))
values = values.astype("float32")

size = int(len(values) * 0.7)
trainX, testX = values[:size], values[size:]
trainY, testY = y[:size], y[size:]

model = KNeighborsRegressor(n_neighbors=6)
model.fit(trainX, trainY)
trainScore = mean_squared_error(trainY, model.predict(trainX)) ** 0.5
testScore = mean_squared_error(testY, model.predict(testX)) ** 0.5
print("Train RMSE %.1f, test RMSE %.1f" % (trainScore, testScore))
