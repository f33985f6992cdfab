import numpy as np
import pandas as pd
from sklearn.linear_model import SGDRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import r2_score, mean_squared_error

BATCH = 70
EPOCHS = 5

stream = pd.read_csv('bikes.csv')
print(stream.head(3))
print('gaps', stream.hum.isna().sum())

stream = stream.dropna()
stream['frost'] = (stream.temp < 1).astype(float)
X = stream[['temp', 'hum', 'wind', 'frost']].to_numpy()
y = stream.rides.to_numpy() / 100

X_seen, X_later = np.split(X, [280])
y_seen, y_later = np.split(y, [280])


def batches():
    for start in range(0, len(X_seen), BATCH):
        yield X_seen[start:start + BATCH], y_seen[start:start + BATCH]


norm = StandardScaler()
for xb, _ in batches():
    norm.partial_fit(xb)

sgd = SGDRegressor(eta0=0.02, random_state=0)
for epoch in range(EPOCHS):
    for xb, yb in batches():
        sgd.partial_fit(norm.transform(xb), yb)
    loss = mean_squared_error(y_seen, sgd.predict(norm.transform(X_seen)))
    print('epoch', epoch, 'training loss', round(loss, 4))

later = sgd.predict(norm.transform(X_later))
print('test mse', mean_squared_error(y_later, later))
print('test r2', r2_score(y_later, later))
