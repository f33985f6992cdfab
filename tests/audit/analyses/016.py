import pandas as pd
from sklearn.metrics import f1_score, average_precision_score
from sklearn.model_selection import train_test_split
from sklearn.ensemble import ExtraTreesClassifier

class Experiment:
    def __init__(self, estimator):
        self.estimator = estimator

    def run(self, train, test, target):
        self.estimator.fit(train.drop(columns=target), train[target])
        probs = self.estimator.predict(test.drop(columns=target))
        return {
            "f1": f1_score(test[target], probs),
            "ap": average_precision_score(y_true=test[target], y_score=probs),
        }

records = pd.read_csv("heart.csv")
print(records.duplicated().mean())
records = records.drop_duplicates()
records["reserve"] = 220 - records.age - records.hr

part1, part2 = train_test_split(records, test_size=0.35, random_state=8)
exp = Experiment(ExtraTreesClassifier(15, random_state=8))
print(exp.run(part1, part2, "target"))
