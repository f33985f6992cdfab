"""Chapter 9 answers, model-labelled, written without sight of the known mistakes."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.metrics import auc, roc_auc_score, roc_curve
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler, TargetEncoder
from sklearn.tree import DecisionTreeClassifier

from tests.answers import right, wrong


def _either_way(y, values):
    score = roc_auc_score(y, values)
    return max(score, 1 - score)


@wrong("lone_column_auc", "zero_as_missing")
def drops_zeros_with_the_gaps(values, y):
    keep = np.nan_to_num(values) != 0
    return _either_way(y[keep], values[keep])


@wrong("lone_column_auc", "column_thresholded")
def cuts_at_the_median(values, y):
    keep = ~np.isnan(values)
    return _either_way(y[keep], values[keep] > np.median(values[keep]))


@wrong("lone_column_auc", "labels_cut_to_length")
def trims_the_labels_to_length(values, y):
    known = values[~np.isnan(values)]
    return _either_way(y[: len(known)], known)


@wrong("lone_column_auc", "worse_direction")
def takes_direction_from_correlation(values, y):
    keep = ~np.isnan(values)
    sign = 1 if np.corrcoef(values[keep], y[keep])[0, 1] >= 0 else -1
    return roc_auc_score(y[keep], sign * values[keep])


@wrong("lone_column_auc", "rows_reversed")
def reverses_the_rows_for_low_first(values, y):
    keep = ~np.isnan(values)
    return max(roc_auc_score(y[keep], values[keep]), roc_auc_score(y[keep], values[keep][::-1]))


@wrong("lone_column_auc", "rounded")
def rounds_to_two_places(values, y):
    keep = ~np.isnan(values)
    return round(_either_way(y[keep], values[keep]), 2)


@wrong("lone_column_auc", "ties_not_halved")
def gives_ties_nothing(values, y):
    late, prompt = values[(y == 1) & ~np.isnan(values)], values[(y == 0) & ~np.isnan(values)]
    return max((late[:, None] > prompt).mean(), (late[:, None] < prompt).mean())


@right("lone_column_auc")
def from_ranks(values, y):
    table = pd.DataFrame({"value": values, "y": y}).dropna()
    ranks = table["value"].rank().groupby(table["y"]).mean()
    return 0.5 + abs(ranks[1] - ranks[0]) / len(table)


@right("lone_column_auc")
def gaps_weigh_nothing(values, y):
    weights = np.isfinite(values).astype(float)
    return max(roc_auc_score(y, s * np.nan_to_num(values), sample_weight=weights) for s in (1, -1))


@right("lone_column_auc")
def each_class_as_positive(values, y):
    keep = pd.notna(values)
    return max(auc(*roc_curve(y[keep], values[keep], pos_label=label)[:2]) for label in (0, 1))


LATE_COLUMNS = ["dep_delay", "air_time"]


@wrong("known_at_departure", "drops_weather")
def drops_gappy_columns_too(flights):
    return flights.drop(columns=LATE_COLUMNS).dropna(axis=1)


@wrong("known_at_departure", "keeps_departure_delay")
def blanks_the_late_columns(flights):
    return flights.assign(dep_delay=np.nan, air_time=np.nan)


@wrong("known_at_departure", "drops_weather")
def drops_the_rain(flights):
    return flights.drop(columns=[*LATE_COLUMNS, "precip"])


@wrong("known_at_departure", "keeps_departure_delay")
def loses_the_first_drop(flights):
    result = flights.drop(columns="dep_delay")
    result = flights.drop(columns="air_time")
    return result


@wrong("known_at_departure", "table_altered")
def keeps_flights_that_left_on_time(flights):
    return flights[flights["dep_delay"] <= 0].drop(columns=LATE_COLUMNS)


@wrong("known_at_departure", "no_return")
def drops_in_place_on_a_copy(flights):
    return flights.copy().drop(columns=LATE_COLUMNS, inplace=True)


@wrong("known_at_departure", "table_altered")
def sorts_by_time(flights):
    return flights.drop(columns=LATE_COLUMNS).sort_values("scheduled")


@right("known_at_departure")
def by_difference(flights):
    return flights[flights.columns.difference(LATE_COLUMNS)]


@right("known_at_departure")
def by_pattern(flights):
    return flights.filter(regex="^(?!dep_|air_)")


@right("known_at_departure")
def rebuilt_from_columns(flights):
    return pd.DataFrame({name: flights[name] for name in flights if name not in LATE_COLUMNS})


@wrong("seen_day_share", "days_among_positions")
def looks_for_days_among_positions(days, folds):
    return [np.mean([days[row] in train for row in val]) for train, val in folds]


@wrong("seen_day_share", "days_over_rows")
def shared_days_over_rows(days, folds):
    return [len(set(days[train]) & set(days[val])) / len(val) for train, val in folds]


@wrong("seen_day_share", "days_carried_over")
def remembers_earlier_folds(days, folds):
    seen, shares = set(), []
    for train, val in folds:
        seen.update(days[train])
        shares.append(np.mean([day in seen for day in days[val]]))
    return shares


@wrong("seen_day_share", "pairs_counted")
def counts_matching_pairs(days, folds):
    return [(days[val][:, None] == days[train]).sum() / len(val) for train, val in folds]


@wrong("seen_day_share", "earlier_as_seen")
def up_to_the_last_training_day(days, folds):
    return [np.mean(days[val] <= days[train].max()) for train, val in folds]


@wrong("seen_day_share", "positions_compared")
def gives_isin_a_set(days, folds):
    return [np.isin(days[val], set(days[train])).mean() for train, val in folds]


@wrong("seen_day_share", "count_carried_over")
def never_resets_the_count(days, folds):
    count, shares = 0, []
    for train, val in folds:
        count += np.isin(days[val], days[train]).sum()
        shares.append(count / len(val))
    return shares


@right("seen_day_share")
def by_merging(days, folds):
    shares = []
    for train, val in folds:
        seen = pd.DataFrame({"day": days[train]}).drop_duplicates()
        shares.append(len(pd.DataFrame({"day": days[val]}).merge(seen)) / len(val))
    return tuple(shares)


@right("seen_day_share")
def by_counting_each_day(days, folds):
    codes = np.unique(days, return_inverse=True)[1]
    return np.array(
        [(np.bincount(codes[t], minlength=len(days))[codes[v]] > 0).mean() for t, v in folds]
    )


@right("seen_day_share")
def one_minus_the_new(days, folds):
    return [1 - sum(day not in set(days[t]) for day in days[v]) / len(v) for t, v in folds]


def _rows(mask):
    return np.flatnonzero(mask)


@wrong("forward_month_folds", "repeats_kept")
def sorts_without_dropping_repeats(months, n_folds):
    return [(_rows(months < m), _rows(months == m)) for m in np.sort(months)[-n_folds:]]


@wrong("forward_month_folds", "order_of_a_set")
def trusts_a_set_to_sort(months, n_folds):
    return [(_rows(months < m), _rows(months == m)) for m in list(set(months))[-n_folds:]]


@wrong("forward_month_folds", "tuples_from_where")
def keeps_the_tuples_from_where(months, n_folds):
    return [(np.where(months < m), np.where(months == m)) for m in np.unique(months)[-n_folds:]]


@wrong("forward_month_folds", "history_cut_short")
def leaves_a_month_between(months, n_folds):
    return [(_rows(months < m - 1), _rows(months == m)) for m in np.unique(months)[-n_folds:]]


@wrong("forward_month_folds", "not_the_latest_months")
def stops_before_the_last_month(months, n_folds):
    return [(_rows(months < m), _rows(months == m)) for m in np.unique(months)[-n_folds - 1 : -1]]


@wrong("forward_month_folds", "trains_on_top_rows")
def trains_on_the_rows_above(months, n_folds):
    latest = np.unique(months)[-n_folds:]
    return [(np.arange(_rows(months == m)[0]), _rows(months == m)) for m in latest]


@wrong("forward_month_folds", "not_the_latest_months")
def picks_the_busiest_months(months, n_folds):
    picked = sorted(pd.Series(months).value_counts().index[:n_folds])
    return [(_rows(months < m), _rows(months == m)) for m in picked]


@right("forward_month_folds")
def splits_the_distinct_months(months, n_folds):
    distinct = np.unique(months)
    return [
        (_rows(np.isin(months, distinct[:i])), _rows(months == distinct[i]))
        for i in range(len(distinct) - n_folds, len(distinct))
    ]


@right("forward_month_folds")
def grows_the_past(months, n_folds):
    past, folds = [], []
    for _, rows in sorted(pd.Series(months).groupby(months).indices.items()):
        folds.append([list(past), list(rows)])
        past.extend(rows)
    return folds[-n_folds:]


@right("forward_month_folds")
def by_dense_rank(months, n_folds):
    age = pd.Series(months).rank(method="dense", ascending=False)
    return tuple((age.index[age > k], age.index[age == k]) for k in range(n_folds, 0, -1))


def _rates(carriers, late):
    return pd.Series(late).groupby(carriers).mean()


@wrong("carrier_baseline", "zero_as_unseen")
def takes_a_zero_rate_for_missing(carriers, late, new_carriers):
    rates = _rates(carriers, late).to_dict()
    return [rates.get(code) or late.mean() for code in new_carriers]


@wrong("carrier_baseline", "no_fallback")
def fills_with_the_mean_of_the_scores(carriers, late, new_carriers):
    scores = pd.Series(new_carriers).map(_rates(carriers, late))
    return scores.fillna(scores.mean())


@wrong("carrier_baseline", "rates_as_decisions")
def keeps_each_airlines_last_label(carriers, late, new_carriers):
    rates = dict(zip(carriers, late, strict=True))
    return [rates.get(code, late.mean()) for code in new_carriers]


@wrong("carrier_baseline", "no_fallback")
def looks_up_by_sorted_position(carriers, late, new_carriers):
    rates = _rates(carriers, late)
    places = np.searchsorted(rates.index.to_numpy(), new_carriers).clip(max=len(rates) - 1)
    return rates.to_numpy()[places]


@wrong("carrier_baseline", "late_counts")
def divides_by_all_flights(carriers, late, new_carriers):
    return [
        (late * (carriers == code)).mean() if code in carriers else late.mean()
        for code in new_carriers
    ]


@wrong("carrier_baseline", "rates_smoothed")
def smooths_with_a_target_encoder(carriers, late, new_carriers):
    encoder = TargetEncoder(target_type="binary").fit(carriers.reshape(-1, 1), late)
    return encoder.transform(new_carriers.reshape(-1, 1)).ravel()


@wrong("carrier_baseline", "new_carriers_lost")
def loses_new_airlines_in_a_merge(carriers, late, new_carriers):
    rates = _rates(carriers, late).rename("rate")
    return pd.DataFrame({"code": new_carriers}).merge(rates, left_on="code", right_index=True).rate


@right("carrier_baseline")
def by_a_table_of_matches(carriers, late, new_carriers):
    same = new_carriers[:, None] == carriers
    same[~same.any(axis=1)] = True
    return same @ late / same.sum(axis=1)


@right("carrier_baseline")
def by_an_unsmoothed_encoder(carriers, late, new_carriers):
    encoder = TargetEncoder(target_type="continuous", smooth=0).fit(carriers.reshape(-1, 1), late)
    return encoder.transform(new_carriers.reshape(-1, 1)).ravel()


@right("carrier_baseline")
def by_crosstab(carriers, late, new_carriers):
    table = pd.crosstab(carriers, late, normalize="index", margins=True)
    rates = table.get(1, 1 - table.get(0, 0))
    return [rates.get(code, rates["All"]) for code in new_carriers]


NUMBERS = ["hour", "humid", "wind_speed", "precip", "visib"]


def _model(numbers=NUMBERS, last=None, feature=None):
    prepare = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["carrier"]),
        (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
    )
    steps = [prepare, LogisticRegression() if last is None else last]
    if feature is not None:
        steps.insert(0, FunctionTransformer(lambda X: X.assign(extra=feature(X))))
    return make_pipeline(*steps)


def _with(feature):
    return _model([*NUMBERS, "extra"], feature=feature)


@wrong("flights_hand_in", "uses_departure_delay")
def selects_every_number():
    return _model(make_column_selector(dtype_include="number")), 0.68


@wrong("flights_hand_in", "uses_air_time")
def works_out_the_speed():
    return _with(lambda X: X["distance"] / X["air_time"]), 0.68


@wrong("flights_hand_in", "uses_later_weather")
def uses_the_days_worst_visibility():
    return _with(lambda X: X.groupby(["month", "day"])["visib"].transform("min")), 0.68


@wrong("flights_hand_in", "uses_later_weather")
def fills_pressure_from_the_next_row():
    return _with(lambda X: X["pressure"].bfill()), 0.68


@wrong("flights_hand_in", "uses_departure_delay")
def uses_the_previous_flights_delay():
    return _with(lambda X: X.groupby("origin")["dep_delay"].shift()), 0.68


@wrong("flights_hand_in", "no_better_than_baseline")
def grows_one_deep_tree():
    return _model(last=DecisionTreeClassifier(random_state=0)), 0.55


@wrong("flights_hand_in", "optimistic_forecast")
def forecasts_the_accuracy():
    return _model(), 0.78


@wrong("flights_hand_in", "wrong_shape")
def forecasts_a_range():
    return _model(), (0.64, 0.72)


@wrong("flights_hand_in", "no_scores")
def ends_in_a_regression():
    return _model(last=LinearRegression()), 0.68


@wrong("flights_hand_in", "rows_dropped")
def drops_rows_with_gaps():
    return make_pipeline(FunctionTransformer(lambda X: X.dropna()), _model()), 0.68


@wrong("flights_hand_in", "columns_differ")
def makes_dummies_for_each_table():
    dummies = FunctionTransformer(lambda X: pd.get_dummies(X[["dest", "carrier", "hour"]]))
    return make_pipeline(dummies, RidgeClassifier()), 0.66


# First labelled wrong. The codes are useless, but the model keeps every rule of the task.
@right("flights_hand_in")
def numbers_categories_for_each_table():
    return _with(lambda X: pd.factorize(X["dest"])[0]), 0.68


@wrong("flights_hand_in", "column_made_outside")
def names_a_feature_made_outside():
    return _model([*NUMBERS, "is_evening"]), 0.68


@right("flights_hand_in")
def searches_inside():
    grid = {"ridgeclassifier__alpha": [1, 100]}
    model = _model(last=RidgeClassifier())
    return GridSearchCV(model, grid, cv=TimeSeriesSplit(2), scoring="roc_auc"), np.float32(0.67)


@right("flights_hand_in")
def has_only_a_decision_function():
    return [_model(last=RidgeClassifier()), 0.66]


@right("flights_hand_in")
def uses_earlier_weather():
    return _with(lambda X: X.groupby("origin")["pressure"].ffill()), 0.67


class _Wrapped(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.model_ = _model().fit(X, y)
        return self

    def predict_proba(self, X):
        return self.model_.predict_proba(X)


@right("flights_hand_in")
def is_a_class_of_its_own():
    return _Wrapped(), 0.67
