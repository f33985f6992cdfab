import statistics
import pandas as pd
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

flowers = load_iris(as_frame=True).frame
flowers.columns = ['SepalL', 'SepalW', 'PetalL', 'PetalW', 'Class']
print(flowers.groupby('Class').mean())
print(flowers[flowers.duplicated(keep=False)])

zs = (flowers - flowers.mean()) / flowers.std()
print('values beyond 3 sd:')
print((zs.abs() > 3).sum())

X = flowers.iloc[:, :4]
y = flowers.Class
scaler = StandardScaler()
model = LogisticRegression()


def experiment(seed):
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.3, random_state=seed, stratify=y)
    scaler.fit(X_train)
    model.fit(scaler.transform(X_train), y_train)
    return model.score(scaler.transform(X_test), y_test)


runs = []
for seed in range(5):
    runs.append(experiment(seed))
    print('run', seed, round(runs[-1], 3))

print('mean', statistics.mean(runs))
print('stdev', statistics.stdev(runs))

scaler.fit(X)
model.fit(scaler.transform(X), y)
print(pd.DataFrame(model.coef_, columns=X.columns).round(2))
