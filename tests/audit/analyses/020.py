import pandas as pd
from sklearn.tree import DecisionTreeClassifier, export_text
from sklearn.model_selection import train_test_split
from sklearn import metrics

heart = pd.read_csv("heart.csv")
print(heart.shape)
print(heart.describe())

heart = heart.rename(columns={"thalach": "max_hr", "cp": "chest_pain"})
heart["age_band"] = pd.cut(heart.age, [0, 45, 60, 120], labels=False)
print(pd.crosstab(heart.age_band, heart.target))

predictors = heart.drop(columns=["target", "age"])
label = heart.target

P_train, P_test, l_train, l_test = train_test_split(
    predictors, label, train_size=0.7, random_state=33)

tree = DecisionTreeClassifier(max_depth=3, random_state=0)
tree.fit(P_train, l_train)
print(export_text(tree, feature_names=list(predictors)))

guess = tree.predict(P_train)
print("train:", metrics.accuracy_score(l_train, guess))
guess = tree.predict(P_test)
print("test:", metrics.accuracy_score(l_test, guess))

tn, fp, fn, tp = metrics.confusion_matrix(l_test, guess).ravel()
print("sensitivity", tp / (tp + fn), "specificity", tn / (tn + fp))
