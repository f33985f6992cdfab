"""A second model-labelled set, on the fixed exercises, written without sight of the checks."""

from bisect import bisect_left, bisect_right
from collections import Counter, namedtuple
from fractions import Fraction
from itertools import groupby, pairwise, product

import numpy as np
import pandas as pd
from scipy.stats import rankdata, ttest_ind
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import SelectKBest, SelectPercentile, f_classif
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.metrics import auc, roc_auc_score, roc_curve
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score, cross_validate
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    Normalizer,
    RobustScaler,
    StandardScaler,
)

from tests.answers import right, wrong

SHARED_STEPS = [("scale", StandardScaler()), ("model", LogisticRegression())]


@wrong("build_pipeline", "not_standardised")
def bp_normalizer():
    return make_pipeline(Normalizer(), LogisticRegression())


@wrong("build_pipeline", "class_for_instance")
def bp_classes_not_instances():
    return Pipeline([("scale", StandardScaler), ("model", LogisticRegression)])


@wrong("build_pipeline", "steps_wrapped")
def bp_make_pipeline_given_list():
    return make_pipeline([StandardScaler(), LogisticRegression()])


@wrong("build_pipeline", "scales_each_batch")
def bp_stateless_numpy_scaling():
    return make_pipeline(
        FunctionTransformer(lambda X: (X - X.mean(axis=0)) / X.std(axis=0)), LogisticRegression()
    )


@wrong("build_pipeline", "shared_step")
def bp_copied_list_shared_steps():
    return Pipeline(SHARED_STEPS.copy())


@wrong("build_pipeline", "not_standardised")
def bp_robust():
    return make_pipeline(RobustScaler(), LogisticRegression(max_iter=1000))


@wrong("build_pipeline", "other_regularisation")
def bp_cv_regularisation():
    return make_pipeline(StandardScaler(), LogisticRegressionCV())


@wrong("build_pipeline", "not_standardised")
def bp_no_centering():
    return make_pipeline(StandardScaler(with_mean=False), LogisticRegression())


@right("build_pipeline")
def bp_two_scalers():
    return make_pipeline(
        StandardScaler(with_std=False), StandardScaler(with_mean=False), LogisticRegression()
    )


@wrong("build_pipeline", "")
def bp_column_transformer():
    return Pipeline(
        [
            ("prep", ColumnTransformer([("all", StandardScaler(), slice(None))])),
            ("lr", LogisticRegression(max_iter=5000, random_state=3)),
        ]
    )


@right("build_pipeline")
def bp_own_scaler():
    class Z(TransformerMixin, BaseEstimator):
        def fit(self, X, y=None):
            self.m_, self.s_ = np.mean(X, axis=0), np.std(X, axis=0)
            self.s_ = np.where(self.s_ == 0, 1, self.s_)
            return self

        def transform(self, X):
            return (X - self.m_) / self.s_

    return make_pipeline(Z(), LogisticRegression())


@right("build_pipeline")
def bp_nested_pandas():
    return make_pipeline(
        make_pipeline(SimpleImputer(), StandardScaler()), "passthrough", LogisticRegression()
    ).set_output(transform="pandas")


@right("build_pipeline")
def bp_cloned_template():
    return clone(Pipeline(SHARED_STEPS)).set_params(model__solver="newton-cg")


@wrong("selection_cv_scores", "selects_on_all_rows")
def sel_numpy_corr_leak(X, y, k, cv):
    r = np.array([abs(np.corrcoef(col, y)[0, 1]) for col in X.T])
    return cross_val_score(LogisticRegression(), X[:, np.argsort(r)[-k:]], y, cv=cv)


@wrong("selection_cv_scores", "selects_on_all_rows")
def sel_pandas_leak(X, y, k, cv):
    keep = pd.Series(f_classif(X, y)[0]).nlargest(k).index
    return cross_val_score(make_pipeline(LogisticRegression()), pd.DataFrame(X)[keep], y, cv=cv)


