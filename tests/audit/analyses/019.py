import pandas as pd
from imblearn.under_sampling import RandomUnderSampler
from sklearn.preprocessing import PowerTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.metrics import average_precision_score, recall_score

ledger = pd.read_csv("fraud.csv")
print(ledger.skew().round(2))

outcome = ledger["fraud"]
signals = ledger.drop(columns=["fraud"])
s_tr, s_te, o_tr, o_te = train_test_split(
    signals, outcome, test_size=0.35, stratify=outcome, random_state=71)

pt = PowerTransformer()
s_tr = s_tr.assign(amount=pt.fit_transform(s_tr[["amount"]]).ravel())
s_te = s_te.assign(amount=pt.transform(s_te[["amount"]]).ravel())

rus = RandomUnderSampler(random_state=71)
s_small, o_small = rus.fit_resample(s_tr, o_tr)
print(o_small.value_counts())

detector = LogisticRegression().fit(s_small, o_small)

scored = pd.DataFrame({"actual": o_te, "p": detector.predict_proba(s_te)[:, 1]})
scored["p"] = scored.p.round(2)
scored = scored.sort_values("p", ascending=False)

print("AP", average_precision_score(scored.actual, scored.p))
print("recall", recall_score(scored.actual, scored.p > 0.5))
