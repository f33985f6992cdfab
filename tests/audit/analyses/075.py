import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.metrics import f1_score

rng = np.random.default_rng(5)

tweets = pd.read_csv('reviews.csv')
tweets['words'] = tweets.text.str.split().map(len)
print(tweets.groupby('liked')[['words', 'votes']].mean())
tweets = tweets[tweets.words >= 5]

docs = np.array(tweets.text.str.lower().tolist(), dtype=object)
tags = tweets.liked.to_numpy()

few = np.where(tags == 0)[0]
gap = (tags == 1).sum() - len(few)
more = rng.choice(few, size=gap)
docs = np.concatenate([docs, docs[more]])
tags = np.concatenate([tags, tags[more]])
print('class counts', np.bincount(tags))

scores = []
for tr, te in KFold(4, shuffle=True, random_state=5).split(docs):
    net = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2)),
        LogisticRegression(C=10, solver='liblinear'),
    )
    net.fit(docs[tr], tags[tr])
    scores.append(f1_score(tags[te], net.predict(docs[te]), pos_label=0))

print('complaint F1 by fold', np.round(scores, 3))
print('overall', np.mean(scores))

vocab = net[0].get_feature_names_out()
order = net[1].coef_[0].argsort()
print('angry words', vocab[order[:6]])
