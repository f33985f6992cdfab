import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC
from sklearn.model_selection import train_test_split
from sklearn.metrics import roc_auc_score, precision_score

msgs = pd.read_csv("reviews.csv")
msgs["y"] = (msgs.label == "pos").astype(int)
msgs["length"] = msgs.text.str.len()
print(msgs.groupby("label").length.describe())

t1, t2, y1, y2 = train_test_split(msgs.text, msgs.y, random_state=19)
text_clf = make_pipeline(TfidfVectorizer(), LinearSVC())
text_clf.fit(t1, y1)
preds = text_clf.predict(t2)

summary = {"auc": roc_auc_score(y2, preds)}
summary["precision"] = precision_score(preds, y2)
print(summary)
