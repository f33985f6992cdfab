"""The threshold whose errors cost least."""

from typing import Any

import numpy as np

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.thresholds.shared import rows, scored_rows

cheapest_threshold = Exercise(
    "cheapest_threshold",
    section="A threshold from costs",
    returns=shapes.number,
    form="one number, the cheapest threshold",
    hints=[
        "First work out the total cost of one threshold. Then list the candidates and try each.",
        "A false positive is flagged and has label 0. A false negative is not flagged and has "
        "label 1.",
        "List `np.inf` and then the distinct scores, highest first. `np.argmin` gives the position "
        "of the first lowest cost, which is the candidate you want.",
    ],
)


def priced(case: dict[str, Array], cost_fp: int, cost_fn: int) -> dict[str, Any]:
    return case | dict(cost_fp=cost_fp, cost_fn=cost_fn)


@cheapest_threshold.cases("One cheapest score")
def one_cheapest(rng: Rng) -> Cases:
    few = rows([0, 1, 0, 1, 0, 0], [0.6, 0.3, 0.1, 0.8, 0.5, 0.2])
    yield priced(few, 1, 5)
    yield priced(few, 2, 3)
    yield priced(rows([1, 0, 1, 1, 1, 0, 0], [0.15, 0.7, 0.9, 0.4, 0.3, 0.6, 0.1]), 4, 5)
    yield priced(rows([0, 1, 0, 1], [0.1234, 0.1236, 0.1232, 0.9]), 2, 7)
    yield priced(rows([1, 0, 1, 1, 0], [0.9, 0.8, 0.7, 0.6, 0.2]), 7, 2)
    yield priced(rows([1, 0, 1, 1, 0], [0.9, 0.8, 0.7, 0.6, 0.2]), 2, 7)
    # With these costs and so few rows, no two candidates can cost the same.
    for n, positives, costs in (12, 4, (10, 31)), (20, 11, (23, 10)), (24, 6, (10, 47)):
        case = scored_rows(rng, n, positives)
        case["y_true"][case["scores"].argmin()] = 0  # flagging everybody is an edge, tried later
        yield priced(case, *costs)


@cheapest_threshold.cases("Tied scores, scores on any scale, and flagging everybody")
def awkward_scores(rng: Rng) -> Cases:
    yield priced(rows([1, 1, 0, 0], [0.9, 0.45, 0.45, 0.45]), 2, 3)
    yield priced(rows([1, 0, 0, 1], [0.9, 0.45, 0.45, 0.45]), 2, 3)
    yield priced(rows([0, 1, 1, 0], [-3.0, 2.5, -1.5, 0.5]), 1, 4)
    yield priced(rows([0, 1, 0], [2.0, 7.0, 4.0]), 3, 1)
    yield priced(rows([1, 0, 1], [0.2, 0.5, 0.8]), 1, 5)
    yield priced(scored_rows(rng, 24, 9, levels=6), 10, 31)


@cheapest_threshold.cases("Equal costs, and flagging nobody")
def equal_or_nobody(rng: Rng) -> Cases:
    yield priced(rows([1, 0, 1, 0], [0.3, 0.6, 0.9, 0.1]), 1, 1)
    yield priced(rows([1, 0, 1, 0, 0], [0.9, 0.6, 0.3, 0.5, 0.1]), 1, 2)
    yield priced(rows([0, 1, 0], [0.9, 0.5, 0.2]), 5, 1)
    yield priced(rows([1, 0, 0], [0.4, 1.0, 0.2]), 3, 3)
    # Many equal costs, and shares that floats cannot hold: 15 / 22 * 22 is not 15.
    for pairs, cost in (17, 1), (22, 3):
        yield priced(
            dict(y_true=np.tile([1, 0], pairs), scores=np.arange(2 * pairs, 0, -1) / 50), cost, cost
        )


def cost_of(y_true: Array, flagged: Array, cost_fp: float, cost_fn: float) -> Any:
    return cost_fp * (flagged @ (1 - y_true)) + cost_fn * (~flagged @ y_true)


def _costs(y_true: Array, scores: Array, cost_fp: float, cost_fn: float) -> tuple[Array, Array]:
    candidates = np.r_[np.inf, np.unique(scores)[::-1]]
    return candidates, cost_of(y_true, scores >= candidates[:, np.newaxis], cost_fp, cost_fn)


def _strictly(y_true: Array, scores: Array, cost_fp: float, cost_fn: float) -> float:
    candidates, _ = _costs(y_true, scores, cost_fp, cost_fn)
    return candidates[
        cost_of(y_true, scores > candidates[:, np.newaxis], cost_fp, cost_fn).argmin()
    ]


