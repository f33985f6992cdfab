"""The area under a curve, by trapezoids."""

import numpy as np
from sklearn.metrics import auc, roc_curve

from course_checks import Array, Cases, Exercise, Rng, same, shapes
from course_checks.roc_by_hand.shared import ranked_rows

FIRST_LOST = "The first segment, from (0, 0), is left out. Check where your loop or slice starts."
LAST_LOST = (
    "The last segment is left out. A curve of `n` points has `n - 1` segments: check where your "
    "loop or slice ends."
)

auc_trapezoid = Exercise(
    "auc_trapezoid",
    section="The area",
    returns=shapes.number,
    by_hand=[
        "sklearn.metrics",
        "numpy.trapezoid",
        "scipy.integrate.trapezoid",
        "scipy.integrate.cumulative_trapezoid",
        "scipy.integrate.simpson",
    ],
    form="the area, as one number",
    hints=[
        "Each pair of neighbouring points has one trapezoid under it. Add up their areas.",
        "Between points `i` and `i + 1`, the width comes from `fpr` and the two heights from "
        "`tpr`.",
    ],
)


@auc_trapezoid.cases("Curves with slopes")
def sloping_curves(rng: Rng) -> Cases:
    yield dict(fpr=np.array([0, 0.25, 1]), tpr=np.array([0, 0.75, 1]))
    for n, bend in (2, 3), (4, 2), (9, 0.4), (25, 2):
        fpr, tpr = (np.sort(rng.choice(np.arange(1, 100), n, replace=False)) / 100 for _ in "xy")
        yield dict(fpr=np.r_[0, fpr**bend, 1], tpr=np.r_[0, tpr, 1])


@auc_trapezoid.cases("Curves with upright steps")
def upright_steps(rng: Rng) -> Cases:
    yield dict(fpr=np.array([0, 0, 0.5, 0.5, 1]), tpr=np.array([0, 0.25, 0.25, 1, 1]))
    yield dict(fpr=np.array([0.0, 0, 1]), tpr=np.array([0.0, 1, 1]))
    for levels in 0, 12:
        case = ranked_rows(rng, 30, 11, levels)
        fpr, tpr, _ = roc_curve(case["y_true"], case["scores"], drop_intermediate=False)
        yield dict(fpr=fpr, tpr=tpr)


@auc_trapezoid.mistake(
    "You use rectangles as tall as each segment's left end, which misses the triangle under every "
    "slope. Use the mean of the two heights."
)
def left_rectangles(fpr: Array, tpr: Array) -> float:
    return float(np.diff(fpr) @ tpr[:-1])


@auc_trapezoid.mistake(
    "You use rectangles as tall as each segment's right end, which adds a triangle above every "
    "slope and flatters the model. Use the mean of the two heights."
)
def right_rectangles(fpr: Array, tpr: Array) -> float:
    return float(np.diff(fpr) @ tpr[1:])


@auc_trapezoid.mistake(
    "You subtract the two heights, which gives only the triangle on top of each trapezoid. Add "
    "them, and halve the sum."
)
def triangles_only(fpr: Array, tpr: Array) -> float:
    return float(np.diff(fpr) @ np.diff(tpr) / 2)


@auc_trapezoid.mistake(LAST_LOST)
def last_segment_lost(fpr: Array, tpr: Array) -> float:
    return auc(fpr[:-1], tpr[:-1])


@auc_trapezoid.mistake(LAST_LOST)
def last_lost_and_doubled(fpr: Array, tpr: Array) -> float:
    return 2 * last_segment_lost(fpr, tpr)


@auc_trapezoid.mistake(LAST_LOST)
def last_left_rectangle_lost(fpr: Array, tpr: Array) -> float:
    return left_rectangles(fpr[:-1], tpr[:-1])


@auc_trapezoid.mistake(LAST_LOST)
def last_right_rectangle_lost(fpr: Array, tpr: Array) -> float:
    return right_rectangles(fpr[:-1], tpr[:-1])


@auc_trapezoid.mistake(FIRST_LOST)
def first_segment_lost(fpr: Array, tpr: Array) -> float:
    return auc(fpr[1:], tpr[1:])


@auc_trapezoid.mistake(FIRST_LOST)
def first_lost_and_doubled(fpr: Array, tpr: Array) -> float:
    return 2 * first_segment_lost(fpr, tpr)


@auc_trapezoid.mistake(LAST_LOST)
def last_lost_and_wrapped_round(fpr: Array, tpr: Array) -> float:
    return last_segment_lost(fpr, tpr) - 0.5


@auc_trapezoid.mistake(
    "This is the last trapezoid alone. Start a total before the loop, and add to it with `+=`."
)
def last_segment_only(fpr: Array, tpr: Array) -> float:
    return auc(fpr[-2:], tpr[-2:])


@auc_trapezoid.mistake(
    "This is the first trapezoid alone. If `return` is inside your loop, move it out."
)
def first_segment_only(fpr: Array, tpr: Array) -> float:
    return auc(fpr[:2], tpr[:2])


