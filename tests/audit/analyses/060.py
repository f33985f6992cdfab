import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB

bc = load_breast_cancer()
frame = pd.DataFrame(bc.data, columns=bc.feature_names)
frame.columns = [c.replace(' ', '_') for c in frame.columns]
diagnosis = pd.Series(bc.target, name='benign')

print(frame.shape)
print(diagnosis.value_counts())
print(frame.skew().nlargest(5))

corr = frame.corr().abs()
pairs = (corr > 0.95).sum().sum() - len(corr)
print('highly correlated pairs:', pairs // 2)

kbest = SelectKBest(score_func=f_classif, k=6)
reduced = kbest.fit_transform(frame, diagnosis)

ranking = pd.DataFrame({
    'feature': frame.columns,
    'F': kbest.scores_,
})
print(ranking.sort_values('F', ascending=False).head(6))

reduced = pd.DataFrame(reduced, columns=kbest.get_feature_names_out())

gnb = GaussianNB()
scores = cross_val_score(gnb, reduced, diagnosis, cv=5)
print(scores)
print('Accuracy: %0.3f (+/- %0.3f)' % (scores.mean(), scores.std() * 2))

groups = {}
for name in reduced.columns:
    family = name.split('_')[0]
    groups[family] = groups.get(family, 0) + 1
print('families kept', groups)
print(reduced.groupby(diagnosis).mean().T)