@wrong("selection_cv_scores", "selector_refitted")
def sel_refit_on_validation(X, y, k, cv):
    out = []
    for a, b in cv.split(X, y):
        s = SelectKBest(k=k)
        m = LogisticRegression().fit(s.fit_transform(X[a], y[a]), y[a])
        out.append(m.score(s.fit_transform(X[b], y[b]), y[b]))
    return out


@wrong("selection_cv_scores", "selects_once")
def sel_first_fold_selector(X, y, k, cv):
    out, s = [], None
    for a, b in cv.split(X, y):
        if s is None:
            s = SelectKBest(k=k).fit(X[a], y[a])
        out.append(LogisticRegression().fit(s.transform(X[a]), y[a]).score(s.transform(X[b]), y[b]))
    return out


@wrong("selection_cv_scores", "worst_features")
def sel_worst_columns(X, y, k, cv):
    out = []
    for a, b in cv.split(X, y):
        c = np.argsort(f_classif(X[a], y[a])[0])[:k]
        out.append(LogisticRegression().fit(X[a][:, c], y[a]).score(X[b][:, c], y[b]))
    return out


@wrong("selection_cv_scores", "k_as_percent")
def sel_percentile(X, y, k, cv):
    return cross_val_score(
        make_pipeline(SelectPercentile(f_classif, percentile=k), LogisticRegression()), X, y, cv=cv
    )


@wrong("selection_cv_scores", "cv_ignored")
def sel_fold_count_only(X, y, k, cv):
    return cross_val_score(
        make_pipeline(SelectKBest(k=k), LogisticRegression()), X, y, cv=cv.get_n_splits()
    )


@wrong("selection_cv_scores", "other_method")
def sel_mean_difference(X, y, k, cv):
    out = []
    for a, b in cv.split(X, y):
        c = np.argsort(-abs(X[a][y[a] == 1].mean(0) - X[a][y[a] == 0].mean(0)))[:k]
        out.append(LogisticRegression().fit(X[a][:, c], y[a]).score(X[b][:, c], y[b]))
    return out


@right("selection_cv_scores")
def sel_generator_ttest(X, y, k, cv):
    for a, b in cv.split(X, y):
        c = np.argsort(-(ttest_ind(X[a][y[a] == 1], X[a][y[a] == 0]).statistic ** 2))[:k]
        yield np.mean(LogisticRegression().fit(X[a][:, c], y[a]).predict(X[b][:, c]) == y[b])


@right("selection_cv_scores")
def sel_parallel_series(X, y, k, cv):
    return pd.DataFrame(
        cross_validate(
            make_pipeline(SelectKBest(k=k), LogisticRegression()),
            X,
            y,
            cv=cv,
            n_jobs=2,
            return_train_score=True,
        )
    )["test_score"]


@right("selection_cv_scores")
def sel_grid_of_one(X, y, k, cv):
    g = GridSearchCV(
        make_pipeline(SelectKBest(), LogisticRegression()),
        {"selectkbest__k": [k]},
        cv=cv,
        refit=False,
    ).fit(X, y)
    return tuple(g.cv_results_[f"split{i}_test_score"][0] for i in range(g.n_splits_))


@right("selection_cv_scores")
def sel_pandas_corrwith(X, y, k, cv):
    df, t, out = pd.DataFrame(X), pd.Series(y), []
    for a, b in cv.split(df, t):
        c = df.iloc[a].corrwith(t.iloc[a]).abs().nlargest(k).index
        out.append(
            LogisticRegression().fit(df.iloc[a][c], t.iloc[a]).score(df.iloc[b][c], t.iloc[b])
        )
    return out


@right("selection_cv_scores")
def sel_transform_all_rows(X, y, k, cv):
    out = []
    for a, b in cv.split(X, y):
        Z = SelectKBest(k=k).fit(X[a], y[a]).transform(X)
        out.append((LogisticRegression().fit(Z[a], y[a]).predict(Z) == y)[b].mean())
    return out


