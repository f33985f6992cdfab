import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler, OrdinalEncoder
from sklearn.svm import SVR
from sklearn.metrics import r2_score, mean_absolute_error

homes = pd.read_csv('houses.csv')
homes.info()
print(homes.nlargest(3, 'price'))

oe = OrdinalEncoder()
homes['zone'] = oe.fit_transform(homes[['zone']]).ravel()
print(oe.categories_)
homes['decade'] = homes.built // 10 * 10

X = homes[['area', 'rooms', 'decade', 'zone']].values
y = homes['price'].values.reshape(-1, 1)

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=1 / 4, random_state=90)

sc_X = StandardScaler()
sc_y = StandardScaler()
X_train = sc_X.fit_transform(X_train)
y_train = sc_y.fit_transform(y_train)

regressor = SVR(kernel='rbf')
regressor.fit(X_train, y_train.ravel())

X_test = (X_test - sc_X.mean_) / sc_X.scale_
y_pred = regressor.predict(X_test)
y_pred = sc_y.inverse_transform(y_pred.reshape(-1, 1))

np.set_printoptions(precision=1)
print(np.concatenate((y_pred, y_test), 1)[:6])

r2 = r2_score(y_test, y_pred)
n, p = X_test.shape
print('R2', r2, 'adjusted', 1 - (1 - r2) * (n - 1) / (n - p - 1))
print('MAE', mean_absolute_error(y_pred, y_test))
