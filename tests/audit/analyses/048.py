import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, fbeta_score

fb = pd.read_csv("reviews.csv")
fb["chars"] = fb.text.map(len)
fb["complaint"] = (fb.label == "neg").astype(int)
print(fb[["chars", "complaint"]].corr())

is_test = fb.id % 4 == 0
inputs = fb[["text", "chars"]]

lsa = make_pipeline(TfidfVectorizer(sublinear_tf=True), TruncatedSVD(20, random_state=0))
system = Pipeline([
    ("cols", ColumnTransformer([("lsa", lsa, "text"), ("len", StandardScaler(), ["chars"])])),
    ("clf", LogisticRegression(C=5)),
])
system.fit(inputs[~is_test], fb.complaint[~is_test])

gold = fb.complaint[is_test]
mine = system.predict(inputs[is_test])

print(confusion_matrix(y_pred=mine, y_true=gold))
print("F2", fbeta_score(gold, mine, beta=2))
print(fb[is_test][gold != mine].text.head())
