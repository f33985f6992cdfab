import pandas as pd
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.model_selection import train_test_split
from sklearn.linear_model import SGDClassifier
from sklearn import metrics

comments = pd.read_csv("reviews.csv")
comments["text"] = comments["text"].str.replace(r"\d+", "", regex=True)
print(comments.head(4))
print(comments.label.mean())

hasher = HashingVectorizer(n_features=512, alternate_sign=False)
H = hasher.fit_transform(comments.text)
print("non-zeros", H.nnz)

H_fit, H_eval, l_fit, l_eval = train_test_split(
    H, comments.label.values, stratify=comments.label, random_state=77
)
learner = SGDClassifier(loss="log_loss", alpha=0.003, random_state=1)
learner.fit(H_fit, l_fit)

labels = learner.predict_proba(H_eval)[:, 1]
prec, rec, _ = metrics.precision_recall_curve(l_eval, labels)
print("PR area", metrics.auc(rec, prec))
print("kappa", metrics.cohen_kappa_score(learner.predict(H_eval), l_eval))
