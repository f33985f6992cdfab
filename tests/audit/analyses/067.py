import numpy as np
import pandas as pd
from sklearn.datasets import load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score, log_loss, roc_auc_score


class Blend:
    def __init__(self, members):
        self.members = members

    def fit(self, X, y):
        for m in self.members.values():
            m.fit(X, y)
        return self

    def proba(self, X):
        return np.mean([m.predict_proba(X) for m in self.members.values()], axis=0)


vino, kind = load_wine(return_X_y=True, as_frame=True)
vino = vino.rename(columns={'od280/od315_of_diluted_wines': 'od'})
vino['flav_share'] = vino.flavanoids / vino.total_phenols
print(vino.groupby(kind).flav_share.mean())

xt, xv, yt, yv = train_test_split(vino, kind, test_size=.35, random_state=52)

team = Blend({
    'rf': RandomForestClassifier(15, random_state=52),
    'nb': GaussianNB(),
    'lda': LinearDiscriminantAnalysis(),
}).fit(xt, yt)

P = team.proba(xv)
print('accuracy', accuracy_score(yv, P.argmax(1)))
print('log loss', log_loss(yv, P))
print('ovr auc', roc_auc_score(yv, P, multi_class='ovr'))
print(pd.crosstab(yv, P.argmax(1)))
