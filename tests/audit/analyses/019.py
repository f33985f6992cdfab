import numpy as np
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.metrics import accuracy_score, confusion_matrix

# Assignment 3, part (a)
d = load_wine()
print(d.feature_names)
print('classes', np.unique(d.target, return_counts=True))
for c in range(3):
    rows = d.data[d.target == c]
    print(c, 'mean alcohol', rows[:, 0].mean().round(2))

# part (b)
Xtrain, Xtest, ytrain, ytest = train_test_split(
    d.data, d.target, test_size=0.33, random_state=11)

ss = StandardScaler()
Xtrain_s = ss.fit_transform(Xtrain)
Xtest_s = ss.transform(Xtest)
print(Xtrain_s.mean(0).round(2))
print(Xtest_s.mean(0).round(2))

# part (c)
logreg = LogisticRegression(max_iter=200)
logreg.fit(Xtrain_s, ytrain)
print('training', logreg.score(Xtrain_s, ytrain))

# part (d)
ypred = logreg.predict(Xtest)
print('testing', accuracy_score(ytest, ypred))
cm = confusion_matrix(ytest, ypred)
print(cm)
print('per class', cm.diagonal() / cm.sum(1))

# part (e)
for c in range(3):
    j = np.argmax(logreg.coef_[c])
    print('class', c, 'is marked by', d.feature_names[j])