@wrong("confusion_counts", "errors_swapped")
def cc_loop_swapped_errors(y_true, y_pred, pos_label=1):
    tn = fp = fn = tp = 0
    for t, p in zip(y_true, y_pred):
        if t == pos_label:
            if p == t:
                tp += 1
            else:
                fp += 1
        elif p == t:
            tn += 1
        else:
            fn += 1
    return tn, fp, fn, tp


@wrong("confusion_counts", "positives_first")
def cc_product_textbook(y_true, y_pred, pos_label=1):
    c = Counter(zip(y_true == pos_label, y_pred == pos_label))
    return [c[k] for k in product([True, False], repeat=2)]


@wrong("confusion_counts", "table_shrinks")
def cc_crosstab(y_true, y_pred, pos_label=1):
    return tuple(pd.crosstab(y_true == pos_label, y_pred == pos_label).to_numpy().ravel())


@wrong("confusion_counts", "wrong_shape")
def cc_bincount_short(y_true, y_pred, pos_label=1):
    return np.bincount(2 * (y_true == pos_label) + (y_pred == pos_label))


@wrong("confusion_counts", "needs_zero_and_one")
def cc_one_minus_label(y_true, y_pred, pos_label=1):
    neg = 1 - pos_label
    return [
        np.sum((y_true == a) & (y_pred == b)) for a in (neg, pos_label) for b in (neg, pos_label)
    ]


@wrong("confusion_counts", "labels_from_data")
def cc_negative_from_truth(y_true, y_pred, pos_label=1):
    neg = next((v for v in y_true if v != pos_label), None)
    return [
        np.sum((y_true == a) & (y_pred == b)) for a in (neg, pos_label) for b in (neg, pos_label)
    ]


@wrong("confusion_counts", "half_uses_pos_label")
def cc_negative_is_zero(y_true, y_pred, pos_label=1):
    c = Counter(zip(y_true, y_pred))
    return c[0, 0], c[0, pos_label], c[pos_label, 0], c[pos_label, pos_label]


@wrong("confusion_counts", "length_of_a_tuple")
def cc_len_of_where(y_true, y_pred, pos_label=1):
    t, p = y_true == pos_label, y_pred == pos_label
    return (
        len(np.where(~t & ~p)),
        len(np.where(~t & p)),
        len(np.where(t & ~p)),
        len(np.where(t & p)),
    )


@right("confusion_counts")
def cc_namedtuple(y_true, y_pred, pos_label=1):
    c = Counter(zip(y_true == pos_label, y_pred == pos_label))
    return namedtuple("Counts", "tn fp fn tp")(*(c[k] for k in product([False, True], repeat=2)))


@right("confusion_counts")
def cc_generator(y_true, y_pred, pos_label=1):
    return (
        sum((t == pos_label) == a and (p == pos_label) == b for t, p in zip(y_true, y_pred))
        for a in (0, 1)
        for b in (0, 1)
    )


@right("confusion_counts")
def cc_series(y_true, y_pred, pos_label=1):
    names = np.array(["tn", "fp", "fn", "tp"])
    return (
        pd.Series(names[2 * (y_true == pos_label) + (y_pred == pos_label)])
        .value_counts()
        .reindex(names, fill_value=0)
    )


@right("confusion_counts")
def cc_float_matmul(y_true, y_pred, pos_label=1):
    def hot(v):
        return np.eye(2)[(v == pos_label).astype(int)]

    return (hot(y_true).T @ hot(y_pred)).ravel()


@right("confusion_counts")
def cc_dict_values(y_true, y_pred, pos_label=1):
    confusion_matrix = dict(tn=0, fp=0, fn=0, tp=0)
    for t, p in zip(y_true, y_pred):
        confusion_matrix[("t" if t == p else "f") + ("p" if p == pos_label else "n")] += 1
    return confusion_matrix.values()


@wrong("specificity_of", "share_of_cleared")
def sp_pandas_npv(y_true, y_pred, pos_label=1):
    d = pd.DataFrame({"t": y_true, "p": y_pred})
    return (d[d.p != pos_label].t != pos_label).mean()


@wrong("specificity_of", "fpr_for_specificity")
def sp_fpr(y_true, y_pred, pos_label=1):
    return np.mean([p == pos_label for t, p in zip(y_true, y_pred) if t != pos_label])


