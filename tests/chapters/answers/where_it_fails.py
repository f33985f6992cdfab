"""Model-labelled answers, as learners might write them."""

import math
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
from scipy.stats import binom, binomtest, chi2
from sklearn.metrics import roc_auc_score

from tests.chapters.answers import right, wrong


# auc_by_group -------------------------------------------------------------------------------------
def area_or(missing, y, s):
    return roc_auc_score(y, s) if 0 < y.sum() < len(y) else missing


@right("auc_by_group")
def with_groupby(y, s, g):
    table = pd.DataFrame({"y": y, "s": s})
    return [area_or(np.nan, part["y"], part["s"]) for _, part in table.groupby(g)]


@right("auc_by_group")
def by_pairs(y, s, g):
    areas = []
    for name in sorted(set(g)):
        wins = [a > b for a in s[(g == name) & (y == 1)] for b in s[(g == name) & (y == 0)]]
        ties = [a == b for a in s[(g == name) & (y == 1)] for b in s[(g == name) & (y == 0)]]
        areas.append((sum(wins) + sum(ties) / 2) / len(wins) if wins else float("nan"))
    return np.array(areas)


@wrong("auc_by_group", "group_left_out")
def skips_one_class(y, s, g):
    return [area for area in by_pairs(y, s, g) if not np.isnan(area)]


@wrong("auc_by_group", "number_for_one_class")
def a_half_for_one_class(y, s, g):
    return [area_or(0.5, y[g == name], s[g == name]) for name in np.unique(g)]


@wrong("auc_by_group", "out_of_order")
def sorts_the_areas(y, s, g):
    return np.sort(by_pairs(y, s, g))


@wrong("auc_by_group", "not_one_a_group")
def returns_in_the_loop(y, s, g):
    return by_pairs(y, s, g)[:1]


@wrong("auc_by_group", "nan_for_both_classes")
def wants_three_classes(y, s, g):
    return [area if len(set(y)) > 2 else np.nan for area in by_pairs(y, s, g)]


@wrong("auc_by_group", "scores_first")
def scores_then_labels(y, s, g):
    return [roc_auc_score(s[g == name], y[g == name]) for name in np.unique(g)]


@wrong("auc_by_group", "one_array_picked")
def all_the_scores(y, s, g):
    return [roc_auc_score(y[g == name], s) for name in np.unique(g)]


@wrong("auc_by_group", "and_on_arrays")
def if_on_labels(y, s, g):
    return [np.nan if y[g == name] == 1 else s.mean() for name in np.unique(g)]


@wrong("auc_by_group", "pandas_on_arrays")
def unique_as_a_method(y, s, g):
    return [area_or(np.nan, y[g == name], s[g == name]) for name in g.unique()]


@wrong("auc_by_group", "wrong_shape")
def a_dict_of_areas(y, s, g):
    return dict(zip(np.unique(g), by_pairs(y, s, g)))


# second_look --------------------------------------------------------------------------------------
def suspect(g, c, choosing, least, measure="mean"):
    record = pd.Series(c[choosing]).groupby(g[choosing]).agg(["size", measure])
    return record.query("size >= @least")[measure].idxmin()


@right("second_look")
def with_pandas(g, c, fresh, min_rows):
    worst = suspect(g, c, ~fresh, min_rows)
    return worst, c[fresh][g[fresh] == worst].mean()


@right("second_look")
def with_dicts(g, c, fresh, min_rows):
    old, new = defaultdict(list), defaultdict(list)
    for name, hit, is_fresh in zip(g, c, fresh):
        (new if is_fresh else old)[name].append(hit)
    _, worst = min((np.mean(hits), name) for name, hits in old.items() if len(hits) >= min_rows)
    return [str(worst), sum(new[worst]) / len(new[worst])]


@wrong("second_look", "judged_on_choosing_rows")
def old_accuracy(g, c, fresh, min_rows):
    worst = suspect(g, c, ~fresh, min_rows)
    return worst, c[(g == worst) & ~fresh].mean()


