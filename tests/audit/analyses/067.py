import pandas as pd
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import make_pipeline
from sklearn.neighbors import KNeighborsClassifier
from sklearn.model_selection import train_test_split

X, y = load_wine(return_X_y=True)
scaler = StandardScaler()
pca = PCA(2)
coords = pca.fit_transform(scaler.fit_transform(X))
print(pd.DataFrame(coords).groupby(y).mean())
print(pca.explained_variance_ratio_)

X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=2)
model = make_pipeline(scaler, pca, KNeighborsClassifier())
model.fit(X_train, y_train)
acc = model.score(X_test, y_test)
print(f"accuracy {acc:.1%}")