@wrong("specificity_of", "tn_over_all_rows")
def sp_over_all(y_true, y_pred, pos_label=1):
    return np.mean((y_true != pos_label) & (y_pred != pos_label))


@wrong("specificity_of", "")
def sp_one_minus_fp_share(y_true, y_pred, pos_label=1):
    return 1 - np.mean((y_true != pos_label) & (y_pred == pos_label))


@wrong("specificity_of", "all_cleared_on_top")
def sp_ratio_of_margins(y_true, y_pred, pos_label=1):
    return np.sum(y_pred != pos_label) / np.sum(y_true != pos_label)


@wrong("specificity_of", "rounded")
def sp_rounded(y_true, y_pred, pos_label=1):
    return round(float(np.mean(y_pred[y_true != pos_label] != pos_label)), 3)


@wrong("specificity_of", "assumes_zero_and_one")
def sp_not_label(y_true, y_pred, pos_label=1):
    neg = 0 if pos_label == 1 else 1
    return np.sum((y_true == neg) & (y_pred == neg)) / np.sum(y_true == neg)


@wrong("specificity_of", "no_brackets")
def sp_missing_brackets(y_true, y_pred, pos_label=1):
    tn = np.sum((y_true != pos_label) & (y_pred != pos_label))
    fp = np.sum((y_true != pos_label) & (y_pred == pos_label))
    return tn / tn + fp


@right("specificity_of")
def sp_fraction(y_true, y_pred, pos_label=1):
    hits = [bool(t == p) for t, p in zip(y_true, y_pred) if t != pos_label]
    return Fraction(sum(hits), len(hits))


@right("specificity_of")
def sp_groupby(y_true, y_pred, pos_label=1):
    return pd.Series(y_true == y_pred).groupby(y_true != pos_label).mean().loc[True]


@right("specificity_of")
def sp_weighted(y_true, y_pred, pos_label=1):
    return 1 - np.average(y_pred == pos_label, weights=y_true != pos_label)


@right("specificity_of")
def sp_sets(y_true, y_pred, pos_label=1):
    def negatives(v):
        return {i for i, x in enumerate(v) if x != pos_label}

    return len(negatives(y_true) & negatives(y_pred)) / len(negatives(y_true))


@right("specificity_of")
def sp_float32(y_true, y_pred, pos_label=1):
    return (y_pred != pos_label).astype(np.float32)[y_true != pos_label].mean()


@wrong("precision_of", "recall_for_precision")
def pr_loop_recall(y_true, y_pred, pos_label=1):
    hits = [p == t for t, p in zip(y_true, y_pred) if t == pos_label]
    return sum(hits) / len(hits) if hits else 0


@wrong("precision_of", "nan_when_nothing_flagged")
def pr_pandas_nan(y_true, y_pred, pos_label=1):
    return pd.Series(y_true == pos_label)[y_pred == pos_label].mean()


@wrong("precision_of", "nan_when_nothing_flagged")
def pr_try_except_numpy(y_true, y_pred, pos_label=1):
    try:
        return np.sum((y_true == pos_label) & (y_pred == pos_label)) / np.sum(y_pred == pos_label)
    except ZeroDivisionError:
        return 0


@wrong("precision_of", "guard_too_wide")
def pr_guard_on_fp(y_true, y_pred, pos_label=1):
    tp = np.sum((y_true == pos_label) & (y_pred == pos_label))
    fp = np.sum((y_true != pos_label) & (y_pred == pos_label))
    return 0 if tp == 0 or fp == 0 else tp / (tp + fp)


@wrong("precision_of", "guard_too_wide")
def pr_guard_any(y_true, y_pred, pos_label=1):
    if not any(y_pred):
        return 0
    return np.sum((y_true == pos_label) & (y_pred == pos_label)) / max(
        1, np.sum(y_pred == pos_label)
    )


@wrong("precision_of", "all_right_on_top")
def pr_all_correct_on_top(y_true, y_pred, pos_label=1):
    n = np.sum(y_pred == pos_label)
    return np.sum(y_true == y_pred) / n if n else 0


