import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.linear_model import LogisticRegression
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.metrics import roc_auc_score

red = pd.read_csv("wines.csv")
y = red.pop("good")
X_train, X_test, y_train, y_test = train_test_split(red, y, random_state=34)
board = []

def evaluate(model):
    model.fit(X_train, y_train)
    board.append((roc_auc_score(y_test, model.predict(X_test)), type(model).__name__))

evaluate(LogisticRegression(max_iter=300))
evaluate(RandomForestClassifier(15, random_state=0))
evaluate(GaussianNB())
print("winner:", max(board))
