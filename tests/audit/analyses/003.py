import numpy as np
import pandas as pd
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import make_scorer, recall_score

cellar = load_wine(as_frame=True).frame
print(cellar.target.value_counts().sort_index())

heat = cellar.drop(columns='target')
heat = (heat - heat.min()) / (heat.max() - heat.min())
print(heat.groupby(cellar.target).mean().round(1).T)

array = cellar.values
X = array[:, 0:13]
Y = array[:, 13].astype(int)
X_train, X_validation, Y_train, Y_validation = train_test_split(
    X, Y, test_size=0.3, random_state=7)

features = []
features.append(('pca', PCA(n_components=2)))
features.append(('select_best', SelectKBest(k=4)))

estimators = []
estimators.append(('standardize', StandardScaler()))
estimators.append(('feature_union', FeatureUnion(features)))
estimators.append(('nb', GaussianNB()))
model = Pipeline(estimators)

uar = make_scorer(recall_score, average='macro')
results = cross_val_score(model, X_train, Y_train, cv=4, scoring=uar)
print('cv', np.round(results, 3), results.mean())

model.fit(X_train, Y_train)
print('holdout', uar(model, X_validation, Y_validation))
