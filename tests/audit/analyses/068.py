import numpy as np
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.model_selection import train_test_split
from sklearn import metrics

wine = load_wine(as_frame=True)
X, y = wine.data, wine.target
print(X.describe().T)
print(y.value_counts())

scaler = StandardScaler()
X_scaled = scaler.fit_transform(X)
pca = PCA(2)
pcs = pca.fit_transform(X_scaled)
print('variance', pca.explained_variance_ratio_)
for k in np.unique(y):
    centre = pcs[y == k].mean(axis=0)
    print('cultivar', k, centre.round(2))

X_train, X_test, y_train, y_test = train_test_split(
    X, y, stratify=y, random_state=12)

clf = make_pipeline(StandardScaler(), SVC(C=2))
clf.fit(X_train, y_train)
print('train', clf.score(X_train, y_train))

p = clf.predict(X_test)
print('test', metrics.accuracy_score(p, y_test))
print(metrics.confusion_matrix(y_test, p))
print('support vectors', clf[-1].n_support_)

clf.fit(X, y)
bottle = X.iloc[[5]] * 1.05
print('new bottle:', wine.target_names[clf.predict(bottle)])

print('how it compares with the cellar:')
for name in ['alcohol', 'hue', 'proline']:
    print(name, (X[name] < bottle[name].iloc[0]).mean().round(2))
