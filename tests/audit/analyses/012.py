import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import SGDClassifier

np.random.seed(7)
raw = load_breast_cancer()
x_data = raw.data[:, :12]
y = raw.target

for j in range(4):
    col = x_data[:, j]
    print(raw.feature_names[j], col.min(), col.max())

# %% normalization
x = (x_data - x_data.min(0)) / (x_data.max(0) - x_data.min(0))

# %% shuffle
order = np.random.permutation(len(x))
x = x[order]
y = y[order]
cut = int(0.8 * len(x))
x_train, y_train = x[:cut], y[:cut]
x_test, y_test = x[cut:], y[cut:]
print('x_train', x_train.shape)
print('x_test', x_test.shape)

# %% model
sgd = SGDClassifier(loss='log_loss', random_state=7)
sgd.fit(x_train, y_train)
print('epochs', sgd.n_iter_)

print('train accuracy: {} %'.format(100 * sgd.score(x_train, y_train)))
print('test accuracy: {} %'.format(100 * sgd.score(x_test, y_test)))

top = np.argsort(-np.abs(sgd.coef_[0]))[:3]
print(raw.feature_names[top])

# %% unsure cases
p = sgd.predict_proba(x_test)[:, 1]
unsure = (p > 0.3) & (p < 0.7)
print(unsure.sum(), 'cases would go to a second reader')
