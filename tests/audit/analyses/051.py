import numpy as np
from sklearn.neighbors import KNeighborsRegressor
from sklearn.metrics import mean_squared_error

raw = np.genfromtxt("bikes.csv", delimiter=",", skip_header=1, usecols=(1, 2, 3))
print(raw.shape)

def standardize(m):
    return (m - m.mean(axis=0)) / m.std(axis=0)

inputs = standardize(raw[:, :2])
outputs = raw[:, 2]
split = 240
in_train, in_test = inputs[:split], inputs[split:]
out_train, out_test = outputs[:split], outputs[split:]

model = KNeighborsRegressor(n_neighbors=6)
model.fit(in_train, out_train)
mse = mean_squared_error(out_test, model.predict(in_test))
print("RMSE", np.sqrt(mse))
