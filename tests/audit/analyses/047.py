import pandas as pd
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score, classification_report

wine = load_wine(as_frame=True)
X, y = wine.data, wine.target
print(y.value_counts())

# %% do the cultivars separate?
Z = StandardScaler().fit_transform(X)
pca = PCA(2)
coords = pd.DataFrame(pca.fit_transform(Z), columns=["pc1", "pc2"])
coords["cultivar"] = y
print(coords.groupby("cultivar").agg(["mean", "std"]))
print(pca.explained_variance_ratio_)

# %% model
X_train, X_test, y_train, y_test = train_test_split(
    X, y, stratify=y, random_state=12)
clf = make_pipeline(StandardScaler(), PCA(2), SVC())
clf.fit(X_train, y_train)

pred = clf.predict(X_test)
print(accuracy_score(pred, y_test))
print(classification_report(y_test, pred))