@wrong("precision_of", "tp_over_another_count")
def pr_plus_one(y_true, y_pred, pos_label=1):
    return np.sum((y_true == pos_label) & (y_pred == pos_label)) / (np.sum(y_pred == pos_label) + 1)


@wrong("precision_of", "half_uses_pos_label")
def pr_half_uses_label(y_true, y_pred, pos_label=1):
    chosen = y_true[y_pred == pos_label]
    return chosen.mean() if len(chosen) else 0


@right("precision_of")
def pr_fraction(y_true, y_pred, pos_label=1):
    chosen = y_true[y_pred == pos_label].tolist()
    return Fraction(chosen.count(pos_label), len(chosen) or 1)


@right("precision_of")
def pr_value_counts(y_true, y_pred, pos_label=1):
    return (
        pd.Series(y_true[y_pred == pos_label])
        .value_counts(normalize=True)
        .to_dict()
        .get(pos_label, 0)
    )


@right("precision_of")
def pr_zero_dim(y_true, y_pred, pos_label=1):
    n = np.sum(y_pred == pos_label)
    return np.divide(
        np.sum(y_true[y_pred == pos_label] == pos_label), n, out=np.zeros(()), where=n > 0
    )


@right("precision_of")
def pr_nan_to_num(y_true, y_pred, pos_label=1):
    return np.nan_to_num(np.mean(y_true[y_pred == pos_label] == pos_label))


@right("precision_of")
def pr_running_mean(y_true, y_pred, pos_label=1):
    mean = 0
    for n, t in enumerate(y_true[y_pred == pos_label], 1):
        mean += (int(t == pos_label) - mean) / n
    return mean


@wrong("cv_auc", "auc_of_hard_labels")
def ca_thresholded(model, X, y, cv):
    return [
        roc_auc_score(y[b], model.fit(X[a], y[a]).predict_proba(X[b]).argmax(1))
        for a, b in cv.split(X, y)
    ]


@wrong("cv_auc", "fitted_on_all_rows")
def ca_fit_once(model, X, y, cv):
    p = pd.Series(model.fit(X, y).predict_proba(X)[:, 1])
    return [roc_auc_score(y[b], p.iloc[b]) for _, b in cv.split(X, y)]


@wrong("cv_auc", "confidence_for_score")
def ca_max_probability(model, X, y, cv):
    return [
        roc_auc_score(y[b], model.fit(X[a], y[a]).predict_proba(X[b]).max(1))
        for a, b in cv.split(X, y)
    ]


@wrong("cv_auc", "roles_swapped")
def ca_swapped_indices(model, X, y, cv):
    return [
        roc_auc_score(y[b], clone(model).fit(X[a], y[a]).predict_proba(X[b])[:, 1])
        for b, a in cv.split(X, y)
    ]


@wrong("cv_auc", "scaled_before_folds")
def ca_numpy_scale_leak(model, X, y, cv):
    return cross_val_score(model, (X - X.mean(0)) / X.std(0), y, cv=cv, scoring="roc_auc")


@wrong("cv_auc", "folds_accumulate")
def ca_cumulative(model, X, y, cv):
    ys, ps, out = [], [], []
    for a, b in cv.split(X, y):
        ys.extend(y[b])
        ps.extend(clone(model).fit(X[a], y[a]).predict_proba(X[b])[:, 1])
        out.append(roc_auc_score(ys, ps))
    return out


@wrong("cv_auc", "no_decision_function")
def ca_decision_function(model, X, y, cv):
    return [
        roc_auc_score(y[b], clone(model).fit(X[a], y[a]).decision_function(X[b]))
        for a, b in cv.split(X, y)
    ]


@wrong("cv_auc", "low_areas_flipped")
def ca_flips_low(model, X, y, cv):
    s = cross_val_score(model, X, y, cv=cv, scoring="roc_auc")
    return np.maximum(s, 1 - s)


