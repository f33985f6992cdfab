"""Sound analyses pass on data whose rows are easy to mistake for one another."""

import pytest

from tests.audit.support import audited

SEEDS = 0, 4, 8, 15, 16, 35, 75, 90, 119  # each has misled a rule
TABLE = """
rng = np.random.default_rng({seed}); n = int(rng.choice([60, 150, 400])); cut = int(n * rng.choice([0.5, 0.75]))
forms = [np.arange(n), np.arange(n) % 7, rng.integers(2, size=n), rng.integers(18, 70, size=n), rng.poisson(1, n),
    rng.normal(size=n), rng.normal(20, 3, n).round(1), np.sort(rng.random(n)).round(2), np.ones(n), rng.integers(17, size=n) / 16,
    rng.choice(rng.random(25), n), np.repeat(rng.normal(size=n), 5)[:n]]
X = pd.DataFrame(np.column_stack([forms[k] for k in rng.choice(len(forms), rng.integers(1, 6))])).add_prefix("c").astype(float)
y = rng.permutation(n) % 2; model = DecisionTreeClassifier(max_depth=3)
"""
SPLITS = [
    "SPLIT",
    "X_train, X_test, y_train, y_test = X[:cut], X[cut:].reset_index(drop=True), y[:cut], y[cut:]",
    "at = rng.permutation(n); X_train, X_test = (pd.DataFrame(X.values[part]) for part in (at[:cut], at[cut:])); y_train, y_test = y[at[:cut]], y[at[cut:]]",
]
STEPS = [
    "X_train, X_test = X_train.values, X_test.values",
    "s = MinMaxScaler().fit(X_train); X_train, X_test = s.transform(X_train), s.transform(X_test)",
    "m, s = X_train.mean(), X_train.std() + 1; X_train, X_test = (X_train - m) / s, (X_test - m) / s",
    "a, b = X_train.values.min(0), X_train.values.max(0) + 1e-9; X_train, X_test = (X_train.values - a) / (b - a), (X_test.values - a) / (b - a)",
    "shown = StandardScaler().fit_transform(X); X_train, X_test = np.log1p(X_train.abs()), np.log1p(X_test.abs())",
]


@pytest.mark.slow
@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("split", SPLITS)
def test_no_false_alarm(split, step):
    for seed in SEEDS:
        code = f"{TABLE.format(seed=seed)}{split}; {step}; FIT; SCORE"
        assert audited(code).mistakes == [], seed