@wrong("second_look", "judged_on_all_rows")
def whole_accuracy(g, c, fresh, min_rows):
    worst = suspect(g, c, ~fresh, min_rows)
    return worst, c[g == worst].mean()


@wrong("second_look", "fresh_rows_choose")
def only_the_size_mended(g, c, fresh, min_rows):
    worst = suspect(g, c, g == g, min_rows)
    return worst, c[(g == worst) & fresh].mean()


@wrong("second_look", "roles_swapped")
def fresh_rows_choose_alone(g, c, fresh, min_rows):
    worst = suspect(g, c, fresh, min(min_rows, 3))
    return worst, c[(g == worst) & ~fresh].mean()


@wrong("second_look", "small_group_chosen")
def a_fixed_least_size(g, c, fresh, min_rows):
    worst = suspect(g, c, ~fresh, min(min_rows, 2))
    return worst, c[(g == worst) & fresh].mean()


@wrong("second_look", "other_accuracy")
def over_all_fresh_rows(g, c, fresh, min_rows):
    return suspect(g, c, ~fresh, min_rows), c[fresh].mean()


@wrong("second_look", "not_the_lowest")
def most_errors(g, c, fresh, min_rows):
    worst = suspect(g, c - 1, ~fresh, min_rows, "sum")
    return worst, c[(g == worst) & fresh].mean()


@wrong("second_look", "masks_differ")
def masks_twice(g, c, fresh, min_rows):
    worst = suspect(g, c, ~fresh, min_rows)
    return worst, c[fresh][g == worst].mean()


@wrong("second_look", "and_on_arrays")
def not_fresh(g, c, fresh, min_rows):
    return suspect(g, c, not fresh, min_rows), 0


@wrong("second_look", "pandas_on_arrays")
def value_counts_of_an_array(g, c, fresh, min_rows):
    return g.value_counts(), c[fresh], min_rows


# surest_errors ------------------------------------------------------------------------------------
def ranked(y, p, threshold):
    missed = [i for i in range(len(y)) if int(p[i] >= threshold) != y[i]]
    return sorted(missed, key=lambda i: -abs(y[i] - p[i]))


@right("surest_errors")
def sorts_a_list(y, p, threshold, k):
    return ranked(y, p, threshold)[:k]


@right("surest_errors")
def with_nlargest(y, p, threshold, k):
    return pd.Series(np.abs(y - p))[(p >= threshold) != y].nlargest(k).index


@wrong("surest_errors", "more_than_k")
def one_more(y, p, threshold, k):
    return ranked(y, p, threshold)[: k + 1]


@wrong("surest_errors", "fewer_than_k")
def one_fewer(y, p, threshold, k):
    return ranked(y, p, threshold)[: k - 1]


@wrong("surest_errors", "out_of_order")
def in_file_order(y, p, threshold, k):
    return sorted(ranked(y, p, threshold)[:k])


@wrong("surest_errors", "filled_up")
def zero_for_right_rows(y, p, threshold, k):
    return np.argsort(-np.abs(y - p) * ((p >= threshold) != y))[:k]


@wrong("surest_errors", "one_kind_only")
def misses_only(y, p, threshold, k):
    return [i for i in ranked(y, p, threshold) if y[i]][:k]


@wrong("surest_errors", "other_errors")
def first_errors_in_the_file(y, p, threshold, k):
    return np.flatnonzero((p >= threshold) != y)[:k]


@wrong("surest_errors", "not_errors")
def the_right_rows(y, p, threshold, k):
    return ranked(1 - y, p, threshold)[:k]


@wrong("surest_errors", "too_few_errors")
def indexes_k_times(y, p, threshold, k):
    return [ranked(y, p, threshold)[i] for i in range(k)]


@wrong("surest_errors", "and_on_arrays")
def or_of_masks(y, p, threshold, k):
    return np.flatnonzero((y == 1 and p < threshold) or (y == 0 and p >= threshold))[:k]


@wrong("surest_errors", "pandas_on_arrays")
def abs_as_a_method(y, p, threshold, k):
    return (y - p).abs()[(p >= threshold) != y].nlargest(k)