@right("cv_auc")
def ca_oof_then_split(model, X, y, cv):
    folds = list(cv.split(X, y))
    p = cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]
    return tuple(roc_auc_score(y[b], p[b]) for _, b in folds)


@right("cv_auc")
def ca_parallel_series(model, X, y, cv):
    return pd.Series(
        cross_validate(model, X, y, cv=cv, scoring={"a": "roc_auc", "b": "accuracy"}, n_jobs=2)[
            "test_a"
        ]
    ).rename(lambda i: f"fold {i + 1}")


@right("cv_auc")
def ca_pairs(model, X, y, cv):
    out = []
    for a, b in cv.split(X, y):
        p = clone(model).fit(X[a], y[a]).predict_proba(X)[b, 1]
        out.append((np.sign(np.subtract.outer(p[y[b] == 1], p[y[b] == 0])).mean() + 1) / 2)
    return out


@right("cv_auc")
def ca_class_zero(model, X, y, cv):
    return [
        auc(*roc_curve(y[b], model.fit(X[a], y[a]).predict_proba(X[b])[:, 0], pos_label=0)[:2])
        for a, b in cv.split(X, y)
    ]


@right("cv_auc")
def ca_grid_of_none(model, X, y, cv):
    g = GridSearchCV(model, {}, scoring="roc_auc", cv=cv).fit(X, y)
    return [g.cv_results_[f"split{i}_test_score"][0] for i in range(g.n_splits_)]


@wrong("roc_points", "point_per_row")
def rp_pandas_per_row(y_true, scores):
    d = pd.DataFrame({"y": y_true, "s": scores}).sort_values("s", ascending=False)
    return [0, *((1 - d.y).cumsum() / (1 - d.y).sum())], [0, *(d.y.cumsum() / d.y.sum())]


@wrong("roc_points", "first_of_tie")
def rp_keep_first_of_tie(y_true, scores):
    d = pd.DataFrame({"y": y_true, "s": scores}).sort_values("s", ascending=False)
    d["t"], d["f"] = d.y.cumsum() / d.y.sum(), (1 - d.y).cumsum() / (1 - d.y).sum()
    d = d.drop_duplicates("s")
    return [0, *d.f], [0, *d.t]


@wrong("roc_points", "never_flags_all")
def rp_strict(y_true, scores):
    ts = [np.inf, *sorted(set(scores), reverse=True)]
    return [np.mean(scores[y_true == 0] > t) for t in ts], [
        np.mean(scores[y_true == 1] > t) for t in ts
    ]


@wrong("roc_points", "starts_at_one")
def rp_top_threshold_101(y_true, scores):
    ts = [1.01, *np.unique(scores)[::-1]]
    return [np.mean(scores[y_true == 0] >= t) for t in ts], [
        np.mean(scores[y_true == 1] >= t) for t in ts
    ]


@wrong("roc_points", "missing_points")
def rp_rounded_scores(y_true, scores):
    s = np.round(scores, 6)
    ts = [np.inf, *np.unique(s)[::-1]]
    return [np.mean(s[y_true == 0] >= t) for t in ts], [np.mean(s[y_true == 1] >= t) for t in ts]


@wrong("roc_points", "out_of_order")
def rp_set_after_sort(y_true, scores):
    ts = [np.inf, *set(sorted(scores, reverse=True))]
    return [np.mean(scores[y_true == 0] >= t) for t in ts], [
        np.mean(scores[y_true == 1] >= t) for t in ts
    ]


@wrong("roc_points", "not_sorted")
def rp_labels_not_sorted(y_true, scores):
    s = np.sort(scores)[::-1]
    last = np.r_[s[1:] != s[:-1], True]
    return np.r_[0, np.cumsum(1 - y_true)[last] / np.sum(1 - y_true)], np.r_[
        0, np.cumsum(y_true)[last] / y_true.sum()
    ]


@wrong("roc_points", "tied_rows_lost")
def rp_dict_loses_ties(y_true, scores):
    label = dict(zip(scores, y_true))
    ys = np.array([label[s] for s in sorted(label, reverse=True)])
    return np.r_[0, np.cumsum(1 - ys) / np.sum(1 - y_true)], np.r_[0, np.cumsum(ys) / y_true.sum()]


