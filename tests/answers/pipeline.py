import copy

import numpy as np
import pandas as pd
from scipy.stats import ttest_ind
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.feature_selection import SelectKBest, chi2, f_classif
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import cross_val_predict, cross_val_score, cross_validate
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    RobustScaler,
    StandardScaler,
    scale,
)

from tests.answers import right, wrong


def several(exercise, rows):
    """Register one-line answers. A diagnosis of None marks a right one."""
    for place, (diagnosis, answer) in enumerate(rows):
        answer.__name__ = f"{diagnosis or 'right'}_{place}"
        (right(exercise) if diagnosis is None else wrong(exercise, diagnosis))(answer)


# build_pipeline ------------------------------------------------------------------------------
class OwnScaler(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.mean_, self.deviation_ = X.mean(axis=0), X.std(axis=0)
        return self

    def transform(self, X):
        return (X - self.mean_) / self.deviation_


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def logistic(*steps):
    return make_pipeline(*steps, LogisticRegression())


ONE_SCALER, ONE_PIPELINE = StandardScaler(), scaled(LogisticRegression())

several(
    "build_pipeline",
    [
        (None, lambda: scaled(LogisticRegression(max_iter=5000, random_state=3))),
        (None, lambda: scaled(LogisticRegression(solver="liblinear"))),
        (None, lambda: scaled(LogisticRegression(solver="saga"))),
        (None, lambda: scaled(LogisticRegression(solver="sag"))),
        (None, lambda: scaled(LogisticRegression(solver="newton-cholesky"))),
        (None, lambda: logistic(OwnScaler())),
        (None, lambda: logistic(make_pipeline(StandardScaler(copy=False)), "passthrough")),
        (None, lambda: logistic(StandardScaler()).set_output(transform="pandas")),
        (
            None,
            lambda: logistic(
                make_column_transformer((StandardScaler(), lambda X: [*range(len(X.T))]))
            ),
        ),
        (None, lambda: clone(ONE_PIPELINE)),
        ("not_a_pipeline", lambda: "banana"),
        ("not_a_pipeline", lambda: [StandardScaler(), LogisticRegression()]),
        ("not_a_pipeline", lambda: np.zeros(3)),
        ("not_a_pipeline", lambda: LogisticRegression()),
        ("steps_without_names", lambda: Pipeline([StandardScaler(), LogisticRegression()])),
        ("steps_wrapped", lambda: make_pipeline([StandardScaler(), LogisticRegression()])),
        ("class_for_instance", lambda: logistic(StandardScaler)),
        ("class_for_instance", lambda: scaled(LogisticRegression)),
        ("model_not_last", lambda: make_pipeline(LogisticRegression(), StandardScaler())),
        ("no_model", lambda: make_pipeline(StandardScaler())),
        ("shared_step", lambda: logistic(ONE_SCALER)),
        ("shared_step", lambda: ONE_PIPELINE),
        ("already_fitted", lambda: logistic(StandardScaler()).fit([[0], [1]], [0, 1])),
        ("no_scaling", lambda: logistic()),
        ("scales_each_batch", lambda: logistic(FunctionTransformer(scale))),
        ("not_standardised", lambda: logistic(MinMaxScaler())),
        ("not_standardised", lambda: logistic(RobustScaler())),
        ("not_standardised", lambda: logistic(StandardScaler(with_mean=False))),
        ("other_model", lambda: scaled(KNeighborsClassifier())),
        ("other_model", lambda: scaled(LinearRegression())),
        ("other_regularisation", lambda: scaled(LogisticRegression(C=0.9))),
        ("other_regularisation", lambda: scaled(LogisticRegression(C=1e6))),
        ("other_regularisation", lambda: scaled(LogisticRegressionCV(Cs=2, cv=2))),
        ("steps_not_in_a_list", lambda: Pipeline(("a", OwnScaler()), ("b", LogisticRegression()))),
        ("bad_step_names", lambda: Pipeline([("a", OwnScaler()), ("a", LogisticRegression())])),
        ("asks_for_data", lambda X, y: logistic(StandardScaler())),
    ],
)


# chain_predictions ---------------------------------------------------------------------------
@right("chain_predictions")
def two_passes_on_copies(transformers, model, X, y, new):
    fitted = []
    for step in transformers:
        fitted.append(clone(step).fit(X, y))
        X = fitted[-1].transform(X)
    model = clone(model).fit(X, y)
    for step in fitted:
        new = step.transform(new)
    return list(model.predict(new))


@right("chain_predictions")
def recursive(transformers, model, X, y, new):
    if not transformers:
        return pd.Series(model.fit(X, y=y).predict(new))
    step = copy.deepcopy(transformers[0]).fit(X=X, y=y)
    return recursive(transformers[1:], model, step.transform(X), y, step.transform(new))


@right("chain_predictions")
def stacked_but_honest(transformers, model, X, y, new):
    rows = np.vstack([X, new])
    for step in transformers:
        rows = step.fit(rows[: len(y)], y).transform(rows)
    model.fit(rows[: len(y)], y)
    return (model.predict([row])[0] for row in rows[len(y) :])


def looping(each_step):
    def answer(transformers, model, X, y, new):
        for step in transformers:
            X, new = each_step(step, X, y, new)
        return model.fit(X, y).predict(new)

    return answer


def fit_on_both(step, X, y, new):
    step.fit(np.vstack([X, new]), np.r_[y, np.zeros(len(new))])
    return step.transform(X), step.transform(new)


@wrong("chain_predictions", "needs_a_transformer")
def first_step_apart(transformers, model, X, y, new):
    X = transformers[0].fit_transform(X, y)
    return recursive(transformers[1:], model, X, y, transformers[0].transform(new))


several(
    "chain_predictions",
    [
        ("learns_from_new_rows", looping(fit_on_both)),
        ("predicts_training_rows", lambda ts, m, X, y, new: recursive(ts, m, X, y, X)),
        ("labels_not_passed", looping(lambda s, X, y, n: (s.fit_transform(X), s.transform(n)))),
        (
            "refits_on_new_rows",
            looping(lambda s, X, y, n: (s.fit_transform(X, y), s.fit_transform(n))),
        ),
        (
            "fitted_on_other_rows",
            looping(lambda s, X, y, n: (s.fit_transform(X, y), s.fit_transform(n, y))),
        ),
        ("used_unfitted", looping(lambda s, X, y, n: (s.transform(X), s.transform(n)))),
        ("wrong_kind_of_step", looping(lambda s, X, y, n: (s.fit_transform(X, y), s.predict(n)))),
        ("step_for_rows", looping(lambda s, X, y, n: (s.fit(X, y), s.transform(n)))),
        ("library_call", lambda ts, m, X, y, new: make_pipeline(*ts, m).fit(X, y).predict(new)),
    ],
)


# selection_cv_scores -------------------------------------------------------------------------
def selecting(k):
    return Pipeline([("k", SelectKBest(k=k)), ("m", LogisticRegression(max_iter=1000))])


def best_by_t_test(X, y, k):
    return np.argsort(np.abs(ttest_ind(X[y == 0], X[y == 1]).statistic))[::-1][:k]


@right("selection_cv_scores")
def own_loop_and_own_test(X, y, k, cv):
    for train, val in cv.split(X, y):
        kept = X[:, best_by_t_test(X[train], y[train], k)]
        yield np.mean(LogisticRegression().fit(kept[train], y[train]).predict(kept[val]) == y[val])


@right("selection_cv_scores")
def by_cross_validate(X, y, k, cv):
    folds = list(copy.deepcopy(cv).split(X=X, y=y))
    results = cross_validate(selecting(k), pd.DataFrame(X), y, cv=folds, n_jobs=-1)
    return pd.DataFrame(results)["test_score"]


@right("selection_cv_scores")
def from_pooled_predictions(X, y, k, cv):
    hits = cross_val_predict(selecting(k), X, y, cv=cv) == y
    return [hits[val].mean() for _, val in cv.split(X, y)]


@wrong("selection_cv_scores", "selects_on_all_rows")
def leak_in_numpy(X, y, k, cv):
    return cross_val_score(LogisticRegression(), X[:, best_by_t_test(X, y, k)], y, cv=cv)


@wrong("selection_cv_scores", "validation_labels_leak")
def leak_and_scaling(X, y, k, cv):
    return cross_val_score(scaled(LogisticRegression()), X[:, best_by_t_test(X, y, k)], y, cv=cv)


@wrong("selection_cv_scores", "validation_labels_leak")
def one_fit_for_all_folds(X, y, k, cv):
    model = selecting(k).fit(X, y)
    return [model.score(X[val], y[val]) for _, val in cv.split(X, y)]


@wrong("selection_cv_scores", "validation_labels_leak")
def scaled_model_on_all_rows(X, y, k, cv):
    for train, val in cv.split(X, y):
        kept = X[:, best_by_t_test(X[train], y[train], k)]
        yield scaled(LogisticRegression()).fit(kept, y).score(kept[val], y[val])


@wrong("selection_cv_scores", "columns_differ")
def validation_not_selected(X, y, k, cv):
    for train, val in cv.split(X, y):
        yield selecting(k).fit(X[train], y[train])[-1].score(X[val], y[val])


def scoring(build):
    return lambda X, y, k, cv: cross_val_score(build(k), X, y, cv=cv)


several(
    "selection_cv_scores",
    [
        ("cv_ignored", lambda X, y, k, cv: cross_val_score(selecting(k), X, y)),
        ("cv_ignored", lambda X, y, k, cv: cross_val_score(selecting(k), X, y, cv=cv.n_splits)),
        ("not_one_score_a_fold", lambda *given: from_pooled_predictions(*given)[:1]),
        ("wrong_shape", lambda *given: np.mean(from_pooled_predictions(*given))),
        ("error_rates", lambda *given: 1 - by_cross_validate(*given)),
        ("percent", lambda *given: 100 * by_cross_validate(*given)),
        ("scales_too", scoring(lambda k: logistic(StandardScaler(), SelectKBest(k=k)))),
        ("other_method", scoring(lambda k: selecting(k + 1))),
        ("other_method", scoring(lambda k: logistic(MinMaxScaler(), SelectKBest(k=k)))),
        ("rounded", lambda *given: by_cross_validate(*given).round(3)),
        ("step_is_a_class", scoring(lambda k: make_pipeline(SelectKBest(k=k), LogisticRegression))),
        ("selector_arguments", scoring(lambda k: logistic(SelectKBest(k)))),
        ("selector_arguments", scoring(lambda k: logistic(SelectKBest(f_classif, k)))),
        (
            "selector_not_first",
            lambda X, y, k, cv: make_pipeline(LogisticRegression(), SelectKBest(k=k)).fit(X, y),
        ),
        (
            "selector_not_first",
            scoring(lambda k: make_pipeline(LogisticRegression(), SelectKBest(k=k))),
        ),
        ("labels_missing", lambda X, y, k, cv: cross_val_score(selecting(k), X, y, cv=cv.split(X))),
        ("chi_squared", scoring(lambda k: logistic(SelectKBest(chi2, k=k)))),
    ],
)


# with_neighbours -----------------------------------------------------------------------------
@right("with_neighbours")
def deep_copy_and_attribute(pipeline, k):
    other = copy.deepcopy(pipeline)
    other[-1].n_neighbors = k
    return other


@right("with_neighbours")
def rebuilt_from_clones(pipeline, k):
    steps = [(name, type(step)(**step.get_params())) for name, step in pipeline.steps]
    steps[-1][1].set_params(n_neighbors=k)
    return Pipeline(steps)


@wrong("with_neighbours", "earlier_step_set")
def address_looked_up(pipeline, k):
    keys = [key for key in pipeline.get_params() if key.endswith("__n_neighbors")]
    return clone(pipeline).set_params(**dict.fromkeys(keys, k))


def set_last(pipeline, k):
    pipeline[-1].set_params(n_neighbors=k)
    return pipeline


def fitted_on_nothing(pipeline):
    return pipeline.fit([[0], [1]], [0, 1])


several(
    "with_neighbours",
    [
        ("returns_no_pipeline", lambda p, k: clone(p)[-1].set_params(n_neighbors=k)),
        ("no_copy", lambda p, k: set_last(p, k)),
        ("shallow_copy", lambda p, k: set_last(copy.copy(p), k)),
        ("original_changed", lambda p, k: clone(set_last(p, k))),
        ("copy_fitted", lambda p, k: fitted_on_nothing(set_last(clone(p), k))),
        ("neighbours_not_set", lambda p, k: clone(p)),
        (
            "other_settings_lost",
            lambda p, k: clone(p).set_params(**{p.steps[-1][0]: KNeighborsClassifier(k)}),
        ),
        ("no_step_prefix", lambda p, k: clone(p).set_params(n_neighbors=k)),
        ("no_step_prefix", lambda p, k: clone(p).set_params(model_n_neighbors=k)),
        ("step_name_assumed", lambda p, k: clone(p).set_params(model__n_neighbors=k)),
        ("step_name_assumed", lambda p, k: clone(p).named_steps["knn"]),
        ("not_the_last_step", lambda p, k: clone(p)[0].set_params(n_neighbors=k)),
        ("pair_for_step", lambda p, k: clone(p).steps[-1].set_params(n_neighbors=k)),
        ("dict_not_unpacked", lambda p, k: clone(p).set_params({"model__n_neighbors": k})),
    ],
)


# mixed_preprocessor --------------------------------------------------------------------------
def median():
    return SimpleImputer(strategy="median")


def commonest():
    return SimpleImputer(strategy="most_frequent")


def one_hot(**settings):
    return OneHotEncoder(handle_unknown="ignore", **settings)


def routed(numbers=None, categories=None, **settings):
    def answer(numeric, categorical):
        return make_column_transformer(
            (clone(make_pipeline(*categories or [commonest(), one_hot()])), categorical),
            (clone(make_pipeline(*numbers or [median(), StandardScaler()])), numeric),
            **settings,
        )

    return answer


@right("mixed_preprocessor")
def a_route_for_each_column(numeric, categorical):
    routes = [(c, make_pipeline(median(), StandardScaler()), [c]) for c in numeric[::-1]]
    routes += [(c, make_pipeline(commonest(), one_hot()), [c]) for c in categorical]
    return make_pipeline(ColumnTransformer(routes, sparse_threshold=1))


@right("mixed_preprocessor")
def in_pandas(numeric, categorical):
    class Prepare(TransformerMixin, BaseEstimator):
        def fit(self, X, y=None):
            self.fill_ = {**X[numeric].median(), **X[categorical].mode().iloc[0]}
            self.seen_ = X.fillna(self.fill_)
            return self

        def transform(self, X):
            X, seen = X.fillna(self.fill_), self.seen_
            flags = {f"{c}={v}": X[c] == v for c in categorical for v in seen[c].unique()}
            return ((X[numeric] - seen[numeric].mean()) / seen[numeric].std(ddof=0)).assign(**flags)

    return Prepare()


@wrong("mixed_preprocessor", "side_by_side")
def three_entries(numeric, categorical):
    text = make_pipeline(commonest(), one_hot())
    return make_column_transformer(
        (median(), numeric), (StandardScaler(), numeric), (text, categorical)
    )


@wrong("mixed_preprocessor", "preprocessor_fitted")
def fitted_already(numeric, categorical):
    return routed()(numeric, categorical).fit(pd.DataFrame(1, [0, 1], numeric + categorical))


ordinal = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
several(
    "mixed_preprocessor",
    [
        (None, routed()),
        (None, routed(categories=[commonest(), one_hot(sparse_output=False, dtype=int)])),
        ("keeps_other_columns", routed(remainder="passthrough")),
        ("route_holds_a_class", lambda n, c: ColumnTransformer([("n", StandardScaler, n)])),
        ("gaps_remain", routed([StandardScaler()])),
        ("numbers_not_scaled", routed([median()])),
        ("numeric_route_differs", routed([median(), MinMaxScaler()])),
        ("numeric_route_differs", routed([commonest(), StandardScaler()])),
        ("not_one_hot", routed(categories=[commonest(), ordinal])),
        ("gap_as_category", routed(categories=[one_hot()])),
        ("category_dropped", routed(categories=[commonest(), one_hot(drop="first")])),
        ("unknown_category", routed(categories=[commonest(), OneHotEncoder()])),
        ("text_as_numbers", routed(categories=[median(), one_hot()])),
        ("columns_assumed", lambda n, c: routed()(["age", "weight"], ["clinic"])),
        ("entries_misshapen", lambda n, c: ColumnTransformer([(median(), n), (one_hot(), c)])),
        ("not_a_transformer", lambda n, c: logistic(routed()(n, c))),
    ],
)


# make_clipper --------------------------------------------------------------------------------
class Clipper(TransformerMixin, BaseEstimator):
    def __init__(self, share):
        self.share = share

    def limits(self, X):
        return np.percentile(X, [100 * self.share, 100 - 100 * self.share], axis=0)

    def fit(self, X, y=None):
        self.rows_ = np.array(X)
        return self

    def transform(self, X):
        low, high = self.limits(self.rows_)
        return np.minimum(np.maximum(X, low), high)


class PandasClipper(Clipper):
    def fit(self, X, y=None):
        self.low, self.high = (pd.DataFrame(X).quantile(q) for q in (self.share, 1 - self.share))
        return self

    def transform(self, X):
        return pd.DataFrame(X).clip(self.low, self.high, axis=1)


class LoopClipper(Clipper):
    def transform(self, X):
        low, high = self.limits(self.rows_)
        return [[sorted(three)[1] for three in zip(low, row, high)] for row in X]


class NoLabels(Clipper):
    def fit(self, X):
        return super().fit(X)


def variant(**methods):
    return lambda share: type("Variant", (Clipper,), methods)(share)


def fit_without_return(self, X, y=None):
    self.rows_ = X


def fit_on_the_class(self, X, y=None):
    type(self).rows_ = X
    return self


def fit_only_once(self, X, y=None):
    self.rows_ = getattr(self, "rows_", X)
    return self


def renaming_init(self, fraction):
    self.share = fraction


def clip_by_lost_limits(self, X):
    return np.clip(X, self.low, self.high)


def clip_in_place(self, X):
    return np.clip(X, *self.limits(self.rows_), out=X)


@wrong("make_clipper", "returns_the_class")
def class_returned(share):
    class Bare(Clipper):
        def fit(self, X, y=None):
            self.limits_ = np.quantile(X, [self.share, 1 - self.share], axis=0)
            return self

    return Bare


several(
    "make_clipper",
    [
        (None, lambda share: Clipper(share)),
        (None, lambda share: PandasClipper(share)),
        (None, lambda share: LoopClipper(share)),
        ("fit_returns_nothing", variant(fit=fit_without_return)),
        ("cannot_be_cloned", variant(__init__=renaming_init)),
        ("limits_shared", variant(fit=fit_on_the_class)),
        ("remembers_old_rows", variant(fit=fit_only_once)),
        ("learns_in_transform", variant(transform=lambda s, X: np.clip(X, *s.limits(X)))),
        (
            "learns_from_both",
            variant(transform=lambda s, X: np.clip(X, *s.limits(np.r_[X, s.rows_]))),
        ),
        ("one_limit_for_all", variant(limits=lambda s, X: np.quantile(X, [s.share, 1 - s.share]))),
        ("nothing_clipped", variant(transform=lambda s, X: X)),
        ("returns_training_rows", variant(transform=lambda s, X: s.rows_)),
        ("limits_swapped", variant(limits=lambda s, X: Clipper.limits(s, X)[::-1])),
        ("other_limits", variant(limits=lambda s, X: (X.min(axis=0), X.max(axis=0)))),
        ("limits_not_kept", variant(transform=clip_by_lost_limits)),
        ("fit_takes_no_labels", lambda share: NoLabels(share)),
        ("changes_input", variant(transform=clip_in_place)),
    ],
)