# rows_of_clusters ---------------------------------------------------------------------------------
@right("rows_of_clusters")
def nested_loops(clusters, drawn):
    return [row for name in drawn for row, cluster in enumerate(clusters) if cluster == name]


@right("rows_of_clusters")
def repeats_each_row(clusters, drawn):
    times = Counter(drawn)
    return np.repeat(np.arange(len(clusters)), [times[name] for name in clusters])


@wrong("rows_of_clusters", "one_row_each")
def first_row_of_each(clusters, drawn):
    return [list(clusters).index(name) for name in drawn]


@wrong("rows_of_clusters", "one_cluster_only")
def last_cluster(clusters, drawn):
    return np.flatnonzero(clusters == drawn[-1])


@wrong("rows_of_clusters", "counts_from_one")
def enumerates_from_one(clusters, drawn):
    return [row for name in drawn for row, cluster in enumerate(clusters, 1) if cluster == name]


@wrong("rows_of_clusters", "wrong_repeats")
def everything_twice(clusters, drawn):
    return np.tile(np.flatnonzero(np.isin(clusters, drawn)), 2)


@wrong("rows_of_clusters", "rows_missing")
def stops_a_row_short(clusters, drawn):
    return [
        row for row in nested_loops(clusters, drawn) if row < max(nested_loops(clusters, drawn))
    ]


@wrong("rows_of_clusters", "other_rows")
def rows_not_drawn(clusters, drawn):
    return np.concatenate([np.flatnonzero(clusters != name) for name in drawn])


@wrong("rows_of_clusters", "places_in_drawn")
def wrong_axis_of_nonzero(clusters, drawn):
    return np.nonzero(drawn[:, None] == clusters)[0]


@wrong("rows_of_clusters", "other_rows")
def searches_as_if_sorted(clusters, drawn):
    ends = [np.searchsorted(clusters, drawn, side) for side in ("left", "right")]
    return np.concatenate(list(map(np.arange, *ends)))


@wrong("rows_of_clusters", "unequal_lengths")
def an_array_of_clusters(clusters, drawn):
    return np.array([np.flatnonzero(clusters == name) for name in drawn]).ravel()


@wrong("rows_of_clusters", "names_as_positions")
def indexes_by_name(clusters, drawn):
    return np.arange(len(clusters))[drawn]


@wrong("rows_of_clusters", "and_on_arrays")
def if_on_clusters(clusters, drawn):
    return [name for name in drawn if clusters == name]


@wrong("rows_of_clusters", "pandas_on_arrays")
def index_as_a_method(clusters, drawn):
    return [clusters.index(name) for name in drawn]


# gap_interval -------------------------------------------------------------------------------------
def all_gaps(metric, y, a, b, resamples):
    return np.array([metric(y[rows], a[rows]) - metric(y[rows], b[rows]) for rows in resamples])


@right("gap_interval")
def with_percentiles(metric, y, a, b, resamples, level):
    gaps = all_gaps(metric, y, a, b, resamples)
    return np.percentile(gaps, 50 - 50 * level), np.percentile(gaps, 50 + 50 * level)


@right("gap_interval")
def with_a_frame(metric, y, a, b, resamples, level):
    table = pd.DataFrame({"y": y, "a": a, "b": b})
    parts = (table.iloc[rows] for rows in resamples)
    gaps = pd.Series([metric(part.y, part.a) - metric(part.y, part.b) for part in parts])
    return tuple(gaps.quantile([0.5 - level / 2, 0.5 + level / 2]))


@wrong("gap_interval", "one_gap")
def keeps_the_last_gap(metric, y, a, b, resamples, level):
    return with_percentiles(metric, y, a, b, resamples[-1:], level)


@wrong("gap_interval", "ends_are_gaps")
def picks_from_sorted_gaps(metric, y, a, b, resamples, level):
    gaps = np.sort(all_gaps(metric, y, a, b, resamples))
    return gaps[int(len(gaps) * (1 - level) / 2)], gaps[int(len(gaps) * (1 + level) / 2)]