@right("roc_points")
def rp_crosstab(y_true, scores):
    t = pd.crosstab(scores, y_true, normalize="columns").iloc[::-1].cumsum()
    t = pd.concat([pd.DataFrame({0: [0.0], 1: [0.0]}, index=[np.inf]), t])
    return t[0], t[1]


@right("roc_points")
def rp_zip(y_true, scores):
    return zip(
        *[
            (np.mean(scores[y_true == 0] >= t), np.mean(scores[y_true == 1] >= t))
            for t in [np.inf, *np.unique(scores)[::-1]]
        ]
    )


@right("roc_points")
def rp_matrix(y_true, scores):
    flagged = scores >= np.r_[np.inf, np.unique(scores)[::-1]][:, None]
    return np.vstack([flagged[:, y_true == c].mean(1) for c in (0, 1)])


@right("roc_points")
def rp_fractions(y_true, scores):
    n, curves = Counter(y_true.tolist()), [[Fraction(0)], [Fraction(0)]]
    for _, rows in groupby(sorted(zip(scores, y_true), reverse=True), key=lambda r: r[0]):
        c = Counter(int(r[1]) for r in rows)
        for k in (0, 1):
            curves[k].append(curves[k][-1] + Fraction(c[k], n[k]))
    return curves


@right("roc_points")
def rp_strict_with_end(y_true, scores):
    ts = [*np.unique(scores)[::-1], -np.inf]
    return tuple(
        1 - np.searchsorted(np.sort(scores[y_true == c]), ts, side="right") / np.sum(y_true == c)
        for c in (0, 1)
    )


@wrong("auc_trapezoid", "right_rectangles")
def at_right_rectangles(fpr, tpr):
    return (pd.Series(fpr).diff() * pd.Series(tpr)).sum()


@wrong("auc_trapezoid", "triangles_only")
def at_triangles_only(fpr, tpr):
    return np.sum(np.diff(fpr) * np.diff(tpr)) / 2


@wrong("auc_trapezoid", "equal_widths")
def at_even_widths(fpr, tpr):
    return np.mean([(a + b) / 2 for a, b in pairwise(tpr)])


@wrong("auc_trapezoid", "other_height_halved")
def at_brackets(fpr, tpr):
    return sum((fpr[i + 1] - fpr[i]) * (tpr[i] + tpr[i + 1] / 2) for i in range(len(fpr) - 1))


