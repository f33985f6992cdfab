"""What a finding says: its lines, counts, replayed score and lesson, and what is worth a look."""

import re
from pathlib import Path

import pytest

from course_utils.auditing.report import LESSONS, as_html, as_text
from course_utils.language import speaking
from tests.audit.support import START, audited, execute, kinds, written_out

NOISE = "X, y = pd.DataFrame(rng.normal(size=(60, 200))), rng.permutation(np.arange(60) % 2); "
FOLDED = "score = cross_val_score({}, X, y, cv=3).mean()".format
TESTED = "SPLIT; score = {}.fit(X_train, y_train).score(X_test, y_test)".format
NEAREST = "model = KNeighborsClassifier(); "
# A flawed analysis, and the same one as it should be. Each ends with its `score`.
PAIRS = [
    (
        NOISE + "X = SelectKBest(k=8).fit_transform(X, y); " + FOLDED("model"),
        NOISE + FOLDED("make_pipeline(SelectKBest(k=8), model)"),
    ),
    (
        NOISE + "X = X.loc[:, SelectKBest(k=8).fit(X, y).get_support()]; " + FOLDED("model"),
        NOISE + FOLDED("make_pipeline(SelectKBest(k=8), model)"),
    ),
    (
        NOISE + "X = X[X.corrwith(pd.Series(y)).abs().nlargest(8).index]; " + FOLDED("model"),
        NOISE + FOLDED("make_pipeline(SelectKBest(k=8), model)"),
    ),
    (
        NEAREST + "X = (X - X.min(0)) / (X.max(0) - X.min(0)); " + TESTED("model"),
        NEAREST + TESTED("make_pipeline(MinMaxScaler(), model)"),
    ),
    (
        NEAREST + "X = gappy[columns].fillna(gappy[columns].mean()); " + FOLDED("model"),
        NEAREST + "X = gappy[columns]; " + FOLDED("make_pipeline(SimpleImputer(), model)"),
    ),
    (
        "g = rng.integers(120, size=300); X = df[['a']].assign(g=df.groupby(g).y.transform('mean')); "
        "score = model.fit(X[:200], y[:200]).score(X[200:], y[200:])",
        "g = pd.Series(rng.integers(120, size=300)); means = df[:200].groupby(g).y.mean(); "
        "X = df[['a']].assign(g=g.map(means).fillna(y[:200].mean())); "
        "score = model.fit(X[:200], y[:200]).score(X[200:], y[200:])",
    ),
    (
        NEAREST + "SPLIT; model.fit(StandardScaler().fit_transform(X_train), y_train); "
        "score = model.score(X_test, y_test)",
        NEAREST + TESTED("make_pipeline(StandardScaler(), model)"),
    ),
    (NEAREST + "SPLIT; score = model.fit(X, y).score(X_test, y_test)", NEAREST + TESTED("model")),
    (
        "SPLIT; FIT; score = roc_auc_score(y_test, model.predict(X_test))",
        "SPLIT; FIT; score = roc_auc_score(y_test, model.predict_proba(X_test)[:, 1])",
    ),
    (
        "SPLIT; FIT; score = recall_score(model.predict(X_test), y_test)",
        "SPLIT; FIT; score = recall_score(y_test, model.predict(X_test))",
    ),
]


@pytest.mark.parametrize("pair", PAIRS)
def test_the_replay_gives_the_scores_that_the_two_analyses_really_get(pair):
    real = [execute(START + written_out(code), {})["score"] for code in pair]
    [finding] = audited(pair[0]).mistakes
    assert finding.scores[1:] == pytest.approx(real)


@pytest.mark.parametrize(
    "code",
    [
        "df['a'] = df.a.clip(*df.a.quantile([0.1, 0.9])); X = df[columns]; REST",
        "X, y = StandardScaler().fit_transform(X[:, 1:]), np.log(X[:, 0]); model = LinearRegression(); "
        "SPLIT; FIT; r2_score(np.exp(y_test), np.exp(model.predict(X_test)))",
    ],
)
def test_what_cannot_be_replayed_gets_no_second_score(code):
    [finding] = audited(code).mistakes
    assert finding.scores is None


def test_a_finding_gives_lines_counts_mend_and_lesson():
    code = "X = StandardScaler().fit_transform(X); REST"
    text = as_text(report := audited(code))
    for part in (
        "300 rows, and 75 of them",
        "line 1:  X = StandardScaler().fit_transform(X)",
        "line 4:  print(accuracy_score(",
        "make_pipeline(StandardScaler(), model)",
        "chapter 3",
    ):
        assert part in text
    assert "75 of its 300 rows" in as_html(report)
    with speaking("zh-TW"):
        prose = re.sub(r"`.*?`|:  .*|\(\w+\)", "", as_text(audited(code)))
    assert not re.search("[a-z]{3}", prose)


@pytest.mark.parametrize(("chapter", "section"), LESSONS.values())
def test_each_lesson_exists(chapter, section):
    [file] = (Path(__file__).parents[2] / "solutions").glob(f"{chapter:02}_*.py")
    assert f"# {section}\n" in file.read_text("utf-8")


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        ("telling_column", "X[:, 2] = y + rng.random(300) / 2; REST"),
        ("duplicates", "X = X.round(-1)[:, :2] + y[:, None] * (X[:, 2:3] > 40) * 20; REST"),
        ("identifier", "df['patient_id'] = rng.integers(40, size=300); REST"),
        ("shuffled_dates", "df['day'] = pd.date_range('2020-01-01', periods=300); REST"),
        ("baseline", "X, y = np.r_[X, X + 1], rng.random(600) < 0.1; REST"),
        ("small_test", "X, y = X[:48], y[:48]; REST"),
        ("compared", "for k in (1, 5, 9):\n    cross_val_score(KNeighborsClassifier(k), X, y)"),
    ],
)
def test_worth_a_look_is_no_mistake(kind, code):
    report = audited(code)
    assert kinds(report.looks) == [kind]
    assert report.exit_code == 0


def test_a_score_from_an_unknown_model_is_no_pass():
    report = audited("REST; roc_auc_score(y, X[:, 0])")
    assert report.exit_code == 2
    assert [place.line for place in report.gaps[0].places] == [4]
