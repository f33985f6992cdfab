from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.ensemble import VotingClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

df = load_breast_cancer(as_frame=True).frame
df.columns = [c.replace(" ", "_") for c in df.columns]
df, holdout = train_test_split(df, test_size=0.25, random_state=42)
corr = df.corr().target.drop("target").abs()
top = corr.nlargest(6).index

vote = VotingClassifier([
    ("nb", GaussianNB()),
    ("dt", DecisionTreeClassifier(max_depth=3, random_state=0)),
    ("lda", LinearDiscriminantAnalysis()),
], voting="soft")
vote.fit(df[top], df.target)
print(vote.score(holdout[top], holdout.target))