@wrong("auc_trapezoid", "wraps_round")
def at_wraps(fpr, tpr):
    return sum((fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2 for i in range(len(fpr)))


@wrong("auc_trapezoid", "upright_steps_lost")
def at_unique_fpr(fpr, tpr):
    s = pd.Series(tpr).groupby(np.asarray(fpr)).max()
    return np.sum(np.diff(s.index) * (s.values[1:] + s.values[:-1]) / 2)


@wrong("auc_trapezoid", "last_segment_lost")
def at_drops_last(fpr, tpr):
    return sum((fpr[i] - fpr[i - 1]) * (tpr[i] + tpr[i - 1]) / 2 for i in range(1, len(fpr) - 1))


@wrong("auc_trapezoid", "")
def at_interp_grid(fpr, tpr):
    return np.interp(np.linspace(0, 1, 1001), fpr, tpr).mean()


@right("auc_trapezoid")
def at_shoelace(fpr, tpr):
    x, y = np.r_[fpr, 1], np.r_[tpr, 0]
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@right("auc_trapezoid")
def at_rolling(fpr, tpr):
    return (pd.Series(fpr).diff() * pd.Series(tpr).rolling(2).mean()).sum()


@right("auc_trapezoid")
def at_complement(fpr, tpr):
    return 1 - np.diff(tpr) @ np.convolve(fpr, [0.5, 0.5], "valid")


@right("auc_trapezoid")
def at_own_helper(fpr, tpr):
    def trapezoid(p, q):
        return (q[0] - p[0]) * (p[1] + q[1]) / 2

    return sum(trapezoid(*pq) for pq in pairwise(zip(fpr, tpr)))


@right("auc_trapezoid")
def at_fractions(fpr, tpr):
    pts = [(Fraction(float(x)), Fraction(float(y))) for x, y in zip(fpr, tpr)]
    return sum((c - a) * b + (c - a) * (d - b) / 2 for (a, b), (c, d) in pairwise(pts))


@wrong("auc_by_pairs", "ties_left_out")
def ap_ties_dropped(y_true, scores):
    d = np.subtract.outer(scores[y_true == 1], scores[y_true == 0])
    return np.sum(d > 0) / np.sum(d != 0)


@wrong("auc_by_pairs", "zipped")
def ap_zip(y_true, scores):
    return np.mean(
        [
            1 if p > n else 0.5 if p == n else 0
            for p, n in zip(scores[y_true == 1], scores[y_true == 0])
        ]
    )


@wrong("auc_by_pairs", "tie_counted_twice")
def ap_tie_counted_twice(y_true, scores):
    d = pd.DataFrame({"p": scores[y_true == 1]}).merge(
        pd.DataFrame({"n": scores[y_true == 0]}), how="cross"
    )
    return (d.p >= d.n).mean() + 0.5 * (d.p == d.n).mean()


@wrong("auc_by_pairs", "ties_mishandled")
def ap_ordinal_ranks(y_true, scores):
    r, p, n = scores.argsort().argsort() + 1, y_true.sum(), np.sum(y_true == 0)
    return (r[y_true == 1].sum() - p * (p + 1) / 2) / (p * n)


@wrong("auc_by_pairs", "close_as_tied")
def ap_isclose(y_true, scores):
    return np.mean(
        [
            0.5 if np.isclose(p, n) else float(p > n)
            for p, n in product(scores[y_true == 1], scores[y_true == 0])
        ]
    )


@wrong("auc_by_pairs", "positive_row_first")
def ap_upper_triangle(y_true, scores):
    wins = pairs = 0
    for i in range(len(scores)):
        for j in range(i + 1, len(scores)):
            if y_true[i] == 1 and y_true[j] == 0:
                pairs += 1
                wins += (scores[i] > scores[j]) + 0.5 * (scores[i] == scores[j])
    return wins / pairs


@wrong("auc_by_pairs", "ties_mishandled")
def ap_tie_once_per_positive(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true == 0]
    return sum(np.sum(p > neg) + (0.5 if p in neg else 0) for p in pos) / (len(pos) * len(neg))


@wrong("auc_by_pairs", "")
def ap_sampled(y_true, scores):
    rng = np.random.default_rng(0)
    p, n = rng.choice(scores[y_true == 1], 10000), rng.choice(scores[y_true == 0], 10000)
    return np.mean((p > n) + 0.5 * (p == n))


@right("auc_by_pairs")
def ap_rankdata(y_true, scores):
    p, n = np.sum(y_true == 1), np.sum(y_true == 0)
    return (rankdata(scores)[y_true == 1].sum() - p * (p + 1) / 2) / (p * n)


@right("auc_by_pairs")
def ap_bisect_fraction(y_true, scores):
    pos, neg = scores[y_true == 1], sorted(scores[y_true == 0])
    return Fraction(
        sum(bisect_left(neg, p) + bisect_right(neg, p) for p in pos), 2 * len(pos) * len(neg)
    )


@right("auc_by_pairs")
def ap_crosstab(y_true, scores):
    t = pd.crosstab(scores, y_true, normalize="columns")
    return t[1] @ (t[0].cumsum() - t[0] / 2)


@right("auc_by_pairs")
def ap_heaviside(y_true, scores):
    return np.heaviside(np.subtract.outer(scores[y_true == 1], scores[y_true == 0]), 0.5).mean()


@right("auc_by_pairs")
def ap_mean_rank_gap(y_true, scores):
    m = pd.Series(scores).rank(pct=True).groupby(y_true).mean()
    return 0.5 + m[1] - m[0]
