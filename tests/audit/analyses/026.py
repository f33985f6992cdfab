from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, export_text
from sklearn.metrics import roc_auc_score, recall_score

cancer = load_breast_cancer()
X = cancer.data
y = 1 - cancer.target
print("malignant share", y.mean())

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=24)
tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
tree.fit(X_train, y_train)
print(export_text(tree, max_depth=1))

labels = tree.predict(X_test)
probs = tree.predict_proba(X_test)[:, 1]
print("sensitivity", recall_score(y_test, labels))
print("AUC", roc_auc_score(y_test, probs))