@auc_trapezoid.mistake(
    "Only one of the two heights is halved. Put brackets round their sum before you divide."
)
def one_height_halved(fpr: Array, tpr: Array) -> float:
    return float(np.diff(fpr) @ (tpr[1:] + tpr[:-1] / 2))


@auc_trapezoid.mistake(
    "Only one of the two heights is halved. Put brackets round their sum before you divide."
)
def other_height_halved(fpr: Array, tpr: Array) -> float:
    return float(np.diff(fpr) @ (tpr[:-1] + tpr[1:] / 2))


@auc_trapezoid.mistake(
    "You turn an area below 0.5 into 1 minus itself. A curve can run below the diagonal, and its "
    "area has to say so."
)
def low_area_flipped(fpr: Array, tpr: Array) -> float:
    return max(auc(fpr, tpr), 1 - auc(fpr, tpr))


@auc_trapezoid.symptom(
    "You get slopes right, and not upright steps. Keep all the points that share an `fpr`, in the "
    "order given. The step has no area, but one segment ends at its foot and the next starts at "
    "its top."
)
def upright_steps_lost(fpr: Array) -> bool:
    return len(set(fpr)) < len(fpr)


@auc_trapezoid.symptom(
    "You treat all segments as equally wide. They are not: each width is the difference between "
    "neighbouring values of `fpr`."
)
def equal_widths(yours: float, tpr: Array) -> bool:
    inner = tpr.sum() - 0.5
    totals, counts = (inner, 2 * inner, inner - 0.5, inner + 0.5), (1, len(tpr) - 1, len(tpr))
    return any(same(yours, total / count) for total in totals for count in counts)


@auc_trapezoid.symptom(
    "You use `fpr` itself as the width, which reaches all the way back to 0. A segment's width is "
    "the difference between neighbouring values of `fpr`."
)
def position_as_width(yours: float, fpr: Array, tpr: Array) -> bool:
    widths, heights = ((ends[:-1], ends[1:], ends[:-1] + ends[1:]) for ends in (fpr, tpr))
    return any(same(yours, w @ h / n) for w in widths for h in heights for n in (1, 2, 4))


@auc_trapezoid.symptom("You add the two heights of each segment. Its area needs half of that sum.")
def not_halved(yours: float, expected: float) -> bool:
    return any(same(abs(yours), 2 * area) for area in (expected, 1 - expected, abs(expected - 0.5)))


@auc_trapezoid.symptom(
    "This is the area above the curve, so the axes are swapped. Widths come from `fpr`, and "
    "heights from `tpr`."
)
def area_above(yours: float, expected: float) -> bool:
    return same(abs(yours), 1 - expected)


@auc_trapezoid.symptom(
    "The area is 0.5 too small. If your loop starts at 0 and looks at `i - 1`, that is position "
    "-1, the last point, and you add a segment from (1, 1) back to (0, 0)."
)
def wraps_round(yours: float, expected: float) -> bool:
    return same(yours, expected - 0.5)


@auc_trapezoid.symptom("The sign is wrong. A width is the later `fpr` minus the earlier one.")
def negative_widths(yours: float) -> bool:
    return yours < 0


@auc_trapezoid.symptom(
    "The area is half of what it should be. Halve the sum of the two heights once, and no more."
)
def halved_twice(yours: float, expected: float) -> bool:
    return same(yours, expected / 2)


@auc_trapezoid.symptom("You average the trapezoids. The area is their sum.")
def mean_of_areas(yours: float, expected: float, fpr: Array) -> bool:
    return same(yours, expected / (len(fpr) - 1))


@auc_trapezoid.symptom(
    "Your widths are right, and your heights are not. Each trapezoid is as tall as the mean of its "
    "two ends: `tpr` at the left plus `tpr` at the right, all divided by 2.",
    fallback=True,
)
def other_heights(yours: float, fpr: Array, tpr: Array) -> bool:
    heights = tpr[:-1], tpr[1:], np.diff(tpr), tpr[:-1] * tpr[1:]
    return any(same(abs(yours), np.diff(fpr) @ h / n) for h in heights for n in (1, 2))


@auc_trapezoid.symptom(
    "Your result is always 0. Divide with `/`, since `//` rounds down, and check that each "
    "trapezoid is added to the total.",
    fallback=True,
)
def always_zero(yours: float) -> bool:
    return yours == 0


auc_trapezoid.error_with(
    "out of bounds",
    "could not be broadcast",
    id="one_segment_too_many",
    message="A curve of `n` points has only `n - 1` segments, and your code steps past the last "
    "one or pairs arrays of those two lengths.",
)

auc_trapezoid.error_with(
    "'trapz'",
    id="retired_trapz",
    message="`trapz` is an old name for a ready-made trapezoid rule, and this one is by hand. Add "
    "up the trapezoids yourself.",
)
