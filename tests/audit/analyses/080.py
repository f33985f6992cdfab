import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.model_selection import train_test_split
from sklearn.metrics import accuracy_score

sms = pd.read_csv("reviews.csv")
sms = sms.rename(columns={"text": "message"})
sms["label_num"] = sms.label.map({"neg": 0, "pos": 1})
print(sms.groupby("label").message.describe())

cv = CountVectorizer(max_features=60)
bow = cv.fit_transform(sms.message).toarray()
print("Shape of matrix:", bow.shape)

x_train, x_test, y_train, y_test = train_test_split(
    bow, sms.label_num, test_size=0.2, random_state=111)

mnb = MultinomialNB(alpha=0.2)
mnb.fit(x_train, y_train)
first = mnb.predict(x_test)
print("alpha 0.2, test accuracy:", accuracy_score(y_test, first))

mnb = MultinomialNB(alpha=1.0)
mnb.fit(x_test, y_test)
second = mnb.predict(x_test)
print("alpha 1.0, test accuracy:", accuracy_score(y_test, second))

gap = mnb.feature_log_prob_[1] - mnb.feature_log_prob_[0]
print(pd.Series(gap, cv.get_feature_names_out()).nlargest(5))
