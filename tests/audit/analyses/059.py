import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split as tts
from sklearn.preprocessing import MinMaxScaler
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.metrics import f1_score

X, y = load_breast_cancer(return_X_y=True)
print(X.shape, np.bincount(y))
print('any nan?', np.isnan(X).any())

X_train, X_rest, y_train, y_rest = tts(X, y, test_size=.4, random_state=1)
X_test, X_final, y_test, y_final = tts(X_rest, y_rest, test_size=.5, random_state=1)

mm = MinMaxScaler()
X_train = mm.fit_transform(X_train)
X_test = mm.transform(X_test)
X_final = mm.transform(X_final)

models = {
    'nb': GaussianNB(),
    'tree': DecisionTreeClassifier(max_depth=4, random_state=0),
    'knn': KNeighborsClassifier(),
    'svm': SVC(),
}
results = {}
for name, m in models.items():
    m.fit(X_train, y_train)
    results[name] = f1_score(y_test, m.predict(X_test))
    print(name, round(results[name], 3))

best = max(results, key=results.get)
print('winner', best)
print('F1', f1_score(y_final, models[best].predict(X_final)))

# numbers for the write-up
for part, t in [('train', y_train), ('dev', y_test), ('final', y_final)]:
    print(part, len(t), 'benign share', t.mean().round(2))
