import numpy as np
import pandas as pd
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVR
from sklearn.metrics import mean_squared_error, r2_score

usage = pd.read_csv("bikes.csv", index_col="date")
usage = usage.drop(columns="hum")
print(usage.tail())

values = usage[["temp", "wind"]].to_numpy()
demand = usage.rentals.to_numpy() / 1000
split = 330

scaler = MinMaxScaler(feature_range=(-1, 1))
scaler.fit(values[:split])
values = scaler.transform(values)

trainX, testX = values[:split], values[split:]
trainY, testY = demand[:split], demand[split:]

svr = SVR(C=2, epsilon=0.05)
svr.fit(trainX, trainY)

trainPredict = svr.predict(trainX)
testPredict = svr.predict(testX)

print("Train RMSE %.3f" % np.sqrt(mean_squared_error(trainY, trainPredict)))
print("Test RMSE %.3f" % np.sqrt(mean_squared_error(testY, testPredict)))
print("Test R2 %.3f" % r2_score(testY, testPredict))