def _cheapest(y_true: Array, scores: Array, cost_fp: float, cost_fn: float) -> float:
    candidates, costs = _costs(y_true, scores, cost_fp, cost_fn)
    return candidates[np.argmin(costs)]


@cheapest_threshold.mistake(
    "The two costs are swapped. `cost_fp` is paid for a flagged negative, and `cost_fn` for a "
    "positive that is not flagged. Dear misses should pull the threshold down."
)
def costs_swapped(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    return _cheapest(y_true, scores, cost_fn, cost_fp)


@cheapest_threshold.mistake(
    "There are two things to mend. The costs are swapped: `cost_fp` is for a flagged negative. "
    "And a score equal to the threshold has to be flagged, so compare with `>=`."
)
def swapped_and_strict(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    return _strictly(y_true, scores, cost_fn, cost_fp)


@cheapest_threshold.mistake(
    "You minimise the number of errors, which treats a miss and a false alarm alike. Multiply "
    "each count by its own cost.",
    central=True,
)
def counts_errors(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    return _cheapest(y_true, scores, 1, 1)


@cheapest_threshold.mistake(
    "There are two things to mend. Each kind of error has to be multiplied by its own cost. And "
    "a score equal to the threshold has to be flagged, so compare with `>=`."
)
def unpriced_and_strict(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    return _strictly(y_true, scores, 1, 1)


@cheapest_threshold.mistake(
    "You price the error rates, not the errors. Rates hide how common each class is, and the bill "
    "depends on that. Multiply the costs by the counts FP and FN.",
    central=True,
)
def prices_rates(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    negatives, positives = np.bincount(y_true)
    return _cheapest(y_true, scores, cost_fp * positives, cost_fn * negatives)


@cheapest_threshold.mistake(
    "There are two things to mend. The costs go with the counts FP and FN, not with their rates. "
    "And a score equal to the threshold has to be flagged, so compare with `>=`."
)
def rates_and_strict(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    negatives, positives = np.bincount(y_true)
    return _strictly(y_true, scores, cost_fp * positives, cost_fn * negatives)


@cheapest_threshold.mistake(
    "There are two things to mend. The costs are swapped: `cost_fp` is for a flagged negative. "
    "And they go with the counts FP and FN, not with their rates."
)
def rates_and_swapped(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    negatives, positives = np.bincount(y_true)
    return _cheapest(y_true, scores, cost_fn * positives, cost_fp * negatives)


@cheapest_threshold.mistake(
    "You flag the rows at or below the threshold. High scores are the likely positives, so flag "
    "with `>=`."
)
def flags_low_scores(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    candidates, _ = _costs(y_true, scores, cost_fp, cost_fn)
    flagged = scores <= candidates[:, np.newaxis]
    return candidates[cost_of(y_true, flagged, cost_fp, cost_fn).argmin()]


@cheapest_threshold.mistake(
    "You charge `cost_fp` for every flagged row. A flagged positive is a right decision, and "
    "costs nothing."
)
def every_flag_charged(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    return _cheapest(y_true, scores, cost_fp, cost_fn - cost_fp)


@cheapest_threshold.mistake(
    "You stop as soon as the cost rises. It goes up at every negative and down at every positive, "
    "so a cheaper threshold may lie further on. Try them all."
)
def stops_at_first_rise(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    candidates, costs = _costs(y_true, scores, cost_fp, cost_fn)
    tried = np.argmax(np.diff(np.r_[costs, np.inf]) > 0) + 1
    return candidates[np.argmin(costs[:tried])]


@cheapest_threshold.mistake(
    "A positive whose score equals the threshold is charged as a miss, although it is flagged. "
    "Flag with `>=`, and count a miss only with `<`."
)
def equal_counts_as_miss(y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> float:
    candidates, costs = _costs(y_true, scores, cost_fp, cost_fn)
    on_the_line = (scores == candidates[:, np.newaxis]) @ y_true
    return candidates[np.argmin(costs + cost_fn * on_the_line)]


@cheapest_threshold.symptom(
    "You return the formula's threshold. It is best only for calibrated probabilities, and these "
    "scores may be anything. Try the candidates on the rows."
)
def by_formula(yours: float, cost_fp: int, cost_fn: int) -> bool:
    return any(same(yours, cost / (cost_fp + cost_fn)) for cost in (cost_fp, cost_fn))


@cheapest_threshold.symptom("You return the lowest cost. Return the threshold that achieves it.")
def returns_cost(
    yours: float, expected: float, y_true: Array, scores: Array, cost_fp: int, cost_fn: int
) -> bool:
    return same(yours, cost_of(y_true, scores >= expected, cost_fp, cost_fn))


@cheapest_threshold.symptom(
    "You return a position in the list of candidates, which is what `np.argmin` gives. Return the "
    "candidate at that position."
)
def returns_position(yours: float, expected: float, scores: Array) -> bool:
    places = np.sum(scores > expected), np.sum(scores >= expected), np.sum(scores < expected)
    return isinstance(yours, int) and yours in places


@cheapest_threshold.symptom(
    "Among many equally cheap thresholds you do not take the highest, although you do among a "
    "few. Do your counts come from rates? A rate times a total can be a hair off, and that "
    "breaks the tie. Count FP and FN as whole numbers, or round them."
)
def counts_from_rates(yours: float, scores: Array) -> bool:
    return len(scores) > 30 and yours in scores


@cheapest_threshold.symptom(
    "Your threshold is one of the cheapest, but not the highest of them. Go through the candidates "
    "from `np.inf` downwards, and replace the best so far only with a strictly cheaper one."
)
def lower_of_equals(
    yours: float, expected: float, y_true: Array, scores: Array, cost_fp: int, cost_fn: int
) -> bool:
    paid, least = (cost_of(y_true, scores >= cut, cost_fp, cost_fn) for cut in (yours, expected))
    return yours in scores and paid == least


@cheapest_threshold.symptom(
    "Here it is best to flag nobody, and you do not return `np.inf`. Even the highest score flags "
    "a row when it is the threshold, so add `np.inf` to the candidates."
)
def never_nobody(expected: float) -> bool:
    return expected == np.inf


@cheapest_threshold.symptom(
    "Two things are missing: `np.inf` as a candidate, for flagging nobody, and the rule that the "
    "highest of equally cheap candidates wins. Start from `np.inf` and work downwards."
)
def neither_edge_rule(
    yours: float, expected: float, y_true: Array, scores: Array, cost_fp: int, cost_fn: int
) -> bool:
    paid, least = (cost_of(y_true, scores >= cut, cost_fp, cost_fn) for cut in (yours, expected))
    return yours in scores and (paid == least or expected == np.inf)


@cheapest_threshold.symptom(
    "Here it is cheapest to flag everybody, and you miss that. Make sure that the lowest score is "
    "tried too, and flags its own row."
)
def never_everybody(expected: float, scores: Array) -> bool:
    return expected == scores.min()


@cheapest_threshold.symptom(
    "You stop at a score that both classes share, and it is dearer than you think. A threshold "
    "cannot separate equal scores, so count every tied row before you take the cost."
)
def splits_ties(yours: float, y_true: Array, scores: Array) -> bool:
    return len(set(y_true[scores == yours])) == 2


@cheapest_threshold.symptom(
    "Your threshold is one score too low, which happens when a score equal to the threshold is "
    "left unflagged. Compare with `>=`, and check that each cost lines up with its candidate."
)
def one_score_low(yours: float, expected: float, scores: Array) -> bool:
    lower = scores[scores < expected]
    # With no lower score to move to, `>` settles for some other candidate.
    return same(yours, lower.max()) if len(lower) else yours > expected


@cheapest_threshold.symptom(
    "Your threshold is one candidate too high. Check that each cost lines up with its candidate: "
    "adding `np.inf` to only one of the two lists shifts them by a place."
)
def one_score_high(yours: float, expected: float, scores: Array) -> bool:
    return yours == np.min(scores[scores > expected], initial=np.inf)


@cheapest_threshold.symptom(
    "You return a whole number that is not one of the scores, so probably a cost or a position. "
    "Return the candidate threshold itself."
)
def whole_number(yours: float, scores: Array) -> bool:
    return float(yours).is_integer() and yours not in scores


@cheapest_threshold.symptom(
    "Your threshold is not one of the candidates. A grid or a rounded value can step over the best "
    "cut. Try the distinct scores themselves, and `np.inf`, and return one as it is."
)
def not_a_candidate(yours: float, scores: Array) -> bool:
    return yours not in scores and yours != np.inf


@cheapest_threshold.symptom(
    "You return the dearest candidate. This is a cost, so look for the minimum."
)
def dearest(yours: float, y_true: Array, scores: Array, cost_fp: int, cost_fn: int) -> bool:
    paid = cost_of(y_true, scores >= yours, cost_fp, cost_fn)
    return all(paid >= cost_of(y_true, scores >= cut, cost_fp, cost_fn) for cut in scores)


@cheapest_threshold.symptom(
    "You always end at the highest or the lowest candidate. Check that the cost counts both kinds "
    "of error, and that your loop updates the best cost as well as the best threshold."
)
def always_an_end(yours: float, scores: Array) -> bool:
    return yours in (scores.min(), np.inf)
