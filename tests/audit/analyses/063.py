import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.naive_bayes import MultinomialNB
from sklearn.model_selection import train_test_split
from sklearn.metrics import classification_report, confusion_matrix

STOP = {'the', 'it', 'was', 'and', 'my', 'for'}

messages = pd.read_csv('reviews.csv')
messages['label'] = messages.liked.map({1: 'pos', 0: 'neg'})
messages['length'] = messages.text.apply(len)
print(messages.groupby('label').length.mean())
print(messages.loc[messages.length.idxmax(), 'text'])


def text_process(mess):
    kept = ''.join(ch for ch in mess if ch not in '.!')
    return [w for w in kept.lower().split() if w not in STOP]


msg_train, msg_test, label_train, label_test = train_test_split(
    messages.text, messages.label, test_size=0.3, random_state=10)

pipeline = Pipeline([
    ('bow', CountVectorizer(analyzer=text_process)),
    ('tfidf', TfidfTransformer()),
    ('nb', MultinomialNB()),
])
pipeline.fit(msg_train, label_train)
predictions = pipeline.predict(msg_test)

print(classification_report(predictions, label_test))
print(confusion_matrix(predictions, label_test))
print(pipeline.predict(['flimsy lamp, want a refund']))

vocabulary = pipeline['bow'].vocabulary_
print(len(vocabulary), 'words')
for word in ('refund', 'lovely', 'kettle'):
    weight = pipeline['tfidf'].idf_[vocabulary[word]]
    print(word, round(weight, 2))