@wrong("gap_interval", "mean_and_spread")
def normal_interval(metric, y, a, b, resamples, level):
    gaps = all_gaps(metric, y, a, b, resamples)
    return gaps.mean() + np.array([-2, 2]) * level * gaps.std()


@wrong("gap_interval", "one_end_right")
def upper_end_at_level(metric, y, a, b, resamples, level):
    return np.quantile(all_gaps(metric, y, a, b, resamples), [(1 - level) / 2, level])


@wrong("gap_interval", "negated")
def other_way_round_and_high_first(metric, y, a, b, resamples, level):
    return with_percentiles(metric, y, b, a, resamples, level)[::-1]


@wrong("gap_interval", "scores_first")
def metric_of_scores_and_labels(metric, y, a, b, resamples, level):
    return with_percentiles(lambda u, v: metric(v, u), y, a, b, resamples, level)


@wrong("gap_interval", "unequal_lengths")
def stacks_the_resamples(metric, y, a, b, resamples, level):
    return with_percentiles(metric, y, a, b, np.array(resamples), level)


@wrong("gap_interval", "weights_given")
def weighs_the_rows(metric, y, a, b, resamples, level):
    return metric(y, a, sample_weight=resamples[0]), metric(y, b) * level


@wrong("gap_interval", "level_out_of_range")
def quantiles_in_percent(metric, y, a, b, resamples, level):
    return np.quantile(all_gaps(metric, y, a, b, resamples), [50 - 50 * level, 50 + 50 * level])


@wrong("gap_interval", "and_on_arrays")
def skips_empty_resamples(metric, y, a, b, resamples, level):
    return with_percentiles(metric, y, a, b, [rows for rows in resamples if rows], level)


@wrong("gap_interval", "pandas_on_arrays")
def iloc_on_arrays(metric, y, a, b, resamples, level):
    return [metric(y.iloc[rows], a[rows] - b[rows]) * level for rows in resamples]


# mcnemar ------------------------------------------------------------------------------------------
def wins(y, a, b):
    return int(sum((a == y) & (b != y))), int(sum((b == y) & (a != y)))


def coin(u, v):
    return u, v, binomtest(u, u + v).pvalue if u + v else 1


@right("mcnemar")
def doubles_a_tail(y, a, b):
    u, v = wins(y, a, b)
    return u, v, min(1, 2 * sum(math.comb(u + v, i) for i in range(min(u, v) + 1)) / 2 ** (u + v))


@right("mcnemar")
def from_a_counter(y, a, b):
    cells = Counter(zip(a == y, b == y))
    return list(coin(cells[True, False], cells[False, True]))


@wrong("mcnemar", "all_right_rows")
def counts_every_hit(y, a, b):
    return coin(sum(a == y), sum(b == y))


@wrong("mcnemar", "all_wrong_rows")
def counts_every_error(y, a, b):
    return coin(sum(b != y), sum(a != y))


@wrong("mcnemar", "disagreement_for_win")
def the_rest_of_the_disagreements(y, a, b):
    return coin(wins(y, a, b)[0], sum(a != b) - wins(y, a, b)[0])


@wrong("mcnemar", "predictions_compared")
def one_against_zero(y, a, b):
    return coin(sum(a > b), sum(b > a) + 0 * len(y))


@wrong("mcnemar", "all_rows_tossed")
def out_of_all_rows(y, a, b):
    return *wins(y, a, b), binomtest(wins(y, a, b)[0], len(y)).pvalue


@wrong("mcnemar", "one_sided")
def one_tail(y, a, b):
    u, v = wins(y, a, b)
    return u, v, binom.cdf(min(u, v), u + v, 0.5)


@wrong("mcnemar", "above_one")
def doubled_without_a_cap(y, a, b):
    u, v = wins(y, a, b)
    return u, v, 2 * binom.cdf(min(u, v), u + v, 0.5)


@wrong("mcnemar", "no_evidence")
def zero_for_no_rows(y, a, b):
    return coin(*wins(y, a, b)) if any(wins(y, a, b)) else (0, 0, 0.0)


