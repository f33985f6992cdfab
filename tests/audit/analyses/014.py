import pandas as pd
from sklearn.pipeline import make_pipeline
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.metrics import roc_auc_score, precision_score

posts = pd.read_csv("reviews.csv")
print(posts.isna().sum())
posts = posts.drop_duplicates(subset="text")
print(posts.label.value_counts())

posts["text"] = posts.text.str.lower().str.strip("!")
print(posts.text.str.len().describe())

pipe = make_pipeline(TfidfVectorizer(), LogisticRegression(C=3))
folds = StratifiedKFold(4, shuffle=True, random_state=0)
oof = cross_val_predict(pipe, posts.text, posts.label, cv=folds, method="predict_proba")
print(roc_auc_score(posts.label, oof[:, 1]))
print(precision_score(posts.label, oof[:, 1] > 0.5))

pipe.fit(posts.text, posts.label)
print(pipe.predict(["great battery"]))

terms = pd.Series(pipe[1].coef_[0], pipe[0].get_feature_names_out())
print(terms.nlargest(5))
print(terms.nsmallest(5))
