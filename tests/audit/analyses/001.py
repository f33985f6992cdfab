import math
import numpy as np
import pandas as pd
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVR
from sklearn.metrics import mean_squared_error

frame = pd.read_csv('bikes.csv')
frame.index = pd.to_datetime(frame.pop('date'))
print(frame.rides.rolling(30).mean().dropna().iloc[::60])
print('busiest day', frame.rides.idxmax())

values = frame[['rides', 'temp', 'wind']].values.astype('float32')

scaler = MinMaxScaler(feature_range=(0, 1))
values = scaler.fit_transform(values)

train_size = int(len(values) * 0.7)
train, test = values[:train_size], values[train_size:]
print(len(train), len(test))


def create_dataset(block, look_back=1):
    dataX, dataY = [], []
    for i in range(len(block) - look_back):
        dataX.append(block[i:i + look_back].ravel())
        dataY.append(block[i + look_back, 0])
    return np.array(dataX), np.array(dataY)


trainX, trainY = create_dataset(train, 2)
testX, testY = create_dataset(test, 2)

model = SVR(C=1, epsilon=0.03)
model.fit(trainX, trainY)

trainScore = math.sqrt(mean_squared_error(trainY, model.predict(trainX)))
testScore = math.sqrt(mean_squared_error(testY, model.predict(testX)))
print('Train Score: %.1f RMSE' % (trainScore * scaler.data_range_[0]))
print('Test Score: %.1f RMSE' % (testScore * scaler.data_range_[0]))