@wrong("mcnemar", "other_p")
def chi_squared(y, a, b):
    u, v = wins(y, a, b)
    return u, v, chi2.sf((u - v) ** 2 / max(u + v, 1), 1)


@wrong("mcnemar", "other_counts")
def both_and_neither(y, a, b):
    return coin(sum((a == y) & (b == y)), sum((a != y) & (b != y)))


@wrong("mcnemar", "wrong_order")
def b_first(y, a, b):
    return coin(*wins(y, b, a))


@wrong("mcnemar", "nothing_to_test")
def no_guard(y, a, b):
    u, v = wins(y, a, b)
    return u, v, 1.0 if u / (u + v) == 0.5 else binomtest(u, u + v).pvalue


@wrong("mcnemar", "and_on_arrays")
def and_of_masks(y, a, b):
    return coin(sum(a == y and b != y), 0)


@wrong("mcnemar", "pandas_on_arrays")
def eq_as_a_method(y, a, b):
    return coin(a.eq(y).sum(), b.eq(y).sum())


# unusual_share ------------------------------------------------------------------------------------
def ends(reference, level):
    return np.nanquantile(reference, [(1 - level) / 2, (1 + level) / 2])


@right("unusual_share")
def with_between(reference, new, level):
    new = pd.Series(new)
    low, high = pd.Series(reference).quantile([0.5 - level / 2, 0.5 + level / 2])
    return (new.notna() & ~new.between(low, high)).mean(), new.isna().mean()


@right("unusual_share")
def in_a_loop(reference, new, level):
    low, high = ends(reference, level)
    return [sum(x < low or x > high for x in new) / len(new), sum(x != x for x in new) / len(new)]


@wrong("unusual_share", "gaps_count_as_outside")
def not_inside(reference, new, level):
    low, high = ends(reference, level)
    return 1 - np.mean((new >= low) & (new <= high)), np.isnan(new).mean()


@wrong("unusual_share", "share_of_known")
def drops_the_gaps(reference, new, level):
    return in_a_loop(reference, new[~np.isnan(new)], level)[0], np.isnan(new).mean()


@wrong("unusual_share", "counts_for_shares")
def counts_of_both(reference, new, level):
    return np.multiply(in_a_loop(reference, new, level), len(new))


@wrong("unusual_share", "share_inside")
def inside(reference, new, level):
    low, high = ends(reference, level)
    return np.mean((new >= low) & (new <= high)), np.isnan(new).mean()


@wrong("unusual_share", "ends_left_out")
def ends_are_unusual(reference, new, level):
    low, high = ends(reference, level)
    return np.mean((new <= low) | (new >= high)), np.isnan(new).mean()


@wrong("unusual_share", "one_side_only")
def too_high_only(reference, new, level):
    return np.mean(new > ends(reference, level)[1]), np.isnan(new).mean()


@wrong("unusual_share", "nothing_outside")
def below_and_above(reference, new, level):
    low, high = ends(reference, level)
    return np.mean((new < low) & (new > high)), np.isnan(new).mean()


@wrong("unusual_share", "no_gaps_found")
def equals_nan(reference, new, level):
    return in_a_loop(reference, new, level)[0], np.mean(new == np.nan)


@wrong("unusual_share", "other_missing")
def gaps_over_the_reference(reference, new, level):
    return in_a_loop(reference, new, level)[0], np.isnan(new).sum() / len(reference)


@wrong("unusual_share", "other_outside")
def lowest_to_highest(reference, new, level):
    return in_a_loop(reference, new, max(level, 1))


@wrong("unusual_share", "level_out_of_range")
def quantile_in_percent(reference, new, level):
    return in_a_loop(reference, new, 100 * level)


@wrong("unusual_share", "and_on_arrays")
def or_on_arrays(reference, new, level):
    low, high = ends(reference, level)
    return np.mean(new < low or new > high), 0


@wrong("unusual_share", "pandas_on_arrays")
def isna_on_an_array(reference, new, level):
    return in_a_loop(reference, new, level)[0], new.isna().mean()
