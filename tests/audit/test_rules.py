"""Each kind of mistake in the forms that it takes, and the innocent code that looks like it."""

import pytest

from tests.audit.support import audited, kinds

TEXTS = """
words = np.array([f"w{n}" for n in range(400)])
X = [" ".join(rng.choice(words, 8)) + " good" * int(label) for label in y]
"""
FOLDS = """
for train, test in KFold(3).split(X):
    X_train, X_test, y_train, y_test = X[train], X[test], y[train], y[test]
"""
SWEEP = """
scores = []
for k in (1, 5, 9):
    scores.append(KNeighborsClassifier(k).fit(X_train, y_train).score(X_test, y_test))
"""
SEARCH = 'search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5, 9]}, cv=2); '
# imbalanced-learn lags behind the newest scikit-learn.
SMOTE = "import pytest; SMOTE = pytest.importorskip('imblearn.over_sampling', exc_type=ImportError).SMOTE; "
FRAMES = "X = gappy[columns].copy(); SPLIT; "
SCALER = "SPLIT; scaler = StandardScaler().fit(X_train); "

MISTAKES = {
    "prepared_before_split": [
        "X = StandardScaler().fit_transform(X); REST",
        "X = scale(X); REST",
        "X = PCA(3).fit_transform(X); cross_val_score(model, X, y, cv=3)",
        "X = SelectKBest(k=2).fit_transform(X, y); REST",
        "X = pd.DataFrame(SimpleImputer().fit_transform(gappy[columns])).round(2); REST",
        "df[['a', 'b']] = MinMaxScaler().fit_transform(df[['a', 'b']]); X = df[columns]; REST",
        "s = StandardScaler().fit(X); SPLIT; X_train, X_test = map(s.transform, (X_train, X_test)); FIT; SCORE",
        "X = StandardScaler().fit_transform(X); model.fit(X[:200], y[:200]).score(X[200:], y[200:])",
        "X = StandardScaler().fit_transform(X)" + FOLDS + "    FIT\n    SCORE",
        TEXTS + "X = TfidfVectorizer().fit_transform(X); REST",
        TEXTS + "X = TfidfVectorizer().fit_transform(X).toarray(); REST",
        "X = (X - X.mean(axis=0)) / X.std(axis=0); REST",
        "X = (X - X.min(axis=0)) / (X.max(axis=0) - X.min(axis=0)); REST",
        "X = df[columns]; X = (X - X.min()) / (X.max() - X.min()); REST",
        "X = gappy[columns].fillna(gappy[columns].median()); REST",
        "gappy['a'] = gappy['a'].fillna(gappy['a'].mean()); X = gappy[columns].values; REST",
        "X = gappy[columns].to_numpy(); X = np.where(np.isnan(X), np.nanmean(X, axis=0), X); REST",
        "df['a'] = gappy.a.fillna(0); df['a'] = df.a.replace(0, df.a.median()); X = df[columns]; REST",
        "df['town'] = gappy.town.fillna(gappy.town.mode()[0]); X = pd.get_dummies(df.drop(columns='y')); REST",
        "df['a'] = gappy.a.fillna(gappy.groupby('y').a.transform('median')); X = df[columns]; REST",
        "df['town'] = df.town.map(df.groupby('town').y.mean()); X = df.drop(columns='y'); REST",
        "top = df[columns].corrwith(df.y).abs().nlargest(2).index; X = df[top]; REST",
        "tree = DecisionTreeClassifier().fit(X, y); X = X[:, tree.feature_importances_.argsort()[-2:]]; REST",
        "keep = SelectKBest(k=2).fit(X, y).get_support(); X = X[:, keep]; REST",
        "from sklearn.cluster import KMeans; X = np.c_[X, KMeans(4, n_init=1).fit(X).labels_]; REST",
        "g = df.groupby('town').y.agg(['mean', 'count']); df['town'] = df.town.map((g['mean'] * g['count'] + 2) / (g['count'] + 8)); X = df.drop(columns='y'); REST",
        "series = MinMaxScaler().fit_transform(X[:, :1])[:, 0]; X = np.c_[series[:-2], series[1:-1]]; LinearRegression().fit(X[:200], series[2:202]).score(X[200:], series[202:])",
        "df[columns] = StandardScaler().fit_transform(df[columns]); df = df[df.a < 2].sample(frac=1, random_state=0).reset_index(drop=True); X, y = df[columns].values, df.y.values; REST",
        "X = np.log(SimpleImputer().fit_transform(gappy[columns].abs())); REST",
        "class Study:\n    def prepare(self):\n        self.X = scale(X)\n    def run(self):\n        return cross_val_score(model, self.X, y)\nstudy = Study(); study.prepare(); study.run()",
        "def run():\n    return cross_val_score(model, X, y)\nX = gappy[columns].fillna(gappy[columns].mean()); run()",
        "def clean(rows):\n    rows['a'] = rows.a.fillna(rows.a.mean())\nclean(gappy); X = gappy[columns]; REST",
        "X = np.c_[StandardScaler().fit_transform(df[['a', 'b']]), LabelEncoder().fit_transform(df.town)]; REST",
        "X = df[columns]; X = (X - np.min(X)) / (np.max(X) - np.min(X)); REST",
        "df['a'] = pd.qcut(df.a, 4, labels=False); X = df[columns]; REST",
        "rates = df.groupby('town', as_index=False).agg(rate=('y', 'mean')); X = df.merge(rates)[['a', 'rate']]; REST",
        "y = StandardScaler().fit_transform(X[:, :1]).ravel(); X = X[:, 1:]; model = LinearRegression(); SPLIT; FIT.score(X_test, y_test)",
        SEARCH + "model = make_pipeline(SelectKBest(k=2), search); REST; print(search.best_score_)",
        "a = gappy.a.fillna(0); X = np.c_[a.replace(0, a.median()), X[:, 1:]]; REST",
        "def fill(name):\n    middle = gappy[name].median()\n    gappy[name] = gappy[name].fillna(middle)\nfill('a'); X = gappy[columns]; REST",
        "df['a'] = df.a.clip(*df.a.quantile([0.05, 0.95])); X = df[columns]; REST",
    ],
    "resampled_before_split": [
        SMOTE + "X, y = SMOTE().fit_resample(X, y); REST",
        SMOTE
        + "SPLIT; X, y = SMOTE().fit_resample(X_train, y_train); cross_val_score(model, X, y)",
        "df = pd.concat([df[df.y == 0], resample(df[df.y == 1], n_samples=220)]); X, y = df[columns], df.y; REST",
        "df = df.groupby('y').sample(220, replace=True); X, y = df[columns], df.y; REST",
        "df = pd.concat([df] + 2 * [df[df.y == 1]]); X, y = df[columns], df.y; REST",
        "df = pd.concat([df[df.y == 0], resample(df[df.y == 1], n_samples=220)]); X, y = df[columns] > 45, df.y; REST",
        "X, y = np.r_[X, X + rng.normal(scale=0.1, size=X.shape)], np.r_[y, y]; REST",
        "more = rng.choice(np.flatnonzero(y), 150); X, y = np.r_[X, X[more]], np.r_[y, y[more]]; REST",
    ],
    "prepared_differently": [
        SCALER
        + "X_train = scaler.transform(X_train); X_test = scaler.fit_transform(X_test); FIT; SCORE",
        SCALER + "X_train = scaler.transform(X_train); FIT; SCORE",
        SCALER + "X_test = scaler.transform(X_test); FIT; SCORE",
        "SPLIT; X_train = np.log1p(X_train - X.min()); FIT; SCORE",
        "SPLIT; X_train = (X_train - X_train.mean(0)) / X_train.std(0); X_test = (X_test - X_test.mean(0)) / X_test.std(0); FIT; SCORE",
        FRAMES
        + "X_train = X_train.fillna(X_train.mean()); X_test = X_test.fillna(X_test.mean()); FIT; SCORE",
        FRAMES
        + "for part in X_train, X_test:\n    part['a'] = part.a.fillna(part.a.median())\nFIT; SCORE",
        SCALER
        + "pca = PCA(3); X_train = pca.fit_transform(scaler.transform(X_train)); X_test = pca.transform(X_test); FIT; SCORE",
        "model.fit(np.log(abs(X[:200])), y[:200]).score(X[200:], y[200:])",
        "model.fit(StandardScaler().fit_transform(X[:200]), y[:200]).score(X[200:], y[200:])",
    ],
    "scored_on_training_rows": [
        "model.fit(X, y).score(X, y)",
        "print((model.fit(X, y).predict(X) == y).mean())",
        "SPLIT; model.fit(X, y); SCORE",
        "SPLIT; model.fit(X_test, y_test); SCORE",
        "model.fit(X[:220], y[:220]).score(X[180:], y[180:])",
        FOLDS + "    model.fit(X, y)\n    SCORE",
        "line = LinearRegression().fit(X[:, 1:], X[:, 0]); r2_score(X[:, 0], line.predict(X[:, 1:]))",
    ],
    "auc_from_labels": [
        "SPLIT; FIT; roc_auc_score(y_test, model.predict(X_test))",
        "SPLIT; FIT; roc_curve(y_test, list(model.predict(X_test)))",
        "SPLIT; FIT; average_precision_score(y_test, model.predict_proba(X_test)[:, 1] > 0.5)",
        "roc_auc_score(y, cross_val_predict(model, X, y))",
        "cross_val_score(model, X, y, scoring=make_scorer(roc_auc_score))",
    ],
    "swapped_arguments": [
        "SPLIT; FIT; recall_score(model.predict(X_test), y_test)",
        "SPLIT; FIT; confusion_matrix(pd.Series(model.predict(X_test)), y_test)",
        "SPLIT; FIT; classification_report(y_pred=y_test, y_true=model.predict(X_test))",
        "y = X[:, 0] ** 2; model = LinearRegression(); SPLIT; FIT; r2_score(model.predict(X_test), y_test)",
    ],
    "chosen_on_test": [
        "SPLIT" + SWEEP,
        SEARCH + "print(search.fit(X, y).best_score_)",
        "print(max(cross_val_score(KNeighborsClassifier(k), X, y).mean() for k in (1, 5, 9)))",
        "SPLIT; FIT; p = model.predict_proba(X_test)[:, 1]; fpr, tpr, cuts = roc_curve(y_test, p); "
        "cut = cuts[np.argmax(tpr - fpr)]; f1_score(y_test, p >= cut)",
    ],
}
SOUND = [
    "REST",
    "REST; model.score(X_train, y_train); model.fit(X, y).score(X, y)",
    "picture = PCA(2).fit_transform(StandardScaler().fit_transform(X)); REST",
    "X = Normalizer().fit_transform(np.abs(X) ** 0.5); REST",
    "df['town'] = LabelEncoder().fit_transform(df.town); X = df.drop(columns='y'); REST",
    "X = pd.get_dummies(gappy.drop(columns='y').fillna({'a': 0, 'town': 'none'})); REST",
    "X = (X > 45).astype(int)[:, :3]; REST",
    "y = df.a > df.a.median(); X = df[columns[1:]]; REST",
    "X = df[columns]; table = X.corr(); centre = X.mean(); print(table, centre); X = X[['a', 'b']]; REST",
    SCALER + "X_train, X_test = scaler.transform(X_train), scaler.transform(X_test); FIT; SCORE",
    "SPLIT; m, s = X_train.mean(0), X_train.std(0); X_train, X_test = (X_train - m) / s, (X_test - m) / s; FIT; SCORE",
    FRAMES + "print(X.median()); m = X_train.median(); X_train, X_test = X_train.fillna(m), X_test.fillna(m); FIT; SCORE",
    FOLDS + "    s = MinMaxScaler().fit(X_train)\n    model.fit(s.transform(X_train), y_train).score(s.transform(X_test), y_test)",
    "SPLIT; low, high = X_train.min(0), X_train.max(0); X_train, X_test = (X_train - low) / (high - low), (X_test - low) / (high - low); FIT; SCORE",
    "df['past'] = df.groupby('town').y.transform(lambda s: s.shift().expanding().mean()).fillna(0); X = df[['a', 'past']]; REST",
    "X = np.clip(X, 30, 60) / 60; SPLIT; k = max(3, len(X) // 100); model = KNeighborsClassifier(k); FIT; SCORE",
    "rows = np.c_[X, y]; X_train, X_test, y_train, y_test = X[:150], X[150:220], y[:150], y[150:220]" + SWEEP + "print(np.mean(FIT.predict(rows[220:, :-1]) == rows[220:, -1]))",
    "SPLIT; votes = [KNeighborsClassifier(k).fit(X_train, y_train).predict(X_test) for k in (1, 5, 9)]; vote = sum(votes) > 1; print((vote == y_test).mean())",
    "X, y = np.vstack([rng.normal(size=(150, 5)), rng.normal(1, size=(150, 5))]), np.arange(300) > 149; REST",
    "SPLIT; FIT; confusion_matrix(model.predict(X_test), y_test).T",
    "df['n'], df['a'] = range(300), df.a.round().abs(); old, new = df[:200], df[200:].reset_index(); m = old.b.median(); "
    "model.fit(old[['a', 'b']].fillna(m), old.y).score(new[['a', 'b']], new.y)",
    "df['age'] = df.a.max() - df.a; X = df[['age', 'b']]; REST",
    "low, high = df.a.quantile([0.01, 0.99]); df = df[df.a.between(low, high)]; X, y = np.log1p(df[columns].abs()), df.y; REST",
    "gappy['a'] = gappy.a.round(-1); gappy['shown'] = gappy.a.fillna(gappy.a.median()); " + FRAMES + "m = X_train.a.median(); X_train, X_test = X_train.fillna(m), X_test.fillna(m); FIT; SCORE",
    "SPLIT; X_train = X_train + rng.normal(size=X_train.shape); FIT; SCORE; model.score(X_test * 2, y_test)",
    "model = DecisionTreeClassifier(); REST; model.predict(X_train); recall_score(y_train, np.ones(225, int))",
    "from sklearn.inspection import permutation_importance; REST; permutation_importance(DecisionTreeClassifier().fit(X, y), X, y)",
    "from sklearn.base import *\nclass Logs(TransformerMixin, BaseEstimator):\n    def fit(self, X, y=None):\n        self.width_ = X.shape[1]\n        return self\n"
    "    def transform(self, X):\n        return np.log1p(abs(X))\nX = Logs().fit_transform(X); REST",
    TEXTS + "model = make_pipeline(TfidfVectorizer(), model); REST",
    SMOTE + "SPLIT; X_train, y_train = SMOTE().fit_resample(X_train, y_train); FIT; SCORE",
    "SPLIT; X_train, y_train = resample(X_train, y_train, n_samples=400); FIT; SCORE",
    "SPLIT; FIT\nfor _ in range(5):\n    a, b = resample(X_test, y_test)\n    model.score(a, b)",
    "SPLIT; FIT; p = model.predict(X_test); accuracy_score(p, y_test); f1_score(p, y_test); recall_score(y_pred=p, y_true=y_test)",
    "model = DecisionTreeClassifier(); REST; roc_auc_score(y_test, model.predict_proba(X_test)[:, 1])",
    "X[:, 0] = y * 100; REST; recall_score(y_test, list(model.predict(X_test)))",
    "X, X_last, y, y_last = train_test_split(X, y); SPLIT" + SWEEP + "KNeighborsClassifier(5).fit(X, y).score(X_last, y_last)",
    SEARCH + "SPLIT; print(search.fit(X_train, y_train).best_score_, search.score(X_test, y_test))",
    SEARCH + "cross_val_score(search, X, y, cv=2); print(search.fit(X, y).best_score_)",
    "SPLIT\nfor n in (50, 100, 200):\n    model.fit(X_train[:n], y_train[:n]).score(X_test, y_test)",
    "SPLIT\nfor model in (DummyClassifier(), model, KNeighborsClassifier()):\n    FIT\n    SCORE",
]  # fmt: skip


@pytest.mark.parametrize(("kind", "code"), [(k, c) for k in MISTAKES for c in MISTAKES[k]])
def test_a_mistake_is_found_and_nothing_else(kind, code):
    report = audited(code)
    assert kinds(report.mistakes) == [kind]
    assert report.exit_code == 1


@pytest.mark.parametrize("code", SOUND)
def test_sound_work_is_followed_and_passes(code):
    report = audited(code)
    assert (report.mistakes, report.gaps) == ([], [])
